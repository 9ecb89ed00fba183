//! Filling a buffer without the GIL, on one thread or several.

use std::ops::Range;

use noisefield::{Error, Field, Grid, with_default_float_mode};
use pyo3::buffer::{Element, PyBuffer, PyUntypedBuffer};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::buffers::borrow;
use crate::error::exception;
use crate::prepare::prepare;

/// The fewest samples that repay starting a thread, or handing one a task.
const TASK: usize = 1 << 15;

/// Runs `work` on up to `threads` threads of its own. Rayon's global pool would hang a child after
/// `fork`.
pub(crate) fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let threads = threads.min(std::thread::available_parallelism()?.get());
    // A thread inherits the mode of the one that starts it.
    let pool = with_default_float_mode(|| ThreadPoolBuilder::new().num_threads(threads).build());
    Ok(pool.map_err(|error| PyOSError::new_err(error.to_string()))?.install(work))
}

pub(crate) struct Evaluation<'a> {
    py: Python<'a>,
    field: &'a Field,
    out: PyBuffer<f32>,
    threads: usize,
}

/// Runs `$body` with `$count` as the constant `N`, `$buffers` as `T`s, and `T` as their type. The
/// library takes both as generic arguments.
macro_rules! with_point_type {
    ($count:expr, $buffers:ident, $body:expr) => {
        if $buffers.iter().all(|buffer| buffer.item_size() == size_of::<f32>()) {
            with_point_type!(f32, $count, $buffers, $body, [1 2 3 4])
        } else {
            with_point_type!(f64, $count, $buffers, $body, [1 2 3 4])
        }
    };
    ($type:ty, $count:expr, $buffers:ident, $body:expr, [$($n:literal)*]) => {{
        let typed = $buffers.into_iter().map(PyUntypedBuffer::into_typed::<$type>);
        let $buffers = typed.collect::<PyResult<Vec<_>>>()?;
        match $count {
            $($n => {
                const N: usize = $n;
                $body
            })*
            count => Err(PyValueError::new_err(format!(
                "a point has 1 to 4 coordinates, not {count}"
            ))),
        }
    }};
}

impl<'a> Evaluation<'a> {
    pub fn new(py: Python<'a>, field: &'a Field, out: PyBuffer<f32>, threads: usize) -> Self {
        let threads = threads.min(out.item_count() / field.channels() / TASK);
        Self { py, field, out, threads }
    }

    pub fn grid(self, grid: &Grid) -> PyResult<()> {
        self.run::<f32>(
            &[],
            |field, _, out| field.fill(grid, out),
            |field, _, out| field.par_fill(grid, out),
        )
    }

    pub fn axes(self, axes: &[PyBuffer<f64>; 3], time: f64) -> PyResult<()> {
        self.run(
            axes,
            |field, axes, out| field.fill_axes([axes[0], axes[1], axes[2]], time, out),
            |field, axes, out| field.par_fill_axes([axes[0], axes[1], axes[2]], time, out),
        )
    }

    /// One buffer for each coordinate.
    pub fn columns(self, columns: Vec<PyUntypedBuffer>, time: f64) -> PyResult<()> {
        let count = columns.len();
        with_point_type!(count, columns, {
            self.batch(&columns, |field, columns, part, out| {
                let columns = std::array::from_fn(|input| &columns[input][part.clone()]);
                field.sample_columns::<N>(columns, time, out)
            })
        })
    }

    /// One buffer, whose last axis is the coordinates.
    pub fn rows(self, points: PyUntypedBuffer, time: f64) -> PyResult<()> {
        let (count, points) = (points.shape().last().copied().unwrap_or(0), [points]);
        with_point_type!(count, points, {
            self.batch(&points, |field, points, part, out| {
                field.sample_many_at(&points[0].as_chunks::<N>().0[part], time, out)
            })
        })
    }

    /// `sample` evaluates the points in a range.
    fn batch<T: Element + Sync>(
        self,
        inputs: &[PyBuffer<T>],
        sample: impl Fn(&Field, &[&[T]], Range<usize>, &mut [f32]) -> Result<(), Error> + Sync,
    ) -> PyResult<()> {
        let from = |first: usize, field: &Field, inputs: &[&[T]], out: &mut [f32]| {
            sample(field, inputs, first..first + out.len() / field.channels(), out)
        };
        self.run(
            inputs,
            |field, inputs, out| from(0, field, inputs, out),
            |field, inputs, out| {
                let tasks = out.par_chunks_mut(TASK * field.channels()).enumerate();
                tasks.try_for_each(|(task, out)| from(task * TASK, field, inputs, out))
            },
        )
    }

    fn run<T: Element + Sync>(
        mut self,
        inputs: &[PyBuffer<T>],
        serial: impl FnOnce(&Field, &[&[T]], &mut [f32]) -> Result<(), Error> + Send,
        parallel: impl FnOnce(&Field, &[&[T]], &mut [f32]) -> Result<(), Error> + Send,
    ) -> PyResult<()> {
        let Self { py, field, threads, .. } = self;
        prepare(py, field, None)?;
        let (inputs, out) = borrow(inputs, &mut self.out)?;
        let result = match threads {
            ..=1 => py.detach(|| with_default_float_mode(|| serial(field, &inputs, out))),
            _ => py.detach(|| on_threads(threads, || parallel(field, &inputs, out)))?,
        };
        result.map_err(|error| exception(&error, field.recipe()))
    }
}
