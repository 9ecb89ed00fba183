use noisefield::Grid;
use serde::{Deserialize, Serialize};

use crate::error::{Result, refuse};

const DEFAULT_SIDE: usize = 1024;
const DEFAULT_EXTENT: f64 = 8.0;

/// More samples than any disk would hold, and few enough that no size in bytes overflows.
const MAX_SAMPLES: u128 = 1 << 40;

/// Sample numbers are exact in `f64` up to here, so chunks keep the bits of the whole.
const MAX_START: u64 = 1 << 53;

/// Where a field is sampled: on a grid, or on a sphere around the origin.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Area {
    /// The samples along x and y, and along z for a volume. The default is 1024 by 1024.
    pub size: Option<Vec<usize>>,
    /// The position of sample number 0.
    pub origin: [f64; 3],
    /// The number of the first sample.
    pub start: [i64; 3],
    /// Whether an origin or a start was given, even as 0.
    pub placed: bool,
    /// Whether the origin was given, so that the recipe's `area` does not set it.
    #[serde(skip_serializing_if = "is_false")]
    pub has_own_origin: bool,
    /// The same for [`Self::shared_edges`].
    #[serde(skip_serializing_if = "is_false")]
    pub has_own_edges: bool,
    /// The origin of a grid that is no chunk.
    #[serde(skip)]
    pub home: [f64; 3],
    /// The distance between samples. The default is an extent of 8.
    pub spacing: Option<Spacing>,
    /// Whether the last sample lies on the far edge of the extent, where a neighbour's first does.
    pub shared_edges: bool,
    /// The value of `t`.
    pub time: f64,
    /// Whether the field is made to repeat over the grid's extent.
    pub tile: bool,
    /// The projection of a sphere, in place of a grid.
    pub map: Option<Map>,
    /// The sphere's radius. The default is 1.
    pub radius: Option<f64>,
}

fn is_false(flag: &bool) -> bool {
    !flag
}

/// The ways to give the distance between samples.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Spacing {
    /// The step along each axis.
    Step([f64; 3]),
    /// The grid's width; pixels are square.
    Extent(f64),
    /// Its width and its height.
    Extents([f64; 2]),
}

/// How a sphere is laid out flat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Map {
    /// Longitude across and latitude up
    Equirect,
    /// The six faces of a cube map
    Cube,
}

impl Area {
    /// The grid, which always has three axes: a flat one is the slice at the origin's z.
    pub fn grid(&self) -> Result<Grid> {
        self.tile_grid([0; 3], self.time)
    }

    /// The grid of one tile in a set. It differs from its neighbours' by a whole number of
    /// samples, so shared edges have the same bits.
    pub(crate) fn tile_grid(&self, tile: [usize; 3], time: f64) -> Result<Grid> {
        self.check()?;
        Ok(Grid::new(self.sides(), 1.0)
            .steps(self.steps())
            .origin(self.origin)
            .start(self.tile_start(tile))
            .time(time))
    }

    /// That grid with `samples` by `samples` in place of each, evenly spread around it.
    pub(crate) fn fine_grid(&self, tile: [usize; 3], time: f64, samples: usize) -> Result<Grid> {
        let grid = self.tile_grid(tile, time)?;
        if samples == 1 {
            return Ok(grid);
        }
        let (counts, start) = ([samples, samples, 1], self.tile_start(tile));
        let steps = [0, 1, 2].map(|axis| self.steps()[axis] / counts[axis] as f64);
        let back = |axis: usize| (counts[axis] - 1) as f64 / 2.0 * steps[axis];
        Ok(Grid::new([0, 1, 2].map(|axis| self.sides()[axis] * counts[axis]), 1.0)
            .steps(steps)
            .origin([0, 1, 2].map(|axis| self.origin[axis] - back(axis)))
            .start([0, 1, 2].map(|axis| start[axis] * counts[axis] as i64))
            .time(time))
    }

    /// The number of a tile's first sample.
    pub(crate) fn tile_start(&self, tile: [usize; 3]) -> [i64; 3] {
        [0, 1, 2].map(|axis| self.start[axis] + (tile[axis] * self.intervals()[axis]) as i64)
    }

    pub(crate) fn sides(&self) -> [usize; 3] {
        let size = self.size.as_deref().unwrap_or(&[DEFAULT_SIDE; 2]);
        [0, 1, 2].map(|axis| size.get(axis).copied().unwrap_or(1))
    }

    /// Whether the grid may be one chunk among others, which it has to match.
    pub(crate) fn is_chunk(&self) -> bool {
        self.placed || self.origin != self.home || self.start != [0; 3]
    }

    pub(crate) fn is_volume(&self) -> bool {
        self.size.as_ref().is_some_and(|size| size.len() == 3)
    }

    pub(crate) fn steps(&self) -> [f64; 3] {
        match self.spacing.unwrap_or(Spacing::Extent(DEFAULT_EXTENT)) {
            Spacing::Step(steps) => steps,
            Spacing::Extent(width) => [width / self.intervals()[0] as f64; 3],
            Spacing::Extents(sides) => {
                [0, 1, 0].map(|axis| sides[axis] / self.intervals()[axis] as f64)
            }
        }
    }

    /// The distance that the grid covers along each axis; 0 where it has one sample.
    pub(crate) fn extents(&self) -> [f64; 3] {
        let (sides, intervals) = (self.sides(), self.intervals().map(|count| count as f64));
        [0, 1, 2].map(|axis| match self.spacing.unwrap_or(Spacing::Extent(DEFAULT_EXTENT)) {
            _ if sides[axis] == 1 => 0.0,
            Spacing::Step(steps) => steps[axis].abs() * intervals[axis],
            // Not through the step, whose rounding would spoil a whole number.
            Spacing::Extents(sides) if axis < 2 => sides[axis].abs(),
            Spacing::Extent(width) | Spacing::Extents([width, _]) => {
                width.abs() * intervals[axis] / intervals[0]
            }
        })
    }

    pub(crate) fn radius(&self) -> f64 {
        self.radius.unwrap_or(1.0)
    }

    fn intervals(&self) -> [usize; 3] {
        self.sides().map(|side| side - usize::from(self.shared_edges))
    }

    pub(crate) fn check(&self) -> Result<()> {
        let sides = self.sides();
        if sides.contains(&0) {
            return refuse("--size: every side needs at least one sample");
        }
        if sides.iter().fold(1, |product: u128, &side| product.saturating_mul(side as u128))
            > MAX_SAMPLES
        {
            return refuse("--size: a grid has at most 2^40 samples");
        }
        if self.shared_edges && sides[..2].contains(&1) {
            return refuse("--size: meshes, terrains and tiles need at least two samples a side");
        }
        if self.start.iter().any(|start| start.unsigned_abs() > MAX_START) {
            return refuse(
                "--start: sample numbers reach 2^53 at most; move the grid with --origin",
            );
        }
        if self.radius() <= 0.0 {
            return refuse("--radius must be above 0");
        }
        Ok(())
    }
}
