//! OpenEXR: scan lines of `f32`, compressed without loss. Its readers take colours for
//! linear light, multiplied by their alpha.

use std::fs::File;
use std::io::{self, BufReader, Seek, Write};

use exr::block::writer::ChunksWriter;
use exr::block::{BlockIndex, UncompressedBlock};
use exr::math::Vec2;
use exr::meta::attribute::{AttributeValue, ChannelDescription, LineOrder, SampleType, Text};
use exr::meta::header::Header;
use exr::meta::{BlockDescription, MetaData};
use exr::prelude::Compression;

use super::sink::{Band, Cut, MAX_BAND_VALUES, Picture, Sink, pad_pixels};
use super::tone::srgb_to_linear;
use crate::error::{Error, Result};
use crate::record::{Found, KEY};

/// The compression, and the rows that it packs together: 16, unless those would overfill a band.
fn packing(picture: &Picture) -> (Compression, usize) {
    if 16 * picture.size[0] * picture.channels() <= MAX_BAND_VALUES {
        (Compression::ZIP16, 16)
    } else {
        (Compression::ZIP1, 1)
    }
}

pub(crate) fn write(
    out: &mut (impl Write + Seek),
    picture: &Picture,
    record: Option<&str>,
    feed: impl FnOnce(Sink) -> Result<()>,
) -> Result<()> {
    let headers = [header(picture, record)];
    let encode = |band: Band| compress(picture, band, &headers);
    // The library's callback can fail only with the library's errors, so ours travel beside it.
    let mut streamed = Ok(());
    let finished = exr::block::write(out, headers.iter().cloned().collect(), true, |_, writer| {
        let mut block = 0;
        streamed = feed(Sink::new(picture, Cut::Rows(packing(picture).1), encode, |chunks| {
            for chunk in chunks {
                writer.write_chunk(block, chunk).map_err(failed)?;
                block += 1;
            }
            Ok(())
        }));
        Ok(())
    });
    streamed.and(finished.map_err(failed))
}

pub(crate) fn find_record(file: BufReader<File>) -> Found {
    let headers = MetaData::read_from_buffered(file, false)?.headers;
    Ok(match headers.first().and_then(|header| header.own_attributes.other.get(&Text::from(KEY))) {
        Some(AttributeValue::Text(text)) => Some(text.bytes().to_vec()),
        _ => None,
    })
}

fn header(picture: &Picture, record: Option<&str>) -> Header {
    // The format lists channels by the alphabet, which is a pixel's order backwards.
    let names: &[&str] = match picture.channels() {
        1 => &["Y"],
        2 | 3 => &["B", "G", "R"],
        _ => &["A", "B", "G", "R"],
    };
    let channels =
        names.iter().map(|&name| ChannelDescription::named(name, SampleType::F32)).collect();
    let [width, height, _] = picture.size;
    let mut header = Header::new(Text::from(KEY), (width, height), channels).with_encoding(
        packing(picture).0,
        BlockDescription::ScanLines,
        LineOrder::Increasing,
    );
    header.own_attributes.layer_name = None;
    let color_space = if picture.tone.color { "lin_rec709_scene" } else { "data" };
    // One in each of the two hash maps, whose order would otherwise change the file from run to run.
    let text = |text: &str| AttributeValue::Text(Text::from_slice_unchecked(text.as_bytes()));
    header.shared_attributes.other.insert("colorInteropID".into(), text(color_space));
    header.own_attributes.other.extend(record.map(|record| (KEY.into(), text(record))));
    header
}

fn compress(
    picture: &Picture,
    band: Band,
    headers: &[Header],
) -> Result<Vec<exr::block::chunk::Chunk>> {
    let (width, channels) = (picture.size[0], headers[0].channels.list.len());
    let (mut pixels, block_rows) = (band.pixels, packing(picture).1);
    picture.tone.scale(&mut pixels, picture.channels());
    if picture.tone.color {
        for pixel in pixels.chunks_exact_mut(picture.channels()) {
            let alpha = if picture.tone.alpha { pixel[3] } else { 1.0 };
            pixel.iter_mut().take(3).for_each(|part| *part = alpha * srgb_to_linear(*part));
        }
    }
    if picture.channels() < channels {
        pixels = pad_pixels(&pixels, picture.channels(), 0.0);
    }
    let blocks = pixels.chunks(block_rows * width * channels).enumerate().map(|(number, block)| {
        let rows = block.chunks_exact(width * channels);
        let index = BlockIndex {
            layer: 0,
            level: Vec2(0, 0),
            pixel_position: Vec2(0, band.first / width + number * block_rows),
            pixel_size: Vec2(width, rows.len()),
        };
        // A row holds one channel after another.
        let mut data = Vec::with_capacity(block.len());
        for row in rows {
            for channel in (0..channels).rev() {
                data.extend(
                    row[channel..].iter().step_by(channels).map(|value| value.to_ne_bytes()),
                );
            }
        }
        UncompressedBlock { index, data: data.into_flattened() }
            .compress_to_chunk(headers)
            .map_err(failed)
    });
    blocks.collect()
}

fn failed(error: exr::error::Error) -> Error {
    Error::Io(match error {
        exr::error::Error::Io(error) => error,
        other => io::Error::other(other),
    })
}
