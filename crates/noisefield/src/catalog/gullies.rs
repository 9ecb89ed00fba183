//! Gullies that branch, point by point: the idea of the erosion filters of Clay John, Fewes and Rune
//! Skovbo Johansen, that each octave's stripes follow the slope which the earlier ones left.
//!
//! ```text
//! for each octave:
//!     n      = the unit vector across the slope
//!     z      = Σ over a cell's corners c of weight(c) · exp(2πi · (n · (p − c) + random(c)))
//!     wave   = a triangle wave of z's angle, which fades where |z| is small and the stripes fork
//!     height += depth · |∇h| · mix(the last wave / 2, wave, room)
//!     slope  += the wave's own, which is ±n
//!     room   falls to 0 on this wave's crests and creases, where the slope jumps
//! ```
//!
//! The phase turns about nearby corners, so stripes keep their width as the slope turns. All of it is
//! arithmetic on `white` noise, so every pass serves it. The slope that steers takes n and the room
//! for constant, and so a normal needs only h's second derivatives.

use std::f64::consts::{FRAC_2_PI, PI, TAU};

use super::Value;
use super::call::Call;
use super::sources::unperiodic;
use crate::error::Result;
use crate::graph::{Graph, Id, Op, Variable, lattice_shift};
use crate::noise::Noise;
use crate::primitive::{Binary, Unary};

/// A wave's amplitude over its length, on a slope of 1.
const DEPTH: f64 = 0.14;
/// A gully's side turns the slope by this much of h's own.
const TURN: f64 = 0.7;
/// The |z|² at which a wave has half of its amplitude.
const FORK: f64 = 0.12;
/// Keeps these seeds away from those that people write on their sources.
const SEEDS: u32 = u32::from_be_bytes(*b"gull");

pub(super) fn gullies(call: &mut Call) -> Result<Value> {
    let ground = call.positional[0].scalar()?;
    let size = call.constant("size", "above 0", |size| (1e-30..1e30).contains(&size))?;
    let is_count = |count: f64| count.fract() == 0.0 && (1.0..=12.0).contains(&count);
    let octaves = call.constant("octaves", "a whole number from 1 to 12", is_count)? as usize;
    let strength = call.expression("strength")?;
    let graph = &mut *call.graph;

    let slope = [0, 1].map(|input| graph.insert(Op::Diff(Variable::Input(input)), &[ground]));
    let (mut uphill, steepness) = unit(graph, slope);
    let mut slope = uphill;
    let turn = graph.mul(strength, TURN);
    let [mut sum, mut wave, mut room] = [-0.0, 0.0, 1.0].map(|start| graph.number(start));
    for octave in 0..octaves {
        let across = [graph.neg(uphill[1]), uphill[0]];
        let length = size / f64::from(1 << octave);
        let [cos, sin] = phasor(graph, across, length, octave);
        let (side, square) = (graph.abs(sin), graph.dot(&[cos, sin], &[cos, sin]));
        let angle = graph.binary(Binary::Atan2, side, cos);
        let triangle = graph.mul_add(angle, -FRAC_2_PI, 1.0);
        // (1 + FORK) · |z|² / (|z|² + FORK), in a form whose bounds are tight.
        let divisor = graph.add(square, FORK);
        let fade = graph.div(FORK * (1.0 + FORK), divisor);
        let fade = graph.sub(1.0 + FORK, fade);
        let (own, last) = (graph.mul(triangle, fade), graph.mul(wave, 0.5));
        wave = if octave == 0 { own } else { graph.mix(last, own, room) };
        sum = graph.mul_add(wave, DEPTH * length, sum);

        let (rises, step) = (graph.less(sin, 0.0), graph.mul(turn, room));
        let back = graph.neg(step);
        let step = graph.select(rises, step, back);
        slope = [0, 1].map(|axis| graph.mul_add(across[axis], step, slope[axis]));
        uphill = unit(graph, slope).0;
        let near = graph.mul(side, 2.0);
        let near = graph.min(near, 1.0);
        let [earlier, own] = [room, near].map(|share| ease_out(graph, share));
        room = if octave == 0 { own } else { graph.mul(earlier, own) };
    }
    let depth = graph.mul(steepness, strength);
    Ok(graph.mul_add(sum, depth, ground).into())
}

/// A vector's direction, or 0, and its length.
fn unit(graph: &mut Graph, vector: [Id; 2]) -> ([Id; 2], Id) {
    let square = graph.dot(&vector, &vector);
    let length = graph.sqrt(square);
    (vector.map(|part| graph.div_or_zero(part, length)), length)
}

/// 1 − (1 − t)².
fn ease_out(graph: &mut Graph, t: Id) -> Id {
    let rest = graph.sub(1.0, t);
    let square = graph.mul(rest, rest);
    graph.sub(1.0, square)
}

/// The two parts of z, for waves of this `length` that run `across`.
fn phasor(graph: &mut Graph, across: [Id; 2], length: f64, octave: usize) -> [Id; 2] {
    // Along each axis, for the cell's two ends: the lattice point, its weight, and the phase from it.
    let [xs, ys] = [0, 1].map(|axis| {
        let input = graph.input(axis);
        let place = graph.mul_add(input, 1.0 / length, lattice_shift(octave + 1, axis));
        let place = graph.insert(Op::Cells, &[place]);
        let cell = graph.floor(place);
        let (fraction, rate) = (graph.sub(place, cell), graph.mul(across[axis], TAU));
        let (weight, phase) = (graph.hermite(fraction), graph.mul(fraction, rate));
        let far = [graph.add(cell, 1.0), weight, graph.sub(phase, rate)];
        [[cell, graph.sub(1.0, weight), phase], far]
    });
    let mut sums = [graph.number(-0.0); 2];
    for (x, y) in [(xs[0], ys[0]), (xs[1], ys[0]), (xs[0], ys[1]), (xs[1], ys[1])] {
        let white = Noise::White(Default::default());
        let random = unperiodic(graph, white, &[x[0], y[0]], SEEDS + octave as u32);
        let random = graph.source(&random);
        let random = graph.insert(Op::Hold, &[random]);
        let (weight, phase) = (graph.mul(x[1], y[1]), graph.add(x[2], y[2]));
        let phase = graph.mul_add(random, PI, phase);
        for (sum, op) in sums.iter_mut().zip([Unary::Cos, Unary::Sin]) {
            let part = graph.unary(op, phase);
            *sum = graph.mul_add(weight, part, *sum);
        }
    }
    sums
}
