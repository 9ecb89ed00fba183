//! The grids and points that several suites use.

use noisefield::Grid;
use work::{Chunks, Points, SEED};

pub const MILLION: usize = 1_000_000;

/// Enough points that a branch predictor cannot learn them.
pub const CALLS: usize = 1 << 16;

/// Points in random order within 1000 cells of the origin.
pub fn scattered(dimensions: usize, count: usize) -> Points {
    let mut random = fastrand::Rng::with_seed(SEED.into());
    let axis = |_| (0..count).map(|_| 2000.0 * random.f32() - 1000.0).collect();
    Points { axes: (0..dimensions).map(axis).collect() }
}

pub fn size(grid: &Grid) -> String {
    match grid.size()[..grid.dimensions()] {
        [width, height] if width == height => format!("{width}²"),
        ref sides => sides.iter().map(usize::to_string).collect::<Vec<_>>().join("×"),
    }
}

pub fn describe(chunks: Chunks) -> String {
    let power = if chunks.dimensions == 2 { '²' } else { '³' };
    let samples_a_cell = (10.0 / chunks.step).round() / 10.0;
    format!("{}{power}, {samples_a_cell} a cell", chunks.side)
}
