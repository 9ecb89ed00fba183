use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use noisefield::{Field, with_imports};
use noisefield_bake::{Format, Settings, recall};

use super::{numbers, set};
use crate::failure::{Failure, Result};
use crate::messages::{self, Source};
use crate::overwrite;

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
    /// The files that the recipe imports.
    imports: Vec<PathBuf>,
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
        let (mut source, mut imports) = (Source { name, text }, Vec::new());
        // A baked file may be anyone's, so no path that it names is followed.
        if recalled_from.is_none() {
            let whole = with_imports(&source.text, |path| {
                let path = folder.join(path);
                announce(&path);
                imports.push(path.clone());
                read_import(&path)
            });
            source.text = whole.map_err(|error| Failure::within(error, &source))?;
        }
        let recipe = &mut settings.recipe;
        recipe.text.clone_from(&source.text);
        set(&mut recipe.seed, self.seed);
        recipe.params.extend(self.set);
        choose_stages(&mut settings);
        Ok(Loaded { source, settings, recalled_from, imports })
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
    /// Refuses an `output` that would replace an imported file.
    pub fn spare(&self, output: &Path) -> Result {
        self.imports.iter().try_for_each(|file| overwrite::spare(file, "recipe's `def`s", output))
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
    let mut bytes = Vec::new();
    file.take(MOST_BYTES_READ).read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
