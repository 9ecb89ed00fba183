//! Four lanes on x86-64.

use std::arch::x86_64::*;
use std::cell::Cell;
use std::mem::transmute;

use super::{Vector, gather_by_lane, intrinsics, pointer, with_features};
use crate::lanes::{Lanes, List, Table, VectorTable};

#[derive(Clone, Copy)]
pub(super) struct Sse4;

type F = __m128;
type I = __m128i;
type M = __m128;

impl Lanes for Sse4 {
    type F = F;
    type I = I;
    type M = M;

    intrinsics! {
        float(value: f32) -> F = _mm_set1_ps(value);
        add(a: F, b: F) -> F = _mm_add_ps(a, b);
        sub(a: F, b: F) -> F = _mm_sub_ps(a, b);
        mul(a: F, b: F) -> F = _mm_mul_ps(a, b);
        div(a: F, b: F) -> F = _mm_div_ps(a, b);
        neg(a: F) -> F = _mm_xor_ps(a, Self::float(-0.0));
        abs(a: F) -> F = _mm_andnot_ps(Self::float(-0.0), a);
        sqrt(a: F) -> F = _mm_sqrt_ps(a);
        floor(a: F) -> F = _mm_round_ps::<{ _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC }>(a);
        round(a: F) -> F = _mm_round_ps::<{ _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC }>(a);
        min(a: F, b: F) -> F = _mm_min_ps(a, b);
        max(a: F, b: F) -> F = _mm_max_ps(a, b);
        less(a: F, b: F) -> M = _mm_cmplt_ps(a, b);
        less_equal(a: F, b: F) -> M = _mm_cmple_ps(a, b);
        equal(a: F, b: F) -> M = _mm_cmpeq_ps(a, b);
        select(mask: M, yes: F, no: F) -> F = _mm_blendv_ps(no, yes, mask);

        to_int(a: F) -> I = _mm_cvttps_epi32(a);
        to_float(a: I) -> F = _mm_cvtepi32_ps(a);
        to_bits(a: F) -> I = transmute::<F, I>(a);
        from_bits(a: I) -> F = transmute::<I, F>(a);

        int(value: i32) -> I = _mm_set1_epi32(value);
        int_add(a: I, b: I) -> I = _mm_add_epi32(a, b);
        int_sub(a: I, b: I) -> I = _mm_sub_epi32(a, b);
        int_mul(a: I, b: I) -> I = _mm_mullo_epi32(a, b);
        int_and(a: I, b: I) -> I = _mm_and_si128(a, b);
        int_or(a: I, b: I) -> I = _mm_or_si128(a, b);
        int_xor(a: I, b: I) -> I = _mm_xor_si128(a, b);
        shift_left(a: I, count: u32) -> I = _mm_sll_epi32(a, _mm_cvtsi32_si128(count as i32));
        shift_right(a: I, count: u32) -> I = _mm_srl_epi32(a, _mm_cvtsi32_si128(count as i32));
        shift_right_signed(a: I, count: u32) -> I = _mm_sra_epi32(a, _mm_cvtsi32_si128(count as i32));
        int_less(a: I, b: I) -> M = Self::from_bits(_mm_cmpgt_epi32(b, a));
        int_equal(a: I, b: I) -> M = Self::from_bits(_mm_cmpeq_epi32(a, b));
        int_select(mask: M, yes: I, no: I) -> I =
            Self::to_bits(Self::select(mask, Self::from_bits(yes), Self::from_bits(no)));

        and(a: M, b: M) -> M = _mm_and_ps(a, b);
        or(a: M, b: M) -> M = _mm_or_ps(a, b);
        not(a: M) -> M = _mm_xor_ps(a, Self::from_bits(Self::int(-1)));

        lookup(table: &'static Table, hash: I) -> F = {
            // Bits 28 and 29 pick four bytes of a register, bit 30 the register, bit 31 the sign.
            let first_byte = Self::int_and(Self::shift_right(hash, 26), Self::int(0b1100));
            let copy = _mm_setr_epi32(0, 0x0404_0404, 0x0808_0808, 0x0C0C_0C0C);
            let bytes = Self::int_or(_mm_shuffle_epi8(first_byte, copy), Self::int(0x0302_0100));
            let low = _mm_shuffle_epi8(_mm_loadu_si128(table.entries[..4].as_ptr().cast()), bytes);
            let high = _mm_shuffle_epi8(_mm_loadu_si128(table.entries[4..].as_ptr().cast()), bytes);
            let entry = Self::int_select(Self::from_bits(Self::shift_left(hash, 1)), high, low);
            Self::from_bits(Self::int_xor(entry, Self::int_and(hash, Self::int(i32::MIN))))
        };
        entry(list: &'static List, round: I, stride: usize, offset: usize) -> I =
            Self::int(list.entries[_mm_cvtsi128_si32(round) as usize * stride + offset]);
        proceed(mask: M) -> bool = Self::bits(mask) != 0;
    }

    #[inline(always)]
    fn gather<const N: usize>(
        table: &'static VectorTable,
        first: usize,
        index: Self::I,
    ) -> [Self::F; N] {
        gather_by_lane::<Self, N>(table, first, index)
    }

    with_features!("sse4.1");
}

impl Vector for Sse4 {
    const WIDTH: usize = 4;

    intrinsics! {
        read(slots: &[Cell<f32>]) -> F = _mm_loadu_ps(pointer(slots, Self::WIDTH));
        write(slots: &[Cell<f32>], value: F) -> () = _mm_storeu_ps(pointer(slots, Self::WIDTH), value);
        bits(mask: M) -> u32 = _mm_movemask_ps(mask) as u32;
    }
}
