//! One octave of `fastnoiselite`.

use super::cellular::{Cellular, Distance, Flat, Outcome};
use super::entries::{IS_BUILT, require_feature};
use super::grids::{Cubic, PERLIN_SCALES, Perlin, Value};
use super::opensimplex::{self, OpenSimplex2};
use super::smooth::{self, OpenSimplex2S};
use crate::noise::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FastNoiseLite {
    OpenSimplex2,
    OpenSimplex2S,
    Cellular(Cellular),
    Perlin,
    Cubic,
    Value,
}

impl FastNoiseLite {
    /// Whether it takes its coordinates skewed in 2D, and turned in 3D.
    pub(crate) fn is_simplex(self) -> bool {
        matches!(self, Self::OpenSimplex2 | Self::OpenSimplex2S)
    }
}

impl Descriptor for FastNoiseLite {
    fn new(options: &mut dyn Options) -> Result<Self> {
        use {Distance::*, Outcome::*};

        require_feature(options)?;
        let cellular = Self::Cellular(Cellular(
            [Euclidean, Squared, Manhattan, Hybrid][options.choice("distance")?],
            [CellValue, Nearest, Second, Add, Sub, Mul, Div][options.choice("result")?],
        ));
        let all = [
            Self::OpenSimplex2,
            Self::OpenSimplex2S,
            cellular,
            Self::Perlin,
            Self::Cubic,
            Self::Value,
        ];
        Ok(all[options.choice("type")?])
    }

    fn facts(self) -> Facts {
        let (variant, [flat, solid]) = match self {
            Self::OpenSimplex2 => (["opensimplex2", ""], [100, 220]),
            Self::OpenSimplex2S => (["opensimplex2s", ""], [140, 400]),
            Self::Cellular(Cellular(distance, outcome)) => {
                let distances = ["cells", "cells_squared", "cells_manhattan", "cells_hybrid"];
                let outcomes = ["value", "", "second", "add", "sub", "mul", "div"];
                ([distances[distance as usize], outcomes[outcome as usize]], [200, 750])
            }
            Self::Perlin => (["perlin", ""], [80, 180]),
            Self::Cubic => (["cubic", ""], [200, 800]),
            Self::Value => (["value", ""], [60, 120]),
        };
        let is_cellular = matches!(self, Self::Cellular(_));
        Facts {
            controls: if is_cellular { &[Control::Any("jitter")] } else { &[] },
            variant,
            cost: [flat, flat, solid, solid],
            is_flat: matches!(self, Self::Cellular(Cellular(_, Outcome::CellValue))),
            is_zero_on_lattice: self == Self::Perlin,
            adds_seed: true,
        }
    }

    fn bounds(self, dimensions: usize, controls: &[Interval]) -> Bounds {
        let (which, is_flat) = (dimensions - 2, dimensions == 2);
        let of_simplex = if is_flat { Variation::Smooth } else { Variation::Unknown };
        // The length of a gradient.
        let length = if is_flat { 1.0 } else { 2f64.sqrt() };
        let radial = |terms: [f64; 2], reach: [f64; 2], scales: [f32; 2]| {
            Lipschitz::of_radial(reach[which], terms[which] * length * f64::from(scales[which]))
        };
        let (lipschitz, variation) = match self {
            Self::OpenSimplex2 => (radial([3.0, 4.0], [0.5, 0.6], opensimplex::SCALES), of_simplex),
            Self::OpenSimplex2S => {
                (radial([4.0, 8.0], [2.0 / 3.0, 0.75], smooth::SCALES), of_simplex)
            }
            Self::Cellular(cellular) => return cellular.bounds(dimensions, controls[0]),
            Self::Perlin => {
                let length = length * f64::from(PERLIN_SCALES[which]);
                (Lipschitz::of_ramps(Fade::Quintic, dimensions, length), Variation::Smooth)
            }
            // The sizes of the spline's weights add up to 1.5, their slopes' to 3, and their
            // curvatures' to 12.
            Self::Cubic => (Lipschitz::new(2.0, 8.0, 4.0), Variation::Smooth),
            Self::Value => {
                (Lipschitz::of_heights(Fade::Smoothstep), Variation::Monotone { is_smooth: true })
            }
        };
        // Each scale makes the worst choice of gradients give 1, and nothing clamps the rounding.
        Bounds { range: Interval::within(1.0 + KERNEL_ERROR), lipschitz, variation }
    }

    fn visit<V: Visitor>(self, dimensions: usize, visitor: V) -> V::Output {
        if const { !IS_BUILT } {
            unreachable!("`new` refuses");
        }
        match (self, dimensions) {
            (Self::OpenSimplex2, _) => {
                by_dimensions!(dimensions, N in [2, 3] => visitor.any::<_, N>(OpenSimplex2))
            }
            (Self::OpenSimplex2S, _) => {
                by_dimensions!(dimensions, N in [2, 3] => visitor.any::<_, N>(OpenSimplex2S))
            }
            (Self::Cellular(cellular), 2) if cellular.is_usual() => {
                visitor.separable::<_, 2, 3>(Flat::<true>(cellular))
            }
            (Self::Cellular(cellular), 2) => visitor.separable::<_, 2, 3>(Flat::<false>(cellular)),
            (Self::Cellular(cellular), _) => visitor.any::<_, 3>(cellular),
            (Self::Perlin, 2) => visitor.separable::<_, 2, 2>(Perlin),
            (Self::Perlin, _) => visitor.any::<_, 3>(Perlin),
            (Self::Cubic, _) => {
                by_dimensions!(dimensions, N in [2, 3] => visitor.any::<_, N>(Cubic))
            }
            (Self::Value, _) => {
                by_dimensions!(dimensions, N in [2, 3] => visitor.separable::<_, N, 2>(Value { axis: None }))
            }
        }
    }
}
