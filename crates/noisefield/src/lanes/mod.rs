//! The arithmetic that kernels are written in. Imports nothing else of the crate.
//!
//! [`Lanes`] is a back end: one number, a SIMD register, or a tracer that records what is done to
//! it. [`Float`], [`Int`] and [`Mask`] give its values operators. [`Real`] is what a kernel is
//! generic over: a `Float`, or a [`Dual`] that carries slopes along.
//!
//! Every operation is exactly specified and none is fused, so every back end gives the same bits.
//!
//! Code over lanes is `#[inline(always)]`, and closures [`inlined!`]. It only gets vector instructions
//! once inlined into [`Lanes::enter`]; left outside, each operation would be a function call.
//! So pass a closure where a function's name or `&mut closure` would do: those go through a shim.

mod control;
mod dual;
pub(crate) mod math;
mod number;
mod scalar;
mod vector;
mod vector_table;

pub(crate) use control::{boundary, each, function, inlined, sum, written_out};
pub(crate) use dual::{Dual, Jet};
pub(crate) use number::Real;
pub(crate) use scalar::Scalar;
pub use vector::Backend;
pub(crate) use vector::{Job, MAX_WIDTH, Processor, Strided, Tier, Vector, prefetch};
pub(crate) use vector_table::{Folded, VectorTable};

/// Sixteen numbers chosen by the top four bits of a hash. The second eight are the first eight
/// negated, so a narrow register can hold half and take the sign from the top bit.
#[derive(Debug)]
pub(crate) struct Table {
    /// What a shader calls it.
    pub name: &'static str,
    pub entries: [f32; 16],
}

impl Table {
    /// `half` times `scale`, then the same negated.
    pub(crate) const fn new(name: &'static str, half: [f64; 8], scale: f64) -> Self {
        let mut entries = [0.0; 16];
        let mut index = 0;
        while index < 8 {
            entries[index] = (half[index] * scale) as f32;
            entries[index + 8] = -entries[index];
            index += 1;
        }
        Self { name, entries }
    }
}

/// Whole numbers that a loop reads, one a round.
#[derive(Debug)]
pub(crate) struct List {
    /// What a shader calls it.
    pub name: &'static str,
    pub entries: &'static [i32],
}

/// A back end that kernels run on. Kernels use it through [`Float`], [`Int`] and [`Mask`].
pub(crate) trait Lanes: Copy + 'static {
    type F: Copy;
    /// 32 bits; arithmetic wraps.
    type I: Copy;
    type M: Copy;

    /// Whether it only records operations, so that their speed does not matter.
    const RECORDS: bool = false;

    fn float(value: f32) -> Self::F;
    fn add(a: Self::F, b: Self::F) -> Self::F;
    fn sub(a: Self::F, b: Self::F) -> Self::F;
    fn mul(a: Self::F, b: Self::F) -> Self::F;
    fn div(a: Self::F, b: Self::F) -> Self::F;
    fn neg(a: Self::F) -> Self::F;
    fn abs(a: Self::F) -> Self::F;
    fn sqrt(a: Self::F) -> Self::F;
    fn floor(a: Self::F) -> Self::F;
    /// Ties go to even.
    fn round(a: Self::F) -> Self::F;
    /// `if a < b { a } else { b }`, so a NaN `b` comes through.
    fn min(a: Self::F, b: Self::F) -> Self::F;
    /// `if a > b { a } else { b }`, so a NaN `b` comes through.
    fn max(a: Self::F, b: Self::F) -> Self::F;
    fn less(a: Self::F, b: Self::F) -> Self::M;
    fn less_equal(a: Self::F, b: Self::F) -> Self::M;
    fn equal(a: Self::F, b: Self::F) -> Self::M;
    fn select(mask: Self::M, yes: Self::F, no: Self::F) -> Self::F;

    /// Truncates. What does not fit, NaN included, gives `i32::MIN`.
    fn to_int(a: Self::F) -> Self::I;
    /// Reads `a` as signed. Past 24 bits a GPU may round either way: see [`Int::to_nearest_float`].
    fn to_float(a: Self::I) -> Self::F;
    fn to_bits(a: Self::F) -> Self::I;
    fn from_bits(a: Self::I) -> Self::F;

    fn int(value: i32) -> Self::I;
    fn int_add(a: Self::I, b: Self::I) -> Self::I;
    fn int_sub(a: Self::I, b: Self::I) -> Self::I;
    fn int_mul(a: Self::I, b: Self::I) -> Self::I;
    fn int_and(a: Self::I, b: Self::I) -> Self::I;
    fn int_or(a: Self::I, b: Self::I) -> Self::I;
    fn int_xor(a: Self::I, b: Self::I) -> Self::I;
    fn shift_left(a: Self::I, count: u32) -> Self::I;
    /// Shifts zeros in.
    fn shift_right(a: Self::I, count: u32) -> Self::I;
    /// Shifts the sign in.
    fn shift_right_signed(a: Self::I, count: u32) -> Self::I;
    /// Signed.
    fn int_less(a: Self::I, b: Self::I) -> Self::M;
    fn int_equal(a: Self::I, b: Self::I) -> Self::M;
    fn int_select(mask: Self::M, yes: Self::I, no: Self::I) -> Self::I;

    fn and(a: Self::M, b: Self::M) -> Self::M;
    fn or(a: Self::M, b: Self::M) -> Self::M;
    fn not(a: Self::M) -> Self::M;

    /// The entry that the top four bits of `hash` choose.
    fn lookup(table: &'static Table, hash: Self::I) -> Self::F;

    /// `N` components, from `first` on, of the entry that the low bits of `index` choose.
    fn gather<const N: usize>(
        table: &'static VectorTable,
        first: usize,
        index: Self::I,
    ) -> [Self::F; N];

    /// The entry at `round * stride + offset`, where `round` is a loop's counter.
    fn entry(list: &'static List, round: Self::I, stride: usize, offset: usize) -> Self::I;

    /// Inside [`Lanes::repeat`], says whether the loop goes on: it ends once `mask` holds for no
    /// lane. Lanes that would have stopped may be carried along, so the remaining rounds must
    /// leave their state as it is.
    fn proceed(mask: Self::M) -> bool;

    /// The floor of `a` as a whole number, and how far `a` lies above it.
    #[inline(always)]
    fn split(a: Self::F) -> (Self::I, Self::F) {
        let floor = Self::floor(a);
        (Self::to_int(floor), Self::sub(a, floor))
    }

    /// A counted loop. `body` gets the round and the state, and gives the next state, or `None`
    /// when [`Mask::or_break`] says so.
    #[inline(always)]
    fn repeat<S: Carried<Self>>(
        rounds: u32,
        mut state: S,
        mut body: impl FnMut(Int<Self>, S) -> Option<S>,
    ) -> S {
        state.settle();
        for round in 0..rounds {
            let Some(next) = body(Int(Self::int(round as i32)), state) else { break };
            state = next;
            state.settle();
        }
        state
    }

    /// An inlining boundary: the compiler simplifies `work` once, and then inlines it wherever it is
    /// used. Without this, it would simplify every copy, and a build would take many minutes.
    #[inline]
    fn boundary<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    /// For [`function!`]: `body` of `arguments`, which have these `names`.
    fn function<A: Carried<Self>, R: Carried<Self>>(
        _name: &str,
        _names: &[&str],
        arguments: A,
        body: &dyn Fn(A) -> R,
    ) -> R {
        body(arguments)
    }

    /// Says what a shader should call `value`. With an axis, the name ends in its letter and then `end`.
    fn name(_value: Part<'_, Self>, _name: &str, _axis: Option<(usize, &str)>) {}

    /// Runs `work` as a function of its own, compiled with this back end's instructions.
    fn enter<R>(work: impl FnOnce() -> R) -> R;
}

/// An `f32` in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Float<L: Lanes>(pub L::F);

/// 32 bits in each lane, with wrapping arithmetic. `>>` shifts zeros in.
#[derive(Clone, Copy)]
pub(crate) struct Int<L: Lanes>(pub L::I);

/// A truth in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Mask<L: Lanes>(pub L::M);

/// One value in a loop's state.
pub(crate) enum Part<'a, L: Lanes> {
    Float(&'a mut Float<L>),
    Int(&'a mut Int<L>),
}

/// State that a loop carries from round to round. A tracer makes a variable of each part.
pub(crate) trait Carried<L: Lanes>: Copy {
    /// Shows `visit` every part, always the same ones in the same order.
    fn parts(&mut self, visit: &mut impl FnMut(Part<'_, L>));

    /// Gives the state the shape that it has in every round.
    #[inline(always)]
    fn settle(&mut self) {
        self.parts(&mut |_| {});
    }
}
