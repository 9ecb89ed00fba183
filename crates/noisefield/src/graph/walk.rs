//! Visiting and rewriting part of a graph, without recursion.

use hashbrown::HashSet;

use super::id_map::IdMap;
use super::{Graph, Id, Node, Op};
use crate::error::Result;

/// How a walk treats a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Visit {
    /// Leaves out the node, and whatever is reached only through it.
    Skip,
    /// Takes the node, but not its operands.
    Alone,
    /// Takes the node and its first operand.
    First,
    /// Takes the node and all its operands.
    All,
}

impl Visit {
    pub(crate) fn all_if(condition: bool) -> Self {
        if condition { Self::All } else { Self::Skip }
    }

    /// Takes what is computed anew in each octave of the loop of `level`.
    pub(crate) fn loop_body(node: &Node, level: u8) -> Self {
        Self::all_if(
            node.varies_with(level) && !matches!(node.op, Op::Table { .. } | Op::State { .. }),
        )
    }

    fn count(self, operands: usize) -> usize {
        match self {
            Self::Skip | Self::Alone => 0,
            Self::First => 1,
            Self::All => operands,
        }
    }
}

impl Graph {
    /// The nodes that `visit` takes on the way down from `roots`, operands first.
    pub(crate) fn reachable(&self, roots: &[Id], visit: impl Fn(Id, &Node) -> Visit) -> Vec<Id> {
        let mut seen = HashSet::new();
        self.search(roots, visit, |id| seen.insert(id))
    }

    /// As [`Self::reachable`], but quicker, and paid for.
    pub(super) fn gather(&mut self, roots: &[Id], visit: impl Fn(&Node) -> Visit) -> Vec<Id> {
        self.with_map(|graph, seen| graph.claim(seen, roots, visit))
    }

    /// The nodes that `visit` takes and `map` lacks. Each is entered in `map`, as itself.
    fn claim(&mut self, map: &mut IdMap, roots: &[Id], visit: impl Fn(&Node) -> Visit) -> Vec<Id> {
        let is_new = |id| map.get(id).is_none().then(|| map.insert(id, id)).is_some();
        let found = self.search(roots, |_, node| visit(node), is_new);
        self.charge(found.len());
        found
    }

    pub(super) fn with_map<T>(&mut self, work: impl FnOnce(&mut Self, &mut IdMap) -> T) -> T {
        let mut map = self.spare_maps.pop().unwrap_or_default();
        let result = work(self, &mut map);
        map.clear();
        self.spare_maps.push(map);
        result
    }

    fn search(
        &self,
        roots: &[Id],
        visit: impl Fn(Id, &Node) -> Visit,
        mut is_new: impl FnMut(Id) -> bool,
    ) -> Vec<Id> {
        /// Enough for most walks not to grow their lists.
        const TYPICAL: usize = 64;
        let (mut pending, mut found) = (Vec::with_capacity(TYPICAL), Vec::with_capacity(TYPICAL));
        pending.extend_from_slice(roots);
        while let Some(id) = pending.pop() {
            let visit = visit(id, self.node(id));
            if visit != Visit::Skip && is_new(id) {
                found.push(id);
                let operands = self.operands(id);
                pending.extend(operands[..visit.count(operands.len())].iter().copied());
            }
        }
        found.sort_unstable();
        found
    }

    /// Builds `root` again. `change` makes the new node for each old one that `visit` takes, given
    /// its operands, of which those visited are new already.
    pub(super) fn rewrite(
        &mut self,
        root: Id,
        visit: impl Fn(&Node) -> Visit,
        change: impl FnMut(&mut Self, Id, &[Id]) -> Result<Id>,
    ) -> Result<Id> {
        self.with_map(|graph, done| graph.rewrite_with(done, root, visit, change))
    }

    /// As [`Self::rewrite`], taking what is in `done` from there, and adding the rest to it.
    pub(super) fn rewrite_with(
        &mut self,
        done: &mut IdMap,
        root: Id,
        visit: impl Fn(&Node) -> Visit,
        mut change: impl FnMut(&mut Self, Id, &[Id]) -> Result<Id>,
    ) -> Result<Id> {
        self.check_fuel()?;
        let order = self.claim(done, &[root], &visit);
        let outer_span = self.span;
        let mut operands = Vec::with_capacity(16);
        for (position, &id) in order.iter().enumerate() {
            let old = self.operands(id);
            let (visited, rest) = old.split_at(visit(self.node(id)).count(old.len()));
            operands.clear();
            operands.extend(visited.iter().map(|&operand| done.follow(operand)));
            operands.extend(rest.iter().copied());
            self.span = self.node(id).span;
            match self.check_fuel().and_then(|()| change(self, id, &operands)) {
                Ok(new) => done.insert(id, new),
                Err(error) => {
                    // `inspect` goes on to other stages, which may share these nodes.
                    order[position..].iter().for_each(|&undone| done.remove(undone));
                    return Err(error);
                }
            }
        }
        self.span = outer_span;
        Ok(done.follow(root))
    }

    /// The operation of `id` on other operands.
    pub(super) fn rebuild(&mut self, id: Id, operands: &[Id]) -> Id {
        if self.operands(id).iter().eq(operands) {
            id
        } else {
            self.insert(self.node(id).op, operands)
        }
    }
}
