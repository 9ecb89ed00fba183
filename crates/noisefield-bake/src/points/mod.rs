//! Reads files of points: text tables and NumPy arrays.
// Imports nothing else of the crate.

mod array;
mod problems;
mod table;
mod wanted;

pub use array::read as read_array;
pub use problems::not_a_number;
pub use table::read as read_table;
pub use wanted::{Point, Wanted};
