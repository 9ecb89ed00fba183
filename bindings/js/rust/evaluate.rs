//! Sampling into the mailbox.

use noisefield::{Field, Grid};

use crate::mailbox::{NUMBERS, Outcome, SAMPLES, numbers, or_reply, reply, text};

/// The grid in the mailbox's numbers.
pub fn grid() -> Grid {
    let given = numbers::<14>();
    let [size, origin, start, steps] =
        [0, 3, 6, 9].map(|at| [0, 1, 2].map(|axis| given[at + axis]));
    let [width, height, depth] = size.map(|length| length as usize);
    let grid = match given[13] as u8 {
        1 => Grid::new([width], 0.0),
        2 => Grid::new([width, height], 0.0),
        _ => Grid::new([width, height, depth], 0.0),
    };
    grid.origin(origin).start(start.map(|index| index as i64)).steps(steps).time(given[12])
}

fn into_samples(field: &Field, write: impl FnOnce(&mut [f32]) -> Outcome<()>) -> bool {
    or_reply(field.recipe(), SAMPLES.with_borrow_mut(|samples| write(samples))).is_some()
}

#[unsafe(no_mangle)]
extern "C" fn nf_sample(field: &Field, x: f64, y: f64, z: f64, t: f64) -> f32 {
    field.sample([x, y, z, t])
}

#[unsafe(no_mangle)]
extern "C" fn nf_fill(field: &Field) -> bool {
    into_samples(field, |samples| field.fill(&grid(), samples))
}

/// The numbers are points of so many `dimensions` each.
#[unsafe(no_mangle)]
extern "C" fn nf_sample_many(field: &Field, dimensions: usize, time: f64) -> bool {
    into_samples(field, |samples| {
        NUMBERS.with_borrow(|points| match dimensions {
            1 => field.sample_many_at(points.as_chunks::<1>().0, time, samples),
            2 => field.sample_many_at(points.as_chunks::<2>().0, time, samples),
            3 => field.sample_many_at(points.as_chunks::<3>().0, time, samples),
            _ => field.sample_many_at(points.as_chunks::<4>().0, time, samples),
        })
    })
}

/// The numbers are the spacing, the two ends along x and y, and 1 if there is a density. The text has
/// a stage's name on each line, that of the density first. The points replace the numbers, and the
/// reply is their count and their columns.
#[unsafe(no_mangle)]
extern "C" fn nf_scatter(field: &Field) -> bool {
    let ([spacing, left, right, bottom, top, densities], text) = (numbers(), text());
    let names: Vec<_> = text.lines().collect();
    let (density, stages) = names.split_at(densities as usize);
    let made = field.scatter(spacing, density.first().copied(), stages).and_then(|scatter| {
        let points = scatter.points([left..right, bottom..top])?;
        let shape = [points.len() / scatter.columns(), scatter.columns()];
        NUMBERS.set(points);
        Ok(shape)
    });
    or_reply(field.recipe(), made).is_some_and(|shape| reply(&shape.into()))
}
