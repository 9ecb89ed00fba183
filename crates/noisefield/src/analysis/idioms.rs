//! Shapes in which an operand appears twice. Plain rules let it be at both ends of its interval at
//! once, and so give `smoothstep` a range of 0 to 3.

use super::arithmetic::square;
use crate::graph::{Index, Operation, Program};
use crate::interval::Interval;
use crate::primitive::{Binary, Unary};

/// More than the relative error of a few `f32` operations.
const ROUNDING: f64 = 4.0 * f32::EPSILON as f64;

/// A program, with the intervals of the instructions so far.
pub(super) struct Known<'a> {
    pub program: &'a Program,
    pub intervals: &'a [Interval],
}

impl Known<'_> {
    /// A second bound on the result of `operation`.
    pub(super) fn recognize(&self, operation: &Operation) -> Option<Interval> {
        match *operation {
            Operation::Binary(Binary::Mul | Binary::MulOrZero, a, b) if a == b => {
                Some(square(self.of(a)))
            }
            Operation::Binary(Binary::Pow, a, b) if self.is(b, 2.0) => Some(square(self.of(a))),
            Operation::Binary(Binary::Mul, a, b) => self.ease(a, b),
            Operation::Binary(Binary::Add, a, b) => self.mix(a, b),
            Operation::Binary(Binary::Sub, a, b) => {
                (self.operand(Unary::Floor, b)? == a).then(|| Interval::up_to(1.0))
            }
            Operation::Binary(Binary::Div, a, b) if self.of(b).low > 1e-18 => {
                self.greatest_share(a, b).map(Interval::within)
            }
            // `normalize`. A square too small for `f32` may round down by a third.
            Operation::Select(length, quotient, zero) if self.is(zero, 0.0) => {
                let (a, b) = self.operands(Binary::Div, quotient)?;
                self.greatest_share(a, b).filter(|_| b == length).map(|_| Interval::within(1.25))
            }
            _ => None,
        }
    }

    /// A bound, NaN included, on the slope of a length: a sum of products over a root, or else 0.
    pub(super) fn over_root(&self, operation: &Operation) -> Option<Interval> {
        let size = match *operation {
            Operation::Binary(Binary::Mul | Binary::MulOrZero, sum, factor) => {
                let (numerator, root) =
                    self.guarded_reciprocal(&self.program.instructions[factor as usize].operation)?;
                (self.of(sum).is_finite() && self.of(factor).is_finite())
                    .then(|| numerator * self.ratio(sum, root, 6))?
            }
            _ => self.guarded_reciprocal(operation).map(|(size, root)| size / self.least(root))?,
        };
        Some(Interval::within(2.0 * size))
    }

    /// The size of c and the root r, for `select(r, c / r, 0)` where neither is NaN.
    fn guarded_reciprocal(&self, operation: &Operation) -> Option<(f64, Index)> {
        let Operation::Select(root, quotient, zero) = *operation else { return None };
        let (numerator, divisor) = self.operands(Binary::Div, quotient)?;
        matches!(
            self.program.instructions[root as usize].operation,
            Operation::Unary(Unary::Sqrt, _)
        )
        .then_some(())?;
        let are_finite = self.of(numerator).is_finite() && self.of(root).is_finite();
        (divisor == root && self.is(zero, 0.0) && are_finite)
            .then(|| (self.of(numerator).size(), root))
    }

    /// The least that a root can be, unless it is 0.
    fn least(&self, root: Index) -> f64 {
        let of_least_number =
            if self.program.instructions[root as usize].is_f64 { 2e-162 } else { 3e-23 };
        self.of(root).low.max(of_least_number)
    }

    /// The most that `|term| / root` can be, looking `depth` operations into the term.
    fn ratio(&self, term: Index, root: Index, depth: u32) -> f64 {
        let inner = |index| self.ratio(index, root, depth - 1);
        let by_parts = match self.program.instructions[term as usize].operation {
            // A square too small for `f32` may round down to 0.
            _ if self.greatest_share(term, root).is_some() => 2.0,
            _ if depth == 0 => f64::INFINITY,
            Operation::Binary(Binary::Add | Binary::Sub, a, b) => inner(a) + inner(b),
            Operation::Binary(Binary::Mul | Binary::MulOrZero, a, b) => {
                // The 1 covers a product that is rounded up to the least number.
                (inner(a) * self.of(b).size()).min(inner(b) * self.of(a).size()) + 1.0
            }
            _ => f64::INFINITY,
        };
        by_parts.min(self.of(term).size() / self.least(root))
    }

    /// t² · (3 − 2t), which rises from 0 to 1. Near 1 its second factor is exact, so it ends there.
    fn ease(&self, square: Index, line: Index) -> Option<Interval> {
        let (t, again) = self.operands(Binary::Mul, square)?;
        let (falling, three) = self.operands(Binary::Add, line)?;
        let (once_more, slope) = self.operands(Binary::Mul, falling)?;
        let is_ease = t == again && t == once_more && self.is(slope, -2.0) && self.is(three, 3.0);
        let eased = self.share(t).filter(|_| is_ease)?.rising(|t| t * t * (3.0 - 2.0 * t));
        Some(rounded(eased, eased.high).meet(Interval::new(0.0, 1.0)))
    }

    /// a · (1 − s) + b · s, which lies between a and b. A factor of 1 is not written out.
    fn mix(&self, first: Index, second: Index) -> Option<Interval> {
        let readings = |term: Index| {
            let product = self.operands(Binary::Mul, term).map(|(a, s)| (self.of(a), s));
            product.into_iter().chain([(Interval::point(1.0), term)])
        };
        readings(first).find_map(|(a, rest)| {
            let (one, share) = self.operands(Binary::Sub, rest)?;
            let (b, _) = readings(second).find(|&(_, other)| self.is_same(other, share))?;
            let share = self.share(share).filter(|_| self.is(one, 1.0))?;
            let at = |s: f64| {
                Interval::new(a.low * (1.0 - s) + b.low * s, a.high * (1.0 - s) + b.high * s)
            };
            Some(rounded(at(share.low).join(at(share.high)), a.size().max(b.size())))
        })
    }

    /// The most that `component / length` can be, if `length` is the root of a sum of up to four
    /// squares, one of them `component`'s.
    fn greatest_share(&self, component: Index, length: Index) -> Option<f64> {
        let mut sum = self.operand(Unary::Sqrt, length)?;
        let of_square = |term| match self.operands(Binary::Mul, term) {
            Some((a, b)) if a == b && a == component => Some(1.0),
            // It was squared before it was rounded.
            Some((a, b)) if a == b && self.is_same(a, component) => Some(1.0 + ROUNDING),
            _ => (self.is_same(term, component) && self.is(term, 1.0)).then_some(1.0),
        };
        for _ in 0..3 {
            let Some((rest, last)) = self.operands(Binary::Add, sum) else { break };
            if self.of(rest).low < 0.0 || self.of(last).low < 0.0 {
                return None;
            }
            if let Some(most) = of_square(last) {
                return Some(most);
            }
            sum = rest;
        }
        of_square(sum)
    }

    /// What `index` computes, before it is rounded to `f32` if it is 64-bit arithmetic.
    fn unrounded(&self, index: Index) -> &Operation {
        let operation = |index: Index| &self.program.instructions[index as usize].operation;
        match operation(index) {
            &Operation::ToF32(is_f64) => operation(is_f64),
            other => other,
        }
    }

    /// Whether two instructions are one number, perhaps in two widths.
    fn is_same(&self, a: Index, b: Index) -> bool {
        match (self.unrounded(a), self.unrounded(b)) {
            (&Operation::Constant(a), &Operation::Constant(b)) => a as f32 == b as f32,
            (a, b) => a == b,
        }
    }

    /// The interval, if it lies in 0..1.
    fn share(&self, index: Index) -> Option<Interval> {
        Some(self.of(index)).filter(|share| share.low >= 0.0 && share.high <= 1.0)
    }

    fn of(&self, index: Index) -> Interval {
        self.intervals[index as usize]
    }

    fn is(&self, index: Index, value: f64) -> bool {
        self.of(index).only() == Some(value)
    }

    fn operand(&self, wanted: Unary, index: Index) -> Option<Index> {
        match self.program.instructions[index as usize].operation {
            Operation::Unary(op, a) if op == wanted => Some(a),
            _ => None,
        }
    }

    fn operands(&self, wanted: Binary, index: Index) -> Option<(Index, Index)> {
        match *self.unrounded(index) {
            Operation::Binary(op, a, b) if op == wanted => Some((a, b)),
            _ => None,
        }
    }
}

/// With room for the rounding of terms up to `size`, and for their underflow.
fn rounded(exact: Interval, size: f64) -> Interval {
    exact.padded(ROUNDING * size + f64::from(f32::MIN_POSITIVE))
}
