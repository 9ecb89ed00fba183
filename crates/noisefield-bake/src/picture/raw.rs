//! Bare 16-bit little-endian levels, as terrain tools exchange them.

use std::io::{Seek, SeekFrom, Write};

use super::sink::{Band, Cut, Picture, Sink};
use crate::error::Result;

/// Each band goes to its own place, since Unity's heights run the other way than the pictures that
/// share their pass.
pub(crate) fn write(
    out: &mut (impl Write + Seek),
    picture: &Picture,
    feed: impl FnOnce(Sink) -> Result<()>,
) -> Result<()> {
    let encode =
        |band: Band| Ok((band.first, picture.tone.levels(&band.pixels, 1, 16, u16::to_le_bytes)));
    feed(Sink::new(picture, Cut::Shuffled, encode, |(first, bytes)| {
        out.seek(SeekFrom::Start(2 * first as u64))?;
        Ok(out.write_all(&bytes)?)
    }))
}
