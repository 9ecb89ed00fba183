//! The cases, a suite a file. Nothing here reads a clock.

mod costs;
mod peers;
mod recipes;
mod scaling;
mod scenes;
mod shapes;
mod small;
mod sources;
mod sweep;

use anyhow::Result;
use clap::ValueEnum;

use crate::case::Case;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Suite {
    /// The presets and the workloads
    Recipes,
    /// Every source and dimension: straight, tiled and warped, with its derivatives
    Sources,
    /// Small recipes, grids, scattered points and single calls, beside the peers
    Peers,
    /// A search for cliffs among densities, odd grids and small chunks
    Sweep,
    /// What gradients and `precision double` add
    Costs,
    /// More threads and larger grids
    Scaling,
    /// Compiling, reseeding and single samples
    Small,
}

impl Suite {
    pub fn cases(self) -> Result<Vec<Case>> {
        Ok(match self {
            Self::Recipes => recipes::cases(),
            Self::Sources => sources::cases(),
            Self::Peers => scenes::cases().into_iter().chain(peers::cases()).collect(),
            Self::Sweep => sweep::cases(),
            Self::Costs => costs::cases(),
            Self::Scaling => scaling::cases()?,
            Self::Small => small::cases(),
        })
    }

    /// What its times are divided by.
    pub fn unit(self) -> &'static str {
        if self == Self::Small { "call" } else { "sample" }
    }
}
