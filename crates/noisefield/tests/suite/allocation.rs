//! Small calls allocate nothing.

use std::hint::black_box;

use noisefield::Grid;
use noisefield_testkit::listed;
use noisefield_testkit::random::Random;

use crate::support::*;

fn allocations(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

fn recipes() -> Vec<String> {
    let presets = noisefield::presets().iter().map(|preset| preset.recipe.to_owned()).collect();
    [listed::examples(), listed::fractals(), listed::gradients(), listed::doubles(), presets]
        .concat()
}

#[test]
fn a_single_sample_never_allocates() {
    assert_eq!(allocations(|| drop(black_box(Box::new(1)))), 1);
    check_each(recipes(), |_, recipe| {
        let field = parse(recipe);
        field.prepare(|_| true).unwrap();
        let mut channels = vec![0.0; field.channels()];
        let sample = || {
            black_box(field.sample([0.3, 1.7]));
            field.sample_into([0.3, 1.7, -2.2, 5.1], &mut channels).unwrap();
        };
        // On a new thread, where no earlier call has left memory behind.
        std::thread::scope(|scope| {
            assert_eq!(scope.spawn(|| allocations(sample)).join().unwrap(), 0)
        });
    });
}

#[test]
fn chunks_and_batches_allocate_only_the_first_time() {
    let points = Random(0).points(40, 9.0);
    check_each(recipes(), |_, recipe| {
        let field = parse(recipe);
        let reseeded = field.with_seed(7);
        reseeded.prepare(|_| true).unwrap();
        for grid in [Grid::new([16, 8], 0.05), Grid::new([8, 4, 3], 0.05)] {
            let (mut values, next) =
                (fill(&field, &grid), grid.start([-64, 32, 8]).steps([0.9; 3]));
            assert_eq!(allocations(|| reseeded.fill(&next, &mut values).unwrap()), 0);
        }
        let mut values = sample_all(&field, &points);
        assert_eq!(allocations(|| reseeded.sample_many(&points, &mut values).unwrap()), 0);
    });
}
