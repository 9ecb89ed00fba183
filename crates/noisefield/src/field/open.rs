//! Reading a recipe from a disk, which nothing else in this crate touches.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::Field;
use crate::error::{Error, Result};
use crate::recipe::with_imports;

/// Enough to be past the limit on text, which then refuses the recipe by name.
const MOST_BYTES: u64 = 4 << 20;

impl Field {
    /// Compiles the recipe in a UTF-8 file, with the files that it imports, and with seed 0.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let text = read(path)
            .map_err(|error| Error::call(format!("cannot read {}: {error}", path.display())))?;
        Self::parse(&with_imports(&text, |import| read(&path.with_file_name(import)))?)
    }
}

fn read(path: &Path) -> io::Result<String> {
    // Opening a pipe would wait for its other end.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    io::read_to_string(File::open(path)?.take(MOST_BYTES))
}
