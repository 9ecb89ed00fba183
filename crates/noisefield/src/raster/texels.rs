//! One channel of a stored grid, and the least and greatest values in any part of it.

use std::ops::Range;
use std::sync::OnceLock;

use super::digest::{Digest, digest};
use super::read::{Read, Taps};
use crate::interval::Interval;
use crate::lanes::{Float, Int, Scalar, each};

/// The most texels along a side, within which `f32` wraps an index exactly.
pub(crate) const MAX_SIDE: usize = 1 << 16;

/// Each level of the pyramid has blocks so many times as wide as the one below, as a power of two.
const LEVEL_BITS: usize = 3;

/// A box is bounded at the finest level at which it is no more blocks across than this.
const MOST_BLOCKS: usize = 24;

pub(crate) struct Texels {
    pub size: [usize; 2],
    /// Row by row, from the lowest y up.
    pub values: Vec<f32>,
    /// The least and the greatest that is not NaN.
    pub limits: [f32; 2],
    has_nan: bool,
    /// The limits of ever larger blocks. Made when bounds are first asked for.
    pyramid: OnceLock<Vec<Vec<[f32; 2]>>>,
    digest: OnceLock<Digest>,
}

const EMPTY: [f32; 2] = [f32::INFINITY, f32::NEG_INFINITY];

/// Unlike `f32::min`, this picks the same zero on every machine.
fn widen([low, high]: [f32; 2], [least, most]: [f32; 2]) -> [f32; 2] {
    [if least < low { least } else { low }, if most > high { most } else { high }]
}

impl Texels {
    pub(crate) fn new(size: [usize; 2], values: Vec<f32>) -> Self {
        assert_eq!(size[0] * size[1], values.len());
        let limits = values.iter().fold(EMPTY, |all, &value| widen(all, [value; 2]));
        let has_nan = values.iter().any(|value| value.is_nan());
        Self { size, values, limits, has_nan, pyramid: OnceLock::new(), digest: OnceLock::new() }
    }

    /// Tells these texels from all others, within one process.
    pub(crate) fn digest(&self) -> Digest {
        *self.digest.get_or_init(|| {
            let (mut all, mut bits) = (digest(&self.size), Vec::new());
            for chunk in self.values.chunks(4096) {
                bits.clear();
                bits.extend(chunk.iter().map(|value| value.to_bits()));
                all = digest(&(all, &bits));
            }
            all
        })
    }

    /// A single sample.
    pub(crate) fn read(&self, read: Read, point: [f32; 2]) -> f32 {
        let fetch = |columns: &Taps<Scalar>, row: Int<Scalar>| {
            let row = &self.values[row.0 as usize * self.size[0]..];
            each!(|tap| Float::from(row[columns.indices[tap].0 as usize]))
        };
        let (point, limits) = (point.map(Float::from), self.limits.map(Float::from));
        read.at(&read.samplers(self.size), point, limits, fetch).0
    }

    /// What `read` gives for coordinates within `region`.
    pub(crate) fn bounds(&self, read: Read, region: [Interval; 2]) -> Interval {
        let (samplers, taps, mut is_inside) = (read.samplers(self.size), read.filter.taps(), true);
        let texels = [0, 1].map(|axis| {
            let (sampler, last) = (samplers[axis], self.size[axis] as f64 - 1.0);
            let first = region[axis].low.floor() + taps.start as f64 - 1.0;
            let end = region[axis].high.floor() + taps.end as f64 - 2.0;
            let unwrapped = sampler.period.map_or(last, |period| last.min(f64::from(period) - 1.0));
            let fits = first >= 0.0 && end <= unwrapped;
            is_inside &= fits;
            if !fits && sampler.period.is_some() {
                return 0..self.size[axis];
            }
            first.clamp(0.0, last) as usize..end.clamp(0.0, last) as usize + 1
        });
        let near = self.interval(self.limits_of(texels));
        let near = if is_inside { near } else { read.with_border(near) };
        read.range(near, self.interval(self.limits))
    }

    fn interval(&self, [low, high]: [f32; 2]) -> Interval {
        let known =
            if low <= high { Interval::new(low.into(), high.into()) } else { Interval::ALL };
        known.or_nan(self.has_nan)
    }

    /// Limits that hold for these columns and rows.
    fn limits_of(&self, [columns, rows]: [Range<usize>; 2]) -> [f32; 2] {
        if [columns.len(), rows.len()] == self.size {
            return self.limits;
        }
        let mut level = 0;
        while columns.len().max(rows.len()) >> (LEVEL_BITS * level) > MOST_BLOCKS {
            level += 1;
        }
        let pyramid = if level == 0 { &[][..] } else { self.pyramid.get_or_init(|| self.build()) };
        let blocks = |texels: &Range<usize>| {
            texels.start >> (LEVEL_BITS * level)..=(texels.end - 1) >> (LEVEL_BITS * level)
        };
        let mut all = EMPTY;
        for y in blocks(&rows) {
            all = blocks(&columns).fold(all, |all, x| widen(all, self.block(pyramid, level, x, y)));
        }
        all
    }

    fn blocks(&self, level: usize) -> [usize; 2] {
        self.size.map(|side| side.div_ceil(1 << (LEVEL_BITS * level)))
    }

    fn block(&self, pyramid: &[Vec<[f32; 2]>], level: usize, x: usize, y: usize) -> [f32; 2] {
        match level {
            0 => [self.values[y * self.size[0] + x]; 2],
            _ => pyramid[level - 1][y * self.blocks(level)[0] + x],
        }
    }

    fn build(&self) -> Vec<Vec<[f32; 2]>> {
        let mut pyramid = Vec::new();
        while self.blocks(pyramid.len()) != [1; 2] {
            let level = pyramid.len();
            let ([columns, rows], [width, height]) = (self.blocks(level), self.blocks(level + 1));
            let mut coarser = vec![EMPTY; width * height];
            for y in 0..rows {
                for x in 0..columns {
                    let all = &mut coarser[(y >> LEVEL_BITS) * width + (x >> LEVEL_BITS)];
                    *all = widen(*all, self.block(&pyramid, level, x, y));
                }
            }
            pyramid.push(coarser);
        }
        pyramid
    }
}
