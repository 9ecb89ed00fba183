//! The sites of a box of cells, hashed once for all the blocks that lie in it.

use std::cell::Cell;

use super::blocks::Ball;
use crate::cpu::kernel::invocation::Invocation;
use crate::cpu::kernel::tables::take_arrays;
use crate::lanes::{Float, Int, MAX_WIDTH, Mask, Real, Vector, each, sum};
use crate::noise::{Coordinate, Sample};

/// The most sites in a table: room for 4 × 5 × 6 cells of four.
pub(super) const CAPACITY: usize = 512;

/// A number for each site.
pub(super) type Column = [Cell<f32>; CAPACITY];

/// Sites are in order of their cells, with x running fastest, and then of their indices. Those that
/// fill the last vector are far away.
pub(super) struct Table<'a, const N: usize> {
    pub cells: &'a [Column; N],
    pub positions: &'a [Column; N],
    pub extras: &'a [Column; 4],
    /// Room for a noise to note something of each site, twice over.
    pub notes: &'a [Column; 2],
    /// The cell that all others are counted from.
    home: [i32; N],
    /// The first cell and the one after the last, along each axis.
    spans: [[f32; 2]; N],
    /// The cell of the last block's first sample, and how far that is from `home`.
    anchor: [(i32, f32); N],
    pub count: usize,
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

impl<'a, const N: usize> Table<'a, N> {
    pub(super) fn new(call: &Invocation<'a>) -> Self {
        Self {
            cells: take_arrays(call),
            positions: take_arrays(call),
            extras: take_arrays(call),
            notes: take_arrays(call),
            home: [0; N],
            spans: [[0.0; 2]; N],
            anchor: [(0, 0.0); N],
            count: 0,
        }
    }

    /// Makes sure that it has every site within `support` of the ball, if they fit, and gives the
    /// ball's center as the table counts.
    ///
    /// A cell has `per_cell` sites, a power of two. From the cell's hash, an index among those and the
    /// cell's place in the table, `site` gives a position and whatever else the noise needs.
    #[inline(always)]
    pub(super) fn cover<V: Vector>(
        &mut self,
        Ball { center: at, radius, .. }: &Ball<V, N>,
        support: f32,
        per_cell: usize,
        site: impl Fn(Int<V>, Int<V>, [Float<V>; N]) -> ([Float<V>; N], [Float<V>; 4]),
    ) -> Option<[f32; N]> {
        let (axes, reach) = (at.axes, radius + support);
        self.anchor =
            each!(|a| (axes[a].cell.first(), axes[a].cells_from(self.home[a].into()).first()));
        let center: [f32; N] = each!(|a| self.anchor[a].1 + axes[a].fraction.first());
        if (0..N)
            .all(|a| self.spans[a][0] <= center[a] - reach && center[a] + reach <= self.spans[a][1])
        {
            return Some(center);
        }
        let center: [f32; N] = each!(|a| axes[a].fraction.first());
        let spans: [[f32; 2]; N] =
            each!(|a| [(center[a] - reach).floor(), (center[a] + reach).floor() + 1.0]);
        let count = spans.iter().map(|[first, end]| end - first).product::<f32>() * per_cell as f32;
        if count > (CAPACITY - MAX_WIDTH) as f32 {
            return None;
        }
        self.home = each!(|a| self.anchor[a].0);
        (self.anchor, self.spans, self.count) =
            (each!(|a| (self.home[a], 0.0)), spans, count as usize);
        self.fill(at, per_cell, site);
        Some(center)
    }

    /// The cells of samples in the last block, as the table counts.
    #[inline(always)]
    pub(super) fn cells_of<V: Vector, J: Real<V>>(
        &self,
        sample: &Sample<V, J, N>,
    ) -> [Float<V>; N] {
        each!(|a| sample.axes[a].cells_from(self.anchor[a].0.into()) + self.anchor[a].1)
    }

    #[inline(always)]
    fn fill<V: Vector>(
        &self,
        sample: &Sample<V, Float<V>, N>,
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
                let home = Coordinate { cell: self.home[a].into(), ..sample.axes[a] };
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
}
