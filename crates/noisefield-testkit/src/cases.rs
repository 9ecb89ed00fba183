//! Numbered random cases: a recipe, a seed, and grids to fill. One number always gives one case.

use std::fmt;
use std::ops::Range;

use noisefield::{Field, Grid};

use super::random::{Random, any_recipe, area_recipe, fastnoiselite_recipe, usual_recipe};

/// The cases that the environment's `variable` asks for, as `COUNT` or `FIRST..END`.
pub fn numbers(variable: &str, otherwise: u64) -> Range<u64> {
    let Ok(text) = std::env::var(variable) else { return 0..otherwise };
    let (first, end) = text.split_once("..").unwrap_or(("0", &text));
    let number = |text: &str| text.parse().unwrap_or_else(|_| panic!("{variable}={text}"));
    number(first)..number(end)
}

pub struct Case {
    pub number: u64,
    pub recipe: String,
}

impl Case {
    pub fn new(number: u64) -> Self {
        let recipe = match number % 40 {
            15 => fastnoiselite_recipe(number),
            39 => area_recipe(number / 40),
            _ => [usual_recipe, any_recipe][number as usize % 2](number),
        };
        Self { number, recipe }
    }

    /// The field at a seed of its own, and the source of all else that the case needs.
    pub fn start(&self) -> (Field, Random) {
        let mut random = Random(!self.number);
        let field = Field::parse(&self.recipe).unwrap_or_else(|error| panic!("{error}"));
        (field.with_seed(random.bits() as u32), random)
    }
}

impl fmt::Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "case {}: {}", self.number, self.recipe)
    }
}

/// A grid of 1 to 70 samples a side and at most `most` in all, in 2D or 3D, with anything from
/// a sample in every few cells to a thousand in one.
pub fn any_grid(random: &mut Random, most: usize) -> Grid {
    let side = |random: &mut Random| match random.below(6) {
        0 => 1 + random.below(4),
        1 => random.pick(&[8, 16, 17, 32, 33, 64, 65]),
        2 => 1 + random.below(20),
        _ => 1 + random.below(70),
    };
    let mut size =
        if random.one_in(4) { [side(random); 3] } else { [(); 3].map(|()| side(random)) };
    if random.one_in(2) {
        size[2] = 1;
    }
    while size.iter().product::<usize>() > most.max(1) {
        let axis = random.pick(&[0, 1, 1, 2, 2]);
        size[axis] = size[axis].div_ceil(2);
    }

    let step = match random.below(3) {
        0 => 0.5f64.powi(random.below(10) as i32),
        _ => 0.5f64.powf(random.between(-1.5, 10.0)),
    };
    let steps = [(); 3].map(|()| match random.below(24) {
        0 => 0.0,
        1 | 2 => -step,
        3..6 => step * 2f64.powf(random.between(-3.0, 3.0)),
        _ => step,
    });
    let reach = random.pick(&[0.0, 0.0, 0.0, 9.0, 9.0, 9.0, 1e3, 1e5, 2e7]);
    let chunks = random.pick(&[1, 1, 1, 40, 5000]);
    Grid::new(size, 1.0)
        .steps(steps)
        .origin([(); 3].map(|()| random.between(-reach, reach)))
        .start(
            size.map(|side| side as f64 * chunks as f64)
                .map(|most| random.between(-most, most / 4.0) as i64),
        )
        .time(random.between(-12.0, 12.0).round() / 3.0)
}

/// A grid's samples, in the order of its buffer.
pub fn points_of(grid: &Grid) -> Vec<[f64; 4]> {
    let [width, height, _] = grid.size();
    let indices = (0..grid.len()).map(|i| [i % width, i / width % height, i / width / height, 0]);
    indices.map(|index| std::array::from_fn(|axis| grid.position(axis, index[axis]))).collect()
}
