//! From a number to its position in a lattice: a cell and a fraction.

use super::hash::{Seed, mix};
use crate::lanes::{Float, Int, Lanes, Real, boundary};

/// The longest period, in units: the last whole number before `f32` has gaps.
pub(crate) const MAX_PERIOD: u32 = 1 << 24;

/// A lattice along one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fit {
    /// The kernel's cells in one unit.
    pub scale: f64,
    /// The period, or 0.
    pub units: u32,
    /// The kernel's cells in one period, or 0.
    pub cells: u32,
}

/// How a kernel reads an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CoordinateMode {
    /// One cell a unit.
    Cells,
    /// [`Kernel::SCALE`](super::Kernel::SCALE) cells a unit, or nearly so under a period.
    Scaled,
    /// Every distinct number is a cell of its own.
    Bits,
    /// The kernel finds its own cell, from a "fraction" that is the whole number. Only a huge or a
    /// 64-bit number is split first. It has no period.
    Raw,
}

/// A length after which cells repeat.
#[derive(Clone, Copy)]
pub(crate) struct Period<L: Lanes> {
    pub length: Int<L>,
    /// About 1 / `length`. Its last bits do not show in any result.
    pub inverse: Float<L>,
}

impl<L: Lanes> Period<L> {
    #[inline(always)]
    fn of(length: u32) -> Option<Self> {
        if length == 0 {
            return None;
        }
        Some(Self { length: length.into(), inverse: (1.0 / length as f32).into() })
    }

    /// The remainder of any cell.
    #[inline(always)]
    fn wrap(self, cell: Int<L>) -> Int<L> {
        boundary!(L, {
            // The first quotient has only 24 good bits.
            self.wrap_near(self.reduce(cell))
        })
    }

    /// The remainder of a cell that is within a few thousand of the period.
    #[inline(always)]
    fn wrap_near(self, cell: Int<L>) -> Int<L> {
        boundary!(L, {
            let cell = self.reduce(cell);
            self.wrap_above(Int::select(cell.less(0), cell + self.length, cell))
        })
    }

    /// The remainder of a cell from 0 up to twice the period.
    #[inline(always)]
    fn wrap_above(self, cell: Int<L>) -> Int<L> {
        boundary!(L, Int::select(cell.less(self.length), cell, cell - self.length))
    }

    #[inline(always)]
    fn reduce(self, cell: Int<L>) -> Int<L> {
        cell - self.length * (cell.to_float() * self.inverse).floor().to_int()
    }
}

/// A cell, and a fraction from 0 to 1 inclusive, but for [`CoordinateMode::Raw`]. The fraction is
/// NaN if the number was not finite.
#[derive(Clone, Copy)]
pub(crate) struct Position<L: Lanes> {
    pub cell: Int<L>,
    pub fraction: Float<L>,
}

impl<L: Lanes> Position<L> {
    #[inline(always)]
    fn of(x: Float<L>) -> Self {
        let (cell, fraction) = boundary!(L, L::split(x.0));
        Self { cell: Int(cell), fraction: Float(fraction) }
    }
}

/// A [`Fit`] in lanes, which maps numbers to positions.
#[derive(Clone, Copy)]
pub(crate) struct AxisMapping<L: Lanes> {
    /// Cells a unit. Never above 1, so that no finite number overflows.
    pub scale: Float<L>,
    /// The period in units, then in cells. They differ only where the axis is scaled.
    pub periods: Option<[Period<L>; 2]>,
}

impl<L: Lanes> AxisMapping<L> {
    #[inline(always)]
    pub(crate) fn new(fit: Fit) -> Self {
        let periods = match (Period::of(fit.units), Period::of(fit.cells)) {
            (Some(units), Some(cells)) => Some([units, cells]),
            _ => None,
        };
        Self { scale: (fit.scale as f32).into(), periods }
    }

    #[inline(always)]
    pub(crate) fn locate(self, mode: CoordinateMode, x: Float<L>) -> Position<L> {
        match (mode, self.periods) {
            // Adding 0 makes −0 the same point as 0.
            (CoordinateMode::Bits, _) => {
                boundary!(L, Position { cell: (x + 0.0).to_bits(), fraction: x * 0.0 })
            }
            (CoordinateMode::Raw, _) => boundary!(L, {
                let is_near = x.abs().less(MAX_PERIOD as f32);
                let cell = Int::select(is_near, 0.into(), x.to_int());
                Position { cell, fraction: Float::select(is_near, x, x.abs() * 0.0) }
            }),
            (CoordinateMode::Cells, None) => Position::of(x),
            (CoordinateMode::Scaled, None) => Position::of(x * self.scale),
            (_, Some([units, cells])) => {
                let Position { cell, fraction } = Position::of(x);
                let cell = units.wrap(cell);
                if mode == CoordinateMode::Cells {
                    return Position { cell, fraction };
                }
                // Wrapping before scaling gives every repeat the same rounding.
                let scale = self.scale;
                boundary!(L, {
                    let position = Position::of((cell.to_float() + fraction) * scale);
                    Position { cell: cells.wrap_near(position.cell), ..position }
                })
            }
        }
    }
}

impl Fit {
    /// For an axis that must repeat after `period` units, or never for 0. A scaled one stretches to
    /// fit whole cells.
    #[inline(always)]
    pub(crate) fn new(mode: CoordinateMode, scale: f64, period: u32) -> Self {
        let scale = if mode == CoordinateMode::Scaled { scale } else { 1.0 };
        if period == 0 {
            return Self { scale, units: 0, cells: 0 };
        }
        let cells = (f64::from(period) * scale).round().max(1.0);
        Self { scale: cells / f64::from(period), units: period, cells: cells as u32 }
    }

    /// [`AxisMapping::locate`] for a 64-bit number, as (cell, fraction). Cells wrap at 2³².
    #[inline(always)]
    pub(crate) fn locate_f64(self, mode: CoordinateMode, mut x: f64) -> (i32, f32) {
        /// Adding this leaves a whole number's low bits at the bottom of the mantissa.
        const ALIGNER: f64 = (3u64 << 51) as f64;

        if mode == CoordinateMode::Bits {
            let high = (x + 0.0).clamp(f32::MIN.into(), f32::MAX.into()) as f32;
            let low = (x + 0.0 - f64::from(high)).to_bits();
            let bits = high.to_bits() ^ mix((low >> 32) as u32 ^ mix(low as u32));
            return (bits as i32, (x * 0.0) as f32);
        }
        if self.units != 0 {
            let units = f64::from(self.units);
            x = (x - units * (x / units).floor()).clamp(0.0, units);
        }
        let x = x * self.scale;
        let floor = x.floor();
        let cell = (floor + ALIGNER).to_bits() as u32;
        (if cell == self.cells { 0 } else { cell as i32 }, (x - floor) as f32)
    }
}

/// A position whose fraction may carry slopes.
#[derive(Clone, Copy)]
pub(crate) struct Coordinate<L: Lanes, F> {
    pub axis: usize,
    pub cell: Int<L>,
    pub fraction: F,
    pub period: Option<Period<L>>,
}

impl<L: Lanes, F: Real<L>> Coordinate<L, F> {
    #[inline(always)]
    pub(crate) fn new(axis: usize, mapping: AxisMapping<L>, cell: Int<L>, fraction: F) -> Self {
        let period = if let Some([_, cells]) = mapping.periods { Some(cells) } else { None };
        let cell = cell.named("cell", Some((axis, "")));
        Self { axis, cell, fraction: fraction.named_along("frac", axis), period }
    }

    /// The same position without slopes.
    #[inline(always)]
    pub(crate) fn plain(self) -> Coordinate<L, Float<L>> {
        let Self { axis, cell, fraction, period } = self;
        Coordinate { axis, cell, fraction: fraction.plain(), period }
    }

    /// How many cells it lies past `home`, or under a period past the nearest repeat of that.
    #[inline(always)]
    pub(crate) fn cells_from(self, home: Int<L>) -> Float<L> {
        let cells = (self.cell - home).to_float();
        match self.period {
            None => cells,
            Some(period) => cells - (cells * period.inverse).round() * period.length.to_float(),
        }
    }

    /// The cell `offset` cells on.
    #[inline(always)]
    pub(crate) fn cell_at(self, offset: Int<L>) -> Int<L> {
        let cell = self.cell + offset;
        match self.period {
            None => cell,
            Some(period) => period.wrap_near(cell),
        }
    }

    /// This axis's factor in the hash, `offset` cells on.
    #[inline(always)]
    pub(crate) fn hash_at(self, seed: Seed<L>, offset: Int<L>) -> Int<L> {
        seed.axis(self.axis, self.cell_at(offset))
    }

    /// [`Self::hash_at`] for an offset that is known while compiling.
    #[inline(always)]
    pub(crate) fn hash(self, seed: Seed<L>, offset: i32) -> Int<L> {
        match self.period {
            Some(period) if offset == 1 => seed.axis(self.axis, period.wrap_above(self.cell + 1)),
            Some(_) if offset != 0 => self.hash_at(seed, offset.into()),
            _ => seed.axis_beside(self.axis, self.cell, offset),
        }
    }
}
