//! FastNoiseLite's cells, its hash, and the vectors and heights that a hash picks.
//!
//! ```text
//! hash(i, j, k) = (seed ^ i·P ^ j·Q ^ k·R) · M         for three primes, in 32 bits
//! ```
//!
//! A *key* is some of the terms in the brackets, xored together.

use crate::lanes::{Folded, Mask, VectorTable};
use crate::noise::prelude::*;

pub(super) const PRIMES: [i32; 3] = [501_125_321, 1_136_930_381, 1_720_413_743];

/// The lattice line nearest to a sample on one axis, or the one below it.
#[derive(Clone, Copy)]
pub(super) struct Line<L: Lanes, F> {
    pub key: Int<L>,
    /// From the line to the sample.
    pub offset: F,
}

impl<L: Lanes, F: Real<L>> Line<L, F> {
    /// Its floor is one too low at negative whole numbers, where the offset is then 1.
    #[inline(always)]
    pub(super) fn below(at: Coordinate<L, F>) -> Self {
        let x = at.fraction.plain();
        Self::at(at, x.to_int() + Int::select(x.less(0.0), (-1).into(), 0.into()))
    }

    #[inline(always)]
    pub(super) fn nearest(at: Coordinate<L, F>) -> Self {
        Self::at(at, round(at.fraction.plain()))
    }

    #[inline(always)]
    pub(super) fn at(at: Coordinate<L, F>, whole: Int<L>) -> Self {
        let key = (at.cell + whole) * PRIMES[at.axis];
        Self { key, offset: at.fraction - F::constant(whole.to_float()) }
    }
}

/// Ties go away from zero.
#[inline(always)]
pub(super) fn round<L: Lanes>(x: Float<L>) -> Int<L> {
    (x + either(x.less(0.0), -0.5, 0.5)).to_int()
}

#[inline(always)]
pub(super) fn either<L: Lanes>(mask: Mask<L>, yes: f32, no: f32) -> Float<L> {
    Float::select(mask, yes.into(), no.into())
}

/// The key of the lattice point on these lines.
#[inline(always)]
pub(super) fn joined<L: Lanes, const N: usize>(mut seed: Int<L>, keys: [Int<L>; N]) -> Int<L> {
    each!(N, |a| seed = seed ^ keys[a]);
    seed
}

#[inline(always)]
pub(super) fn hash<L: Lanes>(key: Int<L>) -> Int<L> {
    key * 0x27D4_EB2D
}

/// All 32 bits, as a number from −1 to 1.
#[inline(always)]
pub(super) fn unit<L: Lanes>(bits: Int<L>) -> Float<L> {
    bits.to_nearest_float() * (1.0 / 2_147_483_648.0)
}

/// The height of a lattice point, for value noises.
#[inline(always)]
pub(super) fn height<L: Lanes>(key: Int<L>) -> Float<L> {
    boundary!(L, {
        let square = hash(key) * hash(key);
        unit(square ^ square << 19)
    })
}

/// Where the index lies in a hash, for `N` dimensions.
#[inline(always)]
pub(super) fn index<L: Lanes, const N: usize>(hash: Int<L>) -> Int<L> {
    hash >> (N as u32 - 1)
}

/// The gradient of a lattice point.
#[inline(always)]
pub(super) fn gradient<L: Lanes, const N: usize>(key: Int<L>) -> [Float<L>; N] {
    boundary!(L, index::<L, N>(hash(key) ^ hash(key) >> 15).gather(gradients(N), 0))
}

#[inline(always)]
pub(super) fn dot<L: Lanes, F: Real<L>, const N: usize>(
    offset: [F; N],
    gradient: [Float<L>; N],
) -> F {
    sum::<_, N>(each!(|a| offset[a] * F::constant(gradient[a])))
}

#[inline(always)]
pub(super) const fn gradients(dimensions: usize) -> &'static VectorTable {
    if dimensions == 2 { GRADIENTS_2 } else { GRADIENTS_3 }
}

/// 256 vectors of length 1.
#[inline(always)]
pub(super) const fn random_vectors(dimensions: usize) -> &'static VectorTable {
    if dimensions == 2 { RANDOM_2 } else { RANDOM_3 }
}

const GRADIENTS_2: &VectorTable =
    &VectorTable::new(&["dial_x", "dial_y"], &DIAL, Some(&Folded::of(&DIAL)));
const GRADIENTS_3: &VectorTable =
    &VectorTable::new(&["edge_x", "edge_y", "edge_z"], &EDGES, Some(&Folded::of(&EDGES)));
const RANDOM_2: &VectorTable = &VectorTable::new(&["circle_x", "circle_y"], &RANDOM[0], None);
const RANDOM_3: &VectorTable =
    &VectorTable::new(&["sphere_x", "sphere_y", "sphere_z"], &RANDOM[1], None);

/// In 2D and in 3D, from the build script.
#[allow(clippy::approx_constant, reason = "they are random")]
static RANDOM: [[[f32; 4]; 256]; 2] = include!(concat!(env!("OUT_DIR"), "/random_vectors.rs"));

/// The sine and cosine of 7.5° + 15°·k, five times round, and then of 22.5° + 45°·k.
const DIAL: [[f32; 4]; 128] = {
    const fn sine(k: usize) -> f32 {
        const QUARTER: [f32; 6] =
            [0.130_526_19, 0.382_683_43, 0.608_761_4, 0.793_353_3, 0.923_879_5, 0.991_444_9];
        let size = QUARTER[if k % 12 < 6 { k % 12 } else { 11 - k % 12 }];
        if k % 24 < 12 { size } else { -size }
    }
    let (mut entries, mut index) = ([[0.0; 4]; 128], 0);
    while index < 128 {
        let k = if index < 120 { index } else { 1 + 3 * (index - 120) };
        entries[index] = [sine(k), sine(k + 6), 0.0, 0.0];
        index += 1;
    }
    entries
};

/// The middles of a cube's twelve edges, five times over, and then four of them again.
const EDGES: [[f32; 4]; 64] = {
    let (mut entries, mut index) = ([[0.0; 4]; 64], 0);
    while index < 64 {
        let edge = if index < 60 { index % 12 } else { [8, 1, 9, 3][index - 60] };
        let (a, b) = ([1.0, -1.0][edge & 1], [1.0, -1.0][edge >> 1 & 1]);
        entries[index] = [[0.0, a, b, 0.0], [a, 0.0, b, 0.0], [a, b, 0.0, 0.0]][edge / 4];
        index += 1;
    }
    entries
};
