//! What a noise's file tells the rest of the crate. Nothing here has a default to forget.

use std::ops::RangeInclusive;

use super::kernel::Kernel;
use super::lipschitz::Lipschitz;
use super::metric::Metric;
use super::separable::Separable;
use crate::error::{Error, Result};
use crate::interval::Interval;
use crate::keyword::{Keyword, constant};

/// Every noise takes this option, and the catalog applies it.
pub(crate) const SEED: Keyword =
    constant("seed", "0", "A whole number, mixed with the field's seed.");

/// The catalog applies this one too. A kernel repeats if it hashes through its
/// [`Coordinate`](super::Coordinate)s.
pub(super) const PERIOD: Keyword = constant(
    "period",
    "0",
    "Whole units after which it repeats: one number, or vec(…) by axis, 0 for none.",
);

/// A noise's [function](crate::Function) in the catalog.
pub(crate) struct Entry {
    pub name: &'static str,
    /// Within 1 to 4.
    pub dimensions: RangeInclusive<usize>,
    pub options: &'static [Keyword],
    pub help: &'static str,
    pub example: &'static str,
}

/// A noise, with the options that shape its code.
pub(crate) trait Descriptor: Copy {
    fn new(options: &mut dyn Options) -> Result<Self>;

    fn facts(self) -> Facts;

    /// What holds at any position and seed. `controls` has an interval for each of [`Facts::controls`].
    fn bounds(self, dimensions: usize, controls: &[Interval]) -> Bounds;

    /// Hands `visitor` the kernel for a number of `dimensions` that the noise allows.
    fn visit<V: Visitor>(self, dimensions: usize, visitor: V) -> V::Output;
}

/// The options of one call, each as it is written or else at its default.
pub(crate) trait Options {
    /// Where the option's word stands among those that it accepts.
    fn choice(&mut self, name: &str) -> Result<usize>;

    fn flag(&mut self, name: &str) -> Result<bool>;

    /// Refuses the option, called `what`, unless the call has one of `dimensions`.
    fn require_dimensions(&mut self, name: &str, what: &str, dimensions: &[usize]) -> Result<()>;

    /// An error that points at the option.
    fn refuse(&mut self, name: &str, message: &str) -> Error;
}

pub(crate) struct Facts {
    /// The options that may differ from sample to sample, in the order of
    /// [`Sample::controls`](super::Sample::controls).
    pub controls: &'static [Control],
    /// Words, or `""`, that set this choice of options apart in the name of a shader's function.
    pub variant: [&'static str; 2],
    /// About how many operations a sample takes, in one to four dimensions.
    pub cost: [usize; 4],
    /// Whether it is constant between its jumps, so that every derivative is zero.
    pub is_flat: bool,
    /// Whether it is zero at whole coordinates, which `inspect` warns of.
    pub is_zero_on_lattice: bool,
    /// Whether `seed=` is added to the field's seed unmixed, as another library's values need.
    pub adds_seed: bool,
}

/// The name of an option that is an operand of the kernel.
#[derive(Clone, Copy)]
pub(crate) enum Control {
    Any(&'static str),
    /// To 0..1, before the kernel sees it.
    Clamped(&'static str),
}

pub(crate) struct Bounds {
    /// Holds every value, rounding included.
    pub range: Interval,
    pub lipschitz: Lipschitz,
    pub variation: Variation,
}

/// How a noise behaves between samples, by which a few samples bound a whole box.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Variation {
    /// It may jump. This is true of any noise.
    Unknown,
    /// It is continuous, but its slope jumps.
    Creased,
    /// It and its slope are continuous.
    Smooth,
    /// Within a cell it only rises or falls along each axis.
    Monotone { is_smooth: bool },
    /// It changes at most this many times as fast as the sample moves.
    Distance(f64, Metric),
}

/// Something to do with a kernel, whatever its type.
pub(crate) trait Visitor: Sized {
    type Output;

    fn any<K: Kernel<N>, const N: usize>(self, kernel: K) -> Self::Output;

    fn separable<K: Separable<N, TAPS>, const N: usize, const TAPS: usize>(
        self,
        kernel: K,
    ) -> Self::Output {
        self.any(kernel)
    }
}

/// `$body`, with the constant `$n` set to whichever of the listed numbers `$dimensions` is.
macro_rules! by_dimensions {
    ($dimensions:expr, $n:ident in [$($each:literal),*] => $body:expr) => {
        match $dimensions {
            $($each => {
                const $n: usize = $each;
                $body
            })*
            _ => unreachable!("the catalog checks the dimensions"),
        }
    };
}
pub(crate) use by_dimensions;
