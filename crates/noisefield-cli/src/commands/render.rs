use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use noisefield::Record;
use noisefield_bake::{Plan, Report, Runner, Settings};

use crate::args::{EvaluationArgs, GridArgs, Loaded, LookArgs, MeshArgs, RecipeArgs, SeriesArgs};
use crate::failure::{Failure, Result};
use crate::{messages, watch};

/// Evaluates a grid, and writes a picture, array, terrain or mesh
#[derive(Args)]
pub(crate) struct Render {
    /// The file to write: .png, .exr, .r16, .raw, .npy, .ktx2 or .glb
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// How much of the recipe a PNG, EXR, KTX2 or glTF file carries: the lines that the bake
    /// needs, all of it with its comments, or none
    #[arg(long, value_name = "needed|full|none", default_value_t)]
    record: Record,

    #[command(flatten)]
    recipe: RecipeArgs,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    mesh: MeshArgs,
    #[command(flatten)]
    series: SeriesArgs,
    #[command(flatten)]
    evaluation: EvaluationArgs,
}

impl Render {
    pub fn run(mut self, out: &mut impl Write) -> Result {
        self.recipe.spare(&self.output)?;
        // The plan has to see which stages an old file showed.
        let choose_stages = self.recipe.take_stages();
        let loaded = self.recipe.load()?;
        loaded.spare(&self.output)?;
        let Loaded { source, mut settings, recalled_from, .. } = loaded;
        let options = |settings: &mut Settings| {
            choose_stages(settings);
            settings.record = self.record;
            self.grid.apply(&mut settings.area);
            self.look.apply(&mut settings.look);
            self.mesh.apply(&mut settings.mesh);
            self.series.apply(settings);
        };
        let plan = match recalled_from {
            Some(from) => Plan::again(settings, from, options, &self.output),
            None => {
                options(&mut settings);
                Plan::new(settings, &self.output)
            }
        };
        let plan = plan.map_err(|error| Failure::within(error, &source))?;
        let runner = self.evaluation.runner()?;
        messages::warnings(&plan.recipe_warnings(), &source);
        plan.warnings().iter().for_each(|warning| messages::warning(warning));

        let report = plan.run(&Runner { progress: watch::progress(), ..runner })?;
        report.warnings.iter().for_each(|warning| messages::warning(warning));
        report.notes.iter().for_each(|note| messages::note(note));
        write!(out, "{}", report.import_notes.as_deref().unwrap_or_default())?;
        out.flush()?;
        closing_line(&report, &self.output, self.record).inspect(|line| messages::note(line));
        Ok(())
    }
}

/// Names the files, unless there is just the one that was asked for, holding only its samples.
fn closing_line(report: &Report, asked: &Path, record: Record) -> Option<String> {
    let files = match &report.files[..] {
        [first, .., last] => {
            format!("{} files, {} to {}", report.files.len(), first.display(), last.display())
        }
        [only] if only != asked || report.has_recipe => only.display().to_string(),
        _ => return None,
    };
    let recipe = match record {
        _ if !report.has_recipe => "",
        Record::Full => ", with the whole recipe stored inside, comments and all",
        _ => ", with the recipe stored inside (--record none leaves it out)",
    };
    Some(format!("wrote {files}{recipe}"))
}
