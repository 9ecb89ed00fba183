//! The wording of what is wrong with a file.

/// The error for `text`, with the fix if it has a decimal comma.
pub fn not_a_number(text: &str) -> String {
    let is_decimal_comma = text.replacen(',', ".", 1).trim().parse::<f64>().is_ok();
    let fix = if is_decimal_comma {
        "; write decimals with a point, and no thousands separator"
    } else {
        ""
    };
    format!("`{text}` is not a number{fix}")
}

pub(super) fn at_line(number: usize, problem: impl std::fmt::Display) -> String {
    format!("line {number}: {problem}")
}

pub(super) fn shorten(text: &str) -> String {
    const MOST: usize = 40;
    text.char_indices().nth(MOST).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}
