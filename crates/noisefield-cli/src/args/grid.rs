use clap::Args;
use noisefield_bake::{Area, Spacing};

use super::{Switch, numbers, set};

#[derive(Args)]
#[command(next_help_heading = "Grid")]
pub(crate) struct GridArgs {
    /// The samples along each axis; a lone N is NxN [default: the recipe's area, or 1024x1024]
    #[arg(long, value_name = "WxH[xD]", value_parser = numbers::size, allow_hyphen_values = true)]
    size: Option<Box<[usize]>>,

    /// Where sample number 0 lies [default: 0]
    #[arg(long, value_name = "X[,Y[,Z]]", value_parser = numbers::position, allow_hyphen_values = true)]
    origin: Option<[f64; 3]>,

    /// The number of the first sample; a chunk has the bits of the whole [default: 0]
    #[arg(long, value_name = "I[,J[,K]]", value_parser = numbers::indices, allow_hyphen_values = true)]
    start: Option<[i64; 3]>,

    /// The distance between samples
    #[arg(long, value_name = "S[,S[,S]]", value_parser = numbers::steps, allow_hyphen_values = true)]
    step: Option<[f64; 3]>,

    /// The grid's width, with square pixels [default: the recipe's area, or 8]
    #[arg(long, value_name = "WIDTH", value_parser = numbers::finite, allow_hyphen_values = true, conflicts_with = "step")]
    extent: Option<f64>,

    /// Puts the last sample on the extent's far edge, as meshes and terrains do
    #[arg(long, switch = "true")]
    shared_edges: Option<bool>,

    /// The value of t [default: 0]
    #[arg(long, value_name = "T", value_parser = numbers::finite, allow_hyphen_values = true)]
    time: Option<f64>,

    /// Makes the field repeat over the grid's extent
    #[arg(long, switch = "true")]
    tile: Option<bool>,
}

impl GridArgs {
    pub fn apply(&self, area: &mut Area) {
        set(&mut area.size, self.size.as_deref().map(Vec::from));
        set(&mut area.origin, self.origin);
        set(&mut area.start, self.start);
        area.placed |= self.origin.is_some() || self.start.is_some();
        area.has_own_origin |= self.origin.is_some();
        area.has_own_edges |= self.shared_edges.is_some();
        set(&mut area.spacing, self.step.map(Spacing::Step).or(self.extent.map(Spacing::Extent)));
        set(&mut area.shared_edges, self.shared_edges);
        set(&mut area.time, self.time);
        set(&mut area.tile, self.tile);
    }
}
