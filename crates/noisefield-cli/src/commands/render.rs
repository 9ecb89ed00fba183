use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use noisefield::Record;
use noisefield_bake::{Bake, Report, Runner, Settings};

use crate::args::{EvaluationArgs, GridArgs, LookArgs, MeshArgs, RecipeArgs, SeriesArgs};
use crate::failure::{Failure, Result};
use crate::watch::{self, Watch};
use crate::{messages, progress};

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

    /// Writes each of --stage a,b to a file of its own, NAME_a.EXT and NAME_b.EXT, in one pass
    #[arg(long)]
    split: bool,

    /// Bakes again whenever the recipe, or a file that it names, is saved
    #[arg(long)]
    watch: bool,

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
        self.recipe.spare(&self.output)?;
        match self.watch {
            true if self.recipe.is_piped() => Err(Failure::invalid(
                "--watch cannot follow standard input; name the recipe's file",
            )),
            true => watch::repeat(|watch| self.bake(Some(watch), out)),
            false => self.bake(None, out),
        }
    }

    fn bake(&self, mut watch: Option<&mut Watch>, out: &mut impl Write) -> Result {
        let mut recipe = self.recipe.clone();
        // The plan has to see which stages an old file showed.
        let choose_stages = recipe.take_stages();
        let loaded =
            recipe.load_announcing(|file| watch.iter_mut().for_each(|watch| watch.follow(file)))?;
        watch.as_deref().map_or(Ok(()), Watch::check)?;
        let (source, mut settings) = (&loaded.source, loaded.settings.clone());
        let options = |settings: &mut Settings| {
            choose_stages(settings);
            (settings.record, settings.split) = (self.record, self.split);
            self.grid.apply(&mut settings.area);
            self.look.apply(&mut settings.look);
            self.mesh.apply(&mut settings.mesh);
            self.series.apply(settings);
        };
        let bake = match loaded.recalled_from {
            Some(from) => Bake::again(settings, from, options, &self.output),
            None => {
                options(&mut settings);
                Bake::new(settings, &self.output)
            }
        };
        let bake = bake.map_err(|error| Failure::within(error, source))?;
        bake.files().try_for_each(|file| loaded.spare(file))?;
        let runner = self.evaluation.runner()?;
        for field in bake.fields() {
            let bar = watch.as_deref().map_or_else(progress::plain_bar, Watch::bar);
            progress::prepare(field, bar).map_err(|error| Failure::within(error, source))?;
        }
        messages::warnings(&bake.recipe_warnings(), source);
        bake.warnings().iter().for_each(|warning| messages::warning(warning));

        let progress = watch.as_deref().map_or_else(progress::bar, Watch::bar);
        let report = bake.run(&Runner { progress, ..runner })?;
        report.warnings.iter().for_each(|warning| messages::warning(warning));
        report.notes.iter().for_each(|note| messages::note(note));
        write!(out, "{}", report.import_notes)?;
        out.flush()?;
        self.closing_line(&report).inspect(|line| messages::note(line));
        Ok(())
    }

    /// Names the files, unless there is just the one that was asked for, holding only its samples,
    /// and the command's end shows that it is done.
    fn closing_line(&self, report: &Report) -> Option<String> {
        let files = match &report.files[..] {
            [first, .., last] => {
                format!("{} files, {} to {}", report.files.len(), first.display(), last.display())
            }
            [only] if *only != self.output || report.has_recipe || self.watch => {
                only.display().to_string()
            }
            _ => return None,
        };
        let recipe = match self.record {
            _ if !report.has_recipe => "",
            Record::Full => ", with the whole recipe stored inside, comments and all",
            _ => ", with the recipe stored inside (--record none leaves it out)",
        };
        Some(format!("wrote {files}{recipe}"))
    }
}
