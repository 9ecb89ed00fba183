use std::io::Write;
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use noisefield_bake::points::Wanted;
use noisefield_bake::{Batch, Runner, Table};

use crate::args::{EvaluationArgs, RecipeArgs, numbers};
use crate::failure::Result;
use crate::points;
use crate::{overwrite, progress};

/// Evaluates points, and prints one line for each
#[derive(Args)]
#[command(group = ArgGroup::new("where").required(true))]
pub(crate) struct Sample {
    /// A point; may be repeated
    #[arg(long, group = "where", value_name = "X,Y[,Z[,T]]", value_parser = numbers::point, allow_hyphen_values = true)]
    at: Vec<Box<[f64]>>,

    /// A file of points: .csv (`-` for standard input), or .npy of shape (n, 1 to 4)
    #[arg(long, group = "where", value_name = "FILE")]
    points: Option<PathBuf>,

    /// The value of t for points that give none [default: 0]
    #[arg(long, value_name = "T", value_parser = numbers::finite, allow_hyphen_values = true)]
    time: Option<f64>,

    /// Writes a .csv or .npy file instead of printing
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    recipe: RecipeArgs,
    #[command(flatten)]
    evaluation: EvaluationArgs,
}

impl Sample {
    pub fn run(self, out: &mut impl Write) -> Result {
        if let Some(output) = &self.output {
            self.recipe.spare(output)?;
            self.points.iter().try_for_each(|input| overwrite::spare(input, "points", output))?;
        }
        let loaded = self.recipe.load()?;
        self.output.iter().try_for_each(|output| loaded.spare(output))?;
        let field = loaded.field()?;
        let runner = self.evaluation.runner()?;
        loaded.prepare(&field)?;
        let wanted = Wanted { uses: field.uses(), time: self.time };
        let batches: &mut dyn Iterator<Item = _> = match &self.points {
            Some(path) => &mut points::read(path, wanted)?,
            None => {
                let points = self.at.iter().map(|given| {
                    let mut point = wanted.unset();
                    point[..given.len()].copy_from_slice(given);
                    point
                });
                &mut std::iter::once(Ok(Batch { points: points.collect(), done: 1.0 }))
            }
        };
        let table = Table { field: &field, batches };
        Ok(match &self.output {
            Some(path) => table.save(&Runner { progress: progress::bar(), ..runner }, path),
            None => table.print(&runner, out),
        }?)
    }
}
