//! The options of functions, as help shows them and as calls are checked against them.

/// An option of a [`Function`](crate::Function).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Keyword {
    /// What goes before the `=`.
    pub name: &'static str,
    /// What may follow it.
    pub accepts: Accepts,
    /// The default, as a recipe would write it.
    pub default: &'static str,
    /// What it does.
    pub help: &'static str,
}

/// What an option may be. All but an expression shape the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Accepts {
    /// Anything, even another noise.
    Expression,
    /// Numbers, params, and arithmetic on them.
    Constant,
    /// `true` or `false`.
    Flag,
    /// One of these, in quotes.
    Word(&'static [&'static str]),
}

pub(crate) const fn any(name: &'static str, default: &'static str, help: &'static str) -> Keyword {
    Keyword { name, accepts: Accepts::Expression, default, help }
}

pub(crate) const fn constant(
    name: &'static str,
    default: &'static str,
    help: &'static str,
) -> Keyword {
    Keyword { name, accepts: Accepts::Constant, default, help }
}

pub(crate) const fn flag(name: &'static str, default: &'static str, help: &'static str) -> Keyword {
    Keyword { name, accepts: Accepts::Flag, default, help }
}

pub(crate) const fn word(
    name: &'static str,
    words: &'static [&'static str],
    default: &'static str,
    help: &'static str,
) -> Keyword {
    Keyword { name, accepts: Accepts::Word(words), default, help }
}
