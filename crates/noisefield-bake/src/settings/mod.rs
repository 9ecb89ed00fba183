//! Plain data that says what to bake. It is what a file remembers, so `None` keeps meaning
//! "the default" when the file is rendered again in another format. Nothing here evaluates or
//! writes; it imports only the library, `error`, `format` and `engine`.

mod area;
mod look;
mod mesh;
mod recipe;
mod series;

pub use area::{Area, Map, Spacing};
pub use look::{Colormap, Compression, Green, Levels, Look, View};
pub use mesh::{Inside, Mesh, MeshKind};
pub use recipe::Recipe;
pub use series::{Part, Series};

use noisefield::Field;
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
    /// The engine whose conventions fill in the defaults. Files remember the outcome instead.
    #[serde(skip)]
    pub engine: Option<Engine>,
    /// Metres in a unit of the field, for an engine's import notes. By default a step is a metre.
    #[serde(skip)]
    pub meters: Option<f64>,
}

impl Settings {
    /// Readies settings recalled from a file of one format for a file of another, by forgetting
    /// what only described the old file's encoding.
    pub fn convert(&mut self, from: Format, to: Format) {
        if from == to {
            return;
        }
        if to == Format::Glb && self.area.map.is_some() {
            self.mesh.kind = Some(MeshKind::Sphere);
        } else if self.mesh.kind == Some(MeshKind::Sphere) {
            self.area.map = Some(Map::Equirect);
        }
        self.look.bits.take_if(|bits| to.bits(Some(*bits)).is_err());
        if to == Format::Exr && self.look.colormap.is_none() {
            self.look.range = None;
        }
        self.drop_unused(to);
    }

    /// The distance that the whole set of tiles covers along each axis.
    pub(crate) fn extents(&self) -> [f64; 3] {
        let ([x, y, z], [columns, rows]) =
            (self.area.extents(), self.series.tiles.unwrap_or([1, 1]));
        [x * columns as f64, y * rows as f64, z]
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

    /// Clears the options that have no effect on this bake, and gives their names.
    pub(crate) fn drop_unused(&mut self, format: Format) -> Vec<&'static str> {
        let Self { area, look, mesh, engine, meters, .. } = self;
        let (array, glb) = (format == Format::Npy, format == Format::Glb);
        let view = look.view.unwrap_or_default();
        let sphere = if glb { mesh.kind == Some(MeshKind::Sphere) } else { area.map.is_some() };
        let surface = glb && mesh.kind == Some(MeshKind::Surface);
        let raised = if glb { !surface } else { matches!(view, View::Relief | View::Normal) };
        let dropped = [
            ("--view", glb && clear(&mut look.view)),
            ("--colormap", array && clear(&mut look.colormap)),
            ("--range", (array || glb && look.colormap.is_none()) && clear(&mut look.range)),
            ("--bits", (array || glb) && clear(&mut look.bits)),
            ("--flip-y", (array || glb) && clear(&mut look.flip_y)),
            ("--height", !raised && engine.is_none() && clear(&mut look.height)),
            ("--green", (glb || view != View::Normal) && clear(&mut look.green)),
            ("--mips", format != Format::Ktx2 && clear(&mut look.mips)),
            ("--compression", format != Format::Png && clear(&mut look.compression)),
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
