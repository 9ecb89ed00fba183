//! Running a plan: over the tiles of a [`grid`], over a [`batch`] of points, or at a [`single`] one.

mod argument;
mod arithmetic;
mod batch;
mod grid;
mod lazy;
mod memory;
mod passes;
mod prepare;
mod rasters;
mod scalar;
mod scratch;
mod single;
mod source;
mod steps;
mod tape;
mod tile;
mod work;

pub(crate) use batch::Number;
pub(crate) use grid::GridAxes;
#[cfg(test)]
pub(crate) use lazy::REDONE;
#[cfg(test)]
pub(crate) use source::STRATEGIES;
pub(crate) use tape::{Bindings, Tape};
pub(crate) use work::{Work, work};
