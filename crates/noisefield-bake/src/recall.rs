//! Reading a file's [record](crate::record) back.

use std::fmt::Display;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use serde_json::Value;

use crate::error::{Error, Result, refuse};
use crate::format::Format;
use crate::record::{Found, VERSION};
use crate::settings::{Levels, Settings};
use crate::{mesh, picture};

/// Reads the settings that made a PNG, EXR, KTX2 or glTF file.
pub fn recall(path: &Path) -> Result<Settings> {
    let invalid = |problem: String| Error::Invalid(format!("{}: {problem}", path.display()));
    let (format, find): (_, fn(BufReader<File>) -> Found) = match Format::of(path) {
        Some(format @ Format::Png) => (format, picture::png::find_record),
        Some(format @ Format::Exr) => (format, picture::exr::find_record),
        Some(format @ Format::Ktx2) => (format, picture::ktx::find_record),
        Some(format @ Format::Glb) => (format, mesh::glb::find_record),
        _ => {
            return Err(invalid("only PNG, EXR, KTX2 and glTF files carry their recipe".into()));
        }
    };
    let file = File::open(path).map_err(|error| invalid(error.to_string()))?;
    let bytes = find(BufReader::new(file))
        .map_err(|error| invalid(format!("not a readable {} file: {error}", format.name())))?
        .ok_or_else(|| {
            invalid("carries no recipe: noisefield did not write it, it was baked with --record none, or another program has saved it since".into())
        })?;
    let damaged =
        |problem: &dyn Display| invalid(format!("its recipe record is damaged: {problem}"));
    let record: Value = serde_json::from_slice(&bytes).map_err(|error| damaged(&error))?;
    match record["version"].as_u64() {
        Some(1..=VERSION) => {}
        Some(0) | None => return Err(damaged(&"it names no version")),
        Some(_) => {
            return refuse(format!(
                "{} was written by a later noisefield; update this one",
                path.display()
            ));
        }
    }
    let settings = serde_json::from_value(record).map_err(|error| damaged(&error))?;
    let settings = Settings { engine_is_recalled: true, ..settings };
    fault(&settings).map_or(Ok(settings), |fault| Err(damaged(&fault)))
}

/// What JSON can say, and the command's options cannot.
fn fault(settings: &Settings) -> Option<&'static str> {
    if settings.area.size.as_ref().is_some_and(|size| !matches!(size.len(), 2 | 3)) {
        return Some("a size has two or three sides");
    }
    let given = match settings.look.range {
        Some(Levels::Fixed(low, high)) => Some((low, high)),
        _ => None,
    };
    let mut ranges = settings.look.fitted.values().copied().chain(given);
    let is_sound = ranges.all(|(low, high)| low < high && (high - low).is_finite());
    (!is_sound).then_some("a range goes from a finite number to a higher one")
}
