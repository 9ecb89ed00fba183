//! Its cellular noise. Each lattice point has a site at a fixed distance from it, in a random
//! direction, and only the 3 × 3 (× 3) around the nearest point are tried.
//!
//! ```text
//! site   = point + radius · jitter · random vector
//! result = f(nearest distance, second nearest) − 1       or the nearest one's hash
//! ```
//!
//! Ties go to the first in the order of x, then y, then z. A 2D grid hashes once a cell.

use super::lattice::{Line, PRIMES, hash, index, random_vectors, round, unit};
use crate::lanes::{Carried, Part};
use crate::noise::kernel::MAX_CONTROLS;
use crate::noise::prelude::*;

/// From a lattice point to its site at jitter 1, in 2D and 3D.
const RADII: [f32; 2] = [0.437_015_95, 0.396_143_53];

/// The distance that a search starts with.
const FAR: f32 = 1e10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Distance {
    Euclidean,
    #[default]
    Squared,
    Manhattan,
    /// The sum of the two before.
    Hybrid,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Outcome {
    CellValue,
    #[default]
    Nearest,
    Second,
    Add,
    Sub,
    Mul,
    Div,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cellular(pub Distance, pub Outcome);

impl Cellular {
    /// Whether all that it needs is the least of the squared distances.
    pub(super) fn is_usual(self) -> bool {
        matches!(self, Self(Distance::Euclidean | Distance::Squared, Outcome::Nearest))
    }

    pub(super) fn bounds(self, dimensions: usize, jitter: Interval) -> Bounds {
        let count = dimensions as f64;
        let radius = f64::from(RADII[dimensions - 2]) * jitter.size();
        // One point is within ½ on every axis. Its neighbour is within 1 on one of them.
        let [nearest, second] = [0.5f64, 1.0].map(|most| {
            let straight = (most * most + (count - 1.0) / 4.0).sqrt() + radius;
            let (square, blocks) = (straight * straight, straight * count.sqrt());
            let distance = [straight, square, blocks, blocks + square][self.0 as usize];
            distance.min(FAR.into()) * (1.0 + KERNEL_ERROR)
        });
        let along = 2.0 * (1.5 + radius);
        let rate = [1.0, along, 1.0, 1.0 + along][self.0 as usize];
        let (high, slope) = match self.1 {
            Outcome::CellValue => (2.0, 0.0),
            Outcome::Nearest => (nearest, rate),
            Outcome::Second => (second, rate),
            Outcome::Add => ((nearest + second) / 2.0, rate),
            Outcome::Sub => (second, 2.0 * rate),
            Outcome::Mul => (nearest * second / 2.0, rate * second),
            Outcome::Div => (1.0, f64::INFINITY),
        };
        // Two sites may meet, and then the sample may lie on both.
        let may_be_nan = self.1 == Outcome::Div && radius >= 0.49;
        Bounds {
            range: Interval::new(-1.0, high - 1.0).or_nan(may_be_nan),
            lipschitz: Lipschitz::new(slope, f64::INFINITY, f64::INFINITY),
            variation: Variation::Unknown,
        }
    }

    /// The size of an offset, before any square root.
    #[inline(always)]
    fn measure<L: Lanes, F: Real<L>, const N: usize>(self, offset: [F; N]) -> F {
        let square = inlined!(|| sum::<_, N>(each!(|a| offset[a].square())));
        let blocks = inlined!(|| sum::<_, N>(each!(|a| offset[a].abs())));
        match self.0 {
            Distance::Euclidean | Distance::Squared => square(),
            Distance::Manhattan => blocks(),
            Distance::Hybrid => blocks() + square(),
        }
    }

    #[inline(always)]
    fn result<L: Lanes, F: Real<L>>(self, ([nearest, second], hash): Ranks<L, F>) -> F {
        let root =
            inlined!(|size: F| if self.0 == Distance::Euclidean { size.sqrt() } else { size });
        if self.1 == Outcome::CellValue {
            let nearest = nearest.plain();
            return F::constant(Float::select(nearest.is_nan(), nearest, unit(hash)));
        }
        let nearest = root(nearest);
        if self.1 == Outcome::Nearest {
            return nearest - 1.0;
        }
        let second = root(second);
        let result = match self.1 {
            Outcome::Add => (second + nearest) * 0.5,
            Outcome::Sub => second - nearest,
            Outcome::Mul => second * nearest * 0.5,
            Outcome::Div => nearest / second,
            _ => second,
        };
        result - 1.0
    }
}

/// The two least distances so far, and the nearest site's hash.
type Ranks<L, F> = ([F; 2], Int<L>);

#[inline(always)]
fn unranked<L: Lanes, F: Real<L>>() -> Ranks<L, F> {
    ([F::splat(FAR), F::splat(FAR)], 0.into())
}

/// A NaN comes through.
#[inline(always)]
fn rank<L: Lanes, F: Real<L>>(ranks: Ranks<L, F>, distance: F, hash: Int<L>) -> Ranks<L, F> {
    let ([nearest, second], best) = ranks;
    let best = Int::select(distance.plain().less(nearest.plain()), hash, best);
    ([least(nearest, distance), greatest(least(second, distance), nearest)], best)
}

#[inline(always)]
fn least<L: Lanes, F: Real<L>>(a: F, b: F) -> F {
    let (x, y) = (a.plain(), b.plain());
    if F::has_slopes() { F::select(x.less(y), a, b) } else { F::constant(x.min(y)) }
}

#[inline(always)]
fn greatest<L: Lanes, F: Real<L>>(a: F, b: F) -> F {
    let (x, y) = (a.plain(), b.plain());
    if F::has_slopes() { F::select(y.less(x), a, b) } else { F::constant(x.max(y)) }
}

/// One of the three lines around the sample, counted from 0. Its offset runs from the sample to it.
#[inline(always)]
fn around<L: Lanes, F: Real<L>>(at: Coordinate<L, F>, step: Int<L>) -> Line<L, F> {
    let line = Line::at(at, round(at.fraction.plain()) + (step - 1));
    Line { offset: -line.offset, ..line }
}

/// A lattice point's hash, and the way from it to its site.
#[inline(always)]
fn site<L: Lanes, F: Real<L>, const N: usize>(key: Int<L>, radius: F) -> (Int<L>, [F; N]) {
    let hash = hash(key);
    let direction: [_; N] = boundary!(L, index::<L, N>(hash).gather(random_vectors(N), 0));
    (hash, each!(|a| F::constant(direction[a]) * radius))
}

impl Kernel<3> for Cellular {
    const NAME: &'static str = "fastnoiselite";

    raw_coordinates!();

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, 3>) -> F {
        let radius = sample.controls[0] * RADII[1];
        let planes: [_; 3] = each!(|step| around(sample.axes[2], Int::splat(step as i32)));
        let column = inlined!(|x: Line<L, F>, y: Line<L, F>, mut ranks| {
            let key = sample.seed.raw ^ x.key ^ y.key;
            each!(3, |step| {
                let (z, (hash, [u, v, w])) = (planes[step], site(key ^ planes[step].key, radius));
                ranks = rank(ranks, self.measure([x.offset + u, y.offset + v, z.offset + w]), hash);
            });
            ranks
        });
        let slab = inlined!(|step, ranks| {
            let x = around(sample.axes[0], step);
            let next = inlined!(|step, ranks| Some(column(x, around(sample.axes[1], step), ranks)));
            Some(L::repeat(3, ranks, next))
        });
        self.result(L::repeat(3, unranked(), slab))
    }
}

/// The 2D noise. If it is [`USUAL`](Cellular::is_usual), a grid has less to keep and to rank.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Flat<const USUAL: bool>(pub Cellular);

/// The sites of `ROWS` lattice lines of y, three to a line.
#[derive(Clone, Copy)]
pub(super) struct Sites<L: Lanes, F, const ROWS: usize, const USUAL: bool> {
    options: Cellular,
    /// From the sample to the site along x, squared if `USUAL`; and from the line to the site along y.
    offsets: [[[F; 2]; 3]; ROWS],
    /// As floats, which a grid can store.
    hashes: [[Float<L>; 3]; ROWS],
}

impl<L: Lanes, F: Real<L>, const USUAL: bool> Carried<L> for Sites<L, F, 3, USUAL> {
    #[inline(always)]
    fn parts(&mut self, visit: &mut impl FnMut(Part<'_, L>)) {
        self.offsets.parts(visit);
        if const { !USUAL } {
            self.hashes.parts(visit);
        }
    }
}

impl<const USUAL: bool> Kernel<2> for Flat<USUAL> {
    const NAME: &'static str = "fastnoiselite";

    raw_coordinates!();

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, 2>) -> F {
        separable::at(self, sample)
    }
}

impl<const USUAL: bool> Separable<2, 3> for Flat<USUAL> {
    /// The lines of x, whose keys take in the seed; the sites' radius; and the options.
    type Column<L: Lanes, F: Real<L>> = ([Tap<L, F>; 3], F, Cellular);
    type Corners<L: Lanes, F: Real<L>> = [(Int<L>, [F; 2]); 3];
    type Patch<L: Lanes, F: Real<L>> = Sites<L, F, 1, USUAL>;
    type Span<L: Lanes, F: Real<L>> = Sites<L, F, 3, USUAL>;

    #[inline(always)]
    fn column<L: Lanes, F: Real<L>>(
        self,
        seed: Seed<L>,
        x: Coordinate<L, F>,
    ) -> Self::Column<L, F> {
        let lines = self.taps(seed, x);
        (each!(|i| Tap { key: lines[i].key ^ seed.raw, ..lines[i] }), F::splat(RADII[0]), self.0)
    }

    #[inline(always)]
    fn with_controls<L: Lanes, F: Real<L>>(
        (lines, radius, options): Self::Column<L, F>,
        [jitter, ..]: [F; MAX_CONTROLS],
    ) -> Self::Column<L, F> {
        (lines, radius * jitter, options)
    }

    #[inline(always)]
    fn taps<L: Lanes, F: Real<L>>(self, _: Seed<L>, at: Coordinate<L, F>) -> [Tap<L, F>; 3] {
        let first = around(at, 0.into()).key;
        each!(|step| Tap {
            key: first + PRIMES[at.axis].wrapping_mul(step as i32),
            offset: around(at, Int::splat(step as i32)).offset,
            weight: F::splat(0.0),
        })
    }

    #[inline(always)]
    fn corners<L: Lanes, F: Real<L>>(
        self,
        (x, radius, _): &Self::Column<L, F>,
        _: usize,
        key: Int<L>,
    ) -> Self::Corners<L, F> {
        each!(|i| site(x[i].key ^ key, *radius))
    }

    #[inline(always)]
    fn blend_x<L: Lanes, F: Real<L>>(
        &(x, _, options): &Self::Column<L, F>,
        _: usize,
        sites: Self::Corners<L, F>,
    ) -> Self::Patch<L, F> {
        let offsets = each!(|i| {
            let [u, v] = sites[i].1;
            let across = x[i].offset + u;
            [if const { USUAL } { across.square() } else { across }, v]
        });
        Sites { options, offsets: [offsets], hashes: [each!(|i| sites[i].0.reinterpret())] }
    }

    fn blend<L: Lanes, F: Real<L>>(
        _: usize,
        _: &[Tap<L, F>; 3],
        _: impl Fn(usize) -> Self::Patch<L, F>,
    ) -> Self::Patch<L, F> {
        unreachable!("there is no z")
    }

    #[inline(always)]
    fn span<L: Lanes, F: Real<L>>(rows: [Self::Patch<L, F>; 3]) -> Self::Span<L, F> {
        let (offsets, hashes) = (each!(|j| rows[j].offsets[0]), each!(|j| rows[j].hashes[0]));
        Sites { options: rows[0].options, offsets, hashes }
    }

    #[inline(always)]
    fn finish<L: Lanes, F: Real<L>>(sites: &Self::Span<L, F>, y: &[Tap<L, F>; 3]) -> F {
        let (options, mut ranks) = (sites.options, unranked());
        each!(3, |i| each!(3, |j| {
            let [across, v] = sites.offsets[j][i];
            let up = y[j].offset + v;
            let distance =
                if const { USUAL } { across + up.square() } else { options.measure([across, up]) };
            ranks = rank(ranks, distance, sites.hashes[j][i].to_bits());
        }));
        Cellular(options.0, if const { USUAL } { Outcome::Nearest } else { options.1 })
            .result(ranks)
    }
}
