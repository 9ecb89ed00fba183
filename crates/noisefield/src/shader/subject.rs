//! What is printed.

use crate::graph::{Graph, Id};
use crate::{Param, Stage};

/// What a shader needs to know of a field.
pub(crate) struct Subject<'a> {
    pub recipe: &'a str,
    pub graph: &'a Graph,
    pub outputs: &'a [Id],
    /// The stages whose components the outputs are, if the caller chose them.
    pub chosen: &'a [String],
    pub stages: &'a [Stage],
    /// The components of all stages in turn.
    pub stage_nodes: &'a [Id],
    pub params: &'a [Param],
    pub seed: u32,
    /// The values that a picture shows as black and white, for each output.
    pub ranges: &'a [(f32, f32)],
}
