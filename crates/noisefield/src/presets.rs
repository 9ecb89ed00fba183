//! The built-in recipes, from `presets/`. To add one, write its file, list it below, and
//! make its picture and page with `cargo run --release -p xtask`.

use std::sync::LazyLock;

use crate::error::{Error, Result, list};

/// A recipe that comes with the library.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Preset {
    /// Its name, such as `"terrain"`.
    pub name: &'static str,
    /// What it shows: the comment on its first line.
    pub summary: &'static str,
    /// The text, for [`Field::parse`](crate::Field::parse).
    pub recipe: &'static str,
}

/// Each name, with the text of its file.
macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../presets/", $name, ".noise")))),*]
    };
}

const FILES: &[(&str, &str)] = files! {
    "world" "terrain" "islands" "caves" "clouds" "fire" "caustics" "marble" "wood" "cracked-earth"
    "ice" "grass" "blob" "voxels" "fbm" "perlin-flow" "pulse" "evolve" "static" "value-noise"
    "value-vs-gradient"
};

/// Every built-in recipe.
pub fn presets() -> &'static [Preset] {
    static PRESETS: LazyLock<Vec<Preset>> = LazyLock::new(|| {
        let preset = |&(name, recipe): &(_, &'static str)| {
            let summary = recipe.lines().next().unwrap_or_default().trim_start_matches("# ");
            Preset { name, summary, recipe }
        };
        FILES.iter().map(preset).collect()
    });
    &PRESETS
}

/// The built-in recipe of this name.
///
/// ```
/// let terrain = noisefield::Field::parse(noisefield::preset("terrain")?.recipe)?;
/// assert!(terrain.is_color());
/// # Ok::<(), noisefield::Error>(())
/// ```
pub fn preset(name: &str) -> Result<&'static Preset> {
    presets().iter().find(|preset| preset.name == name).ok_or_else(|| {
        let names = presets().iter().map(|preset| preset.name);
        Error::call(format!("unknown preset `{name}`"))
            .with_help(format!("the presets are {}", list(names.clone(), '`', "and")))
            .suggesting(name, names)
    })
}
