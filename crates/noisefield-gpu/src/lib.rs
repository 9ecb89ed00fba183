//! Evaluates [`noisefield`] recipes on a GPU, through [`wgpu`], with the bits of the CPU.
//!
//! ```
//! use noisefield::{Field, Grid};
//! use noisefield_gpu::Gpu;
//!
//! let field = Field::parse("fbm(perlin(x, y))")?;
//! let on_gpu = Gpu::new()?.load(&field)?;
//!
//! let grid = Grid::new([256, 256], 1.0 / 64.0);
//! let mut heights = vec![0.0; grid.len()];
//! on_gpu.fill(&grid, &mut heights)?;
//! assert_eq!(heights[20], field.sample([20.0 / 64.0, 0.0]));
//! # Ok::<(), noisefield_gpu::Error>(())
//! ```

// Imports run one way: `device`, `probe`, `field`, `job`, `program`, `context`.
mod context;
mod device;
mod error;
mod field;
mod form;
mod job;
mod probe;
mod program;

pub use device::Gpu;
pub use error::Error;
pub use field::GpuField;
/// The version of wgpu whose devices, buffers and textures this crate takes.
pub use wgpu;
