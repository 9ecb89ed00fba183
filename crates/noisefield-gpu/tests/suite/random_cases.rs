//! The CPU's random cases, on a grid or at points. `NOISEFIELD_GPU_CASES` says how many, or which.

use noisefield_testkit::cases::{Case, any_grid, numbers};

use crate::GPU;
use crate::compare::{assert_none, difference, first_difference};

/// A software driver takes seconds to compile a heavier recipe.
const MOST_COST: usize = 3000;

fn grid_or_point_difference(case: &Case) -> Option<String> {
    // With `--nocapture`, this names a case that hangs the driver.
    println!("{case}");
    let (field, mut random) = case.start();
    let found = if random.one_in(2) {
        let reach = random.pick(&[2.0, 20.0, 5000.0]);
        difference(&field, &random.points(300, reach))
    } else {
        let grid = any_grid(&mut random, 2000);
        let [mut expected, mut found] = [(); 2].map(|()| vec![0.0; grid.len() * field.channels()]);
        field.fill(&grid, &mut expected).unwrap();
        GPU.load(&field).unwrap().fill(&grid, &mut found).unwrap();
        first_difference(&expected, &found, |index| format!("{index} of {grid:?}"))
    };
    found.map(|found| format!("{case}: {found}"))
}

#[test]
fn have_the_bits_of_the_cpu() {
    let numbers = numbers("NOISEFIELD_GPU_CASES", 16);
    let is_suitable = |case: &Case| {
        let (field, _) = case.start();
        !field.is_double() && field.cost() <= MOST_COST
    };
    // Each number leads to a suitable case of its own, which is usual or wild as the number is.
    let suitable =
        |number: u64| (0..).map(|turn| Case::new(number + (turn << 32))).find(is_suitable);
    assert_none(numbers.filter_map(suitable).map(|case| grid_or_point_difference(&case)));
}
