//! An endless Poisson-disk pattern, of which any part can be made alone.
//!
//! Darts land on the plane at random places and times, and one stays unless an earlier one that stayed
//! is too near: random sequential adsorption. Cells only name the darts. Each holds a Poisson number of
//! them, so the pattern has no trace of their lattice.
//!
//! A dart's fate may hang on a chain of earlier ones of any length, though long chains are very rare:
//!
//! ```text
//! for the darts of the wanted cells and a margin, in the order of time:
//!     if one that stayed is too near: it goes
//!     else if its cell is in doubt, as those at the rim are: so are the cells that it can reach
//!     else: it stays
//! if a wanted dart was in doubt, start again with a wider margin
//! ```

use std::ops::Range;

/// A cell's side in units, which places are whole numbers of. It is too small for two points.
pub(crate) const CELL: i64 = 1 << 11;
/// The least distance between points, in units. Its square is exact in `f32`.
pub(crate) const SPACING: i64 = 3 * CELL / 2;

/// The mean number of darts in a cell, and e to the minus that.
const DARTS: (f64, f64) = (4.0, 0.018_315_638_888_734_18);
const TIMES: usize = 1 << 12;
/// The cells that a dart reaches beyond its own.
const REACH: usize = 2;

/// A dart that stayed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Point {
    /// In units.
    pub place: [i64; 2],
    /// Two unrelated numbers from 0 up to 1.
    pub random: [f32; 2],
}

/// The points in a rectangle of up to a thousand cells a side, row by row.
pub(crate) fn points(key: u64, cells: &[Range<i64>; 2]) -> Vec<Point> {
    let mut margin = 3 * REACH + 8;
    loop {
        if let Some(points) = attempt(key, cells, margin) {
            return points;
        }
        margin += 8;
    }
}

/// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
fn mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

/// Picks one of the patterns.
pub(crate) fn key(seed: u32, variant: u64) -> u64 {
    mix(mix(variant) ^ u64::from(seed))
}

fn cell_hash(key: u64, x: i64, y: i64) -> u64 {
    mix(mix(key.wrapping_add(x as u64)).wrapping_add(y as u64))
}

#[derive(Clone, Copy, Default)]
struct Dart {
    /// In units, from the corner of the margin.
    place: [u32; 2],
    time: u16,
}

/// The darts of all but the outermost cells, in the order of time. Ties go row by row.
fn darts(key: u64, corner: [i64; 2], [width, height]: [usize; 2]) -> Vec<Dart> {
    // The chance of at most each number of darts.
    let (mut at_most, mut chance, mut sum) = ([0; 20], DARTS.1, 0.0);
    for (count, share) in (1..).zip(&mut at_most) {
        sum += chance;
        *share = (sum * f64::from(u32::MAX)) as u32;
        chance *= DARTS.0 / f64::from(count);
    }
    let mut unsorted = Vec::with_capacity(5 * width * height);
    let mut starts = vec![0; TIMES + 1];
    for y in REACH..height - REACH {
        for x in REACH..width - REACH {
            let hash = cell_hash(key, corner[0] + x as i64, corner[1] + y as i64);
            let count: u32 = at_most.iter().map(|&share| u32::from(share < hash as u32)).sum();
            for index in 0..u64::from(count) {
                let bits = mix(hash.wrapping_add(index));
                let along = |cell, bits| cell as u32 * CELL as u32 + bits as u32 % CELL as u32;
                let time = (bits >> 32) as usize % TIMES;
                starts[time + 1] += 1;
                unsorted.push(Dart {
                    place: [along(x, bits), along(y, bits >> 16)],
                    time: time as u16,
                });
            }
        }
    }
    (0..TIMES).for_each(|time| starts[time + 1] += starts[time]);
    let mut sorted = vec![Dart::default(); unsorted.len()];
    for dart in unsorted {
        let next = &mut starts[usize::from(dart.time)];
        sorted[*next] = dart;
        *next += 1;
    }
    sorted
}

fn attempt(key: u64, cells: &[Range<i64>; 2], margin: usize) -> Option<Vec<Point>> {
    const NOWHERE: f32 = -1e9;
    let corner = [0, 1].map(|axis| cells[axis].start - margin as i64);
    let [width, height] = [0, 1].map(|axis| (cells[axis].end - corner[axis]) as usize + margin);
    let is_within = |margin: usize, x: usize, y: usize| {
        (margin..width - margin).contains(&x) && (margin..height - margin).contains(&y)
    };
    let (mut xs, mut ys) = (vec![NOWHERE; width * height], vec![NOWHERE; width * height]);
    let mut in_doubt = Vec::with_capacity(width * height);
    for y in 0..height {
        in_doubt.extend((0..width).map(|x| !is_within(2 * REACH, x, y)));
    }
    for Dart { place: [x, y], .. } in darts(key, corner, [width, height]) {
        let cell = |place: u32| place as usize / CELL as usize;
        // Four rows of four cells hold all that is within the spacing.
        let first = cell(y - SPACING as u32) * width + cell(x - SPACING as u32);
        let mut nearest = [f32::MAX; 4];
        for row in 0..4 {
            let (xs, ys) = (&xs[first + row * width..][..4], &ys[first + row * width..][..4]);
            for lane in 0..4 {
                let (dx, dy) = (xs[lane] - x as f32, ys[lane] - y as f32);
                let square = dx * dx + dy * dy;
                nearest[lane] = if square < nearest[lane] { square } else { nearest[lane] };
            }
        }
        if nearest.iter().fold(false, |any, &square| any | (square < (SPACING * SPACING) as f32)) {
            continue;
        }
        let own = cell(y) * width + cell(x);
        if !in_doubt[own] {
            (xs[own], ys[own]) = (x as f32, y as f32);
        } else if is_within(margin, cell(x), cell(y)) {
            return None;
        } else {
            (0..4).for_each(|row| in_doubt[first + row * width..][..4].fill(true));
        }
    }
    let mut points = Vec::new();
    for y in margin..height - margin {
        for own in (y * width + margin..(y + 1) * width - margin).filter(|&own| xs[own] != NOWHERE)
        {
            let place = [corner[0] * CELL + xs[own] as i64, corner[1] * CELL + ys[own] as i64];
            let bits = cell_hash(!key, place[0], place[1]);
            let random = [bits >> 40, bits % (1 << 24)].map(|bits| bits as f32 / (1 << 24) as f32);
            points.push(Point { place, random });
        }
    }
    Some(points)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_margin_that_leaves_no_doubt_gives_the_points_of_plain_dart_throwing() {
        let (mut settled, mut doubted) = (0, 0);
        for key in 0..12 {
            let mut stayed: Vec<[i64; 2]> = Vec::new();
            for dart in darts(key, [-30, -30], [60, 60]) {
                let [x, y] = dart.place.map(|place| i64::from(place) - 30 * CELL);
                if stayed.iter().all(|[a, b]| (a - x).pow(2) + (b - y).pow(2) >= SPACING.pow(2)) {
                    stayed.push([x, y]);
                }
            }
            stayed.retain(|place| place.iter().all(|at| (-8 * CELL..8 * CELL).contains(at)));
            stayed.sort();
            for margin in 2 * REACH..16 {
                let Some(points) = attempt(key, &[-8..8, -8..8], margin) else {
                    doubted += 1;
                    continue;
                };
                let mut places: Vec<_> = points.iter().map(|point| point.place).collect();
                places.sort();
                assert_eq!(places, stayed);
                settled += 1;
            }
        }
        assert!(settled > 12 && doubted > 12, "{settled}, {doubted}");
    }
}
