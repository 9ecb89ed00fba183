//! Each algorithm against a slow and plain one, on lattices that wrap and ones that do not.

use super::blur::blur;
use super::distance::distance_to;
use super::drainage::{flood, flow, lakes};
use super::erosion::{Erosion, erode};
use super::lattice::{Lattice, Progress, Stop};
use super::occlusion::occlusion;
use super::resample::resample;

const NO_SEA: f32 = f32::NEG_INFINITY;
const USUAL: Erosion =
    Erosion { strength: 1.0, sea: NO_SEA, hardness: &[1.0], talus: None, seed: 0 };

fn lattices() -> impl Iterator<Item = Lattice> {
    let wraps = [[false, false], [true, false], [false, true], [true, true]];
    [[2, 2], [3, 17], [17, 17], [29, 22]]
        .into_iter()
        .flat_map(move |size| wraps.map(|wraps| Lattice { size, cell: 2.5, wraps }))
}

fn square(side: usize) -> Lattice {
    Lattice { size: [side; 2], cell: 1.0 / (side - 1) as f64, wraps: [false; 2] }
}

fn table(lattice: Lattice, at: impl Fn(f64, f64) -> f64) -> Vec<f32> {
    let (width, cell) = (lattice.size[0], lattice.cell);
    let value = |index| at((index % width) as f64 * cell, (index / width) as f64 * cell) as f32;
    (0..lattice.count()).map(value).collect()
}

/// Unrelated whole numbers from −`most` to `most`, so with many ties.
fn dice(count: usize, most: u64) -> Vec<f32> {
    let mut state = count as u64 + most;
    let mut roll = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((state >> 33) % (2 * most + 1)) as f32 - most as f32
    };
    (0..count).map(|_| roll()).collect()
}

/// Hills and hollows, within about ±1.
fn hills(lattice: Lattice) -> Vec<f32> {
    let octave = |side: usize| {
        let coarse = Lattice { size: [side; 2], ..lattice };
        resample(coarse, &dice(side * side, 1000), lattice).unwrap()
    };
    let (a, b, c) = (octave(5), octave(11), octave(23));
    (0..a.len()).map(|i| (4.0 * a[i] + 2.0 * b[i] + c[i]) / 7000.0).collect()
}

fn cone(lattice: Lattice) -> Vec<f32> {
    table(lattice, |x, y| 0.2 - 0.42 * (x - 0.5).hypot(y - 0.5))
}

fn eroded(lattice: Lattice, heights: &[f32], how: &Erosion) -> Vec<f32> {
    let change = erode(lattice, heights, how, &mut |_| true).unwrap();
    heights.iter().zip(change).map(|(height, change)| height + change).collect()
}

fn filled(lattice: Lattice, heights: &[f32], sea: f32) -> Vec<f32> {
    flood(lattice, heights, sea, &mut |_| true).unwrap().fill(heights)
}

fn mean_gap(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum::<f32>() / a.len() as f32
}

#[test]
fn a_blur_is_the_sum_under_a_gaussian() {
    for lattice in lattices() {
        let ([width, height], values) = (lattice.size, dice(lattice.count(), 100));
        for cells in [0.3, 1.0, 3.9, 4.0, 7.3, 40.0] {
            let reach = (6.0 * cells) as isize + 1;
            let bell = |step: isize| (-0.5 * (step as f64 / cells).powi(2)).exp();
            let total: f64 = (-reach..=reach).map(bell).sum();
            let along = |axis, at: usize, value: &dyn Fn(usize) -> f64| -> f64 {
                let term = |step| bell(step) * value(lattice.fold(axis, at as isize + step));
                (-reach..=reach).map(term).sum::<f64>() / total
            };
            let blurred = blur(lattice, &values, cells * lattice.cell, &mut |_| true).unwrap();
            for x in 0..width {
                let row = |y: usize| along(0, x, &|x| values[y * width + x].into());
                let column: Vec<f64> = (0..height).map(row).collect();
                for y in 0..height {
                    let error = f64::from(blurred[y * width + x]) - along(1, y, &|y| column[y]);
                    assert!(error.abs() < 0.005, "{lattice:?}, {cells}: {error}");
                }
            }
        }
    }
}

#[test]
fn a_distance_is_to_the_nearest_crossing() {
    for (lattice, is_mask) in lattices().flat_map(|each| [(each, false), (each, true)]) {
        let width = lattice.size[0];
        let mut values: Vec<f32> = dice(lattice.count(), 20).iter().map(|v| v - 18.0).collect();
        values[1] = 3.0;
        if is_mask {
            values.iter_mut().for_each(|value| *value = value.max(0.0));
        }
        let mut crossings = Vec::new();
        for (index, &own) in values.iter().enumerate() {
            let (x, y) = (index % width, index / width);
            let [_, right, _, above, ..] = lattice.around(x, y);
            for (axis, other) in [values[right], values[above]].into_iter().enumerate() {
                if (own > 0.0) != (other > 0.0) {
                    crossings.push([x as f32, y as f32]);
                    crossings.last_mut().unwrap()[axis] +=
                        if is_mask { 0.5 } else { own / (own - other) };
                }
            }
        }
        let gap = |axis: usize, at: usize, to: f32| match (at as f32 - to).abs() {
            gap if lattice.wraps[axis] => gap.min(lattice.size[axis] as f32 - gap),
            gap => gap,
        };
        let distances = distance_to(lattice, &values, &mut |_| true).unwrap();
        for (index, distance) in distances.iter().enumerate() {
            let to = |&[x, y]: &[f32; 2]| gap(0, index % width, x).hypot(gap(1, index / width, y));
            let sign = if values[index] > 0.0 { -1.0 } else { 1.0 };
            let nearest = sign * 2.5 * crossings.iter().map(to).fold(f32::MAX, f32::min);
            assert!((distance - nearest).abs() < 1e-4, "{lattice:?}: {distance}, {nearest}");
        }
    }
}

#[test]
fn the_sky_over_a_funnel_or_a_slope_is_as_geometry_has_it() {
    let lattice = square(65);
    let middle = |at: &dyn Fn(f64, f64) -> f64| {
        occlusion(lattice, &table(lattice, at), 0.4, &mut |_| true).unwrap()[32 * 65 + 32]
    };
    assert_eq!(middle(&|x, y| -(x - 0.5).hypot(y - 0.5)), 1.0);
    // Its rim stands 45° above the middle of its floor.
    let funnel = |x: f64, y: f64| (2.0 * (x - 0.5).hypot(y - 0.5) - 0.4).clamp(0.0, 0.4);
    assert!((middle(&funnel) - (1.0 - 0.5f32.sqrt())).abs() < 0.015);
    // A slope of angle a hides a/π of it.
    assert!((middle(&|x, y| 0.6 * x - 0.8 * y) - 0.75).abs() < 0.003);
}

#[test]
fn lakes_are_what_is_left_of_a_deluge() {
    for (lattice, sea) in lattices().flat_map(|each| [(each, NO_SEA), (each, -5.5)]) {
        let (width, heights) = (lattice.size[0], dice(lattice.count(), 6));
        let is_outlet = |i: usize| heights[i] < sea || lattice.is_edge(i % width, i / width);
        let squares = lakes(lattice, &heights, sea, &mut |_| true);
        if !(0..heights.len()).any(is_outlet) {
            assert_eq!(squares, Err(Stop::NoOutlet));
            continue;
        }
        let mut levels = vec![f32::MAX; heights.len()];
        for index in (0..40).flat_map(|_| 0..heights.len()) {
            let around = lattice.around(index % width, index / width);
            let lowest = around.map(|next| levels[next]).into_iter().fold(f32::MAX, f32::min);
            levels[index] = heights[index].max(if is_outlet(index) { f32::MIN } else { lowest });
        }
        let surface = squares.unwrap().into_iter().zip(&heights).map(|(a, &b)| a.max(b));
        assert_eq!(surface.collect::<Vec<_>>(), levels, "{lattice:?}");

        // All rain leaves, through flats and lakes too.
        let rain: Vec<f32> = heights.iter().map(|height| height.abs()).collect();
        let flows = flow(lattice, &heights, sea, Some(&rain), &mut |_| true).unwrap();
        let left: f32 = (0..flows.len()).filter(|&i| is_outlet(i)).map(|i| flows[i]).sum();
        assert_eq!(left, 6.25 * rain.iter().sum::<f32>(), "{lattice:?}");
    }
}

#[test]
fn eroded_land_drains_on_any_lattice() {
    let larger = [([97, 70], [false; 2]), ([90, 90], [true; 2]), ([300, 2], [false; 2])];
    let larger = larger.map(|(size, wraps)| Lattice { size, cell: 1.0, wraps });
    for lattice in lattices().chain(larger) {
        let mut heights = hills(lattice);
        heights[0] = -1.0;
        let hardness: Vec<f32> = heights.iter().map(|height| 1.0 + 2.0 * height).collect();
        let after = eroded(lattice, &heights, &Erosion { sea: -0.3, hardness: &hardness, ..USUAL });
        assert_eq!(filled(lattice, &after, -0.3), after, "{lattice:?}");
        let keeps_its_side = |(&a, &b): (&f32, &f32)| if a < -0.3 { a == b } else { b >= -0.3 };
        assert!(heights.iter().zip(&after).all(keeps_its_side), "{lattice:?}");
    }
}

#[test]
fn erosion_suits_any_units_and_size() {
    let (coarse, fine) = (square(129), square(257));
    let before = hills(coarse);
    let after = eroded(coarse, &before, &USUAL);
    let large = |values: &[f32]| values.iter().map(|value| value * 512.0).collect::<Vec<_>>();
    assert_eq!(eroded(Lattice { cell: 77.0, ..coarse }, &large(&before), &USUAL), large(&after));

    let how = Erosion { sea: 0.0, ..USUAL };
    let [before, after] = [cone(coarse), eroded(coarse, &cone(coarse), &how)];
    let finer = resample(fine, &eroded(fine, &cone(fine), &how), coarse).unwrap();
    let reseeded = eroded(coarse, &before, &Erosion { seed: 1, ..how });
    assert!(mean_gap(&after, &finer) < 0.6 * mean_gap(&after, &reseeded));
}

#[test]
fn the_options_of_erosion_act() {
    let lattice = square(65);
    let before = cone(lattice);
    let cut = |how| mean_gap(&before, &eroded(lattice, &before, &how));
    assert_eq!(cut(Erosion { strength: 0.0, ..USUAL }), 0.0);
    assert!(cut(Erosion { strength: 0.3, ..USUAL }) < 0.7 * cut(USUAL));
    assert!(cut(Erosion { hardness: &[50.0], ..USUAL }) < 0.15 * cut(USUAL));
    let scree = eroded(lattice, &before, &Erosion { talus: Some(0.25), ..USUAL });
    let steepest = (0..64 * 65).map(|i| (scree[i + 65] - scree[i]).abs()).fold(0.0, f32::max);
    assert!((steepest * 64.0 - 0.25).abs() < 1e-4, "{steepest}");
}

#[test]
fn the_slopes_of_an_eroded_cone_face_every_way_alike() {
    let lattice = square(257);
    let after = eroded(lattice, &cone(lattice), &Erosion { sea: 0.0, ..USUAL });
    let after = blur(lattice, &after, lattice.cell, &mut |_| true).unwrap();
    // Streaks along the axes or the diagonals would show in these harmonics of the direction.
    for harmonic in [4.0, 8.0] {
        let (mut sum, mut weight) = (0.0, 0.0);
        for i in (257..256 * 257).filter(|&i| after[i] > 0.0) {
            let (x, y) = (after[i + 1] - after[i - 1], after[i + 257] - after[i - 257]);
            sum += x.hypot(y) * (harmonic * y.atan2(x)).cos();
            weight += x.hypot(y);
        }
        assert!((sum / weight).abs() < 0.05, "{harmonic}: {}", sum / weight);
    }
}

type Algorithm = fn(Lattice, &[f32], Progress) -> Result<Vec<f32>, Stop>;

const ALL: [Algorithm; 6] = [
    |lattice, values, progress| blur(lattice, values, 6.0 * lattice.cell, progress),
    distance_to,
    |lattice, values, progress| occlusion(lattice, values, 4.0 * lattice.cell, progress),
    |lattice, values, progress| lakes(lattice, values, NO_SEA, progress),
    |lattice, values, progress| flow(lattice, values, NO_SEA, None, progress),
    |lattice, values, progress| erode(lattice, values, &USUAL, progress),
];

#[test]
fn each_reports_rising_progress_and_can_be_stopped() {
    let lattice = square(90);
    let heights = hills(lattice);
    for algorithm in ALL {
        let mut shares = vec![0.0];
        let mut hear = |share| {
            shares.push(share);
            true
        };
        algorithm(lattice, &heights, &mut hear).unwrap();
        shares.push(1.0);
        assert!(shares.len() > 2 && shares.is_sorted(), "{shares:?}");
        assert_eq!(algorithm(lattice, &heights, &mut |_| false), Err(Stop::Cancelled));
    }
}

#[test]
fn holes_and_huge_heights_spoil_only_a_blur() {
    let lattice = square(20);
    for odd in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN] {
        let mut heights = hills(lattice);
        (heights[0], heights[150]) = (odd, odd);
        for (index, algorithm) in ALL.into_iter().enumerate() {
            let result = algorithm(lattice, &heights, &mut |_| true).unwrap();
            assert!(index == 0 || result.iter().all(|value| value.is_finite()), "{index}, {odd}");
        }
    }
}
