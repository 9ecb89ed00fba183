//! The strategies for noises that add up or rank scattered points. Each hashes a point once for many
//! samples, and leaves out those that are too far to matter.

mod axis_table;
mod blocks;
mod cellular;
pub(super) mod cull;
mod gabor;
pub(super) mod ranking;
pub(super) mod scatter;
mod table;

use super::invocation::Invocation;
use super::profile::Structure;
use crate::lanes::Processor;
use crate::noise::by_dimensions;
use crate::noise::gabor::Gabor;

/// Runs [`blocks`] for cellular or Gabor noise.
pub(super) fn run(processor: Processor, call: &Invocation, alone: &blocks::Alone) -> bool {
    by_dimensions!(call.kernel.dimensions, N in [2, 3] => match call.kernel.structure {
        Structure::Cellular(noise) => blocks::run::<_, N>(processor, noise.0, call, alone),
        _ => blocks::run::<_, N>(processor, Gabor, call, alone),
    })
}
