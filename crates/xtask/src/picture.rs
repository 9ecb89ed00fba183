//! Small, smooth pictures of fields.

use std::fs::File;
use std::path::Path;

use noisefield::{Field, Grid};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Samples along each side of a pixel. Their mean keeps fine detail from turning to speckle.
const SAMPLES: usize = 3;
const JPEG_QUALITY: u8 = 85;

/// 8-bit grey or RGB, with the top row first.
pub struct Picture {
    size: [usize; 2],
    channels: usize,
    bytes: Vec<u8>,
}

impl Picture {
    /// A field of one or three channels in its default range, with y up.
    pub fn of(field: &Field, grid: &Grid) -> Result<Self> {
        let ([width, height, _], channels) = (grid.size(), field.channels());
        let step = grid.position(0, 1) - grid.position(0, 0);
        let mut sums = vec![0.0; grid.len() * channels];
        let mut samples = sums.clone();
        for index in 0..SAMPLES * SAMPLES {
            let within = [index % SAMPLES, index / SAMPLES];
            let origin = within.map(|part| (part as f64 + 0.5) * step / SAMPLES as f64);
            field.par_fill(&grid.origin(origin), &mut samples)?;
            sums.iter_mut().zip(&samples).for_each(|(sum, sample)| *sum += sample);
        }
        let (low, high) = field.default_range();
        let level = |sum: &f32| {
            let mean = sum / (SAMPLES * SAMPLES) as f32;
            (255.0 * (mean - low) / (high - low)).round() as u8
        };
        let bytes = sums.rchunks(width * channels).flatten().map(level).collect();
        Ok(Self { size: [width, height], channels, bytes })
    }

    /// Pictures of one size in rows, on white.
    pub fn sheet(tiles: &[Self], columns: usize) -> Self {
        const GAP: usize = 4;
        let pitch = tiles[0].size.map(|side| side + GAP);
        let size = [columns * pitch[0] - GAP, tiles.len().div_ceil(columns) * pitch[1] - GAP];
        let mut pixels = vec![[u8::MAX; 3]; size[0] * size[1]];
        for (place, tile) in tiles.iter().enumerate() {
            let (left, top) = (place % columns * pitch[0], place / columns * pitch[1]);
            for (index, pixel) in tile.bytes.chunks(tile.channels).enumerate() {
                let (x, y) = (left + index % tile.size[0], top + index / tile.size[0]);
                pixels[y * size[0] + x] = [0, 1, 2].map(|channel| pixel[channel % tile.channels]);
            }
        }
        Self { size, channels: 3, bytes: pixels.into_flattened() }
    }

    pub fn save_png(&self, path: &Path) -> Result {
        use png::ColorType::{Grayscale, Rgb};
        let [width, height] = self.size.map(u32::try_from);
        let mut encoder = png::Encoder::new(File::create(path)?, width?, height?);
        encoder.set_color(if self.channels == 1 { Grayscale } else { Rgb });
        encoder.set_compression(png::Compression::High);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.bytes)?;
        Ok(writer.finish()?)
    }

    /// A fifth of a PNG's size, for pictures that come in numbers.
    pub fn save_jpeg(&self, path: &Path) -> Result {
        use jpeg_encoder::ColorType::{Luma, Rgb};
        let [width, height] = self.size.map(u16::try_from);
        let color = if self.channels == 1 { Luma } else { Rgb };
        let encoder = jpeg_encoder::Encoder::new_file(path, JPEG_QUALITY)?;
        Ok(encoder.encode(&self.bytes, width?, height?, color)?)
    }
}
