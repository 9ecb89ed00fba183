//! The noises that blend across a square cell. Each blends along x first, and along z last.
//!
//! ```text
//! perlin = lerp(lerp(g00 · (u, v), g10 · (u − 1, v), quintic(u)), …, quintic(v)) · scale
//! value  = lerp(lerp(h00, h10, smoothstep(u)), lerp(h01, h11, smoothstep(u)), smoothstep(v))
//! cubic  = spline(spline(h00, h10, h20, h30, u), …, v) / 1.5²
//! ```
//!
//! Unlike our own Perlin noise, this one must form each dot product whole. A grid still hashes once
//! a cell, and keeps the products along x.

use super::lattice::{Line, PRIMES, dot, gradient, hash, height, index, joined, random_vectors};
use crate::noise::prelude::*;

/// The two sides of a cell.
#[inline(always)]
fn sides<L: Lanes, F: Real<L>>(fade: Fade, at: Coordinate<L, F>) -> [Tap<L, F>; 2] {
    let Line { key, offset } = Line::below(at);
    separable::sides(fade, offset, [key, key + PRIMES[at.axis]])
}

/// [`sides`] whose keys take in the seed.
#[inline(always)]
fn seeded_sides<L: Lanes, F: Real<L>>(
    fade: Fade,
    seed: Seed<L>,
    at: Coordinate<L, F>,
) -> [Tap<L, F>; 2] {
    let sides = sides(fade, at);
    each!(|side| Tap { key: sides[side].key ^ seed.raw, ..sides[side] })
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Perlin;

/// What brings its peak to 1, in 2D and 3D.
pub(super) const PERLIN_SCALES: [f32; 2] = [1.424_769_2, 0.964_921_4];

impl Kernel<2> for Perlin {
    const NAME: &'static str = "fastnoiselite";

    raw_coordinates!();

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, 2>) -> F {
        separable::at(self, sample)
    }
}

impl Separable<2, 2> for Perlin {
    type Column<L: Lanes, F: Real<L>> = [Tap<L, F>; 2];
    type Corners<L: Lanes, F: Real<L>> = [[Float<L>; 2]; 2];
    /// For each side of x, the dot product's term of x and the gradient's y. Then the weight of x.
    type Patch<L: Lanes, F: Real<L>> = ([[F; 2]; 2], F);
    type Span<L: Lanes, F: Real<L>> = ([[[F; 2]; 2]; 2], F);

    #[inline(always)]
    fn column<L: Lanes, F: Real<L>>(self, seed: Seed<L>, x: Coordinate<L, F>) -> [Tap<L, F>; 2] {
        seeded_sides(Fade::Quintic, seed, x)
    }

    #[inline(always)]
    fn taps<L: Lanes, F: Real<L>>(self, _: Seed<L>, at: Coordinate<L, F>) -> [Tap<L, F>; 2] {
        sides(Fade::Quintic, at)
    }

    #[inline(always)]
    fn corners<L: Lanes, F: Real<L>>(
        self,
        x: &[Tap<L, F>; 2],
        _: usize,
        key: Int<L>,
    ) -> [[Float<L>; 2]; 2] {
        each!(|side| gradient(x[side].key ^ key))
    }

    #[inline(always)]
    fn blend_x<L: Lanes, F: Real<L>>(
        x: &[Tap<L, F>; 2],
        _: usize,
        gradients: [[Float<L>; 2]; 2],
    ) -> ([[F; 2]; 2], F) {
        let ramp = inlined!(|side: usize| {
            [x[side].offset * F::constant(gradients[side][0]), F::constant(gradients[side][1])]
        });
        ([ramp(0), ramp(1)], x[1].weight)
    }

    fn blend<L: Lanes, F: Real<L>>(
        _: usize,
        _: &[Tap<L, F>; 2],
        _: impl Fn(usize) -> ([[F; 2]; 2], F),
    ) -> ([[F; 2]; 2], F) {
        unreachable!("there is no z")
    }

    #[inline(always)]
    fn span<L: Lanes, F: Real<L>>(
        [(near, across), (far, _)]: [([[F; 2]; 2], F); 2],
    ) -> ([[[F; 2]; 2]; 2], F) {
        ([near, far], across)
    }

    #[inline(always)]
    fn finish<L: Lanes, F: Real<L>>(
        &(ramps, across): &([[[F; 2]; 2]; 2], F),
        y: &[Tap<L, F>; 2],
    ) -> F {
        let [near, far] = each!(|row| {
            let [left, right] = each!(|x| ramps[row][x][0] + y[row].offset * ramps[row][x][1]);
            lerp(left, right, across)
        });
        lerp(near, far, y[1].weight) * PERLIN_SCALES[0]
    }
}

impl Kernel<3> for Perlin {
    const NAME: &'static str = "fastnoiselite";

    raw_coordinates!();

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, 3>) -> F {
        let x = seeded_sides(Fade::Quintic, sample.seed, sample.axes[0]);
        let [y, z] = each!(|a| sides(Fade::Quintic, sample.axes[1 + a]));
        let [front, back] = each!(|k| {
            let [near, far] = each!(|j| {
                let [left, right] = each!(|i| dot(
                    [x[i].offset, y[j].offset, z[k].offset],
                    gradient(x[i].key ^ (y[j].key ^ z[k].key))
                ));
                lerp(left, right, x[1].weight)
            });
            lerp(near, far, y[1].weight)
        });
        lerp(front, back, z[1].weight) * PERLIN_SCALES[1]
    }
}

/// Blends the lattice points' heights, or for a basic-grid warp one axis of their random vectors.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Value {
    pub axis: Option<u8>,
}

impl<const N: usize> Kernel<N> for Value {
    const NAME: &'static str = "fastnoiselite";

    raw_coordinates!();

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>) -> F {
        separable::at(self, sample)
    }
}

/// Since z is blended last, the stages keep both of its sides, and pass its weight on.
impl<const N: usize> Separable<N, 2> for Value {
    type Column<L: Lanes, F: Real<L>> = [Tap<L, F>; 2];
    type Corners<L: Lanes, F: Real<L>> = [F; 2];
    type Patch<L: Lanes, F: Real<L>> = ([F; 2], F);
    /// For each side of z, the height at the near side of y and the rise to the far one.
    type Span<L: Lanes, F: Real<L>> = ([[F; 2]; 2], F);

    #[inline(always)]
    fn column<L: Lanes, F: Real<L>>(self, seed: Seed<L>, x: Coordinate<L, F>) -> [Tap<L, F>; 2] {
        seeded_sides(Fade::Smoothstep, seed, x)
    }

    #[inline(always)]
    fn taps<L: Lanes, F: Real<L>>(self, _: Seed<L>, at: Coordinate<L, F>) -> [Tap<L, F>; 2] {
        sides(Fade::Smoothstep, at)
    }

    #[inline(always)]
    fn corners<L: Lanes, F: Real<L>>(self, x: &[Tap<L, F>; 2], _: usize, key: Int<L>) -> [F; 2] {
        let keys = [x[0].key ^ key, x[1].key ^ key];
        let [near, far] = boundary!(
            L,
            match self.axis {
                None => each!(|side| height(keys[side])),
                Some(axis) => each!(|side| {
                    index::<L, N>(hash(keys[side])).gather::<1>(random_vectors(N), axis.into())[0]
                }),
            }
        );
        [F::constant(near), F::constant(far)]
    }

    #[inline(always)]
    fn blend_x<L: Lanes, F: Real<L>>(
        x: &[Tap<L, F>; 2],
        _: usize,
        [near, far]: [F; 2],
    ) -> ([F; 2], F) {
        let edge = lerp(near, far, x[1].weight);
        ([edge, edge], edge)
    }

    #[inline(always)]
    fn line<L: Lanes, F: Real<L>>(
        self,
        x: &[Tap<L, F>; 2],
        _: &[Tap<L, F>; 2],
        row: usize,
        [y, z]: [Int<L>; 2],
    ) -> ([F; 2], F) {
        Separable::<N, 2>::edge(self, x, row, y ^ z)
    }

    #[inline(always)]
    fn blend<L: Lanes, F: Real<L>>(
        _: usize,
        z: &[Tap<L, F>; 2],
        side: impl Fn(usize) -> ([F; 2], F),
    ) -> ([F; 2], F) {
        ([side(0).0[0], side(1).0[0]], z[1].weight)
    }

    #[inline(always)]
    fn span<L: Lanes, F: Real<L>>([(near, deep), (far, _)]: [([F; 2], F); 2]) -> ([[F; 2]; 2], F) {
        (each!(|z| [near[z], far[z] - near[z]]), deep)
    }

    #[inline(always)]
    fn finish<L: Lanes, F: Real<L>>(&(sides, deep): &([[F; 2]; 2], F), y: &[Tap<L, F>; 2]) -> F {
        let plane = inlined!(|z: usize| sides[z][0] + y[1].weight * sides[z][1]);
        if const { N == 2 } { plane(0) } else { lerp(plane(0), plane(1), deep) }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Cubic;

/// From b to c, with twice the slopes of a Catmull-Rom spline. The sizes of its weights add up to
/// 1.5 at most.
#[inline(always)]
fn spline<L: Lanes, F: Real<L>>([a, b, c, d]: [F; 4], t: F) -> F {
    boundary!(F, {
        let cubic = (d - c) - (a - b);
        t.square() * t * cubic + t.square() * ((a - b) - cubic) + t * (c - a) + b
    })
}

impl<const N: usize> Kernel<N> for Cubic {
    const NAME: &'static str = "fastnoiselite";

    raw_coordinates!();

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>) -> F {
        let lines: [_; N] = each!(|a| Line::below(sample.axes[a]));
        let [x, y]: [[_; 4]; 2] =
            each!(|a| each!(|tap| lines[a].key + PRIMES[a].wrapping_mul(tap as i32 - 1)));
        let plane = inlined!(|seed: Int<L>| {
            let row = inlined!(|j: usize| boundary!(F, {
                let heights = each!(|i| F::constant(height(joined(seed, [y[j], x[i]]))));
                spline(heights, lines[0].offset)
            }));
            spline(each!(|j| row(j)), lines[1].offset)
        });
        if const { N == 2 } {
            return plane(sample.seed.raw) * (1.0 / (1.5 * 1.5));
        }
        let z = lines[N - 1];
        let planes = L::repeat(
            4,
            each!(|_| F::splat(0.0)),
            inlined!(|round: Int<L>, [_, b, c, d]: [F; 4]| {
                Some([b, c, d, plane(sample.seed.raw ^ (z.key + (round - 1) * PRIMES[2]))])
            }),
        );
        spline(planes, z.offset) * (1.0 / (1.5 * 1.5 * 1.5))
    }
}
