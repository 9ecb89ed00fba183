//! One sample of any kernel, on the scalar machine.

use super::call::Call;
use super::interpret;
use crate::cpu::step::{MAX_PARTS, SourceStep};
use crate::lanes::{Dual, Float, Jet, Scalar, each};
use crate::noise::{Kernel, Operands, Order, Ruler, Seed, Visitor};

/// The numbers of the step's order. Axes that its noise lacks are not read.
#[inline]
pub(in crate::cpu) fn numbers(
    step: &SourceStep,
    operands: &Operands<Scalar, 4>,
) -> [f32; MAX_PARTS] {
    match step.routine {
        Some(routine) => interpret::single(routine, operands, step.arguments.len()),
        None => step.noise.visit(step.arguments.len(), Lone { operands, order: step.order }),
    }
}

/// Takes the points of `call` one by one.
pub(super) fn run(call: &Call) {
    let (step, seed) = (call.step, Seed::new(call.seed.into()));
    let rulers = each!(|a| Ruler::new(call.axes[a].fit));
    for at in 0..call.counts[0] {
        let places = each!(|a| call.axes[a].place(rulers[a], step.outline.readings[a], at));
        let controls = each!(|control| call.controls[control].load(at));
        let numbers = numbers(step, &Operands { seed, rulers, places, controls });
        for part in (0..MAX_PARTS).filter(|&part| step.targets[part].is_some()) {
            call.put::<Scalar>(part, at, numbers[part].into());
        }
    }
}

struct Lone<'a> {
    operands: &'a Operands<Scalar, 4>,
    order: Order,
}

impl Lone<'_> {
    #[inline(always)]
    fn jet<K: Kernel<N>, J: Jet<Scalar>, const N: usize>(&self, kernel: K) -> [f32; MAX_PARTS] {
        let &Operands { seed, ref rulers, ref places, controls } = self.operands;
        let (rulers, places) = (each!(|a| rulers[a]), each!(|a| places[a]));
        let mut numbers = [0.0; MAX_PARTS];
        kernel.at(&Operands { seed, rulers, places, controls }.sample::<K, J>()).scatter(
            #[inline(always)]
            |part, value| numbers[part] = value.0,
        );
        numbers
    }
}

impl Visitor for Lone<'_> {
    type Output = [f32; MAX_PARTS];

    #[inline(never)]
    fn any<K: Kernel<N>, const N: usize>(self, kernel: K) -> Self::Output {
        if const { !K::SCALAR_VALUE } {
            unreachable!("what is not compiled has a routine");
        }
        if const { K::POPULAR.is_some() } && self.order == Order::Gradient {
            return self.jet::<K, Dual<Scalar, Float<Scalar>, N>, N>(kernel);
        }
        self.jet::<K, Float<Scalar>, N>(kernel)
    }
}
