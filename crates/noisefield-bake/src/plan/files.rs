//! The files that a bake is split into, and their names.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::engine::Engine;
use crate::format::Format;
use crate::picture::FACE_NAMES;
use crate::settings::{Map, Part, Settings};

pub(super) fn list(settings: &Settings, format: Format, path: &Path) -> Vec<(PathBuf, Part)> {
    let series = &settings.series;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let counter = find_counter(&stem);
    let animated = format == Format::Png && counter.is_none();
    let [columns, rows] = series.tiles.unwrap_or([1, 1]);
    let tiles =
        series.tiles.map(|_| (0..columns * rows).map(|index| [index % columns, index / columns]));
    let frames = series.timing().filter(|_| !animated).map(|(frames, _)| 0..frames);
    let is_cube = settings.area.map == Some(Map::Cube);
    let faces = (is_cube && !format.has_layers()).then_some(0..6);
    let (tiles, frames) = (choices(series.only.tile, tiles), choices(series.only.frame, frames));
    let layers = choices(series.only.layer, series.layers.map(|layers| 0..layers));
    let faces = choices(series.only.face.filter(|_| is_cube), faces);

    // A file that was asked for alone keeps the name that it was given.
    let name = |part: Part| {
        let mut name = stem.to_string();
        if let (Some(frame), None) = (part.frame, series.only.frame) {
            match counter.clone() {
                Some((place, digits)) => name.replace_range(place, &format!("{frame:0digits$}")),
                None => name += &format!("_{frame:04}"),
            }
        }
        if let (Some(tile), None) = (part.tile, series.only.tile) {
            name += &Engine::tile_suffix(settings.engine, tile, rows, settings.look.flip_y);
        }
        if let (Some(layer), None) = (part.layer, series.only.layer) {
            name += &format!("_{layer}");
        }
        if let (Some(face), None) = (part.face, series.only.face) {
            name += &format!("_{}", FACE_NAMES[face]);
        }
        if name == stem {
            return path.to_owned();
        }
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    };
    let mut files = Vec::new();
    for &frame in &frames {
        for &layer in &layers {
            for &tile in &tiles {
                let parts = faces.iter().map(|&face| Part { tile, layer, frame, face });
                files.extend(parts.map(|part| (name(part), part)));
            }
        }
    }
    files
}

/// `NAME_suffix.EXT`
pub(super) fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("_{suffix}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

/// The values that one of a [`Part`]'s fields takes over the files.
fn choices<T>(only: Option<T>, all: Option<impl Iterator<Item = T>>) -> Vec<Option<T>> {
    match (only, all) {
        (None, Some(all)) => all.map(Some).collect(),
        (only, _) => vec![only],
    }
}

/// The place of the first `####` or `%04d` in a name, and the digits that it asks for. A lone `#`
/// and any other `%` are the name's own, as in `take#2` and `50%dense`.
fn find_counter(stem: &str) -> Option<(Range<usize>, usize)> {
    stem.match_indices(['#', '%']).find_map(|(start, _)| {
        let (length, digits) = match stem.as_bytes()[start..] {
            [b'%', b'0', digit @ b'1'..=b'9', b'd', ..] => (4, usize::from(digit - b'0')),
            [b'#', b'#', ..] => {
                let run = stem[start..].bytes().take_while(|&byte| byte == b'#').count();
                (run, run)
            }
            _ => return None,
        };
        Some((start..start + length, digits))
    })
}
