//! Evaluating one point, where a tile's set-up would cost more than the work.

use super::memory::with_buffers;
use super::plan::Plan;
use super::source::lone;
use super::step::{Register, SourceStep, Step, Target};
use super::{Bindings, Shape, Tape};
use crate::lanes::{Float, Scalar, each};
use crate::noise::{Operands, Place, Ruler, Seed};

/// A number in each register.
struct Registers<'a> {
    narrow: &'a mut [f32],
    wide: &'a mut [f64],
}

impl Tape {
    /// Writes the first `out.len()` channels at `point`.
    pub(crate) fn sample(&self, bindings: &Bindings, point: [f64; 4], out: &mut [f32]) {
        const FEW: usize = 32;
        const MANY: usize = 512;
        let plan = self.plan(Shape::SINGLE);
        let mut run = |narrow: &mut [f32], wide: &mut [f64]| {
            let mut registers = Registers { narrow, wide };
            registers.run(plan, bindings, point);
            for (out, output) in out.iter_mut().zip(&plan.outputs) {
                *out = registers.narrow[output.index as usize];
            }
        };
        match plan.registers.map(|by_axes| by_axes[0] as usize) {
            [..=FEW, 0] => run(&mut [0.0; FEW], &mut []),
            [..=MANY, ..=FEW] => run(&mut [0.0; MANY], &mut [0.0; FEW]),
            [narrow, wide] => with_buffers(narrow, wide, run),
        }
    }
}

impl Registers<'_> {
    fn narrow(&self, register: Register) -> f32 {
        self.narrow[register.index as usize]
    }

    fn wide(&self, register: Register) -> f64 {
        self.wide[register.index as usize]
    }

    fn set(&mut self, register: Register, value: f64) {
        if register.wide {
            self.wide[register.index as usize] = value;
        } else {
            self.narrow[register.index as usize] = value as f32;
        }
    }

    fn run(&mut self, plan: &Plan, bindings: &Bindings, point: [f64; 4]) {
        for (_, step) in &plan.steps {
            match *step {
                Step::Constant(index, to) => self.set(to, bindings.values[index as usize]),
                Step::Input(input, to) => self.set(to, point[usize::from(input)]),
                Step::Widen(from, to) => self.set(to, self.narrow(from).into()),
                Step::Narrow(from, to) => self.set(to, self.wide(from)),
                Step::Arithmetic(operation, operands, to) if to.wide => {
                    let operands = each!(|index| self.wide(operands[index]));
                    self.wide[to.index as usize] = operation.apply_wide(operands);
                }
                Step::Arithmetic(operation, operands, to) => {
                    let operands = each!(|index| self.narrow(operands[index]));
                    self.narrow[to.index as usize] = operation.apply(operands);
                }
                Step::Source(ref step) => self.source(step, bindings.seed),
                Step::Spread(..) => unreachable!("a single sample has no axes"),
            }
        }
    }

    fn source(&mut self, step: &SourceStep, seed: u32) {
        let (ruler, place) = (
            Ruler { scale: Float(1.0), periods: None },
            Place { cell: 0.into(), fraction: Float(0.0) },
        );
        let mut operands = Operands::<Scalar, 4> {
            seed: Seed::new(seed.wrapping_add(step.salt).into()),
            rulers: [ruler; 4],
            places: [place; 4],
            controls: each!(|c| Float(step.controls[c].map_or(0.0, |from| self.narrow(from)))),
        };
        for (axis, argument) in step.arguments.iter().enumerate().take(4) {
            let (ruler, reading) = (Ruler::new(argument.fit), step.outline.readings[axis]);
            operands.rulers[axis] = ruler;
            operands.places[axis] = if argument.from.wide {
                let (cell, fraction) =
                    argument.fit.locate_wide(reading, argument.value(|r| self.wide(r)));
                Place { cell: cell.into(), fraction: fraction.into() }
            } else {
                ruler.locate(reading, argument.value(|from| self.narrow(from)).into())
            };
        }
        for (number, target) in lone::numbers(step, &operands).into_iter().zip(&step.targets) {
            let Some(Target { to, gain, base }) = *target else { continue };
            let scaled = gain.map_or(number, |gain| number * self.narrow(gain));
            self.narrow[to.index as usize] = base.map_or(scaled, |base| self.narrow(base) + scaled);
        }
    }
}
