//! Each noise and each elementary function as a function of the shader, traced from its one
//! definition.

use crate::lanes::{Float, Int, Lanes, math};
use crate::noise::{AxisMapping, Control, Fit, Noise, Order, Seed};
use crate::primitive::{Binary, Unary};
use crate::trace::code::{NodeId, Operator};
use crate::trace::kernel::Trace;
use crate::trace::record::{self, Form, apply};
use crate::trace::tracer::{Tracer, known};

/// How the lattice lies along an axis that repeats: a [`Fit`], which may change by the octave.
#[derive(Clone, Copy)]
pub(super) struct Period {
    pub units: NodeId,
    /// The cells in a period and in a unit, unless a cell is a unit.
    pub scaled: Option<[NodeId; 2]>,
}

/// One use of a noise.
pub(super) struct Use<'a> {
    pub noise: Noise,
    pub order: Order,
    pub coordinates: &'a [NodeId],
    pub controls: &'a [NodeId],
    pub seed: NodeId,
    pub periods: &'a [Option<Period>],
}

const AXES: [&str; 4] = ["x", "y", "z", "w"];
const PERIODS: [[&str; 3]; 4] = [
    ["period_x", "cells_x", "scale_x"],
    ["period_y", "cells_y", "scale_y"],
    ["period_z", "cells_z", "scale_z"],
    ["period_w", "cells_w", "scale_w"],
];

impl Use<'_> {
    /// Calls the noise's function, and gives the numbers of its [`Order`].
    pub(super) fn call(&self) -> Vec<NodeId> {
        let mut arguments: Vec<_> =
            AXES.into_iter().zip(self.coordinates.iter().copied()).collect();
        arguments.extend(self.control_names().zip(self.controls.iter().copied()));
        arguments.push(("seed", self.seed));
        for (names, period) in PERIODS.into_iter().zip(self.periods) {
            let Some(Period { units, scaled }) = *period else { continue };
            let values = [units].into_iter().chain(scaled.into_iter().flatten());
            arguments.extend(names.into_iter().zip(values));
        }
        record::call(&self.name(), &arguments, &|values| self.trace(values))
    }

    fn control_names(&self) -> impl Iterator<Item = &'static str> {
        let controls = self.noise.facts().controls;
        controls.iter().map(|&(Control::Any(name) | Control::Clamped(name))| name)
    }

    /// Tells of all that shapes the function's code, such as `perlin2_linear_gradient_repeat_xy`.
    fn name(&self) -> String {
        let axes = AXES.into_iter().take(self.coordinates.len());
        let operands: Vec<_> = axes.chain(self.control_names()).collect();
        let run = match self.order {
            Order::Value => String::new(),
            Order::Gradient => "gradient".into(),
            Order::Second(a, b) => {
                format!("by_{}_{}", operands[usize::from(a)], operands[usize::from(b)])
            }
        };
        let axes = AXES.into_iter().zip(self.periods);
        let repeating: String = axes.filter_map(|(axis, period)| period.and(Some(axis))).collect();
        let repeating =
            if repeating.is_empty() { repeating } else { format!("repeat_{repeating}") };
        let family = format!("{}{}", self.noise.name(), self.coordinates.len());
        let [first, second] = self.noise.facts().variant;
        let words = [&family, first, second, &run, &repeating];
        words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
    }

    /// The function's body, given its arguments.
    fn trace(&self, arguments: &[NodeId]) -> Vec<NodeId> {
        let dimensions = self.coordinates.len();
        let (coordinates, rest) = arguments.split_at(dimensions);
        let (controls, rest) = rest.split_at(self.controls.len());
        let mut rest = rest.iter().copied();
        let mut next = || rest.next().expect("`call` passes every argument");
        let seed = Seed::new(Int(next()));
        let mappings = self.periods.iter().enumerate().map(|(axis, period)| match period {
            None => AxisMapping::new(self.noise.fit(dimensions, axis, 0)),
            Some(period) => repeating_mapping(Period {
                units: next(),
                scaled: period.scaled.map(|_| [next(), next()]),
            }),
        });
        let modes = self.noise.modes(dimensions);
        let located = mappings.zip(modes).zip(coordinates);
        let axes: Vec<_> = located
            .map(|((mapping, mode), &at)| (mapping, mapping.locate(mode, Float(at))))
            .collect();
        Trace { order: self.order, seed, axes: &axes, controls }.of(self.noise)
    }
}

fn repeating_mapping(period: Period) -> AxisMapping<Tracer> {
    let one = Tracer::float(1.0);
    let [cells, scale] = period.scaled.unwrap_or([period.units, one]);
    let mut mapping = AxisMapping::new(Fit { scale: 1.0, units: 1, cells: 1 });
    mapping.scale = Float(scale);
    for (period, length) in mapping.periods.iter_mut().flatten().zip([period.units, cells]) {
        period.length = Int(length);
        // The driver's own division will do: the last bits show in no result.
        period.inverse = Float(apply(Operator::Div, &[one, Tracer::to_float(length)]));
    }
    mapping
}

pub(super) fn unary(op: Unary, a: NodeId) -> NodeId {
    if let Some(a) = known(a) {
        return Tracer::float(op.apply(a));
    }
    let body = |values: &[NodeId]| vec![op.on::<Tracer>(Float(values[0])).0];
    let name = match op {
        Unary::Neg | Unary::Abs | Unary::Floor | Unary::Round | Unary::Sqrt => {
            return body(&[a])[0];
        }
        Unary::Exp => "exp",
        Unary::Log => "log",
        Unary::Sin => "sin",
        Unary::Cos => "cos",
        Unary::Tanh => "tanh",
    };
    // Some drivers' `tanh` gives NaN for large numbers.
    if record::form() == Form::Plain && op != Unary::Tanh {
        return apply(Operator::Builtin(name), &[a]);
    }
    record::call(name, &[("a", a)], &body)[0]
}

pub(super) fn binary(op: Binary, a: NodeId, b: NodeId) -> NodeId {
    if let (Some(a), Some(b)) = (known(a), known(b)) {
        return Tracer::float(op.apply(a, b));
    }
    let body = |values: &[NodeId]| vec![op.on::<Tracer>(Float(values[0]), Float(values[1])).0];
    // The built-in forms of these differ by language, or leave out negative numbers or 0.
    let name = match (op, known(b).and_then(math::whole_exponent)) {
        (Binary::Pow, Some(whole)) => return math::whole_power::<Tracer>(Float(a), whole).0,
        (Binary::Pow, None) => "pow",
        (Binary::Mod, _) => "mod",
        (Binary::Atan2, _) => "atan2",
        _ => return body(&[a, b])[0],
    };
    record::call(name, &[("a", a), ("b", b)], &body)[0]
}
