//! Applies `at`, `reseed`, `diff` and `tile`, from the inside out.

use super::walk::Visit;
use super::{Graph, Id, Node, Op, SourceNode, padded};
use crate::error::Result;
use crate::noise::mix;

impl Graph {
    /// Each of `roots` as primitives and loops alone. `others` become the same where they are part
    /// of a root, so that stages keep their names.
    pub(crate) fn resolve_all(&mut self, roots: &mut [Id], others: &mut [Id]) -> Result<()> {
        self.with_map(|graph, plain| {
            for root in roots {
                let resolved = graph.resolve(*root)?;
                *root =
                    graph.rewrite_with(plain, resolved, unresolved, |graph, id, operands| {
                        Ok(graph.without_sugar(id, operands))
                    })?;
            }
            for other in others {
                *other = plain.follow(graph.copy_of(graph.resolved.follow(*other)));
            }
            Ok(())
        })
    }

    /// `root` with marks, surrogates and centres still in it, as the passes further out need them.
    pub(super) fn resolve(&mut self, root: Id) -> Result<Id> {
        if !self.node(root).unresolved {
            return Ok(root);
        }
        let mut done = std::mem::take(&mut self.resolved);
        let result = self.rewrite_with(&mut done, root, unresolved, |graph, id, operands| {
            let op = graph.node(id).op;
            // An `at` waits until a pass around it needs the plain expression.
            let inner = match op {
                Op::Reseed(_) | Op::Diff(_) | Op::Tile => graph.without_at(operands[0])?,
                Op::Hold => return Ok(operands[0]),
                _ => return Ok(graph.rebuild(id, operands)),
            };
            match op {
                Op::Reseed(offset) => graph.reseed(inner, offset),
                Op::Diff(variable) => graph.diff(inner, variable),
                _ => graph.tile(inner, padded(&operands[1..])),
            }
        });
        self.resolved = done;
        self.without_at(result?)
    }

    fn without_sugar(&mut self, id: Id, operands: &[Id]) -> Id {
        let op = self.node(id).op;
        if let Op::Mark { .. } | Op::Surrogate | Op::Cells = op {
            return operands[0];
        }
        let center = SourceNode::new(op, operands).and_then(|call| self.center_terms(&call));
        match center {
            Some([_, cell, fraction]) => self.add(cell, fraction),
            None => self.insert(op, operands),
        }
    }

    /// If `call` is an [`Op::Center`]: the sample's cell, then the centre's cell and fraction.
    pub(super) fn center_terms(&mut self, call: &SourceNode) -> Option<[Id; 3]> {
        let axis = call.center_axis()?;
        let [steps, fraction] = call.center_parts().map(|part| self.source(&part));
        let own_cell = self.floor(call.coordinates[axis]);
        Some([own_cell, self.add(own_cell, steps), fraction])
    }

    fn reseed(&mut self, root: Id, offset: u32) -> Result<Id> {
        if offset == 0 {
            return Ok(root);
        }
        // Mixed twice, so that it meets no `seed=`, and two reseedings do not commute.
        let key = mix(mix(offset));
        let visit = |node: &Node| Visit::all_if(node.has_source);
        self.rewrite(root, visit, |graph, id, operands| {
            let Some(mut call) = SourceNode::new(graph.node(id).op, operands) else {
                return Ok(graph.rebuild(id, operands));
            };
            call.salt = graph
                .tabulate([call.salt], |[salt]| mix((salt as u32).wrapping_add(key)).into())?;
            Ok(graph.source(&call))
        })
    }
}

fn unresolved(node: &Node) -> Visit {
    Visit::all_if(node.unresolved)
}
