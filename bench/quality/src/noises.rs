//! The rows of each table.

use std::ops::RangeInclusive;

use clap::ValueEnum;
use work::{Source, call};

#[derive(Clone, Copy, ValueEnum)]
pub enum Topic {
    /// White, value, cubic and Perlin noise
    Lattice,
    /// Simplex noise, plain and smooth
    Simplex,
    /// Gabor noise
    Gabor,
    /// Cellular noise: the distances to the nearest two points
    Distances,
    /// Cellular noise: its other results
    Cells,
    /// The contrast of moving slices of simplex noise
    Pulse,
}

pub struct Noise {
    label: &'static str,
    pub dimensions: usize,
    pub recipe: String,
    /// The same kind of noise, where a peer may have one.
    pub kind: Option<Source>,
}

impl Noise {
    pub fn name(&self) -> String {
        format!("{} {}D", self.label, self.dimensions)
    }
}

pub fn of(topic: Topic) -> Vec<Noise> {
    let groups = match topic {
        Topic::Lattice => vec![
            own("white", ("white", ""), 1..=4),
            common("value", Source::Value, 1..=4),
            common("cubic", Source::Cubic, 1..=4),
            common("perlin", Source::Perlin, 1..=4),
        ],
        Topic::Simplex => simplex(1..=4),
        Topic::Gabor => vec![own("gabor", ("gabor", ", anisotropy=0"), 2..=3)],
        Topic::Distances => vec![
            common("f1", Source::CellularF1, 1..=4),
            common("f2", Source::CellularF2, 1..=4),
            common("f2-f1", Source::CellularF2MinusF1, 1..=4),
        ],
        Topic::Cells => vec![
            own("edge", ("cellular", r#", result="edge""#), 1..=4),
            own("smooth", ("cellular", r#", result="smooth""#), 1..=4),
            common("id", Source::CellularId, 1..=4),
        ],
        Topic::Pulse => simplex(3..=4),
    };
    groups.into_iter().flatten().collect()
}

fn simplex(dimensions: RangeInclusive<usize>) -> Vec<Vec<Noise>> {
    vec![
        common("simplex", Source::Simplex, dimensions.clone()),
        common("smooth simplex", Source::SmoothSimplex, dimensions),
    ]
}

fn own(
    label: &'static str,
    spelling: (&str, &str),
    dimensions: RangeInclusive<usize>,
) -> Vec<Noise> {
    dimensions
        .map(|dimensions| Noise {
            label,
            dimensions,
            recipe: call(spelling, dimensions),
            kind: None,
        })
        .collect()
}

fn common(label: &'static str, source: Source, dimensions: RangeInclusive<usize>) -> Vec<Noise> {
    own(label, source.spelling(), dimensions)
        .into_iter()
        .map(|noise| Noise { kind: Some(source), ..noise })
        .collect()
}
