//! From a step's argument to the coordinates that a kernel reads.

use std::cell::Cell;

use super::call::Axis;
use super::workspace::Workspace;
use crate::cpu::memory::{Cells, Stream, samples};
use crate::cpu::run::Tile;
use crate::cpu::step::Argument;
use crate::lanes::{Float, Job, MAX_WIDTH, Vector, each};
use crate::noise::{Fit, Reading};

/// An argument as a kernel reads it. A 64-bit one is split into cells and fractions first.
#[inline(always)]
pub(super) fn read<'a>(
    tile: &Tile<'a>,
    argument: &Argument,
    reading: Reading,
    workspace: &Workspace<'a>,
) -> Axis<'a> {
    let (memory, &Argument { from, scale, shift, fit }) = (tile.memory, argument);
    if !from.wide {
        let term = |register| memory.narrow(register)[0].get();
        let (scale, shift) = (scale.map_or(1.0, term), shift.map_or(-0.0, term));
        return Axis { values: memory.stream(from), cells: None, scale, shift, fit };
    }
    let term = |register| memory.wide(register)[0].get();
    let count = if from.axes == 0 { MAX_WIDTH } else { samples(tile.extent, from.axes) };
    let (cells, fractions) = (workspace.take(count), workspace.take(count));
    tile.processor.run(Locate {
        from: memory.wide_stream(from),
        scale: scale.map_or(1.0, term),
        shift: shift.map_or(-0.0, term),
        fit,
        reading,
        cells,
        fractions,
        count,
    });
    let [cells, values] = each!(|i| Stream::new([cells, fractions][i], from.axes != 0));
    Axis { values, cells: Some(cells), scale: 1.0, shift: -0.0, fit }
}

/// Splits 64-bit coordinates into cells and fractions.
struct Locate<'a> {
    from: Stream<'a, f64>,
    scale: f64,
    shift: f64,
    fit: Fit,
    reading: Reading,
    cells: Cells<'a>,
    fractions: Cells<'a>,
    count: usize,
}

impl Locate<'_> {
    #[inline(always)]
    fn with<V: Vector>(&self, fit: Fit, reading: Reading) {
        for at in (0..self.count).step_by(V::WIDTH) {
            let values = self.from.chunk(at, V::WIDTH);
            let [cells, fractions] = &[const { [const { Cell::new(0.0) }; MAX_WIDTH] }; 2];
            for lane in 0..V::WIDTH {
                let (cell, fraction) =
                    fit.locate_wide(reading, values[lane] * self.scale + self.shift);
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
        if self.reading != Reading::Bits && self.fit.units == 0 {
            self.with::<V>(Fit { units: 0, cells: 0, ..self.fit }, Reading::Scaled);
        } else {
            self.with::<V>(self.fit, self.reading);
        }
    }
}
