//! A tile: some of a call's samples, with their registers and their place in the output.

use super::memory::Memory;
use super::tape::Bindings;
use crate::analysis::Proof;
use crate::cpu::buffer::{Axes, Emit, Extent, Generate, Output, Slots};
use crate::cpu::plan::Register;
use crate::lanes::{MAX_WIDTH, Processor};

/// Stands for every axis, and for what lies along none: all that a call's first tile must compute.
pub(super) const EVERYTHING: Axes = u8::MAX;

pub(super) struct Tile<'a> {
    pub processor: Processor,
    pub bindings: &'a Bindings,
    pub proofs: &'a [Proof],
    pub memory: &'a Memory<'a>,
    pub extent: Extent,
    pub output: Output<'a>,
    /// Addresses from which the next tile will read, to be fetched during this one.
    pub upcoming: Option<[usize; 4]>,
}

impl Tile<'_> {
    /// Sets a register that does not vary.
    #[inline]
    pub(super) fn set(&self, register: Register, value: f64) {
        if register.is_f64 {
            self.memory.f64s(register)[..MAX_WIDTH].iter().for_each(|slot| slot.set(value));
        } else {
            self.memory.f32s(register)[..MAX_WIDTH].iter().for_each(|slot| slot.set(value as f32));
        }
    }

    pub(super) fn first(&self, register: Register) -> f64 {
        match register.is_f64 {
            true => self.memory.f64s(register)[0].get(),
            false => self.memory.f32s(register)[0].get().into(),
        }
    }

    /// Copies the first lane of a register that does not vary to the others. The back end that reads
    /// it may be wider than the one that wrote it.
    pub(super) fn fill_vector(&self, register: Register) {
        self.set(register, self.first(register));
    }

    /// Sets a register that lies along one axis.
    pub(super) fn generate(&self, register: Register, values: impl Iterator<Item = f64>) {
        if register.is_f64 {
            self.processor.run(Generate(self.memory.f64s(register), values));
        } else {
            self.processor
                .run(Generate(self.memory.f32s(register), values.map(|value| value as f32)));
        }
    }

    pub(super) fn emit(&self, outputs: &[Register], find: impl Fn(Register) -> Register) {
        for (group, registers) in outputs.chunks(4).enumerate() {
            let from: [Slots; 4] = std::array::from_fn(|i| {
                registers.get(i).map_or(&[][..], |&r| self.memory.f32s(find(r)))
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
