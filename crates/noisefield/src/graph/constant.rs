//! Numbers that are known while the graph is built: constants, and tables of them by octave.

use super::id_map::IdMap;
use super::walk::Visit;
use super::{Graph, Id, Node, Op};
use crate::error::Result;

impl Graph {
    /// What `id` works out to, in the recipe's precision, if it depends on no input and no seed.
    /// The params in it shape the code from now on.
    pub(crate) fn constant(&mut self, id: Id) -> Result<Option<f64>> {
        Ok(self.evaluate(id)?.and_then(|value| self.literal(value)))
    }

    /// As [`Self::constant`], but in 64 bits, which hold any seed.
    pub(crate) fn constant_f64(&mut self, id: Id) -> Result<Option<f64>> {
        let value = self.evaluate_in(id, true)?;
        Ok(value.and_then(|value| self.literal(value)))
    }

    /// As [`Self::constant`], but the result is a node: a constant or a table.
    pub(super) fn evaluate(&mut self, id: Id) -> Result<Option<Id>> {
        self.evaluate_in(id, self.double)
    }

    fn evaluate_in(&mut self, id: Id, is_f64: bool) -> Result<Option<Id>> {
        let mut done = std::mem::take(&mut self.evaluated[usize::from(is_f64)]);
        let value = self.evaluate_with(&mut done, id, is_f64);
        self.evaluated[usize::from(is_f64)] = done;
        value
    }

    fn evaluate_with(&mut self, done: &mut IdMap, id: Id, is_f64: bool) -> Result<Option<Id>> {
        let round = |value: f64| if is_f64 { value } else { f64::from(value as f32) };
        if let Some(value) = self.literal(id) {
            return Ok(Some(self.number(round(value))));
        }
        if self.node(id).inputs != 0 || self.node(id).has_source {
            return Ok(None);
        }
        let id = self.resolve(id)?;
        let visit =
            |node: &Node| Visit::all_if(!matches!(node.op, Op::State { .. } | Op::Fold { .. }));
        let value = self.rewrite_with(done, id, visit, |graph, id, operands| {
            if !operands.iter().all(|&operand| graph.is_known(operand)) {
                return Ok(id);
            }
            match (graph.node(id).op, operands) {
                (Op::Constant(bits), _) => Ok(graph.number(round(f64::from_bits(bits)))),
                (Op::Param(index), _) => {
                    let param = &mut graph.params[index as usize];
                    param.shapes_code = true;
                    let value = round(param.value);
                    Ok(graph.number(value))
                }
                (Op::Unary(op), &[a]) => graph.tabulate([a], |[a]| round(op.apply_f64(a))),
                (Op::Binary(op), &[a, b]) => {
                    graph.tabulate([a, b], |[a, b]| round(op.apply_f64(a, b)))
                }
                (Op::Select, &[condition, yes, no]) => graph.tabulate(
                    [condition, yes, no],
                    |[condition, yes, no]| if condition != 0.0 { yes } else { no },
                ),
                (Op::Coefficient | Op::Surrogate | Op::Cells, &[value, ..]) => Ok(value),
                // Tables keep their digits: they hold frequencies that were fitted to periods.
                _ => Ok(id),
            }
        })?;
        Ok(self.is_known(value).then_some(value))
    }

    fn is_known(&self, id: Id) -> bool {
        matches!(self.node(id).op, Op::Constant(_) | Op::Table { .. })
    }

    /// A table with an entry for each octave, or that entry if they are all the same.
    pub(super) fn table(&mut self, level: u8, entries: &[Id]) -> Id {
        if entries.iter().all(|&entry| entry == entries[0]) {
            return entries[0];
        }
        self.insert(Op::Table { level }, entries)
    }

    /// `f` of constants and tables, for each octave of each loop that they vary with.
    pub(super) fn tabulate<const N: usize>(
        &mut self,
        known: [Id; N],
        mut f: impl FnMut([f64; N]) -> f64,
    ) -> Result<Id> {
        self.tabulate_from(known, &mut f)
    }

    /// Recurses once for each level of loop.
    fn tabulate_from<const N: usize>(
        &mut self,
        known: [Id; N],
        f: &mut dyn FnMut([f64; N]) -> f64,
    ) -> Result<Id> {
        let tables = known.iter().filter_map(|&id| match self.node(id).op {
            Op::Table { level } => Some((level, self.operands(id).len())),
            _ => None,
        });
        let Some((level, count)) = tables.max() else {
            let values = known.map(|id| self.literal(id).expect("a table holds constants"));
            return Ok(self.number(f(values)));
        };
        self.spend(count)?;
        let mut entries = [Id::default(); super::MAX_OCTAVES];
        for (octave, entry) in entries[..count].iter_mut().enumerate() {
            let picked = known.map(|id| match self.node(id).op {
                Op::Table { level: own } if own == level => self.operands(id)[octave],
                _ => id,
            });
            *entry = self.tabulate_from(picked, f)?;
        }
        Ok(self.table(level, &entries[..count]))
    }
}
