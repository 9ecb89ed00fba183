//! The settings that a file carries, as JSON under the key `noisefield`.

use std::collections::HashSet;

use noisefield::{Field, Grid, Param, Record};
use serde_json::{Value, json};

use crate::error::Result;
use crate::settings::{Implied, ParamValue, Settings, Spacing};

pub(crate) const KEY: &str = "noisefield";

/// The latest that this program reads.
pub(crate) const VERSION: u64 = 2;

/// Far above the record of the longest recipe; it keeps a damaged length from eating memory.
pub(crate) const MAX_BYTES: u32 = 16 << 20;

/// What looking for a record gives: its bytes, nothing, or the reason why the file is unreadable.
pub(crate) type Found = Result<Option<Vec<u8>>, Box<dyn std::error::Error>>;

/// The record of a file. `grid` and `levels` tell other programs where the samples lie and what
/// black and white stand for in each channel; we read only the settings back.
pub(crate) fn record(settings: &Settings, grid: Option<&Grid>, levels: &[(f32, f32)]) -> Value {
    let mut record = json!(settings);
    record["version"] = json!(version(settings));
    if let Some(grid) = grid {
        let first = [0, 1, 2].map(|axis| grid.position(axis, 0));
        record["grid"] =
            json!({ "size": grid.size(), "first": first, "step": settings.area.steps() });
    }
    if let Some(first) = levels.first() {
        let is_shared = levels.iter().all(|range| range == first);
        record["levels"] = if is_shared { json!(first) } else { json!(levels) };
    }
    record
}

/// The earliest version whose programs would not misread the record.
fn version(settings: &Settings) -> u64 {
    let Settings { recipe, area, look, weights, implied, .. } = settings;
    let is_first = look.samples() == 1
        && weights.is_empty()
        && recipe.images.is_empty()
        && recipe.params.values().all(|value| matches!(value, ParamValue::Number(_)))
        && !matches!(area.spacing, Some(Spacing::Extents(_)))
        && !implied.iter().flatten().any(|&setting| setting == Implied::Spacing);
    if is_first { 1 } else { 2 }
}

/// The settings as files may carry them, if they may. `used` are the stages of `field`'s recipe
/// that the bake evaluates, its shape first.
pub(crate) fn recorded(
    settings: &Settings,
    field: &Field,
    used: &[String],
) -> Result<Option<Settings>> {
    let text = match settings.record {
        Record::None => return Ok(None),
        Record::Full => return Ok(Some(settings.clone())),
        Record::Needed => field.excerpt(used)?,
    };
    let (mut settings, kept) = (settings.clone(), settings.recipe.parse(&text)?);
    let recipe = &mut settings.recipe;
    recipe.text = text;
    // By name, since an import's values become stages.
    let stages: HashSet<_> = kept.stages().iter().map(|stage| &stage.name).collect();
    recipe.excerpt |= field.stages().iter().any(|stage| !stages.contains(&stage.name))
        || kept.params().len() < field.params().len();
    let params: HashSet<_> = kept.params().iter().map(Param::declared_name).collect();
    recipe
        .params
        .retain(|name, _| name.split('.').next().is_some_and(|name| params.contains(name)));
    recipe.images.retain(|name, _| kept.images().any(|(other, ..)| other == name));
    // Without the output, nothing implies the stage that stood in for it.
    let output = |field: &Field| field.stages().last().map(|stage| stage.name.clone());
    if output(&kept) != output(field) {
        if recipe.stages.is_empty() {
            recipe.stages = used[..1].into();
        }
        settings.implied.iter_mut().for_each(|all| all.retain(|&each| each != Implied::Stages));
    }
    Ok(Some(settings))
}
