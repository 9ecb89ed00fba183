//! From settings to files: fills in the defaults, refuses what cannot work before any work is
//! done, derives the fields to evaluate, and drives the writers. May import everything.

mod defaults;
mod fields;
mod files;
mod meshes;
mod pictures;
mod warnings;

use std::io;
use std::path::{Path, PathBuf};

use noisefield::Field;

use crate::device::Sampler;
use crate::engine::Terrain;
use crate::error::Result;
use crate::format::Format;
use crate::picture::Tone;
use crate::pipeline::{Pipeline, Runner};
use crate::settings::{Levels, Part, Settings};
use crate::staging::{Staging, check_room};
use crate::tally::Tally;
use fields::Fields;

/// A bake that has passed every check, and only needs running.
pub struct Plan {
    settings: Settings,
    format: Format,
    bits: u8,
    fields: Fields,
    files: Vec<(PathBuf, Part)>,
    /// The vertical scale, where the files are an engine's height maps.
    terrain_height: Option<f64>,
    warnings: Vec<String>,
}

/// What a bake did.
#[derive(Clone, Debug)]
pub struct Report {
    /// The files that were written.
    pub files: Vec<PathBuf>,
    /// What was wrong with the values, each with its mend.
    pub warnings: Vec<String>,
    /// The scale and offset to enter in the engine, for its height maps.
    pub import_notes: Option<String>,
}

/// What the writers share during a run.
struct Run<'a> {
    /// Evaluates [`Fields::main`].
    main: &'a dyn Sampler,
    /// Evaluate a mesh's [`Fields::slopes`] and [`Fields::paint`].
    slopes: Option<&'a dyn Sampler>,
    paint: Option<&'a dyn Sampler>,
    tone: Tone,
    pipeline: Pipeline<'a>,
    tally: Tally,
}

impl Plan {
    /// Plans `path`, whose extension names the format. A set of frames, tiles or faces takes its
    /// names from it.
    pub fn new(mut settings: Settings, path: &Path) -> Result<Self> {
        let defaults::Outcome { path, format, terrain_height, unused } =
            defaults::fill_in(&mut settings, path)?;
        settings.series.check()?;
        let mut plan = Self {
            format,
            bits: format.bits(settings.look.bits)?,
            fields: Fields::new(&settings, format)?,
            files: files::list(&settings, format, &path),
            terrain_height,
            warnings: unused
                .iter()
                .map(|option| format!("{option} has no effect on this {} file", format.name()))
                .collect(),
            settings,
        };
        if format == Format::Glb {
            plan.check_mesh()?
        } else {
            plan.check_picture()?
        }
        plan.warnings.extend(warnings::about_settings(&plan.settings, &plan.fields.chosen));
        Ok(plan)
    }

    /// The field that is baked, after tiling. It has the recipe's own warnings.
    pub fn field(&self) -> &Field {
        &self.fields.chosen
    }

    /// What is odd about the settings.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Writes all the files, or none.
    pub fn run(&self, runner: &Runner) -> Result<Report> {
        check_room(&self.files[0].0, self.least_bytes())?;
        let load = |field: &Option<Field>| {
            field.as_ref().map(|field| runner.device.load(field)).transpose()
        };
        let (main, slopes, paint) = (
            runner.device.load(&self.fields.main)?,
            load(&self.fields.slopes)?,
            load(&self.fields.paint)?,
        );
        let measures = self.settings.look.range == Some(Levels::Auto);
        let passes: usize = self.files.iter().map(|(_, part)| self.frames_of(*part).len()).sum();
        let mut run = Run {
            main: &*main,
            slopes: slopes.as_deref(),
            paint: paint.as_deref(),
            tone: self.tone(),
            pipeline: Pipeline::new(runner, passes * (1 + usize::from(measures))),
            tally: Tally::default(),
        };
        if measures {
            self.measure(&mut run)?;
        }
        let mut staging = Staging::default();
        for (path, part) in &self.files {
            staging.add(path, |out| match self.format {
                Format::Glb => self.write_mesh(out, path, *part, &mut run),
                _ => self.write_picture(out, *part, &mut run),
            })?;
        }
        staging.commit()?;
        Ok(Report {
            files: self.files.iter().map(|(path, _)| path.clone()).collect(),
            warnings: warnings::about_values(self, &run.tone, &run.tally),
            import_notes: self.import_notes(&run.tone),
        })
    }

    /// Sets the range to the extremes of the whole bake, also when only one of its files is
    /// written, so that frames do not flicker and tiles meet.
    fn measure(&self, run: &mut Run) -> Result<()> {
        let mut whole = self.settings.clone();
        whole.series.only = Part::default();
        for (_, part) in files::list(&whole, self.format, &self.files[0].0) {
            match self.format {
                Format::Glb => self.write_mesh(&mut io::empty(), &self.files[0].0, part, run)?,
                _ => self.count_picture(part, run)?,
            }
        }
        // A flat field has no range of its own, and keeps the default.
        let extremes =
            std::mem::take(&mut run.tally).extremes().filter(|(least, most)| least < most);
        run.tone.range = extremes.or(run.tone.range);
        Ok(())
    }

    fn tone(&self) -> Tone {
        let look = &self.settings.look;
        // Floats keep the field's own values unless the settings ask for a scale.
        let scaled = self.bits < 32
            || self.format == Format::Glb
            || look.range.is_some()
            || look.colormap.is_some();
        let range = match look.range {
            Some(Levels::Fixed(low, high)) => (low, high),
            _ => self.fields.default_range,
        };
        Tone {
            range: scaled.then_some(range),
            colormap: look.colormap,
            color: look.colormap.is_some() || self.fields.main.is_color(),
        }
    }

    /// The frames that a file holds: one, but for an animated PNG.
    fn frames_of(&self, part: Part) -> std::ops::Range<usize> {
        match (part.frame, self.settings.series.timing()) {
            (Some(frame), _) => frame..frame + 1,
            (None, timing) => 0..timing.map_or(1, |(frames, _)| frames),
        }
    }

    fn time_of(&self, frame: usize) -> f64 {
        self.settings.area.time + self.settings.series.time_of(frame)
    }

    /// The settings that bake this part alone.
    fn settings_of(&self, part: Part) -> Settings {
        let mut settings = self.settings.clone();
        settings.series.only = part;
        settings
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

    fn import_notes(&self, tone: &Tone) -> Option<String> {
        let (engine, height, (low, high)) =
            (self.settings.engine?, self.terrain_height?, tone.range?);
        let ([width, depth, _], [dx, dy, _]) =
            (self.settings.area.sides(), self.settings.area.steps().map(f64::abs));
        let meters = self.settings.meters.unwrap_or(1.0 / dx);
        let [low, high] = [low, high].map(|value| f64::from(value) * height * meters);
        Some(engine.import_notes(&Terrain {
            size: [width, depth],
            spacing: [dx * meters, dy * meters],
            low,
            high,
        }))
    }
}
