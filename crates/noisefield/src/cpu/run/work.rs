//! What each instruction costs on a grid, and how much of that skipping saves.

use std::sync::Arc;

use super::grid::GridAxes;
use super::scratch::State;
use super::tape::Tape;
use crate::cpu::buffer::samples;
use crate::cpu::plan::{Skipping, Step};
use crate::graph::Program;
use crate::grid::Grid;
use crate::lanes::Backend;

/// The estimated operations for one instruction: those spent, and those if nothing were skipped.
#[derive(Clone, Copy, Default)]
pub(crate) struct Work {
    pub spent: f64,
    pub whole: f64,
}

/// Fills each of `windows`, and gives the work of each instruction. A source's goes to its first number.
pub(crate) fn work(
    program: Arc<Program>,
    seed: u32,
    params: &[f64],
    windows: impl Iterator<Item = Grid>,
) -> Vec<Work> {
    let mut work = vec![Work::default(); program.instructions.len()];
    let tape = Tape::new(program, Skipping::Always);
    let (bindings, mut values) = (tape.bind(seed, params), Vec::new());
    for window in windows {
        values.resize(window.len() * tape.channels(), 0.0);
        tape.fill_watched(
            &bindings,
            Backend::best(),
            &GridAxes::Even(window),
            &mut values,
            |plan, scratch, extent| {
                let nodes = plan.dataflow.as_ref().map_or(&[][..], |flow| &flow.nodes);
                for (node, status) in nodes.iter().zip(&scratch.statuses) {
                    let Some(step) = &node.step else { continue };
                    let result = match step {
                        Step::Source(source) => {
                            source.targets.iter().flatten().next().map(|target| target.to)
                        }
                        // Its instruction may be a stage's that does not need it.
                        Step::Broadcast(..) => None,
                        _ => Some(node.register),
                    };
                    let Some(result) = result else { continue };
                    let work = &mut work[nodes[result.index as usize].instruction as usize];
                    let cost = step.cost() * samples(extent, result.axes) as f64;
                    work.whole += cost;
                    work.spent += if status.state == State::Pending { 0.0 } else { cost };
                }
            },
        );
    }
    work
}
