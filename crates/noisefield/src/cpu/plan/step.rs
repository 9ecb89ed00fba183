//! The steps of a plan.

use crate::cpu::buffer::Axes;
use crate::cpu::kernel::Profile;
use crate::graph::Index;
use crate::lanes::{Float, Lanes, Real};
use crate::noise::{Fit, MAX_CONTROLS, MAX_PARTS, Order};
use crate::primitive::{Binary, Unary};
use crate::raster::Read;

/// Room for one value over a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Register {
    /// Counts among registers of the same axes and width. Until a plan hands those out, it is the
    /// instruction whose value this is.
    pub index: u32,
    pub axes: Axes,
    pub is_f64: bool,
}

/// Work on each sample alone.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Arithmetic {
    Unary(Unary),
    Binary(Binary),
    Select,
    /// `a * b + c`, rounded twice.
    MulAdd,
    /// `min(max(a, b), c)`.
    Clamp,
    /// `a`, [at least](Binary::AtLeast) `b` and at most `c`.
    Between,
    /// `(a - b) / c`, where `c` is a constant.
    Share,
    /// `a * a * (a * b + c)`, the curve of `smoothstep`.
    Hermite,
}

impl Arithmetic {
    #[inline(always)]
    pub(crate) fn on<L: Lanes>(self, [a, b, c]: [Float<L>; 3]) -> Float<L> {
        match self {
            Self::Unary(op) => op.on(a),
            Self::Binary(op) => op.on(a, b),
            Self::Select => Float::select(a.equal(0.0), c, b),
            Self::MulAdd => a * b + c,
            Self::Share => (a - b) / c,
            Self::Hermite => a * a * (a * b + c),
            Self::Clamp => Binary::Min.on(Binary::Max.on(a, b), c),
            Self::Between => Binary::AtMost.on(Binary::AtLeast.on(a, b), c),
        }
    }

    #[inline(always)]
    pub(crate) fn apply_f64(self, [a, b, c]: [f64; 3]) -> f64 {
        match self {
            Self::Unary(op) => op.apply_f64(a),
            Self::Binary(op) => op.apply_f64(a, b),
            Self::Select if a == 0.0 => c,
            Self::Select => b,
            Self::MulAdd => a * b + c,
            Self::Share => (a - b) / c,
            Self::Hermite => a * a * (a * b + c),
            Self::Clamp => Binary::Min.apply_f64(Binary::Max.apply_f64(a, b), c),
            Self::Between => Binary::AtMost.apply_f64(Binary::AtLeast.apply_f64(a, b), c),
        }
    }
}

#[derive(Debug)]
pub(crate) enum Step {
    /// The bound value of an instruction.
    Constant(Index, Register),
    Input(u8, Register),
    /// Repeats the first along the axes that only the second has.
    Broadcast(Register, Register),
    /// From `f32` to `f64`, or back.
    Convert(Register, Register),
    /// Operands that it does not need repeat the first.
    Arithmetic(Arithmetic, [Register; 3], Register),
    Source(Box<SourceStep>),
    Read(ReadStep),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ReadStep {
    pub read: Read,
    /// The raster's number.
    pub raster: u16,
    pub from: [Register; 2],
    pub to: Register,
    /// Whether the first coordinate lies along the lanes alone, and the second across them.
    pub is_straight: bool,
}

/// One run of a kernel.
#[derive(Debug)]
pub(crate) struct SourceStep {
    pub kernel: Profile,
    pub salt: u32,
    pub arguments: Vec<Argument>,
    pub controls: [Option<Register>; MAX_CONTROLS],
    /// Where each of the order's numbers goes, if it is wanted.
    pub targets: [Option<Target>; MAX_PARTS],
    /// Whether each argument follows an axis of its own, the first along the lanes.
    pub is_straight: bool,
}

/// A coordinate: `from * scale + shift`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Argument {
    pub from: Register,
    pub scale: Option<Register>,
    pub shift: Option<Register>,
    pub fit: Fit,
}

/// `to = base + gain * result`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub to: Register,
    pub gain: Option<Register>,
    pub base: Option<Register>,
}

/// How a step uses a value.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// Read at each of the step's samples.
    Sample,
    /// Read along whatever axes it has.
    Table,
    Result,
}

impl Step {
    /// About how many operations it takes for a sample.
    pub(crate) fn cost(&self) -> f64 {
        match self {
            Self::Constant(..) | Self::Input(..) => 0.0,
            Self::Source(source) => {
                let Profile { noise, dimensions, order, .. } = source.kernel;
                noise.facts().cost[dimensions - 1] as f64
                    * if order == Order::Value { 1.0 } else { 2.5 }
            }
            Self::Read(step) => step.read.cost() as f64,
            Self::Broadcast(..) | Self::Convert(..) | Self::Arithmetic(..) => 3.0,
        }
    }

    /// Shows `visit` each operand that a result may be written over, with that result.
    pub(crate) fn overwrites(&self, mut visit: impl FnMut(Register, Register)) {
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
    pub(crate) fn values(&mut self, mut visit: impl FnMut(Role, &mut Register)) {
        match self {
            Self::Constant(_, to) | Self::Input(_, to) => visit(Role::Result, to),
            Self::Broadcast(from, to) | Self::Convert(from, to) => {
                visit(Role::Table, from);
                visit(Role::Result, to);
            }
            Self::Arithmetic(_, operands, to) => {
                operands.iter_mut().for_each(|operand| visit(Role::Sample, operand));
                visit(Role::Result, to);
            }
            Self::Read(step) => {
                let role = if step.is_straight { Role::Table } else { Role::Sample };
                step.from.iter_mut().for_each(|coordinate| visit(role, coordinate));
                visit(Role::Result, &mut step.to);
            }
            Self::Source(source) => {
                for target in source.targets.iter_mut().flatten() {
                    target.base.iter_mut().for_each(|base| visit(Role::Sample, base));
                    target.gain.iter_mut().for_each(|gain| visit(Role::Table, gain));
                }
                for argument in &mut source.arguments {
                    visit(
                        if source.is_straight { Role::Table } else { Role::Sample },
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
