//! What to evaluate, and where.

use serde::{Deserialize, Serialize};

/// Every library gets this seed.
pub const SEED: u32 = 1337;

/// How far [`Subject::Warped`] and [`Scene::Terrain`] displace their inputs, in cells.
pub const WARP_AMOUNT: f32 = 0.5;

/// Something to evaluate, and where.
#[derive(Clone, Serialize, Deserialize)]
pub struct Work {
    pub subject: Subject,
    pub shape: Shape,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Subject {
    /// Octaves of one source, each of twice the frequency and half the amplitude of the last.
    Octaves(Source, usize),
    /// The same in 2D, at inputs displaced by one octave of noise each.
    Warped(Source, usize),
    /// A whole recipe, which only FastNoise2 can express.
    Scene(Scene),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Source {
    Value,
    Perlin,
    Cubic,
    Simplex,
    SmoothSimplex,
    CellularF1,
    CellularF2,
    CellularF2MinusF1,
    CellularId,
}

impl Source {
    /// The function and the options that give it in a recipe.
    pub fn spelling(self) -> (&'static str, &'static str) {
        match self {
            Self::Value => ("value", ""),
            Self::Perlin => ("perlin", ""),
            Self::Cubic => ("cubic", ""),
            Self::Simplex => ("simplex", ""),
            Self::SmoothSimplex => ("simplex", ", smooth=true"),
            Self::CellularF1 => ("cellular", ""),
            Self::CellularF2 => ("cellular", r#", result="f2""#),
            Self::CellularF2MinusF1 => ("cellular", r#", result="f2-f1""#),
            Self::CellularId => ("cellular", r#", result="id""#),
        }
    }
}

/// A source's call in a recipe, on the first `dimensions` inputs.
pub fn call((function, options): (&str, &str), dimensions: usize) -> String {
    format!("{function}({}{options})", ["x", "y", "z", "t"][..dimensions].join(", "))
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Scene {
    Terrain,
    Clouds,
    Caves,
    HeightInVolume,
    SliceOf4d,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Shape {
    Grid(Chunks),
    /// All the points in one call.
    Points(Points),
    /// One call a point.
    Calls(Points),
}

impl Shape {
    pub fn dimensions(&self) -> usize {
        match self {
            Self::Grid(chunks) => chunks.dimensions,
            Self::Points(points) | Self::Calls(points) => points.axes.len(),
        }
    }
}

/// A row of `count` squares or cubes along x, filled one after another into the same buffer.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Chunks {
    pub dimensions: usize,
    pub side: usize,
    /// The distance between samples, in cells.
    pub step: f64,
    /// The index of the first sample along every axis.
    pub start: i32,
    pub count: usize,
}

impl Chunks {
    /// A single square or cube at the origin.
    pub fn one(dimensions: usize, side: usize, samples_a_cell: f64) -> Self {
        Self { dimensions, side, step: 1.0 / samples_a_cell, start: 0, count: 1 }
    }

    pub fn samples_each(&self) -> usize {
        self.side.pow(self.dimensions as u32)
    }

    /// The index of each chunk's first sample along x, y and z.
    pub fn starts(self) -> impl Iterator<Item = [i32; 3]> {
        (0..self.count)
            .map(move |chunk| [self.start + (chunk * self.side) as i32, self.start, self.start])
    }

    /// Where sample `index` of the chunk at `start` lies.
    #[inline]
    pub fn position<const N: usize>(&self, start: [i32; 3], index: [usize; 3]) -> [f32; N] {
        std::array::from_fn(|axis| (f64::from(start[axis] + index[axis] as i32) * self.step) as f32)
    }
}

/// Positions, as one array an axis.
#[derive(Clone, Serialize, Deserialize)]
pub struct Points {
    pub axes: Vec<Vec<f32>>,
}

impl Points {
    pub fn count(&self) -> usize {
        self.axes[0].len()
    }

    /// The same positions, as one array a point.
    pub fn interleaved<const N: usize>(&self) -> Vec<[f32; N]> {
        (0..self.count()).map(|point| std::array::from_fn(|axis| self.axes[axis][point])).collect()
    }
}
