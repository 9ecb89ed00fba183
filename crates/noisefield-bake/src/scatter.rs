//! The points of a scatter, written as text or as an array, block by block.

use std::fmt::Write as _;
use std::io::{Seek, Write};
use std::ops::Range;
use std::path::Path;

use noisefield::{Field, Scatter};

use crate::error::{Result, refuse};
use crate::picture::npy;
use crate::pipeline::{Pipeline, Runner};
use crate::staging::{Staging, check_not_folder};

/// Over five thousand million points.
const MOST_BLOCKS: u64 = 1 << 20;
const POINTS_PER_BLOCK: usize = 6000;

/// A table of scattered points: x, y, a random number, then the stages there.
pub struct Scattering {
    scatter: Scatter,
    region: [Range<f64>; 2],
    blocks: usize,
    header: String,
}

impl Scattering {
    /// Takes the arguments of [`Field::scatter`], and a region.
    pub fn new(
        field: &Field,
        spacing: f64,
        density: Option<&str>,
        stages: &[&str],
        region: [Range<f64>; 2],
    ) -> Result<Self> {
        let scatter = field.scatter(spacing, density, stages)?;
        let mut header = String::from("x,y,random");
        for name in stages {
            let stage = field.stages().iter().rfind(|stage| stage.name == *name);
            let stage = stage.expect("the scatter has it");
            let letters = if stage.is_color { "rgba" } else { "xyzw" };
            for letter in letters.chars().take(stage.channels) {
                header += &match stage.channels {
                    1 => format!(",{name}"),
                    _ => format!(",{name}_{letter}"),
                };
            }
        }
        Ok(Self { blocks: scatter.blocks(&region, MOST_BLOCKS)?, scatter, region, header })
    }

    /// Writes a header and one line a point, in the shortest digits that read back to the same bits.
    /// Gives the number of points.
    pub fn print(&self, runner: &Runner, out: &mut impl Write) -> Result<usize> {
        writeln!(out, "{}", self.header)?;
        let columns = self.scatter.columns();
        self.stream(runner, out, |numbers| {
            let mut text = String::new();
            for (index, number) in numbers.iter().enumerate() {
                let end = if (index + 1) % columns == 0 { '\n' } else { ',' };
                write!(text, "{number:?}{end}").expect("a string takes any text");
            }
            text.into_bytes()
        })
    }

    /// Writes a `.csv` or `.npy` file, whole or not at all. Gives the number of points.
    pub fn save(&self, runner: &Runner, path: &Path) -> Result<usize> {
        check_not_folder(path)?;
        let is = |wanted| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
        if !is("csv") && !is("npy") {
            return refuse(format!("{}: points are written as .csv or .npy", path.display()));
        }
        let (mut staging, mut count) = (Staging::default(), 0);
        staging.add(path, |out| {
            if is("csv") {
                return self.print(runner, out).map(|printed| count = printed);
            }
            // The header is padded to 128 bytes at any count, so it can be written again.
            let columns = self.scatter.columns();
            npy::write_header_of("<f8", out, &[0], columns)?;
            let encode = |all: &[f64]| all.iter().flat_map(|each| each.to_le_bytes()).collect();
            count = self.stream(runner, out, encode)?;
            out.rewind()?;
            npy::write_header_of("<f8", out, &[count], columns)
        })?;
        staging.commit().map(|()| count)
    }

    fn stream(
        &self,
        runner: &Runner,
        out: &mut impl Write,
        encode: impl Fn(&[f64]) -> Vec<u8> + Sync,
    ) -> Result<usize> {
        let (columns, mut count) = (self.scatter.columns(), 0);
        let make = |index| {
            let numbers = self.scatter.block(&self.region, index)?;
            Ok((numbers.len() / columns, encode(&numbers)))
        };
        let take = |(points, bytes): (usize, Vec<u8>)| {
            count += points;
            Ok(out.write_all(&bytes)?)
        };
        Pipeline::new(runner, 1).pass(self.blocks, 2 * POINTS_PER_BLOCK * columns, make, take)?;
        Ok(count)
    }
}
