//! The settings that a file carries, as JSON under the key `noisefield`.

use std::fmt::Display;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use noisefield::Grid;
use serde_json::{Value, json};

use crate::error::{Error, Result, refuse};
use crate::format::Format;
use crate::settings::{Levels, Settings};
use crate::{mesh, picture};

pub(crate) const KEY: &str = "noisefield";

/// Raised when older programs would misread the record.
const VERSION: u64 = 1;

/// Far above the record of the longest recipe; it keeps a damaged length from eating memory.
pub(crate) const MAX_BYTES: u32 = 16 << 20;

/// What looking for a record gives: its bytes, nothing, or the reason why the file is unreadable.
pub(crate) type Found = Result<Option<Vec<u8>>, Box<dyn std::error::Error>>;

/// The record of a file. `grid` and `levels` tell other programs where the samples lie and what
/// black and white stand for; we read only the settings back.
pub(crate) fn record(
    settings: &Settings,
    grid: Option<&Grid>,
    levels: Option<(f32, f32)>,
) -> Value {
    let mut record = json!(settings);
    record["version"] = json!(VERSION);
    if let Some(grid) = grid {
        let first = [0, 1, 2].map(|axis| grid.position(axis, 0));
        record["grid"] =
            json!({ "size": grid.size(), "first": first, "step": settings.area.steps() });
    }
    if let Some(levels) = levels {
        record["levels"] = json!(levels);
    }
    record
}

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
            invalid("carries no recipe: noisefield did not write it, or another program has saved it since".into())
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
    fault(&settings).map_or(Ok(settings), |fault| Err(damaged(&fault)))
}

/// What JSON can say, and the command's options cannot.
fn fault(settings: &Settings) -> Option<&'static str> {
    if settings.area.size.as_ref().is_some_and(|size| !matches!(size.len(), 2 | 3)) {
        return Some("a size has two or three sides");
    }
    match settings.look.range {
        Some(Levels::Fixed(low, high)) if !(low < high && low.is_finite() && high.is_finite()) => {
            Some("a range goes from a finite number to a higher one")
        }
        _ => None,
    }
}
