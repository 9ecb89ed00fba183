//! What can go wrong, where in the recipe, and the likely fix.

use std::fmt;
use std::ops::Range;

use crate::files::Place;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Bytes of a recipe. What no text stands for has the default, which is empty and at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of this one to the end of `last`.
    pub(crate) fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The bytes, unless no text stands for them.
    pub(crate) fn known(self) -> Option<Range<usize>> {
        (self != Self::default()).then(|| self.range())
    }
}

/// Whose fault an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The recipe is wrong.
    Recipe,
    /// The recipe is too large, too deep or too much work.
    Limit,
    /// The call is wrong: an unknown name, a buffer of another length, a missing back end.
    Call,
    /// The caller stopped [`Field::prepare`](crate::Field::prepare).
    Cancelled,
}

/// A refusal that names its cause.
///
/// ```
/// let recipe = "2 * perln(x, y)";
/// let error = noisefield::Field::parse(recipe).unwrap_err();
/// assert_eq!(error.to_string(), "unknown function `perln`");
/// assert_eq!(&recipe[error.span().unwrap()], "perln");
/// assert_eq!(error.help(), Some("did you mean `perlin`?"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

impl std::fmt::Display for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    span: Span,
    help: Option<String>,
    /// The recipe with its imports, if the span lies in one. A failed parse gives no other copy.
    recipe: Option<String>,
}

impl Error {
    fn new(kind: ErrorKind, span: Span, message: String) -> Self {
        Self(Box::new(Details { kind, message, span, help: None, recipe: None }))
    }

    pub(crate) fn recipe(span: Span, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Recipe, span, message.into())
    }

    pub(crate) fn limit(span: Span, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, span, message.into())
    }

    pub(crate) fn call(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Call, Span::default(), message.into())
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, Span::default(), "the work was cancelled".into())
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// With `help`, if there is any.
    pub(crate) fn with_any_help(self, help: Option<String>) -> Self {
        help.into_iter().fold(self, Self::with_help)
    }

    /// Suggests the known name that `name` most resembles, if it resembles any.
    pub(crate) fn suggesting<'a>(
        self,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        self.with_any_help(closest(name, known).map(|meant| format!("did you mean `{meant}`?")))
    }

    /// For an error in what a caller passed, which a recipe could have said too.
    pub(crate) fn of_call(mut self) -> Self {
        self.0.kind = ErrorKind::Call;
        self
    }

    /// For an error in other text than the recipe.
    pub(crate) fn without_span(mut self) -> Self {
        self.0.span = Span::default();
        self
    }

    /// Names the file and line, if the error lies in an import of `recipe`.
    pub(crate) fn within(mut self, recipe: &str) -> Self {
        if let Some(place) = self.span().and_then(|span| Place::of(recipe, span)) {
            self.0.message += &format!(" (in {}, line {})", place.path, place.line());
            self.0.recipe = Some(recipe.to_owned());
        }
        self
    }

    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The bytes of the recipe that are at fault.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.known()
    }

    /// The same bytes within their own file, if that is an imported one.
    pub fn place(&self) -> Option<Place<'_>> {
        Place::of(self.0.recipe.as_ref()?, self.span()?)
    }

    /// The likely fix.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }
}

/// Something that works, but perhaps not as its author meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    message: String,
    span: Span,
}

impl Warning {
    pub(crate) fn new(span: Span, message: String) -> Self {
        Self { message, span }
    }

    /// The cause, and the fix.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The bytes of the recipe that it is about.
    pub fn span(&self) -> Option<Range<usize>> {
        self.span.known()
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

/// The known name that is a slip of the finger away from `name`.
pub(crate) fn closest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // The distance takes time by the product of the lengths.
    const LONGEST: usize = 40;
    let name = name.to_lowercase();
    let slips = (name.chars().count() + 1) / 4 + usize::from(name.len() > 8);
    known
        .into_iter()
        .filter(|other| name.len().max(other.len()) <= LONGEST)
        .map(|other| (strsim::osa_distance(&name, &other.to_lowercase()), other))
        .filter(|&(distance, _)| distance <= slips)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, other)| other)
}

/// "a, b and c", with each item between two `quote`s.
pub(crate) fn list<'a>(
    items: impl IntoIterator<Item = &'a str>,
    quote: char,
    last: &str,
) -> String {
    const MOST: usize = 40;
    let mut items = items.into_iter();
    let mut quoted: Vec<_> =
        items.by_ref().take(MOST).map(|item| format!("{quote}{item}{quote}")).collect();
    match items.count() {
        0 => {}
        more => quoted.push(format!("{more} more")),
    }
    match quoted.split_last() {
        Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
        _ => quoted.concat(),
    }
}
