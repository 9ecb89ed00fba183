//! What the CPU knows of a kernel before it runs.

use super::copies::{Usage, has_second_derivatives};
use crate::lanes::Tier;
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
    Simplex(Simplex),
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
    has_second_derivatives: bool,
    /// What to interpret, if some back end has no compiled code for this order.
    pub(super) bytecode: Option<&'static Bytecode>,
}

impl Profile {
    /// Of the noise's value. Set `order` and `wanted`, and then [`Self::prepare`] it.
    pub(crate) fn new(noise: Noise, dimensions: usize) -> Self {
        let (usage, has_second_derivatives, structure) = noise.visit(dimensions, Classify);
        let structure = match (noise, dimensions) {
            (Noise::Simplex(simplex), 3 | 4) => Structure::Simplex(simplex),
            // In four dimensions, too many sites may share a border.
            (Noise::Cellular(Cellular(Feature::Smooth, _)), _)
            | (Noise::Cellular(Cellular(Feature::Edge, _)), 4) => structure,
            (Noise::Cellular(cellular), 2..) => Structure::Cellular(cellular),
            (Noise::Gabor(_), _) => Structure::Gabor,
            _ => structure,
        };
        let (order, wanted, modes) = (Order::Value, [false; MAX_PARTS], noise.modes(dimensions));
        Self {
            noise,
            dimensions,
            order,
            wanted,
            modes,
            structure,
            usage,
            has_second_derivatives,
            bytecode: None,
        }
    }

    /// Traces the kernel now, unless every back end has it compiled.
    pub(crate) fn prepare(&mut self, periodic: [bool; 4]) {
        let Self { noise, dimensions, order, wanted, .. } = *self;
        if !self.usage.has_scalar_copy(order) {
            self.bytecode =
                Some(Bytecode::shared(Request { noise, dimensions, order, periodic, wanted }));
        }
    }

    /// The instruction sets that have its order compiled in vectors, if any do.
    #[inline]
    pub(super) fn tier(&self) -> Option<Tier> {
        match self.order {
            Order::Second(..) => self.has_second_derivatives.then_some(Tier::Rare),
            order => self.usage.tier(order),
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
    type Output = (Usage, bool, Structure);

    fn any<K: Kernel<N>, const N: usize>(self, kernel: K) -> Self::Output {
        let has_second = has_second_derivatives::<K, N>() && kernel == K::default();
        (Usage::of::<K, N>(), has_second, Structure::None)
    }

    fn separable<K: Separable<N, TAPS>, const N: usize, const TAPS: usize>(
        self,
        kernel: K,
    ) -> Self::Output {
        let (usage, has_second, _) = self.any(kernel);
        (usage, has_second, if N > 1 { Structure::Lattice } else { Structure::None })
    }
}
