//! Whether `f32` can tell a grid's neighbouring samples apart.

use super::brief;
use crate::Grid;
use crate::graph::{INPUTS, Index, Operation, Program};
use crate::interval::Interval;
use crate::primitive::{Binary, Unary};

/// Stairs in a noise's argument that are finer than this, in cells, do not show.
const VISIBLE_GAP: f64 = 1.0 / 1024.0;

/// A message about the first input, or argument of a source, that moves by less from one sample to the next than
/// `f32` can hold. `intervals` are those of the grid's box.
pub(crate) fn unresolved_step(
    program: &Program,
    intervals: &[Interval],
    grid: &Grid,
) -> Option<String> {
    // How far each instruction moves with a step along each axis, where that is steady; else 0.
    let mut strides: Vec<[f64; 3]> = Vec::with_capacity(intervals.len());
    for (index, instruction) in (0..).zip(&program.instructions) {
        let of = |index: Index| strides[index as usize];
        let factor = |index: Index| intervals[index as usize].only().unwrap_or(0.0);
        let own = [0, 1, 2].map(|axis| match instruction.operation {
            Operation::Input(input) if usize::from(input) == axis && grid.size()[axis] > 1 => {
                grid.step(axis)
            }
            Operation::Unary(Unary::Neg, a) => -of(a)[axis],
            Operation::Binary(op @ (Binary::Add | Binary::Sub), a, b) => {
                op.apply_f64(of(a)[axis], of(b)[axis])
            }
            Operation::Binary(Binary::Mul, a, b) => {
                of(a)[axis] * factor(b) + factor(a) * of(b)[axis]
            }
            Operation::Binary(Binary::Div, a, b) if factor(b) != 0.0 => of(a)[axis] / factor(b),
            _ => 0.0,
        });
        strides.push(own);

        let stairs = |what: &str, index: Index, least_gap: f64| {
            let stride =
                strides[index as usize].iter().fold(0.0, |most, each| each.abs().max(most));
            let size = intervals[index as usize].size() as f32;
            // The gap below, since nothing lies above.
            let gap = f64::from(size - size.next_down());
            (stride > 0.0 && size.is_finite() && gap > stride.max(least_gap)).then(|| {
                format!(
                    "{what} reaches {}, where 32-bit numbers lie {} apart, more than its step of {}, \
                     so the result has stair-steps; add the line `precision double` to the recipe",
                    brief(size.into()),
                    brief(gap),
                    brief(stride),
                )
            })
        };
        let message = match &instruction.operation {
            Operation::Input(input) => stairs(INPUTS[usize::from(*input)], index, 0.0),
            Operation::Source(call) => call.operands[..call.source.dimensions.into()]
                .iter()
                .find_map(|&coordinate| stairs("a noise's argument", coordinate, VISIBLE_GAP)),
            _ => None,
        };
        if message.is_some() {
            return message;
        }
    }
    None
}
