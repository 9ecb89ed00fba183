//! Ways to write arithmetic that a driver's compiler can neither fuse nor regroup.

/// Each reads numbers from a uniform, which the compiler cannot know.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Form {
    /// Every operation is an `fma` with 1 or −0. That is free, and exact where `fma` is fused.
    Fused,
    /// Every result's bits have 0 added. Two xors would cancel where a product with 1 is dropped.
    Masked,
}

/// NVIDIA's PCI vendor number.
const NVIDIA: u32 = 0x10DE;

impl Form {
    /// Those worth trying on a device, fastest first. Other drivers than NVIDIA's take an `fma`
    /// apart and regroup it, in more ways than a probe could rule out.
    pub(crate) fn candidates(vendor: u32) -> &'static [Self] {
        if vendor == NVIDIA { &[Self::Fused, Self::Masked] } else { &[Self::Masked] }
    }

    /// The functions that a hosted export calls.
    pub(crate) fn functions(self, is_software: bool) -> String {
        // Lavapipe walks every path through what depends on uniforms alone, which for `t % 2`
        // never ends. A zero that seems to differ between threads cuts that walk short.
        let zero = if is_software { "(job.zero & thread)" } else { "job.zero" };
        let [add, sub, mul] = match self {
            Self::Fused => {
                ["fma(a, job.one, b)", "fma(-b, job.one, a)", "fma(a, b, job.minus_zero)"]
            }
            Self::Masked => ["masked(a + b)", "masked(a - b)", "masked(a * b)"],
        };
        format!(
            "fn masked(a: f32) -> f32 {{ return bitcast<f32>(bitcast<u32>(a) + {zero}); }}
             fn field_zero() -> u32 {{ return {zero}; }}
             fn field_add(a: f32, b: f32) -> f32 {{ return {add}; }}
             fn field_sub(a: f32, b: f32) -> f32 {{ return {sub}; }}
             fn field_mul(a: f32, b: f32) -> f32 {{ return {mul}; }}\n"
        )
    }
}
