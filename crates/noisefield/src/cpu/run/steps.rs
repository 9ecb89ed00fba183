//! Running a plan's steps over one tile.

use super::passes::Load;
use super::scratch::Scratch;
use super::tile::{EVERYTHING, Tile};
use super::{lazy, source};
use crate::cpu::buffer::Axes;
use crate::cpu::plan::{Plan, Step};

impl Tile<'_> {
    /// Runs the steps that lie along a `changed` axis. The others still hold the last tile's values.
    pub(super) fn run(&self, plan: &Plan, scratch: &mut Scratch, changed: Axes, load: &Load) {
        if let Some(flow) = &plan.dataflow {
            return lazy::tile(self, flow, scratch, changed, load);
        }
        for (position, &(axes, ref step)) in plan.steps.iter().enumerate() {
            match step {
                _ if changed != EVERYTHING && axes & changed == 0 => continue,
                Step::Source(step) => {
                    let direct = plan.direct && position + 1 == plan.steps.len();
                    source::run(self, step, axes, direct, |register| register);
                }
                _ => self.pass(step, axes, load),
            }
            match step {
                _ if axes != 0 => {}
                Step::Arithmetic(_, _, to) => self.fill_vector(*to),
                Step::Read(step) => self.fill_vector(step.to),
                Step::Source(step) => {
                    step.targets.iter().flatten().for_each(|target| self.fill_vector(target.to))
                }
                _ => {}
            }
        }
        if !plan.direct {
            self.emit(&plan.outputs, |register| register);
        }
    }
}
