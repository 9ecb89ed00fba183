//! The ways to compute a raster, behind one call.

use super::blur::blur;
use super::distance::distance_to;
use super::drainage::{flow, lakes};
use super::erosion::{Erosion, erode};
use super::lattice::{Lattice, Progress, Stop};
use super::occlusion::occlusion;
use crate::interval::Interval;

/// The level of a sea that is not there.
pub(crate) const NO_SEA: f64 = -1e30;

/// Each takes a field, and then the arguments that are named here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Method {
    /// Sigma.
    Blur,
    Distance,
    /// The radius, or 0.
    Occlusion,
    /// The sea.
    Lakes,
    /// The sea, and the rain.
    Flow,
    /// The sea, the hardness, the strength, the talus or 0, and any number to seed it.
    Erode,
    /// One row of so many of the field's values, evenly spaced by rank from the least to the greatest.
    Quantiles(u16),
}

impl Method {
    /// Whether water must be able to leave, which its second argument may see to.
    pub(crate) fn drains(self) -> bool {
        matches!(self, Self::Lakes | Self::Flow | Self::Erode)
    }

    /// About how long it takes, against the others.
    pub(crate) fn cost(self) -> f32 {
        match self {
            Self::Erode => 30.0,
            Self::Occlusion | Self::Lakes | Self::Flow => 3.0,
            Self::Blur | Self::Distance | Self::Quantiles(_) => 1.0,
        }
    }

    /// Each argument has a value for each sample, or but for the first, one for all.
    pub(crate) fn make(
        self,
        lattice: Lattice,
        mut arguments: Vec<Vec<f32>>,
        progress: Progress,
    ) -> Result<Vec<f32>, Stop> {
        let field = std::mem::take(&mut arguments[0]);
        // What comes from a quantile could not be checked when the recipe was read.
        let within = |index: usize, least: f32| match arguments[index][0] {
            value if value > least => value.min(1e30),
            _ => least,
        };
        let (sea, size) = (|| within(1, NO_SEA as f32), |index| within(index, 0.0));
        match self {
            Self::Blur => blur(lattice, &field, size(1).into(), progress),
            Self::Distance => distance_to(lattice, &field, progress),
            Self::Occlusion => {
                let usual = lattice.cells(0).max(lattice.cells(1)) as f64 * lattice.cell / 8.0;
                let radius = if size(1) > 0.0 { size(1).into() } else { usual };
                occlusion(lattice, &field, radius, progress)
            }
            Self::Lakes => lakes(lattice, &field, sea(), progress),
            Self::Flow => match arguments[2][..] {
                [1.0] => flow(lattice, &field, sea(), None, progress),
                [rain] => flow(lattice, &field, sea(), Some(&vec![rain; field.len()]), progress),
                ref rain => flow(lattice, &field, sea(), Some(rain), progress),
            },
            Self::Erode => {
                let how = Erosion {
                    sea: sea(),
                    hardness: &arguments[2],
                    strength: size(3),
                    talus: Some(size(4)).filter(|&talus| talus > 0.0),
                    seed: arguments[5][0].to_bits(),
                };
                erode(lattice, &field, &how, progress)
            }
            Self::Quantiles(count) => Ok(quantiles(field, count.into())),
        }
    }

    /// What holds all its texels, given what holds each argument.
    pub(crate) fn range(self, lattice: Lattice, arguments: &[Interval]) -> Interval {
        let (field, sides) = (arguments[0], lattice.size.map(|side| side as f64 * lattice.cell));
        match self {
            Self::Quantiles(_) => field,
            Self::Blur if field.is_finite() => Interval::new(field.low, field.high),
            Self::Distance => Interval::within(sides[0] + sides[1]),
            Self::Occlusion => Interval::up_to(1.0),
            Self::Lakes if field.is_finite() => Interval::new(f32::MIN.into(), field.high),
            Self::Flow if arguments[2].is_finite() => {
                let Interval { low, high, .. } = arguments[2];
                let area = 1.001 * sides[0] * sides[1];
                Interval::new(area * low.min(0.0), area * high.max(0.0))
            }
            Self::Blur | Self::Lakes | Self::Flow | Self::Erode => Interval::ALL.or_nan(true),
        }
    }
}

/// NaN has no rank, and is left out.
fn quantiles(mut values: Vec<f32>, count: u64) -> Vec<f32> {
    values.retain(|value| !value.is_nan());
    values.sort_unstable_by(f32::total_cmp);
    let last = values.len().saturating_sub(1) as u64;
    let rank = |index: u64| ((index * last + (count - 1) / 2) / (count - 1)) as usize;
    (0..count).map(|index| values.get(rank(index)).copied().unwrap_or(f32::NAN)).collect()
}
