//! What the CPU knows of a kernel before it runs.

use super::copies::Usage;
use crate::noise::cellular::{Cellular, Feature};
use crate::noise::simplex::Simplex;
use crate::noise::{CoordinateMode, Kernel, MAX_PARTS, Noise, Order, Separable, Visitor};
use crate::trace::bytecode::{Bytecode, Request};

/// What neighbouring samples of a kernel can share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Structure {
    /// The corners of their cell.
    Lattice,
    /// The lattice points whose windows cover them.
    Simplex {
        turned: bool,
    },
    /// The sites that may be nearest.
    Cellular(Cellular),
    /// The packets that cover them.
    Gabor,
    None,
}

#[derive(Debug)]
pub(crate) struct Profile {
    pub noise: Noise,
    pub dimensions: usize,
    pub order: Order,
    /// Which of the order's numbers are used.
    pub wanted: [bool; MAX_PARTS],
    pub modes: [CoordinateMode; 4],
    pub(super) structure: Structure,
    pub(super) usage: Usage,
    /// What to interpret, if some back end has no compiled code for this order.
    pub(super) bytecode: Option<&'static Bytecode>,
}

impl Profile {
    /// Of the noise's value. Set `order` and `wanted`, and then [`Self::prepare`] it.
    pub(crate) fn new(noise: Noise, dimensions: usize) -> Self {
        let (usage, structure) = noise.visit(dimensions, Classify);
        let structure = match (noise, dimensions) {
            (Noise::Simplex(Simplex { smooth: false, turned }), 3 | 4) => {
                Structure::Simplex { turned }
            }
            (Noise::Cellular(Cellular(Feature::Smooth, _)), _) => structure,
            // In four dimensions, the search on points rules out more cells.
            (Noise::Cellular(cellular), 2 | 3) => Structure::Cellular(cellular),
            (Noise::Gabor(_), _) => Structure::Gabor,
            _ => structure,
        };
        let (order, wanted, modes) = (Order::Value, [false; MAX_PARTS], noise.modes(dimensions));
        Self { noise, dimensions, order, wanted, modes, structure, usage, bytecode: None }
    }

    /// Traces the kernel now, unless every back end has it compiled.
    pub(crate) fn prepare(&mut self, periodic: [bool; 4]) {
        let Self { noise, dimensions, order, wanted, .. } = *self;
        if !self.usage.has_scalar_copy(order) {
            self.bytecode =
                Some(Bytecode::shared(Request { noise, dimensions, order, periodic, wanted }));
        }
    }

    /// Whether all that is wanted is Gabor noise's slope by its angle, which is its second control.
    pub(super) fn is_slope_by_angle(&self) -> bool {
        let angle = self.dimensions as u8 + 1;
        self.structure == Structure::Gabor
            && self.order == Order::Second(angle, angle)
            && !self.wanted[1]
    }

    /// The indices of the numbers that are used.
    pub(super) fn parts(&self) -> impl Iterator<Item = usize> {
        (0..MAX_PARTS).filter(|&part| self.wanted[part])
    }
}

struct Classify;

impl Visitor for Classify {
    type Output = (Usage, Structure);

    fn any<K: Kernel<N>, const N: usize>(self, _: K) -> Self::Output {
        (Usage::of::<K, N>(), Structure::None)
    }

    fn separable<K: Separable<N, TAPS>, const N: usize, const TAPS: usize>(
        self,
        _: K,
    ) -> Self::Output {
        (Usage::of::<K, N>(), if N > 1 { Structure::Lattice } else { Structure::None })
    }
}
