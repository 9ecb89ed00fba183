//! What is known of each node while an expression is being tiled.

use hashbrown::HashMap;

use crate::error::Span;
use crate::graph::{Graph, Id};

/// How far a value advances across a tile along each input: constants, or tables by octave.
pub(super) type Advance = [Id; 4];

/// The use of an input that keeps a value from repeating.
#[derive(Clone, Copy)]
pub(super) struct Blame {
    pub input: u8,
    /// The operation that reads the input, once there is one.
    pub span: Option<Span>,
}

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Repeats,
    /// Repeats but for a steady advance. None is to blame if that comes from cellular centres.
    Advances(Advance, Option<Blame>),
    Broken(Blame),
}

/// A node as it is inside the tile.
#[derive(Clone, Copy)]
pub(super) struct Tiled {
    pub id: Id,
    pub shape: Shape,
}

pub(super) struct Tiler<'a> {
    pub graph: &'a mut Graph,
    /// 0 along the inputs that do not repeat.
    pub sizes: [f64; 4],
    pub wrapped: [Id; 4],
    pub zero: Id,
    /// The relative error that rounding alone explains.
    pub rounding: f64,
    pub done: HashMap<Id, Tiled>,
    /// The terms that advance in steps, for each new node that advances and has some.
    pub stairs: HashMap<Id, Vec<Stair>>,
    /// The first complaint about each place in the text.
    pub warnings: HashMap<Span, String>,
}

/// A term `weight * node` of a sum, where the node advances in steps.
#[derive(Clone, Copy)]
pub(super) struct Stair {
    pub node: Id,
    /// The node's own, in whole numbers.
    pub advance: Advance,
    pub weight: Id,
}
