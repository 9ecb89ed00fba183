//! What every noise implements, and how to run one for its value or with its gradient.

use super::coordinate::{AxisMapping, Coordinate, CoordinateMode, Position};
use super::hash::Seed;
use crate::lanes::{Float, Jet, Lanes, Real, each, inlined};

/// The most operands that any noise takes besides its coordinates.
pub(crate) const MAX_CONTROLS: usize = 3;

/// A noise in `N` dimensions. Its `Default` has the options that most recipes use.
pub(crate) trait Kernel<const N: usize>: Copy + PartialEq + Default {
    /// By this a back end tells the kernels that are worth more compiled copies.
    const NAME: &'static str;
    /// Cells a unit, on axes that are [`CoordinateMode::Scaled`].
    const SCALE: f64 = 1.0;

    #[inline(always)]
    fn mode(_axis: usize) -> CoordinateMode {
        CoordinateMode::Cells
    }

    /// The noise at one sample in each lane, with its slopes if `F` carries them. It must be NaN
    /// where an operand is: see [`Sample::or_nan`].
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>) -> F;
}

/// Clamps a noise that reaches ±1, and may round past it. Slopes stay.
#[inline(always)]
pub(super) fn within_one<L: Lanes, F: Real<L>>(value: F) -> F {
    value.with_plain(value.plain().at_least(-1.0).at_most(1.0))
}

/// Where a kernel is asked for its value.
#[derive(Clone, Copy)]
pub(crate) struct Sample<L: Lanes, F, const N: usize> {
    pub seed: Seed<L>,
    pub axes: [Coordinate<L, F>; N],
    pub controls: [F; MAX_CONTROLS],
}

impl<L: Lanes, F: Real<L>, const N: usize> Sample<L, F, N> {
    /// The same position without slopes.
    #[inline(always)]
    pub(crate) fn plain(&self) -> Sample<L, Float<L>, N> {
        let controls = each!(|index| self.controls[index].plain());
        Sample { seed: self.seed, axes: each!(|a| self.axes[a].plain()), controls }
    }

    /// `value`, or NaN where an operand is not finite: for results that arithmetic would not taint.
    #[inline(always)]
    pub(super) fn or_nan(&self, value: F, controls: usize) -> F {
        let mut total = crate::lanes::sum::<_, N>(each!(|a| self.axes[a].fraction.plain()));
        each!(MAX_CONTROLS, |index| if index < controls {
            total = total + self.controls[index].plain();
        });
        value.with_plain(Float::select(total.is_nan(), total, value.plain()))
    }
}

/// A sample before it is decided which derivatives to carry.
#[derive(Clone, Copy)]
pub(crate) struct Operands<L: Lanes, const N: usize> {
    pub seed: Seed<L>,
    pub mappings: [AxisMapping<L>; N],
    pub positions: [Position<L>; N],
    pub controls: [Float<L>; MAX_CONTROLS],
}

impl<L: Lanes> AxisMapping<L> {
    /// The slope of a fraction by its coordinate.
    #[inline(always)]
    pub(crate) fn rate(self, mode: CoordinateMode) -> Float<L> {
        if mode == CoordinateMode::Scaled { self.scale } else { 1.0.into() }
    }

    /// `position` as the variable of `axis`: if `J` carries slopes, the fraction has one.
    #[inline(always)]
    pub(crate) fn variable<J: Jet<L>>(
        self,
        mode: CoordinateMode,
        axis: usize,
        position: Position<L>,
    ) -> Coordinate<L, J> {
        let slope = self.rate(mode);
        let fraction = J::assemble(
            position.fraction,
            inlined!(|by| if by == axis { Some(slope) } else { None }),
        );
        Coordinate::new(axis, self, position.cell, fraction)
    }
}

impl<L: Lanes, const N: usize> Operands<L, N> {
    /// The sample that gives the value, and the gradient too if `J` has slopes.
    #[inline(always)]
    pub(crate) fn sample<K: Kernel<N>, J: Jet<L>>(&self) -> Sample<L, J, N> {
        Sample {
            seed: self.seed,
            axes: each!(|a| self.mappings[a].variable(K::mode(a), a, self.positions[a])),
            controls: each!(|c| J::constant(self.controls[c])),
        }
    }

    /// The sample whose one slope is by a control.
    #[inline(always)]
    pub(crate) fn sample_by_control<K: Kernel<N>, J: Jet<L>>(
        &self,
        control: usize,
    ) -> Sample<L, J, N> {
        let Sample { seed, axes, controls } = self.sample::<K, Float<L>>();
        let slope = inlined!(|c: usize| if c == control { Some(Float::from(1.0)) } else { None });
        Sample {
            seed,
            axes: each!(|a| Coordinate::new(
                a,
                self.mappings[a],
                axes[a].cell,
                J::constant(axes[a].fraction)
            )),
            controls: each!(|c| J::assemble(controls[c], inlined!(|_| slope(c)))),
        }
    }
}
