//! Cubic noise: value noise through a uniform cubic B-spline over four lattice points an axis.
//!
//! ```text
//! cubic(p) = Σ B_j(v) · Σ B_i(u) · h_ij        for i and j from −1 to 2
//! ```
//!
//! (u, v) is p's fraction of its cell. The inner sum is [`Separable::blend_x`], and the outer one
//! [`Separable::finish`]. The weights B are positive and sum to 1, so nothing overshoots. Slope and
//! curvature are continuous, and the slope is not forced to zero on grid lines.

use super::prelude::*;
use super::value::height;

pub(super) const ENTRY: Entry = Entry {
    name: "cubic",
    dimensions: 1..=4,
    options: &[SEED, PERIOD],
    help: "Value noise through a four-point spline, without flat grid lines. From -1 to 1.",
    example: "cubic(x, y)",
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cubic;

impl Descriptor for Cubic {
    fn new(_: &mut dyn Options) -> Result<Self> {
        Ok(Self)
    }

    fn facts(self) -> Facts {
        Facts {
            controls: &[],
            variant: [""; 2],
            cost: [40, 160, 640, 2560],
            is_flat: false,
            is_zero_on_lattice: false,
            adds_seed: false,
        }
    }

    fn bounds(self, _: usize, _: &[Interval]) -> Bounds {
        // The sizes of the four weights' slopes sum to 1.5 at most, and of their curvatures to 4.
        let lipschitz = Lipschitz::new(1.5, 4.0, 1.5 * 1.5);
        Bounds { range: Interval::within(1.0), lipschitz, variation: Variation::Smooth }
    }

    fn visit<V: Visitor>(self, dimensions: usize, visitor: V) -> V::Output {
        by_dimensions!(dimensions, N in [1, 2, 3, 4] => visitor.separable::<_, N, 4>(self))
    }
}

#[inline(always)]
fn spline<L: Lanes, F: Real<L>>(seed: Seed<L>, at: Coordinate<L, F>) -> [Tap<L, F>; 4] {
    let t = at.fraction;
    let weights = boundary!(F, {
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
    })
}

impl<const N: usize> Kernel<N> for Cubic {
    const NAME: &'static str = "cubic";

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
    type Corners<L: Lanes, F: Real<L>> = [F; 4];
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
    fn corners<L: Lanes, F: Real<L>>(self, x: &[Tap<L, F>; 4], _: usize, key: Int<L>) -> [F; 4] {
        boundary!(F, each!(|tap| height::<L, F>(x[tap].key * key)))
    }

    #[inline(always)]
    fn blend_x<L: Lanes, F: Real<L>>(x: &[Tap<L, F>; 4], _: usize, heights: [F; 4]) -> F {
        boundary!(F, sum::<F, 4>(each!(|tap| x[tap].weight * heights[tap])))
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
        boundary!(F, sum::<F, 4>(each!(|tap| y[tap].weight * rows[tap])))
    }
}
