//! A parsed recipe. Expressions are flat lists of steps, so that no length of them needs recursion.

use std::ops::Range;

use crate::catalog::Name;
use crate::error::Span;
use crate::primitive::Binary;

#[derive(Default)]
pub(super) struct Syntax<'a> {
    /// Those of an imported file come where it is first imported.
    pub statements: Vec<Statement<'a>>,
    /// All of each statement.
    pub spans: Vec<Span>,
    /// The file of each statement.
    pub homes: Vec<usize>,
    /// The recipe itself, which is [`MAIN`], and its imports.
    pub files: Vec<Unit<'a>>,
    pub steps: Vec<Step<'a>>,
    pub double: bool,
    /// As it is written.
    pub version: Option<&'a str>,
}

pub(super) const MAIN: usize = 0;

/// One file of a recipe.
pub(super) struct Unit<'a> {
    pub path: &'a str,
    /// For each file, the first statement that sees its `def`s from this one, or `usize::MAX`.
    pub sees_from: Vec<usize>,
}

/// Some of [`Syntax::steps`], which leave one value on the stack.
pub(super) type Expression = Range<usize>;

pub(super) enum Statement<'a> {
    Stage {
        name: Name<'a>,
        value: Expression,
    },
    /// The output, with no name.
    Bare {
        value: Expression,
        span: Span,
    },
    Param {
        name: Name<'a>,
        default: Expression,
        range: Option<[Expression; 2]>,
    },
    Def(Def<'a>),
    /// `height in -200..800`.
    Range {
        name: Name<'a>,
        ends: [Expression; 2],
    },
    /// `image mask = "continent.png"`. The path's span has its quotes.
    Image {
        name: Name<'a>,
        path: Name<'a>,
    },
    /// `area x=0..8, y=0..8, size=513`.
    Area {
        ends: [[Expression; 2]; 2],
        size: Option<Expression>,
    },
}

impl<'a> Statement<'a> {
    /// The name that it gives to a value.
    pub(super) fn value_name(&self) -> Option<Name<'a>> {
        match *self {
            Self::Stage { name, .. } | Self::Param { name, .. } => Some(name),
            _ => None,
        }
    }

    /// The name that it gives to something to call.
    pub(super) fn function_name(&self) -> Option<Name<'a>> {
        match *self {
            Self::Def(Def { name, .. }) | Self::Image { name, .. } => Some(name),
            _ => None,
        }
    }
}

pub(super) struct Def<'a> {
    pub name: Name<'a>,
    pub arguments: Vec<&'a str>,
    /// Those of the last so many arguments.
    pub defaults: Vec<Expression>,
    /// It leaves each local name's value on the stack, after the arguments, and then the result.
    pub body: Expression,
}

impl Def<'_> {
    pub(super) fn expressions(&self) -> impl Iterator<Item = &Expression> {
        self.defaults.iter().chain([&self.body])
    }
}

pub(super) struct Step<'a> {
    pub action: Action<'a>,
    /// All of the expression that the step completes.
    pub span: Span,
}

impl Step<'_> {
    /// The fuel that it takes. Looking a name up takes time by its length.
    pub(super) fn cost(&self) -> usize {
        match self.action {
            Action::Name(text)
            | Action::Keyword(Name { text, .. })
            | Action::Call { name: Name { text, .. }, .. } => 1 + text.len() / 128,
            _ => 1,
        }
    }
}

pub(super) enum Action<'a> {
    Number(f64),
    /// A whole number that `f64` may round, and that a seed takes as it is.
    Long(u64),
    /// Without its quotes.
    Text(&'a str),
    Name(&'a str),
    /// An argument or a local name of the `def` that this is in.
    Local(usize),
    Negate,
    Not,
    And,
    Or,
    Arithmetic(Binary),
    /// A link of `a < b < c`. One that is `continued` leaves its result and then its right side,
    /// and one that `continues` takes that result in.
    Compare {
        symbol: &'a str,
        continues: bool,
        continued: bool,
    },
    /// `.x` or `.xy`.
    Pick(Name<'a>),
    /// Gives the top of the stack a keyword, for the call that follows.
    Keyword(Name<'a>),
    Call {
        name: Name<'a>,
        arguments: usize,
        decimal_comma: Option<Span>,
    },
}
