//! A noise texture's colour ramp as a stage.

use hashbrown::HashMap;

use super::imported::Imported;
use super::noise::Noise;
use super::text::{Section, Settings};
use crate::error::{Error, Result, Span};

const MAX_STOPS: usize = 256;

/// These change no value.
const IGNORED: [&str; 7] = [
    "width",
    "height",
    "depth",
    "generate_mipmaps",
    "seamless_blend_skirt",
    "bump_strength",
    "script",
];

/// Writes the stage `name`, if the texture has a ramp. `noises` has each noise's stage, by its id.
pub(super) fn write(
    texture: &Section,
    name: &str,
    sections: &[Section],
    noises: &HashMap<&str, (String, Noise)>,
    in_3d: bool,
    imported: &mut Imported,
) -> Result<()> {
    let settings = &mut Settings::of(texture);
    let used = settings.take("noise").and_then(|noise| noises.get(noise.sub_resource()?));
    let Some((stage, noise)) = used else { return Ok(()) };
    let mut warn = |what: &str| imported.warnings.push(format!("the texture of `{stage}` {what}"));
    for (setting, default, what) in [
        (
            "normalize",
            true,
            "stretches its own least and greatest value to black and white (`normalize`); here those are -1 and 1",
        ),
        (
            "seamless",
            false,
            "blends its edges (`seamless`), which is left out; for a tile without blending, use `tile` on another noise",
        ),
        ("as_normal_map", false, "is a normal map (`as_normal_map`); bake one with --view normal"),
    ] {
        if settings.flag(setting, default)? {
            warn(what);
        }
    }
    let sign = if settings.flag("invert", false)? { '-' } else { '+' };
    let is_slice = settings.flag("in_3d_space", false)?;
    let z = if texture.class == "NoiseTexture3D" { Some("z") } else { is_slice.then_some("0") };
    let noise = if z == in_3d.then_some("z") { stage.clone() } else { noise.call(z) };
    let level = format!("0.5 {sign} 0.5 * {noise}");

    let property = settings.take("color_ramp").filter(|ramp| ramp.value != "null");
    let id = property.and_then(|ramp| ramp.sub_resource());
    let gradient = sections.iter().find(|each| each.is_resource() && Some(each.id) == id);
    if property.is_some() && gradient.is_none() {
        warn("has its `color_ramp` in another file, so that is left out");
    }
    IGNORED.iter().for_each(|name| _ = settings.take(name));
    if let Some(unknown) = settings.left() {
        warn(&format!("has a setting that is not known, at {}", unknown.describe()));
    }
    match gradient {
        Some(gradient) => {
            let ramp = ramp(gradient, &level, &mut warn)?;
            imported.recipe += &format!("{name} = {ramp}\n");
        }
        None if sign == '-' || is_slice => {
            imported.recipe += &format!("{name} = {level}\n{name} in 0..1\n");
        }
        None => {}
    }
    Ok(())
}

fn ramp(gradient: &Section, level: &str, warn: &mut impl FnMut(&str)) -> Result<String> {
    const BLACK: [f32; 4] = [0.0, 0.0, 0.0, 1.0];
    let settings = &mut Settings::of(gradient);
    let offsets = settings.numbers("offsets")?.unwrap_or(vec![[0.0], [1.0]]);
    let colors = settings.numbers("colors")?.unwrap_or(vec![BLACK, [1.0; 4]]);
    let mode = settings.word("interpolation_mode", 0, "linear constant cubic")?;
    let space = settings.word("interpolation_color_space", 0, "srgb linear oklab")?;
    if colors.len() > MAX_STOPS {
        let message = format!("a colour ramp passes the limit of {MAX_STOPS} stops");
        return Err(Error::limit(Span::default(), message));
    }
    if mode == "cubic" {
        warn("has a cubic ramp, which blends in straight lines here");
    }
    // Godot sets the colours last, and so many points remain.
    let offsets = offsets.into_iter().flatten().chain(std::iter::repeat(0.0));
    let mut stops: Vec<_> = Vec::new();
    for (offset, color) in offsets.zip(colors) {
        stops.insert(stops.partition_point(|&(other, _)| other <= offset), (offset, color));
    }
    let has_alpha = stops.iter().any(|(_, color)| color[3] != 1.0);
    let written = |[red, green, blue, alpha]: [f32; 4]| match has_alpha {
        true => format!("rgb({red}, {green}, {blue}, {alpha})"),
        false => format!("rgb({red}, {green}, {blue})"),
    };
    if stops.len() < 2 {
        return Ok(written(stops.first().map_or(BLACK, |only| only.1)));
    }
    let mut text = format!("ramp({level}");
    for (index, &(offset, color)) in stops.iter().enumerate() {
        text += ",\n    ";
        if mode == "constant" && index > 0 {
            text += &format!("{offset}, {}, ", written(stops[index - 1].1));
        }
        text += &format!("{offset}, {}", written(color));
    }
    Ok(if space == "srgb" || mode == "constant" {
        text + ")"
    } else {
        format!("{text}, space=\"{space}\")")
    })
}
