//! The strategy for noises that add up or rank scattered points, their *sites*. It hashes a site once
//! for many samples, and leaves out those that are too far to matter.
//!
//! [`blocks`] is its loop, for which [`cellular`], [`gabor`] and [`simplex`] each supply a cull and
//! a term. On a straight grid, [`ranking`] and [`scatter`] also share each axis's part of a term.

mod axis_table;
mod blocks;
mod cellular;
mod cull;
mod gabor;
pub(super) mod ranking;
pub(super) mod scatter;
mod simplex;
mod squares;
mod table;

pub(super) use blocks::Blocks;

use super::copies::SMALL_BUILD;
use super::profile::Structure;
use crate::lanes::Processor;
use crate::noise::Order;
use crate::noise::cellular::Cellular;
use cellular::Cells;
use gabor::Packets;
use simplex::Simplices;

pub(super) fn run(processor: Processor, blocks: Blocks) -> bool {
    let call = blocks.call;
    match (call.kernel.structure, call.kernel.dimensions) {
        (Structure::Simplex(noise), _)
            if call.kernel.order == Order::Value && blocks.height > 1 =>
        {
            cull::run(processor, noise.turned, blocks)
        }
        (Structure::Simplex(_), _) if const { SMALL_BUILD } => false,
        (Structure::Simplex(noise), 3) => {
            let mut names = Simplices::<3, 16>::NO_NAMES;
            blocks.run(processor, Simplices::<3, 16>::new(noise, call, &mut names))
        }
        (Structure::Simplex(noise), _) => {
            let mut names = Simplices::<4, 32>::NO_NAMES;
            blocks.run(processor, Simplices::<4, 32>::new(noise, call, &mut names))
        }
        (Structure::Cellular(Cellular(feature, _)), 2) => {
            blocks.run(processor, Cells::<2>::new(feature, call))
        }
        (_, 2) => blocks.run(processor, Packets::<2>::new(call)),
        _ if const { SMALL_BUILD } => false,
        (Structure::Cellular(Cellular(feature, _)), 3) => {
            blocks.run(processor, Cells::<3>::new(feature, call))
        }
        (Structure::Cellular(Cellular(feature, _)), _) => {
            blocks.run(processor, Cells::<4>::new(feature, call))
        }
        _ => blocks.run(processor, Packets::<3>::new(call)),
    }
}
