//! When an operand is not needed, and why leaving it out changes no bit.
//!
//! - A `select` needs only the side that its condition picks.
//! - `min`, `max` and a comparison do not need an operand that is proved never NaN, and to lie
//!   wholly and strictly to one side of the other.
//! - `0 * e` does not need an `e` that is proved finite. The product is a zero, but unless `e` has one
//!   sign, its own is *in doubt*. Nearly every operation gives the same result either way, or again
//!   differs only in the sign of a zero. Where that is not so (an output, a divisor, a power, a
//!   source's control), a zero in doubt fails the run, which is then repeated without such products.

use std::cell::Cell;

use crate::analysis::{INPUT_LIMITS, Proof};
use crate::cpu::buffer::Slots;
use crate::cpu::plan::{Arithmetic, Dataflow, Node, Register, Step};
use crate::cpu::run::scratch::{State, Status};
use crate::cpu::run::tape::Bindings;
use crate::primitive::{Binary, Unary};

/// What is known so far, by node.
pub(super) struct Values<'a> {
    pub flow: &'a Dataflow,
    pub bindings: &'a Bindings,
    /// Empty while an input is past [`INPUT_LIMITS`].
    pub proofs: &'a [Proof],
    pub may_doubt: bool,
    pub statuses: Slots<'a, Status>,
    /// Of those that are uniform.
    pub numbers: Slots<'a, f64>,
    pub has_failed: Cell<bool>,
}

/// The part of a run that differs between a tile and a single sample.
pub(super) trait Run {
    fn values(&self) -> &Values<'_>;

    /// Whether every sample of a value that is not pending lies strictly between the two.
    fn is_between(&self, value: Register, low: f64, high: f64) -> bool;

    /// Computes a node whose operands are done, or are not needed.
    fn execute(&mut self, node: &Node);

    /// `stack` has room for every node.
    #[inline(always)]
    fn demand(&mut self, flow: &Dataflow, root: Register, stack: &mut [u32]) {
        let (mut node, mut depth) = (&flow.nodes[root.index as usize], 0);
        'nodes: loop {
            if self.values().is_pending(node.register.index) {
                for operand in flow.operands_of(node) {
                    if self.values().is_pending(operand.node)
                        && !(operand.is_optional && self.is_decided(node, operand.node))
                    {
                        stack[depth] = node.register.index;
                        (node, depth) = (&flow.nodes[operand.node as usize], depth + 1);
                        continue 'nodes;
                    }
                }
                self.execute(node);
            }
            let Some(below) = depth.checked_sub(1) else { return };
            (node, depth) = (&flow.nodes[stack[below] as usize], below);
        }
    }

    /// Whether the node's other operands show that it does not need `optional`.
    #[inline(always)]
    fn is_decided(&self, node: &Node, optional: u32) -> bool {
        let Some(Step::Arithmetic(operation, [a, b, _], _)) = node.step else { return false };
        let values = self.values();
        let (other, optional) =
            if a.index == optional { (b, a) } else { (a, Register { index: optional, ..b }) };
        match operation {
            Arithmetic::Select => {
                values.uniform(a).is_some_and(|condition| (condition == 0.0) == (optional == b))
            }
            Arithmetic::Binary(
                op @ (Binary::Min | Binary::Max | Binary::Less | Binary::LessEqual),
            ) => {
                let interval = values.proof(optional).interval;
                !interval.nan
                    && (op != Binary::Max
                        && self.is_between(other, f64::NEG_INFINITY, interval.low)
                        || op != Binary::Min
                            && self.is_between(other, interval.high, f64::INFINITY))
            }
            _ => values.zero_times(operation, other, optional).is_some(),
        }
    }
}

/// A number, and whether its sign is in doubt.
pub(super) type Number = (f64, bool);

impl Values<'_> {
    #[inline(always)]
    pub(super) fn is_pending(&self, node: u32) -> bool {
        self.statuses[node as usize].get().state == State::Pending
    }

    #[inline(always)]
    pub(super) fn is_in_doubt(&self, value: Register) -> bool {
        self.statuses[value.index as usize].get().is_in_doubt
    }

    #[inline(always)]
    pub(super) fn number(&self, value: Register) -> f64 {
        self.numbers[value.index as usize].get()
    }

    #[inline(always)]
    pub(super) fn uniform(&self, value: Register) -> Option<f64> {
        (self.statuses[value.index as usize].get().state == State::Uniform)
            .then(|| self.number(value))
    }

    #[inline(always)]
    pub(super) fn set(&self, value: Register, (number, is_in_doubt): Number) {
        self.numbers[value.index as usize].set(number);
        let is_in_doubt = is_in_doubt && number == 0.0;
        self.statuses[value.index as usize].set(Status::new(State::Uniform, is_in_doubt));
    }

    pub(super) fn proof(&self, value: Register) -> &Proof {
        self.proofs
            .get(self.flow.nodes[value.index as usize].instruction as usize)
            .unwrap_or(&Proof::NONE)
    }

    /// The most that an input may be for the proofs to hold.
    pub(super) fn limit(input: Register) -> f64 {
        INPUT_LIMITS[usize::from(input.is_f64)]
    }

    /// The product of `zero` and `factor`, if that is a zero whatever the factor's samples are.
    #[inline(always)]
    pub(super) fn zero_times(
        &self,
        operation: Arithmetic,
        zero: Register,
        factor: Register,
    ) -> Option<Number> {
        let number = self.uniform(zero).filter(|&number| number == 0.0)?;
        let proof = self.proof(factor);
        match (proof.interval.is_finite(), proof.sign()) {
            (true, Some(sign)) => Some((number * sign, self.is_in_doubt(zero))),
            (false, _) if !matches!(operation, Arithmetic::Binary(Binary::MulOrZero)) => None,
            _ => self.may_doubt.then_some((0.0, true)),
        }
    }

    /// The product of the first two operands, if one is a zero that makes the other irrelevant.
    #[inline(always)]
    pub(super) fn zero_product(
        &self,
        operation: Arithmetic,
        [a, b, _]: [Register; 3],
    ) -> Option<Number> {
        let is_product = matches!(
            operation,
            Arithmetic::Binary(Binary::Mul | Binary::MulOrZero) | Arithmetic::MulAdd
        );
        is_product.then(|| {
            self.zero_times(operation, a, b).or_else(|| self.zero_times(operation, b, a))
        })?
    }

    /// Whether adding any zero to it changes nothing.
    pub(super) fn absorbs_zeros(&self, value: Register) -> bool {
        let may_be_minus_zero = match self.uniform(value) {
            Some(number) => number == 0.0 && number.is_sign_negative(),
            None => self.proof(value).may_be_minus_zero,
        };
        !may_be_minus_zero && !self.is_in_doubt(value)
    }

    /// Whether a result is in doubt, given that some operand is. `has_zero` tests an operand on
    /// whose signs more hangs than the sign of a zero, and the run fails if it holds.
    pub(super) fn doubt(
        &self,
        operation: Arithmetic,
        [a, b, c]: [Register; 3],
        has_zero: impl Fn(Register) -> bool,
    ) -> bool {
        let require = |value| {
            self.has_failed.set(self.has_failed.get() || self.is_in_doubt(value) && has_zero(value))
        };
        match operation {
            Arithmetic::Unary(Unary::Abs | Unary::Exp | Unary::Log | Unary::Cos)
            | Arithmetic::Binary(Binary::Less | Binary::LessEqual | Binary::Equal) => false,
            Arithmetic::Binary(Binary::Atan2) if !a.is_f64 => false,
            Arithmetic::Binary(Binary::Pow)
                if self.uniform(b).is_some_and(|exponent| exponent >= 0.0) =>
            {
                self.is_in_doubt(a)
            }
            Arithmetic::Binary(Binary::Atan2 | Binary::Pow | Binary::Mod) => {
                [a, b].into_iter().for_each(require);
                false
            }
            Arithmetic::Binary(Binary::Div) => {
                require(b);
                self.is_in_doubt(a)
            }
            Arithmetic::Binary(Binary::Mul | Binary::MulOrZero) => a != b,
            Arithmetic::Binary(Binary::Add) => !self.absorbs_zeros(a) && !self.absorbs_zeros(b),
            Arithmetic::Binary(Binary::Sub) => !self.absorbs_zeros(a),
            Arithmetic::MulAdd => (a != b || self.is_in_doubt(c)) && !self.absorbs_zeros(c),
            Arithmetic::Select => self.is_in_doubt(b) || self.is_in_doubt(c),
            Arithmetic::Unary(
                Unary::Neg | Unary::Floor | Unary::Round | Unary::Sqrt | Unary::Sin | Unary::Tanh,
            )
            | Arithmetic::Binary(Binary::Min | Binary::Max | Binary::AtLeast | Binary::AtMost)
            | Arithmetic::Clamp
            | Arithmetic::Share
            | Arithmetic::Hermite
            | Arithmetic::Between => true,
        }
    }
}
