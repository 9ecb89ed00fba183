//! Reads the options of the fractals.

use super::Value;
use super::call::Call;
use crate::error::{Error, Result};
use crate::graph::{Fractal, MAX_OCTAVES, Musgrave, Normalize, Octaves, Variant};
use crate::noise::Options;

/// The most that one fractal may scale a coordinate by, up or down, which leaves `f32` room for
/// the coordinate itself.
const MAX_SCALE: f64 = 1e24;

pub(super) fn octave_count(call: &mut Call) -> Result<f64> {
    let count = call.constant("octaves", "at least 1", |count| count >= 1.0)?;
    if count > MAX_OCTAVES as f64 {
        let message = format!("{} octaves pass the limit of {MAX_OCTAVES} octaves", count as f32);
        return Err(Error::limit(call.option("octaves").span, message));
    }
    Ok(count)
}

pub(super) fn fractal(call: &mut Call, variant: Variant) -> Result<Value> {
    let (expression, name) = (call.value(0)?, call.name);
    if expression.components().iter().all(|&id| call.graph.node(id).fractal_level.is_none()) {
        return Err(Error::recipe(
            call.positional[0].span,
            format!("`{name}` has no source to rescale here"),
        )
        .with_help(format!(
            "give it a noise that is not inside `hold`, as in `{name}(perlin(x, y))`"
        )));
    }
    let count = octave_count(call)?;
    let lacunarity =
        call.constant("lacunarity", "above 0", |value| value > 0.0 && value.is_finite())?;
    if !(MAX_SCALE.recip()..=MAX_SCALE).contains(&libm::pow(lacunarity, count.ceil() - 1.0)) {
        let message = format!("this lacunarity scales the last octave by over {MAX_SCALE:e}");
        return Err(call.refuse("lacunarity", &message).with_help("use fewer octaves"));
    }
    let angle = call.constant("rotate", "a finite angle", f64::is_finite)?;
    let normalize = match variant {
        Variant::Multifractal { .. } => {
            call.word("normalize", &[Normalize::Range, Normalize::None])?
        }
        _ => call.word("normalize", &[Normalize::Range, Normalize::Variance, Normalize::None])?,
    };
    let fractal = Fractal {
        variant,
        octaves: Octaves { count, lacunarity, angle, decorrelate: call.flag("decorrelate")? },
        persistence: call.expression("persistence")?,
        normalize,
        footprint: call.given("footprint").map(|footprint| footprint.scalar()).transpose()?,
    };
    expression.try_map(|id| call.graph.fractal(id, &fractal))
}

pub(super) fn pingpong(call: &mut Call) -> Result<Value> {
    let strength = call.expression("strength")?;
    fractal(call, Variant::PingPong { strength })
}

pub(super) fn eroded(call: &mut Call) -> Result<Value> {
    let erosion = call.expression("erosion")?;
    fractal(call, Variant::Eroded { erosion })
}

pub(super) fn multifractal(call: &mut Call) -> Result<Value> {
    let kind = call.word(
        "kind",
        &[Musgrave::Multiplicative, Musgrave::Hybrid, Musgrave::Hetero, Musgrave::Ridged],
    )?;
    let (offset, gain) = (call.expression("offset")?, call.expression("gain")?);
    fractal(call, Variant::Multifractal { kind, offset, gain })
}
