//! Which copies of a kernel are compiled. Each lengthens every user's build, and none changes a bit.

use crate::lanes::{Dual, Float, Jet, Job, Processor, Tier, Vector};
use crate::noise::{Kernel, Order};

/// Whether this build is downloaded by web pages, so that rare copies are not worth their bytes.
pub(super) const SMALL_BUILD: bool = cfg!(target_arch = "wasm32");

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Usage {
    /// Worth a loop without options, and gradients on grids and with AVX-512.
    Popular,
    /// Worth a copy for AVX-512 besides that for AVX2, and perhaps a compiled gradient.
    Common {
        has_gradient: bool,
    },
    /// Worth gradients in vectors, on grids too, but no copy for AVX-512.
    Reference,
    Rare,
    /// Worth no compiled copy at all.
    Interpreted,
}

/// Whether the kernel's second derivatives are compiled, for its default options.
pub(super) const fn has_second_derivatives<K: Kernel<N>, const N: usize>() -> bool {
    !SMALL_BUILD
        && matches!((K::NAME.as_bytes(), N), (b"value" | b"perlin", 2) | (b"simplex", 2 | 3))
}

/// Whether a separable kernel has a copy for straight grids.
pub(super) const fn has_lattice_copy<K: Kernel<N>, const N: usize>() -> bool {
    N > 1 && !(SMALL_BUILD && matches!(K::NAME.as_bytes(), b"xxhash" | b"sine" | b"fastnoiselite"))
}

impl Usage {
    pub(super) const fn of<K: Kernel<N>, const N: usize>() -> Self {
        match (K::NAME.as_bytes(), N) {
            (b"value" | b"perlin" | b"cellular f1", 2 | 3) | (b"simplex", 2..) | (b"cubic", 2) => {
                Self::Popular
            }
            (b"xxhash" | b"sine", _) if SMALL_BUILD => Self::Rare,
            (b"xxhash" | b"sine", _) => Self::Reference,
            (b"fastnoiselite" | b"fastnoiselite simplex", _) if SMALL_BUILD => Self::Interpreted,
            (b"white" | b"cellular id" | b"fastnoiselite" | b"fastnoiselite simplex", 2 | 3) => {
                Self::Common { has_gradient: false }
            }
            (b"value" | b"perlin" | b"simplex", _) | (_, 2 | 3) => {
                Self::Common { has_gradient: N < 3 || !SMALL_BUILD }
            }
            _ => Self::Rare,
        }
    }

    pub(super) const fn is_popular(self) -> bool {
        matches!(self, Self::Popular)
    }

    pub(super) const fn has_grid_gradient(self) -> bool {
        matches!(self, Self::Popular | Self::Reference)
    }

    pub(super) const fn has_scalar_copy(self, order: Order) -> bool {
        match order {
            _ if matches!(self, Self::Interpreted) => false,
            Order::Value => !SMALL_BUILD || !matches!(self, Self::Rare),
            Order::Gradient if matches!(self, Self::Reference) => false,
            Order::Gradient => self.is_popular() || !SMALL_BUILD && self.tier(order).is_some(),
            Order::Second(..) => false,
        }
    }

    /// The instruction sets that have a copy in vectors, if any do.
    pub(super) const fn tier(self, order: Order) -> Option<Tier> {
        match (order, self) {
            (Order::Value, Self::Popular) => Some(Tier::Common),
            (Order::Value, Self::Common { .. }) | (Order::Gradient, Self::Popular) => {
                Some(Tier::Uncommon)
            }
            (Order::Value, Self::Reference | Self::Rare)
            | (Order::Gradient, Self::Reference | Self::Common { has_gradient: true }) => {
                Some(Tier::Rare)
            }
            _ => None,
        }
    }
}

/// Work that is written once for values and for gradients.
pub(super) trait JetJob<const N: usize>: Sized {
    type Kernel: Kernel<N>;

    const USAGE: Usage = Usage::of::<Self::Kernel, N>();
    /// Whether a popular kernel takes two vectors at a time, for values and for gradients: see
    /// [`Job::INTERLEAVE`].
    const INTERLEAVE: [bool; 2] = [true, false];
    /// Whether its gradient is compiled only where [`Usage::has_grid_gradient`].
    const IS_LONG: bool = true;

    /// Gives `false` to hand the tile back.
    fn run<V: Vector, J: Jet<V>>(self) -> bool;

    fn run_for(self, processor: Processor, order: Order) -> bool {
        let done = match order {
            _ if const { matches!(Self::USAGE, Usage::Interpreted) } => None,
            Order::Value => processor.run_in_vectors(Compiled::<_, N, false>(self)),
            _ if const {
                Self::USAGE.has_grid_gradient()
                    || !Self::IS_LONG && Self::USAGE.tier(Order::Gradient).is_some()
            } =>
            {
                processor.run_in_vectors(Compiled::<_, N, true>(self))
            }
            _ => None,
        };
        done == Some(true)
    }
}

struct Compiled<T, const N: usize, const GRADIENT: bool>(T);

impl<T: JetJob<N>, const N: usize, const GRADIENT: bool> Job for Compiled<T, N, GRADIENT> {
    type Output = bool;

    const TIER: Tier = match T::USAGE.tier(if GRADIENT { Order::Gradient } else { Order::Value }) {
        Some(tier) => tier,
        None => Tier::Rare,
    };
    const INTERLEAVE: bool = T::USAGE.is_popular() && T::INTERLEAVE[GRADIENT as usize];

    #[inline(always)]
    fn run<V: Vector>(self) -> bool {
        if const { GRADIENT } {
            self.0.run::<V, Dual<V, Float<V>, N>>()
        } else {
            self.0.run::<V, Float<V>>()
        }
    }
}
