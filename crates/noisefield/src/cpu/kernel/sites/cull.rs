//! The values of plain simplex noise in three and four dimensions, in blocks of several rows. This is
//! [the shared loop](super::blocks) with each row located once, which saves a quarter of its time.
//!
//! ```text
//! for each block, one vector wide and a few rows high:
//!     hash the lattice points around its middle sample, one in each lane
//!     keep those whose windows may cover the block, by rising sum of their indices
//!     for each row:  sink = the sum of their terms
//! ```
//!
//! That is the order of a sample's own corners, and every other term is exactly zero. A block that
//! is too large, or lies in several cells, is taken as points.

use std::cell::Cell;

use super::blocks::{Alone, Blocks};
use crate::cpu::kernel::invocation::Invocation;
use crate::cpu::kernel::strategy::MOST_ROWS;
use crate::cpu::kernel::tables::{broadcast, set_bits};
use crate::lanes::{Float, Job, Processor, Real, Tier, Vector, each, inlined, sum};
use crate::noise::simplex::skewed::{self, Corners, point_hash, position_of};
use crate::noise::simplex::{Skewed, Window};
use crate::noise::{Coordinate, Seed, by_dimensions};

/// Room for all the points around a simplex, in whole vectors.
const MOST_POINTS: usize = 32;

pub(super) fn run(
    processor: Processor,
    turned: bool,
    Blocks { call, height, alone }: Blocks,
) -> bool {
    let kernel = Skewed { turned };
    by_dimensions!(call.kernel.dimensions, N in [3, 4] => {
        processor.run_in_vectors(Cull::<N> { kernel, call, height, alone }).is_some()
    })
}

struct Cull<'a, const N: usize> {
    kernel: Skewed<false>,
    call: &'a Invocation<'a>,
    /// The most rows in a block.
    height: usize,
    alone: &'a Alone<'a>,
}

/// A number for each axis of each point around a block.
type Points<const N: usize> = [[Cell<f32>; MOST_POINTS]; N];

impl<const N: usize> Cull<'_, N> {
    const WINDOW: Window = Window::of(N, false);
    const AROUND: [[f32; MOST_POINTS]; N] = skewed::neighbours_in_order();

    /// Writes the positions and gradients of the points around `middle`, and gives a bit for each
    /// that is within `radius` of it.
    #[inline(always)]
    fn list<V: Vector>(
        &self,
        middle: &[Coordinate<V, Float<V>>; N],
        radius: f32,
        [positions, gradients]: &[Points<N>; 2],
    ) -> u64 {
        let (seed, simplex) = (Seed::new(self.call.inputs.seed.into()), Corners::around(middle));
        let mut near = 0;
        for at in (0..skewed::neighbour_count(N)).step_by(V::WIDTH) {
            let index = simplex.neighbour(each!(|rank| Float::by_lane(
                |lane| Self::AROUND[rank][(at + lane) % MOST_POINTS]
            )));
            let position = position_of(index);
            let gradient: [Float<V>; N] =
                self.kernel.gradients::<N>().pick(point_hash(seed, middle, index));
            each!(N, |a| {
                position[a].store(&positions[a], at);
                gradient[a].store(&gradients[a], at);
            });
            let square = sum::<_, N>(each!(|a| (position[a] - simplex.position[a]).square()));
            near |= u64::from(V::bits(square.less(radius * radius).0)) << at;
        }
        near & ((1 << skewed::neighbour_count(N)) - 1)
    }
}

impl<const N: usize> Job for Cull<'_, N> {
    type Output = ();

    const TIER: Tier = Tier::Uncommon;
    const INTERLEAVE: bool = true;

    #[inline(always)]
    fn run<V: Vector>(self) {
        let (call, sink) = (self.call, self.call.sinks[0]);
        let [width, rows, _] = call.counts;
        // The points around a simplex are all that the smooth window reaches.
        let (radius, most) = (Window::support(N), Window::margin(N));
        let height = rows.div_ceil(rows.div_ceil(self.height));
        let points = &[const { [const { [const { Cell::new(0.0) }; MOST_POINTS] }; N] }; 2];
        let mut positions = [[Float::<V>::from(0.0); N]; MOST_ROWS];
        for first in (0..rows).step_by(height) {
            let positions = &mut positions[..height.min(rows - first)];
            for x in (0..width).step_by(V::WIDTH) {
                let (start, count) = (first * width + x, V::WIDTH.min(width - x));
                let loader =
                    call.loader::<Skewed<false>, V, N>(false, [start, width, positions.len()]);
                let locate =
                    inlined!(|row| loader.load(row).sample::<Skewed<false>, Float<V>>().axes);
                // The middle sample, in every lane.
                let (middle, lane) = (locate(positions.len() / 2), count / 2);
                let middle = each!(|a| Coordinate {
                    cell: middle[a].cell.reinterpret().lane(lane).to_bits(),
                    fraction: middle[a].fraction.lane(lane),
                    ..middle[a]
                });
                let center = skewed::in_steps::<V, _, N>(each!(|a| middle[a].fraction));
                let (mut furthest, mut strays) = (Float::<V>::from(0.0), 0);
                for (row, position) in positions.iter_mut().enumerate() {
                    let located = locate(row);
                    *position = skewed::in_steps(each!(|a| located[a].fraction));
                    let square = sum::<_, N>(each!(|a| (position[a] - center[a]).square()));
                    let mut is_near = square.less(most * most);
                    each!(N, |a| is_near = is_near & located[a].cell.equal(middle[a].cell));
                    strays |= !V::bits(is_near.0);
                    furthest = furthest.max(square);
                }
                if (strays.trailing_zeros() as usize) < count {
                    for at in (start..).step_by(width).take(positions.len()) {
                        (self.alone)(call, at..at + count);
                    }
                    continue;
                }
                let furthest = furthest.to_array()[..count]
                    .iter()
                    .fold(0.0, |most, &each| if each > most { each } else { most });
                let near = self.list(&middle, radius + furthest.sqrt(), points);
                for (row, &position) in positions.iter().enumerate() {
                    let mut total = Float::<V>::from(0.0);
                    for point in set_bits(near) {
                        let [at, gradient] =
                            each!(|i| each!(|a| broadcast(&points[i][a][point % MOST_POINTS])));
                        total = total + skewed::term(Self::WINDOW, position, at, gradient);
                    }
                    sink.put([start + row * width, 0, 0], count, total * Self::WINDOW.scale);
                }
            }
        }
    }
}
