//! Reorders a tile so that each vector is a 4 × 4 square, which is as compact as can be.

use std::cell::Cell;

use crate::cpu::buffer::Stream;
use crate::cpu::kernel::invocation::Invocation;
use crate::cpu::kernel::sink::Sink;
use crate::cpu::kernel::straight::buffered;
use crate::cpu::kernel::strategy::SIDE;
use crate::lanes::{MAX_WIDTH, Processor};

/// Hands `run` the samples as one row, square after square. Those past an edge repeat the last.
pub(super) fn in_squares(
    processor: Processor,
    call: &Invocation,
    run: &mut dyn FnMut(&Invocation) -> bool,
) -> bool {
    let [width, rows, _] = call.counts;
    if rows < SIDE {
        return run(call);
    }
    let count = width.next_multiple_of(SIDE) * rows.next_multiple_of(SIDE);
    // A group is one row of one square. A row of the tile is every `SIDE`th group from its first.
    let first_group = |row: usize| row / SIDE * width.div_ceil(SIDE) * SIDE + row % SIDE;
    let mut list = Invocation { counts: [count, 1, 1], ..*call };
    let coordinates = list
        .inputs
        .axes
        .iter_mut()
        .flat_map(|axis| [&mut axis.values].into_iter().chain(&mut axis.cells));
    for stream in coordinates.chain(&mut list.inputs.controls).filter(|stream| stream.varies()) {
        let to = call.workspace.take(count);
        for row in 0..rows.next_multiple_of(SIDE) {
            let from = &stream.slots[row.min(rows - 1) * width..][..width];
            let (whole, rest) = from.as_chunks::<SIDE>();
            let mut groups = to.as_chunks::<SIDE>().0[first_group(row)..].iter().step_by(SIDE);
            whole.iter().zip(&mut groups).for_each(|(from, to)| copy(from, to));
            for (x, to) in groups.take(rest.len().min(1)).flatten().enumerate() {
                to.set(rest[x.min(rest.len() - 1)].get());
            }
        }
        *stream = Stream::new(to, true);
    }

    let nothing = [const { Cell::new(-0.0) }; MAX_WIDTH];
    for part in call.kernel.parts() {
        list.sinks[part] =
            Sink { strides: [1, 0, 0], ..Sink::discard(call.workspace.take(count), &nothing) };
    }
    let whole = Invocation { counts: [width * rows, 1, 1], ..*call };
    run(&list)
        && buffered(processor, &whole, width * rows, 1.0, &mut |results| {
            for (part, row) in
                call.kernel.parts().flat_map(|part| (0..rows).map(move |row| (part, row)))
            {
                // A row's last group spills into the next row, which is written after it.
                let (to, _) =
                    results[part][row * width..][..width.next_multiple_of(SIDE)].as_chunks();
                let groups =
                    list.sinks[part].slots.as_chunks::<SIDE>().0[first_group(row)..].iter();
                groups.step_by(SIDE).zip(to).for_each(|(from, to)| copy(from, to));
            }
            true
        })
}

fn copy(from: &[Cell<f32>; SIDE], to: &[Cell<f32>; SIDE]) {
    let values = from.each_ref().map(Cell::get);
    to.iter().zip(values).for_each(|(to, value)| to.set(value));
}
