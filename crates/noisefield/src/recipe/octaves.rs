//! Taking a recipe's fractals apart, to see what each octave adds.

use std::ops::Range;

use hashbrown::HashSet;

use super::Recipe;
use crate::error::{Error, Result};
use crate::graph::{Id, Op, Visit};

/// A fractal of two or more octaves that lies in no other.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fractal {
    /// The first stage that uses it.
    pub stage: String,
    /// The bytes of the recipe that call it.
    pub span: Range<usize>,
    /// How many octaves it has, a fractional last one included.
    pub octaves: usize,
}

impl Recipe {
    pub(crate) fn fractals(&self) -> Vec<(Id, Fractal)> {
        let (mut seen, mut found) = (HashSet::new(), Vec::new());
        for stage in &self.stages {
            let new = self
                .graph
                .reachable(stage.value.components(), |id, _| Visit::all_if(!seen.contains(&id)));
            for id in new {
                seen.insert(id);
                let node = self.graph.node(id);
                if let Op::Fold { count: count @ 2.., .. } = node.op
                    && node.levels == 0
                    && node.has_source
                {
                    let (stage, span) = (stage.name.clone(), node.span.range());
                    found.push((id, Fractal { stage, span, octaves: count.into() }));
                }
            }
        }
        found
    }

    /// The differences between a fractal's loop stopped after one octave, after two, and so on.
    pub(crate) fn contributions(&mut self, fractal: usize) -> Result<Vec<Id>> {
        let all = self.fractals();
        let graph = &mut self.graph;
        let chosen = all.get(fractal).map(|&(id, _)| (id, graph.node(id).op));
        let Some((id, Op::Fold { level, count })) = chosen else {
            let count = all.len();
            return Err(Error::call(format!(
                "the recipe has {count} fractals, so no number {fractal}"
            )));
        };
        let rows = graph.operands(id).to_vec();
        let mut before = graph.number(0.0);
        let added = (1..=count).map(|count| {
            let total = graph.insert(Op::Fold { level, count }, &rows);
            graph.sub(total, std::mem::replace(&mut before, total))
        });
        Ok(added.collect())
    }
}
