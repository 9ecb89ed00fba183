//! Running a [`Dataflow`] from its outputs back, so that what they do not need is never computed.
//!
//! ```text
//! demand(node):
//!     for each operand, masks first:
//!         unless those before it decide the result:  demand(operand)
//!     if every operand is uniform:      the result is one scalar operation
//!     else if it equals an operand:     share that operand's register
//!     else:                             run the step over the tile
//!     if the step is a comparison or a clamp, see whether its result is uniform
//! ```
//!
//! So a mask that saturates over a tile folds away with all that it hides, its derivatives too.
//! [`rules`] says why no bit changes, [`numbers`] is the part that a single sample needs, and
//! [`steps`] and [`registers`] the part that only a tile does.

mod numbers;
mod registers;
mod rules;
mod steps;

use std::cell::Cell;

use super::memory::with_buffers;
use super::passes::Load;
use super::scratch::{Scratch, Status};
use super::tape::Bindings;
use super::tile::{EVERYTHING, Tile};
use crate::analysis::Proof;
use crate::cpu::buffer::{Axes, slots};
use crate::cpu::plan::Dataflow;
use numbers::Point;
use registers::Tiled;
use rules::Values;

#[cfg(test)]
thread_local! {
    /// How many tiles and single samples this thread has run a second time.
    pub(crate) static REDONE: Cell<usize> = const { Cell::new(0) };
}

/// After a tile is run again, its neighbours are likely to need that too.
const CAUTIOUS_TILES: u32 = 4;

pub(super) fn tile(
    tile: &Tile,
    flow: &Dataflow,
    scratch: &mut Scratch,
    mut changed: Axes,
    load: &Load,
) {
    scratch.reserve(flow.nodes.len());
    if changed == EVERYTHING {
        (scratch.cautious, scratch.outside) = (0, 0);
    }
    let Scratch { statuses, numbers, leases, stack, spare, counts, cautious, outside } = scratch;
    loop {
        let values = Values {
            flow,
            bindings: tile.bindings,
            proofs: tile.proofs,
            may_doubt: *cautious == 0,
            statuses: slots(statuses),
            numbers: slots(numbers),
            has_failed: Cell::new(false),
        };
        let mut run = Tiled { values, tile, load, leases, spare, counts };
        if run.compute(changed, outside, stack) {
            *cautious = cautious.saturating_sub(1);
            return;
        }
        #[cfg(test)]
        REDONE.set(REDONE.get() + 1);
        (*cautious, changed) = (CAUTIOUS_TILES, EVERYTHING);
    }
}

/// Writes the first `out.len()` channels at `point`.
pub(super) fn single(
    flow: &Dataflow,
    bindings: &Bindings,
    proofs: &[Proof],
    point: [f64; 4],
    out: &mut [f32],
) {
    /// In a function of its own, so that a small plan does not pay for a large frame.
    #[inline(never)]
    fn on_stack<const NODES: usize>(run: &mut impl FnMut(&mut [Status], &mut [f64], &mut [u32])) {
        run(&mut [Status::PENDING; NODES], &mut [0.0; NODES], &mut [0; NODES]);
    }
    let mut run = |statuses: &mut [Status], numbers: &mut [f64], stack: &mut [u32]| {
        for may_doubt in [true, false] {
            statuses[..flow.nodes.len()].fill(Status::PENDING);
            let values = Values {
                flow,
                bindings,
                proofs,
                may_doubt,
                statuses: slots(statuses),
                numbers: slots(numbers),
                has_failed: Cell::new(false),
            };
            if (Point { values, point }).compute(stack, out) {
                return;
            }
            #[cfg(test)]
            REDONE.set(REDONE.get() + 1);
        }
    };
    match flow.nodes.len() {
        ..=256 => on_stack::<256>(&mut run),
        257..=2048 => on_stack::<2048>(&mut run),
        nodes => with_buffers(0, 0, |_, _, scratch| {
            scratch.reserve(nodes);
            run(&mut scratch.statuses, &mut scratch.numbers, &mut scratch.stack)
        }),
    }
}
