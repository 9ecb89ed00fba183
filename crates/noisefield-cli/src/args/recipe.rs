use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use noisefield::Field;
use noisefield_bake::{Format, Implied, Settings, recall};

use super::{numbers, set};
use crate::failure::{Failure, Result};
use crate::messages::{self, Source};
use crate::overwrite;

/// Enough to be past the library's limit in any encoding, which then refuses the recipe by name.
const MOST_BYTES_READ: u64 = 4 << 20;

#[derive(Args)]
#[command(next_help_heading = "Recipe", group = ArgGroup::new("source").required(true))]
pub(crate) struct RecipeArgs {
    /// A recipe file, `-` for standard input, or a PNG, EXR, KTX2 or glTF file that noisefield wrote
    #[arg(group = "source", value_name = "FILE")]
    file: Option<PathBuf>,

    /// The recipe's text
    #[arg(short, long, group = "source", value_name = "TEXT", allow_hyphen_values = true)]
    expression: Option<String>,

    /// A built-in recipe; `noisefield presets` lists them
    #[arg(long, group = "source", value_name = "NAME")]
    preset: Option<String>,

    /// The seed, in 32 bits; a negative one wraps [default: 0]
    #[arg(long, value_name = "N", value_parser = numbers::seed, allow_hyphen_values = true)]
    seed: Option<u32>,

    /// Sets a param of the recipe; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = numbers::assignment)]
    set: Vec<(String, f64)>,

    /// Uses these stages, as channels, in place of the output
    #[arg(long, value_name = "NAME[,NAME…]", value_delimiter = ',')]
    stage: Vec<String>,
}

/// A recipe that has been read.
pub(crate) struct Loaded {
    pub source: Source,
    /// The recipe with its options, and all else that an old file remembered.
    pub settings: Settings,
    /// That old file's format.
    pub recalled_from: Option<Format>,
}

impl RecipeArgs {
    /// Refuses an `output` that would replace the recipe's text. A baked file may be baked again.
    pub fn spare(&self, output: &Path) -> Result {
        let text = self.file.as_deref().filter(|path| Format::of(path).is_none());
        text.map_or(Ok(()), |text| overwrite::spare(text, "recipe", output))
    }

    pub fn load(mut self) -> Result<Loaded> {
        let choose_stages = self.take_stages();
        let recalled_from = self.file.as_deref().and_then(Format::of);
        let mut settings = Settings::default();
        let (name, text) = match (self.file, self.preset) {
            (Some(path), _) if recalled_from.is_some() => {
                settings = recall(&path)?;
                (path.display().to_string(), settings.recipe.text.clone())
            }
            (Some(path), _) => read_text(&path)?,
            (_, Some(name)) => (format!("preset {name}"), noisefield::preset(&name)?.recipe.into()),
            (None, None) => ("-e".into(), self.expression.unwrap_or_default()),
        };
        let recipe = &mut settings.recipe;
        recipe.text.clone_from(&text);
        set(&mut recipe.seed, self.seed);
        recipe.params.extend(self.set);
        choose_stages(&mut settings);
        Ok(Loaded { source: Source { name, text }, settings, recalled_from })
    }

    /// Takes `--stage` out, as a change to make to the settings.
    pub fn take_stages(&mut self) -> impl Fn(&mut Settings) + use<> {
        let stages = std::mem::take(&mut self.stage);
        move |settings| {
            if !stages.is_empty() {
                settings.recipe.stages = stages.iter().map(|stage| stage.trim().into()).collect();
                settings
                    .implied
                    .iter_mut()
                    .for_each(|all| all.retain(|&each| each != Implied::Stages));
            }
        }
    }
}

impl Loaded {
    /// The field, tiled and looped as the settings say, once its warnings are shown.
    pub fn field(&self) -> Result<Field> {
        let field = self.settings.field().map_err(|error| Failure::within(error, &self.source))?;
        messages::warnings(field.warnings(), &self.source);
        Ok(field)
    }
}

/// Gives the name to show for the file, and its text.
fn read_text(path: &Path) -> Result<(String, String)> {
    let mut bytes = Vec::new();
    let (name, read) = if path == "-" {
        ("standard input".into(), io::stdin().take(MOST_BYTES_READ).read_to_end(&mut bytes))
    } else {
        (
            path.display().to_string(),
            File::open(path).and_then(|file| file.take(MOST_BYTES_READ).read_to_end(&mut bytes)),
        )
    };
    if let Err(error) = read {
        let fix = match () {
            () if noisefield::preset(&name).is_ok() => {
                format!("; for the built-in recipe, write --preset {name}")
            }
            () if name.contains('(') => "; to give a recipe's text, put -e before it".into(),
            () => String::new(),
        };
        return Err(Failure::invalid(format!("cannot read {name}: {error}{fix}")));
    }
    Ok((name, encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
}
