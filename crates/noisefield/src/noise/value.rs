//! Value noise: a random height at each lattice point, blended across the cell.

use super::fade::lerp;
use super::hash::signed_unit;
use super::separable::{self, Tap, cell_sides};
use super::{Coordinate, Fade, Kernel, Sample, Seed, Separable};
use crate::lanes::{Int, Lanes, Real};

/// Heights stop 2⁻¹⁶ short of ±1, which is more than all the blends can round up by.
const HEIGHT_BITS: u32 = 16;

/// The height at a lattice point.
#[inline(always)]
pub(super) fn height<L: Lanes, F: Real<L>>(hash: Int<L>) -> F {
    F::constant(signed_unit(hash, HEIGHT_BITS))
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Value(pub Fade);

impl<const N: usize> Kernel<N> for Value {
    const POPULAR: Option<Self> = if N == 2 || N == 3 { Some(Self(Fade::Quintic)) } else { None };
    const COMMON: bool = true;

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>) -> F {
        if const { N == 1 } {
            let x = cell_sides(self.0, sample.seed, sample.axes[0]);
            Separable::<N, 2>::edge(self, &x, 0, Int::splat(1))
        } else {
            separable::at(self, sample)
        }
    }
}

impl<const N: usize> Separable<N, 2> for Value {
    type Column<L: Lanes, F: Real<L>> = [Tap<L, F>; 2];
    type Draws<L: Lanes, F: Real<L>> = [F; 2];
    type Patch<L: Lanes, F: Real<L>> = F;
    /// The height at the near side, and the rise to the far one.
    type Span<L: Lanes, F: Real<L>> = [F; 2];

    #[inline(always)]
    fn column<L: Lanes, F: Real<L>>(self, seed: Seed<L>, x: Coordinate<L, F>) -> [Tap<L, F>; 2] {
        cell_sides(self.0, seed, x)
    }

    #[inline(always)]
    fn taps<L: Lanes, F: Real<L>>(self, seed: Seed<L>, at: Coordinate<L, F>) -> [Tap<L, F>; 2] {
        cell_sides(self.0, seed, at)
    }

    #[inline(always)]
    fn draw<L: Lanes, F: Real<L>>(
        self,
        [near, far]: &[Tap<L, F>; 2],
        _: usize,
        key: Int<L>,
    ) -> [F; 2] {
        [height(near.key * key), height(far.key * key)]
    }

    #[inline(always)]
    fn across<L: Lanes, F: Real<L>>(x: &[Tap<L, F>; 2], _: usize, [near, far]: [F; 2]) -> F {
        lerp(near, far, x[1].weight)
    }

    #[inline(always)]
    fn blend<L: Lanes, F: Real<L>>(
        _: usize,
        [_, far]: &[Tap<L, F>; 2],
        side: impl Fn(usize) -> F,
    ) -> F {
        lerp(side(0), side(1), far.weight)
    }

    #[inline(always)]
    fn span<L: Lanes, F: Real<L>>([near, far]: [F; 2]) -> [F; 2] {
        [near, far - near]
    }

    #[inline(always)]
    fn finish<L: Lanes, F: Real<L>>(&[near, rise]: &[F; 2], [_, far]: &[Tap<L, F>; 2]) -> F {
        near + far.weight * rise
    }
}
