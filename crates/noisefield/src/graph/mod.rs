//! Scalar nodes, equal ones shared, and the passes over them. Imports `noise` and `raster`.
//!
//! A recipe becomes a [`Graph`]. Fractals rewrite their first argument as they are built.
//! [`Graph::resolve`] then applies `at`, `reseed`, `diff` and `tile`, which
//! leaves primitives and loops, and [`Graph::finish`] unrolls those into a [`Program`].
//! No pass recurses over the depth of a graph, and each pays for its work with fuel.

mod area;
mod arithmetic;
mod constant;
mod declared;
mod diff;
mod emit;
mod finish;
mod fractal;
mod id_map;
mod node;
mod octaves;
mod program;
mod raster;
mod resolve;
mod sharing;
mod snap;
mod store;
mod substitute;
mod tile;
mod walk;

pub(crate) use area::Area;
pub(crate) use declared::OUTPUT;
pub use declared::{Param, Stage};
pub(crate) use diff::FIRST_SLOPE;
pub(crate) use fractal::{Fractal, Musgrave, Normalize, Variant};
pub(crate) use node::*;
pub(crate) use octaves::{MAX_OCTAVES, Octaves, lattice_shift};
pub(crate) use program::*;
pub(crate) use store::Graph;
pub(crate) use walk::Visit;

/// The names of the inputs, by their index.
pub(crate) const INPUTS: [&str; 4] = ["x", "y", "z", "t"];
