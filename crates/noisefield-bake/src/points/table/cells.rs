//! The cells of one row. CSV libraries let a quote that is never closed swallow the rows below it,
//! and take a quote after padding for text, so they are not used.

/// In the order of trying: the first ones cannot be part of a number.
pub(super) const SEPARATORS: [char; 5] = [';', '\t', '|', ',', ' '];

/// Why a row has no cells.
pub(super) enum Unclosed {
    /// A later line may close the quote.
    SoFar,
    /// A later line has a quote, but that one opens a cell.
    Ever,
}

/// The cells, without their padding and quotes. A run of spaces parts two cells once.
pub(super) fn split(row: &str, separator: char) -> Result<Vec<&str>, Unclosed> {
    let parts = |letter: char| letter == separator || (separator == ' ' && letter == '\t');
    let is_padding = |letter: char| letter.is_whitespace() && (separator == ' ' || !parts(letter));
    let mut rest = if separator == ' ' { row.trim() } else { row };
    let mut cells = Vec::with_capacity(8);
    loop {
        rest = rest.trim_start_matches(is_padding);
        let quoted = match rest.strip_prefix('"') {
            Some(inside) => 2 + closing_quote(inside).ok_or(Unclosed::SoFar)?,
            None => 0,
        };
        let end = rest[quoted..].find(parts).map_or(rest.len(), |length| quoted + length);
        let cell = rest[..end].trim_end();
        cells.push(match quoted {
            0 => cell,
            _ if quoted == cell.len() => cell[1..quoted - 1].trim(),
            _ if cell.contains('\n') => return Err(Unclosed::Ever),
            _ => cell,
        });
        match rest.get(end + 1..) {
            Some(later) => rest = later,
            None => return Ok(cells),
        }
    }
}

/// The place of the first quote that is not doubled.
pub(super) fn closing_quote(text: &str) -> Option<usize> {
    let mut start = 0;
    loop {
        let place = start + text[start..].find('"')?;
        if !text[place + 1..].starts_with('"') {
            return Some(place);
        }
        start = place + 2;
    }
}

/// The cells of a line that stands alone, as a title or a comment does, whatever its quotes.
pub(super) fn split_line(line: &str, separator: char) -> Vec<&str> {
    split(line, separator).unwrap_or_else(|_| line.split(separator).map(str::trim).collect())
}

/// The first of the separators that `line` has outside quotes.
pub(super) fn separator_of(line: &str) -> char {
    let has =
        |separator: &char| line.trim().split('"').step_by(2).any(|it| it.contains(*separator));
    SEPARATORS.into_iter().find(has).unwrap_or(',')
}

/// Without the empty cells that spreadsheets leave at a row's end.
pub(super) fn filled<'a, 'b>(cells: &'a [&'b str]) -> &'a [&'b str] {
    &cells[..cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)]
}

/// What follows the `#` or `//`, if the line starts with one. A spreadsheet's errors, such as
/// `#N/A` and `#DIV/0!`, stand for a point and are no comment.
pub(super) fn after_comment_mark(line: &str) -> Option<&str> {
    let line = line.trim_start_matches([' ', '\t', '"']);
    let rest = line.strip_prefix('#').or_else(|| line.strip_prefix("//"))?;
    let word = rest.split([',', ';', '\t', '|', ' ', '"']).next().unwrap_or_default();
    let is_error =
        word.len() > 1 && word.ends_with(['!', '?']) || matches!(word, "N/A" | "NV" | "N/D");
    (!is_error).then_some(rest)
}

/// Semicolons part the columns where the comma is the decimal mark, so only there is it read as one.
pub(super) fn number_in(cell: &str, separator: char) -> Option<f64> {
    let decimal_comma = if separator == ';' { "." } else { "," };
    cell.parse().or_else(|_| cell.replace('−', "-").replace(',', decimal_comma).parse()).ok()
}

/// The number on a line that has nothing else, as one that counts the points has.
pub(super) fn count_in(line: &str) -> Option<u64> {
    line.trim().parse().ok()
}
