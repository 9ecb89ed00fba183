//! Lowers reads of images, and the functions that work on a whole area.

use super::call::{Argument, Call, check_constant};
use super::sources::unperiodic;
use super::value::Value;
use crate::error::{Error, Result};
use crate::graph::{Area, Graph, Id, Op, RasterNode};
use crate::noise::white::White;
use crate::noise::{Noise, Options};
use crate::primitive::Binary;
use crate::raster::{Edge, Filter, Method, Read};

/// The most rasters that a recipe may write, which also limits how deep passes recurse.
const MAX_WRITTEN: usize = 100;

/// The steps in the table of `quantile`, and in that of `uniform`, which searches it at each sample.
const FINE_STEPS: u16 = 4096;
const SEARCHED_STEPS: u16 = 256;

/// A read of the image whose channels are the rasters in `planes`.
pub(super) fn image(call: &mut Call, planes: Value) -> Result<Value> {
    let filter = call.word("filter", &[Filter::Nearest, Filter::Linear, Filter::Cubic])?;
    let edge = call.word("edge", &[Edge::Clamp, Edge::Repeat, Edge::Mirror, Edge::Zero])?;
    let shares_edges = call.flag("shared_edges")?;
    let read = Read { edges: [edge; 2], shares_edges, ..Read::new(filter) };
    let (point, graph) = (call.components()?, &mut *call.graph);
    let Op::Raster(RasterNode::Image { number, .. }) = graph.node(planes.components()[0]).op else {
        unreachable!("an image's name stands for its rasters")
    };
    let size = graph.images[usize::from(number)].size();
    // To the centre of the first pixel, or for the nearest one to its low edge.
    let shift = match (filter == Filter::Nearest, shares_edges) {
        (false, false) => -0.5,
        (true, true) => 0.5,
        _ => -0.0,
    };
    let [u, v] = [0, 1].map(|axis| {
        // Wrapping here keeps the digits of a far coordinate, and lets a tile snap it.
        let within = match (edge, point.components()[axis]) {
            (Edge::Repeat, at) => graph.binary(Binary::Mod, at, 1.0),
            (Edge::Mirror, at) => graph.binary(Binary::Mod, at, 2.0),
            (_, at) => at,
        };
        graph.mul_add(within, (size[axis] - usize::from(shares_edges)).max(1) as f64, shift)
    });
    planes.try_map(|plane| Ok(graph.insert(Op::Read(read), &[u, v, plane])))
}

pub(super) fn blur(call: &mut Call) -> Result<Value> {
    let sigma = amount(call, "sigma", call.positional[1])?;
    let read = Read { is_limited: true, ..Read::new(Filter::Cubic) };
    map(call, Method::Blur, &[sigma], read)
}

pub(super) fn distance_to(call: &mut Call) -> Result<Value> {
    map(call, Method::Distance, &[], Read::new(Filter::Linear))
}

pub(super) fn occlusion(call: &mut Call) -> Result<Value> {
    let radius = optional_amount(call, "radius")?;
    map(call, Method::Occlusion, &[radius], Read::new(Filter::Linear))
}

pub(super) fn flow(call: &mut Call) -> Result<Value> {
    let arguments = [sea(call)?, flat_option(call, "rain")?];
    map(call, Method::Flow, &arguments, Read::new(Filter::Linear))
}

pub(super) fn lakes(call: &mut Call) -> Result<Value> {
    let (sea, read) = (sea(call)?, Read { edges: [Edge::Dry; 2], ..Read::new(Filter::Nearest) });
    let levels = map(call, Method::Lakes, &[sea], read)?;
    combine(call, Binary::Max, levels)
}

pub(super) fn erode(call: &mut Call) -> Result<Value> {
    let offset = call.given("seed").map_or(Ok(0), |seed| call.seed("seed", seed))?;
    // As a noise, so that it follows the field's seed and `reseed`.
    let place = call.graph.number(0.0);
    let seed = unperiodic(call.graph, Noise::White(White), &[place], offset);
    let arguments = [
        sea(call)?,
        flat_option(call, "hardness")?,
        optional_amount(call, "strength")?,
        optional_amount(call, "talus")?,
        call.graph.source(&seed),
    ];
    let changes = map(call, Method::Erode, &arguments, Read::new(Filter::Cubic))?;
    combine(call, Binary::Add, changes)
}

pub(super) fn quantile(call: &mut Call) -> Result<Value> {
    let share = call.positional[1];
    let known = call.graph.constant(share.scalar()?)?;
    let is_share = |value| (0.0..=1.0).contains(&value);
    let share = check_constant("share", share.span, known, "from 0 to 1", is_share)?;
    let place = call.graph.number(share * f64::from(FINE_STEPS));
    call.value(0)?.try_map(|field| {
        let table = table(call, field, FINE_STEPS)?;
        Ok(entry(call.graph, table, place, Filter::Linear))
    })
}

/// A binary search of the table, and a straight line between the two entries that it finds.
pub(super) fn uniform(call: &mut Call) -> Result<Value> {
    call.value(0)?.try_map(|field| {
        let (table, graph) = (table(call, field, SEARCHED_STEPS)?, &mut *call.graph);
        let mut index = graph.number(0.0);
        for bit in (0..SEARCHED_STEPS.ilog2()).rev() {
            let further = graph.add(index, f64::from(1 << bit));
            let there = entry(graph, table, further, Filter::Nearest);
            let is_below = graph.less(field, there);
            index = graph.select(is_below, index, further);
        }
        let [low, high] =
            [index, graph.add(index, 1.0)].map(|at| entry(graph, table, at, Filter::Nearest));
        let (above, width) = (graph.sub(field, low), graph.sub(high, low));
        let part = graph.div_or_zero(above, width);
        // With the limits first, a value that is in the table keeps its slope.
        let raised = graph.max(0.0, part);
        let part = graph.min(1.0, raised);
        let rank = graph.add(index, part);
        Ok(graph.div(rank, f64::from(SEARCHED_STEPS)))
    })
}

/// Computes a raster of each component of the first argument, and reads it at x and y.
fn map(call: &mut Call, method: Method, arguments: &[Id], read: Read) -> Result<Value> {
    let area = area(call)?.ok_or_else(|| {
        Error::recipe(call.span, format!("`{}` needs an `area` to work on", call.name))
            .with_help("declare one above this line, as in `area x=0..8, y=0..8, size=513`")
    })?;
    let [u, v] = [0, 1].map(|axis| {
        let input = call.graph.input(axis);
        let from_origin = call.graph.sub(input, area.origin[axis]);
        call.graph.div(from_origin, area.cell())
    });
    let fields = flat(call, call.positional[0])?;
    if let (count @ 2.., false) = (fields.components().len(), method == Method::Blur) {
        let message = format!("`{}` needs a number here, not a vector of {count}", call.name);
        return Err(Error::recipe(call.positional[0].span, message).with_help(
            "a picture that is saved in colour reads as a vector, even if it looks grey: \
             pick a channel, as in `mask(u, v).r`",
        ));
    }
    fields.try_map(|field| {
        let raster = raster(call, method, area.size, &[&[field], arguments].concat())?;
        Ok(call.graph.insert(Op::Read(read), &[u, v, raster]))
    })
}

/// `op` of what was `read` and the first argument, which fractals leave alone as they do the raster.
fn combine(call: &mut Call, op: Binary, read: Value) -> Result<Value> {
    let result = Value::zip([read, call.value(0)?], call.span, |[read, ground]| {
        let both = call.graph.binary(op, read, ground);
        call.graph.insert(Op::Hold, &[both])
    });
    Ok(result?.colored(false))
}

fn table(call: &mut Call, field: Id, steps: u16) -> Result<Id> {
    let area = area(call)?;
    if area.is_some() {
        flat(call, call.positional[0])?;
    }
    raster(call, Method::Quantiles(steps + 1), area.map_or(0, |area| area.size), &[field])
}

fn entry(graph: &mut Graph, table: Id, place: Id, filter: Filter) -> Id {
    let row = graph.number(0.0);
    graph.insert(Op::Read(Read::new(filter)), &[place, row, table])
}

fn raster(call: &mut Call, method: Method, size: u32, arguments: &[Id]) -> Result<Id> {
    let (node, before) =
        (RasterNode::Computed { method, size, wraps: [false; 2] }, call.graph.len());
    let id = call.graph.insert(Op::Raster(node), arguments);
    call.graph.written_rasters += call.graph.len() - before;
    if call.graph.written_rasters > MAX_WRITTEN {
        let message = format!("the recipe passes the limit of {MAX_WRITTEN} functions of an area");
        return Err(Error::limit(call.span, message));
    }
    Ok(id)
}

/// The recipe's area, at the call's own `size` if it has one.
fn area(call: &mut Call) -> Result<Option<Area>> {
    let (size, span) =
        (call.constant("size", "a number", f64::is_finite)?, call.option("size").span);
    match call.graph.area {
        area if size == 0.0 => Ok(area),
        area => area.map(|area| area.with_size(size, span)).transpose(),
    }
}

/// An argument that is evaluated on the lattice.
fn flat(call: &Call, argument: Argument) -> Result<Value> {
    let value = argument.value()?;
    let inputs = value.components().iter().fold(0, |all, &id| all | call.graph.node(id).inputs);
    let input = match inputs >> 2 {
        0 => return Ok(value),
        0b10 => "t",
        _ => "z",
    };
    let message = format!("`{}` works on a flat, still area, but this uses `{input}`", call.name);
    Err(Error::recipe(argument.span, message)
        .with_help(format!("take one slice of it, as in `at(…, {input}=0)`")))
}

fn flat_option(call: &mut Call, name: &str) -> Result<Id> {
    let option = call.option(name);
    flat(call, option)?;
    option.scalar()
}

/// An argument that is one number for the whole area.
fn steady(call: &Call, name: &str, argument: Argument) -> Result<Id> {
    let id = argument.scalar()?;
    if call.graph.node(id).inputs != 0 {
        return Err(Error::recipe(argument.span, format!("`{name}` must be the same everywhere"))
            .with_help("use numbers, params and `quantile`, but no input"));
    }
    Ok(id)
}

fn sea(call: &mut Call) -> Result<Id> {
    let option = call.option("sea");
    steady(call, "sea", option)
}

/// A steady argument that may not be negative.
fn amount(call: &mut Call, name: &str, argument: Argument) -> Result<Id> {
    let id = steady(call, name, argument)?;
    if let known @ Some(_) = call.graph.constant(id)? {
        let is_amount = |value| (0.0..f64::INFINITY).contains(&value);
        check_constant(name, argument.span, known, "0 or more", is_amount)?;
    }
    Ok(id)
}

fn optional_amount(call: &mut Call, name: &str) -> Result<Id> {
    let option = call.option(name);
    amount(call, name, option)
}
