//! From a program to the steps for one shape of call. Imports `kernel` and `buffer` of `cpu`.
//!
//! [`fusion`] makes steps of instructions, [`schedule`] orders them, and [`registers`] gives their
//! values room.

mod fusion;
mod registers;
mod schedule;
mod shape;
mod step;

pub(crate) use shape::Shape;
pub(crate) use step::{Argument, Arithmetic, Register, SourceStep, Step, Target};

use super::buffer::Axes;
use crate::graph::Program;
use schedule::Schedule;

pub(crate) struct Plan {
    /// Each with the axes along which its result varies.
    pub steps: Vec<(Axes, Step)>,
    /// A register for each channel, along all axes.
    pub outputs: Vec<Register>,
    /// Whether the last step can write the only channel straight into the caller's buffer.
    pub direct: bool,
    /// How many registers there are, by `[is_f64][axes]`.
    pub registers: [[u32; 8]; 2],
}

impl Plan {
    pub(crate) fn new(program: &Program, inputs: &[u8], shape: Shape) -> Self {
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
        let registers =
            registers::allocate(&mut schedule.steps, &mut outputs, schedule.values as usize);
        Self { steps: schedule.steps, outputs, direct, registers }
    }

    /// `wanted` samples a tile, or fewer if so many values are alive that they would fill megabytes.
    pub(crate) fn samples_within_memory(&self, wanted: usize) -> usize {
        let registers: u32 = self.registers.iter().flat_map(|by_axes| &by_axes[1..]).sum();
        wanted.min((1 << 20) / registers.max(1) as usize).max(1)
    }
}
