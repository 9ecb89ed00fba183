//! Cuts text into tokens. It refuses nothing: the parser knows better what was meant.

use std::ops::Range;

use crate::error::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    Name,
    /// With its quotes.
    Text,
    UnclosedText,
    /// An operator, a bracket, or a character that the language has no use for.
    Symbol,
    /// A `;`, or the end of a line outside round brackets.
    Break,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Span,
}

impl<'a> Token<'a> {
    /// The word in a [`Kind::Text`].
    pub(super) fn unquoted(&self) -> &'a str {
        &self.text[1..self.text.len() - 1]
    }
}

pub(super) struct Tokens<'a> {
    /// The last is the only [`Kind::End`].
    pub list: Vec<Token<'a>>,
    /// The opening brackets that nothing closes.
    pub unclosed: Vec<Span>,
}

/// Symbols of two characters. The later ones exist to be named in errors.
const PAIRS: [&str; 10] = ["**", "<=", ">=", "==", "!=", "..", "//", "/*", "&&", "||"];

const BYTE_ORDER_MARK: char = '\u{feff}';

/// The tokens in these `bytes`, with their spans in all of `text`.
pub(super) fn tokenize(text: &str, bytes: Range<usize>) -> Tokens<'_> {
    let mut tokens = Tokens { list: Vec::with_capacity(bytes.len() / 3), unclosed: Vec::new() };
    let (text, mut start) = (&text[..bytes.end], bytes.start);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let (kind, length) = match first {
            '\n' | '\r' => (tokens.unclosed.is_empty().then_some(Kind::Break), 1),
            ' ' => (None, 1),
            '(' | ')' | ',' | '+' | '-' => (Some(Kind::Symbol), 1),
            ';' => (Some(Kind::Break), 1),
            '#' => (None, rest.bytes().take_while(|&byte| !is_line_end(byte.into())).count()),
            '"' | '\'' => quoted(rest, first),
            _ if first.is_whitespace() || first == BYTE_ORDER_MARK => (None, first.len_utf8()),
            _ if first.is_alphabetic() || first == '_' => (
                Some(Kind::Name),
                length_while(rest, |c| c.is_alphabetic() || c.is_ascii_digit() || c == '_'),
            ),
            _ if starts_with_digit(rest.strip_prefix('.').unwrap_or(rest)) => {
                (Some(Kind::Number), number_length(rest))
            }
            _ if PAIRS.iter().any(|pair| rest.starts_with(pair)) => (Some(Kind::Symbol), 2),
            _ => (Some(Kind::Symbol), first.len_utf8()),
        };
        let span = Span { start: start as u32, end: (start + length) as u32 };
        match first {
            '(' => tokens.unclosed.push(span),
            ')' => drop(tokens.unclosed.pop()),
            _ => {}
        }
        tokens.list.extend(kind.map(|kind| Token { kind, text: &rest[..length], span }));
        start += length;
    }
    let end = tokens.list.last().map_or(0, |last| last.span.end);
    tokens.list.push(Token { kind: Kind::End, text: "", span: Span { start: end, end } });
    tokens
}

fn is_line_end(c: char) -> bool {
    c == '\n' || c == '\r'
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn length_while(text: &str, keep: impl Fn(char) -> bool) -> usize {
    text.find(|c| !keep(c)).unwrap_or(text.len())
}

fn quoted(text: &str, quote: char) -> (Option<Kind>, usize) {
    let length = 1 + length_while(&text[1..], |c| c != quote && !is_line_end(c));
    if text[length..].starts_with(quote) {
        (Some(Kind::Text), length + 1)
    } else {
        (Some(Kind::UnclosedText), length)
    }
}

fn number_length(text: &str) -> usize {
    let digits_from = |start: usize| start + length_while(&text[start..], |c| c.is_ascii_digit());
    let mut end = digits_from(0);
    // Two dots are a range, as in `0..4`.
    if text[end..].starts_with('.') && !text[end..].starts_with("..") {
        end = digits_from(end + 1);
    }
    if let Some(exponent) = text[end..].strip_prefix(['e', 'E']) {
        let unsigned = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        if starts_with_digit(unsigned) {
            end = digits_from(text.len() - unsigned.len());
        }
    }
    end
}

/// Whether all of `text` is one name.
pub(crate) fn is_name(text: &str) -> bool {
    let first = tokenize(text, 0..text.len()).list[0];
    first.kind == Kind::Name && first.text == text
}
