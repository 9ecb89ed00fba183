//! Second derivatives of each sample alone, in compiled vector code.
//!
//! There is a copy for each pair of axes, and only for a kernel's default options. Slopes that are
//! always zero must be left out just as the tracer leaves them out, or zeros would change their signs.

use std::ops::Range;

use super::copies::has_second_derivatives;
use super::invocation::Invocation;
use crate::lanes::{Dual, Float, Job, Processor, Real, Tier, Vector, each, inlined};
use crate::noise::{Coordinate, Kernel, Order, Sample, Visitor};

/// For an axis that is only known at run time.
const ANY: usize = usize::MAX;

pub(super) fn run(processor: Processor, call: &Invocation, samples: Range<usize>) -> bool {
    call.kernel.noise.visit(call.kernel.dimensions, Dispatch(processor, call, samples))
}

struct Dispatch<'a>(Processor, &'a Invocation<'a>, Range<usize>);

impl Dispatch<'_> {
    fn by<K: Kernel<N>, const N: usize, const FIRST: usize, const SECOND: usize>(
        self,
        kernel: K,
    ) -> bool {
        let Self(processor, call, samples) = self;
        if const { has_second_derivatives::<K, N>() && (SECOND < N || SECOND == ANY) } {
            let job = Second::<K, N, FIRST, SECOND> { kernel, call, samples };
            processor.run_in_vectors(job) == Some(true)
        } else {
            false
        }
    }
}

impl Visitor for Dispatch<'_> {
    type Output = bool;

    fn any<K: Kernel<N>, const N: usize>(self, kernel: K) -> bool {
        if const { matches!((K::NAME.as_bytes(), N), (b"simplex", 3)) } {
            // Its sums start from +0, so no slope that is zero changes a bit, and one copy will do.
            self.by::<K, N, ANY, ANY>(kernel)
        } else {
            match self.1.kernel.order {
                Order::Second(0, 0) => self.by::<K, N, 0, 0>(kernel),
                Order::Second(0, 1) => self.by::<K, N, 0, 1>(kernel),
                Order::Second(0, 2) => self.by::<K, N, 0, 2>(kernel),
                Order::Second(1, 1) => self.by::<K, N, 1, 1>(kernel),
                Order::Second(1, 2) => self.by::<K, N, 1, 2>(kernel),
                Order::Second(2, 2) => self.by::<K, N, 2, 2>(kernel),
                _ => false,
            }
        }
    }
}

struct Second<'a, K, const N: usize, const FIRST: usize, const SECOND: usize> {
    kernel: K,
    call: &'a Invocation<'a>,
    samples: Range<usize>,
}

impl<K: Kernel<N>, const N: usize, const FIRST: usize, const SECOND: usize> Job
    for Second<'_, K, N, FIRST, SECOND>
{
    type Output = bool;

    const TIER: Tier = Tier::Rare;

    #[inline(always)]
    fn run<V: Vector>(self) -> bool {
        let Self { kernel, call, samples: Range { start, end } } = self;
        let (Order::Second(first, second), true) = (call.kernel.order, kernel == K::default())
        else {
            return false;
        };
        let vectors = (end - start).div_ceil(V::WIDTH);
        let loader = call.loader::<K, V, N>(false, [start, V::WIDTH, vectors]);
        for index in 0..vectors {
            let (at, operands) = (start + index * V::WIDTH, loader.load(index));
            let axes = each!(|a| {
                let (mapping, position) = (operands.mappings[a], operands.positions[a]);
                let rate = mapping.rate(K::mode(a));
                let slope = inlined!(|compiled: usize, asked: u8| match compiled {
                    ANY => Some(if a == usize::from(asked) { rate } else { 0.0.into() }),
                    _ =>
                        if a == compiled {
                            Some(rate)
                        } else {
                            None
                        },
                });
                let inner = Dual::<V, Float<V>, 1>::new(position.fraction, [slope(FIRST, first)]);
                let outer = match slope(SECOND, second) {
                    Some(rate) => [Some(Real::constant(rate))],
                    None => [None],
                };
                Coordinate::new(a, mapping, position.cell, Dual::new(inner, outer))
            });
            let controls = each!(|c| Real::constant(operands.controls[c]));
            let result = K::default().at(&Sample { seed: operands.seed, axes, controls });
            call.sinks[0].put([at, 0, 0], end - at, result.value.slope(0));
            call.sinks[1].put([at, 0, 0], end - at, result.slope(0).slope(0));
        }
        true
    }
}
