//! `hash="sine"`: value and Perlin noise in two dimensions, over the hash of shader tutorials.
//!
//! ```text
//! hash(i, j) = 2 · fract(43758.547 · sin(a · i + b · j)) − 1
//! ```

use crate::noise::perlin::Perlin;
use crate::noise::prelude::*;
use crate::noise::value::ValueNoise;

/// The lattice lines around a sample, as the sine hash numbers them: `[axis][side]`.
#[inline(always)]
fn sine_lines<L: Lanes, F: Real<L>>(sample: &Sample<L, F, 2>) -> [[Float<L>; 2]; 2] {
    // Seed 0 scrambles to 0, and so keeps the tutorials' picture.
    let shifts = scramble(sample.seed.raw);
    each!(|axis| {
        each!(|side| {
            let line = sample.axes[axis].cell_at(Int::splat(side as i32))
                + (shifts >> (7 * axis as u32) & 127);
            (line << 8).shift_right_signed(8).to_float()
        })
    })
}

#[inline(always)]
fn sine_hash<L: Lanes, F: Real<L>>(angle: Float<L>) -> F {
    F::constant(boundary!(L, {
        let large = math::sin(angle) * 43_758.547;
        (large - large.floor()) * 2.0 - 1.0
    }))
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
        visitor.any(self)
    }
}

impl Kernel<2> for SineValue {
    const NAME: &'static str = "sine";

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, 2>) -> F {
        let [columns, rows] = sine_lines(sample);
        let [across, up] = each!(|axis| self.0.weight(sample.axes[axis].fraction));
        let [near, far] = each!(|j| {
            let [left, right] = each!(|i| sine_hash(columns[i] * 0.4 + rows[j] * 0.23));
            lerp(left, right, across)
        });
        within_one(lerp(near, far, up))
    }
}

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
        visitor.any(self)
    }
}

impl Kernel<2> for SinePerlin {
    const NAME: &'static str = "sine";

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, 2>) -> F {
        let [columns, rows] = sine_lines(sample);
        let [x, y] = each!(|axis| cell_sides(self.0, sample.seed, sample.axes[axis]));
        let edges = each!(|j| {
            let [left, right] = each!(|i| {
                let (i, j) = (columns[i], rows[j]);
                [sine_hash(i * 127.1 + j * 311.7), sine_hash(i * 269.5 + j * 183.3)]
            });
            Perlin::blend_x(&x, j, [left, right])
        });
        within_one(<Perlin as Separable<2, 2>>::finish(&Perlin::span(edges), &y))
    }
}
