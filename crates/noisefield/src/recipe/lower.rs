//! Lowers a recipe's statements, one after another, into a graph with named stages.

use std::ops::RangeInclusive;

use super::machine::Machine;
use super::parser::parse;
use super::scope::Scope;
use super::syntax::{Expression, Statement};
use crate::catalog::{Name, Term, Value};
use crate::error::{Error, Result, Span};
use crate::graph::{Graph, Id};

/// The name of an output that has none.
const OUTPUT: &str = "output";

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
}

/// A `param` line.
pub(crate) struct Declaration {
    pub name: String,
    pub span: Span,
    pub default: f64,
    pub range: Option<RangeInclusive<f64>>,
}

impl Recipe {
    /// `values` replace the defaults of the first so many params.
    pub(crate) fn parse(text: &str, values: &[f64]) -> Result<Self> {
        let syntax = parse(text)?;
        let mut graph =
            Graph::new(syntax.double, (NODES_A_STEP * syntax.steps.len()).min(MOST_RESERVED));
        let mut machine =
            Machine::new(&mut graph, Scope::new(&syntax.statements), &syntax.steps, true);
        let (mut stages, mut params) = (Vec::new(), Vec::new());
        for (statement, number) in syntax.statements.iter().zip(1..) {
            let is_last = number == syntax.statements.len();
            match statement {
                Statement::Stage { name, value } => {
                    let result = machine.evaluate(value, number)?;
                    machine.scope.define_value(*name, result.term, number)?;
                    // A word may have a name too, but it is no stage.
                    if is_last || matches!(result.term, Term::Value(_)) {
                        stages.push(NamedValue {
                            name: name.text.into(),
                            span: name.span,
                            value: result.value()?,
                        });
                    }
                }
                Statement::Bare { value, span } if is_last => {
                    let value = machine.evaluate(value, number)?.value()?;
                    let mut name = OUTPUT.to_owned();
                    while machine.scope.has_value(&name) {
                        name.push('_');
                    }
                    stages.push(NamedValue { name, span: *span, value });
                }
                Statement::Bare { value, span } => {
                    machine.evaluate(value, number)?;
                    return Err(Error::recipe(*span, "this value has no name, and is not the output").with_help(
                        "name it, as in `height = …`; a statement goes on over lines only inside round brackets",
                    ));
                }
                Statement::Param { name, default, range } => {
                    let param = declare(&mut machine, *name, default, range.as_ref(), number)?;
                    let id =
                        machine.graph.param(*values.get(params.len()).unwrap_or(&param.default));
                    machine.scope.define_value(*name, Term::Value(id.into()), number)?;
                    params.push(param);
                }
                Statement::Def(def) => {
                    machine.check_names(&def.body, number)?;
                    machine.scope.define_function(def, number)?;
                }
            }
        }
        drop(machine);
        let span = match syntax.statements.last() {
            Some(Statement::Stage { .. } | Statement::Bare { .. }) => {
                return Ok(Self { graph, stages, params });
            }
            Some(Statement::Param { name, .. }) => name.span,
            Some(Statement::Def(def)) => def.name.span,
            None => Span::default(),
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
            Machine::new(&mut self.graph, scope, &syntax.steps, false).evaluate(value, 1)?.value()
        };
        lower().map_err(Error::without_span)
    }
}

fn declare(
    machine: &mut Machine,
    name: Name,
    default: &Expression,
    range: Option<&[Expression; 2]>,
    statement: usize,
) -> Result<Declaration> {
    let mut number = |expression| {
        let argument = machine.evaluate(expression, statement)?;
        let plain = match argument.term {
            Term::Value(value) => <[Id; 1]>::try_from(value.components()).ok(),
            Term::Word(_) => None,
        };
        let value = match plain {
            Some([id]) if !machine.graph.node(id).has_param => machine.graph.wide_constant(id)?,
            _ => None,
        };
        value.filter(|value| value.is_finite()).map(|value| (value, argument.span)).ok_or_else(
            || {
                Error::recipe(
                    argument.span,
                    "a param's default and range must be plain, finite numbers",
                )
                .with_help("anything else can be a stage: leave out `param`")
            },
        )
    };
    let (default, span) = number(default)?;
    let mut param = Declaration { name: name.text.into(), span: name.span, default, range: None };
    if let Some([low, high]) = range {
        let ((low, first), (high, last)) = (number(low)?, number(high)?);
        if low > high {
            return Err(Error::recipe(first.to(last), "this range is empty")
                .with_help(format!("write `{high}..{low}`")));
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
