//! OpenSimplex2, by K.jpg, and the warps that are made from it.
//!
//! ```text
//! noise = scale · Σ max(0, r² − |d|²)⁴ · (g · d)       d runs from a lattice point to the sample
//! ```
//!
//! In 2D the sum is over a triangle's corners, and the coordinates come skewed. In 3D the lattice is
//! two cubic ones, half a cell apart, and each gives its nearest point and that one's nearest
//! neighbour. The next may lie a little within reach, so there the noise has small jumps.

use super::lattice::{
    Line, PRIMES, dot, either, gradient, gradients, hash, index, joined, random_vectors,
};
use crate::noise::prelude::*;

/// (3 − √3) / 6, rounded at each step. It takes the skew back.
pub(super) const UNSKEW: f32 = (3.0 - 1.732_050_8) / 6.0;

/// What brings the noise's peak to 1, in 2D and 3D.
pub(super) const SCALES: [f32; 2] = [99.836_85, 32.694_283];

/// What sets the seed of the second cubic lattice apart, in all but this noise itself.
pub(super) const SECOND_SEED: i32 = 1_293_373;

/// A lattice point near a sample.
#[derive(Clone, Copy)]
pub(super) struct Corner<L: Lanes, F, const N: usize> {
    pub key: Int<L>,
    /// d.
    pub offset: [F; N],
    /// r² − |d|².
    pub falloff: F,
}

impl<L: Lanes, F: Real<L>, const N: usize> Corner<L, F, N> {
    #[inline(always)]
    pub(super) fn new(key: Int<L>, offset: [F; N], radius_squared: f32) -> Self {
        let mut falloff = F::splat(radius_squared);
        each!(N, |a| falloff = falloff - offset[a].square());
        Self { key, offset, falloff }
    }

    /// Its term of the sum, even if it is out of reach.
    #[inline(always)]
    pub(super) fn term(self) -> F {
        self.falloff.square().square() * dot(self.offset, gradient(self.key))
    }

    /// `total` with its term, unless it is out of reach. Adding a zero could change a zero's sign.
    #[inline(always)]
    pub(super) fn added_to(self, total: F) -> F {
        F::select(self.falloff.plain().less_equal(0.0), total, total + self.term())
    }
}

/// A skewed square's two ends, which both of its triangles have.
pub(super) struct Diagonal<L: Lanes, F> {
    pub lines: [Line<L, F>; 2],
    /// What unskewing takes off both coordinates.
    pub shift: F,
    pub near: Corner<L, F, 2>,
    pub far: Corner<L, F, 2>,
}

impl<L: Lanes, F: Real<L>> Diagonal<L, F> {
    #[inline(always)]
    pub(super) fn of(sample: &Sample<L, F, 2>, radius_squared: f32) -> Self {
        const SIDE: f32 = 1.0 - 2.0 * UNSKEW;

        let lines @ [x, y] = each!(|a| Line::below(sample.axes[a]));
        let (seed, shift) = (sample.seed.raw, (x.offset + y.offset) * UNSKEW);
        let offset = [x.offset - shift, y.offset - shift];
        let near = Corner::new(joined(seed, [x.key, y.key]), offset, radius_squared);
        let far = Corner {
            key: joined(seed, [x.key + PRIMES[0], y.key + PRIMES[1]]),
            offset: [offset[0] - SIDE, offset[1] - SIDE],
            // The two falloffs differ by a line in the shift.
            falloff: shift * (2.0 * SIDE * (1.0 / UNSKEW - 2.0))
                + (near.falloff + -2.0 * SIDE * SIDE),
        };
        Self { lines, shift, near, far }
    }
}

/// The near, middle and far corners of the sample's triangle.
#[inline(always)]
fn triangle<L: Lanes, F: Real<L>>(sample: &Sample<L, F, 2>) -> [Corner<L, F, 2>; 3] {
    let Diagonal { lines: [i, j], near, far, .. } = Diagonal::of(sample, 0.5);
    let [x, y] = near.offset;
    let is_upper = x.plain().less(y.plain());
    let lines = Int::select(is_upper, i.key ^ (j.key + PRIMES[1]), (i.key + PRIMES[0]) ^ j.key);
    let offset = [
        x + F::constant(either(is_upper, UNSKEW, UNSKEW - 1.0)),
        y + F::constant(either(is_upper, UNSKEW - 1.0, UNSKEW)),
    ];
    [near, Corner::new(sample.seed.raw ^ lines, offset, 0.5), far]
}

/// Two points of each cubic lattice, whose seeds are `seeds`.
#[inline(always)]
fn cubes<L: Lanes, F: Real<L>>(
    sample: &Sample<L, F, 3>,
    seeds: [Int<L>; 2],
) -> [Corner<L, F, 3>; 4] {
    let lines: [_; 3] = each!(|a| Line::nearest(sample.axes[a]));
    // Whether the sample lies below the point, by more than this sum rounds away.
    let is_below: [_; 3] =
        each!(|a| Float::from(-1.0).less(Float::from(-1.0) - lines[a].offset.plain()));
    // From the sample's side of the point to its other side: as a sign, and as a step in the key.
    let signs: [_; 3] = each!(|a| F::constant(either(is_below[a], 1.0, -1.0)));
    let steps: [_; 3] = each!(|a| Int::select(is_below[a], PRIMES[a].into(), (-PRIMES[a]).into()));

    let offset @ [x, y, z] = each!(|a| lines[a].offset);
    let falloff = (F::splat(0.6) - x.square()) - (y.square() + z.square());
    let sizes: [_; 3] = each!(|a| signs[a] * -offset[a]);
    let keys = each!(|a| lines[a].key);
    let first = pair(seeds[0], keys, (offset, falloff), sizes, (signs, steps));

    let sizes @ [x, y, z] = each!(|a| F::splat(0.5) - sizes[a]);
    let falloff = falloff + ((F::splat(0.75) - x) - (y + z));
    let keys = each!(|a| Int::select(is_below[a], keys[a], keys[a] + PRIMES[a]));
    let opposite = (each!(|a| -signs[a]), each!(|a| Int::splat(0) - steps[a]));
    let second = pair(seeds[1], keys, (each!(|a| signs[a] * sizes[a]), falloff), sizes, opposite);
    [first[0], first[1], second[0], second[1]]
}

/// A lattice point, and its neighbour along the axis on which the sample is furthest from it.
#[inline(always)]
fn pair<L: Lanes, F: Real<L>>(
    seed: Int<L>,
    keys: [Int<L>; 3],
    (offset, falloff): ([F; 3], F),
    sizes: [F; 3],
    (signs, steps): ([F; 3], [Int<L>; 3]),
) -> [Corner<L, F, 3>; 2] {
    let [x, y, z] = each!(|a| sizes[a].plain());
    let (along_x, y_beats_z) = (y.less_equal(x) & z.less_equal(x), z.less_equal(y));
    let moves = [along_x, !along_x & y_beats_z, !along_x & !y_beats_z];
    let longest = F::select(along_x, sizes[0], F::select(y_beats_z, sizes[1], sizes[2]));
    let moved: [_; 3] = each!(|a| Int::select(moves[a], keys[a] - steps[a], keys[a]));
    let neighbour = Corner {
        key: joined(seed, moved),
        offset: each!(|a| F::select(moves[a], offset[a] + signs[a], offset[a])),
        falloff: (falloff + 1.0) - (F::splat(1.0) - longest) * 2.0,
    };
    [Corner { key: joined(seed, keys), offset, falloff }, neighbour]
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct OpenSimplex2;

impl Kernel<2> for OpenSimplex2 {
    const NAME: &'static str = "fastnoiselite simplex";

    raw_coordinates!();

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, 2>) -> F {
        let corners = triangle(sample);
        let terms: [_; 3] = each!(|i| {
            F::select(corners[i].falloff.plain().less_equal(0.0), F::splat(0.0), corners[i].term())
        });
        sum(terms) * SCALES[0]
    }
}

impl Kernel<3> for OpenSimplex2 {
    const NAME: &'static str = "fastnoiselite simplex";

    raw_coordinates!();

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, 3>) -> F {
        let corners = cubes(sample, [sample.seed.raw, sample.seed.raw ^ Int::splat(-1)]);
        weighted(corners, inlined!(|corner| dot(corner.offset, gradient(corner.key)))) * SCALES[1]
    }
}

/// Σ max(0, falloff)⁴ · `value`. It starts from +0, so no zero that is added changes a bit.
#[inline(always)]
fn weighted<L: Lanes, F: Real<L>, const N: usize, const COUNT: usize>(
    corners: [Corner<L, F, N>; COUNT],
    value: impl Fn(Corner<L, F, N>) -> F,
) -> F {
    let mut total = F::splat(0.0);
    each!(COUNT, |i| total = total + corners[i].falloff.positive_fourth() * value(corners[i]));
    total
}

/// One axis of a warp's sum, unscaled. Each point pushes along a random vector: by its ramp, or if
/// the warp is reduced by 1.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Push {
    pub axis: u8,
    pub is_reduced: bool,
}

impl Push {
    #[inline(always)]
    fn of<L: Lanes, F: Real<L>, const N: usize>(self, corner: Corner<L, F, N>) -> F {
        let hash = hash(corner.key);
        let which = if self.is_reduced { index::<L, N>(hash) } else { hash >> 8 };
        let [along] = boundary!(L, which.gather(random_vectors(N), self.axis.into()));
        if self.is_reduced {
            return F::constant(along);
        }
        let gradient = boundary!(L, index::<L, N>(hash).gather(gradients(N), 0));
        dot(corner.offset, gradient) * F::constant(along)
    }
}

impl Kernel<2> for Push {
    const NAME: &'static str = "fastnoiselite";

    raw_coordinates!();

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, 2>) -> F {
        let [near, middle, far] = triangle(sample);
        weighted([near, far, middle], inlined!(|corner| self.of(corner)))
    }
}

impl Kernel<3> for Push {
    const NAME: &'static str = "fastnoiselite";

    raw_coordinates!();

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, 3>) -> F {
        let corners = cubes(sample, [sample.seed.raw, sample.seed.raw + SECOND_SEED]);
        weighted(corners, inlined!(|corner| self.of(corner)))
    }
}
