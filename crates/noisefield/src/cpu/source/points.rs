//! Each sample alone: the path that serves any source.

use std::ops::Range;

use super::call::{Axis, Call};
use super::copies::{Gradients, JetJob, Values};
use super::interpret::Interpret;
use super::{linger, lone, reach};
use crate::lanes::{Float, Jet, Job, Processor, Strip, Tier, Vector, each, piece, prefetch};
use crate::noise::simplex::Skewed;
use crate::noise::{Kernel, Operands, Order, Ruler, Seed, Separable, Visitor};

pub(super) fn run(processor: Processor, call: &Call) {
    let step = call.step;
    let in_vectors = call.counts[0] > 1
        && (step.noise.visit(step.arguments.len(), Compiled { processor, call })
            || step.routine.is_some_and(|routine| {
                processor.run_in_vectors(Interpret { routine, call }).is_ok()
            }));
    if !in_vectors {
        lone::run(call);
    }
}

/// Runs a kernel's compiled vector code, if the processor has some for this order.
struct Compiled<'a> {
    processor: Processor,
    call: &'a Call<'a>,
}

impl Visitor for Compiled<'_> {
    type Output = bool;

    fn any<K: Kernel<N>, const N: usize>(self, kernel: K) -> bool {
        let Self { processor, call } = self;
        let points = Points::<K, N> { kernel, call, samples: [0, call.counts[0]] };
        match call.step.order {
            Order::Value => {
                (const { K::POPULAR.is_some() }
                    && call.is_usual(kernel)
                    && processor.run_in_vectors(Usual(points)).is_ok())
                    || processor.run_in_vectors(Values(points)).is_ok()
            }
            Order::Gradient if const { K::VECTOR_GRADIENT } => {
                processor.run_in_vectors(Gradients(points)).is_ok()
            }
            _ => false,
        }
    }

    fn separable<K: Separable<N, TAPS>, const N: usize, const TAPS: usize>(
        self,
        kernel: K,
    ) -> bool {
        let Self { processor, call } = self;
        (const { K::POPULAR.is_some() }
            && call.step.order == Order::Value
            && linger::run(processor, kernel, call))
            || self.any(kernel)
    }

    fn skewed<const N: usize>(self, kernel: Skewed<false>) -> bool {
        let Self { processor, call } = self;
        let alone = |samples: Range<usize>| {
            let points = Points::<_, N> { kernel, call, samples: [samples.start, samples.end] };
            _ = processor.run_in_vectors(Values(points));
        };
        call.step.order == Order::Value && reach::run::<N>(processor, kernel, call, &alone)
            || self.any::<_, N>(kernel)
    }
}

#[derive(Clone, Copy)]
struct Points<'a, K, const N: usize> {
    kernel: K,
    call: &'a Call<'a>,
    /// The first, and the one after the last.
    samples: [usize; 2],
}

impl<K: Kernel<N>, const N: usize> JetJob<N> for Points<'_, K, N> {
    type Kernel = K;
    type Output = ();

    const TWIN_VALUES: bool = false;
    const TWIN_GRADIENTS: bool = N == 2;

    #[inline(always)]
    fn run<V: Vector, J: Jet<V>>(self) {
        let Self { kernel, call, samples: [first, end] } = self;
        let seed = Seed::new(call.seed.into());
        let rulers: [Ruler<V>; N] = each!(|axis| Ruler::new(call.axes[axis].fit));
        for vector in 0..(end - first).div_ceil(V::WIDTH) {
            let at = first + vector * V::WIDTH;
            let places = each!(|axis| call.axes[axis].place(rulers[axis], K::reading(axis), at));
            let controls = each!(|control| {
                if control < K::CONTROLS { call.controls[control].load(at) } else { 0.0.into() }
            });
            kernel.at(&Operands { seed, rulers, places, controls }.sample::<K, J>()).scatter(
                #[inline(always)]
                |part, value| piece!(V, call.sinks[part].put([at, 0, 0], end - at, value)),
            );
        }
    }
}

/// A call that [is usual](Call::is_usual), in a loop that tests no option.
struct Usual<'a, K, const N: usize>(Points<'a, K, N>);

impl<K: Kernel<N>, const N: usize> Job for Usual<'_, K, N> {
    type Output = ();

    const TIER: Tier = Tier::Uncommon;
    const TWIN: bool = true;

    #[inline(always)]
    fn run<V: Vector>(self) {
        let (Some(kernel), call) = (K::POPULAR, self.0.call) else { return };
        // Copies, so that the compiler knows that no store changes them.
        let axes: [Axis; N] = each!(|a| call.axes[a].usual());
        let (count, sink) = (call.counts[0], call.sinks[0]);
        let vectors = count.div_ceil(V::WIDTH);
        let seed = Seed::new(call.seed.into());
        let rulers: [Ruler<V>; N] = each!(|a| Ruler::new(axes[a].fit));
        let values: [Strip<V>; N] = each!(|a| axes[a].values.strip(vectors));
        let base = sink.base_stream().strip::<V>(vectors);
        let upcoming = call.upcoming.unwrap_or([sink.cells.as_ptr().addr(); 4]);
        for index in 0..vectors {
            let at = index * V::WIDTH;
            each!(N, |a| prefetch(upcoming[a].wrapping_add(at * size_of::<f32>())));
            let places =
                each!(|a| axes[a].place_of(values[a].get(index), rulers[a], K::reading(a), at));
            let controls =
                each!(|c| if c < K::CONTROLS { call.controls[c].load(at) } else { 0.0.into() });
            let value =
                kernel.at(&Operands { seed, rulers, places, controls }.sample::<K, Float<V>>());
            (base.get(index) + value * sink.gain).store_first(count - at, sink.cells, at);
        }
    }
}
