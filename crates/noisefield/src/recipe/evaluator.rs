//! Runs the steps of an expression on a stack of graph nodes.

use super::names::Names;
use super::scope::{Callee, Meaning, Scope};
use super::syntax::{Action, Def, Expression, Step};
use super::{MAX_NESTING, hints};
use crate::catalog::{self, Argument, Group, Name, Term, Value};
use crate::error::{Error, Result, Span, Warning, list};
use crate::graph::{Graph, Id, Op};
use crate::primitive::Binary;

pub(super) struct Evaluator<'a> {
    pub graph: &'a mut Graph,
    pub scope: Scope<'a>,
    steps: &'a [Step<'a>],
    stack: Vec<Argument<'a>>,
    /// The span of all its nodes, where its own text would mean nothing to the caller.
    pub fixed_span: Option<Span>,
}

/// The statement or call of a `def` that is running.
#[derive(Clone, Copy, Default)]
struct Frame {
    /// Where its arguments start on the stack.
    locals: usize,
    depth: usize,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(graph: &'a mut Graph, names: &'a Names<'a>) -> Self {
        let (scope, steps) = (Scope::new(names), &names.syntax.steps);
        Self { graph, scope, steps, stack: Vec::with_capacity(32), fixed_span: None }
    }

    pub(super) fn evaluate(&mut self, expression: &Expression) -> Result<Argument<'a>> {
        self.run(expression, Frame::default())?;
        Ok(self.pop())
    }

    /// Checks the names in a `def`, which would otherwise go unseen until it is called.
    pub(super) fn check_names(&self, body: &Expression) -> Result<()> {
        self.steps[body.clone()].iter().try_for_each(|step| match step.action {
            Action::Name(text) => self.scope.value(Name { text, span: step.span }).map(drop),
            Action::Call { name, .. } => self.scope.function(name).map(drop),
            _ => Ok(()),
        })
    }

    /// Recurses once for each `def` that is being called.
    fn run(&mut self, expression: &Expression, frame: Frame) -> Result<()> {
        for step in &self.steps[expression.clone()] {
            self.graph.span = self.fixed_span.unwrap_or(step.span);
            self.graph.spend(step.cost())?;
            let term = match step.action {
                Action::Call { name, arguments, decimal_comma } => {
                    let first = self.stack.len() - arguments;
                    let result = self.call(name, first, step.span, decimal_comma, frame.depth)?;
                    self.stack.truncate(first);
                    result
                }
                Action::Keyword(keyword) => {
                    self.stack.last_mut().expect("a keyword follows its value").keyword =
                        Some(keyword);
                    continue;
                }
                _ => self.operate(step, frame)?,
            };
            self.stack.push(Argument { term, span: step.span, keyword: None });
        }
        Ok(())
    }

    fn pop(&mut self) -> Argument<'a> {
        let top = self.stack.pop().expect("the parser balances the stack");
        self.note_mention(top);
        top
    }

    fn note_mention(&mut self, argument: Argument) {
        if let Term::Value(value) = argument.term
            && let Op::Input(input) = self.graph.node(value.components()[0]).op
            && self.fixed_span.is_none()
        {
            self.graph.mentions.push((self.graph.span, input, argument.span));
        }
    }

    fn operate(&mut self, step: &Step<'a>, frame: Frame) -> Result<Term<'a>> {
        Ok(Term::Value(match step.action {
            Action::Number(number) => self.graph.number(number).into(),
            Action::Long(number) => {
                self.graph.long_numbers.insert(step.span.end, number);
                self.graph.number(number as f64).into()
            }
            Action::Text(text) if text.starts_with('#') => {
                catalog::hex_color(self.graph, text, step.span)?
            }
            Action::Text(text) => return Ok(Term::Word(text)),
            Action::Local(index) => return Ok(self.stack[frame.locals + index].term),
            Action::Name(text) => match self.scope.value(Name { text, span: step.span })? {
                Meaning::Defined(term) => return Ok(term),
                Meaning::Input(input) => self.graph.input(input).into(),
                Meaning::Number(number) => self.graph.number(number).into(),
            },
            Action::Negate => self.pop().value()?.try_map(|a| Ok(self.graph.neg(a)))?,
            Action::Not => {
                let a = self.pop().value()?.colored(false);
                a.try_map(|a| Ok(self.graph.binary(Binary::Equal, a, 0.0)))?
            }
            // As a `select`, so that the right side is skipped where the left one decides.
            Action::And | Action::Or => {
                let (b, a) = (self.pop().value()?, self.pop().value()?);
                let result = Value::zip([a, b], step.span, |[a, b]| {
                    let b = truth(self.graph, b);
                    match step.action {
                        Action::And => self.graph.select(a, b, 0.0),
                        _ => self.graph.select(a, 1.0, b),
                    }
                });
                result?.colored(false)
            }
            Action::Arithmetic(op) => {
                let (b, a) = (self.pop().value()?, self.pop().value()?);
                Value::zip([a, b], step.span, |[a, b]| self.graph.binary(op, a, b))?
            }
            Action::Compare { symbol, continues, continued } => {
                let (right, a) = (self.pop(), self.pop().value()?);
                let mut result = Value::zip([a, right.value()?], step.span, |[a, b]| {
                    compare(self.graph, symbol, a, b)
                })?;
                if continues {
                    let earlier = self.pop().value()?;
                    result =
                        Value::zip([earlier, result], step.span, |[a, b]| self.graph.mul(a, b))?;
                }
                if continued {
                    self.stack.push(Argument { term: Term::Value(result), ..right });
                    return Ok(right.term);
                }
                result
            }
            Action::Pick(letters) => pick(self.pop().value()?, letters)?,
            Action::Call { .. } | Action::Keyword(_) => unreachable!("`run` takes these"),
        }))
    }

    /// Calls `name` with the arguments on the stack from `first` on.
    fn call(
        &mut self,
        name: Name,
        first: usize,
        span: Span,
        decimal_comma: Option<Span>,
        depth: usize,
    ) -> Result<Term<'a>> {
        let blame = |error| blame_comma(error, span, decimal_comma);
        let function = match self.scope.function(name)? {
            Callee::BuiltIn(function) => function,
            Callee::Image(planes) => {
                let read = catalog::read_image(self.graph, planes, &self.stack[first..], span);
                return read.map(Term::Value).map_err(blame);
            }
            Callee::Def(..) if depth == MAX_NESTING => return Err(hints::too_deep(span)),
            Callee::Def(def, statement) => {
                let arguments = self.bind(def, first, span).map_err(blame)?;
                let caller = std::mem::replace(&mut self.scope.statement, statement);
                self.run_def(def, arguments, Frame { locals: first, depth: depth + 1 })?;
                self.scope.statement = caller;
                return Ok(self.pop().term);
            }
        };
        let is_source = function.group == Group::Source;
        if !is_source {
            (first..self.stack.len()).for_each(|index| self.note_mention(self.stack[index]));
        }
        let arguments = &self.stack[first..];
        let value = function.call(self.graph, arguments, span).map_err(blame)?;
        // `perlin(x * 0,5, y)` is a sound 3D noise, but its spacing tells another story.
        let is_spaced = arguments.windows(2).any(|pair| pair[1].span.start > pair[0].span.end + 1);
        if let Some(comma) =
            decimal_comma.filter(|_| is_source && is_spaced && self.fixed_span.is_none())
        {
            let message = format!("this comma separates two arguments; {}", hints::DECIMAL_POINT);
            self.graph.warnings.push(Warning::new(comma, message));
        }
        Ok(Term::Value(value))
    }

    /// Takes the arguments from `first` on off the stack, in the order that `def` declares. Those
    /// that are missing have defaults.
    fn bind(&mut self, def: &Def, first: usize, span: Span) -> Result<Vec<Option<Argument<'a>>>> {
        let (name, declared) = (def.name.text, &def.arguments);
        let (given, least) = (self.stack.split_off(first), declared.len() - def.defaults.len());
        let signature =
            || format!("its arguments are {}", list(declared.iter().copied(), '`', "and"));
        if !(least..=declared.len()).contains(&given.len()) {
            let takes = catalog::count(declared.len(), "argument");
            let from = if def.defaults.is_empty() { String::new() } else { format!("{least} to ") };
            let message = format!("`{name}` takes {from}{takes}, not {}", given.len());
            let error = Error::recipe(span, message);
            return Err(if declared.is_empty() { error } else { error.with_help(signature()) });
        }
        let positional = given.iter().take_while(|argument| argument.keyword.is_none()).count();
        let mut named = given[positional..].to_vec();
        self.graph.spend(named.len().saturating_mul(declared.len()).min(u32::MAX as usize / 2))?;
        let mut bound: Vec<_> = given[..positional].iter().copied().map(Some).collect();
        for &wanted in &declared[positional..] {
            let is_wanted = |argument: &Argument| {
                argument.keyword.is_some_and(|keyword| keyword.text == wanted)
            };
            let argument = named.iter().position(is_wanted).map(|index| named.remove(index));
            if argument.is_none() && bound.len() < least {
                let message = format!("this call of `{name}` lacks `{wanted}=`");
                return Err(Error::recipe(span, message).with_help(signature()));
            }
            bound.push(argument);
        }
        let Some(extra) = named.first() else { return Ok(bound) };
        let (span, message) = match extra.keyword {
            None => (extra.span, "this argument has no name, but follows one that has".to_owned()),
            Some(Name { text, span }) if declared.contains(&text) => {
                (span, format!("`{text}` is given twice"))
            }
            Some(Name { text, span }) => (span, format!("`{name}` has no argument `{text}`")),
        };
        Err(Error::recipe(span, message).with_help(signature()))
    }

    /// Leaves the arguments on the stack, then the local names, then the result.
    fn run_def(
        &mut self,
        def: &Def,
        arguments: Vec<Option<Argument<'a>>>,
        frame: Frame,
    ) -> Result<()> {
        let least = def.arguments.len() - def.defaults.len();
        for (index, argument) in arguments.into_iter().enumerate() {
            match argument {
                Some(argument) => self.stack.push(argument),
                None => self.run(&def.defaults[index - least], frame)?,
            }
        }
        self.run(&def.body, frame)
    }
}

/// Where the arguments of a call do not add up, a comma between digits is the likely cause.
fn blame_comma(error: Error, call: Span, decimal_comma: Option<Span>) -> Error {
    let is_near = |comma: Span| {
        error.span().is_some_and(|at| {
            at == call.range()
                || at.start + 1 > comma.start as usize && at.start < comma.end as usize
        })
    };
    if decimal_comma.is_some_and(is_near) { error.with_help(hints::DECIMAL_POINT) } else { error }
}

/// 1 where `a` is not 0.
fn truth(graph: &mut Graph, a: Id) -> Id {
    match graph.node(a).op {
        Op::Binary(Binary::Less | Binary::LessEqual | Binary::Equal) => a,
        _ => graph.select(a, 1.0, 0.0),
    }
}

fn compare(graph: &mut Graph, symbol: &str, a: Id, b: Id) -> Id {
    match symbol {
        "<" => graph.less(a, b),
        ">" => graph.less(b, a),
        "<=" => graph.binary(Binary::LessEqual, a, b),
        ">=" => graph.binary(Binary::LessEqual, b, a),
        "==" => graph.binary(Binary::Equal, a, b),
        _ => {
            let equal = graph.binary(Binary::Equal, a, b);
            graph.sub(1.0, equal)
        }
    }
}

fn pick(vector: Value, Name { text, span }: Name) -> Result<Value> {
    let components = vector.components();
    if components.len() == 1 {
        return Err(Error::recipe(span, format!("`.{text}` needs a vector, and this is a number"))
            .with_help("functions are called as in `abs(a)`, and a vector is `vec(a, b)`"));
    }
    let (letters, names) = match text.starts_with(['r', 'g', 'b', 'a']) {
        true => ("rgba", [".r", ".g", ".b", ".a"]),
        false => ("xyzw", [".x", ".y", ".z", ".w"]),
    };
    let picked: Option<Vec<_>> =
        text.chars().map(|letter| components.get(letters.find(letter)?).copied()).collect();
    let value = |picked: Vec<_>| Value::new(&picked).colored(vector.is_color && letters == "rgba");
    picked.filter(|picked| picked.len() <= 4).map(value).ok_or_else(|| {
        let known = list(names.into_iter().take(components.len()), '`', "and");
        Error::recipe(span, format!("a vector of {} has no `.{text}`", components.len()))
            .with_help(format!("its components are {known}"))
    })
}
