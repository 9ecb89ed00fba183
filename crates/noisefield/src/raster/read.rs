//! Reading a stored grid between its texels, on any back end.
//!
//! ```text
//! along an axis:  read(i + t) = p[i] + Σ w[k](t) · (p[i + k] − p[i])
//! ```
//!
//! Linear has k = 1, and cubic (Catmull and Rom, 1974) has k = −1, 1 and 2. Rows are filtered first, and
//! then their results. As differences, flat ground and the texels themselves come out exactly. A
//! derivative is the same sum with the weights' derivatives, and without `p[i]`.

use std::ops::Range;

use crate::interval::Interval;
use crate::lanes::{Float, Int, Lanes, Real, each};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Filter {
    /// The texel at the coordinate's floor.
    Nearest,
    Linear,
    Cubic,
}

/// What lies beyond the first and last texel. A coordinate that wraps must be within its first period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Edge {
    Clamp,
    Repeat,
    Mirror,
    Zero,
    /// `f32::MIN`, the level of no water.
    Dry,
}

/// One way to read a raster. Coordinates count texels, from the centre of the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Read {
    pub filter: Filter,
    pub edges: [Edge; 2],
    /// Whether the outer texels lie on the edges, so that repeats and mirror images share them.
    pub shares_edges: bool,
    /// Whether overshoot past the least and greatest of all texels is cut off.
    pub is_limited: bool,
    /// How often it is differentiated along each axis: no more than its filter's degree.
    pub orders: [u8; 2],
}

/// A [`Read`] along one axis of a raster.
#[derive(Clone, Copy)]
pub(crate) struct Sampler {
    pub filter: Filter,
    pub edge: Edge,
    order: u8,
    size: f32,
    /// In texels, if it wraps.
    pub period: Option<f32>,
    /// The sum of a texel's index and its mirror image's.
    mirror: f32,
}

/// The four texels around a coordinate along one axis, of which the second is at its floor.
#[derive(Clone, Copy)]
pub(crate) struct Taps<L: Lanes> {
    pub indices: [Int<L>; 4],
    pub floor: Float<L>,
    /// Of the first, third and fourth. They are NaN if the coordinate is not finite.
    pub weights: [Float<L>; 3],
}

/// The cubic's weights and their derivatives, as polynomials from the highest power down.
const CUBIC: [[&[f32]; 3]; 4] = [
    [&[-0.5, 1.0, -0.5, -0.0], &[-1.5, 2.0, 0.5, -0.0], &[0.5, -0.5, -0.0, -0.0]],
    [&[-1.5, 2.0, -0.5], &[-4.5, 4.0, 0.5], &[1.5, -1.0, -0.0]],
    [&[-3.0, 2.0], &[-9.0, 4.0], &[3.0, -1.0]],
    [&[0.0, -3.0], &[0.0, -9.0], &[0.0, 3.0]],
];

#[inline(always)]
fn horner<L: Lanes>(terms: &[f32], t: Float<L>) -> Float<L> {
    let mut sum = Float::from(terms[0]);
    for &term in &terms[1..] {
        sum = sum * t + term;
    }
    sum
}

impl Filter {
    /// Which of the four [`Taps`] it uses.
    #[inline(always)]
    pub(crate) fn taps(self) -> Range<usize> {
        match self {
            Self::Nearest => 1..2,
            Self::Linear => 1..3,
            Self::Cubic => 0..4,
        }
    }
}

impl Edge {
    /// The value of all texels outside, if they have one.
    #[inline(always)]
    pub(super) fn border(self) -> Option<f32> {
        match self {
            Self::Zero => Some(0.0),
            Self::Dry => Some(f32::MIN),
            Self::Clamp | Self::Repeat | Self::Mirror => None,
        }
    }
}

impl Sampler {
    #[inline(always)]
    pub(crate) fn taps<L: Lanes>(&self, at: Float<L>) -> Taps<L> {
        // Further out nothing changes. NaN goes to the low end, and comes back through `taint`.
        let near = at.max(-3.0).min(self.period.unwrap_or(self.size) + 2.0);
        #[expect(clippy::eq_op, reason = "this is 0, or NaN for what is not finite")]
        let (floor, taint) = (near.floor(), at - at);
        let t = near - floor + taint;
        let weights = match (self.filter, self.order) {
            (Filter::Nearest, _) => [taint; 3],
            (Filter::Linear, 0) => [t; 3],
            (Filter::Linear, _) => [taint + 1.0; 3],
            (Filter::Cubic, 0) => each!(|k| horner(CUBIC[0][k], t)),
            (Filter::Cubic, order) => each!(|k| horner(CUBIC[usize::from(order)][k], t)),
        };
        Taps { indices: each!(|k| self.index(floor + (k as f32 - 1.0))), floor, weights }
    }

    #[inline(always)]
    fn index<L: Lanes>(&self, mut texel: Float<L>) -> Int<L> {
        if let Some(period) = self.period {
            texel = texel - ((texel + 0.5) * period.recip()).floor() * period;
            if self.edge == Edge::Mirror {
                texel = texel.min(Float::from(self.mirror) - texel);
            }
        }
        texel.max(0.0).min(self.size - 1.0).to_int()
    }

    /// Filters the `values` that were found at the taps.
    #[inline(always)]
    pub(crate) fn blend<L: Lanes>(&self, taps: &Taps<L>, mut values: [Float<L>; 4]) -> Float<L> {
        if let Some(border) = self.edge.border() {
            values = each!(|k| {
                let texel = taps.floor + (k as f32 - 1.0);
                Float::select(texel.less(self.size) & !texel.less(0.0), values[k], border.into())
            });
        }
        let ([a, b, c, d], [before, next, after]) = (values, taps.weights);
        let change = match self.filter {
            Filter::Nearest => next,
            Filter::Linear => next * (c - b),
            Filter::Cubic => before * (a - b) + next * (c - b) + after * (d - b),
        };
        if self.order == 0 { b + change } else { change }
    }
}

impl Read {
    /// The value, clamped at the edges.
    #[inline]
    pub(crate) fn new(filter: Filter) -> Self {
        let edges = [Edge::Clamp; 2];
        Self { filter, edges, shares_edges: false, is_limited: false, orders: [0; 2] }
    }

    /// About how many operations a sample takes.
    pub(crate) fn cost(self) -> usize {
        30 + 6 * self.filter.taps().len().pow(2)
    }

    /// Its derivative along `axis`, unless that is zero.
    pub(crate) fn slope(mut self, axis: usize) -> Option<Self> {
        self.orders[axis] += 1;
        self.is_limited = false;
        (usize::from(self.orders[axis]) < self.filter.taps().len()).then_some(self)
    }

    #[inline(always)]
    pub(crate) fn samplers(self, size: [usize; 2]) -> [Sampler; 2] {
        each!(|axis| {
            let (edge, size) = (self.edges[axis], size[axis] as f32);
            let across = (size - f32::from(self.shares_edges)).max(1.0);
            let period = match edge {
                Edge::Repeat => Some(across),
                Edge::Mirror => Some(2.0 * across),
                Edge::Clamp | Edge::Zero | Edge::Dry => None,
            };
            let mirror = 2.0 * across - f32::from(!self.shares_edges);
            Sampler { filter: self.filter, edge, order: self.orders[axis], size, period, mirror }
        })
    }

    /// The result at a point. `fetch` gives the texels of one row at those of the taps that the filter uses.
    #[inline(always)]
    pub(crate) fn at<L: Lanes>(
        self,
        [across, down]: &[Sampler; 2],
        [u, v]: [Float<L>; 2],
        limits: [Float<L>; 2],
        fetch: impl Fn(&Taps<L>, Int<L>) -> [Float<L>; 4],
    ) -> Float<L> {
        let (columns, rows) = (across.taps(u), down.taps(v));
        let mut filtered: [Float<L>; 4] = each!(|_| Float::from(0.0));
        for tap in self.filter.taps() {
            filtered[tap] = across.blend(&columns, fetch(&columns, rows.indices[tap]));
        }
        self.limit(down.blend(&rows, filtered), limits)
    }

    /// Passes NaN on.
    #[inline(always)]
    pub(crate) fn limit<L: Lanes>(self, value: Float<L>, [low, high]: [Float<L>; 2]) -> Float<L> {
        if self.is_limited { high.min(low.max(value)) } else { value }
    }

    /// What it gives, rounding included, if the texels that it meets lie in `near` and all in `all`.
    pub(crate) fn range(self, near: Interval, all: Interval) -> Interval {
        /// The greatest sum of the weights' sizes, by order.
        const GAINS: [[f64; 4]; 2] = [[1.0, 2.0, 0.0, 0.0], [1.25, 3.0, 12.0, 24.0]];
        const ROUNDING: f64 = 4e-6;
        if self.filter == Filter::Nearest {
            return near;
        }
        if near.size() > 1e35 {
            return Interval::ALL.or_nan(true);
        }
        let gains = GAINS[usize::from(self.filter == Filter::Cubic)];
        let gain = gains[usize::from(self.orders[0])] * gains[usize::from(self.orders[1])];
        let (half, error) = ((near.high - near.low) / 2.0, ROUNDING * gain * near.size());
        let range = match self.filter {
            _ if self.orders != [0; 2] => Interval::within(gain * half + error),
            // Rounding carries no blend of two texels past 0, or past 1.
            Filter::Linear => {
                let Interval { low, high, .. } = near.padded(error);
                let high = if near.low >= 0.0 && near.high <= 1.0 { high.min(1.0) } else { high };
                Interval::new(if near.low >= 0.0 { low.max(0.0) } else { low }, high)
            }
            _ => near.padded((gain - 1.0) * half + error),
        };
        (if self.is_limited { range.meet(all) } else { range }).or_nan(near.nan)
    }

    /// `texels`, and the values that lie beyond the edges.
    pub(crate) fn with_border(self, texels: Interval) -> Interval {
        let borders = self.edges.into_iter().filter_map(Edge::border);
        borders.fold(texels, |all, border| all.join(f64::from(border).into()))
    }
}
