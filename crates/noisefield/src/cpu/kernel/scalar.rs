//! One sample of any kernel at a time.

use std::ops::Range;

use super::bytecode;
use super::copies::Usage;
use super::invocation::Invocation;
use super::profile::Profile;
use crate::lanes::{Dual, Float, Jet, Scalar, each, inlined};
use crate::noise::{Kernel, MAX_PARTS, Operands, Order, Visitor};

/// The numbers of the kernel's order at one sample.
#[inline(always)]
pub(crate) fn numbers(kernel: &Profile, operands: &Operands<Scalar, 4>) -> [f32; MAX_PARTS] {
    match kernel.bytecode {
        Some(code) => bytecode::single(code, operands, kernel.dimensions),
        None => kernel.noise.visit(kernel.dimensions, Dispatch { operands, order: kernel.order }),
    }
}

pub(super) fn run(call: &Invocation, samples: Range<usize>) -> bool {
    let kernel = call.kernel;
    let loader = call.inputs.loader((kernel.modes, kernel.dimensions), false, [0, 1, samples.end]);
    for at in samples {
        let numbers = numbers(kernel, &loader.load(at));
        call.kernel
            .parts()
            .for_each(|part| call.sinks[part].put::<Scalar>([at, 0, 0], 1, numbers[part].into()));
    }
    true
}

struct Dispatch<'a> {
    operands: &'a Operands<Scalar, 4>,
    order: Order,
}

impl Dispatch<'_> {
    #[inline(always)]
    fn jet<K: Kernel<N>, J: Jet<Scalar>, const N: usize>(&self, kernel: K) -> [f32; MAX_PARTS] {
        let &Operands { seed, ref mappings, ref positions, controls } = self.operands;
        let (mappings, positions) = (each!(|a| mappings[a]), each!(|a| positions[a]));
        let mut numbers = [0.0; MAX_PARTS];
        kernel
            .at(&Operands { seed, mappings, positions, controls }.sample::<K, J>())
            .scatter(inlined!(|part, value| numbers[part] = value.0));
        numbers
    }
}

impl Visitor for Dispatch<'_> {
    type Output = [f32; MAX_PARTS];

    #[inline(never)]
    fn any<K: Kernel<N>, const N: usize>(self, kernel: K) -> Self::Output {
        if const { !Usage::of::<K, N>().has_scalar_copy(Order::Value) } {
            unreachable!("what is not compiled has bytecode");
        }
        if const { Usage::of::<K, N>().has_scalar_copy(Order::Gradient) }
            && self.order == Order::Gradient
        {
            return self.jet::<K, Dual<Scalar, Float<Scalar>, N>, N>(kernel);
        }
        self.jet::<K, Float<Scalar>, N>(kernel)
    }
}
