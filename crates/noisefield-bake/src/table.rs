//! Samples at scattered points, written as text or as an array while the points come in.

use std::fmt::Write as _;
use std::io::{Seek, Write};
use std::path::Path;

use noisefield::Field;

use crate::error::{Error, Result, refuse};
use crate::picture::npy;
use crate::pipeline::{Pipeline, Runner};
use crate::staging::{Staging, check_not_folder};

const POINTS_PER_PIECE: usize = 4096;

/// Some of a table's points.
pub struct Batch {
    /// As (x, y, z, t). With none, a source that has to wait lets the runner call the work off.
    pub points: Vec<[f64; 4]>,
    /// The share of the table that ends here, or 0 if that is not known.
    pub done: f64,
}

/// A field's values at a stream of points: one row a point, one column a channel.
pub struct Table<'a> {
    /// The field to evaluate.
    pub field: &'a Field,
    /// The points, in order.
    pub batches: &'a mut dyn Iterator<Item = Result<Batch>>,
}

impl Table<'_> {
    /// Writes one line a point, in the shortest digits that read back to the same bits.
    pub fn print(self, runner: &Runner, out: &mut impl Write) -> Result<()> {
        let channels = self.field.channels();
        let encode = |values: &[f32]| {
            let mut text = String::new();
            for (index, value) in values.iter().enumerate() {
                let end = if (index + 1) % channels == 0 { '\n' } else { ',' };
                write!(text, "{value:?}{end}").expect("a string takes any text");
            }
            text.into_bytes()
        };
        self.stream(runner, out, encode).map(drop)
    }

    /// Writes a `.csv` or `.npy` file, whole or not at all.
    pub fn save(self, runner: &Runner, path: &Path) -> Result<()> {
        check_not_folder(path)?;
        let mut staging = Staging::default();
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "csv" => {
                staging.add(path, |out| self.print(runner, out))?
            }
            Some(extension) if extension == "npy" => staging.add(path, |out| {
                // The header is padded to 128 bytes at any count, so it can be written again.
                let channels = self.field.channels();
                npy::write_header(out, &[0], channels)?;
                let count = self.stream(runner, out, npy::encode)?;
                out.rewind()?;
                npy::write_header(out, &[count], channels)
            })?,
            _ => {
                return refuse(format!("{}: samples are written as .csv or .npy", path.display()));
            }
        }
        staging.commit()
    }

    /// Gives the number of points.
    fn stream(
        self,
        runner: &Runner,
        out: &mut impl Write,
        encode: impl Fn(&[f32]) -> Vec<u8> + Sync,
    ) -> Result<usize> {
        let sampler = runner.device.load(self.field)?;
        let (mut count, mut before) = (0, 0.0);
        for batch in self.batches {
            // Asked first, since Ctrl-C may be what cut the points short.
            if (runner.progress)(before).is_break() {
                return Err(Error::Interrupted);
            }
            let Batch { points, done } = batch?;
            let pieces: Vec<_> = points.chunks(POINTS_PER_PIECE).collect();
            Pipeline::within(runner, before..done.max(before)).pass(
                pieces.len(),
                POINTS_PER_PIECE * sampler.channels(),
                |index| Ok(encode(&sampler.sample(pieces[index])?)),
                |bytes| Ok(out.write_all(&bytes)?),
            )?;
            (count, before) = (count + points.len(), done.max(before));
        }
        Ok(count)
    }
}
