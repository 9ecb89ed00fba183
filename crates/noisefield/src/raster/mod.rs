//! Stored grids, and the algorithms that need a sample's neighbours. Plain slices in and out: it knows
//! no recipe, and imports no other folder.
//!
//! Each runs on one thread, and uses only IEEE arithmetic in a fixed order, so its bits are the same
//! on every machine.

mod blur;
mod distance;
mod drainage;
mod erosion;
mod landscape;
mod lattice;
mod occlusion;
mod resample;
#[cfg(test)]
mod tests;

pub(crate) use blur::blur;
pub(crate) use distance::distance_to;
pub(crate) use drainage::{flow, lakes};
pub(crate) use erosion::{Erosion, erode};
pub(crate) use lattice::{Lattice, Progress, Stop};
pub(crate) use occlusion::occlusion;
