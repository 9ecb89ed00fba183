use std::io::Write;

use noisefield::{Field, Grid};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let field = Field::parse(noisefield::preset("terrain")?.recipe)?.with_seed(42);
    let grid = Grid::new([64, 48], 0.125).start([-16, 8]);
    let mut samples = vec![0.0_f32; grid.len() * field.channels()];
    field.fill(&grid, &mut samples)?;
    let bytes: Vec<u8> = samples.into_iter().flat_map(f32::to_le_bytes).collect();
    Ok(std::io::stdout().write_all(&bytes)?)
}
