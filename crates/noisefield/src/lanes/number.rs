//! Operators and methods for a back end's values.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

use super::{Carried, Float, Int, Lanes, Mask, Part, Table, VectorTable, each};

/// The numbers of a kernel: plain, or with slopes.
pub(crate) trait Real<L: Lanes>:
    Carried<L>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    /// Whether this is a bare [`Float`].
    const PLAIN: bool;

    /// Runs `work`: as a [`Lanes::boundary`], unless it has slopes, which must be seen to be zero.
    fn boundary<R>(work: impl FnOnce() -> R) -> R;
    /// A number that has no slope.
    fn constant(value: Float<L>) -> Self;
    /// The number without its slopes.
    fn plain(self) -> Float<L>;
    fn select(mask: Mask<L>, yes: Self, no: Self) -> Self;
    /// Its slope at 0 counts as 0.
    fn sqrt(self) -> Self;
    fn abs(self) -> Self;
    /// The larger of this and 0, passing NaN on.
    fn positive_part(self) -> Self;
    /// The same number, with `value` in place of its plain part.
    fn with_plain(self, value: Float<L>) -> Self;

    /// What a kernel should ask, since the tracer's number only knows it at run time.
    #[inline(always)]
    fn has_slopes() -> bool {
        !Self::PLAIN
    }

    /// The same number, which a shader calls `name`.
    #[inline(always)]
    fn named(self, name: &str) -> Self {
        if const { L::RECORDS } {
            L::name(Part::Float(&mut self.plain()), name, None);
        }
        self
    }

    /// The same number, which a shader calls `name_x`, say.
    #[inline(always)]
    fn named_along(self, name: &str, axis: usize) -> Self {
        if const { L::RECORDS } {
            L::name(Part::Float(&mut self.plain()), name, Some((axis, "")));
        }
        self
    }

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self::constant(Float(L::float(value)))
    }

    #[inline(always)]
    fn square(self) -> Self {
        self * self
    }

    /// max(0, self)⁴, the falloff of radial kernels.
    #[inline(always)]
    fn positive_fourth(self) -> Self {
        self.positive_part().square().square()
    }
}

impl<L: Lanes> Real<L> for Float<L> {
    const PLAIN: bool = true;

    #[inline(always)]
    fn boundary<R>(work: impl FnOnce() -> R) -> R {
        L::boundary(work)
    }

    #[inline(always)]
    fn constant(value: Self) -> Self {
        value
    }

    #[inline(always)]
    fn plain(self) -> Self {
        self
    }

    #[inline(always)]
    fn select(mask: Mask<L>, yes: Self, no: Self) -> Self {
        Self(L::select(mask.0, yes.0, no.0))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(L::sqrt(self.0))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(L::abs(self.0))
    }

    #[inline(always)]
    fn positive_part(self) -> Self {
        self.at_least(0.0)
    }

    #[inline(always)]
    fn with_plain(self, value: Self) -> Self {
        value
    }
}

/// Writes the methods that only unwrap their operands and wrap the back end's answer.
macro_rules! methods {
    ($($(#[$doc:meta])* $name:ident($($other:ident)?) -> $result:ident = $operation:ident;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub(crate) fn $name(self $(, $other: impl Into<Self>)?) -> $result<L> {
            $result(L::$operation(self.0 $(, $other.into().0)?))
        }
    )*};
}

impl<L: Lanes> Float<L> {
    methods! {
        floor() -> Float = floor;
        round() -> Float = round;
        /// Gives `other` if either is NaN.
        min(other) -> Float = min;
        /// Gives `other` if either is NaN.
        max(other) -> Float = max;
        less(other) -> Mask = less;
        less_equal(other) -> Mask = less_equal;
        equal(other) -> Mask = equal;
        to_int() -> Int = to_int;
        to_bits() -> Int = to_bits;
    }

    /// Passes NaN on.
    #[inline(always)]
    pub(crate) fn at_least(self, low: f32) -> Self {
        Self::from(low).max(self)
    }

    /// Passes NaN on.
    #[inline(always)]
    pub(crate) fn at_most(self, high: f32) -> Self {
        Self::from(high).min(self)
    }

    #[inline(always)]
    pub(crate) fn is_nan(self) -> Mask<L> {
        !self.equal(self)
    }
}

impl<L: Lanes> Int<L> {
    methods! {
        /// Signed.
        less(other) -> Mask = int_less;
        equal(other) -> Mask = int_equal;
        /// The signed number, which must fit 24 bits.
        to_float() -> Float = to_float;
        /// The float that has these bits.
        reinterpret() -> Float = from_bits;
    }

    #[inline(always)]
    pub(crate) fn splat(value: i32) -> Self {
        Self(L::int(value))
    }

    #[inline(always)]
    pub(crate) fn select(mask: Mask<L>, yes: Self, no: Self) -> Self {
        Self(L::int_select(mask.0, yes.0, no.0))
    }

    /// The same bits, with a [name](Lanes::name) for shaders.
    #[inline(always)]
    pub(crate) fn named(mut self, name: &str, axis: Option<(usize, &str)>) -> Self {
        if const { L::RECORDS } {
            L::name(Part::Int(&mut self), name, axis);
        }
        self
    }

    #[inline(always)]
    pub(crate) fn shift_right_signed(self, count: u32) -> Self {
        Self(L::shift_right_signed(self.0, count))
    }

    /// The entry of `table` that the top four bits choose.
    #[inline(always)]
    pub(crate) fn lookup(self, table: &'static Table) -> Float<L> {
        Float(L::lookup(table, self.0))
    }

    /// See [`Lanes::gather`].
    #[inline(always)]
    pub(crate) fn gather<const N: usize>(
        self,
        table: &'static VectorTable,
        first: usize,
    ) -> [Float<L>; N] {
        let components = L::gather::<N>(table, first, self.0);
        each!(|axis| Float(components[axis]))
    }

    /// The float nearest to any signed number.
    #[inline(always)]
    pub(crate) fn to_nearest_float(self) -> Float<L> {
        if const { L::RECORDS } {
            // Both parts convert exactly, and a GPU rounds a sum as a CPU does.
            self.shift_right_signed(8).to_float() * 256.0 + (self & 0xFF).to_float()
        } else {
            self.to_float()
        }
    }
}

impl<L: Lanes> Mask<L> {
    /// With `?`, ends the innermost [`Lanes::repeat`] once this holds for no lane.
    #[inline(always)]
    pub(crate) fn or_break(self) -> Option<()> {
        if L::proceed(self.0) { Some(()) } else { None }
    }

    /// 1 where this holds, else 0.
    #[inline(always)]
    pub(crate) fn to_float(self) -> Float<L> {
        Float::select(self, 1.0.into(), 0.0.into())
    }
}

impl<L: Lanes> From<f32> for Float<L> {
    #[inline(always)]
    fn from(value: f32) -> Self {
        Self(L::float(value))
    }
}

impl<L: Lanes> From<i32> for Int<L> {
    #[inline(always)]
    fn from(value: i32) -> Self {
        Self(L::int(value))
    }
}

impl<L: Lanes> From<u32> for Int<L> {
    #[inline(always)]
    fn from(value: u32) -> Self {
        Self(L::int(value as i32))
    }
}

/// Gives a type an operator, with itself and with each literal type on the right.
macro_rules! operators {
    ($($type:ident: $trait:ident::$method:ident = $operation:ident $(, $literal:ty)*;)*) => {$(
        impl<L: Lanes> $trait for $type<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(L::$operation(self.0, other.0))
            }
        }
        $(impl<L: Lanes> $trait<$literal> for $type<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: $literal) -> Self {
                Self(L::$operation(self.0, Self::from(other).0))
            }
        })*
    )*};
}

operators! {
    Float: Add::add = add, f32;
    Float: Sub::sub = sub, f32;
    Float: Mul::mul = mul, f32;
    Float: Div::div = div, f32;
    Int: Add::add = int_add, i32;
    Int: Sub::sub = int_sub, i32;
    Int: Mul::mul = int_mul, i32;
    Int: BitAnd::bitand = int_and, i32;
    Int: BitOr::bitor = int_or, i32;
    Int: BitXor::bitxor = int_xor;
    Mask: BitAnd::bitand = and;
    Mask: BitOr::bitor = or;
}

impl<L: Lanes> Neg for Float<L> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(L::neg(self.0))
    }
}

impl<L: Lanes> Not for Mask<L> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(L::not(self.0))
    }
}

impl<L: Lanes> Shl<u32> for Int<L> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        Self(L::shift_left(self.0, count))
    }
}

impl<L: Lanes> Shr<u32> for Int<L> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        Self(L::shift_right(self.0, count))
    }
}
