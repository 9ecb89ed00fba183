//! Which instruction sets this CPU has, and running a job on one of them.

use std::fmt;

use super::Vector;
use crate::lanes::{Lanes, Scalar, inlined};

/// An instruction set that fields are evaluated with. All give the same bits.
///
/// ```
/// use noisefield::Backend;
///
/// assert_eq!(Backend::available().next(), Some(Backend::best()));
/// assert_eq!(Backend::available().last(), Some(Backend::Scalar));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// One sample at a time, on any CPU.
    Scalar,
    /// Four at a time, on x86-64 with SSE4.1.
    Sse4,
    /// Eight at a time, on x86-64 with AVX2.
    Avx2,
    /// Sixteen at a time, on x86-64 with AVX-512 F, DQ, BW and VL.
    Avx512,
    /// Four at a time, on 64-bit ARM.
    Neon,
    /// Four at a time, on WebAssembly built with `simd128`.
    Wasm,
}

impl Backend {
    /// The back ends that work on this computer, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Avx512, Self::Avx2, Self::Sse4, Self::Neon, Self::Wasm, Self::Scalar]
            .into_iter()
            .filter(|backend| backend.is_available())
    }

    /// The fastest back end that works on this computer.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self::Scalar)
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Sse4 => "sse4",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            Self::Wasm => "wasm",
        }
    }

    #[inline]
    pub(crate) fn is_available(self) -> bool {
        match self {
            Self::Scalar => true,
            #[cfg(target_arch = "x86_64")]
            Self::Sse4 => is_x86_feature_detected!("sse4.1"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => is_x86_feature_detected!("avx2"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => {
                is_x86_feature_detected!("avx2")
                    && is_x86_feature_detected!("avx512f")
                    && is_x86_feature_detected!("avx512dq")
                    && is_x86_feature_detected!("avx512bw")
                    && is_x86_feature_detected!("avx512vl")
            }
            Self::Neon => cfg!(all(target_arch = "aarch64", target_feature = "neon")),
            Self::Wasm => cfg!(all(target_arch = "wasm32", target_feature = "simd128")),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Sse4 | Self::Avx2 | Self::Avx512 => false,
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Which back ends a job is compiled for. Each copy adds to the time of every user's build.
#[derive(Clone, Copy)]
pub(crate) enum Tier {
    /// All of them.
    Common,
    /// SSE4 leaves it to the scalar back end.
    Uncommon,
    /// AVX-512 also leaves it to AVX2.
    Rare,
}

/// Work that can run on any back end. Mark `run` `#[inline(always)]`.
pub(crate) trait Job {
    type Output;

    #[allow(dead_code, reason = "only x86 has several vector back ends")]
    const TIER: Tier = Tier::Common;
    /// Whether AVX2 should take two vectors at a time, which is faster but longer to compile.
    #[allow(dead_code, reason = "only x86 has AVX2")]
    const INTERLEAVE: bool = false;

    fn run<V: Vector>(self) -> Self::Output;
}

/// A back end that this CPU is known to have.
#[derive(Clone, Copy)]
pub(crate) struct Processor(Backend);

impl Processor {
    pub(crate) const SCALAR: Self = Self(Backend::Scalar);

    /// `backend`, or the scalar one if this CPU lacks it.
    #[inline]
    pub(crate) fn new(backend: Backend) -> Self {
        if backend.is_available() { Self(backend) } else { Self::SCALAR }
    }

    /// The lanes that a job of this [`Job::TIER`] and [`Job::INTERLEAVE`] gets.
    pub(crate) fn width(self, tier: Tier, interleave: bool) -> usize {
        match (self.0, tier) {
            (Backend::Avx512, Tier::Common | Tier::Uncommon) => 16,
            (Backend::Avx512 | Backend::Avx2, _) => 8 << u8::from(interleave),
            (Backend::Sse4, Tier::Common) | (Backend::Neon | Backend::Wasm, _) => 4,
            (Backend::Sse4 | Backend::Scalar, _) => 1,
        }
    }

    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        self.dispatch(job).unwrap_or_else(run_on::<Scalar, J>)
    }

    /// Runs `job` unless it would fall to the scalar back end, and then gives `None`.
    pub(crate) fn run_in_vectors<J: Job>(self, job: J) -> Option<J::Output> {
        self.dispatch(job).ok()
    }

    fn dispatch<J: Job>(self, job: J) -> Result<J::Output, J> {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Backend::Sse4 if const { matches!(J::TIER, Tier::Common) } => {
                Ok(run_on::<super::sse4::Sse4, J>(job))
            }
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 if const { !matches!(J::TIER, Tier::Rare) } => {
                Ok(run_on::<super::avx512::Avx512, J>(job))
            }
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 | Backend::Avx512 => Ok(if const { J::INTERLEAVE } {
                run_on::<super::interleaved::Interleaved<super::avx2::Avx2>, J>(job)
            } else {
                run_on::<super::avx2::Avx2, J>(job)
            }),
            #[cfg(target_arch = "aarch64")]
            Backend::Neon => Ok(run_on::<super::neon::Neon, J>(job)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Backend::Wasm => Ok(run_on::<super::wasm::Wasm, J>(job)),
            _ => Err(job),
        }
    }
}

#[inline(always)]
fn run_on<V: Vector, J: Job>(job: J) -> J::Output {
    <V as Lanes>::enter(inlined!(|| job.run::<V>()))
}
