//! The curves that blend one side of a cell into the other.

use crate::keyword::{Keyword, word};
use crate::lanes::{Lanes, Real, boundary, function};

const WORDS: &[&str] = &["nearest", "linear", "smoothstep", "quintic"];

pub(super) const FADE: Keyword =
    word("fade", WORDS, "\"quintic\"", "The weight that blends the two sides of a cell.");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Fade {
    Nearest,
    Linear,
    /// 3t² − 2t³.
    Smoothstep,
    /// 6t⁵ − 15t⁴ + 10t³, whose curvature is zero at both ends too.
    #[default]
    Quintic,
}

impl Fade {
    /// In the order of [`FADE`]'s words.
    pub(super) const ALL: [Self; 4] =
        [Self::Nearest, Self::Linear, Self::Smoothstep, Self::Quintic];

    /// Its word, unless it is the default.
    pub(super) fn variant(self) -> &'static str {
        if self == Self::Quintic { "" } else { WORDS[self as usize] }
    }

    /// Whether a blend's slope is continuous from cell to cell.
    pub(super) fn is_smooth(self) -> bool {
        matches!(self, Self::Smoothstep | Self::Quintic)
    }

    /// The far side's weight, `t` of the way across.
    #[inline(always)]
    pub(super) fn weight<L: Lanes, F: Real<L>>(self, t: F) -> F {
        if self == Self::Quintic {
            function!(L, F, "fade", [t] => t.square() * t * (t * (t * 6.0 - 15.0) + 10.0))
        } else if self == Self::Smoothstep {
            function!(L, F, "cubic_fade", [t] => t.square() * (t * -2.0 + 3.0))
        } else if self == Self::Linear {
            t
        } else {
            // Arithmetic, not a comparison, so that NaN comes through. Times 0, the slope does too.
            boundary!(F, (t * 0.0).with_plain((t.plain() * 2.0).floor().at_most(1.0)))
        }
    }
}

#[inline(always)]
pub(super) fn lerp<L: Lanes, F: Real<L>>(a: F, b: F, t: F) -> F {
    function!(L, F, "lerp", [a, b, t] => a + t * (b - a))
}
