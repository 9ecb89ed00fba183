//! Carries out `at`. It works from the outside in, so that a node under a chain of them is copied
//! once, and not once for each.

use super::{Graph, Id, Op};
use crate::error::Result;

/// What stands for x, y, z and t.
type Inputs = [Id; 4];

/// Stands for the input itself.
const SAME: Id = Id(u32::MAX);

fn key(id: Id, inputs: Inputs) -> (Id, u128) {
    (id, inputs.into_iter().fold(0, |all, input| all << 32 | u128::from(input.0)))
}

/// A node whose copy waits for its operands.
struct Pending {
    id: Id,
    inputs: Inputs,
    /// Where its operands start among the results.
    first: usize,
}

impl Graph {
    /// What `id` became where no `at` around it changed its inputs.
    pub(super) fn copy_of(&self, id: Id) -> Id {
        *self.copies.get(&key(id, [SAME; 4])).unwrap_or(&id)
    }

    /// `root` without `at`, which must be the only one of the four passes left in it.
    pub(super) fn without_at(&mut self, root: Id) -> Result<Id> {
        if self.node(root).has_at { self.substitute(root, [SAME; 4]) } else { Ok(root) }
    }

    /// As [`Self::without_at`], with `inputs` in place of x, y, z and t.
    pub(super) fn substitute(&mut self, root: Id, inputs: Inputs) -> Result<Id> {
        if self.copies.is_empty() {
            self.copies.reserve(self.len());
        }
        let outer_span = self.span;
        let (mut pending, mut results) = (Vec::with_capacity(32), Vec::with_capacity(64));
        self.enter(root, self.changes(&inputs), &mut pending, &mut results);
        while let Some(&Pending { id, inputs, first }) = pending.last() {
            let (op, operands, ready) = (self.node(id).op, self.operands(id), &results[first..]);
            if ready.len() < operands.len() {
                let (operand, inputs) = match (op, ready.len()) {
                    // An `at` takes its inputs first, and its expression under them last.
                    (Op::At, 4) => (operands[0], self.changes(ready)),
                    (Op::At, input) if self.node(operands[0]).inputs >> input & 1 == 0 => {
                        results.push(SAME);
                        continue;
                    }
                    (Op::At, input) => (operands[1 + input], inputs),
                    (_, index) => (operands[index], inputs),
                };
                self.enter(operand, inputs, &mut pending, &mut results);
                continue;
            }
            self.span = self.node(id).span;
            self.spend(1)?;
            let copy = if op == Op::At { ready[4] } else { self.insert(op, ready) };
            self.copies.insert(key(id, inputs), copy);
            pending.pop();
            results.truncate(first);
            results.push(copy);
        }
        self.span = outer_span;
        Ok(results[0])
    }

    /// The first four of `inputs`, with [`SAME`] for each that stands for itself.
    fn changes(&self, inputs: &[Id]) -> Inputs {
        std::array::from_fn(|input| match inputs[input] {
            id if id == SAME || self.node(id).op == Op::Input(input as u8) => SAME,
            id => id,
        })
    }

    /// Adds the copy of `id` to `results` if that takes no work, and else `id` to `pending`.
    #[inline]
    fn enter(&self, id: Id, inputs: Inputs, pending: &mut Vec<Pending>, results: &mut Vec<Id>) {
        let node = self.node(id);
        let inputs: Inputs = std::array::from_fn(|input| {
            let is_read = node.inputs >> input & 1 == 1;
            if is_read { inputs[input] } else { SAME }
        });
        let copy = match node.op {
            _ if inputs == [SAME; 4] && !node.has_at => Some(id),
            Op::Input(input) => Some(inputs[usize::from(input)]),
            _ => self.copies.get(&key(id, inputs)).copied(),
        };
        match copy {
            Some(copy) => results.push(copy),
            None => pending.push(Pending { id, inputs, first: results.len() }),
        }
    }
}
