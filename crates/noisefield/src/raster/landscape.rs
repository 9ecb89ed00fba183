//! How rivers shape the ground on one lattice: the stream-power law, with deposits, creep and scree.
//!
//! ```text
//! dz/dt = U + G·mean(U upstream) − K·√A·S / (1 − S/talus) + D·∇²z
//! ```
//!
//! A is the area that drains through a place, and S its slope. Each step solves for z implicitly, from
//! the outlets up (Braun and Willett, 2013). The divisor lets ground slide ever faster as it nears the
//! talus slope. The G term is what rivers drop of their load, once they carry all that is lifted. The
//! uplift U gives back what has been cut, mostly as a wide blur, so mountains keep their height while
//! their valleys deepen.
//!
//! A step leaves each sample above its receiver, so no new hollow forms, and one flood serves them all.
//!
//! Lengths are shares of the area's longer side, and heights of its relief, so that no unit matters.

use std::f32::consts::{FRAC_1_SQRT_2, SQRT_2};

use super::blur::blur;
use super::drainage::{Flood, flood, sort_downstream};
use super::lattice::{Lattice, Progress, Stop, greater, lesser, report};
use super::resample::resample;

/// The share of the way to a steady state that one step goes.
const RATE: f32 = 0.2;
/// K, at a strength and hardness of 1.
const ERODIBILITY: f32 = 0.75;
/// How much the root of K varies between neighbours, which starts the smallest valleys.
const GRAIN: f32 = 0.45;
/// G.
const DEPOSITION: f32 = 0.8;
/// D, in cells and steps.
const CREEP: f32 = 0.1;
/// The least √A, which sets how far apart the smallest valleys are.
const HILLSLOPE: f32 = 0.005;
/// The share of the uplift that is blurred.
const REBOUND: f32 = 0.8;
/// The width of that blur.
const REBOUND_WIDTH: f32 = 0.06;
/// The half-width of a valley's floor, over √A.
const FLOOR: f32 = 0.05;
/// The least slope of deposits, over the ground's typical slope.
const GRADE: f32 = 0.015;
/// The default talus is this many times the ground's typical slope, plus [`LEAST_TALUS`].
const TALUS: f32 = 2.0;
const LEAST_TALUS: f32 = 3.0;
/// The share of a hollow's depth that is cut from its rim. The rest is filled.
const BREACH: f32 = 0.8;
/// How far beyond the edge rivers reach the lowest ground.
const BEYOND: f32 = 0.2;
/// How much a way down may be slighted at random, which makes rivers wander.
const WANDER: f32 = 0.8;

/// The ground on one lattice, with its lowest land at 0 and its highest at 1.
pub(super) struct Landscape {
    pub lattice: Lattice,
    /// A cell's share of the longer side.
    pub cell: f32,
    pub sea: f32,
    pub ground: Vec<f32>,
    /// The inverse of hardness.
    pub softness: Vec<f32>,
    pub strength: f32,
    pub talus: Option<f32>,
    pub seed: u32,
}

/// What a step knows of a sample. They are read together, in the rivers' order.
#[derive(Clone, Copy, Default)]
struct Sample {
    /// The cells that drain through it. After the solve, the √A that it erodes by.
    area: f32,
    /// The uplift over those cells.
    load: f32,
    /// Its height after uplift and creep, and then after the solve.
    height: f32,
    /// The fall to its receiver, over its slope: the distance between them, straight downhill.
    run: f32,
    /// K, for one step.
    erodibility: f32,
    /// Its softness up to 1, which scales all that moves it but rivers.
    yielding: f32,
    /// The least slope that deposits leave it. It varies, so that rivers wander over their plains.
    grade: f32,
}

impl Landscape {
    /// Smooth noise of about ±`amount`, with features `cells` wide.
    pub(super) fn noise(&self, cells: usize, amount: f32, salt: u32) -> Result<Vec<f32>, Stop> {
        let [width, height] = self.lattice.size;
        let coarse = Lattice { size: [width / cells + 2, height / cells + 2], ..self.lattice };
        let seed = hash(salt, self.seed);
        let white = |index| amount * (hash(index as u32, seed) as i32 as f32 / i32::MAX as f32);
        resample(coarse, &(0..coarse.count()).map(white).collect::<Vec<_>>(), self.lattice)
    }

    /// Erodes `heights`, and returns how they then differ from the ground.
    pub(super) fn evolve(
        &self,
        mut heights: Vec<f32>,
        progress: Progress,
    ) -> Result<Vec<f32>, Stop> {
        let Flood { mut receivers, mut order } =
            self.open_hollows(&mut heights, &mut |share| progress(share / 4.0))?;
        let typical = self.typical_fall();
        let talus = self.talus.unwrap_or(TALUS * typical / self.cell + LEAST_TALUS);
        let law = Law {
            hillslope: (HILLSLOPE / self.cell) * (HILLSLOPE / self.cell),
            per_talus: 1.0 / greater(talus * self.cell, 1e-9),
        };
        let sample = |(grain, &softness): (f32, &f32)| {
            let softness = greater(softness, 1e-6);
            let power = RATE * ERODIBILITY * self.strength * (1.0 + grain) * (1.0 + grain);
            let yielding = lesser(softness, 1.0);
            let grade = GRADE * typical * (0.1 + 4.0 * (grain / GRAIN) * (grain / GRAIN));
            Sample { erodibility: power * softness, yielding, grade, ..Sample::default() }
        };
        let mut samples: Vec<_> =
            self.noise(2, GRAIN, 3)?.into_iter().zip(&self.softness).map(sample).collect();
        let mut rebound = Vec::new();

        // Coarse lattices have the most to do, and are cheap.
        let steps = ((320.0 * self.cell.sqrt()) as usize).clamp(6, 64);
        for step in 0..steps {
            report(progress, steps + 3 * step, 4 * steps)?;
            if step % 4 == 0 {
                let sigma = f64::from(REBOUND_WIDTH / self.cell);
                rebound = blur(self.lattice, &self.change(&heights), sigma, &mut |_| true)?;
            }
            self.route(&heights, &rebound, &mut receivers, &mut samples);
            sort_downstream(&receivers, &mut order);
            for &index in &order {
                let Sample { area, load, .. } = samples[index as usize];
                let below = &mut samples[receivers[index as usize] as usize];
                (below.area, below.load) = (below.area + area, below.load + load);
            }
            for (index, (sample, &receiver)) in samples.iter_mut().zip(&receivers).enumerate() {
                if self.ground[index] < self.sea {
                    (sample.height, sample.area) = (self.sea, 0.0);
                } else if receiver as usize == index {
                    sample.run = BEYOND / self.cell;
                    law.solve(sample, greater(lesser(self.ground[index], 0.0), self.sea), 0.0);
                }
            }
            for &index in order.iter().rev() {
                let Sample { height, area, .. } = samples[receivers[index as usize] as usize];
                law.solve(&mut samples[index as usize], height, area);
            }
            for ((height, sample), &ground) in heights.iter_mut().zip(&samples).zip(&self.ground) {
                *height = if ground < self.sea { ground } else { sample.height };
            }
        }
        drop(samples);
        self.slide(&mut heights, 1.0 / law.per_talus);
        Ok(self.change(&heights))
    }

    /// Lowers what stands more than `talus` a cell above any neighbour. A step sees only the receiver.
    fn slide(&self, heights: &mut [f32], talus: f32) {
        let width = self.lattice.size[0];
        let mut is_due = vec![true; heights.len()];
        while is_due.contains(&true) {
            for index in (0..heights.len()).chain((0..heights.len()).rev()) {
                if !std::mem::take(&mut is_due[index]) {
                    continue;
                }
                let foot = greater(heights[index], self.sea);
                let around = self.lattice.around(index % width, index / width);
                for (side, next) in around.into_iter().enumerate() {
                    let rise = if side < 4 { talus } else { talus * SQRT_2 };
                    if heights[next] > foot + rise {
                        let most = foot + rise / self.softness[next].clamp(1e-6, 1.0);
                        is_due[next] |= heights[next] > most;
                        heights[next] = lesser(heights[next], most);
                    }
                }
            }
        }
    }

    fn change(&self, heights: &[f32]) -> Vec<f32> {
        heights.iter().zip(&self.ground).map(|(height, ground)| height - ground).collect()
    }

    /// The land's fall across a cell, in a mean that favours the steep parts.
    fn typical_fall(&self) -> f32 {
        let width = self.lattice.size[0];
        let level = |index: usize| greater(self.ground[index], self.sea);
        let (mut sum, mut weight) = (0.0, 1e-30);
        for y in 0..self.lattice.size[1] {
            for x in 0..width {
                let [_, right, _, above, ..] = self.lattice.around(x, y);
                let rise = |to: usize| f64::from(level(to) - level(y * width + x));
                let square = rise(right) * rise(right) + rise(above) * rise(above);
                (sum, weight) = (sum + square * square, weight + square);
            }
        }
        // One cliff must not set the slope of all deposits.
        lesser((sum / weight).sqrt() as f32, 8.0 * self.cell)
    }

    /// Makes `heights` fall all the way to the outlets, and returns the way.
    fn open_hollows(&self, heights: &mut [f32], progress: Progress) -> Result<Flood, Stop> {
        let flood = flood(self.lattice, heights, self.sea, progress)?;
        let filled = flood.fill(heights);
        for &index in flood.order.iter().rev() {
            let receiver = flood.receivers[index as usize] as usize;
            heights[receiver] = lesser(heights[receiver], heights[index as usize]);
        }
        for ((height, filled), softness) in heights.iter_mut().zip(filled).zip(&self.softness) {
            *height = filled + BREACH * softness.clamp(0.0, 1.0) * (*height - filled);
        }
        for &index in &flood.order {
            let below = heights[flood.receivers[index as usize] as usize];
            heights[index as usize] = greater(heights[index as usize], below);
        }
        Ok(flood)
    }

    /// Starts a step: picks each sample's receiver, and lifts it. One on a flat keeps its receiver.
    fn route(&self, heights: &[f32], rebound: &[f32], to: &mut [u32], samples: &mut [Sample]) {
        let [width, height] = self.lattice.size;
        let mut rows = vec![0.0; 3 * (width + 2)];
        let mut shapes = vec![0.0; 4 * width];
        for y in 0..height {
            for (row, step) in rows.chunks_mut(width + 2).zip(-1..) {
                let from = &heights[self.lattice.fold(1, y as isize + step) * width..][..width];
                row[1..=width].copy_from_slice(from);
                row[0] = from[self.lattice.fold(0, -1)];
                row[width + 1] = from[self.lattice.fold(0, width as isize)];
            }
            rows.iter_mut().for_each(|height| *height = greater(*height, self.sea));
            let (sides, rest) = shapes.split_at_mut(width);
            let (slopes, rest) = rest.split_at_mut(width);
            let (runs, bulges) = rest.split_at_mut(width);
            survey(&rows, hash(y as u32, self.seed), sides, slopes, runs, bulges);
            let inner = self.lattice.around(1, y);
            for x in 0..width {
                let index = y * width + x;
                let (own, ground, sample) =
                    (heights[index], self.ground[index], &mut samples[index]);
                if ground < self.sea {
                    continue;
                }
                let beyond = greater(own, 0.0) * self.cell / BEYOND;
                if self.lattice.is_edge(x, y) && slopes[x] <= beyond {
                    to[index] = index as u32;
                } else if sides[x] >= 0.0 {
                    let side = sides[x] as usize & 7;
                    let is_inner = x > 0 && x + 1 < width;
                    to[index] = match is_inner {
                        true => inner[side] + x - 1,
                        false => self.lattice.around(x, y)[side],
                    } as u32;
                }
                let cut = ground - own;
                let uplift = RATE * (cut - REBOUND * sample.yielding * (rebound[index] + cut));
                let height = own + uplift - CREEP * sample.yielding * bulges[x];
                *sample = Sample { area: 1.0, load: uplift, height, run: runs[x], ..*sample };
            }
        }
    }
}

/// The shape of the middle one of three padded `rows`, with no branch, so that it vectorises. A side is
/// an index into [`Lattice::around`], or −1 where none is lower.
#[inline(never)]
fn survey(
    rows: &[f32],
    seed: u32,
    sides: &mut [f32],
    slopes: &mut [f32],
    runs: &mut [f32],
    bulges: &mut [f32],
) {
    let width = sides.len();
    let (slopes, runs, bulges) = (&mut slopes[..width], &mut runs[..width], &mut bulges[..width]);
    let line = |column: usize, row: usize| &rows[row * (width + 2) + column..][..width];
    let own = line(1, 1);
    let along = [line(0, 1), line(2, 1), line(1, 0), line(1, 2)];
    let aslant = [line(0, 0), line(2, 0), line(0, 2), line(2, 2)];
    for x in 0..width {
        let dice = hash(x as u32, seed);
        let (mut falls, mut best, mut chosen, mut fall) = ([0.0; 8], 0.0, -1.0, 0.0);
        for side in 0..8 {
            falls[side] = own[x] - if side < 4 { along[side][x] } else { aslant[side - 4][x] };
            let luck = 1.0 - WANDER / 15.0 * (dice >> (4 * side) & 15) as i32 as f32;
            let slope = falls[side] * luck * if side < 4 { 1.0 } else { FRAC_1_SQRT_2 };
            chosen = if slope > best { side as f32 } else { chosen };
            fall = if slope > best { falls[side] } else { fall };
            best = greater(slope, best);
        }
        // Upwind differences, along the axes and along the diagonals.
        let square = |a: f32, b: f32| greater(greater(a, b), 0.0) * greater(greater(a, b), 0.0);
        let [a, b, c, d, e, f, g, h] = falls;
        let slope =
            greater(square(a, b) + square(c, d), (square(e, h) + square(f, g)) / 2.0).sqrt();
        (sides[x], slopes[x]) = (chosen, slope);
        runs[x] = if slope > 0.0 { lesser(greater(fall / slope, 0.3), 1.5) } else { 1.0 };
        bulges[x] = 0.2 * (a + b + c + d) + 0.05 * (e + f + g + h);
    }
}

/// The law's constants, in cells.
struct Law {
    hillslope: f32,
    per_talus: f32,
}

impl Law {
    /// Lowers `sample` towards a receiver whose new height is `below`, and which erodes by `river`.
    #[inline(always)]
    fn solve(&self, sample: &mut Sample, below: f32, river: f32) {
        let Sample { area, load, height, run, erodibility, yielding, grade } = *sample;
        // A river's power reaches across its valley's floor.
        let root = greater((area + self.hillslope).sqrt(), river - run * (1.0 / FLOOR));
        let power = erodibility * root;
        let fall = greater(height + DEPOSITION * yielding * load / area - below, 0.0);
        // The lesser root of (fall − S·run)(1 − S/talus) = power·S.
        let slide = fall * yielding * self.per_talus;
        let excess = run + power - slide;
        let spread = (excess * excess + 4.0 * power * slide).sqrt();
        let slope = 2.0 * fall / (run + power + slide + spread);
        (sample.height, sample.area) = (below + run * greater(slope, grade), root);
    }
}

#[inline(always)]
fn hash(value: u32, seed: u32) -> u32 {
    let mixed = (value ^ seed).wrapping_mul(0x9E37_79B1);
    let mixed = (mixed ^ mixed >> 15).wrapping_add(seed).wrapping_mul(0x85EB_CA77);
    let mixed = (mixed ^ mixed >> 13).wrapping_mul(0xC2B2_AE3D);
    mixed ^ mixed >> 16
}
