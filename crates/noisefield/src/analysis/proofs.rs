//! What a back end may assume of a value that it does not compute.

use super::propagate::{Rules, propagate};
use super::ranges::range;
use crate::graph::{Index, Operation, Program};
use crate::interval::Interval;
use crate::primitive::Binary;

/// Proofs hold while no input is larger than this, in 32 and in 64 bits. No use is made of `f32`
/// positions further out, and a tighter limit proves more products finite.
pub(crate) const INPUT_LIMITS: [f64; 2] = [(1u64 << 25) as f64, (1u64 << 42) as f64];

/// What holds of an instruction at any seed, with inputs within [`INPUT_LIMITS`].
#[derive(Clone, Copy)]
pub(crate) struct Proof {
    pub interval: Interval,
    pub may_be_minus_zero: bool,
}

impl Proof {
    pub(crate) const NONE: Self =
        Self { interval: Interval { nan: true, ..Interval::ALL }, may_be_minus_zero: true };

    /// 1 or −1, if every value has that sign bit.
    pub(crate) fn sign(&self) -> Option<f64> {
        let is_positive = self.interval.low >= 0.0 && !self.may_be_minus_zero;
        (is_positive || self.interval.high < 0.0).then_some(if is_positive { 1.0 } else { -1.0 })
    }
}

pub(crate) fn proofs(program: &Program, params: &[impl Copy + Into<Interval>]) -> Vec<Proof> {
    let is_f64 = program.instructions.iter().any(|each| each.is_f64);
    let inputs = [Interval::within(INPUT_LIMITS[usize::from(is_f64)]); 4];
    let intervals =
        propagate(program, params, inputs, Rules::Tightest, &|_| None, |call, operands| {
            // A kernel may overflow on such a control, though its range does not say so.
            let is_huge =
                operands[call.source.dimensions.into()..].iter().any(|each| each.size() > 1e18);
            range(call.source, call.periods, operands).or_nan(is_huge)
        });

    let mut proofs: Vec<Proof> = Vec::with_capacity(intervals.len());
    for (instruction, &interval) in program.instructions.iter().zip(&intervals) {
        let may = |index: Index| proofs[index as usize].may_be_minus_zero;
        let is_positive = |index: Index| proofs[index as usize].sign() == Some(1.0);
        let may_be_minus_zero = match instruction.operation {
            _ if interval.unsigned || !interval.contains(0.0) => false,
            Operation::Binary(Binary::Add, a, b) => may(a) && may(b),
            Operation::Binary(Binary::Sub, a, b) => may(a) && intervals[b as usize].contains(0.0),
            Operation::Binary(Binary::Mul | Binary::MulOrZero | Binary::Div, a, b) => {
                !(is_positive(a) && is_positive(b))
            }
            Operation::Binary(
                Binary::Min | Binary::Max | Binary::AtLeast | Binary::AtMost,
                a,
                b,
            )
            | Operation::Select(_, a, b) => may(a) || may(b),
            Operation::ToF64(a) | Operation::ToF32(a) => !is_positive(a),
            _ => true,
        };
        proofs.push(Proof { interval, may_be_minus_zero });
    }
    proofs
}
