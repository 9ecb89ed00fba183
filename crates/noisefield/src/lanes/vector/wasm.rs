//! Four lanes on WebAssembly.

use std::arch::wasm32::*;
use std::cell::Cell;

use super::{Vector, gather_by_lane, intrinsics, pointer};
use crate::lanes::{Lanes, List, Table, VectorTable};

#[derive(Clone, Copy)]
pub(super) struct Wasm;

type V = v128;

/// The places of the four bytes of each lane that `lanes` name, since only bytes can be swizzled.
#[inline(always)]
fn bytes_of(lanes: V) -> V {
    i32x4_add(i32x4_mul(lanes, i32x4_splat(0x0404_0404)), i32x4_splat(0x0302_0100))
}

impl Lanes for Wasm {
    type F = V;
    type I = V;
    type M = V;

    intrinsics! {
        float(value: f32) -> V = f32x4_splat(value);
        add(a: V, b: V) -> V = f32x4_add(a, b);
        sub(a: V, b: V) -> V = f32x4_sub(a, b);
        mul(a: V, b: V) -> V = f32x4_mul(a, b);
        div(a: V, b: V) -> V = f32x4_div(a, b);
        neg(a: V) -> V = f32x4_neg(a);
        abs(a: V) -> V = f32x4_abs(a);
        sqrt(a: V) -> V = f32x4_sqrt(a);
        floor(a: V) -> V = f32x4_floor(a);
        round(a: V) -> V = f32x4_nearest(a);
        // These give their first operand on a tie or NaN.
        min(a: V, b: V) -> V = f32x4_pmin(b, a);
        max(a: V, b: V) -> V = f32x4_pmax(b, a);
        less(a: V, b: V) -> V = f32x4_lt(a, b);
        less_equal(a: V, b: V) -> V = f32x4_le(a, b);
        equal(a: V, b: V) -> V = f32x4_eq(a, b);
        select(mask: V, yes: V, no: V) -> V = v128_bitselect(yes, no, mask);

        to_int(a: V) -> V = {
            let fits = f32x4_lt(f32x4_abs(a), Self::float(-(i32::MIN as f32)));
            v128_bitselect(i32x4_trunc_sat_f32x4(a), Self::int(i32::MIN), fits)
        };
        to_float(a: V) -> V = f32x4_convert_i32x4(a);
        to_bits(a: V) -> V = a;
        from_bits(a: V) -> V = a;

        int(value: i32) -> V = i32x4_splat(value);
        int_add(a: V, b: V) -> V = i32x4_add(a, b);
        int_sub(a: V, b: V) -> V = i32x4_sub(a, b);
        int_mul(a: V, b: V) -> V = i32x4_mul(a, b);
        int_and(a: V, b: V) -> V = v128_and(a, b);
        int_or(a: V, b: V) -> V = v128_or(a, b);
        int_xor(a: V, b: V) -> V = v128_xor(a, b);
        shift_left(a: V, count: u32) -> V = i32x4_shl(a, count);
        shift_right(a: V, count: u32) -> V = u32x4_shr(a, count);
        shift_right_signed(a: V, count: u32) -> V = i32x4_shr(a, count);
        int_less(a: V, b: V) -> V = i32x4_lt(a, b);
        int_equal(a: V, b: V) -> V = i32x4_eq(a, b);
        int_select(mask: V, yes: V, no: V) -> V = v128_bitselect(yes, no, mask);

        and(a: V, b: V) -> V = v128_and(a, b);
        or(a: V, b: V) -> V = v128_or(a, b);
        not(a: V) -> V = v128_not(a);

        lookup(table: &'static Table, hash: V) -> V = {
            // A byte index past the register gives 0, so each half answers only for itself.
            let index = v128_and(u32x4_shr(hash, 28), Self::int(7));
            let bytes = bytes_of(index);
            let low = i8x16_swizzle(v128_load(table.entries[..4].as_ptr().cast()), bytes);
            let high = i8x16_swizzle(v128_load(table.entries[4..].as_ptr().cast()), v128_xor(bytes, u8x16_splat(16)));
            v128_xor(v128_or(low, high), v128_and(hash, Self::int(i32::MIN)))
        };
        entry(list: &'static List, round: V, stride: usize, offset: usize) -> V =
            Self::int(list.entries[i32x4_extract_lane::<0>(round) as usize * stride + offset]);
        proceed(mask: V) -> bool = v128_any_true(mask);
    }

    #[inline(always)]
    fn gather<const N: usize>(
        table: &'static VectorTable,
        first: usize,
        index: Self::I,
    ) -> [Self::F; N] {
        gather_by_lane::<Self, N>(table, first, index)
    }

    #[inline(never)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}

impl Vector for Wasm {
    const WIDTH: usize = 4;

    intrinsics! {
        read(slots: &[Cell<f32>]) -> V = v128_load(pointer(slots, Self::WIDTH).cast());
        write(slots: &[Cell<f32>], value: V) -> () = v128_store(pointer(slots, Self::WIDTH).cast(), value);
        bits(mask: V) -> u32 = i32x4_bitmask(mask).into();
        permute(values: V, lanes: V) -> V = i8x16_swizzle(values, bytes_of(v128_and(lanes, Self::int(3))));
    }
}
