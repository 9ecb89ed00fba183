//! Simplex noise in three and four dimensions, on a cubic lattice squashed along its diagonal.
//!
//! Point (i, j, k…) lies at i − (i + j + k…) / (N + 3) along x, and likewise along the others. In
//! three dimensions that is Perlin's own lattice. In four it is within 5% of his, which never
//! repeats. Both repeat every three units, and that is the cell that a coordinate counts. Lengths
//! are measured in steps of 1 / (N + 3) units, which makes every point's position whole.
//!
//! In four dimensions the lattice is then [`mirrored`]. Otherwise its points would lie in sheets
//! of whole z − w, and a picture's contrast would halve and double as it moved through them.

use super::window::Window;
use crate::lanes::{List, Mask};
use crate::noise::gradients::{CIRCLE_PAIR, Gradients, SPHERE, SPHERE_TURNED};
use crate::noise::prelude::*;

/// The points that the smooth window can reach from the simplex with x ≥ y ≥ z ≥ w, as offsets
/// from its first corner.
#[rustfmt::skip]
static IN_SUPPORT: [List; 2] = [
    List { name: "support3", entries: &[
        0, 0, 0,  1, 0, 0,  1, 1, 0,  1, 1, 1,  0, 0, -1,  0, 1, 0,  1, 0, 1,  2, 1, 1,
        0, -1, -1,  0, -1, 0,  0, 0, 1,  0, 1, 1,  1, 0, -1,  1, 2, 1,  2, 1, 0,  2, 2, 1,
    ] },
    List { name: "support4", entries: &[
        0, 0, 0, 0,  1, 0, 0, 0,  1, 1, 0, 0,  1, 1, 1, 0,  1, 1, 1, 1,  0, 0, 0, -1,
        2, 1, 1, 1,  0, 1, 0, 0,  1, 0, 1, 0,  1, 1, 0, 1,  0, 0, -1, -1,  2, 2, 1, 1,
        0, 0, -1, 0,  1, 0, 0, -1,  1, 2, 1, 1,  2, 1, 1, 0,  0, 0, 1, 0,  0, 1, 1, 0,
        1, 0, 0, 1,  1, 0, 1, 1,  0, -1, -1, -1,  2, 2, 2, 1,
    ] },
];

/// How many points [`IN_SUPPORT`] lists.
pub(crate) const fn neighbour_count(dimensions: usize) -> usize {
    IN_SUPPORT[dimensions - 3].entries.len() / dimensions
}

/// The offsets of [`IN_SUPPORT`] by axis.
pub(crate) const fn neighbours<const N: usize, const ROOM: usize>() -> [[f32; ROOM]; N] {
    let (entries, mut offsets, mut at) = (IN_SUPPORT[N - 3].entries, [[0.0; ROOM]; N], 0);
    while at < entries.len() {
        offsets[at % N][at / N] = entries[at] as f32;
        at += 1;
    }
    offsets
}

/// The offsets of [`IN_SUPPORT`] by axis, in order of their sums.
pub(crate) const fn neighbours_in_order<const N: usize, const ROOM: usize>() -> [[f32; ROOM]; N] {
    let entries = IN_SUPPORT[N - 3].entries;
    let (mut sorted, mut count, mut wanted) = ([[0.0; ROOM]; N], 0, -(N as i32));
    while count < neighbour_count(N) {
        let mut point = 0;
        while point < neighbour_count(N) && count < neighbour_count(N) {
            let (mut total, mut axis) = (0, 0);
            while axis < N {
                sorted[axis][count] = entries[point * N + axis] as f32;
                total += entries[point * N + axis];
                axis += 1;
            }
            count += (total == wanted) as usize;
            point += 1;
        }
        wanted += 1;
    }
    sorted
}

/// Steps in a unit.
#[inline(always)]
pub(crate) const fn steps(dimensions: usize) -> i32 {
    dimensions as i32 + 3
}

/// Steps in a cell.
#[inline(always)]
pub(crate) const fn cell_steps(dimensions: usize) -> i32 {
    3 * steps(dimensions)
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Skewed<const SMOOTH: bool> {
    pub turned: bool,
}

/// A point's term with every axis but x worked in.
#[derive(Clone, Copy)]
pub(crate) struct Section<F> {
    /// The window's squared radius on this line.
    pub room: F,
    pub height: F,
}

impl<F: Copy> Section<F> {
    /// The first entries of `offset` and `gradient` are not read.
    #[inline(always)]
    pub(crate) fn new<L: Lanes, const N: usize>(
        window: Window,
        offset: [F; N],
        gradient: [F; N],
    ) -> Self
    where
        F: Real<L>,
    {
        boundary!(F, {
            let mut room = F::splat(window.radius_squared) - offset[2].square();
            let mut height = gradient[2] * offset[2];
            if const { N == 4 } {
                room = room - offset[3].square();
                height = height + gradient[3] * offset[3];
            }
            Self { room: room - offset[1].square(), height: height + gradient[1] * offset[1] }
        })
    }

    #[inline(always)]
    pub(crate) fn term<L: Lanes>(self, dx: F, slope: F) -> F
    where
        F: Real<L>,
    {
        boundary!(F, (self.room - dx.square()).positive_fourth() * (self.height + slope * dx))
    }
}

/// From space to the lattice or back: in four dimensions, a mirror across x + y + z = 0.
#[inline(always)]
fn mirrored<L: Lanes, F: Real<L>, const N: usize>(vector: [F; N]) -> [F; N] {
    if const { N == 3 } {
        return vector;
    }
    let shift = (vector[0] + vector[1] + vector[2]) * (2.0 / 3.0);
    each!(|a| if a < 3 { vector[a] - shift } else { vector[a] })
}

/// The hash of the point whose indices, counted from the corner of the cells in `axes`, are `index`.
#[inline(always)]
pub(crate) fn point_hash<L: Lanes, const N: usize>(
    seed: Seed<L>,
    axes: &[Coordinate<L, Float<L>>; N],
    index: [Float<L>; N],
) -> Int<L> {
    // Under a period, the point stands for its like in the first repeat.
    let cells = each!(|a| match axes[a].period {
        None => axes[a].cell,
        Some(_) => {
            // Positions are whole thirds of a step, so a sixth keeps rounding off the border.
            let position = mirrored(position_of(index))[a] + 1.0 / 6.0;
            let beyond = (position * (1.0 / cell_steps(N) as f32)).floor().to_int();
            axes[a].cell_at(beyond) - beyond
        }
    });
    let index = whole_index(cells, index);
    product::<L, N>(each!(|a| seed.axis(a, index[a])))
}

/// `index` counted from the origin instead of from the corner of `cells`.
#[inline(always)]
fn whole_index<L: Lanes, const N: usize>(cells: [Int<L>; N], index: [Float<L>; N]) -> [Int<L>; N] {
    // Along z, say, a cell is indices (1, 1, 4) long, or once mirrored (−3, −3, 0, −1).
    boundary!(L, {
        let space = cells[0] + cells[1] + cells[2];
        each!(|a| {
            let shared = match (N, a) {
                (3, _) => space,
                (_, 3) => cells[N - 1] - space,
                _ => cells[N - 1] - space * 3,
            };
            index[a].to_int() + cells[a] * 3 + shared
        })
    })
}

#[inline(always)]
fn product<L: Lanes, const N: usize>(factors: [Int<L>; N]) -> Int<L> {
    boundary!(L, {
        let three = factors[0] * factors[1] * factors[2];
        if const { N == 4 } { three * factors[3] } else { three }
    })
}

/// [`point_hash`] in a function of its own, which keeps the rare case of a period out of the way.
#[inline(always)]
fn point_hash_apart<L: Lanes, const N: usize>(
    seed: Seed<L>,
    axes: [Coordinate<L, Float<L>>; N],
    index: [Float<L>; N],
) -> Int<L> {
    L::enter(inlined!(move || point_hash(seed, &axes, index)))
}

/// The first corner of the simplex around `fractions`, and the way on from it: see [`Corners`].
#[inline(always)]
fn find_corners<L: Lanes, const N: usize>(
    fractions: [Float<L>; N],
) -> ([Float<L>; N], [[Mask<L>; N]; 3]) {
    let (base, rest): ([Float<L>; N], [Float<L>; N]) = boundary!(L, {
        let skewed: [Float<L>; N] = each!(|a| fractions[a] * 3.0 + sum(fractions));
        let base: [Float<L>; N] = each!(|a| skewed[a].floor());
        (base, each!(|a| skewed[a] - base[a]))
    });
    let moved = boundary!(L, {
        // Whether the path takes an axis before each of the others. In 3D, one is asked twice.
        let ahead: [[Mask<L>; 3]; N] = each!(|a| each!(|other| {
            let b = (a + 1 + other % (N - 1)) % N;
            if a < b { !rest[a].less(rest[b]) } else { rest[b].less(rest[a]) }
        }));
        each!(|turn| each!(|a| match (turn, ahead[a]) {
            (0, [p, q, r]) => p & q & r,
            (_, [p, q, r]) if turn + 2 >= N => p | q | r,
            (_, [p, q, r]) => p & (q | r) | q & r,
        }))
    });
    (base, moved)
}

/// The simplex around a sample.
pub(crate) struct Corners<L: Lanes, F, const N: usize> {
    /// The sample's position in its cells, in steps.
    pub position: [F; N],
    /// The first corner's indices.
    base: [Float<L>; N],
    /// For corners 1 to N − 1, whether the path through the corners has moved along each axis.
    moved: [[Mask<L>; N]; 3],
}

impl<L: Lanes, F: Real<L>, const N: usize> Corners<L, F, N> {
    #[inline(always)]
    pub(crate) fn around(axes: &[Coordinate<L, F>; N]) -> Self {
        let fractions: [F; N] = each!(|a| axes[a].fraction);
        let (base, moved) = find_corners(mirrored(each!(|a| fractions[a].plain())));
        Self { position: in_steps(fractions), base, moved }
    }

    /// Tells it from the other simplices of its cells.
    #[inline(always)]
    pub(crate) fn number(&self) -> Int<L> {
        // An axis's digit is its first index and its rank in the path, and lies within ±32.
        let digits = each!(|a| {
            let mut digit = self.base[a] * 4.0;
            each!(N, |corner| if corner > 0 {
                digit = digit + self.moved[corner - 1][a].to_float();
            });
            digit * (1 << (6 * a)) as f32
        });
        sum::<_, N>(digits).to_int()
    }

    /// The indices of a point of [`IN_SUPPORT`], whose offsets go by the order of the path.
    #[inline(always)]
    pub(crate) fn neighbour(&self, by_rank: [Float<L>; N]) -> [Float<L>; N] {
        each!(|a| {
            let mut offset = by_rank[N - 1];
            each!(N, |back| if back > 0 {
                let corner = N - back;
                offset = Float::select(self.moved[corner - 1][a], by_rank[corner - 1], offset);
            });
            self.base[a] + offset
        })
    }
}

/// A sample's position in the lattice, from its fractions.
#[inline(always)]
pub(crate) fn in_steps<L: Lanes, F: Real<L>, const N: usize>(fractions: [F; N]) -> [F; N] {
    let position = mirrored(fractions);
    each!(|a| position[a] * cell_steps(N) as f32)
}

/// What the point at `point` steps adds to a sample at `position`.
#[inline(always)]
pub(crate) fn term<L: Lanes, F: Real<L>, const N: usize>(
    window: Window,
    position: [F; N],
    point: [Float<L>; N],
    gradient: [F; N],
) -> F {
    let offset: [F; N] = boundary!(F, each!(|a| position[a] - F::constant(point[a])));
    Section::new(window, offset, gradient).term(offset[0], gradient[0])
}

#[inline(always)]
pub(crate) fn position_of<L: Lanes, const N: usize>(index: [Float<L>; N]) -> [Float<L>; N] {
    boundary!(L, each!(|a| index[a] * steps(N) as f32 - sum(index)))
}

impl<const SMOOTH: bool> Skewed<SMOOTH> {
    #[inline(always)]
    pub(crate) fn gradients<const N: usize>(self) -> &'static Gradients {
        match N {
            3 if self.turned => &SPHERE_TURNED,
            3 => &SPHERE,
            _ => &CIRCLE_PAIR,
        }
    }

    /// The N + 1 corners, in order of their index sums, which is the order that a grid adds them in.
    #[inline(always)]
    fn corners<L: Lanes, F: Real<L>, const N: usize>(
        self,
        Sample { seed, axes, .. }: &Sample<L, F, N>,
        mut total: F,
    ) -> F {
        let simplex = Corners::around(axes);
        let first = position_of(simplex.base);
        // Without a period, each axis has just two hash factors to choose from.
        let periodic = sum::<_, N>(each!(|a| u8::from(axes[a].period.is_some()))) != 0;
        let index = whole_index(each!(|a| axes[a].cell), simplex.base);
        let factors: [[Int<L>; N]; 2] =
            each!(|step| { each!(|a| seed.axis_beside(a, index[a], step as i32)) });

        let mut add = inlined!(|corner: usize| {
            let moved = simplex.moved[corner.clamp(1, N - 1) - 1];
            let [point, index] = each!(|which| {
                let (from, stride, back) = match which {
                    0 => (first, steps(N) as f32, corner as f32),
                    _ => (simplex.base, 1.0, 0.0),
                };
                match corner {
                    0 => from,
                    _ if corner == N => boundary!(L, each!(|a| from[a] + (stride - back))),
                    _ => boundary!(
                        L,
                        each!(|a| from[a]
                            + Float::select(moved[a], (stride - back).into(), (-back).into()))
                    ),
                }
            });
            let hash = match corner {
                _ if periodic => point_hash_apart(*seed, each!(|a| axes[a].plain()), index),
                0 => product(factors[0]),
                _ if corner == N => product(factors[1]),
                _ => {
                    product::<L, N>(each!(|a| Int::select(moved[a], factors[1][a], factors[0][a])))
                }
            };
            total = total
                + term(
                    Window::of(N, false),
                    simplex.position,
                    point,
                    self.gradients::<N>().pick(hash),
                );
        });
        each!(N, |corner| add(corner));
        add(N);
        total
    }

    #[inline(always)]
    fn all_in_support<L: Lanes, F: Real<L>, const N: usize>(
        self,
        Sample { seed, axes, .. }: &Sample<L, F, N>,
        total: F,
    ) -> F {
        let simplex = Corners::around(axes);
        let list = &IN_SUPPORT[N - 3];
        L::repeat(
            neighbour_count(N) as u32,
            total,
            inlined!(|round, total| {
                let by_rank: [Float<L>; N] =
                    each!(|rank| Int::<L>(L::entry(list, round.0, N, rank)).to_float());
                let index = simplex.neighbour(by_rank);
                let gradient = self.gradients::<N>().pick(point_hash(
                    *seed,
                    &each!(|a| axes[a].plain()),
                    index,
                ));
                Some(
                    total
                        + term(Window::of(N, true), simplex.position, position_of(index), gradient),
                )
            }),
        )
    }
}

impl<const SMOOTH: bool, const N: usize> Kernel<N> for Skewed<SMOOTH> {
    const NAME: &'static str = if SMOOTH { "smooth simplex" } else { "simplex" };
    const SCALE: f64 = 1.0 / 3.0;

    #[inline(always)]
    fn mode(_: usize) -> CoordinateMode {
        CoordinateMode::Scaled
    }

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>) -> F {
        // Starting from +0, slopes too, keeps the sum from being −0, so zero terms change nothing.
        let mut zero = F::splat(0.0);
        zero.settle();
        let total = if const { SMOOTH } {
            self.all_in_support(sample, zero)
        } else {
            self.corners(sample, zero)
        };
        total * Window::of(N, SMOOTH).scale
    }
}
