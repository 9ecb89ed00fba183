use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use crate::args::text_of;
use crate::failure::{Failure, Result};
use crate::messages;

/// Enough to be past the library's limit in any encoding, which then refuses the file by name.
const MOST_BYTES_READ: u64 = 130 << 20;

/// Prints a recipe for the FastNoiseLite resources in a Godot file, with Godot's own values
#[derive(Args)]
pub(crate) struct Import {
    /// A .tres or .tscn file of Godot 4
    #[arg(value_name = "FILE")]
    file: PathBuf,

    /// Gives get_noise_3d, and not get_noise_2d
    #[arg(long = "3d")]
    in_3d: bool,
}

impl Import {
    pub fn run(self, out: &mut impl Write) -> Result {
        let name = self.file.display();
        let text = File::open(&self.file).and_then(|file| text_of(file, MOST_BYTES_READ));
        let text =
            text.map_err(|error| Failure::invalid(format!("cannot read {name}: {error}")))?;
        let imported = noisefield::import_godot(&text, self.in_3d)?;
        imported.warnings.iter().for_each(|warning| messages::warning(warning));
        Ok(out.write_all(imported.recipe.as_bytes())?)
    }
}
