//! Euclidean cellular noise by [blocks](super::blocks).
//!
//! A distance changes no faster than the sample moves. So a site, or a border, can be the nearest
//! somewhere in a ball only if it is within the ball's diameter of being so at the center.

use super::blocks::{Block, SLACK, Sites};
use super::table::{Chosen, Table};
use crate::cpu::kernel::invocation::Invocation;
use crate::cpu::kernel::tables::broadcast;
use crate::lanes::{Float, Int, Jet, Real, Vector, each, inlined, sum};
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
    cells: [Float<V>; N],
    sample: &Sample<V, J, N>,
) -> (Site<V>, [Float<V>; N]) {
    let steps: [_; N] = each!(|a| broadcast::<V>(&table.cells[a][site]) - cells[a]);
    let extra = inlined!(|index: usize| broadcast::<V>(&table.extras[index][site]));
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
fn nearest<V: Vector, const N: usize>(
    table: &Table<N>,
    center: [f32; N],
    radius: f32,
    depth: usize,
) -> Chosen {
    let (mut first, mut second) = (Float::<V>::from(FAR), Float::<V>::from(FAR));
    for at in table.vectors::<V>() {
        let squares = table.squares(at, center);
        squares.store(&table.notes[0], at);
        (first, second) = (squares.min(first), squares.max(first).min(second));
    }
    let mut least = first.least();
    if depth == 2 {
        // Equal ones are all passed over, which only keeps more.
        least = Float::select(first.equal(least), second, first).least();
    }
    let (mut chosen, most) = (Chosen::NONE, (least.sqrt() + 2.0 * radius).powi(2));
    for at in table.vectors::<V>() {
        chosen.add(at, Float::<V>::load(&table.notes[0], at).less_equal(most));
    }
    chosen
}

/// The sites whose border with one of `owners` may be the nearest.
#[inline(always)]
fn borders<V: Vector, const N: usize>(table: &Table<N>, radius: f32, owners: &Chosen) -> Chosen {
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
            let most = least.least() + 2.0 * radius;
            for at in table.vectors::<V>() {
                chosen.add(at, Float::<V>::load(&table.notes[1], at).less_equal(most));
            }
        }),
    );
    chosen
}

/// A site's extras are its jitter's first three offsets, and its hash.
pub(super) struct Cells<'a, const N: usize> {
    feature: Feature,
    /// The table has every site within this many cells of the block. That is nearly always enough,
    /// and where a sample shows that it is not, the kernel takes over.
    support: f32,
    table: Table<'a, N>,
    nearest: Chosen,
    borders: Chosen,
}

impl<'a, const N: usize> Cells<'a, N> {
    pub(super) fn new(feature: Feature, call: &Invocation<'a>) -> Self {
        let support = match feature {
            Feature::Edge => 1.6,
            Feature::F2 | Feature::F2MinusF1 => 1.3,
            _ => 1.1,
        };
        Self {
            feature,
            support,
            table: Table::new(call),
            nearest: Chosen::NONE,
            borders: Chosen::NONE,
        }
    }

    #[inline(always)]
    fn has_second(&self) -> bool {
        matches!(self.feature, Feature::F2 | Feature::F2MinusF1)
    }
}

impl<const N: usize> Sites<N> for Cells<'_, N> {
    type Kernel = Nearest;

    const HAS_GRADIENT: bool = N < 4;

    #[inline(always)]
    fn cull<V: Vector>(&mut self, block: &Block<V, N>) -> bool {
        let Some(ball) = block.ball::<Nearest>() else { return false };
        let site = inlined!(|hash: Int<V>, _, cell: [Float<V>; N]| {
            let offsets: [_; N] = each!(|a| jitter_offset(hash, a, ball.center.controls[0]));
            (
                each!(|a| cell[a] + 0.5 + offsets[a]),
                [offsets[0], offsets[1], offsets[N.min(3) - 1], hash.reinterpret()],
            )
        });
        let Some(center) = self.table.cover(&ball, self.support, 1, site) else { return false };
        let depth = 1 + usize::from(self.has_second());
        self.nearest = nearest::<V, N>(&self.table, center, ball.radius, depth);
        if const { N < 4 } && self.feature == Feature::Edge {
            self.borders = borders::<V, N>(&self.table, ball.radius, &self.nearest);
        }
        true
    }

    #[inline(always)]
    fn evaluate<V: Vector, J: Jet<V>>(&mut self, sample: &Sample<V, J, N>) -> Option<J> {
        let (feature, support, table) = (self.feature, self.support - SLACK, &self.table);
        let (cells, mut ranks) = (table.cells_of(sample), Ranks::<V>::empty());
        let rank = inlined!(|ranks: Ranks<V>, site: usize| {
            let (site, offsets) = seen(table, site, cells, sample);
            ranks.offer(site, METRIC.reduced(offsets))
        });
        if self.has_second() {
            self.nearest.each(table.count, inlined!(|site| ranks = rank(ranks, site)));
            let value = SecondNearest(feature, METRIC).report(sample, ranks);
            return (!Float::from(support * support).less(ranks.reduced[1]).any()).then_some(value);
        }
        self.nearest.each(table.count, inlined!(|site| ranks = rank(ranks, site)));
        if Float::from(support * support).less(ranks.reduced[0]).any() {
            return None;
        }
        match feature {
            Feature::F1 => return Some(Nearest(METRIC).report(sample, ranks)),
            Feature::Edge if const { N < 4 } => {}
            _ => return Some(Identity(feature, METRIC).report(sample, ranks)),
        }

        let own = ranks.sites[0].offsets(&sample.plain());
        let (mut best, mut rival) = (Float::<V>::from(FAR), Site::none());
        // Of equal borders, the kernel takes the first in each sample's own order.
        let mut is_tied = best.less(0.0);
        self.borders.each(
            table.count,
            inlined!(|site| {
                let (site, offsets) = seen(table, site, cells, sample);
                let (border, exists) = Edge::border(own, offsets);
                let wins = exists & border.less(best);
                is_tied = is_tied & !wins | exists & border.equal(best);
                (best, rival) =
                    (Float::select(wins, border, best), Site::select(wins, site, rival));
            }),
        );
        let is_unsure =
            is_tied | Float::from(support).less(Edge::radius(ranks.reduced[0].sqrt(), best));
        if is_unsure.any() {
            None
        } else {
            Some(Edge::report(sample, best, [ranks.sites[0], rival]))
        }
    }
}
