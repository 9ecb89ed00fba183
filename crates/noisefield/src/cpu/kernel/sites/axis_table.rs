//! A straight grid's positions along one axis, counted from its first cell.

use crate::cpu::buffer::Slots;
use crate::cpu::kernel::invocation::Invocation;
use crate::cpu::kernel::tables::broadcast;
use crate::lanes::{Float, Int, Real, Vector, each};
use crate::noise::{AxisMapping, Kernel, Position};

/// Where a tile's samples lie along one axis.
#[derive(Clone, Copy)]
pub(super) struct AxisTable<'a, V: Vector> {
    pub mapping: AxisMapping<V>,
    pub count: usize,
    /// The first sample's cell.
    pub home: i32,
    /// Whole cells from `home`.
    pub cells: Slots<'a>,
    pub fractions: Slots<'a>,
}

impl<'a, V: Vector> AxisTable<'a, V> {
    /// Samples further apart than this many cells share nothing.
    const MOST_CELLS: f32 = 256.0;

    /// A table for each axis, unless some sample is not finite or is far from the rest.
    #[inline(always)]
    pub(super) fn of<K: Kernel<N>, const N: usize>(call: &Invocation<'a>) -> Option<[Self; N]> {
        let mut usable = true;
        let positions = each!(|axis| {
            let (count, from) =
                (if axis < 3 { call.counts[axis] } else { 1 }, &call.inputs.axes[axis]);
            let (cells, fractions) =
                (call.workspace.take(count + 1), call.workspace.take(count + 1));
            let mut positions =
                Self { mapping: AxisMapping::new(from.fit), count, home: 0, cells, fractions };
            for at in (0..count).step_by(V::WIDTH) {
                let Position { cell, fraction } =
                    from.position(positions.mapping, K::mode(axis), at);
                if at == 0 {
                    cell.reinterpret().store(cells, 0);
                    positions.home = cells[0].get().to_bits() as i32;
                }
                let cell = (cell - positions.home).to_float();
                cell.store(cells, at);
                fraction.store(fractions, at);
                let far = !(cell + fraction).square().less(Self::MOST_CELLS * Self::MOST_CELLS);
                usable &= V::bits(far.0).trailing_zeros() as usize >= V::WIDTH.min(count - at);
            }
            positions
        });
        usable.then_some(positions)
    }

    /// The least and greatest of `count` positions from `first` on, in cells from `home`, nearly.
    #[inline(always)]
    pub(super) fn span(&self, first: usize, count: usize) -> [f32; 2] {
        let end = self.count.min(first + count);
        let (mut low, mut high) = (f32::MAX, f32::MIN);
        for (cell, fraction) in self.cells[first..end].iter().zip(&self.fractions[first..end]) {
            let position = cell.get() + fraction.get();
            low = if position < low { position } else { low };
            high = if position > high { position } else { high };
        }
        [low, high]
    }

    /// Cells from `home` and fractions, for the vector of samples from `at` on.
    #[inline(always)]
    pub(super) fn vector(&self, at: usize) -> (Float<V>, Float<V>) {
        (Float::load(self.cells, at), Float::load(self.fractions, at))
    }

    /// The same for one sample, in every lane.
    #[inline(always)]
    pub(super) fn single(&self, at: usize) -> (Float<V>, Float<V>) {
        (broadcast(&self.cells[at]), broadcast(&self.fractions[at]))
    }

    /// The corner of the `home` cell.
    #[inline(always)]
    pub(super) fn origin(&self) -> Position<V> {
        Position { cell: Int::splat(self.home), fraction: 0.0.into() }
    }
}
