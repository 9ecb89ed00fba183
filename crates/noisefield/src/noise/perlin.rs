//! Perlin noise (Perlin, "An Image Synthesizer", 1985; the fade is from "Improving Noise", 2002).
//!
//! Each lattice point has a gradient g, which its hash picks from a table. The dot product of g with
//! the way from that point to the sample is a ramp, which is zero at the point. The noise blends the
//! ramps of a cell's corners:
//!
//! ```text
//! ramp(i, j) = g_ij · (u − i, v − j)           (u, v) is the sample's fraction of its cell
//! fade(t)    = 6t⁵ − 15t⁴ + 10t³               by default
//! perlin     = lerp(lerp(ramp(0, 0), ramp(1, 0), fade(u)),
//!                   lerp(ramp(0, 1), ramp(1, 1), fade(u)), fade(v))
//! ```
//!
//! The code never forms a whole dot product. A ramp is linear in v, and so is a blend of two along
//! x: a [`Plane`], with a height at the sample's u and a slope still to be multiplied by v − j. So
//! each axis adds its term of the dot products just before it is blended away, and only the last
//! blend, [`Separable::finish`], depends on v. A grid does all the rest once a cell.
//!
//! A [`Tap`] is one side of the cell along one axis: its `key` is that axis's factor of a corner's
//! hash, its `offset` is u − i, and the far side's `weight` is the fade.

use super::gradients::{self, Gradients};
use super::prelude::*;

#[rustfmt::skip]
pub(super) const ENTRY: Entry = Entry {
    name: "perlin",
    dimensions: 1..=4,
    options: &[SEED, PERIOD, FADE, word("hash", &["native", "sine"], "\"native\"",
        "The sine hash reproduces the shader tutorials' noise, in 2D.")],
    help: "Random gradients on a lattice, blended across each cell. From -1 to 1, and 0 on lattice points.",
    example: "perlin(x, y)",
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Perlin(pub Fade);

impl Descriptor for Perlin {
    fn new(options: &mut dyn Options) -> Result<Self> {
        Ok(Self(Fade::ALL[options.choice("fade")?]))
    }

    fn facts(self) -> Facts {
        Facts {
            controls: &[],
            variant: ["", self.0.variant()],
            cost: [30, 60, 120, 240],
            is_flat: false,
            is_zero_on_lattice: true,
            adds_seed: false,
        }
    }

    fn bounds(self, dimensions: usize, _: &[Interval]) -> Bounds {
        let length = self.gradients(dimensions).length(dimensions);
        let variation = match self.0 {
            Fade::Nearest => Variation::Unknown,
            Fade::Linear => Variation::Creased,
            Fade::Smoothstep | Fade::Quintic => Variation::Smooth,
        };
        let lipschitz = Lipschitz::of_ramps(self.0, dimensions, length);
        Bounds { range: Interval::within(1.0), lipschitz, variation }
    }

    fn visit<V: Visitor>(self, dimensions: usize, visitor: V) -> V::Output {
        by_dimensions!(dimensions, N in [1, 2, 3, 4] => visitor.separable::<_, N, 2>(self))
    }
}

impl Perlin {
    /// The gradients, scaled so that the worst choice of them just stays within ±1.
    #[inline(always)]
    pub(super) fn gradients(self, dimensions: usize) -> &'static Gradients {
        match dimensions {
            1 => &gradients::PERLIN_1,
            2 => &gradients::PERLIN_2,
            3 if self.0 == Fade::Quintic => &gradients::PERLIN_3,
            3 => &gradients::PERLIN_3_ROUGH,
            _ => &gradients::PERLIN_4,
        }
    }
}

/// Ramps that are blended along some axes, as a linear function of the others.
#[derive(Clone, Copy)]
pub(crate) struct Plane<F, const N: usize> {
    /// The blended axes' terms of the dot products.
    height: F,
    /// The blend of the gradients.
    slopes: [F; N],
}

impl<const N: usize> Kernel<N> for Perlin {
    const NAME: &'static str = "perlin";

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
    /// The gradients at both ends of an edge along x.
    type Corners<L: Lanes, F: Real<L>> = [[F; N]; 2];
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
    fn corners<L: Lanes, F: Real<L>>(
        self,
        x: &[Tap<L, F>; 2],
        _: usize,
        key: Int<L>,
    ) -> [[F; N]; 2] {
        let gradients = self.gradients(N);
        [gradients.pick(x[0].key * key), gradients.pick(x[1].key * key)]
    }

    #[inline(always)]
    fn blend_x<L: Lanes, F: Real<L>>(
        x: &[Tap<L, F>; 2],
        _: usize,
        [near, far]: [[F; N]; 2],
    ) -> Plane<F, N> {
        Plane {
            height: lerp(near[0] * x[0].offset, far[0] * x[1].offset, x[1].weight).named("height"),
            slopes: each!(|axis| lerp(near[axis], far[axis], x[1].weight).named("slope")),
        }
    }

    #[inline(always)]
    fn blend<L: Lanes, F: Real<L>>(
        axis: usize,
        taps: &[Tap<L, F>; 2],
        side: impl Fn(usize) -> Plane<F, N>,
    ) -> Plane<F, N> {
        let (near, far, fade) = (side(0), side(1), taps[1].weight);
        // This axis's term of each side's dot product.
        let near_height = boundary!(F, near.height + near.slopes[axis] * taps[0].offset);
        let far_height = boundary!(F, far.height + far.slopes[axis] * taps[1].offset);
        Plane {
            height: lerp(near_height, far_height, fade).named("height"),
            slopes: each!(|other| lerp(near.slopes[other], far.slopes[other], fade).named("slope")),
        }
    }

    #[inline(always)]
    fn span<L: Lanes, F: Real<L>>([near, far]: [Plane<F, N>; 2]) -> [F; 4] {
        let (near_slope, far_slope) = (near.slopes[1], far.slopes[1]);
        // The far side's line is measured from v = 1: height + slope · (v − 1).
        [near.height, near_slope, far.height - far_slope - near.height, far_slope - near_slope]
    }

    #[inline(always)]
    fn finish<L: Lanes, F: Real<L>>(
        &[height, slope, rise, turn]: &[F; 4],
        [near, far]: &[Tap<L, F>; 2],
    ) -> F {
        // near + fade(v) · (far − near), where both are lines in v.
        let (offset, fade) = (near.offset, far.weight);
        boundary!(F, (height + slope * offset) + fade * (rise + turn * offset))
    }
}
