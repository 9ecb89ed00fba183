//! Lowers arithmetic and vector functions to primitives.

use super::Value;
use super::call::Call;
use crate::error::{Error, Result};
use crate::graph::{Graph, Id};
use crate::primitive::{Binary, Unary};

/// Stands in for a width of zero, so that an edge is hard and not 0 / 0.
const TINY: f64 = 1e-30;

pub(super) fn unary(call: &mut Call, op: Unary) -> Result<Value> {
    call.each(|graph, [a]| graph.unary(op, a))
}

/// `op` of all the arguments, from the left.
pub(super) fn binary(call: &mut Call, op: Binary) -> Result<Value> {
    call.positional[1..].iter().try_fold(call.value(0)?, |so_far, next| {
        Value::zip([so_far, next.value()?], call.span, |[a, b]| call.graph.binary(op, a, b))
    })
}

pub(super) fn sign(graph: &mut Graph, [a]: [Id; 1]) -> Id {
    let (above, below) = (graph.less(0.0, a), graph.less(a, 0.0));
    graph.sub(above, below)
}

pub(super) fn ceil(graph: &mut Graph, [a]: [Id; 1]) -> Id {
    let mirrored = graph.neg(a);
    let floor = graph.floor(mirrored);
    graph.neg(floor)
}

pub(super) fn fract(graph: &mut Graph, [a]: [Id; 1]) -> Id {
    let floor = graph.floor(a);
    graph.sub(a, floor)
}

/// How far `a` is along the way from `from` to `to`.
pub(super) fn share(graph: &mut Graph, a: Id, from: Id, to: Id) -> Id {
    let (part, whole) = (graph.sub(a, from), graph.sub(to, from));
    let whole = graph.select(whole, whole, TINY);
    graph.div(part, whole)
}

pub(super) fn smoothstep(graph: &mut Graph, [from, to, a]: [Id; 3]) -> Id {
    let share = share(graph, a, from, to);
    graph.ease(share)
}

pub(super) fn remap(graph: &mut Graph, [a, from_low, from_high, to_low, to_high]: [Id; 5]) -> Id {
    let share = share(graph, a, from_low, from_high);
    graph.mix(to_low, to_high, share)
}

/// Inigo Quilez's quadratic blend, which leaves the result alone where `a` and `b` are `k` apart.
fn bulge(graph: &mut Graph, [a, b, k]: [Id; 3]) -> Id {
    let may_be_hard = graph.literal(k).is_none_or(|k| k <= TINY);
    let (k, difference) = (graph.max(k, TINY), graph.sub(a, b));
    let distance = graph.abs(difference);
    let room = graph.sub(k, distance);
    // Where `k` is 0 there is no bulge, even at a tie. Only in 32 bits does its square underflow.
    let excess = if graph.double && may_be_hard { graph.sub(room, TINY) } else { room };
    let (overlap, unless_hard) = (graph.max(excess, 0.0), graph.max(room, TINY));
    let overlap = graph.with_slopes_of(overlap, unless_hard);
    let (square, scale) = (graph.mul(overlap, overlap), graph.div(0.25, k));
    graph.mul(square, scale)
}

pub(super) fn smin(graph: &mut Graph, operands @ [a, b, _]: [Id; 3]) -> Id {
    let (least, bulge) = (graph.min(a, b), bulge(graph, operands));
    graph.sub(least, bulge)
}

pub(super) fn smax(graph: &mut Graph, operands @ [a, b, _]: [Id; 3]) -> Id {
    let (most, bulge) = (graph.max(a, b), bulge(graph, operands));
    // The bulge counts a tie as a > b.
    let swapped = graph.max(b, a);
    let most = graph.with_slopes_of(most, swapped);
    graph.add(most, bulge)
}

pub(super) fn blend(call: &mut Call) -> Result<Value> {
    let (pairs, []) = call.positional.as_chunks::<2>() else {
        return Err(Error::recipe(call.span, "`blend` takes pairs of a weight and a value")
            .with_help(format!("write `{}`", call.example)));
    };
    let graph = &mut *call.graph;
    let (mut weights, mut total) = (Vec::new(), graph.number(-0.0));
    for [weight, _] in pairs {
        // At 0 it has no slope, as its term has none.
        weights.push(graph.max(weight.scalar()?, 0.0));
        total = graph.add(total, weights[weights.len() - 1]);
    }
    // These limits change no share, and let the bounds be finite.
    let total = graph.max(TINY, total);
    let nothing = graph.number(-0.0).into();
    pairs.iter().zip(weights).try_fold(nothing, |sum, ([_, value], weight)| {
        let share = graph.div(weight, total);
        let share = graph.min(1.0, share);
        Value::zip([sum, value.value()?], value.span, |[sum, value]| {
            let term = graph.mul(share, value);
            let term = graph.select(weight, term, 0.0);
            graph.add(sum, term)
        })
    })
}

pub(super) fn terrace(call: &mut Call) -> Result<Value> {
    let smoothness = call.expression("smoothness")?;
    call.each(|graph, [a, steps]| {
        let scaled = graph.mul(a, steps);
        let (below, within) = (graph.floor(scaled), fract(graph, [scaled]));
        let (from_middle, width) = (graph.sub(within, 0.5), graph.clamp(smoothness, TINY, 1.0));
        let across = graph.div(from_middle, width);
        let across = graph.add(across, 0.5);
        let mut along = graph.clamp(across, 0.0, 1.0);
        if !graph.literal(smoothness).is_some_and(|width| TINY < width && width < 1.0) {
            // At 1, a step has no flat part to take a curvature from. At 0, it has no slope.
            let (has_flat, has_slope) = (graph.less(width, 1.0), graph.less(TINY, width));
            let sloping = graph.select(has_flat, along, across);
            let surrogate = graph.select(has_slope, sloping, 0.0);
            along = graph.with_slopes_of(along, surrogate);
        }
        let rise = graph.hermite(along);
        let level = graph.add(below, rise);
        graph.div(level, steps)
    })
}

pub(super) fn tan(graph: &mut Graph, [a]: [Id; 1]) -> Id {
    let (sine, cosine) = (graph.unary(Unary::Sin, a), graph.unary(Unary::Cos, a));
    graph.div(sine, cosine)
}

/// √(1 − a²), in the form that keeps its digits near ±1.
fn other_leg(graph: &mut Graph, a: Id) -> Id {
    let (less, more) = (graph.sub(1.0, a), graph.add(1.0, a));
    let square = graph.mul(less, more);
    graph.sqrt(square)
}

pub(super) fn asin(graph: &mut Graph, [a]: [Id; 1]) -> Id {
    let leg = other_leg(graph, a);
    graph.binary(Binary::Atan2, a, leg)
}

pub(super) fn acos(graph: &mut Graph, [a]: [Id; 1]) -> Id {
    let leg = other_leg(graph, a);
    graph.binary(Binary::Atan2, leg, a)
}

pub(super) fn vec(call: &mut Call) -> Result<Value> {
    // A colour stays one when it gains an alpha.
    Ok(call.components()?.colored(call.value(0)?.is_color))
}

pub(super) fn length_of(graph: &mut Graph, vector: Value) -> Id {
    match *vector.components() {
        [number] => {
            let size = graph.abs(number);
            // The select gives the tip a slope of 0, as a vector's has.
            graph.select(number, size, 0.0)
        }
        ref components => {
            let square = graph.dot(components, components);
            graph.sqrt(square)
        }
    }
}

pub(super) fn length(call: &mut Call) -> Result<Value> {
    let vector = call.value(0)?;
    Ok(length_of(call.graph, vector).into())
}

pub(super) fn normalize(call: &mut Call) -> Result<Value> {
    let vector = call.value(0)?;
    let length = length_of(call.graph, vector);
    vector.colored(false).try_map(|component| Ok(call.graph.div_or_zero(component, length)))
}

pub(super) fn dot(call: &mut Call) -> Result<Value> {
    let (a, b) = (call.value(0)?, call.value(1)?);
    let (a, b) = (a.components(), b.components());
    if a.len() != b.len() {
        return Err(Error::recipe(
            call.span,
            format!("`dot` takes vectors of one length, not {} and {}", a.len(), b.len()),
        ));
    }
    Ok(call.graph.dot(a, b).into())
}

pub(super) fn cross(call: &mut Call) -> Result<Value> {
    let (a, b) = (call.value(0)?, call.value(1)?);
    let (a, b) = (a.components(), b.components());
    if (a.len(), b.len()) != (3, 3) {
        return Err(Error::recipe(
            call.span,
            format!("`cross` takes two vectors of 3, not {} and {}", a.len(), b.len()),
        ));
    }
    Ok(Value::new(&call.graph.cross(a, b)))
}
