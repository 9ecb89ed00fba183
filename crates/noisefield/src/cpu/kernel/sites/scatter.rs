//! Simplex noise in three dimensions on a straight grid.
//!
//! ```text
//! sums = 0
//! for each lattice point near the tile, by rising sum of its indices:
//!     hash it
//!     for each sample under its window:  sums[sample] += its term
//! ```
//!
//! That is the order of a sample's own corners, and every other term is exactly zero.

use super::axis_table::AxisTable;
use crate::cpu::buffer::Slots;
use crate::cpu::kernel::copies::JetJob;
use crate::cpu::kernel::invocation::Invocation;
use crate::cpu::kernel::straight::buffered;
use crate::cpu::kernel::strategy::scatter_pays;
use crate::cpu::kernel::tables::{RowTable, broadcast, rows_where, set_bits, take_arrays};
use crate::lanes::{Float, Jet, MAX_WIDTH, Processor, Real, Vector, each, inlined, sum};
use crate::noise::simplex::skewed::{Section, cell_steps, point_hash, steps};
use crate::noise::simplex::{Skewed, Window};
use crate::noise::{Coordinate, CoordinateMode, MAX_PARTS, Position, Seed};

const N: usize = 3;
const WINDOW: Window = Window::of(N, false);

/// Hands the tile back if its samples are not finite, or lie much further apart than its first ones.
pub(crate) fn run(processor: Processor, turned: bool, call: &Invocation) -> bool {
    let (kernel, pitch) = (Skewed { turned }, call.counts[0].next_multiple_of(MAX_WIDTH));
    buffered(processor, call, pitch, WINDOW.scale, &mut |results| {
        Scatter { kernel, call, results }.run_for(processor, call.kernel.order)
    })
}

struct Scatter<'a> {
    kernel: Skewed<false>,
    call: &'a Invocation<'a>,
    results: [Slots<'a>; MAX_PARTS],
}

/// Shows `visit` the indices and their sum, for each lattice point in a box, by rising sum.
#[inline(always)]
fn points_within(spans: [[i32; 2]; N], mut visit: impl FnMut([i32; N], i32)) {
    let total = |end: usize| spans.iter().map(|span| span[end]).sum::<i32>();
    // A point's positions add up to three times its index sum.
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

impl JetJob<N> for Scatter<'_> {
    type Kernel = Skewed<false>;

    #[inline(always)]
    fn run<V: Vector, J: Jet<V>>(self) -> bool {
        let Some(tables) = AxisTable::<V>::of::<Skewed<false>, N>(self.call) else { return false };
        let in_steps = |span: [f32; 2]| span.map(|cells| cells * cell_steps(N) as f32);
        let spans: [[f32; 2]; N] = each!(|a| in_steps(tables[a].span(0, tables[a].count)));
        if !scatter_pays(self.call.counts, spans.map(|[low, high]| high - low), V::WIDTH) {
            return false;
        }

        let (results, [width, rows, planes]) = (self.results, self.call.counts);
        let (pitch, columns) = (width.next_multiple_of(MAX_WIDTH), width.div_ceil(V::WIDTH));
        let size = pitch * rows * planes;
        for result in &results[..J::PARTS] {
            result[..size]
                .chunks_exact(V::WIDTH)
                .for_each(inlined!(|to| Float::<V>::from(0.0).store(to, 0)));
        }
        let (column_spans, _) = self.call.workspace.take(2 * columns).as_chunks::<2>();
        let column_spans = &column_spans[..columns];
        for (column, [low, high]) in column_spans.iter().enumerate() {
            let span = in_steps(tables[0].span(column * V::WIDTH, V::WIDTH));
            low.set(span[0] - Window::SLACK);
            high.set(span[1] + Window::SLACK);
        }

        let seed = Seed::new(self.call.inputs.seed.into());
        let home: [Coordinate<V, Float<V>>; N] =
            each!(|a| tables[a].mapping.variable(CoordinateMode::Scaled, a, tables[a].origin()));
        let [rooms, heights]: [&[RowTable; MAX_PARTS]; 2] =
            [take_arrays(self.call), take_arrays(self.call)];
        let radius = Window::support(N);
        let nearby =
            spans.map(|[low, high]| [(low - radius).ceil() as i32, (high + radius).floor() as i32]);

        points_within(
            nearby,
            inlined!(|index, total| {
                let point: [f32; N] = each!(|a| (index[a] * steps(N) - total) as f32);
                let outside =
                    inlined!(|[low, high]: [f32; 2], at: f32| (low - at).max(at - high).max(0.0));
                if sum::<f32, N>(each!(|a| outside(spans[a], point[a]).powi(2))) > radius * radius {
                    return;
                }
                let hash = point_hash(seed, &home, each!(|a| (index[a] as f32).into()));
                let gradient: [J; N] = self.kernel.gradients::<N>().pick(hash);
                let offset = inlined!(|a: usize, (cells, fraction): (Float<V>, Float<V>)| {
                    let position = Position { fraction, ..tables[a].origin() };
                    let fraction = tables[a]
                        .mapping
                        .variable::<J>(CoordinateMode::Scaled, a, position)
                        .fraction;
                    fraction * cell_steps(N) as f32
                        - J::constant(Float::from(point[a]) - cells * cell_steps(N) as f32)
                });

                let near = rows_where::<V>(
                    planes,
                    inlined!(|at| offset(2, tables[2].vector(at)).plain().abs().less(radius)),
                );
                for plane in set_bits(near) {
                    for at in (0..rows).step_by(V::WIDTH) {
                        let offsets = each!(|a| match a {
                            1 => offset(1, tables[1].vector(at)),
                            2 => offset(2, tables[2].single(plane)),
                            _ => offset(a, tables[a].single(0)),
                        });
                        let Section { room, height } =
                            Section::new::<V, N>(WINDOW, offsets, gradient);
                        room.scatter(inlined!(|part, value| value.store(&rooms[part], at)));
                        height.scatter(inlined!(|part, value| value.store(&heights[part], at)));
                    }
                    let read = inlined!(|parts: &[RowTable; MAX_PARTS], row: usize| {
                        J::assemble(
                            broadcast(&parts[0][row]),
                            inlined!(|by| {
                                if by == 0 { None } else { Some(broadcast(&parts[1 + by][row])) }
                            }),
                        )
                    });

                    for (column, [low, high]) in column_spans.iter().enumerate() {
                        let gap = outside([low.get(), high.get()], point[0]);
                        if gap >= radius {
                            continue;
                        }
                        let covered = rows_where::<V>(
                            rows,
                            inlined!(|at| Float::from(gap * gap).less(Float::load(&rooms[0], at))),
                        );
                        let dx = offset(0, tables[0].vector(column * V::WIDTH));
                        for row in covered.trailing_zeros() as usize
                            ..(u64::BITS - covered.leading_zeros()) as usize
                        {
                            let at = (plane * rows + row) * pitch + column * V::WIDTH;
                            let term =
                                Section { room: read(rooms, row), height: read(heights, row) }
                                    .term(dx, gradient[0]);
                            term.scatter(inlined!(|part, value| {
                                (Float::load(results[part], at) + value).store(results[part], at)
                            }));
                        }
                    }
                }
            }),
        );

        true
    }
}
