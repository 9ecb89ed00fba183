//! Where a kernel's results go.

use crate::cpu::buffer::{Slots, Stream};
use crate::lanes::{Float, Strided, Vector, prefetch};

/// Where one of a kernel's numbers goes, as `base + gain * number`.
#[derive(Clone, Copy)]
pub(crate) struct Sink<'a> {
    pub slots: Slots<'a>,
    pub strides: [usize; 3],
    pub gain: f32,
    pub base: Slots<'a>,
    pub base_strides: [usize; 3],
    /// Whether there is neither gain nor base.
    pub bare: bool,
    /// Whether `slots` is the caller's buffer, which may be far from any cache.
    pub direct: bool,
}

impl<'a> Sink<'a> {
    /// Writes every vector over the start of `slots`. `nothing` is a vector of −0.
    pub(crate) fn discard(slots: Slots<'a>, nothing: Slots<'a>) -> Self {
        Self {
            slots,
            strides: [0; 3],
            gain: 1.0,
            base: nothing,
            base_strides: [0; 3],
            bare: true,
            direct: false,
        }
    }

    /// Room for `count` whole vectors from the sample at `at` on, each a step along `axis` from the
    /// last: first in the base, then in the destination.
    #[inline(always)]
    pub(super) fn views<V: Vector>(
        &self,
        at: [usize; 3],
        axis: usize,
        count: usize,
    ) -> [Strided<'a, V>; 2] {
        let apart = if axis == 0 { V::WIDTH } else { 1 };
        [
            Strided::new(
                self.base,
                offset(at, self.base_strides),
                apart * self.base_strides[axis],
                count,
            ),
            Strided::new(self.slots, offset(at, self.strides), apart * self.strides[axis], count),
        ]
    }

    /// [`Stream::view`] of the base, where all samples lie along the first axis.
    #[inline(always)]
    pub(super) fn base_view<V: Vector>(&self, vectors: [usize; 3]) -> Strided<'a, V> {
        Stream::new(self.base, self.base_strides[0] != 0).view(vectors)
    }

    /// Starts fetching the place of the sample at `at`, for a store that comes much later.
    #[inline(always)]
    pub(super) fn prefetch(&self, at: [usize; 3]) {
        prefetch(self.slots.as_ptr().wrapping_add(offset(at, self.strides)).addr());
    }

    /// Whether it takes a tile's samples in their order, with no gaps.
    pub(super) fn is_dense(&self, [width, rows, planes]: [usize; 3]) -> bool {
        [self.strides, self.base_strides].into_iter().all(|[x, row, plane]| {
            x == 0 || (rows == 1 || row == width) && (planes == 1 || plane == width * rows)
        })
    }

    /// Stores the first `lanes` of `value`, from the sample at `[x, row, plane]` on.
    #[inline(always)]
    pub(super) fn put<V: Vector>(&self, at: [usize; 3], lanes: usize, value: Float<V>) {
        let value = Float::load(self.base, offset(at, self.base_strides)) + value * self.gain;
        value.store_first(lanes, self.slots, offset(at, self.strides));
    }
}

#[inline(always)]
fn offset(at: [usize; 3], strides: [usize; 3]) -> usize {
    at[0] * strides[0] + at[1] * strides[1] + at[2] * strides[2]
}
