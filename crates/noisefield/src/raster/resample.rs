//! Moves values between lattices over one area.

use super::lattice::{Lattice, Stop, Weights, mix_rows, transpose};

/// Resamples with a Catmull-Rom filter, widened where `to` is the coarser.
pub(super) fn resample(from: Lattice, values: &[f32], to: Lattice) -> Result<Vec<f32>, Stop> {
    if from.size == to.size {
        return Ok(values.into());
    }
    let once = resample_columns(from, values, to.size[1])?;
    let between = Lattice { size: [from.size[0], to.size[1]], ..from };
    resample_columns(between.turned(), &once, to.size[0])
}

/// Resamples along y, and transposes.
fn resample_columns(from: Lattice, values: &[f32], count: usize) -> Result<Vec<f32>, Stop> {
    let step = from.cells(1) as f64 / Lattice { size: [count; 2], ..from }.cells(1) as f64;
    let scale = step.max(1.0);
    let weigh = |row: usize, weights: &mut Weights| {
        let centre = row as f64 * step;
        for at in (centre - 2.0 * scale) as isize..=(centre + 2.0 * scale) as isize {
            let t = ((at as f64 - centre).abs() / scale).min(2.0);
            let weight = (1.0 - t)
                * if t < 1.0 { 1.0 + t - 1.5 * t * t } else { (2.0 - t) * (2.0 - t) / 2.0 };
            weights.push((from.fold(1, at), weight));
        }
    };
    let width = from.size[0];
    Ok(transpose(&mix_rows(values, width, count, &weigh, &mut |_| true)?, width))
}

/// Reads each sample bilinearly, from `by` cells away along x and y.
pub(super) fn displace(lattice: Lattice, values: &[f32], by: [&[f32]; 2]) -> Vec<f32> {
    let width = lattice.size[0];
    let mut moved = vec![0.0; values.len()];
    for (y, row) in moved.chunks_mut(width).enumerate() {
        for (x, value) in row.iter_mut().enumerate() {
            let split = |axis: usize, at: usize| {
                let by = by[axis][y * width + x];
                let whole = by as isize - isize::from(by < 0.0);
                let at = at as isize + whole;
                (lattice.fold(axis, at), lattice.fold(axis, at + 1), by - whole as f32)
            };
            let ((left, right, u), (below, above, v)) = (split(0, x), split(1, y));
            let along = |y| values[y * width + left] * (1.0 - u) + values[y * width + right] * u;
            *value = along(below) * (1.0 - v) + along(above) * v;
        }
    }
    moved
}
