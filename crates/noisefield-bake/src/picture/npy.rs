//! NumPy arrays of `float32`, in index order.

use std::io::Write;

use npyz::WriterBuilder;

use super::sink::{Band, Cut, Picture, Sink};
use crate::error::Result;

/// Writes `[layer][y][x][channel]`, without the layer's axis unless it is `layered`.
pub(crate) fn write(
    out: &mut impl Write,
    picture: &Picture,
    layered: bool,
    feed: impl FnOnce(Sink) -> Result<()>,
) -> Result<()> {
    let [width, height, layers] = picture.size;
    write_header(out, &[layers, height, width][usize::from(!layered)..], picture.channels())?;
    let encode = |band: Band| Ok(encode(&band.pixels));
    feed(Sink::new(picture, Cut::Anywhere, encode, |bytes| Ok(out.write_all(&bytes)?)))
}

/// A lone channel gets no axis.
pub(crate) fn write_header(out: &mut impl Write, shape: &[usize], channels: usize) -> Result<()> {
    write_header_of("<f4", out, shape, channels)
}

/// The same for another of NumPy's types.
pub(crate) fn write_header_of(
    dtype: &str,
    out: &mut impl Write,
    shape: &[usize],
    channels: usize,
) -> Result<()> {
    let axes = shape.iter().copied().chain((channels > 1).then_some(channels));
    let shape: Vec<u64> = axes.map(|length| length as u64).collect();
    let dtype = npyz::DType::Plain(dtype.parse().expect("a valid type string"));
    npyz::WriteOptions::new_header_only()
        .dtype(dtype)
        .shape(&shape)
        .writer(out)
        .write_header_only()?;
    Ok(())
}

pub(crate) fn encode(values: &[f32]) -> Vec<u8> {
    values.iter().map(|value| value.to_le_bytes()).collect::<Vec<_>>().into_flattened()
}
