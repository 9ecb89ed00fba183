//! Where a kernel's operands are, and the one function that [`load`]s them.

use crate::cpu::buffer::Stream;
use crate::lanes::{Float, Strided, Vector, each, inlined};
use crate::noise::{AxisMapping, CoordinateMode, Fit, MAX_CONTROLS, Operands, Position, Seed};

/// A kernel's operands at every sample. Axes and controls that it lacks are never used.
#[derive(Clone, Copy)]
pub(crate) struct Inputs<'a> {
    pub seed: u32,
    pub axes: [Axis<'a>; 4],
    pub controls: [Stream<'a>; MAX_CONTROLS],
}

/// One coordinate of every sample.
#[derive(Clone, Copy)]
pub(crate) struct Axis<'a> {
    /// Still to be scaled and shifted; or fractions, if there are `cells`.
    pub values: Stream<'a>,
    pub cells: Option<Stream<'a>>,
    pub scale: f32,
    pub shift: f32,
    pub fit: Fit,
}

impl<'a> Axis<'a> {
    /// `values` as they are, with no period.
    #[inline(always)]
    pub(crate) fn of(values: Stream<'a>) -> Self {
        Self {
            values,
            cells: None,
            scale: 1.0,
            shift: -0.0,
            fit: Fit { scale: 1.0, units: 0, cells: 0 },
        }
    }

    /// The vector of samples from `at` on.
    #[inline(always)]
    pub(super) fn position<V: Vector>(
        &self,
        mapping: AxisMapping<V>,
        mode: CoordinateMode,
        at: usize,
    ) -> Position<V> {
        self.read(self.values.load(at), at).locate(mapping, mode)
    }

    #[inline(always)]
    fn read<V: Vector>(&self, values: Float<V>, at: usize) -> Read<V> {
        match self.cells {
            None => Read::Number(values * self.scale + self.shift),
            Some(cells) => {
                Read::Split(Position { cell: cells.load(at).to_bits(), fraction: values })
            }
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

impl<'a> Inputs<'a> {
    /// Whether they are in 32 bits, with no period.
    pub(super) fn are_plain(&self) -> bool {
        self.axes.iter().all(|axis| axis.cells.is_none() && axis.fit.units == 0)
    }

    pub(super) fn has_period(&self) -> bool {
        self.axes.iter().any(|axis| axis.fit.units != 0)
    }

    /// Reads the first `dimensions` axes, at the `vectors` of a [`Stream::view`]. Where `is_plain` is
    /// a constant, the compiler drops the code that [plain](Self::are_plain) inputs do not need.
    #[inline(always)]
    pub(super) fn loader<V: Vector, const N: usize>(
        &self,
        (modes, dimensions): ([CoordinateMode; N], usize),
        is_plain: bool,
        vectors: [usize; 3],
    ) -> Loader<'a, V, N> {
        let axes: [Axis; N] = each!(|a| match self.axes[a] {
            axis if is_plain =>
                Axis { cells: None, fit: Fit { units: 0, cells: 0, ..axis.fit }, ..axis },
            axis => axis,
        });
        Loader {
            seed: Seed::new(self.seed.into()),
            mappings: each!(|a| AxisMapping::new(axes[a].fit)),
            values: each!(|a| axes[a].values.view(vectors)),
            controls: each!(|c| self.controls[c].view(vectors)),
            axes,
            modes,
            dimensions,
            vectors,
        }
    }
}

/// Holds copies, so that the compiler knows that no store changes them.
pub(super) struct Loader<'a, V: Vector, const N: usize> {
    pub seed: Seed<V>,
    mappings: [AxisMapping<V>; N],
    values: [Strided<'a, V>; N],
    controls: [Strided<'a, V>; MAX_CONTROLS],
    axes: [Axis<'a>; N],
    modes: [CoordinateMode; N],
    dimensions: usize,
    vectors: [usize; 3],
}

impl<V: Vector, const N: usize> Loader<'_, V, N> {
    /// The operands of one of the vectors.
    #[inline(always)]
    pub(super) fn load(&self, index: usize) -> Operands<V, N> {
        let at = self.vectors[0] + index * self.vectors[1];
        let axis = inlined!(|a: usize| (
            self.mappings[a],
            self.axes[a].read(self.values[a].get(index), at)
        ));
        let mut operands =
            without_axes(self.seed, inlined!(|c: usize| self.controls[c].get(index)));
        load_axes(&mut operands, (self.modes, self.dimensions), axis);
        operands
    }
}

/// A coordinate as it comes from a register. A 64-bit one is split already.
#[derive(Clone, Copy)]
pub(crate) enum Read<V: Vector> {
    Number(Float<V>),
    Split(Position<V>),
}

impl<V: Vector> Read<V> {
    #[inline(always)]
    fn locate(self, mapping: AxisMapping<V>, mode: CoordinateMode) -> Position<V> {
        match self {
            Self::Number(number) => mapping.locate(mode, number),
            Self::Split(position) => position,
        }
    }
}

/// Operands whose axes are still to be [loaded](load_axes).
#[inline(always)]
pub(crate) fn without_axes<V: Vector, const N: usize>(
    seed: Seed<V>,
    control: impl Fn(usize) -> Float<V>,
) -> Operands<V, N> {
    Operands {
        seed,
        mappings: each!(|_| AxisMapping { scale: 1.0.into(), periods: None }),
        positions: each!(|_| Position { cell: 0.into(), fraction: 0.0.into() }),
        controls: each!(|c| control(c)),
    }
}

/// Sets the first `dimensions` axes. Returning the operands would copy them, which costs a single
/// sample a quarter of its time.
#[inline(always)]
pub(crate) fn load_axes<V: Vector, const N: usize>(
    operands: &mut Operands<V, N>,
    (modes, dimensions): ([CoordinateMode; N], usize),
    axis: impl Fn(usize) -> (AxisMapping<V>, Read<V>),
) {
    let mut read = inlined!(|a: usize| {
        let (mapping, coordinate) = axis(a);
        (operands.mappings[a], operands.positions[a]) =
            (mapping, coordinate.locate(mapping, modes[a]));
    });
    // One sample is one long chain of steps, which a loop lets start sooner.
    if const { V::WIDTH == 1 } {
        (0..dimensions.min(N)).for_each(read);
    } else {
        each!(N, |a| if a < dimensions {
            read(a)
        });
    }
}
