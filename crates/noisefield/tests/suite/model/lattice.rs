//! The noises that are a weighted sum over lattice points.

use xxhash_rust::xxh32::xxh32;

use super::hash::{Lattice, Vector, dot, gradient, mix, unit, wrap};

/// What the worst case of a gradient noise is scaled to.
const HEADROOM: f64 = 0.9999;

pub fn white(lattice: Lattice, is_double: bool) -> f64 {
    let (shift, mask) = lattice.keys();
    let eat = |hash: u32, &x: &f64| {
        let rest = if is_double { (x - f64::from(x as f32)).to_bits() } else { 0 };
        let bits = (x as f32 + 0.0).to_bits() ^ mix((rest >> 32) as u32 ^ mix(rest as u32));
        mix(hash ^ bits).wrapping_add(mask)
    };
    unit(mix(lattice.point[..lattice.dimensions].iter().fold(shift, eat)), 23)
}

fn fade(name: &str, t: f64) -> f64 {
    match name {
        "nearest" => f64::from(t >= 0.5),
        "linear" => t,
        "smoothstep" => 3.0 * t.powi(2) - 2.0 * t.powi(3),
        "quintic" => 6.0 * t.powi(5) - 15.0 * t.powi(4) + 10.0 * t.powi(3),
        _ => panic!("the model lacks the fade {name}"),
    }
}

/// Blends `corner(cell, offset)` over the corners of the sample's cell.
fn blend(lattice: Lattice, curve: &str, corner: impl Fn(Vector<i64>, Vector) -> f64) -> f64 {
    let term = |cell: Vector<i64>| {
        let offset = lattice.offset(cell);
        let weight = |&d: &f64| if d < 0.0 { fade(curve, d + 1.0) } else { 1.0 - fade(curve, d) };
        offset.iter().map(weight).product::<f64>() * corner(lattice.wrapped(cell), offset)
    };
    lattice.around(lattice.point, 0, 1).into_iter().map(term).sum()
}

/// The shader tutorials' hash of `a·i + b·j`, in `f32` as they have it.
fn sine(lattice: Lattice, [i, j, ..]: Vector<i64>, a: f32, b: f32) -> f64 {
    let shifts = i64::from(mix(lattice.seed));
    let angle = (i + (shifts & 127)) as f32 * a + (j + (shifts >> 7 & 127)) as f32 * b;
    let large = f64::from(f64::from(angle).sin() as f32 * 43_758.547);
    2.0 * (large - large.floor()) - 1.0
}

/// SmallXXHash is XXH32 without the length, which the seed can cancel.
fn small_xxhash(seed: u32, cell: &[i64]) -> u32 {
    let bytes: Vec<u8> = cell.iter().flat_map(|&index| (index as i32).to_le_bytes()).collect();
    xxh32(&bytes, seed.wrapping_sub(bytes.len() as u32))
}

pub fn value(lattice: Lattice, curve: &str, hash: &str) -> f64 {
    blend(lattice, curve, |cell, _| match hash {
        "native" => unit(lattice.hash(cell), 16),
        "xxhash" => {
            f64::from(small_xxhash(lattice.seed, &cell[..lattice.dimensions]) as u8) / 127.5 - 1.0
        }
        "sine" => sine(lattice, cell, 0.4, 0.23),
        _ => panic!("the model lacks the hash {hash}"),
    })
}

pub fn perlin(lattice: Lattice, curve: &str, hash: &str) -> f64 {
    let peak = match lattice.dimensions {
        3 if curve == "quintic" => 0.7043,
        dimensions => [0.5, 0.696_96, 0.763_35, 0.985_64][dimensions - 1],
    };
    blend(lattice, curve, |cell, offset| match hash {
        "native" => {
            dot(gradient(lattice.hash(cell), lattice.dimensions, false), offset) * HEADROOM / peak
        }
        "sine" => {
            sine(lattice, cell, 127.1, 311.7) * offset[0]
                + sine(lattice, cell, 269.5, 183.3) * offset[1]
        }
        _ => panic!("the model lacks the hash {hash}"),
    })
}

pub fn cubic(lattice: Lattice) -> f64 {
    let b_spline =
        |d: &f64| ((2.0 - d.abs()).powi(3) - 4.0 * (1.0 - d.abs()).max(0.0).powi(3)) / 6.0;
    let term = |cell| {
        let weight: f64 = lattice.offset(cell)[..lattice.dimensions].iter().map(b_spline).product();
        weight * unit(lattice.hash(lattice.wrapped(cell)), 16)
    };
    lattice.around(lattice.point, -1, 2).into_iter().map(term).sum()
}

pub fn simplex(lattice: Lattice, smooth: bool, spin: f64) -> f64 {
    /// By dimension, plain then smooth: the window's squared radius, and the worst sum.
    const WINDOWS: [[(f64, f64); 2]; 4] = [
        [(0.999, 0.314_723), (2.249, 15.968_1)],
        [(0.749, 0.062_003), (0.999, 0.340_086)],
        [(17.99, 93_366.5), (26.99, 872_767.0)],
        [(23.2, 291_586.0), (35.99, 3_183_925.0)],
    ];
    let (radius_squared, peak) = WINDOWS[lattice.dimensions - 1][usize::from(smooth)];
    let term = |hash: &dyn Fn() -> u32, offset: Vector| {
        let room = radius_squared - dot(offset, offset);
        let ramp = |turned| dot(gradient(hash(), lattice.dimensions, turned), offset);
        if room > 0.0 {
            room.powi(4) * (spin.cos() * ramp(false) + spin.sin() * ramp(true))
        } else {
            0.0
        }
    };
    // A period stretches an axis to hold whole repeats of the lattice, each `length` units long.
    let fitted = |axis: usize, length: f64| match lattice.periods[axis] as f64 {
        0.0 => (lattice.point[axis], 0),
        period => {
            let repeats = (period / length).round().max(1.0);
            (lattice.point[axis] * repeats * length / period, repeats as i64)
        }
    };

    let sum: f64 = match lattice.dimensions {
        1 => {
            let of = |cell| term(&|| lattice.hash(lattice.wrapped(cell)), lattice.offset(cell));
            lattice.around(lattice.point, -3, 4).into_iter().map(of).sum()
        }
        2 => {
            let row_height = 0.75f64.sqrt();
            let (x, (y, row_pairs)) = (lattice.point[0], fitted(1, 2.0 * row_height));
            let of = |[i, row, ..]: Vector<i64>| {
                let hash = || {
                    let up = lattice.factor(1 + (row & 1) as usize, wrap(row >> 1, row_pairs));
                    lattice.factor(0, wrap(i, lattice.periods[0])).wrapping_mul(up)
                };
                term(
                    &hash,
                    [x - i as f64 - 0.5 * (row & 1) as f64, y - row as f64 * row_height, 0.0, 0.0],
                )
            };
            lattice.around([x, y / row_height, 0.0, 0.0], -3, 4).into_iter().map(of).sum()
        }
        _ => skewed(lattice, lattice.by_axis(|axis| fitted(axis, 3.0)), term),
    };
    sum * HEADROOM / peak
}

/// Sums `term` over the lattice of three or four dimensions. Each of `axes` is a coordinate, and
/// the repeats in its period.
fn skewed(
    lattice: Lattice,
    axes: Vector<(f64, i64)>,
    term: impl Fn(&dyn Fn() -> u32, Vector) -> f64,
) -> f64 {
    // Three times a vector, in four dimensions mirrored across x + y + z = 0.
    let tripled = |[x, y, z, w]: Vector| {
        let shift = if lattice.dimensions == 4 { 2.0 * (x + y + z) } else { 0.0 };
        [3.0 * x - shift, 3.0 * y - shift, 3.0 * z - shift, 3.0 * w]
    };
    let (steps, total) = (lattice.dimensions as i64 + 3, |v: Vector| v.iter().sum::<f64>());
    // In steps of 1 / (N + 3) units, the point `index` lies at steps · index − Σ index.
    let index_at =
        |place: Vector| lattice.by_axis(|a| (place[a] + total(place) / 3.0) / steps as f64);
    let sample = tripled(axes.map(|axis| axis.0)).map(|along| along * steps as f64 / 3.0);
    let of = |index: Vector<i64>| {
        let place = lattice.by_axis(|a| (steps * index[a] - index.iter().sum::<i64>()) as f64);
        let hash = || {
            let image =
                lattice.by_axis(|a| wrap(tripled(place)[a] as i64, 9 * steps * axes[a].1) as f64);
            lattice
                .hash(index_at(tripled(image).map(|along| along / 9.0)).map(|i| i.round() as i64))
        };
        term(&hash, lattice.by_axis(|a| sample[a] - place[a]))
    };
    lattice.around(index_at(sample), -2, 3).into_iter().map(of).sum()
}
