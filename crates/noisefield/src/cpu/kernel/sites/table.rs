//! The sites of a box of cells, hashed once for all the vectors of samples that lie in it.

use std::cell::Cell;

use crate::cpu::kernel::tables::broadcast;
use crate::lanes::{Float, Int, MAX_WIDTH, Mask, Real, Vector, each, inlined, sum};
use crate::noise::{Coordinate, Sample};

/// The most sites in a table: room for 4 × 5 × 6 cells of four.
pub(super) const CAPACITY: usize = 512;

/// Covers the rounding of positions that are only used to rule sites out, in cells.
pub(super) const SLACK: f32 = 1e-3;

/// A number for each site.
pub(super) type Column = [Cell<f32>; CAPACITY];

/// Sites are in order of their cells, with x running fastest, and then of their indices. Those that
/// fill the last vector are far away.
#[repr(C, align(64))]
pub(super) struct Table<const N: usize> {
    pub cells: [Column; N],
    pub positions: [Column; N],
    pub extras: [Column; 4],
    /// Room for a noise to note something of each site, twice over.
    pub notes: [Column; 2],
    listed: [Cell<u16>; CAPACITY],
    /// The cell that all others are counted from.
    home: [i32; N],
    /// The first cell and the one after the last, along each axis.
    spans: [[f32; 2]; N],
    pub count: usize,
}

/// What holds a vector of samples, as its table counts.
pub(super) struct Ball<V: Vector, const N: usize> {
    /// Of each sample.
    pub cells: [Float<V>; N],
    pub center: [f32; N],
    pub radius: f32,
}

/// A set of a table's sites, in their order.
pub(super) struct Chosen([u64; CAPACITY / 64]);

impl Chosen {
    pub(super) const NONE: Self = Self([0; CAPACITY / 64]);

    /// Adds those of the vector from `at` on where `mask` holds.
    #[inline(always)]
    pub(super) fn add<V: Vector>(&mut self, at: usize, mask: Mask<V>) {
        self.0[at % CAPACITY / 64] |= u64::from(V::bits(mask.0)) << (at % 64);
    }

    /// `visit` of each, in a table of `count`.
    #[inline(always)]
    pub(super) fn each(&self, count: usize, mut visit: impl FnMut(usize)) {
        let (mut word, mut bits) = (0, self.0[0]);
        loop {
            if bits != 0 {
                visit((64 * word + bits.trailing_zeros() as usize) % CAPACITY);
                bits &= bits - 1;
            } else if 64 * (word + 1) < count {
                word += 1;
                bits = self.0[word % self.0.len()];
            } else {
                return;
            }
        }
    }
}

impl<const N: usize> Table<N> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self {
            home: [0; N],
            spans: [[0.0; 2]; N],
            count: 0,
            cells: [const { [const { Cell::new(0.0) }; CAPACITY] }; N],
            positions: [const { [const { Cell::new(0.0) }; CAPACITY] }; N],
            extras: [const { [const { Cell::new(0.0) }; CAPACITY] }; 4],
            notes: [const { [const { Cell::new(0.0) }; CAPACITY] }; 2],
            listed: [const { Cell::new(0) }; CAPACITY],
        }
    }

    /// Makes sure that it has every site within `support` of the samples, unless they are too far
    /// apart or not finite. `site` is [`Sites::site`](super::blocks::Sites::site).
    #[inline(always)]
    pub(super) fn cover<V: Vector, J: Real<V>>(
        &mut self,
        sample: &Sample<V, J, N>,
        support: f32,
        per_cell: usize,
        site: impl Fn(Int<V>, Int<V>, [Float<V>; N]) -> ([Float<V>; N], [Float<V>; 4]),
    ) -> Option<Ball<V, N>> {
        let axes: [_; N] = each!(|a| sample.axes[a].plain());
        let mut is_fresh = false;
        loop {
            let cells: [Float<V>; N] = each!(|a| axes[a].cells_from(self.home[a].into()));
            let points: [Float<V>; N] = each!(|a| cells[a] + axes[a].fraction);
            // The first and last lanes are a block's opposite corners.
            let center: [f32; N] = each!(|a| {
                let lanes = points[a].to_array();
                0.5 * (lanes[0] + lanes[V::WIDTH - 1])
            });
            let squares = sum::<_, N>(each!(|a| (points[a] - center[a]).square()));
            let is_small = !V::proceed((!squares.less(1.0)).0);
            let radius = (-(-squares).least()).sqrt() + SLACK;
            let needed: [[f32; 2]; N] =
                each!(|a| [center[a] - radius - support, center[a] + radius + support]);
            let is_covered = (0..N)
                .all(|a| self.spans[a][0] <= needed[a][0] && needed[a][1] <= self.spans[a][1]);
            if is_small && is_covered {
                return Some(Ball { cells, center, radius });
            }
            if !is_fresh {
                // From far away, positions are too coarse to go by.
                self.home = each!(|a| axes[a].cell.reinterpret().to_array()[0].to_bits() as i32);
                (self.spans, is_fresh) = ([[0.0; 2]; N], true);
                continue;
            }
            let spans: [[f32; 2]; N] =
                each!(|a| [needed[a][0].floor(), needed[a][1].floor() + 1.0]);
            let count =
                spans.iter().map(|[first, end]| end - first).product::<f32>() * per_cell as f32;
            if !is_small || count > (CAPACITY - MAX_WIDTH) as f32 {
                return None;
            }
            (self.spans, self.count) = (spans, count as usize);
            self.fill(sample, per_cell, site);
            return Some(Ball { cells, center, radius });
        }
    }

    #[inline(always)]
    fn fill<V: Vector, J: Real<V>>(
        &self,
        sample: &Sample<V, J, N>,
        per_cell: usize,
        site: impl Fn(Int<V>, Int<V>, [Float<V>; N]) -> ([Float<V>; N], [Float<V>; 4]),
    ) {
        let lanes = Float::<V>::by_lane(|lane| lane as f32);
        for at in self.vectors::<V>() {
            let number = lanes + at as f32;
            let (index, mut hash) = (number.to_int() & (per_cell as i32 - 1), Int::splat(1));
            let mut rest = (number * (1.0 / per_cell as f32)).floor();
            let cell: [Float<V>; N] = each!(|a| {
                let [first, end] = self.spans[a];
                let above = ((rest + 0.5) * (1.0 / (end - first))).floor();
                let cell = std::mem::replace(&mut rest, above) - above * (end - first) + first;
                let home = Coordinate { cell: self.home[a].into(), ..sample.axes[a].plain() };
                hash = hash * home.hash_at(sample.seed, cell.to_int());
                cell
            });
            let (position, extras) = site(hash, index, cell);
            each!(N, |a| {
                cell[a].store(&self.cells[a], at);
                Float::select(number.less(self.count as f32), position[a], 1e3.into())
                    .store(&self.positions[a], at);
            });
            each!(4, |i| extras[i].store(&self.extras[i], at));
        }
    }

    /// The numbers of the `chosen` sites.
    #[inline(always)]
    pub(super) fn list(&self, chosen: &Chosen) -> &[Cell<u16>] {
        let mut count = 0;
        chosen.each(
            self.count,
            inlined!(|site| {
                self.listed[count % CAPACITY].set(site as u16);
                count += 1;
            }),
        );
        &self.listed[..count]
    }

    /// Where each vector of sites starts.
    #[inline(always)]
    pub(super) fn vectors<V: Vector>(&self) -> impl Iterator<Item = usize> + use<V, N> {
        (0..self.count.div_ceil(V::WIDTH).min(CAPACITY / V::WIDTH)).map(|vector| vector * V::WIDTH)
    }

    /// The squared distances from `point` of the vector of sites from `at` on.
    #[inline(always)]
    pub(super) fn squares<V: Vector>(&self, at: usize, point: [f32; N]) -> Float<V> {
        sum::<_, N>(each!(|a| (Float::<V>::load(&self.positions[a], at) - point[a]).square()))
    }

    /// From each sample's cell to that of one site.
    #[inline(always)]
    pub(super) fn steps<V: Vector>(&self, site: usize, ball: &Ball<V, N>) -> [Float<V>; N] {
        each!(|a| broadcast::<V>(&self.cells[a][site]) - ball.cells[a])
    }
}
