//! Values that advance in steps: `floor`, `round` and cellular centres, and sums of those.
//!
//! Such a value is level within a cell, and stays so under a tile, even where its edge cuts the cell.

use hashbrown::HashMap;

use super::state::{Advance, Shape, Stair, Tiled, Tiler};
use crate::error::Result;
use crate::graph::{Id, Op, Visit};
use crate::primitive::{Binary, Unary};

impl Tiler<'_> {
    /// Notes the stairs of `id`, which is `op` of `operands` and advances.
    pub(super) fn follow_stairs(
        &mut self,
        id: Id,
        op: Op,
        operands: &[Tiled],
        advance: Advance,
    ) -> Result<()> {
        let one = self.graph.number(1.0);
        if let Op::Unary(Unary::Floor | Unary::Round) = op {
            self.stairs.insert(id, vec![Stair { node: id, advance, weight: one }]);
            return Ok(());
        }
        let mut all: Vec<Stair> = Vec::new();
        for (index, operand) in operands.iter().enumerate() {
            let (Shape::Advances(..), Some(stairs)) = (operand.shape, self.stairs.get(&operand.id))
            else {
                continue;
            };
            let stairs = stairs.clone();
            let (times, factor) = match (op, index) {
                (Op::Unary(Unary::Neg), _) | (Op::Binary(Binary::Sub), 1) => {
                    (Binary::Mul, self.graph.number(-1.0))
                }
                (Op::Binary(times @ (Binary::Mul | Binary::Div)), _) => {
                    let factor = self.graph.evaluate(operands[1 - index].id)?;
                    (times, factor.expect("only a constant factor keeps an advance steady"))
                }
                _ => (Binary::Mul, one),
            };
            self.graph.spend(stairs.len() / 16)?;
            let earlier = all.len();
            for mut stair in stairs {
                if factor != one {
                    stair.weight = self.apply(times, stair.weight, factor)?;
                }
                match all[..earlier].iter_mut().find(|other| other.node == stair.node) {
                    Some(same) => {
                        same.weight = self.apply(Binary::Add, same.weight, stair.weight)?
                    }
                    None => all.push(stair),
                }
            }
        }
        if !all.is_empty() {
            self.stairs.insert(id, all);
        }
        Ok(())
    }

    /// What is left of the advance of `id` without its stairs, if it has some and is level between them.
    pub(super) fn beside_stairs(&mut self, id: Id, advance: Advance) -> Result<Option<Advance>> {
        let Some(stairs) = self.stairs.get(&id).cloned() else { return Ok(None) };
        let (mut rest, rounding) = (advance, self.rounding);
        for stair in &stairs {
            let own = self.combine(stair.advance, [stair.weight; 4], |a, weight| a * weight)?;
            rest = self.combine(rest, own, |all, own| {
                if (all - own).abs() <= rounding * own.abs() { 0.0 } else { all - own }
            })?;
        }
        let has_steps = |input: usize| stairs.iter().any(|stair| stair.advance[input] != self.zero);
        Ok((0..4).all(|input| rest[input] == self.zero || !has_steps(input)).then_some(rest))
    }

    /// `id` with each stair wrapped. Wrapping the sum would round the two halves of a cell apart.
    pub(super) fn with_wrapped_stairs(&mut self, id: Id) -> Result<Id> {
        let mut new = HashMap::new();
        for stair in self.stairs[&id].clone() {
            new.insert(stair.node, self.wrapped_stair(stair)?);
        }
        let is_sum = |id| self.stairs.contains_key(&id) && !new.contains_key(&id);
        let sums = self.graph.reachable(&[id], |id, _| Visit::all_if(is_sum(id)));
        self.graph.spend(sums.len())?;
        for sum in sums {
            let operands = self.graph.operands(sum).iter();
            let operands: Vec<_> = operands.map(|id| *new.get(id).unwrap_or(id)).collect();
            new.insert(sum, self.graph.rebuild(sum, &operands));
        }
        Ok(new[&id])
    }

    /// The stair's node, with a cell past the tile's edge moved to its image at the other edge.
    pub(super) fn wrapped_stair(&mut self, Stair { node, advance, .. }: Stair) -> Result<Id> {
        let Some(along) = self.sole_advance(advance) else { return Ok(node) };
        let center = self.graph.call(node).and_then(|call| self.graph.center_terms(&call));
        let [own_cell, cell, fraction] =
            center.unwrap_or_else(|| [node, node, self.graph.number(-0.0)]);
        let corner = std::array::from_fn(|input| {
            if self.sizes[input] == 0.0 { self.wrapped[input] } else { self.zero }
        });
        let graph = &mut *self.graph;
        let (start, period) =
            (graph.substitute(own_cell, corner)?, graph.tabulate([along], |[a]| a.abs())?);
        let back = graph.tabulate([along], |[along]| along.min(0.0))?;
        let first = graph.add(start, back);
        let from_first = graph.sub(cell, first);
        let tiles = graph.div(from_first, period);
        let tiles = graph.floor(tiles);
        let excess = graph.mul(tiles, period);
        let cell = graph.sub(cell, excess);
        Ok(graph.add(cell, fraction))
    }

    /// `op` of two constants or tables.
    pub(super) fn apply(&mut self, op: Binary, a: Id, b: Id) -> Result<Id> {
        self.graph.tabulate([a, b], |[a, b]| op.apply_f64(a, b))
    }
}
