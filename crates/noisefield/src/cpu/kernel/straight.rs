//! Straight grids whose results pass through the workspace, or that are taken as points.

use std::cell::Cell;

use super::invocation::Invocation;
use super::sink::Sink;
use crate::cpu::buffer::{Broadcast, Slots, Stream};
use crate::lanes::{Float, Job, MAX_WIDTH, Processor, Strided, Vector};
use crate::noise::MAX_PARTS;

/// Lets `fill` write each number in rows that are `pitch` long. Unless it gives `false`, copies
/// those to the sinks, times `scale`.
pub(super) fn buffered(
    processor: Processor,
    call: &Invocation,
    pitch: usize,
    scale: f32,
    fill: &mut dyn FnMut([Slots; MAX_PARTS]) -> bool,
) -> bool {
    let used = call.workspace.used.get();
    let results =
        [(); MAX_PARTS].map(|()| call.workspace.take(pitch * call.counts[1] * call.counts[2]));
    let is_filled = fill(results);
    for part in call.kernel.parts().filter(|_| is_filled) {
        let (from, sink) = (results[part], &call.sinks[part]);
        processor.run(Deliver { from, pitch, scale, counts: call.counts, sink });
    }
    call.workspace.used.set(used);
    is_filled
}

/// Hands `run` the grid's samples as rows of points.
pub(super) fn as_points<R>(
    processor: Processor,
    call: &Invocation,
    run: impl Fn(&Invocation) -> R,
) -> R {
    let (count, extent) = (call.samples(), call.counts);
    let mut list =
        Invocation { is_straight: false, counts: [extent[0], extent[1] * extent[2], 1], ..*call };
    for (index, axis) in list.inputs.axes.iter_mut().enumerate() {
        for stream in
            [&mut axis.values].into_iter().chain(&mut axis.cells).filter(|stream| stream.varies())
        {
            let (from, to) = (stream.slots, call.workspace.take(count));
            processor.run(Broadcast { from, from_axes: 1 << index, to, to_axes: 0b111, extent });
            *stream = Stream::new(to, true);
        }
    }
    if call.sinks.iter().all(|sink| sink.is_dense(extent)) {
        return run(&list);
    }
    let (nothing, mut result) = ([const { Cell::new(-0.0) }; MAX_WIDTH], None);
    buffered(processor, call, extent[0], 1.0, &mut |results| {
        let sinks =
            results.map(|slots| Sink { strides: [1, 0, 0], ..Sink::discard(slots, &nothing) });
        result.replace(run(&Invocation { sinks, ..list })).is_none()
    });
    result.expect("the buffers were filled")
}

/// Copies a buffer, whose rows are `pitch` apart, to a sink.
struct Deliver<'a> {
    from: Slots<'a>,
    pitch: usize,
    scale: f32,
    counts: [usize; 3],
    sink: &'a Sink<'a>,
}

impl Job for Deliver<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let (sink, [width, rows, planes]) = (*self.sink, self.counts);
        for plane in 0..planes {
            for row in 0..rows {
                let (from, whole) =
                    (&self.from[(plane * rows + row) * self.pitch..], width / V::WIDTH);
                let [base, to] = sink.views::<V>([0, row, plane], 0, whole);
                let values = Strided::<V>::new(from, 0, V::WIDTH, whole);
                for index in 0..whole {
                    to.set(index, base.get(index) + values.get(index) * self.scale * sink.gain);
                }
                let x = whole * V::WIDTH;
                if x < width {
                    sink.put::<V>([x, row, plane], width - x, Float::load(from, x) * self.scale);
                }
            }
        }
    }
}
