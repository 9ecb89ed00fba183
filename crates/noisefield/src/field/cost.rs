//! Telling a heavy field from a light one without running it.

use super::Field;
use crate::graph::Operation;

impl Field {
    /// About how many arithmetic operations a single sample takes: good to a factor of a few, which
    /// is enough to choose the size of a preview. It is not frozen.
    ///
    /// ```
    /// let cost = |recipe| noisefield::Field::parse(recipe).unwrap().cost();
    /// assert!(cost("fbm(perlin(x, y), octaves=8)") > 7 * cost("perlin(x, y)"));
    /// assert!(cost("cellular(x, y, z)") > cost("perlin(x, y, z)"));
    /// ```
    pub fn cost(&self) -> usize {
        let costs = self.compiled.program.instructions.iter().map(|each| match &each.operation {
            Operation::Source(call) => {
                call.source.noise.facts().cost[usize::from(call.source.dimensions) - 1]
            }
            Operation::Read(call) => call.read.cost(),
            _ => 1,
        });
        costs.sum()
    }
}
