//! One source over one tile. Imports `buffer` alone of `cpu`.
//!
//! [`strategy`] picks a way. [`points`], [`second`], [`bytecode`] and [`scalar`] take each sample
//! alone. [`lattice`] and [`sites`] share work between samples. They are built from the
//! kernels' own stages, and give the same bits.

mod bytecode;
mod copies;
mod invocation;
mod lattice;
mod operands;
mod points;
mod profile;
mod raster;
pub(crate) mod scalar;
mod second;
mod sink;
mod sites;
mod straight;
mod strategy;
mod tables;

pub(crate) use invocation::Invocation;
pub(crate) use operands::{Axis, Inputs, Read, load_axes, without_axes};
pub(crate) use profile::Profile;
pub(crate) use raster::RasterPass;
pub(crate) use sink::Sink;
pub(crate) use strategy::{Strategy, gains_from_straight};
pub(crate) use tables::{FIXED_TABLES, MAX_ROWS, workspace_for};

use std::ops::Range;

use crate::lanes::Processor;
use crate::noise::Order;
use profile::Structure;
use strategy::{Density, Layout};

/// Fills the sinks, and gives the strategy that did.
pub(crate) fn run(processor: Processor, call: &Invocation) -> Strategy {
    let (kernel, [width, rows, _]) = (call.kernel, call.counts);
    let layout = if call.is_straight {
        Layout::Straight(call.counts)
    } else {
        Layout::Warped([width, rows])
    };
    let steps = |next| call.inputs.axes.each_ref().map(|axis| axis.step(next));
    let density = || Density {
        across: steps(1),
        down: if call.is_straight || rows == 1 { [0.0; 4] } else { steps(width) },
        has_one_jitter: !call.inputs.controls[0].varies()
            && !call.inputs.controls[0].get(0).is_nan(),
        has_period: call.inputs.has_period(),
    };
    let strategy = strategy::choose(kernel, processor, layout, density);
    let alone = |call: &Invocation, samples| {
        // Too few to share anything.
        let alone = strategy::choose(kernel, processor, Layout::Warped([2, 1]), density);
        each_alone(processor, alone, call, samples);
    };
    let is_done = match (strategy, kernel.structure) {
        (Strategy::Lattice | Strategy::CellCache, _) => lattice::run(processor, call),
        (Strategy::Scatter, Structure::Simplex(noise)) => {
            sites::scatter::run(processor, noise.turned, call)
        }
        (Strategy::Ranking, Structure::Cellular(noise)) => {
            sites::ranking::run(processor, noise, call)
        }
        (Strategy::Sites(height), _) => {
            sites::run(processor, sites::Blocks { call, height, alone: &alone })
        }
        _ => !call.is_straight && each_alone(processor, strategy, call, 0..call.samples()),
    };
    if is_done {
        return strategy;
    }
    // Nothing is shared on this grid, or it is not what its first samples promised.
    assert!(call.is_straight, "{strategy:?} was chosen where it is not compiled");
    straight::as_points(processor, call, |points| run(processor, points))
}

fn each_alone(
    processor: Processor,
    strategy: Strategy,
    call: &Invocation,
    samples: Range<usize>,
) -> bool {
    match strategy {
        Strategy::Points if matches!(call.kernel.order, Order::Second(..)) => {
            second::run(processor, call, samples)
        }
        Strategy::Points => points::run(processor, call, samples),
        Strategy::Bytecode => bytecode::run(processor, call, samples),
        _ => scalar::run(call, samples),
    }
}
