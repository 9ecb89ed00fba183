//! Noises of scattered sites, on any samples whose neighbours lie close together.
//!
//! ```text
//! put the samples in order of 4 × 4 blocks, so that a vector is as compact as can be
//! for each vector:
//!     find a ball that holds its samples
//!     unless the table covers the cells around that ball:  hash their sites, one in each lane
//!     cull the table against the ball, and evaluate the few sites that are left
//! ```
//!
//! A vector whose ball is too large, or that the noise declines, is taken as points.

use std::cell::Cell;
use std::ops::Range;

use super::table::{Ball, Table};
use crate::cpu::buffer::Stream;
use crate::cpu::kernel::copies::SMALL_BUILD;
use crate::cpu::kernel::invocation::Invocation;
use crate::cpu::kernel::sink::Sink;
use crate::cpu::kernel::straight::buffered;
use crate::cpu::kernel::strategy::SIDE;
use crate::lanes::{Dual, Float, Int, Jet, Job, MAX_WIDTH, Processor, Tier, Vector, inlined};
use crate::noise::{Kernel, Order, Sample};

/// What a noise supplies.
pub(super) trait Sites<const N: usize>: Copy {
    type Kernel: Kernel<N>;

    /// A power of two.
    const PER_CELL: usize;
    /// Whether it also gives its slope by its second control.
    const HAS_ANGLE: bool = false;

    /// The table has every site within this many cells of any sample.
    fn support(self) -> f32;

    /// One site of a cell, which is `cell` on from the table's first: its position, and whatever
    /// else [`Self::evaluate`] needs of it.
    fn site<V: Vector>(
        self,
        cell_hash: Int<V>,
        index: Int<V>,
        cell: [Float<V>; N],
        control: Float<V>,
    ) -> ([Float<V>; N], [Float<V>; 4]);

    /// `None` leaves the vector to the kernel itself.
    fn evaluate<V: Vector, J: Jet<V>>(
        self,
        table: &Table<N>,
        ball: &Ball<V, N>,
        sample: &Sample<V, J, N>,
    ) -> Option<J>;
}

/// Takes some of an invocation's samples alone.
pub(crate) type Alone<'a> = dyn Fn(&Invocation, Range<usize>) + 'a;

pub(super) fn run<S: Sites<N>, const N: usize>(
    processor: Processor,
    sites: S,
    call: &Invocation,
    alone: &Alone,
) -> bool {
    in_blocks(processor, call, &|call| {
        let done = match call.kernel.order {
            Order::Value => processor.run_in_vectors(Blocks::<S, N, 0> { sites, call, alone }),
            _ if const { SMALL_BUILD } => None,
            Order::Gradient if const { N < 4 } => {
                processor.run_in_vectors(Blocks::<S, N, N> { sites, call, alone })
            }
            Order::Second(..) if const { S::HAS_ANGLE } => {
                processor.run_in_vectors(Blocks::<S, N, 1> { sites, call, alone })
            }
            _ => None,
        };
        done.is_some()
    })
}

/// Hands `run` the samples as one row, block after block. Those past an edge repeat the last.
pub(super) fn in_blocks(
    processor: Processor,
    call: &Invocation,
    run: &dyn Fn(&Invocation) -> bool,
) -> bool {
    let [width, rows, _] = call.counts;
    if rows < SIDE {
        return run(call);
    }
    let count = width.next_multiple_of(SIDE) * rows.next_multiple_of(SIDE);
    // A group is one row of one block. A row of the tile is every `SIDE`th group from its first.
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

/// `SLOPES` is 0 for the value, `N` for its gradient too, and 1 for the slope by the angle alone.
struct Blocks<'a, S, const N: usize, const SLOPES: usize> {
    sites: S,
    call: &'a Invocation<'a>,
    alone: &'a Alone<'a>,
}

impl<S: Sites<N>, const N: usize, const SLOPES: usize> Blocks<'_, S, N, SLOPES> {
    #[inline(always)]
    fn each_vector<V: Vector, J: Jet<V>>(self) {
        let (count, Self { sites, call, alone }) = (self.call.samples(), self);
        let loader = call.loader::<S::Kernel, V, N>(false, [0, V::WIDTH, count.div_ceil(V::WIDTH)]);
        let table = &mut Table::new();
        for index in 0..count.div_ceil(V::WIDTH) {
            let (at, operands) = (index * V::WIDTH, loader.load(index));
            let sample: Sample<V, J, N> = match SLOPES {
                1 => operands.sample_by_control::<S::Kernel, J>(1),
                _ => operands.sample::<S::Kernel, J>(),
            };
            let site = inlined!(|hash, index, cell| sites.site(
                hash,
                index,
                cell,
                sample.controls[0].plain()
            ));
            let value = match table.cover(&sample, sites.support(), S::PER_CELL, site) {
                Some(ball) => sites.evaluate(table, &ball, &sample),
                None => None,
            };
            match value {
                Some(value) => value.scatter(inlined!(|part, value| if SLOPES != 1 || part == 1 {
                    call.sinks[if SLOPES == 1 { 0 } else { part }].put(
                        [at, 0, 0],
                        count - at,
                        value,
                    );
                })),
                None => alone(call, at..count.min(at + V::WIDTH)),
            }
        }
    }
}

impl<S: Sites<N>, const N: usize, const SLOPES: usize> Job for Blocks<'_, S, N, SLOPES> {
    type Output = ();

    const TIER: Tier = Tier::Uncommon;
    const INTERLEAVE: bool = true;

    #[inline(always)]
    fn run<V: Vector>(self) {
        if const { SLOPES == 0 } {
            self.each_vector::<V, Float<V>>()
        } else if const { SLOPES == 1 } {
            self.each_vector::<V, Dual<V, Float<V>, 1>>()
        } else {
            self.each_vector::<V, Dual<V, Float<V>, N>>()
        }
    }
}
