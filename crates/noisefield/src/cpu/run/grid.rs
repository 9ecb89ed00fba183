//! Evaluating a grid, tile by tile.

use super::memory::Offsets;
use super::scratch::Scratch;
use super::tape::{Bindings, Tape};
use super::tile::{EVERYTHING, Tile};
use crate::cpu::buffer::{Extent, Output, slots};
use crate::cpu::kernel::{MAX_ROWS, workspace_for};
use crate::cpu::plan::{DATAFLOW_TILE, Plan, Register, Shape};
use crate::grid::Grid;
use crate::lanes::{Backend, MAX_WIDTH, Processor};

/// Floats that fit the second-level cache, with room to spare. Tiles that small spread the set-up
/// of each step and column so thinly that they beat those that fit the first.
const CACHED_FLOATS: usize = 48 * 1024;
/// A grid of this many samples is one tile.
const SMALL: usize = 1280;

/// Samples at every combination of some positions along x, y and z.
#[derive(Clone, Copy)]
pub(crate) enum GridAxes<'a> {
    Even(Grid),
    /// The positions along each axis, and the time.
    Listed([&'a [f64]; 3], f64),
}

impl GridAxes<'_> {
    pub(crate) fn size(&self) -> [usize; 3] {
        match self {
            Self::Even(grid) => grid.size(),
            Self::Listed(axes, _) => axes.map(<[f64]>::len),
        }
    }

    /// See [`Grid::window`].
    #[cfg(feature = "parallel")]
    pub(crate) fn window(self, offset: [usize; 3], size: [usize; 3]) -> Self {
        match self {
            Self::Even(grid) => Self::Even(grid.window(offset, size)),
            Self::Listed(axes, time) => {
                Self::Listed(std::array::from_fn(|a| &axes[a][offset[a]..][..size[a]]), time)
            }
        }
    }

    /// Sets `to` to `input`, for a tile from the sample at `corner` on.
    fn load(&self, tile: &Tile, corner: Extent, input: usize, to: Register) {
        match (self, to.axes.trailing_zeros() as usize) {
            (Self::Even(grid), axis @ 0..3) => {
                let indices = 0..tile.extent[axis].next_multiple_of(MAX_WIDTH) as i32;
                tile.generate(to, indices.map(grid.positions(input, corner[axis])));
            }
            (Self::Listed(axes, _), axis @ 0..3) => {
                tile.generate(to, axes[input][corner[axis]..].iter().copied());
            }
            (Self::Even(grid), _) => tile.set(to, grid.position(input, 0)),
            (Self::Listed(axes, time), _) => tile.set(to, axes.get(input).map_or(*time, |a| a[0])),
        }
    }
}

impl Tape {
    /// `out` holds every channel of every sample.
    pub(crate) fn fill(
        &self,
        bindings: &Bindings,
        backend: Backend,
        grid: &GridAxes,
        out: &mut [f32],
    ) {
        self.fill_watched(bindings, backend, grid, out, |_, _, _| {});
    }

    /// [`Self::fill`], which shows `watch` what each tile leaves behind.
    #[inline(always)]
    pub(super) fn fill_watched(
        &self,
        bindings: &Bindings,
        backend: Backend,
        grid: &GridAxes,
        out: &mut [f32],
        mut watch: impl FnMut(&Plan, &Scratch, Extent),
    ) {
        if out.is_empty() {
            return;
        }
        let (mut varying, mut size, mut axes) = (0, [1; 3], 0);
        for (input, samples) in
            grid.size().into_iter().enumerate().filter(|&(_, samples)| samples > 1)
        {
            varying |= 1 << input;
            size[axes] = samples;
            axes += 1;
        }
        let (plan, processor) =
            (self.plan(Shape::Grid(varying), size[0] * size[1] * size[2]), Processor::new(backend));
        let full = tile_extent(plan, size, axes);
        let [inner, middle, outer] = if axes == 3 { plan.order } else { [0, 1, 2] };
        let proofs = self.proofs(plan, bindings);
        let channels = plan.outputs.len();
        let strides = [size[0] * channels, size[0] * size[1] * channels];
        let out = slots(out);

        Offsets::new(plan, full, workspace_for(full)).on_heap(|memory, scratch| {
            let (mut corner, mut changed) = ([0; 3], EVERYTHING);
            loop {
                let extent: Extent =
                    std::array::from_fn(|axis| full[axis].min(size[axis] - corner[axis]));
                let slots =
                    &out[corner[0] * channels + corner[1] * strides[0] + corner[2] * strides[1]..];
                let tile = Tile {
                    processor,
                    bindings,
                    proofs,
                    memory,
                    extent,
                    output: Output { slots, strides, channels },
                    upcoming: None,
                };
                tile.run(plan, scratch, changed, &|input, to| {
                    grid.load(&tile, corner, input.into(), to)
                });
                watch(plan, scratch, extent);

                // Count on, like an odometer.
                changed = 0;
                let more = [inner, middle, outer].into_iter().any(|axis| {
                    let next = Some(corner[axis] + full[axis])
                        .filter(|&next| next < size[axis])
                        .unwrap_or(0);
                    changed |= u8::from(next != corner[axis]) << axis;
                    corner[axis] = next;
                    next != 0
                });
                if !more {
                    break;
                }
            }
        });
    }
}

/// The largest tile whose registers stay in the cache: wide, for the stores, and tall, so that a
/// source's work on each column serves many samples.
fn tile_extent(plan: &Plan, size: Extent, axes: usize) -> Extent {
    if size[0] * size[1] * size[2] <= SMALL
        && size[1].max(size[2]) <= MAX_ROWS
        && plan.samples_within_memory(SMALL) == SMALL
    {
        return size;
    }
    let all = (1 << axes) - 1;
    let registers = (plan.registers[0][all] + 2 * plan.registers[1][all]) as usize;
    // The register of a result that goes straight to the caller is never used.
    let kept = registers - usize::from(plan.direct);
    // With nothing to keep, longer rows still make for faster stores.
    let is_one_pass =
        plan.steps.iter().filter(|(along, _)| usize::from(*along) == all).count() == 1;
    let wanted =
        if kept == 0 && is_one_pass && axes == 2 { 64 * 1024 } else { CACHED_FLOATS / kept.max(1) };
    let budget = 1
        << plan
            .samples_within_memory(wanted.max(if plan.dataflow.is_some() {
                DATAFLOW_TILE
            } else {
                2048
            }))
            .ilog2();

    // Tiles of one size, so that no sliver is left at the end.
    let share = |axis: usize, most: usize| size[axis].div_ceil(size[axis].div_ceil(most.max(1)));
    let (rows, planes) = if axes == 3 {
        (share(1, if budget > 4096 { 32 } else { 16 }), share(2, (budget / 512).min(8)))
    } else {
        (share(1, MAX_ROWS.min(budget / 64)), 1)
    };
    let most = (budget / (rows * planes)).max(MAX_WIDTH);
    let width = if size[0] <= most + most / 4 { size[0] } else { most / MAX_WIDTH * MAX_WIDTH };
    // A narrow grid leaves room for more of the other axes, though its rows are padded to whole vectors.
    let pitch = width.max(MAX_WIDTH);
    let rows = share(1, (budget / (pitch * planes)).clamp(1, MAX_ROWS));
    [width, rows, share(2, (budget / (pitch * rows)).clamp(1, MAX_ROWS))]
}
