//! What a graph is made of.

use std::ops::Range;

use crate::error::Span;
use crate::noise::cellular::{Cellular, Feature};
use crate::noise::{Noise, Source};
use crate::primitive::{Binary, Unary};
use crate::raster::{Method, Read};

/// A node's place in its graph. Operands come before their users.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(pub(super) u32);

impl Id {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a node computes from its operands.
///
/// A loop is known by its level, which is one more than that of the deepest loop it rescales, so
/// equal fractals share their nodes. A node with a level among its [`Node::levels`] has a value
/// for each octave of the nearest [`Op::Fold`] of that level around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    /// The bits of an `f64`.
    Constant(u64),
    Param(u32),
    Input(u8),
    Unary(Unary),
    Binary(Binary),
    /// The second operand where the first is not zero, else the third.
    Select,
    /// Its operand: a constant that a built-in combines with others to weigh a source's result.
    /// Under `precision double`, which alone has these, that arithmetic is no wider than its use.
    Coefficient,
    /// The operands are those of a [`SourceNode`].
    Source(Source),
    /// A stored grid, of its arguments over the whole area. It has no value, and depends on no input.
    Raster(RasterNode),
    /// The third operand, a raster, at the first two.
    Read(Read),
    /// One operand for each octave: a constant, or a table of a lower level.
    Table {
        level: u8,
    },
    /// A variable of a loop. Its operands are never evaluated: they are what its value depends on,
    /// so that a pass which changes or follows them does the same for it.
    State {
        level: u8,
        slot: u32,
    },
    /// A loop. The operands come in threes: a state, its first value, and its next one. The
    /// result is the first state after `count` octaves.
    Fold {
        level: u8,
        count: u8,
    },

    // None of the rest is left in a resolved graph.
    /// One axis of the nearest cellular point. The source is that axis's `CenterCell`.
    Center(Source),
    /// Its operand, as something that `Diff` can take a slope by.
    Mark {
        level: u8,
        axis: u8,
    },
    /// The first operand, with the derivatives of the second, which equals it but for ties.
    Surrogate,
    /// Its operand, a place on a lattice that is built of arithmetic. `Tile` fits whole cells of it.
    Cells,
    /// Its operand, which fractals leave alone.
    Hold,
    /// The first operand, with the other four in place of the inputs.
    At,
    Reseed(u32),
    Diff(Variable),
    /// The first operand, repeating after the other four, which are constants.
    Tile,
}

impl Op {
    /// A number that equal operations share, and few others. It is far quicker than a derived hash.
    pub(super) fn digest(self) -> u64 {
        let (kind, detail) = match self {
            Self::Constant(bits) => return bits,
            Self::Param(index) => (1, index),
            Self::Unary(op) => (2, op as u32),
            Self::Binary(op) => (3, op as u32),
            Self::State { slot, .. } => (4, slot),
            Self::Reseed(offset) => (5, offset),
            Self::Input(input) => (6, input.into()),
            // Each of the rest has few forms, so its operands tell it apart well enough.
            _ => (7, 0),
        };
        kind << 32 | u64::from(detail)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RasterNode {
    Image {
        number: u8,
        channel: u8,
    },
    /// On the area's lattice of `size` samples along x. Without an area, it probes the endless field.
    Computed {
        method: Method,
        size: u32,
        wraps: [bool; 2],
    },
}

impl RasterNode {
    /// Whether it is a table of a field's values, and no map of them.
    pub(crate) fn is_table(self) -> bool {
        matches!(self, Self::Computed { method: Method::Quantiles(_), .. })
    }
}

/// What a slope is taken by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Variable {
    Input(u8),
    Mark { level: u8, axis: u8 },
}

/// An operation, and a summary of all that is under it, by which passes skip whole subgraphs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub op: Op,
    /// Where it was first written.
    pub span: Span,
    /// A bit for each input that it depends on.
    pub inputs: u8,
    /// A bit for each level of loop whose octave it depends on.
    pub levels: u32,
    pub has_param: bool,
    pub has_source: bool,
    pub has_quantile: bool,
    pub has_at: bool,
    pub has_coefficient: bool,
    /// Whether it holds an operation that a resolved graph lacks.
    pub unresolved: bool,
    /// The level that a fractal of it takes, if it has a source to rescale.
    pub fractal_level: Option<u8>,
    pub(super) first_operand: u32,
    pub(super) operand_count: u32,
}

impl Node {
    /// Whether it is arithmetic on positions, constants and params alone, which `precision double`
    /// does in 64 bits wherever it leads.
    pub(crate) fn is_plain_arithmetic(&self) -> bool {
        !self.has_source && self.levels == 0 && (self.inputs != 0 || !self.has_coefficient)
    }

    /// Whether it depends on the octave of the loop of `level`.
    pub(crate) fn varies_with(&self, level: u8) -> bool {
        self.levels >> level & 1 == 1
    }

    /// Where its operands lie among the graph's.
    pub(super) fn operand_places(&self) -> Range<usize> {
        self.first_operand as usize..(self.first_operand + self.operand_count) as usize
    }
}

/// The operands of a source, by name. Entries that the source lacks mean nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SourceNode {
    pub source: Source,
    /// Whether this is an [`Op::Center`].
    pub is_center: bool,
    pub coordinates: [Id; 4],
    pub controls: [Id; 3],
    /// A constant or a table.
    pub salt: Id,
    /// Constants or tables.
    pub periods: [Id; 4],
}

impl SourceNode {
    pub(super) fn new(op: Op, operands: &[Id]) -> Option<Self> {
        let (Op::Source(source) | Op::Center(source)) = op else { return None };
        let (coordinates, rest) = operands.split_at(source.dimensions.into());
        let (controls, rest) = rest.split_at(source.noise.controls());
        Some(Self {
            source,
            is_center: matches!(op, Op::Center(_)),
            coordinates: padded(coordinates),
            controls: padded(controls),
            salt: rest[0],
            periods: padded(&rest[1..]),
        })
    }

    pub(crate) fn dimensions(&self) -> usize {
        self.source.dimensions.into()
    }

    /// The axis that it gives, if this is an [`Op::Center`].
    pub(super) fn center_axis(&self) -> Option<usize> {
        match self.source.noise {
            Noise::Cellular(Cellular(Feature::CenterCell(axis), _)) if self.is_center => {
                Some(axis.into())
            }
            _ => None,
        }
    }

    /// The two sources that an [`Op::Center`] is made of: its cell and its fraction.
    pub(super) fn center_parts(&self) -> [Self; 2] {
        let mut parts = [Self { is_center: false, ..*self }; 2];
        if let Noise::Cellular(Cellular(Feature::CenterCell(axis), metric)) = self.source.noise {
            parts[1].source.noise =
                Noise::Cellular(Cellular(Feature::CenterFraction(axis), metric));
        }
        parts
    }

    /// The coordinates and then the controls: the operands that a `Partial` counts.
    pub(crate) fn arguments(&self) -> impl Iterator<Item = Id> + use<> {
        let coordinates = self.coordinates.into_iter().take(self.dimensions());
        coordinates.chain(self.controls.into_iter().take(self.source.noise.controls()))
    }
}

/// `ids`, filled up to an array's length.
pub(crate) fn padded<const N: usize>(ids: &[Id]) -> [Id; N] {
    std::array::from_fn(|index| ids.get(index).copied().unwrap_or_default())
}
