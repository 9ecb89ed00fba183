//! Finds the products whose costly factor a mask hides. `m * e` is then lowered as
//! `m * select(m may not be 0, e, 0)`, which [`branches`](super::branches) skips as any `select`.
//!
//! That changes no bit if `e` is finite, and either has one sign or the sign of the zero cannot
//! show. The proofs hold within [`Masks::limits`], which the shader tests as it runs.

use hashbrown::HashMap;

use super::guard::{Guard, add_use};
use super::plateaus::{Plateaus, Test};
use super::subject::Subject;
use crate::Param;
use crate::analysis::{INPUT_LIMITS, Proof, proofs};
use crate::graph::{Graph, Id, Op};
use crate::interval::Interval;
use crate::primitive::{Binary, Unary};

/// A param with no range gets one that reaches this many times above and below its value.
const LEEWAY: f64 = 64.0;

/// A factor that is not needed where any of some tests passes.
pub(super) struct Hidden {
    /// Which operand of the product it is.
    pub side: usize,
    pub tests: Vec<Test>,
    /// The zero that stands in for it.
    pub zero: f32,
}

#[derive(Default)]
pub(super) struct Masks {
    pub products: HashMap<Id, Hidden>,
    /// Where the inputs and live params must lie.
    pub limits: Vec<(Op, Interval)>,
}

impl Masks {
    /// `nodes` are all that lead to the outputs, operands first.
    pub(super) fn new(subject: &Subject<'_>, nodes: &[Id], keeps_bits: bool) -> Self {
        let graph = subject.graph;
        let outer: Vec<_> =
            nodes.iter().copied().filter(|&id| graph.node(id).levels == 0).collect();
        let params: Vec<_> = subject.params.iter().map(limits).collect();
        // A graph that is too large to unroll twice goes without.
        let Ok(program) = graph.clone().finish(&outer) else { return Self::default() };
        let (by_instruction, mut by_node) =
            (proofs(&program, &params), vec![Proof::NONE; graph.len()]);
        for (id, &output) in outer.iter().zip(&program.outputs) {
            by_node[id.index()] = by_instruction[output as usize];
        }

        let plateaus = Plateaus::new(graph, &outer, &by_node);
        let shows = signs_that_show(subject, nodes, &by_node, keeps_bits);
        let tests = |id: Id, side: usize| match (graph.node(id).op, graph.operands(id)) {
            (Op::Binary(Binary::Mul | Binary::MulOrZero), factors)
                if graph.node(id).levels == 0 =>
            {
                let proof = by_node[factors[side].index()];
                let is_safe =
                    proof.interval.is_finite() && (proof.sign().is_some() || !shows[id.index()]);
                if is_safe { plateaus.hiding(factors[1 - side], factors[side]) } else { Vec::new() }
            }
            _ => Vec::new(),
        };
        let limit = |&id: &Id| match graph.node(id).op {
            op @ Op::Input(_) => Some((op, Interval::within(INPUT_LIMITS[0]))),
            op @ Op::Param(index) if !subject.params[index as usize].shapes_code => {
                Some((op, params[index as usize]))
            }
            _ => None,
        };
        Self {
            products: worthwhile(subject, nodes, &by_node, &tests),
            limits: outer.iter().filter_map(limit).collect(),
        }
    }
}

fn limits(param: &Param) -> Interval {
    let value = param.value;
    let wanted = match &param.range {
        _ if param.shapes_code => return Interval::point(value),
        Some(range) => Interval::new(*range.start(), *range.end()),
        None if value == 0.0 => Interval::within(LEEWAY),
        None => Interval::between(value / LEEWAY, value * LEEWAY),
    };
    wanted.rising(|end| (end as f32).clamp(f32::MIN, f32::MAX).into())
}

/// Keeps those of each factor's `tests` that let a source go unused.
fn worthwhile(
    subject: &Subject<'_>,
    nodes: &[Id],
    proofs: &[Proof],
    tests: &dyn Fn(Id, usize) -> Vec<Test>,
) -> HashMap<Id, Hidden> {
    let graph = subject.graph;
    let mut guards: Vec<Guard<Test>> = vec![None; graph.len()];
    subject.outputs.iter().for_each(|output| guards[output.index()] = Some(Vec::new()));
    for &id in nodes.iter().rev() {
        let guard = guards[id.index()].clone().unwrap_or_default();
        for (side, operand) in graph.operands(id).iter().enumerate() {
            add_use(&mut guards[operand.index()], guard.iter().chain(&tests(id, side)));
        }
    }

    // By node, the tests that hide both it and a source under it.
    let mut saving: Vec<Vec<Test>> = vec![Vec::new(); graph.len()];
    let mut products = HashMap::new();
    for &id in nodes {
        let (mut guard, operands) =
            (guards[id.index()].take().unwrap_or_default(), graph.operands(id));
        for (side, factor) in operands.iter().enumerate() {
            let mut tests = tests(id, side);
            tests.retain(|test| saving[factor.index()].contains(test) && !guard.contains(test));
            if !tests.is_empty() {
                let zero = 0.0 * proofs[factor.index()].sign().unwrap_or(1.0) as f32;
                // Of two masks, the first guards the second.
                products.insert(id, Hidden { side, tests, zero });
            }
        }
        if !matches!(graph.node(id).op, Op::Source(_)) {
            guard.retain(|test| operands.iter().any(|each| saving[each.index()].contains(test)));
        }
        saving[id.index()] = guard;
    }
    products
}

/// By node, whether a result can tell its 0 from its −0.
fn signs_that_show(
    subject: &Subject<'_>,
    nodes: &[Id],
    proofs: &[Proof],
    keeps_bits: bool,
) -> Vec<bool> {
    let graph = subject.graph;
    let mut shows = vec![false; graph.len()];
    subject.outputs.iter().for_each(|output| shows[output.index()] = keeps_bits);
    for &id in nodes.iter().rev() {
        shows[id.index()] &= proofs[id.index()].interval.contains(0.0);
        let own = shows[id.index()];
        for (side, operand) in graph.operands(id).iter().enumerate() {
            shows[operand.index()] |= sign_shows(graph, proofs, id, side, own);
        }
    }
    shows
}

/// Whether the sign of a zero shows in one operand of `id`, given whether its `own` does.
fn sign_shows(graph: &Graph, proofs: &[Proof], id: Id, side: usize, own: bool) -> bool {
    use Binary::*;

    // This holds only while its own signs are kept, so it takes on the other operand's duty.
    let absorbs = |operand: Id| !proofs[operand.index()].may_be_minus_zero;
    match (graph.node(id).op, graph.operands(id)) {
        _ if graph.node(id).levels != 0 => true,
        (Op::Unary(Unary::Abs | Unary::Exp | Unary::Log | Unary::Cos), _) => false,
        (Op::Binary(Less | LessEqual | Equal | Atan2), _) => false,
        (Op::Binary(Mul | MulOrZero), &[a, b]) if a == b => false,
        (Op::Binary(Add | Sub), &[a, _]) if absorbs(a) => own && side == 0,
        (Op::Binary(Add), &[_, b]) if absorbs(b) => own && side == 1,
        (Op::Binary(Sub), &[_, b]) if !proofs[b.index()].interval.contains(0.0) => false,
        // Of two zeros, the second wins.
        (Op::Binary(Min | Max), &[_, b]) if graph.literal(b) == Some(0.0) => false,
        (Op::Binary(Div), _) => own || side == 1,
        (Op::Binary(Pow), &[_, b]) if graph.literal(b).is_some_and(|b| b > 0.0) => own,
        (Op::Binary(Pow | Mod), _) => true,
        (Op::Unary(_) | Op::Binary(_), _) => own,
        (Op::Select, _) => own && side != 0,
        _ => true,
    }
}
