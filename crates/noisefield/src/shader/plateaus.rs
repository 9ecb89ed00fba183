//! Where a value is constant: a `smoothstep` is 0 on one side of a comparison, and so are its slopes.

use crate::analysis::Proof;
use crate::graph::{Graph, Id, Op};
use crate::primitive::{Binary, Unary};

/// A limit keeps the work linear.
const MOST_PLATEAUS: usize = 12;

/// One outcome of a comparison.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Test {
    pub comparison: Binary,
    pub operands: [Id; 2],
    pub outcome: bool,
}

/// What each node is where some tests pass, but for the sign of a zero.
pub(super) struct Plateaus<'a> {
    graph: &'a Graph,
    proofs: &'a [Proof],
    heights: Vec<Vec<(Test, f32)>>,
}

impl<'a> Plateaus<'a> {
    /// `nodes` lie outside all loops, operands first. `proofs` are by node.
    pub(super) fn new(graph: &'a Graph, nodes: &[Id], proofs: &'a [Proof]) -> Self {
        let mut plateaus = Self { graph, proofs, heights: vec![Vec::new(); proofs.len()] };
        for &id in nodes {
            let mut own = plateaus.begun_by(id);
            for test in graph.operands(id).iter().flat_map(|&operand| plateaus.tests(operand)) {
                if own.len() < MOST_PLATEAUS && own.iter().all(|&(known, _)| known != test) {
                    own.extend(plateaus.compute(id, test).map(|height| (test, height)));
                }
            }
            own.retain(|(_, height)| height.is_finite());
            plateaus.heights[id.index()] = own;
        }
        plateaus
    }

    /// The tests under which `mask` is a zero, and `factor` is not a constant anyway.
    pub(super) fn hiding(&self, mask: Id, factor: Id) -> Vec<Test> {
        let hides =
            |&test: &Test| self.at(mask, test) == Some(0.0) && self.at(factor, test).is_none();
        self.tests(mask).filter(hides).collect()
    }

    fn tests(&self, id: Id) -> impl Iterator<Item = Test> {
        self.heights[id.index()].iter().map(|&(test, _)| test)
    }

    fn literal(&self, id: Id) -> Option<f32> {
        self.graph.literal(id).map(|number| number as f32).filter(|number| number.is_finite())
    }

    fn at(&self, id: Id, test: Test) -> Option<f32> {
        let found = self.heights[id.index()].iter().find(|&&(known, _)| known == test);
        found.map(|&(_, height)| height).or_else(|| self.literal(id))
    }

    /// The plateaus of a comparison, or of a limit by the comparison that its slope uses.
    fn begun_by(&self, id: Id) -> Vec<(Test, f32)> {
        let (Op::Binary(op), &[a, b]) = (self.graph.node(id).op, self.graph.operands(id)) else {
            return Vec::new();
        };
        let (comparison, operands, heights) = match op {
            Binary::Less | Binary::LessEqual | Binary::Equal => {
                (op, [a, b], [Some(1.0), Some(0.0)])
            }
            Binary::Min | Binary::Max => {
                let other = self.literal(b).filter(|_| !self.proofs[a.index()].interval.nan);
                let operands = if op == Binary::Min { [a, b] } else { [b, a] };
                (Binary::Less, operands, [self.literal(a), other])
            }
            _ => return Vec::new(),
        };
        let plateau = |(outcome, height): (bool, Option<f32>)| {
            Some((Test { comparison, operands, outcome }, height?))
        };
        [true, false].into_iter().zip(heights).filter_map(plateau).collect()
    }

    /// Leaves out the operations on which the sign of a zero can change more than such a sign.
    fn compute(&self, id: Id, test: Test) -> Option<f32> {
        use Binary::{Atan2, Div, Mod, Mul, MulOrZero, Pow};

        let at = |operand| self.at(operand, test);
        let hides = |mask, factor: Id| {
            at(mask) == Some(0.0) && self.proofs[factor.index()].interval.is_finite()
        };
        match (self.graph.node(id).op, self.graph.operands(id)) {
            (Op::Unary(op @ (Unary::Neg | Unary::Abs | Unary::Sqrt)), &[a]) => {
                Some(op.apply(at(a)?))
            }
            (Op::Binary(Mul | MulOrZero), &[a, b]) if hides(a, b) || hides(b, a) => Some(0.0),
            (Op::Binary(MulOrZero), &[a, b]) if [at(a), at(b)].contains(&Some(0.0)) => Some(0.0),
            (Op::Binary(Div), &[a, b]) if hides(a, b) => {
                (!self.proofs[b.index()].interval.contains(0.0)).then_some(0.0)
            }
            (Op::Binary(Pow), &[a, b]) => Some(Pow.apply(at(a)?, at(b).filter(|&b| b > 0.0)?)),
            (Op::Binary(Mod | Atan2), _) => None,
            (Op::Binary(op), &[a, b]) => Some(op.apply(at(a)?, at(b)?)),
            (Op::Select, &[condition, yes, no]) => match at(condition) {
                Some(condition) => at(if condition == 0.0 { no } else { yes }),
                None => at(yes).filter(|&height| at(no) == Some(height)),
            },
            _ => None,
        }
    }
}
