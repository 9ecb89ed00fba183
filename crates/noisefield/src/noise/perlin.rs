//! Perlin noise: a random slope at each lattice point, blended across the cell.

use super::fade::{along, lerp};
use super::gradients::{self, Gradients};
use super::separable::{self, Tap, cell_sides};
use super::{Coordinate, Fade, Kernel, Sample, Seed, Separable};
use crate::lanes::{Int, Lanes, Real, each, piece};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Perlin(pub Fade);

/// A linear function of the axes that are not blended yet.
#[derive(Clone, Copy)]
pub(crate) struct Plane<F, const N: usize> {
    height: F,
    slopes: [F; N],
}

impl<F: Copy, const N: usize> Plane<F, N> {
    /// Blends two corners along x. Each is zero at its own lattice point.
    #[inline(always)]
    pub(super) fn between<L: Lanes>(near: [F; N], far: [F; N], x: &[Tap<L, F>; 2]) -> Self
    where
        F: Real<L>,
    {
        Self {
            height: lerp(near[0] * x[0].offset, far[0] * x[1].offset, x[1].weight),
            slopes: each!(|axis| lerp(near[axis], far[axis], x[1].weight),),
        }
    }
}

impl Perlin {
    /// The gradients, scaled so that the worst choice of them just stays within ±1.
    #[inline(always)]
    pub(super) fn gradients<const N: usize>(self) -> &'static Gradients {
        match N {
            1 => &gradients::PERLIN_1,
            2 => &gradients::PERLIN_2,
            3 if self.0 == Fade::Quintic => &gradients::PERLIN_3,
            3 => &gradients::PERLIN_3_ROUGH,
            _ => &gradients::PERLIN_4,
        }
    }
}

impl<const N: usize> Kernel<N> for Perlin {
    const POPULAR: Option<Self> = if N == 2 || N == 3 { Some(Self(Fade::Quintic)) } else { None };
    const COMMON: bool = true;

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>) -> F {
        if const { N == 1 } {
            let x = cell_sides(self.0, sample.seed, sample.axes[0]);
            Separable::<N, 2>::edge(self, &x, 0, Int::splat(1)).height
        } else {
            separable::at(self, sample)
        }
    }
}

impl<const N: usize> Separable<N, 2> for Perlin {
    type Column<L: Lanes, F: Real<L>> = [Tap<L, F>; 2];
    type Draws<L: Lanes, F: Real<L>> = [[F; N]; 2];
    type Patch<L: Lanes, F: Real<L>> = Plane<F, N>;
    /// Height and slope of the near side's line, then of the far side's less the near side's.
    type Span<L: Lanes, F: Real<L>> = [F; 4];

    #[inline(always)]
    fn column<L: Lanes, F: Real<L>>(self, seed: Seed<L>, x: Coordinate<L, F>) -> [Tap<L, F>; 2] {
        cell_sides(self.0, seed, x)
    }

    #[inline(always)]
    fn taps<L: Lanes, F: Real<L>>(self, seed: Seed<L>, at: Coordinate<L, F>) -> [Tap<L, F>; 2] {
        cell_sides(self.0, seed, at)
    }

    #[inline(always)]
    fn draw<L: Lanes, F: Real<L>>(self, x: &[Tap<L, F>; 2], _: usize, key: Int<L>) -> [[F; N]; 2] {
        let gradients = self.gradients::<N>();
        [gradients.pick(x[0].key * key), gradients.pick(x[1].key * key)]
    }

    #[inline(always)]
    fn across<L: Lanes, F: Real<L>>(
        x: &[Tap<L, F>; 2],
        _: usize,
        [near, far]: [[F; N]; 2],
    ) -> Plane<F, N> {
        Plane::between(near, far, x)
    }

    #[inline(always)]
    fn blend<L: Lanes, F: Real<L>>(
        axis: usize,
        taps: &[Tap<L, F>; 2],
        side: impl Fn(usize) -> Plane<F, N>,
    ) -> Plane<F, N> {
        let (near, far, fade) = (side(0), side(1), taps[1].weight);
        let near_height = along(near.height, near.slopes[axis], taps[0].offset);
        let far_height = along(far.height, far.slopes[axis], taps[1].offset);
        Plane {
            height: lerp(near_height, far_height, fade),
            slopes: each!(|other| lerp(near.slopes[other], far.slopes[other], fade),),
        }
    }

    #[inline(always)]
    fn span<L: Lanes, F: Real<L>>([near, far]: [Plane<F, N>; 2]) -> [F; 4] {
        let (near_slope, far_slope) = (near.slopes[1], far.slopes[1]);
        [near.height, near_slope, far.height - far_slope - near.height, far_slope - near_slope]
    }

    #[inline(always)]
    fn finish<L: Lanes, F: Real<L>>(
        &[height, slope, rise, turn]: &[F; 4],
        [near, far]: &[Tap<L, F>; 2],
    ) -> F {
        let (offset, fade) = (near.offset, far.weight);
        piece!(F, (height + slope * offset) + fade * (rise + turn * offset))
    }
}
