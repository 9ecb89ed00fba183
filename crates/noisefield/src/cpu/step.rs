//! The steps of a plan.

use std::ops::{Add, Mul};

use super::source::Routine;
use crate::graph::Index;
use crate::noise::{Fit, MAX_CONTROLS, Noise, Order, Outline};
use crate::primitive::{Binary, Unary};

/// A bit for each axis of a tile along which a value varies. Lanes lie along the first.
pub(super) type Axes = u8;

/// Room for one value over a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Register {
    /// Counts among registers of the same axes and width. Until a plan hands those out, it is the
    /// instruction whose value this is.
    pub index: u32,
    pub axes: Axes,
    pub wide: bool,
}

/// Work on each sample alone.
#[derive(Clone, Copy, Debug)]
pub(super) enum Arithmetic {
    Unary(Unary),
    Binary(Binary),
    Select,
    /// `a * b + c`, rounded twice.
    MulAdd,
    /// `min(max(a, b), c)`.
    Clamp,
    /// `a`, [at least](Binary::AtLeast) `b` and at most `c`.
    Between,
}

impl Arithmetic {
    #[inline]
    pub(super) fn apply(self, [a, b, c]: [f32; 3]) -> f32 {
        match self {
            Self::Unary(op) => op.apply(a),
            Self::Binary(op) => op.apply(a, b),
            Self::Select => [b, c][usize::from(a == 0.0)],
            Self::MulAdd => a * b + c,
            Self::Clamp => Binary::Min.apply(Binary::Max.apply(a, b), c),
            Self::Between => Binary::AtMost.apply(Binary::AtLeast.apply(a, b), c),
        }
    }

    #[inline(always)]
    pub(super) fn apply_wide(self, [a, b, c]: [f64; 3]) -> f64 {
        match self {
            Self::Unary(op) => op.apply_wide(a),
            Self::Binary(op) => op.apply_wide(a, b),
            Self::Select if a == 0.0 => c,
            Self::Select => b,
            Self::MulAdd => a * b + c,
            Self::Clamp => Binary::Min.apply_wide(Binary::Max.apply_wide(a, b), c),
            Self::Between => Binary::AtMost.apply_wide(Binary::AtLeast.apply_wide(a, b), c),
        }
    }
}

/// The most numbers that one run of a kernel gives: a value and four slopes.
pub(super) const MAX_PARTS: usize = 5;

#[derive(Debug)]
pub(super) enum Step {
    /// The bound value of an instruction.
    Constant(Index, Register),
    Input(u8, Register),
    /// Repeats the first along the axes that only the second has.
    Spread(Register, Register),
    Widen(Register, Register),
    Narrow(Register, Register),
    /// Operands that it does not need repeat the first.
    Arithmetic(Arithmetic, [Register; 3], Register),
    Source(Box<SourceStep>),
}

/// One run of a kernel.
#[derive(Debug)]
pub(super) struct SourceStep {
    pub noise: Noise,
    pub salt: u32,
    pub order: Order,
    pub arguments: Vec<Argument>,
    pub outline: Outline,
    pub controls: [Option<Register>; MAX_CONTROLS],
    /// Where each of the order's numbers goes, if it is wanted.
    pub targets: [Option<Target>; MAX_PARTS],
    /// Whether each argument follows an axis of its own, the first along the lanes.
    pub tabled: bool,
    /// What to interpret, if some machine has no compiled code for this order.
    pub routine: Option<&'static Routine>,
}

/// A coordinate: `from * scale + shift`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Argument {
    pub from: Register,
    pub scale: Option<Register>,
    pub shift: Option<Register>,
    pub fit: Fit,
}

impl Argument {
    /// Its value, given those of registers.
    #[inline]
    pub(super) fn value<T: Add<Output = T> + Mul<Output = T> + Copy>(
        &self,
        read: impl Fn(Register) -> T,
    ) -> T {
        let from = read(self.from);
        let scaled = self.scale.map_or(from, |scale| from * read(scale));
        self.shift.map_or(scaled, |shift| scaled + read(shift))
    }
}

/// `to = base + gain * result`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub to: Register,
    pub gain: Option<Register>,
    pub base: Option<Register>,
}

/// How a step uses a value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// Read at each of the step's samples.
    Sample,
    /// Read along whatever axes it has.
    Table,
    Result,
}

impl Step {
    /// Shows `visit` each operand that a result may be written over, with that result.
    pub(super) fn overwrites(&self, mut visit: impl FnMut(Register, Register)) {
        match self {
            Self::Arithmetic(_, operands, to) => {
                operands.iter().for_each(|operand| visit(*operand, *to))
            }
            Self::Source(source) => {
                let targets = || source.targets.iter().flatten();
                for target in targets() {
                    // Results are stored one after another, so what another reads must outlive this one.
                    let alone = targets().filter(|other| other.base == target.base).count() == 1
                        && targets().all(|other| other.gain != target.base);
                    target
                        .base
                        .into_iter()
                        .filter(|_| alone)
                        .for_each(|base| visit(base, target.to));
                }
            }
            _ => {}
        }
    }

    /// Shows `visit` each value that the step names, results last.
    pub(super) fn values(&mut self, mut visit: impl FnMut(Role, &mut Register)) {
        match self {
            Self::Constant(_, to) | Self::Input(_, to) => visit(Role::Result, to),
            Self::Spread(from, to) | Self::Widen(from, to) | Self::Narrow(from, to) => {
                visit(Role::Table, from);
                visit(Role::Result, to);
            }
            Self::Arithmetic(_, operands, to) => {
                operands.iter_mut().for_each(|operand| visit(Role::Sample, operand));
                visit(Role::Result, to);
            }
            Self::Source(source) => {
                for target in source.targets.iter_mut().flatten() {
                    target.base.iter_mut().for_each(|base| visit(Role::Sample, base));
                    target.gain.iter_mut().for_each(|gain| visit(Role::Table, gain));
                }
                for argument in &mut source.arguments {
                    visit(
                        if source.tabled { Role::Table } else { Role::Sample },
                        &mut argument.from,
                    );
                    argument
                        .scale
                        .iter_mut()
                        .chain(&mut argument.shift)
                        .for_each(|term| visit(Role::Table, term));
                }
                source
                    .controls
                    .iter_mut()
                    .flatten()
                    .for_each(|control| visit(Role::Sample, control));
                source
                    .targets
                    .iter_mut()
                    .flatten()
                    .for_each(|target| visit(Role::Result, &mut target.to));
            }
        }
    }
}
