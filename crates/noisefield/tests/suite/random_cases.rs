//! Random recipes on every back end: points against single samples, grids against points, and all
//! against bounds. `NOISEFIELD_CPU_CASES` says how many, or which.

use noisefield::{Field, Grid};
use noisefield_testkit::cases::{Case, any_grid, numbers};
use noisefield_testkit::coverage::left_out;
use noisefield_testkit::random::Random;

use crate::bounds::assert_holds_in_boxes;
use crate::conformance::{check_grid, check_points};
use crate::support::{check_each, fill, parse};

const QUICK: u64 = 1000;

/// The operations that a grid may take, at [`Field::cost`] a sample. A few get far more.
const WORK: [usize; 2] = [400_000, 20_000_000];

fn check(case: &Case) {
    let (field, mut random) = case.start();
    check_points(&field, &mut random, 19);
    assert_holds_in_boxes(&field, &mut random, 1);
    for _ in 0..2 {
        let work = WORK[usize::from(random.one_in(40))];
        let grid = any_grid(&mut random, (work / field.cost()).max(64));
        check_grid(&field, &grid);
        check_bounds(&field, &grid, &mut random);
    }
}

/// Of the whole grid, and of a small part, where they are tighter.
fn check_bounds(field: &Field, grid: &Grid, random: &mut Random) {
    let offset = grid.size().map(|side| random.below(side));
    for grid in [*grid, grid.window(offset, [(); 3].map(|()| 1 + random.below(4)))] {
        let (low, high) = field.bounds(grid.region());
        let outside = fill(field, &grid).into_iter().find(|value| *value < low || *value > high);
        assert_eq!(outside, None, "the bounds are {low} to {high} on {grid:?}");
    }
}

#[test]
fn agree_and_keep_their_bounds() {
    let numbers = numbers("NOISEFIELD_CPU_CASES", QUICK);
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| {
        for first in numbers.clone().take(threads) {
            let cases = (first..numbers.end).step_by(threads).map(Case::new);
            scope.spawn(|| check_each(cases, |_, case| check(case)));
        }
    });
}

#[test]
fn a_base_that_is_also_a_gain_outlives_the_first_result() {
    let field = parse("h = perlin(0.3 * x, y) + 0.3; vec(h, diff(h, x))");
    check_points(&field, &mut Random(0), 19);
}

#[test]
fn cover_the_catalog() {
    let cases: Vec<_> = (0..QUICK).map(Case::new).collect();
    assert_eq!(left_out(cases.iter().map(|case| &*case.recipe)), [""; 0]);
}
