//! The chunks around a player.

use std::collections::HashMap;

use noisefield::{Error, Field, Grid};

/// Blocks along a chunk's side.
pub const SIDE: i64 = 32;
/// How many chunks the player sees to each side, and up and down.
pub const SIGHT: i64 = 4;

pub const AIR: u8 = 0;

enum Chunk {
    Uniform(u8),
    /// As `[z][y][x]`.
    Mixed(Vec<u8>),
}

pub struct World {
    blocks: Field,
    chunks: HashMap<[i64; 3], Chunk>,
    pub filled: usize,
    pub skipped: usize,
}

impl World {
    pub fn new(blocks: Field) -> Self {
        Self { blocks, chunks: HashMap::new(), filled: 0, skipped: 0 }
    }

    /// Drops the chunks that went out of sight, and makes those that came into it.
    pub fn move_to(&mut self, player: [i64; 3]) -> Result<(), Error> {
        let [xs, ys, zs] = player.map(|at| at.div_euclid(SIDE)).map(|at| at - SIGHT..at + SIGHT);
        self.chunks.retain(|[x, y, z], _| xs.contains(x) && ys.contains(y) && zs.contains(z));
        for z in zs {
            for y in ys.clone() {
                for x in xs.clone() {
                    if !self.chunks.contains_key(&[x, y, z]) {
                        let chunk = self.generate([x, y, z])?;
                        self.chunks.insert([x, y, z], chunk);
                    }
                }
            }
        }
        Ok(())
    }

    fn generate(&mut self, place: [i64; 3]) -> Result<Chunk, Error> {
        let grid = Grid::new([SIDE as usize; 3], 1.0).start(place.map(|at| at * SIDE));
        // Bounds are proved, so if they hold one whole number, every block is that one.
        let (low, high) = self.blocks.bounds(grid.region());
        if low.ceil() == high.floor() {
            self.skipped += 1;
            return Ok(Chunk::Uniform(high as u8));
        }
        self.filled += 1;
        let mut samples = vec![0.0; grid.len()];
        self.blocks.fill(&grid, &mut samples)?;
        Ok(Chunk::Mixed(samples.iter().map(|&block| block as u8).collect()))
    }

    /// The block at a place, if that is in sight.
    pub fn block(&self, place: [i64; 3]) -> Option<u8> {
        let [x, y, z] = place.map(|at| at.rem_euclid(SIDE));
        Some(match self.chunks.get(&place.map(|at| at.div_euclid(SIDE)))? {
            Chunk::Uniform(block) => *block,
            Chunk::Mixed(blocks) => blocks[((z * SIDE + y) * SIDE + x) as usize],
        })
    }
}
