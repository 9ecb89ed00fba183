//! What a source can give anywhere, at any seed.

use crate::interval::Interval;
use crate::noise::{Bounds, KERNEL_ERROR, Partial, Source};

/// `operands` are the coordinates, then the controls.
pub(crate) fn range(source: Source, periods: [u32; 4], operands: &[Interval]) -> Interval {
    let dimensions = usize::from(source.dimensions);
    let Bounds { range, lipschitz, .. } = source.noise.bounds(dimensions, &operands[dimensions..]);
    let stretch = |axis: u8| stretch(source, periods, axis.into());
    let size = match source.partial {
        Partial::Value => return range,
        Partial::First(a) if a < source.dimensions => lipschitz.slope * stretch(a),
        Partial::First(a) if a == source.dimensions => lipschitz.by_control,
        Partial::First(_) => f64::INFINITY,
        Partial::Second(_, b) if b >= source.dimensions => lipschitz.second_by_control,
        Partial::Second(a, b) if a == b => lipschitz.curvature * stretch(a) * stretch(b),
        Partial::Second(a, b) => lipschitz.mixed * stretch(a) * stretch(b),
    };
    // A derivative that nothing bounds may overflow, and then be NaN.
    Interval::within(size * (1.0 + KERNEL_ERROR)).or_nan(size > 1e30)
}

/// How much a period squeezes the lattice along `axis`, to fit it whole.
pub(crate) fn stretch(source: Source, periods: [u32; 4], axis: usize) -> f64 {
    let scale = |period| source.noise.fit(source.dimensions.into(), axis, period).scale;
    scale(periods[axis]) / scale(0)
}
