//! What is printed.

use std::sync::Arc;

use crate::graph::{Graph, Id};
use crate::raster::Texels;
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
    /// All that the outputs read.
    pub rasters: Vec<Stored>,
}

/// A raster at the field's seed.
pub(crate) struct Stored {
    pub number: usize,
    pub texels: Arc<Texels>,
    /// Whether it is a short row of quantiles, which needs no texture.
    pub is_table: bool,
    pub uses_seed: bool,
}

impl Subject<'_> {
    /// Whether an export of it is right for one seed alone.
    pub(super) fn is_bound(&self) -> bool {
        self.rasters.iter().any(|raster| raster.uses_seed)
    }
}
