//! From a recipe and what the caller asked of it to the code that a field runs.

use std::sync::{Arc, OnceLock};

use crate::bounds::SampledBounds;
use crate::catalog::Value;
use crate::cpu::Tape;
use crate::error::{Error, Result, Span, list};
use crate::graph::{Graph, Id, Op, Program, Stage};
use crate::recipe::{NamedImage, Recipe};

/// A change that the caller made to a recipe's output.
#[derive(Clone, Debug)]
pub(super) enum Edit {
    Outputs(Vec<String>),
    Tile([f64; 4]),
    Derive(String),
    DeriveEach(String),
    Octaves(usize),
}

/// All of a field that neither its seed nor a live param changes.
pub(crate) struct Compiled {
    pub(super) recipe: Arc<str>,
    pub(super) images: Arc<[NamedImage]>,
    pub(super) edits: Vec<Edit>,
    /// Under `outputs` it holds primitives and loops alone.
    pub graph: Graph,
    pub outputs: Vec<Id>,
    /// The components of all stages in turn. Those that `outputs` use are resolved too.
    pub stage_nodes: Vec<Id>,
    pub program: Arc<Program>,
    pub(super) tape: Tape,
    /// Made when bounds are first asked for.
    pub(super) samplers: OnceLock<SampledBounds>,
    /// Made when the default range is first asked for.
    pub(super) ranges: OnceLock<Vec<(f32, f32)>>,
    pub(super) stages: Vec<Stage>,
    pub(super) is_color: bool,
}

impl Compiled {
    /// The recipe again, with these values of its params, before any edit.
    pub(super) fn parse(&self, values: &[f64]) -> Result<Recipe> {
        Recipe::parse(&self.recipe, &self.images, values)
    }

    /// The same recipe, with other params or edits.
    pub(super) fn again(&self, values: &[f64], edits: Vec<Edit>) -> Result<Self> {
        compile(self.recipe.clone(), self.images.clone(), values, edits)
    }

    /// The stages that the channels are, if they are stages. None at all stand for the output.
    pub(super) fn chosen(&self) -> Option<&[String]> {
        let (names, later) = match &self.edits[..] {
            [Edit::Outputs(names), later @ ..] => (&names[..], later),
            all => (&[][..], all),
        };
        later.iter().all(|edit| matches!(edit, Edit::Tile(_))).then_some(names)
    }
}

/// The channels of a field.
pub(super) struct Output {
    pub channels: Vec<Id>,
    pub is_color: bool,
}

impl From<Value> for Output {
    fn from(value: Value) -> Self {
        Self { channels: value.components().to_vec(), is_color: value.is_color }
    }
}

/// `values` are those of the params, or none for their defaults.
pub(super) fn compile(
    text: Arc<str>,
    images: Arc<[NamedImage]>,
    values: &[f64],
    edits: Vec<Edit>,
) -> Result<Compiled> {
    compile_text(&text, images, values, edits).map_err(|error| error.within(&text))
}

fn compile_text(
    text: &Arc<str>,
    images: Arc<[NamedImage]>,
    values: &[f64],
    edits: Vec<Edit>,
) -> Result<Compiled> {
    let mut recipe = Recipe::parse(text, &images, values)?;
    let mut output = Output::from(recipe.stages.last().expect("a recipe has an output").value);
    for edit in &edits {
        recipe.graph.span = Span::default();
        output = apply(edit, &mut recipe, output)?;
    }
    let Recipe { mut graph, stages } = recipe;
    let mut stage_nodes: Vec<_> =
        stages.iter().flat_map(|stage| stage.value.components()).copied().collect();
    let Output { channels: mut outputs, is_color } = output;
    graph.resolve_all(&mut outputs, &mut stage_nodes)?;
    let program = Arc::new(graph.finish(&outputs)?);

    graph.warnings.sort_by_key(|warning| warning.span().map(|span| (span.start, span.end)));
    graph.warnings.dedup_by_key(|warning| warning.span());
    let (normals, mut ranges) =
        (std::mem::take(&mut graph.normals), Vec::with_capacity(stages.len()));
    for stage in &stages {
        ranges.push(stage.range.or_else(|| ranges[stage.alias_of?]));
    }
    let stages = stages.into_iter().zip(ranges).map(|(stage, range)| Stage {
        name: stage.name,
        channels: stage.value.components().len(),
        is_color: stage.value.is_color,
        is_normal: normals.contains(stage.value.components()),
        span: stage.span.range(),
        range: range.map(|ends| ends.map(f64::to_bits)),
    });
    Ok(Compiled {
        recipe: text.clone(),
        images,
        edits,
        graph,
        outputs,
        stage_nodes,
        tape: Tape::compile(program.clone()),
        program,
        samplers: OnceLock::new(),
        ranges: OnceLock::new(),
        stages: stages.collect(),
        is_color,
    })
}

pub(super) fn apply(edit: &Edit, recipe: &mut Recipe, mut output: Output) -> Result<Output> {
    match edit {
        Edit::Outputs(names) => {
            let stages = recipe.stages.iter().map(|stage| (stage.name.as_str(), stage.value));
            let stages: hashbrown::HashMap<_, _> = stages.collect();
            output.channels.clear();
            for name in names {
                let known = recipe.stages.iter().map(|stage| stage.name.as_str());
                let value =
                    stages.get(name.as_str()).ok_or_else(|| unknown("stage", name, known))?;
                output.channels.extend(value.components());
                output.is_color = value.is_color && names.len() == 1;
            }
        }
        Edit::Tile(sizes) => {
            let graph = &mut recipe.graph;
            let [x, y, z, t] = sizes
                .map(|size| graph.number(if graph.double { size } else { f64::from(size as f32) }));
            for channel in &mut output.channels {
                *channel = graph.insert(Op::Tile, &[*channel, x, y, z, t]);
            }
        }
        Edit::Derive(text) => {
            if output.channels.len() > 4 {
                return Err(Error::call(format!(
                    "an expression takes up to 4 channels, not {}",
                    output.channels.len()
                )));
            }
            let mut value = Value::new(&output.channels);
            value.is_color = output.is_color;
            output = recipe.derive(text, value)?.into();
        }
        Edit::DeriveEach(text) => {
            output.is_color = false;
            for channel in std::mem::take(&mut output.channels) {
                output.channels.extend(recipe.derive(text, channel.into())?.components());
            }
        }
        Edit::Octaves(fractal) => {
            output = Output { channels: recipe.contributions(*fractal)?, is_color: false };
        }
    }
    Ok(output)
}

/// The error for a stage or a param that the recipe lacks.
pub(super) fn unknown<'a>(
    noun: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Error {
    let names = list(known.clone(), '`', "and");
    let has = if names.is_empty() { "none" } else { &names };
    Error::call(format!("the recipe has no {noun} `{name}`; it has {has}")).suggesting(name, known)
}
