//! Steps whose result is one number: all of a single sample's, and many of a tile's.

use super::rules::{Number, Run, Values};
use crate::cpu::plan::{Arithmetic, Node, Register, SourceStep, Step};
use crate::cpu::run::scalar;
use crate::lanes::{Scalar, each};
use crate::primitive::Binary;

impl Values<'_> {
    /// Arithmetic on operands that are uniform, or are not needed.
    #[inline(always)]
    pub(super) fn fold(&self, operation: Arithmetic, from: [Register; 3], to: Register) {
        let mut numbers = each!(|i| self.number(from[i]));
        let statuses: [_; 3] = each!(|i| self.statuses[from[i].index as usize].get());
        let mut is_in_doubt = statuses.iter().any(|status| status.is_in_doubt);
        if let Some(skipped) = (0..2).find(|&i| self.is_pending(from[i].index))
            && !matches!(operation, Arithmetic::Select)
        {
            if let Some(product) = self.zero_product(operation, from) {
                return self.fold_zero(operation, product, from[2], to);
            }
            // Any number that it can be gives the same result.
            numbers[skipped] = self.proof(from[skipped]).interval.low;
        }
        is_in_doubt = is_in_doubt && self.doubt(operation, from, |_| true);
        let number = match to.is_f64 {
            true => operation.apply_f64(numbers),
            false => operation.on::<Scalar>(each!(|i| (numbers[i] as f32).into())).0.into(),
        };
        self.settle(to, (number, is_in_doubt));
    }

    /// A product that is zero, with its `addend` if it has one.
    pub(super) fn fold_zero(
        &self,
        operation: Arithmetic,
        (zero, is_in_doubt): Number,
        addend: Register,
        to: Register,
    ) {
        if let Arithmetic::Binary(Binary::Mul | Binary::MulOrZero) = operation {
            return self.settle(to, (zero, is_in_doubt));
        }
        let is_in_doubt = (is_in_doubt || self.is_in_doubt(addend)) && !self.absorbs_zeros(addend);
        self.settle(to, (zero + self.number(addend), is_in_doubt));
    }

    /// Sets a result. A zero that is proved not to be −0 is no longer in doubt.
    #[inline(always)]
    pub(super) fn settle(&self, to: Register, (number, is_in_doubt): Number) {
        let is_plus_zero = is_in_doubt && number == 0.0 && !self.proof(to).may_be_minus_zero;
        self.set(to, if is_plus_zero { (0.0, false) } else { (number, is_in_doubt) });
    }

    /// Any step but an input or arithmetic, on uniform operands.
    #[inline(always)]
    pub(super) fn fold_other(&self, node: &Node) {
        match node.step {
            Some(Step::Constant(index, to)) => {
                self.set(to, (self.bindings.values[index as usize], false))
            }
            Some(Step::Broadcast(from, to) | Step::Convert(from, to)) => {
                let number =
                    if to.is_f64 { self.number(from) } else { (self.number(from) as f32).into() };
                self.set(to, (number, self.is_in_doubt(from)));
            }
            Some(Step::Source(ref step)) => {
                self.fold_source(step);
                self.set(node.register, (0.0, false));
            }
            // A read takes −0 for the same point as 0, so it leaves no doubt.
            Some(Step::Read(ref step)) => {
                let point = step.from.map(|from| self.number(from) as f32);
                self.set(step.to, (self.bindings.read(step, point).into(), false));
            }
            Some(Step::Input(..) | Step::Arithmetic(..)) | None => unreachable!("not a plain step"),
        }
    }

    #[inline(never)]
    fn fold_source(&self, step: &SourceStep) {
        if step.controls.iter().flatten().any(|&control| self.is_in_doubt(control)) {
            self.has_failed.set(true);
        }
        let is_in_doubt = self.has_weight_in_doubt(step);
        scalar::source(
            step,
            self.bindings.seed,
            |from| self.number(from) as f32,
            |from| self.number(from),
            |to, number| self.set(to, (number.into(), is_in_doubt)),
        );
    }

    /// Coordinates do not count, since a kernel takes −0 for the same point as 0.
    pub(super) fn has_weight_in_doubt(&self, step: &SourceStep) -> bool {
        let weights = step.targets.iter().flatten().flat_map(|target| [target.gain, target.base]);
        weights.flatten().any(|weight| self.is_in_doubt(weight))
    }
}

/// A run for a single sample.
pub(super) struct Point<'a> {
    pub values: Values<'a>,
    pub point: [f64; 4],
}

impl Point<'_> {
    /// Writes the first `out.len()` channels, unless the sign of one is in doubt.
    pub(super) fn compute(&mut self, stack: &mut [u32], out: &mut [f32]) -> bool {
        let flow = self.values.flow;
        for &input in &flow.inputs {
            let Some(Step::Input(axis, _)) = flow.nodes[input.index as usize].step else {
                continue;
            };
            let number = self.point[usize::from(axis)];
            self.values
                .set(input, (if input.is_f64 { number } else { (number as f32).into() }, false));
            if !self.is_between(input, -Values::limit(input), Values::limit(input)) {
                self.values.proofs = &[];
            }
        }
        out.iter_mut().zip(&flow.outputs).all(|(out, &output)| {
            self.demand(flow, output, stack);
            *out = self.values.number(output) as f32;
            !self.values.has_failed.get() && !self.values.is_in_doubt(output)
        })
    }
}

impl Run for Point<'_> {
    #[inline(always)]
    fn values(&self) -> &Values<'_> {
        &self.values
    }

    fn is_between(&self, value: Register, low: f64, high: f64) -> bool {
        low < self.values.number(value) && self.values.number(value) < high
    }

    #[inline(always)]
    fn execute(&mut self, node: &Node) {
        match node.step {
            Some(Step::Arithmetic(operation, from, to)) => self.values.fold(operation, from, to),
            _ => self.values.fold_other(node),
        }
    }
}
