use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use noisefield::{Field, with_imports};
use noisefield_bake::{Format, ParamValue, Settings, recall};

use super::images::Images;
use super::{numbers, set};
use crate::failure::{Failure, Result};
use crate::messages::{self, Source};
use crate::{overwrite, progress};

/// Enough to be past the library's limit in any encoding, which then refuses the recipe by name.
const MOST_BYTES_READ: u64 = 4 << 20;

#[derive(Args, Clone)]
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

    /// The seed: any whole number of up to 64 bits [default: 0]
    #[arg(long, value_name = "N", value_parser = numbers::seed, allow_hyphen_values = true)]
    seed: Option<u32>,

    /// Sets a param of the recipe, as in scale=2, town=1200,900 or tint=#3f7a3a; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = numbers::assignment)]
    set: Vec<(String, ParamValue)>,

    /// Reads an image of the recipe from this file; may be repeated
    #[arg(long, value_name = "NAME=FILE", value_parser = numbers::input)]
    input: Vec<(String, PathBuf)>,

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
    /// The other files that were read, each with what it holds.
    parts: Vec<(PathBuf, &'static str)>,
}

impl RecipeArgs {
    /// Refuses an `output` that would replace the recipe's text. A baked file may be baked again.
    pub fn spare(&self, output: &Path) -> Result {
        let text = self.file.as_deref().filter(|path| Format::of(path).is_none());
        text.map_or(Ok(()), |text| overwrite::spare(text, "recipe", output))
    }

    /// Whether the recipe can be read only once.
    pub fn is_piped(&self) -> bool {
        self.file.as_deref().is_some_and(|path| path == "-")
    }

    pub fn load(self) -> Result<Loaded> {
        self.load_announcing(|_| {})
    }

    /// Tells `announce` of each file that is a part of the recipe, before it tries to read it.
    pub fn load_announcing(mut self, mut announce: impl FnMut(&Path)) -> Result<Loaded> {
        let choose_stages = self.take_stages();
        let recalled_from = self.file.as_deref().and_then(Format::of);
        let mut settings = Settings::default();
        let folder = self.file.as_deref().and_then(Path::parent).unwrap_or("".as_ref()).to_owned();
        let (name, text) = match (self.file, self.preset) {
            (Some(path), _) if recalled_from.is_some() => {
                settings = recall(&path)?;
                (path.display().to_string(), settings.recipe.text.clone())
            }
            (Some(path), _) => {
                announce(&path);
                read_text(&path)?
            }
            (_, Some(name)) => (format!("preset {name}"), noisefield::preset(&name)?.recipe.into()),
            (None, None) => ("-e".into(), self.expression.unwrap_or_default()),
        };
        let (mut source, mut parts) = (Source { name, text }, Vec::new());
        // A baked file may be anyone's, so no path that it names is followed.
        if recalled_from.is_none() {
            let whole = with_imports(&source.text, |path| {
                let path = folder.join(path);
                announce(&path);
                parts.push((path.clone(), "recipe's `def`s"));
                read_import(&path)
            });
            source.text = whole.map_err(|error| Failure::within(error, &source))?;
        }
        let recipe = &mut settings.recipe;
        recipe.text.clone_from(&source.text);
        set(&mut recipe.seed, self.seed);
        self.set.into_iter().for_each(|(name, value)| recipe.set(name, value));
        let images =
            Images { folder: &folder, given: &self.input, is_recalled: recalled_from.is_some() };
        images.read(recipe, &source, |path| {
            announce(path);
            parts.push((path.to_owned(), "recipe's image"));
        })?;
        choose_stages(&mut settings);
        Ok(Loaded { source, settings, recalled_from, parts })
    }

    /// Takes `--stage` out, as a change to make to the settings.
    pub fn take_stages(&mut self) -> impl Fn(&mut Settings) + use<> {
        let stages = std::mem::take(&mut self.stage);
        move |settings| {
            if !stages.is_empty() {
                settings.choose_stages(stages.iter().map(|stage| stage.trim().into()).collect());
            }
        }
    }
}

impl Loaded {
    /// Refuses an `output` that would replace an imported file or an image.
    pub fn spare(&self, output: &Path) -> Result {
        self.parts.iter().try_for_each(|(file, holding)| overwrite::spare(file, holding, output))
    }

    /// Lets the recipe's `area` fill in what the options left open.
    pub fn adopt_area(&mut self) -> Result {
        let field =
            self.settings.recipe.field().map_err(|error| Failure::within(error, &self.source))?;
        self.settings.adopt_area(&field);
        Ok(())
    }

    /// Computes the rasters of `field`, which is of this recipe, under a bar.
    pub fn prepare(&self, field: &Field) -> Result {
        progress::prepare(field, progress::plain_bar())
            .map_err(|error| Failure::within(error, &self.source))
    }

    /// The field, tiled and looped as the settings say, once its warnings are shown.
    pub fn field(&self) -> Result<Field> {
        let field = self.settings.field().map_err(|error| Failure::within(error, &self.source))?;
        messages::warnings(field.warnings(), &self.source);
        Ok(field)
    }
}

/// Gives the name to show for the file, and its text.
fn read_text(path: &Path) -> Result<(String, String)> {
    let (name, text) = if path == "-" {
        ("standard input".into(), decode(io::stdin()))
    } else {
        (path.display().to_string(), File::open(path).and_then(decode))
    };
    let text = text.map_err(|error| {
        let fix = match () {
            () if noisefield::preset(&name).is_ok() => {
                format!("; for the built-in recipe, write --preset {name}")
            }
            () if name.contains('(') => "; to give a recipe's text, put -e before it".into(),
            () => String::new(),
        };
        Failure::invalid(format!("cannot read {name}: {error}{fix}"))
    })?;
    Ok((name, text))
}

fn read_import(path: &Path) -> io::Result<String> {
    // Opening a pipe would wait for its other end.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    decode(File::open(path)?)
}

fn decode(file: impl Read) -> io::Result<String> {
    text_of(file, MOST_BYTES_READ)
}

/// The `most` bytes at the start of `file`, in UTF-8 or as their byte order mark says.
pub(crate) fn text_of(file: impl Read, most: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.take(most).read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
