//! A `noisefield::Field`, method for method. `_core.pyi` names the members of the tuples.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;

use noisefield::{
    Field, Grid, Language, ShaderOptions, Template, Warning, fold_seed, with_default_float_mode,
};
use pyo3::buffer::{PyBuffer, PyUntypedBuffer};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::error::exception;
use crate::evaluate::{Evaluation, on_threads};
use crate::grid::{PythonGrid, padded};
use crate::pixels::Pixels;
use crate::prepare::prepare;

#[pyclass(frozen, module = "noisefield._core")]
pub(crate) struct Compiled {
    pub field: Field,
}

type Pair<T> = (T, T);
type Param<'a> = (&'a str, f64, f64, Option<Pair<f64>>, bool);
type Stage<'a> = (&'a str, usize, bool, Option<Pair<f64>>);
type StageReport = (String, usize, Pair<f32>, f32, f32, f64, f64, u64, Vec<u64>);
type Target = (&'static str, fn() -> ShaderOptions);

const TARGETS: [Target; 9] = [
    ("glsl", || ShaderOptions::new(Language::Glsl)),
    ("glsl-es", || ShaderOptions::new(Language::GlslEs)),
    ("wgsl", || ShaderOptions::new(Language::Wgsl)),
    ("hlsl", || ShaderOptions::new(Language::Hlsl)),
    ("shadertoy", || ShaderOptions::for_host(Template::Shadertoy)),
    ("three", || ShaderOptions::for_host(Template::Three)),
    ("tsl", || ShaderOptions::for_host(Template::Tsl)),
    ("godot", || ShaderOptions::for_host(Template::Godot)),
    ("unity", || ShaderOptions::for_host(Template::Unity)),
];

/// Runs `work` without the GIL.
fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> T {
    py.detach(|| with_default_float_mode(work))
}

impl Compiled {
    pub fn check<T>(&self, result: Result<T, noisefield::Error>) -> PyResult<T> {
        result.map_err(|error| exception(&error, self.field.recipe()))
    }

    /// Compiling a large recipe takes long enough to hold up other threads.
    fn changed(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&Field) -> Result<Field, noisefield::Error> + Send,
    ) -> PyResult<Self> {
        Ok(Self { field: self.check(detached(py, || change(&self.field)))? })
    }
}

#[pymethods]
impl Compiled {
    #[new]
    fn parse(py: Python<'_>, recipe: &str, images: HashMap<String, Py<Pixels>>) -> PyResult<Self> {
        let supply = |name: &str, _: &str| match images.get(name) {
            Some(pixels) => Ok(pixels.get().0.clone()),
            None => Err(io::Error::other("give its array in `images`, or use `Field.open`")),
        };
        let field = detached(py, || Field::parse_with(recipe, supply));
        Ok(Self { field: field.map_err(|error| exception(&error, recipe))? })
    }

    /// `text` is the file's, for errors to quote.
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf, text: &str) -> PyResult<Self> {
        let field = detached(py, || Field::open(path));
        Ok(Self { field: field.map_err(|error| exception(&error, text))? })
    }

    fn with_seed(&self, seed: i64) -> Self {
        Self { field: with_default_float_mode(|| self.field.with_seed(fold_seed(seed))) }
    }

    fn with_vector(&self, py: Python<'_>, name: &str, values: Vec<f64>) -> PyResult<Self> {
        self.changed(py, |field| field.with_vector(name, &values))
    }

    fn with_color(&self, py: Python<'_>, name: &str, color: &str) -> PyResult<Self> {
        self.changed(py, |field| field.with_color(name, color))
    }

    fn prepare(&self, py: Python<'_>, progress: Option<Py<PyAny>>) -> PyResult<()> {
        prepare(py, &self.field, progress.as_ref())
    }

    #[getter]
    fn images(&self) -> Vec<(&str, Pixels)> {
        self.field.images().map(|(name, _, image)| (name, Pixels(image.clone()))).collect()
    }

    #[getter]
    fn area(&self) -> Option<([usize; 3], [[f64; 2]; 2])> {
        self.field.area().map(|grid| grid.size()).zip(self.field.area_corner_and_sides())
    }

    fn outputs(&self, py: Python<'_>, stages: Vec<String>) -> PyResult<Self> {
        self.changed(py, |field| field.outputs(stages))
    }

    fn tiled(&self, py: Python<'_>, sizes: [f64; 4]) -> PyResult<Self> {
        self.changed(py, |field| field.tiled(sizes))
    }

    fn excerpt(&self, py: Python<'_>, stages: Vec<String>) -> PyResult<String> {
        self.check(detached(py, || self.field.excerpt(&stages)))
    }

    fn derive(&self, py: Python<'_>, expression: &str) -> PyResult<Self> {
        self.changed(py, |field| field.derive(expression))
    }

    #[getter]
    fn recipe(&self) -> &str {
        self.field.recipe()
    }

    #[getter]
    fn seed(&self) -> u32 {
        self.field.seed()
    }

    #[getter]
    fn channels(&self) -> usize {
        self.field.channels()
    }

    #[getter]
    fn is_color(&self) -> bool {
        self.field.is_color()
    }

    #[getter]
    fn is_double(&self) -> bool {
        self.field.is_double()
    }

    #[getter]
    fn channel_ranges(&self, py: Python<'_>) -> Vec<Pair<f32>> {
        detached(py, || self.field.channel_ranges().to_vec())
    }

    #[getter]
    fn stages(&self) -> Vec<Stage<'_>> {
        let stages = self.field.stages().iter().map(|stage| {
            let range = stage.range().map(|range| range.into_inner());
            (stage.name.as_str(), stage.channels, stage.is_color, range)
        });
        stages.collect()
    }

    #[getter]
    fn params(&self) -> Vec<Param<'_>> {
        let params = self.field.params().iter().map(|param| {
            let range = param.range.clone().map(|range| range.into_inner());
            (param.name.as_str(), param.value, param.default, range, param.shapes_code)
        });
        params.collect()
    }

    #[getter]
    fn warnings(&self) -> Vec<&str> {
        self.field.warnings().iter().map(Warning::message).collect()
    }

    fn precision_warning(&self, grid: PythonGrid) -> Option<String> {
        with_default_float_mode(|| self.field.precision_warning(&grid.into()))
            .map(|warning| warning.to_string())
    }

    fn bounds(&self, py: Python<'_>, region: Vec<Pair<f64>>) -> PyResult<Pair<f32>> {
        prepare(py, &self.field, None)?;
        let region = padded(&region, (0.0, 0.0)).map(|(low, high)| low..=high);
        Ok(with_default_float_mode(|| self.field.bounds::<4>(region)))
    }

    fn grid_bounds(&self, py: Python<'_>, grid: PythonGrid) -> PyResult<Pair<f32>> {
        prepare(py, &self.field, None)?;
        Ok(with_default_float_mode(|| self.field.bounds(Grid::from(grid).region())))
    }

    fn inspect(
        &self,
        py: Python<'_>,
        grid: PythonGrid,
    ) -> PyResult<(Vec<StageReport>, Vec<String>)> {
        prepare(py, &self.field, None)?;
        let inspect = || self.field.inspect(&grid.into());
        let report = self.check(py.detach(|| on_threads(usize::MAX, inspect))?)?;
        let stages = report.stages.into_iter().map(|stage| {
            let noisefield::StageReport { name, channels, bounds, min, max, mean, std, .. } = stage;
            (name, channels, bounds, min, max, mean, std, stage.not_finite, stage.histogram)
        });
        Ok((stages.collect(), report.warnings.iter().map(Warning::to_string).collect()))
    }

    fn shader(
        &self,
        py: Python<'_>,
        target: &str,
        name: &str,
        exact: bool,
        record: &str,
    ) -> PyResult<(String, Vec<(String, Pixels)>)> {
        let Some((_, options)) = TARGETS.iter().find(|(known, _)| *known == target) else {
            let known = TARGETS.map(|(known, _)| known).join(", ");
            return Err(PyValueError::new_err(format!(
                "unknown shader target `{target}`; the targets are {known}"
            )));
        };
        let options = options().name(name).exact(exact).record(self.check(record.parse())?);
        prepare(py, &self.field, None)?;
        let (source, textures) =
            self.check(detached(py, || self.field.shader_with_textures(&options)))?;
        Ok((source, textures.into_iter().map(|it| (it.name, Pixels(it.image))).collect()))
    }

    fn scatter<'py>(
        &self,
        py: Python<'py>,
        spacing: f64,
        region: [Pair<f64>; 2],
        density: Option<&str>,
        stages: Vec<String>,
    ) -> PyResult<(Bound<'py, PyByteArray>, usize)> {
        let stages: Vec<_> = stages.iter().map(String::as_str).collect();
        let (numbers, columns) = self.check(detached(py, || {
            let scatter = self.field.scatter(spacing, density, &stages)?;
            Ok((scatter.points(region.map(|(low, high)| low..high))?, scatter.columns()))
        }))?;
        let bytes = PyByteArray::new_with(py, size_of_val(&numbers[..]), |bytes| {
            for (bytes, number) in bytes.as_chunks_mut().0.iter_mut().zip(numbers) {
                *bytes = number.to_ne_bytes();
            }
            Ok(())
        })?;
        Ok((bytes, columns))
    }

    fn fill(
        &self,
        py: Python<'_>,
        grid: PythonGrid,
        out: PyBuffer<f32>,
        threads: usize,
    ) -> PyResult<()> {
        Evaluation::new(py, &self.field, out, threads).grid(&grid.into())
    }

    fn fill_axes(
        &self,
        py: Python<'_>,
        axes: [PyBuffer<f64>; 3],
        time: f64,
        out: PyBuffer<f32>,
        threads: usize,
    ) -> PyResult<()> {
        Evaluation::new(py, &self.field, out, threads).axes(&axes, time)
    }

    fn sample_columns(
        &self,
        py: Python<'_>,
        columns: Vec<Bound<'_, PyAny>>,
        time: f64,
        out: PyBuffer<f32>,
        threads: usize,
    ) -> PyResult<()> {
        let columns = columns.iter().map(PyUntypedBuffer::get).collect::<PyResult<_>>()?;
        Evaluation::new(py, &self.field, out, threads).columns(columns, time)
    }

    fn sample_rows(
        &self,
        py: Python<'_>,
        points: &Bound<'_, PyAny>,
        time: f64,
        out: PyBuffer<f32>,
        threads: usize,
    ) -> PyResult<()> {
        Evaluation::new(py, &self.field, out, threads).rows(PyUntypedBuffer::get(points)?, time)
    }
}
