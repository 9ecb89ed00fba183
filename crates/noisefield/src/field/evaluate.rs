//! Sampling a field on the CPU.

use super::Field;
use crate::cpu::{GridAxes, Number};
use crate::error::{Error, Result};
use crate::{Backend, Grid};

/// `point`, with 0 for the inputs that it lacks.
fn with_all_inputs<const N: usize>(point: [impl Number; N]) -> [f64; 4] {
    const { assert!(1 <= N && N <= 4, "a point has one to four coordinates") };
    std::array::from_fn(|input| point.get(input).map_or(0.0, |&value| value.into()))
}

fn combinations(axes: [&[f64]; 3]) -> usize {
    axes.into_iter().map(<[f64]>::len).fold(1, usize::saturating_mul)
}

pub(super) fn check_indices(grid: &Grid) -> Result<()> {
    if !grid.has_exact_indices() {
        return Err(Error::call("a grid's indices must stay within ±2⁵³")
            .with_help("move its origin instead of its start"));
    }
    Ok(())
}

impl Field {
    /// The same field, evaluated with another instruction set. The bits do not change.
    pub fn with_backend(&self, backend: Backend) -> Result<Self> {
        if !backend.is_available() {
            let names: Vec<_> = Backend::available().map(Backend::name).collect();
            return Err(Error::call(format!(
                "the back end `{backend}` does not work on this computer"
            ))
            .with_help(format!("these do: {}", names.join(", "))));
        }
        Ok(Self { backend, ..self.clone() })
    }

    /// The first channel at `[x]`, `[x, y]`, `[x, y, z]` or `[x, y, z, t]`, in `f32` or `f64`.
    /// Inputs that the point lacks are 0. It is NaN if [`prepare`](Self::prepare) fails.
    ///
    /// ```
    /// let field = noisefield::Field::parse("fbm(perlin(x, y))")?;
    /// assert!(field.sample([0.3, 1.7]).abs() <= 1.0);
    /// # Ok::<(), noisefield::Error>(())
    /// ```
    pub fn sample<const N: usize>(&self, point: [impl Number; N]) -> f32 {
        let mut value = [f32::NAN];
        if self.ready().is_ok() {
            self.tape().sample(&self.bindings, &with_all_inputs(point), &mut value);
        }
        value[0]
    }

    /// Every channel at a point.
    pub fn sample_into<const N: usize>(
        &self,
        point: [impl Number; N],
        out: &mut [f32],
    ) -> Result<()> {
        self.begin(1, out)?;
        self.tape().sample(&self.bindings, &with_all_inputs(point), out);
        Ok(())
    }

    /// Every channel at each point, as `[point][channel]`, on the caller's thread.
    ///
    /// ```
    /// let field = noisefield::Field::parse("simplex(x, y, z)")?;
    /// let points = [[0.3f32, 1.7, 0.0], [-8.1, 0.2, 4.5]];
    /// let mut values = [0.0; 2];
    /// field.sample_many(&points, &mut values)?;
    /// assert_eq!(values, points.map(|point| field.sample(point)));
    /// # Ok::<(), noisefield::Error>(())
    /// ```
    pub fn sample_many<const N: usize>(
        &self,
        points: &[[impl Number; N]],
        out: &mut [f32],
    ) -> Result<()> {
        self.sample_many_at(points, 0.0, out)
    }

    /// [`sample_many`](Self::sample_many), with one `time` for all points that have no `t`.
    pub fn sample_many_at<const N: usize>(
        &self,
        points: &[[impl Number; N]],
        time: f64,
        out: &mut [f32],
    ) -> Result<()> {
        const { assert!(1 <= N && N <= 4, "a point has one to four coordinates") };
        self.begin(points.len(), out)?;
        self.tape().sample_many(&self.bindings, self.backend, points, time, out);
        Ok(())
    }

    /// [`sample_many_at`](Self::sample_many_at) for points that come as a slice for each coordinate.
    ///
    /// ```
    /// let field = noisefield::Field::parse("perlin(x, y)")?;
    /// let mut values = [0.0; 2];
    /// field.sample_columns([&[0.3, -8.1], &[1.7, 0.2]], 0.0, &mut values)?;
    /// assert_eq!(values[1], field.sample([-8.1, 0.2]));
    /// # Ok::<(), noisefield::Error>(())
    /// ```
    pub fn sample_columns<const N: usize>(
        &self,
        columns: [&[impl Number]; N],
        time: f64,
        out: &mut [f32],
    ) -> Result<()> {
        const { assert!(1 <= N && N <= 4, "a point has one to four coordinates") };
        let lengths = columns.map(<[_]>::len);
        if lengths != [lengths[0]; N] {
            return Err(Error::call(format!("the columns differ in length: {lengths:?}")));
        }
        self.begin(lengths[0], out)?;
        self.tape().sample_columns(&self.bindings, self.backend, columns, time, out);
        Ok(())
    }

    /// Every channel at each sample of `grid`, as `[z][y][x][channel]`, on the caller's thread.
    /// See [`Grid`] for an example.
    pub fn fill(&self, grid: &Grid, out: &mut [f32]) -> Result<()> {
        self.check_grid(grid, out)?;
        self.tape().fill(&self.bindings, self.backend, &GridAxes::Even(*grid), out);
        Ok(())
    }

    /// [`fill`](Self::fill) at every combination of these positions along x, y and z, which may be
    /// spaced and ordered in any way.
    ///
    /// ```
    /// let field = noisefield::Field::parse("perlin(x, y)")?;
    /// let mut values = [0.0; 6];
    /// field.fill_axes([&[0.1, 0.2, 0.4], &[1.5, -7.3], &[0.0]], 0.0, &mut values)?;
    /// assert_eq!(values[5], field.sample([0.4, -7.3]));
    /// # Ok::<(), noisefield::Error>(())
    /// ```
    pub fn fill_axes(&self, axes: [&[f64]; 3], time: f64, out: &mut [f32]) -> Result<()> {
        self.begin(combinations(axes), out)?;
        self.tape().fill(&self.bindings, self.backend, &GridAxes::Listed(axes, time), out);
        Ok(())
    }

    fn check_grid(&self, grid: &Grid, out: &[f32]) -> Result<()> {
        self.begin(grid.len(), out)?;
        check_indices(grid)
    }

    /// Checks the buffer, and then computes the rasters.
    fn begin(&self, samples: usize, out: &[f32]) -> Result<()> {
        let (channels, held) = (self.channels(), out.len());
        match samples.saturating_mul(channels) {
            needed if needed == held => self.ready(),
            needed => Err(Error::call(format!(
                "the buffer holds {held} numbers, but {needed} are needed: {channels} for each of {samples} samples"
            ))),
        }
    }
}

/// How many parts to cut a grid into: enough to keep unequal threads busy, and one for one.
#[cfg(feature = "parallel")]
fn tasks() -> usize {
    8 * rayon::current_num_threads() - 7
}

#[cfg(feature = "parallel")]
impl Field {
    /// Samples in one thread's task: enough to hide the cost of handing it out.
    const TASK: usize = 1 << 15;

    /// [`fill`](Self::fill) on the threads of rayon's current pool, with the same bits.
    pub fn par_fill(&self, grid: &Grid, out: &mut [f32]) -> Result<()> {
        self.check_grid(grid, out)?;
        self.fill_halves(&GridAxes::Even(*grid), out, tasks());
        Ok(())
    }

    /// [`fill_axes`](Self::fill_axes) on the threads of rayon's current pool.
    pub fn par_fill_axes(&self, axes: [&[f64]; 3], time: f64, out: &mut [f32]) -> Result<()> {
        self.begin(combinations(axes), out)?;
        self.fill_halves(&GridAxes::Listed(axes, time), out, tasks());
        Ok(())
    }

    /// Cuts `grid` into about `tasks` parts, each a stretch of the buffer.
    fn fill_halves(&self, grid: &GridAxes, out: &mut [f32], tasks: usize) {
        let size = grid.size();
        let outermost = (0..3).rfind(|&axis| size[axis] > 1);
        let Some(axis) =
            outermost.filter(|_| tasks > 1 && out.len() >= 2 * Self::TASK * self.channels())
        else {
            return self.tape().fill(&self.bindings, self.backend, grid, out);
        };
        let (mut first, mut second, mut offset) = (size, size, [0; 3]);
        first[axis] /= 2;
        second[axis] -= first[axis];
        offset[axis] = first[axis];
        let (first_out, second_out) = out.split_at_mut(out.len() / size[axis] * first[axis]);
        let (first, second) = (grid.window([0; 3], first), grid.window(offset, second));
        rayon::join(
            || self.fill_halves(&first, first_out, tasks.div_ceil(2)),
            || self.fill_halves(&second, second_out, tasks.div_ceil(2)),
        );
    }

    /// [`sample_many`](Self::sample_many) on the threads of rayon's current pool.
    pub fn par_sample_many<const N: usize>(
        &self,
        points: &[[impl Number; N]],
        out: &mut [f32],
    ) -> Result<()> {
        use rayon::prelude::*;

        self.begin(points.len(), out)?;
        let tasks =
            points.par_chunks(Self::TASK).zip(out.par_chunks_mut(Self::TASK * self.channels()));
        tasks.try_for_each(|(points, out)| self.sample_many(points, out))
    }
}
