//! The processor's floating-point mode, for the bindings.
//!
//! Rust, and every promise of bits here, takes IEEE's defaults for granted: round to nearest, keep
//! subnormal numbers, trap nothing. Game engines, audio hosts and libraries built with `-ffast-math`
//! change them for their threads.
#![allow(unsafe_code, reason = "only assembly reads and sets the mode")]

use std::hint::black_box;

/// Runs `work` in the default mode, and then gives this thread its own back. Threads that `work`
/// starts begin in the default mode too.
#[inline]
pub fn with_default_float_mode<T>(work: impl FnOnce() -> T) -> T {
    match mode::get() {
        callers if callers & mode::CONTROLS == mode::DEFAULT => work(),
        callers => switched(callers, work),
    }
}

#[cold]
fn switched<T>(callers: mode::Bits, work: impl FnOnce() -> T) -> T {
    struct Restore(mode::Bits);
    impl Drop for Restore {
        fn drop(&mut self) {
            mode::set(self.0);
        }
    }
    let _restore = Restore(callers);
    mode::set(mode::DEFAULT);
    // The compiler would be free to move arithmetic across a change of mode.
    black_box(black_box(work)())
}

/// MXCSR, whose six lowest bits only record what has happened.
#[cfg(any(target_arch = "x86_64", all(target_arch = "x86", target_feature = "sse")))]
mod mode {
    use std::arch::asm;

    pub type Bits = u32;
    pub const CONTROLS: Bits = !0x3F;
    pub const DEFAULT: Bits = 0x1F80;

    #[inline]
    pub fn get() -> Bits {
        let mut bits = 0;
        // SAFETY: it writes only `bits`.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut bits, options(nostack, preserves_flags)) };
        bits
    }

    pub fn set(bits: Bits) {
        // SAFETY: `bits` is the mode that Rust expects, or the caller's own on the way back to it.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const bits, options(nostack)) };
    }
}

/// FPCR.
#[cfg(target_arch = "aarch64")]
mod mode {
    use std::arch::asm;

    pub type Bits = u64;
    pub const CONTROLS: Bits = !0;
    pub const DEFAULT: Bits = 0;

    #[inline]
    pub fn get() -> Bits {
        let bits;
        // SAFETY: it only reads a register.
        unsafe { asm!("mrs {}, fpcr", out(reg) bits, options(nostack, preserves_flags)) };
        bits
    }

    pub fn set(bits: Bits) {
        // SAFETY: `bits` is the mode that Rust expects, or the caller's own on the way back to it.
        unsafe { asm!("msr fpcr, {}", in(reg) bits, options(nostack)) };
    }
}

/// WebAssembly has one mode only. Other processors are left as they are.
#[cfg(not(any(
    target_arch = "x86_64",
    all(target_arch = "x86", target_feature = "sse"),
    target_arch = "aarch64"
)))]
mod mode {
    pub type Bits = u32;
    pub const CONTROLS: Bits = !0;
    pub const DEFAULT: Bits = 0;

    pub fn get() -> Bits {
        DEFAULT
    }

    pub fn set(_: Bits) {}
}
