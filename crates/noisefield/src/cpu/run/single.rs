//! Evaluating one point, where a tile's set-up would cost more than the work.

use super::memory::with_buffers;
use super::tape::{Bindings, Tape};
use super::{lazy, scalar};
use crate::cpu::buffer::{Slots, slots};
use crate::cpu::plan::{Plan, Register, Shape, Step};
use crate::lanes::{Scalar, each};

/// A number in each register.
struct Registers<'a> {
    f32s: Slots<'a>,
    f64s: Slots<'a, f64>,
}

impl Tape {
    /// Writes the first `out.len()` channels at `point`.
    pub(crate) fn sample(&self, bindings: &Bindings, point: &[f64; 4], out: &mut [f32]) {
        const FEW: usize = 32;
        const MANY: usize = 512;
        let plan = self.plan(Shape::SINGLE, 1);
        if let Some(flow) = &plan.dataflow {
            return lazy::single(flow, bindings, self.proofs(plan, bindings), *point, out);
        }
        let mut run = |f32s: &mut [f32], f64s: &mut [f64]| {
            let registers = Registers { f32s: slots(f32s), f64s: slots(f64s) };
            registers.run(plan, bindings, point);
            out.iter_mut().zip(&plan.outputs).for_each(|(out, &from)| *out = registers.f32(from));
        };
        match plan.registers.map(|by_axes| by_axes[0] as usize) {
            [..=FEW, 0] => run(&mut [0.0; FEW], &mut []),
            [..=MANY, ..=FEW] => run(&mut [0.0; MANY], &mut [0.0; FEW]),
            [..=MANY, ..=MANY] => run(&mut [0.0; MANY], &mut [0.0; MANY]),
            [f32s, f64s] => with_buffers(f32s, f64s, |f32s, f64s, _| run(f32s, f64s)),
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

    fn run(&self, plan: &Plan, bindings: &Bindings, point: &[f64; 4]) {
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
                Step::Source(ref step) => scalar::source(
                    step,
                    bindings.seed,
                    |from| self.f32(from),
                    |from| self.f64(from),
                    |to, number| self.f32s[to.index as usize].set(number),
                ),
                Step::Read(ref step) => {
                    let number = bindings.read(step, step.from.map(|from| self.f32(from)));
                    self.f32s[step.to.index as usize].set(number)
                }
                Step::Broadcast(..) => unreachable!("a single sample has no axes"),
            }
        }
    }
}
