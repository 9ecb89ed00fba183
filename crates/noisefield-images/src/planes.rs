//! EXR and TIFF, which may keep each channel apart. `image` reads neither with one channel of floats,
//! as height maps have.

use std::io::Seek;

use exr::prelude::{MetaData, ReadChannels, ReadLayers};
use tiff::ColorType;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;

use crate::pixels::{Input, Limit, Pixels, Result, Sample, damaged};

pub(crate) fn exr(mut input: Input, limit: Limit) -> Result<Pixels> {
    let headers = MetaData::read_from_buffered(&mut input, false).map_err(damaged)?.headers;
    for header in &headers {
        limit([header.layer_size.0, header.layer_size.1])?;
        if header.channels.list.len() > 4 {
            return Err("an image has up to 4 channels, and this EXR has more".into());
        }
    }
    input.rewind()?;
    let channels = exr::prelude::read().no_deep_data().largest_resolution_level().all_channels();
    let file = channels.first_valid_layer().all_attributes().non_parallel().pedantic();
    let layer = file.from_buffered(input).map_err(damaged)?.layer_data;
    let mut planes = layer.channel_data.list;
    // The file sorts them by name, and a layer's names end in these letters.
    planes.sort_by_key(|plane| {
        plane.name.bytes().last().and_then(|&last| "RGBXYZA".find(char::from(last)))
    });
    let (size, count) = ([layer.size.0, layer.size.1], planes.len());
    let samples = move |index: usize| {
        planes[index % count].sample_data.value_by_flat_index(index / count).to_f32()
    };
    Ok(Pixels::picture(size, count, Box::new(samples)))
}

pub(crate) fn tiff(input: Input, limit: Limit) -> Result<Pixels> {
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (usize::MAX, usize::MAX);
    let mut decoder = Decoder::new(input).map_err(damaged)?.with_limits(limits);
    let (width, height) = decoder.dimensions().map_err(damaged)?;
    let size = [width as usize, height as usize];
    limit(size)?;
    let kind = decoder.colortype().map_err(damaged)?;
    let is_color = matches!(kind, ColorType::RGB(_) | ColorType::RGBA(_));
    let is_grey =
        matches!(kind, ColorType::Gray(_) | ColorType::GrayA(_) | ColorType::Multiband { .. });
    let channels = usize::from(kind.num_samples());
    if !(is_color || is_grey) || channels > 4 || !matches!(kind.bit_depth(), 8 | 16 | 32 | 64) {
        return Err(
            format!("this TIFF is {kind:?}; save it as grey or RGB, with 8 bits or more").into()
        );
    }
    let mut tag = |tag| decoder.find_tag_unsigned::<u32>(tag).map_err(damaged);
    if tag(Tag::Orientation)?.is_some_and(|orientation| orientation > 1) {
        return Err("this TIFF is stored turned or mirrored; save it upright".into());
    }
    // `tiff` 0.11 crops the last row of tiles in the first plane only, and panics in the last.
    let has_planes = channels > 1 && tag(Tag::PlanarConfiguration)? == Some(2);
    if has_planes && tag(Tag::TileLength)?.is_some_and(|rows| !height.is_multiple_of(rows)) {
        return Err("this TIFF has tiles for each channel; save it interleaved by pixel".into());
    }
    let mut result = DecodingResult::U8(Vec::new());
    let layout = decoder.read_image_to_buffer(&mut result).map_err(damaged)?;
    let is_whole = matches!(result, DecodingResult::U8(_) | DecodingResult::U16(_));
    let samples = match result {
        DecodingResult::U8(all) => Sample::reader(all),
        DecodingResult::U16(all) => Sample::reader(all),
        DecodingResult::U32(all) => Sample::reader(all),
        DecodingResult::I8(all) => Sample::reader(all),
        DecodingResult::I16(all) => Sample::reader(all),
        DecodingResult::I32(all) => Sample::reader(all),
        DecodingResult::F16(all) => Box::new(move |index: usize| all[index].to_f32()),
        DecodingResult::F32(all) => Sample::reader(all),
        DecodingResult::F64(all) => Sample::reader(all),
        DecodingResult::U64(_) | DecodingResult::I64(_) => {
            return Err("this TIFF has 64-bit whole numbers; save it with floats".into());
        }
    };
    if layout.complete_len < size[0] * size[1] * channels * usize::from(kind.bit_depth() / 8) {
        return Err(damaged("its samples are too few").into());
    }
    let mut pixels =
        Pixels { is_color: is_color && is_whole, ..Pixels::picture(size, channels, samples) };
    if layout.planes > 1 {
        pixels.strides = [1, size[0], size[0] * size[1]];
    }
    Ok(pixels)
}
