//! What each name stands for, in the statement that is running.

use super::names::Names;
use super::syntax::{Def, Statement};
use super::{OUTPUT, hints};
use crate::catalog::{self, Function, Name, Term, Value};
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
    /// With a raster for each channel.
    Image(Value),
    BuiltIn(&'static Function),
}

/// What the name of a value stands for.
pub(super) enum Meaning<'a> {
    Defined(Term<'a>),
    Input(usize),
    Number(f64),
}

pub(super) struct Scope<'a> {
    pub names: &'a Names<'a>,
    /// What the statements so far have named, by their numbers.
    terms: Vec<Option<Term<'a>>>,
    /// The number of the statement that is running, which in a call of a `def` is that `def`.
    pub statement: usize,
    /// What `output` is, in the one expression of `Field::derive`.
    pub derived_from: Option<Term<'a>>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(names: &'a Names<'a>) -> Self {
        Self { names, terms: Vec::new(), statement: 0, derived_from: None }
    }

    pub(super) fn has_value(&self, name: &str) -> bool {
        self.term(name).is_some()
    }

    fn term(&self, name: &str) -> Option<Term<'a>> {
        match self.names.value(name, self.statement) {
            Some(defined) if defined < self.statement => self.terms[defined],
            _ => self.derived_from.filter(|_| name == OUTPUT),
        }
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
        if self.has_value(text) {
            return Err(hints::defined_twice(name));
        }
        self.define(term);
        Ok(())
    }

    /// Says what the running statement's name stands for.
    pub(super) fn define(&mut self, term: Term<'a>) {
        self.terms.resize(self.statement, None);
        self.terms.push(Some(term));
    }

    pub(super) fn check_is_new(&self, function: Name) -> Result<()> {
        let is_first = self.names.defs(function.text).contains(&self.statement);
        if is_first { Ok(()) } else { Err(hints::defined_twice(function)) }
    }

    pub(super) fn value(&self, name: Name) -> Result<Meaning<'a>> {
        if let Some(input) = INPUTS.iter().position(|&input| input == name.text) {
            return Ok(Meaning::Input(input));
        }
        match self.term(name.text) {
            Some(term) => Ok(Meaning::Defined(term)),
            _ => constant(name.text).map(Meaning::Number).ok_or_else(|| self.unknown_value(name)),
        }
    }

    pub(super) fn function(&self, name: Name) -> Result<Callee<'a>> {
        let Some(defined) = self.names.function(name, self.statement)? else {
            let built_in = catalog::find(name.text).map(Callee::BuiltIn);
            return built_in.ok_or_else(|| self.unknown_function(name));
        };
        match (&self.names.syntax.statements[defined], self.terms.get(defined)) {
            (Statement::Def(def), _) => Ok(Callee::Def(def, defined)),
            (_, Some(&Some(Term::Value(planes)))) => Ok(Callee::Image(planes)),
            _ => unreachable!("only a `def` or an `image` names a function"),
        }
    }

    /// The names that the statements define, in order: those of functions, or those of values.
    fn names(&self, functions: bool) -> impl Iterator<Item = (&'a str, usize)> {
        let statements = self.names.syntax.statements.iter().zip(0..);
        statements.filter_map(move |(statement, number)| {
            let name = if functions { statement.function_name() } else { statement.value_name() };
            Some((name?.text, number))
        })
    }

    /// The path of the file that holds a statement, unless that is the running one's file.
    fn other_file(&self, statement: usize) -> Option<&'a str> {
        let (syntax, file) = (self.names.syntax, self.names.syntax.homes[statement]);
        (file != syntax.homes[self.statement]).then(|| syntax.files[file].path)
    }

    fn unknown_value(&self, Name { text, span }: Name) -> Error {
        if let Some(defined) = self.names.value(text, self.statement) {
            if defined == self.statement {
                return Error::recipe(span, format!("`{text}` is used in its own definition"));
            }
            return defined_later(text, span).with_help("move its line above this one");
        }
        let own = self.names(false).filter(|&(_, number)| self.other_file(number).is_none());
        let defined = own.map(|(name, _)| name);
        let known = defined.chain(INPUTS).chain(CONSTANTS.map(|(name, _)| name));
        let help = if self.names(false).any(|(name, _)| name == text) {
            format!(
                "files share only their `def`s: pass it as an argument, or write `def {text}() = …`"
            )
        } else if let Some(meant) = closest(text, known) {
            format!("did you mean `{meant}`?")
        } else if catalog::find(text).is_some() || !self.names.defs(text).is_empty() {
            let word = format!("; as an option's word, it goes in quotes: \"{text}\"");
            let word = if catalog::is_word(text) { &word } else { "" };
            format!("`{text}` is a function: call it, as in `{text}(…)`{word}")
        } else if catalog::is_word(text) {
            format!("a word goes in quotes: \"{text}\"")
        } else if self.derived_from.is_some() {
            "`derive` knows only `output`; choose the stage with `outputs` first".into()
        } else if let Some(help) = hints::foreign_name(text) {
            help.into()
        } else {
            format!("define it on an earlier line, as `{text} = …` or `param {text} = 1`")
        };
        Error::recipe(span, format!("unknown name `{text}`")).with_help(help)
    }

    fn unknown_function(&self, Name { text, span }: Name) -> Error {
        let defs = self.names.defs(text).iter().copied();
        if let Some(defined) = defs.min_by_key(|&def| self.other_file(def).is_some()) {
            if let Some(path) = self.other_file(defined) {
                let help = match path {
                    "" => "an import does not see the recipe's `def`s".to_owned(),
                    _ => format!("import `{path}` above this line"),
                };
                return Error::recipe(span, format!("unknown function `{text}`")).with_help(help);
            }
            if defined == self.statement {
                let message = format!("`{text}` calls itself, and recursion is not allowed");
                return Error::recipe(span, message);
            }
            let help = match self.names.syntax.statements[defined] {
                Statement::Def(_) => "move its `def` above this line; recursion is not allowed",
                _ => "move its `image` above this line",
            };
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

fn defined_later(name: &str, span: Span) -> Error {
    Error::recipe(span, format!("`{name}` is used before it is defined"))
}
