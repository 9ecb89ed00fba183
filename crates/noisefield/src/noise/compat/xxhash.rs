//! `value(…, hash="xxhash")`: the value noise of Catlike Coding and Islands Lab, in one to three
//! dimensions.
//!
//! ```text
//! height(i, j) = low byte of SmallXXHash(seed).eat(i).eat(j), scaled to ±1
//! ```
//!
//! Heights are blended along the last axis first, and along x last.

use crate::noise::prelude::*;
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
        by_dimensions!(dimensions, N in [1, 2, 3] => visitor.any::<_, N>(self))
    }
}

impl XxValue {
    /// Blends `side` over both sides of the cell along `axis`, feeding each side's cell to the hash.
    #[inline(always)]
    fn along<L: Lanes, F: Real<L>, const N: usize>(
        self,
        sample: &Sample<L, F, N>,
        axis: usize,
        hash: Int<L>,
        side: impl Fn(Int<L>) -> F,
    ) -> F {
        let at = sample.axes[axis];
        let [near, far] = each!(|offset| {
            let cell = at.cell_at(Int::splat(offset as i32));
            side(boundary!(L, {
                let eaten = hash + cell * PRIMES[1];
                (eaten << 17 | eaten >> 15) * PRIMES[2]
            }))
        });
        lerp(near, far, self.0.weight(at.fraction))
    }

    #[inline(always)]
    fn height<L: Lanes, F: Real<L>>(hash: Int<L>) -> F {
        F::constant(boundary!(L, {
            let hash = (hash ^ hash >> 15) * PRIMES[0];
            let hash = (hash ^ hash >> 13) * PRIMES[1];
            ((hash ^ hash >> 16) & 0xFF).to_float() * (2.0 / 255.0) - 1.0
        }))
    }
}

impl<const N: usize> Kernel<N> for XxValue {
    const NAME: &'static str = "xxhash";

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>) -> F {
        let height = inlined!(|hash| Self::height(hash));
        let along_z = inlined!(|hash| if const { N > 2 } {
            self.along(sample, 2, hash, height)
        } else {
            height(hash)
        });
        let along_y = inlined!(|hash| if const { N > 1 } {
            self.along(sample, 1, hash, along_z)
        } else {
            height(hash)
        });
        within_one(self.along(sample, 0, sample.seed.raw + PRIMES[3], along_y))
    }
}
