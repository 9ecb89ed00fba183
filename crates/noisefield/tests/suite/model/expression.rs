//! Evaluates an expression. What surrounds a source reaches it through the [`Scope`].

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use noisefield_testkit::sources::INPUTS;

use super::color::maths_or_color;
use super::fractal::{FRACTALS, Octave, shift};
use super::hash::{Lattice, Vector, mix};
use super::maths::STEP;
use super::scattered::{Cellular, gabor};
use super::syntax::parse;
use super::tree::{Call, Expr};
use super::{fractal, gullies, lattice};

#[derive(Clone, Copy, Default)]
pub struct Number {
    value: f64,
    /// Its slope by each input of the tile around it, leaving out what repeats.
    trend: Vector,
}

impl From<f64> for Number {
    fn from(value: f64) -> Self {
        Self { value, trend: [0.0; 4] }
    }
}

#[derive(Default)]
pub struct Scope {
    pub seed: u32,
    pub is_double: bool,
    pub inputs: [Number; 4],
    /// The innermost last, as in `reseeds`.
    pub octaves: Vec<Octave>,
    pub reseeds: Vec<u32>,
    /// The tile's size along each input, and that input's value.
    pub tile: [(f64, f64); 4],
    /// The calls evaluated so far, each kept alive so that its address stays its own.
    pub known: RefCell<HashMap<*const Call, (Rc<Call>, Number)>>,
}

impl Scope {
    /// A copy that may be changed.
    pub fn inner(&self) -> Self {
        let (octaves, reseeds) = (self.octaves.clone(), self.reseeds.clone());
        Self { octaves, reseeds, known: RefCell::default(), ..*self }
    }

    pub fn value(&self, expression: &Expr) -> f64 {
        self.number(expression).value
    }

    pub fn option(&self, call: &Call, name: &str) -> f64 {
        self.value(call.get(name).unwrap())
    }

    fn number(&self, expression: &Expr) -> Number {
        match expression {
            Expr::Number(value) => (*value).into(),
            Expr::Input(input) => self.inputs[*input],
            Expr::Word(word) => panic!("{word} is no number"),
            Expr::Call(call) => {
                let known = self.known.borrow().get(&Rc::as_ptr(call)).map(|known| known.1);
                let number = known.unwrap_or_else(|| self.call(call));
                self.known.borrow_mut().insert(Rc::as_ptr(call), (call.clone(), number));
                number
            }
        }
    }

    /// For what no fractal around it rescales.
    fn held(&self) -> Self {
        Self { octaves: Vec::new(), ..self.inner() }
    }

    fn call(&self, call: &Call) -> Number {
        let (first, mut inner) = (&call.arguments[0], self.inner());
        match call.name.as_str() {
            "+" | "-" | "*" | "/" => {
                return arithmetic(&call.name, self.number(first), self.number(&call.arguments[1]));
            }
            "diff" => return self.diff(first, &call.arguments[1..]).into(),
            "gullies" => return self.gullies(call).into(),
            name if FRACTALS.contains(&name) => {
                let octave = |octave| {
                    let mut inner = self.inner();
                    inner.octaves.push(octave);
                    inner.value(first)
                };
                return fractal::evaluate(call, |name| self.option(call, name), octave).into();
            }
            _ if call.is_source => return self.source(call).into(),
            "hold" => inner = self.held(),
            "at" => {
                let held = self.held();
                let outer = if self.octaves.is_empty() { self } else { &held };
                inner.inputs = INPUTS.map(|input| outer.number(call.get(input).unwrap()));
            }
            "warp" => inner.inputs = self.held().warped(call),
            "reseed" => inner.reseeds.push(self.value(&call.arguments[1]) as i64 as u32),
            "tile" => {
                for (input, name) in INPUTS.iter().enumerate() {
                    inner.tile[input] = (self.option(call, name), self.inputs[input].value);
                    inner.inputs[input].trend = std::array::from_fn(|by| f64::from(by == input));
                }
            }
            name => {
                let arguments = call.arguments.iter().chain(call.get("smoothness"));
                return maths_or_color(
                    name,
                    &arguments.map(|each| self.value(each)).collect::<Vec<_>>(),
                )
                .into();
            }
        }
        inner.number(first)
    }

    /// The components of `vec(…)`, or one number.
    fn list(&self, expression: &Expr) -> Vec<f64> {
        match expression {
            Expr::Call(call) if call.name == "vec" => {
                call.arguments.iter().map(|each| self.value(each)).collect()
            }
            _ => vec![self.value(expression)],
        }
    }

    fn diff(&self, expression: &Expr, by: &[Expr]) -> f64 {
        let [Expr::Input(input), rest @ ..] = by else { return self.value(expression) };
        let [above, below] = [STEP, -STEP].map(|step| {
            let mut moved = self.inner();
            moved.inputs[*input].value += step;
            moved.diff(expression, rest)
        });
        (above - below) / (2.0 * STEP)
    }

    fn gullies(&self, call: &Call) -> f64 {
        let (ground, held) = (&call.arguments[0], self.held());
        let slope = [0, 1].map(|input| self.diff(ground, &[Expr::Input(input)]));
        let options = ["size", "octaves", "strength"].map(|name| self.option(call, name));
        let place = [0, 1].map(|input| self.inputs[input].value);
        let change = gullies::change(place, slope, options, |octave, corner| {
            let seed = u32::from_be_bytes(*b"gull") + octave as u32;
            held.inner().value(&parse(&format!("white({}, {}, seed={seed})", corner.re, corner.im)))
        });
        self.value(ground) + change
    }

    fn warped(&self, call: &Call) -> [Number; 4] {
        let used: Vec<_> =
            (0..3).filter(|&input| uses(call.get("whole").unwrap(), input)).collect();
        let [amount, frequency, octaves, seed] =
            ["amount", "frequency", "octaves", "seed"].map(|name| self.option(call, name));
        let mut inputs = self.inputs;
        for &moved in &used {
            let argument =
                |&i: &usize| format!("{frequency} * {} + {}, ", INPUTS[i], shift(moved + 1, i));
            let arguments: String = used.iter().map(argument).collect();
            let seed = mix(seed as u32 ^ u32::from_be_bytes(*b"warp")).wrapping_add(moved as u32);
            let noise = parse(&format!("fbm(perlin({arguments}seed={seed}), octaves={octaves})"));
            inputs[moved].value += amount * self.value(&noise);
        }
        inputs
    }

    fn source(&self, call: &Call) -> f64 {
        let held = self.held();
        let periods = call.get("period").map_or(vec![0.0], |period| held.list(period));
        let (mut point, mut fitted) = ([0.0; 4], [0; 4]);
        let axis_of = |(axis, argument)| (held.number(argument), periods[axis % periods.len()]);
        let mut axes: Vec<_> = call.arguments.iter().enumerate().map(axis_of).collect();
        self.octaves.iter().rev().for_each(|octave| rescale(&mut axes, octave));
        for (axis, (coordinate, period)) in axes.into_iter().enumerate() {
            (point[axis], fitted[axis]) = self.tiled(axis, coordinate, period);
        }

        let (hash, fade, offset) =
            (call.word("hash"), call.word("fade"), held.option(call, "seed") as i64 as u32);
        let salt = if matches!(hash, "xxhash" | "sine") { offset } else { mix(offset) };
        let salt = self.octaves.iter().rfold(salt, |salt, octave| octave.salt(salt));
        let reseeds = self.reseeds.iter().filter(|&&n| n != 0);
        let salt = reseeds.rfold(salt, |salt, &n| mix(salt.wrapping_add(mix(mix(n)))));

        let (dimensions, seed) = (call.arguments.len(), self.seed.wrapping_add(salt));
        let at = Lattice { dimensions, seed, point, periods: fitted };
        let (free, unit) =
            (|name| held.option(call, name), |name| held.option(call, name).clamp(0.0, 1.0));
        match call.name.as_str() {
            "white" => lattice::white(at, self.is_double),
            "value" => lattice::value(at, fade, hash),
            "perlin" => lattice::perlin(at, fade, hash),
            "cubic" => lattice::cubic(at),
            "simplex" => lattice::simplex(at, call.word("smooth") == "true", free("spin")),
            "gabor" => gabor(at, free("frequency"), free("angle"), unit("anisotropy")),
            "cellular" => {
                let (result, metric, component) =
                    (call.word("result"), call.word("metric"), call.component);
                Cellular {
                    result,
                    metric,
                    component,
                    jitter: unit("jitter"),
                    smoothness: unit("smoothness"),
                }
                .at(at)
            }
            other => panic!("the model lacks the source {other}"),
        }
    }

    /// A source's coordinate and period, after the tile around it.
    fn tiled(
        &self,
        axis: usize,
        Number { mut value, trend }: Number,
        mut period: f64,
    ) -> (f64, i64) {
        for ((size, input), slope) in self.tile.into_iter().zip(trend) {
            if size * slope != 0.0 {
                assert_eq!(period, 0.0, "the model tiles one input an argument, and no period");
                period = (size * slope).abs().round().max(1.0);
                value += input * (period.copysign(slope) / size - slope);
            }
        }
        (value + self.octaves.iter().map(|octave| octave.probe[axis]).sum::<f64>(), period as i64)
    }
}

/// Takes a source's coordinates and periods into an octave.
fn rescale(axes: &mut [(Number, f64)], octave: &Octave) {
    let times = |a, factor: f64| arithmetic("*", a, factor.into());
    if let ([(x, _), (y, _), ..], true) = (&mut *axes, octave.angle != 0.0) {
        let (sin, cos) = octave.angle.sin_cos();
        (*x, *y) = (
            arithmetic("-", times(*x, cos), times(*y, sin)),
            arithmetic("+", times(*x, sin), times(*y, cos)),
        );
    }
    for (axis, (coordinate, period)) in axes.iter_mut().enumerate() {
        let mut scale = octave.frequency;
        if *period != 0.0 {
            let cells = (*period * scale).round().max(1.0);
            (scale, *period) = (cells / *period, cells);
        }
        *coordinate = arithmetic("+", times(*coordinate, scale), octave.shift(axis).into());
    }
}

fn uses(expression: &Expr, input: usize) -> bool {
    let Expr::Call(call) = expression else {
        return matches!(expression, Expr::Input(used) if *used == input);
    };
    let first = &call.arguments[0];
    match call.name.as_str() {
        "at" => {
            (0..4).any(|inner| uses(first, inner) && uses(call.get(INPUTS[inner]).unwrap(), input))
        }
        "diff" => uses(first, input),
        _ => {
            let options = call.options.iter().map(|option| &option.1);
            call.arguments.iter().chain(options).any(|each| uses(each, input))
        }
    }
}

fn arithmetic(operator: &str, a: Number, b: Number) -> Number {
    let (value, by_a, by_b) = match operator {
        "+" => (a.value + b.value, 1.0, 1.0),
        "-" => (a.value - b.value, 1.0, -1.0),
        "*" => (a.value * b.value, b.value, a.value),
        _ => (a.value / b.value, 1.0 / b.value, 0.0),
    };
    Number {
        value,
        trend: std::array::from_fn(|input| by_a * a.trend[input] + by_b * b.trend[input]),
    }
}
