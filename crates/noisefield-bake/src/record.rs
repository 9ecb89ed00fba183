//! The settings that a file carries, as JSON under the key `noisefield`.

use noisefield::Grid;
use serde_json::{Value, json};

use crate::settings::Settings;

pub(crate) const KEY: &str = "noisefield";

/// Raised when older programs would misread the record.
pub(crate) const VERSION: u64 = 1;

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
