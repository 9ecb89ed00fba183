//! What a sample can tell about the sites around it: a kernel for each kind of result.

use super::search::{self, Ranks, Site, jitter_offset};
use crate::lanes::Mask;
use crate::noise::prelude::*;
use crate::noise::value::height;

/// What cellular noise reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Feature {
    #[default]
    F1,
    F2,
    F2MinusF1,
    Edge,
    Smooth,
    Id,
    /// Whole cells from the sample's cell to the nearest point's, along one axis.
    CenterCell(u8),
    /// The nearest point's fraction of its own cell, along one axis. The centre is
    /// `(floor(coordinate) + CenterCell) + CenterFraction`, which has the same bits all over a cell.
    CenterFraction(u8),
}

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
        false => F::constant(ranks.reduced[rank]),
        true => metric.reduced(ranks.sites[rank].offsets(sample)),
    })
}

/// The distance to the nearest site.
#[derive(Clone, Copy, Default, PartialEq)]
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
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct SecondNearest(pub Feature, pub Metric);

impl<const N: usize> Ranked<N> for SecondNearest {
    const DEPTH: usize = 2;

    #[inline(always)]
    fn metric(self) -> Metric {
        self.1
    }

    #[inline(always)]
    fn report<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>, ranks: Ranks<L>) -> F {
        let second = distance(self.1, sample, ranks, 1);
        if self.0 == Feature::F2MinusF1 {
            second - distance(self.1, sample, ranks, 0)
        } else {
            second
        }
    }
}

/// Which site is nearest: its random value, or one part of its position.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Identity(pub Feature, pub Metric);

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
            Feature::CenterFraction(axis) => {
                jitter_offset(site.hash, axis.into(), sample.controls[0]) + 0.5
            }
            _ => height::<L, F>(scramble(site.hash)) + sample.controls[0] * 0.0,
        }
    }
}

/// Gives each [`Ranked`] result the one search.
macro_rules! searched {
    ($($kernel:ty: $name:literal);*) => {$(
        impl<const N: usize> Kernel<N> for $kernel {
            const NAME: &'static str = $name;

            #[inline(always)]
            fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>) -> F {
                let ranks = search::rank(Ranked::<N>::metric(self), <Self as Ranked<N>>::DEPTH, sample);
                sample.or_nan(self.report(sample, ranks), 1)
            }
        }
    )*};
}
searched!(Nearest: "cellular f1"; SecondNearest: "cellular f2"; Identity: "cellular id");

/// Searching a little further than needed keeps rounding from deciding what is looked at.
#[inline(always)]
fn with_slack<L: Lanes>(distance: Float<L>) -> Float<L> {
    distance * 1.001 + 1e-4
}

/// The Euclidean distance to the border of the nearest site's region.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Edge;

impl Edge {
    /// The distance to the border between two sites, given the ways to them, and whether there is one.
    #[inline(always)]
    pub(crate) fn border<L: Lanes, F: Real<L>, const N: usize>(
        own: [F; N],
        other: [F; N],
    ) -> (F, Mask<L>) {
        let across: [F; N] = each!(|a| other[a] - own[a]);
        let gap = sum::<F, N>(each!(|a| across[a].square())).sqrt();
        let border = sum::<F, N>(each!(|a| (other[a] + own[a]) * across[a])) / (gap * 2.0);
        (border, Float::from(0.0).less(gap.plain()))
    }

    /// No site further than this has a nearer border than `best`, since the border with a site is at
    /// least half as far as that site is further than our own.
    #[inline(always)]
    pub(crate) fn radius<L: Lanes>(own_distance: Float<L>, best: Float<L>) -> Float<L> {
        with_slack(own_distance + best * 2.0)
    }

    /// The result, from the nearest border and the sites on both sides of it.
    #[inline(always)]
    pub(crate) fn report<L: Lanes, F: Real<L>, const N: usize>(
        sample: &Sample<L, F, N>,
        best: Float<L>,
        [own, other]: [Site<L>; 2],
    ) -> F {
        // The search has no use for slopes, so they come from measuring the winner again.
        let nearest = match F::has_slopes() {
            false => F::constant(best),
            true => Self::border(own.offsets(sample), other.offsets(sample)).0,
        };
        nearest.with_plain(best.at_least(0.0))
    }
}

impl<const N: usize> Kernel<N> for Edge {
    const NAME: &'static str = "cellular edge";

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>) -> F {
        let (plain, ranks) = (&sample.plain(), search::rank(Metric::Euclidean, 1, sample));
        let (own, own_distance) = (ranks.sites[0].offsets(plain), ranks.reduced[0].sqrt());
        let (best, rival) = search::visit(
            Metric::Euclidean,
            plain,
            (Float::from(search::FAR), Site::none()),
            inlined!(|&(best, _)| Self::radius(own_distance, best).square()),
            inlined!(|(best, rival), site, _| {
                let (border, exists) = Self::border(own, site.offsets(plain));
                let wins = exists & border.less(best);
                (Float::select(wins, border, best), Site::select(wins, site, rival))
            }),
        );
        // Where nothing is finite, no border wins, and the slopes are 0.
        let value = F::select(
            best.less(search::FAR),
            Self::report(sample, best, [ranks.sites[0], rival]),
            F::constant(best),
        );
        sample.or_nan(value, 1)
    }
}

/// The mean distance of the sites, each weighted by exp(−8 · distance / smoothness): the nearest
/// distance with its creases rounded off.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Smooth(pub Metric);

impl Smooth {
    /// A weight ends, continuously, when its exponent has fallen this far below the nearest site's.
    const CUTOFF: f32 = 10.0;
    /// exp(−`CUTOFF`).
    const TAIL: f32 = 4.539_993e-5;
}

impl<const N: usize> Kernel<N> for Smooth {
    const NAME: &'static str = "cellular smooth";

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>) -> F {
        let metric = self.0;
        let nearest = distance(metric, sample, search::rank(metric, 1, sample), 0);
        let width = sample.controls[1] * 0.125 + 1e-6;
        let rate = F::splat(-1.0) / width;
        let radius = metric.of_axis(with_slack(nearest.plain() + width.plain() * Self::CUTOFF));
        let (weights, excess) = search::visit(
            metric,
            sample,
            (F::splat(0.0), F::splat(0.0)),
            inlined!(|_| radius),
            inlined!(|(weights, total), site, _| {
                let further = metric.distance(metric.reduced(site.offsets(sample))) - nearest;
                let weight = (math::exp(further * rate) - Self::TAIL).positive_part();
                (weights + weight, total + weight * further)
            }),
        );
        sample.or_nan(nearest + excess / weights, 2)
    }
}
