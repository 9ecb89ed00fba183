//! Bounds one source over a box, by sampling it on a small lattice and adding the most that it can
//! stray between the samples.

use crate::analysis::{range, stretch};
use crate::cpu::Tape;
use crate::graph::{Instruction, Operation, Program, SourceCall};
use crate::interval::Interval;
use crate::lanes::Backend;
use crate::noise::cellular::{Cellular, Feature, SMOOTH_EXCESS};
use crate::noise::{
    Bounds, CoordinateMode, KERNEL_ERROR, MAX_CONTROLS, Metric, Noise, Partial, Source, Variation,
};

/// The most samples of one source: 4 × 4 × 4 in a volume.
const MOST_SAMPLES: usize = 64;

/// A margin so small that more samples are not worth their time.
const SMALL_MARGIN: f64 = 0.02;

/// How far a source can stray from the samples around it.
#[derive(Clone, Copy)]
enum Rule {
    /// Anywhere: only a box that is one point tells anything.
    Jumps,
    /// Nowhere, if the samples take in the grid lines: between those, each axis only rises or falls.
    Monotone,
    /// By the error of linear interpolation: this curvature times gap² / 8, for each axis.
    Curved(f64),
    /// By this slope times the distance to the nearest sample.
    Sloped(f64, Metric),
}

pub(super) struct SourceSampler {
    source: Source,
    periods: [u32; 4],
    is_f64: bool,
    /// The source alone, with inputs for coordinates and params for controls.
    tape: Tape,
    rule: Rule,
    stretches: [f64; 4],
    /// How much a rounding of the position can change the result, by the unit; 0 if none is made.
    sensitivity: f64,
}

impl SourceSampler {
    pub(super) fn new(source: Source, periods: [u32; 4], is_f64: bool) -> Self {
        let mut sampled = source;
        if let (Noise::Cellular(Cellular(Feature::Smooth, metric)), Partial::Value) =
            (source.noise, source.partial)
        {
            sampled.noise = Noise::Cellular(Cellular(Feature::F1, metric));
        }
        let stretches = [0, 1, 2, 3].map(|axis| stretch(source, periods, axis));
        let (rule, slope) = rule(sampled, stretches);
        let is_scaled =
            source.noise.modes(source.dimensions.into()).contains(&CoordinateMode::Scaled);
        let tape = Tape::compile(alone(sampled, periods, is_f64).into());
        let sensitivity = if is_scaled { slope } else { 0.0 };
        Self { source, periods, is_f64, tape, rule, stretches, sensitivity }
    }

    /// `operands` are the coordinates, then the controls.
    pub(super) fn bounds(&self, operands: &[Interval], seed: u32, backend: Backend) -> Interval {
        let range = range(self.source, self.periods, operands);
        let (coordinates, controls) = operands.split_at(self.source.dimensions.into());
        // Further out, cells have no numbers of their own.
        let limit = if self.is_f64 { 2f64.powi(50) } else { 2f64.powi(30) };
        let is_near = coordinates.iter().all(|each| each.is_finite() && each.size() < limit);
        if !is_near || controls.iter().any(|control| control.only().is_none()) {
            return range;
        }
        let Some((counts, margin)) = self.lattice(coordinates) else { return range };
        // Samples lie within the range, so this margin would carry their bounds past both its ends.
        if margin >= range.high - range.low {
            return range;
        }
        let values: [f64; MAX_CONTROLS] =
            std::array::from_fn(|index| controls.get(index).map_or(0.0, |control| control.low));
        let found = self.sample(coordinates, counts, &values, seed, backend);
        let mut found = found.padded(margin + self.error(coordinates, counts, range, values[0]));
        if let (Noise::Cellular(Cellular(Feature::Smooth, _)), Partial::Value) =
            (self.source.noise, self.source.partial)
        {
            found.high += SMOOTH_EXCESS * values[1] + KERNEL_ERROR;
        }
        range.meet(found)
    }

    /// How many samples to take along each axis, and how far the source can stray from them.
    fn lattice(&self, coordinates: &[Interval]) -> Option<([usize; 4], f64)> {
        let (mut counts, mut widths) = ([1; 4], [0.0; 4]);
        for (axis, &Interval { low, high, .. }) in coordinates.iter().enumerate() {
            widths[axis] = (high - low) * self.stretches[axis];
            counts[axis] = match self.rule {
                _ if low == high => 1,
                Rule::Jumps => return None,
                Rule::Monotone => (high.ceil() - low.floor()).min(MOST_SAMPLES as f64) as usize + 1,
                Rule::Curved(_) | Rule::Sloped(..) => 2,
            };
        }
        let mut gaps = widths;
        while self.margin(gaps) > SMALL_MARGIN {
            let widest = (1..4)
                .fold(0, |widest, axis| if gaps[axis] > gaps[widest] { axis } else { widest });
            let mut finer = counts;
            finer[widest] += 1;
            if finer.iter().product::<usize>() > MOST_SAMPLES {
                break;
            }
            gaps[widest] = widths[widest] / counts[widest] as f64;
            counts = finer;
        }
        // Each sample's place is rounded.
        for (axis, coordinate) in
            coordinates.iter().enumerate().filter(|&(axis, _)| counts[axis] > 2)
        {
            gaps[axis] += 2.0 * self.spacing(coordinate.size()) * self.stretches[axis];
        }
        (counts.iter().product::<usize>() <= MOST_SAMPLES).then(|| (counts, self.margin(gaps)))
    }

    fn margin(&self, gaps: [f64; 4]) -> f64 {
        match self.rule {
            Rule::Jumps | Rule::Monotone => 0.0,
            Rule::Curved(curvature) => {
                curvature / 8.0 * gaps.iter().map(|gap| gap * gap).sum::<f64>()
            }
            Rule::Sloped(slope, metric) => slope / 2.0 * metric.length(gaps.into_iter()),
        }
    }

    /// No less than the distance between neighbouring coordinates of this size.
    fn spacing(&self, size: f64) -> f64 {
        size * if self.is_f64 { 2.0 * f64::EPSILON } else { f32::EPSILON.into() }
    }

    /// The rounding errors of two samples: one on the lattice, and one that it must bound.
    fn error(
        &self,
        coordinates: &[Interval],
        counts: [usize; 4],
        range: Interval,
        jitter: f64,
    ) -> f64 {
        if counts == [1; 4] {
            return 0.0;
        }
        // Scaling a position rounds it, after it is wrapped into the period if there is one.
        let shifts = coordinates.iter().zip(self.periods).zip(self.stretches).map(
            |((coordinate, period), stretch)| {
                2.0 * self.spacing(coordinate.size() + f64::from(period)) * stretch
            },
        );
        // The border between two sites that nearly meet takes its direction from few digits.
        let swing = match self.source.noise {
            Noise::Cellular(Cellular(Feature::Edge, _)) => {
                coordinates.len() as f64 / (2f64.powi(22) * (1.0 - jitter) + 64.0)
            }
            _ => 0.0,
        };
        2.0 * (KERNEL_ERROR * range.size() + self.sensitivity * shifts.sum::<f64>() + swing)
    }

    /// The least and greatest sample.
    fn sample(
        &self,
        coordinates: &[Interval],
        counts: [usize; 4],
        controls: &[f64],
        seed: u32,
        backend: Backend,
    ) -> Interval {
        let mut points = [[0.0; 4]; MOST_SAMPLES];
        let mut total = 1;
        for (axis, (&Interval { low, high, .. }, count)) in
            coordinates.iter().zip(counts).enumerate()
        {
            let (first, step) = match self.rule {
                Rule::Monotone => (low.floor(), 1.0),
                _ => (low, (high - low) / (count - 1).max(1) as f64),
            };
            for index in 0..count {
                let place = if index + 1 == count {
                    high
                } else {
                    (first + step * index as f64).clamp(low, high)
                };
                for earlier in 0..total {
                    points[index * total + earlier] = points[earlier];
                    points[index * total + earlier][axis] = place;
                }
            }
            total *= count;
        }
        let values = &mut [0.0; MOST_SAMPLES][..total];
        let bindings = self.tape.bind(seed, controls);
        self.tape.sample_many(&bindings, backend, &points[..total], 0.0, values);
        let extreme =
            |pick: fn(f32, f32) -> f32| values.iter().copied().fold(f32::NAN, pick).into();
        Interval::new(extreme(f32::min), extreme(f32::max))
    }
}

/// The rule for `source`, and its greatest slope along an axis.
fn rule(source: Source, stretches: [f64; 4]) -> (Rule, f64) {
    let Bounds { lipschitz, variation, .. } =
        source.noise.bounds(source.dimensions.into(), &[Interval::ALL; MAX_CONTROLS]);
    let sloped = |slope, metric| (Rule::Sloped(slope, metric), slope);
    let is_smooth =
        matches!(variation, Variation::Smooth | Variation::Monotone { is_smooth: true });
    match (source.partial, variation) {
        (Partial::Value, Variation::Monotone { .. }) => (Rule::Monotone, lipschitz.slope),
        (Partial::Value, Variation::Distance(slope, metric)) => sloped(slope, metric),
        (Partial::Value, Variation::Smooth) => (Rule::Curved(lipschitz.curvature), lipschitz.slope),
        (Partial::Value, Variation::Creased) => sloped(lipschitz.slope, Metric::Manhattan),
        (Partial::First(by), _) if is_smooth && by < source.dimensions => {
            let slope = lipschitz.curvature.max(lipschitz.mixed) * stretches[usize::from(by)];
            sloped(slope, Metric::Manhattan)
        }
        (Partial::Value, Variation::Unknown) | (Partial::First(_) | Partial::Second(..), _) => {
            (Rule::Jumps, 0.0)
        }
    }
}

fn alone(source: Source, periods: [u32; 4], is_f64: bool) -> Program {
    let coordinates = (0..source.dimensions).map(|axis| (Operation::Input(axis), is_f64));
    let controls =
        (0..source.noise.controls() as u32).map(|index| (Operation::Param(index), false));
    let mut steps: Vec<_> = coordinates.chain(controls).collect();
    let count = steps.len() as u32;
    let call = SourceCall { source, operands: (0..count).collect(), salt: 0, periods };
    steps.push((Operation::Source(Box::new(call)), false));
    let instructions =
        steps.into_iter().map(|(operation, is_f64)| Instruction { operation, is_f64 });
    Program { instructions: instructions.collect(), outputs: vec![count] }
}
