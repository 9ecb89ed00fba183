//! Hands out a call's arguments by type.

use super::Value;
use crate::error::{Error, Result, Span, closest, list};
use crate::graph::{Graph, Id, Op};
use crate::keyword::{Accepts, Keyword};
use crate::noise::Options;
use crate::primitive::Unary;
use crate::seed::fold_seed;

/// `f64` holds every whole number below this.
pub(crate) const EXACT_BELOW: f64 = (1u64 << 53) as f64;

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
    pub name: &'static str,
    pub options: &'static [Keyword],
    pub example: &'static str,
    pub span: Span,
    pub positional: &'a [Argument<'a>],
    pub keywords: &'a [Argument<'a>],
}

/// "1 argument", "2 arguments".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

impl Argument<'_> {
    pub(crate) fn value(&self) -> Result<Value> {
        let word = match self.term {
            Term::Value(value) => return Ok(value),
            Term::Word(word) => word,
        };
        let help =
            "words are for options, as in `fade=\"linear\"`; a colour is written \"#3f7a3a\"";
        Err(Error::recipe(self.span, format!("expected a number, found the word \"{word}\""))
            .with_help(help))
    }

    pub(crate) fn scalar(&self) -> Result<Id> {
        let value = self.value()?;
        if let [id] = *value.components() {
            return Ok(id);
        }
        let message = format!("expected a number, found a vector of {}", value.components().len());
        Err(Error::recipe(self.span, message).with_help("pick a component, as with `.x`"))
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
        let is_named = |argument: &Argument| argument.keyword.is_some_and(|it| it.text == name);
        self.keywords.iter().copied().find(is_named)
    }

    /// The option as it is written, or else its default.
    pub(super) fn option(&mut self, name: &str) -> Argument<'a> {
        self.given(name).unwrap_or_else(|| {
            let default = self.keyword(name).default;
            let mut number = |value| Term::Value(self.graph.number(value).into());
            let term = match (default.strip_prefix('"'), default) {
                (Some(word), _) => Term::Word(word.trim_end_matches('"')),
                (_, "true" | "false") => number(f64::from(default == "true")),
                _ => number(default.parse().expect("a default is a number")),
            };
            Argument { term, span: self.span, keyword: None }
        })
    }

    fn keyword(&self, name: &str) -> &'static Keyword {
        let listed = self.options.iter().find(|option| option.name == name);
        listed.expect("the table lists each option that is read")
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

    /// The one of `meanings` that is in the same place as the option's word in the table.
    pub(super) fn word<T: Copy>(&mut self, name: &str, meanings: &[T]) -> Result<T> {
        Ok(meanings[self.choice(name)?])
    }

    /// A whole number of 64 bits, [folded](fold_seed) to 32.
    pub(super) fn seed(&mut self, name: &str, argument: Argument) -> Result<u32> {
        let id = argument.scalar()?;
        // 64 bits hold every 32-bit seed, and 32 forgive what `0.1 * 30` leaves over.
        let mut value = self.graph.constant_f64(id)?;
        if value.is_some_and(|value| value.fract() != 0.0) {
            value = self.graph.constant(id)?;
        }
        let is_seed = |value: f64| {
            value.fract() == 0.0 && (i64::MIN as f64..=u64::MAX as f64).contains(&value)
        };
        let seed =
            check_constant(name, argument.span, value, "a whole number of 64 bits", is_seed)?;
        if seed.abs() < EXACT_BELOW {
            return Ok(fold_seed(seed as i64));
        }
        let written = self.graph.long_numbers.get(&argument.span.end);
        match written.filter(|_| signed_literal(self.graph, id).is_some()) {
            Some(&size) if seed > 0.0 => Ok(fold_seed(size as i64)),
            Some(&size) if size <= 1 << 63 => Ok(fold_seed(size.wrapping_neg() as i64)),
            _ => {
                let message = format!("`{name}` is too large to keep its digits");
                Err(Error::recipe(argument.span, message).with_help(
                    "write a seed of 2⁵³ or more here, as a plain whole number of up to 64 bits",
                ))
            }
        }
    }

    /// The option `name`, which may also follow the other arguments, as number `index`.
    pub(super) fn trailing(&mut self, index: usize, name: &str) -> Result<Id> {
        match (self.positional.get(index), self.given(name)) {
            (Some(_), Some(again)) => {
                Err(Error::recipe(again.span, format!("`{name}` is given twice")))
            }
            (Some(argument), None) => argument.scalar(),
            (None, _) => self.expression(name),
        }
    }
}

/// A number as it is written, with its sign.
pub(super) fn signed_literal(graph: &Graph, id: Id) -> Option<f64> {
    match graph.node(id).op {
        Op::Unary(Unary::Neg) => graph.literal(graph.operands(id)[0]).map(|size| -size),
        _ => graph.literal(id),
    }
}

impl Options for Call<'_> {
    fn choice(&mut self, name: &str) -> Result<usize> {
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
        let meant = word.and_then(|word| closest(word, words.iter().copied()));
        Err(error.with_any_help(meant.map(|meant| format!("did you mean \"{meant}\"?"))))
    }

    fn flag(&mut self, name: &str) -> Result<bool> {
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

    fn require_dimensions(&mut self, name: &str, what: &str, dimensions: &[usize]) -> Result<()> {
        let given = self.components()?.components().len();
        if dimensions.contains(&given) {
            return Ok(());
        }
        let allowed: Vec<_> = dimensions.iter().map(|each| format!("{each}D")).collect();
        Err(self
            .refuse(name, &format!("{what} is for {} noise, not {given}D", allowed.join(" or "))))
    }

    fn refuse(&mut self, name: &str, message: &str) -> Error {
        Error::recipe(self.option(name).span, message)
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
    let Some(value) = value else {
        let error =
            Error::recipe(span, format!("`{name}` shapes the code, so it must be a constant"));
        return Err(error.with_help("use numbers and params, but no input or noise"));
    };
    if is_allowed(value) {
        return Ok(value);
    }
    // The digits that were written, not those of the nearest `f32`.
    let is_f32 = f64::from(value as f32) == value;
    let shown = if is_f32 { (value as f32).to_string() } else { value.to_string() };
    Err(Error::recipe(span, format!("`{name}` must be {allowed}, not {shown}")))
}
