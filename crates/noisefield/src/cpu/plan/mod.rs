//! From a program to the steps for one shape of call. Imports `kernel` and `buffer` of `cpu`.
//!
//! [`fusion`] makes steps of instructions, [`schedule`] orders them, and [`registers`] gives their
//! values room. Where [`guards`] finds much that masks may hide, the plan is a [`dataflow`] instead.

mod dataflow;
mod fusion;
mod guards;
mod registers;
mod schedule;
mod shape;
mod step;

pub(crate) use dataflow::{Dataflow, Lease, Node, class};
pub(crate) use shape::Shape;
pub(crate) use step::{Argument, Arithmetic, ReadStep, Register, SourceStep, Step, Target};

use super::buffer::Axes;
use crate::graph::Program;
use guards::Guards;
use schedule::Schedule;

/// A dataflow reserves address space for every value, which must stay modest.
const MOST_GUARDED_STEPS: usize = 20_000;

/// The samples in a tile of a dataflow. Smaller tiles skip more, but spend longer deciding.
pub(crate) const DATAFLOW_TILE: usize = 4096;

/// When a plan is a dataflow.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Skipping {
    Never,
    WhereItPays,
    /// Whatever its size and worth, to see what can be skipped.
    Always,
}

pub(crate) struct Plan {
    /// Each with the axes along which its result varies.
    pub steps: Vec<(Axes, Step)>,
    /// A register for each channel, along all axes.
    pub outputs: Vec<Register>,
    /// Whether the last step can write the only channel straight into the caller's buffer.
    pub direct: bool,
    /// How many registers there are, by `[is_f64][axes]`.
    pub registers: [[u32; 8]; 2],
    /// If there is one, it has the steps. Its registers are handed out as it runs, and `registers`
    /// only says about how many will be in use at a time.
    pub dataflow: Option<Dataflow>,
    /// The fewest samples in a tile for which its dataflow is likely to pay.
    pub break_even: usize,
    /// The axes of a volume, from the innermost loop over its tiles outward.
    pub order: [usize; 3],
}

impl Plan {
    pub(crate) fn new(program: &Program, inputs: &[u8], shape: Shape, skipping: Skipping) -> Self {
        let (steps, producers) = fusion::steps(program, inputs, shape);
        let mut schedule = Schedule::new(steps, &producers, &program.outputs);

        let all = shape.axes(u8::MAX);
        let output = |&index: &u32| {
            schedule.broadcast(
                Register { index, axes: shape.axes(inputs[index as usize]), is_f64: false },
                all,
            )
        };
        let mut outputs: Vec<Register> = program.outputs.iter().map(output).collect();
        let direct = match (&outputs[..], schedule.steps.last()) {
            ([output], Some((_, Step::Source(source)))) => {
                source.targets.iter().flatten().all(|target| target.to == *output)
                    && (source.is_straight || all <= 1)
            }
            _ => false,
        };
        let (mut steps, values) = (schedule.steps, schedule.values as usize);
        let guards = (skipping == Skipping::Always
            || skipping == Skipping::WhereItPays && steps.len() <= MOST_GUARDED_STEPS)
            .then(|| Guards::new(&mut steps, &outputs, values));
        // What deciding on one step costs, in the units of `Step::cost`. It is doubled, since only about
        // half of what may be skipped will be.
        let (decision, most) = if all == 0 { (50.0, 1) } else { (3000.0, DATAFLOW_TILE) };
        let break_even = guards.as_ref().map_or(usize::MAX, |guards| {
            (decision * steps.len() as f64 / guards.optional_cost).ceil() as usize
        });
        let break_even = if skipping == Skipping::Always { 1 } else { break_even };
        let (guards, order) = (guards.filter(|_| break_even <= most), tile_order(&steps));
        let (assigned, registers) = match guards {
            Some(_) if all == 0 => Default::default(),
            _ => registers::allocate(&mut steps, &outputs, values),
        };
        if let Some(guards) = guards {
            let dataflow = Some(Dataflow::new(steps, &guards, &outputs, values));
            return Self {
                steps: Vec::new(),
                outputs,
                direct: false,
                registers,
                dataflow,
                break_even,
                order,
            };
        }
        let rename = |value: &mut Register| value.index = assigned[value.index as usize];
        steps.iter_mut().for_each(|(_, step)| step.values(|_, value| rename(value)));
        outputs.iter_mut().for_each(rename);
        Self { steps, outputs, direct, registers, dataflow: None, break_even: 0, order }
    }

    /// How many registers of one kind to make room for.
    #[inline]
    pub(crate) fn room(&self, is_f64: usize, axes: usize) -> usize {
        match &self.dataflow {
            None => self.registers[is_f64][axes] as usize,
            // Any value may turn out not to vary.
            Some(flow) if axes == 0 => flow.starts[16],
            Some(flow) => flow.starts[2 * axes + is_f64 + 1] - flow.starts[2 * axes + is_f64],
        }
    }

    /// `wanted` samples a tile, or fewer if so many values are alive that they would fill megabytes.
    pub(crate) fn samples_within_memory(&self, wanted: usize) -> usize {
        let registers: u32 = self.registers.iter().flat_map(|by_axes| &by_axes[1..]).sum();
        let reserved = self.dataflow.as_ref().map_or(0, |flow| flow.nodes.len() / 16);
        let registers = registers.max(reserved as u32);
        wanted.min((1 << 20) / registers.max(1) as usize).max(1)
    }
}

/// Tiles go first along the axis that most work ignores.
fn tile_order(steps: &[(Axes, Step)]) -> [usize; 3] {
    let saved = |axis: usize| -> usize {
        let ignoring = steps.iter().filter(|(along, _)| *along == 0b111 ^ 1 << axis);
        ignoring.map(|(_, step)| if matches!(step, Step::Source(_)) { 10 } else { 1 }).sum()
    };
    match [0, 1, 2].map(saved) {
        [x, y, z] if x >= y && x >= z => [0, 1, 2],
        [_, y, z] if y >= z => [1, 0, 2],
        _ => [2, 0, 1],
    }
}
