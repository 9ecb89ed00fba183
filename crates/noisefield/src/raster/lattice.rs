//! The lattice that the raster algorithms work on, and how they report progress.

/// Samples on square cells, row by row. There are at least 2 × 2, and fewer than 2³².
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    /// Columns and rows. Along an axis that wraps this is the period, with no edge repeated.
    pub size: [usize; 2],
    /// The distance between neighbours, in the field's units.
    pub cell: f64,
    /// Whether each axis's last sample is next to its first.
    pub wraps: [bool; 2],
}

/// Hears of the share that is done, and returns false to stop the work.
pub(crate) type Progress<'a> = &'a mut dyn FnMut(f32) -> bool;

/// Why an algorithm gave no raster.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stop {
    /// Its [`Progress`] returned false.
    Cancelled,
    /// The lattice has no edge and no ground below the sea, so water cannot leave.
    NoOutlet,
}

/// Tells `progress` that `done` of `all` are done.
pub(super) fn report(progress: Progress, done: usize, all: usize) -> Result<(), Stop> {
    if progress(done as f32 / all as f32) { Ok(()) } else { Err(Stop::Cancelled) }
}

/// The greater, or else `b`. Machines disagree on what `f32::max` makes of −0 and 0.
#[inline(always)]
pub(super) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The lesser, or else `b`.
#[inline(always)]
pub(super) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

impl Lattice {
    /// The number of samples.
    pub(crate) fn count(&self) -> usize {
        self.size[0] * self.size[1]
    }

    /// The number of cells along an axis.
    pub(crate) fn cells(&self, axis: usize) -> usize {
        self.size[axis] - usize::from(!self.wraps[axis])
    }

    /// Any index along an axis, brought onto the lattice by wrapping or clamping.
    #[inline]
    pub(crate) fn fold(&self, axis: usize, index: isize) -> usize {
        let size = self.size[axis] as isize;
        (match index {
            _ if (0..size).contains(&index) => index,
            _ if self.wraps[axis] => index.rem_euclid(size),
            _ => index.clamp(0, size - 1),
        }) as usize
    }

    /// Whether a sample is on an edge that does not wrap.
    #[inline]
    pub(super) fn is_edge(&self, x: usize, y: usize) -> bool {
        let ends = |axis: usize, at| !self.wraps[axis] && (at == 0 || at == self.size[axis] - 1);
        ends(0, x) || ends(1, y)
    }

    /// A sample's neighbours: four along the axes, then four diagonal ones. Edges are folded.
    #[inline(always)]
    pub(super) fn around(&self, x: usize, y: usize) -> [usize; 8] {
        let beside = |axis, at: usize, step| self.fold(axis, at as isize + step);
        let (left, right) = (beside(0, x, -1), beside(0, x, 1));
        let [below, row, above] = [beside(1, y, -1), y, beside(1, y, 1)];
        let [below, row, above] = [below * self.size[0], row * self.size[0], above * self.size[0]];
        let [a, b, c, d] = [below + left, below + right, above + left, above + right];
        [row + left, row + right, below + x, above + x, a, b, c, d]
    }

    /// The lattice with its axes swapped.
    pub(super) fn turned(&self) -> Self {
        let Self { size: [width, height], cell, wraps: [x, y] } = *self;
        Self { size: [height, width], cell, wraps: [y, x] }
    }
}

/// Swaps rows and columns, so that a pass along one axis serves for both.
pub(super) fn transpose(values: &[f32], width: usize) -> Vec<f32> {
    // Bands keep the rows that are read in the cache.
    const BAND: usize = 16;
    let height = values.len() / width;
    let mut turned = vec![0.0; values.len()];
    for first in (0..height).step_by(BAND) {
        for x in 0..width {
            for y in first..height.min(first + BAND) {
                turned[x * height + y] = values[y * width + x];
            }
        }
    }
    turned
}

/// Rows, each with its weight.
pub(super) type Weights = Vec<(usize, f64)>;

/// Makes `count` rows, each a weighted mean of the rows of `values`. `weigh` lists those of one.
pub(super) fn mix_rows(
    values: &[f32],
    width: usize,
    count: usize,
    weigh: &dyn Fn(usize, &mut Weights),
    progress: Progress,
) -> Result<Vec<f32>, Stop> {
    let mut mixed = vec![0.0; width * count];
    let (mut weights, mut sums) = (Vec::new(), vec![0.0; width]);
    for (index, row) in mixed.chunks_mut(width).enumerate() {
        report(progress, index, count)?;
        weights.clear();
        weigh(index, &mut weights);
        sums.fill(0.0);
        let mut total = 0.0;
        for &(from, weight) in &weights {
            total += weight;
            for (sum, &value) in sums.iter_mut().zip(&values[from * width..]) {
                *sum += weight * f64::from(value);
            }
        }
        let scale = 1.0 / total;
        for (value, sum) in row.iter_mut().zip(&sums) {
            *value = (sum * scale) as f32;
        }
    }
    Ok(mixed)
}
