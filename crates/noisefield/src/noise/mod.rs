//! The noises, each written once over [`crate::lanes`], which is all that they import.
//!
//! A kernel knows nothing of recipes, grids, threads or shaders. Where its work can be shared
//! between samples, it is written in pieces (see [`Separable`]), so that a grid can hoist some of
//! them and still give the bits of a single sample.
#![allow(clippy::redundant_closure, reason = "only a closure can be marked for inlining")]

pub(crate) mod cellular;
mod coordinate;
mod cubic;
mod dispatch;
mod fade;
pub(crate) mod gabor;
mod gradients;
mod hash;
mod kernel;
mod perlin;
mod reference;
pub(crate) mod separable;
pub(crate) mod simplex;
#[cfg(test)]
mod slope_tests;
mod source;
mod steepness;
mod value;
mod white;

pub(crate) use coordinate::{Coordinate, Period, Place, Reading, Ruler};
pub(crate) use dispatch::{Outline, Visitor};
pub(crate) use hash::Seed;
pub(crate) use kernel::{Kernel, MAX_CONTROLS, Operands, Sample};
pub(crate) use perlin::Perlin;
pub(crate) use separable::Separable;
pub(crate) use source::*;
pub(crate) use steepness::Steepness;
pub(crate) use value::Value;
