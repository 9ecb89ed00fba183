//! Loops over lanes: state that a counted loop carries, and short loops written out.

use std::mem::MaybeUninit;
use std::ops::Add;

use super::{Carried, Float, Int, Lanes, Part};

/// Marks a closure `#[inline(always)]`, which Rust allows only on an argument or at the end of a block.
macro_rules! inlined {
    ($closure:expr) => {{
        #[inline(always)]
        $closure
    }};
}
pub(crate) use inlined;

/// `each!(|i| …)` is an array of up to four items, and `each!(N, |i| …)` a loop of as many rounds.
macro_rules! each {
    (|$index:pat_param| $item:expr) => {
        $crate::lanes::written_out($crate::lanes::inlined!(|$index| $item))
    };
    ($rounds:tt, |$index:pat_param| $body:expr) => {
        _ = $crate::lanes::written_out::<(), $rounds>($crate::lanes::inlined!(|$index| $body))
    };
}
pub(crate) use each;

/// An expression behind a [`Lanes::boundary`].
macro_rules! boundary {
    ($lanes:ty, $body:expr) => {
        <$lanes>::boundary($crate::lanes::inlined!(move || $body))
    };
}
pub(crate) use boundary;

/// `function!(L, F, "lerp", [low, high, weight] => …)` is a [`boundary!`] of `F` that an exported
/// shader has as a function of that name. The expression may read no other lanes than those arguments.
macro_rules! function {
    ($lanes:ty, $number:ty, $name:expr, [$($argument:ident),+] => $body:expr) => {
        if const { <$lanes>::RECORDS } {
            let names = [$(stringify!($argument)),+];
            <$lanes>::function($name, &names, [$($argument),+], &|[$($argument),+]| $body)
        } else {
            $crate::lanes::boundary!($number, $body)
        }
    };
}
pub(crate) use function;

/// `[item(0), item(1), …]` for up to four items, as straight-line code.
///
/// `array::from_fn` and even `[first; N]` begin as loops. Those keep every value in memory until
/// they are unrolled, which doubles the time of a build and may lose the vector instructions.
#[inline(always)]
#[expect(unsafe_code, reason = "no safe way to make an array of any length is free of loops")]
pub(crate) fn written_out<T: Copy, const N: usize>(mut item: impl FnMut(usize) -> T) -> [T; N] {
    const { assert!(1 <= N && N <= 4) };
    let mut items = MaybeUninit::<[T; N]>::uninit();
    let first = items.as_mut_ptr().cast::<T>();
    // SAFETY: each of the N items is written, and nothing beyond them.
    unsafe {
        *first = item(0);
        if const { N > 1 } {
            *first.add(1) = item(1);
        }
        if const { N > 2 } {
            *first.add(2) = item(2);
        }
        if const { N > 3 } {
            *first.add(3) = item(3);
        }
        items.assume_init()
    }
}

/// `(items[0] + items[1]) + …`, from the left.
#[inline(always)]
pub(crate) fn sum<T: Copy + Add<Output = T>, const N: usize>(items: [T; N]) -> T {
    let mut total = items[0];
    if const { N > 1 } {
        total = total + items[1];
    }
    if const { N > 2 } {
        total = total + items[2];
    }
    if const { N > 3 } {
        total = total + items[3];
    }
    total
}

impl<L: Lanes> Carried<L> for Float<L> {
    #[inline(always)]
    fn parts(&mut self, visit: &mut impl FnMut(Part<'_, L>)) {
        visit(Part::Float(self));
    }
}

impl<L: Lanes> Carried<L> for Int<L> {
    #[inline(always)]
    fn parts(&mut self, visit: &mut impl FnMut(Part<'_, L>)) {
        visit(Part::Int(self));
    }
}

impl<L: Lanes, A: Carried<L>, B: Carried<L>> Carried<L> for (A, B) {
    #[inline(always)]
    fn parts(&mut self, visit: &mut impl FnMut(Part<'_, L>)) {
        self.0.parts(visit);
        self.1.parts(visit);
    }
}

impl<L: Lanes, T: Carried<L>, const N: usize> Carried<L> for [T; N] {
    #[inline(always)]
    fn parts(&mut self, visit: &mut impl FnMut(Part<'_, L>)) {
        each!(N, |index| self[index].parts(visit));
    }
}
