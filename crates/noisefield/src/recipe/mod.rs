//! From text to a graph. Imports `catalog`, `graph` and `raster`.
//!
//! `lexer` cuts the text into tokens, `parser` and `precedence` order them as the steps of a stack
//! machine, and `evaluator` runs those steps to build nodes, for each statement that `lower` hands
//! it. `imports` gathers other files into the text, `names` and `scope` say what each name means,
//! `hints` and `pasted` word the errors for what people really type, and `excerpt` cuts a recipe down for records.

mod declare;
mod evaluator;
mod excerpt;
mod hints;
mod images;
mod imports;
mod lexer;
mod lower;
mod names;
mod octaves;
mod parser;
mod pasted;
mod precedence;
mod scope;
mod syntax;

pub(crate) use excerpt::{excerpt, param_names};
pub(crate) use images::{NamedImage, declared_images};
pub use imports::with_imports;
pub(crate) use lexer::is_name;
pub(crate) use lower::{NamedValue, Recipe};
pub use octaves::Fractal;
pub(crate) use scope::constant;

use crate::graph::OUTPUT;

/// The most bytes of text, in all files together.
const MAX_TEXT: usize = 1 << 20;

/// The most files that a recipe may import, directly or not.
const MAX_IMPORTS: usize = 200;

/// How deep brackets and powers may nest, and calls of `def`s too.
const MAX_NESTING: usize = 200;

/// The version of the language that this is.
const VERSION: f64 = 1.0;
