//! Samples a field band by band, once for all the pictures that are made of it.

use noisefield::Grid;

use super::globe::Globe;
use super::sink::{Band, Cut, MAX_BAND_VALUES, Picture, Sink};
use crate::device::Sampler;
use crate::error::Result;
use crate::pipeline::Pipeline;
use crate::tally::Tally;

/// A band has about this many samples, so that even a small picture keeps every core busy…
const BAND_SAMPLES: usize = 1 << 16;
/// …but at least this many rows, over which a grid spreads the work that it does once a column.
const BAND_ROWS: usize = 32;

/// Where a pixel has several samples, a band is evaluated in blocks of about this many.
const BLOCK: [usize; 2] = [512, 128];

/// Where a frame's samples lie in the field.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Flat(Grid),
    Globe(Globe),
}

/// A field laid out as frames.
pub(crate) struct Source<'a> {
    pub sampler: &'a dyn Sampler,
    pub frames: Vec<Place>,
    /// The samples along each side of a pixel.
    pub samples: usize,
}

/// A box of pixels or samples, with rows counted from the lowest y.
#[derive(Clone, Copy)]
struct Window {
    offset: [usize; 3],
    size: [usize; 3],
}

/// A window's pixels in one picture, and the count of their samples.
type Painted = (Vec<f32>, Tally);

impl Source<'_> {
    /// Feeds every frame to the sinks, and gives each one's tally. Their pictures have one size, and
    /// one order of rows but for those that take bands in any order.
    pub fn stream(&self, mut sinks: Vec<Sink>, pipeline: &mut Pipeline) -> Result<Vec<Tally>> {
        let leader = sinks.iter().max_by_key(|sink| sink.cut).expect("a pass has a sink");
        let (cut, &Picture { size: [width, height, layers], bottom_first, .. }) =
            (leader.cut, leader.picture);
        let pictures = Vec::from_iter(sinks.iter().map(|sink| sink.picture));
        let painted: usize = pictures.iter().map(|picture| picture.channels()).sum();
        let channels = painted.max(self.sampler.channels());
        let shape @ [columns, rows, slices] = self.band_shape(leader.picture.size, channels, cut);
        let (across, down) = (width.div_ceil(columns), height.div_ceil(rows));
        let window = |index: usize| {
            let [column, row] = [index % across * columns, index / across % down * rows];
            let layer = index / (across * down) * slices;
            let size =
                [columns.min(width - column), rows.min(height - row), slices.min(layers - layer)];
            let lowest = if bottom_first { row } else { height - row - size[1] };
            Window { offset: [column, lowest, layer], size }
        };

        let (encoders, mut writers): (Vec<_>, Vec<_>) =
            sinks.iter_mut().map(|sink| (&sink.encode, &mut sink.write)).unzip();
        let mut tallies = vec![Tally::default(); pictures.len()];
        for place in &self.frames {
            let make = |index: usize| {
                let window = window(index);
                let all = self.pixels(place, window, &pictures)?.into_iter().zip(&pictures);
                let encoded = all.zip(&encoders).map(|(((pixels, tally), picture), encode)| {
                    Ok((encode(band(picture, window, pixels))?, tally))
                });
                encoded.collect::<Result<Vec<_>>>()
            };
            let values = shape[0] * shape[1].min(height) * shape[2] * channels;
            pipeline.pass(across * down * layers.div_ceil(slices), values, make, |all| {
                let mut each = all.into_iter().zip(&mut writers).zip(&mut tallies);
                each.try_for_each(|(((encoded, counted), write), tally)| {
                    tally.add(&counted);
                    write(encoded)
                })
            })?;
        }
        Ok(tallies)
    }

    /// The columns, rows and slices of a whole band.
    fn band_shape(&self, [width, height, _]: [usize; 3], channels: usize, cut: Cut) -> [usize; 3] {
        let most = (MAX_BAND_VALUES / channels).max(1);
        let (usual, least_rows) = (BAND_SAMPLES / self.samples.pow(2), BAND_ROWS / self.samples);
        let rows = (usual / width).max(least_rows).min(most / width).max(1);
        let (columns, rows) = match cut {
            Cut::Shuffled | Cut::Anywhere => (width.min(most), rows),
            Cut::Rows(group) => (width, rows.next_multiple_of(group)),
        };
        // A volume's small slices share a band.
        let is_shared =
            matches!(self.frames[0], Place::Flat(_)) && columns == width && rows >= height;
        [columns, rows, if is_shared { (usual.min(most) / (width * height)).max(1) } else { 1 }]
    }

    /// A window of each picture.
    fn pixels(&self, place: &Place, window: Window, pictures: &[&Picture]) -> Result<Vec<Painted>> {
        let (Window { offset, size: [columns, rows, slices] }, samples) = (window, self.samples);
        if samples == 1 {
            return self.paint(place, window, pictures);
        }
        let mut all = vec![Painted::default(); pictures.len()];
        let [across, down] = BLOCK.map(|side| side / samples);
        for slice in 0..slices {
            for row in (0..rows).step_by(down) {
                for column in (0..columns).step_by(across) {
                    let [width, height] = [across.min(columns - column), down.min(rows - row)];
                    let block = Window {
                        offset: [
                            (offset[0] + column) * samples,
                            (offset[1] + row) * samples,
                            offset[2] + slice,
                        ],
                        size: [width * samples, height * samples, 1],
                    };
                    let painted = self.paint(place, block, pictures)?.into_iter().zip(pictures);
                    for (((fine, counted), picture), (pixels, tally)) in painted.zip(&mut all) {
                        let channels = fine.len() / (block.size[0] * block.size[1]);
                        pixels.resize(columns * rows * slices * channels, 0.0);
                        for (line, fine) in fine.chunks(fine.len() / height).enumerate() {
                            let first = ((slice * rows + row + line) * columns + column) * channels;
                            let means = &mut pixels[first..][..width * channels];
                            picture.mean.of_row(&picture.tone, fine, samples, channels, means);
                        }
                        tally.add(&counted);
                    }
                }
            }
        }
        Ok(all)
    }

    /// Evaluates a window of samples, and paints each picture's channels of them.
    fn paint(&self, place: &Place, window: Window, pictures: &[&Picture]) -> Result<Vec<Painted>> {
        let Window { offset, size: size @ [columns, rows, _] } = window;
        let values = match place {
            Place::Flat(grid) => self.sampler.fill(&grid.window(offset, size))?,
            Place::Globe(globe) => self.sampler.sample(&globe.points(offset, [columns, rows]))?,
        };
        let channels = self.sampler.channels();
        if let [only] = pictures {
            return Ok(vec![only.tone.paint(values, channels)]);
        }
        let own = |&Picture { ref sampled, tone, .. }: &Picture| {
            let mut own = Vec::with_capacity(values.len() / channels * sampled.len());
            values.chunks_exact(channels).for_each(|sample| own.extend(&sample[sampled.clone()]));
            tone.paint(own, sampled.len())
        };
        Ok(pictures.iter().copied().map(own).collect())
    }
}

/// A window's pixels as their file has them.
fn band(picture: &Picture, window: Window, mut pixels: Vec<f32>) -> Band {
    let Window { offset: [column, lowest, layer], size: [columns, rows, _] } = window;
    let [width, height, _] = picture.size;
    if let Some(map) = picture.tone.weights {
        pixels = map.pixels(&pixels, picture.sampled.len());
    }
    if !picture.bottom_first {
        let row_values = columns * picture.channels();
        for slice in pixels.chunks_exact_mut(rows * row_values) {
            let mut rows = slice.chunks_exact_mut(row_values);
            while let (Some(low), Some(high)) = (rows.next(), rows.next_back()) {
                low.swap_with_slice(high);
            }
        }
    }
    let row = if picture.bottom_first { lowest } else { height - lowest - rows };
    Band { first: (layer * height + row) * width + column, pixels }
}
