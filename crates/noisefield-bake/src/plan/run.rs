//! Runs a plan: writes its files, and writes them again if a range has to give way.

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;

use noisefield::Field;

use super::ranges::Ranges;
use super::{Plan, files, value_warnings};
use crate::device::Sampler;
use crate::error::Result;
use crate::format::Format;
use crate::picture::Tone;
use crate::pipeline::{Pipeline, Runner};
use crate::settings::Part;
use crate::staging::{Staging, check_names, check_room};
use crate::tally::Tally;

/// What a bake did.
#[derive(Clone, Debug)]
pub struct Report {
    /// The files that were written.
    pub files: Vec<PathBuf>,
    /// Whether they carry a recipe.
    pub has_recipe: bool,
    /// What was wrong with the values, each with its fix.
    pub warnings: Vec<String>,
    /// The ranges that were fitted to the values.
    pub notes: Vec<String>,
    /// The scale and offset to enter in the engine, for its height maps.
    pub import_notes: Option<String>,
}

/// What the writers share during a run.
pub(super) struct Run<'a> {
    /// Evaluates the plan's main field.
    pub main: &'a dyn Sampler,
    /// Evaluate a mesh's slopes and paint.
    pub slopes: Option<&'a dyn Sampler>,
    pub paint: Option<&'a dyn Sampler>,
    pub ranges: Ranges,
    /// The plan's tone, with those ranges.
    pub tone: Tone,
    pub pipeline: Pipeline<'a>,
    /// The values of the file that is being written.
    pub tally: Tally,
    /// Whether any mesh so far has a triangle.
    pub has_surface: bool,
}

/// The values of some files, and the numbers of the stages that any of them clips too much.
#[derive(Default)]
struct Found {
    tally: Tally,
    misfits: BTreeSet<usize>,
}

impl Plan {
    /// Writes all the files, or none.
    pub fn run(&self, runner: &Runner) -> Result<Report> {
        check_names(self.files.iter().map(|(path, _)| path))?;
        check_room(&self.files[0].0, self.least_bytes())?;
        let load = |field: &Option<Field>| {
            field.as_ref().map(|field| runner.device.load(field)).transpose()
        };
        let (main, slopes, paint) = (
            runner.device.load(&self.fields.main)?,
            load(&self.fields.slopes)?,
            load(&self.fields.paint)?,
        );
        let passes: usize = self.files.iter().map(|(_, part)| self.frames_of(*part).len()).sum();
        let measures = self.ranges.need_measuring();
        let mut run = Run {
            main: &*main,
            slopes: slopes.as_deref(),
            paint: paint.as_deref(),
            ranges: self.ranges.clone(),
            tone: self.ranges.applied_to(self.tone),
            pipeline: Pipeline::new(runner, passes * (1 + usize::from(measures))),
            tally: Tally::default(),
            has_surface: false,
        };
        if measures {
            run.ranges = self.ranges.measured(&self.count_whole(&mut run)?.tally);
        }
        let (mut staging, mut found) = self.write_files(&mut run)?;
        let mut notes = Vec::new();
        if !found.misfits.is_empty() {
            drop(staging);
            if self.settings.series.only != Part::default() {
                found = self.count_whole(&mut run)?;
            }
            notes = run.ranges.fit(found.misfits, &found.tally, self.settings.area.is_chunk())?;
            run.pipeline = Pipeline::new(runner, passes);
            (staging, found) = self.write_files(&mut run)?;
        }
        staging.commit()?;
        Ok(Report {
            files: self.files.iter().map(|(path, _)| path.clone()).collect(),
            has_recipe: self.recorded.is_some(),
            warnings: value_warnings::about_values(self, &run.ranges, &found.tally),
            notes,
            import_notes: self.import_notes(&run.ranges),
        })
    }

    fn write_files(&self, run: &mut Run) -> Result<(Staging, Found)> {
        run.tone = run.ranges.applied_to(self.tone);
        let (mut staging, mut found) = (Staging::default(), Found::default());
        for (path, part) in &self.files {
            staging.add(path, |out| match self.format {
                Format::Glb => self.write_mesh(out, path, *part, run),
                _ => self.write_picture(out, *part, run),
            })?;
            self.add_file(&mut found, run);
        }
        self.check_heights(&found.tally)?;
        Ok((staging, found))
    }

    /// Counts the whole bake, also when only one of its files is written, so that frames do not
    /// flicker and tiles meet.
    fn count_whole(&self, run: &mut Run) -> Result<Found> {
        let (mut whole, mut found) = (self.settings.clone(), Found::default());
        whole.series.only = Part::default();
        for (_, part) in files::list(&whole, self.format, &self.files[0].0) {
            match self.format {
                Format::Glb => self.write_mesh(&mut io::empty(), &self.files[0].0, part, run)?,
                _ => self.count_picture(part, run)?,
            }
            self.add_file(&mut found, run);
        }
        Ok(found)
    }

    fn add_file(&self, found: &mut Found, run: &mut Run) {
        let file = std::mem::take(&mut run.tally);
        found.misfits.extend(run.ranges.misfits(&file, self.terrain.is_some()));
        found.tally.add(&file);
    }

    /// The room that uncompressed formats are sure to need.
    fn least_bytes(&self) -> u64 {
        if !matches!(self.format, Format::Raw | Format::Npy | Format::Ktx2) {
            return 0;
        }
        let factors = [self.files.len(), self.fields.main.channels(), usize::from(self.bits / 8)];
        factors
            .into_iter()
            .chain(self.settings.area.sides())
            .fold(1, |bytes: u64, factor| bytes.saturating_mul(factor as u64))
    }
}
