//! Rust's operators and literals, as expressions.

use std::fmt::Debug;
use std::ops::{Add, Div, Mul, Neg, Not, Rem, Sub};

use super::expr::{Expr, Form, Precedence};

impl Expr {
    pub(super) fn infix(
        self,
        symbol: &'static str,
        precedence: Precedence,
        right: impl Into<Expr>,
    ) -> Self {
        Self::new(Form::Infix(symbol, precedence), [self, right.into()])
    }
}

/// Gives an operator to an expression on the left, and to a number with an expression on its right.
macro_rules! operator {
    ($($operator:tt),*) => {
        operator!(@one $($operator)* [T] Expr, T);
        operator!(@one $($operator)* [T] &Expr, T);
        operator!(@one $($operator)* [] f64, Expr);
        operator!(@one $($operator)* [] f64, &Expr);
    };
    (@one $Trait:tt $method:tt $symbol:tt $precedence:tt [$($T:ident)?] $Left:ty, $Right:ty) => {
        impl<$($T: Into<Expr>)?> $Trait<$Right> for $Left {
            type Output = Expr;

            fn $method(self, right: $Right) -> Expr {
                Expr::from(self).infix($symbol, Precedence::$precedence, right)
            }
        }
    };
}

operator!(Add, add, "+", Sum);
operator!(Sub, sub, "-", Sum);
operator!(Mul, mul, "*", Product);
operator!(Div, div, "/", Product);
operator!(Rem, rem, "%", Product);

impl Neg for Expr {
    type Output = Expr;

    fn neg(self) -> Expr {
        Expr::new(Form::Negate, [self])
    }
}

impl Neg for &Expr {
    type Output = Expr;

    fn neg(self) -> Expr {
        -self.clone()
    }
}

/// The recipe's `not`. It prints as `== 0`, which no stage's name can hide.
impl Not for Expr {
    type Output = Expr;

    fn not(self) -> Expr {
        self.equals(0)
    }
}

impl From<&Expr> for Expr {
    fn from(expression: &Expr) -> Self {
        expression.clone()
    }
}

/// `value`, whose size has the shortest digits that `size` prints.
fn number(value: f64, size: impl Debug) -> Expr {
    let size = match value {
        _ if value.is_nan() => return Expr::atom("0") / 0,
        _ if value.is_infinite() => Expr::atom("1") / 0,
        _ => Expr::atom(format!("{size:?}").trim_end_matches(".0")),
    };
    if value.is_sign_negative() { -size } else { size }
}

impl From<f64> for Expr {
    fn from(value: f64) -> Self {
        number(value, value.abs())
    }
}

impl From<f32> for Expr {
    fn from(value: f32) -> Self {
        number(value.into(), value.abs())
    }
}

impl From<i32> for Expr {
    fn from(value: i32) -> Self {
        f64::from(value).into()
    }
}

impl From<u32> for Expr {
    fn from(value: u32) -> Self {
        f64::from(value).into()
    }
}

impl From<bool> for Expr {
    fn from(value: bool) -> Self {
        Self::atom(value.to_string())
    }
}

impl From<&str> for Expr {
    fn from(word: &str) -> Self {
        if word.contains(['"', '\n', '\r']) {
            return Self::invalid(format!("{word:?} is neither a word nor a colour"));
        }
        Self::atom(format!("\"{word}\""))
    }
}
