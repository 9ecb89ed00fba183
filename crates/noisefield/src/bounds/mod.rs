//! Bounds over a box, tightened by sampling each source. Imports `cpu`, `analysis`, `graph`,
//! `noise` and `lanes`.

mod sampled;

use hashbrown::HashMap;

use crate::analysis::{Rules, propagate};
use crate::cpu::Bindings;
use crate::graph::{Operation, Program};
use crate::interval::Interval;
use crate::lanes::Backend;
use sampled::SourceSampler;

/// What bounding one program needs, besides its seed and params.
pub(crate) struct SampledBounds {
    /// Sources that differ only in their operands and salt share one.
    distinct: Vec<SourceSampler>,
    /// The sampler of each source in turn.
    chosen: Vec<usize>,
}

impl SampledBounds {
    pub(crate) fn new(program: &Program) -> Self {
        let (mut distinct, mut known) = (Vec::new(), HashMap::new());
        let sources = program.instructions.iter().filter_map(|each| match &each.operation {
            Operation::Source(call) => Some(call),
            _ => None,
        });
        let chosen = sources.map(|call| {
            let is_f64 = program.instructions[call.operands[0] as usize].is_f64;
            *known.entry((call.source, call.periods, is_f64)).or_insert_with(|| {
                distinct.push(SourceSampler::new(call.source, call.periods, is_f64));
                distinct.len() - 1
            })
        });
        Self { chosen: chosen.collect(), distinct }
    }

    /// An interval for each instruction of the program that these were made for.
    pub(crate) fn intervals(
        &self,
        program: &Program,
        bindings: &Bindings,
        backend: Backend,
        inputs: [Interval; 4],
    ) -> Vec<Interval> {
        let mut samplers = self.chosen.iter().map(|&index| &self.distinct[index]);
        let made = |number| bindings.rasters.as_ref()?.made(number).map(|texels| &**texels);
        propagate(program, &bindings.params, inputs, Rules::Tightest, &made, |call, operands| {
            let sampler = samplers.next().expect("each source has a sampler");
            sampler.bounds(operands, bindings.seed.wrapping_add(call.salt), backend)
        })
    }
}
