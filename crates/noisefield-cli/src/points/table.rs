//! Points in a text table, as spreadsheets, scripts and people save them.
//!
//! The table starts at the first row that is a header (it names x, y, z or t) or is all numbers,
//! and that row shows the separator. Only a header can tell titles above it from broken data.

use csv::{ReaderBuilder, StringRecord, Trim};

use super::{Point, not_a_number};

const AXES: [&str; 4] = ["x", "y", "z", "t"];

/// In the order of trying: the first ones cannot be part of a number.
const SEPARATORS: [u8; 5] = [b';', b'\t', b'|', b',', b' '];

/// How far down a header is looked for.
const MOST_TITLE_LINES: usize = 100;

struct Layout {
    separator: u8,
    /// Each column that is read, from the left, with its axis.
    columns: Vec<(usize, usize)>,
    /// The cells in the first row.
    width: usize,
    /// The number of the first line below the header.
    first_line: usize,
}

pub(super) fn parse(
    bytes: &[u8],
    unset: Point,
    warn: impl Fn(String),
) -> Result<Vec<Point>, String> {
    let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    let layout = find_layout(&text, warn)?;
    let skipped: usize = text.split_inclusive('\n').take(layout.first_line - 1).map(str::len).sum();
    let mut points = Vec::new();
    let body = &text[skipped..];
    let mut reader = reader(body, layout.separator);
    let mut record = StringRecord::new();
    let mut marks = DecimalMarks::default();
    while reader.read_record(&mut record).map_err(|error| error.to_string())? {
        let cells = cells(&record, layout.separator);
        if cells.is_empty() || is_comment(cells[0]) {
            continue;
        }
        points.push(layout.point(&cells, record.len(), unset, &mut marks).map_err(|problem| {
            // Counted back from the record's end, since its start takes in the empty lines before it.
            let above = body[..reader.position().byte() as usize]
                .trim_end_matches('\n')
                .matches('\n')
                .count();
            format!("line {}: {problem}", layout.first_line + above)
        })?);
    }
    if points.is_empty() { Err("it holds no points".into()) } else { Ok(points) }
}

fn find_layout(text: &str, warn: impl Fn(String)) -> Result<Layout, String> {
    let is_blank = |line: &str| line.chars().all(|c| c.is_whitespace() || ",;|\"".contains(c));
    let mut title = None;
    for (number, whole_line) in
        (1..).zip(text.lines()).filter(|(_, line)| !is_blank(line)).take(MOST_TITLE_LINES)
    {
        // NumPy's `savetxt` writes its header as a comment.
        let comment = whole_line.trim_start().strip_prefix('#');
        let line = comment.unwrap_or(whole_line);
        let separator = SEPARATORS
            .into_iter()
            .find(|&byte| line.trim().contains(char::from(byte)))
            .unwrap_or(b',');
        let record =
            reader(line, separator).records().next().and_then(Result::ok).unwrap_or_default();
        let cells = cells(&record, separator);
        let axes: Vec<_> = cells.iter().map(|cell| axis_named(cell)).collect();
        // A sentence may hold an "x" too, so among spaces and in comments every word must be an axis.
        let is_prose = (separator == b' ' || comment.is_some()) && axes.contains(&None);
        if axes.iter().any(Option::is_some) && !is_prose {
            check_header(&cells, &axes, warn)
                .map_err(|problem| format!("line {number}: {problem}"))?;
            let columns = (0..).zip(&axes).filter_map(|(column, &axis)| Some((column, axis?)));
            return Ok(Layout {
                separator,
                columns: columns.collect(),
                width: axes.len(),
                first_line: number + 1,
            });
        }
        let cells = if comment.is_some() { vec![whole_line.trim()] } else { cells };
        if cells.first().is_none_or(|cell| is_comment(cell)) || line.starts_with("sep=") {
            continue;
        }
        if let Some(word) = cells.iter().find(|cell| number_in(cell, separator).is_none()) {
            let problem = if word.is_empty() {
                "a cell is empty".into()
            } else {
                not_a_number(&shorten(word))
            };
            title.get_or_insert((number, problem));
            continue;
        }
        if title.is_some() {
            continue;
        }
        if cells.len() > AXES.len() {
            return Err(format!(
                "line {number}: {} numbers, and a point has at most 4; name the columns in a header, such as x,y",
                cells.len()
            ));
        }
        return Ok(Layout {
            separator,
            columns: (0..cells.len()).zip(0..).collect(),
            width: cells.len(),
            first_line: number,
        });
    }
    Err(match title {
        Some((number, problem)) => {
            format!("line {number}: {problem}, and no header names the columns x, y, z or t")
        }
        None => "it holds no points".into(),
    })
}

fn check_header(
    names: &[&str],
    axes: &[Option<usize>],
    warn: impl Fn(String),
) -> Result<(), String> {
    if let Some(twice) =
        (0..AXES.len()).find(|&axis| axes.iter().filter(|&&named| named == Some(axis)).count() > 1)
    {
        return Err(format!("two columns are named {}", AXES[twice]));
    }
    let others = names.iter().zip(axes).filter(|(name, axis)| axis.is_none() && !name.is_empty());
    let others: Vec<_> = others.map(|(name, _)| format!("`{}`", shorten(name))).collect();
    if !others.is_empty() {
        warn(format!("only the columns x, y, z and t are read, not {}", others.join(", ")));
    }
    Ok(())
}

impl Layout {
    /// `width` counts the empty cells at the row's end too.
    fn point(
        &self,
        cells: &[&str],
        width: usize,
        mut point: Point,
        marks: &mut DecimalMarks,
    ) -> Result<Point, String> {
        let needed = self.columns.last().map_or(0, |&(column, _)| column + 1);
        if width < needed || cells.len() > self.width {
            let mend = if cells.len() > needed && self.separator == b',' {
                "; write decimals with a point"
            } else {
                ""
            };
            return Err(format!(
                "expected {} values, as in the first row, and found {}{mend}",
                self.width,
                cells.len()
            ));
        }
        for &(column, axis) in &self.columns {
            let cell = cells.get(column).copied().unwrap_or_default();
            point[axis] = number_in(cell, self.separator).ok_or_else(|| match cell {
                "" => format!("{} is empty", AXES[axis]),
                cell => not_a_number(&shorten(cell)),
            })?;
            marks.note(cell)?;
        }
        Ok(point)
    }
}

/// The first number with a point, and the first with a comma. Where a table has both, one of the
/// marks may part thousands, as in `1.234;0,5`.
#[derive(Default)]
struct DecimalMarks([Option<String>; 2]);

impl DecimalMarks {
    fn note(&mut self, number: &str) -> Result<(), String> {
        for (first, mark) in self.0.iter_mut().zip(['.', ',']) {
            if first.is_none() && number.contains(mark) {
                *first = Some(shorten(number));
            }
        }
        match &self.0 {
            [Some(point), Some(comma)] => Err(format!(
                "`{point}` has a point and `{comma}` a comma; write one decimal mark, and no thousands separator"
            )),
            _ => Ok(()),
        }
    }
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .delimiter(separator)
        .from_reader(text.as_bytes())
}

/// A row's cells, without the empty ones that spreadsheets leave at its end.
fn cells(record: &StringRecord, separator: u8) -> Vec<&str> {
    // Padding after a separator hides a cell's quotes from the reader.
    let cells = record.iter().map(|cell| cell.trim_matches('"').trim());
    let mut cells: Vec<_> = cells.filter(|cell| separator != b' ' || !cell.is_empty()).collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// A spreadsheet's errors, such as `#N/A` and `#DIV/0!`, stand for a point and are no comment.
fn is_comment(text: &str) -> bool {
    let word = text.split([',', ';', '\t', '|', ' ']).next().unwrap_or_default();
    let is_error = word.ends_with(['!', '?']) || matches!(word, "#N/A" | "#NV" | "#N/D");
    word.starts_with('#') && !is_error
}

fn axis_named(name: &str) -> Option<usize> {
    AXES.iter().position(|axis| name.eq_ignore_ascii_case(axis))
}

/// Semicolons part the columns where the comma is the decimal mark, so only there is it read as one.
fn number_in(cell: &str, separator: u8) -> Option<f64> {
    let decimal_comma = if separator == b';' { "." } else { "," };
    cell.parse().or_else(|_| cell.replace('−', "-").replace(',', decimal_comma).parse()).ok()
}

fn shorten(text: &str) -> String {
    const MOST: usize = 40;
    text.char_indices().nth(MOST).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}
