//! Lays new options over the settings that an old file remembered. The outcome is that of giving
//! the old options and the new together, less the old ones that only suited the old file.

use std::path::Path;

use super::defaults::{Outcome, fill_in};
use super::fields::Fields;
use crate::engine::Engine;
use crate::error::Result;
use crate::format::Format;
use crate::settings::{Implied, Levels, Map, MeshKind, Settings, View, Weights};

pub(super) fn with_options(
    mut old: Settings,
    from: Format,
    options: impl Fn(&mut Settings),
    path: &Path,
) -> Result<Settings> {
    let with_options = |old: &Settings| {
        let mut new = old.clone();
        options(&mut new);
        new
    };
    let before = old.clone();
    let asked = with_options(&old);
    let names_engine = asked.required_engine().is_some();
    let mut implied = match old.implied.take() {
        Some(implied) => implied,
        None if names_engine => implied_in_first_release(&mut old, from),
        None => Vec::new(),
    };
    match (from == Format::Glb, Format::of(path) == Some(Format::Glb)) {
        (false, true) if old.area.map.is_some() => old.mesh.kind = Some(MeshKind::Sphere),
        // A mesh lends its grid to a picture or an array.
        (true, false) => {
            let keeps_size = old.mesh.kind != Some(MeshKind::Height)
                && !names_engine
                && asked.area.map.is_none();
            implied.retain(|&each| {
                each != Implied::SharedEdges && !(each == Implied::Size && keeps_size)
            });
            if old.mesh.kind == Some(MeshKind::Sphere) {
                old.area.map = Some(Map::Equirect);
            }
        }
        _ => {}
    }
    implied.into_iter().for_each(|setting| forget(&mut old, setting));

    let mut bake = with_options(&old);
    let Outcome { format, terrain, .. } = fill_in(&mut bake, path)?;
    if terrain.is_none() {
        (old.weights, bake.weights) = Default::default();
    }
    old.drop_unused(&bake, format);
    let look = &mut old.look;
    let needs_16_bits = names_engine && terrain.is_some();
    look.bits.take_if(|&mut bits| format.bits(Some(bits)).is_err() || (needs_16_bits && bits < 16));
    look.colormap.take_if(|_| bake.look.view == Some(View::Normal));
    if matches!(look.range, Some(Levels::Fixed(..))) && !shows_same(&before, from, &bake, format)? {
        look.range = None;
    }
    // A range that only served to make levels would spoil floats.
    let holds_samples = bake.look.colormap.is_none() && !names_engine && terrain.is_none();
    look.range.take_if(|_| format == Format::Exr && from != Format::Exr && holds_samples);
    Ok(with_options(&old))
}

/// A weight map that is asked for other stages or another view is a weight map no more.
pub(super) fn leave_weight_map(old: &mut Settings, options: impl Fn(&mut Settings)) {
    let mut asked = old.clone();
    options(&mut asked);
    let is_plain = asked.look.ranged_view() == View::Height && asked.look.colormap.is_none();
    let is_same = is_plain && !asked.split && asked.recipe.stages == old.recipe.stages;
    if old.weights.only.is_some() && !is_same {
        old.weights = Weights::default();
    }
}

/// Whether `new` shows only values that `old` showed, so that the ends of its range still suit.
fn shows_same(old: &Settings, from: Format, new: &Settings, format: Format) -> Result<bool> {
    let (after, before) = (Fields::new(new, format)?.shown, Fields::new(old, from)?.shown);
    Ok(old.look.ranged_view() == new.look.ranged_view()
        && after.iter().all(|stage| before.contains(stage)))
}

fn forget(settings: &mut Settings, setting: Implied) {
    match setting {
        Implied::Size => settings.area.size = None,
        Implied::SharedEdges => settings.area.shared_edges = false,
        Implied::Spacing => settings.area.spacing = None,
        Implied::Stages => settings.recipe.stages.clear(),
        Implied::Mesh => settings.mesh.kind = None,
        Implied::Green => settings.look.green = None,
        Implied::Bits => settings.look.bits = None,
    }
}

/// The first release's records do not say what was given. In one that is baked for an engine, what
/// looks like a default counts as one. That release also wrote an engine's EXR's default range.
fn implied_in_first_release(old: &mut Settings, from: Format) -> Vec<Implied> {
    let may_be_for_engine = old.area.shared_edges;
    let is_default = |range: &mut Levels| matches!(range, Levels::Fixed(-1.0 | 0.0, 1.0));
    old.look.range.take_if(|range| may_be_for_engine && from == Format::Exr && is_default(range));
    let sides = [1024, Engine::Unreal.default_side(), Engine::Godot.default_side()];
    let has_default_size = sides.into_iter().any(|side| old.area.sides() == [side, side, 1]);
    let implied = [(Implied::Size, has_default_size), (Implied::Green, may_be_for_engine)];
    implied.into_iter().filter_map(|(setting, is_implied)| is_implied.then_some(setting)).collect()
}
