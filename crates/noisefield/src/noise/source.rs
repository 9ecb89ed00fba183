//! What a graph says to ask for a noise, and what follows from its kernel's type.

use super::Noise;
use super::coordinate::{CoordinateMode, Fit};
use super::descriptor::Visitor;
use super::hash::mix;
use super::kernel::Kernel;

/// Which derivative of a noise is meant. Operands count from the coordinates on into the controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Partial {
    Value,
    First(u8),
    /// The smaller operand comes first.
    Second(u8, u8),
}

/// Which numbers one run of a kernel gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Order {
    Value,
    /// The value, then the slope by each coordinate.
    Gradient,
    /// The derivative by one operand, then that one's by another.
    Second(u8, u8),
}

/// The most numbers that one run of a kernel gives: a value and four slopes.
pub(crate) const MAX_PARTS: usize = 5;

/// One number that a kernel can give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Source {
    pub noise: Noise,
    pub dimensions: u8,
    pub partial: Partial,
}

/// Gives a kernel's [`Kernel::mode`] for each axis, and its [`Kernel::SCALE`].
struct Axes;

impl Visitor for Axes {
    type Output = ([CoordinateMode; 4], f64);

    fn any<K: Kernel<N>, const N: usize>(self, _: K) -> Self::Output {
        (std::array::from_fn(K::mode), K::SCALE)
    }
}

impl Noise {
    /// How many operands follow the coordinates.
    pub(crate) fn controls(self) -> usize {
        self.facts().controls.len()
    }

    /// The salt that `seed=offset` stands for. A kernel's seed is the field's plus the salt, wrapping.
    pub(crate) fn salt(self, offset: u32) -> u32 {
        if self.facts().adds_seed { offset } else { mix(offset) }
    }

    pub(crate) fn modes(self, dimensions: usize) -> [CoordinateMode; 4] {
        self.visit(dimensions, Axes).0
    }

    /// How the lattice lies along `axis` when it must repeat after `period` units (0 for never).
    pub(crate) fn fit(self, dimensions: usize, axis: usize, period: u32) -> Fit {
        let (modes, scale) = self.visit(dimensions, Axes);
        Fit::new(modes[axis], scale, period)
    }
}

impl Source {
    /// Whether each distinct point has an unrelated value, so that there is no lattice.
    pub(crate) fn is_white(self) -> bool {
        self.noise.modes(self.dimensions.into())[0] == CoordinateMode::Bits
    }

    /// Whether its hash knows no period.
    pub(crate) fn never_repeats(self) -> bool {
        self.noise.modes(self.dimensions.into())[0] == CoordinateMode::Raw
    }
}
