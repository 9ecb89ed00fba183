//! Ways to measure distance.
//!
//! A search compares *reduced* distances, which keep the order of true ones and are cheaper: the
//! Euclidean one is the square.

use crate::lanes::{Lanes, Real, boundary, each};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Metric {
    #[default]
    Euclidean,
    Manhattan,
    Chebyshev,
}

impl Metric {
    /// One axis's share of a reduced distance.
    #[inline(always)]
    pub(crate) fn of_axis<L: Lanes, F: Real<L>>(self, offset: F) -> F {
        boundary!(F, if self == Self::Euclidean { offset.square() } else { offset.abs() })
    }

    /// Puts two shares together. Axes join from the last to the first.
    #[inline(always)]
    pub(crate) fn join<L: Lanes, F: Real<L>>(self, share: F, rest: F) -> F {
        boundary!(
            F,
            if self == Self::Chebyshev {
                F::select(rest.plain().less(share.plain()), share, rest)
            } else {
                share + rest
            }
        )
    }

    #[inline(always)]
    pub(crate) fn reduced<L: Lanes, F: Real<L>, const N: usize>(self, offsets: [F; N]) -> F {
        let mut reduced = self.of_axis(offsets[N - 1]);
        each!(N, |done| {
            if done > 0 {
                reduced = self.join(self.of_axis(offsets[N - 1 - done]), reduced);
            }
        });
        reduced
    }

    #[inline(always)]
    pub(super) fn distance<L: Lanes, F: Real<L>>(self, reduced: F) -> F {
        if self == Self::Euclidean { reduced.sqrt() } else { reduced }
    }

    /// The length of a vector with no negative component.
    pub(crate) fn length(self, components: impl Iterator<Item = f64>) -> f64 {
        match self {
            Self::Euclidean => components.map(|each| each * each).sum::<f64>().sqrt(),
            Self::Manhattan => components.sum(),
            Self::Chebyshev => components.fold(0.0, f64::max),
        }
    }
}
