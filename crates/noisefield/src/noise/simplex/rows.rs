//! Simplex noise in two dimensions: equilateral triangles in rows parallel to x.
//!
//! Even rows have their points on whole x, odd rows halfway between. A sample sums the two points
//! that bracket it in each row near enough, so there is no triangle to pick and no tie to break.
//! Along y, a cell is a pair of rows.

use super::window::Window;
use crate::lanes::{Carried, Part};
use crate::noise::gradients::{CIRCLE, CIRCLE_TURNED};
use crate::noise::prelude::*;

/// The distance between rows, √3/2.
const ROW_HEIGHT: f32 = 0.866_025_4;

/// Reads `ROWS` rows, even and odd in turn: two for the plain window, four for the smooth one.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Rows<const ROWS: usize> {
    pub turned: bool,
}

impl<const ROWS: usize> Rows<ROWS> {
    const WINDOW: Window = Window::of(2, ROWS == 4);
}

/// A lattice point, with everything that depends on x worked in.
#[derive(Clone, Copy)]
pub(crate) struct Point<F> {
    dx_squared: F,
    height: F,
    slope: F,
}

impl<L: Lanes, F: Real<L>> Carried<L> for Point<F> {
    #[inline(always)]
    fn parts(&mut self, visit: &mut impl FnMut(Part<'_, L>)) {
        self.dx_squared.parts(visit);
        self.height.parts(visit);
        self.slope.parts(visit);
    }
}

impl<const ROWS: usize> Kernel<2> for Rows<ROWS> {
    const NAME: &'static str = if ROWS == 2 { "simplex" } else { "smooth simplex" };
    /// A pair of rows is √3 high.
    const SCALE: f64 = 1.0 / 1.732_050_807_568_877_2;

    #[inline(always)]
    fn mode(axis: usize) -> CoordinateMode {
        if axis == 1 { CoordinateMode::Scaled } else { CoordinateMode::Cells }
    }

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, 2>) -> F {
        separable::at(self, sample)
    }
}

impl<const ROWS: usize> Separable<2, ROWS> for Rows<ROWS> {
    const SLIDES: bool = false;

    /// The hash factor and offset of the bracketing points, in even rows and in odd ones.
    type Column<L: Lanes, F: Real<L>> = [[(Int<L>, F); 2]; 2];
    type Corners<L: Lanes, F: Real<L>> = [[F; 2]; 2];
    type Patch<L: Lanes, F: Real<L>> = [Point<F>; 2];
    type Span<L: Lanes, F: Real<L>> = [[Point<F>; 2]; ROWS];

    #[inline(always)]
    fn column<L: Lanes, F: Real<L>>(
        self,
        seed: Seed<L>,
        x: Coordinate<L, F>,
    ) -> Self::Column<L, F> {
        let (here, next) = (x.hash(seed, 0), x.hash(seed, 1));
        // An odd row has one point in the middle of this cell, and the other in the nearer neighbour.
        let left = x.fraction.plain().less(0.5);
        let neighbour = Int::select(left, x.hash(seed, -1), next);
        let neighbour_position = Float::select(left, (-0.5).into(), 1.5.into());
        [
            [(here, x.fraction), (next, x.fraction - 1.0)],
            [(here, x.fraction - 0.5), (neighbour, x.fraction - F::constant(neighbour_position))],
        ]
    }

    #[inline(always)]
    fn taps<L: Lanes, F: Real<L>>(self, seed: Seed<L>, y: Coordinate<L, F>) -> [Tap<L, F>; ROWS] {
        let lower = y.fraction.plain().less(0.5);
        each!(|tap| {
            // The nearest even row and odd row, then the second nearest: in pairs from this one.
            let [below, above] = [[0, 1], [0, 0], [1, 0], [-1, 1]][tap];
            let odd = tap as i32 & 1;
            let (cell, position) = if below == above {
                (y.cell, Float::from(0.5))
            } else {
                let (step, position) = boundary!(L, {
                    let [low, high] = each!(|side| [below, above][side] as f32 + 0.5 * odd as f32);
                    (
                        Int::select(lower, below.into(), above.into()),
                        Float::select(lower, low.into(), high.into()),
                    )
                });
                (y.cell_at(step), position)
            };
            let fraction = y.fraction;
            let (offset, weight) = boundary!(F, {
                let offset = ((fraction - F::constant(position)) * (2.0 * ROW_HEIGHT)).named("dy");
                (offset, (F::splat(Self::WINDOW.radius_squared) - offset.square()).named("room"))
            });
            // Odd rows hash as a third axis would, so they are unrelated to the even ones.
            Tap { key: seed.axis(1 + odd as usize, cell), offset, weight }
        })
    }

    #[inline(always)]
    fn corners<L: Lanes, F: Real<L>>(
        self,
        column: &Self::Column<L, F>,
        row: usize,
        key: Int<L>,
    ) -> [[F; 2]; 2] {
        let gradients = if self.turned { &CIRCLE_TURNED } else { &CIRCLE };
        each!(|side| gradients.pick(column[row & 1][side].0 * key))
    }

    #[inline(always)]
    fn blend_x<L: Lanes, F: Real<L>>(
        column: &Self::Column<L, F>,
        row: usize,
        gradients: [[F; 2]; 2],
    ) -> [Point<F>; 2] {
        each!(|side| {
            let ((_, dx), [along, slope]) = (column[row & 1][side], gradients[side]);
            Point { dx_squared: dx.named("dx").square(), height: along * dx, slope }
        })
    }

    fn blend<L: Lanes, F: Real<L>>(
        _: usize,
        _: &[Tap<L, F>; ROWS],
        _: impl Fn(usize) -> [Point<F>; 2],
    ) -> [Point<F>; 2] {
        unreachable!("two dimensions have no z or w")
    }

    #[inline(always)]
    fn span<L: Lanes, F: Real<L>>(rows: [[Point<F>; 2]; ROWS]) -> Self::Span<L, F> {
        rows
    }

    #[inline(always)]
    fn finish<L: Lanes, F: Real<L>>(rows: &Self::Span<L, F>, taps: &[Tap<L, F>; ROWS]) -> F {
        let total = sum::<F, ROWS>(each!(|row| {
            let Tap { offset: dy, weight: room, .. } = taps[row];
            sum::<F, 2>(each!(|side| {
                let point = rows[row][side];
                boundary!(
                    F,
                    (room - point.dx_squared).positive_fourth().named("falloff")
                        * (point.height + point.slope * dy).named("ramp")
                )
            }))
        }));
        total * Self::WINDOW.scale
    }
}
