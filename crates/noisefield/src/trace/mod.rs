//! Kernels as data. Imports `noise` and `lanes`.
//!
//! The [`tracer`] is a back end that computes nothing: it [`record`]s what a [`kernel`] does to it as
//! [`code`]. Shaders print that code, and the CPU interprets it, as [`bytecode`], for what is too rare to compile.

pub(crate) mod bytecode;
pub(crate) mod code;
pub(crate) mod kernel;
mod number;
pub(crate) mod record;
mod rounding;
pub(crate) mod tracer;
