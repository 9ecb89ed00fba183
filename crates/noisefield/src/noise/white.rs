//! White noise: an unrelated value at every distinct point.
//!
//! ```text
//! white(p) = hash(bits of p.x, bits of p.y, …), scaled to ±1
//! ```

use super::prelude::*;

pub(super) const ENTRY: Entry = Entry {
    name: "white",
    dimensions: 1..=4,
    options: &[SEED],
    help: "An unrelated number from -1 to 1 at every distinct point.",
    example: "white(floor(x), floor(y))",
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct White;

impl Descriptor for White {
    fn new(_: &mut dyn Options) -> Result<Self> {
        Ok(Self)
    }

    fn facts(self) -> Facts {
        Facts {
            controls: &[],
            variant: [""; 2],
            cost: [15; 4],
            is_flat: true,
            is_zero_on_lattice: false,
            adds_seed: false,
        }
    }

    fn bounds(self, _: usize, _: &[Interval]) -> Bounds {
        let lipschitz = Lipschitz::new(0.0, 0.0, 0.0);
        Bounds { range: Interval::within(1.0), lipschitz, variation: Variation::Unknown }
    }

    fn visit<V: Visitor>(self, dimensions: usize, visitor: V) -> V::Output {
        by_dimensions!(dimensions, N in [1, 2, 3, 4] => visitor.any::<_, N>(self))
    }
}

impl<const N: usize> Kernel<N> for White {
    const NAME: &'static str = "white";

    #[inline(always)]
    fn mode(_: usize) -> CoordinateMode {
        CoordinateMode::Bits
    }

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>) -> F {
        // Floats often differ in their top bits alone, so each axis gets a full mix.
        let mut hash = sample.seed.start;
        each!(N, |a| hash = scramble(hash ^ sample.axes[a].cell) + sample.seed.mask);
        sample.or_nan(F::constant(signed_unit(scramble(hash), 23)), 0)
    }
}
