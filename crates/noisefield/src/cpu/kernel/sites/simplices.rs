//! Simplex noise in three and four dimensions, on any samples whose neighbours lie close together.
//!
//! ```text
//! put the samples in order of 4 × 4 blocks
//! for each vector, until every lane is done:
//!     pick a lane, and unless its simplex is in the cache, hash the lattice points around that
//!     add up the terms of those whose windows may cover the lanes that can share them
//! ```
//!
//! Every term that is left out is exactly zero. The smooth window adds its points in an order that
//! depends on the simplex, so only the lanes in that simplex can share them. The plain one goes by
//! rising sum of indices, so all lanes nearby can. A vector that needs many rounds, or is not finite,
//! is taken as points.

use std::cell::Cell;

use super::blocks::{Alone, in_blocks};
use crate::cpu::kernel::copies::JetJob;
use crate::cpu::kernel::invocation::Invocation;
use crate::cpu::kernel::tables::{broadcast, set_bits};
use crate::lanes::{Float, Int, Jet, Processor, Real, Vector, each, inlined, sum};
use crate::noise::simplex::skewed::{self, Corners, point_hash, position_of};
use crate::noise::simplex::{Simplex, Skewed, Window};
use crate::noise::{Coordinate, Seed};

/// How many simplices are kept: a power of two.
const CACHED: usize = 64;
/// With more rounds for a vector, its samples are quicker alone.
const MOST_ROUNDS: usize = 8;

pub(crate) fn run(processor: Processor, noise: Simplex, call: &Invocation, alone: &Alone) -> bool {
    in_blocks(processor, call, &|call| {
        let order = call.kernel.order;
        match call.kernel.dimensions {
            3 => Simplices::<3, 16> { noise, call, alone }.run_for(processor, order),
            _ => Simplices::<4, 32> { noise, call, alone }.run_for(processor, order),
        }
    })
}

/// `ROOM` holds all the points around a simplex, in whole vectors.
struct Simplices<'a, const N: usize, const ROOM: usize> {
    noise: Simplex,
    call: &'a Invocation<'a>,
    alone: &'a Alone<'a>,
}

/// The positions, then the gradients, of the lattice points around a simplex, by axis.
type Neighbours<const N: usize, const ROOM: usize> = [[[Cell<f32>; ROOM]; N]; 2];

impl<const N: usize, const ROOM: usize> Simplices<'_, N, ROOM> {
    /// In the order of the plain window's terms, then of the smooth one's.
    const OFFSETS: [[[f32; ROOM]; N]; 2] = [skewed::neighbours_in_order(), skewed::neighbours()];

    /// Writes the points around the simplex that one `lane` lies in.
    #[inline(always)]
    fn hash<V: Vector>(
        &self,
        axes: [Coordinate<V, Float<V>>; N],
        lane: usize,
        to: &Neighbours<N, ROOM>,
    ) {
        let axes: [_; N] = each!(|a| Coordinate {
            cell: axes[a].cell.reinterpret().lane(lane).to_bits(),
            fraction: axes[a].fraction.lane(lane),
            ..axes[a]
        });
        let (seed, simplex) = (Seed::new(self.call.inputs.seed.into()), Corners::around(&axes));
        let gradients = Skewed::<false> { turned: self.noise.turned }.gradients::<N>();
        for at in (0..skewed::neighbour_count(N)).step_by(V::WIDTH) {
            let index = simplex.neighbour(each!(|rank| {
                let offsets =
                    &Self::OFFSETS[usize::from(self.noise.smooth)][rank][at..][..V::WIDTH];
                Float::by_lane(inlined!(|lane| offsets[lane]))
            }));
            let position = position_of(index);
            let gradient: [Float<V>; N] = gradients.pick(point_hash(seed, &axes, index));
            each!(N, |a| {
                position[a].store(&to[0][a], at);
                gradient[a].store(&to[1][a], at);
            });
        }
    }
}

/// A bit for each of the points that lies within `radius` of `center`.
#[inline(always)]
fn within<V: Vector, const N: usize, const ROOM: usize>(
    points: &Neighbours<N, ROOM>,
    center: [f32; N],
    radius: f32,
) -> u64 {
    let mut near = 0;
    for vector in 0..skewed::neighbour_count(N).div_ceil(V::WIDTH) {
        let at = vector * V::WIDTH;
        let squares = each!(|a| (Float::<V>::load(&points[0][a], at) - center[a]).square());
        near |= u64::from(V::bits(sum::<_, N>(squares).less(radius * radius).0)) << at;
    }
    near
}

impl<const N: usize, const ROOM: usize> JetJob<N> for Simplices<'_, N, ROOM> {
    type Kernel = Skewed<false>;

    #[inline(always)]
    fn run<V: Vector, J: Jet<V>>(self) -> bool {
        let (call, count) = (self.call, self.call.samples());
        let (window, added) =
            (Window::of(N, self.noise.smooth), (1 << skewed::neighbour_count(N)) - 1);
        let support = window.radius_squared.sqrt() + Window::SLACK;
        let furthest = if self.noise.smooth { f32::INFINITY } else { Window::margin(N).powi(2) };
        let cache =
            &[const { [const { [const { [const { Cell::new(0.0) }; ROOM] }; N] }; 2] }; CACHED];
        // The number and cells of each simplex in the cache.
        let mut names = [(i32::MAX, [0; N]); CACHED];

        let vectors = count.div_ceil(V::WIDTH);
        let loader = call.loader::<Skewed<false>, V, N>(false, [0, V::WIDTH, vectors]);
        for vector in 0..vectors {
            let (at, axes) =
                (vector * V::WIDTH, loader.load(vector).sample::<Skewed<false>, J>().axes);
            let simplex = Corners::around(&axes);
            let (position, number) = (simplex.position, simplex.number());
            let mut zero = J::splat(0.0);
            zero.settle();
            let (mut total, mut left) = (zero, u32::MAX >> (32 - V::WIDTH.min(count - at)));
            let numbers = number.reinterpret().to_array();
            let cells: [_; N] = each!(|a| axes[a].cell.reinterpret().to_array());
            let positions: [_; N] = each!(|a| position[a].plain().to_array());
            for _ in 0..MOST_ROUNDS {
                // From the middle of a block on, which is nearest to the rest.
                let middle = (V::WIDTH as u32 / 2).saturating_sub(2);
                let lane =
                    (left.rotate_right(middle).trailing_zeros() + middle) as usize % V::WIDTH;
                let name: (i32, [i32; N]) =
                    (numbers[lane].to_bits() as i32, each!(|a| cells[a][lane].to_bits() as i32));
                let center: [f32; N] = each!(|a| positions[a][lane]);
                let squares = sum::<_, N>(each!(|a| (position[a].plain() - center[a]).square()));
                let (mut inside, mut mixed) = (squares.less(furthest), name.0);
                if self.noise.smooth {
                    inside = inside & number.equal(Int::splat(name.0));
                }
                each!(N, |a| {
                    inside = inside & axes[a].cell.equal(Int::splat(name.1[a]));
                    mixed = mixed.wrapping_add(name.1[a] << (22 + 2 * a));
                });
                let slot =
                    ((mixed as u32).wrapping_mul(0x9E37_79B9) >> (32 - CACHED.ilog2())) as usize;
                let points = &cache[slot];
                if names[slot] != name {
                    names[slot] = name;
                    self.hash(each!(|a| axes[a].plain()), lane, points);
                }

                let radius = (-Float::select(inside, -squares, 0.0.into()).least()).sqrt();
                let near = within::<V, N, ROOM>(points, center, support + radius);
                let mut terms = zero;
                for point in set_bits(near & added) {
                    let read = inlined!(|part: usize, a: usize| {
                        broadcast::<V>(&points[part][a][point % ROOM])
                    });
                    let gradient = each!(|a| J::constant(read(1, a)));
                    terms = terms + skewed::term(window, position, each!(|a| read(0, a)), gradient);
                }
                total = J::select(inside, terms, total);
                left &= !V::bits(inside.0);
                if left == 0 {
                    break;
                }
            }
            if left == 0 {
                (total * window.scale).scatter(inlined!(|part, value| {
                    call.sinks[part].put([at, 0, 0], count - at, value);
                }));
            } else {
                (self.alone)(call, at..count.min(at + V::WIDTH));
            }
        }
        true
    }
}
