//! Lowers turns, signed distances, paths and the brick pattern.

use super::Value;
use super::call::Call;
use super::maths::{fract, length_of};
use crate::error::{Error, Result};
use crate::graph::{Graph, Id};
use crate::noise::Options;
use crate::primitive::Unary;

/// The straight pieces that stand for a smooth path between two of its points.
const PIECES: usize = 12;

type Point = Vec<Id>;

/// The argument at `index`, which must have one of these numbers of components.
fn point(call: &Call, index: usize, lengths: &[usize]) -> Result<Point> {
    let components = call.value(index)?.components().to_vec();
    if lengths.contains(&components.len()) {
        return Ok(components);
    }
    let wanted: Vec<_> = lengths.iter().map(usize::to_string).collect();
    let found = match components.len() {
        1 => "a number".to_owned(),
        count => format!("one of {count}"),
    };
    let message =
        format!("`{}` needs a vector of {} here, not {found}", call.name, wanted.join(" or "));
    Err(Error::recipe(call.positional[index].span, message)
        .with_help(format!("write `{}`", call.example)))
}

fn minus(graph: &mut Graph, a: &[Id], b: &[Id]) -> Point {
    a.iter().zip(b).map(|(&a, &b)| graph.sub(a, b)).collect()
}

/// `from + factor * way`.
fn moved(graph: &mut Graph, from: &[Id], way: &[Id], factor: Id) -> Point {
    from.iter().zip(way).map(|(&from, &way)| graph.mul_add(way, factor, from)).collect()
}

fn length(graph: &mut Graph, vector: &[Id]) -> Id {
    length_of(graph, Value::new(vector))
}

fn unit(graph: &mut Graph, vector: &[Id]) -> Point {
    let length = length(graph, vector);
    vector.iter().map(|&part| graph.div_or_zero(part, length)).collect()
}

/// About an axis, by Rodrigues's formula. Without one, about z.
pub(super) fn rotate(call: &mut Call) -> Result<Value> {
    let has_axis = call.positional.len() == 3;
    let mut p = point(call, 0, if has_axis { &[3] } else { &[2, 3] })?;
    let axis = has_axis.then(|| point(call, 2, &[3])).transpose()?;
    let (angle, graph) = (call.positional[1].scalar()?, &mut *call.graph);
    let [cos, sin] = [Unary::Cos, Unary::Sin].map(|op| graph.unary(op, angle));
    let Some(axis) = axis else {
        [p[0], p[1]] = graph.turn([p[0], p[1]], cos, sin);
        return Ok(Value::new(&p));
    };
    let axis = unit(graph, &axis);
    let (height, rest) = (graph.dot(&axis, &p), graph.sub(1.0, cos));
    let (kept, across) = (graph.mul(height, rest), graph.cross(&axis, &p));
    let scaled: Point = p.iter().map(|&part| graph.mul(part, cos)).collect();
    let turned = moved(graph, &scaled, &across, sin);
    Ok(Value::new(&moved(graph, &turned, &axis, kept)))
}

pub(super) fn distance(call: &mut Call) -> Result<Value> {
    let between = call.each(|graph, [a, b]| graph.sub(a, b))?;
    Ok(length_of(call.graph, between).into())
}

pub(super) fn reflect(call: &mut Call) -> Result<Value> {
    let ray = call.value(0)?.components().to_vec();
    let (normal, graph) = (point(call, 1, &[ray.len()])?, &mut *call.graph);
    let along = graph.dot(&normal, &ray);
    let back = graph.mul(along, -2.0);
    Ok(Value::new(&moved(graph, &ray, &normal, back)))
}

pub(super) fn circle(call: &mut Call) -> Result<Value> {
    let (p, radius) = (point(call, 0, &[2, 3])?, call.positional[1].scalar()?);
    let distance = length(call.graph, &p);
    Ok(call.graph.sub(distance, radius).into())
}

pub(super) fn rounded_box(call: &mut Call) -> Result<Value> {
    point(call, 0, &[2, 3])?;
    let radius = call.trailing(2, "radius")?;
    let past = call.each(|graph, [p, half]| {
        let (size, core) = (graph.abs(p), graph.sub(half, radius));
        graph.sub(size, core)
    })?;
    let (past, graph) = (past.components(), &mut *call.graph);
    let inside = past[1..].iter().fold(past[0], |most, &each| graph.max(most, each));
    let beyond: Point = past.iter().map(|&each| graph.max(each, 0.0)).collect();
    // A sum of both sides would lose its slope on the face itself.
    let (outside, is_outside) = (length(graph, &beyond), graph.less(0.0, inside));
    let to_core = graph.select(is_outside, outside, inside);
    Ok(graph.sub(to_core, radius).into())
}

/// The way to `p` from the nearest point of a segment, and that point's share of the way from `a` to `b`.
fn project(graph: &mut Graph, p: &[Id], a: &[Id], b: &[Id]) -> (Point, Id) {
    let (to_p, to_b) = (minus(graph, p, a), minus(graph, b, a));
    let (along, whole) = (graph.dot(&to_p, &to_b), graph.dot(&to_b, &to_b));
    let share = graph.div_or_zero(along, whole);
    let share = graph.clamp(share, 0.0, 1.0);
    let back = graph.neg(share);
    (moved(graph, &to_p, &to_b, back), share)
}

/// The first argument, and then the others, all of one dimension.
fn points(call: &Call) -> Result<(Point, Vec<Point>)> {
    let p = point(call, 0, &[2, 3])?;
    let others = (1..call.positional.len()).map(|index| point(call, index, &[p.len()]));
    let others = others.collect::<Result<_>>()?;
    Ok((p, others))
}

pub(super) fn segment(call: &mut Call) -> Result<Value> {
    let (p, ends) = points(call)?;
    let (way, _) = project(call.graph, &p, &ends[0], &ends[1]);
    Ok(length(call.graph, &way).into())
}

pub(super) fn path(call: &mut Call) -> Result<Value> {
    let (p, mut corners) = points(call)?;
    if call.flag("smooth")? && corners.len() > 2 {
        corners = spline(call.graph, &corners)?;
    }
    let graph = &mut *call.graph;
    let (mut nearest, mut total) = (None, graph.number(0.0));
    for ends in corners.windows(2) {
        graph.spend(1)?;
        let ((way, share), span) =
            (project(graph, &p, &ends[0], &ends[1]), minus(graph, &ends[1], &ends[0]));
        let (square, span) = (graph.dot(&way, &way), length(graph, &span));
        let along = graph.mul_add(share, span, total);
        total = graph.add(total, span);
        nearest = Some(nearest.map_or((square, along), |(least, earlier)| {
            let is_nearer = graph.less(square, least);
            (graph.min(square, least), graph.select(is_nearer, along, earlier))
        }));
    }
    let (square, along) = nearest.expect("a path has two points");
    let share = graph.div_or_zero(along, total);
    // Rounding keeps it within 0..1 already, and this shows that to the bounds.
    let share = graph.max(0.0, share);
    Ok(Value::new(&[graph.sqrt(square), graph.min(1.0, share)]))
}

/// Points along a cubic Bézier curve between each two of `corners`. It halves the turn at each, and
/// its handles are a third of its own chord, so uneven spacing makes no loops.
fn spline(graph: &mut Graph, corners: &[Point]) -> Result<Vec<Point>> {
    let chords: Vec<_> = corners.windows(2).map(|ends| minus(graph, &ends[1], &ends[0])).collect();
    let directions: Vec<_> = chords.iter().map(|chord| unit(graph, chord)).collect();
    let tangent = |corner: usize| {
        let [before, after] = [corner.max(1) - 1, corner.min(chords.len() - 1)];
        let one = graph.number(1.0);
        let both = moved(graph, &directions[before], &directions[after], one);
        unit(graph, &both)
    };
    let tangents: Vec<_> = (0..corners.len()).map(tangent).collect();
    let mut points = vec![corners[0].clone()];
    for (index, chord) in chords.iter().enumerate() {
        graph.spend(1)?;
        let span = length(graph, chord);
        for t in (1..PIECES).map(|piece| piece as f64 / PIECES as f64) {
            let ease = graph.number(t * t * (3.0 - 2.0 * t));
            let mut point = moved(graph, &corners[index], chord, ease);
            for (end, weight) in
                [t * (1.0 - t) * (1.0 - t), t * t * (t - 1.0)].into_iter().enumerate()
            {
                let pull = graph.mul(span, weight);
                point = moved(graph, &point, &tangents[index + end], pull);
            }
            points.push(point);
        }
        points.push(corners[index + 1].clone());
    }
    Ok(points)
}

pub(super) fn bricks(call: &mut Call) -> Result<Value> {
    let (p, shift) = (point(call, 0, &[2])?, call.trailing(1, "shift")?);
    let graph = &mut *call.graph;
    let row = graph.floor(p[1]);
    // Not `%`, which a tile would snap to fit an odd number of rows, and so shear the wall.
    let half = graph.mul(row, 0.5);
    let pair = graph.floor(half);
    let is_odd = graph.mul_add(pair, -2.0, row);
    let along = graph.mul_add(shift, is_odd, p[0]);
    Ok(Value::new(&[fract(graph, [along]), fract(graph, [p[1]]), graph.floor(along), row]))
}
