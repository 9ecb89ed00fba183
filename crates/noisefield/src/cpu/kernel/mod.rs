//! One source over one tile. Imports `buffer` alone of `cpu`.
//!
//! [`strategy`] picks a way. [`points`], [`bytecode`] and [`scalar`] take each sample alone, and
//! serve any kernel. [`lattice`] and [`sites`] share work between samples. They are built from the
//! kernels' own stages, and give the same bits.

mod bytecode;
mod copies;
mod invocation;
mod lattice;
mod operands;
mod points;
mod profile;
pub(crate) mod scalar;
mod sink;
mod sites;
mod straight;
mod strategy;
mod tables;

pub(crate) use invocation::Invocation;
pub(crate) use operands::{Axis, Inputs};
pub(crate) use profile::Profile;
pub(crate) use sink::Sink;
pub(crate) use strategy::{Strategy, gains_from_straight};
pub(crate) use tables::{MAX_ROWS, workspace_for};

use crate::lanes::Processor;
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
        down: if call.is_straight { [0.0; 4] } else { steps(width) },
    };
    let strategy = strategy::choose(kernel, processor, layout, density);
    let is_done = match (strategy, kernel.structure) {
        (Strategy::Lattice | Strategy::CellCache, _) => lattice::run(processor, call),
        (Strategy::Scatter, Structure::Simplex { turned }) => {
            sites::scatter::run(processor, turned, call)
        }
        (Strategy::Cull(rows), Structure::Simplex { turned }) => {
            sites::cull::run(processor, turned, rows, call)
        }
        (Strategy::Ranking, Structure::Cellular(noise)) => {
            sites::ranking::run(processor, noise, call)
        }
        _ if call.is_straight => false,
        (Strategy::Points, _) => points::run(processor, call),
        (Strategy::Bytecode, _) => bytecode::run(processor, call),
        _ => scalar::run(call),
    };
    if is_done {
        return strategy;
    }
    // Nothing is shared on this grid, or it is not what its first samples promised.
    assert!(call.is_straight, "{strategy:?} was chosen where it is not compiled");
    straight::as_points(processor, call, |points| run(processor, points))
}
