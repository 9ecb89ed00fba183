//! Sixteen lanes on x86-64.

use std::arch::x86_64::*;
use std::cell::Cell;
use std::mem::transmute;

use super::avx2::Avx2;
use super::{Vector, intrinsics, pointer, with_features};
use crate::lanes::{Lanes, List, Table, VectorTable, each};

#[derive(Clone, Copy)]
pub(super) struct Avx512;

type F = __m512;
type I = __m512i;
type M = __mmask16;

impl Lanes for Avx512 {
    type F = F;
    type I = I;
    type M = M;

    intrinsics! {
        float(value: f32) -> F = _mm512_set1_ps(value);
        add(a: F, b: F) -> F = _mm512_add_ps(a, b);
        sub(a: F, b: F) -> F = _mm512_sub_ps(a, b);
        mul(a: F, b: F) -> F = _mm512_mul_ps(a, b);
        div(a: F, b: F) -> F = _mm512_div_ps(a, b);
        neg(a: F) -> F = _mm512_xor_ps(a, Self::float(-0.0));
        abs(a: F) -> F = _mm512_andnot_ps(Self::float(-0.0), a);
        sqrt(a: F) -> F = _mm512_sqrt_ps(a);
        floor(a: F) -> F = _mm512_roundscale_ps::<{ _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC }>(a);
        round(a: F) -> F = _mm512_roundscale_ps::<{ _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC }>(a);
        min(a: F, b: F) -> F = _mm512_min_ps(a, b);
        max(a: F, b: F) -> F = _mm512_max_ps(a, b);
        less(a: F, b: F) -> M = _mm512_cmp_ps_mask::<_CMP_LT_OQ>(a, b);
        less_equal(a: F, b: F) -> M = _mm512_cmp_ps_mask::<_CMP_LE_OQ>(a, b);
        equal(a: F, b: F) -> M = _mm512_cmp_ps_mask::<_CMP_EQ_OQ>(a, b);
        select(mask: M, yes: F, no: F) -> F = _mm512_mask_blend_ps(mask, no, yes);

        to_int(a: F) -> I = _mm512_cvttps_epi32(a);
        to_float(a: I) -> F = _mm512_cvtepi32_ps(a);
        to_bits(a: F) -> I = transmute::<F, I>(a);
        from_bits(a: I) -> F = transmute::<I, F>(a);

        int(value: i32) -> I = _mm512_set1_epi32(value);
        int_add(a: I, b: I) -> I = _mm512_add_epi32(a, b);
        int_sub(a: I, b: I) -> I = _mm512_sub_epi32(a, b);
        int_mul(a: I, b: I) -> I = _mm512_mullo_epi32(a, b);
        int_and(a: I, b: I) -> I = _mm512_and_si512(a, b);
        int_or(a: I, b: I) -> I = _mm512_or_si512(a, b);
        int_xor(a: I, b: I) -> I = _mm512_xor_si512(a, b);
        shift_left(a: I, count: u32) -> I = _mm512_sll_epi32(a, _mm_cvtsi32_si128(count as i32));
        shift_right(a: I, count: u32) -> I = _mm512_srl_epi32(a, _mm_cvtsi32_si128(count as i32));
        shift_right_signed(a: I, count: u32) -> I = _mm512_sra_epi32(a, _mm_cvtsi32_si128(count as i32));
        int_less(a: I, b: I) -> M = _mm512_cmplt_epi32_mask(a, b);
        int_equal(a: I, b: I) -> M = _mm512_cmpeq_epi32_mask(a, b);
        int_select(mask: M, yes: I, no: I) -> I = _mm512_mask_blend_epi32(mask, no, yes);

        and(a: M, b: M) -> M = a & b;
        or(a: M, b: M) -> M = a | b;
        not(a: M) -> M = !a;

        lookup(table: &'static Table, hash: I) -> F =
            _mm512_permutexvar_ps(Self::shift_right(hash, 28), _mm512_loadu_ps(table.entries.as_ptr()));
        entry(list: &'static List, round: I, stride: usize, offset: usize) -> I =
            Self::int(list.entries[_mm512_cvtsi512_si32(round) as usize * stride + offset]);
        proceed(mask: M) -> bool = Self::bits(mask) != 0;
    }

    #[inline(always)]
    fn gather<const N: usize>(table: &'static VectorTable, first: usize, index: I) -> [F; N] {
        // SAFETY: the CPU has the instructions, and AVX2's. Each load is of sixteen numbers that
        // were just cut from an array.
        unsafe {
            let Some(folded) = table.folded else {
                let low = Avx2::gather::<N>(table, first, _mm512_castsi512_si256(index));
                let high = Avx2::gather::<N>(table, first, _mm512_extracti64x4_epi64::<1>(index));
                return each!(|a| _mm512_insertf32x8::<1>(_mm512_castps256_ps512(low[a]), high[a]));
            };
            // A permutation reads only the low bits of its indices.
            let length = table.entries.len() as i32 / 16;
            let starts = _mm512_loadu_epi32(folded.starts.as_ptr());
            let start = _mm512_permutexvar_epi32(Self::shift_right(index, length.ilog2()), starts);
            let place = Self::int_or(start, Self::int_and(index, Self::int(length - 1)));
            each!(|axis| {
                let [low, high] = each!(|half| _mm512_loadu_ps(
                    folded.components[first + axis][16 * half..].as_ptr()
                ));
                _mm512_permutex2var_ps(low, place, high)
            })
        }
    }

    with_features!("avx512f,avx512dq,avx512bw,avx512vl");
}

impl Vector for Avx512 {
    const WIDTH: usize = 16;

    intrinsics! {
        read(slots: &[Cell<f32>]) -> F = _mm512_loadu_ps(pointer(slots, Self::WIDTH));
        write(slots: &[Cell<f32>], value: F) -> () = _mm512_storeu_ps(pointer(slots, Self::WIDTH), value);
        permute(values: F, lanes: I) -> F = _mm512_permutexvar_ps(lanes, values);
        bits(mask: M) -> u32 = mask.into();
        write_few(slots: &[Cell<f32>], value: F) -> () = {
            let count = slots.len().min(Self::WIDTH);
            _mm512_mask_storeu_ps(pointer(slots, count), ((1u32 << count) - 1) as M, value)
        };
    }
}
