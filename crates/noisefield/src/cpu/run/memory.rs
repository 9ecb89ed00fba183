//! Where registers lie while a call runs.

use std::cell::RefCell;

use super::scratch::Scratch;
use crate::cpu::buffer::{Axes, Extent, Slots, Stream, padded, samples, slots};
use crate::cpu::plan::{Plan, Register};
use crate::lanes::MAX_WIDTH;

/// The place of every register of a plan, for tiles up to some extent.
pub(super) struct Offsets {
    sizes: [usize; 8],
    starts: [[usize; 8]; 2],
    /// Slots that all registers take, in 32 and in 64 bits.
    lengths: [usize; 2],
    /// Slots after the 32-bit registers, for a source's own use.
    workspace: usize,
}

impl Offsets {
    /// A value that does not vary fills one vector.
    #[inline(always)]
    pub(super) fn new(plan: &Plan, extent: Extent, workspace: usize) -> Self {
        let sizes = std::array::from_fn(|axes| {
            if axes == 0 { MAX_WIDTH } else { padded(samples(extent, axes as Axes)) }
        });
        let (mut starts, mut lengths) = ([[0; 8]; 2], [0; 2]);
        for is_f64 in 0..2 {
            for axes in 0..8 {
                starts[is_f64][axes] = lengths[is_f64];
                lengths[is_f64] += sizes[axes] * plan.room(is_f64, axes);
            }
        }
        Self { sizes, starts, lengths, workspace }
    }

    pub(super) fn on_heap<R>(&self, work: impl FnOnce(&Memory, &mut Scratch) -> R) -> R {
        with_buffers(self.lengths[0] + self.workspace, self.lengths[1], |f32s, f64s, scratch| {
            let (f32s, workspace) = slots(f32s).split_at(self.lengths[0]);
            work(&Memory { offsets: self, f32s, f64s: slots(f64s), workspace }, scratch)
        })
    }
}

/// Runs `work` in this thread's own buffers, which only ever grow.
pub(super) fn with_buffers<R>(
    f32s: usize,
    f64s: usize,
    work: impl FnOnce(&mut [f32], &mut [f64], &mut Scratch) -> R,
) -> R {
    thread_local! {
        static BUFFERS: RefCell<(Vec<f32>, Vec<f64>, Scratch)> = const { RefCell::new((Vec::new(), Vec::new(), Scratch::EMPTY)) };
    }
    /// `length` items that start on a cache line.
    fn aligned<T: Default + Clone>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
        if length == 0 {
            return &mut [];
        }
        if buffer.len() < length + MAX_WIDTH {
            // Unlike resizing, this leaves the pages that are never used untouched.
            *buffer = vec![T::default(); length + MAX_WIDTH];
        }
        let skip = buffer.as_ptr().align_offset(64).min(MAX_WIDTH);
        &mut buffer[skip..][..length]
    }
    BUFFERS.with_borrow_mut(|buffers| {
        work(aligned(&mut buffers.0, f32s), aligned(&mut buffers.1, f64s), &mut buffers.2)
    })
}

/// A call's registers.
pub(super) struct Memory<'a> {
    offsets: &'a Offsets,
    f32s: Slots<'a>,
    f64s: Slots<'a, f64>,
    pub workspace: Slots<'a>,
}

impl<'a> Memory<'a> {
    #[inline(always)]
    fn find<T>(&self, slots: Slots<'a, T>, register: Register) -> Slots<'a, T> {
        let axes = usize::from(register.axes & 7);
        let size = self.offsets.sizes[axes];
        &slots[self.offsets.starts[usize::from(register.is_f64)][axes]
            + size * register.index as usize..][..size]
    }

    #[inline(always)]
    pub(super) fn f32s(&self, register: Register) -> Slots<'a> {
        self.find(self.f32s, register)
    }

    #[inline(always)]
    pub(super) fn f64s(&self, register: Register) -> Slots<'a, f64> {
        self.find(self.f64s, register)
    }

    #[inline(always)]
    pub(super) fn stream(&self, register: Register) -> Stream<'a> {
        Stream::new(self.f32s(register), register.axes != 0)
    }

    #[inline(always)]
    pub(super) fn stream_f64(&self, register: Register) -> Stream<'a, f64> {
        Stream::new(self.f64s(register), register.axes != 0)
    }
}
