//! Lowers a recipe's statements, one after another, into a graph with named stages.

use hashbrown::HashMap;

use super::OUTPUT;
use super::declare::{Declaration, declare, no_stage, stage_range};
use super::evaluator::Evaluator;
use super::parser::parse;
use super::scope::Scope;
use super::syntax::{Action, Expression, Statement, Step, Syntax};
use crate::catalog::{Name, Term, Value};
use crate::error::{Error, Result, Span};
use crate::graph::Graph;

/// Enough for a typical recipe not to grow its graph's tables.
const NODES_A_STEP: usize = 4;
const MOST_RESERVED: usize = 4096;

/// A recipe as a graph that is not yet resolved.
pub(crate) struct Recipe {
    pub graph: Graph,
    /// In the order of the text, so the output is last.
    pub stages: Vec<NamedValue>,
    /// In the order of the graph's params.
    pub params: Vec<Declaration>,
}

pub(crate) struct NamedValue {
    pub name: String,
    /// The name, or all of an output that has none.
    pub span: Span,
    pub value: Value,
    /// What its declaration says black and white are.
    pub range: Option<[f64; 2]>,
    /// The earlier stage that it only names again, as a last line of `height` does.
    pub alias_of: Option<usize>,
}

impl Recipe {
    /// `values` replace the defaults of the first so many params.
    pub(crate) fn parse(text: &str, values: &[f64]) -> Result<Self> {
        let syntax = parse(text)?;
        let mut graph =
            Graph::new(syntax.double, (NODES_A_STEP * syntax.steps.len()).min(MOST_RESERVED));
        let mut evaluator =
            Evaluator::new(&mut graph, Scope::new(&syntax.statements), &syntax.steps, true);
        let (mut stages, mut params) = (Vec::<NamedValue>::new(), Vec::new());
        let mut places = HashMap::new();
        let last = syntax.statements.iter().rposition(|it| !matches!(it, Statement::Range { .. }));
        for (statement, number) in syntax.statements.iter().zip(1..) {
            let is_last = Some(number - 1) == last;
            match statement {
                Statement::Stage { name, value } => {
                    let result = evaluator.evaluate(value, number)?;
                    evaluator.scope.define_value(*name, result.term, number)?;
                    // A word may have a name too, but it is no stage.
                    if is_last || matches!(result.term, Term::Value(_)) {
                        let alias_of = alias_of(&syntax, value, &places);
                        places.insert(name.text, stages.len());
                        stages.push(NamedValue {
                            name: name.text.into(),
                            span: name.span,
                            value: result.value()?,
                            range: None,
                            alias_of,
                        });
                    }
                }
                Statement::Bare { value, span } if is_last => {
                    let alias_of = alias_of(&syntax, value, &places);
                    let value = evaluator.evaluate(value, number)?.value()?;
                    let mut name = OUTPUT.to_owned();
                    while evaluator.scope.has_value(&name) {
                        name.push('_');
                    }
                    stages.push(NamedValue { name, span: *span, value, range: None, alias_of });
                }
                Statement::Bare { value, span } => {
                    evaluator.evaluate(value, number)?;
                    return Err(Error::recipe(*span, "this value has no name, and is not the output").with_help(
                        "name it, as in `height = …`; a statement goes on over lines only inside round brackets",
                    ));
                }
                Statement::Param { name, default, range } => {
                    let param = declare(&mut evaluator, *name, default, range.as_ref(), number)?;
                    let id =
                        evaluator.graph.param(*values.get(params.len()).unwrap_or(&param.default));
                    evaluator.scope.define_value(*name, Term::Value(id.into()), number)?;
                    params.push(param);
                }
                Statement::Def(def) => {
                    evaluator.check_names(&def.body, number)?;
                    evaluator.scope.define_function(def, number)?;
                }
                Statement::Range { name, ends } => {
                    let is_output = stages.last().is_some_and(|stage| stage.name == name.text);
                    let place = if is_output {
                        Some(stages.len() - 1)
                    } else {
                        places.get(name.text).copied()
                    };
                    let Some(place) = place else {
                        return Err(no_stage(&evaluator, *name, &params, number));
                    };
                    if stages[place].range.is_some() {
                        let message = format!("`{}` already has a range", name.text);
                        return Err(
                            Error::recipe(name.span, message).with_help("keep one of the two")
                        );
                    }
                    stages[place].range = Some(stage_range(&mut evaluator, ends, number)?);
                }
            }
        }
        drop(evaluator);
        let span = match last.map(|last| &syntax.statements[last]) {
            Some(Statement::Stage { .. } | Statement::Bare { .. }) => {
                return Ok(Self { graph, stages, params });
            }
            Some(Statement::Param { name, .. }) => name.span,
            Some(Statement::Def(def)) => def.name.span,
            Some(Statement::Range { .. }) | None => Span::default(),
        };
        let message = if syntax.statements.is_empty() {
            "the recipe is empty"
        } else {
            "the recipe has no output"
        };
        Err(Error::recipe(span, message)
            .with_help("end it with an expression, such as `fbm(perlin(x, y))`"))
    }

    /// Lowers one more expression, in which `output` is the only name besides the built-in ones.
    pub(crate) fn derive(&mut self, text: &str, output: Value) -> Result<Value> {
        let mut lower = || {
            let syntax = parse(text)?;
            let [Statement::Bare { value, .. }] = &syntax.statements[..] else {
                return Err(Error::call("a derived output must be one expression".into()));
            };
            let mut scope = Scope::new(&syntax.statements);
            scope.is_derived = true;
            scope.define_value(
                Name { text: OUTPUT, span: Span::default() },
                Term::Value(output),
                0,
            )?;
            Evaluator::new(&mut self.graph, scope, &syntax.steps, false).evaluate(value, 1)?.value()
        };
        lower().map_err(Error::without_span)
    }
}

/// The stage that `expression` consists of, among those with `places`.
fn alias_of(
    syntax: &Syntax,
    expression: &Expression,
    places: &HashMap<&str, usize>,
) -> Option<usize> {
    match syntax.steps[expression.clone()] {
        [Step { action: Action::Name(name), .. }] => places.get(name).copied(),
        _ => None,
    }
}
