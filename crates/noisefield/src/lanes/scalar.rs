//! One lane: the plain statement of what every other back end must compute.

use std::cell::Cell;
use std::hint::select_unpredictable;

use super::{Lanes, List, Table, Vector, VectorTable, each};

/// A back end of one lane, which runs anywhere.
#[derive(Clone, Copy)]
pub(crate) struct Scalar;

/// From here on, every `f32` is whole.
const WHOLE: f32 = (1 << 23) as f32;

/// Whether `a` is small, and `f32::floor` is a library call.
#[inline(always)]
fn has_quicker_floor(a: f32) -> bool {
    cfg!(all(target_arch = "x86_64", not(target_feature = "sse4.1"))) && a.abs() < WHOLE / 2.0
}

/// Writes a back end's operations, one a line.
macro_rules! operations {
    ($($name:ident($($operand:ident: $type:ty),*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($($operand: $type),*) -> $result {
            $body
        }
    )*};
}

impl Lanes for Scalar {
    type F = f32;
    type I = i32;
    type M = bool;

    operations! {
        float(value: f32) -> f32 = value;
        add(a: f32, b: f32) -> f32 = a + b;
        sub(a: f32, b: f32) -> f32 = a - b;
        mul(a: f32, b: f32) -> f32 = a * b;
        div(a: f32, b: f32) -> f32 = a / b;
        neg(a: f32) -> f32 = -a;
        abs(a: f32) -> f32 = a.abs();
        sqrt(a: f32) -> f32 = a.sqrt();
        round(a: f32) -> f32 = if a.abs() < WHOLE { (a.abs() + WHOLE - WHOLE).copysign(a) } else { a };
        min(a: f32, b: f32) -> f32 = if a < b { a } else { b };
        max(a: f32, b: f32) -> f32 = if a > b { a } else { b };
        less(a: f32, b: f32) -> bool = a < b;
        less_equal(a: f32, b: f32) -> bool = a <= b;
        equal(a: f32, b: f32) -> bool = a == b;
        select(mask: bool, yes: f32, no: f32) -> f32 = super::vector::choose(mask, yes, no);

        to_int(a: f32) -> i32 = super::vector::truncate(a);
        to_float(a: i32) -> f32 = a as f32;
        to_bits(a: f32) -> i32 = a.to_bits() as i32;
        from_bits(a: i32) -> f32 = f32::from_bits(a as u32);

        int(value: i32) -> i32 = value;
        int_add(a: i32, b: i32) -> i32 = a.wrapping_add(b);
        int_sub(a: i32, b: i32) -> i32 = a.wrapping_sub(b);
        int_mul(a: i32, b: i32) -> i32 = a.wrapping_mul(b);
        int_and(a: i32, b: i32) -> i32 = a & b;
        int_or(a: i32, b: i32) -> i32 = a | b;
        int_xor(a: i32, b: i32) -> i32 = a ^ b;
        shift_left(a: i32, count: u32) -> i32 = a << count;
        shift_right(a: i32, count: u32) -> i32 = (a as u32 >> count) as i32;
        shift_right_signed(a: i32, count: u32) -> i32 = a >> count;
        int_less(a: i32, b: i32) -> bool = a < b;
        int_equal(a: i32, b: i32) -> bool = a == b;
        int_select(mask: bool, yes: i32, no: i32) -> i32 = select_unpredictable(mask, yes, no);

        and(a: bool, b: bool) -> bool = a & b;
        or(a: bool, b: bool) -> bool = a | b;
        not(a: bool) -> bool = !a;

        lookup(table: &'static Table, hash: i32) -> f32 = table.entries[(hash as u32 >> 28) as usize];
        entry(list: &'static List, round: i32, stride: usize, offset: usize) -> i32 =
            list.entries[round as usize * stride + offset];
        proceed(mask: bool) -> bool = mask;
    }

    #[inline(always)]
    fn gather<const N: usize>(table: &'static VectorTable, first: usize, index: i32) -> [f32; N] {
        each!(|axis| table.entry(index)[first + axis])
    }

    #[inline(always)]
    fn floor(a: f32) -> f32 {
        if !has_quicker_floor(a) {
            return a.floor();
        }
        let nearest = a + 1.5 * WHOLE - 1.5 * WHOLE;
        (nearest - if a < nearest { 1.0 } else { 0.0 }).copysign(a)
    }

    #[inline(always)]
    fn split(a: f32) -> (i32, f32) {
        if !has_quicker_floor(a) {
            return (Self::to_int(a.floor()), a - a.floor());
        }
        let truncated = Self::to_int(a);
        let floor = truncated - i32::from(a < truncated as f32);
        // −0 less its own floor is 0.
        (floor, (a + 0.0) - floor as f32)
    }

    #[inline(never)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}

impl Vector for Scalar {
    const WIDTH: usize = 1;

    operations! {
        read(slots: &[Cell<f32>]) -> f32 = slots[0].get();
        write(slots: &[Cell<f32>], value: f32) -> () = slots[0].set(value);
        bits(mask: bool) -> u32 = mask.into();
    }
}
