//! A source's step at one point.

use crate::cpu::kernel::{Read, load_axes, scalar, without_axes};
use crate::cpu::plan::{Argument, Register, SourceStep, Target};
use crate::lanes::inlined;
use crate::noise::{AxisMapping, Position, Seed};

/// Reads registers through `f32` and `f64`, and hands `set` each result.
#[inline(always)]
pub(super) fn source(
    step: &SourceStep,
    seed: u32,
    f32: impl Fn(Register) -> f32,
    f64: impl Fn(Register) -> f64,
    set: impl Fn(Register, f32),
) {
    let axis = inlined!(|a: usize| {
        let Argument { from, scale, shift, fit } = step.arguments[a];
        let read = if from.is_f64 {
            let x = f64(from) * scale.map_or(1.0, &f64) + shift.map_or(-0.0, &f64);
            let (cell, fraction) = fit.locate_f64(step.kernel.modes[a], x);
            Read::Split(Position { cell: cell.into(), fraction: fraction.into() })
        } else {
            let scaled = scale.map_or(f32(from), |scale| f32(from) * f32(scale));
            Read::Number(shift.map_or(scaled, |shift| scaled + f32(shift)).into())
        };
        (AxisMapping::new(fit), read)
    });
    let (seed, control) = (Seed::new(seed.wrapping_add(step.salt).into()), |c: usize| {
        step.controls[c].map_or(0.0, &f32).into()
    });
    let mut operands = without_axes(seed, control);
    load_axes(&mut operands, (step.kernel.modes, step.arguments.len()), axis);
    for (&number, target) in scalar::numbers(&step.kernel, &operands).iter().zip(&step.targets) {
        let Some(Target { to, gain, base }) = *target else { continue };
        let scaled = gain.map_or(number, |gain| number * f32(gain));
        set(to, base.map_or(scaled, |base| f32(base) + scaled));
    }
}
