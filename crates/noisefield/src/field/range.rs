//! What black and white mean for a field's channels, where the caller does not say.
//!
//! A declaration decides. Else a stage is 0..1 if it is a colour, or is not negative but for
//! rounding, and −1..1 otherwise. That is settled without a grid, at seed 0 and the params'
//! defaults, so that all chunks, seeds and settings of one recipe match.

use std::cell::LazyCell;
use std::ops::Range;

use hashbrown::HashMap;

use super::Field;
use super::compile::{Compiled, Edit};
use crate::analysis::{hull, intervals_everywhere};
use crate::graph::Stage;

use crate::noise::mix;

const UNSIGNED: (f32, f32) = (0.0, 1.0);
const SIGNED: (f32, f32) = (-1.0, 1.0);

/// Probes come in batches, as the first one shows most fields to be negative.
const BATCHES: u32 = 32;
const BATCH: u32 = 128;

/// Some channels that share a range, with their stage if they are one.
type Part<'a> = (Range<usize>, Option<&'a Stage>);

impl Field {
    /// The values that a picture shows as black and white unless it is told otherwise. They are the
    /// stage's [declared range](Stage::range); else 0 to 1 for a colour, and for what is not
    /// negative but for rounding; else −1 to 1. No grid, seed or param changes them.
    ///
    /// Of several [outputs](Self::outputs), it is the range that holds
    /// [each one's](Self::channel_ranges).
    ///
    /// ```
    /// use noisefield::Field;
    ///
    /// let field = Field::parse("height = 300 + 500 * perlin(x, y); height in -200..800")?;
    /// assert_eq!(field.default_range(), (-200.0, 800.0));
    /// assert_eq!(Field::parse("0.5 + 0.5 * fbm(perlin(x, y))")?.default_range(), (0.0, 1.0));
    /// # Ok::<(), noisefield::Error>(())
    /// ```
    pub fn default_range(&self) -> (f32, f32) {
        let ranges = self.channel_ranges().iter().copied();
        ranges.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1))).unwrap_or(SIGNED)
    }

    /// The [default range](Self::default_range) of each channel. Each of several
    /// [outputs](Self::outputs) has its own, which one vector's channels share.
    ///
    /// ```
    /// let field = noisefield::Field::parse("height = perlin(x, y); mask = height > 0")?;
    /// let both = field.outputs(["mask", "height"])?;
    /// assert_eq!(both.channel_ranges(), [(0.0, 1.0), (-1.0, 1.0)]);
    /// # Ok::<(), noisefield::Error>(())
    /// ```
    pub fn channel_ranges(&self) -> &[(f32, f32)] {
        self.compiled.ranges.get_or_init(|| {
            let defaults: Vec<_> = self.params.iter().map(|param| param.default).collect();
            let plain = self.compiled_at(&defaults);
            let compiled = plain.as_ref().unwrap_or(&self.compiled);
            let proof = LazyCell::new(|| intervals_everywhere(&compiled.program, &defaults));
            let (mut ranges, mut unsettled) = (Vec::new(), Vec::new());
            for (channels, stage) in self.parts() {
                let range = match stage.and_then(Stage::range) {
                    Some(range) => (*range.start() as f32, *range.end() as f32),
                    None if stage.map_or(self.is_color(), |stage| stage.is_color) => UNSIGNED,
                    None => {
                        let (low, high) = hull(&proof, &compiled.program.outputs[channels.clone()]);
                        let rounding = rounding(high);
                        if low < -rounding && low.is_finite() && high.is_finite() {
                            unsettled.push((channels.clone(), rounding, f32::INFINITY));
                        }
                        if low >= -rounding { UNSIGNED } else { SIGNED }
                    }
                };
                ranges.resize(channels.end, range);
            }
            for channels in self.least_is_zero(compiled, &defaults, unsettled) {
                ranges[channels].fill(UNSIGNED);
            }
            ranges
        })
    }

    /// The code at the params' defaults and without a tile, whose size is a grid's, if that is other
    /// code than this field's.
    fn compiled_at(&self, defaults: &[f64]) -> Option<Compiled> {
        let mut edits = self.compiled.edits.clone();
        edits.retain(|edit| !matches!(edit, Edit::Tile(_)));
        let is_reshaped = self.params.iter().any(|it| it.shapes_code && it.value != it.default);
        if !is_reshaped && edits.len() == self.compiled.edits.len() {
            return None;
        }
        // At the defaults, a fractal may have other octaves to take apart, or a tile may not fit.
        let compiled = self.compiled.again(defaults, edits).ok()?;
        (compiled.outputs.len() == self.channels()).then_some(compiled)
    }

    fn parts(&self) -> Vec<Part<'_>> {
        let Some(names) = self.compiled.chosen() else { return vec![(0..self.channels(), None)] };
        if names.is_empty() {
            return vec![(0..self.channels(), self.stages().last())];
        }
        let stages: HashMap<_, _> = self.stages().iter().map(|it| (&it.name, it)).collect();
        let mut end = 0;
        let parts = names.iter().map(|name| stages[name]).map(|stage| {
            end += stage.channels;
            (end - stage.channels..end, Some(stage))
        });
        parts.collect()
    }

    /// Those of `parts` whose least value at the probe points is 0 but for rounding. Each comes with
    /// the size of that rounding, and its least value so far.
    fn least_is_zero(
        &self,
        compiled: &Compiled,
        defaults: &[f64],
        mut parts: Vec<(Range<usize>, f32, f32)>,
    ) -> impl Iterator<Item = Range<usize>> {
        let (bindings, width) = (compiled.tape.bind(0, defaults), compiled.outputs.len());
        let mut values = Vec::new();
        for batch in 0..BATCHES {
            if parts.is_empty() || bindings.prepare(self.backend, &mut |_| true).is_err() {
                break;
            }
            let points: Vec<_> = (batch * BATCH..(batch + 1) * BATCH).map(probe).collect();
            values.resize(points.len() * width, 0.0);
            compiled.tape.sample_many(&bindings, self.backend, &points, 0.0, &mut values);
            parts.retain_mut(|(channels, rounding, least)| {
                let own = values.chunks(width).flat_map(|sample| &sample[channels.clone()]);
                *least = own.copied().fold(*least, f32::min);
                *least >= -*rounding
            });
        }
        parts.into_iter().filter(|(_, rounding, least)| least <= rounding).map(|part| part.0)
    }
}

/// How near to 0 a value counts as 0: a hundred roundings of the greatest value, but no more than a
/// grey level of 0..1, since a proven `high` may be far too high.
fn rounding(high: f32) -> f32 {
    if high.is_finite() { (1e-5 * high).clamp(0.0, 1.0 / 256.0) } else { 1e-5 }
}

/// The probe point of this number. They lie at every scale from a texture's to a world's, and half
/// of them in the plane that pictures show, at time 0.
fn probe(number: u32) -> [f64; 4] {
    const RADII: [f64; 8] = [1.0, 8.0, 8.0, 8.0, 64.0, 512.0, 4096.0, 32768.0];
    let (radius, is_flat, is_signed) =
        (RADII[number as usize % 8], number & 8 == 0, number & 16 == 0);
    [0, 1, 2, 3].map(|axis| {
        let share = f64::from(mix(mix(4 * number + axis + 1))) / 2f64.powi(32);
        match axis {
            2 | 3 if is_flat => 0.0,
            _ if is_signed => radius * (2.0 * share - 1.0),
            _ => radius * share,
        }
    })
}
