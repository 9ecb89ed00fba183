//! Finds and reads the files of a recipe's images.

use std::io;
use std::path::{Path, PathBuf};

use noisefield::Field;
use noisefield_bake::{Input, Recipe};

use crate::failure::{Failure, Result};
use crate::messages::Source;

pub(super) struct Images<'a> {
    /// The recipe's, or the baked file's.
    pub folder: &'a Path,
    /// Each `--input`.
    pub given: &'a [(String, PathBuf)],
    /// Whether the recipe comes from a baked file, whose paths are not followed.
    pub is_recalled: bool,
}

impl Images<'_> {
    /// Tells `announce` of each file before it tries to read it.
    pub fn read(
        &self,
        recipe: &mut Recipe,
        source: &Source,
        mut announce: impl FnMut(&Path),
    ) -> Result {
        let recorded = std::mem::take(&mut recipe.images);
        let field = Field::parse_with(&recipe.text, |name, written| {
            let mut announced = |path: PathBuf| {
                announce(&path);
                path
            };
            let input = match self.given.iter().rfind(|(other, _)| other == name) {
                Some((_, path)) => Input::open(&announced(path.clone()))?,
                None if self.is_recalled => {
                    let old = recorded
                        .get(name)
                        .ok_or_else(|| io::Error::other("the record lacks its digest"));
                    let found =
                        old.and_then(|old| old.reopen(&announced(self.folder.join(old.file()?))));
                    found.map_err(|error| {
                        io::Error::other(format!("{error}; give it with --input {name}=FILE"))
                    })?
                }
                None => Input::open(&announced(self.folder.join(written)))?,
            };
            let pixels = input.pixels().expect("it was just opened");
            recipe.images.insert(name.into(), input);
            Ok(pixels)
        });
        field.map_err(|error| Failure::within(error, source))?;
        let Some((name, _)) = self.given.iter().find(|(name, _)| !recipe.images.contains_key(name))
        else {
            return Ok(());
        };
        let known = Vec::from_iter(recipe.images.keys().map(|name| format!("`{name}`"))).join(", ");
        let known = if known.is_empty() { "none" } else { &known };
        Err(Failure::invalid(format!("--input: the recipe has no image `{name}`; it has {known}")))
    }
}
