//! Where the sites are, and the walk over the cells around a sample.

use crate::lanes::{Carried, Mask, Part};
use crate::noise::prelude::*;

/// Further than any site that matters.
pub(crate) const FAR: f32 = 1e6;

/// Cells looked at along an axis, at most. The next one is six cells away, and in four dimensions
/// a second nearest site is within 4.5 even by the Manhattan metric.
const MOST_CELLS: u32 = 13;

/// A site's way from the middle of its cell, along `axis`: at most half of `jitter`.
#[inline(always)]
pub(crate) fn jitter_offset<L: Lanes, F: Real<L>>(hash: Int<L>, axis: usize, jitter: F) -> F {
    let bits = rehash(hash, axis);
    boundary!(F, F::constant(bits.shift_right_signed(16).to_float()) * (jitter * (1.0 / 65536.0)))
}

/// From a sample to the middle of the cell that is `step` cells on.
#[inline(always)]
pub(crate) fn to_middle<L: Lanes, F: Real<L>>(step: Float<L>, fraction: F) -> F {
    boundary!(F, F::constant(step + 0.5) - fraction).named("to_middle")
}

/// A site, as seen from a sample's cell.
#[derive(Clone, Copy)]
pub(crate) struct Site<L: Lanes> {
    pub hash: Int<L>,
    /// The sum of [`Site::pack`] over the axes.
    pub steps: Int<L>,
}

impl<L: Lanes> Carried<L> for Site<L> {
    #[inline(always)]
    fn parts(&mut self, visit: &mut impl FnMut(Part<'_, L>)) {
        self.hash.parts(visit);
        self.steps.parts(visit);
    }
}

impl<L: Lanes> Site<L> {
    #[inline(always)]
    pub(crate) fn none() -> Self {
        Self { hash: 0.into(), steps: 0.into() }
    }

    /// A byte for each axis. Packing is linear, so cells may be packed first and subtracted after.
    #[inline(always)]
    pub(crate) fn pack(axis: usize, step: Int<L>) -> Int<L> {
        step << (8 * axis as u32)
    }

    /// Cells from the sample's to the site's.
    #[inline(always)]
    pub(super) fn step(self, axis: usize) -> Float<L> {
        // The bias keeps a negative byte from borrowing from the one above.
        boundary!(
            L,
            (((self.steps + 0x8080_8080u32 as i32) >> (8 * axis as u32) & 0xFF) - 0x80).to_float()
        )
    }

    #[inline(always)]
    pub(crate) fn offsets<F: Real<L>, const N: usize>(self, sample: &Sample<L, F, N>) -> [F; N] {
        each!(|a| {
            let middle = to_middle(self.step(a), sample.axes[a].fraction);
            (middle + jitter_offset(self.hash, a, sample.controls[0])).named_along("to_site", a)
        })
    }

    #[inline(always)]
    pub(crate) fn select(mask: Mask<L>, yes: Self, no: Self) -> Self {
        Self {
            hash: Int::select(mask, yes.hash, no.hash),
            steps: Int::select(mask, yes.steps, no.steps),
        }
    }
}

/// The two nearest sites so far. What a result does not read is never computed.
#[derive(Clone, Copy)]
pub(crate) struct Ranks<L: Lanes> {
    pub reduced: [Float<L>; 2],
    pub sites: [Site<L>; 2],
}

impl<L: Lanes> Ranks<L> {
    #[inline(always)]
    pub(crate) fn empty() -> Self {
        let (far, site) = (FAR.into(), Site::none());
        Self { reduced: [far, far], sites: [site, site] }
    }

    /// Ties go to the lesser hash, then to the lesser cell, so the order of offers does not matter.
    #[inline(always)]
    pub(crate) fn offer(self, site: Site<L>, reduced: Float<L>) -> Self {
        site.hash.named("site", None);
        reduced.named("gap");
        boundary!(L, {
            let [first, second] = self.reduced;
            let [beats_first, beats_second] = each!(|rank| {
                let (rival, best) = (self.sites[rank], self.reduced[rank]);
                let wins_tie = site.hash.less(rival.hash)
                    | site.hash.equal(rival.hash) & site.steps.less(rival.steps);
                reduced.less(best) | reduced.equal(best) & wins_tie
            });
            Self {
                reduced: [reduced.min(first), reduced.max(first).min(second)],
                sites: [
                    Site::select(beats_first, site, self.sites[0]),
                    Site::select(
                        beats_first,
                        self.sites[0],
                        Site::select(beats_second, site, self.sites[1]),
                    ),
                ],
            }
        })
    }
}

impl<L: Lanes> Carried<L> for Ranks<L> {
    #[inline(always)]
    fn parts(&mut self, visit: &mut impl FnMut(Part<'_, L>)) {
        self.reduced.parts(visit);
        self.sites.parts(visit);
    }
}

/// The nearest `depth` sites.
#[inline(always)]
pub(super) fn rank<L: Lanes, F: Real<L>, const N: usize>(
    metric: Metric,
    depth: usize,
    sample: &Sample<L, F, N>,
) -> Ranks<L> {
    let sample = &sample.plain();
    if const { N == 2 || N == 3 } {
        confirm(metric, depth, sample, rank_neighbours(metric, sample))
    } else {
        rank_all(metric, depth, sample)
    }
}

/// The nearest sites of the sample's cell and those that touch it, in two or three dimensions.
/// They are nearly always the nearest of all, and trying each is faster than asking which to try.
#[inline(always)]
fn rank_neighbours<L: Lanes, const N: usize>(
    metric: Metric,
    &Sample { seed, axes, controls: [jitter, ..] }: &Sample<L, Float<L>, N>,
) -> Ranks<L> {
    let keys: [Int<L>; 3] = each!(|cell| axes[0].hash(seed, cell as i32 - 1));
    let start = Choice::<L, N>::none();
    let rank_plane = inlined!(|plane: Choice<L, N>, ranks: Ranks<L>| {
        L::repeat(
            3,
            ranks,
            inlined!(|round, mut ranks| {
                let mut row = plane.with(seed, axes[1], round - 1);
                each!(3, |cell| {
                    let step = cell as i32 - 1;
                    row.to_middle[0] = to_middle((step as f32).into(), axes[0].fraction);
                    let site =
                        Site { hash: row.site.hash * keys[cell], steps: row.site.steps + step };
                    ranks = ranks.offer(site, Choice { site, ..row }.reduced(metric, jitter));
                });
                Some(ranks)
            }),
        )
    });
    if const { N == 2 } {
        return rank_plane(start, Ranks::empty());
    }
    L::repeat(
        3,
        Ranks::empty(),
        inlined!(|round, ranks| Some(rank_plane(start.with(seed, axes[N - 1], round - 1), ranks))),
    )
}

/// The nearest `depth` sites, given those of the neighbouring cells.
#[inline(always)]
pub(crate) fn confirm<L: Lanes, const N: usize>(
    metric: Metric,
    depth: usize,
    sample: &Sample<L, Float<L>, N>,
    neighbours: Ranks<L>,
) -> Ranks<L> {
    let (fractions, jitter): ([_; N], _) = (each!(|a| sample.axes[a].fraction), sample.controls[0]);
    // No site two cells away is nearer than this, with a little left for rounding.
    let beyond = boundary!(L, {
        let mut off_middle = (fractions[0] - 0.5).abs();
        each!(N, |a| if a > 0 {
            off_middle = off_middle.max((fractions[a] - 0.5).abs());
        });
        Float::from(1.999) - jitter * 0.5 - off_middle
    });
    // A loop of one round, left early unless some lane is in doubt.
    L::repeat(
        1,
        neighbours,
        inlined!(|_, ranks| {
            metric.of_axis(beyond).less(ranks.reduced[depth - 1]).or_break()?;
            let sample = *sample;
            Some(L::enter(inlined!(move || rank_all(metric, depth, &sample))))
        }),
    )
}

/// The nearest `depth` sites, however far they are.
#[inline(always)]
fn rank_all<L: Lanes, const N: usize>(
    metric: Metric,
    depth: usize,
    sample: &Sample<L, Float<L>, N>,
) -> Ranks<L> {
    visit(
        metric,
        sample,
        Ranks::empty(),
        inlined!(|ranks| if depth == 1 { ranks.reduced[0] } else { ranks.reduced[1] }),
        inlined!(|ranks, site, reduced| ranks.offer(site, reduced)),
    )
}

/// A cell whose later axes are chosen.
#[derive(Clone, Copy)]
struct Choice<L: Lanes, const N: usize> {
    site: Site<L>,
    to_middle: [Float<L>; N],
    /// No site in such a cell has a smaller reduced distance.
    bound: Float<L>,
}

impl<L: Lanes, const N: usize> Choice<L, N> {
    #[inline(always)]
    fn none() -> Self {
        let site = Site { hash: 1.into(), steps: 0.into() };
        Self { site, to_middle: each!(|_| 0.0.into()), bound: 0.0.into() }
    }

    /// With the cell that is `step` on from the sample's along one more axis.
    #[inline(always)]
    fn with(mut self, seed: Seed<L>, at: Coordinate<L, Float<L>>, step: Int<L>) -> Self {
        self.to_middle[at.axis] = to_middle(step.to_float(), at.fraction);
        self.site.hash = self.site.hash * at.hash_at(seed, step);
        self.site.steps = self.site.steps + Site::pack(at.axis, step);
        self
    }

    /// The reduced distance to the site, once every axis is chosen.
    #[inline(always)]
    fn reduced(self, metric: Metric, jitter: Float<L>) -> Float<L> {
        metric.reduced::<L, _, N>(each!(
            |a| self.to_middle[a] + jitter_offset(self.site.hash, a, jitter)
        ))
    }
}

/// Folds `take` over every site whose reduced distance might be `radius(state)` or less, and maybe
/// over others.
#[inline(always)]
pub(super) fn visit<L: Lanes, F: Real<L>, S: Carried<L>, const N: usize>(
    metric: Metric,
    sample: &Sample<L, F, N>,
    state: S,
    radius: impl Fn(&S) -> Float<L>,
    take: impl Fn(S, Site<L>, Float<L>) -> S,
) -> S {
    let walk = Walk { metric, sample, radius };
    let jitter = sample.controls[0].plain();
    let cell =
        inlined!(|cell: Choice<L, N>, state| take(state, cell.site, cell.reduced(metric, jitter)));
    let row = inlined!(|row, state| walk.along::<0, _>(row, state, cell));
    let plane = inlined!(|plane, state| walk.along::<1, _>(plane, state, row));
    let cube = inlined!(|cube, state| walk.along::<2, _>(cube, state, plane));
    walk.along::<3, _>(Choice::none(), state, cube)
}

struct Walk<'a, L: Lanes, F, R, const N: usize> {
    metric: Metric,
    sample: &'a Sample<L, F, N>,
    radius: R,
}

impl<L: Lanes, F: Real<L>, R, const N: usize> Walk<'_, L, F, R, N> {
    /// Tries the cells along one axis from the nearest outward, until they are too far.
    #[inline(always)]
    fn along<const AXIS: usize, S: Carried<L>>(
        &self,
        so_far: Choice<L, N>,
        state: S,
        inner: impl Fn(Choice<L, N>, S) -> S,
    ) -> S
    where
        R: Fn(&S) -> Float<L>,
    {
        if const { AXIS >= N } {
            return inner(so_far, state);
        }
        let at = self.sample.axes[AXIS];
        let fraction = at.fraction.plain();
        let toward = boundary!(L, Int::select(fraction.less(0.5), (-1).into(), 1.into()));
        L::repeat(
            MOST_CELLS,
            state,
            inlined!(|round, state| {
                // 0, 1, −1, 2, −2…, turned so that the nearer side comes first.
                let step = boundary!(L, ((round + 1) >> 1) * (((round & 1) << 1) - 1) * toward);
                let mut choice = so_far.with(self.sample.seed, at.plain(), step);
                let (middle, jitter) = (choice.to_middle[AXIS], self.sample.controls[0].plain());
                let least = boundary!(L, (middle.abs() - jitter * 0.5).positive_part());
                choice.bound = self.metric.join(self.metric.of_axis(least), so_far.bound);
                choice.bound.less_equal((self.radius)(&state)).or_break()?;
                Some(inner(choice, state))
            }),
        )
    }
}
