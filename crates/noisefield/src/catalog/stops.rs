//! Lowers the maps through stops: `ramp` and `curve`.

use super::Value;
use super::call::{Call, signed_literal};
use super::color::Space;
use super::maths::share;
use crate::error::{Error, Result};
use crate::graph::{Graph, Id};
use crate::primitive::Binary;

/// The pairs of a position and a value that follow the first argument.
fn stops(call: &Call) -> Result<Vec<(Id, Value)>> {
    let (pairs, []) = call.positional[1..].as_chunks::<2>() else {
        let message =
            format!("`{}` takes a value, then pairs of a position and a result", call.name);
        return Err(
            Error::recipe(call.span, message).with_help(format!("write `{}`", call.example))
        );
    };
    let mut highest = f64::NEG_INFINITY;
    let stops = pairs.iter().map(|[position, value]| {
        let id = position.scalar()?;
        if let Some(number) = signed_literal(call.graph, id) {
            if number < highest {
                return Err(Error::recipe(
                    position.span,
                    format!("the stop at {number} follows the one at {highest}"),
                )
                .with_help("list the stops from low to high"));
            }
            highest = number;
        }
        Ok((id, value.value()?))
    });
    stops.collect()
}

/// Joins the pieces between stops. `piece` gets its number, and how far along it `a` is.
fn piecewise(
    call: &mut Call,
    a: Id,
    stops: &[(Id, Value)],
    mut piece: impl FnMut(&mut Graph, usize, Id) -> Result<Value>,
) -> Result<Value> {
    let mut result = stops[stops.len() - 1].1;
    for (index, pair) in stops.windows(2).enumerate().rev() {
        let (graph, [(start, from), (end, to)]) = (&mut *call.graph, [pair[0], pair[1]]);
        let along = share(graph, a, start, end);
        // A piece has its own slopes right from its stop, where a clamp's would be 0. Only the first
        // has a flat part.
        let is_before_end = graph.less(a, end);
        let mut surrogate = graph.select(is_before_end, along, 0.0);
        if index == 0 {
            let has_started = graph.less(start, a);
            surrogate = graph.select(has_started, surrogate, 0.0);
        }
        let along = graph.clamp(along, 0.0, 1.0);
        let along = graph.with_slopes_of(along, surrogate);
        let inside = piece(graph, index, along)?;
        // Asked this way round, NaN lands in a piece, which passes it on.
        let is_past = graph.binary(Binary::LessEqual, end, a);
        result = Value::zip([result, inside, from, to], call.span, |[later, inside, from, to]| {
            let inside = between(graph, inside, from, to);
            graph.select(is_past, later, inside)
        })?;
    }
    Ok(result)
}

/// `blend`, unless rounding has carried it past `from` or `to`.
fn between(graph: &mut Graph, blend: Id, from: Id, to: Id) -> Id {
    let (low, high) = match (signed_literal(graph, from), signed_literal(graph, to)) {
        (Some(first), Some(second)) if first < second => (from, to),
        (Some(_), Some(_)) => (to, from),
        _ => (graph.min(from, to), graph.max(from, to)),
    };
    let raised = graph.binary(Binary::AtLeast, blend, low);
    graph.binary(Binary::AtMost, raised, high)
}

pub(super) fn ramp(call: &mut Call) -> Result<Value> {
    let (a, mut stops, span) = (call.positional[0].scalar()?, stops(call)?, call.span);
    let space = call.word("space", &[Space::Srgb, Space::Linear, Space::Oklab])?;
    for ((_, color), argument) in stops.iter_mut().zip(call.positional[2..].iter().step_by(2)) {
        *color = space.enter(call.graph, *color, argument.span)?;
    }
    let result = piecewise(call, a, &stops, |graph, index, along| {
        Value::zip([stops[index].1, stops[index + 1].1], span, |[from, to]| {
            graph.mix(from, to, along)
        })
    })?;
    Ok(space.leave(call.graph, result).colored(true))
}

/// A cubic Hermite spline whose slopes are harmonic means, which keep it from overshooting
/// (Fritsch and Butland, 1984).
pub(super) fn curve(call: &mut Call) -> Result<Value> {
    let (input, stops) = (call.value(0)?, stops(call)?);
    let heights = call.positional[2..].iter().step_by(2).map(|height| height.scalar());
    let heights = heights.collect::<Result<Vec<_>>>()?;
    let graph = &mut *call.graph;
    let widths: Vec<_> = stops.windows(2).map(|pair| graph.sub(pair[1].0, pair[0].0)).collect();
    let rises: Vec<_> = heights.windows(2).map(|pair| graph.sub(pair[1], pair[0])).collect();
    let secants: Vec<_> =
        rises.iter().zip(&widths).map(|(&rise, &width)| graph.div_or_zero(rise, width)).collect();
    let inner = secants.windows(2).map(|pair| {
        let (product, sum) = (graph.mul(pair[0], pair[1]), graph.add(pair[0], pair[1]));
        let agreeing = graph.max(product, 0.0);
        let twice = graph.mul(2.0, agreeing);
        graph.div_or_zero(twice, sum)
    });
    let slopes: Vec<_> =
        [secants[0]].into_iter().chain(inner).chain([secants[secants.len() - 1]]).collect();
    input.try_map(|a| {
        let result = piecewise(call, a, &stops, |graph, index, along| {
            // The straight line, and a bend that is zero at both ends.
            let line = graph.mix(heights[index], heights[index + 1], along);
            let [first, last] =
                [slopes[index], slopes[index + 1]].map(|slope| graph.mul(slope, widths[index]));
            let (early, late) = (graph.sub(first, rises[index]), graph.sub(rises[index], last));
            let (bend, rest) = (graph.mix(early, late, along), graph.sub(1.0, along));
            let hump = graph.mul(along, rest);
            Ok(graph.mul_add(hump, bend, line).into())
        })?;
        Ok(result.components()[0])
    })
}
