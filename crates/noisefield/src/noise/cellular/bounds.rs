//! What holds of cellular noise wherever its sites fall.

use super::features::Feature;
use crate::noise::prelude::*;

/// How far the smooth distance can lie above the nearest one, at smoothness 1: no site that is
/// further than this has any weight.
pub(crate) const SMOOTH_EXCESS: f64 = 1.25;

pub(super) fn of(
    feature: Feature,
    metric: Metric,
    dimensions: usize,
    controls: &[Interval],
) -> Bounds {
    // Along each axis, the sample is within ½ of its cell's middle, and a site within `offset`. The
    // middle of the nearer neighbour along one axis is within 1.
    let offset = controls[0].size() / 2.0 + KERNEL_ERROR;
    let distance = |first: f64| {
        metric.length((0..dimensions).map(|axis| offset + if axis == 0 { first } else { 0.5 }))
    };
    let (nearest, second) = (distance(0.5), distance(1.0));

    // A site within a hair of the sample has a squared distance too small for `f32` to hold well.
    let unit = if controls[0].low < 1e-6 && controls[0].high > 0.0 { 1.25 } else { 1.0 };
    // The jitter moves a site by up to ½ along each axis.
    let moving = |slope: f64, bend: f64| Lipschitz {
        by_control: slope * unit * dimensions as f64 * 0.5,
        second_by_control: bend,
        ..Lipschitz::new(slope * unit, bend, bend)
    };
    // A Euclidean distance is a cone at its site, so nothing bounds its curvature.
    let bend = if metric == Metric::Euclidean { f64::INFINITY } else { 0.0 };
    let (sloped, unknown) = (|slope| Variation::Distance(slope, metric), Variation::Unknown);
    let flat = Lipschitz::new(0.0, 0.0, 0.0);

    let (range, lipschitz, variation) = match feature {
        Feature::F1 => (Interval::up_to(nearest), moving(1.0, bend), sloped(1.0)),
        Feature::F2 => (Interval::up_to(second), moving(1.0, bend), sloped(1.0)),
        Feature::F2MinusF1 => (Interval::up_to(second), moving(2.0, bend), sloped(2.0)),
        // The point halfway between the two nearest sites is on a border, or beyond one. By the
        // jitter, a border swings without limit as two sites meet.
        Feature::Edge => (
            Interval::new(0.0, (nearest + second) / 2.0),
            Lipschitz { slope: 1.0, ..flat },
            sloped(1.0),
        ),
        // The mean slope of the distances, plus the weights' slopes times how far each distance is
        // from the mean. Those are 2 / width and 10 · width at most, and the weights' cut-off tails
        // add 1.3 times as much again.
        Feature::Smooth => {
            let range = Interval::new(0.0, nearest + SMOOTH_EXCESS * controls[1].size());
            (range, moving(48.0, f64::INFINITY), unknown)
        }
        Feature::Id => (Interval::within(1.0), flat, unknown),
        Feature::CenterCell(_) => {
            (Interval::within((nearest + 0.5 + offset).floor()), flat, unknown)
        }
        Feature::CenterFraction(_) => {
            let range = Interval::new(0.5 - offset, 0.5 + offset).meet(Interval::up_to(1.0));
            (range, Lipschitz { by_control: 0.5, second_by_control: 0.0, ..flat }, unknown)
        }
    };
    Bounds { range, lipschitz, variation }
}
