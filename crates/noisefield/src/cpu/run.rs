//! Running a plan's steps over one tile.

use super::Bindings;
use super::arithmetic::Pass;
use super::memory::{Cells, Extent, Memory, samples};
use super::plan::Plan;
use super::source;
use super::step::{Axes, Register, Step};
use super::transfer::{Emit, Generate, Output, Spread};
use crate::lanes::{MAX_WIDTH, Processor};

/// Stands for every axis, and for what lies along none: all that a call's first tile must compute.
pub(super) const EVERYTHING: Axes = u8::MAX;

/// Some of a call's samples.
pub(super) struct Tile<'a> {
    pub processor: Processor,
    pub bindings: &'a Bindings,
    pub memory: &'a Memory<'a>,
    pub extent: Extent,
    pub output: Output<'a>,
    /// Addresses from which the next tile will read, to be fetched during this one.
    pub upcoming: Option<[usize; 4]>,
}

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
                Step::Spread(from, to) if to.wide => {
                    self.spread(memory.wide(from), from, memory.wide(to), to)
                }
                Step::Spread(from, to) => {
                    self.spread(memory.narrow(from), from, memory.narrow(to), to)
                }
                Step::Widen(from, to) => {
                    let count = count.next_multiple_of(MAX_WIDTH);
                    let from = &memory.narrow(from)[..count];
                    processor.run(Generate(
                        &memory.wide(to)[..count],
                        from.iter().map(|cell| cell.get().into()),
                    ));
                }
                Step::Narrow(from, to) => {
                    let count = count.next_multiple_of(MAX_WIDTH);
                    let values = memory.wide(from)[..count].iter().map(|each| each.get() as f32);
                    processor.run(Generate(&memory.narrow(to)[..count], values));
                }
                Step::Arithmetic(operation, operands, to) if to.wide => {
                    let operands = operands.map(|operand| memory.wide_stream(operand));
                    processor.run(Pass { operation, operands, to: memory.wide(to), count });
                }
                Step::Arithmetic(operation, operands, to) => {
                    let operands = operands.map(|operand| memory.stream(operand));
                    processor.run(Pass { operation, operands, to: memory.narrow(to), count });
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

    /// Sets a register that does not vary.
    pub(super) fn set(&self, register: Register, value: f64) {
        if register.wide {
            self.memory.wide(register)[..MAX_WIDTH].iter().for_each(|cell| cell.set(value));
        } else {
            self.memory.narrow(register)[..MAX_WIDTH]
                .iter()
                .for_each(|cell| cell.set(value as f32));
        }
    }

    /// Copies the first lane of a register that does not vary to the others. The machine that reads
    /// it may be wider than the one that wrote it.
    fn fill_vector(&self, register: Register) {
        let first = match register.wide {
            true => self.memory.wide(register)[0].get(),
            false => self.memory.narrow(register)[0].get().into(),
        };
        self.set(register, first);
    }

    /// Sets a register that lies along one axis.
    pub(super) fn generate(&self, register: Register, values: impl Iterator<Item = f64>) {
        if register.wide {
            self.processor.run(Generate(self.memory.wide(register), values));
        } else {
            self.processor
                .run(Generate(self.memory.narrow(register), values.map(|value| value as f32)));
        }
    }

    fn spread<T: Copy>(
        &self,
        from: Cells<T>,
        from_register: Register,
        to: Cells<T>,
        to_register: Register,
    ) {
        let (from_axes, to_axes) = (from_register.axes, to_register.axes);
        self.processor.run(Spread { from, from_axes, to, to_axes, extent: self.extent });
    }

    fn emit(&self, outputs: &[Register]) {
        for (group, registers) in outputs.chunks(4).enumerate() {
            let from: [Cells; 4] = std::array::from_fn(|i| {
                registers.get(i).map_or(&[][..], |&r| self.memory.narrow(r))
            });
            let from = &from[..registers.len()];
            self.processor.run(Emit {
                from,
                first: 4 * group,
                extent: self.extent,
                output: self.output,
            });
        }
    }
}
