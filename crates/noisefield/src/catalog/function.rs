//! A row of the table, and the checks of a call against it.

use std::fmt;
use std::ops::RangeInclusive;

use super::call::{Argument, Call, Name, Term, count};
use super::value::Value;
use crate::error::{Error, Result, Span, closest, list};
use crate::graph::Graph;
use crate::keyword::Keyword;

/// A function that recipes can call.
#[derive(Debug)]
#[non_exhaustive]
pub struct Function {
    /// What a recipe calls it.
    pub name: &'static str,
    /// What sort of function it is.
    pub group: Group,
    /// The arguments that go by position, as help shows them, such as `"a, b, share"`.
    pub arguments: &'static str,
    /// How many of those it takes. A vector given to a source, `vec` or a colour's maker counts as its components.
    pub arity: RangeInclusive<usize>,
    /// The arguments that go by keyword.
    pub options: &'static [Keyword],
    /// What it computes, in a sentence or two.
    pub help: &'static str,
    /// A whole recipe that shows it.
    pub example: &'static str,
    pub(super) lower: fn(&mut Call) -> Result<Value>,
}

/// The sorts of [`Function`]. `Display` gives a heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Group {
    /// A noise of one to four coordinates.
    Source,
    /// A combination of the octaves of a noise expression.
    Fractal,
    /// A change to any expression as a whole.
    Transform,
    /// An exact derivative.
    Derivative,
    /// A function that needs a whole area of its argument, and not one point of it.
    Area,
    /// Arithmetic, by component.
    Maths,
    /// A function of whole vectors.
    Vector,
    /// A shape or a pattern at a position.
    Shape,
    /// A maker of colours.
    Color,
}

impl fmt::Display for Group {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Source => "Sources",
            Self::Fractal => "Fractals",
            Self::Transform => "Transforms",
            Self::Derivative => "Derivatives",
            Self::Area => "Areas",
            Self::Maths => "Maths",
            Self::Vector => "Vectors",
            Self::Shape => "Shapes",
            Self::Color => "Colours",
        })
    }
}

/// What other libraries call an option, and what it is here.
const FOREIGN_OPTIONS: [(&str, &str); 14] = [
    ("gain", "persistence"),
    ("roughness", "persistence"),
    ("detail", "octaves"),
    ("levels", "octaves"),
    ("repeat", "period"),
    ("tile", "period"),
    ("interpolation", "fade"),
    ("distance", "metric"),
    ("randomness", "jitter"),
    ("feature", "result"),
    ("type", "kind"),
    ("strength", "amount"),
    ("amplitude", "amount"),
    ("scale", "frequency"),
];

impl Function {
    /// A call with every argument, and every option at its default.
    pub fn signature(&self) -> String {
        if *self.arity.end() == 0 {
            return self.name.to_owned();
        }
        let options =
            self.options.iter().map(|option| format!(", {}={}", option.name, option.default));
        format!("{}({}{})", self.name, self.arguments, options.collect::<String>())
    }

    pub(crate) fn call(
        &self,
        graph: &mut Graph,
        arguments: &[Argument],
        span: Span,
    ) -> Result<Value> {
        self.call_with(graph, arguments, span, &self.lower)
    }

    pub(super) fn call_with(
        &self,
        graph: &mut Graph,
        arguments: &[Argument],
        span: Span,
        lower: &dyn Fn(&mut Call) -> Result<Value>,
    ) -> Result<Value> {
        // An argument in its own place may carry its name, as in `smin(a, b, k=0.1)`.
        let is_positional = |&(index, argument): &(usize, &Argument)| {
            argument.keyword.is_none_or(|keyword| {
                self.option(keyword.text).is_none()
                    && self.arguments.split(", ").nth(index) == Some(keyword.text)
            })
        };
        let (positional, keywords) =
            arguments.split_at(arguments.iter().enumerate().take_while(is_positional).count());
        for (index, argument) in keywords.iter().enumerate() {
            let Some(Name { text, span }) = argument.keyword else {
                return Err(Error::recipe(
                    argument.span,
                    "this argument has no name, but follows an option",
                )
                .with_help(format!("options come last: `{}`", self.signature())));
            };
            if self.option(text).is_none() {
                return Err(self.unknown_option(text, span));
            }
            let is_same = |other: &Argument| other.keyword.is_some_and(|name| name.text == text);
            if keywords[..index].iter().any(is_same) {
                return Err(Error::recipe(span, format!("`{text}` is given twice")));
            }
        }
        let mut given = positional.len();
        if self.takes_components() {
            let len = |argument: &Argument| Ok(argument.value()?.components().len());
            given = positional.iter().map(len).sum::<Result<_>>()?;
        }
        if !self.arity.contains(&given) {
            return Err(self.wrong_arity(given, span));
        }
        let served = graph.serve_source(self.serves_source(graph, arguments));
        let Self { name, options, example, .. } = *self;
        let value = lower(&mut Call { graph, name, options, example, span, positional, keywords });
        graph.serve_source(served);
        value
    }

    /// Whether it is a source, or its arguments are sources' results and constants alone.
    fn serves_source(&self, graph: &Graph, arguments: &[Argument]) -> bool {
        let nodes = || {
            let components = arguments.iter().flat_map(|argument| match &argument.term {
                Term::Value(value) => value.components(),
                Term::Word(_) => &[],
            });
            components.map(|&id| graph.node(id))
        };
        self.group == Group::Source
            || nodes().any(|node| node.has_source)
                && nodes().all(|node| node.has_source || node.inputs == 0)
    }

    fn takes_components(&self) -> bool {
        self.group == Group::Source || matches!(self.name, "vec" | "rgb" | "hsv" | "oklch")
    }

    fn option(&self, name: &str) -> Option<&'static Keyword> {
        self.options.iter().find(|option| option.name == name)
    }

    fn unknown_option(&self, name: &str, span: Span) -> Error {
        let (function, names) = (self.name, self.options.iter().map(|option| option.name));
        let allowed = match self.options {
            [] => "it has none".to_owned(),
            _ => format!("it takes {}", list(names.clone(), '`', "and")),
        };
        let error = Error::recipe(span, format!("`{function}` has no option `{name}`; {allowed}"));
        let foreign = FOREIGN_OPTIONS
            .iter()
            .find(|(foreign, own)| *foreign == name && self.option(own).is_some());
        match (foreign.map(|(_, own)| *own).or_else(|| closest(name, names)), self.group, name) {
            (Some(meant), ..) => error.with_help(format!("did you mean `{meant}`?")),
            (_, Group::Source | Group::Fractal, "frequency" | "scale") => {
                error.with_help("scale the source's arguments, as in `perlin(4 * x, 4 * y)`")
            }
            (_, Group::Source, "octaves" | "lacunarity" | "persistence") => {
                error.with_help(format!("that is for a fractal: `fbm({function}(x, y), {name}=…)`"))
            }
            (_, Group::Fractal, "seed" | "period") => error
                .with_help(format!("that is for the source: `{function}(perlin(x, y, {name}=…))`")),
            _ => error.with_help(format!("write `{}`", self.signature())),
        }
    }

    fn wrong_arity(&self, given: usize, span: Span) -> Error {
        let noun = match self.group {
            Group::Source => "coordinate",
            _ if self.takes_components() => "component",
            _ => "argument",
        };
        let allowed = match (*self.arity.start(), *self.arity.end()) {
            (least, usize::MAX) => format!("at least {}", count(least, noun)),
            (least, most) if least == most => count(most, noun),
            (least, most) if least + 1 == most => format!("{least} or {}", count(most, noun)),
            (least, most) => format!("{least} to {}", count(most, noun)),
        };
        let mut message = format!("`{}` takes {allowed}, not {given}", self.name);
        if self.name == "diff" && given > 3 {
            message += ": there is no third derivative";
        }
        let hint = if given > *self.arity.end() && !self.options.is_empty() {
            "options go by name:"
        } else {
            "write"
        };
        Error::recipe(span, message).with_help(format!("{hint} `{}`", self.signature()))
    }
}
