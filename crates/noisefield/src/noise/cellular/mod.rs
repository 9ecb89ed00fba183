//! Cellular noise (Worley, 1996): one random point, or site, in each cell, and what a sample can
//! tell about the nearest ones.
//!
//! The search goes on for as long as a cell could hold a site that matters, and no result depends
//! on which other cells were looked at. So a grid may rule out cells in its own way.

mod search;

pub(crate) use search::{Ranks, Site, confirm, nudge, to_middle};

use super::value::height;
use super::{Feature, Kernel, Metric, Sample};
use crate::lanes::{Float, Lanes, Real, each, math, piece, sum};

/// A result that follows from the nearest sites alone.
pub(crate) trait Ranked<const N: usize>: Kernel<N> {
    /// How many of them it needs: one or two.
    const DEPTH: usize;

    fn metric(self) -> Metric;

    fn report<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>, ranks: Ranks<L>) -> F;
}

/// The distance to the site of this `rank`.
#[inline(always)]
fn distance<L: Lanes, F: Real<L>, const N: usize>(
    metric: Metric,
    sample: &Sample<L, F, N>,
    ranks: Ranks<L>,
    rank: usize,
) -> F {
    // The search has no use for slopes, so they come from measuring the winner again.
    metric.distance(match F::has_slopes() {
        false => F::constant(ranks.measures[rank]),
        true => metric.measure(ranks.sites[rank].offsets(sample)),
    })
}

/// The distance to the nearest site.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Nearest(pub Metric);

impl<const N: usize> Ranked<N> for Nearest {
    const DEPTH: usize = 1;

    #[inline(always)]
    fn metric(self) -> Metric {
        self.0
    }

    #[inline(always)]
    fn report<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>, ranks: Ranks<L>) -> F {
        distance(self.0, sample, ranks, 0)
    }
}

/// The distance to the second nearest site, or how much further that is than the nearest.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct SecondNearest {
    pub metric: Metric,
    pub less_nearest: bool,
}

impl<const N: usize> Ranked<N> for SecondNearest {
    const DEPTH: usize = 2;

    #[inline(always)]
    fn metric(self) -> Metric {
        self.metric
    }

    #[inline(always)]
    fn report<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>, ranks: Ranks<L>) -> F {
        let second = distance(self.metric, sample, ranks, 1);
        if self.less_nearest { second - distance(self.metric, sample, ranks, 0) } else { second }
    }
}

/// Which site is nearest: its random value, or one part of its place.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Identity(pub Feature, pub Metric);

impl<const N: usize> Ranked<N> for Identity {
    const DEPTH: usize = 1;

    #[inline(always)]
    fn metric(self) -> Metric {
        self.1
    }

    #[inline(always)]
    fn report<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>, ranks: Ranks<L>) -> F {
        let site = ranks.sites[0];
        match self.0 {
            Feature::CenterCell(axis) => {
                F::constant(site.step(axis.into())) + sample.controls[0] * 0.0
            }
            Feature::CenterPlace(axis) => nudge(site.hash, axis.into(), sample.controls[0]) + 0.5,
            _ => height::<L, F>(super::hash::scramble(site.hash)) + sample.controls[0] * 0.0,
        }
    }
}

/// Gives each [`Ranked`] result the one search.
macro_rules! searched {
    ($($kernel:ty: $popular:expr, $flat:literal);*) => {$(
        impl<const N: usize> Kernel<N> for $kernel {
            const CONTROLS: usize = 1;
            const FLAT: bool = $flat;
            const POPULAR: Option<Self> = if N == 2 || N == 3 { $popular } else { None };

            #[inline(always)]
            fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>) -> F {
                let ranks = search::rank(Ranked::<N>::metric(self), <Self as Ranked<N>>::DEPTH, sample);
                sample.or_nan(self.report(sample, ranks), 1)
            }
        }
    )*};
}
searched!(Nearest: Some(Nearest(Metric::Euclidean)), false; SecondNearest: None, false; Identity: None, true);

/// Searching a little further than needed keeps rounding from deciding what is looked at.
#[inline(always)]
fn with_slack<L: Lanes>(distance: Float<L>) -> Float<L> {
    distance * 1.001 + 1e-4
}

/// The Euclidean distance to the border of the nearest site's region.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Edge;

impl<const N: usize> Kernel<N> for Edge {
    const CONTROLS: usize = 1;

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>) -> F {
        let ranks = search::rank(Metric::Euclidean, 1, sample);
        let (own, own_distance) = (ranks.sites[0].offsets(sample), ranks.measures[0].sqrt());
        let nearest = search::visit(
            Metric::Euclidean,
            sample,
            F::splat(search::FAR),
            // The border with a site is at least half as far as that site is further than our own.
            #[inline(always)]
            |best| with_slack(own_distance + best.plain() * 2.0).square(),
            #[inline(always)]
            |best, site, _| {
                let other = site.offsets(sample);
                let across: [F; N] = each!(|a| other[a] - own[a],);
                let gap = sum::<F, N>(each!(|a| across[a].square(),)).sqrt();
                let border = sum::<F, N>(each!(|a| (other[a] + own[a]) * across[a],)) / (gap * 2.0);
                F::select(
                    Float::from(0.0).less(gap.plain()) & border.plain().less(best.plain()),
                    border,
                    best,
                )
            },
        );
        sample.or_nan(nearest.with_plain(nearest.plain().at_least(0.0)), 1)
    }
}

/// The mean distance of the sites, each weighted by exp(−8 · distance / smoothness): the nearest
/// distance with its creases rounded off.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Smooth(pub Metric);

impl Smooth {
    /// A weight ends, continuously, when its exponent has fallen this far below the nearest site's.
    const CUTOFF: f32 = 10.0;
    /// exp(−`CUTOFF`).
    const TAIL: f32 = 4.539_993e-5;
}

impl<const N: usize> Kernel<N> for Smooth {
    const CONTROLS: usize = 2;

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>) -> F {
        let metric = self.0;
        let nearest = distance(metric, sample, search::rank(metric, 1, sample), 0);
        let width = sample.controls[1] * 0.125 + 1e-6;
        let rate = F::splat(-1.0) / width;
        let reach = metric.of_axis(with_slack(nearest.plain() + width.plain() * Self::CUTOFF));
        let (weights, excess) = search::visit(
            metric,
            sample,
            (F::splat(0.0), F::splat(0.0)),
            #[inline(always)]
            |_| reach,
            #[inline(always)]
            |(weights, total), site, _| {
                let further = metric.distance(metric.measure(site.offsets(sample))) - nearest;
                let weight = (math::exp(further * rate) - Self::TAIL).positive_part();
                (weights + weight, total + weight * further)
            },
        );
        sample.or_nan(nearest + excess / weights, 2)
    }
}

impl Metric {
    /// One axis's share of a measure. A measure grows with distance, and is cheaper to find.
    #[inline(always)]
    pub(crate) fn of_axis<L: Lanes, F: Real<L>>(self, offset: F) -> F {
        piece!(F, if self == Self::Euclidean { offset.square() } else { offset.abs() })
    }

    /// Puts two shares together. Axes join from the last to the first.
    #[inline(always)]
    pub(crate) fn join<L: Lanes, F: Real<L>>(self, share: F, rest: F) -> F {
        piece!(
            F,
            if self == Self::Chebyshev {
                F::select(rest.plain().less(share.plain()), share, rest)
            } else {
                share + rest
            }
        )
    }

    #[inline(always)]
    fn measure<L: Lanes, F: Real<L>, const N: usize>(self, offsets: [F; N]) -> F {
        let mut measure = self.of_axis(offsets[N - 1]);
        each!(N, |done| {
            if done > 0 {
                measure = self.join(self.of_axis(offsets[N - 1 - done]), measure);
            }
        },);
        measure
    }

    #[inline(always)]
    fn distance<L: Lanes, F: Real<L>>(self, measure: F) -> F {
        if self == Self::Euclidean { measure.sqrt() } else { measure }
    }
}
