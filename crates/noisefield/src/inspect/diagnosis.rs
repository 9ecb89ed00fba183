//! Finding the stage that spoils a picture, and the fix.
//!
//! A stage is blamed only for a fault that shows, so a clamp that idles on this grid, or a last
//! octave that is finer than the samples, passes.

use super::case::{Finding, MeasuredCase};
use super::spread::Spread;
use super::{OctaveSum, brief};
use crate::error::Warning;
use crate::graph::{Index, Operation};
use crate::primitive::{Binary, Unary};

/// Standard deviations, as shares of the picture's range, under which it counts as one flat colour,
/// as dull, and as hazy. Six octaves of Perlin noise have about 0.09.
const FLAT: f64 = 0.01;
const DULL: f64 = 0.06;
const HAZY: f64 = 0.12;

/// An input that covers less than this share of a mapping wastes it.
const NARROW: f64 = 0.25;

/// From this persistence on, octaves that keep under this share of one's contrast average out.
const HIGH_PERSISTENCE: f64 = 0.8;
const KEPT_CONTRAST: f64 = 0.51;

impl MeasuredCase<'_> {
    /// What spoils the picture. `has_stairs` says that one cause is known already.
    pub(crate) fn warnings(&self, has_stairs: bool) -> Vec<Warning> {
        // Each cause would be mistaken for the later ones, so the first that fits is the one.
        let causes = [Self::averaging, Self::wide_mapping, Self::flatness];
        let cause = (self.is_picture() && !has_stairs).then(|| {
            self.sampling_warning()
                .or_else(|| Some(self.blame(causes.iter().find_map(|cause| cause(self))?)))
        });
        let undefined = self.undefined().map(|finding| self.blame(finding));
        undefined.into_iter().chain(cause.flatten()).collect()
    }

    /// The first stage to give what is no number, if the output does too.
    fn undefined(&self) -> Option<Finding> {
        let outputs = self.survey.program.outputs.iter().zip(&self.measures.channels);
        let mut spoiled =
            outputs.filter(|(index, spread)| spread.not_finite > 0 && self.is_used(**index));
        spoiled.clone().find(|(index, _)| self.survey.output().contains(index))?;
        let (&index, spread) = spoiled.next()?;
        let text = format!(
            "is NaN or infinite at {} of {} samples; look for a division by 0, and for sqrt, log or \
             pow of a negative number, and guard them with max or abs",
            spread.not_finite,
            spread.count()
        );
        Some((index, text))
    }

    /// Many octaves of nearly one weight, divided by their sum, and never stretched again.
    fn averaging(&self) -> Option<Finding> {
        let kept = |fractal: &OctaveSum| {
            let persistence = self.probe(fractal.persistence).spread.mean.abs();
            let squares: f64 =
                (0..fractal.octaves).map(|octave| persistence.powi(2 * i32::from(octave))).sum();
            let kept = self.probe(fractal.first_amplitude).spread.mean * squares.sqrt();
            (persistence >= HIGH_PERSISTENCE && kept < KEPT_CONTRAST).then_some((persistence, kept))
        };
        let last_readers = self.last_readers();
        self.survey.fractals.iter().filter(|fractal| self.is_used(fractal.sum)).find_map(|fractal| {
            let (persistence, kept) = kept(fractal)?;
            let contrast = last_readers[fractal.sum as usize].map_or(self.contrast(), |part| {
                let spread = self.measures.parts[part].0;
                spread.std() / if spread.min < 0.0 { 2.0 } else { 1.0 }
            });
            let text = format!(
                "has octaves that average out: {} at persistence {} keep {:.0}% of one octave's \
                 contrast; lower `persistence` to about 0.5 or write `normalize=\"variance\"`, and map \
                 the narrow range that is left, as in smoothstep(0.4, 0.6, …)",
                fractal.octaves,
                brief(persistence),
                100.0 * kept
            );
            (contrast < HAZY).then_some((fractal.sum, text))
        })
    }

    /// A `smoothstep`, `remap`, `ramp` or `curve` whose input stays in a small part of it.
    fn wide_mapping(&self) -> Option<Finding> {
        let is_dull = self.contrast() < DULL;
        self.used.iter().filter(|_| is_dull).find_map(|&index| {
            // All of those divide by their width, with a guard against 0.
            let Operation::Binary(Binary::Div, part, guarded) = *self.operation(index) else { return None };
            let Operation::Select(width, same, _) = *self.operation(guarded) else { return None };
            let (input, from) = match *self.operation(part) {
                Operation::Binary(Binary::Sub, input, from) if self.probe(from).is_constant() => (input, self.probe(from).spread.min),
                _ => (part, 0.0),
            };
            let Spread { min, max, .. } = self.probe(index).spread;
            let is_wasted = min < max && max - min < NARROW && max > 0.0 && min < 1.0;
            let is_fixed = width == same && self.probe(width).is_constant();
            (is_fixed && is_wasted && !self.is_starved(input)).then(|| {
                let text = format!(
                    "has a mapping far wider than its input: it spans {} to {}, but the input only runs \
                     {}; narrow the mapping's edges to about that range",
                    brief(from),
                    brief(from + self.probe(width).spread.min),
                    self.run_of(input)
                );
                (index, text)
            })
        })
    }

    /// Where the variation of a flat output is lost.
    fn flatness(&self) -> Option<Finding> {
        let last = *self.survey.output().last().filter(|_| self.contrast() < FLAT)?;
        let Some(&start) = self.survey.output().iter().find(|&&index| self.probe(index).moves)
        else {
            return Some((last, "is flat: it does not depend on the axes of this grid; give a noise x and y, as in perlin(x, y)".into()));
        };
        let index = self.origin_of_flatness(start);
        let mut operands = self.operation(index).operands();
        let input = operands.find(|&operand| self.probe(operand).moves).unwrap_or(index);
        let text = match *self.operation(index) {
            Operation::Source(ref call) if !self.covers_a_cell(call) => format!(
                "is flat: the grid covers only {} of a cell of its noise; raise the frequency or take a larger step",
                brief(self.cells_covered(call))
            ),
            Operation::Binary(Binary::Min | Binary::Max | Binary::Less | Binary::LessEqual, ..)
            | Operation::Unary(Unary::Floor | Unary::Round | Unary::Tanh, _) => format!(
                "has a clamp or threshold that swallows everything: its input runs {}, and comes out \
                 as {}; move the limits into the input's range, or scale the input into them",
                self.run_of(self.before_mapping(input)),
                brief(self.probe(index).spread.mean)
            ),
            _ => format!(
                "is flat: it leaves values that run {}, and the picture's mapping of {} to {} is far \
                 wider; scale them up, or narrow the picture's range",
                self.run_of(index),
                self.range.0,
                self.range.1
            ),
        };
        Some((index, text))
    }

    /// Goes back through flat operands for as long as there is one.
    fn origin_of_flatness(&self, mut index: Index) -> Index {
        loop {
            let operands: Vec<Index> = match *self.operation(index) {
                // Coordinates are small on a small grid, and that is for the source to tell.
                Operation::Source(_) | Operation::Read(_) => return index,
                Operation::Select(condition, yes, no) if self.probe(condition).is_constant() => {
                    vec![if self.probe(condition).spread.min == 0.0 { no } else { yes }, condition]
                }
                ref other => other.operands().collect(),
            };
            match operands.into_iter().find(|&operand| self.is_flat(operand)) {
                Some(operand) => index = operand,
                None => return index,
            }
        }
    }

    /// Whether `index` is flat because the grid covers too little of a noise, or a clamp holds it.
    fn is_starved(&self, index: Index) -> bool {
        self.is_flat(index)
            && matches!(
                self.operation(self.origin_of_flatness(index)),
                Operation::Source(_) | Operation::Binary(Binary::Min | Binary::Max, ..)
            )
    }

    /// The input as the recipe wrote it, where `index` is its place between a mapping's edges.
    fn before_mapping(&self, mut index: Index) -> Index {
        if let Operation::Binary(Binary::Max, raised, _) = *self.operation(index) {
            index = raised;
        }
        match *self.operation(index) {
            Operation::Binary(Binary::Div, part, width)
                if matches!(self.operation(width), Operation::Select(..)) =>
            {
                match *self.operation(part) {
                    Operation::Binary(Binary::Sub, input, from) if !self.probe(from).moves => input,
                    _ => part,
                }
            }
            _ => index,
        }
    }

    fn is_flat(&self, index: Index) -> bool {
        let probe = self.probe(index);
        probe.moves && probe.spread.std() < FLAT * (self.range.1 - self.range.0)
    }
}
