//! Value noise: a random height at each lattice point, blended across the cell (Ebert and others,
//! *Texturing and Modeling*).
//!
//! ```text
//! value(p) = lerp(lerp(h00, h10, fade(u)), lerp(h01, h11, fade(u)), fade(v))
//! ```
//!
//! (u, v) is p's fraction of its cell, and the h are the corners' heights. The lerps along x are
//! [`Separable::blend_x`], and the one along y is [`Separable::finish`].

use super::prelude::*;

#[rustfmt::skip]
pub(super) const ENTRY: Entry = Entry {
    name: "value",
    dimensions: 1..=4,
    options: &[SEED, PERIOD, FADE, word("hash", &["native", "xxhash", "sine"], "\"native\"",
        "The others reproduce well-known tutorials: SmallXXHash in 1D to 3D, and a shader's sine hash in 2D. That has the factors (0.4, 0.23); the page on migrating has a recipe for the usual (12.9898, 78.233).")],
    help: "Random numbers on a lattice, blended across each cell. From -1 to 1.",
    example: "value(x, y)",
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ValueNoise(pub Fade);

impl Descriptor for ValueNoise {
    fn new(options: &mut dyn Options) -> Result<Self> {
        Ok(Self(Fade::ALL[options.choice("fade")?]))
    }

    fn facts(self) -> Facts {
        Facts {
            controls: &[],
            variant: ["", self.0.variant()],
            cost: [30, 60, 120, 240],
            is_flat: false,
            is_zero_on_lattice: false,
            adds_seed: false,
        }
    }

    fn bounds(self, _: usize, _: &[Interval]) -> Bounds {
        let variation = Variation::Monotone { is_smooth: self.0.is_smooth() };
        Bounds { range: Interval::within(1.0), lipschitz: Lipschitz::of_heights(self.0), variation }
    }

    fn visit<V: Visitor>(self, dimensions: usize, visitor: V) -> V::Output {
        by_dimensions!(dimensions, N in [1, 2, 3, 4] => visitor.separable::<_, N, 2>(self))
    }
}

/// The height at a lattice point. It stops 2⁻¹⁶ short of ±1, which is more than all the blends can
/// round up by.
#[inline(always)]
pub(super) fn height<L: Lanes, F: Real<L>>(hash: Int<L>) -> F {
    F::constant(signed_unit(hash, 16))
}

impl<const N: usize> Kernel<N> for ValueNoise {
    const NAME: &'static str = "value";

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

impl<const N: usize> Separable<N, 2> for ValueNoise {
    type Column<L: Lanes, F: Real<L>> = [Tap<L, F>; 2];
    type Corners<L: Lanes, F: Real<L>> = [F; 2];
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
    fn corners<L: Lanes, F: Real<L>>(
        self,
        [near, far]: &[Tap<L, F>; 2],
        _: usize,
        key: Int<L>,
    ) -> [F; 2] {
        [height(near.key * key), height(far.key * key)]
    }

    #[inline(always)]
    fn blend_x<L: Lanes, F: Real<L>>(x: &[Tap<L, F>; 2], _: usize, [near, far]: [F; 2]) -> F {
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
