//! Options, comparisons, and the functions that Rust's numbers have as methods.

use super::expr::{Expr, Form, Precedence, call};

macro_rules! options {
    ($($name:ident)*) => {$(
        #[doc = concat!("This call with `", stringify!($name), "=value`.")]
        pub fn $name(self, value: impl Into<Expr>) -> Self {
            self.option(stringify!($name), value)
        }
    )*};
}

macro_rules! methods {
    ($($name:ident($($argument:ident),*))*) => {$(
        #[doc = concat!("The recipe function `", stringify!($name), "`, with this as its first argument.")]
        pub fn $name(self $(, $argument: impl Into<Expr>)*) -> Self {
            call(stringify!($name), [self $(, $argument.into())*])
        }
    )*};
}

macro_rules! comparisons {
    ($($name:ident $symbol:literal)*) => {$(
        #[doc = concat!("`self ", $symbol, " other`, as 0 or 1.")]
        pub fn $name(self, other: impl Into<Expr>) -> Self {
            self.infix($symbol, Precedence::Comparison, other)
        }
    )*};
}

impl Expr {
    options! {
        seed period fade hash smooth spin result metric jitter smoothness frequency angle anisotropy
        octaves lacunarity persistence normalize decorrelate footprint strength kind offset gain
        erosion amount height size sea rain hardness talus radius shift space rotate amplitude fractal
        rotation distance weighted_strength ping_pong_strength filter edge shared_edges
    }

    methods! {
        abs() sign() floor() ceil() round() fract() sqrt() exp() log() sin() cos() tan() asin() acos()
        tanh() length() min(other) max(other) pow(exponent) atan2(x) clamp(low, high) dot(other) cross(other)
    }

    comparisons! { lt "<" le "<=" gt ">" ge ">=" equals "==" differs "!=" }

    /// 1 where neither this nor `other` is 0, else 0.
    pub fn and(self, other: impl Into<Expr>) -> Self {
        self.infix("and", Precedence::And, other)
    }

    /// 0 where both this and `other` are 0, else 1.
    pub fn or(self, other: impl Into<Expr>) -> Self {
        self.infix("or", Precedence::Or, other)
    }

    /// The first component of a vector.
    pub fn x(self) -> Self {
        Self::new(Form::Pick('x'), [self])
    }

    /// The second component of a vector.
    pub fn y(self) -> Self {
        Self::new(Form::Pick('y'), [self])
    }

    /// The third component of a vector.
    pub fn z(self) -> Self {
        Self::new(Form::Pick('z'), [self])
    }

    /// The fourth component of a vector.
    pub fn w(self) -> Self {
        Self::new(Form::Pick('w'), [self])
    }
}
