//! Times a recipe on a square grid that stays on the device, and compares its bits with the CPU's.
//!
//!     cargo run --release -p noisefield-gpu --example whole_recipe FILE EXTENT [STAGE]...

use std::error::Error;
use std::time::Instant;

use noisefield::{Field, Grid};
use noisefield_gpu::{Gpu, wgpu};

const TIMED_SIDE: usize = 4096;
const COMPARED_SIDE: usize = 1024;
/// The best counts.
const ROUNDS: usize = 9;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [path, extent, stages @ ..] = &arguments[..] else {
        return Err("give a recipe's file and the grid's extent".into());
    };
    let (mut field, extent) =
        (Field::parse(&std::fs::read_to_string(path)?)?, extent.parse::<f64>()?);
    if !stages.is_empty() {
        field = field.outputs(stages.iter().map(String::as_str))?;
    }
    let square = |side: usize| Grid::new([side, side], extent / side as f64);
    let gpu = Gpu::new()?;
    let loaded = gpu.load(&field)?;

    let grid = square(COMPARED_SIDE);
    let [mut expected, mut found] = [(); 2].map(|()| vec![0.0; grid.len() * field.channels()]);
    field.fill(&grid, &mut expected)?;
    loaded.fill(&grid, &mut found)?;
    let differing = expected.iter().zip(&found).filter(|(a, b)| a.to_bits() != b.to_bits()).count();

    let grid = square(TIMED_SIDE);
    let out = gpu.device().create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 4 * (grid.len() * field.channels()) as u64,
        usage: wgpu::BufferUsages::STORAGE,
        mapped_at_creation: false,
    });
    let mut best = f64::INFINITY;
    for _ in 0..ROUNDS {
        let start = Instant::now();
        loaded.fill_buffer(&grid, &out)?;
        gpu.device().poll(wgpu::PollType::wait_indefinitely())?;
        best = best.min(start.elapsed().as_secs_f64());
    }
    println!("{}: {:.2} ms for {TIMED_SIDE}x{TIMED_SIDE} samples", gpu.name(), best * 1e3);
    println!("{differing} of {} values differ from the CPU's", found.len());
    Ok(())
}
