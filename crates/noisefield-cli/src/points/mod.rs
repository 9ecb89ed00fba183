//! Reads files of points: text tables and NumPy arrays. Imports only `args::numbers`, `failure`
//! and `messages`. `fuzz/` compiles the two readers too, so they import from here alone.

mod array;
mod table;

use std::io::{self, Read};
use std::path::Path;

use crate::args::numbers::not_a_number;
use crate::failure::{Failure, Result};
use crate::messages;

/// x, y, z and t.
pub(crate) type Point = [f64; 4];

/// Reads the points; coordinates that the file lacks come from `unset`.
pub(crate) fn read(path: &Path, unset: Point) -> Result<Vec<Point>> {
    let name = if path == "-" { "standard input".into() } else { path.display().to_string() };
    let mut bytes = Vec::new();
    let read = if path == "-" {
        io::stdin().read_to_end(&mut bytes).map(drop)
    } else {
        std::fs::read(path).map(|read| bytes = read)
    };
    read.map_err(|error| Failure::invalid(format!("cannot read {name}: {error}")))?;
    let points = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("npy"))
    {
        array::parse(&bytes, unset)
    } else {
        table::parse(&bytes, unset, |warning| messages::warning(&format!("{name}: {warning}")))
    };
    points.map_err(|problem| Failure::invalid(format!("{name}: {problem}")))
}

/// A point whose first coordinates are given.
pub(crate) fn complete(given: &[f64], mut unset: Point) -> Point {
    unset[..given.len()].copy_from_slice(given);
    unset
}
