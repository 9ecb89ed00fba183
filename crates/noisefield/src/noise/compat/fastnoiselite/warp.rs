//! One octave of `fastnoiselite_warp`, along one axis.

pub(crate) use super::entries::WARP as ENTRY;
use super::entries::{IS_BUILT, require_feature};
use super::grids::Value;
use super::noise::FastNoiseLite;
use super::opensimplex::{Push, SCALES};
use crate::noise::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    OpenSimplex2,
    Reduced,
    BasicGrid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FastNoiseLiteWarp {
    kind: Kind,
    axis: u8,
}

impl FastNoiseLiteWarp {
    pub(crate) fn along(self, axis: usize) -> Self {
        Self { axis: axis as u8, ..self }
    }

    /// As [`FastNoiseLite::is_simplex`].
    pub(crate) fn is_simplex(self) -> bool {
        self.kind != Kind::BasicGrid
    }

    /// What brings the kernel's peak to 1. It goes into the amplitude first.
    pub(crate) fn scale(self, dimensions: usize) -> f32 {
        match (self.kind, dimensions) {
            // This one stops short, at 0.38.
            (Kind::OpenSimplex2, 2) => 38.283_688,
            (Kind::OpenSimplex2, _) => SCALES[1],
            (Kind::Reduced, 2) => 16.0,
            (Kind::Reduced, _) => 7.716_049,
            (Kind::BasicGrid, _) => 1.0,
        }
    }
}

impl Descriptor for FastNoiseLiteWarp {
    fn new(options: &mut dyn Options) -> Result<Self> {
        require_feature(options)?;
        let kind = [Kind::OpenSimplex2, Kind::Reduced, Kind::BasicGrid][options.choice("type")?];
        Ok(Self { kind, axis: 0 })
    }

    fn facts(self) -> Facts {
        let kind = ["opensimplex2", "reduced", "grid"][self.kind as usize];
        let variant = [kind, ["x", "y", "z"][usize::from(self.axis)]];
        let like =
            if self.is_simplex() { FastNoiseLite::OpenSimplex2 } else { FastNoiseLite::Value };
        Facts { variant, ..like.facts() }
    }

    fn bounds(self, dimensions: usize, _: &[Interval]) -> Bounds {
        if self.kind == Kind::BasicGrid {
            return FastNoiseLite::Value.bounds(dimensions, &[]);
        }
        let (terms, reach) = if dimensions == 2 { (3.0, 0.5f64) } else { (4.0, 0.6) };
        let (peak, lipschitz) = if self.kind == Kind::Reduced {
            // The slope of (r² − d²)⁴ is below 2·r⁷, and its curvature is at most 8·r⁶.
            let curvature = terms * 8.0 * reach.powi(3);
            let slope = curvature / 4.0 * reach.sqrt();
            (self.scale(dimensions), Lipschitz::new(slope, curvature, curvature))
        } else {
            let length = (dimensions as f64 - 1.0).sqrt();
            (SCALES[dimensions - 2], Lipschitz::of_radial(reach, terms * length))
        };
        let range = Interval::within((1.0 + KERNEL_ERROR) / f64::from(peak));
        Bounds { range, lipschitz, ..FastNoiseLite::OpenSimplex2.bounds(dimensions, &[]) }
    }

    fn visit<V: Visitor>(self, dimensions: usize, visitor: V) -> V::Output {
        if const { !IS_BUILT } {
            unreachable!("`new` refuses");
        }
        let Self { kind, axis } = self;
        by_dimensions!(dimensions, N in [2, 3] => match kind {
            Kind::BasicGrid => visitor.separable::<_, N, 2>(Value { axis: Some(axis) }),
            _ => visitor.any::<_, N>(Push { axis, is_reduced: kind == Kind::Reduced }),
        })
    }
}
