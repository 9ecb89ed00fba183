//! `value(…, hash="xxhash")`: the value noise of Catlike Coding and Islands Lab, in one to three
//! dimensions.
//!
//! ```text
//! height(i, j) = low byte of SmallXXHash(seed).eat(i).eat(j), scaled to ±1
//! ```
//!
//! Heights are blended along the last axis first, and along x last.

use crate::noise::prelude::*;
use crate::noise::separable::numbered_sides;
use crate::noise::value::ValueNoise;

/// xxHash's second to fifth primes.
const PRIMES: [i32; 4] = [0x85EB_CA77u32 as i32, 0xC2B2_AE3Du32 as i32, 0x27D4_EB2F, 0x1656_67B1];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct XxValue(Fade);

impl Descriptor for XxValue {
    fn new(options: &mut dyn Options) -> Result<Self> {
        options.require_dimensions("hash", "xxhash", &[1, 2, 3])?;
        Ok(Self(ValueNoise::new(options)?.0))
    }

    fn facts(self) -> Facts {
        let variant = ["xxhash", self.0.variant()];
        Facts { variant, adds_seed: true, ..ValueNoise(self.0).facts() }
    }

    fn bounds(self, dimensions: usize, controls: &[Interval]) -> Bounds {
        ValueNoise(self.0).bounds(dimensions, controls)
    }

    fn visit<V: Visitor>(self, dimensions: usize, visitor: V) -> V::Output {
        by_dimensions!(dimensions, N in [1, 2, 3] => visitor.separable::<_, N, 2>(self))
    }
}

#[inline(always)]
fn eat<L: Lanes>(hash: Int<L>, cell: Int<L>) -> Int<L> {
    boundary!(L, {
        let eaten = hash + cell * PRIMES[1];
        (eaten << 17 | eaten >> 15) * PRIMES[2]
    })
}

#[inline(always)]
fn height<L: Lanes, F: Real<L>>(hash: Int<L>) -> F {
    F::constant(boundary!(L, {
        let hash = (hash ^ hash >> 15) * PRIMES[0];
        let hash = (hash ^ hash >> 13) * PRIMES[1];
        ((hash ^ hash >> 16) & 0xFF).to_float() * (2.0 / 255.0) - 1.0
    }))
}

impl<const N: usize> Kernel<N> for XxValue {
    const NAME: &'static str = "xxhash";

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>) -> F {
        if const { N == 1 } {
            let ([near, far], across) =
                Separable::<N, 2>::column(self, sample.seed, sample.axes[0]);
            within_one(lerp(height(near), height(far), across))
        } else {
            separable::at(self, sample)
        }
    }
}

/// Since x is blended last, each stage keeps both of its sides, and passes its weight on.
impl<const N: usize> Separable<N, 2> for XxValue {
    /// The hashes that have eaten x.
    type Column<L: Lanes, F: Real<L>> = ([Int<L>; 2], F);
    type Corners<L: Lanes, F: Real<L>> = [F; 2];
    type Patch<L: Lanes, F: Real<L>> = ([F; 2], F);
    /// The height at the near side of y, and the rise to the far one.
    type Span<L: Lanes, F: Real<L>> = ([[F; 2]; 2], F);

    #[inline(always)]
    fn column<L: Lanes, F: Real<L>>(self, seed: Seed<L>, x: Coordinate<L, F>) -> ([Int<L>; 2], F) {
        let sides = numbered_sides(self.0, x);
        (each!(|side| eat(seed.raw + PRIMES[3], sides[side].key)), sides[1].weight)
    }

    #[inline(always)]
    fn taps<L: Lanes, F: Real<L>>(self, _: Seed<L>, at: Coordinate<L, F>) -> [Tap<L, F>; 2] {
        numbered_sides(self.0, at)
    }

    #[inline(always)]
    fn corners<L: Lanes, F: Real<L>>(self, x: &([Int<L>; 2], F), _: usize, key: Int<L>) -> [F; 2] {
        each!(|side| height(eat(x.0[side], key)))
    }

    #[inline(always)]
    fn blend_x<L: Lanes, F: Real<L>>(
        x: &([Int<L>; 2], F),
        _: usize,
        heights: [F; 2],
    ) -> ([F; 2], F) {
        (heights, x.1)
    }

    #[inline(always)]
    fn line<L: Lanes, F: Real<L>>(
        self,
        x: &([Int<L>; 2], F),
        _: &[Tap<L, F>; 2],
        row: usize,
        [y, z]: [Int<L>; 2],
    ) -> ([F; 2], F) {
        Separable::<N, 2>::edge(self, &(each!(|side| eat(x.0[side], y)), x.1), row, z)
    }

    #[inline(always)]
    fn blend<L: Lanes, F: Real<L>>(
        _: usize,
        taps: &[Tap<L, F>; 2],
        side: impl Fn(usize) -> ([F; 2], F),
    ) -> ([F; 2], F) {
        let ((near, across), (far, _)) = (side(0), side(1));
        (each!(|x| lerp(near[x], far[x], taps[1].weight)), across)
    }

    #[inline(always)]
    fn span<L: Lanes, F: Real<L>>(
        [(near, across), (far, _)]: [([F; 2], F); 2],
    ) -> ([[F; 2]; 2], F) {
        (each!(|x| [near[x], far[x] - near[x]]), across)
    }

    #[inline(always)]
    fn finish<L: Lanes, F: Real<L>>(&(sides, across): &([[F; 2]; 2], F), y: &[Tap<L, F>; 2]) -> F {
        let [left, right] = each!(|x| sides[x][0] + y[1].weight * sides[x][1]);
        within_one(lerp(left, right, across))
    }
}
