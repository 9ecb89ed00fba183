//! Recipes written in Rust.
//!
//! An [`Expr`] prints as a recipe, and [`Field::new`](crate::Field::new) compiles that text, so
//! both ways of writing a field have the same checks and the same bits. Each function here is the
//! one of its name in [`functions`](crate::functions), and each option is a method.
//!
//! ```
//! use noisefield::Field;
//! use noisefield::build::*;
//!
//! let ridges = fbm(1.0 - perlin([x(), y()]).abs()).octaves(5);
//! assert_eq!(ridges.to_string(), "fbm(1 - abs(perlin(x, y)), octaves=5)");
//! let field = Field::new(ridges)?;
//! # Ok::<(), noisefield::Error>(())
//! ```

// Imports `recipe`, `graph` and `noise`.

mod expr;
mod functions;
mod methods;
mod operators;
mod print;

pub use expr::{Expr, call, param, param_in, vector_param};
pub use functions::*;
pub(crate) use print::recipe;
