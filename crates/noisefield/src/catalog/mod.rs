//! Every function of the language: its name, options, help, and how it becomes nodes.
//! Imports `graph`, `raster` and `noise`.
//!
//! `table` has one row for each, which drives the checks, the help and the reference page.
//! `function` checks arguments against a row, `call` hands them out, and the other modules lower
//! one group of rows each.

mod call;
mod color;
mod fastnoiselite;
mod fractals;
mod function;
mod gullies;
mod maths;
mod rasters;
mod shapes;
mod sources;
mod stops;
mod table;
mod transforms;
mod value;

pub(crate) use call::{Argument, EXACT_BELOW, Name, Term, count};
pub(crate) use color::{hex_color, hex_levels};
pub use function::{Function, Group};
pub(crate) use transforms::tile_size;
pub(crate) use value::Value;

use crate::error::{Error, Result, Span};
use crate::graph::Graph;
use crate::keyword::Accepts;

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

/// A call of the image whose channels are the rasters in `planes`.
pub(crate) fn read_image(
    graph: &mut Graph,
    planes: Value,
    arguments: &[Argument],
    span: Span,
) -> Result<Value> {
    table::IMAGE.call_with(graph, arguments, span, &|call| rasters::image(call, planes))
}

/// Whether any option takes this word.
pub(crate) fn is_word(word: &str) -> bool {
    let mut options = functions().iter().chain([&table::IMAGE]).flat_map(|it| it.options);
    options.any(|option| matches!(option.accepts, Accepts::Word(words) if words.contains(&word)))
}
