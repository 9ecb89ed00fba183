//! Fractals, octave by octave.

use super::hash::{GOLDEN, Vector, dot, mix};
use super::maths::{STEP, ease};
use super::tree::{Call, Expr};

pub const FRACTALS: [&str; 6] = ["fbm", "ridged", "billow", "pingpong", "multifractal", "eroded"];

#[derive(Clone, Copy)]
pub struct Octave {
    pub frequency: f64,
    pub angle: f64,
    /// Its number, or 0 if it gets no seed and shift of its own.
    ordinal: usize,
    /// How many fractals deep its expression is.
    level: u32,
    /// Added to the sources' coordinates, for slopes by the cell.
    pub probe: Vector,
}

/// An odd number of 1024ths, from the multiples of a prime's square root.
pub fn shift(ordinal: usize, axis: usize) -> f64 {
    let spread = (ordinal as f64 * f64::sqrt([2.0, 3.0, 5.0, 7.0][axis])).fract();
    ((64.0 + 384.0 * spread).floor() + 0.5) / 512.0
}

impl Octave {
    pub fn shift(&self, axis: usize) -> f64 {
        if self.ordinal == 0 { 0.0 } else { shift(self.ordinal, axis) }
    }

    pub fn salt(&self, salt: u32) -> u32 {
        let key = (self.ordinal as u32 + 32 * self.level).wrapping_mul(GOLDEN);
        if self.ordinal == 0 { salt } else { mix(salt.wrapping_add(key)) }
    }
}

fn level(expression: &Expr) -> u32 {
    let Expr::Call(call) = expression else { return 0 };
    match call.name.as_str() {
        name if FRACTALS.contains(&name) => 1 + level(&call.arguments[0]),
        name if name == "hold" || call.get("period").is_some() => 0,
        _ => call.arguments.iter().map(level).max().unwrap(),
    }
}

/// `option` gives one of the call's, and `octave` its expression in one octave.
pub fn evaluate(call: &Call, option: impl Fn(&str) -> f64, octave: impl Fn(Octave) -> f64) -> f64 {
    let body = &call.arguments[0];
    let (count, persistence) = (option("octaves"), option("persistence"));
    let frequency = |index: usize| option("lacunarity").powi(index as i32);
    let noise = |index: usize, probe: Vector| {
        let ordinal = if call.word("decorrelate") == "true" { index } else { 0 };
        octave(Octave {
            frequency: frequency(index),
            angle: option("rotate") * index as f64,
            ordinal,
            level: level(body),
            probe,
        })
    };
    let indices = 0..count.ceil() as usize;
    let whole = |index: usize| (count - index as f64).min(1.0);
    let share =
        |index| whole(index) * ease(2.0 - 4.0 * option("footprint").abs() * frequency(index));
    let normalize = call.word("normalize");

    if call.name == "multifractal" {
        let (kind, offset, gain) = (call.word("kind"), option("offset"), option("gain"));
        let octaves = indices.clone().map(|index| (noise(index, [0.0; 4]), share(index)));
        let total = musgrave(kind, octaves, persistence, offset, gain);
        // The most is reached with every octave at its best, and every sign in its favour.
        let is_ridged = kind == "ridged";
        let best = indices.map(|index| (f64::from(!is_ridged || offset < 0.5), whole(index)));
        let offset = if is_ridged { offset } else { offset.abs() };
        return total
            / if normalize == "none" {
                1.0
            } else {
                musgrave(kind, best, persistence.abs(), offset, gain.abs())
            };
    }

    let (mut total, mut slope) = (0.0, [0.0; 4]);
    for index in indices.clone() {
        let here = noise(index, [0.0; 4]);
        let signal = match call.name.as_str() {
            "ridged" => 1.0 - 2.0 * here.abs(),
            "billow" => 2.0 * here.abs() - 1.0,
            "pingpong" => {
                1.0 - 2.0 * (((here + 1.0) * option("strength")).rem_euclid(2.0) - 1.0).abs()
            }
            "eroded" => {
                for (axis, slope) in slope.iter_mut().enumerate() {
                    let moved =
                        |step| noise(index, std::array::from_fn(|a| step * f64::from(a == axis)));
                    *slope += (moved(STEP) - moved(-STEP)) / (2.0 * STEP);
                }
                here / (1.0 + option("erosion").max(0.0) * dot(slope, slope))
            }
            _ => here,
        };
        total += persistence.powi(index as i32) * share(index) * signal;
    }
    let amplitudes = indices.map(|index| persistence.abs().powi(index as i32) * whole(index));
    match normalize {
        "range" => total / amplitudes.sum::<f64>(),
        "variance" => total / amplitudes.fold(0.0, f64::hypot),
        _ => total,
    }
}

/// Each octave is its noise, and how much of it counts.
fn musgrave(
    kind: &str,
    octaves: impl Iterator<Item = (f64, f64)>,
    persistence: f64,
    offset: f64,
    gain: f64,
) -> f64 {
    let (mut total, mut weight) = (f64::from(kind == "multiplicative"), 1.0);
    for (index, (noise, share)) in octaves.enumerate() {
        let amplitude = persistence.powi(index as i32);
        let raised = amplitude * (noise + offset);
        match kind {
            "multiplicative" => total *= 1.0 + share * (amplitude * noise + offset - 1.0),
            "hetero" => {
                total += share * weight * raised;
                weight = total;
            }
            "hybrid" => {
                total += share * weight * raised;
                weight = (weight * gain * raised).clamp(0.0, 1.0);
            }
            "ridged" => {
                let ridge = weight * (offset - noise.abs()).powi(2);
                total += share * amplitude * ridge;
                weight = (gain * ridge).clamp(0.0, 1.0);
            }
            _ => panic!("the model lacks the kind {kind}"),
        }
    }
    total
}
