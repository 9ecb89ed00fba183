//! Simplex noise (Perlin, "Noise Hardware", 2001; Gustavson, "Simplex noise demystified", 2005).
//!
//! ```text
//! simplex(p) = scale · Σ max(0, r² − |d|²)⁴ · (g · d)
//! ```
//!
//! The sum is over the lattice points near p: d is the way from one to p, and g is its gradient. The
//! lattice is one of triangles ([`rows`]) or their like in more dimensions ([`skewed`]).
//!
//! Every lattice here repeats along every axis, so simplex noise can have a period. Each r² lies
//! just under the squared distance to the nearest point that is left out, so that a skipped term
//! is exactly zero, whatever the rounding.

mod rows;
pub(crate) mod skewed;
mod window;

pub(crate) use rows::Rows;
pub(crate) use skewed::Skewed;
pub(crate) use window::Window;

use super::gradients::LINE;
use super::prelude::*;

pub(super) const ENTRY: Entry = Entry {
    name: "simplex",
    dimensions: 1..=4,
    options: &[
        SEED,
        PERIOD,
        flag("smooth", "false", "Whether each gradient reaches further."),
        any("spin", "0", "Turns every gradient by this many radians, in 2D and 3D."),
    ],
    help: "Gradient noise on a lattice of triangles or their like, which shows no axes. From -1 to 1.",
    example: "simplex(x, y)",
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Simplex {
    pub smooth: bool,
    /// Gives each gradient a quarter turn. The catalog makes a spin by θ of cos θ · plain + sin θ · turned.
    pub turned: bool,
}

impl Descriptor for Simplex {
    fn new(options: &mut dyn Options) -> Result<Self> {
        Ok(Self { smooth: options.flag("smooth")?, turned: false })
    }

    fn facts(self) -> Facts {
        let word = |holds, word| if holds { word } else { "" };
        Facts {
            controls: &[],
            variant: [word(self.smooth, "smooth"), word(self.turned, "turned")],
            cost: if self.smooth { [120, 180, 240, 300] } else { [60, 90, 120, 150] },
            is_flat: false,
            is_zero_on_lattice: true,
            adds_seed: false,
        }
    }

    fn bounds(self, dimensions: usize, _: &[Interval]) -> Bounds {
        let (slope, curvature) = window::LIPSCHITZ[dimensions - 1][usize::from(self.smooth)];
        let lipschitz = Lipschitz::new(slope, curvature, curvature);
        Bounds { range: Interval::within(1.0), lipschitz, variation: Variation::Smooth }
    }

    #[inline]
    fn visit<V: Visitor>(self, dimensions: usize, visitor: V) -> V::Output {
        let Self { smooth, turned } = self;
        match dimensions {
            1 => visitor.any(self),
            2 if smooth => visitor.separable(Rows::<4> { turned }),
            2 => visitor.separable(Rows::<2> { turned }),
            _ => by_dimensions!(dimensions, N in [3, 4] => match smooth {
                true => visitor.any::<_, N>(Skewed::<true> { turned }),
                false => visitor.any::<_, N>(Skewed::<false> { turned }),
            }),
        }
    }
}

impl Kernel<1> for Simplex {
    const NAME: &'static str = "simplex";

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, &Sample { seed, axes: [x], .. }: &Sample<L, F, 1>) -> F {
        let window = Window::of(1, self.smooth);
        // The cell's two ends, or the nearest lattice point and both its neighbours.
        let (first, points) = match self.smooth {
            false => (Float::from(0.0), 2),
            true => (-x.fraction.plain().less(0.5).to_float(), 3),
        };
        let total = L::repeat(
            points,
            F::splat(0.0),
            inlined!(|point, total| {
                let step = first + point.to_float();
                let offset = x.fraction - F::constant(step);
                let [slope] = LINE.pick::<L, F, 1>(x.hash_at(seed, step.to_int()));
                Some(
                    total
                        + (-offset.square() + window.radius_squared).positive_fourth()
                            * (slope * offset),
                )
            }),
        );
        total * window.scale
    }
}
