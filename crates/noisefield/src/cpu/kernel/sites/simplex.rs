//! Simplex noise in three and four dimensions by [blocks](super::blocks).
//!
//! ```text
//! plain window:   the block shares the points around its center's simplex that may cover it
//! smooth window:  until every lane is done, pick one, and add those points for the lanes in its simplex
//! ```
//!
//! Every term that is left out is exactly zero. The plain window adds its points by rising sum of
//! indices, so all samples nearby can share them. The smooth one's order depends on the simplex.

use std::cell::Cell;

use super::blocks::{Block, Sites};
use crate::cpu::kernel::invocation::Invocation;
use crate::cpu::kernel::tables::{arrays, broadcast, set_bits};
use crate::lanes::{Float, Int, Jet, Real, Vector, each, inlined, sum};
use crate::noise::simplex::skewed::{self, Corners, point_hash, position_of};
use crate::noise::simplex::{Simplex, Skewed, Window};
use crate::noise::{Coordinate, Sample};

/// How many simplices are kept: a power of two.
const CACHED: usize = 64;
/// With more rounds for a vector, its samples are quicker alone.
const MOST_ROUNDS: usize = 8;

/// The positions, then the gradients, of the lattice points around a simplex, by axis. `ROOM` holds
/// them all, in whole vectors.
type Neighbours<const N: usize, const ROOM: usize> = [[[Cell<f32>; ROOM]; N]; 2];

/// A simplex's number, and its cells.
type Name<const N: usize> = (i32, [i32; N]);

/// Some of the points around a simplex, a bit for each.
type Chosen<'a, const N: usize, const ROOM: usize> = (&'a Neighbours<N, ROOM>, u64);

pub(super) struct Simplices<'a, const N: usize, const ROOM: usize> {
    noise: Simplex,
    has_period: bool,
    cache: &'a [Neighbours<N, ROOM>; CACHED],
    names: &'a mut [Name<N>; CACHED],
    /// What the whole block adds, if it is small enough.
    shared: Option<Chosen<'a, N, ROOM>>,
}

impl<'a, const N: usize, const ROOM: usize> Simplices<'a, N, ROOM> {
    /// In the order of the plain window's terms, then of the smooth one's.
    const OFFSETS: [[[f32; ROOM]; N]; 2] = [skewed::neighbours_in_order(), skewed::neighbours()];
    pub(super) const NO_NAMES: [Name<N>; CACHED] = [(i32::MAX, [0; N]); CACHED];

    pub(super) fn new(
        noise: Simplex,
        call: &Invocation<'a>,
        names: &'a mut [Name<N>; CACHED],
    ) -> Self {
        let (columns, _) = call.workspace.take(CACHED * 2 * N * ROOM).as_chunks();
        let cache = arrays(columns.as_chunks().0);
        Self { noise, has_period: call.inputs.has_period(), cache, names, shared: None }
    }

    /// The points around the simplex of one `lane` that lie within `radius` steps of that lane.
    #[inline(always)]
    fn near<V: Vector>(
        &mut self,
        sample: &Sample<V, Float<V>, N>,
        lane: usize,
        (name, center): (Name<N>, [f32; N]),
        radius: f32,
    ) -> Chosen<'a, N, ROOM> {
        let mut mixed = name.0;
        each!(N, |a| mixed = mixed.wrapping_add(name.1[a] << (22 + 2 * a)));
        let slot = ((mixed as u32).wrapping_mul(0x9E37_79B9) >> (32 - CACHED.ilog2())) as usize;
        let points = &self.cache[slot];
        if self.names[slot] != name {
            self.names[slot] = name;
            let (noise, sample) = (self.noise, *sample);
            V::enter(inlined!(move || Self::hash(noise, &sample, lane, points)));
        }
        let mut near = 0;
        for vector in 0..skewed::neighbour_count(N).div_ceil(V::WIDTH) {
            let at = vector * V::WIDTH;
            let squares = each!(|a| (Float::<V>::load(&points[0][a], at) - center[a]).square());
            near |= u64::from(V::bits(sum::<_, N>(squares).less(radius * radius).0)) << at;
        }
        (points, near & ((1 << skewed::neighbour_count(N)) - 1))
    }

    /// Writes the points around the simplex that one `lane` lies in.
    #[inline(always)]
    fn hash<V: Vector>(
        noise: Simplex,
        &Sample { seed, axes, .. }: &Sample<V, Float<V>, N>,
        lane: usize,
        to: &Neighbours<N, ROOM>,
    ) {
        let axes: [_; N] = each!(|a| Coordinate {
            cell: axes[a].cell.reinterpret().lane(lane).to_bits(),
            fraction: axes[a].fraction.lane(lane),
            ..axes[a]
        });
        let simplex = Corners::around(&axes);
        let gradients = Skewed::<false> { turned: noise.turned }.gradients::<N>();
        for at in (0..skewed::neighbour_count(N)).step_by(V::WIDTH) {
            let index = simplex.neighbour(each!(|rank| {
                let offsets = &Self::OFFSETS[usize::from(noise.smooth)][rank][at..][..V::WIDTH];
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

    #[inline(always)]
    fn add<V: Vector, J: Jet<V>>(
        window: Window,
        position: [J; N],
        (points, near): Chosen<N, ROOM>,
    ) -> J {
        let mut total = J::splat(0.0);
        total.settle();
        for point in set_bits(near) {
            let read =
                inlined!(|part: usize, a: usize| broadcast::<V>(&points[part][a][point % ROOM]));
            let gradient = each!(|a| J::constant(read(1, a)));
            total = total + skewed::term(window, position, each!(|a| read(0, a)), gradient);
        }
        total * window.scale
    }

    /// A round for each group of lanes that can share their points.
    #[inline(always)]
    fn in_rounds<V: Vector, J: Jet<V>>(&mut self, sample: &Sample<V, J, N>) -> Option<J> {
        let (window, axes) = (Window::of(N, self.noise.smooth), sample.axes);
        let support = window.radius_squared.sqrt() + Window::SLACK;
        let furthest = if self.noise.smooth { f32::INFINITY } else { Window::margin(N).powi(2) };
        let simplex = Corners::around(&axes);
        let (position, number) = (simplex.position, simplex.number());
        let (mut total, mut left) = (J::splat(0.0), u32::MAX >> (32 - V::WIDTH));
        total.settle();
        let numbers = number.reinterpret().to_array();
        let cells: [_; N] = each!(|a| axes[a].cell.reinterpret().to_array());
        let positions: [_; N] = each!(|a| position[a].plain().to_array());
        for _ in 0..MOST_ROUNDS {
            // From the middle of a square on, which is nearest to the rest.
            let middle = (V::WIDTH as u32 / 2).saturating_sub(2);
            let lane = (left.rotate_right(middle).trailing_zeros() + middle) as usize % V::WIDTH;
            let name: Name<N> =
                (numbers[lane].to_bits() as i32, each!(|a| cells[a][lane].to_bits() as i32));
            let center: [f32; N] = each!(|a| positions[a][lane]);
            let squares = sum::<_, N>(each!(|a| (position[a].plain() - center[a]).square()));
            let mut inside = squares.less(furthest);
            if self.noise.smooth {
                inside = inside & number.equal(Int::splat(name.0));
            }
            each!(N, |a| inside = inside & axes[a].cell.equal(Int::splat(name.1[a])));
            let radius = (-Float::select(inside, -squares, 0.0.into()).least()).sqrt();
            let near = self.near(&sample.plain(), lane, (name, center), support + radius);
            total = J::select(inside, Self::add(window, position, near), total);
            left &= !V::bits(inside.0);
            if left == 0 {
                return Some(total);
            }
        }
        None
    }
}

impl<const N: usize, const ROOM: usize> Sites<N> for Simplices<'_, N, ROOM> {
    type Kernel = Skewed<false>;

    const INTERLEAVES_GRADIENT: bool = false;

    #[inline(always)]
    fn cull<V: Vector>(&mut self, block: &Block<V, N>) -> bool {
        self.shared = None;
        if !self.noise.smooth
            && let Some(ball) = block.ball::<Self::Kernel>()
            && let radius = ball.radius * skewed::cell_steps(N) as f32
            // The points around a simplex are all that the smooth window reaches.
            && ball.is_in_one_cell & (radius < Window::margin(N))
        {
            let simplex = Corners::around(&ball.center.axes);
            let name = (simplex.number().first(), each!(|a| ball.center.axes[a].cell.first()));
            let center = each!(|a| simplex.position[a].first());
            self.shared =
                Some(self.near(&ball.center, 0, (name, center), Window::support(N) + radius));
        }
        // Without a period, a few corners are more quickly hashed than looked up.
        self.shared.is_some() || self.noise.smooth || self.has_period
    }

    #[inline(always)]
    fn evaluate<V: Vector, J: Jet<V>>(&mut self, sample: &Sample<V, J, N>) -> Option<J> {
        match self.shared {
            Some(near) => {
                let position = skewed::in_steps(each!(|a| sample.axes[a].fraction));
                Some(Self::add(Window::of(N, false), position, near))
            }
            None => self.in_rounds(sample),
        }
    }
}
