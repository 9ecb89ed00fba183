//! `cargo run --release -p xtask` makes `docs/reference.md`, `docs/presets.md` and their pictures,
//! the README's, and the editors' grammar, from the library's catalog and presets. With the
//! argument `text` it leaves the pictures alone.
//!
//! `pages` and `grammar` write, and `picture` draws. `tests` keeps all of the docs true.

mod grammar;
mod pages;
mod picture;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};

use noisefield::{Field, Grid, functions, preset, presets};

use picture::{Picture, Result};

/// The units across a picture, as `noisefield render` has them.
const EXTENT: f64 = 8.0;
const SHEET_COLUMNS: usize = 7;

fn main() -> Result {
    let docs = root().join("docs");
    for (name, text) in pages::all() {
        fs::write(docs.join(name), text)?;
    }
    fs::write(root().join(grammar::PATH), grammar::text())?;
    if std::env::args().nth(1).is_some_and(|argument| argument == "text") {
        return Ok(());
    }

    // Drawn afresh, so that a preset or function that is gone leaves no picture behind.
    let pictures = docs.join("pictures");
    for folder in ["functions", "presets"].map(|name| pictures.join(name)) {
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(folder)?;
    }
    for function in functions().iter().filter(|function| pages::has_picture(function)) {
        draw(function.example, [192, 192])?
            .save_png(&docs.join(pages::function_picture(function)))?;
    }
    let mut tiles = Vec::new();
    for preset in presets() {
        draw(preset.recipe, [384, 384])?.save_jpeg(&docs.join(pages::preset_picture(preset)))?;
        tiles.push(draw(preset.recipe, [256, 256])?);
    }
    Picture::sheet(&tiles, SHEET_COLUMNS).save_jpeg(&pictures.join("presets.jpg"))?;
    // The middle of the default picture, which leaves room on the README's first screen.
    let banner = grid([1280, 640]).start([0, 230]);
    let world = Field::parse(preset("world")?.recipe)?;
    Picture::of(&world, &banner)?.save_jpeg(&pictures.join("world.jpg"))
}

fn draw(recipe: &str, size: [usize; 2]) -> Result<Picture> {
    Picture::of(&Field::parse(recipe)?, &grid(size))
}

fn grid(size: [usize; 2]) -> Grid {
    Grid::new(size, EXTENT / size[0] as f64)
}

/// The top of the repository.
fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}
