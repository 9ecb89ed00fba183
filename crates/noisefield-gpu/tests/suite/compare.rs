//! Finds where the GPU's bits are not the CPU's.

use noisefield::Field;

use crate::GPU;

/// Points at many scales, then on and between lattice lines, where ties and zeros are.
pub fn points() -> Vec<[f32; 4]> {
    let scattered = (1..400).map(|index| {
        let reach = [2.0, 9.0, 60.0, 5000.0][index % 4];
        [2f64, 3.0, 5.0, 7.0]
            .map(|root| (reach * (2.0 * (index as f64 * root.sqrt()).fract() - 1.0)) as f32)
    });
    let marks = [-1.0, -0.0, 0.0, 0.5, 3.0];
    let regular = (0..625).map(|index| [1, 5, 25, 125].map(|place| marks[index / place % 5]));
    scattered.chain(regular).collect()
}

/// A NaN on the CPU is unspecified on a GPU, and a subnormal may be flushed.
pub fn first_difference(
    expected: &[f32],
    found: &[f32],
    place: impl Fn(usize) -> String,
) -> Option<String> {
    let differs = |&index: &usize| {
        let (cpu, gpu) = (expected[index], found[index]);
        cpu.to_bits() != gpu.to_bits() && !cpu.is_nan() && !(cpu.is_subnormal() && gpu == 0.0)
    };
    let wrong: Vec<_> = (0..found.len()).filter(differs).collect();
    let (&first, count) = (wrong.first()?, wrong.len());
    let (cpu, gpu) = (expected[first], found[first]);
    Some(format!("{count} differ; at {}, {gpu:?} instead of {cpu:?}", place(first)))
}

pub fn difference(field: &Field, points: &[[f32; 4]]) -> Option<String> {
    let [mut expected, mut found] = [(); 2].map(|()| vec![0.0; points.len() * field.channels()]);
    field.sample_many(points, &mut expected).unwrap();
    if let Err(error) = GPU.load(field).and_then(|loaded| loaded.sample_many(points, &mut found)) {
        return Some(error.to_string());
    }
    first_difference(&expected, &found, |index| format!("{:?}", points[index / field.channels()]))
}

/// Names every failure among the outcomes.
pub fn assert_none(outcomes: impl IntoIterator<Item = Option<String>>) {
    let outcomes: Vec<_> = outcomes.into_iter().collect();
    assert!(!outcomes.is_empty());
    let failures: Vec<_> = outcomes.iter().flatten().cloned().collect();
    let (failed, all) = (failures.len(), outcomes.len());
    assert!(failures.is_empty(), "{failed} of {all}:\n{}", failures.join("\n"));
}
