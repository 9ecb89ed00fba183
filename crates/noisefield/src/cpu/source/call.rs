//! What every path is given: where a kernel's operands are, and where its results go.

use std::cell::Cell;

use super::workspace::Lender;
use crate::cpu::memory::{Cells, Stream};
use crate::cpu::step::{MAX_PARTS, SourceStep};
use crate::lanes::{Float, Lanes, MAX_WIDTH, Strip, Vector, prefetch};
use crate::noise::{Fit, Kernel, MAX_CONTROLS, Place, Reading, Ruler};

/// One run of a kernel over a tile.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub seed: u32,
    pub step: &'a SourceStep,
    /// Addresses to fetch ahead, each as if it held a float for every point.
    pub upcoming: Option<[usize; 4]>,
    pub axes: [Axis<'a>; 4],
    pub controls: [Stream<'a>; MAX_CONTROLS],
    pub sinks: [Sink<'a>; MAX_PARTS],
    /// On a grid, the samples along the kernel's first three arguments. Otherwise all in the first.
    pub counts: [usize; 3],
    /// Where all are in the first, the samples in a row of the tile.
    pub row_length: usize,
    pub workspace: &'a dyn Lender,
}

impl Call<'_> {
    /// Whether it is of a popular kernel with the default options, in 32 bits and with no period.
    pub(super) fn is_usual<K: Kernel<N>, const N: usize>(&self, kernel: K) -> bool {
        let plain = |axis: &Axis| axis.cells.is_none() && axis.fit.units == 0;
        K::POPULAR == Some(kernel) && self.axes.iter().all(plain)
    }

    /// Whether its samples make at least this many rows, each as wide as any vector.
    pub(super) fn has_wide_rows(&self, fewest: usize) -> bool {
        self.row_length >= MAX_WIDTH && self.counts[0] >= fewest * self.row_length
    }

    /// Stores one of the kernel's numbers for the points from `at` on.
    #[inline(always)]
    pub(super) fn put<V: Vector>(&self, part: usize, at: usize, value: Float<V>) {
        self.sinks[part].put([at, 0, 0], self.counts[0] - at, value);
    }
}

/// One coordinate of every sample.
#[derive(Clone, Copy)]
pub(super) struct Axis<'a> {
    /// Still to be scaled and shifted; or fractions, if there are `cells`.
    pub values: Stream<'a>,
    pub cells: Option<Stream<'a>>,
    pub scale: f32,
    pub shift: f32,
    pub fit: Fit,
}

impl<'a> Axis<'a> {
    pub(super) fn still(values: Stream<'a>) -> Self {
        Self {
            values,
            cells: None,
            scale: 1.0,
            shift: 0.0,
            fit: Fit { scale: 1.0, units: 0, cells: 0 },
        }
    }

    /// The same axis of a [usual](Call::is_usual) call, with what it lacks plain to the compiler.
    #[inline(always)]
    pub(super) fn usual(self) -> Self {
        Self { cells: None, fit: Fit { units: 0, cells: 0, ..self.fit }, ..self }
    }

    #[inline(always)]
    pub(super) fn place<V: Vector>(
        &self,
        ruler: Ruler<V>,
        reading: Reading,
        at: usize,
    ) -> Place<V> {
        self.place_of(self.values.load(at), ruler, reading, at)
    }

    /// [`Self::place`], for a caller that has loaded the `values` at `at`.
    #[inline(always)]
    pub(super) fn place_of<V: Vector>(
        &self,
        values: Float<V>,
        ruler: Ruler<V>,
        reading: Reading,
        at: usize,
    ) -> Place<V> {
        match self.cells {
            None => ruler.locate(reading, values * self.scale + self.shift),
            Some(cells) => Place { cell: cells.load(at).to_bits(), fraction: values },
        }
    }

    /// About how many units lie between the first sample and the one at `at`.
    pub(super) fn step(&self, at: usize) -> f32 {
        let step = self.values.get(at) - self.values.get(0);
        match self.cells {
            None => step * self.scale,
            Some(cells) => {
                let whole = cells.get(at).to_bits().wrapping_sub(cells.get(0).to_bits()) as i32;
                (whole as f32 + step) / self.fit.scale as f32
            }
        }
    }
}

/// Where one of a kernel's numbers goes, as `base + gain * number`.
#[derive(Clone, Copy)]
pub(super) struct Sink<'a> {
    pub cells: Cells<'a>,
    pub strides: [usize; 3],
    pub gain: f32,
    pub base: Cells<'a>,
    pub base_strides: [usize; 3],
    /// Whether there is neither gain nor base.
    pub bare: bool,
    /// Whether `cells` is the caller's buffer, which may be far from any cache.
    pub direct: bool,
}

impl<'a> Sink<'a> {
    /// Writes every vector over the start of `cells`. `nothing` is a vector of −0.
    pub(super) fn discard(cells: Cells<'a>, nothing: Cells<'a>) -> Self {
        Self {
            cells,
            strides: [0; 3],
            gain: 1.0,
            base: nothing,
            base_strides: [0; 3],
            bare: true,
            direct: false,
        }
    }

    /// Room for `count` whole vectors from the sample at `at` on, each a step along `axis` from the
    /// last: first in the base, then in the destination.
    #[inline(always)]
    pub(super) fn strips<V: Vector>(
        &self,
        at: [usize; 3],
        axis: usize,
        count: usize,
    ) -> [Strip<'a, V>; 2] {
        let apart = if axis == 0 { V::WIDTH } else { 1 };
        [
            Strip::new(
                self.base,
                offset(at, self.base_strides),
                apart * self.base_strides[axis],
                count,
            ),
            Strip::new(self.cells, offset(at, self.strides), apart * self.strides[axis], count),
        ]
    }

    /// The base, where all samples lie along the first axis.
    #[inline(always)]
    pub(super) fn base_stream(&self) -> Stream<'a> {
        Stream::new(self.base, self.base_strides[0] != 0)
    }

    /// Starts fetching the place of the sample at `at`, for a store that comes much later.
    #[inline(always)]
    pub(super) fn prefetch(&self, at: [usize; 3]) {
        prefetch(self.cells.as_ptr().wrapping_add(offset(at, self.strides)).addr());
    }

    /// Whether it takes a tile's samples in their order, with no gaps.
    pub(super) fn is_dense(&self, [width, rows, planes]: [usize; 3]) -> bool {
        [self.strides, self.base_strides].into_iter().all(|[x, row, plane]| {
            x == 0 || (rows == 1 || row == width) && (planes == 1 || plane == width * rows)
        })
    }

    /// Stores the first `lanes` of `value`, from the sample at `[x, row, plane]` on.
    #[inline(always)]
    pub(super) fn put<V: Vector>(&self, at: [usize; 3], lanes: usize, value: Float<V>) {
        let value = Float::load(self.base, offset(at, self.base_strides)) + value * self.gain;
        value.store_first(lanes, self.cells, offset(at, self.strides));
    }
}

#[inline(always)]
fn offset(at: [usize; 3], strides: [usize; 3]) -> usize {
    at[0] * strides[0] + at[1] * strides[1] + at[2] * strides[2]
}

/// A number from memory, in every lane.
#[inline(always)]
pub(super) fn broadcast<L: Lanes>(cell: &Cell<f32>) -> Float<L> {
    cell.get().into()
}
