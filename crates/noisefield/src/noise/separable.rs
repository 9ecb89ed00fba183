//! Noises whose work separates by axis.
//!
//! Such a noise blends along x first, then along w and z, and along y last. Down a column of a
//! grid, everything before the last blend stays the same until the next cell, so the grid does it
//! once. It runs the same pieces in the same order as [`at`], and so gives the same bits.

use super::{Coordinate, Fade, Kernel, Sample, Seed};
use crate::lanes::{Carried, Int, Lanes, Real, each};

/// One of the lattice lines near a sample, along one axis.
#[derive(Clone, Copy)]
pub(crate) struct Tap<L: Lanes, F> {
    /// The line's factor in the hash.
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
    [
        Tap { key: at.hash(seed, 0), offset: at.fraction, weight: F::splat(0.0) },
        Tap { key: at.hash(seed, 1), offset: at.fraction - 1.0, weight: fade.weight(at.fraction) },
    ]
}

/// A noise that reads `TAPS` lattice lines along each axis.
pub(crate) trait Separable<const N: usize, const TAPS: usize>: Kernel<N> {
    /// Whether a lattice line gives the same [`Self::edge`] as any tap, so that a grid may keep
    /// it on entering the next cell. If not, the points read may also change halfway across a cell.
    const SLIDES: bool = true;

    /// What depends on x alone.
    type Column<L: Lanes, F: Real<L>>: Copy;
    /// The random numbers of the lattice points that a sample reads on one lattice line.
    type Draws<L: Lanes, F: Real<L>>: Copy;
    /// The noise with some axes blended away.
    type Patch<L: Lanes, F: Real<L>>: Copy;
    /// The noise as a function of y alone.
    type Span<L: Lanes, F: Real<L>>: Carried<L>;

    fn column<L: Lanes, F: Real<L>>(self, seed: Seed<L>, x: Coordinate<L, F>)
    -> Self::Column<L, F>;

    /// What depends on one other axis alone.
    fn taps<L: Lanes, F: Real<L>>(self, seed: Seed<L>, at: Coordinate<L, F>) -> [Tap<L, F>; TAPS];

    /// Hashes the points on the lattice line that is tap `row` of y and whose other axes hash to `key`.
    fn draw<L: Lanes, F: Real<L>>(
        self,
        column: &Self::Column<L, F>,
        row: usize,
        key: Int<L>,
    ) -> Self::Draws<L, F>;

    /// Blends along x.
    fn across<L: Lanes, F: Real<L>>(
        column: &Self::Column<L, F>,
        row: usize,
        draws: Self::Draws<L, F>,
    ) -> Self::Patch<L, F>;

    /// One lattice line, drawn and blended.
    #[inline(always)]
    fn edge<L: Lanes, F: Real<L>>(
        self,
        column: &Self::Column<L, F>,
        row: usize,
        key: Int<L>,
    ) -> Self::Patch<L, F> {
        Self::across(column, row, self.draw(column, row, key))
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

/// [`Separable::edge`], blended along w if there is such an axis.
#[inline(always)]
pub(crate) fn line<
    K: Separable<N, TAPS>,
    L: Lanes,
    F: Real<L>,
    const N: usize,
    const TAPS: usize,
>(
    kernel: K,
    column: &K::Column<L, F>,
    w: &[Tap<L, F>; TAPS],
    row: usize,
    key: Int<L>,
) -> K::Patch<L, F> {
    if const { N == 4 } {
        K::blend(
            3,
            w,
            #[inline(always)]
            |tap| kernel.edge(column, row, key * w[tap].key),
        )
    } else {
        kernel.edge(column, row, key)
    }
}

/// One sample, in two dimensions or more.
#[inline(always)]
pub(super) fn at<K: Separable<N, TAPS>, L: Lanes, F: Real<L>, const N: usize, const TAPS: usize>(
    kernel: K,
    Sample { seed, axes, .. }: &Sample<L, F, N>,
) -> F {
    let column = kernel.column(*seed, axes[0]);
    let y = kernel.taps(*seed, axes[1]);
    let z = if const { N > 2 } { kernel.taps(*seed, axes[2]) } else { y };
    let w = if const { N > 3 } { kernel.taps(*seed, axes[3]) } else { y };
    let rows = each!(|row| {
        if const { N == 2 } {
            kernel.edge(&column, row, y[row].key)
        } else {
            K::blend(
                2,
                &z,
                #[inline(always)]
                |tap| line(kernel, &column, &w, row, y[row].key * z[tap].key),
            )
        }
    },);
    K::finish(&K::span(rows), &y)
}
