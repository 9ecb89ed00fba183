//! Reads the files that a recipe's `image` names.
//!
//! **This crate is a part of `noisefield`, and has no stable API.** Use `noisefield::Image::open`.

mod array;
mod photo;
mod pixels;
mod planes;

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;

use image::ImageFormat;

pub use array::{LONGEST_START, screen_header};
pub use pixels::{Limit, Pixels, Result};

/// Decodes a PNG, JPEG, EXR, TIFF, `.npy`, or square `.r16` or `.raw` file.
pub fn open(path: &Path, limit: Limit) -> Result<Pixels> {
    // Opening a pipe would wait for its other end.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err("it is not a file".into());
    }
    let mut input = BufReader::new(File::open(path)?);
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match (extension.to_str(), image::guess_format(input.fill_buf()?)) {
        (Some("r16" | "raw"), _) => array::raw(input, metadata.len(), limit),
        (Some("npy"), _) => array::npy(input, metadata.len(), limit),
        (_, Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg))) => {
            photo::read(input, format, limit)
        }
        (_, Ok(ImageFormat::OpenExr)) => planes::exr(input, limit),
        (_, Ok(ImageFormat::Tiff)) | (Some("tif" | "tiff"), _) => planes::tiff(input, limit),
        _ => Err("it is no PNG, JPEG, EXR, TIFF, .r16, .raw or .npy file".into()),
    }
}
