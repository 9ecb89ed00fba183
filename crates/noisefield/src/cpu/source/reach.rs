//! The path of simplex noise in three and four dimensions on a fine grid that is warped, turned or
//! a slice.
//!
//! Instead of finding each sample's simplex, it lists the few lattice points whose windows reach a
//! block of samples, and adds up their terms. They come in order of their index sums, as a sample's
//! corners do, and every other term is exactly zero.

use std::cell::Cell;
use std::ops::Range;

use super::call::{Call, broadcast};
use super::tables::set_bits;
use crate::lanes::{Float, Job, Processor, Real, Tier, Vector, each, sum};
use crate::noise::simplex::skewed::{self, Simplex, place_of, point_hash};
use crate::noise::simplex::{Skewed, Window};
use crate::noise::{Coordinate, Place, Reading, Ruler, Seed};

/// A block is one vector wide, and within these numbers of rows. Fewer do not repay their list.
const BLOCK_ROWS: [usize; 2] = [4, 16];

/// Room for all the points around a simplex, in whole vectors.
const MOST_POINTS: usize = 32;

/// Covers the rounding of distances that are only used to rule points out, in steps.
const SLACK: f32 = 0.01;

/// Fills the first sink, unless the grid is too coarse. `alone` takes the samples of a block that
/// is too large, or that lies in several cells.
pub(super) fn run<const N: usize>(
    processor: Processor,
    kernel: Skewed<false>,
    call: &Call,
    alone: &dyn Fn(Range<usize>),
) -> bool {
    call.has_wide_rows(BLOCK_ROWS[0])
        && matches!(processor.run_in_vectors(Reach::<N> { kernel, call, alone }), Ok(true))
}

struct Reach<'a, const N: usize> {
    kernel: Skewed<false>,
    call: &'a Call<'a>,
    alone: &'a dyn Fn(Range<usize>),
}

/// A number for each axis of each point around a block.
type Points<const N: usize> = [[Cell<f32>; MOST_POINTS]; N];

impl<const N: usize> Reach<'_, N> {
    const WINDOW: Window = Window::of(N, false);
    const AROUND: [[f32; MOST_POINTS]; N] = skewed::neighbours_in_order();

    #[inline(always)]
    fn locate<V: Vector>(&self, rulers: [Ruler<V>; N], at: usize) -> [Place<V>; N] {
        each!(|a| self.call.axes[a].place(rulers[a], Reading::Scaled, at))
    }

    /// The sample at `at`, in every lane.
    #[inline(always)]
    fn middle<V: Vector>(&self, rulers: [Ruler<V>; N], at: usize) -> [Coordinate<V, Float<V>>; N] {
        let places = self.locate(rulers, at);
        each!(|a| {
            let cell = places[a].cell.reinterpret().first_lane().to_bits();
            Coordinate::new(a, rulers[a], cell, places[a].fraction.first_lane())
        })
    }

    /// How many rows make a block of `lanes` columns within the radius `most`, judged by one corner
    /// of the tile.
    fn block_rows(call: &Call, lanes: usize, most: f32) -> usize {
        let [across, down] = [1, call.row_length].map(|next| {
            let squares = call.axes[..N].iter().map(|axis| axis.step(next).powi(2));
            squares.sum::<f32>() * skewed::steps(N).pow(2) as f32
        });
        // The square of a block's diagonal, with a little to spare for where a warp is stronger.
        let room = 3.8 * most * most - across * (lanes * lanes) as f32;
        ((room / down).sqrt() as usize).min(BLOCK_ROWS[1])
    }

    /// Writes the places and gradients of the points around `middle`, and gives a bit for each
    /// that is within `reach` of it.
    #[inline(always)]
    fn list<V: Vector>(
        &self,
        middle: &[Coordinate<V, Float<V>>; N],
        reach: f32,
        [places, gradients]: &[Points<N>; 2],
    ) -> u64 {
        let (seed, simplex) = (Seed::new(self.call.seed.into()), Simplex::around(middle));
        let mut near = 0;
        for at in (0..skewed::neighbour_count(N)).step_by(V::WIDTH) {
            let index = simplex.neighbour(each!(|rank| Float::by_lane(
                |lane| Self::AROUND[rank][(at + lane) % MOST_POINTS]
            )));
            let place = place_of(index);
            let gradient: [Float<V>; N] =
                self.kernel.gradients::<N>().pick(point_hash(seed, middle, index));
            each!(N, |a| {
                place[a].store(&places[a], at);
                gradient[a].store(&gradients[a], at);
            });
            let square = sum::<_, N>(each!(|a| (place[a] - simplex.place[a]).square()));
            near |= u64::from(V::bits(square.less(reach * reach).0)) << at;
        }
        near & ((1 << skewed::neighbour_count(N)) - 1)
    }
}

impl<const N: usize> Job for Reach<'_, N> {
    type Output = bool;

    const TIER: Tier = Tier::Uncommon;
    const TWIN: bool = true;

    #[inline(always)]
    fn run<V: Vector>(self) -> bool {
        let (call, sink) = (self.call, self.call.sinks[0]);
        let (width, rows) = (call.row_length, call.counts[0] / call.row_length);
        let rulers: [Ruler<V>; N] = each!(|a| Ruler::new(call.axes[a].fit));
        // The points around a simplex are all that the smooth window reaches.
        let radius = Self::WINDOW.radius_squared.sqrt() + SLACK;
        let most = Window::of(N, true).radius_squared.sqrt() - radius - SLACK;
        let height = Self::block_rows(call, V::WIDTH, most);
        if height < BLOCK_ROWS[0] {
            return false;
        }
        let height = rows.div_ceil(rows.div_ceil(height));
        let points = &[const { [const { [const { Cell::new(0.0) }; MOST_POINTS] }; N] }; 2];
        let mut places = [[Float::<V>::from(0.0); N]; BLOCK_ROWS[1]];
        for first in (0..rows).step_by(height) {
            let places = &mut places[..height.min(rows - first)];
            for x in (0..width).step_by(V::WIDTH) {
                let (start, count) = (first * width + x, V::WIDTH.min(width - x));
                let middle = self.middle(rulers, start + places.len() / 2 * width + count / 2);
                let center = skewed::in_steps::<V, _, N>(each!(|a| middle[a].fraction));
                let (mut furthest, mut strays) = (Float::<V>::from(0.0), 0);
                for (row, place) in places.iter_mut().enumerate() {
                    let located = self.locate(rulers, start + row * width);
                    *place = skewed::in_steps(each!(|a| located[a].fraction));
                    let square = sum::<_, N>(each!(|a| (place[a] - center[a]).square()));
                    let mut is_near = square.less(most * most);
                    each!(N, |a| is_near = is_near & located[a].cell.equal(middle[a].cell));
                    strays |= !V::bits(is_near.0);
                    furthest = furthest.max(square);
                }
                if (strays.trailing_zeros() as usize) < count {
                    for at in (start..).step_by(width).take(places.len()) {
                        (self.alone)(at..at + count);
                    }
                    continue;
                }
                let furthest = furthest.to_array()[..count]
                    .iter()
                    .fold(0.0, |most, &each| if each > most { each } else { most });
                let near = self.list(&middle, radius + furthest.sqrt(), points);
                for (row, &place) in places.iter().enumerate() {
                    let mut total = Float::<V>::from(0.0);
                    for point in set_bits(near) {
                        let [at, gradient] =
                            each!(|i| each!(|a| broadcast(&points[i][a][point % MOST_POINTS])));
                        total = total + skewed::term(Self::WINDOW, place, at, gradient);
                    }
                    sink.put([start + row * width, 0, 0], count, total * Self::WINDOW.scale);
                }
            }
        }
        true
    }
}
