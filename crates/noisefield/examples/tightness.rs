//! Measures how many chunks of a voxel world bounds prove all air or all rock, and how fast.
//!
//!     cargo run --release --example tightness

use std::time::Instant;

use noisefield::{Error, Field, Grid};

/// Rock is where this is below 0.
const GROUND: &str = "y / 2 + fbm(perlin(x, y, z), octaves=4)";

/// Voxels along a chunk's side, and chunks along the world's.
const CHUNK: usize = 32;
const CHUNKS: i64 = 32;
const VOXEL: f64 = 1.0 / 256.0;

#[derive(PartialEq)]
enum Chunk {
    Air,
    Rock,
    /// Whether each voxel is rock.
    Mixed(Vec<bool>),
}

fn main() -> Result<(), Error> {
    let ground = Field::parse(GROUND)?;
    let places = || (-CHUNKS / 2..CHUNKS / 2).map(|chunk| chunk * CHUNK as i64);
    let corners =
        places().flat_map(|z| places().flat_map(move |y| places().map(move |x| [x, y, z])));
    let grids: Vec<_> = corners.map(|corner| Grid::new([CHUNK; 3], VOXEL).start(corner)).collect();
    let mut densities = vec![0.0; CHUNK.pow(3)];

    let (proofs, proving) =
        timed(|| grids.iter().map(|grid| proved(&ground, grid)).collect::<Vec<_>>());
    let skipped = proofs.iter().flatten().count();
    let mut world = Vec::new();
    for (grid, proof) in grids.iter().zip(proofs) {
        world.push(match proof {
            Some(chunk) => chunk,
            None => {
                ground.fill(grid, &mut densities)?;
                voxels(&densities)
            }
        });
    }

    // For comparison, the long way: every chunk is filled.
    let mut filling = 0.0;
    for (grid, chunk) in grids.iter().zip(&world) {
        let (filled, seconds) = timed(|| ground.fill(grid, &mut densities));
        filled?;
        filling += seconds;
        assert!(voxels(&densities) == *chunk, "skipping changes no voxel");
    }

    let empty = world.iter().filter(|chunk| !matches!(chunk, Chunk::Mixed(_))).count();
    let each = |seconds: f64| 1e6 * seconds / grids.len() as f64;
    println!("{} chunks, of which {empty} hold no surface", grids.len());
    println!("bounds skipped {skipped} of those ({:.1}%)", 100.0 * skipped as f64 / empty as f64);
    println!("a chunk takes {:.2} µs to bound and {:.2} µs to fill", each(proving), each(filling));
    Ok(())
}

/// The chunk, if its bounds are enough to tell.
fn proved(ground: &Field, grid: &Grid) -> Option<Chunk> {
    match ground.bounds(grid.region()) {
        (low, _) if low >= 0.0 => Some(Chunk::Air),
        (_, high) if high < 0.0 => Some(Chunk::Rock),
        _ => None,
    }
}

fn voxels(densities: &[f32]) -> Chunk {
    match densities.iter().filter(|&&density| density < 0.0).count() {
        0 => Chunk::Air,
        rock if rock == densities.len() => Chunk::Rock,
        _ => Chunk::Mixed(densities.iter().map(|&density| density < 0.0).collect()),
    }
}

/// The result of `work`, and the seconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}
