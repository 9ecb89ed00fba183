//! The round window under which a lattice point adds its ramp.

use crate::noise::gradients::HEADROOM;

/// The size of a window, and what brings the noise to ±1.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub radius_squared: f32,
    pub scale: f32,
}

impl Window {
    /// Covers the rounding of distances that are only used to rule points out, in steps.
    pub(crate) const SLACK: f32 = 0.01;

    /// A radius that holds the plain window, whatever the rounding.
    #[inline(always)]
    pub(crate) fn support(dimensions: usize) -> f32 {
        Self::of(dimensions, false).radius_squared.sqrt() + Self::SLACK
    }

    /// How far the plain window may move, and still lie inside the smooth one.
    #[inline(always)]
    pub(crate) fn margin(dimensions: usize) -> f32 {
        Self::of(dimensions, true).radius_squared.sqrt() - Self::support(dimensions) - Self::SLACK
    }

    /// `peak` is the largest sum that unit gradients can give, whichever way they point.
    #[inline(always)]
    const fn new(radius_squared: f32, peak: f64) -> Self {
        Self { radius_squared, scale: (HEADROOM / peak) as f32 }
    }

    /// The window in each dimension, plain or smooth. Three and four dimensions measure in
    /// sixths and sevenths of a unit.
    #[inline(always)]
    pub(crate) const fn of(dimensions: usize, smooth: bool) -> Self {
        match (dimensions, smooth) {
            (1, false) => Self::new(0.999, 0.314_723),
            (1, true) => Self::new(2.249, 15.968_1),
            (2, false) => Self::new(0.749, 0.062_003),
            (2, true) => Self::new(0.999, 0.340_086),
            (3, false) => Self::new(17.99, 93_366.5),
            (3, true) => Self::new(26.99, 872_767.0),
            (_, false) => Self::new(23.2, 291_586.0),
            (_, true) => Self::new(35.99, 3_183_925.0),
        }
    }
}

/// Simplex noise's slope and curvature, by dimension, plain then smooth. A test derives them.
pub(super) const LIPSCHITZ: [[(f64, f64); 2]; 4] = [
    [(3.61, 22.4), (3.26, 10.7)],
    [(7.83, 51.3), (5.21, 29.3)],
    [(7.81, 88.9), (7.97, 63.2)],
    [(7.95, 68.4), (6.95, 61.8)],
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::noise::gradients::tests::{assert_tight, maximum};

    /// The lattice points near the origin, in the lengths that the window is measured in.
    fn lattice(dimensions: usize) -> Vec<Vec<f64>> {
        let indices = (0..6i32.pow(dimensions as u32)).map(|code| {
            (0..dimensions).map(|a| code / 6i32.pow(a as u32) % 6 - 2).collect::<Vec<_>>()
        });
        let place = |index: Vec<i32>| -> Vec<f64> {
            match index[..] {
                [i] => vec![i.into()],
                [i, j] => {
                    vec![f64::from(i) + 0.5 * f64::from(j & 1), f64::from(j) * 0.75f64.sqrt()]
                }
                _ => index
                    .iter()
                    .map(|i| f64::from((dimensions as i32 + 3) * i - index.iter().sum::<i32>()))
                    .collect(),
            }
        };
        indices.map(place).filter(|point| point.iter().all(|c| (c - 2.5).abs() < 8.6)).collect()
    }

    /// The most that the lattice points can add up to, scale included. `term` is what one adds,
    /// from the room that is left in its window and its squared distance.
    fn greatest_sum(dimensions: usize, window: Window, term: fn(f64, f64) -> f64) -> f64 {
        let points = lattice(dimensions);
        let side = if dimensions > 2 { 5.0 } else { 1.0 };
        let peak = maximum(dimensions, |at| {
            let term = |point: &Vec<f64>| {
                let square: f64 = point.iter().zip(at).map(|(p, a)| (p - a * side).powi(2)).sum();
                term((f64::from(window.radius_squared) - square).max(0.0), square)
            };
            points.iter().map(term).sum()
        });
        peak * f64::from(window.scale)
    }

    #[test]
    fn scales_are_the_worst_case() {
        for (dimensions, smooth) in (1..=4).flat_map(|n| [(n, false), (n, true)]) {
            let term = |room: f64, square: f64| room.powi(4) * square.sqrt();
            assert_tight(greatest_sum(dimensions, Window::of(dimensions, smooth), term), 0.999);
        }
    }

    /// A point adds w⁴ · (g · d), where w = r² − q and q = |d|². Each derivative of that is g dotted
    /// with a vector, whose greatest length over all directions depends on q alone.
    #[test]
    fn lipschitz_constants_are_the_worst_case() {
        // The vector is (w⁴ − 8w³ d dᵀ) times the direction.
        let slope = |w: f64, q: f64| w.powi(4).max((w.powi(4) - 8.0 * w.powi(3) * q).abs());
        // As the direction turns, the vector goes round an ellipse.
        let curvature = |w: f64, q: f64| {
            let across = 8.0 * w.powi(3);
            let along = 24.0 * w * w * q - across;
            q.sqrt() * ((along - across).abs() + along.abs().max(across))
        };
        for (dimensions, smooth) in (1..=4).flat_map(|n| [(n, false), (n, true)]) {
            let window = Window::of(dimensions, smooth);
            let steps = if dimensions > 2 { dimensions as f64 + 3.0 } else { 1.0 };
            let stated = LIPSCHITZ[dimensions - 1][usize::from(smooth)];
            for (stated, worst) in [
                (stated.0, steps * greatest_sum(dimensions, window, slope)),
                (stated.1, steps * steps * greatest_sum(dimensions, window, curvature)),
            ] {
                assert!(worst <= stated && stated < 1.02 * worst, "{dimensions}D: {worst}");
            }
        }
    }
}
