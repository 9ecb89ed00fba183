//! Which operands may turn out not to be needed, and which to compute first to find out: a mask
//! comes before what it hides.

use super::step::{Arithmetic, Register, Role, Step};
use crate::cpu::buffer::Axes;
use crate::primitive::{Binary, Unary};

/// What the order of operands is chosen by.
#[derive(Clone, Copy, Default)]
struct Estimate {
    /// Of its step and all before it, counting what they share each time.
    cost: f64,
    /// Whether it is likely to be one number over whole regions, as a saturated `smoothstep` is.
    has_plateaus: bool,
    is_constant: bool,
}

impl Estimate {
    fn is_mask(self) -> bool {
        self.has_plateaus && !self.is_constant
    }
}

/// The operands of each step in the order in which to compute them, and which of them are optional.
pub(super) struct Guards {
    operands: Vec<(Register, bool)>,
    ends: Vec<usize>,
    /// The cost of the steps that only optional operands need.
    pub optional_cost: f64,
}

impl Guards {
    pub(super) fn new(steps: &mut [(Axes, Step)], outputs: &[Register], values: usize) -> Self {
        let mut estimates = vec![Estimate::default(); values];
        let (mut operands, mut ends) =
            (Vec::with_capacity(2 * steps.len()), Vec::with_capacity(steps.len()));
        for (_, step) in steps.iter_mut() {
            let (start, of) =
                (operands.len(), |register: Register| estimates[register.index as usize]);
            let mut add = |register: Register, is_optional: bool| match operands[start..]
                .iter_mut()
                .find(|(known, _)| *known == register)
            {
                Some((_, was_optional)) => *was_optional = false,
                None => operands.push((register, is_optional)),
            };
            match *step {
                Step::Arithmetic(operation, from, _) => order(operation, from, of, &mut add),
                _ => step.values(|role, value| {
                    if role != Role::Result {
                        add(*value, false)
                    }
                }),
            }
            let own = || operands[start..].iter().map(|&(register, _)| of(register));
            let estimate = Estimate {
                cost: step.cost() + own().map(|each| each.cost).sum::<f64>(),
                has_plateaus: match *step {
                    Step::Input(..) => false,
                    Step::Arithmetic(operation, from, _) => has_plateaus(operation, from.map(of)),
                    _ => own().all(|each| each.has_plateaus),
                },
                is_constant: !matches!(step, Step::Input(..)) && own().all(|each| each.is_constant),
            };
            step.values(|role, value| {
                if role == Role::Result {
                    estimates[value.index as usize] = estimate
                }
            });
            ends.push(operands.len());
        }

        let mut guards = Self { operands, ends, optional_cost: 0.0 };
        let mut is_certain = vec![false; values];
        outputs.iter().for_each(|output| is_certain[output.index as usize] = true);
        for (position, (_, step)) in steps.iter_mut().enumerate().rev() {
            let mut always_runs = false;
            step.values(|role, value| {
                always_runs |= role == Role::Result && is_certain[value.index as usize]
            });
            for &(operand, is_optional) in guards.of(position) {
                is_certain[operand.index as usize] |= always_runs && !is_optional;
            }
            guards.optional_cost += if always_runs { 0.0 } else { step.cost() };
        }
        guards
    }

    pub(super) fn of(&self, position: usize) -> &[(Register, bool)] {
        &self.operands
            [position.checked_sub(1).map_or(0, |last| self.ends[last])..self.ends[position]]
    }
}

/// Hands `add` each operand, and whether it is optional. Without a mask the costliest comes first,
/// which keeps few values alive at a time.
fn order(
    operation: Arithmetic,
    [a, b, c]: [Register; 3],
    of: impl Fn(Register) -> Estimate,
    add: &mut impl FnMut(Register, bool),
) {
    let (cheap, costly) = if of(b).cost < of(a).cost { (b, a) } else { (a, b) };
    let mask = [cheap, costly].into_iter().find(|&each| of(each).is_mask());
    let is_addend_first = of(c).cost > of(costly).cost;
    if matches!(operation, Arithmetic::MulAdd) && is_addend_first {
        add(c, false);
    }
    match (operation, mask) {
        (Arithmetic::Unary(_), _) => add(a, false),
        (Arithmetic::Select, _) => [(a, false), (b, true), (c, true)]
            .into_iter()
            .for_each(|(each, is_optional)| add(each, is_optional)),
        (Arithmetic::Binary(Binary::Mul | Binary::MulOrZero) | Arithmetic::MulAdd, Some(mask)) => {
            add(mask, false);
            add(if mask == a { b } else { a }, true);
        }
        (Arithmetic::Binary(Binary::Min | Binary::Max | Binary::Less | Binary::LessEqual), _)
            if !of(cheap).is_constant && of(costly).cost > of(cheap).cost + WORTH_A_TEST =>
        {
            add(cheap, false);
            add(costly, true);
        }
        _ => [costly, cheap].into_iter().for_each(|each| add(each, false)),
    }
    if !matches!(operation, Arithmetic::Unary(_) | Arithmetic::Binary(_) | Arithmetic::Select) {
        add(c, false);
    }
}

/// The least cost of an operand that repays reading the other one through, to see if it decides.
const WORTH_A_TEST: f64 = 50.0;

fn has_plateaus(operation: Arithmetic, [a, b, c]: [Estimate; 3]) -> bool {
    let product = a.is_mask() || b.is_mask() || a.has_plateaus && b.has_plateaus;
    match operation {
        Arithmetic::Unary(Unary::Floor | Unary::Round)
        | Arithmetic::Binary(Binary::Less | Binary::LessEqual | Binary::Equal) => true,
        Arithmetic::Binary(Binary::Min | Binary::Max) => a.has_plateaus || b.has_plateaus,
        Arithmetic::Select | Arithmetic::Clamp => b.has_plateaus || c.has_plateaus,
        Arithmetic::Binary(Binary::Mul | Binary::MulOrZero) => product,
        Arithmetic::MulAdd => product && c.has_plateaus,
        Arithmetic::Unary(_)
        | Arithmetic::Binary(_)
        | Arithmetic::Between
        | Arithmetic::Share
        | Arithmetic::Hermite => a.has_plateaus && b.has_plateaus && c.has_plateaus,
    }
}
