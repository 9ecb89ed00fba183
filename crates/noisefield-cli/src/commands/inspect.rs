use std::io::{self, Write};

use clap::Args;
use noisefield::{Inspection, StageCost, StageReport, Warning};
use serde_json::{Value, json};

use crate::args::{EvaluationArgs, GridArgs, Loaded, RecipeArgs};
use crate::failure::{Failure, Result};
use crate::messages;

/// Measures each stage and its cost over a grid, and says what spoils the picture
#[derive(Args)]
pub(crate) struct Inspect {
    /// Prints JSON, with the warnings in it
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    recipe: RecipeArgs,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    evaluation: EvaluationArgs,
}

impl Inspect {
    pub fn run(self, out: &mut impl Write) -> Result {
        let mut loaded = self.recipe.load()?;
        self.grid.apply(&mut loaded.settings.area);
        loaded.adopt_area()?;
        let Loaded { source, settings, .. } = &loaded;
        let grid = settings.area.grid()?;
        let field = settings.field().map_err(|error| Failure::within(error, source))?;
        let field = field.with_backend(self.evaluation.cpu_backend()?)?;
        loaded.prepare(&field)?;
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.evaluation.threads());
        let report = threads.build().map_err(io::Error::other)?.install(|| field.inspect(&grid));
        let report = report.map_err(|error| Failure::within(error, source))?;
        let costs = field.stage_costs(&grid).map_err(|error| Failure::within(error, source))?;
        if self.json {
            return Ok(writeln!(out, "{}", as_json(&report, &costs))?);
        }
        write_table(&report.stages, &costs, out)?;
        out.flush()?;
        messages::warnings(&report.warnings, source);
        Ok(())
    }
}

fn as_json(report: &Inspection, costs: &[StageCost]) -> Value {
    let stage = |stage: &StageReport| {
        // JSON has no infinity, and the greatest `f32` bounds every finite value.
        let bounds = <[f32; 2]>::from(stage.bounds).map(|end| end.clamp(f32::MIN, f32::MAX));
        json!({
            "name": stage.name,
            "channels": stage.channels,
            "bounds": bounds,
            "min": stage.min,
            "max": stage.max,
            "mean": stage.mean,
            "std": stage.std,
            "not_finite": stage.not_finite,
            "histogram": stage.histogram,
        })
    };
    let cost =
        |cost: &StageCost| json!({ "name": cost.name, "share": cost.share, "needed": cost.needed });
    json!({
        "stages": Value::from_iter(report.stages.iter().map(stage)),
        "costs": Value::from_iter(costs.iter().map(cost)),
        "warnings": Value::from_iter(report.warnings.iter().map(Warning::message)),
    })
}

fn write_table(
    stages: &[StageReport],
    costs: &[StageCost],
    out: &mut impl Write,
) -> io::Result<()> {
    let percent =
        |share: f64| if share.is_nan() { "-".into() } else { format!("{:.0}%", 100.0 * share) };
    let row = |(stage, cost): (&StageReport, &StageCost)| {
        let (low, high) = stage.bounds;
        [
            stage.name.clone(),
            format!("{} to {}", number(low.into(), f64::floor), number(high.into(), f64::ceil)),
            number(stage.min.into(), f64::round),
            number(stage.max.into(), f64::round),
            number(stage.mean, f64::round),
            number(stage.std, f64::round),
            percent(cost.share),
            percent(cost.needed),
            bars(&stage.histogram),
        ]
    };
    let header = ["stage", "proven", "min", "max", "mean", "std", "cost", "needed", "min to max"]
        .map(String::from);
    let rows: Vec<_> = [header].into_iter().chain(stages.iter().zip(costs).map(row)).collect();
    // A longer cell sticks out, so that one long name does not widen every row.
    let width = |column: usize| {
        rows.iter().map(|row| row[column].chars().count()).fold(0, usize::max).min(32)
    };
    let widths: [usize; 8] = std::array::from_fn(width);
    for [name, numbers @ .., histogram] in &rows {
        write!(out, "{name:0$}", widths[0])?;
        for (number, width) in numbers.iter().zip(&widths[1..]) {
            write!(out, "  {number:>width$}")?;
        }
        writeln!(out, "  {}", histogram.trim_end())?;
    }
    Ok(())
}

/// Three decimals, or three digits where those would hide it or be too many. Bounds round outward.
fn number(value: f64, round: fn(f64) -> f64) -> String {
    let rounded = |unit: f64| round(value / unit) * unit + 0.0;
    match value.abs() {
        size if !size.is_finite() => value.to_string(),
        0.0 | 0.001..1e7 => format!("{:.3}", rounded(0.001)),
        size => format!("{:.2e}", rounded(10f64.powf(size.log10().floor() - 2.0))),
    }
}

/// One character for two bins. Only an empty one is blank.
fn bars(histogram: &[u64]) -> String {
    const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let counts = || histogram.chunks(2).map(|pair| pair.iter().sum::<u64>());
    let tallest = counts().fold(1, u64::max);
    counts().map(|count| BARS[(8 * count).div_ceil(tallest) as usize]).collect()
}
