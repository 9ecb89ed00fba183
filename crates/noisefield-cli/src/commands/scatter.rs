use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use noisefield_bake::{Runner, Scattering};

use crate::args::{EvaluationArgs, RecipeArgs, numbers};
use crate::failure::{Failure, Result};
use crate::{messages, progress};

/// Places points that keep their distance, as for trees: x, y, a random number, then each --stage
#[derive(Args)]
pub(crate) struct Scatter {
    /// The least distance between two points
    #[arg(long, value_name = "R", value_parser = numbers::finite, allow_hyphen_values = true)]
    spacing: f64,

    /// The stage that gives the share of points to keep, from 0 to 1 [default: all are kept]
    #[arg(long, value_name = "STAGE")]
    density: Option<String>,

    /// The region's least x and y [default: those of the recipe's area, or 0]
    #[arg(long, value_name = "X[,Y]", value_parser = numbers::corner, allow_hyphen_values = true)]
    origin: Option<[f64; 2]>,

    /// The region's size; its far edges are left out [default: that of the recipe's area, or 8]
    #[arg(long, value_name = "WIDTH[,HEIGHT]", value_parser = numbers::sides, allow_hyphen_values = true)]
    extent: Option<[f64; 2]>,

    /// Writes a .csv or a float64 .npy file instead of printing
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    recipe: RecipeArgs,
    #[command(flatten)]
    evaluation: EvaluationArgs,
}

impl Scatter {
    pub fn run(mut self, out: &mut impl Write) -> Result {
        if let Some(output) = &self.output {
            self.recipe.spare(output)?;
        }
        let choose_stages = self.recipe.take_stages();
        let mut loaded = self.recipe.load()?;
        // The stages that an old file remembers were its picture's.
        loaded.settings.recipe.stages.clear();
        choose_stages(&mut loaded.settings);
        let field = loaded.field()?.with_backend(self.evaluation.cpu_backend()?)?;
        let stages: Vec<_> = loaded.settings.recipe.stages.iter().map(String::as_str).collect();
        self.output.iter().try_for_each(|output| loaded.spare(output))?;
        let [corner, sides] = field.area_corner_and_sides().unwrap_or([[0.0; 2], [8.0; 2]]);
        let (origin, extent) = (self.origin.unwrap_or(corner), self.extent.unwrap_or(sides));
        let region = [0, 1].map(|axis| origin[axis]..origin[axis] + extent[axis]);
        let points =
            Scattering::new(&field, self.spacing, self.density.as_deref(), &stages, region)
                .map_err(|error| Failure::within(error, &loaded.source))?;
        let sampled = Vec::from_iter(self.density.as_deref().into_iter().chain(stages));
        if !sampled.is_empty() {
            loaded.prepare(&loaded.settings.recipe.field()?.outputs(sampled)?)?;
        }
        let runner = Runner { threads: self.evaluation.threads(), ..Runner::default() };
        let Some(path) = &self.output else { return Ok(points.print(&runner, out).map(drop)?) };
        let count = points.save(&Runner { progress: progress::bar(), ..runner }, path)?;
        let plural = if count == 1 { "" } else { "s" };
        messages::note(&format!("wrote {count} point{plural} to {}", path.display()));
        Ok(())
    }
}
