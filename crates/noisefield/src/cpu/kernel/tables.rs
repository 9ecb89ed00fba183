//! A grid's axes as tables, for the strategies that look at a whole tile at once.

use std::cell::Cell;
use std::ops::Range;

use super::invocation::Invocation;
use crate::cpu::buffer::{Extent, padded};
use crate::lanes::{Float, MAX_WIDTH, Mask, Vector, inlined};
use crate::noise::{MAX_CONTROLS, MAX_PARTS};

/// The most rows or planes in a tile: one bit each in a `u64`.
pub(crate) const MAX_ROWS: usize = 64;

/// Slots that any strategy needs for its tables of a fixed size.
pub(crate) const FIXED_TABLES: usize = 32 * 1024;

/// Slots that any strategy needs for a tile of a grid.
pub(crate) fn workspace_for([width, rows, planes]: Extent) -> usize {
    let room = padded(width.next_multiple_of(MAX_WIDTH) * (rows * planes).next_multiple_of(4));
    // Tables as long as a row, and over the whole tile operands and results, twice where they are put
    // in another order.
    FIXED_TABLES + 16 * padded(width.max(MAX_ROWS)) + 2 * (8 + MAX_CONTROLS + MAX_PARTS) * room
}

/// A number from memory, in every lane.
#[inline(always)]
pub(super) fn broadcast<V: Vector>(slot: &Cell<f32>) -> Float<V> {
    slot.get().into()
}

/// A number for each row or plane, with room to read a vector from the last.
pub(super) type RowTable = [Cell<f32>; MAX_ROWS + MAX_WIDTH];

/// Room in the workspace, which holds whatever was there before.
#[inline(always)]
pub(super) fn take_arrays<'a, const COUNT: usize, const LENGTH: usize>(
    call: &Invocation<'a>,
) -> &'a [[Cell<f32>; LENGTH]; COUNT] {
    arrays(call.workspace.take(COUNT * LENGTH))
}

/// The first `COUNT` runs of `LENGTH` items.
#[inline(always)]
pub(super) fn arrays<T, const COUNT: usize, const LENGTH: usize>(
    items: &[T],
) -> &[[T; LENGTH]; COUNT] {
    items.as_chunks().0.first_chunk().expect("that many were taken")
}

/// A bit for each of the first `count` rows where `test` holds of the vector that starts there.
#[inline(always)]
pub(super) fn rows_where<V: Vector>(count: usize, test: impl Fn(usize) -> Mask<V>) -> u64 {
    let mut bits = 0;
    for vector in 0..count.min(MAX_ROWS).div_ceil(V::WIDTH) {
        let at = vector * V::WIDTH;
        bits |= u64::from(V::bits(test(at).0)) << at;
    }
    bits & u64::MAX >> (MAX_ROWS - count)
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub(super) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(inlined!(move || {
        let index = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        index
    }))
}

/// The stretches of rows whose last ones are the bits of `ends`.
#[inline(always)]
pub(super) fn stretches(ends: u64) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    set_bits(ends).map(inlined!(move |last| std::mem::replace(&mut start, last + 1)..last + 1))
}
