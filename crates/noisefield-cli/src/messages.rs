//! Errors, warnings and notes on standard error, in colour on a terminal.

use std::io::Write;
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use noisefield::{Place, Warning};

/// Showing one takes a pass over the whole recipe.
const MOST_WARNINGS: usize = 20;

/// A recipe's text, and the name of where it came from.
#[derive(Clone)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

/// A file's name and text, and the bytes of it to point at.
type Quote<'a> = (String, &'a str, Range<usize>);

impl Source {
    /// `import` is the place of `span`, if that lies in an imported file.
    fn quote<'a>(&'a self, span: Range<usize>, import: Option<Place<'a>>) -> Quote<'a> {
        match import.or_else(|| Place::of(&self.text, span.clone())) {
            Some(Place { path, text, span, .. }) => {
                (Path::new(&self.name).with_file_name(path).display().to_string(), text, span)
            }
            None => (self.name.clone(), &self.text, span),
        }
    }
}

pub(crate) fn error(message: &str) {
    show(Level::ERROR, message, None, None);
}

pub(crate) fn warning(message: &str) {
    show(Level::WARNING, message, None, None);
}

pub(crate) fn note(message: &str) {
    show(Level::NOTE, message, None, None);
}

pub(crate) fn recipe_error(error: &noisefield::Error, source: Option<&Source>) {
    let quote = source.zip(error.span()).map(|(source, span)| source.quote(span, error.place()));
    show(Level::ERROR, &error.to_string(), quote, error.help());
}

pub(crate) fn warnings(warnings: &[Warning], source: &Source) {
    for warning in warnings.iter().take(MOST_WARNINGS) {
        let quote = warning.span().map(|span| source.quote(span, None));
        show(Level::WARNING, warning.message(), quote, None);
    }
    if warnings.len() > MOST_WARNINGS {
        note(&format!("{} more warnings are not shown", warnings.len() - MOST_WARNINGS));
    }
}

fn show(level: Level, message: &str, quote: Option<Quote>, help: Option<&str>) {
    let snippet = quote.filter(|(_, text, span)| text.get(span.clone()).is_some()).map(
        |(name, text, span)| {
            Snippet::source(text).path(name).annotation(AnnotationKind::Primary.span(span))
        },
    );
    let group = Group::with_title(level.primary_title(message))
        .elements(snippet)
        .elements(help.map(|help| Level::HELP.message(help)));
    // If standard error is closed, there is nowhere left to say so.
    _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
}
