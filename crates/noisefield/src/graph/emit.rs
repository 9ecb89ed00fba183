//! Collects instructions into a [`Program`], with equal ones shared and needless ones dropped.

use super::sharing::Sharing;
use super::{Index, Instruction, Operation, Program};
use crate::noise::mix;

pub(super) struct Emitter {
    instructions: Vec<Instruction>,
    sharing: Sharing,
}

impl Emitter {
    /// With room for `expected` instructions.
    pub(super) fn new(expected: usize) -> Self {
        let sharing = Sharing::with_capacity(expected);
        Self { instructions: Vec::with_capacity(expected), sharing }
    }

    pub(super) fn len(&self) -> usize {
        self.instructions.len()
    }

    pub(super) fn emit(&mut self, operation: Operation, is_f64: bool) -> Index {
        if let Operation::Binary(op, a, b) = operation
            && let Some(index) = op.unchanged_operand(self.literal(a), self.literal(b))
        {
            return [a, b][index];
        }
        let next = self.instructions.len() as Index;
        let is_equal = |place: usize| {
            let other = &self.instructions[place];
            other.is_f64 == is_f64 && is_same(&other.operation, &operation)
        };
        let index = self.sharing.place(digest(&operation), operation.operands(), next, is_equal);
        if index == next {
            self.instructions.push(Instruction { operation, is_f64 });
        }
        index
    }

    fn literal(&self, index: Index) -> Option<f64> {
        match self.instructions[index as usize].operation {
            Operation::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// Keeps what leads to `outputs`.
    pub(super) fn finish(self, mut outputs: Vec<Index>) -> Program {
        let mut instructions = self.instructions;
        let mut is_live = vec![false; instructions.len()];
        for &output in &outputs {
            is_live[output as usize] = true;
        }
        for (index, instruction) in instructions.iter_mut().enumerate().rev() {
            if is_live[index] {
                each_operand(&mut instruction.operation, |operand| {
                    is_live[*operand as usize] = true
                });
            }
        }
        let (mut moved, mut count) = (Vec::with_capacity(instructions.len()), 0);
        instructions.retain_mut(|instruction| {
            let is_kept = is_live[moved.len()];
            each_operand(&mut instruction.operation, |operand| *operand = moved[*operand as usize]);
            moved.push(count);
            count += Index::from(is_kept);
            is_kept
        });
        for output in &mut outputs {
            *output = moved[*output as usize];
        }
        Program { instructions, outputs }
    }
}

fn each_operand(operation: &mut Operation, f: impl FnMut(&mut Index)) {
    match operation {
        Operation::Constant(_) | Operation::Param(_) | Operation::Input(_) => {}
        Operation::ToF64(a) | Operation::ToF32(a) | Operation::Unary(_, a) => {
            [a].into_iter().for_each(f)
        }
        Operation::Binary(_, a, b) => [a, b].into_iter().for_each(f),
        Operation::Select(a, b, c) => [a, b, c].into_iter().for_each(f),
        Operation::Source(call) => call.operands.iter_mut().for_each(f),
        Operation::Read(call) => call.operands.iter_mut().for_each(f),
    }
}

/// Unlike `==`, this tells 0 from −0, and takes a NaN for itself.
fn is_same(a: &Operation, b: &Operation) -> bool {
    match (a, b) {
        (Operation::Constant(a), Operation::Constant(b)) => a.to_bits() == b.to_bits(),
        _ => a == b,
    }
}

/// With the operands, this tells an operation from all but a few others.
fn digest(operation: &Operation) -> u64 {
    let (kind, detail) = match *operation {
        Operation::Constant(value) => return value.to_bits(),
        Operation::Param(index) => (1, index),
        Operation::Input(input) => (2, input.into()),
        Operation::Unary(op, _) => (3, op as u32),
        Operation::Binary(op, ..) => (4, op as u32),
        Operation::ToF64(_) | Operation::ToF32(_) | Operation::Select(..) => (5, 0),
        Operation::Read(ref call) => (7, call.raster.number as u32),
        Operation::Source(ref call) => {
            (6, call.periods.into_iter().fold(call.salt, |all, period| mix(all) ^ period))
        }
    };
    kind << 32 | u64::from(detail)
}
