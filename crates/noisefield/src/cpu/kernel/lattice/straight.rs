//! A separable noise on a straight grid.
//!
//! ```text
//! tabulate the taps of every row and plane
//! for each vector of columns:
//!     column = kernel.column(x)
//!     for each cell that the rows enter:
//!         span = hash the new lattice lines, and blend along x, w and z
//!         for each row in that cell:  sink = kernel.finish(span, taps[row])
//! ```

use std::ops::Range;

use super::coefficients::Coefficients;
use crate::cpu::kernel::copies::JetJob;
use crate::cpu::kernel::invocation::Invocation;
use crate::cpu::kernel::sink::Sink;
use crate::cpu::kernel::tables::{
    MAX_ROWS, RowTable, broadcast, rows_where, stretches, take_arrays,
};
use crate::lanes::{Float, Int, Jet, Vector, each, inlined};
use crate::noise::separable::Tap;
use crate::noise::{AxisMapping, MAX_PARTS, Seed, Separable};

pub(super) struct Walk<'a, K, const N: usize, const TAPS: usize> {
    pub kernel: K,
    pub call: &'a Invocation<'a>,
}

/// The taps of every row, or of every plane.
struct Taps<'a, const TAPS: usize> {
    axis: usize,
    /// For each tap: its key, its offset and that one's slope, its weight and that one's slope.
    tables: [&'a [RowTable; 5]; TAPS],
    /// A bit for each row after which the lattice lines change.
    ends: u64,
}

impl<const TAPS: usize> Taps<'_, TAPS> {
    #[inline(always)]
    fn key(&self, tap: usize, row: usize) -> u32 {
        self.tables[tap][0][row % MAX_ROWS].get().to_bits()
    }

    #[inline(always)]
    fn at<V: Vector, J: Jet<V>>(&self, row: usize) -> [Tap<V, J>; TAPS] {
        each!(|tap| {
            let read = inlined!(|table: usize| broadcast::<V>(&self.tables[tap][table][row]));
            let jet = inlined!(|table: usize| {
                J::assemble(
                    read(table),
                    inlined!(|by| if by == self.axis { Some(read(table + 1)) } else { None }),
                )
            });
            Tap { key: read(0).to_bits(), offset: jet(1), weight: jet(3) }
        })
    }

    /// The stretches of rows that share their lattice lines.
    #[inline(always)]
    fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        stretches(self.ends)
    }
}

impl<'a, K: Separable<N, TAPS>, const N: usize, const TAPS: usize> Walk<'a, K, N, TAPS> {
    #[inline(always)]
    fn taps_at<V: Vector, J: Jet<V>>(
        &self,
        seed: Seed<V>,
        axis: usize,
        at: usize,
    ) -> [Tap<V, J>; TAPS] {
        let (mapping, mode) = (AxisMapping::new(self.call.inputs.axes[axis].fit), K::mode(axis));
        self.kernel.taps(
            seed,
            mapping.variable(mode, axis, self.call.inputs.axes[axis].position(mapping, mode, at)),
        )
    }

    #[inline(always)]
    fn tabulate<V: Vector, J: Jet<V>>(&self, seed: Seed<V>, axis: usize) -> Taps<'a, TAPS> {
        let count = self.call.counts[axis];
        let tables: [&[RowTable; 5]; TAPS] = each!(|_| take_arrays(self.call));
        for vector in 0..count.div_ceil(V::WIDTH) {
            let at = vector * V::WIDTH;
            let taps = self.taps_at::<V, J>(seed, axis, at);
            each!(TAPS, |tap| {
                taps[tap].key.reinterpret().store(&tables[tap][0], at);
                for (table, jet) in [(1, taps[tap].offset), (3, taps[tap].weight)] {
                    jet.scatter(inlined!(|part, value| {
                        if part == 0 || part == 1 + axis {
                            value.store(&tables[tap][table + part.min(1)], at);
                        }
                    }));
                }
            });
        }
        let changes = rows_where::<V>(
            count,
            inlined!(|at| {
                let mut same = Int::<V>::splat(0).equal(0);
                for [keys, ..] in tables {
                    same = same
                        & Float::load(keys, at)
                            .to_bits()
                            .equal(Float::load(keys, at + 1).to_bits());
                }
                !same
            }),
        );
        Taps { axis, tables, ends: changes | 1 << (count - 1) }
    }
}

impl<K: Separable<N, TAPS>, const N: usize, const TAPS: usize> JetJob<N> for Walk<'_, K, N, TAPS> {
    type Kernel = K;

    #[inline(always)]
    fn run<V: Vector, J: Jet<V>>(self) -> bool {
        // Copies, so that the compiler knows that no store changes them.
        let (kernel, x, sinks, width) =
            (self.kernel, self.call.inputs.axes[0], self.call.sinks, self.call.counts[0]);
        let seed = Seed::new(self.call.inputs.seed.into());
        let y = self.tabulate::<V, J>(seed, 1);
        let z =
            if const { N > 2 } { self.tabulate::<V, J>(seed, 2) } else { Taps { ends: 1, ..y } };
        let w = if const { N > 3 } { self.taps_at::<V, J>(seed, 3, 0) } else { y.at(0) };
        let mapping = AxisMapping::new(x.fit);
        let controls = each!(|c| J::splat(self.call.inputs.controls[c].get(0)));
        let counts = [width.div_ceil(V::WIDTH), y.ends.count_ones() as usize];
        let mut coefficients = if const { J::PLAIN } && sinks[0].direct && counts[0] > 2 {
            Coefficients::new(self.call, counts)
        } else {
            None
        };

        for vector in 0..counts[0] {
            let at = vector * V::WIDTH;
            let column = kernel.column::<V, J>(
                seed,
                mapping.variable(K::mode(0), 0, x.position(mapping, K::mode(0), at)),
            );
            let column = K::with_controls(column, controls);
            for planes in z.runs() {
                // One lattice line of y, blended along x, for each lattice line of z.
                let edges = inlined!(|tap: usize, row: usize| -> [K::Patch<V, J>; TAPS] {
                    let key = Int::from(y.key(tap, row));
                    if const { N == 2 } {
                        let edge = kernel.edge(&column, tap, key);
                        each!(|_| edge)
                    } else {
                        each!(|side| {
                            kernel.line(&column, &w, tap, [key, z.key(side, planes.start).into()])
                        })
                    }
                });
                let first = edges(0, 0);
                let (mut window, mut last_row): ([_; TAPS], _) = (each!(|_| first), None);

                for (run, rows) in y.runs().enumerate() {
                    if K::SLIDES {
                        // Entering the next cell needs one new line. Anything else needs them all.
                        let follows = |last| {
                            (1..TAPS).all(|tap| y.key(tap, last) == y.key(tap - 1, rows.start))
                        };
                        let kept =
                            last_row.map_or(1, |last| if follows(last) { TAPS - 1 } else { 0 });
                        for tap in kept..TAPS {
                            let new = edges(tap, rows.start);
                            window =
                                each!(|old| if old + 1 < TAPS { window[old + 1] } else { new });
                        }
                        last_row = Some(rows.start);
                    } else {
                        window = each!(|tap| edges(tap, rows.start));
                    }

                    for plane in planes.clone() {
                        let span = K::span(each!(|tap| match N {
                            2 => window[tap][0],
                            _ => K::blend(2, &z.at(plane), inlined!(|side| window[tap][side]),),
                        }));
                        if const { J::PLAIN }
                            && let Some(coefficients) = &mut coefficients
                        {
                            coefficients.put([vector, run, plane], span);
                        } else if at + V::WIDTH <= width {
                            finish_column::<K, V, J, N, TAPS>(
                                &span,
                                &y,
                                &sinks,
                                [at, rows.start, plane],
                                rows.len(),
                            );
                        } else {
                            for row in rows.clone() {
                                K::finish(&span, &y.at(row)).scatter(inlined!(|part, value| {
                                    sinks[part].put([at, row, plane], width - at, value);
                                }));
                            }
                        }
                    }
                }
            }
        }
        if const { J::PLAIN }
            && let Some(coefficients) = &coefficients
        {
            finish_rows::<K, V, J, N, TAPS>(coefficients, &y, sinks[0], self.call.counts);
        }
        true
    }
}

/// The last blend for `count` rows of one whole vector, from the sample at `at` down.
#[inline(always)]
fn finish_column<K: Separable<N, TAPS>, V: Vector, J: Jet<V>, const N: usize, const TAPS: usize>(
    span: &K::Span<V, J>,
    y: &Taps<TAPS>,
    sinks: &[Sink; MAX_PARTS],
    at: [usize; 3],
    count: usize,
) {
    let value = sinks[0].views::<V>(at, 1, count);
    let slopes: [_; N] =
        each!(|axis| if J::PLAIN { value } else { sinks[1 + axis].views(at, 1, count) });
    assert!(at[1] < MAX_ROWS && count <= MAX_ROWS - at[1]);
    for index in 0..count {
        K::finish(span, &y.at(at[1] + index)).scatter(inlined!(|part, number| {
            let [base, to] = if part == 0 { value } else { slopes[part - 1] };
            to.set(index, base.get(index) + number * sinks[part].gain);
        }));
    }
}

/// The last blend for a whole tile, two rows at a time so that each span is read half as often.
#[inline(always)]
fn finish_rows<K: Separable<N, TAPS>, V: Vector, J: Jet<V>, const N: usize, const TAPS: usize>(
    coefficients: &Coefficients<K::Span<V, J>>,
    y: &Taps<TAPS>,
    sink: Sink,
    [width, _, planes]: [usize; 3],
) {
    let Some(pattern) = coefficients.pattern else { return };
    let (whole, length) = (width / V::WIDTH, Coefficients::<K::Span<V, J>>::LENGTH);
    for plane in 0..planes {
        for (run, rows) in y.runs().enumerate() {
            let spans = coefficients.row(run, plane);
            let read = inlined!(|column: usize| {
                Coefficients::pair(
                    pattern,
                    &spans[column * length..][..length],
                    inlined!(|number, slots| *number = Float::load(slots, 0)),
                )
            });
            // Half a run apart, the two rows each go on through memory in a straight line.
            let half = rows.len().div_ceil(2);
            for first in rows.start..rows.start + half {
                let pair = [first, (first + half).min(rows.end - 1)];
                let taps: [_; 2] = each!(|i| y.at::<V, J>(pair[i]));
                let views: [_; 2] = each!(|i| sink.views::<V>([0, pair[i], plane], 0, whole));

                if sink.bare {
                    for index in 0..whole {
                        let span = read(index);
                        each!(2, |i| views[i][1].set(index, K::finish(&span, &taps[i]).plain()));
                    }
                } else {
                    for index in 0..whole {
                        let span = read(index);
                        each!(2, |i| {
                            let [base, to] = views[i];
                            to.set(
                                index,
                                base.get(index) + K::finish(&span, &taps[i]).plain() * sink.gain,
                            );
                        });
                    }
                }
                let x = whole * V::WIDTH;
                if x < width {
                    each!(2, |i| sink.put(
                        [x, pair[i], plane],
                        width - x,
                        K::finish(&read(whole), &taps[i]).plain()
                    ));
                }
            }
        }
    }
}
