//! Stored grids: reading them, keeping them, and the algorithms that need a sample's neighbours.
//! Plain slices in and out: it knows no recipe. Imports `lanes`.
//!
//! An [`Image`], and the result of a [`Method`], are both [`Texels`], which every back end filters
//! by one [`Read`]. Each algorithm runs on one thread, and uses only IEEE arithmetic in a fixed order,
//! so its bits are the same on every machine.

mod blur;
mod cache;
mod digest;
mod distance;
mod drainage;
mod erosion;
mod image;
mod landscape;
mod lattice;
mod method;
mod occlusion;
mod read;
mod resample;
#[cfg(test)]
mod tests;
mod texels;

pub(crate) use cache::Slot;
pub(crate) use digest::{Digest, digest};
pub use image::Image;
pub(crate) use lattice::{Lattice, Progress, Stop};
pub(crate) use method::{Method, NO_SEA};
pub(crate) use read::{Edge, Filter, Read, Sampler, Taps};
pub(crate) use texels::{MAX_SIDE, Texels};
