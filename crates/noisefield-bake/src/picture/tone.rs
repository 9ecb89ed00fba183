//! From a field's values to pixels, and from pixels to stored levels.

use crate::settings::Colormap;
use crate::tally::Tally;

/// How a picture's values are to be read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tone {
    /// The values of black and white; `None` stores floats as they are.
    pub range: Option<(f32, f32)>,
    /// Paints the first channel. A second channel, if there is one, is the light that falls on it.
    pub colormap: Option<Colormap>,
    /// Whether pixels are sRGB colours rather than data.
    pub color: bool,
}

impl Tone {
    /// The channels of a pixel painted from a sample with `sampled` channels.
    pub fn channels(&self, sampled: usize) -> usize {
        if self.colormap.is_some() { 3 } else { sampled }
    }

    /// Counts a band's samples and applies the colour map.
    pub fn paint(&self, samples: Vec<f32>, channels: usize) -> (Vec<f32>, Tally) {
        let (Some(colormap), Some((low, high))) = (self.colormap, self.range) else {
            let tally = Tally::of(&samples, self.range);
            return (samples, tally);
        };
        let values: Vec<f32> = samples.iter().copied().step_by(channels).collect();
        let palette = colormap.palette();
        let colors = samples.chunks_exact(channels).flat_map(|sample| {
            let light = sample.get(1).copied().unwrap_or(1.0);
            palette.color((sample[0] - low) / (high - low)).map(|part| part * light)
        });
        (colors.collect(), Tally::of(&values, self.range))
    }

    /// The painted values that black and white stand for, if pixels are scaled at all.
    fn pixel_range(&self) -> Option<(f32, f32)> {
        if self.colormap.is_some() { Some((0.0, 1.0)) } else { self.range }
    }

    /// The painted values of black and white, which are 0 and 1 where pixels are not scaled.
    pub fn ends(&self) -> (f32, f32) {
        self.pixel_range().unwrap_or((0.0, 1.0))
    }

    /// A pixel's value as a float to store: 0 for black and 1 for white, and never clipped.
    pub fn float(&self, value: f32) -> f32 {
        self.pixel_range().map_or(value, |(low, high)| (value - low) / (high - low))
    }

    /// Pixels as 8-bit levels, or as 16-bit ones in the byte order of `order`.
    pub fn levels(&self, pixels: &[f32], bits: u8, order: impl Fn(u16) -> [u8; 2]) -> Vec<u8> {
        if bits == 8 {
            let level = self.quantizer(u8::MAX.into());
            return pixels.iter().map(|&value| level(value) as u8).collect();
        }
        let level = self.quantizer(u16::MAX.into());
        pixels.iter().map(|&value| order(level(value))).collect::<Vec<_>>().into_flattened()
    }

    /// Gives the nearest of the levels 0 to `top`, and 0 for NaN. It works in `f64`, where its own
    /// rounding is far below a 16-bit level.
    fn quantizer(&self, top: f64) -> impl Fn(f32) -> u16 {
        /// Adding this leaves a small number's nearest integer in the low bits, and unlike a cast
        /// the sum runs on vectors.
        const ROUNDER: f64 = (1u64 << 52) as f64;
        let (low, high) = self.ends();
        let scale = top / (f64::from(high) - f64::from(low));
        move |value| {
            let level = (f64::from(value) - f64::from(low)) * scale;
            let level = if level > 0.0 { level } else { 0.0 };
            let level = if level < top { level } else { top };
            (level + ROUNDER).to_bits() as u16
        }
    }
}

/// The sRGB transfer function of IEC 61966-2-1, from a stored value to light.
pub(crate) fn srgb_to_linear(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { libm::powf((value + 0.055) / 1.055, 2.4) }
}

pub(crate) fn linear_to_srgb(light: f32) -> f32 {
    if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055 }
}
