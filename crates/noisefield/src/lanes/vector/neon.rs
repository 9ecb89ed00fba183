//! Four lanes on 64-bit ARM.

use std::arch::aarch64::*;
use std::cell::Cell;

use super::{Vector, gather_by_lane, intrinsics, pointer};
use crate::lanes::{Lanes, List, Table, VectorTable};

#[derive(Clone, Copy)]
pub(super) struct Neon;

type F = float32x4_t;
type I = int32x4_t;
type M = uint32x4_t;

impl Lanes for Neon {
    type F = F;
    type I = I;
    type M = M;

    intrinsics! {
        float(value: f32) -> F = vdupq_n_f32(value);
        add(a: F, b: F) -> F = vaddq_f32(a, b);
        sub(a: F, b: F) -> F = vsubq_f32(a, b);
        mul(a: F, b: F) -> F = vmulq_f32(a, b);
        div(a: F, b: F) -> F = vdivq_f32(a, b);
        neg(a: F) -> F = vnegq_f32(a);
        abs(a: F) -> F = vabsq_f32(a);
        sqrt(a: F) -> F = vsqrtq_f32(a);
        floor(a: F) -> F = vrndmq_f32(a);
        round(a: F) -> F = vrndnq_f32(a);
        // NEON's own minimum and maximum treat NaN and −0 differently.
        min(a: F, b: F) -> F = vbslq_f32(vcltq_f32(a, b), a, b);
        max(a: F, b: F) -> F = vbslq_f32(vcgtq_f32(a, b), a, b);
        less(a: F, b: F) -> M = vcltq_f32(a, b);
        less_equal(a: F, b: F) -> M = vcleq_f32(a, b);
        equal(a: F, b: F) -> M = vceqq_f32(a, b);
        select(mask: M, yes: F, no: F) -> F = vbslq_f32(mask, yes, no);

        to_int(a: F) -> I =
            vbslq_s32(vcaltq_f32(a, Self::float(i32::MIN as f32)), vcvtq_s32_f32(a), Self::int(i32::MIN));
        to_float(a: I) -> F = vcvtq_f32_s32(a);
        to_bits(a: F) -> I = vreinterpretq_s32_f32(a);
        from_bits(a: I) -> F = vreinterpretq_f32_s32(a);

        int(value: i32) -> I = vdupq_n_s32(value);
        int_add(a: I, b: I) -> I = vaddq_s32(a, b);
        int_sub(a: I, b: I) -> I = vsubq_s32(a, b);
        int_mul(a: I, b: I) -> I = vmulq_s32(a, b);
        int_and(a: I, b: I) -> I = vandq_s32(a, b);
        int_or(a: I, b: I) -> I = vorrq_s32(a, b);
        int_xor(a: I, b: I) -> I = veorq_s32(a, b);
        shift_left(a: I, count: u32) -> I = vshlq_s32(a, Self::int(count as i32));
        shift_right(a: I, count: u32) -> I =
            vreinterpretq_s32_u32(vshlq_u32(vreinterpretq_u32_s32(a), Self::int(-(count as i32))));
        shift_right_signed(a: I, count: u32) -> I = vshlq_s32(a, Self::int(-(count as i32)));
        int_less(a: I, b: I) -> M = vcltq_s32(a, b);
        int_equal(a: I, b: I) -> M = vceqq_s32(a, b);
        int_select(mask: M, yes: I, no: I) -> I = vbslq_s32(mask, yes, no);

        and(a: M, b: M) -> M = vandq_u32(a, b);
        or(a: M, b: M) -> M = vorrq_u32(a, b);
        not(a: M) -> M = vmvnq_u32(a);

        lookup(table: &'static Table, hash: I) -> F = {
            let bytes = vmlaq_s32(Self::int(0x0302_0100), Self::shift_right(hash, 28), Self::int(0x0404_0404));
            vreinterpretq_f32_u8(vqtbl4q_u8(vld1q_u8_x4(table.entries.as_ptr().cast()), vreinterpretq_u8_s32(bytes)))
        };
        entry(list: &'static List, round: I, stride: usize, offset: usize) -> I =
            Self::int(list.entries[vgetq_lane_s32::<0>(round) as usize * stride + offset]);
        proceed(mask: M) -> bool = vmaxvq_u32(mask) != 0;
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

impl Vector for Neon {
    const WIDTH: usize = 4;

    intrinsics! {
        read(slots: &[Cell<f32>]) -> F = vld1q_f32(pointer(slots, Self::WIDTH));
        write(slots: &[Cell<f32>], value: F) -> () = vst1q_f32(pointer(slots, Self::WIDTH), value);
        bits(mask: M) -> u32 = vaddvq_u32(vandq_u32(mask, vld1q_u32([1, 2, 4, 8].as_ptr())));
    }
}
