//! The evidence that a diagnosis works from.

use std::ops::Deref;

use super::probe::Probe;
use super::spread::{Measures, Spread};
use super::{Part, Survey, brief};
use crate::Grid;
use crate::error::Warning;
use crate::graph::{Index, Operation, SourceCall};

/// An instruction at fault, and what to say after the name of its stage.
pub(super) type Finding = (Index, String);

/// What a scatter of a grid's samples shows.
pub(crate) struct Case<'a> {
    pub(super) survey: &'a Survey,
    pub(super) probes: &'a [Probe],
    pub(super) grid: &'a Grid,
    /// What the output is computed from, in order.
    pub(super) used: Vec<Index>,
    /// For each instruction, the first part that computes it.
    pub(super) owners: Vec<usize>,
}

/// A case, with what all of the grid's samples show.
pub(crate) struct MeasuredCase<'a> {
    case: Case<'a>,
    pub(super) measures: &'a Measures,
    /// The picture's black and white.
    pub(super) range: (f64, f64),
}

impl<'a> Deref for MeasuredCase<'a> {
    type Target = Case<'a>;

    fn deref(&self) -> &Case<'a> {
        &self.case
    }
}

impl MeasuredCase<'_> {
    /// The standard deviation of the output's liveliest channel, as a share of the picture's range.
    pub(super) fn contrast(&self) -> f64 {
        let own = &self.measures.channels[self.survey.output_channels.clone()];
        own.iter().map(Spread::std).fold(f64::NAN, f64::max) / (self.range.1 - self.range.0)
    }
}

impl<'a> Case<'a> {
    pub(crate) fn new(survey: &'a Survey, probes: &'a [Probe], grid: &'a Grid) -> Self {
        let owners = survey.owners(|_| true);
        Self { survey, probes, grid, used: survey.walk(survey.output(), |_| true), owners }
    }

    pub(crate) fn measured(self, measures: &'a Measures, range: (f32, f32)) -> MeasuredCase<'a> {
        MeasuredCase { case: self, measures, range: (range.0.into(), range.1.into()) }
    }

    /// A few samples are no picture, and nothing spoils them.
    pub(super) fn is_picture(&self) -> bool {
        self.grid.len() > 4
    }

    pub(super) fn blame(&self, (index, text): Finding) -> Warning {
        let Part { name, span, .. } = &self.survey.parts[self.owners[index as usize]];
        Warning::new(*span, format!("`{name}` {text}"))
    }

    /// For each instruction, the last stage of one channel that the output gets it through.
    pub(super) fn last_readers(&self) -> Vec<Option<usize>> {
        let mut readers = vec![None; self.probes.len()];
        for (number, part) in self.survey.parts.iter().enumerate().rev() {
            if let channel @ &[index] = self.survey.channels(part)
                && self.is_used(index)
            {
                for index in self.survey.walk(channel, |index| readers[index as usize].is_none()) {
                    readers[index as usize] = Some(number);
                }
            }
        }
        readers
    }

    pub(super) fn sources(&self) -> impl Iterator<Item = (Index, &SourceCall)> {
        self.used.iter().filter_map(|&index| Some((index, self.source(index)?)))
    }

    pub(super) fn source(&self, index: Index) -> Option<&SourceCall> {
        match self.operation(index) {
            Operation::Source(call) => Some(call),
            _ => None,
        }
    }

    fn greatest_of_coordinates(&self, call: &SourceCall, measure: fn(&Probe) -> f64) -> f64 {
        let coordinates = &call.operands[..call.source.dimensions.into()];
        coordinates.iter().map(|&index| measure(self.probe(index))).fold(0.0, f64::max)
    }

    pub(super) fn cells_a_sample(&self, call: &SourceCall) -> f64 {
        self.greatest_of_coordinates(call, Probe::stride)
    }

    pub(super) fn cells_covered(&self, call: &SourceCall) -> f64 {
        self.greatest_of_coordinates(call, |probe| probe.spread.max - probe.spread.min)
    }

    pub(super) fn covers_a_cell(&self, call: &SourceCall) -> bool {
        self.cells_covered(call) > 0.9
    }

    pub(super) fn run_of(&self, index: Index) -> String {
        let Spread { min, max, .. } = self.probe(index).spread;
        format!("from {} to {}", brief(min), brief(max))
    }

    pub(super) fn is_used(&self, index: Index) -> bool {
        self.used.binary_search(&index).is_ok()
    }

    pub(super) fn operation(&self, index: Index) -> &Operation {
        &self.survey.program.instructions[index as usize].operation
    }

    pub(super) fn probe(&self, index: Index) -> &Probe {
        &self.probes[index as usize]
    }
}
