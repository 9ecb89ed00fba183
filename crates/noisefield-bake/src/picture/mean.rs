//! Supersampling: a pixel is the mean of its samples, as a larger picture would show them.

use std::ops::Range;
use std::sync::LazyLock;

use super::tone::{Tone, linear_to_srgb, srgb_to_linear};

/// How far a unit vector's squared length may be from 1.
const UNIT_SLACK: f32 = 1e-3;

/// How a picture's painted samples are averaged.
#[derive(Clone, Default)]
pub(crate) struct Mean {
    /// Whether the file has levels, so that a sample counts as black or white at most.
    pub clips: bool,
    /// The channels that have no plain mean.
    pub vectors: Vec<(Range<usize>, Vector)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Vector {
    /// sRGB, which is averaged as light, and weighted by its opacity if it has one.
    Color,
    /// Perhaps a normal: where all its samples are unit vectors, so is their mean.
    Direction,
}

impl Mean {
    /// Fills a row of pixels from `side` rows of samples.
    pub(super) fn of_row(
        &self,
        tone: &Tone,
        fine: &[f32],
        side: usize,
        channels: usize,
        row: &mut [f32],
    ) {
        let (ends, run) = (tone.ends(), side * channels);
        let mut taps = Vec::with_capacity(side * run);
        for (column, pixel) in row.chunks_exact_mut(channels).enumerate() {
            taps.clear();
            for line in fine.chunks_exact(fine.len() / side) {
                taps.extend_from_slice(&line[column * run..][..run]);
            }
            if self.clips {
                tone.clip(&mut taps, channels);
            }
            for (channel, mean) in pixel.iter_mut().enumerate() {
                let values = taps[channel..].iter().step_by(channels);
                let sum: f64 = values.map(|&value| f64::from(value)).sum();
                *mean = (sum / (side * side) as f64) as f32;
            }
            for (own, vector) in &self.vectors {
                let taps = taps.chunks_exact(channels).map(|tap| &tap[own.clone()]);
                let mean = &mut pixel[own.clone()];
                // A flat colour keeps its bits, and so its side of a tie between two levels.
                if taps.clone().all(|tap| tap == mean) {
                    continue;
                }
                match vector {
                    Vector::Color => as_light(taps, ends[own.start.min(3)], mean),
                    Vector::Direction => as_direction(taps, mean),
                }
            }
        }
    }
}

fn as_light<'a>(taps: impl Iterator<Item = &'a [f32]>, (low, high): (f32, f32), mean: &mut [f32]) {
    let (table, mut sums, mut total) = (&*LIGHT, [0.0; 3], 0.0);
    for tap in taps {
        let opacity = tap.get(3).map_or(1.0, |alpha| (alpha - low).max(0.0));
        for (sum, part) in sums.iter_mut().zip(tap) {
            *sum += f64::from(opacity * light(table, (part - low) / (high - low)));
        }
        total += f64::from(opacity);
    }
    if total > 0.0 {
        for (part, sum) in mean.iter_mut().zip(sums) {
            *part = low + (high - low) * linear_to_srgb((sum / total) as f32);
        }
    }
}

fn as_direction<'a>(mut taps: impl Iterator<Item = &'a [f32]>, mean: &mut [f32]) {
    let square = |vector: &[f32]| vector.iter().map(|part| part * part).sum::<f32>();
    let length = square(mean).sqrt();
    if length > 0.0 && taps.all(|tap| (square(tap) - 1.0).abs() < UNIT_SLACK) {
        mean.iter_mut().for_each(|part| *part /= length);
    }
}

/// Between this many steps, a straight line is as good as the power, and ten times as fast.
const STEPS: usize = 4096;

static LIGHT: LazyLock<[f32; STEPS + 1]> =
    LazyLock::new(|| std::array::from_fn(|step| srgb_to_linear(step as f32 / STEPS as f32)));

fn light(table: &[f32; STEPS + 1], value: f32) -> f32 {
    if !(0.0..=1.0).contains(&value) {
        return srgb_to_linear(value);
    }
    let place = value * STEPS as f32;
    let step = (place as usize).min(STEPS - 1);
    table[step] + (table[step + 1] - table[step]) * (place - step as f32)
}
