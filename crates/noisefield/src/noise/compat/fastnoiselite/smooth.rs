//! OpenSimplex2S, by K.jpg: the sum of [OpenSimplex2](super::opensimplex) with a longer reach, r² = ⅔
//! in 2D and ¾ in 3D. So it has four terms in 2D, and eight in 3D.

use super::lattice::{Line, PRIMES, either, joined};
use super::opensimplex::{Corner, Diagonal, SECOND_SEED, UNSKEW};
use crate::lanes::Mask;
use crate::noise::prelude::*;

/// What brings its peak to 1, in 2D and 3D.
pub(super) const SCALES: [f32; 2] = [18.241_962, 9.046_026];

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct OpenSimplex2S;

impl Kernel<2> for OpenSimplex2S {
    const NAME: &'static str = "fastnoiselite simplex";

    raw_coordinates!();

    /// After the square's diagonal come two more points, one for each axis. Counted along that axis
    /// and across it, the point is:
    ///
    /// | half of the square | usually | near the outer edge |
    /// |---|---|---|
    /// | upper | (0, 1) | (2, 1) |
    /// | lower | (1, 0) | (−1, 0) |
    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, 2>) -> F {
        const REACH: f32 = 2.0 / 3.0;

        let Diagonal { lines, shift, near, far } = Diagonal::of(sample, REACH);
        let is_upper = Float::from(UNSKEW).less(shift.plain());
        // What unskewing makes of the table's steps, taken from the sample.
        let usual =
            [either(is_upper, UNSKEW, UNSKEW - 1.0), either(is_upper, UNSKEW - 1.0, UNSKEW)];
        let outer = [
            either(is_upper, 3.0 * UNSKEW - 2.0, 1.0 - UNSKEW),
            either(is_upper, 3.0 * UNSKEW - 1.0, -UNSKEW),
        ];
        let (sign, limit) = (either(is_upper, 1.0, -1.0), is_upper.to_float());

        let [u, v] = each!(|a| lines[a].offset.plain());
        let leans = [u + (u - v), v - (u - v)];
        let mut total = near.term() + far.term();
        each!(2, |along| {
            let (across, prime) = (1 - along, PRIMES[along]);
            let is_outer = limit.less(leans[along] * sign);
            let [inner, beyond] = each!(|i| {
                let [upper, lower] = [[0, prime], [prime.wrapping_mul(2), -prime]][i];
                Int::select(is_upper, upper.into(), lower.into())
            });
            let keys = [
                lines[along].key + Int::select(is_outer, beyond, inner),
                lines[across].key + Int::select(is_upper, PRIMES[across].into(), 0.into()),
            ];
            let offset = each!(|a| {
                let side = usize::from(a != along);
                near.offset[a] + F::constant(Float::select(is_outer, outer[side], usual[side]))
            });
            total = Corner::<L, F, 2>::new(joined(sample.seed.raw, keys), offset, REACH)
                .added_to(total);
        });
        total * SCALES[0]
    }
}

/// A point of one cubic lattice, and for each axis what a step to its neighbour changes.
#[derive(Clone, Copy)]
struct Cube<L: Lanes, F> {
    home: Corner<L, F, 3>,
    /// What the step xors into the key.
    keys: [Int<L>; 3],
    /// The offsets after it.
    offsets: [F; 3],
    /// What it adds to the falloff.
    falloffs: [F; 3],
}

impl<L: Lanes, F: Real<L>> Cube<L, F> {
    /// The falloff of the neighbour along `axis`.
    #[inline(always)]
    fn along(&self, axis: usize) -> F {
        self.falloffs[axis] + self.home.falloff
    }

    /// That neighbour, or else the point opposite, a step along both other axes. They lie too far
    /// apart for both to reach.
    #[inline(always)]
    fn either(&self, axis: usize, is_along: Mask<L>) -> Corner<L, F, 3> {
        let (b, c) = ((axis + 1) % 3, (axis + 2) % 3);
        let across = self.falloffs[b] + self.falloffs[c] + self.home.falloff;
        Corner {
            key: self.home.key
                ^ Int::select(is_along, self.keys[axis], self.keys[b] ^ self.keys[c]),
            offset: each!(|a| {
                let (moved, home) = (self.offsets[a], self.home.offset[a]);
                if a == axis {
                    F::select(is_along, moved, home)
                } else {
                    F::select(is_along, home, moved)
                }
            }),
            falloff: F::select(is_along, self.along(axis), across),
        }
    }
}

impl Kernel<3> for OpenSimplex2S {
    const NAME: &'static str = "fastnoiselite simplex";

    raw_coordinates!();

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, 3>) -> F {
        let seed = sample.seed.raw;
        let lines: [_; 3] = each!(|a| Line::below(sample.axes[a]));
        let is_high: [_; 3] =
            each!(|a| (Float::from(-0.5) - lines[a].offset.plain()).less_equal(-1.0));
        let signs: [_; 3] = each!(|a| F::constant(either(is_high[a], -1.0, 1.0)));
        let [low, high]: [[_; 3]; 2] =
            each!(|side| each!(|a| lines[a].key + PRIMES[a] * side as i32));
        let middle: [_; 3] = each!(|a| lines[a].offset - 0.5);
        let flips: [_; 3] = each!(|a| signs[a] * 2.0 * middle[a]);

        // The nearest corner of the cell, and the cell's middle.
        let offset = each!(|a| lines[a].offset + F::constant(either(is_high[a], -1.0, 0.0)));
        let keys: [_; 3] = each!(|a| Int::select(is_high[a], high[a], low[a]));
        let first = Cube {
            home: Corner::new(joined(seed, keys), offset, 0.75),
            keys: each!(|a| low[a] ^ high[a]),
            offsets: each!(|a| offset[a] - signs[a]),
            falloffs: flips,
        };
        let second = Cube {
            home: Corner::new(joined(seed + SECOND_SEED, high), middle, 0.75),
            keys: each!(|a| high[a] ^ Int::select(is_high[a], high[a] + PRIMES[a], low[a])),
            offsets: each!(|a| signs[a] + middle[a]),
            falloffs: each!(|a| -flips[a] - 1.0),
        };

        let mut total = first.home.term() + second.home.term();
        // The second lattice's diagonal neighbours are added last. −0 stands for no term.
        let last: [_; 3] = each!(|axis| {
            let reaches = inlined!(|falloff: F| Float::from(0.0).less(falloff.plain()));
            let is_along = reaches(first.along(axis));
            total = first.either(axis, is_along).added_to(total);
            let is_along = !is_along & reaches(second.along(axis));
            let corner = second.either(axis, is_along);
            let term = corner.term();
            total = F::select(is_along, total + term, total);
            F::select(!is_along & reaches(corner.falloff), term, F::splat(-0.0))
        });
        (total + last[0] + last[1] + last[2]) * SCALES[1]
    }
}
