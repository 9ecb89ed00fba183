//! The number that kernels are traced with.
//!
//! It is one word, and whether it has slopes is decided as the trace runs. So each kernel is
//! compiled for the tracer only once, as a row of short calls.

use std::cell::RefCell;
use std::ops::{Add, Div, Mul, Neg, Sub};

use super::tracer::Tracer;
use crate::lanes::{Carried, Dual, Float, Lanes, Mask, Part, Real};

/// Slopes by up to four operands, of a number that itself has a slope by one. A slope that nobody
/// asked for is never recorded, so this one type serves every derivative.
pub(super) type Nested = Dual<Tracer, Dual<Tracer, Float<Tracer>, 1>, 4>;

/// A value of the code, or within [`with_slopes`] a place in [`DUALS`].
#[derive(Clone, Copy)]
pub(super) struct Number(u32);

thread_local! {
    static DUALS: RefCell<Option<Vec<Nested>>> = const { RefCell::new(None) };
}

/// Runs `work` with numbers that carry slopes.
pub(super) fn with_slopes(work: &dyn Fn() -> Number) -> Nested {
    DUALS.set(Some(Vec::new()));
    let result = work().dual();
    DUALS.set(None);
    result
}

impl Number {
    #[inline(never)]
    pub(super) fn of_dual(dual: Nested) -> Self {
        DUALS.with_borrow_mut(|duals| {
            let duals = duals.as_mut().expect("slopes are being traced");
            duals.push(dual);
            Self(duals.len() as u32 - 1)
        })
    }

    #[inline(never)]
    fn dual(self) -> Nested {
        DUALS.with_borrow(|duals| duals.as_ref().expect("slopes are being traced")[self.0 as usize])
    }

    #[inline(never)]
    fn visit(&mut self, mut visit: &mut dyn FnMut(Part<'_, Tracer>)) {
        if Self::has_slopes() {
            let mut dual = self.dual();
            dual.parts(&mut visit);
            *self = Self::of_dual(dual);
        } else {
            let mut plain = self.plain();
            plain.parts(&mut visit);
            *self = Self(plain.0);
        }
    }
}

/// Runs `$body` on what the numbers stand for.
macro_rules! lifted {
    ($($name:ident $(= $number:expr)?),* => $body:expr) => {{
        $($(let $name = $number;)?)*
        if Number::has_slopes() {
            $(let $name = $name.dual();)*
            Number::of_dual($body)
        } else {
            $(let $name = Float::<Tracer>($name.0);)*
            let result: Float<Tracer> = $body;
            Number(result.0)
        }
    }};
}

/// Writes the methods of one number and at most one other operand, which is no [`Number`].
macro_rules! forwarded {
    ($($name:ident($($other:ident: $type:ty)?)),*) => {$(
        #[inline(never)]
        fn $name(self $(, $other: $type)?) -> Self {
            lifted!(number = self => number.$name($($other)?))
        }
    )*};
}

impl Real<Tracer> for Number {
    const PLAIN: bool = false;

    forwarded! {
        sqrt(), abs(), positive_part(), with_plain(value: Float<Tracer>), square(), positive_fourth()
    }

    #[inline(never)]
    fn has_slopes() -> bool {
        DUALS.with_borrow(Option::is_some)
    }

    fn boundary<R>(work: impl FnOnce() -> R) -> R {
        Tracer::boundary(work)
    }

    #[inline(never)]
    fn constant(value: Float<Tracer>) -> Self {
        if Self::has_slopes() { Self::of_dual(Real::constant(value)) } else { Self(value.0) }
    }

    #[inline(never)]
    fn plain(self) -> Float<Tracer> {
        if Self::has_slopes() { self.dual().plain() } else { Float(self.0) }
    }

    #[inline(never)]
    fn select(mask: Mask<Tracer>, yes: Self, no: Self) -> Self {
        lifted!(yes, no => Real::select(mask, yes, no))
    }
}

impl Carried<Tracer> for Number {
    fn parts(&mut self, visit: &mut impl FnMut(Part<'_, Tracer>)) {
        self.visit(visit);
    }
}

impl Neg for Number {
    type Output = Self;

    forwarded!(neg());
}

/// Gives [`Number`] an operator, with itself and perhaps with a literal on the right.
macro_rules! operators {
    ($($trait:ident::$method:ident $(, $literal:ty)?;)*) => {$(
        impl $trait for Number {
            type Output = Self;

            #[inline(never)]
            fn $method(self, other: Self) -> Self {
                lifted!(number = self, other => number.$method(other))
            }
        }
        $(impl $trait<$literal> for Number {
            type Output = Self;

            forwarded!($method(other: $literal));
        })?
    )*};
}

operators! {
    Add::add, f32;
    Sub::sub, f32;
    Mul::mul, f32;
    Div::div;
}
