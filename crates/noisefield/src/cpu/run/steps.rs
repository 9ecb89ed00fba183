//! Running a plan's steps over one tile.

use super::arithmetic::Pass;
use super::source;
use super::tile::Tile;
use crate::cpu::buffer::{Axes, Broadcast, Generate, samples};
use crate::cpu::plan::{Plan, Register, Step};
use crate::lanes::MAX_WIDTH;

/// Stands for every axis, and for what lies along none: all that a call's first tile must compute.
pub(super) const EVERYTHING: Axes = u8::MAX;

impl Tile<'_> {
    /// Runs the steps that lie along a `changed` axis. The others still hold the last tile's values.
    pub(super) fn run(&self, plan: &Plan, changed: Axes, load: &dyn Fn(u8, Register)) {
        let Self { processor, memory, extent, .. } = *self;
        for (position, &(axes, ref step)) in plan.steps.iter().enumerate() {
            if changed != EVERYTHING && axes & changed == 0 {
                continue;
            }
            let count = samples(extent, axes);
            match *step {
                Step::Constant(index, to) => self.set(to, self.bindings.values[index as usize]),
                Step::Input(input, to) => load(input, to),
                Step::Broadcast(from, to) => {
                    let (from_axes, to_axes) = (from.axes, to.axes);
                    if to.is_f64 {
                        let (from, to) = (memory.f64s(from), memory.f64s(to));
                        processor.run(Broadcast { from, from_axes, to, to_axes, extent });
                    } else {
                        let (from, to) = (memory.f32s(from), memory.f32s(to));
                        processor.run(Broadcast { from, from_axes, to, to_axes, extent });
                    }
                }
                Step::Convert(from, to) if to.is_f64 => {
                    let values = memory.f32s(from).iter().map(|slot| slot.get().into());
                    processor.run(Generate(
                        &memory.f64s(to)[..count.next_multiple_of(MAX_WIDTH)],
                        values,
                    ));
                }
                Step::Convert(from, to) => {
                    let values = memory.f64s(from).iter().map(|slot| slot.get() as f32);
                    processor.run(Generate(
                        &memory.f32s(to)[..count.next_multiple_of(MAX_WIDTH)],
                        values,
                    ));
                }
                Step::Arithmetic(operation, operands, to) if to.is_f64 => {
                    let operands = operands.map(|operand| memory.stream_f64(operand));
                    processor.run(Pass { operation, operands, to: memory.f64s(to), count });
                }
                Step::Arithmetic(operation, operands, to) => {
                    let operands = operands.map(|operand| memory.stream(operand));
                    processor.run(Pass { operation, operands, to: memory.f32s(to), count });
                }
                Step::Source(ref step) => {
                    source::run(self, step, axes, plan.direct && position + 1 == plan.steps.len())
                }
            }
            match step {
                _ if axes != 0 => {}
                Step::Arithmetic(_, _, to) => self.fill_vector(*to),
                Step::Source(step) => {
                    step.targets.iter().flatten().for_each(|target| self.fill_vector(target.to))
                }
                _ => {}
            }
        }
        if !plan.direct {
            self.emit(&plan.outputs);
        }
    }
}
