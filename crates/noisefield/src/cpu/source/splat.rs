//! The grid path of simplex noise in three dimensions.
//!
//! Instead of finding each sample's simplex, it adds each lattice point into the samples that its
//! window covers. Points come in order of their index sums, as a sample's corners do, and every
//! other term is exactly zero.

use super::call::{Call, broadcast};
use super::copies::JetJob;
use super::tables::{Places, RowTable, row_tables, rows_where, set_bits};
use crate::cpu::memory::Cells;
use crate::cpu::step::MAX_PARTS;
use crate::lanes::{Float, Jet, MAX_WIDTH, Processor, Real, Vector, each, inlined};
use crate::noise::simplex::skewed::{Section, cell_steps, point_hash, steps};
use crate::noise::simplex::{Skewed, Window};
use crate::noise::{Coordinate, Place, Reading, Seed};

const N: usize = 3;

/// What brings the sums to ±1.
pub(super) const SCALE: f32 = Splat::WINDOW.scale;

/// Fills `results` with sums, in rows of whole vectors, unless taking each sample alone would be faster.
pub(super) fn run(
    processor: Processor,
    kernel: Skewed<false>,
    call: &Call,
    results: &[Cells; MAX_PARTS],
) -> bool {
    Splat { kernel, call, results: *results }.run_on_grid(processor, call.step.order) == Some(true)
}

struct Splat<'a> {
    kernel: Skewed<false>,
    call: &'a Call<'a>,
    results: [Cells<'a>; MAX_PARTS],
}

/// Covers the rounding of positions that are only used to rule samples out, in steps.
const SLACK: f32 = 0.01;

impl Splat<'_> {
    const WINDOW: Window = Window::of(N, false);

    /// Compares rough cycle counts of both paths, for a tile that spans `spans` steps.
    fn pays(&self, spans: [[f32; 2]; N], lanes: usize) -> bool {
        let diameter = 2.0 * Self::WINDOW.radius_squared.sqrt();
        let reached = spans.map(|[low, high]| high - low + diameter);
        let volume_a_point = 3.0 * steps(N).pow(2) as f32;
        let points = reached.iter().product::<f32>() / volume_a_point;
        let [columns, rows, planes] =
            std::array::from_fn(|a| self.call.counts[a] as f32 * diameter / reached[a]);
        let vectors =
            (0.8 * columns / lanes as f32 + 1.0).min(self.call.counts[0].div_ceil(lanes) as f32);
        let splatting = points * (120.0 + planes * (25.0 + vectors * (15.0 + 3.0 * rows)));
        splatting < self.call.counts.iter().product::<usize>() as f32 / lanes as f32 * 120.0
    }
}

/// Shows `visit` the indices and their sum, for each lattice point in a box, by rising sum.
#[inline(always)]
fn points_within(spans: [[i32; 2]; N], mut visit: impl FnMut([i32; N], i32)) {
    let total = |end: usize| spans.iter().map(|span| span[end]).sum::<i32>();
    // A point's places add up to three times its index sum.
    for sum in total(0).div_euclid(3)..=total(1).div_euclid(3) {
        let [x, y, z] = spans.map(|[low, high]| {
            -(-low - sum).div_euclid(steps(N))..(high + sum).div_euclid(steps(N)) + 1
        });
        for k in z {
            for j in y.start.max(sum - k + 1 - x.end)..y.end.min(sum - k + 1 - x.start) {
                visit([sum - j - k, j, k], sum);
            }
        }
    }
}

impl JetJob<N> for Splat<'_> {
    type Kernel = Skewed<false>;
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector, J: Jet<V>>(self) -> bool {
        let Some(places) = Places::<V>::of::<Skewed<false>, N>(self.call) else { return false };
        let in_steps = |span: [f32; 2]| span.map(|cells| cells * cell_steps(N) as f32);
        let spans: [[f32; 2]; N] = each!(|a| in_steps(places[a].span(0, places[a].count)),);
        if !self.pays(spans, V::WIDTH) {
            return false;
        }

        let (results, [width, rows, planes]) = (self.results, self.call.counts);
        let (pitch, columns) = (width.next_multiple_of(MAX_WIDTH), width.div_ceil(V::WIDTH));
        let size = pitch * rows * planes;
        for result in &results[..J::PARTS] {
            result[..size].chunks_exact(V::WIDTH).for_each(
                #[inline(always)]
                |to| Float::<V>::from(0.0).store(to, 0),
            );
        }
        let (column_spans, _) = self.call.workspace.take(2 * columns).as_chunks::<2>();
        let column_spans = &column_spans[..columns];
        for (column, [low, high]) in column_spans.iter().enumerate() {
            let span = in_steps(places[0].span(column * V::WIDTH, V::WIDTH));
            low.set(span[0] - SLACK);
            high.set(span[1] + SLACK);
        }

        let seed = Seed::new(self.call.seed.into());
        let home: [Coordinate<V, Float<V>>; N] =
            each!(|a| places[a].ruler.variable(Reading::Scaled, a, places[a].origin()),);
        let [rooms, heights]: [&[RowTable; MAX_PARTS]; 2] =
            [row_tables(self.call), row_tables(self.call)];
        let radius = Self::WINDOW.radius_squared.sqrt() + SLACK;
        let reached =
            spans.map(|[low, high]| [(low - radius).ceil() as i32, (high + radius).floor() as i32]);

        points_within(
            reached,
            #[inline(always)]
            |index, sum| {
                let point: [f32; N] = each!(|a| (index[a] * steps(N) - sum) as f32,);
                let outside = inlined(
                    #[inline(always)]
                    |[low, high]: [f32; 2], at: f32| (low - at).max(at - high).max(0.0),
                );
                if crate::lanes::sum::<f32, N>(each!(|a| outside(spans[a], point[a]).powi(2),))
                    > radius * radius
                {
                    return;
                }
                let hash = point_hash(seed, &home, each!(|a| (index[a] as f32).into(),));
                let gradient: [J; N] = self.kernel.gradients::<N>().pick(hash);
                let offset = inlined(
                    #[inline(always)]
                    |a: usize, (cells, fraction): (Float<V>, Float<V>)| {
                        let place = Place { fraction, ..places[a].origin() };
                        let fraction =
                            places[a].ruler.variable::<J>(Reading::Scaled, a, place).fraction;
                        fraction * cell_steps(N) as f32
                            - J::constant(Float::from(point[a]) - cells * cell_steps(N) as f32)
                    },
                );

                let near = rows_where::<V>(
                    planes,
                    #[inline(always)]
                    |at| offset(2, places[2].vector(at)).plain().abs().less(radius),
                );
                for plane in set_bits(near) {
                    for at in (0..rows).step_by(V::WIDTH) {
                        let offsets = each!(|a| match a {
                            1 => offset(1, places[1].vector(at)),
                            2 => offset(2, places[2].single(plane)),
                            _ => offset(a, places[a].single(0)),
                        },);
                        let Section { room, height } =
                            Section::new::<V, N>(Self::WINDOW, offsets, gradient);
                        room.scatter(
                            #[inline(always)]
                            |part, value| value.store(&rooms[part], at),
                        );
                        height.scatter(
                            #[inline(always)]
                            |part, value| value.store(&heights[part], at),
                        );
                    }
                    let read = inlined(
                        #[inline(always)]
                        |tables: &[RowTable; MAX_PARTS], row: usize| {
                            J::assemble(
                                broadcast(&tables[0][row]),
                                #[inline(always)]
                                |by| {
                                    if by == 0 {
                                        None
                                    } else {
                                        Some(broadcast(&tables[1 + by][row]))
                                    }
                                },
                            )
                        },
                    );

                    for (column, [low, high]) in column_spans.iter().enumerate() {
                        let gap = outside([low.get(), high.get()], point[0]);
                        if gap >= radius {
                            continue;
                        }
                        let covered = rows_where::<V>(
                            rows,
                            #[inline(always)]
                            |at| Float::from(gap * gap).less(Float::load(&rooms[0], at)),
                        );
                        let dx = offset(0, places[0].vector(column * V::WIDTH));
                        for row in covered.trailing_zeros() as usize
                            ..(u64::BITS - covered.leading_zeros()) as usize
                        {
                            let at = (plane * rows + row) * pitch + column * V::WIDTH;
                            let term =
                                Section { room: read(rooms, row), height: read(heights, row) }
                                    .term(dx, gradient[0]);
                            term.scatter(
                                #[inline(always)]
                                |part, value| {
                                    (Float::load(results[part], at) + value)
                                        .store(results[part], at)
                                },
                            );
                        }
                    }
                }
            },
        );

        true
    }
}
