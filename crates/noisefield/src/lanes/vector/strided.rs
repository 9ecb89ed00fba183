//! Evenly spaced vectors in memory, whose bounds are checked once for a whole loop.

use std::cell::Cell;
use std::marker::PhantomData;

use super::Vector;
use crate::lanes::Float;

/// `count` vectors, `stride` slots apart.
#[derive(Clone, Copy)]
pub(crate) struct Strided<'a, V> {
    slots: &'a [Cell<f32>],
    stride: usize,
    count: usize,
    lanes: PhantomData<V>,
}

impl<'a, V: Vector> Strided<'a, V> {
    /// Panics unless `slots` holds them all, from `start` on.
    #[inline(always)]
    pub(crate) fn new(slots: &'a [Cell<f32>], start: usize, stride: usize, count: usize) -> Self {
        let slots = &slots[start..];
        let end = stride.saturating_mul(count.saturating_sub(1)).saturating_add(V::WIDTH);
        assert!(count == 0 || end <= slots.len());
        Self { slots, stride, count, lanes: PhantomData }
    }

    #[inline(always)]
    fn vector(self, index: usize) -> &'a [Cell<f32>] {
        // In a loop up to `count`, the compiler drops this test.
        assert!(index < self.count);
        // SAFETY: `new` saw that the last vector ends inside `slots`, and this one is no later.
        unsafe {
            std::slice::from_raw_parts(self.slots.as_ptr().add(index * self.stride), V::WIDTH)
        }
    }

    #[inline(always)]
    pub(crate) fn get(self, index: usize) -> Float<V> {
        Float(V::read(self.vector(index)))
    }

    #[inline(always)]
    pub(crate) fn set(self, index: usize, value: Float<V>) {
        V::write(self.vector(index), value.0);
    }
}
