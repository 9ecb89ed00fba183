//! From a field's values to pixels, and from pixels to stored levels.

use super::weights::{WeightMap, to_shares};
use crate::settings::Colormap;
use crate::tally::Tally;

/// The values of black and white in each of a pixel's channels.
type Ranges = [(f32, f32); 4];

/// How a picture's values are to be read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tone {
    /// `None` stores floats as they are. Channels that a pixel lacks have the first one's range.
    pub ranges: Option<Ranges>,
    /// Paints the first channel. A second channel, if there is one, is the light that falls on it.
    pub colormap: Option<Colormap>,
    /// Whether a pixel's first three channels are an sRGB colour rather than data.
    pub color: bool,
    /// Whether the fourth is that colour's opacity, and not a stage of its own.
    pub alpha: bool,
    /// Makes the channels the weights of a terrain's layers.
    pub weights: Option<WeightMap>,
    /// Whether a normal stage's x and y are negated, to follow the picture's right and up.
    pub mirrors: [bool; 2],
}

impl Tone {
    /// The channels of a pixel painted from a sample with `sampled` channels.
    pub fn channels(&self, sampled: usize) -> usize {
        let painted = if self.colormap.is_some() { 3 } else { sampled };
        self.weights.map_or(painted, |map| map.channels)
    }

    /// Counts a band's samples and applies the colour map, or makes weights shares.
    pub fn paint(&self, mut samples: Vec<f32>, channels: usize) -> (Vec<f32>, Tally) {
        for channel in (0..2).filter(|&channel| self.mirrors[channel]) {
            samples[channel..].iter_mut().step_by(channels).for_each(|value| *value = -*value);
        }
        if self.weights.is_some() {
            let tally = to_shares(&mut samples, channels);
            return (samples, tally);
        }
        let (Some(colormap), Some([(low, high), ..])) = (self.colormap, self.ranges) else {
            let ranges = self.ranges.as_ref().map_or(&[][..], |ranges| &ranges[..channels]);
            let tally = Tally::of(&samples, ranges);
            return (samples, tally);
        };
        let values: Vec<f32> = samples.iter().copied().step_by(channels).collect();
        let palette = colormap.palette();
        let colors = samples.chunks_exact(channels).flat_map(|sample| {
            let light = sample.get(1).copied().unwrap_or(1.0);
            palette.color((sample[0] - low) / (high - low)).map(|part| part * light)
        });
        (colors.collect(), Tally::of(&values, &[(low, high)]))
    }

    /// The painted values of black and white, which are 0 and 1 where pixels are not scaled.
    pub fn ends(&self) -> Ranges {
        self.ranges.filter(|_| self.colormap.is_none()).unwrap_or([(0.0, 1.0); 4])
    }

    /// Clips painted values as levels do, with NaN as black. Shares need no clipping.
    pub fn clip(&self, pixels: &mut [f32], channels: usize) {
        if self.weights.is_none() {
            for (value, &(low, high)) in
                pixels.iter_mut().zip(self.ends()[..channels].iter().cycle())
            {
                *value = if *value > low { value.min(high) } else { low };
            }
        }
    }

    /// Makes pixels the floats to store: 0 for black and 1 for white, and never clipped.
    pub fn scale(&self, pixels: &mut [f32], channels: usize) {
        if self.ranges.is_some() {
            for (value, (low, high)) in
                pixels.iter_mut().zip(self.ends()[..channels].iter().cycle())
            {
                *value = (*value - low) / (high - low);
            }
        }
    }

    /// Pixels as 8-bit levels, or as 16-bit ones in the byte order of `order`.
    pub fn levels(
        &self,
        pixels: &[f32],
        channels: usize,
        bits: u8,
        order: impl Fn(u16) -> [u8; 2],
    ) -> Vec<u8> {
        match bits {
            8 => self.quantize(pixels, channels, u8::MAX.into(), |level| level as u8),
            _ => self.quantize(pixels, channels, u16::MAX.into(), order).into_flattened(),
        }
    }

    fn quantize<T>(
        &self,
        pixels: &[f32],
        channels: usize,
        top: f64,
        store: impl Fn(u16) -> T,
    ) -> Vec<T> {
        let ends = self.ends();
        let levels = ends.map(|range| quantizer(range, top));
        // With one range for all channels, the loop runs on vectors.
        if ends == [ends[0]; 4] {
            return pixels.iter().map(|&value| store(levels[0](value))).collect();
        }
        let by_channel = pixels.iter().zip(levels[..channels].iter().cycle());
        by_channel.map(|(&value, level)| store(level(value))).collect()
    }
}

/// Gives the nearest of the levels 0 to `top`, and 0 for NaN. It works in `f64`, where its own
/// rounding is far below a 16-bit level.
fn quantizer((low, high): (f32, f32), top: f64) -> impl Fn(f32) -> u16 {
    /// Adding this leaves a small number's nearest integer in the low bits, and unlike a cast
    /// the sum runs on vectors.
    const ROUNDER: f64 = (1u64 << 52) as f64;
    let scale = top / (f64::from(high) - f64::from(low));
    move |value| {
        let level = (f64::from(value) - f64::from(low)) * scale;
        let level = if level > 0.0 { level } else { 0.0 };
        let level = if level < top { level } else { top };
        (level + ROUNDER).to_bits() as u16
    }
}

/// The sRGB transfer function of IEC 61966-2-1, from a stored value to light.
pub(crate) fn srgb_to_linear(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { libm::powf((value + 0.055) / 1.055, 2.4) }
}

pub(crate) fn linear_to_srgb(light: f32) -> f32 {
    if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055 }
}
