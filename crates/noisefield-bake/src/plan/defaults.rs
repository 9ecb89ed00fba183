//! Fills in what the settings leave open, from the format, the engine and the recipe. Files
//! remember the outcome, so they can be baked again without naming the engine.

use std::path::{Path, PathBuf};

use noisefield::Field;

use super::fields::shape_stage;
use crate::engine::Engine;
use crate::error::{Result, refuse};
use crate::format::Format;
use crate::settings::{Green, Levels, Map, MeshKind, Settings, View};

const SURFACE_SIZE: [usize; 3] = [128; 3];

pub(super) struct Outcome {
    pub path: PathBuf,
    pub format: Format,
    /// The vertical scale, where the files are an engine's height maps.
    pub terrain_height: Option<f64>,
    /// The options that were given and have no effect.
    pub unused: Vec<&'static str>,
}

pub(super) fn fill_in(settings: &mut Settings, path: &Path) -> Result<Outcome> {
    let field = settings.recipe.field()?;
    let look = &settings.look;
    let plain = look.view.unwrap_or_default() == View::Height && look.colormap.is_none();
    let is_mesh = Format::of(path) == Some(Format::Glb);
    let has_heights = field.channels() == 1 || settings.recipe.stages.is_empty();
    let terrain =
        settings.engine.filter(|_| plain && has_heights && !is_mesh && settings.area.map.is_none());

    let path = match settings.engine {
        Some(_) if path.extension().is_none() => {
            path.with_extension(terrain.map_or("png", Engine::height_extension))
        }
        _ => path.to_owned(),
    };
    let Some(format) = Format::of(&path) else {
        return refuse(format!(
            "{}: the extension names the format, and must be .png, .apng, .exr, .r16, .raw, .npy, .ktx2 or .glb",
            path.display()
        ));
    };

    if is_mesh {
        fill_in_mesh(settings, &field);
    }
    let unused = settings.drop_unused(format);
    let needs_one_number = terrain.is_some()
        || settings.look.view.unwrap_or_default() != View::Height
        || settings.look.colormap.is_some();
    if !is_mesh && needs_one_number && field.channels() > 1 {
        settings.recipe.stages = vec![shape_stage(settings, &field)?];
    }
    let area = &mut settings.area;
    area.shared_edges |= area.map.is_none()
        && (is_mesh || settings.engine.is_some() || settings.series.tiles.is_some());
    area.size.get_or_insert_with(|| match (area.map, settings.engine) {
        (Some(Map::Equirect), _) => vec![2048, 1024],
        (None, Some(engine)) => vec![engine.default_side(); 2],
        _ => vec![1024; 2],
    });
    let terrain_height = match settings.engine {
        Some(engine) => fill_in_engine(settings, engine, format, terrain.is_some())?,
        None => None,
    };
    Ok(Outcome { path, format, terrain_height, unused })
}

fn fill_in_mesh(settings: &mut Settings, field: &Field) {
    let area = &mut settings.area;
    let kind = *settings.mesh.kind.get_or_insert(if area.map.take().is_some() {
        MeshKind::Sphere
    } else if area.is_volume() || (area.size.is_none() && field.uses()[2]) {
        MeshKind::Surface
    } else {
        MeshKind::Height
    });
    match kind {
        MeshKind::Surface => _ = area.size.get_or_insert(SURFACE_SIZE.into()),
        MeshKind::Sphere => _ = area.size.get_or_insert(vec![1024, 512]),
        MeshKind::Height => {}
    }
}

/// Gives the vertical scale of a height map.
fn fill_in_engine(
    settings: &mut Settings,
    engine: Engine,
    format: Format,
    heights: bool,
) -> Result<Option<f64>> {
    let look = &mut settings.look;
    if look.view == Some(View::Normal) {
        look.green.get_or_insert(if engine == Engine::Unreal { Green::Down } else { Green::Up });
    }
    // Engines read textures as levels from 0 to 1, also out of files that could hold any value.
    if format == Format::Exr && look.range.is_none() && (heights || look.view == Some(View::Normal))
    {
        let (low, high) =
            if heights { settings.recipe.field()?.default_range() } else { (-1.0, 1.0) };
        look.range = Some(Levels::Fixed(low, high));
    }
    if !heights {
        return Ok(None);
    }
    if format == Format::Png {
        look.bits.get_or_insert(16);
    }
    look.flip_y ^= engine == Engine::Unity;
    let height = look.height.take().unwrap_or(1.0);
    if height <= 0.0 || settings.meters.is_some_and(|meters| meters <= 0.0) {
        return refuse("a terrain's --height and --meters must be above 0");
    }
    Ok(Some(height))
}
