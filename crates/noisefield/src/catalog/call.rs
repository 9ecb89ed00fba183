//! Checks a call against its row of the table, and hands out its arguments by type.

use super::{Function, Group, Value};
use crate::error::{Error, Result, Span, closest, list};
use crate::graph::{Graph, Id};
use crate::keyword::{Accepts, Keyword};

/// A name, where it is written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

/// What an expression comes to.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Term<'a> {
    Value(Value),
    /// Without its quotes.
    Word(&'a str),
}

/// An expression, where it is written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Argument<'a> {
    pub term: Term<'a>,
    pub span: Span,
    pub keyword: Option<Name<'a>>,
}

/// A call whose keywords and number of arguments suit its function.
pub(super) struct Call<'a> {
    pub graph: &'a mut Graph,
    pub function: &'static Function,
    pub span: Span,
    pub positional: &'a [Argument<'a>],
    keywords: &'a [Argument<'a>],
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

/// "1 argument", "2 arguments".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

impl Argument<'_> {
    pub(crate) fn value(&self) -> Result<Value> {
        match self.term {
            Term::Value(value) => Ok(value),
            Term::Word(word) => Err(Error::recipe(
                self.span,
                format!("expected a number, found the word \"{word}\""),
            )
            .with_help(
                "words are for options, as in `fade=\"linear\"`; a colour is written \"#3f7a3a\"",
            )),
        }
    }

    pub(super) fn scalar(&self) -> Result<Id> {
        match *self.value()?.components() {
            [id] => Ok(id),
            ref all => Err(Error::recipe(
                self.span,
                format!("expected a number, found a vector of {}", all.len()),
            )
            .with_help("pick a component, as with `.x`")),
        }
    }
}

impl Function {
    pub(crate) fn call(
        &'static self,
        graph: &mut Graph,
        arguments: &[Argument],
        span: Span,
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
            if keywords[..index]
                .iter()
                .any(|earlier| earlier.keyword.is_some_and(|name| name.text == text))
            {
                return Err(Error::recipe(span, format!("`{text}` is given twice")));
            }
        }
        let mut given = positional.len();
        if self.takes_components() {
            given = positional
                .iter()
                .map(|argument| Ok(argument.value()?.components().len()))
                .sum::<Result<_>>()?;
        }
        if !self.arity.contains(&given) {
            return Err(self.wrong_arity(given, span));
        }
        let served = graph.serve_source(self.serves_source(graph, arguments));
        let value = (self.lower)(&mut Call { graph, function: self, span, positional, keywords });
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
        self.group == Group::Source || matches!(self.name, "vec" | "rgb")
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
            (least, most) => format!(
                "{least} {} {}",
                if least + 1 == most { "or" } else { "to" },
                count(most, noun)
            ),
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

impl<'a> Call<'a> {
    pub(super) fn value(&self, index: usize) -> Result<Value> {
        self.positional[index].value()
    }

    /// The components of all arguments, as one value. The arity keeps them to four.
    pub(super) fn components(&self) -> Result<Value> {
        let (mut ids, mut len) = ([Id::default(); 4], 0);
        for argument in self.positional {
            for &id in argument.value()?.components() {
                ids[len] = id;
                len += 1;
            }
        }
        Ok(Value::new(&ids[..len]))
    }

    /// `f` of the first `N` arguments, component by component.
    pub(super) fn each<const N: usize>(
        &mut self,
        mut f: impl FnMut(&mut Graph, [Id; N]) -> Id,
    ) -> Result<Value> {
        let mut values = [self.value(0)?; N];
        for (value, argument) in values.iter_mut().zip(self.positional) {
            *value = argument.value()?;
        }
        Value::zip(values, self.span, |ids| f(self.graph, ids))
    }

    /// The option, if it is written.
    pub(super) fn given(&self, name: &str) -> Option<Argument<'a>> {
        self.keywords
            .iter()
            .find(|argument| argument.keyword.is_some_and(|keyword| keyword.text == name))
            .copied()
    }

    /// The option as it is written, or else its default.
    pub(super) fn option(&mut self, name: &str) -> Argument<'a> {
        self.given(name).unwrap_or_else(|| {
            let default = self.keyword(name).default;
            let term = match (default.strip_prefix('"'), default) {
                (Some(word), _) => Term::Word(word.trim_end_matches('"')),
                (_, "true" | "false") => {
                    Term::Value(self.graph.number(f64::from(default == "true")).into())
                }
                _ => Term::Value(
                    self.graph.number(default.parse().expect("a default is a number")).into(),
                ),
            };
            Argument { term, span: self.span, keyword: None }
        })
    }

    fn keyword(&self, name: &str) -> &'static Keyword {
        self.function.option(name).expect("the table lists each option that is read")
    }

    pub(super) fn expression(&mut self, name: &str) -> Result<Id> {
        self.option(name).scalar()
    }

    /// An option that shapes the code, which `is_allowed` must accept; `allowed` says what that does.
    pub(super) fn constant(
        &mut self,
        name: &str,
        allowed: &str,
        is_allowed: impl Fn(f64) -> bool,
    ) -> Result<f64> {
        let option = self.option(name);
        let value = self.graph.constant(option.scalar()?)?;
        check_constant(name, option.span, value, allowed, is_allowed)
    }

    pub(super) fn flag(&mut self, name: &str) -> Result<bool> {
        let option = self.option(name);
        if let Term::Word(word) = option.term {
            return Err(Error::recipe(
                option.span,
                format!("`{name}` must be `true` or `false`, not \"{word}\""),
            )
            .with_help("write it without quotes"));
        }
        Ok(self.constant(name, "`true` or `false`", |value| value == 0.0 || value == 1.0)? == 1.0)
    }

    /// The one of `meanings` that is in the same place as the option's word in the table.
    pub(super) fn word<T: Copy>(&mut self, name: &str, meanings: &[T]) -> Result<T> {
        Ok(meanings[self.choice(name)?])
    }

    /// Where the option's word stands among those that it accepts.
    pub(super) fn choice(&mut self, name: &str) -> Result<usize> {
        let Accepts::Word(words) = self.keyword(name).accepts else {
            unreachable!("`{name}` takes no word")
        };
        let option = self.option(name);
        let word = if let Term::Word(word) = option.term { Some(word) } else { None };
        if let Some(index) = words.iter().position(|&allowed| Some(allowed) == word) {
            return Ok(index);
        }
        let found = word.map_or("a number".to_owned(), |word| format!("\"{word}\""));
        let allowed = list(words.iter().copied(), '"', "or");
        let error = Error::recipe(option.span, format!("`{name}` must be {allowed}, not {found}"));
        Err(match word.and_then(|word| closest(word, words.iter().copied())) {
            Some(meant) => error.with_help(format!("did you mean \"{meant}\"?")),
            None => error,
        })
    }

    /// A whole number of 32 bits, where a negative one wraps.
    pub(super) fn seed(&mut self, name: &str, argument: Argument) -> Result<u32> {
        let id = argument.scalar()?;
        // 64 bits hold every seed, and 32 forgive what `0.1 * 30` leaves over.
        let mut value = self.graph.constant_f64(id)?;
        if value.is_some_and(|value| value.fract() != 0.0) {
            value = self.graph.constant(id)?;
        }
        let is_seed = |value: f64| {
            value.fract() == 0.0 && (i32::MIN.into()..=u32::MAX.into()).contains(&value)
        };
        Ok(check_constant(name, argument.span, value, "a whole number of 32 bits", is_seed)? as i64
            as u32)
    }
}

/// `value`, if there is one and `is_allowed` accepts it.
pub(super) fn check_constant(
    name: &str,
    span: Span,
    value: Option<f64>,
    allowed: &str,
    is_allowed: impl Fn(f64) -> bool,
) -> Result<f64> {
    match value {
        Some(value) if is_allowed(value) => Ok(value),
        Some(value) => {
            // The digits that were written, not those of the nearest `f32`.
            let shown = if f64::from(value as f32) == value {
                (value as f32).to_string()
            } else {
                value.to_string()
            };
            Err(Error::recipe(span, format!("`{name}` must be {allowed}, not {shown}")))
        }
        None => {
            Err(Error::recipe(span, format!("`{name}` shapes the code, so it must be a constant"))
                .with_help("use numbers and params, but no input or noise"))
        }
    }
}
