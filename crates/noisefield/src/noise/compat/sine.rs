//! `hash="sine"`: value and Perlin noise in two dimensions, over the hash of shader tutorials.
//!
//! ```text
//! hash(i, j) = 2 · fract(43758.547 · sin(a · i + b · j)) − 1
//! ```

use crate::noise::perlin::Perlin;
use crate::noise::prelude::*;
use crate::noise::separable::numbered_sides;
use crate::noise::value::ValueNoise;

/// The sides of a cell, whose keys are the numbers that the sine hash gives their lines.
#[inline(always)]
fn sine_sides<L: Lanes, F: Real<L>>(
    fade: Fade,
    seed: Seed<L>,
    at: Coordinate<L, F>,
) -> [Tap<L, F>; 2] {
    // Seed 0 scrambles to 0, and so keeps the tutorials' picture.
    let (shift, sides) =
        (scramble(seed.raw) >> (7 * at.axis as u32) & 127, numbered_sides(fade, at));
    each!(|side| Tap { key: ((sides[side].key + shift) << 8).shift_right_signed(8), ..sides[side] })
}

#[inline(always)]
fn sine_hash<L: Lanes, F: Real<L>>(angle: Float<L>) -> F {
    F::constant(boundary!(L, {
        let large = math::sin(angle) * 43_758.547;
        (large - large.floor()) * 2.0 - 1.0
    }))
}

/// Makes `$noise` a kernel that blends as `$native` does, with `$corner` at the lattice point (i, j).
macro_rules! blend_as {
    ($noise:ty, $native:ty, |$i:ident, $j:ident| $corner:expr) => {
        impl Kernel<2> for $noise {
            const NAME: &'static str = "sine";

            #[inline(always)]
            fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, 2>) -> F {
                separable::at(self, sample)
            }
        }

        impl Separable<2, 2> for $noise {
            type Column<L: Lanes, F: Real<L>> = [Tap<L, F>; 2];
            type Corners<L: Lanes, F: Real<L>> = <$native as Separable<2, 2>>::Corners<L, F>;
            type Patch<L: Lanes, F: Real<L>> = <$native as Separable<2, 2>>::Patch<L, F>;
            type Span<L: Lanes, F: Real<L>> = <$native as Separable<2, 2>>::Span<L, F>;

            #[inline(always)]
            fn column<L: Lanes, F: Real<L>>(
                self,
                seed: Seed<L>,
                x: Coordinate<L, F>,
            ) -> [Tap<L, F>; 2] {
                sine_sides(self.0, seed, x)
            }

            #[inline(always)]
            fn taps<L: Lanes, F: Real<L>>(
                self,
                seed: Seed<L>,
                y: Coordinate<L, F>,
            ) -> [Tap<L, F>; 2] {
                sine_sides(self.0, seed, y)
            }

            #[inline(always)]
            fn corners<L: Lanes, F: Real<L>>(
                self,
                x: &[Tap<L, F>; 2],
                _: usize,
                key: Int<L>,
            ) -> Self::Corners<L, F> {
                each!(|side| {
                    let ($i, $j) = (x[side].key.to_float(), key.to_float());
                    $corner
                })
            }

            #[inline(always)]
            fn blend_x<L: Lanes, F: Real<L>>(
                x: &[Tap<L, F>; 2],
                row: usize,
                corners: Self::Corners<L, F>,
            ) -> Self::Patch<L, F> {
                <$native as Separable<2, 2>>::blend_x(x, row, corners)
            }

            fn blend<L: Lanes, F: Real<L>>(
                _: usize,
                _: &[Tap<L, F>; 2],
                _: impl Fn(usize) -> Self::Patch<L, F>,
            ) -> Self::Patch<L, F> {
                unreachable!("two dimensions have no z or w")
            }

            #[inline(always)]
            fn span<L: Lanes, F: Real<L>>(rows: [Self::Patch<L, F>; 2]) -> Self::Span<L, F> {
                <$native as Separable<2, 2>>::span(rows)
            }

            #[inline(always)]
            fn finish<L: Lanes, F: Real<L>>(span: &Self::Span<L, F>, y: &[Tap<L, F>; 2]) -> F {
                within_one(<$native as Separable<2, 2>>::finish(span, y))
            }
        }
    };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct SineValue(Fade);

impl Descriptor for SineValue {
    fn new(options: &mut dyn Options) -> Result<Self> {
        options.require_dimensions("hash", "the sine hash", &[2])?;
        Ok(Self(ValueNoise::new(options)?.0))
    }

    fn facts(self) -> Facts {
        let variant = ["sine", self.0.variant()];
        Facts { variant, cost: [240; 4], adds_seed: true, ..ValueNoise(self.0).facts() }
    }

    fn bounds(self, dimensions: usize, controls: &[Interval]) -> Bounds {
        ValueNoise(self.0).bounds(dimensions, controls)
    }

    fn visit<V: Visitor>(self, _: usize, visitor: V) -> V::Output {
        visitor.separable(self)
    }
}

blend_as!(SineValue, ValueNoise, |i, j| sine_hash(i * 0.4 + j * 0.23));

/// Its gradients are neither normalised nor scaled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct SinePerlin(Fade);

impl Descriptor for SinePerlin {
    fn new(options: &mut dyn Options) -> Result<Self> {
        options.require_dimensions("hash", "the sine hash", &[2])?;
        Ok(Self(Perlin::new(options)?.0))
    }

    fn facts(self) -> Facts {
        let variant = ["sine", self.0.variant()];
        Facts { variant, cost: [240; 4], adds_seed: true, ..Perlin(self.0).facts() }
    }

    fn bounds(self, dimensions: usize, controls: &[Interval]) -> Bounds {
        let lipschitz = Lipschitz::of_ramps(self.0, 2, std::f64::consts::SQRT_2);
        Bounds { lipschitz, ..Perlin(self.0).bounds(dimensions, controls) }
    }

    fn visit<V: Visitor>(self, _: usize, visitor: V) -> V::Output {
        visitor.separable(self)
    }
}

blend_as!(SinePerlin, Perlin, |i, j| [
    sine_hash(i * 127.1 + j * 311.7),
    sine_hash(i * 269.5 + j * 183.3)
]);
