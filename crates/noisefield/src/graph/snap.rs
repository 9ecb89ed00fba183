//! Fitting whole numbers of cells to a length that must repeat.

use super::INPUTS;
use crate::noise::MAX_PERIOD;

/// How far, as a share of itself, a frequency may move without a warning.
const TOLERANCE: f64 = 0.25;

/// A whole number of cells, and a period that divides it.
pub(super) struct Whole {
    pub cells: f64,
    pub period: f64,
}

/// The nearest whole number to `cells`, at least 1. Past the longest period it is that or less
/// times a power of two, which moves it by under one part in 2²⁴.
pub(super) fn period_dividing(cells: f64) -> Whole {
    let mut repeats = 1.0;
    while (cells / repeats).round() > f64::from(MAX_PERIOD) {
        repeats *= 2.0;
    }
    let period = (cells / repeats).round().max(1.0);
    Whole { cells: period * repeats, period }
}

/// The period for an argument that advances by `cells` across a tile along each input. Every
/// advance must become a multiple of it, so it is the largest of which all nearly are. A period
/// that the source has already, if not 0, must still hold.
pub(super) fn choose_period(cells: [f64; 4], existing: f64) -> f64 {
    let sizes = cells.map(f64::abs);
    let largest = sizes.into_iter().fold(0.0, f64::max);
    // An advance of under half a cell rounds to none, unless it is the only one.
    let smallest = sizes.into_iter().filter(|&size| size >= 0.5).fold(largest, f64::min);
    let is_near = |period: f64| {
        let near = |size: f64| {
            (size - (size / period).round() * period).abs() <= (TOLERANCE * size).max(0.5)
        };
        sizes.into_iter().all(near)
    };
    // With four periods in the smallest advance, every larger one is near a multiple.
    let candidates = [1.0, 2.0, 3.0, 4.0].map(|parts| period_dividing(smallest / parts).period);
    let period = candidates.into_iter().find(|&period| is_near(period)).unwrap_or(1.0);
    if existing % period == 0.0 { period } else { existing }
}

/// The advance along `input` as a multiple of `period`. The largest advance never becomes none.
pub(super) fn snap(cells: [f64; 4], input: usize, period: f64) -> f64 {
    let size = cells[input].abs();
    let is_largest = size > 0.0 && cells.iter().all(|other| other.abs() <= size);
    let repeats = (size / period).round().max(f64::from(is_largest));
    (repeats * period).copysign(cells[input])
}

/// What a user should hear about an advance of `cells[index]`, along `input`, that became `whole`.
pub(super) fn complain(
    cells: [f64; 4],
    (index, input): (usize, usize),
    whole: f64,
    period: f64,
    stretch: f64,
) -> Option<String> {
    /// More repeats than this inside one tile are plain to see.
    const MOST_REPEATS: f64 = 2.0;
    let (name, asked, given) = (INPUTS[input], cells[index].abs(), whole.abs() * stretch);
    let is_mixed = cells.iter().filter(|&&along| along != 0.0).count() > 1;
    if (given - asked).abs() > TOLERANCE * asked * (1.0 + 1e-9) {
        Some(format!(
            "tiling along `{name}` changes this noise's frequency from {asked:.2} to {given:.2} cells a tile; \
             use a larger tile or a higher frequency"
        ))
    } else if is_mixed && whole.abs() > MOST_REPEATS * period {
        Some(format!(
            "this noise repeats {:.0} times inside the tile along `{name}`, because one argument mixes several \
             tiled inputs; give each input an argument of its own",
            whole.abs() / period
        ))
    } else {
        None
    }
}
