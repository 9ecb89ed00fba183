//! Euclidean cellular noise by [blocks](super::blocks).
//!
//! A distance changes no faster than the sample moves. So a site, or a border, can be the nearest
//! somewhere in a ball only if it is within the ball's diameter of being so at the center.

use super::blocks::Sites;
use super::table::{Ball, Chosen, SLACK, Table};
use crate::cpu::kernel::tables::broadcast;
use crate::lanes::{Float, Int, Jet, Mask, Real, Vector, each, inlined, sum};
use crate::noise::cellular::{
    Edge, FAR, Feature, Identity, Nearest, Ranked, Ranks, SecondNearest, Site, jitter_offset,
    to_middle,
};
use crate::noise::{Metric, Sample};

const METRIC: Metric = Metric::Euclidean;

/// One site as each sample sees it, and the way there.
#[inline(always)]
fn seen<V: Vector, J: Jet<V>, const N: usize>(
    table: &Table<N>,
    site: usize,
    ball: &Ball<V, N>,
    sample: &Sample<V, J, N>,
) -> (Site<V>, [Float<V>; N]) {
    let (steps, extra) = (
        table.steps(site, ball),
        inlined!(|index: usize| broadcast::<V>(&table.extras[index][site])),
    );
    let packed = sum::<_, N>(each!(|a| Site::pack(a, steps[a].to_int())));
    let hash = extra(3).to_bits();
    let offsets = each!(|a| {
        let jitter =
            if a < 3 { extra(a) } else { jitter_offset(hash, a, sample.controls[0].plain()) };
        to_middle(steps[a], sample.axes[a].fraction.plain()) + jitter
    });
    (Site { hash, steps: packed }, offsets)
}

/// The sites that may be among the nearest `depth`. Notes each one's squared distance from the center.
#[inline(always)]
fn nearest<V: Vector, const N: usize>(table: &Table<N>, ball: &Ball<V, N>, depth: usize) -> Chosen {
    let (mut first, mut second) = (Float::<V>::from(FAR), Float::<V>::from(FAR));
    for at in table.vectors::<V>() {
        let squares = table.squares(at, ball.center);
        squares.store(&table.notes[0], at);
        (first, second) = (squares.min(first), squares.max(first).min(second));
    }
    let mut least = first.least();
    if depth == 2 {
        // Equal ones are all passed over, which only keeps more.
        least = Float::select(first.equal(least), second, first).least();
    }
    let (mut chosen, most) = (Chosen::NONE, (least.sqrt() + 2.0 * ball.radius).powi(2));
    for at in table.vectors::<V>() {
        chosen.add(at, Float::<V>::load(&table.notes[0], at).less_equal(most));
    }
    chosen
}

/// The sites whose border with one of `owners` may be the nearest.
#[inline(always)]
fn borders<V: Vector, const N: usize>(
    table: &Table<N>,
    ball: &Ball<V, N>,
    owners: &Chosen,
) -> Chosen {
    let mut chosen = Chosen::NONE;
    owners.each(
        table.count,
        inlined!(|owner| {
            let mut least = Float::<V>::from(FAR);
            for at in table.vectors::<V>() {
                let gaps = table.squares::<V>(at, each!(|a| table.positions[a][owner].get()));
                let border = (Float::load(&table.notes[0], at) - table.notes[0][owner].get())
                    / (gaps.sqrt() * 2.0);
                // The border between sites that nearly meet takes its direction from few digits: keep it.
                let is_sure = Float::from(SLACK * 10.0).less(gaps);
                least = least.min(Float::select(is_sure, border, least));
                Float::select(is_sure, border, (-FAR).into()).store(&table.notes[1], at);
            }
            table.notes[1][owner].set(FAR);
            let most = least.least() + 2.0 * ball.radius;
            for at in table.vectors::<V>() {
                chosen.add(at, Float::<V>::load(&table.notes[1], at).less_equal(most));
            }
        }),
    );
    chosen
}

#[inline(always)]
fn any<V: Vector>(mask: Mask<V>) -> bool {
    V::proceed(mask.0)
}

impl<const N: usize> Sites<N> for Feature {
    type Kernel = Nearest;

    const PER_CELL: usize = 1;

    /// Nearly always enough. Where a sample shows that it is not, the kernel takes over.
    #[inline(always)]
    fn support(self) -> f32 {
        match self {
            Self::Edge => 1.6,
            Self::F2 | Self::F2MinusF1 => 1.3,
            _ => 1.1,
        }
    }

    /// Its extras are the jitter's first three offsets, and its hash.
    #[inline(always)]
    fn site<V: Vector>(
        self,
        hash: Int<V>,
        _: Int<V>,
        cell: [Float<V>; N],
        jitter: Float<V>,
    ) -> ([Float<V>; N], [Float<V>; 4]) {
        let offsets: [_; N] = each!(|a| jitter_offset(hash, a, jitter));
        (
            each!(|a| cell[a] + 0.5 + offsets[a]),
            [offsets[0], offsets[1], offsets[N.min(3) - 1], hash.reinterpret()],
        )
    }

    #[inline(always)]
    fn evaluate<V: Vector, J: Jet<V>>(
        self,
        table: &Table<N>,
        ball: &Ball<V, N>,
        sample: &Sample<V, J, N>,
    ) -> Option<J> {
        let (support, has_second) =
            (Sites::<N>::support(self) - SLACK, matches!(self, Self::F2 | Self::F2MinusF1));
        let (chosen, mut ranks) =
            (nearest(table, ball, 1 + usize::from(has_second)), Ranks::<V>::empty());
        let rank = inlined!(|ranks: Ranks<V>, site: usize| {
            let (site, offsets) = seen(table, site, ball, sample);
            ranks.offer(site, METRIC.reduced(offsets))
        });
        if has_second {
            chosen.each(table.count, inlined!(|site| ranks = rank(ranks, site)));
            let value = SecondNearest(self, METRIC).report(sample, ranks);
            return (!any(Float::from(support * support).less(ranks.reduced[1]))).then_some(value);
        }
        chosen.each(table.count, inlined!(|site| ranks = rank(ranks, site)));
        if any(Float::from(support * support).less(ranks.reduced[0])) {
            return None;
        }
        match self {
            Self::F1 => return Some(Nearest(METRIC).report(sample, ranks)),
            Self::Edge if const { N < 4 } => {}
            _ => return Some(Identity(self, METRIC).report(sample, ranks)),
        }

        let own = ranks.sites[0].offsets(&sample.plain());
        let (mut best, mut rival) = (Float::<V>::from(FAR), Site::none());
        // Of equal borders, the kernel takes the first in each sample's own order.
        let mut is_tied = best.less(0.0);
        borders(table, ball, &chosen).each(
            table.count,
            inlined!(|site| {
                let (site, offsets) = seen(table, site, ball, sample);
                let (border, exists) = Edge::border(own, offsets);
                let wins = exists & border.less(best);
                is_tied = is_tied & !wins | exists & border.equal(best);
                (best, rival) =
                    (Float::select(wins, border, best), Site::select(wins, site, rival));
            }),
        );
        let is_unsure =
            is_tied | Float::from(support).less(Edge::radius(ranks.reduced[0].sqrt(), best));
        if any(is_unsure) {
            None
        } else {
            Some(Edge::report(sample, best, [ranks.sites[0], rival]))
        }
    }
}
