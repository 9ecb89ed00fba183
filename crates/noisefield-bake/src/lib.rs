//! Turns a recipe into files that engines import as they are: pictures, volumes, arrays,
//! terrains and meshes.
//!
//! **This crate is a part of the `noisefield` command, and has no stable API:** any release may
//! change any item. To bake from a program, run the command, or call `noisefield_cli::run`.
//!
//! [`Settings`] say what to bake. A [`Bake`] checks them against a format before any work is
//! done, and a [`Runner`] says where the work happens. Files are streamed band by band, and take
//! their final names only once all of them are whole.
//!
//! ```
//! use noisefield_bake::{Bake, Runner, Settings, recall};
//!
//! let mut settings = Settings::default();
//! settings.recipe.text = "fbm(perlin(x, y))".into();
//! settings.area.size = Some(vec![64, 64]);
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("hills.png");
//! Bake::new(settings, &path)?.run(&Runner::default())?;
//! assert_eq!(recall(&path)?.recipe.text, "fbm(perlin(x, y))");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod device;
mod engine;
mod error;
mod format;
mod mesh;
mod picture;
mod pipeline;
mod plan;
pub mod points;
mod recall;
mod record;
mod scatter;
mod settings;
mod shader;
mod staging;
mod table;
mod tally;

pub use device::{Cpu, Device, Sampler};
pub use engine::Engine;
pub use error::Error;
pub use format::Format;
pub use pipeline::Runner;
pub use plan::{Bake, Report};
pub use recall::recall;
pub use scatter::Scattering;
pub use settings::{
    Area, Colormap, Compression, Green, Implied, Input, Inside, Levels, Look, Map, Mesh, MeshKind,
    ParamValue, Part, Recipe, Series, Settings, Spacing, View, Weights,
};
pub use shader::{save_shader, texture_path};
pub use staging::abandon_and_exit;
pub use table::{Batch, Table};
