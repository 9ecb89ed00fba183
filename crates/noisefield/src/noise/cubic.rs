//! Cubic noise: value noise through a uniform B-spline over four lattice points an axis.
//!
//! The weights are positive and sum to 1, so nothing overshoots. Slope and curvature are
//! continuous, and the slope is not forced to zero on grid lines.

use super::separable::{self, Tap};
use super::value::height;
use super::{Coordinate, Kernel, Sample, Seed, Separable};
use crate::lanes::{Int, Lanes, Real, each, piece, sum};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cubic;

#[inline(always)]
fn spline<L: Lanes, F: Real<L>>(seed: Seed<L>, at: Coordinate<L, F>) -> [Tap<L, F>; 4] {
    let t = at.fraction;
    let weights = piece!(F, {
        let u = -t + 1.0;
        [
            u.square() * u * (1.0 / 6.0),
            t.square() * (t * 0.5 - 1.0) + 2.0 / 3.0,
            u.square() * (u * 0.5 - 1.0) + 2.0 / 3.0,
            t.square() * t * (1.0 / 6.0),
        ]
    });
    each!(|tap| Tap {
        key: at.hash(seed, tap as i32 - 1),
        offset: F::splat(0.0),
        weight: weights[tap],
    },)
}

impl<const N: usize> Kernel<N> for Cubic {
    const POPULAR: Option<Self> = if N == 2 { Some(Self) } else { None };

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>) -> F {
        if const { N == 1 } {
            Separable::<N, 4>::edge(self, &spline(sample.seed, sample.axes[0]), 0, Int::splat(1))
        } else {
            separable::at(self, sample)
        }
    }
}

impl<const N: usize> Separable<N, 4> for Cubic {
    type Column<L: Lanes, F: Real<L>> = [Tap<L, F>; 4];
    type Draws<L: Lanes, F: Real<L>> = [F; 4];
    type Patch<L: Lanes, F: Real<L>> = F;
    type Span<L: Lanes, F: Real<L>> = [F; 4];

    #[inline(always)]
    fn column<L: Lanes, F: Real<L>>(self, seed: Seed<L>, x: Coordinate<L, F>) -> [Tap<L, F>; 4] {
        spline(seed, x)
    }

    #[inline(always)]
    fn taps<L: Lanes, F: Real<L>>(self, seed: Seed<L>, at: Coordinate<L, F>) -> [Tap<L, F>; 4] {
        spline(seed, at)
    }

    #[inline(always)]
    fn draw<L: Lanes, F: Real<L>>(self, x: &[Tap<L, F>; 4], _: usize, key: Int<L>) -> [F; 4] {
        piece!(F, each!(|tap| height::<L, F>(x[tap].key * key)))
    }

    #[inline(always)]
    fn across<L: Lanes, F: Real<L>>(x: &[Tap<L, F>; 4], _: usize, heights: [F; 4]) -> F {
        piece!(F, sum::<F, 4>(each!(|tap| x[tap].weight * heights[tap])))
    }

    #[inline(always)]
    fn blend<L: Lanes, F: Real<L>>(
        _: usize,
        taps: &[Tap<L, F>; 4],
        side: impl Fn(usize) -> F,
    ) -> F {
        // A loop, because 256 corners written out would take long to compile.
        let mut total = F::splat(0.0);
        total.settle();
        for (index, tap) in taps.iter().enumerate() {
            total = total + tap.weight * side(index);
        }
        total
    }

    #[inline(always)]
    fn span<L: Lanes, F: Real<L>>(rows: [F; 4]) -> [F; 4] {
        rows
    }

    #[inline(always)]
    fn finish<L: Lanes, F: Real<L>>(rows: &[F; 4], y: &[Tap<L, F>; 4]) -> F {
        piece!(F, sum::<F, 4>(each!(|tap| y[tap].weight * rows[tap])))
    }
}
