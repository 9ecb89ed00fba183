//! Orders an entry point's statements into blocks, and puts those that only one side of a `select`
//! reads behind its condition.
//!
//! What is skipped is left at 0, and only a side that is not picked follows from it. So it does no
//! harm to run a block that is not needed, even on operands that were skipped.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use hashbrown::{HashMap, HashSet};

use super::guard::{Guard, add_use};
use crate::trace::code::{Code, Function, Module, NodeId, Op, Operator, Type};

/// The least weight that repays a branch. Every noise and every loop has it.
const WORTH_A_BRANCH: usize = 64;

/// The weight of another call, such as an exact division, where an operator has 1.
const CALL: usize = 16;

/// A truth, and whether it must hold or must not.
pub(super) type Condition = (NodeId, bool);

/// Statements that run where all of some conditions hold.
#[derive(Default)]
pub(super) struct Block {
    pub conditions: Vec<Condition>,
    /// Live nodes outside all loops, operands first.
    pub nodes: Vec<NodeId>,
    /// Those of them that later blocks read, if it has conditions.
    pub results: Vec<NodeId>,
}

/// What stays together: a call with its picks, a loop with its body and results, or one other node.
#[derive(Clone, Default)]
struct Unit {
    /// The first leads it, and gives it its number.
    nodes: Vec<NodeId>,
    /// What it reads of other units, and the `select`'s conditions for that.
    operands: Vec<(NodeId, Vec<Condition>)>,
    guard: Guard<Condition>,
    /// How often it is read by units that are not yet placed.
    readers: usize,
}

pub(super) fn blocks(module: &Module, code: &Code, uses: &[u32], results: &[NodeId]) -> Vec<Block> {
    let leaders = leaders(code);
    let mut units = units(code, uses, &leaders);
    let searches: Vec<_> = module.functions.iter().map(is_search).collect();
    for (node, &leader) in code.nodes.iter().zip(&leaders) {
        // NVIDIA's driver 580 loses whole samples to a cellular search in an `if`.
        if matches!(node.op, Op::Call(function) if searches[function]) && uses[leader] > 0 {
            units[leader].guard = Some(Vec::new());
        }
    }
    find_guards(code, &mut units, &leaders, results);
    let mut blocks = order(&mut units, &leaders);

    let mut places = vec![0; code.nodes.len()];
    for (place, block) in blocks.iter_mut().enumerate() {
        block.nodes.iter().for_each(|&node| places[node as usize] = place);
        if block.nodes.iter().map(|&node| weight(code, node)).sum::<usize>() < WORTH_A_BRANCH {
            block.conditions.clear();
        }
    }
    let mut is_result = vec![false; code.nodes.len()];
    for (unit, &place) in units.iter().zip(&places) {
        for &(operand, _) in &unit.operands {
            is_result[operand as usize] |= places[operand as usize] != place;
        }
    }
    for block in blocks.iter_mut().filter(|block| !block.conditions.is_empty()) {
        block.results.extend(block.nodes.iter().filter(|&&node| is_result[node as usize]));
    }
    blocks
}

/// Whether a function has several loops that end early, as the search for the nearest point has.
pub(super) fn is_search(function: &Function) -> bool {
    function.code.nodes.iter().filter(|node| matches!(node.op, Op::Proceed(_))).count() > 1
}

fn weight(code: &Code, value: NodeId) -> usize {
    let node = code.node(value);
    let has_seed = node.operands.iter().any(|&operand| code.node(operand).ty == Type::Int);
    match node.op {
        Op::Loop(_) => WORTH_A_BRANCH,
        Op::Call(_) if has_seed => WORTH_A_BRANCH,
        Op::Call(_) => CALL,
        Op::Apply(operator) => usize::from(operator != Operator::Keep),
        _ => 0,
    }
}

/// The unit of each node.
fn leaders(code: &Code) -> Vec<usize> {
    let mut loops = vec![0; code.loops.len()];
    let mut leaders = vec![0; code.nodes.len()];
    // A loop's node comes after its body.
    for (index, node) in code.nodes.iter().enumerate().rev() {
        leaders[index] = match (node.owner, &node.op) {
            (Some(owner), _) => loops[owner as usize],
            (None, Op::Pick(_) | Op::After) => node.operands[0] as usize,
            (None, _) => index,
        };
        if let Op::Loop(id) = node.op {
            loops[id as usize] = leaders[index];
        }
    }
    leaders
}

fn units(code: &Code, uses: &[u32], leaders: &[usize]) -> Vec<Unit> {
    let mut units = vec![Unit::default(); code.nodes.len()];
    for (index, node) in code.nodes.iter().enumerate().filter(|&(index, _)| uses[index] > 0) {
        let unit = &mut units[leaders[index]];
        unit.nodes.extend(node.owner.is_none().then_some(index as NodeId));
        let is_choice = node.owner.is_none() && node.op == Op::Apply(Operator::Select);
        for (side, &operand) in node.operands.iter().enumerate() {
            let conditions = match side {
                1 if is_choice => conjuncts(code, node.operands[0]),
                2 if is_choice => vec![(node.operands[0], false)],
                _ => Vec::new(),
            };
            if leaders[operand as usize] != leaders[index] {
                unit.operands.push((operand, conditions));
            }
        }
    }
    units
}

/// The parts of `a && b && c`.
fn conjuncts(code: &Code, mut truth: NodeId) -> Vec<Condition> {
    let mut parts = Vec::new();
    while code.node(truth).op == Op::Apply(Operator::And) {
        parts.push((code.node(truth).operands[1], true));
        truth = code.node(truth).operands[0];
    }
    parts.push((truth, true));
    parts.reverse();
    parts
}

/// Gives each live unit the conditions that all its uses share, of those that hide some costly
/// unit, and makes it read them. That closes no cycle: no condition guards what it is computed from.
fn find_guards(code: &Code, units: &mut [Unit], leaders: &[usize], results: &[NodeId]) {
    results.iter().for_each(|&result| units[leaders[result as usize]].guard = Some(Vec::new()));
    let mut useful = HashSet::<Condition>::new();
    for index in (0..units.len()).rev() {
        let (earlier, [unit, ..]) = units.split_at_mut(index) else { continue };
        let Some(guard) = &mut unit.guard else { continue };
        if unit.operands.is_empty() && weight(code, index as NodeId) == 0 {
            guard.clear();
        }
        if weight(code, index as NodeId) >= WORTH_A_BRANCH {
            useful.extend(guard.iter().copied());
        }
        for (operand, own) in &unit.operands {
            add_use(&mut earlier[leaders[*operand as usize]].guard, guard.iter().chain(own));
        }
    }
    for unit in units {
        let Some(guard) = &mut unit.guard else { continue };
        guard.retain(|condition| useful.contains(condition));
        guard.sort_unstable();
        unit.operands.extend(guard.iter().map(|&(truth, _)| (truth, Vec::new())));
    }
}

/// Places the units from the last to the first, staying with one guard for as long as it can. It
/// then turns to the shortest, so that the longer ones have all their units ready at once.
fn order(units: &mut [Unit], leaders: &[usize]) -> Vec<Block> {
    let (mut numbers, mut keys) = (HashMap::new(), Vec::with_capacity(units.len()));
    for index in 0..units.len() {
        for place in 0..units[index].operands.len() {
            units[leaders[units[index].operands[place].0 as usize]].readers += 1;
        }
        let (guard, next) = (units[index].guard.clone().unwrap_or_default(), numbers.len());
        keys.push(((guard.len(), Reverse(*numbers.entry(guard).or_insert(next))), Reverse(index)));
    }
    let is_last = |&index: &usize| units[index].guard.is_some() && units[index].readers == 0;
    let mut ready: BTreeSet<_> =
        (0..units.len()).filter(is_last).map(|index| keys[index]).collect();
    let mut blocks = Vec::new();
    while let Some(&(guard, Reverse(last))) = ready.first() {
        let mut nodes = Vec::new();
        let own = (guard, Reverse(usize::MAX))..=(guard, Reverse(0));
        while let Some(&key @ (_, Reverse(index))) = ready.range(own.clone()).next() {
            ready.remove(&key);
            nodes.extend(units[index].nodes.iter().rev());
            for place in 0..units[index].operands.len() {
                let operand = leaders[units[index].operands[place].0 as usize];
                units[operand].readers -= 1;
                ready.extend((units[operand].readers == 0).then_some(keys[operand]));
            }
        }
        nodes.reverse();
        let conditions = units[last].guard.clone().unwrap_or_default();
        blocks.push(Block { conditions, nodes, results: Vec::new() });
    }
    blocks.reverse();
    blocks
}
