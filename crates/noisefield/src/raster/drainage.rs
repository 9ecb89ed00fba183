//! Where water goes: lakes, and the area that drains through each sample.
//!
//! Water moves to one of eight neighbours, its *receiver*. It leaves at *outlets*, which are their own
//! receivers: the edges, ground below the sea, and heights that are not finite.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::FRAC_1_SQRT_2;

use super::lattice::{Lattice, Progress, Stop, report};

/// A way out for the water of every sample.
pub(super) struct Flood {
    /// Each sample's neighbour on the way over the lowest pass.
    pub receivers: Vec<u32>,
    /// All samples, each after its receiver.
    pub order: Vec<u32>,
}

/// Whether ground of this height takes water away.
#[inline]
fn is_sink(height: f32, sea: f32) -> bool {
    height < sea || !height.is_finite()
}

/// Priority-flood with flow directions (Barnes, Lehman and Mulla, 2014): grows inward from the outlets,
/// always from the lowest sample reached. Of equals, the first reached goes first.
pub(super) fn flood(
    lattice: Lattice,
    heights: &[f32],
    sea: f32,
    progress: Progress,
) -> Result<Flood, Stop> {
    const UNREACHED: u32 = u32::MAX;
    let width = lattice.size[0];
    let mut receivers = vec![UNREACHED; heights.len()];
    let mut order = Vec::with_capacity(heights.len());
    let mut front = BinaryHeap::new();
    let entry = |height: f32, place: usize| {
        // Bits that sort as the heights do. Adding zero makes −0 and 0 equals.
        let bits = if height.is_finite() { height + 0.0 } else { f32::MIN }.to_bits();
        let rank = bits ^ ((bits as i32 >> 31) as u32 | 1 << 31);
        Reverse(u64::from(rank) << 32 | place as u64)
    };
    for (y, row) in heights.chunks(width).enumerate() {
        for (x, &height) in row.iter().enumerate() {
            if lattice.is_edge(x, y) || is_sink(height, sea) {
                if lattice.around(x, y).iter().any(|&next| !is_sink(heights[next], sea)) {
                    front.push(entry(height, order.len()));
                }
                let index = y * width + x;
                receivers[index] = index as u32;
                order.push(index as u32);
            }
        }
    }
    if order.is_empty() {
        return Err(Stop::NoOutlet);
    }
    while let Some(Reverse(lowest)) = front.pop() {
        let index = order[lowest as u32 as usize];
        if lowest % (1 << 16) == 0 {
            report(progress, order.len(), heights.len())?;
        }
        for next in lattice.around(index as usize % width, index as usize / width) {
            if receivers[next] == UNREACHED {
                receivers[next] = index;
                front.push(entry(heights[next], order.len()));
                order.push(next as u32);
            }
        }
    }
    Ok(Flood { receivers, order })
}

impl Flood {
    /// The heights with every hollow filled to its pass. A hole is lower than anything.
    pub(super) fn fill(&self, heights: &[f32]) -> Vec<f32> {
        let mut levels = vec![f32::MIN; heights.len()];
        for &index in &self.order {
            let (height, below) = (heights[index as usize], self.receivers[index as usize]);
            let level = levels[below as usize];
            levels[index as usize] =
                if height.is_finite() && height > level { height } else { level };
        }
        levels
    }
}

/// The water's level over each square of four samples, at the index of its first, or else `f32::MIN`.
/// A square that touches a lake has no dry corner below it, so the greater of this and the ground is the
/// filled surface, with its shores between the samples.
pub(crate) fn lakes(
    lattice: Lattice,
    heights: &[f32],
    sea: f32,
    progress: Progress,
) -> Result<Vec<f32>, Stop> {
    let width = lattice.size[0];
    let levels = flood(lattice, heights, sea, progress)?.fill(heights);
    let mut squares = vec![f32::MIN; heights.len()];
    for (index, (&level, height)) in levels.iter().zip(heights).enumerate() {
        if level > *height && height.is_finite() {
            let [left, _, below, _, between, ..] = lattice.around(index % width, index / width);
            for square in [index, left, below, between] {
                squares[square] = level;
            }
        }
    }
    Ok(squares)
}

/// The area that drains through each sample, its own cell included, each cell weighted by its `rain`.
/// Water takes the steepest way down the filled surface, and crosses lakes and flats as the flood did.
pub(crate) fn flow(
    lattice: Lattice,
    heights: &[f32],
    sea: f32,
    rain: Option<&[f32]>,
    progress: Progress,
) -> Result<Vec<f32>, Stop> {
    let width = lattice.size[0];
    let flood = flood(lattice, heights, sea, progress)?;
    let levels = flood.fill(heights);
    let mut receivers = flood.receivers;
    for (index, receiver) in receivers.iter_mut().enumerate() {
        if *receiver as usize == index {
            continue;
        }
        let mut steepest = 0.0;
        for (side, next) in lattice.around(index % width, index / width).into_iter().enumerate() {
            let slope = (levels[index] - levels[next]) * if side < 4 { 1.0 } else { FRAC_1_SQRT_2 };
            if slope > steepest {
                (steepest, *receiver) = (slope, next as u32);
            }
        }
    }
    // An `f32` stops counting at 2²⁴ cells.
    let mut totals: Vec<f64> =
        (0..heights.len()).map(|i| rain.map_or(1.0, |r| r[i].into())).collect();
    let mut order = flood.order;
    sort_downstream(&receivers, &mut order);
    for index in order {
        let receiver = receivers[index as usize];
        if receiver != index {
            totals[receiver as usize] += totals[index as usize];
        }
    }
    Ok(totals.iter().map(|total| (total * lattice.cell * lattice.cell) as f32).collect())
}

/// Lists all samples, each before its receiver.
pub(super) fn sort_downstream(receivers: &[u32], order: &mut Vec<u32>) {
    // An outlet counts itself, so it is never ready.
    let mut donors = vec![0u8; receivers.len()];
    for &receiver in receivers {
        donors[receiver as usize] += 1;
    }
    order.clear();
    order.resize(receivers.len() + 1, 0);
    // A queue that is always written, and grows only by what is ready, has no branch to mispredict.
    let (mut done, mut ready) = (0, 0);
    const BAND: usize = 1 << 15;
    for first in (0..receivers.len()).step_by(BAND) {
        let end = receivers.len().min(first + BAND);
        for (index, &count) in (first..).zip(&donors[first..end]) {
            order[ready] = index as u32;
            ready += usize::from(count == 0);
        }
        while done < ready {
            let receiver = receivers[order[done] as usize] as usize;
            donors[receiver] -= 1;
            order[ready] = receiver as u32;
            ready += usize::from((donors[receiver] == 0) & (receiver < end));
            done += 1;
        }
    }
    order.truncate(ready);
}
