//! What every noise implements, and how to run one for its value or with its gradient.

use super::{Coordinate, Place, Reading, Ruler, Seed};
use crate::lanes::{Float, Jet, Lanes, Real, each};

/// The most operands that any noise takes besides its coordinates.
pub(crate) const MAX_CONTROLS: usize = 3;

/// Whether this build is downloaded by web pages, so that rare copies are not worth their bytes.
const SMALL_BUILD: bool = cfg!(target_arch = "wasm32");

/// A noise in `N` dimensions.
pub(crate) trait Kernel<const N: usize>: Copy + PartialEq {
    /// How many controls it reads.
    const CONTROLS: usize = 0;
    /// Whether it is constant between its jumps, so that its gradient is not worth compiling.
    const FLAT: bool = false;
    /// Its default options, if it is used so much that it is worth more compiled copies: a loop
    /// without options, and gradients on grids and with AVX-512.
    const POPULAR: Option<Self> = None;

    /// Whether it is used enough to be worth a compiled gradient, and a copy for AVX-512 besides
    /// that for AVX2.
    const COMMON: bool = N == 2 || N == 3;
    /// Whether its value on the scalar machine is compiled, and not interpreted. No kernel sets this.
    const SCALAR_VALUE: bool = Self::COMMON || !SMALL_BUILD;
    /// Likewise for its gradient in vectors.
    const VECTOR_GRADIENT: bool =
        Self::COMMON && !Self::FLAT && (Self::POPULAR.is_some() || N < 3 || !SMALL_BUILD);

    #[inline(always)]
    fn reading(_axis: usize) -> Reading {
        Reading::Cells
    }

    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>) -> F;
}

/// Where a kernel is asked for its value.
#[derive(Clone, Copy)]
pub(crate) struct Sample<L: Lanes, F, const N: usize> {
    pub seed: Seed<L>,
    pub axes: [Coordinate<L, F>; N],
    pub controls: [F; MAX_CONTROLS],
}

impl<L: Lanes, F: Real<L>, const N: usize> Sample<L, F, N> {
    /// The same place without slopes.
    #[inline(always)]
    pub(super) fn plain(&self) -> Sample<L, Float<L>, N> {
        let controls = each!(|index| self.controls[index].plain());
        Sample { seed: self.seed, axes: each!(|a| self.axes[a].plain()), controls }
    }

    /// `value`, or NaN where an operand is not finite: for results that arithmetic would not taint.
    #[inline(always)]
    pub(super) fn or_nan(&self, value: F, controls: usize) -> F {
        let mut total = crate::lanes::sum::<_, N>(each!(|a| self.axes[a].fraction.plain(),));
        each!(MAX_CONTROLS, |index| if index < controls {
            total = total + self.controls[index].plain();
        });
        value.with_plain(Float::select(total.is_nan(), total, value.plain()))
    }
}

/// A sample before it is decided which derivatives to carry.
#[derive(Clone, Copy)]
pub(crate) struct Operands<L: Lanes, const N: usize> {
    pub seed: Seed<L>,
    pub rulers: [Ruler<L>; N],
    pub places: [Place<L>; N],
    pub controls: [Float<L>; MAX_CONTROLS],
}

impl<L: Lanes> Ruler<L> {
    /// `place` as the variable of `axis`: if `J` carries slopes, the fraction has one.
    #[inline(always)]
    pub(crate) fn variable<J: Jet<L>>(
        self,
        reading: Reading,
        axis: usize,
        place: Place<L>,
    ) -> Coordinate<L, J> {
        let slope = if reading == Reading::Scaled { self.scale } else { 1.0.into() };
        let fraction = J::assemble(
            place.fraction,
            #[inline(always)]
            |by| if by == axis { Some(slope) } else { None },
        );
        Coordinate::new(axis, self, place.cell, fraction)
    }
}

impl<L: Lanes, const N: usize> Operands<L, N> {
    /// The sample that gives the value, and the gradient too if `J` has slopes.
    #[inline(always)]
    pub(crate) fn sample<K: Kernel<N>, J: Jet<L>>(&self) -> Sample<L, J, N> {
        Sample {
            seed: self.seed,
            axes: each!(|a| self.rulers[a].variable(K::reading(a), a, self.places[a]),),
            controls: each!(|c| J::constant(self.controls[c]),),
        }
    }
}
