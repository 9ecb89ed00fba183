//! Errors, warnings and notes on standard error, in colour on a terminal.

use std::io::Write;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use noisefield::Warning;

/// Showing one takes a pass over the whole recipe.
const MOST_WARNINGS: usize = 20;

/// A recipe's text, and the name of where it came from.
#[derive(Clone)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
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
    show(Level::ERROR, &error.to_string(), source.zip(error.span()), error.help());
}

pub(crate) fn warnings(warnings: &[Warning], source: &Source) {
    for warning in warnings.iter().take(MOST_WARNINGS) {
        show(Level::WARNING, warning.message(), Some(source).zip(warning.span()), None);
    }
    if warnings.len() > MOST_WARNINGS {
        note(&format!("{} more warnings are not shown", warnings.len() - MOST_WARNINGS));
    }
}

fn show(level: Level, message: &str, place: Option<(&Source, Range<usize>)>, help: Option<&str>) {
    let snippet = place.filter(|(source, span)| source.text.get(span.clone()).is_some()).map(
        |(source, span)| {
            Snippet::source(&source.text)
                .path(&source.name)
                .annotation(AnnotationKind::Primary.span(span))
        },
    );
    let group = Group::with_title(level.primary_title(message))
        .elements(snippet)
        .elements(help.map(|help| Level::HELP.message(help)));
    // If standard error is closed, there is nowhere left to say so.
    _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
}
