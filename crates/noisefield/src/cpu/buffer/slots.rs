//! Values over a tile, as they lie in memory.

use std::cell::Cell;

use crate::lanes::{Float, MAX_WIDTH, Strided, Vector, each};

/// Numbers that a step may read and write through several names at once.
pub(crate) type Slots<'a, T = f32> = &'a [Cell<T>];

pub(crate) fn slots<T>(buffer: &mut [T]) -> Slots<'_, T> {
    Cell::from_mut(buffer).as_slice_of_cells()
}

/// A bit for each axis of a tile along which a value varies. Lanes lie along the first.
pub(crate) type Axes = u8;

/// Samples along each axis of a tile.
pub(crate) type Extent = [usize; 3];

/// How many samples a value along `axes` has.
#[inline(always)]
pub(crate) fn samples(extent: Extent, axes: Axes) -> usize {
    let along = |axis: usize| if axes >> axis & 1 == 1 { extent[axis] } else { 1 };
    along(0) * along(1) * along(2)
}

/// How far apart neighbours along each axis are stored in a value along `axes`: 0 where it has none.
#[inline(always)]
pub(crate) fn strides(extent: Extent, axes: Axes) -> [usize; 3] {
    each!(|axis| if axes >> axis & 1 == 1 { samples(extent, axes & ((1 << axis) - 1)) } else { 0 })
}

/// Room for `count` samples, in whole vectors, and for one more vector that starts at the last.
pub(crate) fn padded(count: usize) -> usize {
    count.next_multiple_of(MAX_WIDTH) + MAX_WIDTH
}

/// An operand: a value for each sample, or one vector that stands for all of them.
#[derive(Clone, Copy)]
pub(crate) struct Stream<'a, T = f32> {
    pub slots: Slots<'a, T>,
    /// Masks an index, so that reading needs no branch.
    keep: usize,
}

impl<'a, T: Copy> Stream<'a, T> {
    #[inline(always)]
    pub(crate) fn new(slots: Slots<'a, T>, varies: bool) -> Self {
        Self { slots, keep: if varies { usize::MAX } else { 0 } }
    }

    #[inline(always)]
    pub(crate) fn varies(self) -> bool {
        self.keep != 0
    }

    /// A copy of `width` values, which the compiler knows that no store can touch.
    #[inline(always)]
    pub(crate) fn chunk(self, at: usize, width: usize) -> [T; MAX_WIDTH] {
        let slots = &self.slots[at & self.keep..][..width];
        let mut chunk = [slots[0].get(); MAX_WIDTH];
        for lane in 0..width {
            chunk[lane] = slots[lane].get();
        }
        chunk
    }
}

impl<'a> Stream<'a> {
    #[inline(always)]
    pub(crate) fn get(self, at: usize) -> f32 {
        self.slots[at & self.keep].get()
    }

    /// `count` vectors, `stride` samples apart, from the sample at `start` on.
    #[inline(always)]
    pub(crate) fn view<V: Vector>(self, [start, stride, count]: [usize; 3]) -> Strided<'a, V> {
        Strided::new(self.slots, start & self.keep, stride & self.keep, count)
    }

    #[inline(always)]
    pub(crate) fn load<V: Vector>(self, at: usize) -> Float<V> {
        Float::load(self.slots, at & self.keep)
    }
}
