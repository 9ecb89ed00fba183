//! Where registers lie while a call runs.

use std::cell::{Cell, RefCell};

use super::plan::Plan;
use super::step::{Axes, Register};
use crate::lanes::{Float, MAX_WIDTH, Strip, Vector, each};

pub(super) type Cells<'a, T = f32> = &'a [Cell<T>];

/// Samples along each axis of a tile.
pub(super) type Extent = [usize; 3];

/// How many samples a value along `axes` has.
#[inline(always)]
pub(super) fn samples(extent: Extent, axes: Axes) -> usize {
    let along = |axis: usize| if axes >> axis & 1 == 1 { extent[axis] } else { 1 };
    along(0) * along(1) * along(2)
}

/// How far apart neighbours along each axis are stored in a value along `axes`: 0 where it has none.
#[inline(always)]
pub(super) fn strides(extent: Extent, axes: Axes) -> [usize; 3] {
    each!(|axis| if axes >> axis & 1 == 1 { samples(extent, axes & ((1 << axis) - 1)) } else { 0 })
}

/// Room for `count` samples, in whole vectors, and for one more vector that starts at the last.
pub(super) fn padded(count: usize) -> usize {
    count.next_multiple_of(MAX_WIDTH) + MAX_WIDTH
}

/// The place of every register of a plan, for tiles up to some extent.
pub(super) struct Layout {
    sizes: [usize; 8],
    starts: [[usize; 8]; 2],
    /// Cells that all registers take, narrow and wide.
    lengths: [usize; 2],
    /// Cells after the narrow registers, for a source's own use.
    workspace: usize,
}

impl Layout {
    /// A value that does not vary fills one vector.
    pub(super) fn new(plan: &Plan, extent: Extent, workspace: usize) -> Self {
        let sizes = std::array::from_fn(|axes| {
            if axes == 0 { MAX_WIDTH } else { padded(samples(extent, axes as Axes)) }
        });
        let (mut starts, mut lengths) = ([[0; 8]; 2], [0; 2]);
        for wide in 0..2 {
            for axes in 0..8 {
                starts[wide][axes] = lengths[wide];
                lengths[wide] += sizes[axes] * plan.registers[wide][axes] as usize;
            }
        }
        Self { sizes, starts, lengths, workspace }
    }

    pub(super) fn on_heap<R>(&self, work: impl FnOnce(&Memory) -> R) -> R {
        with_buffers(self.lengths[0] + self.workspace, self.lengths[1], |narrow, wide| {
            let (narrow, workspace) = cells(narrow).split_at(self.lengths[0]);
            work(&Memory { layout: self, narrow, wide: cells(wide), workspace })
        })
    }
}

/// Runs `work` in this thread's own buffers, which only ever grow.
pub(super) fn with_buffers<R>(
    narrow: usize,
    wide: usize,
    work: impl FnOnce(&mut [f32], &mut [f64]) -> R,
) -> R {
    thread_local! {
        static BUFFERS: RefCell<(Vec<f32>, Vec<f64>)> = const { RefCell::new((Vec::new(), Vec::new())) };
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
        work(aligned(&mut buffers.0, narrow), aligned(&mut buffers.1, wide))
    })
}

pub(super) fn cells<T>(buffer: &mut [T]) -> Cells<'_, T> {
    Cell::from_mut(buffer).as_slice_of_cells()
}

/// A call's registers.
pub(super) struct Memory<'a> {
    layout: &'a Layout,
    narrow: Cells<'a>,
    wide: Cells<'a, f64>,
    pub workspace: Cells<'a>,
}

impl<'a> Memory<'a> {
    #[inline(always)]
    fn find<T>(&self, cells: Cells<'a, T>, register: Register) -> Cells<'a, T> {
        let axes = usize::from(register.axes & 7);
        let size = self.layout.sizes[axes];
        &cells[self.layout.starts[usize::from(register.wide)][axes]
            + size * register.index as usize..][..size]
    }

    #[inline(always)]
    pub(super) fn narrow(&self, register: Register) -> Cells<'a> {
        self.find(self.narrow, register)
    }

    #[inline(always)]
    pub(super) fn wide(&self, register: Register) -> Cells<'a, f64> {
        self.find(self.wide, register)
    }

    #[inline(always)]
    pub(super) fn stream(&self, register: Register) -> Stream<'a> {
        Stream::new(self.narrow(register), register.axes != 0)
    }

    #[inline(always)]
    pub(super) fn wide_stream(&self, register: Register) -> Stream<'a, f64> {
        Stream::new(self.wide(register), register.axes != 0)
    }
}

/// An operand: a value for each sample, or one vector that stands for all of them.
#[derive(Clone, Copy)]
pub(super) struct Stream<'a, T = f32> {
    pub cells: Cells<'a, T>,
    /// Masks an index, so that reading needs no branch.
    keep: usize,
}

impl<'a, T: Copy> Stream<'a, T> {
    #[inline(always)]
    pub(super) fn new(cells: Cells<'a, T>, varies: bool) -> Self {
        Self { cells, keep: if varies { usize::MAX } else { 0 } }
    }

    #[inline(always)]
    pub(super) fn varies(self) -> bool {
        self.keep != 0
    }

    /// A copy of `width` values, which the compiler knows that no store can touch.
    #[inline(always)]
    pub(super) fn chunk(self, at: usize, width: usize) -> [T; MAX_WIDTH] {
        let cells = &self.cells[at & self.keep..][..width];
        let mut chunk = [cells[0].get(); MAX_WIDTH];
        for lane in 0..width {
            chunk[lane] = cells[lane].get();
        }
        chunk
    }
}

impl<'a> Stream<'a> {
    #[inline(always)]
    pub(super) fn get(self, at: usize) -> f32 {
        self.cells[at & self.keep].get()
    }

    /// The vector at `x` of each of `rows` rows that are `width` long.
    #[inline(always)]
    pub(super) fn column<V: Vector>(self, x: usize, width: usize, rows: usize) -> Strip<'a, V> {
        Strip::new(self.cells, x & self.keep, width & self.keep, rows)
    }

    /// Its first `vectors` vectors.
    #[inline(always)]
    pub(super) fn strip<V: Vector>(self, vectors: usize) -> Strip<'a, V> {
        self.column(0, V::WIDTH, vectors)
    }

    #[inline(always)]
    pub(super) fn load<V: Vector>(self, at: usize) -> Float<V> {
        Float::load(self.cells, at & self.keep)
    }
}
