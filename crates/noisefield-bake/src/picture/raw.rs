//! Bare 16-bit little-endian levels, as terrain tools exchange them.

use std::io::Write;

use super::{Cut, Picture};
use crate::error::Result;
use crate::pipeline::Pipeline;
use crate::tally::Tally;

pub(crate) fn write(
    out: &mut impl Write,
    picture: &Picture,
    pipeline: &mut Pipeline,
    tally: &mut Tally,
) -> Result<()> {
    picture.stream(
        pipeline,
        tally,
        Cut::Anywhere,
        |band| Ok(picture.tone.levels(&band.pixels, 1, 16, u16::to_le_bytes)),
        |bytes| Ok(out.write_all(&bytes)?),
    )
}
