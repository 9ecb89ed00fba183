//! Pictures, volumes and arrays: one source of bands, and a streaming writer for each format.
//! Bands are sampled and encoded on the pipeline's threads, and written in order on the caller's.
//! Imports `device`, `pipeline`, `tally` and the settings' enums; knows nothing of plans or meshes.

mod colormap;
mod deflate;
pub(crate) mod exr;
mod globe;
pub(crate) mod ktx;
mod mips;
pub(crate) mod npy;
pub(crate) mod png;
pub(crate) mod raw;
mod tone;

pub(crate) use globe::{FACE_NAMES, Globe};
pub(crate) use tone::{Tone, srgb_to_linear};

use noisefield::Grid;

use crate::device::Sampler;
use crate::error::Result;
use crate::pipeline::Pipeline;
use crate::tally::Tally;

/// A band has about this many samples, so that even a small picture keeps every core busy…
const BAND_SAMPLES: usize = 1 << 16;
/// …but at least this many rows, over which a grid spreads the work that it does once a column…
const BAND_ROWS: usize = 32;
/// …as long as that makes no more than this many values.
const MAX_BAND_VALUES: usize = 1 << 20;

/// Where a picture's pixels lie in the field.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Flat(Grid),
    Globe(Globe),
}

impl Place {
    /// Width, height and layers.
    pub fn size(&self) -> [usize; 3] {
        match self {
            Self::Flat(grid) => grid.size(),
            Self::Globe(globe) => globe.size,
        }
    }
}

/// A field laid out as pixels.
pub(crate) struct Picture<'a> {
    pub sampler: &'a dyn Sampler,
    pub place: Place,
    pub tone: Tone,
    /// Whether the file starts with the row of lowest y.
    pub bottom_first: bool,
}

/// Where a writer lets a picture be cut.
#[derive(Clone, Copy)]
pub(crate) enum Cut {
    Anywhere,
    /// Between groups of this many rows.
    Rows(usize),
}

/// Consecutive pixels, in the file's order.
pub(crate) struct Band {
    pub first_row: usize,
    pub pixels: Vec<f32>,
}

impl Picture<'_> {
    pub fn size(&self) -> [usize; 3] {
        self.place.size()
    }

    /// The values in a pixel, once it is painted.
    pub fn channels(&self) -> usize {
        self.tone.channels(self.sampler.channels())
    }

    /// Samples, paints and encodes every band in parallel, and writes them in order.
    pub fn stream<T: Send>(
        &self,
        pipeline: &mut Pipeline,
        tally: &mut Tally,
        cut: Cut,
        encode: impl Fn(Band) -> Result<T> + Sync,
        mut write: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let [width, height, layers] = self.size();
        let channels = self.channels().max(self.sampler.channels());
        let most_samples = (MAX_BAND_VALUES / channels).max(1);
        let rows = (BAND_SAMPLES / width).max(BAND_ROWS).min(most_samples / width).max(1);
        let (columns, rows) = match cut {
            Cut::Anywhere => (width.min(most_samples), rows),
            Cut::Rows(group) => (width, rows.next_multiple_of(group)),
        };
        let (across, down) = (width.div_ceil(columns), height.div_ceil(rows));
        // A volume's small slices share a band.
        let slices = match self.place {
            Place::Flat(_) if across * down == 1 => {
                (BAND_SAMPLES.min(most_samples) / (width * height)).max(1)
            }
            _ => 1,
        };
        let make = |index: usize| {
            let (column, first_row) = (index % across * columns, index / across % down * rows);
            let layer = index / (across * down) * slices;
            let size = [
                columns.min(width - column),
                rows.min(height - first_row),
                slices.min(layers - layer),
            ];
            let samples = self.sample([column, first_row, layer], size)?;
            let (pixels, tally) = self.tone.paint(samples, self.sampler.channels());
            Ok((encode(Band { first_row, pixels })?, tally))
        };
        pipeline.pass(
            across * down * layers.div_ceil(slices),
            columns * rows.min(height) * slices * channels,
            make,
            |(encoded, counted)| {
                tally.add(&counted);
                write(encoded)
            },
        )
    }

    /// Evaluates a box whose rows are counted, and returned, in the file's order.
    fn sample(
        &self,
        [column, row, layer]: [usize; 3],
        size @ [columns, rows, _]: [usize; 3],
    ) -> Result<Vec<f32>> {
        let lowest = if self.bottom_first { row } else { self.size()[1] - row - rows };
        let offset = [column, lowest, layer];
        let mut values = match &self.place {
            Place::Flat(grid) => self.sampler.fill(&grid.window(offset, size))?,
            Place::Globe(globe) => self.sampler.sample(&globe.points(offset, [columns, rows]))?,
        };
        if !self.bottom_first {
            let row_values = columns * self.sampler.channels();
            for slice in values.chunks_exact_mut(rows * row_values) {
                let mut rows = slice.chunks_exact_mut(row_values);
                while let (Some(low), Some(high)) = (rows.next(), rows.next_back()) {
                    low.swap_with_slice(high);
                }
            }
        }
        Ok(values)
    }
}

/// Gives each pixel one more channel, for formats that lack pixels of its own size.
fn pad_pixels(pixels: &[f32], channels: usize, filler: f32) -> Vec<f32> {
    let mut padded = Vec::with_capacity(pixels.len() / channels * (channels + 1));
    for pixel in pixels.chunks_exact(channels) {
        padded.extend_from_slice(pixel);
        padded.push(filler);
    }
    padded
}
