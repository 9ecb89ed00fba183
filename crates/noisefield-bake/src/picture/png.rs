//! PNG, still and animated. Each band is filtered by the thread that sampled it, and the `png`
//! crate frames the chunks.

use std::fs::File;
use std::io::{self, BufReader, Write};

use png::chunk::{IDAT, fcTL, fdAT};
use png::{BitDepth, ColorType, SrgbRenderingIntent};

use super::deflate::{Piece, Stream};
use super::{Band, Cut, Picture, pad_pixels};
use crate::error::Result;
use crate::pipeline::Pipeline;
use crate::record::{Found, KEY, MAX_BYTES};
use crate::settings::Compression;
use crate::tally::Tally;

pub(crate) struct Options {
    pub bits: u8,
    pub compression: Compression,
    /// The seconds that each frame is shown, in an animation.
    pub delay: Option<f64>,
}

/// Writes one picture, or the frames of an animation, which all have one size and tone.
pub(crate) fn write(
    out: &mut impl Write,
    frames: &[Picture],
    options: &Options,
    record: Option<&str>,
    pipeline: &mut Pipeline,
    tally: &mut Tally,
) -> Result<()> {
    let mut chunks = Chunks::begin(out, frames, options, record).map_err(io::Error::from)?;
    for (index, picture) in frames.iter().enumerate() {
        if let Some(delay) = options.delay {
            chunks.frame_control(picture.size(), delay)?;
        }
        // Viewers that cannot animate show the first frame, which is stored as a still picture.
        let data = PixelData { chunks: &mut chunks, still: index == 0 };
        let mut stream = Stream::new(data, options.compression)?;
        let encode = |band| encode(picture, band, options);
        picture.stream(pipeline, tally, Cut::Rows(1), encode, |piece| Ok(stream.add(piece)?))?;
        stream.finish()?;
    }
    Ok(chunks.writer.finish().map_err(io::Error::from)?)
}

pub(crate) fn find_record(file: BufReader<File>) -> Found {
    let reader = png::Decoder::new(file).read_info()?;
    let chunk = reader.info().utf8_text.iter().find(|chunk| chunk.keyword == KEY);
    let Some(mut chunk) = chunk.cloned() else { return Ok(None) };
    chunk.decompress_text_with_limit(MAX_BYTES as usize)?;
    Ok(Some(chunk.get_text()?.into_bytes()))
}

/// Two stages go into red and green, since engines would take a second channel for opacity.
fn color_type(channels: usize) -> ColorType {
    match channels {
        1 => ColorType::Grayscale,
        2 | 3 => ColorType::Rgb,
        _ => ColorType::Rgba,
    }
}

fn encode(picture: &Picture, Band { mut pixels, .. }: Band, options: &Options) -> Result<Piece> {
    if picture.channels() == 2 {
        pixels = pad_pixels(&pixels, 2, picture.tone.ends()[2].0);
    }
    let channels = color_type(picture.channels()).samples();
    let levels = picture.tone.levels(&pixels, channels, options.bits, u16::to_be_bytes);
    let pixel_bytes = channels * usize::from(options.bits / 8);
    Ok(Piece::new(
        filter(&levels, picture.size()[0] * pixel_bytes, pixel_bytes),
        options.compression,
    )?)
}

/// Replaces each byte by its difference from a guess. Paeth's guess suits smooth pictures; a
/// band's first row guesses from the left alone, since the row above belongs to another thread.
fn filter(levels: &[u8], row_bytes: usize, pixel_bytes: usize) -> Vec<u8> {
    const SUB: u8 = 1;
    const PAETH: u8 = 4;
    let mut filtered = Vec::with_capacity(levels.len() + levels.len() / row_bytes);
    let zeros = vec![0; row_bytes];
    let mut above = &zeros[..];
    for row in levels.chunks_exact(row_bytes) {
        // With zeros above, Paeth's guess is the left neighbour, which is what Sub means.
        filtered.push(if filtered.is_empty() { SUB } else { PAETH });
        filtered.extend(
            row.iter().zip(above).take(pixel_bytes).map(|(byte, up)| byte.wrapping_sub(*up)),
        );
        let here = row[pixel_bytes..].iter().zip(&above[pixel_bytes..]);
        filtered.extend(
            here.zip(row.iter().zip(above))
                .map(|((byte, &up), (&left, &corner))| byte.wrapping_sub(paeth(left, up, corner))),
        );
        above = row;
    }
    filtered
}

/// The neighbour that is nearest to `left + up − corner`.
fn paeth(left: u8, up: u8, corner: u8) -> u8 {
    let (down_step, right_step) =
        (i16::from(left) - i16::from(corner), i16::from(up) - i16::from(corner));
    let (from_left, from_up, from_corner) =
        (right_step.abs(), down_step.abs(), (down_step + right_step).abs());
    let other = if from_up <= from_corner { up } else { corner };
    if from_left <= from_up.min(from_corner) { left } else { other }
}

struct Chunks<W: Write> {
    writer: png::Writer<W>,
    /// The chunks of an animation are numbered.
    sequence: std::ops::RangeFrom<u32>,
}

impl<W: Write> Chunks<W> {
    fn begin(
        out: W,
        frames: &[Picture],
        options: &Options,
        record: Option<&str>,
    ) -> Result<Self, png::EncodingError> {
        let [width, height, _] = frames[0].size();
        let mut encoder = png::Encoder::new(out, width as u32, height as u32);
        encoder.set_color(color_type(frames[0].channels()));
        encoder.set_depth(if options.bits == 8 { BitDepth::Eight } else { BitDepth::Sixteen });
        if frames[0].tone.color {
            encoder.set_source_srgb(SrgbRenderingIntent::Perceptual);
        }
        if options.delay.is_some() {
            const PLAY_FOR_EVER: u32 = 0;
            encoder.set_animated(frames.len() as u32, PLAY_FOR_EVER)?;
        }
        if let Some(record) = record {
            encoder.add_itxt_chunk(KEY.into(), record.into())?;
        }
        Ok(Self { writer: encoder.write_header()?, sequence: 0.. })
    }

    fn frame_control(&mut self, [width, height, _]: [usize; 3], delay: f64) -> io::Result<()> {
        // The delay is a fraction of two 16-bit numbers. 60,000 divides by the usual frame rates.
        let denominator = (60_000.0 / delay.ceil()).floor().max(1.0);
        let numerator = (delay * denominator).round().max(1.0);
        let mut data =
            [self.next_number(), (width as u32).to_be_bytes(), (height as u32).to_be_bytes()]
                .concat();
        data.extend([0; 8]); // The frame's corner.
        data.extend([numerator as u16, denominator as u16].map(u16::to_be_bytes).as_flattened());
        data.extend([0; 2]); // It replaces the frame before.
        Ok(self.writer.write_chunk(fcTL, &data)?)
    }

    fn next_number(&mut self) -> [u8; 4] {
        self.sequence.next().unwrap_or_default().to_be_bytes()
    }
}

/// Makes a chunk of each write.
struct PixelData<'a, W: Write> {
    chunks: &'a mut Chunks<W>,
    still: bool,
}

impl<W: Write> Write for PixelData<'_, W> {
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        if self.still {
            self.chunks.writer.write_chunk(IDAT, data)?;
        } else {
            let numbered = [&self.chunks.next_number(), data].concat();
            self.chunks.writer.write_chunk(fdAT, &numbered)?;
        }
        Ok(data.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
