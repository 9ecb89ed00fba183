//! Moving samples about: along further axes, in from the caller, and out to the caller.

use super::slots::{Axes, Extent, Slots, Stream, strides};
use crate::lanes::{Float, Int, Job, Mask, Real, Tier, Vector, each, inlined};

/// Repeats a value along the axes that it lacks.
pub(crate) struct Broadcast<'a, T> {
    pub from: Slots<'a, T>,
    pub from_axes: Axes,
    pub to: Slots<'a, T>,
    pub to_axes: Axes,
    pub extent: Extent,
}

impl<T: Copy> Job for Broadcast<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let all_steps = strides(self.extent, self.from_axes);
        let (mut counts, mut steps) = ([1; 3], [0; 3]);
        for (index, axis) in (0..3).filter(|axis| self.to_axes >> axis & 1 == 1).enumerate() {
            (counts[index], steps[index]) = (self.extent[axis], all_steps[axis]);
        }
        // Rows that follow each other in both, or that all hold one number, are one long row.
        if steps[1] == steps[0] * counts[0] {
            (counts, steps) = ([counts[0] * counts[1], counts[2], 1], [steps[0], steps[2], 0]);
        }
        // A row's last vector spills into the next row, which is written after it.
        let (mut row, vectors) = (0, counts[0].div_ceil(V::WIDTH));
        for plane in 0..counts[2] {
            for line in 0..counts[1] {
                let (from, to) = (
                    &self.from[plane * steps[2] + line * steps[1]..],
                    &self.to[row..][..vectors * V::WIDTH],
                );
                if steps[0] == 0 {
                    let value = from[0].get();
                    to.chunks_exact(V::WIDTH).for_each(inlined!(
                        |to| (0..V::WIDTH).for_each(|lane| to[lane].set(value))
                    ));
                } else {
                    for (to, from) in
                        to.chunks_exact(V::WIDTH).zip(from[..to.len()].chunks_exact(V::WIDTH))
                    {
                        let values = Stream::new(from, true).chunk(0, V::WIDTH);
                        (0..V::WIDTH).for_each(|lane| to[lane].set(values[lane]));
                    }
                }
                row += counts[0];
            }
        }
    }
}

/// Sets slots from an iterator, in a loop that the compiler can vectorise.
pub(crate) struct Generate<'a, T, I>(pub Slots<'a, T>, pub I);

impl<T, I: Iterator<Item = T>> Job for Generate<'_, T, I> {
    type Output = ();

    const TIER: Tier = Tier::Uncommon;

    #[inline(always)]
    fn run<V: Vector>(self) {
        for (slot, value) in self.0.iter().zip(self.1) {
            slot.set(value);
        }
    }
}

/// A way to gather one vector from the lanes of `N` others.
#[derive(Clone, Copy)]
struct Pick<V: Vector, const N: usize> {
    lanes: Int<V>,
    vectors: [Mask<V>; N],
}

impl<V: Vector, const N: usize> Pick<V, N> {
    /// `source` gives each lane's vector, and its lane there.
    #[inline(always)]
    fn new(source: impl Fn(usize) -> (usize, usize)) -> Self {
        let vector = Float::<V>::by_lane(|lane| source(lane).0 as f32);
        Self {
            lanes: Float::by_lane(|lane| source(lane).1 as f32).to_int(),
            vectors: each!(|i| vector.equal(i as f32)),
        }
    }

    #[inline(always)]
    fn from(&self, vectors: [Float<V>; N]) -> Float<V> {
        let mut picked = vectors[0];
        if const { N > 1 } {
            each!(N, |i| {
                let moved = Float(V::permute(vectors[i].0, self.lanes.0));
                picked = if i == 0 { moved } else { Float::select(self.vectors[i], moved, picked) };
            });
        }
        picked
    }
}

/// Copies one coordinate of each point into a 32-bit register.
pub(crate) struct Unzip<'a, T, const N: usize> {
    pub points: &'a [[T; N]],
    pub axis: usize,
    pub to: Slots<'a>,
}

impl<T: Copy + Into<f64>, const N: usize> Job for Unzip<'_, T, N> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        // The compiler shuffles these out of whole vectors, once it knows which coordinate it is.
        each!(N, |axis| if axis == self.axis {
            for (slot, point) in self.to.iter().zip(self.points) {
                slot.set(point[axis].into() as f32);
            }
        });
    }
}

/// A tile's place in the caller's buffer.
#[derive(Clone, Copy)]
pub(crate) struct Output<'a> {
    /// From the tile's first sample on.
    pub slots: Slots<'a>,
    /// Slots from one row to the next, and from one plane to the next.
    pub strides: [usize; 2],
    pub channels: usize,
}

/// Writes up to four channels of a tile, from channel `first` on.
pub(crate) struct Emit<'a> {
    pub from: &'a [Slots<'a>],
    pub first: usize,
    pub extent: Extent,
    pub output: Output<'a>,
}

impl Emit<'_> {
    /// Shows `write` the start of each row in the registers, and the row in the output.
    #[inline(always)]
    fn rows(&self, write: impl Fn(usize, Slots)) {
        let ([width, height, depth], Output { slots, strides, channels }) =
            (self.extent, self.output);
        // Rows that follow each other in the output are one long row.
        let (width, height) =
            if strides[0] == width * channels { (width * height, 1) } else { (width, height) };
        for plane in 0..depth {
            for row in 0..height {
                write(
                    (plane * height + row) * width,
                    &slots[plane * strides[1] + row * strides[0]..][..width * channels],
                );
            }
        }
    }

    #[inline(always)]
    fn interleave<V: Vector, const CHANNELS: usize>(&self) {
        let picks: [Pick<V, CHANNELS>; CHANNELS] = each!(|vector| Pick::new(|lane| {
            let index = vector * V::WIDTH + lane;
            (index % CHANNELS, index / CHANNELS)
        }));
        self.rows(inlined!(|start, to| {
            let (mut sample, mut at) = (start, 0);
            while at < to.len() {
                let values = each!(|channel| Float::load(self.from[channel], sample));
                each!(CHANNELS, |vector| if at < to.len() {
                    picks[vector].from(values).store_first(to.len() - at, to, at);
                    at += V::WIDTH;
                });
                sample += V::WIDTH;
            }
        }));
    }
}

impl Job for Emit<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        match self.output.channels {
            1 => self.interleave::<V, 1>(),
            2 => self.interleave::<V, 2>(),
            3 => self.interleave::<V, 3>(),
            4 => self.interleave::<V, 4>(),
            channels => self.rows(inlined!(|start, to| {
                for (index, sample) in to.chunks_exact(channels).enumerate() {
                    for (slot, from) in sample[self.first..].iter().zip(self.from) {
                        slot.set(from[start + index].get());
                    }
                }
            })),
        }
    }
}
