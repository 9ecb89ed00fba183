//! How far a field that loops in time goes before it repeats in space.

use super::Field;
use crate::graph::{Index, Operation};
use crate::primitive::{Binary, Unary};

/// What is known of an instruction's result.
#[derive(Clone, Copy, Default)]
struct Trend {
    constant: Option<f64>,
    /// The steady part of its slope by x, y and z. What bends or wraps adds none.
    slopes: [f64; 3],
    has_time: bool,
}

impl Field {
    /// The shortest distance along x, y and z after which a noise that drifts in time repeats, or
    /// infinity. A drift can only loop if the noise repeats after the distance that it has drifted,
    /// so tiling in `t` makes these finite.
    ///
    /// ```
    /// let drift = noisefield::Field::parse("perlin(2 * x + t, y)")?;
    /// assert_eq!(drift.repeats(), [f64::INFINITY; 3]);
    /// let looped = drift.tiled([0.0, 0.0, 0.0, 10.0])?;
    /// assert_eq!(looped.repeats(), [5.0, f64::INFINITY, f64::INFINITY]);
    /// # Ok::<(), noisefield::Error>(())
    /// ```
    pub fn repeats(&self) -> [f64; 3] {
        let mut shortest = [f64::INFINITY; 3];
        let mut trends: Vec<Trend> = Vec::new();
        for instruction in &self.compiled.program.instructions {
            let of = |index: Index| trends[index as usize];
            let constant = |value| Trend { constant: Some(value), ..Trend::default() };
            trends.push(match instruction.operation {
                Operation::Constant(value) => constant(value),
                Operation::Param(index) => constant(self.params[index as usize].value),
                Operation::Input(input) => Trend {
                    constant: None,
                    slopes: [0, 1, 2].map(|axis| f64::from(axis == input)),
                    has_time: input == 3,
                },
                Operation::ToF64(a) | Operation::ToF32(a) => of(a),
                Operation::Unary(op, a) => Trend {
                    constant: of(a).constant.map(|a| op.apply_f64(a)),
                    slopes: of(a).slopes.map(|slope| if op == Unary::Neg { -slope } else { 0.0 }),
                    ..of(a)
                },
                Operation::Binary(op, a, b) => binary(op, of(a), of(b)),
                Operation::Select(..) | Operation::Read(_) => Trend::default(),
                Operation::Source(ref call) => {
                    for (&coordinate, period) in call.operands.iter().zip(call.periods) {
                        let Trend { slopes, has_time, .. } = of(coordinate);
                        if has_time && period > 0 {
                            shortest = [0, 1, 2].map(|axis| {
                                shortest[axis].min(f64::from(period) / slopes[axis].abs())
                            });
                        }
                    }
                    Trend::default()
                }
            });
        }
        shortest
    }
}

fn binary(op: Binary, a: Trend, b: Trend) -> Trend {
    let slope = |axis: usize| match (op, a.constant, b.constant) {
        (Binary::Add | Binary::Sub, ..) => op.apply_f64(a.slopes[axis], b.slopes[axis]),
        (Binary::Mul | Binary::Div, _, Some(factor)) => op.apply_f64(a.slopes[axis], factor),
        (Binary::Mul, Some(factor), _) => factor * b.slopes[axis],
        _ => 0.0,
    };
    Trend {
        constant: a.constant.zip(b.constant).map(|(a, b)| op.apply_f64(a, b)),
        slopes: [0, 1, 2].map(slope),
        has_time: a.has_time || b.has_time,
    }
}
