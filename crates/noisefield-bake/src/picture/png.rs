//! PNG, still and animated. Each band is filtered by the thread that sampled it, and the `png`
//! crate frames the chunks.

use std::fs::File;
use std::io::{self, BufReader, Write};

use png::chunk::{IDAT, fcTL, fdAT};
use png::{BitDepth, ColorType, SrgbRenderingIntent};

use super::deflate::{Piece, Stream};
use super::sink::{Band, Cut, Picture, Sink, pad_pixels};
use crate::error::Result;
use crate::record::{Found, KEY, MAX_BYTES};
use crate::settings::Compression;

pub(crate) struct Options {
    pub bits: u8,
    pub compression: Compression,
    /// An animation's number of frames, and the seconds that they are shown for.
    pub timing: Option<(usize, f64)>,
}

/// Writes one picture, or the frames of an animation.
pub(crate) fn write(
    out: &mut impl Write,
    picture: &Picture,
    options: &Options,
    record: Option<&str>,
    feed: impl FnOnce(Sink) -> Result<()>,
) -> Result<()> {
    let mut chunks = Chunks::begin(out, picture, options, record).map_err(io::Error::from)?;
    let mut frame: Option<Stream> = None;
    let encode = |band: Band| Ok((band.first == 0, encode(picture, band, options)?));
    feed(Sink::new(picture, Cut::Rows(1), encode, |(starts_frame, piece)| {
        if starts_frame {
            frame.take().map_or(Ok(()), |last| last.finish(&mut chunks))?;
            if let Some((frames, duration)) = options.timing {
                chunks.frame_control(picture.size, duration / frames as f64)?;
            }
            chunks.frames += 1;
            frame = Some(Stream::new(&mut chunks, options.compression)?);
        }
        Ok(frame.as_mut().expect("a frame has begun").add(&mut chunks, piece)?)
    }))?;
    frame.map_or(Ok(()), |last| last.finish(&mut chunks))?;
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
        filter(&levels, picture.size[0] * pixel_bytes, pixel_bytes),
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
    /// The frames that have begun.
    frames: usize,
}

impl<W: Write> Chunks<W> {
    fn begin(
        out: W,
        picture: &Picture,
        options: &Options,
        record: Option<&str>,
    ) -> Result<Self, png::EncodingError> {
        let [width, height, _] = picture.size;
        let mut encoder = png::Encoder::new(out, width as u32, height as u32);
        encoder.set_color(color_type(picture.channels()));
        encoder.set_depth(if options.bits == 8 { BitDepth::Eight } else { BitDepth::Sixteen });
        if picture.tone.color {
            encoder.set_source_srgb(SrgbRenderingIntent::Perceptual);
        }
        if let Some((frames, _)) = options.timing {
            const PLAY_FOR_EVER: u32 = 0;
            encoder.set_animated(frames as u32, PLAY_FOR_EVER)?;
        }
        if let Some(record) = record {
            encoder.add_itxt_chunk(KEY.into(), record.into())?;
        }
        Ok(Self { writer: encoder.write_header()?, sequence: 0.., frames: 0 })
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

/// Makes a chunk of pixel data of each write.
impl<W: Write> Write for Chunks<W> {
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        // Viewers that cannot animate show the first frame, which is stored as a still picture.
        if self.frames == 1 {
            self.writer.write_chunk(IDAT, data)?;
        } else {
            let numbered = [&self.next_number(), data].concat();
            self.writer.write_chunk(fdAT, &numbered)?;
        }
        Ok(data.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
