//! Reads the frozen corpus, which `frozen/README.md` describes.

use std::fmt;
use std::path::{Path, PathBuf};

use noisefield::{Field, Grid};

pub fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../frozen").join(name)
}

/// The lines of a table, without its header.
pub fn lines(name: &str) -> Vec<String> {
    std::fs::read_to_string(path(name)).unwrap().lines().skip(1).map(String::from).collect()
}

fn numbers<const N: usize>(line: &str) -> [f64; N] {
    line.split(',').map(|number| number.parse().unwrap()).collect::<Vec<_>>().try_into().unwrap()
}

pub fn points() -> Vec<[f64; 4]> {
    lines("points.csv").iter().map(|line| numbers(line)).collect()
}

pub fn grid() -> Grid {
    let numbers: [f64; 13] = numbers(&lines("grid.csv")[0]);
    let (&[size, steps, origin, start], &[time]) = numbers.as_chunks::<3>() else { unreachable!() };
    let grid = Grid::new(size.map(|side| side as usize), 0.0).steps(steps).origin(origin);
    grid.start(start.map(|index| index as i64)).time(time)
}

pub fn digest(values: &[f32]) -> String {
    let bytes: Vec<_> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
    format!("{:08x}", crc32fast::hash(&bytes))
}

pub struct Row {
    /// On the grid, and at the points.
    pub digests: [String; 2],
    pub seed: u32,
    pub params: Vec<(String, f64)>,
    pub stages: Vec<String>,
    pub preset: Option<String>,
    /// The preset's text, if it names one.
    pub recipe: String,
    line: String,
}

pub fn rows() -> Vec<Row> {
    lines("recipes.tsv").into_iter().map(Row::new).collect()
}

impl Row {
    fn new(line: String) -> Self {
        let cells: Vec<_> = line.split('\t').collect();
        let [grid, points, seed, params, stages, recipe] = cells[..] else { panic!("{line}") };
        let list = |cell: &str| {
            cell.split(',').filter(|item| *item != "-").map(String::from).collect::<Vec<_>>()
        };
        let param = |item: &String| {
            let (name, value) = item.split_once('=').unwrap();
            (name.to_owned(), value.parse().unwrap())
        };
        let preset = recipe.strip_prefix("preset ");
        Self {
            digests: [grid, points].map(String::from),
            seed: seed.parse().unwrap(),
            params: list(params).iter().map(param).collect(),
            stages: list(stages),
            preset: preset.map(String::from),
            recipe: match preset {
                Some(name) => noisefield::preset(name).unwrap().recipe.to_owned(),
                None => recipe.replace("\\n", "\n"),
            },
            line,
        }
    }

    pub fn field(&self) -> Field {
        let mut field = Field::parse(&self.recipe).unwrap().with_seed(self.seed);
        for (name, value) in &self.params {
            field = field.with_param(name, *value).unwrap();
        }
        if self.stages.is_empty() { field } else { field.outputs(&self.stages).unwrap() }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.line)
    }
}
