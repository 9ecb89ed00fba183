//! Where a field's time goes, by stage.

use super::Survey;
use crate::cpu::work;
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
    /// The share of the grid in which its work is not skipped. NaN if the output needs none of it.
    pub needed: f64,
}

pub(crate) fn costs(survey: &Survey, params: &[f64], seed: u32, grid: &Grid) -> Vec<StageCost> {
    let (mut instructions, owners) = (survey.program.instructions.clone(), survey.owners());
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

    let mut sums = vec![[0.0; 2]; survey.parts.len()];
    for (work, owner) in work(program.into(), seed, params, windows).into_iter().zip(owners) {
        if let Some([spent, whole]) = sums.get_mut(owner) {
            (*spent, *whole) = (*spent + work.spent, *whole + work.whole);
        }
    }
    let total = sums.iter().map(|[spent, _]| spent).sum::<f64>().max(1.0);
    let costs = survey.parts.iter().zip(sums);
    costs
        .map(|(part, [spent, whole])| StageCost {
            name: part.name.clone(),
            share: spent / total,
            needed: spent / whole,
        })
        .collect()
}
