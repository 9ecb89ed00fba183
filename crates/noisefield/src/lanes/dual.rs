//! Dual numbers: run a kernel on them, and it gives its exact slopes along with its value.

use std::marker::PhantomData;
use std::ops::{Add, Div, Mul, Neg, Sub};

use super::{Carried, Float, Lanes, Mask, Part, Real, each, inlined};

/// The body of one operation. With nested dual numbers, it stays a call for the tracer.
macro_rules! step {
    ($body:expr $(,)?) => {{
        let work = inlined!(move || $body);
        if const { F::PLAIN } {
            L::boundary(work)
        } else if const { L::RECORDS } {
            L::enter(work)
        } else {
            work()
        }
    }};
}

/// A number and its slopes by `N` variables. Nest two for a second derivative.
///
/// A slope that is zero whatever the input is `None`. Inlining decides every such `Option`, so a
/// kernel pays only for the slopes that each of its steps really has.
#[derive(Clone, Copy)]
pub(crate) struct Dual<L, F, const N: usize> {
    pub value: F,
    pub slopes: [Option<F>; N],
    lanes: PhantomData<L>,
}

impl<L: Lanes, F: Real<L>, const N: usize> Dual<L, F, N> {
    #[inline(always)]
    pub(crate) fn new(value: F, slopes: [Option<F>; N]) -> Self {
        Self { value, slopes, lanes: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn slope(self, variable: usize) -> F {
        match self.slopes[variable] {
            Some(slope) => slope,
            None => F::splat(0.0),
        }
    }

    /// The chain rule: `value`, with each slope passed through `rule`.
    #[inline(always)]
    fn chain(self, value: F, rule: impl Fn(F) -> F) -> Self {
        Self::new(value, each!(|i| Some(rule(self.slopes[i]?))))
    }

    /// `value`, with the sums of both numbers' slopes.
    #[inline(always)]
    fn join(value: F, a: Self, b: Self) -> Self {
        let slopes = each!(|i| match (a.slopes[i], b.slopes[i]) {
            (Some(a), Some(b)) => Some(a + b),
            (only, None) | (None, only) => only,
        });
        Self::new(value, slopes)
    }

    #[inline(always)]
    fn scale_slopes(self, factor: F) -> Self {
        self.chain(self.value, inlined!(|slope| slope * factor))
    }
}

impl<L: Lanes, F: Real<L>, const N: usize> Real<L> for Dual<L, F, N> {
    const PLAIN: bool = false;

    #[inline(always)]
    fn boundary<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn constant(value: Float<L>) -> Self {
        Self::new(F::constant(value), each!(|_| None))
    }

    #[inline(always)]
    fn plain(self) -> Float<L> {
        self.value.plain()
    }

    #[inline(always)]
    fn select(mask: Mask<L>, yes: Self, no: Self) -> Self {
        step!({
            let slopes = each!(|i| match (yes.slopes[i], no.slopes[i]) {
                (None, None) => None,
                _ => Some(F::select(mask, yes.slope(i), no.slope(i))),
            });
            Self::new(F::select(mask, yes.value, no.value), slopes)
        })
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        step!({
            let root = self.value.sqrt();
            let rate = F::select(root.plain().equal(0.0), F::splat(0.0), F::splat(0.5) / root);
            Self::new(root, self.scale_slopes(rate).slopes)
        })
    }

    #[inline(always)]
    fn abs(self) -> Self {
        step!({
            let negative = self.plain().less(0.0);
            self.chain(self.value.abs(), inlined!(|slope| F::select(negative, -slope, slope)))
        })
    }

    #[inline(always)]
    fn positive_part(self) -> Self {
        step!({
            let negative = self.plain().less(0.0);
            self.chain(
                self.value.positive_part(),
                inlined!(|slope| F::select(negative, F::splat(0.0), slope)),
            )
        })
    }

    #[inline(always)]
    fn with_plain(self, value: Float<L>) -> Self {
        Self::new(self.value.with_plain(value), self.slopes)
    }

    #[inline(always)]
    fn square(self) -> Self {
        step!({ Self::new(self.value.square(), self.scale_slopes(self.value + self.value).slopes) })
    }

    #[inline(always)]
    fn positive_fourth(self) -> Self {
        step!({
            let base = self.value.positive_part();
            let square = base.square();
            Self::new(square.square(), self.scale_slopes(square * (base * 4.0)).slopes)
        })
    }
}

impl<L: Lanes, F: Real<L>, const N: usize> Carried<L> for Dual<L, F, N> {
    #[inline(always)]
    fn parts(&mut self, visit: &mut impl FnMut(Part<'_, L>)) {
        self.value.parts(visit);
        self.slopes = each!(|i| {
            let mut slope = self.slope(i);
            slope.parts(visit);
            Some(slope)
        });
    }
}

impl<L: Lanes, F: Real<L>, const N: usize> Add for Dual<L, F, N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        step!(Self::join(self.value + other.value, self, other))
    }
}

impl<L: Lanes, F: Real<L>, const N: usize> Sub for Dual<L, F, N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        step!(Self::join(self.value - other.value, self, -other))
    }
}

impl<L: Lanes, F: Real<L>, const N: usize> Mul for Dual<L, F, N> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        step!({
            let (left, right) = (self.scale_slopes(other.value), other.scale_slopes(self.value));
            Self::join(self.value * other.value, left, right)
        })
    }
}

impl<L: Lanes, F: Real<L>, const N: usize> Div for Dual<L, F, N> {
    type Output = Self;

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        step!({
            let quotient = self.value / other.value;
            Self::join(quotient, self, other.scale_slopes(-quotient))
                .scale_slopes(F::splat(1.0) / other.value)
        })
    }
}

impl<L: Lanes, F: Real<L>, const N: usize> Neg for Dual<L, F, N> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        step!(self.chain(-self.value, inlined!(|slope| -slope)))
    }
}

impl<L: Lanes, F: Real<L>, const N: usize> Add<f32> for Dual<L, F, N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: f32) -> Self {
        step!(Self::new(self.value + other, self.slopes))
    }
}

impl<L: Lanes, F: Real<L>, const N: usize> Sub<f32> for Dual<L, F, N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: f32) -> Self {
        step!(Self::new(self.value - other, self.slopes))
    }
}

impl<L: Lanes, F: Real<L>, const N: usize> Mul<f32> for Dual<L, F, N> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: f32) -> Self {
        step!(self.chain(self.value * other, inlined!(|slope| slope * other)))
    }
}

/// A value, with or without its gradient, seen as a row of floats: the value, then the slopes.
pub(crate) trait Jet<L: Lanes>: Real<L> {
    const PARTS: usize;

    /// `value`, with `slope(axis)` along each axis.
    fn assemble(value: Float<L>, slope: impl Fn(usize) -> Option<Float<L>>) -> Self;

    /// Shows `visit` each part with its index.
    fn scatter(self, visit: impl FnMut(usize, Float<L>));
}

impl<L: Lanes> Jet<L> for Float<L> {
    const PARTS: usize = 1;

    #[inline(always)]
    fn assemble(value: Self, _: impl Fn(usize) -> Option<Self>) -> Self {
        value
    }

    #[inline(always)]
    fn scatter(self, mut visit: impl FnMut(usize, Self)) {
        visit(0, self);
    }
}

impl<L: Lanes, const N: usize> Jet<L> for Dual<L, Float<L>, N> {
    const PARTS: usize = 1 + N;

    #[inline(always)]
    fn assemble(value: Float<L>, slope: impl Fn(usize) -> Option<Float<L>>) -> Self {
        Self::new(value, each!(|axis| slope(axis)))
    }

    #[inline(always)]
    fn scatter(self, mut visit: impl FnMut(usize, Float<L>)) {
        visit(0, self.value);
        each!(N, |axis| visit(1 + axis, self.slope(axis)));
    }
}
