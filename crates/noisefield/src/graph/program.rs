//! A finished graph with its loops unrolled: what the CPU and the bounds read.

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::error::Span;
use crate::grid::Grid;
use crate::interval::Interval;
use crate::noise::Source;
use crate::primitive::{Binary, Unary};
use crate::raster::{Digest, Lattice, Method, Read, Texels};

/// The place of an instruction in its [`Program`].
pub(crate) type Index = u32;

/// Straight-line code. Operands come before their users, equal instructions are shared, and
/// every instruction leads to an output.
#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub instructions: Vec<Instruction>,
    /// One for each channel, none of them 64-bit.
    pub outputs: Vec<Index>,
}

/// One scalar operation.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Instruction {
    pub operation: Operation,
    /// Whether the result is `f64`. Operands have the same width, except where an operation says so.
    pub is_f64: bool,
}

/// What an instruction computes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Operation {
    /// Rounded to `f32` unless 64-bit, as are params and inputs.
    Constant(f64),
    Param(u32),
    /// x, y, z or t, as 0 to 3.
    Input(u8),
    /// An `f32` operand as `f64`.
    ToF64(Index),
    /// An `f64` operand, rounded to `f32`.
    ToF32(Index),
    Unary(Unary, Index),
    Binary(Binary, Index, Index),
    /// The second operand where the first is not zero, else the third.
    Select(Index, Index, Index),
    Source(Box<SourceCall>),
    Read(Box<ReadCall>),
}

impl Program {
    /// The raster of each read.
    pub(crate) fn rasters(&self) -> impl Iterator<Item = &Arc<Raster>> {
        self.instructions.iter().filter_map(|each| match &each.operation {
            Operation::Read(call) => Some(&call.raster),
            _ => None,
        })
    }
}

impl Instruction {
    /// Its result, given those of the instructions before it. That of a source or a read is NaN.
    pub(crate) fn evaluate(&self, earlier: &[f64], params: &[f64], point: &[f64; 4]) -> f64 {
        let at = |index: Index| earlier[index as usize];
        let value = match self.operation {
            Operation::Constant(value) => value,
            Operation::Param(index) => params[index as usize],
            Operation::Input(input) => point[usize::from(input)],
            Operation::ToF64(a) | Operation::ToF32(a) => at(a),
            Operation::Unary(op, a) if self.is_f64 => op.apply_f64(at(a)),
            Operation::Unary(op, a) => op.apply(at(a) as f32).into(),
            Operation::Binary(op, a, b) if self.is_f64 => op.apply_f64(at(a), at(b)),
            Operation::Binary(op, a, b) => op.apply(at(a) as f32, at(b) as f32).into(),
            Operation::Select(condition, yes, no) => {
                at(if at(condition) == 0.0 { no } else { yes })
            }
            Operation::Source(_) | Operation::Read(_) => f64::NAN,
        };
        if self.is_f64 { value } else { (value as f32).into() }
    }
}

impl Operation {
    /// The instructions that it reads.
    pub(crate) fn operands(&self) -> impl Iterator<Item = Index> {
        let (own, count, of_source) = match *self {
            Self::Constant(_) | Self::Param(_) | Self::Input(_) => ([0; 3], 0, &[][..]),
            Self::ToF64(a) | Self::ToF32(a) | Self::Unary(_, a) => ([a; 3], 1, &[][..]),
            Self::Binary(_, a, b) => ([a, b, b], 2, &[][..]),
            Self::Select(a, b, c) => ([a, b, c], 3, &[][..]),
            Self::Source(ref call) => ([0; 3], call.operands.len(), &call.operands[..]),
            Self::Read(ref call) => ([0; 3], 2, &call.operands[..]),
        };
        (0..count)
            .map(move |index| of_source.get(index).map_or_else(|| own[index], |&operand| operand))
    }
}

/// A use of a noise. The result is never 64-bit.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SourceCall {
    pub source: Source,
    /// The coordinates, all 64-bit or none, then the controls, never 64-bit.
    pub operands: Vec<Index>,
    /// Added to the field's seed.
    pub salt: u32,
    /// Whole units by axis, 0 for none.
    pub periods: [u32; 4],
}

/// A read of a raster. Neither its coordinates nor its result are 64-bit.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ReadCall {
    pub read: Read,
    pub raster: Arc<Raster>,
    pub operands: [Index; 2],
}

/// What a stored grid is made of, whatever the seed.
pub(crate) struct Raster {
    /// Counts those of one graph. It is above the numbers of all that feed it.
    pub number: usize,
    pub span: Span,
    pub origin: Origin,
    /// What holds its texels at any seed, by each set of rules, once that has been asked.
    pub ranges: [OnceLock<Interval>; 2],
}

pub(crate) enum Origin {
    Image(Arc<Texels>),
    Computed(Computation),
}

/// How far from the origin an endless field is probed: over three thousand features of 10,000 units
/// across, while 64 bits still place a sample finely among those of 0.01.
pub(crate) const PROBE_REACH: f64 = (1 << 24) as f64;

pub(crate) struct Computation {
    pub method: Method,
    pub lattice: Lattice,
    /// Where the arguments are sampled, unless that is at probes within [`PROBE_REACH`].
    pub grid: Option<Grid>,
    /// It has an output for each argument, and no params.
    pub arguments: Arc<Program>,
    /// Whether each argument depends on the position.
    pub varies: Vec<bool>,
    /// Of all the above.
    pub digest: Digest,
    pub uses_seed: bool,
}

impl Computation {
    /// The columns and rows of the result.
    pub(crate) fn size(&self) -> [usize; 2] {
        match self.method {
            Method::Quantiles(count) => [count.into(), 1],
            _ => self.lattice.size,
        }
    }
}

impl Raster {
    pub(super) fn new(number: usize, span: Span, origin: Origin) -> Self {
        Self { number, span, origin, ranges: Default::default() }
    }

    pub(crate) fn computation(&self) -> Option<&Computation> {
        if let Origin::Computed(how) = &self.origin { Some(how) } else { None }
    }

    /// The rasters that its arguments read.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Arc<Self>> {
        self.computation().into_iter().flat_map(|how| how.arguments.rasters())
    }

    pub(crate) fn uses_seed(&self) -> bool {
        self.computation().is_some_and(|how| how.uses_seed)
    }

    pub(super) fn digest(&self) -> Digest {
        match &self.origin {
            Origin::Image(texels) => texels.digest(),
            Origin::Computed(how) => how.digest,
        }
    }
}

impl PartialEq for Raster {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl fmt::Debug for Raster {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Raster({})", self.number)
    }
}
