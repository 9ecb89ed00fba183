//! The back ends that run on memory, and the choice between them at run time.
//!
//! Nearly all of the crate's `unsafe` is here. An instruction set's type is private, and is
//! handed out only by [`Processor::run`], and a [`Processor`] exists only once the CPU has been
//! seen to have that set. So wherever such a type is named, its instructions are safe to run.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod backend;
#[cfg(target_arch = "x86_64")]
mod interleaved;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_arch = "x86_64")]
mod sse4;
mod strided;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;

use std::cell::Cell;

pub use backend::Backend;
pub(crate) use backend::{Job, Processor, Tier};
pub(crate) use strided::Strided;

use super::{Float, Int, Lanes, Mask, VectorTable, each};

/// The most lanes that any back end has.
pub(crate) const MAX_WIDTH: usize = 16;

/// A back end whose lanes are neighbours in memory. Memory is `Cell`s, so that a step may read and
/// write the same register.
pub(crate) trait Vector: Lanes {
    const WIDTH: usize;

    /// The first [`Self::WIDTH`] slots. Panics if there are fewer.
    fn read(slots: &[Cell<f32>]) -> Self::F;
    /// Sets the first [`Self::WIDTH`] slots. Panics if there are fewer.
    fn write(slots: &[Cell<f32>], value: Self::F);
    /// One bit a lane, the first lane lowest.
    fn bits(mask: Self::M) -> u32;

    /// The lanes of `values` that `lanes` name.
    #[inline(always)]
    fn permute(values: Self::F, lanes: Self::I) -> Self::F {
        let [from, to] = &[const { [const { Cell::new(0.0) }; MAX_WIDTH] }; 2];
        Self::write(from, values);
        Self::write(to, Self::from_bits(lanes));
        for lane in &to[..Self::WIDTH] {
            lane.set(from[lane.get().to_bits() as usize % Self::WIDTH].get());
        }
        Self::read(to)
    }

    /// For each lane, the four `values` from its index on. Panics if they are not there.
    #[inline(always)]
    fn gather_fours(values: &[f32], starts: Self::I) -> [Self::F; 4] {
        let columns = &[const { [const { Cell::new(0.0) }; MAX_WIDTH] }; 4];
        let starts = Float::<Self>(Self::from_bits(starts)).to_array();
        for (lane, start) in starts[..Self::WIDTH].iter().enumerate() {
            let four = &values[start.to_bits() as usize..][..4];
            each!(4, |k| columns[k][lane].set(four[k]));
        }
        each!(|k| Self::read(&columns[k]))
    }

    /// Sets `slots`, of which there are fewer than lanes.
    #[inline(always)]
    fn write_few(slots: &[Cell<f32>], value: Self::F) {
        const { assert!(Self::WIDTH <= 8) };
        let whole = [const { Cell::new(0.0) }; 8];
        Self::write(&whole, value);
        copy_few(slots, &whole);
    }
}

/// [`Lanes::gather`], one lane at a time.
#[inline(always)]
#[allow(dead_code, reason = "some targets have no instruction set")]
fn gather_by_lane<V: Vector, const N: usize>(
    table: &VectorTable,
    first: usize,
    index: V::I,
) -> [V::F; N] {
    let indices = Float::<V>(V::from_bits(index)).to_array();
    each!(|axis| Float::<V>::by_lane(
        |lane| table.entry(indices[lane].to_bits() as i32)[first + axis]
    )
    .0)
}

/// Copies fewer than eight slots, in steps of fixed lengths. AVX2's masked store is slower on AMD.
#[inline]
fn copy_few(to: &[Cell<f32>], from: &[Cell<f32>; 8]) {
    let mut done = 0;
    for length in [4, 2, 1] {
        if to.len() & length != 0 {
            let (to, from) = (&to[done..][..length], &from[done..][..length]);
            to.iter().zip(from).for_each(|(slot, lane)| slot.set(lane.get()));
            done += length;
        }
    }
}

impl<V: Vector> Float<V> {
    /// `value(0)` in the first lane, and so on.
    #[inline(always)]
    pub(crate) fn by_lane(value: impl Fn(usize) -> f32) -> Self {
        let lanes = [const { Cell::new(0.0) }; MAX_WIDTH];
        for (lane, slot) in lanes[..V::WIDTH].iter().enumerate() {
            slot.set(value(lane));
        }
        Self::load(&lanes, 0)
    }

    /// The lanes, and zeros after them.
    #[inline(always)]
    pub(crate) fn to_array(self) -> [f32; MAX_WIDTH] {
        let mut lanes = [0.0; MAX_WIDTH];
        self.store(Cell::from_mut(&mut lanes[..]).as_slice_of_cells(), 0);
        lanes
    }

    /// The least of the lanes, none of which is NaN.
    #[inline(always)]
    pub(crate) fn least(self) -> f32 {
        let (mut lanes, mut count) = (self.to_array(), V::WIDTH);
        while count > 1 {
            count /= 2;
            for lane in 0..count {
                let (a, b) = (lanes[lane], lanes[lane + count]);
                lanes[lane] = if a < b { a } else { b };
            }
        }
        lanes[0]
    }

    #[inline(always)]
    pub(crate) fn first(self) -> f32 {
        self.to_array()[0]
    }

    /// One lane, in all of them.
    #[inline(always)]
    pub(crate) fn lane(self, lane: usize) -> Self {
        self.to_array()[lane % MAX_WIDTH].into()
    }

    #[inline(always)]
    pub(crate) fn load(slots: &[Cell<f32>], at: usize) -> Self {
        Self(V::read(&slots[at..]))
    }

    #[inline(always)]
    pub(crate) fn store(self, slots: &[Cell<f32>], at: usize) {
        V::write(&slots[at..], self.0);
    }

    /// Stores only the first `count` lanes, or all if there are no more.
    #[inline(always)]
    pub(crate) fn store_first(self, count: usize, slots: &[Cell<f32>], at: usize) {
        if count >= V::WIDTH {
            self.store(slots, at);
        } else {
            V::write_few(&slots[at..][..count], self.0);
        }
    }
}

impl<V: Vector> Int<V> {
    #[inline(always)]
    pub(crate) fn first(self) -> i32 {
        self.reinterpret().first().to_bits() as i32
    }
}

impl<V: Vector> Mask<V> {
    /// Whether it holds in some lane.
    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        V::proceed(self.0)
    }
}

/// Starts fetching the memory at `address`, which need not be valid.
#[inline(always)]
pub(crate) fn prefetch(#[allow(unused_variables, reason = "only x86 needs it")] address: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing, and every x86-64 CPU has the instruction.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T1>(std::ptr::without_provenance(address));
    }
}

/// [`Lanes::to_int`] for one number.
#[inline(always)]
pub(super) fn truncate(value: f32) -> i32 {
    if value.abs() < -(i32::MIN as f32) {
        // SAFETY: the value is finite and fits. `as` would test that again.
        unsafe { value.to_int_unchecked() }
    } else {
        i32::MIN
    }
}

/// [`Lanes::select`] for one number, without a branch, which here would be a coin toss.
#[inline(always)]
pub(super) fn choose(mask: bool, yes: f32, no: f32) -> f32 {
    #[cfg(target_arch = "x86_64")]
    {
        // x86 has no conditional move for floats, so the compiler must not see that this is one.
        let mut ones = u32::from(mask).wrapping_neg();
        // SAFETY: there is no instruction.
        unsafe {
            std::arch::asm!("/* {0:e} */", inout(reg) ones, options(pure, nomem, nostack, preserves_flags));
        }
        f32::from_bits(no.to_bits() ^ (yes.to_bits() ^ no.to_bits()) & ones)
    }
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::select_unpredictable(mask, yes, no)
}

/// Writes an instruction set's operations, one a line.
#[allow(unused_macros, reason = "some targets have no instruction set")]
macro_rules! intrinsics {
    ($($name:ident($($operand:ident: $type:ty),*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "a few lines need no instruction")]
        fn $name($($operand: $type),*) -> $result {
            // SAFETY: the CPU has the instructions (see the folder's note), and every pointer
            // comes from a slice that was just cut to the length used.
            unsafe { $body }
        }
    )*};
}
#[allow(unused_imports, reason = "some targets have no instruction set")]
use intrinsics;

/// Writes [`Lanes::boundary`] and [`Lanes::enter`] for instructions that a build does not assume.
#[cfg(target_arch = "x86_64")]
macro_rules! with_features {
    ($features:literal) => {
        with_features!($features, boundary, inline);
        with_features!($features, enter, inline(never));
    };
    ($features:literal, $name:ident, $inline:meta) => {
        #[inline(always)]
        fn $name<R>(work: impl FnOnce() -> R) -> R {
            #[target_feature(enable = $features)]
            #[$inline]
            fn enabled<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: the CPU has these features (see the folder's note).
            unsafe { enabled(work) }
        }
    };
}
#[cfg(target_arch = "x86_64")]
use with_features;

/// A pointer to `width` slots that may be read and written.
#[inline(always)]
#[allow(dead_code, reason = "some targets have no instruction set")]
fn pointer(slots: &[Cell<f32>], width: usize) -> *mut f32 {
    slots[..width].as_ptr().cast::<f32>().cast_mut()
}
