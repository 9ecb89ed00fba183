//! A dataflow's steps over a tile.

use super::registers::Tiled;
use super::rules::{Run, Values};
use crate::cpu::buffer::Axes;
use crate::cpu::plan::{Arithmetic, Node, Register, SourceStep, Step};
use crate::cpu::run::scratch::{State, Status};
use crate::cpu::run::source;
use crate::cpu::run::tile::EVERYTHING;
use crate::lanes::{each, inlined};
use crate::primitive::{Binary, Unary};

impl Tiled<'_> {
    /// Writes the tile's output, unless some zero's sign is in doubt where it matters.
    pub(super) fn compute(&mut self, changed: Axes, outside: &mut u8, stack: &mut [u32]) -> bool {
        let flow = self.values.flow;
        for class in
            (0..16).filter(|&class| changed == EVERYTHING || (class / 2) as Axes & changed != 0)
        {
            let nodes = flow.starts[class]..flow.starts[class + 1];
            self.values.statuses[nodes.clone()]
                .iter()
                .for_each(|status| status.set(Status::PENDING));
            self.leases[nodes.clone()].copy_from_slice(&flow.leases[nodes]);
            self.counts[class] = [0; 2];
        }
        for (bit, &input) in flow.inputs.iter().enumerate() {
            if self.values.is_pending(input.index) {
                self.demand(flow, input, stack);
                let is_inside = self.is_between(input, -Values::limit(input), Values::limit(input));
                *outside = *outside & !(1 << bit) | u8::from(!is_inside) << bit;
            }
        }
        if *outside != 0 {
            self.values.proofs = &[];
        }
        for &output in &flow.outputs {
            self.demand(flow, output, stack);
            if self.values.has_failed.get()
                || self.values.is_in_doubt(output) && self.has_zero(output)
            {
                return false;
            }
        }
        flow.outputs.iter().for_each(|&output| self.materialize(output));
        self.tile.emit(&flow.outputs, |output| self.find(output));
        true
    }

    /// The operand that is the result, if one is, and whether the result is in doubt.
    #[inline(always)]
    fn unchanged(
        &self,
        operation: Arithmetic,
        from @ [a, b, c]: [Register; 3],
    ) -> Option<(Register, bool)> {
        let values = &self.values;
        let same = |value| Some((value, values.is_in_doubt(value)));
        let plus_zero = |value, (zero, is_in_doubt): (f64, bool)| match zero {
            _ if values.absorbs_zeros(value) => same(value),
            _ if is_in_doubt => Some((value, true)),
            _ => same(value).filter(|_| zero.is_sign_negative()),
        };
        let either = |is_neutral: f64| {
            [(a, b), (b, a)]
                .into_iter()
                .find(|&(_, other)| values.uniform(other) == Some(is_neutral))
        };
        match operation {
            Arithmetic::Select => same(if values.uniform(a)? == 0.0 { c } else { b }),
            Arithmetic::Binary(Binary::Mul | Binary::MulOrZero) => same(either(1.0)?.0),
            Arithmetic::Binary(Binary::Add) => {
                let (value, zero) = either(0.0)?;
                plus_zero(value, (values.number(zero), values.is_in_doubt(zero)))
            }
            Arithmetic::Binary(Binary::Sub) if values.uniform(b)? == 0.0 => {
                plus_zero(a, (-values.number(b), values.is_in_doubt(b)))
            }
            Arithmetic::MulAdd => plus_zero(c, values.zero_product(operation, from)?),
            Arithmetic::Binary(Binary::Min | Binary::Max) => same(
                [(a, b), (b, a)].into_iter().find(|(_, other)| values.is_pending(other.index))?.0,
            ),
            _ => None,
        }
    }

    #[inline(always)]
    fn arithmetic(
        &mut self,
        node: &Node,
        mut operation: Arithmetic,
        mut from: [Register; 3],
        to: Register,
    ) {
        let states: [_; 3] = each!(|i| self.values.statuses[from[i].index as usize].get());
        if states.iter().all(|status| status.state != State::Varying) {
            self.values.fold(operation, from, to);
            return self.release(node);
        }
        let mut is_in_doubt = states.iter().any(|status| status.is_in_doubt);
        let mut registers = None;
        // Most operands that do not vary are ordinary constants.
        let is_special = |i: usize| match states[i].state {
            State::Uniform => {
                matches!(self.values.number(from[i]), 0.0 | 1.0)
                    || matches!(operation, Arithmetic::Select)
            }
            state => state == State::Pending,
        };
        if is_special(0) || is_special(1) || states[2].state == State::Pending {
            let zero = self.values.zero_product(operation, from);
            let skipped = (0..2).find(|&i| states[i].state == State::Pending);
            match (operation, zero, skipped) {
                (Arithmetic::MulAdd, Some(_), _) if states[2].state == State::Varying => {}
                (_, Some(zero), _) => {
                    self.values.fold_zero(operation, zero, from[2], to);
                    return self.release(node);
                }
                (Arithmetic::Binary(op @ (Binary::Less | Binary::LessEqual)), _, Some(skipped)) => {
                    // Any sample of the one, and any number that the other can be, give the same result.
                    let mut numbers = [self.tile.first(self.find(from[1 - skipped])); 2];
                    numbers[skipped] = self.values.proof(from[skipped]).interval.low;
                    self.values.set(to, (op.apply_f64(numbers[0], numbers[1]), false));
                    return self.release(node);
                }
                _ => {}
            }
            if let Some((value, is_in_doubt)) = self.unchanged(operation, from) {
                self.share(value, to, is_in_doubt);
                return self.release(node);
            }
            if let Some((zero, _)) = zero {
                // It is +0, and not in doubt, and turns the addend's −0 into +0.
                let (addend, register) = (self.find(from[2]), Register { axes: 0, ..to });
                self.tile.set(register, zero);
                (operation, from) = (Arithmetic::Binary(Binary::Add), [from[2]; 3]);
                (registers, is_in_doubt) = (Some([addend, register, addend]), false);
            }
        }
        is_in_doubt =
            is_in_doubt && self.values.doubt(operation, from, |value| self.has_zero(value));
        let registers = registers.unwrap_or_else(|| each!(|i| self.find(from[i])));
        // Released first, so that the result is written over an operand that is still in the cache.
        self.release(node);
        let register = self.open(to, is_in_doubt);
        self.tile.pass(&Step::Arithmetic(operation, registers, register), to.axes, self.load);
        if let Arithmetic::Clamp
        | Arithmetic::Unary(Unary::Floor | Unary::Round)
        | Arithmetic::Binary(
            Binary::Min | Binary::Max | Binary::Less | Binary::LessEqual | Binary::Equal,
        ) = operation
        {
            self.fold_if_uniform(to, register);
        }
    }

    #[inline(never)]
    fn source(&mut self, node: &Node, step: &SourceStep) {
        if step
            .controls
            .iter()
            .flatten()
            .any(|&control| self.values.is_in_doubt(control) && self.has_zero(control))
        {
            self.values.has_failed.set(true);
        }
        if step.is_straight {
            step.arguments.iter().for_each(|argument| self.materialize(argument.from));
        }
        let (results, is_in_doubt) = (
            step.targets.iter().flatten().map(|target| target.to),
            self.values.has_weight_in_doubt(step),
        );
        results.for_each(|result| _ = self.open(result, is_in_doubt));
        source::run(self.tile, step, node.register.axes, false, |value| self.find(value));
        self.values.set(node.register, (0.0, false));
    }
}

impl Run for Tiled<'_> {
    #[inline(always)]
    fn values(&self) -> &Values<'_> {
        &self.values
    }

    fn is_between(&self, value: Register, low: f64, high: f64) -> bool {
        // The bounds of an `f32` value are `f32`s.
        let (low_f32, high_f32) = (low as f32, high as f32);
        self.all(
            value,
            inlined!(|sample| (low_f32 < sample) & (sample < high_f32)),
            inlined!(|sample| (low < sample) & (sample < high)),
        )
    }

    fn execute(&mut self, node: &Node) {
        let operands = self.values.flow.operands_of(node);
        let is_uniform = || {
            operands.iter().all(|operand| {
                self.values.statuses[operand.node as usize].get().state == State::Uniform
            })
        };
        match node.step {
            Some(Step::Arithmetic(operation, from, to)) => {
                return self.arithmetic(node, operation, from, to);
            }
            Some(Step::Input(input, to)) if to.axes == 0 => {
                (self.load)(input, to);
                self.values.set(to, (self.tile.first(to), false));
            }
            Some(Step::Input(input, to)) => (self.load)(input, self.open(to, false)),
            _ if is_uniform() => self.values.fold_other(node),
            Some(Step::Source(ref step)) => self.source(node, step),
            Some(Step::Read(mut step)) => {
                (step.from, step.to) =
                    (step.from.map(|from| self.find(from)), self.open(step.to, false));
                self.tile.pass(&Step::Read(step), step.to.axes, self.load);
            }
            Some(ref step @ (Step::Broadcast(from, to) | Step::Convert(from, to))) => {
                let (from, to) = (self.find(from), self.open(to, self.values.is_in_doubt(from)));
                let step = if let Step::Convert(..) = step {
                    Step::Convert(from, to)
                } else {
                    Step::Broadcast(from, to)
                };
                self.tile.pass(&step, to.axes, self.load);
            }
            Some(Step::Constant(..)) | None => {
                unreachable!("it has no operands, or its source sets it")
            }
        }
        self.release(node);
    }
}
