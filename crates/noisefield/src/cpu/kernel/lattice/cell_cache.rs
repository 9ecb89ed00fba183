//! A separable noise on a fine grid that is warped or turned.
//!
//! ```text
//! for each vector of columns, for each row:
//!     if any lane has left its lattice points:  corners = hash them again
//!     sink = blend(corners, this row's fractions)
//! ```

use crate::cpu::kernel::invocation::Invocation;
use crate::lanes::{Dual, Float, Int, Jet, Job, Strided, Tier, Vector, each, inlined};
use crate::noise::{Coordinate, Seed, Separable};

/// `USUAL` is for default options and plain inputs, and makes a loop that tests no option.
pub(super) struct CellCache<
    'a,
    K,
    const N: usize,
    const TAPS: usize,
    const USUAL: bool,
    const GRADIENT: bool,
> {
    pub kernel: K,
    pub call: &'a Invocation<'a>,
}

/// For each lattice line of y, and of z if there is one.
type Corners<K, V, J, const N: usize, const TAPS: usize> =
    [[<K as Separable<N, TAPS>>::Corners<V, J>; TAPS]; TAPS];

impl<
    K: Separable<N, TAPS>,
    const N: usize,
    const TAPS: usize,
    const USUAL: bool,
    const GRADIENT: bool,
> CellCache<'_, K, N, TAPS, USUAL, GRADIENT>
{
    #[inline(always)]
    fn corners<V: Vector, J: Jet<V>>(
        kernel: K,
        seed: Seed<V>,
        at: [Coordinate<V, J>; N],
    ) -> Corners<K, V, J, N, TAPS> {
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
    fn blend<V: Vector, J: Jet<V>>(
        kernel: K,
        seed: Seed<V>,
        at: [Coordinate<V, J>; N],
        corners: &Corners<K, V, J, N, TAPS>,
    ) -> J {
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
    fn has_left<V: Vector, J: Jet<V>>([from, to]: [[Coordinate<V, J>; N]; 2]) -> bool {
        let mut changes = Int::splat(0);
        each!(N, |a| {
            changes = changes | from[a].cell ^ to[a].cell;
            if !K::SLIDES {
                let [was, is] = each!(|i| Int::select(
                    [from, to][i][a].fraction.plain().less(0.5),
                    (-1).into(),
                    0.into()
                ));
                changes = changes | was ^ is;
            }
        });
        V::proceed((!changes.equal(0)).0)
    }

    #[inline(always)]
    fn each_column<V: Vector, J: Jet<V>>(self) {
        let (call, kernel) = (self.call, if USUAL { K::default() } else { self.kernel });
        let (sink, [width, rows, _]) = (call.sinks[0], call.counts);
        for x in (0..width).step_by(V::WIDTH) {
            let loader = call.loader::<K, V, N>(USUAL, [x, width, rows]);
            // A gradient's value may be unwanted, and then its sink is too short for views.
            let (seed, views) = (loader.seed, if J::PLAIN { [x, width, rows] } else { [0, 0, 1] });
            let base = sink.base_view::<V>(views);
            let to = Strided::<V>::new(sink.slots, views[0], views[1], views[2]);
            let locate = inlined!(|row| loader.load(row).sample::<K, J>().axes);
            let (mut row, mut at) = (0, locate(0));
            while row < rows {
                let (hashed_at, corners) = (at, Self::corners(kernel, seed, at));
                loop {
                    let jet = Self::blend(kernel, seed, at, &corners);
                    if J::PLAIN && x + V::WIDTH <= width {
                        to.set(row, base.get(row) + jet.plain() * sink.gain);
                    } else {
                        jet.scatter(inlined!(|part, value| {
                            call.sinks[part].put([row * width + x, 0, 0], width - x, value);
                        }));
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

impl<
    K: Separable<N, TAPS>,
    const N: usize,
    const TAPS: usize,
    const USUAL: bool,
    const GRADIENT: bool,
> Job for CellCache<'_, K, N, TAPS, USUAL, GRADIENT>
{
    type Output = ();

    const TIER: Tier = Tier::Uncommon;
    const INTERLEAVE: bool = USUAL;

    #[inline(always)]
    fn run<V: Vector>(self) {
        if const { GRADIENT } {
            self.each_column::<V, Dual<V, Float<V>, N>>()
        } else {
            self.each_column::<V, Float<V>>()
        }
    }
}
