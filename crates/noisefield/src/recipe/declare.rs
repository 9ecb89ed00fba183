//! Checks the numbers in declarations: a param's default and range, and a stage's range.

use std::ops::RangeInclusive;

use super::evaluator::Evaluator;
use super::syntax::Expression;
use crate::catalog::{Name, Term};
use crate::error::{Error, Result, Span};
use crate::graph::{INPUTS, Id};

/// A `param` line.
pub(crate) struct Declaration {
    pub name: String,
    pub span: Span,
    pub default: f64,
    pub range: Option<RangeInclusive<f64>>,
}

/// The error for the range of something that is no stage.
pub(super) fn no_stage(
    evaluator: &Evaluator,
    name: Name,
    params: &[Declaration],
    statement: usize,
) -> Error {
    let Name { text, span } = name;
    if let Err(unknown) = evaluator.scope.value(name, statement) {
        return unknown;
    }
    let error = Error::recipe(span, format!("only a stage takes a range, and `{text}` is none"));
    if params.iter().any(|param| param.name == text) {
        error.with_help(format!("a param's range follows its default: `param {text} = 1 in 0..4`"))
    } else if INPUTS.contains(&text) {
        error.with_help("the caller's grid says where the inputs lie")
    } else {
        error
    }
}

/// The ends of `height in -200..800`. Pictures scale by them in 32 bits.
pub(super) fn stage_range(
    evaluator: &mut Evaluator,
    ends: &[Expression; 2],
    statement: usize,
) -> Result<[f64; 2]> {
    let mut number = |expression| {
        plain_number(evaluator, expression, statement, |span| {
            Error::recipe(span, "a stage's range must be plain, finite numbers")
                .with_help("black and white mean the same at every position and setting")
        })
    };
    let ((low, first), (high, last)) = (number(&ends[0])?, number(&ends[1])?);
    let (span, width) = (first.to(last), high as f32 - low as f32);
    if low > high {
        Err(reversed(span, low, high))
    } else if !width.is_finite() {
        Err(Error::recipe(span, "this range is too wide for 32 bits"))
    } else if width < f32::MIN_POSITIVE {
        Err(Error::recipe(span, "this range has no width in 32 bits")
            .with_help("its ends are the values of black and of white"))
    } else {
        Ok([low, high])
    }
}

fn reversed(span: Span, low: f64, high: f64) -> Error {
    Error::recipe(span, "this range is empty").with_help(format!("write `{high}..{low}`"))
}

/// What `expression` works out to, and its place, if that is finite and no param is in it.
fn plain_number(
    evaluator: &mut Evaluator,
    expression: &Expression,
    statement: usize,
    refusal: fn(Span) -> Error,
) -> Result<(f64, Span)> {
    let argument = evaluator.evaluate(expression, statement)?;
    let plain = match argument.term {
        Term::Value(value) => <[Id; 1]>::try_from(value.components()).ok(),
        Term::Word(_) => None,
    };
    let value = match plain {
        Some([id]) if !evaluator.graph.node(id).has_param => evaluator.graph.constant_f64(id)?,
        _ => None,
    };
    let value = value.filter(|value| value.is_finite()).ok_or_else(|| refusal(argument.span))?;
    Ok((value, argument.span))
}

pub(super) fn declare(
    evaluator: &mut Evaluator,
    name: Name,
    default: &Expression,
    range: Option<&[Expression; 2]>,
    statement: usize,
) -> Result<Declaration> {
    let mut number = |expression| {
        plain_number(evaluator, expression, statement, |span| {
            Error::recipe(span, "a param's default and range must be plain, finite numbers")
                .with_help("anything else can be a stage: leave out `param`")
        })
    };
    let (default, span) = number(default)?;
    let mut param = Declaration { name: name.text.into(), span: name.span, default, range: None };
    if let Some([low, high]) = range {
        let ((low, first), (high, last)) = (number(low)?, number(high)?);
        if low > high {
            return Err(reversed(first.to(last), low, high));
        }
        param.range = Some(low..=high);
        if !(low..=high).contains(&default) {
            return Err(Error::recipe(
                span,
                format!("the default {default} is outside its range {low}..{high}"),
            ));
        }
    }
    Ok(param)
}
