//! Runs a bake's plans: writes their files, and writes them again if a range has to give way.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::Range;

use noisefield::Field;

use super::meshes::Samplers;
use super::ranges::Ranges;
use super::{Plan, files};
use crate::error::Result;
use crate::format::Format;
use crate::mesh::glb::Output;
use crate::picture::{Picture, Sink};
use crate::pipeline::{Pipeline, Runner};
use crate::settings::Part;
use crate::staging::{Staging, check_names, check_room, naming};
use crate::tally::Tally;

/// What became of one plan's values.
pub(super) struct Outcome {
    pub ranges: Ranges,
    pub tally: Tally,
    /// What to say of the ranges that were fitted.
    pub notes: Vec<String>,
}

struct Run<'a> {
    /// Each with its channels of the main sampler. All have the same parts, and a mesh comes alone.
    plans: &'a [(Plan, Range<usize>)],
    samplers: Samplers<'a>,
    pipeline: Pipeline<'a>,
    /// Each plan's.
    ranges: Vec<Ranges>,
    /// Whether any mesh so far has a triangle.
    has_surface: bool,
}

/// The values of a plan's files, and the numbers of the stages that any of them clips too much.
#[derive(Clone, Default)]
struct Found {
    tally: Tally,
    misfits: BTreeSet<usize>,
}

/// Writes all the files, or none.
pub(super) fn run(
    plans: &[(Plan, Range<usize>)],
    field: &Field,
    runner: &Runner,
) -> Result<Vec<Outcome>> {
    let (first, all) = (&plans[0].0, plans.iter().map(|(plan, _)| plan));
    check_names(all.clone().flat_map(|plan| &plan.files).map(|(path, _)| path))?;
    check_room(&first.files[0].0, all.clone().map(Plan::least_bytes).fold(0, u64::saturating_add))?;
    let load =
        |field: &Option<Field>| field.as_ref().map(|field| runner.device.load(field)).transpose();
    let (main, slopes, paint) =
        (runner.device.load(field)?, load(&first.fields.slopes)?, load(&first.fields.paint)?);
    let passes: usize = first.files.iter().map(|(_, part)| first.frames_of(*part).len()).sum();
    let measures = all.clone().any(|plan| plan.ranges.need_measuring());
    let mut run = Run {
        plans,
        samplers: Samplers { main: &*main, slopes: slopes.as_deref(), paint: paint.as_deref() },
        pipeline: Pipeline::new(runner, passes * (1 + usize::from(measures))),
        ranges: all.map(|plan| plan.ranges.clone()).collect(),
        has_surface: false,
    };
    if measures {
        let whole = run.count_whole()?;
        for (ranges, found) in run.ranges.iter_mut().zip(whole) {
            *ranges = ranges.measured(&found.tally);
        }
    }
    let (mut staging, mut found) = run.write_files()?;
    let mut notes = vec![Vec::new(); plans.len()];
    if found.iter().any(|found| !found.misfits.is_empty()) {
        drop(staging);
        if first.settings.series.only != Part::default() {
            found = run.count_whole()?;
        }
        for ((ranges, found), notes) in run.ranges.iter_mut().zip(found).zip(&mut notes) {
            if !found.misfits.is_empty() {
                *notes = ranges.fit(found.misfits, &found.tally, first.settings.area.is_chunk())?;
            }
        }
        run.pipeline = Pipeline::new(runner, passes);
        (staging, found) = run.write_files()?;
    }
    staging.commit()?;
    let outcomes = run.ranges.into_iter().zip(found).zip(notes);
    Ok(outcomes
        .map(|((ranges, Found { tally, .. }), notes)| Outcome { ranges, tally, notes })
        .collect())
}

impl Run<'_> {
    fn write_files(&mut self) -> Result<(Staging, Vec<Found>)> {
        let (first, pictures) = (&self.plans[0].0, self.pictures());
        let (mut staging, mut found) =
            (Staging::default(), vec![Found::default(); self.plans.len()]);
        for (number, (path, part)) in first.files.iter().enumerate() {
            let mut tallies = Vec::new();
            if first.format == Format::Glb {
                staging.add(path, |out| {
                    self.write_mesh(out, number, *part).map(|tally| tallies.push(tally))
                })?;
            } else {
                self.write_pictures(number, &pictures, Vec::new(), &mut staging, &mut tallies)?;
            }
            self.add_files(&mut found, &tallies);
        }
        for ((plan, _), found) in self.plans.iter().zip(&found) {
            plan.check_heights(&found.tally)?;
        }
        Ok((staging, found))
    }

    /// Starts the file of this number for the first plan that has no sink yet, and within its
    /// writer those of the others. The innermost feeds them all.
    fn write_pictures(
        &mut self,
        number: usize,
        pictures: &[Picture],
        sinks: Vec<Sink>,
        staging: &mut Staging,
        tallies: &mut Vec<Tally>,
    ) -> Result<()> {
        let Some((plan, _)) = self.plans.get(sinks.len()) else {
            *tallies = self.stream(self.plans[0].0.files[number].1, sinks)?;
            return Ok(());
        };
        let ((path, part), picture) = (&plan.files[number], &pictures[sinks.len()]);
        let (mut out, ranges) = (staging.open(path)?, self.ranges[sinks.len()].clone());
        let written = plan.write_picture(&mut out, *part, picture, &ranges, |sink| {
            let mut sinks = sinks;
            sinks.push(sink.checked(|outcome| naming(path, outcome)));
            self.write_pictures(number, pictures, sinks, staging, tallies)
        });
        naming(path, written.and_then(|()| Ok(out.flush()?)))
    }

    fn write_mesh(&mut self, out: &mut dyn Output, number: usize, part: Part) -> Result<Tally> {
        let (plan, ranges) = (&self.plans[0].0, &self.ranges[0]);
        let path = &plan.files[number].0;
        let (tally, triangles) =
            plan.write_mesh(out, path, part, ranges, &self.samplers, &mut self.pipeline)?;
        self.has_surface |= triangles > 0;
        plan.check_surface(part, triangles, self.has_surface)?;
        Ok(tally)
    }

    fn stream(&mut self, part: Part, sinks: Vec<Sink>) -> Result<Vec<Tally>> {
        self.plans[0].0.source(part, self.samplers.main)?.stream(sinks, &mut self.pipeline)
    }

    fn pictures(&self) -> Vec<Picture> {
        let plans = self.plans.iter().zip(&self.ranges);
        plans.map(|((plan, channels), ranges)| plan.picture(channels.clone(), ranges)).collect()
    }

    /// Counts the whole bake, also when only one of its files is written, so that frames do not
    /// flicker and tiles meet.
    fn count_whole(&mut self) -> Result<Vec<Found>> {
        let (first, mut pictures) = (&self.plans[0].0, self.pictures());
        let (mut whole, mut found) =
            (first.settings.clone(), vec![Found::default(); self.plans.len()]);
        whole.series.only = Part::default();
        for (_, part) in files::list(&whole, first.format, &first.files[0].0) {
            pictures.iter_mut().for_each(|picture| picture.size = first.size_of(part));
            let tallies = match first.format {
                Format::Glb => vec![self.write_mesh(&mut io::empty(), 0, part)?],
                _ => self.stream(part, pictures.iter().map(Sink::counting).collect())?,
            };
            self.add_files(&mut found, &tallies);
        }
        Ok(found)
    }

    /// Adds one file of each plan.
    fn add_files(&self, found: &mut [Found], files: &[Tally]) {
        for (at, (found, file)) in found.iter_mut().zip(files).enumerate() {
            found.misfits.extend(self.ranges[at].misfits(file, self.plans[at].0.terrain.is_some()));
            found.tally.add(file);
        }
    }
}

impl Plan {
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
