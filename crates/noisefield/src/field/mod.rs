//! [`Field`]: a compiled recipe with its seed and params. Imports every other folder.

mod compile;
mod cost;
mod evaluate;
mod examine;
mod excerpt;
mod octaves;
mod open;
mod params;
mod range;
mod rasters;
mod repeats;
mod scatter;
mod shader;
mod survey;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub use scatter::Scatter;

use compile::{Compiled, Edit, compile};

use crate::Backend;
use crate::build::{self, Expr};
use crate::catalog::tile_size;
use crate::cpu::{Bindings, Tape};
use crate::error::{Error, Result, Warning};
use crate::graph::{INPUTS, Operation, Param, Stage};

/// A function of `x`, `y`, `z` and `t`, ready to be sampled. Cloning one is cheap, and threads
/// share it freely.
///
/// ```
/// use noisefield::Field;
///
/// let world = Field::parse(
///     "param scale = 1 in 0.1..4
///      height = fbm(perlin(scale * x, scale * y))
///      moisture = simplex(x / 4, y / 4)",
/// )?;
/// let both = world.with_seed(42).with_param("scale", 2.0)?.outputs(["height", "moisture"])?;
/// assert_eq!(both.channels(), 2);
/// # Ok::<(), noisefield::Error>(())
/// ```
#[derive(Clone)]
pub struct Field {
    pub(crate) compiled: Arc<Compiled>,
    params: Arc<[Param]>,
    seed: u32,
    bindings: Bindings,
    backend: Backend,
}

impl Field {
    /// Compiles a recipe, with seed 0. This reads no file: for a recipe that imports some, see
    /// [`open`](Self::open) and [`with_imports`](crate::with_imports), and for one with images
    /// [`parse_with`](Self::parse_with).
    pub fn parse(recipe: &str) -> Result<Self> {
        Ok(Self::of(compile(recipe.into(), Arc::default(), &[], Vec::new())?, 0, Backend::best()))
    }

    /// Compiles an expression from the [builder](crate::build), with seed 0. The spans of errors
    /// refer to the expression as it prints.
    pub fn new(expression: impl Into<Expr>) -> Result<Self> {
        match build::recipe(&expression.into()) {
            (_, Some(fault)) => Err(Error::call(fault)),
            (text, None) => Self::parse(&text),
        }
    }

    fn of(compiled: Compiled, seed: u32, backend: Backend) -> Self {
        let params = compiled.graph.params.as_slice().into();
        Self::bind(compiled.into(), params, seed, backend)
    }

    fn bind(compiled: Arc<Compiled>, params: Arc<[Param]>, seed: u32, backend: Backend) -> Self {
        let bindings = compiled.tape.bind(seed, &values(&params));
        Self { compiled, params, seed, bindings, backend }
    }

    fn recompile(&self, params: &[Param], edits: Vec<Edit>) -> Result<Self> {
        let compiled = self.compiled.again(&values(params), edits)?;
        Ok(Self::of(compiled, self.seed, self.backend))
    }

    fn edited(&self, edit: Edit) -> Result<Self> {
        self.recompile(&self.params, [&self.compiled.edits[..], &[edit]].concat())
    }

    /// The same field with another seed. Compiles nothing. For one of 64 bits, see
    /// [`fold_seed`](crate::fold_seed).
    #[must_use]
    pub fn with_seed(&self, seed: u32) -> Self {
        Self { seed, bindings: self.bindings.with_seed(seed), ..self.clone() }
    }

    /// The field whose channels are those of the named [stages](Self::stages), evaluated in one
    /// pass that shares their work. The stages are as the recipe has them, so this is refused after
    /// [`tiled`](Self::tiled) and [`derive`](Self::derive).
    pub fn outputs(&self, stages: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let names: Vec<_> = stages.into_iter().map(|name| name.as_ref().to_owned()).collect();
        if names.is_empty() {
            return Err(Error::call("name at least one stage as an output"));
        }
        if self.compiled.edits.iter().any(|edit| matches!(edit, Edit::Tile(_) | Edit::Derive(_))) {
            return Err(Error::call("`outputs` would undo the earlier `tiled` or `derive`")
                .with_help("choose the outputs first"));
        }
        self.recompile(&self.params, vec![Edit::Outputs(names)])
    }

    /// The field inside `tile`, repeating after these sizes along x, y, z and t. 0 is for never.
    ///
    /// ```
    /// let clouds = noisefield::Field::parse("fbm(perlin(x, y), lacunarity=2.17)")?;
    /// let texture = clouds.tiled([8.0, 8.0, 0.0, 0.0])?;
    /// assert!(texture.warnings().is_empty());
    /// # Ok::<(), noisefield::Error>(())
    /// ```
    pub fn tiled(&self, sizes: [f64; 4]) -> Result<Self> {
        match INPUTS.iter().zip(sizes).find(|&(_, size)| !tile_size(size)) {
            Some((input, size)) => Err(Error::call(format!(
                "a tile's size along `{input}` must be above 0, or 0 for none, not {size}"
            ))),
            None => self.edited(Edit::Tile(sizes)),
        }
    }

    /// The field that `expression` describes, in which `output` is this one. It sees the built-in
    /// functions, but none of the recipe's names.
    ///
    /// ```
    /// let height = noisefield::Field::parse("fbm(perlin(x, y))")?;
    /// let with_slopes = height.derive("vec(output, gradient(output, x, y))")?;
    /// assert_eq!(with_slopes.channels(), 3);
    /// # Ok::<(), noisefield::Error>(())
    /// ```
    pub fn derive(&self, expression: &str) -> Result<Self> {
        self.edited(Edit::Derive(expression.to_owned()))
    }

    /// For bakes: [`derive`](Self::derive) on each channel in turn.
    #[doc(hidden)]
    pub fn derive_each(&self, expression: &str) -> Result<Self> {
        self.edited(Edit::DeriveEach(expression.to_owned()))
    }

    /// The seed.
    pub fn seed(&self) -> u32 {
        self.seed
    }

    /// The text that was parsed, which all spans refer to. Imported files are written into it.
    pub fn recipe(&self) -> &str {
        &self.compiled.recipe
    }

    /// How many numbers a sample has.
    pub fn channels(&self) -> usize {
        self.compiled.outputs.len()
    }

    /// Whether the channels are an sRGB colour, and not data.
    pub fn is_color(&self) -> bool {
        self.compiled.is_color
    }

    /// Whether the recipe says `precision double`.
    pub fn is_double(&self) -> bool {
        self.compiled.graph.double
    }

    /// Whether the output depends on x, y, z and t.
    pub fn uses(&self) -> [bool; 4] {
        let instructions = &self.compiled.program.instructions;
        [0, 1, 2, 3]
            .map(|input| instructions.iter().any(|each| each.operation == Operation::Input(input)))
    }

    /// The recipe's stages in order, so its own output is last.
    pub fn stages(&self) -> &[Stage] {
        &self.compiled.stages
    }

    /// The recipe's params in order.
    pub fn params(&self) -> &[Param] {
        &self.params
    }

    /// What compiled, but perhaps not as it was meant.
    pub fn warnings(&self) -> &[Warning] {
        &self.compiled.graph.warnings
    }

    pub(super) fn tape(&self) -> &Tape {
        &self.compiled.tape
    }
}

fn values(params: &[Param]) -> Vec<f64> {
    params.iter().map(|param| param.value).collect()
}

impl FromStr for Field {
    type Err = Error;

    fn from_str(recipe: &str) -> Result<Self> {
        Self::parse(recipe)
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Field")
            .field("recipe", &self.recipe())
            .field("seed", &self.seed)
            .field("params", &self.params)
            .field("channels", &self.channels())
            .finish_non_exhaustive()
    }
}
