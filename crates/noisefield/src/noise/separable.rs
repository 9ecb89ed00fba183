//! Lattice noises whose work separates by axis.
//!
//! ```text
//! column = column(x)                       what depends on x alone
//! for each lattice line near the sample that runs along x:
//!     edge = blend_x(corners(line))        hash its points, and blend them
//! rows  = blend the edges along w, then z  one is left for each lattice line of y
//! noise = finish(span(rows), taps(y))      blend along y
//! ```
//!
//! Down a column of a grid, all but `finish` stays the same until the next cell, so the grid does it
//! once. It runs the same stages in the same order as [`at`], and so gives the same bits.

use super::coordinate::Coordinate;
use super::fade::Fade;
use super::hash::Seed;
use super::kernel::{Kernel, MAX_CONTROLS, Sample};
use crate::lanes::{Carried, Int, Lanes, Real, each, inlined};

/// One of the lattice lines near a sample, along one axis.
#[derive(Clone, Copy)]
pub(crate) struct Tap<L: Lanes, F> {
    /// The line's factor in the hash, or for a reference hash its number.
    pub key: Int<L>,
    /// From the line to the sample.
    pub offset: F,
    pub weight: F,
}

/// The two sides of a cell. The far one's weight is the fade; the near one's is not used.
#[inline(always)]
pub(super) fn cell_sides<L: Lanes, F: Real<L>>(
    fade: Fade,
    seed: Seed<L>,
    at: Coordinate<L, F>,
) -> [Tap<L, F>; 2] {
    let taps = sides(fade, at.fraction, [at.hash(seed, 0), at.hash(seed, 1)]);
    taps[1].weight.named_along("fade", at.axis);
    taps[1].offset.named_along("past", at.axis);
    taps
}

/// [`cell_sides`] whose keys are the lines' own numbers, for hashes that are not products.
#[inline(always)]
pub(super) fn numbered_sides<L: Lanes, F: Real<L>>(
    fade: Fade,
    at: Coordinate<L, F>,
) -> [Tap<L, F>; 2] {
    sides(fade, at.fraction, each!(|side| at.cell_at(Int::splat(side as i32))))
}

#[inline(always)]
pub(super) fn sides<L: Lanes, F: Real<L>>(
    fade: Fade,
    fraction: F,
    [near, far]: [Int<L>; 2],
) -> [Tap<L, F>; 2] {
    [
        Tap { key: near, offset: fraction, weight: F::splat(0.0) },
        Tap { key: far, offset: fraction - 1.0, weight: fade.weight(fraction) },
    ]
}

/// A noise that reads `TAPS` lattice lines along each axis.
pub(crate) trait Separable<const N: usize, const TAPS: usize>: Kernel<N> {
    /// Whether a lattice line gives the same [`Self::edge`] as any tap, so that a grid may keep
    /// it on entering the next cell. If not, the points read may also change halfway across a cell.
    const SLIDES: bool = true;

    /// What depends on x alone.
    type Column<L: Lanes, F: Real<L>>: Copy;
    /// The heights or gradients of the lattice points that a sample reads on one lattice line.
    type Corners<L: Lanes, F: Real<L>>: Copy;
    /// The noise with some axes blended away.
    type Patch<L: Lanes, F: Real<L>>: Copy;
    /// The noise as a function of y alone.
    type Span<L: Lanes, F: Real<L>>: Carried<L>;

    fn column<L: Lanes, F: Real<L>>(self, seed: Seed<L>, x: Coordinate<L, F>)
    -> Self::Column<L, F>;

    /// Hands a column the controls, if the noise has any. On a straight grid they do not vary.
    #[inline(always)]
    fn with_controls<L: Lanes, F: Real<L>>(
        column: Self::Column<L, F>,
        _: [F; MAX_CONTROLS],
    ) -> Self::Column<L, F> {
        column
    }

    /// What depends on one other axis alone.
    fn taps<L: Lanes, F: Real<L>>(self, seed: Seed<L>, at: Coordinate<L, F>) -> [Tap<L, F>; TAPS];

    /// Hashes the points on the lattice line that is tap `row` of y and whose other axes hash to `key`.
    fn corners<L: Lanes, F: Real<L>>(
        self,
        column: &Self::Column<L, F>,
        row: usize,
        key: Int<L>,
    ) -> Self::Corners<L, F>;

    /// Blends along x.
    fn blend_x<L: Lanes, F: Real<L>>(
        column: &Self::Column<L, F>,
        row: usize,
        corners: Self::Corners<L, F>,
    ) -> Self::Patch<L, F>;

    /// One lattice line, hashed and blended.
    #[inline(always)]
    fn edge<L: Lanes, F: Real<L>>(
        self,
        column: &Self::Column<L, F>,
        row: usize,
        key: Int<L>,
    ) -> Self::Patch<L, F> {
        Self::blend_x(column, row, self.corners(column, row, key))
    }

    /// [`Self::edge`], for the keys of y and z, blended along w if there is such an axis.
    #[inline(always)]
    fn line<L: Lanes, F: Real<L>>(
        self,
        column: &Self::Column<L, F>,
        w: &[Tap<L, F>; TAPS],
        row: usize,
        [y, z]: [Int<L>; 2],
    ) -> Self::Patch<L, F> {
        let key = y * z;
        if const { N == 4 } {
            Self::blend(3, w, inlined!(|tap| self.edge(column, row, key * w[tap].key)))
        } else {
            self.edge(column, row, key)
        }
    }

    /// Blends `side(0)`, `side(1)`… along z or w.
    fn blend<L: Lanes, F: Real<L>>(
        axis: usize,
        taps: &[Tap<L, F>; TAPS],
        side: impl Fn(usize) -> Self::Patch<L, F>,
    ) -> Self::Patch<L, F>;

    fn span<L: Lanes, F: Real<L>>(rows: [Self::Patch<L, F>; TAPS]) -> Self::Span<L, F>;

    /// Blends along y.
    fn finish<L: Lanes, F: Real<L>>(span: &Self::Span<L, F>, taps: &[Tap<L, F>; TAPS]) -> F;
}

/// One sample, in two dimensions or more.
#[inline(always)]
pub(super) fn at<K: Separable<N, TAPS>, L: Lanes, F: Real<L>, const N: usize, const TAPS: usize>(
    kernel: K,
    Sample { seed, axes, controls }: &Sample<L, F, N>,
) -> F {
    let column = K::with_controls(kernel.column(*seed, axes[0]), *controls);
    let y = kernel.taps(*seed, axes[1]);
    let z = if const { N > 2 } { kernel.taps(*seed, axes[2]) } else { y };
    let w = if const { N > 3 } { kernel.taps(*seed, axes[3]) } else { y };
    let rows = each!(|row| {
        if const { N == 2 } {
            kernel.edge(&column, row, y[row].key)
        } else {
            K::blend(2, &z, inlined!(|tap| kernel.line(&column, &w, row, [y[row].key, z[tap].key])))
        }
    });
    K::finish(&K::span(rows), &y)
}
