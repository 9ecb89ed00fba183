//! From a source's step to an [`Invocation`] of its kernel.

use std::cell::Cell;

use super::argument;
use super::tile::Tile;
use crate::cpu::buffer::{Axes, Stream, Workspace, samples, strides};
use crate::cpu::kernel::{self, Axis, Inputs, Invocation, Sink};
use crate::cpu::plan::{Register, SourceStep, Target};
use crate::lanes::{MAX_WIDTH, each};
use crate::noise::MAX_PARTS;

#[cfg(test)]
thread_local! {
    /// The strategy of each run of a kernel on this thread.
    pub(crate) static STRATEGIES: std::cell::RefCell<Vec<kernel::Strategy>> = Default::default();
}

/// Runs `step`, which lies along `axes`. If `direct`, its result goes straight to the caller.
/// `find` says where the step's registers are.
#[inline(never)]
pub(super) fn run(
    tile: &Tile,
    step: &SourceStep,
    axes: Axes,
    direct: bool,
    find: impl Fn(Register) -> Register,
) {
    let Tile { processor, memory, extent, .. } = *tile;
    let workspace = Workspace::new(memory.workspace);
    // Adding −0 changes nothing, so it stands for a missing base; unwanted results go nowhere.
    let [nothing, nowhere] = &[const { [const { Cell::new(-0.0) }; MAX_WIDTH] }; 2];

    let width = samples(extent, axes & axes.wrapping_neg());
    // Written out in place, since an array that is built and then moved stalls the processor.
    let mut call = Invocation {
        kernel: &step.kernel,
        inputs: Inputs {
            seed: tile.bindings.seed.wrapping_add(step.salt),
            axes: each!(|axis| match step.arguments.get(axis) {
                Some(argument) =>
                    argument::read(tile, argument, step.kernel.modes[axis], &workspace, &find),
                None => Axis::of(Stream::new(nothing, false)),
            }),
            controls: each!(|c| step.controls[c]
                .map_or(Stream::new(nothing, false), |from| memory.stream(find(from)))),
        },
        sinks: [Sink::discard(nowhere, nothing); MAX_PARTS],
        is_straight: step.is_straight,
        counts: [width, samples(extent, axes & axes.wrapping_sub(1)), 1],
        upcoming: tile.upcoming,
        workspace: &workspace,
    };

    // A kernel's second and third arguments may follow the tile's axes either way round.
    let followed: [_; 3] = each!(|argument| {
        step.arguments
            .get(argument)
            .map(|a| a.from.axes.trailing_zeros() as usize)
            .filter(|&axis| axis < 3)
    });
    let by_argument = |by_axis: [usize; 3], unused| match step.is_straight {
        true => each!(|argument| followed[argument].map_or(unused, |axis| by_axis[axis])),
        false => [by_axis[0].max(by_axis[1]).max(by_axis[2]).min(1), 0, 0],
    };
    if step.is_straight {
        call.counts = by_argument(extent, 1);
    }
    for (sink, target) in call.sinks.iter_mut().zip(&step.targets) {
        let Some(Target { to, gain, base }) = *target else { continue };
        let (to, gain, base) = (find(to), gain.map(&find), base.map(&find));
        let [row, plane] = tile.output.strides;
        *sink = Sink {
            slots: if direct { tile.output.slots } else { memory.f32s(to) },
            strides: by_argument(if direct { [1, row, plane] } else { strides(extent, axes) }, 0),
            gain: gain.map_or(1.0, |gain| memory.f32s(gain)[0].get()),
            base: base.map_or(nothing, |base| memory.f32s(base)),
            base_strides: by_argument(strides(extent, base.map_or(0, |base| base.axes)), 0),
            bare: gain.is_none() && base.is_none(),
            direct,
        };
    }

    let _strategy = kernel::run(processor, &call);
    #[cfg(test)]
    STRATEGIES.with_borrow_mut(|ran| ran.push(_strategy));
}
