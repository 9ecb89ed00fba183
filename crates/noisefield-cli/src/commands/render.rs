use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use noisefield_bake::{Format, Plan, Runner};

use crate::args::{EvaluationArgs, GridArgs, Loaded, LookArgs, MeshArgs, RecipeArgs, SeriesArgs};
use crate::failure::{Failure, Result};
use crate::{messages, watch};

/// Evaluates a grid, and writes a picture, array, terrain or mesh
#[derive(Args)]
pub(crate) struct Render {
    /// The file to write: .png, .exr, .r16, .raw, .npy, .ktx2 or .glb
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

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
    pub fn run(self, out: &mut impl Write) -> Result {
        let Loaded { source, mut settings, recalled_from } = self.recipe.load()?;
        if let Some((from, to)) = recalled_from.zip(Format::of(&self.output)) {
            settings.convert(from, to);
        }
        self.grid.apply(&mut settings.area);
        self.look.apply(&mut settings.look);
        self.mesh.apply(&mut settings.mesh);
        self.series.apply(&mut settings);

        let plan =
            Plan::new(settings, &self.output).map_err(|error| Failure::within(error, &source))?;
        let runner = self.evaluation.runner()?;
        messages::warnings(plan.field().warnings(), &source);
        plan.warnings().iter().for_each(|warning| messages::warning(warning));

        let report = plan.run(&Runner { progress: watch::progress(), ..runner })?;
        report.warnings.iter().for_each(|warning| messages::warning(warning));
        match &report.files[..] {
            [first, .., last] => {
                messages::note(&format!(
                    "wrote {} files, {} to {}",
                    report.files.len(),
                    first.display(),
                    last.display()
                ));
            }
            [only] if *only != self.output => messages::note(&format!("wrote {}", only.display())),
            _ => {}
        }
        Ok(write!(out, "{}", report.import_notes.unwrap_or_default())?)
    }
}
