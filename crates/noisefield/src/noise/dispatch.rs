//! From the name of a noise to its kernel's type.

use super::cellular::{Edge, Identity, Nearest, Ranked, SecondNearest, Smooth};
use super::cubic::Cubic;
use super::gabor::Gabor;
use super::reference::{SinePerlin, SineValue, XxValue};
use super::simplex::{Line, Rows, Skewed};
use super::white::White;
use super::{Feature, Kernel, Metric, Noise, Perlin, Reading, Separable, Value};

/// Something to do with a kernel. The other methods tell of structure that a grid can use.
pub(crate) trait Visitor: Sized {
    type Output;

    fn any<K: Kernel<N>, const N: usize>(self, kernel: K) -> Self::Output;

    fn separable<K: Separable<N, TAPS>, const N: usize, const TAPS: usize>(
        self,
        kernel: K,
    ) -> Self::Output {
        self.any(kernel)
    }

    /// Simplex noise in three or four dimensions.
    fn skewed<const N: usize>(self, kernel: Skewed<false>) -> Self::Output {
        self.any::<_, N>(kernel)
    }

    fn ranked<K: Ranked<N>, const N: usize>(self, kernel: K) -> Self::Output {
        self.any(kernel)
    }
}

/// What a kernel's type says of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    pub readings: [Reading; 4],
    pub has_scalar_value: bool,
    pub is_popular: bool,
    /// Whether a grid can do better than take each sample alone.
    pub has_grid_path: bool,
}

struct Describe;

impl Visitor for Describe {
    type Output = Outline;

    fn any<K: Kernel<N>, const N: usize>(self, _: K) -> Outline {
        Outline {
            readings: std::array::from_fn(K::reading),
            has_scalar_value: K::SCALAR_VALUE,
            is_popular: K::POPULAR.is_some(),
            has_grid_path: false,
        }
    }

    fn separable<K: Separable<N, TAPS>, const N: usize, const TAPS: usize>(
        self,
        kernel: K,
    ) -> Outline {
        Outline { has_grid_path: true, ..self.any(kernel) }
    }

    fn skewed<const N: usize>(self, kernel: Skewed<false>) -> Outline {
        Outline { has_grid_path: N == 3, ..self.any::<_, N>(kernel) }
    }

    fn ranked<K: Ranked<N>, const N: usize>(self, kernel: K) -> Outline {
        Outline { has_grid_path: true, ..self.any(kernel) }
    }
}

impl Noise {
    /// Hands `visitor` this noise's kernel. The catalog only allows dimensions that have one.
    pub(crate) fn visit<V: Visitor>(self, dimensions: usize, visitor: V) -> V::Output {
        match (self, dimensions) {
            (Self::Simplex { smooth, .. }, 1) => visitor.any(Line { smooth }),
            (Self::Simplex { smooth: false, turned }, 2) => visitor.separable(Rows::<2> { turned }),
            (Self::Simplex { smooth: true, turned }, 2) => visitor.separable(Rows::<4> { turned }),
            (Self::Simplex { smooth: false, turned }, 3) => visitor.skewed::<3>(Skewed { turned }),
            (Self::Simplex { smooth: false, turned }, _) => visitor.skewed::<4>(Skewed { turned }),
            (Self::Simplex { smooth: true, turned }, 3) => {
                visitor.any::<_, 3>(Skewed::<true> { turned })
            }
            (Self::Simplex { smooth: true, turned }, _) => {
                visitor.any::<_, 4>(Skewed::<true> { turned })
            }
            (Self::Gabor, 2) => visitor.any::<_, 2>(Gabor),
            (Self::Gabor, _) => visitor.any::<_, 3>(Gabor),
            (Self::XxValue(fade), 1) => visitor.any::<_, 1>(XxValue(fade)),
            (Self::XxValue(fade), 2) => visitor.any::<_, 2>(XxValue(fade)),
            (Self::XxValue(fade), _) => visitor.any::<_, 3>(XxValue(fade)),
            (Self::SineValue(fade), _) => visitor.any(SineValue(fade)),
            (Self::SinePerlin(fade), _) => visitor.any(SinePerlin(fade)),
            (_, 1) => self.visit_in::<V, 1>(visitor),
            (_, 2) => self.visit_in::<V, 2>(visitor),
            (_, 3) => self.visit_in::<V, 3>(visitor),
            (_, _) => self.visit_in::<V, 4>(visitor),
        }
    }

    pub(crate) fn outline(self, dimensions: usize) -> Outline {
        self.visit(dimensions, Describe)
    }

    /// The noises that have one kernel for every dimension.
    fn visit_in<V: Visitor, const N: usize>(self, visitor: V) -> V::Output {
        match self {
            Self::Value(fade) => visitor.separable::<_, N, 2>(Value(fade)),
            Self::Perlin(fade) => visitor.separable::<_, N, 2>(Perlin(fade)),
            Self::Cubic => visitor.separable::<_, N, 4>(Cubic),
            Self::Cellular(feature, metric) => visit_cellular::<V, N>(feature, metric, visitor),
            Self::White => visitor.any::<_, N>(White),
            Self::Simplex { .. }
            | Self::Gabor
            | Self::XxValue(_)
            | Self::SineValue(_)
            | Self::SinePerlin(_) => {
                unreachable!("`visit` has chosen their kernels")
            }
        }
    }
}

fn visit_cellular<V: Visitor, const N: usize>(
    feature: Feature,
    metric: Metric,
    visitor: V,
) -> V::Output {
    match feature {
        Feature::F1 => visitor.ranked::<_, N>(Nearest(metric)),
        Feature::F2 => visitor.ranked::<_, N>(SecondNearest { metric, less_nearest: false }),
        Feature::F2MinusF1 => visitor.ranked::<_, N>(SecondNearest { metric, less_nearest: true }),
        Feature::Edge => visitor.any::<_, N>(Edge),
        Feature::Smooth => visitor.any::<_, N>(Smooth(metric)),
        Feature::Id | Feature::CenterCell(_) | Feature::CenterPlace(_) => {
            visitor.ranked::<_, N>(Identity(feature, metric))
        }
    }
}
