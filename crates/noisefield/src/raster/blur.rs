//! A Gaussian blur whose cost does not grow with its width.
//!
//! A blur by σ is two blurs by σ/√2. The first leaves nothing that rows σ/2 apart would miss (5 parts
//! in 10⁹), so it is taken only at those, and the second reads only those.

use super::lattice::{Lattice, Progress, Stop, Weights, mix_rows, transpose};

/// Where the bell is cut off, in standard deviations.
const REACH: f64 = 4.5;

/// Blurs by `sigma`, in the field's units. Edges are clamped, and a value that is not finite spreads.
pub(crate) fn blur(
    lattice: Lattice,
    values: &[f32],
    sigma: f64,
    progress: Progress,
) -> Result<Vec<f32>, Stop> {
    let sigma = sigma / lattice.cell;
    let once = blur_columns(lattice, values, sigma, &mut |share| progress(share / 2.0))?;
    blur_columns(lattice.turned(), &once, sigma, &mut |share| progress(0.5 + share / 2.0))
}

/// Blurs along y, by `sigma` cells, and transposes.
fn blur_columns(
    lattice: Lattice,
    values: &[f32],
    sigma: f64,
    progress: Progress,
) -> Result<Vec<f32>, Stop> {
    let [width, height] = lattice.size;
    // Beyond these, the result no longer changes to speak of.
    let sigma = sigma.max(0.01).min(height as f64 * if lattice.wraps[1] { 1.0 } else { 256.0 });
    let stride = (sigma / 2.0).max(1.0) as isize;
    let part = if stride == 1 { sigma } else { sigma * std::f64::consts::FRAC_1_SQRT_2 };
    let reach = (REACH * part) as isize;
    let margin = if stride == 1 { 0 } else { reach };

    let count = (height + 2 * margin as usize).div_ceil(stride as usize);
    let sparse = |row: usize, weights: &mut Weights| {
        for offset in -reach..=reach {
            let from = lattice.fold(1, row as isize * stride - margin + offset);
            let weight = bell(offset as f64 / part);
            match weights.last_mut() {
                Some((last, sum)) if *last == from => *sum += weight,
                _ => weights.push((from, weight)),
            }
        }
    };
    let mut rows = mix_rows(values, width, count, &sparse, &mut |share| progress(share / 2.0))?;
    if stride > 1 {
        let dense = |row: usize, weights: &mut Weights| {
            let row = row as isize;
            for from in (row + stride - 1) / stride..=(row + 2 * reach) / stride {
                weights.push((from as usize, bell((from * stride - reach - row) as f64 / part)));
            }
        };
        rows = mix_rows(&rows, width, height, &dense, &mut |share| progress(0.5 + share / 2.0))?;
    }
    Ok(transpose(&rows, width))
}

/// exp(−x²/2), as the 1024th power of a short series.
fn bell(x: f64) -> f64 {
    let small = x * x / 2048.0;
    let root = 1.0 - small * (1.0 - small / 2.0 * (1.0 - small / 3.0 * (1.0 - small / 4.0)));
    (0..10).fold(root, |power, _| power * power)
}
