//! What can be proved of a program without running it. Imports `graph`, `raster` and `noise`.
//!
//! Each instruction gets an [`Interval`] that holds what the CPU computes for it, rounding
//! included. `arithmetic` has a rule for each primitive, and `idioms` does better where one operand
//! appears twice. A source starts from its range (`ranges`).

mod arithmetic;
mod idioms;
mod proofs;
mod propagate;
mod ranges;

pub(crate) use proofs::{INPUT_LIMITS, Proof, proofs};
pub(crate) use propagate::{Rules, hull, intervals_everywhere, plain_intervals, propagate};
pub(crate) use ranges::{range, stretch};
