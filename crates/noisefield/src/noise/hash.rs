//! The lattice hash: each axis is scrambled on its own into an odd number, and a lattice point's
//! hash is the product of those.
//!
//! Multiplying by a random odd number is a universal hash, so the top bits of neighbouring points
//! are unrelated, yet a corner costs one multiplication once its axes are known. Low bits are
//! weak: use at most the top sixteen, and [`rehash`] for more.

use crate::lanes::{Float, Int, Lanes, Scalar, boundary, function};

/// The multipliers of Chris Wellons's `lowbias32`, then those of its best known variant.
const MULTIPLIERS: [i32; 4] = [0x7FEB_352D, 0x846C_A68Bu32 as i32, 0x21F0_AAAD, 0x735A_2D97];

/// 2³² divided by the golden ratio. Any number that keeps seed 0 from mixing to 0 would do.
const GOLDEN: i32 = 0x9E37_79B9u32 as i32;

/// The keys that a seed stands for.
#[derive(Clone, Copy)]
pub(crate) struct Seed<L: Lanes> {
    /// The seed as given, for the reference hashes.
    pub raw: Int<L>,
    /// Added before a cell is scrambled.
    pub start: Int<L>,
    /// Xored in halfway.
    pub mask: Int<L>,
}

impl<L: Lanes> Seed<L> {
    #[inline(always)]
    pub(crate) fn new(raw: Int<L>) -> Self {
        let start = scramble(raw + GOLDEN).named("key", None);
        Self { raw, start, mask: (start * GOLDEN).named("mask", None) }
    }

    /// One axis's factor in the hash of every lattice point that has this `cell`.
    #[inline(always)]
    pub(crate) fn axis(self, axis: usize, cell: Int<L>) -> Int<L> {
        self.axis_beside(axis, cell, 0)
    }

    /// The factor of `cell + offset`. Neighbours share the first multiplication.
    #[inline(always)]
    pub(crate) fn axis_beside(self, axis: usize, cell: Int<L>, offset: i32) -> Int<L> {
        boundary!(L, {
            let stride = MULTIPLIERS[axis];
            let mut bits = (cell * stride + self.start).named("line", Some((axis, "")));
            if offset != 0 {
                bits = bits + stride.wrapping_mul(offset);
            }
            let factor = self.factor(bits);
            if const { L::RECORDS } {
                factor.named(
                    "hash",
                    Some((axis, ["_back", "0", "1"][(offset.signum() + 1) as usize])),
                );
            }
            factor
        })
    }

    #[inline(always)]
    fn factor(self, bits: Int<L>) -> Int<L> {
        let mask = self.mask;
        function!(L, L, "hash", [bits, mask] => {
            let mixed = (bits ^ bits >> 16 ^ mask) * MULTIPLIERS[1];
            (mixed ^ mixed >> 15) | 1
        })
    }
}

/// Chris Wellons's `lowbias32`: a strong one-to-one mixer that keeps 0 at 0.
pub(crate) fn mix(bits: u32) -> u32 {
    scramble::<Scalar>(bits.into()).0 as u32
}

/// [`mix`], in lanes.
#[inline(always)]
pub(super) fn scramble<L: Lanes>(bits: Int<L>) -> Int<L> {
    function!(L, L, "scramble", [bits] => {
        let once = ((bits ^ bits >> 16) * MULTIPLIERS[0]).named("once", None);
        let twice = ((once ^ once >> 15) * MULTIPLIERS[1]).named("twice", None);
        twice ^ twice >> 16
    })
}

/// The one at `index` among four hashes of one lattice point, whose top bits are unrelated.
#[inline(always)]
pub(super) fn rehash<L: Lanes>(hash: Int<L>, index: usize) -> Int<L> {
    if index == 0 { hash } else { hash * MULTIPLIERS[index] }
}

/// The top `bits` bits as a number spread evenly between −1 and 1, reaching neither.
#[inline(always)]
pub(super) fn signed_unit<L: Lanes>(hash: Int<L>, bits: u32) -> Float<L> {
    boundary!(L, (hash.shift_right_signed(31 - bits) | 1).to_float() * (1.0 / (1 << bits) as f32))
}
