//! Short ways to build arithmetic.
//!
//! Nothing is folded, and nothing is simplified that could change a bit, so that a param always
//! gives the bits of the same literal.

use super::{Graph, Id, Op};
use crate::primitive::{Binary, Unary};

impl Graph {
    /// The node's value, if it is a plain number.
    pub(crate) fn literal(&self, id: Id) -> Option<f64> {
        match self.node(id).op {
            Op::Constant(bits) => Some(f64::from_bits(bits)),
            _ => None,
        }
    }

    pub(crate) fn input(&mut self, input: usize) -> Id {
        self.insert(Op::Input(input as u8), &[])
    }

    pub(crate) fn unary(&mut self, op: Unary, a: impl Operand) -> Id {
        let a = a.id(self);
        self.arithmetic(Op::Unary(op), [a])
    }

    pub(crate) fn binary(&mut self, op: Binary, a: impl Operand, b: impl Operand) -> Id {
        let operands @ [a, b] = [a.id(self), b.id(self)];
        match op.unchanged_operand(self.literal(a), self.literal(b)) {
            Some(index) => operands[index],
            None => self.arithmetic(Op::Binary(op), operands),
        }
    }

    fn arithmetic<const N: usize>(&mut self, op: Op, mut operands: [Id; N]) -> Id {
        let is_constant =
            |&id: &Id| self.node(id).inputs == 0 && self.node(id).is_plain_arithmetic();
        if self.makes_coefficients && operands.iter().all(is_constant) {
            operands[0] = self.insert(Op::Coefficient, &operands[..1]);
        }
        self.insert(op, &operands)
    }

    /// Says whether the arithmetic that follows only serves to weigh a source's result, and gives
    /// what was said before. See [`Op::Coefficient`].
    pub(crate) fn serve_source(&mut self, serves: bool) -> bool {
        std::mem::replace(&mut self.makes_coefficients, serves && self.double)
    }

    /// `value`, with the derivatives of `surrogate`.
    ///
    /// At a tie, `min` and `max` take the slope of their second operand and `abs` that of its
    /// positive side. A built-in whose creases cancel uses this to have them all take one side.
    pub(crate) fn with_slopes_of(&mut self, value: Id, surrogate: Id) -> Id {
        self.insert(Op::Surrogate, &[value, surrogate])
    }

    pub(crate) fn select(&mut self, condition: Id, yes: impl Operand, no: impl Operand) -> Id {
        let operands = [condition, yes.id(self), no.id(self)];
        self.insert(Op::Select, &operands)
    }

    pub(crate) fn add(&mut self, a: impl Operand, b: impl Operand) -> Id {
        self.binary(Binary::Add, a, b)
    }

    pub(crate) fn sub(&mut self, a: impl Operand, b: impl Operand) -> Id {
        self.binary(Binary::Sub, a, b)
    }

    pub(crate) fn mul(&mut self, a: impl Operand, b: impl Operand) -> Id {
        self.binary(Binary::Mul, a, b)
    }

    pub(crate) fn div(&mut self, a: impl Operand, b: impl Operand) -> Id {
        self.binary(Binary::Div, a, b)
    }

    pub(crate) fn min(&mut self, a: impl Operand, b: impl Operand) -> Id {
        self.binary(Binary::Min, a, b)
    }

    pub(crate) fn max(&mut self, a: impl Operand, b: impl Operand) -> Id {
        self.binary(Binary::Max, a, b)
    }

    pub(crate) fn less(&mut self, a: impl Operand, b: impl Operand) -> Id {
        self.binary(Binary::Less, a, b)
    }

    pub(crate) fn neg(&mut self, a: Id) -> Id {
        self.unary(Unary::Neg, a)
    }

    pub(crate) fn abs(&mut self, a: Id) -> Id {
        self.unary(Unary::Abs, a)
    }

    pub(crate) fn floor(&mut self, a: Id) -> Id {
        self.unary(Unary::Floor, a)
    }

    pub(crate) fn sqrt(&mut self, a: Id) -> Id {
        self.unary(Unary::Sqrt, a)
    }

    /// `a * b + c`, rounded twice.
    pub(crate) fn mul_add(&mut self, a: impl Operand, b: impl Operand, c: impl Operand) -> Id {
        let product = self.mul(a, b);
        self.add(product, c)
    }

    /// `a / b`, or 0 where `b` is 0.
    pub(crate) fn div_or_zero(&mut self, a: impl Operand, b: Id) -> Id {
        let quotient = self.div(a, b);
        self.select(b, quotient, 0.0)
    }

    pub(crate) fn clamp(&mut self, a: Id, low: impl Operand, high: impl Operand) -> Id {
        let raised = self.max(a, low);
        self.min(raised, high)
    }

    /// GLSL's blend, which is exact at both ends.
    pub(crate) fn mix(&mut self, a: impl Operand, b: impl Operand, share: Id) -> Id {
        let rest = self.sub(1.0, share);
        let (from, to) = (self.mul(a, rest), self.mul(b, share));
        self.add(from, to)
    }

    /// 3t² − 2t³ of `t` clamped to 0..1.
    pub(crate) fn ease(&mut self, t: Id) -> Id {
        let t = self.clamp(t, 0.0, 1.0);
        self.hermite(t)
    }

    /// 3t² − 2t³.
    pub(crate) fn hermite(&mut self, t: Id) -> Id {
        let (square, line) = (self.mul(t, t), self.mul_add(t, -2.0, 3.0));
        self.mul(square, line)
    }

    /// A point turned anticlockwise, by the angle that has this cosine and sine.
    pub(crate) fn turn(&mut self, [x, y]: [Id; 2], cos: Id, sin: Id) -> [Id; 2] {
        let (kept, lost) = (self.mul(x, cos), self.mul(y, sin));
        [self.sub(kept, lost), self.dot(&[x, y], &[sin, cos])]
    }

    pub(crate) fn cross(&mut self, a: &[Id], b: &[Id]) -> [Id; 3] {
        [(1, 2), (2, 0), (0, 1)].map(|(i, j)| {
            let (forward, back) = (self.mul(a[i], b[j]), self.mul(a[j], b[i]));
            self.sub(forward, back)
        })
    }

    pub(crate) fn dot(&mut self, a: &[Id], b: &[Id]) -> Id {
        let nothing = self.number(-0.0);
        a.iter().zip(b).fold(nothing, |sum, (&a, &b)| {
            let product = self.mul(a, b);
            self.add(sum, product)
        })
    }
}

/// A node, or a number that stands for its node.
pub(crate) trait Operand {
    fn id(self, graph: &mut Graph) -> Id;
}

impl Operand for Id {
    fn id(self, _: &mut Graph) -> Id {
        self
    }
}

impl Operand for f64 {
    fn id(self, graph: &mut Graph) -> Id {
        graph.number(self)
    }
}
