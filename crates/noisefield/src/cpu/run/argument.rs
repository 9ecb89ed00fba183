//! From a step's argument to the coordinates that a kernel reads.

use std::cell::Cell;

use super::tile::Tile;
use crate::cpu::buffer::{Slots, Stream, Workspace, samples};
use crate::cpu::kernel::Axis;
use crate::cpu::plan::{Argument, Register};
use crate::lanes::{Float, Job, MAX_WIDTH, Vector, each};
use crate::noise::{CoordinateMode, Fit};

/// An argument as a kernel reads it. A 64-bit one is split into cells and fractions first.
#[inline(always)]
pub(super) fn read<'a>(
    tile: &Tile<'a>,
    argument: &Argument,
    mode: CoordinateMode,
    workspace: &Workspace<'a>,
    find: impl Fn(Register) -> Register,
) -> Axis<'a> {
    let (memory, &Argument { from, scale, shift, fit }) = (tile.memory, argument);
    let from = find(from);
    if !from.is_f64 {
        let term = |register| memory.f32s(find(register))[0].get();
        let (scale, shift) = (scale.map_or(1.0, term), shift.map_or(-0.0, term));
        return Axis { values: memory.stream(from), cells: None, scale, shift, fit };
    }
    let term = |register| memory.f64s(find(register))[0].get();
    let count = if from.axes == 0 { MAX_WIDTH } else { samples(tile.extent, from.axes) };
    let (cells, fractions) = (workspace.take(count), workspace.take(count));
    tile.processor.run(Locate {
        from: memory.stream_f64(from),
        scale: scale.map_or(1.0, term),
        shift: shift.map_or(-0.0, term),
        fit,
        mode,
        cells,
        fractions,
        count,
    });
    let [cells, values] = each!(|i| Stream::new([cells, fractions][i], from.axes != 0));
    Axis { cells: Some(cells), fit, ..Axis::of(values) }
}

/// Splits 64-bit coordinates into cells and fractions.
struct Locate<'a> {
    from: Stream<'a, f64>,
    scale: f64,
    shift: f64,
    fit: Fit,
    mode: CoordinateMode,
    cells: Slots<'a>,
    fractions: Slots<'a>,
    count: usize,
}

impl Locate<'_> {
    #[inline(always)]
    fn with<V: Vector>(&self, fit: Fit, mode: CoordinateMode) {
        for at in (0..self.count).step_by(V::WIDTH) {
            let values = self.from.chunk(at, V::WIDTH);
            let [cells, fractions] = &[const { [const { Cell::new(0.0) }; MAX_WIDTH] }; 2];
            for lane in 0..V::WIDTH {
                let (cell, fraction) = fit.locate_f64(mode, values[lane] * self.scale + self.shift);
                cells[lane].set(f32::from_bits(cell as u32));
                fractions[lane].set(fraction);
            }
            Float::<V>::load(cells, 0).store(self.cells, at);
            Float::<V>::load(fractions, 0).store(self.fractions, at);
        }
    }
}

impl Job for Locate<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        // The usual case gets a loop without branches.
        if self.mode != CoordinateMode::Bits && self.fit.units == 0 {
            self.with::<V>(Fit { units: 0, cells: 0, ..self.fit }, CoordinateMode::Scaled);
        } else {
            self.with::<V>(self.fit, self.mode);
        }
    }
}
