//! The cases and their targets, a suite a file. Nothing here reads a clock.

mod costs;
mod peers;
mod recipes;
mod scaling;
mod shapes;
mod small;
mod sweep;

use anyhow::Result;
use clap::ValueEnum;

use crate::case::Case;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Suite {
    /// Grids, scattered points and single calls, beside every peer
    Peers,
    /// Whole recipes, beside FastNoise2's nearest node tree
    Recipes,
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
            Self::Peers => peers::cases(),
            Self::Recipes => recipes::cases(),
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
