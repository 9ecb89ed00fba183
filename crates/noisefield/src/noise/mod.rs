//! The noises, each written once over [`crate::lanes`]. Imports `lanes`.
//!
//! A noise's file has its catalog [`Entry`], a [`Descriptor`] that answers all that the rest of the
//! crate asks of it, and a [`Kernel`] that computes it. A kernel knows nothing of recipes, grids,
//! threads or shaders. Where samples can share work, it is written in stages (see [`Separable`]), so
//! that a grid can hoist some of them and still give the bits of a single sample.
#![allow(clippy::redundant_closure, reason = "only a closure can be marked for inlining")]

pub(crate) mod cellular;
mod compat;
mod cubic;
pub(crate) mod gabor;
pub(crate) mod perlin;
pub(crate) mod simplex;
pub(crate) mod value;
pub(crate) mod white;

/// Hands a macro one row for each noise: its module, named as in recipes, and its descriptor. Any
/// others in a row stand for the later words of its `hash` option.
macro_rules! registry {
    ($to:ident) => {
        $to! {
            white::White;
            value::ValueNoise, compat::XxValue, compat::SineValue;
            perlin::Perlin, compat::SinePerlin;
            cubic::Cubic;
            simplex::Simplex;
            cellular::Cellular;
            gabor::Gabor;
            fastnoiselite::FastNoiseLite;
            fastnoiselite_warp::FastNoiseLiteWarp;
        }
    };
}
pub(crate) use registry;

mod coordinate;
mod descriptor;
mod fade;
mod gradients;
mod hash;
mod kernel;
mod lipschitz;
mod metric;
mod prelude;
pub(crate) mod separable;
#[cfg(test)]
mod slope_tests;
mod source;

pub(crate) use compat::fastnoiselite::FastNoiseLite;
pub(crate) use compat::fastnoiselite::warp::FastNoiseLiteWarp;
pub(crate) use coordinate::{
    AxisMapping, Coordinate, CoordinateMode, Fit, MAX_PERIOD, Period, Position,
};
pub(crate) use descriptor::{
    Bounds, Control, Descriptor, Entry, Facts, Options, SEED, Variation, Visitor, by_dimensions,
};
pub(crate) use fade::Fade;
pub(crate) use hash::{Seed, mix};
pub(crate) use kernel::{Kernel, MAX_CONTROLS, Operands, Sample};
pub(crate) use lipschitz::KERNEL_ERROR;
pub(crate) use metric::Metric;
pub(crate) use separable::Separable;
pub(crate) use source::{MAX_PARTS, Order, Partial, Source};

use compat::fastnoiselite::{self, warp as fastnoiselite_warp};

use crate::error::Result;
use crate::interval::Interval;

/// Reads a call's options as one of the noises.
pub(crate) type Choose = fn(&mut dyn Options) -> Result<Noise>;

macro_rules! define_noise {
    ($($name:ident::$first:ident $(, $module:ident::$other:ident)*;)*) => {
        /// Each function's entry, and a noise for each word of its `hash` option.
        pub(crate) const ENTRIES: &[(Entry, &[Choose])] = &[$(($name::ENTRY, &[
            |options| Descriptor::new(options).map(Noise::$first),
            $(|options| Descriptor::new(options).map(Noise::$other),)*
        ])),*];
        define_noise!(@all $($name $name::$first, $($name $module::$other,)*)*);
    };
    (@all $($name:ident $module:ident::$noise:ident,)*) => {
        /// A noise, with the options that shape its code. The methods are those of [`Descriptor`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(clippy::enum_variant_names, reason = "they are named for the descriptors")]
        pub(crate) enum Noise {
            $($noise($module::$noise),)*
        }

        impl Noise {
            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$noise(_) => $name::ENTRY.name,)* }
            }

            pub(crate) fn facts(self) -> Facts {
                match self { $(Self::$noise(noise) => noise.facts(),)* }
            }

            pub(crate) fn bounds(self, dimensions: usize, controls: &[Interval]) -> Bounds {
                match self { $(Self::$noise(noise) => noise.bounds(dimensions, controls),)* }
            }

            pub(crate) fn visit<V: Visitor>(self, dimensions: usize, visitor: V) -> V::Output {
                match self { $(Self::$noise(noise) => noise.visit(dimensions, visitor),)* }
            }
        }
    };
}
registry!(define_noise);
