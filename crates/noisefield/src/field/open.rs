//! Reading a recipe from a disk, which nothing else in this crate touches.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::Field;
use crate::error::{Error, Result};
use crate::raster::Image;
use crate::recipe::with_imports;

/// Enough to be past the limit on text, which then refuses the recipe by name.
const MOST_BYTES: u64 = 4 << 20;

impl Field {
    /// Compiles the recipe in a UTF-8 file, with seed 0. It reads the files that the recipe imports,
    /// and with the cargo feature `images` its images.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let text = read(path)
            .map_err(|error| Error::call(format!("cannot read {}: {error}", path.display())))?;
        let whole = with_imports(&text, |import| read(&path.with_file_name(import)))?;
        Self::parse_with(&whole, |_, image| read_image(&path.with_file_name(image)))
    }
}

fn read(path: &Path) -> io::Result<String> {
    // Opening a pipe would wait for its other end.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    io::read_to_string(File::open(path)?.take(MOST_BYTES))
}

#[cfg(feature = "images")]
fn read_image(path: &Path) -> io::Result<Image> {
    Image::open(path).map_err(io::Error::other)
}

#[cfg(not(feature = "images"))]
fn read_image(_: &Path) -> io::Result<Image> {
    Err(io::Error::other("this build of noisefield lacks the cargo feature `images`"))
}
