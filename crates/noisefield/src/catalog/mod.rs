//! Every function of the language: its name, options, help, and how it becomes nodes.
//! Imports `graph` and `noise`.
//!
//! `table` has one row for each, which drives the checks, the help and the reference page.
//! `call` checks arguments against a row, and the other modules lower one group of rows each.

mod call;
mod color;
mod fractals;
mod maths;
mod sources;
mod table;
mod transforms;
mod value;

use std::fmt;
use std::ops::RangeInclusive;

pub(crate) use call::{Argument, Name, Term, count};
pub(crate) use color::hex_color;
pub(crate) use transforms::tile_size;
pub(crate) use value::Value;

use crate::error::{Error, Result};
use crate::keyword::{Accepts, Keyword};

/// A function that recipes can call.
#[derive(Debug)]
#[non_exhaustive]
pub struct Function {
    /// What a recipe calls it.
    pub name: &'static str,
    /// What sort of function it is.
    pub group: Group,
    /// The arguments that go by position, as help shows them, such as `"a, b, share"`.
    pub arguments: &'static str,
    /// How many of those it takes. A vector given to a source, `vec` or `rgb` counts as its components.
    pub arity: RangeInclusive<usize>,
    /// The arguments that go by keyword.
    pub options: &'static [Keyword],
    /// What it computes, in a sentence or two.
    pub help: &'static str,
    /// A whole recipe that shows it.
    pub example: &'static str,
    lower: fn(&mut call::Call) -> Result<Value>,
}

/// The sorts of [`Function`]. `Display` gives a heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Group {
    /// A noise of one to four coordinates.
    Source,
    /// A combination of the octaves of a noise expression.
    Fractal,
    /// A change to any expression as a whole.
    Transform,
    /// An exact derivative.
    Derivative,
    /// Arithmetic, by component.
    Maths,
    /// A function of whole vectors.
    Vector,
    /// A maker of colours.
    Color,
}

/// Every built-in function, by group.
///
/// ```
/// let fbm = noisefield::functions().iter().find(|function| function.name == "fbm").unwrap();
/// assert!(fbm.signature().starts_with("fbm(e, octaves=6, lacunarity=2, persistence=0.5"));
/// noisefield::Field::parse(fbm.example)?;
/// # Ok::<(), noisefield::Error>(())
/// ```
pub fn functions() -> &'static [Function] {
    &table::FUNCTIONS
}

/// The built-in function of this name.
pub fn function(name: &str) -> Result<&'static Function> {
    let names = functions().iter().map(|function| function.name);
    find(name)
        .ok_or_else(|| Error::call(format!("unknown function `{name}`")).suggesting(name, names))
}

pub(crate) fn find(name: &str) -> Option<&'static Function> {
    functions().iter().find(|function| function.name == name)
}

/// Whether any option takes this word.
pub(crate) fn is_word(word: &str) -> bool {
    let mut options = functions().iter().flat_map(|function| function.options);
    options.any(|option| matches!(option.accepts, Accepts::Word(words) if words.contains(&word)))
}

impl Function {
    /// A call with every argument, and every option at its default.
    pub fn signature(&self) -> String {
        if *self.arity.end() == 0 {
            return self.name.to_owned();
        }
        let options =
            self.options.iter().map(|option| format!(", {}={}", option.name, option.default));
        format!("{}({}{})", self.name, self.arguments, options.collect::<String>())
    }
}

impl fmt::Display for Group {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Source => "Sources",
            Self::Fractal => "Fractals",
            Self::Transform => "Transforms",
            Self::Derivative => "Derivatives",
            Self::Maths => "Maths",
            Self::Vector => "Vectors",
            Self::Color => "Colours",
        })
    }
}
