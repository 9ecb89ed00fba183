//! Choosing a kernel's grid path, and falling back on points where that path declines.

use std::cell::Cell;

use super::call::{Call, Sink};
use super::{neighbours, points, separable, splat};
use crate::cpu::memory::{Cells, Stream};
use crate::cpu::step::MAX_PARTS;
use crate::cpu::transfer::Spread;
use crate::lanes::{Float, Job, MAX_WIDTH, Processor, Strip, Vector};
use crate::noise::cellular::Ranked;
use crate::noise::simplex::Skewed;
use crate::noise::{Kernel, Separable, Visitor};

pub(super) fn run(processor: Processor, call: &Call) {
    call.step.noise.visit(call.step.arguments.len(), OnGrid { processor, call });
}

struct OnGrid<'a> {
    processor: Processor,
    call: &'a Call<'a>,
}

impl OnGrid<'_> {
    /// Finishes a path that fills buffers of its own, or that declined because cells are too small.
    /// Its results are still to be multiplied by `scale`.
    fn deliver(self, mut scale: f32, attempt: &dyn Fn(&[Cells; MAX_PARTS]) -> bool) {
        let Self { processor, call } = self;
        let [width, rows, planes] = call.counts;
        let mut pitch = width.next_multiple_of(MAX_WIDTH);
        let mut results: [Cells; MAX_PARTS] = Default::default();
        results.fill_with(|| call.workspace.take(pitch * rows * planes));
        if !attempt(&results) {
            if call.sinks.iter().all(|sink| sink.is_dense(call.counts)) {
                return self.spread_as_points(call.sinks);
            }
            (pitch, scale) = (width, 1.0);
            let nothing = [const { Cell::new(-0.0) }; MAX_WIDTH];
            self.spread_as_points(
                results.map(|cells| Sink { strides: [1, 0, 0], ..Sink::discard(cells, &nothing) }),
            );
        }
        for part in (0..MAX_PARTS).filter(|&part| call.step.targets[part].is_some()) {
            let (from, sink) = (results[part], &call.sinks[part]);
            processor.run(Deliver { from, pitch, scale, counts: call.counts, sink });
        }
    }

    fn spread_as_points(&self, sinks: [Sink; MAX_PARTS]) {
        let Self { processor, call } = *self;
        let count = call.counts.iter().product();
        let mut flat = Call { counts: [count, 1, 1], row_length: count, sinks, ..*call };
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
            self.deliver(1.0, &|_| false);
        }
    }

    fn skewed<const N: usize>(self, kernel: Skewed<false>) {
        let Self { processor, call } = self;
        self.deliver(splat::SCALE, &|results| splat::run(processor, kernel, call, results));
    }

    fn ranked<K: Ranked<N>, const N: usize>(self, kernel: K) {
        let Self { processor, call } = self;
        // In four dimensions, the search on points rules out more cells.
        self.deliver(1.0, &|results| {
            (const { N == 2 || N == 3 }) && neighbours::run(processor, kernel, call, results)
        });
    }
}

/// Copies a path's own buffer, whose rows are `pitch` apart, to a sink.
struct Deliver<'a> {
    from: Cells<'a>,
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
                let [base, to] = sink.strips::<V>([0, row, plane], 0, whole);
                let values = Strip::<V>::new(from, 0, V::WIDTH, whole);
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
