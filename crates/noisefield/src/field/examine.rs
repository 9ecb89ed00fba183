//! What can be proved of a field, and what can be measured.

use std::ops::RangeInclusive;

use super::evaluate::check_indices;
use super::survey::survey;
use super::{Field, values};
use crate::Grid;
use crate::analysis::{hull, plain_intervals};
use crate::bounds::SampledBounds;
use crate::cpu::{GridAxes, Tape};
use crate::error::{Error, Result, Span, Warning};
use crate::inspect::{
    Case, Inspection, StageCost, StageReport, costs, measure, probe, unresolved_step,
};
use crate::interval::Interval;

/// The intervals of x, y, z and t, with 0 for those that `region` lacks.
fn inputs(region: &[RangeInclusive<f64>]) -> [Interval; 4] {
    std::array::from_fn(|input| match region.get(input) {
        Some(range) => Interval::between(*range.start(), *range.end()),
        None => Interval::between(0.0, 0.0),
    })
}

impl Field {
    /// A low and a high value that no channel of any sample in a box passes, rounding included.
    /// The box has a range for x, and for y, z and t if they are not 0. The smaller it is, the
    /// tighter the bounds. They may be infinite, and they say nothing of samples that are NaN.
    ///
    /// ```
    /// use noisefield::{Field, Grid};
    ///
    /// let ground = Field::parse("y / 2 + fbm(perlin(x, y, z), octaves=4)")?;
    /// let (low, high) = ground.bounds([0.0..=4.0, 0.0..=4.0]);
    /// assert!((low..=high).contains(&ground.sample([0.3, 1.7])));
    ///
    /// // A chunk that is all on one side of the surface needs no samples.
    /// let chunk = Grid::new([32, 32, 32], 1.0 / 256.0).start([0, 384, 0]);
    /// assert!(ground.bounds(chunk.region()).0 > 0.0);
    /// # Ok::<(), noisefield::Error>(())
    /// ```
    pub fn bounds<const N: usize>(&self, region: [RangeInclusive<f64>; N]) -> (f32, f32) {
        const { assert!(1 <= N && N <= 4, "a box has one to four ranges") };
        let program = &self.compiled.program;
        let samplers = self.compiled.samplers.get_or_init(|| SampledBounds::new(program));
        // Without its rasters, the bounds are those of any seed.
        _ = self.ready();
        let intervals = samplers.intervals(program, &self.bindings, self.backend, inputs(&region));
        hull(&intervals, &program.outputs)
    }

    /// A warning if `f32` cannot resolve the grid's step, which makes stair-steps far from the
    /// origin. It takes no samples.
    ///
    /// ```
    /// use noisefield::{Field, Grid};
    ///
    /// let far = Grid::new([64, 64], 0.01).origin([1e7, 0.0]);
    /// assert!(Field::parse("perlin(x, y)")?.precision_warning(&far).is_some());
    /// assert!(Field::parse("precision double; perlin(x, y)")?.precision_warning(&far).is_none());
    /// # Ok::<(), noisefield::Error>(())
    /// ```
    pub fn precision_warning(&self, grid: &Grid) -> Option<Warning> {
        if self.is_double() {
            return None;
        }
        let program = &self.compiled.program;
        let intervals = plain_intervals(program, &values(&self.params), inputs(&grid.region()));
        unresolved_step(program, &intervals, grid)
            .map(|message| Warning::new(Span::default(), message))
    }

    /// The warning of [`inspect`](Self::inspect) if the grid's samples lie too far apart to show the
    /// field. It takes a few thousand samples, however large the grid.
    #[doc(hidden)]
    pub fn sampling_warning(&self, grid: &Grid) -> Option<Warning> {
        if grid.is_empty() || !grid.has_exact_indices() || self.ready().is_err() {
            return None;
        }
        let params = values(&self.params);
        let survey = survey(&self.compiled, &params).ok()?;
        let probes = probe(&survey.program, &params, self.seed, self.backend, grid);
        Case::new(&survey, &probes, grid).sampling_warning()
    }

    /// What each stage of [`inspect`](Self::inspect) costs on `grid`, and how much of it masks hide.
    ///
    /// ```
    /// use noisefield::{Field, Grid};
    ///
    /// let field = Field::parse("hills = fbm(perlin(x, y)); select(x < 2, hills, 0)")?;
    /// let costs = field.stage_costs(&Grid::new([256, 256], 1.0 / 32.0))?;
    /// assert!(costs[0].share > 0.5 && (0.25..0.3).contains(&costs[0].needed));
    /// # Ok::<(), noisefield::Error>(())
    /// ```
    pub fn stage_costs(&self, grid: &Grid) -> Result<Vec<StageCost>> {
        check_indices(grid)?;
        self.ready()?;
        let params = values(&self.params);
        Ok(costs(&survey(&self.compiled, &params)?, &params, self.seed, grid))
    }

    /// Measures each stage at every sample of `grid`, and says what spoils the picture, if anything
    /// does. With the feature `parallel`, it fills on rayon's current pool.
    ///
    /// ```
    /// use noisefield::{Field, Grid};
    ///
    /// let field = Field::parse("height = perlin(x, y); shade = smoothstep(2, 3, height)")?;
    /// let report = field.inspect(&Grid::new([64, 64], 0.125))?;
    /// assert!(report.stages[0].std > 0.2 && report.stages[1].std == 0.0);
    /// assert!(report.warnings[0].message().starts_with("`shade` has a clamp"));
    /// # Ok::<(), noisefield::Error>(())
    /// ```
    pub fn inspect(&self, grid: &Grid) -> Result<Inspection> {
        if grid.is_empty() {
            return Err(Error::call("a grid to inspect needs at least one sample"));
        }
        check_indices(grid)?;
        let params = values(&self.params);
        let survey = survey(&self.compiled, &params)?;
        let program = &survey.program;
        let tape = Tape::compile(program.clone());
        let bindings = tape.bind(self.seed, &params);
        bindings.prepare(self.backend, &mut |_| true)?;
        let fill = |window: &Grid, out: &mut [f32]| {
            tape.fill(&bindings, self.backend, &GridAxes::Even(*window), out)
        };
        let measures = measure(grid, program.outputs.len(), &survey.parts, fill);

        let (samplers, inputs) = (SampledBounds::new(program), inputs(&grid.region()));
        let intervals = samplers.intervals(program, &bindings, self.backend, inputs);
        let stages = survey.parts.iter().zip(&measures.parts).map(|(part, (spread, histogram))| {
            StageReport {
                name: part.name.clone(),
                channels: part.channels.len(),
                span: part.span.known(),
                bounds: hull(&intervals, survey.channels(part)),
                min: spread.min as f32,
                max: spread.max as f32,
                mean: spread.mean,
                std: spread.std(),
                not_finite: spread.not_finite,
                histogram: histogram.clone(),
            }
        });

        let stairs = self.precision_warning(grid);
        let probes = probe(program, &params, self.seed, self.backend, grid);
        let found = Case::new(&survey, &probes, grid)
            .measured(&measures, self.default_range())
            .warnings(stairs.is_some());
        let warnings = self.warnings().iter().cloned().chain(stairs).chain(found);
        Ok(Inspection { stages: stages.collect(), warnings: warnings.collect() })
    }
}
