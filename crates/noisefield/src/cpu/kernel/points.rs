//! Each sample alone, in compiled vector code.
//!
//! ```text
//! for each vector of samples:  sink = base + gain · kernel(load operands)
//! ```

use std::ops::Range;

use super::copies::{JetJob, Usage};
use super::invocation::Invocation;
use crate::lanes::{Float, Jet, Job, Processor, Tier, Vector, boundary, each, inlined, prefetch};
use crate::noise::{Kernel, Order, Visitor};

pub(super) fn run(processor: Processor, call: &Invocation, samples: Range<usize>) -> bool {
    call.kernel.noise.visit(call.kernel.dimensions, Dispatch(processor, call, samples))
}

struct Dispatch<'a>(Processor, &'a Invocation<'a>, Range<usize>);

impl Visitor for Dispatch<'_> {
    type Output = bool;

    fn any<K: Kernel<N>, const N: usize>(self, kernel: K) -> bool {
        let Self(processor, call, samples) = self;
        let points = Points::<K, N> { kernel, call, samples };
        let is_usual =
            call.kernel.order == Order::Value && kernel == K::default() && call.inputs.are_plain();
        (const { Usage::of::<K, N>().is_popular() }
            && is_usual
            && processor.run_in_vectors(Usual(&points)).is_some())
            || points.run_for(processor, call.kernel.order)
    }
}

pub(super) struct Points<'a, K, const N: usize> {
    pub kernel: K,
    pub call: &'a Invocation<'a>,
    pub samples: Range<usize>,
}

impl<K: Kernel<N>, const N: usize> JetJob<N> for Points<'_, K, N> {
    type Kernel = K;

    const INTERLEAVE: [bool; 2] = [false, N == 2];
    const IS_LONG: bool = false;

    #[inline(always)]
    fn run<V: Vector, J: Jet<V>>(self) -> bool {
        let Self { kernel, call, samples: Range { start, end } } = self;
        let vectors = (end - start).div_ceil(V::WIDTH);
        let loader = call.loader::<K, V, N>(false, [start, V::WIDTH, vectors]);
        for index in 0..vectors {
            let at = start + index * V::WIDTH;
            kernel.at(&loader.load(index).sample::<K, J>()).scatter(inlined!(|part, value| {
                boundary!(V, call.sinks[part].put([at, 0, 0], end - at, value))
            }));
        }
        true
    }
}

/// Values of a kernel with its default options and plain inputs, in a loop that tests no option.
struct Usual<'a, K, const N: usize>(&'a Points<'a, K, N>);

impl<K: Kernel<N>, const N: usize> Job for Usual<'_, K, N> {
    type Output = ();

    const TIER: Tier = Tier::Uncommon;
    const INTERLEAVE: bool = true;

    #[inline(always)]
    fn run<V: Vector>(self) {
        let (call, Range { start, end }) = (self.0.call, self.0.samples.clone());
        let (sink, vectors) = (call.sinks[0], [start, V::WIDTH, (end - start).div_ceil(V::WIDTH)]);
        let (loader, base) = (call.loader::<K, V, N>(true, vectors), sink.base_view::<V>(vectors));
        let upcoming = call.upcoming.unwrap_or([sink.slots.as_ptr().addr(); 4]);
        for index in 0..vectors[2] {
            let at = start + index * V::WIDTH;
            each!(N, |a| prefetch(upcoming[a].wrapping_add(at * size_of::<f32>())));
            let value = K::default().at(&loader.load(index).sample::<K, Float<V>>());
            (base.get(index) + value * sink.gain).store_first(end - at, sink.slots, at);
        }
    }
}
