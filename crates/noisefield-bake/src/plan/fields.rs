//! The fields that a bake evaluates. A view is one more line of recipe on top of the user's, so
//! it has exact derivatives and runs on any device.

use noisefield::Field;

use crate::error::{Result, refuse};
use crate::format::Format;
use crate::settings::{Green, MeshKind, Settings, View};

/// The relief's height where the field is 1: steep enough to read, and few slopes turn black.
const RELIEF_HEIGHT: f64 = 0.35;

/// Where an output has several channels, the first stage with one of these names is its shape.
const SHAPE_STAGES: [&str; 2] = ["height", "density"];

#[derive(Clone)]
pub(super) struct Fields {
    /// The chosen stages, tiled and looped.
    pub chosen: Field,
    /// A picture's view of them, or a mesh's shape.
    pub main: Field,
    /// A mesh's shape, followed by its gradient.
    pub slopes: Option<Field>,
    /// A mesh's colours.
    pub paint: Option<Field>,
    /// The stages that become pixels, or a mesh's colours.
    pub shown: Vec<String>,
    /// All the stages that are evaluated, a mesh's shape first.
    pub used: Vec<String>,
}

impl Fields {
    pub fn new(settings: &Settings, format: Format) -> Result<Self> {
        let chosen = settings.field()?;
        if format == Format::Glb {
            return Self::of_mesh(settings, chosen);
        }
        let main = view_expression(settings, format)
            .map_or(Ok(chosen.clone()), |view| chosen.derive(&view))?;
        let shown = chosen_stages(settings, &chosen);
        let used = [&shown[..], &settings.weights.layers].concat();
        Ok(Self { chosen, main, slopes: None, paint: None, used, shown })
    }

    /// The weights of the layers of the terrain whose fields these are.
    pub fn of_weights(&self, settings: &Settings) -> Result<Self> {
        let shown = settings.weights.layers.clone();
        let main = settings.field_of(&shown)?;
        let used = self.used.clone();
        Ok(Self { chosen: main.clone(), main, slopes: None, paint: None, used, shown })
    }

    fn of_mesh(settings: &Settings, chosen: Field) -> Result<Self> {
        let own = chosen_stages(settings, &chosen);
        let (shape, main) = if chosen.channels() == 1 {
            (own.clone(), chosen.clone())
        } else {
            let shape = vec![shape_stage(settings, &chosen)?];
            let main = settings.field_of(&shape)?;
            (shape, main)
        };
        let has_colormap = settings.look.colormap.is_some();
        let (shown, paint) = match &settings.mesh.color {
            Some(stage) => {
                (vec![stage.clone()], Some(settings.field_of(std::slice::from_ref(stage))?))
            }
            None if has_colormap => (shape.clone(), Some(main.clone())),
            None if chosen.is_color() && chosen.channels() >= 3 => (own, Some(chosen.clone())),
            None => (Vec::new(), None),
        };
        if paint.as_ref().is_some_and(|paint| {
            if has_colormap { paint.channels() != 1 } else { paint.channels() < 3 }
        }) {
            return refuse(
                "--color takes a stage that is a colour, or one that is a number together with --colormap",
            );
        }
        // A height field has no slope along z, and need not pay for finding that out.
        let gradient = match settings.mesh.kind {
            Some(MeshKind::Height) => "gradient(output, x, y), 0",
            _ => "gradient(output, x, y, z)",
        };
        let slopes = Some(main.derive(&format!("vec(output, {gradient})"))?);
        let used = [&shape[..], &shown].concat();
        Ok(Self { chosen, main, slopes, paint, shown, used })
    }
}

fn chosen_stages(settings: &Settings, field: &Field) -> Vec<String> {
    match &settings.recipe.stages[..] {
        [] => field.stages().last().map(|output| output.name.clone()).into_iter().collect(),
        stages => stages.into(),
    }
}

/// The stage that stands in for an output of several channels, where one number is needed.
pub(super) fn shape_stage(settings: &Settings, field: &Field) -> Result<String> {
    let numbers: Vec<&str> = field
        .stages()
        .iter()
        .filter(|stage| stage.channels == 1)
        .map(|stage| &*stage.name)
        .collect();
    let usual = SHAPE_STAGES.into_iter().find(|name| numbers.contains(name));
    if let Some(name) = usual.filter(|_| settings.recipe.stages.is_empty()) {
        return Ok(name.into());
    }
    let choices =
        if numbers.is_empty() { String::new() } else { format!(" ({})", numbers.join(", ")) };
    Err(settings.recipe.refusal_of_missing(format!(
        "views, colour maps, terrains and meshes are made from one number, and the output has {} channels; \
         choose one stage with --stage{choices}",
        field.channels()
    )))
}

pub(super) fn view_expression(settings: &Settings, format: Format) -> Option<String> {
    let look = &settings.look;
    let on_globe = settings.area.map.is_some();
    let gradient = if on_globe {
        gradient_on_globe(settings.area.origin)
    } else {
        "gradient(output, x, y)".into()
    };
    let normal = |usual_height: f64| match look.height.unwrap_or(usual_height) {
        height if on_globe => format!("normalize(vec({:?} * {gradient}, 1))", -height),
        height => format!("normal(output, height={height:?})"),
    };
    let light = || format!("max(0, dot({}, normalize(vec(-1, 1, 1))))", normal(RELIEF_HEIGHT));
    Some(match look.view.unwrap_or_default() {
        View::Height => return None,
        View::Slope => format!("length({gradient})"),
        // With light from the sky as well, so that colours stay readable in the shade.
        View::Relief if look.colormap.is_some() => {
            format!("vec(output, min(1, 0.35 + 0.85 * {}))", light())
        }
        View::Relief => light(),
        View::Normal => match normal_signs(settings, format) {
            [1, 1] => normal(1.0),
            [red, green] => format!("{} * vec({red}, {green}, 1)", normal(1.0)),
        },
    })
}

/// What turns a normal's x and y into red and green, which follow the picture's own right and up.
pub(super) fn normal_signs(settings: &Settings, format: Format) -> [i8; 2] {
    let (look, area) = (&settings.look, &settings.area);
    let [x, y, _] = area.steps().map(|step| step < 0.0 && format != Format::Npy);
    let is_down = look.green == Some(Green::Down);
    [x, y ^ look.flip_y ^ is_down].map(|is_mirrored| if is_mirrored { -1 } else { 1 })
}

/// The slopes towards the east and the north, on a sphere around `center` whose axis is y.
fn gradient_on_globe([x, y, z]: [f64; 3]) -> String {
    let outward = format!("normalize(vec(x - {x:?}, y - {y:?}, z - {z:?}))");
    let east = format!("normalize(cross(vec(0, 1, 0), {outward}))");
    let gradient = "gradient(output, x, y, z)";
    format!("vec(dot({gradient}, {east}), dot({gradient}, cross({outward}, {east})))")
}
