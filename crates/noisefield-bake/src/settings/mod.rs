//! Plain data that says what to bake. It is what a file remembers. Nothing here evaluates or
//! writes; it imports only the library, `error`, `format` and `engine`.

mod area;
mod input;
mod look;
mod mesh;
mod recipe;
mod series;
mod weights;

pub use area::{Area, Map, Spacing};
pub use input::Input;
pub use look::{Colormap, Compression, Green, Levels, Look, View};
pub use mesh::{Inside, Mesh, MeshKind};
pub use recipe::{ParamValue, Recipe};
pub use series::{Part, Series};
pub use weights::Weights;

use noisefield::{Field, Record};
use serde::{Deserialize, Serialize};

use crate::engine::Engine;
use crate::error::Result;
use crate::format::Format;

/// Everything that decides the contents of a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The field.
    #[serde(flatten)]
    pub recipe: Recipe,
    /// Where it is sampled.
    pub area: Area,
    /// How samples become pixels.
    pub look: Look,
    /// How samples become triangles.
    pub mesh: Mesh,
    /// Frames and tiles.
    pub series: Series,
    /// Whether each stage has files of its own. Each then remembers the bake of its stage alone.
    #[serde(skip)]
    pub split: bool,
    /// A terrain's weight maps.
    #[serde(skip_serializing_if = "Weights::is_empty")]
    pub weights: Weights,
    /// The engine whose conventions fill in the defaults.
    #[serde(rename = "for")]
    pub engine: Option<Engine>,
    /// Whether an old file named that engine, so that the new one need not be fit to import.
    #[serde(skip)]
    pub engine_is_recalled: bool,
    /// Metres in a unit of the field, for an engine's import notes. By default a step is a metre.
    pub meters: Option<f64>,
    /// The settings that nobody gave, and that a plan filled in. The first release's records do
    /// not say.
    pub implied: Option<Vec<Implied>>,
    /// How much of the recipe the files carry.
    #[serde(skip)]
    pub record: Record,
}

/// A setting that follows from others, unless it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Implied {
    /// [`Area::size`]
    Size,
    /// [`Area::shared_edges`]
    SharedEdges,
    /// [`Area::spacing`]
    Spacing,
    /// [`Recipe::stages`]
    Stages,
    /// [`Mesh::kind`]
    Mesh,
    /// [`Look::green`]
    Green,
    /// [`Look::bits`]
    Bits,
}

impl Settings {
    /// Makes these stages the ones that were given.
    pub fn choose_stages(&mut self, stages: Vec<String>) {
        self.recipe.stages = stages;
        self.implied.iter_mut().for_each(|all| all.retain(|&each| each != Implied::Stages));
    }

    /// Takes what nobody gave of the grid from the `area` of the recipe, which `field` is of, and says
    /// what that was.
    pub fn adopt_area(&mut self, field: &Field) -> Vec<Implied> {
        let (area, mut implied) = (&mut self.area, Vec::new());
        let is_flat = area.map.is_none() && self.mesh.kind != Some(MeshKind::Sphere);
        let declared = field.area().zip(field.area_corner_and_sides()).filter(|_| is_flat);
        let Some((grid, [[left, bottom], sides])) = declared else {
            (area.has_own_origin, area.has_own_edges) = (false, false);
            return implied;
        };
        if !area.has_own_origin {
            area.origin = [left, bottom, 0.0];
        }
        area.home = [left, bottom, 0.0];
        if !(area.shared_edges || area.has_own_edges || area.tile) {
            area.shared_edges = true;
            implied.push(Implied::SharedEdges);
        }
        let [columns, rows, _] = grid.size();
        let takes_size = area.size.is_none()
            && self.engine.is_none()
            && self.mesh.kind != Some(MeshKind::Surface);
        if takes_size {
            area.size =
                Some([columns, rows].map(|side| side - usize::from(!area.shared_edges)).into());
            implied.push(Implied::Size);
        }
        if area.spacing.is_none() {
            let counts = self.series.tile_counts();
            area.spacing = Some(match () {
                // A chunk has the whole's samples.
                () if area.placed => Spacing::Step([sides[0] / (columns - 1) as f64; 3]),
                () if takes_size && !area.tile && counts == [1; 3] => Spacing::Extent(sides[0]),
                () => Spacing::Extents([0, 1].map(|axis| sides[axis] / counts[axis] as f64)),
            });
            implied.push(Implied::Spacing);
        }
        implied
    }

    /// The engine that the files must suit.
    pub(crate) fn required_engine(&self) -> Option<Engine> {
        self.engine.filter(|_| !self.engine_is_recalled)
    }

    /// The distance that the whole set of tiles covers along each axis.
    pub(crate) fn extents(&self) -> [f64; 3] {
        let (extents, counts) = (self.area.extents(), self.series.tile_counts());
        [0, 1, 2].map(|axis| extents[axis] * counts[axis] as f64)
    }

    /// The field with its seed, params and stages, repeating as `--tile` and `--loop` ask.
    pub fn field(&self) -> Result<Field> {
        self.field_of(&self.recipe.stages)
    }

    /// The same with other stages. A set of tiles repeats as a whole.
    pub(crate) fn field_of(&self, stages: &[String]) -> Result<Field> {
        self.area.check()?;
        let field = self.recipe.with_stages(stages)?;
        let [x, y, z] = if self.area.tile { self.extents() } else { [0.0; 3] };
        let timing = self.series.timing().filter(|_| self.series.looped);
        let periods = [x, y, z, timing.map_or(0.0, |(_, duration)| duration)];
        Ok(if periods == [0.0; 4] { field } else { field.tiled(periods)? })
    }

    /// Whether a picture of it is a normal map of a stage such as `n = normal(height)`.
    pub(crate) fn shows_normal_stage(&self, field: &Field, format: Format) -> bool {
        let shown = match &self.recipe.stages[..] {
            [] => field.stages().last(),
            [name] => field.stages().iter().find(|stage| stage.name == *name),
            _ => None,
        };
        let is_plain =
            self.look.view.unwrap_or_default() == View::Height && self.look.colormap.is_none();
        let is_picture = !matches!(format, Format::Npy | Format::Glb) && self.area.map.is_none();
        is_plain && is_picture && shown.is_some_and(|stage| stage.is_normal)
    }

    /// Clears the options that have no effect on `bake`, and gives their names.
    pub(crate) fn drop_unused(&mut self, bake: &Self, format: Format) -> Vec<&'static str> {
        let Self { area, look, mesh, meters, .. } = self;
        let engine = bake.engine;
        let (array, glb) = (format == Format::Npy, format == Format::Glb);
        let has_png = format == Format::Png || !bake.weights.is_empty();
        let view = bake.look.view.unwrap_or_default();
        let sphere =
            if glb { bake.mesh.kind == Some(MeshKind::Sphere) } else { bake.area.map.is_some() };
        let surface = glb && bake.mesh.kind == Some(MeshKind::Surface);
        let raised = if glb { !surface } else { matches!(view, View::Relief | View::Normal) };
        let has_green = || {
            !glb && view == View::Normal
                || bake.recipe.field().is_ok_and(|field| bake.shows_normal_stage(&field, format))
        };
        let dropped = [
            ("--view", glb && clear(&mut look.view)),
            ("--colormap", array && clear(&mut look.colormap)),
            ("--range", (array || glb && bake.look.colormap.is_none()) && clear(&mut look.range)),
            ("--bits", (array || glb) && clear(&mut look.bits)),
            ("--flip-y", (array || glb) && clear(&mut look.flip_y)),
            ("--height", !raised && engine.is_none() && clear(&mut look.height)),
            // In a set, it is meant for another stage.
            (
                "--green",
                look.green.is_some() && !has_green() && clear(&mut look.green) && !bake.split,
            ),
            ("--mips", format != Format::Ktx2 && clear(&mut look.mips)),
            ("--samples", glb && clear(&mut look.samples)),
            ("--compression", !has_png && clear(&mut look.compression)),
            ("--map", glb && clear(&mut area.map)),
            ("--radius", !sphere && clear(&mut area.radius)),
            ("--step or --extent", sphere && clear(&mut area.spacing)),
            ("--start", sphere && clear(&mut area.start)),
            ("--mesh", !glb && clear(&mut mesh.kind)),
            ("--color", !glb && clear(&mut mesh.color)),
            ("--level", !surface && clear(&mut mesh.level)),
            ("--inside", !surface && clear(&mut mesh.inside)),
            ("--closed", !surface && clear(&mut mesh.closed)),
            ("--meters", engine.is_none() && clear(meters)),
        ];
        dropped.into_iter().filter_map(|(name, dropped)| dropped.then_some(name)).collect()
    }
}

/// Resets an option, and tells whether it was set.
fn clear<T: Default + PartialEq>(option: &mut T) -> bool {
    std::mem::take(option) != T::default()
}
