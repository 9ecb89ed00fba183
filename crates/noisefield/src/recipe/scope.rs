//! What each name stands for. Values and functions have separate names, and a statement sees
//! only those before it.

use hashbrown::HashMap;

use super::hints;
use super::syntax::{Def, Statement};
use crate::catalog::{self, Function, Name, Term};
use crate::error::{Error, Result, Span, closest};
use crate::graph::INPUTS;

const CONSTANTS: [(&str, f64); 3] = [("pi", std::f64::consts::PI), ("true", 1.0), ("false", 0.0)];

/// The number that `name` stands for until a statement defines it.
pub(crate) fn constant(name: &str) -> Option<f64> {
    CONSTANTS.into_iter().find(|&(known, _)| known == name).map(|(_, number)| number)
}

pub(super) enum Callee<'a> {
    /// With the number of its statement.
    Def(&'a Def<'a>, usize),
    BuiltIn(&'static Function),
}

/// What the name of a value stands for.
pub(super) enum Meaning<'a> {
    Defined(Term<'a>),
    Input(usize),
    Number(f64),
}

pub(super) struct Scope<'a> {
    statements: &'a [Statement<'a>],
    /// Each with the number of its statement, counted from 1.
    values: HashMap<&'a str, (Term<'a>, usize)>,
    defs: HashMap<&'a str, (&'a Def<'a>, usize)>,
    /// The number of the statement that is running, which in a call of a `def` is that `def`.
    pub statement: usize,
    /// Whether this is the one expression of `Field::derive`, which can define nothing, and whose
    /// spans would mean nothing to the caller.
    pub is_derived: bool,
}

impl<'a> Scope<'a> {
    pub(super) fn new(statements: &'a [Statement<'a>]) -> Self {
        let values = HashMap::with_capacity(statements.len());
        Self { statements, values, defs: HashMap::new(), statement: 0, is_derived: false }
    }

    pub(super) fn has_value(&self, name: &str) -> bool {
        self.values.contains_key(name)
    }

    pub(super) fn define_value(&mut self, name: Name<'a>, term: Term<'a>) -> Result<()> {
        let Name { text, span } = name;
        if INPUTS.contains(&text) {
            return Err(Error::recipe(
                span,
                format!("`{text}` is an input, and cannot be defined"),
            )
            .with_help(format!(
                "choose another name, or replace the input with `at(…, {text}=…)`"
            )));
        }
        self.values.insert(text, (term, self.statement)).map_or(Ok(()), |_| defined_twice(name))
    }

    pub(super) fn define_function(&mut self, def: &'a Def<'a>) -> Result<()> {
        let earlier = self.defs.insert(def.name.text, (def, self.statement));
        earlier.map_or(Ok(()), |_| defined_twice(def.name))
    }

    pub(super) fn value(&self, name: Name) -> Result<Meaning<'a>> {
        if let Some(input) = INPUTS.iter().position(|&input| input == name.text) {
            return Ok(Meaning::Input(input));
        }
        match self.values.get(name.text) {
            Some(&(term, defined)) if defined < self.statement => Ok(Meaning::Defined(term)),
            _ => constant(name.text).map(Meaning::Number).ok_or_else(|| self.unknown_value(name)),
        }
    }

    pub(super) fn function(&self, name: Name) -> Result<Callee<'a>> {
        match self.defs.get(name.text) {
            Some(&(def, defined)) if defined < self.statement => Ok(Callee::Def(def, defined)),
            _ => catalog::find(name.text)
                .map(Callee::BuiltIn)
                .ok_or_else(|| self.unknown_function(name)),
        }
    }

    /// The names that the statements define, in order: those of functions, or those of values.
    fn names(&self, functions: bool) -> impl Iterator<Item = (&'a str, usize)> {
        self.statements.iter().zip(1..).filter_map(move |(statement, number)| match statement {
            Statement::Stage { name, .. } | Statement::Param { name, .. } if !functions => {
                Some((name.text, number))
            }
            Statement::Def(def) if functions => Some((def.name.text, number)),
            _ => None,
        })
    }

    fn unknown_value(&self, Name { text, span }: Name) -> Error {
        if let Some((_, defined)) = self.names(false).find(|&(name, _)| name == text) {
            if defined == self.statement {
                return Error::recipe(span, format!("`{text}` is used in its own definition"));
            }
            return defined_later(text, span).with_help("move its line above this one");
        }
        let defined = self.names(false).map(|(name, _)| name);
        let known = defined.chain(INPUTS).chain(CONSTANTS.map(|(name, _)| name));
        let help = if let Some(meant) = closest(text, known) {
            format!("did you mean `{meant}`?")
        } else if catalog::is_word(text) {
            format!("a word goes in quotes: \"{text}\"")
        } else if catalog::find(text).is_some() || self.defs.contains_key(text) {
            format!("`{text}` is a function: call it, as in `{text}(…)`")
        } else if self.is_derived {
            "`derive` knows only `output`; choose the stage with `outputs` first".into()
        } else if let Some(help) = hints::foreign_name(text) {
            help.into()
        } else {
            format!("define it on an earlier line, as `{text} = …` or `param {text} = 1`")
        };
        Error::recipe(span, format!("unknown name `{text}`")).with_help(help)
    }

    fn unknown_function(&self, Name { text, span }: Name) -> Error {
        if let Some((_, defined)) = self.names(true).find(|&(name, _)| name == text) {
            if defined == self.statement {
                let message = format!("`{text}` calls itself, and recursion is not allowed");
                return Error::recipe(span, message);
            }
            let help = "move its `def` above this line; recursion is not allowed";
            return defined_later(text, span).with_help(help);
        }
        if self.has_value(text) || INPUTS.contains(&text) {
            let help = format!(
                "multiply with `{text} * (…)`, or move a stage with `at({text}, x=…, y=…)`"
            );
            return Error::recipe(span, format!("`{text}` is a value, not a function"))
                .with_help(help);
        }
        let error = Error::recipe(span, format!("unknown function `{text}`"));
        let stem = text.trim_end_matches(['d', 'D']).trim_end_matches(['_', '1', '2', '3', '4']);
        let built_in = catalog::functions().iter().map(|function| function.name);
        match hints::foreign_function(text) {
            Some(help) => error.with_help(help),
            None if stem != text && catalog::find(stem).is_some() => {
                error.with_help(format!("did you mean `{stem}`?"))
            }
            None => error.suggesting(text, self.names(true).map(|(name, _)| name).chain(built_in)),
        }
    }
}

fn defined_twice(Name { text, span }: Name) -> Result<()> {
    Err(Error::recipe(span, format!("`{text}` is already defined"))
        .with_help("a name is defined once: choose another"))
}

fn defined_later(name: &str, span: Span) -> Error {
    Error::recipe(span, format!("`{name}` is used before it is defined"))
}
