//! Cellular noise (Worley, "A Cellular Texture Basis Function", 1996).
//!
//! ```text
//! site(cell) = cell + ½ + jitter · random(−½..½)
//! Fn(p)      = the nth least of distance(p, site), over all cells
//! ```
//!
//! [`search`] finds the nearest sites, and [`features`] makes a result of them. The search goes on
//! for as long as a cell could hold a site that matters, and no result depends on which other cells
//! were looked at. So a grid may rule out cells in its own way.

mod bounds;
mod features;
mod search;

pub(crate) use bounds::SMOOTH_EXCESS;
pub(crate) use features::{Edge, Feature, Identity, Nearest, Ranked, SecondNearest};
pub(crate) use search::{FAR, Ranks, Site, confirm, jitter_offset, to_middle};

use super::prelude::*;
use Feature::{CenterCell, CenterFraction, F1, F2, F2MinusF1, Id, Smooth};

#[rustfmt::skip]
pub(super) const ENTRY: Entry = Entry {
    name: "cellular",
    dimensions: 1..=4,
    options: &[SEED, PERIOD,
        word("result", &["f1", "f2", "f2-f1", "edge", "smooth", "id", "center"], "\"f1\"",
            "The distance to the nearest point, to the second, or their difference; the distance to the border; the nearest distance with its creases rounded off; a number from -1 to 1 for each cell; or the nearest point itself."),
        word("metric", &["euclidean", "manhattan", "chebyshev"], "\"euclidean\"", "How distance is measured."),
        any("jitter", "1", "How far the points stray from a regular grid, clamped to 0..1."),
        any("smoothness", "0.5", "How widely the result \"smooth\" blends, clamped to 0..1.")],
    help: "Worley noise: distances, in cells, to points that are scattered one to a cell.",
    example: "cellular(x, y)",
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cellular(pub Feature, pub Metric);

impl Descriptor for Cellular {
    fn new(options: &mut dyn Options) -> Result<Self> {
        // The catalog makes a centre's other parts from this one.
        let feature = [F1, F2, F2MinusF1, Feature::Edge, Smooth, Id, CenterCell(0)]
            [options.choice("result")?];
        let metric =
            [Metric::Euclidean, Metric::Manhattan, Metric::Chebyshev][options.choice("metric")?];
        if feature == Feature::Edge && metric != Metric::Euclidean {
            return Err(options
                .refuse("metric", "the result \"edge\" needs the metric \"euclidean\"")
                .with_help("`result=\"f2-f1\"` marks the borders under any metric"));
        }
        Ok(Self(feature, metric))
    }

    fn facts(self) -> Facts {
        let feature = match self.0 {
            F1 => "f1",
            F2 => "f2",
            F2MinusF1 => "f2_f1",
            Feature::Edge => "edge",
            Smooth => "smooth",
            Id => "id",
            CenterCell(a) => ["cell_x", "cell_y", "cell_z", "cell_w"][usize::from(a)],
            CenterFraction(a) => ["site_x", "site_y", "site_z", "site_w"][usize::from(a)],
        };
        let controls = &[Control::Clamped("jitter"), Control::Clamped("smoothness")];
        let searches = if matches!(self.0, Feature::Edge | Smooth) { 3 } else { 1 };
        Facts {
            controls: &controls[..if self.0 == Smooth { 2 } else { 1 }],
            variant: [feature, ["", "manhattan", "chebyshev"][self.1 as usize]],
            cost: [60, 180, 540, 1620].map(|cost| searches * cost),
            // `CenterFraction` is too, but for its slope by the jitter.
            is_flat: matches!(self.0, Id | CenterCell(_)),
            is_zero_on_lattice: false,
            adds_seed: false,
        }
    }

    fn bounds(self, dimensions: usize, controls: &[Interval]) -> Bounds {
        bounds::of(self.0, self.1, dimensions, controls)
    }

    fn visit<V: Visitor>(self, dimensions: usize, visitor: V) -> V::Output {
        let Self(feature, metric) = self;
        by_dimensions!(dimensions, N in [1, 2, 3, 4] => match feature {
            F1 => visitor.any::<_, N>(Nearest(metric)),
            F2 | F2MinusF1 => visitor.any::<_, N>(SecondNearest(feature, metric)),
            Feature::Edge => visitor.any::<_, N>(Edge),
            Smooth => visitor.any::<_, N>(features::Smooth(metric)),
            Id | CenterCell(_) | CenterFraction(_) => visitor.any::<_, N>(Identity(feature, metric)),
        })
    }
}
