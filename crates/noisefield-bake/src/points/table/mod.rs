//! Points in a text table, as spreadsheets, scripts and people save them. Each row of data gives
//! one point or a refusal, so that the outputs line up with the rows.
//!
//! `lines` cuts the text into lines, and `cells` a line into cells. `layout` finds the header in
//! the first lines, and `rows` reads those below it.

mod cells;
mod layout;
mod lines;
mod rows;

use std::io::Read;

use super::{Point, Wanted};
use lines::Lines;

/// Hands each point to `take`, until that refuses.
pub fn read(
    input: impl Read,
    wanted: Wanted,
    warn: impl Fn(String),
    take: impl FnMut(Point) -> Result<(), String>,
) -> Result<(), String> {
    let mut lines = Lines::new(input);
    let layout = layout::find(lines.peek()?, wanted, warn)?;
    rows::read(lines, &layout, wanted.unset(), take)
}
