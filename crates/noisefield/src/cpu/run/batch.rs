//! Evaluating many points, in blocks.

use std::ops::Range;

use super::memory::Offsets;
use super::tape::{Bindings, Tape};
use super::tile::{EVERYTHING, Tile};
use crate::cpu::buffer::{Output, Unzip, padded, slots};
use crate::cpu::kernel::FIXED_TABLES;
use crate::cpu::plan::{Register, Shape};
use crate::lanes::{Backend, Processor};

/// Points in a block: enough to hide the cost of starting each step.
const BLOCK: usize = 1024;

/// A coordinate: `f32` or `f64`.
pub trait Number: Copy + Into<f64> + Sync {}

impl Number for f32 {}
impl Number for f64 {}

/// Sets a register to one coordinate of a block of points.
type Load<'a> = dyn Fn(&Tile, Range<usize>, usize, Register) + 'a;

impl Tape {
    /// `out` holds every channel of every point. `time` is `t` for points that have none.
    pub(crate) fn sample_many<T: Number, const N: usize>(
        &self,
        bindings: &Bindings,
        backend: Backend,
        points: &[[T; N]],
        time: f64,
        out: &mut [f32],
    ) {
        // A kernel fetches as many parts of the next block as it has axes.
        let stride = size_of::<[T; N]>();
        let streams =
            [0, 1, 2, 3].map(|part| (points.as_ptr().addr() + 4 * BLOCK * (part % N), stride));
        self.in_blocks(bindings, backend, &streams[..N], time, out, &|tile, block, axis, to| {
            let points = &points[block];
            if to.is_f64 {
                tile.generate(to, points.iter().map(|point| point[axis].into()));
            } else {
                tile.processor.run(Unzip { points, axis, to: tile.memory.f32s(to) });
            }
        });
    }

    /// [`Self::sample_many`] for points that come as a slice for each coordinate.
    pub(crate) fn sample_columns<T: Number, const N: usize>(
        &self,
        bindings: &Bindings,
        backend: Backend,
        columns: [&[T]; N],
        time: f64,
        out: &mut [f32],
    ) {
        let streams: [_; N] = columns.map(|column| (column.as_ptr().addr(), size_of::<T>()));
        self.in_blocks(bindings, backend, &streams, time, out, &|tile, block, axis, to| {
            tile.generate(to, columns[axis][block].iter().map(|&value| value.into()));
        });
    }

    /// `streams` has, for each coordinate, an address to fetch ahead from and its bytes a point.
    fn in_blocks(
        &self,
        bindings: &Bindings,
        backend: Backend,
        streams: &[(usize, usize)],
        time: f64,
        out: &mut [f32],
        load: &Load,
    ) {
        let coordinates = streams.len();
        let (plan, processor) = (
            self.plan(Shape::Points(coordinates), BLOCK.min(out.len() / self.channels())),
            Processor::new(backend),
        );
        let proofs = self.proofs(plan, bindings);
        let channels = plan.outputs.len();
        let block = plan.samples_within_memory(BLOCK).min(out.len() / channels).max(1);
        // Sources split each 64-bit coordinate into cells and fractions.
        let workspace =
            FIXED_TABLES + if plan.registers[1] == [0; 8] { 0 } else { 8 * padded(block) };
        Offsets::new(plan, [block, 1, 1], workspace).on_heap(|memory, scratch| {
            for (index, out) in out.chunks_mut(block * channels).enumerate() {
                let (first, count) = (index * block, out.len() / channels);
                let output = Output { slots: slots(out), strides: [0; 2], channels };
                let upcoming = Some(std::array::from_fn(|index| {
                    let (address, stride) = streams[index.min(coordinates - 1)];
                    address + (first + count) * stride
                }));
                let extent = [count, 1, 1];
                let tile = Tile { processor, bindings, proofs, memory, extent, output, upcoming };
                let changed = if index == 0 { EVERYTHING } else { 1 };
                tile.run(plan, scratch, changed, &|input, to| match usize::from(input) {
                    axis if axis < coordinates => load(&tile, first..first + count, axis, to),
                    axis => tile.set(to, if axis == 3 { time } else { 0.0 }),
                });
            }
        });
    }
}
