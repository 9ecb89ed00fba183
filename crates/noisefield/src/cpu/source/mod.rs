//! Running a kernel over a tile.
//!
//! [`points`] takes each sample alone, and serves any source. Where each argument follows one axis
//! of a [`grid`], [`separable`], [`splat`] and [`neighbours`] share work between samples, and so do
//! [`linger`] and [`reach`] where a grid is warped but fine. All are built from the kernels' own
//! pieces, and give the same bits.

mod argument;
mod call;
mod copies;
mod grid;
mod interpret;
mod linger;
pub(super) mod lone;
mod neighbours;
mod points;
mod reach;
mod routine;
mod separable;
mod shelf;
mod splat;
mod tables;
mod workspace;

use std::cell::Cell;

use super::memory::{Extent, Stream, padded, samples, strides};
use super::plan::Plan;
use super::run::Tile;
use super::step::{Axes, MAX_PARTS, SourceStep, Target};
use crate::lanes::{MAX_WIDTH, each};
use crate::noise::Order;
use call::{Axis, Call, Sink};
pub(super) use routine::Routine;
use workspace::Workspace;

/// The most rows or planes in a tile: one bit each in a `u64`.
pub(super) const MAX_ROWS: usize = 64;

/// Cells that the sources of `plan` need for `count` points.
pub(super) fn point_workspace(plan: &Plan, count: usize) -> usize {
    if plan.registers[1] == [0; 8] { 0 } else { 8 * padded(count) }
}

/// Cells that any source needs for a tile of a grid.
pub(super) fn grid_workspace([width, rows, planes]: Extent) -> usize {
    let room = padded(width.next_multiple_of(MAX_WIDTH) * rows * planes);
    // Tables, then arguments spread over the tile, then results.
    tables::ROOM + 16 * padded(width.max(MAX_ROWS)) + (8 + MAX_PARTS) * room
}

/// What `step` interprets on the machines that lack compiled code for it, if any do.
pub(super) fn routine_for(step: &SourceStep) -> Option<&'static Routine> {
    let SourceStep { noise, order, ref arguments, ref outline, .. } = *step;
    let dimensions = arguments.len();
    if order == Order::Value && outline.has_scalar_value
        || order == Order::Gradient && outline.is_popular
    {
        return None;
    }
    let periodic =
        std::array::from_fn(|axis| arguments.get(axis).is_some_and(|a| a.fit.units != 0));
    let wanted = step.targets.map(|target| target.is_some());
    Some(Routine::shared(routine::Request { noise, dimensions, order, periodic, wanted }))
}

/// Runs `step`, which lies along `axes`. If `direct`, its result goes straight to the caller.
pub(super) fn run(tile: &Tile, step: &SourceStep, axes: Axes, direct: bool) {
    let Tile { processor, memory, extent, .. } = *tile;
    let workspace = Workspace::new(memory.workspace);
    // Adding −0 changes nothing, so it stands for a missing base; unwanted results go nowhere.
    let [nothing, nowhere] = &[const { [const { Cell::new(-0.0) }; MAX_WIDTH] }; 2];

    let mut call = Call {
        seed: tile.bindings.seed.wrapping_add(step.salt),
        step,
        upcoming: tile.upcoming,
        // Written out, since an array that is built and then moved stalls the processor.
        axes: each!(|axis| match step.arguments.get(axis) {
            Some(argument) =>
                argument::read(tile, argument, step.outline.readings[axis], &workspace),
            None => Axis::still(Stream::new(nothing, false)),
        }),
        controls: each!(|control| match step.controls[control] {
            Some(control) => memory.stream(control),
            None => Stream::new(nothing, false),
        }),
        sinks: [Sink::discard(nowhere, nothing); MAX_PARTS],
        counts: [samples(extent, axes), 1, 1],
        row_length: samples(extent, axes & axes.wrapping_neg()),
        workspace: &workspace,
    };

    // A kernel's second and third arguments may follow the tile's axes either way round.
    let followed: [_; 3] = each!(|argument| {
        step.arguments
            .get(argument)
            .map(|a| a.from.axes.trailing_zeros() as usize)
            .filter(|&axis| axis < 3)
    });
    let by_argument = |by_axis: [usize; 3], unused| match step.tabled {
        true => each!(|argument| followed[argument].map_or(unused, |axis| by_axis[axis])),
        false => [by_axis[0].max(by_axis[1]).max(by_axis[2]).min(1), 0, 0],
    };
    if step.tabled {
        call.counts = by_argument(extent, 1);
    }
    for (sink, target) in call.sinks.iter_mut().zip(&step.targets) {
        let Some(Target { to, gain, base }) = *target else { continue };
        let [row, plane] = tile.output.strides;
        *sink = Sink {
            cells: if direct { tile.output.cells } else { memory.narrow(to) },
            strides: by_argument(if direct { [1, row, plane] } else { strides(extent, axes) }, 0),
            gain: gain.map_or(1.0, |gain| memory.narrow(gain)[0].get()),
            base: base.map_or(nothing, |base| memory.narrow(base)),
            base_strides: by_argument(strides(extent, base.map_or(0, |base| base.axes)), 0),
            bare: gain.is_none() && base.is_none(),
            direct,
        };
    }

    if step.tabled {
        grid::run(processor, &call);
    } else {
        points::run(processor, &call);
    }
}
