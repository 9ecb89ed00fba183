//! The path of [`Separable`] noises on a fine grid that is warped or turned.
//!
//! It walks down one vector's worth of columns at a time, and hashes again only when some lane has
//! left the lattice points of the row before.

use super::call::{Axis, Call};
use crate::lanes::{Float, Int, Job, Processor, Strip, Tier, Vector, each, inlined, sum};
use crate::noise::{Coordinate, Ruler, Seed, Separable};

/// With more cells than this from one row to the next, some lane nearly always leaves.
const LONGEST_STEP: f32 = 1.0 / 20.0;

/// A shorter column does not repay its first hashes.
const FEWEST_ROWS: usize = 4;

/// Fills the first sink, unless the grid is too coarse.
pub(super) fn run<K: Separable<N, TAPS>, const N: usize, const TAPS: usize>(
    processor: Processor,
    kernel: K,
    call: &Call,
) -> bool {
    call.has_wide_rows(FEWEST_ROWS)
        && sum::<f32, N>(each!(|a| call.axes[a].step(call.row_length).abs())) < LONGEST_STEP
        && match call.is_usual(kernel) {
            true => processor.run_in_vectors(Linger::<K, N, TAPS, true> { kernel, call }).is_ok(),
            false => processor.run_in_vectors(Linger::<K, N, TAPS, false> { kernel, call }).is_ok(),
        }
}

/// A call that [is usual](Call::is_usual) gets a loop that tests no option.
struct Linger<'a, K, const N: usize, const TAPS: usize, const USUAL: bool> {
    kernel: K,
    call: &'a Call<'a>,
}

/// For each lattice line of y, and of z if there is one.
type Draws<K, V, const N: usize, const TAPS: usize> =
    [[<K as Separable<N, TAPS>>::Draws<V, Float<V>>; TAPS]; TAPS];

impl<K: Separable<N, TAPS>, const N: usize, const TAPS: usize, const USUAL: bool>
    Linger<'_, K, N, TAPS, USUAL>
{
    #[inline(always)]
    fn draw<V: Vector>(
        kernel: K,
        seed: Seed<V>,
        at: [Coordinate<V, Float<V>>; N],
    ) -> Draws<K, V, N, TAPS> {
        let column = kernel.column(seed, at[0]);
        let (y, z) = (kernel.taps(seed, at[1]), kernel.taps(seed, at[N - 1]));
        each!(|line| each!(|side| {
            kernel.draw(&column, line, if N == 2 { y[line].key } else { y[line].key * z[side].key })
        }))
    }

    /// The hashes of the taps are not read here, and so never computed.
    #[inline(always)]
    fn blend<V: Vector>(
        kernel: K,
        seed: Seed<V>,
        at: [Coordinate<V, Float<V>>; N],
        draws: &Draws<K, V, N, TAPS>,
    ) -> Float<V> {
        let column = kernel.column(seed, at[0]);
        let (y, z) = (kernel.taps(seed, at[1]), kernel.taps(seed, at[N - 1]));
        let lines = each!(|line| match N {
            2 => K::across(&column, line, draws[line][0]),
            _ => K::blend(
                2,
                &z,
                #[inline(always)]
                |side| K::across(&column, line, draws[line][side]),
            ),
        });
        K::finish(&K::span(lines), &y)
    }

    /// Whether any lane reads other lattice points at `to` than at `from`.
    #[inline(always)]
    fn has_left<V: Vector>([from, to]: [[Coordinate<V, Float<V>>; N]; 2]) -> bool {
        let mut changes = Int::splat(0);
        each!(N, |a| {
            changes = changes | from[a].cell ^ to[a].cell;
            if !K::SLIDES {
                let [was, is] = each!(|i| Int::select(
                    [from, to][i][a].fraction.less(0.5),
                    (-1).into(),
                    0.into()
                ));
                changes = changes | was ^ is;
            }
        });
        V::proceed((!changes.equal(0)).0)
    }
}

impl<K: Separable<N, TAPS>, const N: usize, const TAPS: usize, const USUAL: bool> Job
    for Linger<'_, K, N, TAPS, USUAL>
{
    type Output = ();

    const TIER: Tier = Tier::Uncommon;
    const TWIN: bool = USUAL;

    #[inline(always)]
    fn run<V: Vector>(self) {
        let call = self.call;
        let kernel = if USUAL { K::POPULAR.unwrap_or(self.kernel) } else { self.kernel };
        // Copies, so that the compiler knows that no store changes them.
        let axes: [Axis; N] = each!(|a| if USUAL { call.axes[a].usual() } else { call.axes[a] });
        let sink = call.sinks[0];
        let (width, rows) = (call.row_length, call.counts[0] / call.row_length);
        let seed = Seed::new(call.seed.into());
        let rulers: [Ruler<V>; N] = each!(|a| Ruler::new(axes[a].fit));
        for x in (0..width).step_by(V::WIDTH) {
            let values: [_; N] = each!(|a| axes[a].values.column::<V>(x, width, rows));
            let base = sink.base_stream().column::<V>(x, width, rows);
            let to = Strip::<V>::new(sink.cells, x, width, rows);
            let locate = inlined(
                #[inline(always)]
                |row: usize| {
                    each!(|a| {
                        let place = axes[a].place_of(
                            values[a].get(row),
                            rulers[a],
                            K::reading(a),
                            row * width + x,
                        );
                        Coordinate::new(a, rulers[a], place.cell, place.fraction)
                    })
                },
            );
            let (mut row, mut at) = (0, locate(0));
            while row < rows {
                let (drawn_at, draws) = (at, Self::draw(kernel, seed, at));
                loop {
                    let value = base.get(row) + Self::blend(kernel, seed, at, &draws) * sink.gain;
                    if x + V::WIDTH <= width {
                        to.set(row, value);
                    } else {
                        value.store_first(width - x, sink.cells, row * width + x);
                    }
                    row += 1;
                    if row >= rows {
                        break;
                    }
                    at = locate(row);
                    if Self::has_left([drawn_at, at]) {
                        break;
                    }
                }
            }
        }
    }
}
