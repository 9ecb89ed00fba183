//! Where a field's time goes, by stage.

use super::{Part, Survey};
use crate::cpu::{Work, work};
use crate::graph::{Instruction, Operation, Program};
use crate::grid::Grid;
use crate::primitive::Unary;

/// Of a larger grid, this many windows are tried, evenly spread.
const MOST_WINDOWS: usize = 256;

/// What one stage's own line costs, without the stages that it reads.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StageCost {
    /// Its name.
    pub name: String,
    /// Its share of all the operations that the grid takes, from 0 to 1. It is an estimate.
    pub share: f64,
    /// The share of the grid in which its work is not skipped. NaN if the output does not use it.
    pub needed: f64,
}

pub(crate) fn costs(survey: &Survey, params: &[f64], seed: u32, grid: &Grid) -> Vec<StageCost> {
    let used = survey.walk(survey.output(), |_| true);
    let is_used = |part: &Part| {
        survey.channels(part).iter().any(|channel| used.binary_search(channel).is_ok())
    };
    let (mut instructions, owners) = (survey.program.instructions.clone(), survey.owners(is_used));
    // A second user keeps each stage from being fused into a later one's step.
    let users = survey.program.outputs.iter().map(|&stage| Operation::Unary(Unary::Neg, stage));
    instructions.extend(users.map(|operation| Instruction { operation, is_f64: false }));
    let program = Program { instructions, outputs: survey.output().to_vec() };

    let size = grid.size();
    let side = [4096, 4096, 64, 16][size.iter().filter(|&&samples| samples > 1).count()];
    let counts = size.map(|samples| samples.div_ceil(side));
    let all: usize = counts.iter().product();
    // An odd stride seldom keeps to one column.
    let windows = (0..all).step_by(all.div_ceil(MOST_WINDOWS) | 1).map(|index| {
        let offset = [index, index / counts[0], index / (counts[0] * counts[1])];
        let offset: [_; 3] = std::array::from_fn(|a| offset[a] % counts[a] * side);
        grid.window(offset, std::array::from_fn(|a| side.min(size[a] - offset[a])))
    });

    let work = work(program.into(), seed, params, windows);
    let mut sums = vec![Work::default(); survey.parts.len()];
    for (work, owner) in work.iter().zip(owners) {
        if let Some(sum) = sums.get_mut(owner) {
            (sum.spent, sum.whole) = (sum.spent + work.spent, sum.whole + work.whole);
        }
    }
    let total = sums.iter().map(|sum| sum.spent).sum::<f64>().max(1.0);
    let cost = |(part, own): (&Part, Work)| {
        // Another name for a value is needed where that is, and a constant everywhere.
        let values = survey.channels(part).iter().map(|&channel| work[channel as usize]);
        let measured = [own].into_iter().chain(values).find(|work| work.whole > 0.0);
        let needed = measured.map_or(1.0, |work| work.spent / work.whole);
        let needed = if is_used(part) { needed } else { f64::NAN };
        StageCost { name: part.name.clone(), share: own.spent / total, needed }
    };
    survey.parts.iter().zip(sums).map(cost).collect()
}
