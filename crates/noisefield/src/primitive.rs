//! The arithmetic that every recipe lowers to, and what each operation means.

use crate::lanes::{Float, Lanes, Real, Scalar, math};

/// An operation on one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Unary {
    Neg,
    Abs,
    Floor,
    /// Ties go to even.
    Round,
    Sqrt,
    Exp,
    Log,
    Sin,
    Cos,
    Tanh,
}

/// An operation on two numbers. Comparisons give 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Binary {
    Add,
    Sub,
    Mul,
    /// A product that is 0 where either factor is, even if the other is infinite or NaN.
    MulOrZero,
    Div,
    /// The exact floored remainder.
    Mod,
    /// Passes NaN on.
    Min,
    /// Passes NaN on.
    Max,
    /// The first operand, unless a rounding error has carried it below the second. It has the first
    /// one's slope.
    AtLeast,
    /// As [`Self::AtLeast`], from above.
    AtMost,
    /// Whole exponents multiply, and take negative bases.
    Pow,
    Atan2,
    Less,
    LessEqual,
    Equal,
}

impl Unary {
    /// The result in 32 bits.
    pub(crate) fn apply(self, a: f32) -> f32 {
        self.on::<Scalar>(a.into()).0
    }

    /// The result in 32 bits, on any back end.
    #[inline(always)]
    pub(crate) fn on<L: Lanes>(self, a: Float<L>) -> Float<L> {
        match self {
            Self::Neg => -a,
            Self::Abs => a.abs(),
            Self::Floor => a.floor(),
            Self::Round => a.round(),
            Self::Sqrt => a.sqrt(),
            Self::Exp => math::exp(a),
            Self::Log => math::log(a),
            Self::Sin => math::sin(a),
            Self::Cos => math::cos(a),
            Self::Tanh => math::tanh(a),
        }
    }

    /// The result in 64 bits. `libm` gives the same bits on every platform.
    #[inline(always)]
    pub(crate) fn apply_f64(self, a: f64) -> f64 {
        match self {
            Self::Neg => -a,
            Self::Abs => a.abs(),
            Self::Floor => a.floor(),
            Self::Round => a.round_ties_even(),
            Self::Sqrt => a.sqrt(),
            Self::Exp => libm::exp(a),
            Self::Log => libm::log(a),
            Self::Sin => libm::sin(a),
            Self::Cos => libm::cos(a),
            Self::Tanh => libm::tanh(a),
        }
    }
}

impl Binary {
    /// Which operand it hands on with every bit intact, given those that are literals.
    pub(crate) fn unchanged_operand(self, a: Option<f64>, b: Option<f64>) -> Option<usize> {
        let (neutral, commutes) = match self {
            Self::Mul | Self::MulOrZero => (1f64, true),
            Self::Div => (1.0, false),
            Self::Add => (-0.0, true),
            Self::Sub => (0.0, false),
            _ => return None,
        };
        let is_neutral =
            |operand: Option<f64>| operand.map(f64::to_bits) == Some(neutral.to_bits());
        if is_neutral(b) { Some(0) } else { (commutes && is_neutral(a)).then_some(1) }
    }

    /// The result in 32 bits.
    pub(crate) fn apply(self, a: f32, b: f32) -> f32 {
        self.on::<Scalar>(a.into(), b.into()).0
    }

    /// The result in 32 bits, on any back end.
    #[inline(always)]
    pub(crate) fn on<L: Lanes>(self, a: Float<L>, b: Float<L>) -> Float<L> {
        match self {
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a * b,
            Self::MulOrZero => {
                // A product that is 0 already keeps its sign.
                let (product, has_zero) = (a * b, a.equal(0.0) | b.equal(0.0));
                Float::select(has_zero & !product.equal(0.0), 0.0.into(), product)
            }
            Self::Div => a / b,
            Self::Mod => math::modulo(a, b),
            Self::Min => Float::select(a.is_nan(), a, a.min(b)),
            Self::Max => Float::select(a.is_nan(), a, a.max(b)),
            Self::AtLeast => b.max(a),
            Self::AtMost => b.min(a),
            Self::Pow => math::pow(a, b),
            Self::Atan2 => math::atan2(a, b),
            Self::Less => a.less(b).to_float(),
            Self::LessEqual => a.less_equal(b).to_float(),
            Self::Equal => a.equal(b).to_float(),
        }
    }

    /// The result in 64 bits.
    #[inline(always)]
    pub(crate) fn apply_f64(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::MulOrZero if (a == 0.0 || b == 0.0) && a * b != 0.0 => 0.0,
            Self::Mul | Self::MulOrZero => a * b,
            Self::Div => a / b,
            Self::Mod => {
                let rest = a % b;
                rest + if rest * b < 0.0 { b } else { 0.0 }
            }
            Self::Min if a < b || a.is_nan() => a,
            Self::Max if a > b || a.is_nan() => a,
            Self::Min | Self::Max => b,
            Self::AtLeast if a < b => b,
            Self::AtMost if a > b => b,
            Self::AtLeast | Self::AtMost => a,
            Self::Pow => libm::pow(a, b),
            Self::Atan2 => libm::atan2(a, b),
            Self::Less => f64::from(a < b),
            Self::LessEqual => f64::from(a <= b),
            Self::Equal => f64::from(a == b),
        }
    }
}
