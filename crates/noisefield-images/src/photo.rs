//! PNG and JPEG.

use std::io::{self, BufRead, Read, Seek};

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::pixels::{Input, Limit, Pixels, Result, Sample, damaged};

pub(crate) fn read(mut input: Input, format: ImageFormat, limit: Limit) -> Result<Pixels> {
    if format == ImageFormat::Jpeg {
        find_end(&mut input).map_err(|_| "it is cut short: the JPEG has no end")?;
        input.rewind()?;
    }
    let mut decoder = ImageReader::with_format(input, format).into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    limit([width as usize, height as usize])?;
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);
    let size = [picture.width() as usize, picture.height() as usize];
    let channels = picture.color().channel_count().into();
    let samples = match picture {
        DynamicImage::ImageLuma16(all) => Sample::reader(all.into_raw()),
        DynamicImage::ImageLumaA16(all) => Sample::reader(all.into_raw()),
        DynamicImage::ImageRgb16(all) => Sample::reader(all.into_raw()),
        DynamicImage::ImageRgba16(all) => Sample::reader(all.into_raw()),
        bytes => Sample::reader(bytes.into_bytes()),
    };
    Ok(Pixels { is_color: true, ..Pixels::picture(size, channels, samples) })
}

/// Reads on to the marker that ends a JPEG. The decoder would paint a missing part grey.
fn find_end(input: &mut Input) -> io::Result<()> {
    loop {
        input.skip_until(0xFF)?;
        let mut marker = [0xFF];
        while marker == [0xFF] {
            input.read_exact(&mut marker)?;
        }
        match marker {
            [0xD9] => return Ok(()),
            // These stand alone. The others have a length, and may hold a thumbnail with its own end.
            [0 | 1 | 0xD0..=0xD8] => {}
            _ => {
                let mut length = [0; 2];
                input.read_exact(&mut length)?;
                input.seek_relative(i64::from(u16::from_be_bytes(length).saturating_sub(2)))?;
            }
        }
    }
}
