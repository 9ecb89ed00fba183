//! The grid path of cellular noise.
//!
//! It walks down one vector's worth of columns at a time, and hashes the sites of the neighbouring
//! cells once for each cell entered. For each block of rows and planes it keeps the sites whose
//! least distance is within the smallest greatest distance, and measures only them.

use std::ops::Range;

use super::MAX_ROWS;
use super::call::{Call, broadcast};
use super::copies::JetJob;
use super::tables::{RowTable, row_tables, rows_where, set_bits};
use crate::cpu::memory::Cells;
use crate::cpu::step::MAX_PARTS;
use crate::lanes::{Float, Int, Jet, MAX_WIDTH, Processor, Real, Strip, Vector, each, inlined};
use crate::noise::cellular::{Ranked, Ranks, Site, confirm, nudge, to_middle};
use crate::noise::{Coordinate, Metric, Operands, Place, Reading, Ruler, Seed};

/// Rows that are measured together.
const GROUP: usize = 4;
/// A block is about this many cells across, within these numbers of rows.
const BLOCK_SPAN: f32 = 0.52;
const BLOCK_ROWS: [usize; 2] = [8, 32];
/// Below this many vectors in a block, choosing sites costs more than it saves.
const WORTH_CHOOSING: usize = 8;
/// A smaller tile does not repay its tables.
const FEWEST_SAMPLES: usize = 128;
/// Covers the rounding of positions that are only used to rule sites out, in cells.
const SLACK: f32 = 1e-3;

/// Fills `results`, in rows of whole vectors, unless cells are too small for that to pay, or some
/// operand is not finite.
pub(super) fn run<K: Ranked<N>, const N: usize>(
    processor: Processor,
    kernel: K,
    call: &Call,
    results: &[Cells; MAX_PARTS],
) -> bool {
    Neighbours::<K, N> { kernel, call, results }.run_on_grid(processor, call.step.order)
        == Some(true)
}

/// The rows, or the planes, of a tile.
#[derive(Clone, Copy)]
struct Rows<'a> {
    cells: &'a RowTable,
    fractions: &'a RowTable,
    /// For the cell before, the row's own and the one after: its factor in the hash, and the way
    /// to its middle.
    keys: &'a [RowTable; 3],
    middles: &'a [RowTable; 3],
    /// A bit for each row that is the last of its cell, and for each that is the last of a block.
    cell_ends: u64,
    block_ends: u64,
    /// At a block's first row: the middle of its fractions, and half their range.
    extents: &'a [RowTable; 2],
}

impl<'a> Rows<'a> {
    /// `None` if some row is not finite.
    #[inline(always)]
    fn of<V: Vector>(call: &Call<'a>, axis: usize) -> Option<Self> {
        let (count, from) = (call.counts[axis], &call.axes[axis]);
        let [cells, fractions] = row_tables(call);
        let (keys, middles, extents) = (row_tables(call), row_tables(call), row_tables(call));
        let (seed, ruler) = (Seed::<V>::new(call.seed.into()), Ruler::new(from.fit));
        let undefined = rows_where::<V>(
            count,
            #[inline(always)]
            |at| {
                let Place { cell, fraction } = from.place(ruler, Reading::Cells, at);
                cell.reinterpret().store(cells, at);
                fraction.store(fractions, at);
                for (step, (keys, middles)) in (-1..).zip(keys.iter().zip(middles)) {
                    let place = Coordinate::new(axis, ruler, cell, fraction);
                    place.hash_at(seed, Int::splat(step)).reinterpret().store(keys, at);
                    to_middle((step as f32).into(), fraction).store(middles, at);
                }
                fraction.is_nan()
            },
        );
        let changes = rows_where::<V>(
            count,
            #[inline(always)]
            |at| !Float::load(cells, at).to_bits().equal(Float::load(cells, at + 1).to_bits()),
        );
        let cell_ends = changes | 1 << (count - 1);
        let mut rows = Self { cells, fractions, keys, middles, cell_ends, block_ends: 0, extents };
        rows.cut_into_blocks();
        (undefined == 0).then_some(rows)
    }

    fn cut_into_blocks(&mut self) {
        let [fewest, most] = BLOCK_ROWS;
        let mut first = 0;
        for last in set_bits(self.cell_ends) {
            let span = (self.fractions[last].get() - self.fractions[first].get()).abs();
            let length = (BLOCK_SPAN * (last - first) as f32 / span) as usize / GROUP * GROUP;
            for block in self.fractions[first..=last].chunks(length.clamp(fewest, most)) {
                let fractions = block.iter().map(|fraction| fraction.get());
                let (low, high) = fractions.fold((1.0, 0.0), |(low, high), at| {
                    (if at < low { at } else { low }, if at > high { at } else { high })
                });
                self.extents[0][first].set(0.5 * (low + high));
                self.extents[1][first].set(0.5 * (high - low) + SLACK);
                first += block.len();
                self.block_ends |= 1 << (first - 1);
            }
        }
    }

    #[inline(always)]
    fn blocks(&self) -> impl Iterator<Item = Range<usize>> {
        super::tables::stretches(self.block_ends)
    }

    #[inline(always)]
    fn place<V: Vector>(&self, row: usize) -> Place<V> {
        let cell = broadcast::<V>(&self.cells[row]).to_bits();
        Place { cell, fraction: broadcast(&self.fractions[row]) }
    }
}

/// The sites around each lane's cell. Site `i` lies `i % 3 − 1` cells on along x, `i / 3 % 3 − 1`
/// along y, and so on.
#[derive(Clone, Copy)]
struct Sites<'a, V> {
    hashes: Strip<'a, V>,
    /// The share of the measure along x, then the nudges along y and z.
    along: [Strip<'a, V>; 3],
    /// Room for each one's least measure from a block.
    least: Strip<'a, V>,
}

/// For each site, which of the three cells it lies in along x, y and z.
const STEPS: [[u8; 3]; 32] = {
    let (mut steps, mut site) = ([[0; 3]; 32], 0);
    while site < 27 {
        steps[site as usize] = [site % 3, site / 3 % 3, site / 9];
        site += 1;
    }
    steps
};

#[inline(always)]
fn steps_of(site: usize) -> [usize; 3] {
    each!(|axis| usize::from(STEPS[site % STEPS.len()][axis]))
}

struct Neighbours<'a, K, const N: usize> {
    kernel: K,
    call: &'a Call<'a>,
    results: &'a [Cells<'a>; MAX_PARTS],
}

/// Runs `work` with the usual metric as a constant, or else with `metric` as it is.
#[inline(always)]
fn by_metric<R>(metric: Metric, work: impl Fn(Metric) -> R) -> R {
    if metric == Metric::Euclidean { work(Metric::Euclidean) } else { work(metric) }
}

impl<K: Ranked<N>, const N: usize> Neighbours<'_, K, N> {
    const SITES: usize = 3usize.pow(N as u32);

    /// A bit for each site that may be among the nearest in the block that begins at `corner`.
    #[inline(always)]
    fn choose<V: Vector>(
        metric: Metric,
        sites: Sites<V>,
        axes: &[Rows; 2],
        corner: [usize; 2],
    ) -> u64 {
        let extents: [[Float<V>; 2]; 2] =
            each!(|a| each!(|which| broadcast(&axes[a].extents[which][corner[a]])));
        let mut smallest = Ranks::<V>::empty();
        for site in 0..Self::SITES {
            let across = sites.along[0].get(site);
            let (mut least, mut greatest) = (across, across);
            each!(2, |a| if a + 1 < N {
                let ([middle, half], step) = (extents[a], steps_of(site)[1 + a] as f32 - 1.0);
                let away = (to_middle(step.into(), middle) + sites.along[1 + a].get(site)).abs();
                least = metric.join(metric.of_axis((away - half).positive_part()), least);
                greatest = metric.join(metric.of_axis(away + half), greatest);
            });
            sites.least.set(site, least);
            smallest = smallest.offer(smallest.sites[0], greatest);
        }
        let reach = smallest.measures[K::DEPTH - 1] * (1.0 + SLACK);
        let mut chosen = 0;
        for site in 0..Self::SITES {
            chosen |= u64::from(V::proceed(sites.least.get(site).less_equal(reach).0)) << site;
        }
        chosen
    }

    /// Ranks the `chosen` sites for a group of rows, from the one at `[row, plane]` on.
    #[inline(always)]
    fn rank<V: Vector>(
        metric: Metric,
        sites: Sites<V>,
        chosen: u64,
        [y, z]: &[Rows; 2],
        [row, plane]: [usize; 2],
    ) -> [Ranks<V>; GROUP] {
        let mut ranks: [Ranks<V>; GROUP] = each!(|_| Ranks::empty());
        for site in set_bits(chosen) {
            let cells = steps_of(site);
            let steps = each!(|a| Site::pack(a, Int::splat(cells[a] as i32 - 1)));
            let found = Site {
                hash: sites.hashes.get(site).to_bits(),
                steps: crate::lanes::sum::<_, N>(steps),
            };
            let (across, nudge) = (sites.along[0].get(site), sites.along[1].get(site));
            let depth = broadcast(&z.middles[cells[2]][plane]) + sites.along[2].get(site);
            let middles = &y.middles[cells[1]][row % MAX_ROWS..];
            ranks = each!(|index| {
                let line = metric.of_axis(broadcast(&middles[index]) + nudge);
                let rest = if N == 2 { line } else { metric.join(line, metric.of_axis(depth)) };
                ranks[index].offer(found, metric.join(across, rest))
            });
        }
        ranks
    }
}

impl<K: Ranked<N>, const N: usize> JetJob<N> for Neighbours<'_, K, N> {
    type Kernel = K;
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector, J: Jet<V>>(self) -> bool {
        let Self { kernel, call, results: &results } = self;
        let ([width, rows, _], metric) = (call.counts, kernel.metric());
        if width * rows * call.counts[2] < FEWEST_SAMPLES {
            return false;
        }
        let sink = call.sinks[0];
        let jitter = broadcast::<V>(&call.controls[0].cells[0]);
        let Some(y) = Rows::of::<V>(call, 1) else { return false };
        let z = if const { N == 2 } {
            Some(Rows { block_ends: 1, ..y })
        } else {
            Rows::of::<V>(call, 2)
        };
        let Some(z) = z.filter(|_| 7 * y.cell_ends.count_ones() as usize <= 4 * rows) else {
            return false;
        };
        let (axes, pitch) = ([y, z], width.next_multiple_of(MAX_WIDTH));

        let strip = inlined(
            #[inline(always)]
            || Strip::new(call.workspace.take(Self::SITES * V::WIDTH), 0, V::WIDTH, Self::SITES),
        );
        let sites = Sites::<V> { hashes: strip(), along: each!(|_| strip()), least: strip() };
        let seed = Seed::new(call.seed.into());
        let rulers: [Ruler<V>; N] = each!(|a| Ruler::new(call.axes[a].fit));

        for column in 0..width.div_ceil(V::WIDTH) {
            let at = column * V::WIDTH;
            let x = call.axes[0].place(rulers[0], Reading::Cells, at);
            if (V::bits((x.fraction + jitter).is_nan().0).trailing_zeros() as usize)
                < V::WIDTH.min(width - at)
            {
                return false;
            }
            let across = Coordinate::new(0, rulers[0], x.cell, x.fraction);
            let keys: [Int<V>; 3] = each!(|step| across.hash(seed, step as i32 - 1));
            let middles: [_; 3] = each!(|step| to_middle((step as f32 - 1.0).into(), x.fraction));
            let mut hashed = None;

            for planes in z.blocks() {
                for block in y.blocks() {
                    let corner = [block.start, planes.start];
                    let cell: [u32; 2] = each!(|a| axes[a].cells[corner[a]].get().to_bits());
                    if hashed.replace(cell) != Some(cell) {
                        for line in 0..Self::SITES / 3 {
                            let steps = steps_of(3 * line);
                            let [row_key, plane_key] =
                                each!(|a| broadcast::<V>(&axes[a].keys[steps[1 + a]][corner[a]])
                                    .to_bits());
                            let key = if N == 2 { row_key } else { row_key * plane_key };
                            each!(3, |step| {
                                let (site, hash) = (3 * line + step, keys[step] * key);
                                sites.hashes.set(site, hash.reinterpret());
                                each!(N, |a| {
                                    let nudge = nudge(hash, a, jitter);
                                    let along = if a == 0 {
                                        metric.of_axis(middles[step] + nudge)
                                    } else {
                                        nudge
                                    };
                                    sites.along[a].set(site, along);
                                });
                            });
                        }
                    }
                    let chosen = match block.len() * planes.len() {
                        ..WORTH_CHOOSING => (1 << Self::SITES) - 1,
                        _ => by_metric(
                            metric,
                            #[inline(always)]
                            |metric| Self::choose(metric, sites, &axes, corner),
                        ),
                    };

                    for plane in planes.clone() {
                        for group in 0..block.len().div_ceil(GROUP) {
                            let first = block.start + group * GROUP;
                            let count = GROUP.min(block.end - first);
                            let operands = inlined(
                                #[inline(always)]
                                |row: usize| Operands::<V, N> {
                                    seed,
                                    rulers,
                                    places: each!(|a| match a {
                                        0 => x,
                                        1 => y.place((first + row) % MAX_ROWS),
                                        _ => z.place(plane % MAX_ROWS),
                                    }),
                                    controls: each!(|_| jitter),
                                },
                            );
                            let mut ranks = by_metric(
                                metric,
                                #[inline(always)]
                                |metric| Self::rank(metric, sites, chosen, &axes, [first, plane]),
                            );

                            // Every other site is a whole cell away, or more.
                            let mut furthest = ranks[0].measures[K::DEPTH - 1];
                            each!(GROUP, |row| if row < count {
                                furthest = furthest.max(ranks[row].measures[K::DEPTH - 1]);
                            });
                            if V::proceed(Float::<V>::from(1.0 - SLACK).less(furthest).0) {
                                each!(GROUP, |row| if row < count {
                                    let sample = operands(row).sample::<K, Float<V>>();
                                    ranks[row] = confirm(metric, K::DEPTH, &sample, ranks[row]);
                                });
                            }
                            let place = (plane * rows + first) * pitch + at;
                            let strip = inlined(
                                #[inline(always)]
                                |part: usize| Strip::<V>::new(results[part], place, pitch, count),
                            );
                            each!(GROUP, |row| if row < count {
                                sink.prefetch([at, first + row, plane]);
                                kernel.report(&operands(row).sample::<K, J>(), ranks[row]).scatter(
                                    #[inline(always)]
                                    |part, value| strip(part).set(row, value),
                                );
                            });
                        }
                    }
                }
            }
        }
        true
    }
}
