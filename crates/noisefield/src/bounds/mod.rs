//! Bounds over a box, tightened by sampling each source. Imports `cpu`, `analysis`, `graph` and `noise`.

mod sampled;

use hashbrown::HashMap;

use crate::analysis::{Rules, propagate};
use crate::graph::{Operation, Program};
use crate::interval::Interval;
use crate::lanes::Backend;
use sampled::Gauge;

/// What bounding one program needs, besides its seed and params.
pub(crate) struct Gauges {
    /// Sources that differ only in their operands and salt share one.
    distinct: Vec<Gauge>,
    /// The gauge of each source in turn.
    chosen: Vec<usize>,
}

impl Gauges {
    pub(crate) fn new(program: &Program) -> Self {
        let (mut distinct, mut known) = (Vec::new(), HashMap::new());
        let sources = program.instructions.iter().filter_map(|each| match &each.operation {
            Operation::Source(call) => Some(call),
            _ => None,
        });
        let chosen = sources.map(|call| {
            let wide = program.instructions[call.operands[0] as usize].wide;
            *known.entry((call.source, call.periods, wide)).or_insert_with(|| {
                distinct.push(Gauge::new(call.source, call.periods, wide));
                distinct.len() - 1
            })
        });
        Self { chosen: chosen.collect(), distinct }
    }

    /// An interval for each instruction of the program that these were made for.
    pub(crate) fn intervals(
        &self,
        program: &Program,
        params: &[f64],
        seed: u32,
        backend: Backend,
        inputs: [Interval; 4],
    ) -> Vec<Interval> {
        let mut gauges = self.chosen.iter().map(|&index| &self.distinct[index]);
        propagate(program, params, inputs, Rules::Tightest, |call, operands| {
            let gauge = gauges.next().expect("each source has a gauge");
            gauge.bounds(operands, seed.wrapping_add(call.salt), backend)
        })
    }
}
