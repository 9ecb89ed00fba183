//! Lipschitz constants: how fast a noise can change, whichever heights and gradients its hash picks.

use super::fade::Fade;

/// More than a kernel's rounding error, as a share of the most that it can give.
pub(crate) const KERNEL_ERROR: f64 = 1e-4;

/// The greatest sizes of a noise's derivatives, where it has no period. Infinity is always safe.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lipschitz {
    /// Along one axis.
    pub slope: f64,
    /// Twice along one axis.
    pub curvature: f64,
    /// Along two different axes.
    pub mixed: f64,
    /// By the first control. Nothing bounds the slopes by the others.
    pub by_control: f64,
    /// Second derivatives that involve any control.
    pub second_by_control: f64,
}

impl Lipschitz {
    /// With no bound on derivatives by controls.
    pub(super) const fn new(slope: f64, curvature: f64, mixed: f64) -> Self {
        Self {
            slope,
            curvature,
            mixed,
            by_control: f64::INFINITY,
            second_by_control: f64::INFINITY,
        }
    }

    /// Of a blend of heights within ±1: two differ by 2 at most, and two such rises by 4.
    pub(super) fn of_heights(fade: Fade) -> Self {
        let (slope, curvature) = match fade {
            Fade::Nearest => (0.0, 0.0),
            Fade::Linear => (1.0, 0.0),
            Fade::Smoothstep => (1.5, 6.0),
            Fade::Quintic => (1.875, 10.0 / 3f64.sqrt()),
        };
        Self::new(2.0 * slope, 2.0 * curvature, 4.0 * slope * slope)
    }

    /// Of a sum of terms (r² − d²)⁴ · (g · d), whose gradients' lengths add up to `lengths`.
    ///
    /// A term is steepest at d = 0. With u = d² / r², its second derivatives are at most
    /// 24·√u·(1 − u)²·(1 + u)·r⁷·|g|, which stays below 8.6·r⁷·|g|.
    pub(super) fn of_radial(radius_squared: f64, lengths: f64) -> Self {
        let slope = lengths * radius_squared.powi(4);
        let curvature = 8.6 * slope / radius_squared.sqrt();
        Self::new(slope, curvature, curvature)
    }

    /// Of a blend of ramps whose gradients are at most `length` long.
    ///
    /// Along an axis the noise is A + s·(B − A), where s is the fade and A and B are straight lines:
    /// the near and far corners' ramps, blended along the other axes. So its slope is s′·(B − A)
    /// plus a blend of A′ and B′, and its curvature is s″·(B − A) + 2s′·(B′ − A′).
    ///
    /// A ramp is at most `length` times the distance to its corner. Under any fade, each other axis
    /// adds at most ¼ to the mean square of that distance, r² in all. So |B − A| is at most
    /// `length` · (√(t² + r²) + √((1 − t)² + r²)), which is greatest at the ends of the cell.
    pub(super) fn of_ramps(fade: Fade, dimensions: usize, length: f64) -> Self {
        let heights = Self::of_heights(fade);
        let (slope, curvature) = (heights.slope / 2.0, heights.curvature / 2.0);
        let across = (dimensions - 1) as f64 / 4.0;
        let rise = across.sqrt() + (1.0 + across).sqrt();
        Self::new(
            length * (slope * rise + 1.0),
            length * (curvature * rise + 4.0 * slope),
            // Four ramps under two fades, and two rises of the gradient under one each.
            length * (heights.mixed * (dimensions as f64).sqrt() + 4.0 * slope),
        )
    }
}
