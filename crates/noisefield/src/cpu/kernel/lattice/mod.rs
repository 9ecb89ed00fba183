//! The strategies for [`Separable`] noises, which share what depends on the cell alone.

mod cell_cache;
mod coefficients;
mod straight;

use super::copies::{JetJob, SMALL_BUILD, Usage, has_lattice_copy};
use super::invocation::Invocation;
use crate::lanes::Processor;
use crate::noise::{Kernel, Order, Separable, Visitor};
use cell_cache::CellCache;

pub(super) fn run(processor: Processor, call: &Invocation) -> bool {
    call.kernel.noise.visit(call.kernel.dimensions, Dispatch(processor, call))
}

struct Dispatch<'a>(Processor, &'a Invocation<'a>);

impl Visitor for Dispatch<'_> {
    type Output = bool;

    fn any<K: Kernel<N>, const N: usize>(self, _: K) -> bool {
        false
    }

    fn separable<K: Separable<N, TAPS>, const N: usize, const TAPS: usize>(
        self,
        kernel: K,
    ) -> bool {
        let Self(processor, call) = self;
        if const { has_lattice_copy::<K, N>() } && call.is_straight {
            straight::Walk::<K, N, TAPS> { kernel, call }.run_for(processor, call.kernel.order)
        } else if const { !Usage::of::<K, N>().is_popular() } {
            false
        } else if const { !SMALL_BUILD } && call.kernel.order == Order::Gradient {
            processor
                .run_in_vectors(CellCache::<K, N, TAPS, false, true> { kernel, call })
                .is_some()
        } else if kernel == K::default() && call.inputs.are_plain() {
            processor
                .run_in_vectors(CellCache::<K, N, TAPS, true, false> { kernel, call })
                .is_some()
        } else {
            processor
                .run_in_vectors(CellCache::<K, N, TAPS, false, false> { kernel, call })
                .is_some()
        }
    }
}
