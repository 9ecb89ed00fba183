//! A finished graph with its loops unrolled: what the CPU and the bounds read.

use crate::noise::Source;
use crate::primitive::{Binary, Unary};

/// The place of an instruction in its [`Program`].
pub(crate) type Index = u32;

/// Straight-line code. Operands come before their users, equal instructions are shared, and
/// every instruction leads to an output.
#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub instructions: Vec<Instruction>,
    /// One for each channel, none of them 64-bit.
    pub outputs: Vec<Index>,
}

/// One scalar operation.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Instruction {
    pub operation: Operation,
    /// Whether the result is `f64`. Operands have the same width, except where an operation says so.
    pub is_f64: bool,
}

/// What an instruction computes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Operation {
    /// Rounded to `f32` unless 64-bit, as are params and inputs.
    Constant(f64),
    Param(u32),
    /// x, y, z or t, as 0 to 3.
    Input(u8),
    /// An `f32` operand as `f64`.
    ToF64(Index),
    /// An `f64` operand, rounded to `f32`.
    ToF32(Index),
    Unary(Unary, Index),
    Binary(Binary, Index, Index),
    /// The second operand where the first is not zero, else the third.
    Select(Index, Index, Index),
    Source(Box<SourceCall>),
}

impl Instruction {
    /// Its result, given those of the instructions before it. That of a source is NaN.
    pub(crate) fn evaluate(&self, earlier: &[f64], params: &[f64], point: &[f64; 4]) -> f64 {
        let at = |index: Index| earlier[index as usize];
        let value = match self.operation {
            Operation::Constant(value) => value,
            Operation::Param(index) => params[index as usize],
            Operation::Input(input) => point[usize::from(input)],
            Operation::ToF64(a) | Operation::ToF32(a) => at(a),
            Operation::Unary(op, a) if self.is_f64 => op.apply_f64(at(a)),
            Operation::Unary(op, a) => op.apply(at(a) as f32).into(),
            Operation::Binary(op, a, b) if self.is_f64 => op.apply_f64(at(a), at(b)),
            Operation::Binary(op, a, b) => op.apply(at(a) as f32, at(b) as f32).into(),
            Operation::Select(condition, yes, no) => {
                at(if at(condition) == 0.0 { no } else { yes })
            }
            Operation::Source(_) => f64::NAN,
        };
        if self.is_f64 { value } else { (value as f32).into() }
    }
}

impl Operation {
    /// The instructions that it reads.
    pub(crate) fn operands(&self) -> impl Iterator<Item = Index> {
        let (own, count, of_source) = match *self {
            Self::Constant(_) | Self::Param(_) | Self::Input(_) => ([0; 3], 0, &[][..]),
            Self::ToF64(a) | Self::ToF32(a) | Self::Unary(_, a) => ([a; 3], 1, &[][..]),
            Self::Binary(_, a, b) => ([a, b, b], 2, &[][..]),
            Self::Select(a, b, c) => ([a, b, c], 3, &[][..]),
            Self::Source(ref call) => ([0; 3], call.operands.len(), &call.operands[..]),
        };
        (0..count)
            .map(move |index| of_source.get(index).map_or_else(|| own[index], |&operand| operand))
    }
}

/// A use of a noise. The result is never 64-bit.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SourceCall {
    pub source: Source,
    /// The coordinates, all 64-bit or none, then the controls, never 64-bit.
    pub operands: Vec<Index>,
    /// Added to the field's seed.
    pub salt: u32,
    /// Whole units by axis, 0 for none.
    pub periods: [u32; 4],
}
