//! Cellular noise on a straight grid.
//!
//! ```text
//! for each vector of columns, for each block of rows and planes:
//!     on entering a cell:  hash the sites of the cells around it
//!     keep the sites whose least distance from the block is within the smallest greatest distance
//!     for each row:  rank those sites, and report the winners
//! ```

use std::ops::Range;

use crate::cpu::buffer::Slots;
use crate::cpu::kernel::copies::JetJob;
use crate::cpu::kernel::invocation::Invocation;
use crate::cpu::kernel::straight::buffered;
use crate::cpu::kernel::tables::{
    MAX_ROWS, RowTable, broadcast, rows_where, set_bits, stretches, take_arrays,
};
use crate::lanes::{
    Float, Int, Jet, MAX_WIDTH, Processor, Real, Strided, Vector, each, inlined, sum,
};
use crate::noise::cellular::{
    Cellular, Feature, Identity, Nearest, Ranked, Ranks, SecondNearest, Site, confirm,
    jitter_offset, to_middle,
};
use crate::noise::{
    AxisMapping, Coordinate, CoordinateMode, MAX_PARTS, Metric, Operands, Position, Seed,
    by_dimensions,
};

/// Rows that are ranked together.
const GROUP: usize = 4;
/// A block is about this many cells across, within these numbers of rows.
const BLOCK_SPAN: f32 = 0.52;
const BLOCK_ROWS: [usize; 2] = [8, 32];
/// Below this many vectors in a block, choosing sites costs more than it saves.
const WORTH_CHOOSING: usize = 8;
/// Covers the rounding of positions that are only used to rule sites out, in cells.
const SLACK: f32 = 1e-3;

/// Hands the tile back if some operand is not finite.
pub(crate) fn run(
    processor: Processor,
    Cellular(feature, metric): Cellular,
    call: &Invocation,
) -> bool {
    let (order, pitch) = (call.kernel.order, call.counts[0].next_multiple_of(MAX_WIDTH));
    buffered(processor, call, pitch, 1.0, &mut |results| {
        by_dimensions!(call.kernel.dimensions, N in [2, 3] => match feature {
            Feature::F1 => Ranking::<_, N>(Nearest(metric), call, &results).run_for(processor, order),
            Feature::F2 | Feature::F2MinusF1 => {
                Ranking::<_, N>(SecondNearest(feature, metric), call, &results).run_for(processor, order)
            }
            _ => Ranking::<_, N>(Identity(feature, metric), call, &results).run_for(processor, order),
        })
    })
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
    fn of<V: Vector>(call: &Invocation<'a>, axis: usize) -> Option<Self> {
        let (count, from) = (call.counts[axis], &call.inputs.axes[axis]);
        let [cells, fractions] = take_arrays(call);
        let (keys, middles, extents) = (take_arrays(call), take_arrays(call), take_arrays(call));
        let (seed, mapping) = (Seed::<V>::new(call.inputs.seed.into()), AxisMapping::new(from.fit));
        let undefined = rows_where::<V>(
            count,
            inlined!(|at| {
                let Position { cell, fraction } = from.position(mapping, CoordinateMode::Cells, at);
                cell.reinterpret().store(cells, at);
                fraction.store(fractions, at);
                for (step, (keys, middles)) in (-1..).zip(keys.iter().zip(middles)) {
                    let position = Coordinate::new(axis, mapping, cell, fraction);
                    position.hash_at(seed, Int::splat(step)).reinterpret().store(keys, at);
                    to_middle((step as f32).into(), fraction).store(middles, at);
                }
                fraction.is_nan()
            }),
        );
        let changes = rows_where::<V>(
            count,
            inlined!(|at| !Float::load(cells, at)
                .to_bits()
                .equal(Float::load(cells, at + 1).to_bits())),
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
        stretches(self.block_ends)
    }

    #[inline(always)]
    fn position<V: Vector>(&self, row: usize) -> Position<V> {
        let cell = broadcast::<V>(&self.cells[row]).to_bits();
        Position { cell, fraction: broadcast(&self.fractions[row]) }
    }
}

/// The sites around each lane's cell. Site `i` lies `i % 3 − 1` cells on along x, `i / 3 % 3 − 1`
/// along y, and so on.
#[derive(Clone, Copy)]
struct Sites<'a, V> {
    hashes: Strided<'a, V>,
    /// The share of the reduced distance along x, then the jitter's offsets along y and z.
    along: [Strided<'a, V>; 3],
    /// Room for each one's least reduced distance from a block.
    least: Strided<'a, V>,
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

struct Ranking<'a, K, const N: usize>(K, &'a Invocation<'a>, &'a [Slots<'a>; MAX_PARTS]);

/// Runs `work` with the usual metric as a constant, or else with `metric` as it is.
#[inline(always)]
fn by_metric<R>(metric: Metric, work: impl Fn(Metric) -> R) -> R {
    if metric == Metric::Euclidean { work(Metric::Euclidean) } else { work(metric) }
}

impl<K: Ranked<N>, const N: usize> Ranking<'_, K, N> {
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
        let radius = smallest.reduced[K::DEPTH - 1] * (1.0 + SLACK);
        let mut chosen = 0;
        for site in 0..Self::SITES {
            chosen |= u64::from(V::proceed(sites.least.get(site).less_equal(radius).0)) << site;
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
            let found = Site { hash: sites.hashes.get(site).to_bits(), steps: sum::<_, N>(steps) };
            let (across, offset) = (sites.along[0].get(site), sites.along[1].get(site));
            let depth = broadcast(&z.middles[cells[2]][plane]) + sites.along[2].get(site);
            let middles = &y.middles[cells[1]][row % MAX_ROWS..];
            ranks = each!(|index| {
                let line = metric.of_axis(broadcast(&middles[index]) + offset);
                let rest = if N == 2 { line } else { metric.join(line, metric.of_axis(depth)) };
                ranks[index].offer(found, metric.join(across, rest))
            });
        }
        ranks
    }
}

impl<K: Ranked<N>, const N: usize> JetJob<N> for Ranking<'_, K, N> {
    type Kernel = K;

    #[inline(always)]
    fn run<V: Vector, J: Jet<V>>(self) -> bool {
        let Self(kernel, call, &results) = self;
        let ([width, rows, _], metric) = (call.counts, kernel.metric());
        let sink = call.sinks[0];
        let jitter = broadcast::<V>(&call.inputs.controls[0].slots[0]);
        let Some(y) = Rows::of::<V>(call, 1) else { return false };
        let z = if const { N == 2 } {
            Some(Rows { block_ends: 1, ..y })
        } else {
            Rows::of::<V>(call, 2)
        };
        let Some(z) = z else {
            return false;
        };
        let (axes, pitch) = ([y, z], width.next_multiple_of(MAX_WIDTH));

        let view = inlined!(|| Strided::new(
            call.workspace.take(Self::SITES * V::WIDTH),
            0,
            V::WIDTH,
            Self::SITES
        ));
        let sites = Sites::<V> { hashes: view(), along: each!(|_| view()), least: view() };
        let seed = Seed::new(call.inputs.seed.into());
        let mappings: [AxisMapping<V>; N] = each!(|a| AxisMapping::new(call.inputs.axes[a].fit));

        for column in 0..width.div_ceil(V::WIDTH) {
            let at = column * V::WIDTH;
            let x = call.inputs.axes[0].position(mappings[0], CoordinateMode::Cells, at);
            if (V::bits((x.fraction + jitter).is_nan().0).trailing_zeros() as usize)
                < V::WIDTH.min(width - at)
            {
                return false;
            }
            let across = Coordinate::new(0, mappings[0], x.cell, x.fraction);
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
                                    let offset = jitter_offset(hash, a, jitter);
                                    let along = if a == 0 {
                                        metric.of_axis(middles[step] + offset)
                                    } else {
                                        offset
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
                            inlined!(|metric| Self::choose(metric, sites, &axes, corner)),
                        ),
                    };

                    for plane in planes.clone() {
                        for group in 0..block.len().div_ceil(GROUP) {
                            let first = block.start + group * GROUP;
                            let count = GROUP.min(block.end - first);
                            let operands = inlined!(|row: usize| Operands::<V, N> {
                                seed,
                                mappings,
                                positions: each!(|a| match a {
                                    0 => x,
                                    1 => y.position((first + row) % MAX_ROWS),
                                    _ => z.position(plane % MAX_ROWS),
                                }),
                                controls: each!(|_| jitter),
                            });
                            let mut ranks = by_metric(
                                metric,
                                inlined!(|metric| Self::rank(
                                    metric,
                                    sites,
                                    chosen,
                                    &axes,
                                    [first, plane]
                                )),
                            );

                            // Every other site is a whole cell away, or more.
                            let mut furthest = ranks[0].reduced[K::DEPTH - 1];
                            each!(GROUP, |row| if row < count {
                                furthest = furthest.max(ranks[row].reduced[K::DEPTH - 1]);
                            });
                            if V::proceed(Float::<V>::from(1.0 - SLACK).less(furthest).0) {
                                each!(GROUP, |row| if row < count {
                                    let sample = operands(row).sample::<K, Float<V>>();
                                    ranks[row] = confirm(metric, K::DEPTH, &sample, ranks[row]);
                                });
                            }
                            let start = (plane * rows + first) * pitch + at;
                            let view = inlined!(|part: usize| Strided::<V>::new(
                                results[part],
                                start,
                                pitch,
                                count
                            ));
                            each!(GROUP, |row| if row < count {
                                sink.prefetch([at, first + row, plane]);
                                kernel
                                    .report(&operands(row).sample::<K, J>(), ranks[row])
                                    .scatter(inlined!(|part, value| view(part).set(row, value)));
                            });
                        }
                    }
                }
            }
        }
        true
    }
}
