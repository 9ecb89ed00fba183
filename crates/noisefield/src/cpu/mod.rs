//! The CPU back end. Imports `analysis`, `graph`, `trace`, `raster`, `noise` and `lanes`.
//!
//! A [`Tape`] runs coarse steps (a whole source, an add) over tiles of samples that stay in the
//! cache. Every value is kept only along the axes that it depends on, so a 2D height inside a volume
//! is computed once a column, and a source whose coordinates each follow one axis can share its work
//! between samples.
//!
//! Each layer imports only those after it: [`run`], [`plan`], [`kernel`], [`buffer`].

mod buffer;
mod kernel;
mod plan;
mod run;
#[cfg(test)]
mod tests;

pub(crate) use run::{Bindings, GridAxes, Number, Tape, Work, work};
