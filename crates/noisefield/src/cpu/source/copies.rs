//! Which machines a path is compiled for, by its kernel and by whether it gives slopes.

use crate::lanes::{Dual, Float, Jet, Job, Processor, Tier, Vector};
use crate::noise::{Kernel, Order};

/// Work that is written once for values and for gradients.
pub(super) trait JetJob<const N: usize>: Sized {
    type Kernel: Kernel<N>;
    type Output;

    /// Whether a popular kernel's values take two vectors at a time: see [`Job::TWIN`].
    const TWIN_VALUES: bool = true;
    /// Likewise for its gradients.
    const TWIN_GRADIENTS: bool = false;

    fn run<V: Vector, J: Jet<V>>(self) -> Self::Output;

    /// Runs a grid path, unless the processor or the order has none.
    fn run_on_grid(self, processor: Processor, order: Order) -> Option<Self::Output> {
        match order {
            Order::Value => processor.run_in_vectors(Values(self)).ok(),
            _ if const { Self::Kernel::POPULAR.is_some() } => {
                processor.run_in_vectors(Gradients(self)).ok()
            }
            _ => None,
        }
    }
}

pub(super) struct Values<T, const N: usize>(pub T);

impl<T: JetJob<N>, const N: usize> Job for Values<T, N> {
    type Output = T::Output;

    const TIER: Tier = match (T::Kernel::POPULAR, T::Kernel::COMMON) {
        (Some(_), _) => Tier::Common,
        (None, true) => Tier::Uncommon,
        (None, false) => Tier::Rare,
    };
    const TWIN: bool = T::TWIN_VALUES && T::Kernel::POPULAR.is_some();

    #[inline(always)]
    fn run<V: Vector>(self) -> T::Output {
        self.0.run::<V, Float<V>>()
    }
}

pub(super) struct Gradients<T, const N: usize>(pub T);

impl<T: JetJob<N>, const N: usize> Job for Gradients<T, N> {
    type Output = T::Output;

    const TIER: Tier = if T::Kernel::POPULAR.is_some() { Tier::Uncommon } else { Tier::Rare };
    const TWIN: bool = T::TWIN_GRADIENTS && T::Kernel::POPULAR.is_some();

    #[inline(always)]
    fn run<V: Vector>(self) -> T::Output {
        self.0.run::<V, Dual<V, Float<V>, N>>()
    }
}
