//! Streams a voxel world around a walking player, checks it, and draws where the walk ends.
//!
//!     cargo run --release -p voxel-world

mod picture;
mod world;

use std::error::Error;

use noisefield::{Field, Grid};

use world::{SIDE, SIGHT, World};

fn main() -> Result<(), Box<dyn Error>> {
    let blocks = Field::parse(include_str!("world.noise"))?.with_seed(3);
    let mut world = World::new(blocks.clone());
    for x in -200..=0 {
        world.move_to([x, 0, x / 2])?;
    }
    println!("Filled {} chunks, and skipped {} by their bounds.", world.filled, world.skipped);
    assert!(world.skipped > 0 && world.block([-200, 0, 0]).is_none());

    // One grid over all that is in sight has no seams, and skips nothing.
    let reach = SIGHT * SIDE;
    let whole = Grid::new([2 * reach as usize; 3], 1.0).start([-reach; 3]);
    let mut expected = vec![0.0; whole.len()];
    blocks.par_fill(&whole, &mut expected)?;
    let axis = || -reach..reach;
    let places = axis().flat_map(|z| axis().flat_map(move |y| axis().map(move |x| [x, y, z])));
    for (place, block) in places.zip(expected) {
        assert_eq!(world.block(place), Some(block as u8), "at {place:?}");
    }
    println!("All {} blocks in sight are those of one large grid.", whole.len());

    picture::save(&world, [-reach, -64, -reach], [2 * reach, 128, 2 * reach], "voxel-world.png")?;
    println!("Wrote voxel-world.png.");
    Ok(())
}
