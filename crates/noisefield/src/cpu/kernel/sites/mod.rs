//! The strategies for noises that add up or rank scattered points. Each hashes a point once for many
//! samples, and leaves out those that are too far to matter.

mod axis_table;
mod blocks;
mod cellular;
pub(super) mod cull;
mod gabor;
pub(super) mod ranking;
pub(super) mod scatter;
pub(super) mod simplices;
mod table;

use super::copies::SMALL_BUILD;
use super::invocation::Invocation;
use super::profile::Structure;
use crate::lanes::Processor;
use crate::noise::by_dimensions;
use crate::noise::gabor::Gabor;

/// Runs [`blocks`] for cellular or Gabor noise.
pub(super) fn run(processor: Processor, call: &Invocation, alone: &blocks::Alone) -> bool {
    if const { !SMALL_BUILD }
        && let (Structure::Cellular(noise), 4) = (call.kernel.structure, call.kernel.dimensions)
    {
        return blocks::run::<_, 4>(processor, noise.0, call, alone);
    }
    by_dimensions!(call.kernel.dimensions, N in [2, 3] => match call.kernel.structure {
        Structure::Cellular(noise) => blocks::run::<_, N>(processor, noise.0, call, alone),
        _ => blocks::run::<_, N>(processor, Gabor, call, alone),
    })
}
