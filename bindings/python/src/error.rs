//! The library's errors as Python exceptions.

use noisefield::{Error, ErrorKind};
use pyo3::prelude::*;

/// What `noisefield._errors` makes of an error, whose span points into `recipe`.
pub(crate) fn exception(error: &Error, recipe: &str) -> PyErr {
    let blames_recipe = error.kind() != ErrorKind::Call;
    let (recipe, span) =
        error.place().map_or((recipe, error.span()), |it| (it.text, Some(it.span)));
    let span = span.map(|span| (span.start, span.end));
    let parts = (blames_recipe, error.to_string(), error.help(), recipe, span);
    Python::attach(|py| {
        py.import("noisefield._errors")
            .and_then(|errors| errors.call_method1("exception", parts))
            .map_or_else(|failure| failure, PyErr::from_value)
    })
}
