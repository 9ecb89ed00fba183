//! A separable noise on a fine grid that is warped or turned.
//!
//! ```text
//! for each vector of columns, for each row:
//!     if any lane has left its lattice points:  corners = hash them again
//!     sink = blend(corners, this row's fractions)
//! ```

use crate::cpu::kernel::invocation::Invocation;
use crate::lanes::{Float, Int, Job, Strided, Tier, Vector, each, inlined};
use crate::noise::{Coordinate, Seed, Separable};

/// `USUAL` is for default options and plain inputs, and makes a loop that tests no option.
pub(super) struct CellCache<'a, K, const N: usize, const TAPS: usize, const USUAL: bool> {
    pub kernel: K,
    pub call: &'a Invocation<'a>,
}

/// For each lattice line of y, and of z if there is one.
type Corners<K, V, const N: usize, const TAPS: usize> =
    [[<K as Separable<N, TAPS>>::Corners<V, Float<V>>; TAPS]; TAPS];

impl<K: Separable<N, TAPS>, const N: usize, const TAPS: usize, const USUAL: bool>
    CellCache<'_, K, N, TAPS, USUAL>
{
    #[inline(always)]
    fn corners<V: Vector>(
        kernel: K,
        seed: Seed<V>,
        at: [Coordinate<V, Float<V>>; N],
    ) -> Corners<K, V, N, TAPS> {
        let column = kernel.column(seed, at[0]);
        let (y, z) = (kernel.taps(seed, at[1]), kernel.taps(seed, at[N - 1]));
        each!(|line| each!(|side| {
            kernel.corners(
                &column,
                line,
                if N == 2 { y[line].key } else { y[line].key * z[side].key },
            )
        }))
    }

    /// The hashes of the taps are not read here, and so never computed.
    #[inline(always)]
    fn blend<V: Vector>(
        kernel: K,
        seed: Seed<V>,
        at: [Coordinate<V, Float<V>>; N],
        corners: &Corners<K, V, N, TAPS>,
    ) -> Float<V> {
        let column = kernel.column(seed, at[0]);
        let (y, z) = (kernel.taps(seed, at[1]), kernel.taps(seed, at[N - 1]));
        let lines = each!(|line| match N {
            2 => K::blend_x(&column, line, corners[line][0]),
            _ => K::blend(2, &z, inlined!(|side| K::blend_x(&column, line, corners[line][side])),),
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
    for CellCache<'_, K, N, TAPS, USUAL>
{
    type Output = ();

    const TIER: Tier = Tier::Uncommon;
    const INTERLEAVE: bool = USUAL;

    #[inline(always)]
    fn run<V: Vector>(self) {
        let (call, kernel) = (self.call, if USUAL { K::default() } else { self.kernel });
        let (sink, [width, rows, _]) = (call.sinks[0], call.counts);
        for x in (0..width).step_by(V::WIDTH) {
            let loader = call.loader::<K, V, N>(USUAL, [x, width, rows]);
            let (seed, base) = (loader.seed, sink.base_view::<V>([x, width, rows]));
            let to = Strided::<V>::new(sink.slots, x, width, rows);
            let locate = inlined!(|row| loader.load(row).sample::<K, Float<V>>().axes);
            let (mut row, mut at) = (0, locate(0));
            while row < rows {
                let (hashed_at, corners) = (at, Self::corners(kernel, seed, at));
                loop {
                    let value = base.get(row) + Self::blend(kernel, seed, at, &corners) * sink.gain;
                    if x + V::WIDTH <= width {
                        to.set(row, value);
                    } else {
                        value.store_first(width - x, sink.slots, row * width + x);
                    }
                    row += 1;
                    if row >= rows {
                        break;
                    }
                    at = locate(row);
                    if Self::has_left([hashed_at, at]) {
                        break;
                    }
                }
            }
        }
    }
}
