//! Finds out from a table's first lines which columns are x, y, z and t.
//!
//! A header names at least one of them. Without one, the first row is all numbers, and they are in
//! order. Only a header can tell titles above it from broken data.

use super::cells::{
    SEPARATORS, after_comment_mark, count_in, filled, number_in, separator_of, split, split_line,
};
use super::lines::Line;
use crate::points::problems::{at_line, not_a_number, shorten};
use crate::points::wanted::{AXES, Wanted};

/// Columns of numbers that point clouds and tables often have, and that are no coordinates.
const ATTRIBUTES: &str = "r g b a red green blue alpha rgb rgba color colour nx ny nz intensity \
    id index # name label class classification value values weight";

/// How many lines in a row that start with `#` are tried as something else than comments.
const MOST_COMMENTS: usize = 8;

pub(super) struct Layout {
    pub separator: char,
    /// Each column that is read, from the left, with its axis.
    pub columns: Vec<(usize, usize)>,
    /// The cells in the header, or in the first row.
    pub width: usize,
    /// The number of the first line below the header.
    pub first_line: usize,
}

struct Header<'a> {
    names: Vec<&'a str>,
    is_comment: bool,
    layout: Layout,
}

impl Layout {
    /// Whether these cells have the table's number of columns.
    pub fn has_width(&self, cells: &[&str]) -> bool {
        (filled(cells).len()..=cells.len()).contains(&self.width)
    }

    /// Whether each coordinate's cell holds a number.
    pub fn has_numbers(&self, cells: &[&str]) -> bool {
        self.columns.iter().all(|&(column, _)| self.is_number(cells, column))
    }

    /// Whether `line` can be a row, or the start of one whose quoted cell goes on.
    fn fits(&self, line: &Line) -> bool {
        let is_comment = is_marked(line) && self.columns[0].0 == 0;
        let cells = split(&line.text, self.separator);
        !is_comment && cells.ok().is_none_or(|it| self.has_width(&it) && self.has_numbers(&it))
    }

    fn is_number(&self, cells: &[&str], column: usize) -> bool {
        cells.get(column).is_some_and(|cell| number_in(cell, self.separator).is_some())
    }
}

pub(super) fn find(
    lines: &[Line],
    wanted: Wanted,
    warn: impl Fn(String),
) -> Result<Layout, String> {
    let is_blank = |text: &str| text.chars().all(|c| c.is_whitespace() || ",;|\"".contains(c));
    let lines: Vec<_> = lines
        .iter()
        .filter(|line| !is_blank(&line.text) && !line.text.starts_with("sep="))
        .collect();
    let (mut header, mut title) = (None::<Header>, None);
    for (index, &line) in lines.iter().enumerate() {
        let below = &lines[index + 1..];
        let is_comment = is_marked(line);
        if let Some(Header { layout, .. }) = &header {
            let cells = split_line(&line.text, layout.separator);
            let has_number = (0..cells.len()).any(|column| layout.is_number(&cells, column));
            if has_number && (!is_comment || layout.fits(line)) {
                break;
            }
        }
        // What came before a header was a title, even if it had an `x` between commas.
        let is_better = |new: &Header| {
            let rank = |it: &Header| (it.layout.columns.len(), !it.is_comment);
            header.as_ref().is_none_or(|old| rank(old) <= rank(new))
        };
        if let Some(new) = Header::of(line, below).filter(is_better) {
            header = Some(new);
        } else if header.is_none() && !is_comment && !counts(line, below) {
            match (positional(line), &title) {
                (Ok(layout), None) => {
                    check_comment_above(&lines[..index], layout.width)?;
                    return check_width(layout, line);
                }
                // The data has begun, so a header further down cannot make a title of it.
                (Ok(layout), Some(_)) if layout.width > 1 => break,
                (Err(problem), None) => title = Some(problem),
                _ => {}
            }
        }
    }
    let Some(header) = header else { return Err(title.unwrap_or("it holds no points".into())) };
    let number = header.layout.first_line - 1;
    let below = lines.iter().copied().filter(|line| line.number > number);
    header.check(below, wanted, warn).map_err(|problem| at_line(number, problem))?;
    Ok(header.layout)
}

/// Whether `line` starts as a comment does.
fn is_marked(line: &Line) -> bool {
    after_comment_mark(&line.text).is_some()
}

/// Whether `line` is a whole number above a header or a wider row.
fn counts(line: &Line, below: &[&Line]) -> bool {
    let is_wider =
        |next: &&Line| filled(&split_line(&next.text, separator_of(&next.text))).len() > 1;
    let mut comments =
        (0..below.len().min(MOST_COMMENTS)).take_while(|&index| is_marked(below[index]));
    count_in(&line.text).is_some()
        && (below.iter().find(|line| !is_marked(line)).is_some_and(is_wider)
            || comments.any(|index| Header::of(below[index], &below[index + 1..]).is_some()))
}

/// The layout of a table that has no header, and starts with `line`.
fn positional(line: &Line) -> Result<Layout, String> {
    let separator = separator_of(&line.text);
    let cells = split_line(&line.text, separator);
    let cells = filled(&cells);
    let words: Vec<_> =
        cells.iter().copied().filter(|cell| number_in(cell, separator).is_none()).collect();
    let problem = match words[..] {
        [] => {
            let (columns, width) = ((0..cells.len()).zip(0..).collect(), cells.len());
            return Ok(Layout { separator, columns, width, first_line: 1 });
        }
        ["", ..] => "a cell is empty".into(),
        [_, _, ..] if words.len() == cells.len() => format!("{} are not numbers", listed(&words)),
        [word, ..] => not_a_number(&shorten(word)),
    };
    Err(at_line(line.number, format!("{problem}, and no header names the columns x, y, z or t")))
}

/// Refuses a header that is written as a comment and names no coordinate, as it would be without
/// its mark: the columns may be in any order.
fn check_comment_above(above: &[&Line], width: usize) -> Result<(), String> {
    let last = above.iter().rev().find_map(|line| Some((line, after_comment_mark(&line.text)?)));
    let Some((line, text)) = last else { return Ok(()) };
    let separator = separator_of(text);
    let names = names_in(text, separator);
    let is_word =
        |name: &&str| name.contains(char::is_alphabetic) && number_in(name, separator).is_none();
    if names.len() != width || !names.iter().any(is_word) {
        return Ok(());
    }
    let problem = format!(
        "the header {} names none of the columns x, y, z or t; rename the columns of coordinates, \
         or remove the line if it is a remark",
        listed(&names)
    );
    Err(at_line(line.number, problem))
}

fn check_width(layout: Layout, line: &Line) -> Result<Layout, String> {
    if layout.width <= AXES.len() {
        return Ok(layout);
    }
    let fix = "name the columns in a header, such as x,y";
    Err(at_line(line.number, format!("{} numbers, and a point has at most 4; {fix}", layout.width)))
}

impl<'a> Header<'a> {
    /// `line` as a header, if it is one.
    fn of(line: &'a Line, below: &[&Line]) -> Option<Self> {
        // NumPy and CloudCompare write their headers as comments.
        let comment = after_comment_mark(&line.text).filter(|_| !line.text.starts_with('"'));
        let text = comment.unwrap_or(&line.text);
        let readings = SEPARATORS.into_iter().rev().map(|separator| {
            let names = names_in(text, separator);
            let (columns, width) = (columns_of(&names), names.len());
            Self {
                names,
                is_comment: comment.is_some(),
                layout: Layout { separator, columns, width, first_line: line.number + 1 },
            }
        });
        let usual = separator_of(text);
        let mut header = readings
            .max_by_key(|it| (it.layout.columns.len(), it.layout.separator == usual))
            .filter(|best| !best.layout.columns.is_empty())?;
        let layout = &mut header.layout;
        // A sentence may hold an "x" too, so a comment, and words among spaces, must fit the rows.
        if comment.is_none() && (layout.separator != ' ' || layout.columns.len() == layout.width) {
            return Some(header);
        }
        let (width, own) = (layout.width, layout.separator);
        let below = below.iter().filter(|line| width == 1 || count_in(&line.text).is_none());
        // The first rows may start with `#`, as colours do.
        let marked = below.clone().take_while(|line| is_marked(line)).take(MOST_COMMENTS);
        for row in below.clone().find(|line| !is_marked(line)).into_iter().chain(marked) {
            // NumPy parts its rows with spaces, whatever the header that it is given.
            let other = comment.map(|_| separator_of(&row.text));
            for separator in [own].into_iter().chain(other) {
                layout.separator = separator;
                if layout.fits(row) {
                    return Some(header);
                }
            }
        }
        None
    }

    /// Refuses to take a coordinate that the recipe uses for 0, where another column may hold it.
    fn check(
        &self,
        below: impl Iterator<Item = &'a Line>,
        wanted: Wanted,
        warn: impl Fn(String),
    ) -> Result<(), String> {
        let Self { names, layout, .. } = self;
        let named = |axis: usize| layout.columns.iter().filter(|column| column.1 == axis).count();
        if let Some(twice) = (0..AXES.len()).find(|&axis| named(axis) > 1) {
            return Err(format!("two columns are named {}", AXES[twice]));
        }
        let mut has_number = vec![false; names.len()];
        for line in below.filter(|line| count_in(&line.text).is_none()) {
            for (has, cell) in has_number.iter_mut().zip(split_line(&line.text, layout.separator)) {
                *has |= number_in(cell, layout.separator).is_some();
            }
        }
        let is_read = |column: usize| layout.columns.iter().any(|read| read.0 == column);
        let others =
            (0..names.len()).filter(|&column| !is_read(column) && !names[column].is_empty());
        let is_attribute = |name| {
            ATTRIBUTES.split_whitespace().any(|it| it.eq_ignore_ascii_case(without_unit(name)))
        };
        let suspects =
            others.clone().filter(|&column| has_number[column]).map(|column| names[column]);
        let suspects: Vec<_> = suspects.filter(|name| !is_attribute(name)).collect();
        let is_given = |axis| named(axis) > 0 || (axis == 3 && wanted.time.is_some());
        let missing = (0..AXES.len()).filter(|&axis| wanted.uses[axis] && !is_given(axis));
        let missing: Vec<_> = missing.map(|axis| AXES[axis]).collect();
        if !missing.is_empty() && !suspects.is_empty() {
            let or_time = if missing == ["t"] { ", or give --time" } else { "" };
            return Err(format!(
                "the recipe uses {}, which the header lacks, and {} may be meant; rename the \
                 columns of coordinates, or remove the others{or_time}",
                missing.join(" and "),
                listed(&suspects),
            ));
        }
        let others: Vec<_> = others.map(|column| names[column]).collect();
        if !others.is_empty() {
            warn(format!("only the columns x, y, z and t are read, not {}", listed(&others)));
        }
        Ok(())
    }
}

fn names_in(text: &str, separator: char) -> Vec<&str> {
    let mut names = filled(&split_line(text, separator)).to_vec();
    // Among spaces, the unit in `X (m)` is no column.
    names.retain(|name| separator != ' ' || !without_unit(name).is_empty());
    names
}

/// A plain `t` goes before a `T (°C)`.
fn columns_of(names: &[&str]) -> Vec<(usize, usize)> {
    let axis_named = |name: &str| AXES.iter().position(|axis| name.eq_ignore_ascii_case(axis));
    let is_plain = AXES.map(|axis| names.iter().any(|name| name.eq_ignore_ascii_case(axis)));
    let axis_of =
        |name| axis_named(name).or(axis_named(without_unit(name)).filter(|&axis| !is_plain[axis]));
    (0..).zip(names).filter_map(|(column, name)| Some((column, axis_of(name)?))).collect()
}

/// The `X` of `X (m)` or `X[m]`.
fn without_unit(name: &str) -> &str {
    let split = name.strip_suffix([')', ']']).and_then(|rest| rest.split_once(['(', '[']));
    split.filter(|(_, unit)| !unit.contains([')', ']'])).map_or(name, |(stem, _)| stem.trim_end())
}

fn listed(names: &[&str]) -> String {
    const MOST: usize = 12;
    let shown: Vec<_> =
        names.iter().take(MOST).map(|name| format!("`{}`", shorten(name))).collect();
    shown.join(", ") + if names.len() > MOST { ", …" } else { "" }
}
