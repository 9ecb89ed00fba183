//! Lowers the functions of a whole expression. Most only leave a node for `Graph::resolve`.

use super::Value;
use super::call::Call;
use super::fractals::octave_count;
use super::sources::unperiodic;
use crate::error::{Error, Result};
use crate::graph::{
    Fractal, Graph, INPUTS, Id, Normalize, Octaves, Op, Variable, Variant, lattice_shift,
};
use crate::noise::perlin::Perlin;
use crate::noise::{Fade, Noise, mix};

/// Wraps each component of the first argument in `op`, which also gets `settings`.
pub(super) fn wrap(call: &mut Call, op: Op, settings: &[Id]) -> Result<Value> {
    call.each(|graph, [id]| graph.insert(op, &[&[id], settings].concat()))
}

pub(super) fn at(call: &mut Call) -> Result<Value> {
    let mut inputs = [0, 1, 2, 3].map(|input| call.graph.input(input));
    for (input, name) in inputs.iter_mut().zip(INPUTS) {
        *input = call.given(name).map_or(Ok(*input), |given| given.scalar())?;
    }
    wrap(call, Op::At, &inputs)
}

pub(super) fn warp(call: &mut Call) -> Result<Value> {
    /// Keeps a warp's seeds away from those that people write on their sources.
    const SEEDS: u32 = u32::from_be_bytes(*b"warp");
    let (amount, frequency) = (call.expression("amount")?, call.expression("frequency")?);
    let offset = call.given("seed").map_or(Ok(0), |seed| call.seed("seed", seed))?;
    let fractal = Fractal {
        variant: Variant::Fbm,
        octaves: Octaves {
            count: octave_count(call)?,
            lacunarity: 2.0,
            angle: 0.0,
            decorrelate: true,
        },
        persistence: call.graph.number(0.5),
        normalize: Normalize::Range,
        footprint: None,
    };
    let used =
        call.value(0)?.components().iter().fold(0, |mask, &id| mask | call.graph.node(id).inputs);
    let used: Vec<usize> = (0..3).filter(|input| used >> input & 1 == 1).collect();
    let graph = &mut *call.graph;
    let mut inputs = [0, 1, 2, 3].map(|input| graph.input(input));
    let plain = inputs;
    for &moved in &used {
        // Each axis has a lattice of its own, so that no point is left unmoved by all of them.
        let coordinate = |&input: &usize| {
            graph.mul_add(plain[input], frequency, lattice_shift(moved + 1, input))
        };
        let coordinates: Vec<_> = used.iter().map(coordinate).collect();
        let seed = mix(offset ^ SEEDS).wrapping_add(moved as u32);
        let noise = unperiodic(graph, Noise::Perlin(Perlin(Fade::Quintic)), &coordinates, seed);
        let noise = graph.source(&noise);
        let displacement = graph.fractal(noise, &fractal)?;
        let scaled = graph.mul(amount, displacement);
        inputs[moved] = graph.add(plain[moved], scaled);
    }
    wrap(call, Op::At, &inputs)
}

pub(super) fn reseed(call: &mut Call) -> Result<Value> {
    let offset = call.seed("n", call.positional[1])?;
    wrap(call, Op::Reseed(offset), &[])
}

/// Whether a tile can have this size along an input. 0 leaves the input alone.
pub(crate) fn tile_size(size: f64) -> bool {
    size == 0.0 || (size > 0.0 && (size as f32).is_normal())
}

pub(super) fn tile(call: &mut Call) -> Result<Value> {
    if INPUTS.iter().all(|name| call.given(name).is_none()) {
        return Err(Error::recipe(call.span, "`tile` needs a size along `x`, `y`, `z` or `t`")
            .with_help("write `tile(e, x=8, y=8)`"));
    }
    let mut sizes = [Id::default(); 4];
    for (size, name) in sizes.iter_mut().zip(INPUTS) {
        let value = call.constant(name, "a size above 0, or 0 for none", tile_size)?;
        *size = call.graph.number(value);
    }
    wrap(call, Op::Tile, &sizes)
}

/// The inputs that the arguments after the first name.
fn inputs_named(call: &Call) -> Result<Vec<u8>> {
    let inputs = call.positional[1..].iter().map(|argument| {
        match argument.scalar().map(|id| call.graph.node(id).op) {
            Ok(Op::Input(input)) => Ok(input),
            _ => Err(Error::recipe(argument.span, "a derivative is taken by `x`, `y`, `z` or `t`")
                .with_help(format!("write `{}`", call.example))),
        }
    });
    inputs.collect()
}

fn slope(graph: &mut Graph, id: Id, input: u8) -> Id {
    graph.insert(Op::Diff(Variable::Input(input)), &[id])
}

pub(super) fn diff(call: &mut Call) -> Result<Value> {
    let mut inputs = inputs_named(call)?;
    // One order for both, so that `diff(e, x, y)` has the bits of `diff(e, y, x)`.
    inputs.sort_unstable();
    let slopes =
        call.each(|graph, [id]| inputs.iter().fold(id, |id, &input| slope(graph, id, input)))?;
    Ok(slopes.colored(false))
}

pub(super) fn gradient(call: &mut Call) -> Result<Value> {
    let id = call.positional[0].scalar()?;
    let inputs = if call.positional.len() == 1 { vec![0, 1] } else { inputs_named(call)? };
    Ok(Value::new(
        &inputs.into_iter().map(|input| slope(call.graph, id, input)).collect::<Vec<_>>(),
    ))
}

pub(super) fn normal(call: &mut Call) -> Result<Value> {
    let (id, height) = (call.positional[0].scalar()?, call.expression("height")?);
    let graph = &mut *call.graph;
    let (surface_down, one) = (graph.neg(height), graph.number(1.0));
    let [x, y] = [0, 1].map(|input| {
        let rise = slope(graph, id, input);
        graph.mul(surface_down, rise)
    });
    let square = graph.dot(&[x, y, one], &[x, y, one]);
    let length = graph.sqrt(square);
    let normal = [x, y, one].map(|component| graph.div(component, length));
    graph.normals.insert(normal.into());
    Ok(Value::new(&normal))
}

pub(super) fn curl(call: &mut Call) -> Result<Value> {
    let potential = call.value(0)?;
    let graph = &mut *call.graph;
    match *potential.components() {
        [stream] => {
            let (by_x, by_y) = (slope(graph, stream, 0), slope(graph, stream, 1));
            Ok(Value::new(&[by_y, graph.neg(by_x)]))
        }
        [x, y, z] => Ok(Value::new(&[(1, 2), (2, 0), (0, 1)].map(|(a, b): (u8, u8)| {
            let component = |index: u8| [x, y, z][usize::from(index)];
            let (forward, back) = (slope(graph, component(b), a), slope(graph, component(a), b));
            graph.sub(forward, back)
        }))),
        ref other => {
            let message =
                format!("`curl` takes a number or a vector of 3, not a vector of {}", other.len());
            Err(Error::recipe(call.positional[0].span, message))
        }
    }
}
