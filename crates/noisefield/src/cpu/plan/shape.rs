//! The kinds of call that a program gets a plan for.

use crate::cpu::buffer::Axes;

/// Which inputs vary during a call.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    /// A bit for each of x, y and z that has more than one sample.
    Grid(u8),
    /// Points with this many coordinates.
    Points(usize),
}

impl Shape {
    pub(crate) const SINGLE: Self = Self::Grid(0);

    pub(crate) fn index(self) -> usize {
        match self {
            Self::Grid(varying) => varying.into(),
            Self::Points(coordinates) => 7 + coordinates,
        }
    }

    /// The axes of a tile along which something varies that depends on `inputs`.
    pub(crate) fn axes(self, inputs: u8) -> Axes {
        match self {
            Self::Points(coordinates) => (inputs & ((1 << coordinates) - 1) != 0).into(),
            // Inputs that do not vary leave no gap: a slice at constant x has its lanes along y.
            Self::Grid(varying) => (0..3)
                .filter(|input| varying >> input & 1 == 1)
                .enumerate()
                .map(|(axis, input)| (inputs >> input & 1) << axis)
                .sum(),
        }
    }
}
