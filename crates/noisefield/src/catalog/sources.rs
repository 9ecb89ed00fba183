//! Lowers the noises, from what their descriptors say.

use super::call::{Call, check_constant, count};
use super::{Value, fastnoiselite};
use crate::error::{Error, Result};
use crate::graph::{self, Id, padded};
use crate::keyword::Accepts;
use crate::noise::cellular::{Cellular, Feature};
use crate::noise::simplex::Simplex;
use crate::noise::{Control, ENTRIES, MAX_PERIOD, Noise, Options, Partial, Source};
use crate::primitive::Unary;

pub(super) fn lower(call: &mut Call) -> Result<Value> {
    let (_, by_hash) = ENTRIES.iter().find(|(entry, _)| entry.name == call.name).expect("a noise");
    let hash = if by_hash.len() > 1 { call.choice("hash")? } else { 0 };
    let noise = by_hash[hash](call)?;
    // An option that this result ignores must still be a number.
    for option in call.options.iter().filter(|option| option.accepts == Accepts::Expression) {
        call.given(option.name).map(|given| given.scalar()).transpose()?;
    }
    let mut operands = operands(call, noise)?;

    match noise {
        Noise::FastNoiseLite(noise) => return fastnoiselite::noise(call, noise, operands),
        Noise::FastNoiseLiteWarp(warp) => return fastnoiselite::warp(call, warp, operands),
        _ => {}
    }

    // Two options take more than one node.
    if let Noise::Cellular(Cellular(Feature::CenterCell(_), metric)) = noise {
        operands.is_center = true;
        let axes = (0..operands.source.dimensions).map(|axis| {
            operands.source.noise = Noise::Cellular(Cellular(Feature::CenterCell(axis), metric));
            call.graph.source(&operands)
        });
        return Ok(Value::new(&axes.collect::<Vec<_>>()));
    }
    let plain = call.graph.source(&operands);
    let spin = call.given("spin").map(|spin| spin.scalar()).transpose()?;
    let spin = spin.filter(|&spin| call.graph.literal(spin) != Some(0.0));
    let (Noise::Simplex(simplex), Some(spin)) = (noise, spin) else { return Ok(plain.into()) };
    call.require_dimensions("spin", "`spin`", &[2, 3])?;
    operands.source.noise = Noise::Simplex(Simplex { turned: true, ..simplex });
    let turned = call.graph.source(&operands);
    let weights = [Unary::Cos, Unary::Sin].map(|op| call.graph.unary(op, spin));
    let spun = call.graph.dot(&weights, &[plain, turned]);
    Ok(call.graph.clamp(spun, -1.0, 1.0).into())
}

/// A use of `noise` at `coordinates`, with `seed=offset` and no period.
pub(super) fn unperiodic(
    graph: &mut graph::Graph,
    noise: Noise,
    coordinates: &[Id],
    offset: u32,
) -> graph::SourceNode {
    graph::SourceNode {
        source: Source { noise, dimensions: coordinates.len() as u8, partial: Partial::Value },
        is_center: false,
        coordinates: padded(coordinates),
        controls: padded(&[]),
        salt: graph.number(noise.salt(offset).into()),
        periods: [graph.number(0.0); 4],
    }
}

fn operands(call: &mut Call, noise: Noise) -> Result<graph::SourceNode> {
    let controls = noise.facts().controls.iter().map(|&each| control(call, each));
    let controls = controls.collect::<Result<Vec<_>>>()?;
    let coordinates = call.components()?;
    let dimensions = coordinates.components().len();
    let offset = call.given("seed").map_or(Ok(0), |seed| call.seed("seed", seed))?;
    let mut operands = unperiodic(call.graph, noise, coordinates.components(), offset);
    operands.controls = padded(&controls);
    let Some(period) = call.given("period") else { return Ok(operands) };
    let periods = period.value()?;
    let periods = periods.components();
    if periods.len() != 1 && periods.len() != dimensions {
        let coordinates = count(dimensions, "coordinate");
        let message = format!("`period` has {} numbers for {coordinates}", periods.len());
        return Err(Error::recipe(period.span, message)
            .with_help("give one for all, or one for each, with 0 for none"));
    }
    for axis in 0..dimensions {
        let value = call.graph.constant(periods[axis % periods.len()])?;
        let is_period =
            |value: f64| value.fract() == 0.0 && (0.0..=MAX_PERIOD.into()).contains(&value);
        let allowed = "a whole number from 0 to 16777216";
        let value = check_constant("period", period.span, value, allowed, is_period)?;
        operands.periods[axis] = call.graph.number(value.abs());
    }
    Ok(operands)
}

fn control(call: &mut Call, control: Control) -> Result<Id> {
    let (Control::Any(name) | Control::Clamped(name)) = control;
    let value = call.expression(name)?;
    let is_inside = call.graph.literal(value).is_some_and(|value| value > 0.0 && value <= 1.0);
    let needs_clamp = matches!(control, Control::Clamped(_)) && !is_inside;
    Ok(if needs_clamp { call.graph.clamp(value, 0.0, 1.0) } else { value })
}
