//! Reads the rows below a header.

use std::io::Read;

use super::cells::{
    Unclosed, after_comment_mark, closing_quote, count_in, filled, number_in, split, split_line,
};
use super::layout::Layout;
use super::lines::{LONGEST_ROW, Line, Lines};
use crate::points::problems::{at_line, not_a_number, shorten};
use crate::points::wanted::{AXES, Point};

/// What spreadsheets and people call a row that sums the others up.
const SUMMARIES: [&str; 12] = [
    "total",
    "totals",
    "subtotal",
    "grand total",
    "sum",
    "average",
    "mean",
    "summe",
    "gesamt",
    "ergebnis",
    "totaal",
    "totale",
];

pub(super) fn read(
    mut lines: Lines<impl Read>,
    layout: &Layout,
    unset: Point,
    mut take: impl FnMut(Point) -> Result<(), String>,
) -> Result<(), String> {
    let (mut line, mut rows) = (Line::default(), Rows { layout, seen: Seen::default() });
    while lines.next(&mut line)? {
        if line.number < layout.first_line || !rows.is_data(&line)? {
            continue;
        }
        let point = match split(&line.text, layout.separator) {
            Ok(cells) => rows.point(&cells, line.number, unset)?,
            Err(_) => {
                join_quoted(&mut line, &mut lines, layout.separator)?;
                rows.point(&split_line(&line.text, layout.separator), line.number, unset)?
            }
        };
        point.map_or(Ok(()), &mut take)?;
    }
    rows.seen.check_end()
}

/// Adds the lines that a quoted cell goes on over.
fn join_quoted(
    row: &mut Line,
    lines: &mut Lines<impl Read>,
    separator: char,
) -> Result<(), String> {
    /// Each such cell takes another pass over the row.
    const MOST_CELLS: usize = 100;
    let (mut next, mut cells) = (Line::default(), 0);
    while row.text.len() <= LONGEST_ROW && cells < MOST_CELLS && lines.next(&mut next)? {
        row.text.extend(["\n", &next.text]);
        if closing_quote(&next.text).is_some() {
            match split(&row.text, separator) {
                Ok(_) => return Ok(()),
                Err(Unclosed::SoFar) => cells += 1,
                Err(Unclosed::Ever) => break,
            }
        }
    }
    Err(at_line(row.number, "a quote is never closed"))
}

struct Rows<'a> {
    layout: &'a Layout,
    seen: Seen,
}

/// What the rows so far mean for the later ones.
#[derive(Default)]
struct Seen {
    points: u64,
    /// The line that counts the points, and its count.
    count: Option<(usize, u64)>,
    /// The first row of empty cells. Spreadsheets leave such rows below the data, but among the
    /// data one stands for a missing point.
    empty_row: Option<usize>,
    /// The refusal of the latest row, should it be the last.
    summary: Option<String>,
    /// Whether the first row has such a word as `mean`, which then is data.
    has_summary_words: bool,
    /// The first number with a point, and the first with a comma. Where a table has both, one of
    /// the marks may part thousands, as in `1.234;0,5`.
    decimals: [Option<String>; 2],
}

impl Rows<'_> {
    /// Whether `line` is neither blank, nor a comment, nor the count of the points.
    fn is_data(&mut self, line: &Line) -> Result<bool, String> {
        let (layout, seen, text) = (self.layout, &mut self.seen, &line.text);
        if text.trim().is_empty() {
            return Ok(layout.separator == '\t' && text.contains('\t'));
        }
        if seen.points == 0 && seen.count.is_none() {
            seen.count = count_in(text).filter(|_| layout.width > 1).map(|it| (line.number, it));
            if seen.count.is_some() || text.starts_with("sep=") {
                return Ok(false);
            }
        }
        let Some(comment) = after_comment_mark(text) else { return Ok(true) };
        // `#ff0000` may start a row whose first column is not a coordinate.
        if layout.columns[0].0 == 0 {
            return Ok(false);
        }
        let Ok(cells) = split(text, layout.separator) else { return Ok(!comment.starts_with(' ')) };
        if !layout.has_width(&cells) {
            return Ok(false);
        }
        if !comment.starts_with(' ') {
            return Ok(true);
        }
        if layout.has_numbers(&cells) {
            let problem = "this may be a comment or a row; remove it, or the mark at its start";
            return Err(at_line(line.number, problem));
        }
        Ok(false)
    }

    fn point(
        &mut self,
        cells: &[&str],
        number: usize,
        unset: Point,
    ) -> Result<Option<Point>, String> {
        if filled(cells).is_empty() {
            // Without a header, the table starts at its first numbers.
            if self.seen.points > 0 || self.layout.first_line > 1 {
                self.seen.empty_row.get_or_insert(number);
            }
            return Ok(None);
        }
        if let Some(empty) = self.seen.empty_row {
            let problem = "this row has only empty cells; fill it in, or remove it";
            return Err(at_line(empty, problem));
        }
        self.note_summary(cells, number)?;
        let point = self.coordinates(cells, unset).map_err(|problem| at_line(number, problem))?;
        self.seen.points += 1;
        Ok(Some(point))
    }

    /// Refuses a row of totals: one that starts with such a word, or is the last and has one.
    fn note_summary(&mut self, cells: &[&str], number: usize) -> Result<(), String> {
        let is_summary = |cell: &&str| {
            let word = cell.trim_end_matches(':');
            word.starts_with(char::is_alphabetic)
                && SUMMARIES.iter().any(|summary| word.eq_ignore_ascii_case(summary))
        };
        let (seen, column) = (&mut self.seen, cells.iter().position(is_summary));
        seen.has_summary_words |= seen.points == 0 && column.is_some();
        seen.summary = column.filter(|_| !seen.has_summary_words).map(|column| {
            at_line(number, format!("a `{}` row is no point; remove it", cells[column]))
        });
        seen.summary.take_if(|_| column == Some(0)).map_or(Ok(()), Err)
    }

    fn coordinates(&mut self, cells: &[&str], mut point: Point) -> Result<Point, String> {
        let Layout { separator, ref columns, width, .. } = *self.layout;
        let found = filled(cells).len();
        // Spaces do not show which cell is missing.
        let needed = match columns.last() {
            Some(&(last, _)) if separator != ' ' => last + 1,
            _ => width,
        };
        if cells.len() < needed || found > width {
            let has_commas = found > needed && separator == ',';
            let fix = if has_commas { "; write decimals with a point" } else { "" };
            return Err(format!(
                "expected {width} values, as in the first row, and found {found}{fix}"
            ));
        }
        for &(column, axis) in columns {
            let cell = cells[column];
            point[axis] = number_in(cell, separator).ok_or_else(|| match cell {
                "" => format!("{} is empty", AXES[axis]),
                cell => not_a_number(&shorten(cell)),
            })?;
            if separator == ';' {
                self.seen.note_decimals(cell)?;
            }
        }
        Ok(point)
    }
}

impl Seen {
    fn note_decimals(&mut self, number: &str) -> Result<(), String> {
        for (first, mark) in self.decimals.iter_mut().zip(['.', ',']) {
            if first.is_none() && number.contains(mark) {
                *first = Some(shorten(number));
            }
        }
        match &self.decimals {
            [Some(point), Some(comma)] => Err(format!(
                "`{point}` has a point and `{comma}` a comma; write one decimal mark, and no thousands separator"
            )),
            _ => Ok(()),
        }
    }

    fn check_end(self) -> Result<(), String> {
        match (self.summary, self.count) {
            (Some(refusal), _) => Err(refusal),
            (_, Some((number, count))) if count != self.points => Err(at_line(
                number,
                format!(
                    "`{count}` is neither a whole row, nor the count of the {} points below",
                    self.points
                ),
            )),
            _ if self.points == 0 => Err("it holds no points".into()),
            _ => Ok(()),
        }
    }
}
