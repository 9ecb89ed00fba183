//! Running a kernel over a tile.
//!
//! [`points`] takes each sample alone, and serves any source. Where each argument follows one axis
//! of a grid, [`separable`], [`splat`] and [`neighbours`] share work between samples. They are built
//! from the kernels' own pieces, and give the same bits.

mod call;
mod interpret;
pub(super) mod lone;
mod neighbours;
mod points;
mod routine;
mod separable;
mod splat;
mod tables;

use std::cell::Cell;

use super::memory::{Cells, Extent, Stream, padded, samples, strides};
use super::plan::Plan;
use super::run::Tile;
use super::step::{Argument, Axes, MAX_PARTS, SourceStep, Target};
use super::transfer::Spread;
use crate::lanes::{MAX_WIDTH, Processor};
use crate::noise::cellular::Ranked;
use crate::noise::simplex::Skewed;
use crate::noise::{Kernel, Noise, Order, Reading, Separable, Visitor};
use call::{Axis, Call, Locate, Sink, Workspace};
pub(super) use routine::Routine;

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

/// Whether a grid can do better than take each sample alone.
pub(super) fn has_grid_path(noise: Noise, dimensions: usize) -> bool {
    struct Probe;

    impl Visitor for Probe {
        type Output = bool;

        fn any<K: Kernel<N>, const N: usize>(self, _: K) -> bool {
            false
        }

        fn separable<K: Separable<N, TAPS>, const N: usize, const TAPS: usize>(self, _: K) -> bool {
            true
        }

        fn skewed(self, _: Skewed<false>) -> bool {
            true
        }

        fn ranked<K: Ranked<N>, const N: usize>(self, _: K) -> bool {
            true
        }
    }
    noise.visit(dimensions, Probe)
}

/// What `step` interprets on the machines that lack compiled code for it, if any do.
pub(super) fn routine_for(step: &SourceStep) -> Option<&'static Routine> {
    struct IsAlwaysCompiled(Order);

    impl Visitor for IsAlwaysCompiled {
        type Output = bool;

        fn any<K: Kernel<N>, const N: usize>(self, _: K) -> bool {
            match self.0 {
                Order::Value => K::SCALAR_VALUE,
                Order::Gradient => K::POPULAR.is_some(),
                Order::Pair(..) => false,
            }
        }
    }
    let SourceStep { noise, order, ref arguments, .. } = *step;
    let dimensions = arguments.len();
    if noise.visit(dimensions, IsAlwaysCompiled(order)) {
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
    let absent = Stream::new(&nothing[..], false);

    let mut call = Call {
        seed: tile.bindings.seed.wrapping_add(step.salt),
        order: step.order,
        step,
        upcoming: tile.upcoming,
        axes: [Axis::still(absent); 4],
        controls: step
            .controls
            .map(|control| control.map_or(absent, |control| memory.stream(control))),
        sinks: [Sink::discard(nowhere, nothing); MAX_PARTS],
        counts: [samples(extent, axes), 1, 1],
        workspace: &workspace,
    };
    for (axis, argument) in call.axes.iter_mut().zip(&step.arguments) {
        *axis = read(tile, step.noise, argument, &workspace);
    }

    // A kernel's second and third arguments may follow the tile's axes either way round.
    let followed = |argument: usize| {
        step.arguments
            .get(argument)
            .map(|a| a.from.axes.trailing_zeros() as usize)
            .filter(|&axis| axis < 3)
    };
    let by_argument = |by_axis: [usize; 3], unused| match step.tabled {
        true => {
            std::array::from_fn(|argument| followed(argument).map_or(unused, |axis| by_axis[axis]))
        }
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

    let dimensions = step.arguments.len();
    if step.tabled {
        step.noise.visit(dimensions, OnGrid { processor, call: &call });
    } else {
        points::run(processor, &call);
    }
    if axes == 0 && !direct {
        step.targets.iter().flatten().for_each(|target| tile.fill_vector(target.to));
    }
}

/// An argument as a kernel reads it. A 64-bit one is split into cells and fractions first.
fn read<'a>(
    tile: &Tile<'a>,
    noise: Noise,
    argument: &Argument,
    workspace: &Workspace<'a>,
) -> Axis<'a> {
    let (memory, &Argument { from, scale, shift, fit }) = (tile.memory, argument);
    if !from.wide {
        let term = |register| memory.narrow(register)[0].get();
        let (scale, shift) = (scale.map_or(1.0, term), shift.map_or(-0.0, term));
        return Axis { values: memory.stream(from), cells: None, scale, shift, fit };
    }
    let term = |register| memory.wide(register)[0].get();
    let count = if from.axes == 0 { MAX_WIDTH } else { samples(tile.extent, from.axes) };
    let [cells, fractions] = [(); 2].map(|()| workspace.take(count));
    tile.processor.run(Locate {
        from: memory.wide_stream(from),
        scale: scale.map_or(1.0, term),
        shift: shift.map_or(-0.0, term),
        fit,
        reading: if noise == Noise::White { Reading::Bits } else { Reading::Scaled },
        cells,
        fractions,
        count,
    });
    let [cells, values] = [cells, fractions].map(|cells| Stream::new(cells, from.axes != 0));
    Axis { values, cells: Some(cells), scale: 1.0, shift: -0.0, fit }
}

/// Chooses a kernel's grid path.
struct OnGrid<'a> {
    processor: Processor,
    call: &'a Call<'a>,
}

impl OnGrid<'_> {
    /// Finishes a path that fills buffers of its own, or that declined because cells are too small.
    fn deliver(self, attempt: &dyn Fn(&[Cells; MAX_PARTS]) -> bool) {
        let Self { processor, call } = self;
        let [width, rows, planes] = call.counts;
        let mut pitch = width.next_multiple_of(MAX_WIDTH);
        let results = [(); MAX_PARTS].map(|()| call.workspace.take(pitch * rows * planes));
        if !attempt(&results) {
            if call.sinks.iter().all(|sink| sink.is_dense(call.counts)) {
                return self.spread_as_points(call.sinks);
            }
            pitch = width;
            let nothing = [const { Cell::new(-0.0) }; MAX_WIDTH];
            self.spread_as_points(
                results.map(|cells| Sink { strides: [1, 0, 0], ..Sink::discard(cells, &nothing) }),
            );
        }
        for part in (0..MAX_PARTS).filter(|&part| call.step.targets[part].is_some()) {
            let (from, sink) = (results[part], &call.sinks[part]);
            processor.run(call::Deliver { from, pitch, counts: call.counts, sink });
        }
    }

    fn spread_as_points(&self, sinks: [Sink; MAX_PARTS]) {
        let Self { processor, call } = *self;
        let count = call.counts.iter().product();
        let mut flat = Call { counts: [count, 1, 1], sinks, ..*call };
        for (index, axis) in flat.axes.iter_mut().enumerate() {
            for stream in [&mut axis.values]
                .into_iter()
                .chain(&mut axis.cells)
                .filter(|stream| stream.varies())
            {
                let to = call.workspace.take(count);
                processor.run(Spread {
                    from: stream.cells,
                    from_axes: 1 << index,
                    to,
                    to_axes: 0b111,
                    extent: call.counts,
                });
                *stream = Stream::new(to, true);
            }
        }
        points::run(processor, &flat);
    }
}

impl Visitor for OnGrid<'_> {
    type Output = ();

    fn any<K: Kernel<N>, const N: usize>(self, _: K) {
        unreachable!("only kernels with a grid path are tabled")
    }

    fn separable<K: Separable<N, TAPS>, const N: usize, const TAPS: usize>(self, kernel: K) {
        if const { N > 1 } && !separable::run(self.processor, kernel, self.call) {
            self.deliver(&|_| false);
        }
    }

    fn skewed(self, kernel: Skewed<false>) {
        let Self { processor, call } = self;
        self.deliver(&|results| splat::run(processor, kernel, call, results));
    }

    fn ranked<K: Ranked<N>, const N: usize>(self, kernel: K) {
        let Self { processor, call } = self;
        // In four dimensions, the search on points rules out more cells.
        self.deliver(&|results| {
            (const { N == 2 || N == 3 }) && neighbours::run(processor, kernel, call, results)
        });
    }
}
