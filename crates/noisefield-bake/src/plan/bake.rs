//! A whole bake: the plan of each split stage and of each weight map, and the one field that
//! feeds them all.

use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use noisefield::{Field, Warning};

use super::fields::{Fields, view_expression};
use super::value_warnings::about_values;
use super::{Plan, files, remembered, run};
use crate::error::{Result, refuse};
use crate::format::Format;
use crate::pipeline::Runner;
use crate::settings::{Settings, Weights};
use crate::staging::check_not_folder;

/// All their files are open at once.
const MAX_STAGES: usize = 128;

/// A bake that has passed every check, and only needs running.
pub struct Bake {
    /// Each with its channels of `field`.
    plans: Vec<(Plan, Range<usize>)>,
    field: Field,
}

/// What a bake did.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The files that were written.
    pub files: Vec<PathBuf>,
    /// Whether any of them carries a recipe.
    pub has_recipe: bool,
    /// What was wrong with the values, each with its fix.
    pub warnings: Vec<String>,
    /// The ranges that were fitted to the values.
    pub notes: Vec<String>,
    /// The scale and offset to enter in the engine, for its height maps.
    pub import_notes: String,
}

/// A change to settings.
type Options<'a> = &'a dyn Fn(&mut Settings);

impl Bake {
    /// Plans `path`, whose extension names the format. A set of stages, frames, tiles or faces
    /// takes its names from it.
    pub fn new(settings: Settings, path: &Path) -> Result<Self> {
        Self::of(&settings, path, |narrow, path| {
            let mut settings = settings.clone();
            narrow(&mut settings);
            Plan::new(settings, path)
        })
    }

    /// Plans `path` from the settings [recalled](crate::recall) from a file of the format `from`,
    /// with the changes that `options` makes to them.
    pub fn again(
        mut recalled: Settings,
        from: Format,
        options: impl Fn(&mut Settings),
        path: &Path,
    ) -> Result<Self> {
        remembered::leave_weight_map(&mut recalled, &options);
        let mut asked = recalled.clone();
        options(&mut asked);
        Self::of(&asked, path, |narrow, path| {
            let options = |settings: &mut Settings| {
                options(settings);
                narrow(settings);
            };
            Plan::new(remembered::with_options(recalled.clone(), from, options, path)?, path)
        })
    }

    /// `plan` plans what was asked, once it is narrowed to some of its stages.
    fn of(
        asked: &Settings,
        path: &Path,
        plan: impl Fn(Options, &Path) -> Result<Plan>,
    ) -> Result<Self> {
        check_not_folder(path)?;
        let stages = if asked.split { &asked.recipe.stages[..] } else { &[] };
        if stages.len() + asked.weights.layers.len() > MAX_STAGES {
            return refuse(format!("--split and --layers take at most {MAX_STAGES} stages"));
        }
        if let (Some(_), Some(engine)) = (asked.weights.only, asked.engine) {
            if path.extension().is_some() && Format::of(path) != Some(Format::Png) {
                return refuse(
                    "a weight map is a PNG; for other values of its recipe, give --stage",
                );
            }
            let heights = plan(&|_| {}, &path.with_extension(engine.height_extension()))?;
            return Self::joined(Vec::new(), heights.weight_maps(path)?);
        }
        let plans = match stages {
            [] if asked.split => {
                return refuse("--split needs the stages, as in --stage color,height");
            }
            [] => vec![plan(&|_| {}, path)?],
            _ if Format::of(path) == Some(Format::Glb) => {
                return refuse("--split writes pictures and arrays; bake each mesh on its own");
            }
            _ => {
                // A misspelt stage is named before it can spoil a file's name.
                asked.recipe.field()?;
                let alone = |(number, stage): (usize, &String)| {
                    let narrow = |settings: &mut Settings| {
                        settings.choose_stages(vec![stage.clone()]);
                        if number > 0 {
                            settings.weights = Weights::default();
                        }
                    };
                    plan(&narrow, &files::suffixed(path, stage))
                };
                stages.iter().enumerate().map(alone).collect::<Result<_>>()?
            }
        };
        let weight_maps = plans[0].weight_maps(path)?;
        Self::joined(plans, weight_maps)
    }

    fn joined(plans: Vec<Plan>, weight_maps: Vec<Plan>) -> Result<Self> {
        // Weight maps all read the same channels.
        let distinct = Vec::from_iter(plans.iter().chain(weight_maps.first()));
        let field = match distinct[..] {
            [] => {
                return refuse("the file's record names a weight map that its bake does not have");
            }
            [only] => only.fields.main.clone(),
            [first, ..] => {
                let stages = distinct.iter().flat_map(|plan| plan.fields.shown.clone());
                let field = first.settings.field_of(&Vec::from_iter(stages))?;
                let view = view_expression(&first.settings, first.format);
                view.map_or(Ok(field.clone()), |view| field.derive_each(&view))?
            }
        };
        let mut first = 0;
        let plans = plans.into_iter().chain(weight_maps).map(|plan| {
            let channels = first..first + plan.fields.main.channels();
            if plan.tone.weights.is_none() {
                first = channels.end;
            }
            (plan, channels)
        });
        let bake = Self { plans: plans.collect(), field };
        bake.check_files()?;
        Ok(bake)
    }

    fn check_files(&self) -> Result<()> {
        let parts = |plan: &Plan| Vec::from_iter(plan.files.iter().map(|&(_, part)| part));
        // Many file systems do not tell letter case apart.
        let mut names = HashSet::new();
        for plan in self.plans() {
            if parts(plan) != parts(&self.plans[0].0) {
                return refuse(
                    "the PNG files would be animated, and the others numbered; \
                     put #### in the name to number them all",
                );
            }
            let path = &plan.files[0].0;
            if !names.insert(path.to_string_lossy().to_lowercase()) {
                return refuse(format!("two stages would be written to {}", path.display()));
            }
        }
        Ok(())
    }

    fn plans(&self) -> impl Iterator<Item = &Plan> {
        self.plans.iter().map(|(plan, _)| plan)
    }

    /// The field that is evaluated, with the channels of all the files.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// That field, and those of a mesh's normals and colours.
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        let Fields { slopes, paint, .. } = &self.plans[0].0.fields;
        [&self.field].into_iter().chain(slopes).chain(paint)
    }

    /// All that it will write.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.plans().flat_map(|plan| &plan.files).map(|(path, _)| path.as_path())
    }

    /// What is odd about the recipe, on its own or on this grid. It takes a few samples.
    pub fn recipe_warnings(&self) -> Vec<Warning> {
        let of = |plan: &Plan| {
            Vec::from_iter(
                plan.fields.chosen.warnings().iter().cloned().chain(plan.sampling_warning()),
            )
        };
        let (all, mut seen) = (self.plans().flat_map(of), HashSet::new());
        all.filter(|warning| seen.insert((warning.span(), warning.to_string()))).collect()
    }

    /// What is odd about the settings.
    pub fn warnings(&self) -> Vec<&str> {
        let (all, mut seen) = (self.plans().flat_map(|plan| &plan.warnings), HashSet::new());
        all.map(String::as_str).filter(|&warning| seen.insert(warning)).collect()
    }

    /// Writes all the files, or none.
    pub fn run(&self, runner: &Runner) -> Result<Report> {
        let mut report = Report::default();
        for (plan, outcome) in self.plans().zip(run::run(&self.plans, &self.field, runner)?) {
            let run::Outcome { ranges, tally, notes } = outcome;
            let is_split = plan.settings.split && plan.tone.weights.is_none();
            let owner =
                if is_split { format!("`{}`: ", plan.fields.shown[0]) } else { String::new() };
            for warning in about_values(plan, &ranges, &tally) {
                let warning = format!("{owner}{warning}");
                if !report.warnings.contains(&warning) {
                    report.warnings.push(warning);
                }
            }
            report.files.extend(plan.files.iter().map(|(path, _)| path.clone()));
            report.has_recipe |= plan.recorded.is_some();
            report.notes.extend(notes);
            if let Some(notes) = plan.import_notes(&ranges) {
                report.import_notes += &format!("{owner}{notes}");
            }
            if !report.import_notes.is_empty() {
                report.import_notes.extend(plan.layers_note());
            }
        }
        Ok(report)
    }
}
