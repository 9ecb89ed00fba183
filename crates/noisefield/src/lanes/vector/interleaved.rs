//! Two vectors as one.
//!
//! A kernel is one long chain of dependent steps, which leaves half of an AVX2 core idle. Two chains
//! side by side fill it, and share each loop's counting.

use std::cell::Cell;
use std::marker::PhantomData;

use super::Vector;
use crate::lanes::{Lanes, List, Table, VectorTable, each};

#[derive(Clone, Copy)]
pub(super) struct Interleaved<V>(PhantomData<V>);

/// Writes the operations that do the same to both halves. Operands after a `;` are shared.
macro_rules! halves {
    ($([$($name:ident)+] $operands:tt -> $result:ident;)*) => {
        $($(halves!(@one $name $operands $result);)+)*
    };
    (@one $name:ident ($($half:ident: $type:ident),* $(; $shared:ident: $plain:ty)?) $result:ident) => {
        #[inline(always)]
        fn $name($($half: Self::$type,)* $($shared: $plain)?) -> Self::$result {
            [V::$name($($half[0],)* $($shared)?), V::$name($($half[1],)* $($shared)?)]
        }
    };
}

impl<V: Vector> Lanes for Interleaved<V> {
    type F = [V::F; 2];
    type I = [V::I; 2];
    type M = [V::M; 2];

    halves! {
        [float] (; value: f32) -> F;
        [add sub mul div min max] (a: F, b: F) -> F;
        [neg abs sqrt floor round] (a: F) -> F;
        [less less_equal equal] (a: F, b: F) -> M;
        [select] (mask: M, yes: F, no: F) -> F;
        [to_int to_bits] (a: F) -> I;
        [to_float from_bits] (a: I) -> F;
        [int] (; value: i32) -> I;
        [int_add int_sub int_mul int_and int_or int_xor] (a: I, b: I) -> I;
        [shift_left shift_right shift_right_signed] (a: I; count: u32) -> I;
        [int_less int_equal] (a: I, b: I) -> M;
        [int_select] (mask: M, yes: I, no: I) -> I;
        [and or] (a: M, b: M) -> M;
        [not] (a: M) -> M;
    }

    #[inline(always)]
    fn lookup(table: &'static Table, hash: Self::I) -> Self::F {
        [V::lookup(table, hash[0]), V::lookup(table, hash[1])]
    }

    #[inline(always)]
    fn gather<const N: usize>(
        table: &'static VectorTable,
        first: usize,
        index: Self::I,
    ) -> [Self::F; N] {
        let (low, high) =
            (V::gather::<N>(table, first, index[0]), V::gather::<N>(table, first, index[1]));
        each!(|axis| [low[axis], high[axis]])
    }

    #[inline(always)]
    fn entry(list: &'static List, round: Self::I, stride: usize, offset: usize) -> Self::I {
        let entry = V::entry(list, round[0], stride, offset);
        [entry, entry]
    }

    #[inline(always)]
    fn proceed(mask: Self::M) -> bool {
        V::proceed(V::or(mask[0], mask[1]))
    }

    #[inline(always)]
    fn boundary<R>(work: impl FnOnce() -> R) -> R {
        V::boundary(work)
    }

    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        V::enter(work)
    }
}

impl<V: Vector> Vector for Interleaved<V> {
    const WIDTH: usize = 2 * V::WIDTH;

    #[inline(always)]
    fn read(slots: &[Cell<f32>]) -> Self::F {
        let (low, high) = slots[..Self::WIDTH].split_at(V::WIDTH);
        [V::read(low), V::read(high)]
    }

    #[inline(always)]
    fn write(slots: &[Cell<f32>], value: Self::F) {
        let (low, high) = slots[..Self::WIDTH].split_at(V::WIDTH);
        V::write(low, value[0]);
        V::write(high, value[1]);
    }

    #[inline(always)]
    fn bits(mask: Self::M) -> u32 {
        V::bits(mask[0]) | V::bits(mask[1]) << V::WIDTH
    }

    #[inline(always)]
    fn write_few(slots: &[Cell<f32>], value: Self::F) {
        let Some((low, high)) = slots.split_at_checked(V::WIDTH) else {
            return V::write_few(slots, value[0]);
        };
        V::write(low, value[0]);
        if !high.is_empty() {
            V::write_few(high, value[1]);
        }
    }
}
