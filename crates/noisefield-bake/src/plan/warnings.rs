//! What a bake has to say about its settings. Each warning names its fix.

use noisefield::Field;

use crate::settings::{MeshKind, Settings};

const AXES: [char; 3] = ['x', 'y', 'z'];

pub(super) const NAN_FIX: &str = "look for sqrt, log or pow of a negative number and for a division by 0, \
                                  and guard them with max or abs";

pub(super) fn about_settings(settings: &Settings, field: &Field) -> Vec<String> {
    let mut warnings = Vec::new();
    let [_, _, uses_z, uses_t] = field.uses();
    let on_sphere = settings.area.map.is_some() || settings.mesh.kind == Some(MeshKind::Sphere);
    if on_sphere && !uses_z {
        warnings.push(
            "the recipe does not use z, so the sphere's back mirrors its front; \
             give its sources three coordinates, as in perlin(x, y, z)"
                .into(),
        );
    }
    if settings.series.timing().is_some_and(|(frames, _)| frames > 1) && !uses_t {
        warnings.push(
            "the recipe does not use t, so all frames are alike; add it, as in perlin(x, y, t)"
                .into(),
        );
    }
    if settings.look.range_exceeds_light() {
        warnings.push(
            "--range has no effect on a relief's light unless it lies within 0,1; \
             --height sets how steep the relief is"
                .into(),
        );
    }
    warnings.extend(repeating_drift(settings, field, on_sphere));
    warnings
}

/// A field that drifts can loop only by repeating in space, which may show.
fn repeating_drift(settings: &Settings, field: &Field, on_sphere: bool) -> Option<String> {
    let (_, mut duration) = settings.series.timing().filter(|_| settings.series.looped)?;
    let extents = if on_sphere { [2.0 * settings.area.radius(); 3] } else { settings.extents() };
    // The axis with the most copies, and their number. A sliver of a second copy goes unseen.
    let copies = |field: &Field| {
        let by_axis =
            field.repeats().into_iter().zip(extents).map(|(repeat, extent)| extent / repeat);
        by_axis.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, count)| count > 1.1)
    };
    let (axis, mut count) = copies(field)?;
    // A loop snaps the drift to whole cells, so the duration that suffices is found by trying.
    let mut longer = settings.clone();
    for _ in 0..8 {
        duration = three_digits(duration * count).into();
        longer.series.duration = Some(duration);
        let Some((_, still)) = longer.field().ok().as_ref().and_then(copies) else { break };
        count = still;
    }
    Some(format!(
        "to loop, the drifting field repeats every {} units along {}, and the picture is {} across; \
         try --duration {}, a faster drift or a smaller --extent, or give t an axis of its own, \
         as in perlin(x, y, t)",
        three_digits(field.repeats()[axis]),
        AXES[axis],
        extents[axis] as f32,
        duration as f32,
    ))
}

fn three_digits(number: f64) -> f32 {
    let unit = 10f64.powf(number.log10().floor() - 2.0);
    ((number / unit).round() * unit) as f32
}
