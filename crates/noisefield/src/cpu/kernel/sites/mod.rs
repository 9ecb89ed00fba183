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
use crate::noise::gabor::Gabor;

/// Runs [`blocks`] for cellular or Gabor noise.
pub(super) fn run(processor: Processor, call: &Invocation, alone: &blocks::Alone) -> bool {
    match (call.kernel.structure, call.kernel.dimensions) {
        (Structure::Cellular(noise), 2) => blocks::run::<_, 2>(processor, noise.0, call, alone),
        (_, 2) => blocks::run::<_, 2>(processor, Gabor, call, alone),
        _ if const { SMALL_BUILD } => false,
        (Structure::Cellular(noise), 3) => blocks::run::<_, 3>(processor, noise.0, call, alone),
        (Structure::Cellular(noise), _) => blocks::run::<_, 4>(processor, noise.0, call, alone),
        _ => blocks::run::<_, 3>(processor, Gabor, call, alone),
    }
}
