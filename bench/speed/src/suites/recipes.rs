//! Whole recipes as users write them: the presets, and the files in `bench/workloads`.

use noisefield::Grid;
use work::{Points, SEED, Task};

use super::shapes::size;
use crate::case::Case;
use crate::ours::{self, Library};

const WORLD: &str = include_str!("../../../workloads/world.noise");
const VOXEL: &str = include_str!("../../../workloads/voxel.noise");
const BRICKS: &str = include_str!("../../../workloads/bricks.noise");

/// The side of a preset's picture, in units.
const EXTENT: f32 = 8.0;

pub fn cases() -> Vec<Case> {
    let picture = Grid::new([1024; 2], f64::from(EXTENT) / 1024.0);
    // Each workload's grid and seed are those of the command in its first lines.
    let world = Grid::new([1009; 2], 8.0);
    let chunk = Grid::new([16, 384, 16], 1.0).start([10_000_000, -64, 10_000_000]);
    let mut cases = vec![
        whole("world.noise", WORLD, 0, world),
        height("world.noise, height", WORLD, world),
        whole("world.noise, open sea", WORLD, 0, open_sea()),
        whole("voxel.noise", VOXEL, 20, chunk),
        whole("bricks.noise", BRICKS, 0, Grid::new([1024; 2], 1.0 / 1024.0)),
    ];
    for preset in noisefield::presets() {
        let name = format!("preset {}", preset.name);
        cases.push(whole(&name, preset.recipe, 0, picture));
        if preset.name == "terrain" {
            cases.push(height(&format!("{name}, height"), preset.recipe, picture));
            cases.push(single_samples(&format!("{name}, single samples"), preset.recipe));
        }
    }
    cases
}

/// The first square kilometre of the world's grid.
fn open_sea() -> Grid {
    Grid::new([128; 2], 8.0)
}

fn whole(name: &str, recipe: &'static str, seed: u32, grid: Grid) -> Case {
    let field = move |library: Library| Ok(library.field(recipe)?.with_seed(seed));
    Case::new(name, size(&grid), ours::fill(field, grid))
}

fn height(name: &str, recipe: &'static str, grid: Grid) -> Case {
    let field = |library: Library| Ok(library.field(recipe)?.with_seed(0).outputs(["height"])?);
    Case::new(name, size(&grid), ours::fill(field, grid))
}

fn single_samples(name: &str, recipe: &'static str) -> Case {
    let mut random = fastrand::Rng::with_seed(SEED.into());
    let axis = |_| (0..1000).map(|_| EXTENT * random.f32()).collect();
    let points = Points { axes: (0..2).map(axis).collect() };
    let job = move |library: Library| {
        let field = library.field(recipe)?.with_seed(0);
        Ok(Task::calls::<2>(&points, move |point| field.sample(point)))
    };
    Case::new(name, "1000 calls", Box::new(job))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_open_sea_is_deep_everywhere() {
        let height = noisefield::Field::parse(WORLD).unwrap().outputs(["height"]).unwrap();
        let mut heights = vec![0.0; open_sea().len()];
        height.fill(&open_sea(), &mut heights).unwrap();
        assert!(heights.iter().all(|&height| height < -50.0));
    }
}
