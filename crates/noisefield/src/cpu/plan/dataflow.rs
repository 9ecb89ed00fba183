//! A plan as a graph, to be run from its outputs back, so that what they do not need is skipped.

use std::ops::Range;

use super::guards::Guards;
use super::step::{Register, Role, Step};
use crate::cpu::buffer::Axes;
use crate::graph::Index;

/// Registers name nodes by their `index`.
pub(crate) struct Dataflow {
    /// In order of their [`class`].
    pub nodes: Vec<Node>,
    /// Where each class starts, and where the last ends.
    pub starts: [usize; 17],
    pub operands: Vec<Operand>,
    /// Of each node, before anything has run.
    pub leases: Vec<Lease>,
    pub inputs: Vec<Register>,
    pub outputs: Vec<Register>,
}

/// One value, or the run of a source that gives several.
pub(crate) struct Node {
    /// `None` for a number of the source that is its only operand.
    pub step: Option<Step>,
    pub register: Register,
    /// The instruction that has its value.
    pub instruction: Index,
    /// Each once, in the order in which to compute them.
    pub operands: Range<u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Operand {
    pub node: u32,
    /// Whether the operands before it may show that it is not needed.
    pub is_optional: bool,
    /// Whether it is done with once this user is. Otherwise later tiles read it again.
    pub is_released: bool,
    pub is_f64: bool,
}

/// Who holds a register, and for how long.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lease {
    /// The users that are yet to run.
    pub uses: u32,
    /// The node whose register this one shares, and which counts its uses. Often itself.
    pub owner: u32,
    pub register: u32,
}

/// Values of one class take room of one size, and go out of date together.
pub(crate) fn class(register: Register) -> usize {
    2 * usize::from(register.axes) + usize::from(register.is_f64)
}

impl Dataflow {
    pub(super) fn new(
        mut steps: Vec<(Axes, Step)>,
        guards: &Guards,
        outputs: &[Register],
        values: usize,
    ) -> Self {
        // A source's run gets a name after those of the values.
        let run = |position: usize, axes| Register {
            index: (values + position) as u32,
            axes,
            is_f64: false,
        };
        let mut named = Vec::with_capacity(steps.len());
        for (position, (axes, step)) in steps.iter_mut().enumerate() {
            let is_source = matches!(step, Step::Source(_));
            named.extend(is_source.then_some((run(position, *axes), position, true)));
            step.values(|role, value| {
                named.extend((role == Role::Result).then_some((*value, position, !is_source)))
            });
        }
        named.sort_by_key(|&(register, ..)| class(register));
        let mut places = vec![0; values + steps.len()];
        for (place, (register, ..)) in (0..).zip(&named) {
            places[register.index as usize] = place;
        }
        let rename =
            |register: Register| Register { index: places[register.index as usize], ..register };

        let mut steps: Vec<_> = steps.into_iter().map(|(_, step)| Some(step)).collect();
        let mut flow = Self {
            nodes: Vec::with_capacity(named.len()),
            starts: std::array::from_fn(|start| {
                named.partition_point(|&(each, ..)| class(each) < start)
            }),
            operands: Vec::with_capacity(2 * named.len()),
            leases: (0..named.len() as u32)
                .map(|owner| Lease { uses: 0, owner, register: 0 })
                .collect(),
            inputs: Vec::new(),
            outputs: outputs.iter().copied().map(rename).collect(),
        };
        for (register, position, has_step) in named {
            let mut step = if has_step { steps[position].take() } else { None };
            let instruction =
                if let Some(Step::Broadcast(from, _)) = step { from.index } else { register.index };
            step.iter_mut().for_each(|step| step.values(|_, value| *value = rename(*value)));
            flow.inputs.extend(matches!(step, Some(Step::Input(..))).then(|| rename(register)));
            let (start, its_run) =
                (flow.operands.len() as u32, [(run(position, register.axes), false)]);
            for &(operand, is_optional) in if has_step { guards.of(position) } else { &its_run } {
                let (node, is_released) = (rename(operand).index, operand.axes == register.axes);
                flow.leases[node as usize].uses += 1;
                flow.operands.push(Operand {
                    node,
                    is_optional,
                    is_released,
                    is_f64: operand.is_f64,
                });
            }
            let operands = start..flow.operands.len() as u32;
            flow.nodes.push(Node { step, register: rename(register), instruction, operands });
        }
        flow.outputs.iter().for_each(|output| flow.leases[output.index as usize].uses += 1);
        flow
    }

    #[inline]
    pub(crate) fn operands_of(&self, node: &Node) -> &[Operand] {
        &self.operands[node.operands.start as usize..node.operands.end as usize]
    }
}
