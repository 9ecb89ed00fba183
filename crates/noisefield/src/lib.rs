//! Procedural noise: one recipe, the same bits everywhere, at the speed of memory.

mod analysis;
mod bounds;
pub mod build;
mod catalog;
mod cpu;
mod direct;
mod error;
mod field;
mod files;
mod float_mode;
mod godot;
mod graph;
mod grid;
mod inspect;
mod interval;
mod keyword;
mod lanes;
mod noise;
mod poisson;
mod presets;
mod primitive;
mod raster;
mod recipe;
mod record;
mod seed;
mod shader;
mod trace;

pub use catalog::{Function, Group, function, functions};
pub use direct::*;
pub use error::{Error, ErrorKind, Warning};
pub use field::{Field, Scatter};
pub use files::Place;
#[doc(hidden)]
pub use float_mode::with_default_float_mode;
pub use godot::{Imported, import_godot};
pub use graph::{Param, Stage};
pub use grid::Grid;
pub use inspect::{Inspection, StageCost, StageReport};
pub use keyword::{Accepts, Keyword};
pub use lanes::Backend;
pub use presets::{Preset, preset, presets};
pub use raster::Image;
pub use recipe::{Fractal, with_imports};
pub use record::Record;
pub use seed::fold_seed;
#[doc(hidden)]
pub use shader::{HostedShader, HostedTable};
pub use shader::{Language, ShaderOptions, Template, Texture};

/// Runs the examples of the manual's Rust page.
#[cfg(doctest)]
#[doc = include_str!("../GUIDE.md")]
struct RustPage;
