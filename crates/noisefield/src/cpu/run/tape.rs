//! A program with its plans, and the numbers that a seed and params fix.

use std::sync::{Arc, OnceLock};

use crate::cpu::plan::{Plan, Shape};
use crate::graph::{Operation, Program};

/// A program, ready to run.
pub(crate) struct Tape {
    program: Arc<Program>,
    /// For each instruction, a bit for each input that it depends on. Sources count as depending
    /// on `t`, which leaves 0 for what [`Tape::bind`] can work out.
    inputs: Vec<u8>,
    /// By [`Shape::index`].
    plans: [OnceLock<Plan>; 12],
}

/// A seed, and the value of every instruction that depends on no input.
#[derive(Clone)]
pub(crate) struct Bindings {
    pub(super) seed: u32,
    pub(super) values: Arc<[f64]>,
}

impl Tape {
    pub(crate) fn compile(program: Arc<Program>) -> Self {
        let mut inputs: Vec<u8> = Vec::with_capacity(program.instructions.len());
        for instruction in &program.instructions {
            let mut mask = match instruction.operation {
                Operation::Input(input) => 1 << input,
                Operation::Source(_) => 1 << 3,
                _ => 0,
            };
            instruction.operation.operands().for_each(|operand| mask |= inputs[operand as usize]);
            inputs.push(mask);
        }
        let tape = Self { program, inputs, plans: Default::default() };
        // Made now, so that a single sample never allocates.
        tape.plan(Shape::SINGLE);
        tape
    }

    pub(crate) fn bind(&self, seed: u32, params: &[f64]) -> Bindings {
        let mut values: Vec<f64> = Vec::with_capacity(self.inputs.len());
        for (instruction, &inputs) in self.program.instructions.iter().zip(&self.inputs) {
            let is_fixed = inputs == 0;
            values.push(if is_fixed {
                instruction.evaluate(&values, params, &[0.0; 4])
            } else {
                f64::NAN
            });
        }
        Bindings { seed, values: values.into() }
    }

    pub(super) fn plan(&self, shape: Shape) -> &Plan {
        self.plans[shape.index()].get_or_init(|| Plan::new(&self.program, &self.inputs, shape))
    }
}
