//! A program with its plans, and the numbers that a seed and params fix.

use std::sync::{Arc, OnceLock};

use super::rasters::Rasters;
use crate::analysis::{Proof, proofs};
use crate::cpu::plan::{Plan, ReadStep, Shape, Skipping};
use crate::graph::{Operation, Program};
use crate::primitive::{Binary, Unary};
use crate::raster::Texels;

/// A program, ready to run.
pub(crate) struct Tape {
    program: Arc<Program>,
    /// For each instruction, a bit for each input that it depends on. Sources count as depending
    /// on `t`, which leaves 0 for what [`Tape::bind`] can work out.
    inputs: Vec<u8>,
    /// By [`Shape::index`]: the plan for large tiles, and one that skips nothing for small ones.
    plans: [[OnceLock<Box<Plan>>; 2]; 12],
    skipping: Skipping,
}

/// A seed, and the value of every instruction that depends on no input.
#[derive(Clone)]
pub(crate) struct Bindings {
    pub seed: u32,
    pub(super) values: Arc<[f64]>,
    /// Of each instruction, once some plan that skips has needed them. They do not hang on the seed.
    proofs: Arc<OnceLock<Vec<Proof>>>,
    pub params: Arc<[f64]>,
    /// They must be [prepared](Self::prepare) before a call.
    pub rasters: Option<Arc<Rasters>>,
}

impl Bindings {
    pub(crate) fn with_seed(&self, seed: u32) -> Self {
        let rasters = self.rasters.as_ref().map(|rasters| rasters.with_seed(seed));
        Self { seed, rasters, ..self.clone() }
    }

    pub(super) fn texels(&self, raster: u16) -> &Texels {
        self.rasters.as_ref().expect("the program reads one").texels(raster.into())
    }

    /// A read at one point.
    #[inline(never)]
    pub(super) fn read(&self, step: &ReadStep, point: [f32; 2]) -> f32 {
        self.texels(step.raster).read(step.read, point)
    }
}

impl Tape {
    pub(crate) fn compile(program: Arc<Program>) -> Self {
        let is_guard = |operation: &Operation| {
            matches!(
                operation,
                Operation::Select(..)
                    | Operation::Unary(Unary::Floor | Unary::Round, _)
                    | Operation::Binary(
                        Binary::Min
                            | Binary::Max
                            | Binary::Less
                            | Binary::LessEqual
                            | Binary::Equal,
                        ..
                    )
            )
        };
        let has_guard = program.instructions.iter().any(|each| is_guard(&each.operation));
        Self::new(program, if has_guard { Skipping::WhereItPays } else { Skipping::Never })
    }

    pub(crate) fn new(program: Arc<Program>, skipping: Skipping) -> Self {
        let mut inputs: Vec<u8> = Vec::with_capacity(program.instructions.len());
        for instruction in &program.instructions {
            let mut mask = match instruction.operation {
                Operation::Input(input) => 1 << input,
                Operation::Source(_) | Operation::Read(_) => 1 << 3,
                _ => 0,
            };
            instruction.operation.operands().for_each(|operand| mask |= inputs[operand as usize]);
            inputs.push(mask);
        }
        let tape = Self { program, inputs, plans: Default::default(), skipping };
        // Made now, so that a single sample never allocates.
        tape.plan(Shape::SINGLE, 1);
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
        let (values, params, rasters) =
            (values.into(), params.into(), Rasters::of(&self.program, seed));
        let bindings = Bindings { seed, values, proofs: Arc::default(), params, rasters };
        // Made now if it needs them, so that a single sample never allocates.
        self.proofs(self.plan(Shape::SINGLE, 1), &bindings);
        bindings
    }

    /// What `plan` may assume of the values that it skips.
    #[inline]
    pub(super) fn proofs<'a>(&self, plan: &Plan, bindings: &'a Bindings) -> &'a [Proof] {
        match plan.dataflow {
            Some(_) => bindings.proofs.get_or_init(|| proofs(&self.program, &bindings.params)),
            None => &[],
        }
    }

    pub(super) fn channels(&self) -> usize {
        self.program.outputs.len()
    }

    /// The plan for tiles of up to this many `samples`.
    #[inline]
    pub(super) fn plan(&self, shape: Shape, samples: usize) -> &Plan {
        let [large, small] = &self.plans[shape.index()];
        let make = |skipping| Box::new(Plan::new(&self.program, &self.inputs, shape, skipping));
        let plan = large.get_or_init(|| make(self.skipping));
        if samples < plan.break_even { small.get_or_init(|| make(Skipping::Never)) } else { plan }
    }
}
