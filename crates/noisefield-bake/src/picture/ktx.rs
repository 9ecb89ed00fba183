//! KTX2: uncompressed textures, volumes and cube maps. Every level's place in the file is known
//! beforehand, so all are written at once as the first streams past.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};

use ktx2::{Format, Header, Index, KeyValueDataIterator, LevelIndex, TransferFunction, dfd};

use super::mips::{Chain, level_sizes};
use super::npy;
use super::sink::{Band, Cut, Picture, Sink, pad_pixels};
use super::tone::{Tone, linear_to_srgb, srgb_to_linear};
use crate::error::Result;
use crate::record::{Found, KEY, MAX_BYTES};

pub(crate) struct Options {
    pub bits: u8,
    pub mips: bool,
    /// Whether the layers are the slices of a volume, even if there is only one.
    pub volume: bool,
    /// Whether they are the faces of a cube.
    pub globe: bool,
    /// Whether texels are unit vectors, as those of the smaller levels must be too.
    pub normals: bool,
}

pub(crate) fn write(
    out: &mut (impl Write + Seek),
    picture: &Picture,
    options: &Options,
    record: Option<&str>,
    feed: impl FnOnce(Sink) -> Result<()>,
) -> Result<()> {
    let [width, height, layers] = picture.size;
    let faces = if options.globe { layers } else { 1 };
    let mut sizes = level_sizes([width, height, layers / faces]);
    if !options.mips {
        sizes.truncate(1);
    }
    let texels = Texels { tone: picture.tone, channels: picture.channels(), options };
    let mut levels =
        write_head(out, &texels, &sizes, faces, &key_values(picture, options, record))?;

    let mut chain = Chain::new(&sizes, texels.channels);
    let encode = |Band { pixels, .. }| {
        Ok((
            texels.encode(&pixels),
            if options.mips { texels.for_averaging(pixels) } else { Vec::new() },
        ))
    };
    feed(Sink::new(picture, Cut::Rows(1), encode, |(bytes, light)| {
        levels[0].append(out, &bytes)?;
        light.chunks_exact(width * texels.channels).try_for_each(|row| {
            chain.push(row, |level, mean| Ok(levels[level].append(out, &texels.encode_mean(mean))?))
        })
    }))?;
    Ok(levels.iter_mut().try_for_each(|level| level.flush(out))?)
}

pub(crate) fn find_record(mut file: BufReader<File>) -> Found {
    let mut header = [0; Header::LENGTH];
    file.read_exact(&mut header)?;
    let index = Header::from_bytes(&header)?.index;
    file.seek(SeekFrom::Start(index.kvd_byte_offset.into()))?;
    let mut pairs = vec![0; index.kvd_byte_length.min(MAX_BYTES) as usize];
    file.read_exact(&mut pairs)?;
    let value = KeyValueDataIterator::new(&pairs).find(|(key, _)| *key == KEY);
    Ok(value.map(|(_, text)| text.strip_suffix(&[0]).unwrap_or(text).to_vec()))
}

/// How pixels are stored and averaged.
struct Texels<'a> {
    tone: Tone,
    channels: usize,
    options: &'a Options,
}

impl Texels<'_> {
    /// Few GPUs have formats with three channels, so those get an opaque fourth.
    fn stored_channels(&self) -> usize {
        if self.channels == 3 { 4 } else { self.channels }
    }

    fn format(&self) -> Format {
        match (self.stored_channels(), self.options.bits) {
            (1, 8) => Format::R8_UNORM,
            (1, 16) => Format::R16_UNORM,
            (1, _) => Format::R32_SFLOAT,
            (2, 8) => Format::R8G8_UNORM,
            (2, 16) => Format::R16G16_UNORM,
            (2, _) => Format::R32G32_SFLOAT,
            (_, 8) if self.is_srgb() => Format::R8G8B8A8_SRGB,
            (_, 8) => Format::R8G8B8A8_UNORM,
            (_, 16) => Format::R16G16B16A16_UNORM,
            (_, _) => Format::R32G32B32A32_SFLOAT,
        }
    }

    fn is_srgb(&self) -> bool {
        self.tone.color && self.channels >= 3
    }

    fn encode(&self, pixels: &[f32]) -> Vec<u8> {
        let padded = (self.channels == 3).then(|| pad_pixels(pixels, 3, self.tone.ends()[3].1));
        let pixels = padded.as_deref().unwrap_or(pixels);
        match self.options.bits {
            32 => {
                let mut floats = pixels.to_vec();
                self.tone.scale(&mut floats, self.stored_channels());
                npy::encode(&floats)
            }
            bits => self.tone.levels(pixels, self.stored_channels(), bits, u16::to_le_bytes),
        }
    }

    /// Pixels in the form whose mean a GPU's filter would show: clipped as stored, colours as light.
    fn for_averaging(&self, mut pixels: Vec<f32>) -> Vec<f32> {
        if self.options.bits < 32 {
            self.tone.clip(&mut pixels, self.channels);
        }
        let (low, high) = self.tone.ends()[0];
        self.map_colors(&mut pixels, |value| srgb_to_linear((value - low) / (high - low)));
        pixels
    }

    fn encode_mean(&self, mean: &[f32]) -> Vec<u8> {
        let (low, high) = self.tone.ends()[0];
        let mut pixels = mean.to_vec();
        self.map_colors(&mut pixels, |light| low + (high - low) * linear_to_srgb(light));
        if self.options.normals {
            for normal in pixels.chunks_exact_mut(3) {
                let length = normal.iter().map(|part| part * part).sum::<f32>().sqrt();
                normal.iter_mut().for_each(|part| *part /= length.max(f32::MIN_POSITIVE));
            }
        }
        self.encode(&pixels)
    }

    fn map_colors(&self, pixels: &mut [f32], map: impl Fn(f32) -> f32) {
        if self.is_srgb() {
            let parts = pixels.chunks_exact_mut(self.channels).flat_map(|pixel| &mut pixel[..3]);
            parts.for_each(|part| *part = map(*part));
        }
    }
}

/// The key and value pairs, in the order of their keys, as the format demands.
fn key_values(picture: &Picture, options: &Options, record: Option<&str>) -> Vec<u8> {
    let rows = if picture.bottom_first { 'u' } else { 'd' };
    let orientation = format!("r{rows}{}", if options.volume { "o" } else { "" });
    let writer = concat!("noisefield ", env!("CARGO_PKG_VERSION"));
    let mut bytes = Vec::new();
    let pairs = [("KTXorientation", &*orientation), ("KTXwriter", writer)];
    for (key, value) in pairs.into_iter().chain(record.map(|record| (KEY, record))) {
        let pair = format!("{key}\0{value}\0");
        bytes.extend((pair.len() as u32).to_le_bytes());
        bytes.extend(pair.bytes());
        bytes.resize(bytes.len().next_multiple_of(4), 0);
    }
    bytes
}

/// Writes all that comes before the texels, and gives each level its place.
fn write_head(
    out: &mut impl Write,
    texels: &Texels,
    sizes: &[[usize; 3]],
    faces: usize,
    key_values: &[u8],
) -> io::Result<Vec<Level>> {
    let transfer = texels.is_srgb().then_some(TransferFunction::SRGB);
    let (basic, type_size) =
        dfd::Basic::from_format_with(texels.format(), false, transfer, None, None)
            .map_err(io::Error::other)?;
    let descriptor = dfd::Block::Basic(basic).to_vec();
    let dfd_byte_offset = (Header::LENGTH + sizes.len() * LevelIndex::LENGTH) as u32;
    let dfd_byte_length = 4 + descriptor.len() as u32;
    let kvd_byte_offset = dfd_byte_offset + dfd_byte_length;
    let kvd_byte_length = key_values.len() as u32;

    // The smallest level comes first, and each starts on a multiple of 4 and of a texel's size.
    let texel_bytes = texels.stored_channels() * usize::from(texels.options.bits / 8);
    let mut end = u64::from(kvd_byte_offset + kvd_byte_length);
    let mut places = Vec::new();
    for size in sizes.iter().rev() {
        let byte_offset = end.next_multiple_of(texel_bytes.max(4) as u64);
        let byte_length = (size.iter().product::<usize>() * faces * texel_bytes) as u64;
        places.insert(
            0,
            LevelIndex { byte_offset, byte_length, uncompressed_byte_length: byte_length },
        );
        end = byte_offset + byte_length;
    }

    let [width, height, depth] = sizes[0].map(|side| side as u32);
    let header = Header {
        format: Some(texels.format()),
        type_size,
        pixel_width: width,
        pixel_height: height,
        pixel_depth: if texels.options.volume { depth } else { 0 },
        layer_count: 0,
        face_count: faces as u32,
        level_count: sizes.len() as u32,
        supercompression_scheme: None,
        index: Index {
            dfd_byte_offset,
            dfd_byte_length,
            kvd_byte_offset,
            kvd_byte_length,
            sgd_byte_offset: 0,
            sgd_byte_length: 0,
        },
    };
    out.write_all(&header.as_bytes())?;
    places.iter().try_for_each(|place| out.write_all(&place.as_bytes()))?;
    out.write_all(&[&dfd_byte_length.to_le_bytes()[..], &descriptor, key_values].concat())?;
    Ok(places
        .iter()
        .map(|place| Level { offset: place.byte_offset, pending: Vec::new() })
        .collect())
}

/// One level's region of the file, with a buffer that spares a seek for every row.
struct Level {
    offset: u64,
    pending: Vec<u8>,
}

impl Level {
    fn append(&mut self, out: &mut (impl Write + Seek), bytes: &[u8]) -> io::Result<()> {
        self.pending.extend_from_slice(bytes);
        if self.pending.len() >= 1 << 18 { self.flush(out) } else { Ok(()) }
    }

    fn flush(&mut self, out: &mut (impl Write + Seek)) -> io::Result<()> {
        out.seek(SeekFrom::Start(self.offset))?;
        out.write_all(&self.pending)?;
        self.offset += self.pending.len() as u64;
        self.pending.clear();
        Ok(())
    }
}
