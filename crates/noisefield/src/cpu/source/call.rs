//! What every path is given: where a kernel's operands are, and where its results go.

use std::cell::Cell;

use crate::cpu::memory::{Cells, Stream, padded};
use crate::cpu::step::{MAX_PARTS, SourceStep};
use crate::lanes::{
    Dual, Float, Jet, Job, Lanes, MAX_WIDTH, Processor, Strip, Tier, Vector, prefetch,
};
use crate::noise::{Fit, Kernel, MAX_CONTROLS, Order, Place, Reading, Ruler};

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

    #[inline(always)]
    pub(super) fn place<V: Vector>(
        &self,
        ruler: Ruler<V>,
        reading: Reading,
        at: usize,
    ) -> Place<V> {
        match self.cells {
            None => ruler.locate(reading, self.values.load(at) * self.scale + self.shift),
            Some(cells) => Place { cell: cells.load(at).to_bits(), fraction: self.values.load(at) },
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

/// Work that is written once for values and for gradients.
pub(super) trait JetJob<const N: usize>: Sized {
    type Kernel: Kernel<N>;
    type Output;

    /// Whether a popular kernel's values take two vectors at a time: see [`Job::TWIN`].
    const TWIN: bool = true;

    fn run<V: Vector, J: Jet<V>>(self) -> Self::Output;

    /// Runs a grid path, unless the processor or the order has none.
    fn run_on_grid(self, processor: Processor, order: Order) -> Option<Self::Output> {
        match order {
            Order::Value => processor.run_in_vectors(Values(self)).ok(),
            _ if const { Self::Kernel::POPULAR.is_some() } => {
                processor.run_in_vectors(Gradients(self)).ok()
            }
            _ => None,
        }
    }
}

pub(super) struct Values<T, const N: usize>(pub T);

impl<T: JetJob<N>, const N: usize> Job for Values<T, N> {
    type Output = T::Output;

    const TIER: Tier = match (T::Kernel::POPULAR, T::Kernel::COMMON) {
        (Some(_), _) => Tier::Common,
        (None, true) => Tier::Uncommon,
        (None, false) => Tier::Rare,
    };
    const TWIN: bool = T::TWIN && T::Kernel::POPULAR.is_some();

    #[inline(always)]
    fn run<V: Vector>(self) -> T::Output {
        self.0.run::<V, Float<V>>()
    }
}

pub(super) struct Gradients<T, const N: usize>(pub T);

impl<T: JetJob<N>, const N: usize> Job for Gradients<T, N> {
    type Output = T::Output;

    const TIER: Tier = if T::Kernel::POPULAR.is_some() { Tier::Uncommon } else { Tier::Rare };

    #[inline(always)]
    fn run<V: Vector>(self) -> T::Output {
        self.0.run::<V, Dual<V, Float<V>, N>>()
    }
}

/// Hands out scratch buffers for the length of one step.
pub(super) trait Lender {
    /// Room for `count` numbers, with padding.
    fn take(&self, count: usize) -> Cells<'_>;

    fn has_room(&self, count: usize) -> bool;
}

pub(super) struct Workspace<'a>(Cell<Cells<'a>>);

impl<'a> Workspace<'a> {
    pub(super) fn new(cells: Cells<'a>) -> Self {
        Self(Cell::new(cells))
    }

    pub(super) fn take(&self, count: usize) -> Cells<'a> {
        let (taken, rest) = self.0.get().split_at(padded(count));
        self.0.set(rest);
        taken
    }
}

impl Lender for Workspace<'_> {
    fn take(&self, count: usize) -> Cells<'_> {
        Workspace::take(self, count)
    }

    fn has_room(&self, count: usize) -> bool {
        padded(count) <= self.0.get().len()
    }
}

/// Splits 64-bit coordinates into cells and fractions.
pub(super) struct Locate<'a> {
    pub from: Stream<'a, f64>,
    pub scale: f64,
    pub shift: f64,
    pub fit: Fit,
    pub reading: Reading,
    pub cells: Cells<'a>,
    pub fractions: Cells<'a>,
    pub count: usize,
}

impl Locate<'_> {
    #[inline(always)]
    fn with<V: Vector>(&self, fit: Fit, reading: Reading) {
        for at in (0..self.count).step_by(V::WIDTH) {
            let values = self.from.chunk(at, V::WIDTH);
            let [cells, fractions] = &[const { [const { Cell::new(0.0) }; MAX_WIDTH] }; 2];
            for lane in 0..V::WIDTH {
                let (cell, fraction) =
                    fit.locate_wide(reading, values[lane] * self.scale + self.shift);
                cells[lane].set(f32::from_bits(cell as u32));
                fractions[lane].set(fraction);
            }
            Float::<V>::load(cells, 0).store(self.cells, at);
            Float::<V>::load(fractions, 0).store(self.fractions, at);
        }
    }
}

impl Job for Locate<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        // The usual case gets a loop without branches.
        if self.reading != Reading::Bits && self.fit.units == 0 {
            self.with::<V>(Fit { units: 0, cells: 0, ..self.fit }, Reading::Scaled);
        } else {
            self.with::<V>(self.fit, self.reading);
        }
    }
}

/// Copies a path's own buffer, whose rows are `pitch` apart, to a sink.
pub(super) struct Deliver<'a> {
    pub from: Cells<'a>,
    pub pitch: usize,
    pub counts: [usize; 3],
    pub sink: &'a Sink<'a>,
}

impl Job for Deliver<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let (sink, [width, rows, planes]) = (*self.sink, self.counts);
        for plane in 0..planes {
            for row in 0..rows {
                let (from, whole) =
                    (&self.from[(plane * rows + row) * self.pitch..], width / V::WIDTH);
                let [base, to] = sink.strips::<V>([0, row, plane], 0, whole);
                let values = Strip::<V>::new(from, 0, V::WIDTH, whole);
                for index in 0..whole {
                    to.set(index, base.get(index) + values.get(index) * sink.gain);
                }
                let x = whole * V::WIDTH;
                if x < width {
                    sink.put::<V>([x, row, plane], width - x, Float::load(from, x));
                }
            }
        }
    }
}

/// A number from memory, in every lane.
#[inline(always)]
pub(super) fn broadcast<L: Lanes>(cell: &Cell<f32>) -> Float<L> {
    cell.get().into()
}
