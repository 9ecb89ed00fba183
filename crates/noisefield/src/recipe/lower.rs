//! Lowers a recipe's statements, one after another, into a graph with named stages.

use hashbrown::HashMap;

use super::OUTPUT;

use super::evaluator::Evaluator;
use super::images::{NamedImage, planes};
use super::names::Names;
use super::parser::parse;
use super::syntax::{Action, MAIN, Statement, Step};
use crate::catalog::{Term, Value};
use crate::error::{Error, Result, Span};
use crate::graph::{Graph, Param};

/// Enough for a typical recipe not to grow its graph's tables.
const NODES_A_STEP: usize = 4;
const MOST_RESERVED: usize = 4096;

/// A recipe as a graph that is not yet resolved.
pub(crate) struct Recipe {
    pub graph: Graph,
    /// In the order of the text, so the output is last.
    pub stages: Vec<NamedValue>,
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
    pub(crate) fn parse(text: &str, images: &[NamedImage], values: &[f64]) -> Result<Self> {
        let syntax = parse(text)?;
        let mut graph =
            Graph::new(syntax.double, (NODES_A_STEP * syntax.steps.len()).min(MOST_RESERVED));
        let names = Names::new(&syntax);
        let mut evaluator = Evaluator::new(&mut graph, &names);
        let mut stages = Stages::default();
        let last = (0..syntax.statements.len()).rfind(|&number| {
            syntax.homes[number] == MAIN
                && !matches!(
                    syntax.statements[number],
                    Statement::Range { .. } | Statement::Image { .. } | Statement::Area { .. }
                )
        });
        for (number, statement) in syntax.statements.iter().enumerate() {
            let is_last = Some(number) == last;
            evaluator.scope.statement = number;
            match statement {
                Statement::Stage { name, value } => {
                    let result = evaluator.evaluate(value)?;
                    evaluator.scope.define_value(*name, result.term)?;
                    // A word may have a name too, but it is no stage. Nor are an import's values.
                    let is_own = syntax.homes[number] == MAIN;
                    if is_last || is_own && matches!(result.term, Term::Value(_)) {
                        let steps = &syntax.steps[value.clone()];
                        stages.push(name.text.into(), name.span, result.value()?, steps);
                    }
                }
                Statement::Bare { value, span } if is_last => {
                    let result = evaluator.evaluate(value)?;
                    let mut name = OUTPUT.to_owned();
                    while evaluator.scope.has_value(&name) {
                        name.push('_');
                    }
                    stages.push(name, *span, result.value()?, &syntax.steps[value.clone()]);
                }
                Statement::Bare { value, span } => {
                    evaluator.evaluate(value)?;
                    return Err(Error::recipe(*span, "this value has no name, and is not the output").with_help(
                        "name it, as in `height = …`; a statement goes on over lines only inside round brackets",
                    ));
                }
                Statement::Param { name, default, range } => {
                    let (params, is_color) = evaluator.params(*name, default, range.as_ref())?;
                    let graph = &mut *evaluator.graph;
                    let ids = params.into_iter().map(|param| {
                        let value = *values.get(graph.params.len()).unwrap_or(&param.default);
                        graph.param(Param { value, ..param })
                    });
                    let whole = Value::new(&Vec::from_iter(ids)).colored(is_color);
                    evaluator.scope.define_value(*name, Term::Value(whole))?;
                }
                Statement::Def(def) => {
                    def.expressions().try_for_each(|steps| evaluator.check_names(steps))?;
                    evaluator.scope.check_is_new(def.name)?;
                }
                Statement::Image { name, path } => {
                    evaluator.scope.check_is_new(*name)?;
                    let planes = planes(evaluator.graph, images, name.text, path.span)?;
                    evaluator.scope.define(Term::Value(planes));
                }
                Statement::Area { ends, size } => {
                    evaluator.area(ends, size.as_ref(), syntax.spans[number])?
                }
                Statement::Range { name, ends } => {
                    let place =
                        stages.places.get(name.text).ok_or_else(|| evaluator.no_stage(*name))?;
                    let range = &mut stages.list[*place].range;
                    if range.is_some() {
                        let error = Error::recipe(
                            name.span,
                            format!("`{}` already has a range", name.text),
                        );
                        return Err(error.with_help("keep one of the two"));
                    }
                    *range = Some(evaluator.stage_range(ends)?);
                }
            }
        }
        drop(evaluator);
        let span = match last.map(|last| &syntax.statements[last]) {
            Some(Statement::Stage { .. } | Statement::Bare { .. }) => {
                return Ok(Self { graph, stages: stages.list });
            }
            Some(Statement::Param { name, .. }) => name.span,
            Some(Statement::Def(def)) => def.name.span,
            _ => Span::default(),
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
                return Err(Error::call("a derived output must be one expression"));
            };
            let names = Names::new(&syntax);
            let mut evaluator = Evaluator::new(&mut self.graph, &names);
            evaluator.scope.derived_from = Some(Term::Value(output));
            evaluator.fixed_span = Some(Span::default());
            evaluator.evaluate(value)?.value()
        };
        lower().map_err(Error::without_span)
    }
}

/// The stages so far, and the place of each by its name.
#[derive(Default)]
struct Stages {
    list: Vec<NamedValue>,
    places: HashMap<String, usize>,
}

impl Stages {
    fn push(&mut self, name: String, span: Span, value: Value, steps: &[Step]) {
        let alias_of = match *steps {
            [Step { action: Action::Name(other), .. }] => self.places.get(other).copied(),
            _ => None,
        };
        self.places.insert(name.clone(), self.list.len());
        self.list.push(NamedValue { name, span, value, range: None, alias_of });
    }
}
