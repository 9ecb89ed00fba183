//! Faults of a grid whose samples lie too far apart. A scatter of its samples is enough to find them.

use super::brief;
use super::case::{Case, Finding};
use super::spread::Spread;
use crate::error::Warning;
use crate::graph::Index;
use crate::noise::Partial;

/// The roughness from which a picture looks like static, and the samples that an axis needs to tell.
const STATIC: f64 = 0.5;
const FEWEST_SAMPLES: usize = 16;

impl Case<'_> {
    pub(crate) fn sampling_warning(&self) -> Option<Warning> {
        let cause = self.is_picture().then(|| self.zeros().or_else(|| self.aliasing()));
        Some(self.blame(cause??))
    }

    /// A stage whose coarsest noise is only ever asked at its zeros.
    fn zeros(&self) -> Option<Finding> {
        let moving = || self.sources().filter(|&(_, call)| self.cells_a_sample(call) > 0.0);
        let mut coarsest = vec![f64::INFINITY; self.survey.parts.len()];
        for (index, call) in moving() {
            let least = &mut coarsest[self.owners[index as usize]];
            *least = least.min(self.cells_a_sample(call));
        }
        moving().find_map(|(index, call)| {
            let has_zeros = call.source.partial == Partial::Value
                && call.source.noise.facts().is_zero_on_lattice;
            let Spread { min, max, .. } = self.probe(index).spread;
            let is_coarsest = self.cells_a_sample(call) <= coarsest[self.owners[index as usize]];
            (has_zeros && is_coarsest && max.max(-min) < 1e-4 && self.covers_a_cell(call)).then(|| {
                let name = call.source.noise.name().replace("perlin", "Perlin");
                let text = format!(
                    "samples {name} noise only at whole coordinates, on its lattice, where it is always \
                     zero; take a step well under one cell, or scale the coordinates down, as in x / 32"
                );
                (index, text)
            })
        })
    }

    /// Static in the output, unless `white` put it there on purpose.
    fn aliasing(&self) -> Option<Finding> {
        let is_rough = |index: Index| {
            let mut axes = (0..3).filter(|&axis| self.grid.size()[axis] >= FEWEST_SAMPLES);
            axes.any(|axis| self.probe(index).roughness(axis) > STATIC)
        };
        let rough = self.survey.walk(self.survey.output(), is_rough);
        let is_white =
            |&index: &Index| self.source(index).is_some_and(|call| call.source.is_white());
        let index = *rough.first().filter(|_| !rough.iter().any(is_white))?;
        let text = match self.source(index) {
            Some(call) => format!(
                "has a frequency above the sampling rate: its noise moves {} cells from one sample to \
                 the next, and aliases to static; lower the frequency or take a smaller step, so that \
                 a cell gets four samples or more, and give a fractal fewer octaves or `footprint=`",
                brief(self.cells_a_sample(call))
            ),
            None => "has a frequency above the sampling rate: neighbouring samples are unrelated, so it \
                     is static; lower the frequency or take a smaller step, or use a noise such as \
                     `perlin` in place of a hash"
                .into(),
        };
        Some((index, text))
    }
}
