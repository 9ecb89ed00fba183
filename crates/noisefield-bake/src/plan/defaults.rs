//! Fills in what the settings leave open, from the format, the engine and the recipe. Files
//! remember the outcome, and which parts of it nobody gave.

use std::path::{Path, PathBuf};

use noisefield::{Field, Stage};

use super::fields::shape_stage;
use crate::engine::Engine;
use crate::error::{Result, refuse};
use crate::format::Format;
use crate::settings::{Green, Implied, Map, MeshKind, Settings, View};
use crate::staging::check_not_folder;

const SURFACE_SIZE: [usize; 3] = [128; 3];

pub(super) struct Outcome {
    pub path: PathBuf,
    pub format: Format,
    /// The engine whose height maps the files are.
    pub terrain: Option<Engine>,
    /// The options that were given and have no effect.
    pub unused: Vec<&'static str>,
}

pub(super) fn fill_in(settings: &mut Settings, path: &Path) -> Result<Outcome> {
    check_not_folder(path)?;
    let field = settings.recipe.field()?;
    let mut implied = Vec::new();
    // A layer is no height, although it may be the recipe's last line.
    let is_layer = |stage: &Stage| settings.weights.layers.contains(&stage.name);
    if settings.recipe.stages.is_empty()
        && field.stages().last().is_some_and(is_layer)
        && let Ok(shape) = shape_stage(settings, &field)
    {
        settings.recipe.stages = vec![shape];
        implied.push(Implied::Stages);
    }
    let field = if implied.is_empty() { field } else { settings.recipe.field()? };
    let look = &settings.look;
    let plain = look.view.unwrap_or_default() == View::Height && look.colormap.is_none();
    let is_mesh = Format::of(path) == Some(Format::Glb);
    let has_heights = field.channels() == 1 || shape_stage(settings, &field).is_ok();
    let heights_for =
        settings.engine.filter(|_| plain && has_heights && !is_mesh && settings.area.map.is_none());

    let path = match settings.engine {
        Some(_) if path.extension().is_none() => {
            path.with_extension(heights_for.map_or("png", Engine::height_extension))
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
        fill_in_mesh(settings, &field, &mut implied);
    }
    let unused = settings.drop_unused(&settings.clone(), format);
    let needs_one_number = heights_for.is_some()
        || settings.look.view.unwrap_or_default() != View::Height
        || settings.look.colormap.is_some();
    if !is_mesh && needs_one_number && field.channels() > 1 {
        settings.recipe.stages = vec![shape_stage(settings, &field)?];
        implied.push(Implied::Stages);
    }
    fill_in_area(settings, &field, is_mesh, &mut implied);

    let is_normal_map =
        settings.look.view == Some(View::Normal) || settings.shows_normal_stage(&field, format);
    let look = &mut settings.look;
    if let (Some(engine), true, None) = (settings.engine, is_normal_map, look.green) {
        look.green = Some(if engine == Engine::Unreal { Green::Down } else { Green::Up });
        implied.push(Implied::Green);
    }
    let has_depths = matches!(format, Format::Png | Format::Ktx2);
    if heights_for == Some(Engine::Unreal) && has_depths && look.bits.is_none() {
        look.bits = Some(16);
        implied.push(Implied::Bits);
    }
    settings.implied = Some(implied);
    // An old file's engine lends its grid to a format that it does not import.
    let terrain = heights_for
        .filter(|engine| !settings.engine_is_recalled || engine.imports_heights_from(format));
    Ok(Outcome { path, format, terrain, unused })
}

fn fill_in_mesh(settings: &mut Settings, field: &Field, implied: &mut Vec<Implied>) {
    let (area, kind) = (&mut settings.area, &mut settings.mesh.kind);
    if kind.is_some() {
        return;
    }
    // On a mesh, a map is another way to ask for a sphere.
    if area.map.take().is_some() {
        *kind = Some(MeshKind::Sphere);
        return;
    }
    let is_surface = area.is_volume() || (area.size.is_none() && field.uses()[2]);
    *kind = Some(if is_surface { MeshKind::Surface } else { MeshKind::Height });
    implied.push(Implied::Mesh);
}

fn fill_in_area(settings: &mut Settings, field: &Field, is_mesh: bool, implied: &mut Vec<Implied>) {
    let area = &mut settings.area;
    let has_edges = is_mesh || settings.engine.is_some() || settings.series.tiles.is_some();
    if has_edges && area.map.is_none() && !area.shared_edges {
        area.shared_edges = true;
        implied.push(Implied::SharedEdges);
    }
    implied.extend(settings.adopt_area(field));
    let area = &mut settings.area;
    if area.size.is_none() {
        area.size = Some(match (settings.mesh.kind, area.map, settings.engine) {
            (Some(MeshKind::Surface), ..) => SURFACE_SIZE.into(),
            (Some(MeshKind::Sphere), ..) => vec![1024, 512],
            (_, Some(Map::Equirect), _) => vec![2048, 1024],
            (_, None, Some(engine)) => vec![engine.default_side(); 2],
            _ => vec![1024; 2],
        });
        implied.push(Implied::Size);
    }
}
