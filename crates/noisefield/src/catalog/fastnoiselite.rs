//! Puts FastNoiseLite's frequency, skew, rotation and fractals around its kernels. Every sum and
//! product keeps that library's order.
//!
//! The octaves are written out, since a loop's variables are 32-bit even under `precision double`.

use super::Value;
use super::call::Call;
use super::fractals::octave_count;
use crate::error::Result;
use crate::graph::{Graph, Id, SourceNode, padded};
use crate::noise::{FastNoiseLite, FastNoiseLiteWarp, Noise, Options};

#[derive(Clone, Copy, PartialEq)]
enum Fractal {
    None,
    Fbm,
    Ridged,
    PingPong,
}

#[derive(Clone, Copy, PartialEq)]
enum Rotation {
    None,
    Xy,
    Xz,
}

/// The options that both functions have.
struct Shared {
    /// The kernel at the position as written, in the first octave.
    first: SourceNode,
    frequency: Id,
    octaves: u32,
    lacunarity: Id,
    gain: Id,
    /// The first octave's amplitude, with which all of them add up to 1.
    share: Id,
    rotation: Rotation,
}

impl Shared {
    fn read(call: &mut Call, first: SourceNode) -> Result<Self> {
        call.constant("octaves", "a whole number", |count| count.fract() == 0.0)?;
        let (octaves, gain) = (octave_count(call)? as u32, call.expression("gain")?);
        let ratio = call.graph.abs(gain);
        let (mut total, mut amplitude) = (call.graph.number(1.0), ratio);
        for _ in 1..octaves {
            total = call.graph.add(total, amplitude);
            amplitude = call.graph.mul(amplitude, ratio);
        }
        Ok(Self {
            first,
            frequency: call.expression("frequency")?,
            octaves,
            lacunarity: call.expression("lacunarity")?,
            gain,
            share: call.graph.div(1.0, total),
            rotation: call.word("rotation", &[Rotation::None, Rotation::Xy, Rotation::Xz])?,
        })
    }

    fn position(&self) -> &[Id] {
        &self.first.coordinates[..self.first.dimensions()]
    }

    /// Each octave has the next seed.
    fn octave(&self, graph: &mut Graph, noise: Noise, octave: u32, position: &[Id]) -> Id {
        let salt = graph.literal(self.first.salt).expect("`seed=` is a constant") as u32;
        let salt = graph.number(salt.wrapping_add(octave).into());
        let mut node = SourceNode { coordinates: padded(position), salt, ..self.first };
        node.source.noise = noise;
        graph.source(&node)
    }

    /// The position on the kernel's own lattice.
    fn transformed(&self, graph: &mut Graph, position: &[Id], is_simplex: bool) -> Vec<Id> {
        match (position, self.rotation) {
            (&[x, y], _) if is_simplex => {
                let root = if graph.double { 3f64.sqrt() } else { 3f32.sqrt().into() };
                let sum = graph.add(x, y);
                let skew = graph.mul(sum, (root - 1.0) / 2.0);
                vec![graph.add(x, skew), graph.add(y, skew)]
            }
            (&[x, y, z], Rotation::None) if is_simplex => {
                let flat = graph.add(x, y);
                let sum = graph.add(flat, z);
                let mirror = graph.mul(sum, 2.0 / 3.0);
                position.iter().map(|&coordinate| graph.sub(mirror, coordinate)).collect()
            }
            (&[x, y, z], Rotation::Xy) => {
                let ([skew, sink], z) = tilt(graph, [x, y], z);
                let (step, y) = (graph.sub(skew, sink), graph.add(y, skew));
                vec![graph.add(x, step), graph.sub(y, sink), z]
            }
            (&[x, y, z], Rotation::Xz) => {
                let ([skew, sink], y) = tilt(graph, [x, z], y);
                let step = graph.sub(skew, sink);
                vec![graph.add(x, step), y, graph.add(z, step)]
            }
            _ => position.to_vec(),
        }
    }
}

/// Turns the axis `up` onto the lattice's diagonal. Gives what to add to and to take from both axes
/// of the plane, and the new `up`.
fn tilt(graph: &mut Graph, [a, b]: [Id; 2], up: Id) -> ([Id; 2], Id) {
    const UNSKEW: f64 = 0.211_324_865_405_187;
    const THIRD_ROOT: f64 = 0.577_350_269_189_626;
    let sum = graph.add(a, b);
    let (skew, sink) = (graph.mul(sum, -UNSKEW), graph.mul(up, THIRD_ROOT));
    ([skew, sink], graph.mul_add(sum, THIRD_ROOT, sink))
}

fn scaled(graph: &mut Graph, position: &[Id], factor: Id) -> Vec<Id> {
    position.iter().map(|&coordinate| graph.mul(coordinate, factor)).collect()
}

pub(super) fn noise(call: &mut Call, noise: FastNoiseLite, first: SourceNode) -> Result<Value> {
    use Fractal::{Fbm, PingPong, Ridged};

    let shared = Shared::read(call, first)?;
    let fractal = call.word("fractal", &[Fractal::None, Fbm, Ridged, PingPong])?;
    let weighting = call.expression("weighted_strength")?;
    let turns = call.expression("ping_pong_strength")?;
    let graph = &mut *call.graph;
    let position = scaled(graph, shared.position(), shared.frequency);
    let mut position = shared.transformed(graph, &position, noise.is_simplex());
    if fractal == Fractal::None {
        return Ok(shared.octave(graph, first.source.noise, 0, &position).into());
    }

    // Doubling rounds nothing, so each octave may scale the first one's position, which is quicker.
    let (start, doubles) = (position.clone(), graph.literal(shared.lacunarity) == Some(2.0));
    let (mut sum, mut amplitude) = (graph.number(0.0), shared.share);
    for octave in 0..shared.octaves {
        let value = shared.octave(graph, first.source.noise, octave, &position);
        // The octave's signal, from −1 to 1, and how high it lies, from 0 to 1.
        let (signal, level) = match fractal {
            Ridged => {
                let size = graph.abs(value);
                (graph.mul_add(size, -2.0, 1.0), graph.sub(1.0, size))
            }
            PingPong => {
                let raised = graph.add(value, 1.0);
                let phase = graph.mul(raised, turns);
                let level = ping_pong(graph, phase);
                let centred = graph.sub(level, 0.5);
                (graph.mul(centred, 2.0), level)
            }
            _ => {
                let raised = graph.add(value, 1.0);
                let raised = if position.len() == 2 { graph.min(raised, 2.0) } else { raised };
                (value, graph.mul(raised, 0.5))
            }
        };
        let term = graph.mul(signal, amplitude);
        sum = graph.add(sum, term);
        // Without weighting the factor is exactly 1, and the amplitude the same everywhere.
        if graph.literal(weighting) != Some(0.0) {
            let shortfall = graph.sub(level, 1.0);
            let factor = graph.mul_add(weighting, shortfall, 1.0);
            amplitude = graph.mul(amplitude, factor);
        }
        amplitude = graph.mul(amplitude, shared.gain);
        position = if doubles {
            let factor = graph.number((2u64 << octave) as f64);
            scaled(graph, &start, factor)
        } else {
            scaled(graph, &position, shared.lacunarity)
        };
    }
    Ok(sum.into())
}

/// A triangle wave from 0 up to 1 and back. Below 0 the library has a sawtooth from 0 down to −2.
fn ping_pong(graph: &mut Graph, phase: Id) -> Id {
    let size = graph.abs(phase);
    let turns = graph.mul(size, 0.5);
    let whole = graph.floor(turns);
    let part = graph.sub(turns, whole);
    let rising = graph.mul(part, 2.0);
    let (falling, sawtooth) = (graph.sub(2.0, rising), graph.neg(rising));
    // The sawtooth is never below the phase. Saying so keeps the bounds tight.
    let (triangle, sawtooth) = (graph.min(rising, falling), graph.max(sawtooth, phase));
    let is_negative = graph.less(phase, 0.0);
    graph.select(is_negative, sawtooth, triangle)
}

pub(super) fn warp(call: &mut Call, warp: FastNoiseLiteWarp, first: SourceNode) -> Result<Value> {
    let shared = Shared::read(call, first)?;
    let (octaves, is_progressive) =
        [(1, false), (shared.octaves, true), (shared.octaves, false)][call.choice("fractal")?];
    let amplitude = call.expression("amplitude")?;
    let graph = &mut *call.graph;
    let (mut amplitude, mut frequency) = (graph.mul(amplitude, shared.share), shared.frequency);
    let mut moved = shared.position().to_vec();
    for octave in 0..octaves {
        let from = if is_progressive { &moved } else { shared.position() };
        let position = shared.transformed(graph, from, warp.is_simplex());
        let position = scaled(graph, &position, frequency);
        let reach = graph.mul(amplitude, f64::from(warp.scale(position.len())));
        for (axis, coordinate) in moved.iter_mut().enumerate() {
            let noise = Noise::FastNoiseLiteWarp(warp.along(axis));
            let push = shared.octave(graph, noise, octave, &position);
            *coordinate = graph.mul_add(push, reach, *coordinate);
        }
        amplitude = graph.mul(amplitude, shared.gain);
        frequency = graph.mul(frequency, shared.lacunarity);
    }
    Ok(Value::new(&moved))
}
