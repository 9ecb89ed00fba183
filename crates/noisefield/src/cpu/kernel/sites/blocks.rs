//! The loop that all noises of scattered sites share.
//!
//! ```text
//! for each block, one vector wide and a few rows high:
//!     find a ball that holds its samples
//!     cull the sites around that ball, which are hashed unless an earlier block needed them too
//!     for each row:  sink = the noise from the few sites that are left
//! ```
//!
//! Where a row of lanes would be too long, each vector is a [square](super::squares) and a block of
//! its own. What the noise declines is taken as points.

use std::ops::Range;

use super::squares::in_squares;
use crate::cpu::kernel::copies::SMALL_BUILD;
use crate::cpu::kernel::invocation::Invocation;
use crate::cpu::kernel::operands::Loader;
use crate::lanes::{Dual, Float, Jet, Job, Processor, Real, Tier, Vector, each, inlined, sum};
use crate::noise::{Coordinate, Kernel, Order, Sample};

/// Covers the rounding of positions that are only used to rule sites out, in cells.
pub(super) const SLACK: f32 = 1e-3;

/// What a noise supplies. One lasts for a tile, and keeps the sites that it has hashed.
pub(super) trait Sites<const N: usize> {
    type Kernel: Kernel<N>;

    const HAS_GRADIENT: bool = true;
    /// Whether it also gives its slope by its second control.
    const HAS_ANGLE: bool = false;
    /// Whether its gradients gain from [`Job::INTERLEAVE`], as all values do.
    const INTERLEAVES_GRADIENT: bool = true;

    /// Notes the sites that may matter in `block`. `false` leaves it to the kernel itself.
    fn cull<V: Vector>(&mut self, block: &Block<V, N>) -> bool;

    /// One row of the last block. `None` leaves it to the kernel itself.
    fn evaluate<V: Vector, J: Jet<V>>(&mut self, sample: &Sample<V, J, N>) -> Option<J>;
}

pub(super) struct Block<'a, V: Vector, const N: usize> {
    loader: Loader<'a, V, N>,
    rows: usize,
}

/// What holds a block's samples.
pub(super) struct Ball<V: Vector, const N: usize> {
    /// The first sample's cell, in every lane, and the center as a fraction of it.
    pub center: Sample<V, Float<V>, N>,
    /// In cells.
    pub radius: f32,
    pub is_in_one_cell: bool,
}

impl<V: Vector, const N: usize> Block<'_, V, N> {
    /// `None` unless its samples are finite, and within a cell of its center.
    #[inline(always)]
    pub(super) fn ball<K: Kernel<N>>(&self) -> Option<Ball<V, N>> {
        let row = inlined!(|row: usize| self.loader.load(row).sample::<K, Float<V>>());
        let (first, last) = (row(0), row(self.rows - 1));
        let axes: [_; N] = each!(|a| {
            let cell = first.axes[a].cell.reinterpret().lane(0).to_bits();
            // The first and last samples are opposite corners.
            let end = (last.axes[a].cells_from(cell) + last.axes[a].fraction).lane(V::WIDTH - 1);
            let fraction = (first.axes[a].fraction.lane(0) + end) * 0.5;
            Coordinate { cell, fraction, ..first.axes[a] }
        });
        let zero = Float::<V>::from(0.0);
        let (mut furthest, mut is_near, mut is_inside) = (zero, zero.equal(0.0), zero.equal(0.0));
        for index in 0..self.rows {
            let at = row(index).axes;
            let square = sum::<_, N>(each!(|a| {
                is_inside = is_inside & at[a].cell.equal(axes[a].cell);
                (at[a].cells_from(axes[a].cell) + at[a].fraction - axes[a].fraction).square()
            }));
            (furthest, is_near) = (furthest.max(square), is_near & square.less(1.0));
        }
        if (!is_near).any() {
            return None;
        }
        Some(Ball {
            center: Sample { axes, ..first },
            radius: (-(-furthest).least()).sqrt() + SLACK,
            is_in_one_cell: !(!is_inside).any(),
        })
    }
}

/// Takes some of an invocation's samples alone.
pub(crate) type Alone<'a> = dyn Fn(&Invocation, Range<usize>) + 'a;

/// A tile to be taken in blocks.
#[derive(Clone, Copy)]
pub(crate) struct Blocks<'a> {
    pub call: &'a Invocation<'a>,
    /// The most rows in a block, or 1 for squares.
    pub height: usize,
    pub alone: &'a Alone<'a>,
}

impl Blocks<'_> {
    pub(super) fn run<S: Sites<N>, const N: usize>(self, processor: Processor, sites: S) -> bool {
        let mut sites = Some(sites);
        let mut run = |call: &Invocation| {
            let (sites, blocks) =
                (sites.take()?, Blocks { call, height: self.height, alone: self.alone });
            match call.kernel.order {
                Order::Value => processor.run_in_vectors(Compiled::<S, N, 0>(sites, blocks)),
                _ if const { SMALL_BUILD } => None,
                Order::Gradient if const { S::HAS_GRADIENT } => {
                    processor.run_in_vectors(Compiled::<S, N, N>(sites, blocks))
                }
                Order::Second(..) if const { S::HAS_ANGLE } => {
                    processor.run_in_vectors(Compiled::<S, N, 1>(sites, blocks))
                }
                _ => None,
            }
        };
        match self.height {
            1 => in_squares(processor, self.call, &mut |call| run(call).is_some()),
            _ => run(self.call).is_some(),
        }
    }
}

/// `SLOPES` is 0 for the value, `N` for its gradient too, and 1 for the slope by the angle alone.
struct Compiled<'a, S, const N: usize, const SLOPES: usize>(S, Blocks<'a>);

impl<S: Sites<N>, const N: usize, const SLOPES: usize> Compiled<'_, S, N, SLOPES> {
    #[inline(always)]
    fn each_block<V: Vector, J: Jet<V>>(self) {
        let Self(mut sites, Blocks { call, height, alone }) = self;
        let [width, rows, _] = if height == 1 { [call.samples(), 1, 1] } else { call.counts };
        // A row's odd samples come first, so that every lane is a sample of that row.
        let odd = (width - 1) % V::WIDTH + 1;
        let (height, mut top) = (rows.div_ceil(rows.div_ceil(height)), 0);
        while top < rows {
            let (rows, mut x, mut lanes) = (height.min(rows - top), 0, odd);
            while x < width {
                let start = top * width + x;
                let loader = call.loader::<S::Kernel, V, N>(false, [start, width, rows]);
                let block = Block { loader, rows };
                let is_culled = sites.cull(&block);
                for row in 0..rows {
                    let (at, operands) = (start + row * width, block.loader.load(row));
                    let sample: Sample<V, J, N> = match SLOPES {
                        1 => operands.sample_by_control::<S::Kernel, J>(1),
                        _ => operands.sample::<S::Kernel, J>(),
                    };
                    let Some(jet) = (if is_culled { sites.evaluate(&sample) } else { None }) else {
                        alone(call, at..at + lanes);
                        continue;
                    };
                    jet.scatter(inlined!(|part, value| if SLOPES != 1 || part == 1 {
                        call.sinks[if SLOPES == 1 { 0 } else { part }].put(
                            [at, 0, 0],
                            lanes,
                            value,
                        );
                    }));
                }
                (x, lanes) = (x + lanes, V::WIDTH);
            }
            top += height;
        }
    }
}

impl<S: Sites<N>, const N: usize, const SLOPES: usize> Job for Compiled<'_, S, N, SLOPES> {
    type Output = ();

    const TIER: Tier = Tier::Uncommon;
    const INTERLEAVE: bool = SLOPES == 0 || S::INTERLEAVES_GRADIENT;

    #[inline(always)]
    fn run<V: Vector>(self) {
        if const { SLOPES == 0 } {
            self.each_block::<V, Float<V>>()
        } else if const { SLOPES == 1 } {
            self.each_block::<V, Dual<V, Float<V>, 1>>()
        } else {
            self.each_block::<V, Dual<V, Float<V>, N>>()
        }
    }
}
