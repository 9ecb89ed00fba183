//! Why a picture looks as it does. Imports `cpu`, `graph`, `noise` and `lanes`.
//!
//! `spread` measures each stage over a whole grid. `probe` measures every instruction at a scatter
//! of its samples, and `diagnosis` follows a fault back through that `case`, from the output to where
//! it begins. `sampling` needs the probes alone, and `precision` no samples. `cost` says where the time goes.

mod case;
mod cost;
mod diagnosis;
mod precision;
mod probe;
mod sampling;
mod spread;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use case::Case;
pub use cost::StageCost;
pub(crate) use cost::costs;
pub(crate) use precision::unresolved_step;
pub(crate) use probe::probe;
pub(crate) use spread::measure;

use crate::error::{Span, Warning};
use crate::graph::{Index, Program};

/// What [`Field::inspect`](crate::Field::inspect) found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inspection {
    /// The recipe's stages in order, and the field's output last.
    pub stages: Vec<StageReport>,
    /// Those of the recipe, then what spoils this grid's picture, at the stage that is at fault.
    pub warnings: Vec<Warning>,
}

/// One stage over a grid, with its channels pooled. The measures count finite values only, and are
/// NaN if there is none.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StageReport {
    /// Its name.
    pub name: String,
    /// 1 for a number, more for a vector.
    pub channels: usize,
    /// The bytes of the recipe that name it.
    pub span: Option<Range<usize>>,
    /// What [`Field::bounds`](crate::Field::bounds) proves for the grid's whole box.
    pub bounds: (f32, f32),
    /// The least value.
    pub min: f32,
    /// The greatest value.
    pub max: f32,
    /// The mean.
    pub mean: f64,
    /// The standard deviation.
    pub std: f64,
    /// How many values are NaN or infinite.
    pub not_finite: u64,
    /// How many values lie in each of 32 equal parts of `min` to `max`.
    pub histogram: Vec<u64>,
}

/// A program that gives all of a field's stages, and what is known of its parts.
pub(crate) struct Survey {
    /// Its outputs are the channels of each of `parts` in turn, then the operands of `fractals`.
    pub program: Arc<Program>,
    pub parts: Vec<Part>,
    /// The places among those of the field's own channels.
    pub output_channels: Range<usize>,
    pub fractals: Vec<OctaveSum>,
}

/// A stage of a [`Survey`].
pub(crate) struct Part {
    pub name: String,
    pub span: Span,
    /// Its places among the program's outputs.
    pub channels: Range<usize>,
}

/// A fractal whose amplitudes fall by a steady factor.
pub(crate) struct OctaveSum {
    pub octaves: u8,
    pub sum: Index,
    pub first_amplitude: Index,
    pub persistence: Index,
}

impl Survey {
    pub(crate) fn channels(&self, part: &Part) -> &[Index] {
        &self.program.outputs[part.channels.clone()]
    }

    fn output(&self) -> &[Index] {
        &self.program.outputs[self.output_channels.clone()]
    }

    /// For each instruction, the first part that computes it, of those that `counts` accepts.
    fn owners(&self, counts: impl Fn(&Part) -> bool) -> Vec<usize> {
        let mut owners = vec![usize::MAX; self.program.instructions.len()];
        for (number, part) in self.parts.iter().enumerate().filter(|(_, part)| counts(part)) {
            for index in
                self.walk(self.channels(part), |index| owners[index as usize] == usize::MAX)
            {
                owners[index as usize] = number;
            }
        }
        owners
    }

    /// Visits what `roots` are computed from, as far as `enter` says, and gives what it entered.
    fn walk(&self, roots: &[Index], mut enter: impl FnMut(Index) -> bool) -> Vec<Index> {
        let (mut pending, mut seen) = (roots.to_vec(), hashbrown::HashSet::new());
        let mut entered = Vec::new();
        while let Some(index) = pending.pop() {
            if seen.insert(index) && enter(index) {
                entered.push(index);
                pending.extend(self.program.instructions[index as usize].operation.operands());
            }
        }
        entered.sort_unstable();
        entered
    }
}

/// A number in three digits, for a message.
fn brief(number: f64) -> String {
    let rounded: f64 = format!("{number:.2e}").parse().unwrap_or(number);
    match rounded.abs() {
        0.0 => "0".into(),
        1e-4..1e9 => format!("{rounded}"),
        _ => format!("{rounded:e}"),
    }
}
