//! Evaluating one point, where a tile's set-up would cost more than the work.

use std::cell::Cell;

use super::memory::with_buffers;
use super::tape::{Bindings, Tape};
use crate::cpu::buffer::{Slots, Stream, slots};
use crate::cpu::kernel::{Axis, Inputs, scalar};
use crate::cpu::plan::{Argument, Plan, Register, Shape, SourceStep, Step, Target};
use crate::lanes::{Scalar, each};

/// A number in each register.
struct Registers<'a> {
    f32s: Slots<'a>,
    f64s: Slots<'a, f64>,
}

impl Tape {
    /// Writes the first `out.len()` channels at `point`.
    pub(crate) fn sample(&self, bindings: &Bindings, point: [f64; 4], out: &mut [f32]) {
        const FEW: usize = 32;
        const MANY: usize = 512;
        let plan = self.plan(Shape::SINGLE);
        let mut run = |f32s: &mut [f32], f64s: &mut [f64]| {
            let registers = Registers { f32s: slots(f32s), f64s: slots(f64s) };
            registers.run(plan, bindings, point);
            out.iter_mut().zip(&plan.outputs).for_each(|(out, &from)| *out = registers.f32(from));
        };
        match plan.registers.map(|by_axes| by_axes[0] as usize) {
            [..=FEW, 0] => run(&mut [0.0; FEW], &mut []),
            [..=MANY, ..=FEW] => run(&mut [0.0; MANY], &mut [0.0; FEW]),
            [f32s, f64s] => with_buffers(f32s, f64s, run),
        }
    }
}

impl Registers<'_> {
    fn f32(&self, register: Register) -> f32 {
        self.f32s[register.index as usize].get()
    }

    fn f64(&self, register: Register) -> f64 {
        self.f64s[register.index as usize].get()
    }

    fn set(&self, register: Register, value: f64) {
        if register.is_f64 {
            self.f64s[register.index as usize].set(value);
        } else {
            self.f32s[register.index as usize].set(value as f32);
        }
    }

    fn run(&self, plan: &Plan, bindings: &Bindings, point: [f64; 4]) {
        for (_, step) in &plan.steps {
            match *step {
                Step::Constant(index, to) => self.set(to, bindings.values[index as usize]),
                Step::Input(input, to) => self.set(to, point[usize::from(input)]),
                Step::Convert(from, to) if to.is_f64 => self.set(to, self.f32(from).into()),
                Step::Convert(from, to) => self.set(to, self.f64(from)),
                Step::Arithmetic(operation, from, to) if to.is_f64 => {
                    self.set(to, operation.apply_f64(each!(|i| self.f64(from[i]))))
                }
                Step::Arithmetic(operation, from, to) => self.f32s[to.index as usize]
                    .set(operation.on::<Scalar>(each!(|i| self.f32(from[i]).into())).0),
                Step::Source(ref step) => self.source(step, bindings.seed),
                Step::Broadcast(..) => unreachable!("a single sample has no axes"),
            }
        }
    }

    fn source(&self, step: &SourceStep, seed: u32) {
        // The axes' values, their cells, and the controls.
        let numbers = [const { Cell::new(0.0) }; 11];
        let put = |index: usize, number: f32| {
            numbers[index].set(number);
            Stream::new(&numbers[index..], false)
        };
        let axes = each!(|a| match step.arguments.get(a) {
            Some(&Argument { from, scale, shift, fit }) if from.is_f64 => {
                let x = self.f64(from) * scale.map_or(1.0, |r| self.f64(r))
                    + shift.map_or(-0.0, |r| self.f64(r));
                let (cell, fraction) = fit.locate_f64(step.kernel.modes[a], x);
                Axis {
                    cells: Some(put(4 + a, f32::from_bits(cell as u32))),
                    fit,
                    ..Axis::of(put(a, fraction))
                }
            }
            Some(&Argument { from, scale, shift, fit }) => {
                let (scale, shift) =
                    (scale.map_or(1.0, |r| self.f32(r)), shift.map_or(-0.0, |r| self.f32(r)));
                Axis { values: put(a, self.f32(from)), cells: None, scale, shift, fit }
            }
            None => Axis::of(put(a, 0.0)),
        });
        let controls = each!(|c| put(8 + c, step.controls[c].map_or(0.0, |from| self.f32(from))));
        let inputs = Inputs { seed: seed.wrapping_add(step.salt), axes, controls };
        for (number, target) in
            scalar::numbers(&step.kernel, &inputs, 0).into_iter().zip(&step.targets)
        {
            let Some(Target { to, gain, base }) = *target else { continue };
            let scaled = gain.map_or(number, |gain| number * self.f32(gain));
            self.f32s[to.index as usize].set(base.map_or(scaled, |base| self.f32(base) + scaled));
        }
    }
}
