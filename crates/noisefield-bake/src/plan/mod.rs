//! From settings to files: fills in the defaults, refuses what cannot work before any work is
//! done, derives the fields to evaluate, and drives the writers. May import everything.

mod bake;
mod defaults;
mod fields;
mod files;
mod meshes;
mod pictures;
mod precision;
mod ranges;
mod remembered;
mod run;
mod terrain;
mod value_warnings;
mod warnings;
mod weight_maps;
mod weights;

use std::path::{Path, PathBuf};

use noisefield::{Grid, Warning};
use serde_json::Value;

use crate::engine::Engine;
use crate::error::{Result, refuse};
use crate::format::Format;
use crate::picture::Tone;
use crate::record::{record, recorded};
use crate::settings::{MeshKind, Part, Settings, View};
pub use bake::{Bake, Report};
use fields::Fields;
use ranges::Ranges;

/// The files that show the same stages, in a bake that has passed every check.
struct Plan {
    settings: Settings,
    /// The settings as the files carry them, if they do.
    recorded: Option<Settings>,
    format: Format,
    bits: u8,
    fields: Fields,
    files: Vec<(PathBuf, Part)>,
    /// The engine whose height maps the files are.
    terrain: Option<Engine>,
    /// How pixels are read, but for the ranges, which a run may change.
    tone: Tone,
    ranges: Ranges,
    warnings: Vec<String>,
}

impl Plan {
    fn new(mut settings: Settings, path: &Path) -> Result<Self> {
        let defaults::Outcome { path, format, terrain, unused } =
            defaults::fill_in(&mut settings, path)?;
        settings.series.check(&settings.area)?;
        weights::check(&settings, terrain)?;
        let (bits, fields) = (format.bits(settings.look.bits)?, Fields::new(&settings, format)?);
        let mut plan = Self {
            recorded: None,
            format,
            bits,
            files: files::list(&settings, format, &path),
            terrain,
            tone: tone(&settings, &fields, format),
            ranges: Ranges::default(),
            warnings: unused
                .iter()
                .map(|option| format!("{option} has no effect on this {} file", format.name()))
                .collect(),
            fields,
            settings,
        };
        if format == Format::Glb {
            plan.check_mesh()?
        } else {
            plan.check_picture()?
        }
        plan.warnings.extend(warnings::about_settings(&plan.settings, &plan.fields.chosen));
        plan.warnings.extend(plan.uneven_terrain().into_iter().chain(plan.other_heights()));
        plan.check_precision()?;
        if plan.is_scaled() {
            plan.ranges = Ranges::new(&plan.settings, &plan.fields);
        }
        if format.carries_recipe() {
            plan.recorded = recorded(&plan.settings, &plan.fields.chosen, &plan.fields.used)?;
        }
        Ok(plan)
    }

    /// Looks for samples that `f32` cannot tell apart.
    fn check_precision(&mut self) -> Result<()> {
        match self.coinciding_inputs() {
            Some(problem) if self.format != Format::Npy => return refuse(problem),
            Some(problem) => self.warnings.push(problem),
            None => self.warnings.extend(self.coinciding_frames()),
        }
        Ok(())
    }

    /// Of samples that lie too close for `f32`, or too far apart for the noise. One would be mistaken
    /// for the other, so only the first is named.
    fn sampling_warning(&self) -> Option<Warning> {
        let (area, mesh) = (&self.settings.area, self.settings.mesh.kind);
        let is_flat = area.map.is_none() && mesh != Some(MeshKind::Sphere);
        if !is_flat || self.tone.weights.is_some() || self.coinciding_inputs().is_some() {
            return None;
        }
        let field = if mesh.is_some() { &self.fields.main } else { &self.fields.chosen };
        let fine = area.fine_grid([0; 3], area.time, self.settings.look.samples()).ok()?;
        field.precision_warning(&area.grid().ok()?).or_else(|| field.sampling_warning(&fine))
    }

    /// Floats keep the field's own values, unless an option or an engine wants levels from 0 to 1.
    fn is_scaled(&self) -> bool {
        let look = &self.settings.look;
        let is_engines_normal = self.settings.engine.is_some() && look.view == Some(View::Normal);
        self.bits < 32
            || self.format == Format::Glb
            || look.range.is_some()
            || look.colormap.is_some()
            || self.terrain.is_some()
            || (self.format == Format::Exr && is_engines_normal)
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

    /// The record that bakes this part alone.
    fn record_of(&self, part: Part, grid: Option<&Grid>, ranges: &Ranges) -> Option<Value> {
        let mut settings = self.recorded.clone()?;
        settings.series.only = part;
        settings.look.fitted = ranges.fitted();
        let levels = if self.format == Format::Glb { Vec::new() } else { ranges.by_channel() };
        Some(record(&settings, grid, &levels))
    }
}

/// A file's colour tag speaks of its first three channels, so a colour must come first.
fn tone(settings: &Settings, fields: &Fields, format: Format) -> Tone {
    let colormap = settings.look.colormap;
    let first =
        fields.chosen.stages().iter().find(|stage| fields.shown.first() == Some(&stage.name));
    let channels = first.filter(|stage| stage.is_color).map_or(0, |stage| stage.channels);
    Tone {
        ranges: None,
        colormap,
        color: colormap.is_some() || channels >= 3,
        alpha: channels == 4,
        weights: None,
        mirrors: match settings.shows_normal_stage(&fields.chosen, format) {
            true => fields::normal_signs(settings, format).map(|sign| sign < 0),
            false => [false; 2],
        },
    }
}
