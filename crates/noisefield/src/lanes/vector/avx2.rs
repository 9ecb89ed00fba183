//! Eight lanes on x86-64.

use std::arch::x86_64::*;
use std::cell::Cell;
use std::mem::transmute;

use super::{Vector, intrinsics, pointer, with_features};
use crate::lanes::{Lanes, List, Table, VectorTable, each, inlined};

#[derive(Clone, Copy)]
pub(super) struct Avx2;

type F = __m256;
type I = __m256i;
type M = __m256;

impl Lanes for Avx2 {
    type F = F;
    type I = I;
    type M = M;

    intrinsics! {
        float(value: f32) -> F = _mm256_set1_ps(value);
        add(a: F, b: F) -> F = _mm256_add_ps(a, b);
        sub(a: F, b: F) -> F = _mm256_sub_ps(a, b);
        mul(a: F, b: F) -> F = _mm256_mul_ps(a, b);
        div(a: F, b: F) -> F = _mm256_div_ps(a, b);
        neg(a: F) -> F = _mm256_xor_ps(a, Self::float(-0.0));
        abs(a: F) -> F = _mm256_andnot_ps(Self::float(-0.0), a);
        sqrt(a: F) -> F = _mm256_sqrt_ps(a);
        floor(a: F) -> F = _mm256_round_ps::<{ _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC }>(a);
        round(a: F) -> F = _mm256_round_ps::<{ _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC }>(a);
        min(a: F, b: F) -> F = _mm256_min_ps(a, b);
        max(a: F, b: F) -> F = _mm256_max_ps(a, b);
        less(a: F, b: F) -> M = _mm256_cmp_ps::<_CMP_LT_OQ>(a, b);
        less_equal(a: F, b: F) -> M = _mm256_cmp_ps::<_CMP_LE_OQ>(a, b);
        equal(a: F, b: F) -> M = _mm256_cmp_ps::<_CMP_EQ_OQ>(a, b);
        select(mask: M, yes: F, no: F) -> F = _mm256_blendv_ps(no, yes, mask);

        to_int(a: F) -> I = _mm256_cvttps_epi32(a);
        to_float(a: I) -> F = _mm256_cvtepi32_ps(a);
        to_bits(a: F) -> I = transmute::<F, I>(a);
        from_bits(a: I) -> F = transmute::<I, F>(a);

        int(value: i32) -> I = _mm256_set1_epi32(value);
        int_add(a: I, b: I) -> I = _mm256_add_epi32(a, b);
        int_sub(a: I, b: I) -> I = _mm256_sub_epi32(a, b);
        int_mul(a: I, b: I) -> I = _mm256_mullo_epi32(a, b);
        int_and(a: I, b: I) -> I = _mm256_and_si256(a, b);
        int_or(a: I, b: I) -> I = _mm256_or_si256(a, b);
        int_xor(a: I, b: I) -> I = _mm256_xor_si256(a, b);
        shift_left(a: I, count: u32) -> I = _mm256_sll_epi32(a, _mm_cvtsi32_si128(count as i32));
        shift_right(a: I, count: u32) -> I = _mm256_srl_epi32(a, _mm_cvtsi32_si128(count as i32));
        shift_right_signed(a: I, count: u32) -> I = _mm256_sra_epi32(a, _mm_cvtsi32_si128(count as i32));
        int_less(a: I, b: I) -> M = Self::from_bits(_mm256_cmpgt_epi32(b, a));
        int_equal(a: I, b: I) -> M = Self::from_bits(_mm256_cmpeq_epi32(a, b));
        int_select(mask: M, yes: I, no: I) -> I =
            Self::to_bits(Self::select(mask, Self::from_bits(yes), Self::from_bits(no)));

        and(a: M, b: M) -> M = _mm256_and_ps(a, b);
        or(a: M, b: M) -> M = _mm256_or_ps(a, b);
        not(a: M) -> M = _mm256_xor_ps(a, Self::from_bits(Self::int(-1)));

        lookup(table: &'static Table, hash: I) -> F = {
            let half = _mm256_loadu_ps(table.entries.as_ptr());
            let sign = Self::from_bits(Self::int_and(hash, Self::int(i32::MIN)));
            _mm256_xor_ps(_mm256_permutevar8x32_ps(half, Self::shift_right(hash, 28)), sign)
        };
        entry(list: &'static List, round: I, stride: usize, offset: usize) -> I =
            Self::int(list.entries[_mm256_cvtsi256_si32(round) as usize * stride + offset]);
        proceed(mask: M) -> bool = Self::bits(mask) != 0;
    }

    /// Loads each lane's components together, and transposes them. The gather instruction is
    /// slower on AMD, and on Intel since the fix for Downfall.
    #[inline(always)]
    fn gather<const N: usize>(table: &'static VectorTable, first: usize, index: I) -> [F; N] {
        assert!(first <= 3 && N <= 3 && first + N.next_power_of_two() <= 4);
        let offsets = Self::shift_left(Self::int_and(index, Self::int(table.mask())), 4);
        // SAFETY: the CPU has the instructions. Each offset is that of an entry, in bytes, and the
        // assertion keeps each load within its entry.
        unsafe {
            let (offsets, start) = (transmute::<I, [u32; 8]>(offsets), table.entries.as_ptr());
            // Volatile, or the compiler would extract each lane, which takes twice the work.
            let at = inlined!(|lane: usize| {
                start
                    .cast::<f32>()
                    .add(first)
                    .byte_add((&raw const offsets[lane]).read_volatile() as usize)
            });
            let components = if const { N == 1 } {
                let all =
                    _mm256_setr_ps(*at(0), *at(1), *at(2), *at(3), *at(4), *at(5), *at(6), *at(7));
                [all, all, all]
            } else if const { N == 2 } {
                let pair = inlined!(|lane: usize| at(lane).cast::<f64>().read_unaligned());
                let [low, high] = each!(|i| {
                    let lane = 2 * i;
                    _mm256_castpd_ps(_mm256_setr_pd(
                        pair(lane),
                        pair(lane + 1),
                        pair(lane + 4),
                        pair(lane + 5),
                    ))
                });
                let y = _mm256_shuffle_ps::<0b11_01_11_01>(low, high);
                [_mm256_shuffle_ps::<0b10_00_10_00>(low, high), y, y]
            } else {
                let [a, b, c, d] = each!(|lane| _mm256_loadu2_m128(at(lane + 4), at(lane)));
                let (low, high) = (_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d));
                [
                    _mm256_shuffle_ps::<0b01_00_01_00>(low, high),
                    _mm256_shuffle_ps::<0b11_10_11_10>(low, high),
                    _mm256_shuffle_ps::<0b01_00_01_00>(
                        _mm256_unpackhi_ps(a, b),
                        _mm256_unpackhi_ps(c, d),
                    ),
                ]
            };
            each!(|axis| components[axis])
        }
    }

    with_features!("avx2");
}

impl Vector for Avx2 {
    const WIDTH: usize = 8;

    intrinsics! {
        read(slots: &[Cell<f32>]) -> F = _mm256_loadu_ps(pointer(slots, Self::WIDTH));
        write(slots: &[Cell<f32>], value: F) -> () = _mm256_storeu_ps(pointer(slots, Self::WIDTH), value);
        permute(values: F, lanes: I) -> F = _mm256_permutevar8x32_ps(values, lanes);
        // Eight loads and a transpose, where the gather instruction would take 32.
        gather_fours(values: &[f32], starts: I) -> [F; 4] = {
            let starts = transmute::<I, [u32; 8]>(starts);
            let four = inlined!(|lane: usize| values[starts[lane] as usize..starts[lane] as usize + 4].as_ptr());
            let [a, b, c, d] = each!(|lane| _mm256_loadu2_m128(four(lane + 4), four(lane)));
            let (ab, cd) = (_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d));
            let (ba, dc) = (_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d));
            [
                _mm256_shuffle_ps::<0x44>(ab, cd),
                _mm256_shuffle_ps::<0xEE>(ab, cd),
                _mm256_shuffle_ps::<0x44>(ba, dc),
                _mm256_shuffle_ps::<0xEE>(ba, dc),
            ]
        };
        bits(mask: M) -> u32 = _mm256_movemask_ps(mask) as u32;
    }
}
