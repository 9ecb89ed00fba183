//! From text to a graph. Imports `catalog` and `graph`.
//!
//! `lexer` cuts the text into tokens, `parser` orders them as the steps of a stack machine, and
//! `evaluator` runs those steps to build nodes, for each statement that `lower` hands it.
//! `hints` words the errors for what people really type, and `excerpt` cuts a recipe down for records.

mod declare;
mod evaluator;
mod excerpt;
mod hints;
mod lexer;
mod lower;
mod octaves;
mod parser;
mod scope;
mod syntax;

pub(crate) use excerpt::{excerpt, param_names};
pub(crate) use lexer::is_name;
pub(crate) use lower::{NamedValue, Recipe};
pub use octaves::Fractal;
pub(crate) use scope::constant;

/// The name of an output that has none.
const OUTPUT: &str = "output";

/// The most bytes of text.
const MAX_TEXT: usize = 1 << 20;

/// How deep brackets and powers may nest, and calls of `def`s too.
const MAX_NESTING: usize = 200;

/// The version of the language that this is.
const VERSION: f64 = 1.0;
