//! What the tests of values share.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use noisefield::{Field, Grid};
pub use noisefield_testkit::cases::points_of;

/// What seeded tests multiply their counts by: `NOISEFIELD_TEST_EFFORT`, or 1.
pub fn effort() -> usize {
    std::env::var("NOISEFIELD_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

/// Runs `check` on every case, with its index, and names all that fail.
pub fn check_each<T: Display>(cases: impl IntoIterator<Item = T>, check: impl Fn(u64, &T)) {
    let (mut count, mut failed) = (0, Vec::new());
    for case in cases {
        if catch_unwind(AssertUnwindSafe(|| check(count, &case))).is_err() {
            eprintln!("in {case}");
            failed.push(case.to_string());
        }
        count += 1;
    }
    assert!(count > 0, "there was nothing to check");
    assert!(failed.is_empty(), "{} of {count} failed, first {}", failed.len(), failed[0]);
}

pub fn parse(recipe: impl Display) -> Field {
    Field::parse(&recipe.to_string()).unwrap_or_else(|error| panic!("{recipe}: {error}"))
}

/// What a buffer holds before it is filled. No test recipe gives it.
pub const UNWRITTEN: f32 = -12_345.678;

pub fn fill(field: &Field, grid: &Grid) -> Vec<f32> {
    let mut values = vec![UNWRITTEN; grid.len() * field.channels()];
    field.fill(grid, &mut values).unwrap();
    values
}

pub fn sample_all(field: &Field, points: &[[impl Copy + Into<f64>; 4]]) -> Vec<f32> {
    let points: Vec<[f64; 4]> = points.iter().map(|point| point.map(Into::into)).collect();
    let mut values = vec![UNWRITTEN; points.len() * field.channels()];
    field.sample_many(&points, &mut values).unwrap();
    values
}

/// All NaNs count as equal; 0 and −0 do not.
#[track_caller]
pub fn assert_same_bits(actual: &[f32], expected: &[f32], describe: impl Fn(usize) -> String) {
    assert_eq!(actual.len(), expected.len());
    let differs = |(a, b): (&f32, &f32)| a.to_bits() != b.to_bits() && !(a.is_nan() && b.is_nan());
    if let Some(index) = actual.iter().zip(expected).position(differs) {
        panic!("{:?}, not {:?}, at {index}: {}", actual[index], expected[index], describe(index));
    }
}

/// The mean and the standard deviation.
pub fn spread(values: &[f32]) -> (f64, f64) {
    let mean_of = |f: &dyn Fn(f64) -> f64| {
        values.iter().map(|&value| f(value.into())).sum::<f64>() / values.len() as f64
    };
    let mean = mean_of(&|value| value);
    (mean, mean_of(&|value| (value - mean).powi(2)).sqrt())
}
