//! Puts steps in order, and broadcasts their operands to the axes that they need.

use hashbrown::HashMap;

use super::step::{Argument, Register, Role, Step};
use crate::cpu::buffer::Axes;
use crate::cpu::kernel::gains_from_straight;

pub(super) struct Schedule {
    pub steps: Vec<(Axes, Step)>,
    /// How many there are: the instructions, and then the broadcasts.
    pub values: u32,
    broadcasts: HashMap<(u32, Axes), Register>,
}

impl Schedule {
    /// The steps that `outputs` need, depth first, which keeps few values alive at a time.
    pub(super) fn new(mut steps: Vec<Option<Step>>, producers: &[usize], outputs: &[u32]) -> Self {
        let values = steps.len() as u32;
        let mut schedule =
            Self { steps: Vec::with_capacity(steps.len()), values, broadcasts: HashMap::new() };
        let mut pending: Vec<(usize, bool)> =
            outputs.iter().rev().map(|&output| (producers[output as usize], false)).collect();
        while let Some((index, ready)) = pending.pop() {
            if ready {
                steps[index].take().into_iter().for_each(|step| schedule.push(step));
            } else if let Some(step) = &mut steps[index] {
                pending.push((index, true));
                let first = pending.len();
                step.values(|role, value| {
                    if role != Role::Result {
                        pending.push((producers[value.index as usize], false));
                    }
                });
                // The earliest first: in a long sum, that is the sum so far.
                pending[first..].sort_unstable();
                pending[first..].reverse();
            }
        }
        schedule
    }

    fn push(&mut self, mut step: Step) {
        if let Step::Source(step) = &mut step {
            // Splitting a 64-bit coordinate is dear, and so is done before it is broadcast.
            step.is_straight &= gains_from_straight(&step.kernel) || step.arguments[0].from.is_f64;
            let is_periodic =
                |axis| step.arguments.get(axis).is_some_and(|a: &Argument| a.fit.units != 0);
            step.kernel.prepare(std::array::from_fn(is_periodic));
        }
        let mut axes = 0;
        step.values(|_, value| axes |= value.axes);
        step.values(|role, value| {
            if role == Role::Sample && value.axes != 0 {
                *value = self.broadcast(*value, axes);
            }
        });
        self.steps.push((axes, step));
    }

    /// `value`, repeated so that it lies along `axes`.
    pub(super) fn broadcast(&mut self, value: Register, axes: Axes) -> Register {
        if value.axes == axes {
            return value;
        }
        *self.broadcasts.entry((value.index, axes)).or_insert_with(|| {
            let repeated = Register { index: self.values, axes, ..value };
            self.values += 1;
            self.steps.push((axes, Step::Broadcast(value, repeated)));
            repeated
        })
    }
}
