//! Gabor noise: scattered wave packets, each a cosine under a round window (Lagae and others,
//! "Procedural Noise using Sparse Gabor Convolution", 2009).
//!
//! ```text
//! sum   = Σ (1 − |d|²)² · cos(2π · frequency · (direction · d) + phase)
//! gabor = s / √(1 + s²),  where s is the sum, scaled to a standard deviation of ½
//! ```
//!
//! The sum is over the packets within one cell of the sample, and d is the way from one to it. A
//! polynomial stands in for the paper's Gaussian, so that a window really ends.

use std::f32::consts::{PI, TAU};

use super::gradients::CIRCLE;
use super::prelude::*;

pub(super) const ENTRY: Entry = Entry {
    name: "gabor",
    dimensions: 2..=3,
    options: &[
        SEED,
        PERIOD,
        any("frequency", "2", "Waves a cell."),
        any("angle", "0", "The direction of the waves, in radians from x towards y."),
        any("anisotropy", "1", "1 for waves in one direction, 0 for waves in all; clamped."),
    ],
    help: "Scattered patches of waves, for grain, dunes and brushed metal. From -1 to 1.",
    example: "gabor(x, y, angle=0.5)",
};

/// Wave packets in each cell.
pub(crate) const PACKETS: u32 = 4;

/// The standard deviation before the sum is squeezed into ±1.
const DEVIATION: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Gabor;

impl Descriptor for Gabor {
    fn new(_: &mut dyn Options) -> Result<Self> {
        Ok(Self)
    }

    fn facts(self) -> Facts {
        Facts {
            controls: &[
                Control::Any("frequency"),
                Control::Any("angle"),
                Control::Clamped("anisotropy"),
            ],
            variant: [""; 2],
            cost: [0, 2160, 6480, 0],
            is_flat: false,
            is_zero_on_lattice: false,
            adds_seed: false,
        }
    }

    fn bounds(self, dimensions: usize, controls: &[Interval]) -> Bounds {
        // The most that the sum can be before it is squeezed: every nearby packet at its crest.
        let packets = PACKETS * 3u32.pow(dimensions as u32);
        let sum = f64::from(packets as f32 * DEVIATION * inverse_deviation(dimensions));
        // The window (1 − r²)² has a slope up to 1.54 and a curvature up to 8. The squeeze into ±1
        // has a slope up to 1 and a curvature up to 0.86.
        let wave = f64::from(TAU) * controls[0].size();
        let slope = sum * (1.54 + wave);
        let curvature = sum * (8.0 + 2.0 * 1.54 * wave + wave * wave) + 0.86 * slope * slope;
        // By the frequency, each wave's phase moves by up to a turn.
        let by_control = f64::from(TAU) * sum;
        let lipschitz = Lipschitz { by_control, ..Lipschitz::new(slope, curvature, curvature) };
        // It is smooth, but these constants are too loose for samples to tighten its range.
        Bounds { range: Interval::within(1.0), lipschitz, variation: Variation::Unknown }
    }

    fn visit<V: Visitor>(self, dimensions: usize, visitor: V) -> V::Output {
        by_dimensions!(dimensions, N in [2, 3] => visitor.any::<_, N>(self))
    }
}

/// One over the standard deviation of the sum. Its variance is packets a cell, times ½ for the
/// cosine, times the integral of the window (1 − r²)² squared: π/5 in 2D, 512π/3465 in 3D.
fn inverse_deviation(dimensions: usize) -> f32 {
    let window = if dimensions == 2 { PI / 5.0 } else { PI * 512.0 / 3465.0 };
    1.0 / (PACKETS as f32 * 0.5 * window).sqrt()
}

/// One wave packet, by its hash.
#[derive(Clone, Copy)]
pub(crate) struct Packet<L: Lanes>(Int<L>);

impl<L: Lanes> Packet<L> {
    /// The one at `index` among those of a cell.
    #[inline(always)]
    pub(crate) fn new(cell_hash: Int<L>, index: Int<L>) -> Self {
        Self(scramble(cell_hash + index * 2))
    }

    /// Its center along an axis, if its cell is `step` on. The sum is exact.
    #[inline(always)]
    pub(crate) fn center(self, axis: usize, step: Float<L>) -> Float<L> {
        step + 0.5 + signed_unit(rehash(self.0, axis), 12) * 0.5
    }

    /// A random unit vector, and a phase.
    #[inline(always)]
    pub(crate) fn wave<const N: usize>(self) -> ([Float<L>; N], Float<L>) {
        let hash = scramble(self.0);
        let [x, y] = CIRCLE.pick::<L, Float<L>, 2>(hash);
        let z = if N == 2 { 0.0.into() } else { signed_unit(hash << 4, 12) };
        let radius = (-z.square() + 1.0).sqrt();
        (each!(|axis| [x * radius, y * radius, z][axis]), signed_unit(hash << 16, 12) * PI)
    }
}

/// What the controls make of every packet.
#[derive(Clone, Copy)]
pub(crate) struct Waves<F> {
    frequency: F,
    heading: [F; 3],
    /// The weight of a packet's random direction.
    pub freedom: F,
}

impl<F: Copy> Waves<F> {
    #[inline(always)]
    pub(crate) fn new<L: Lanes>([frequency, angle, anisotropy]: [F; 3]) -> Self
    where
        F: Real<L>,
    {
        let heading = [math::cos(angle) * anisotropy, math::sin(angle) * anisotropy, F::splat(0.0)];
        Self { frequency, heading, freedom: -anisotropy + 1.0 }
    }

    /// The way that a packet's waves run, and that vector's length.
    #[inline(always)]
    pub(crate) fn direction<L: Lanes, const N: usize>(&self, random: [Float<L>; N]) -> ([F; N], F)
    where
        F: Real<L>,
    {
        let toward: [F; N] = each!(|a| self.heading[a] + self.freedom * F::constant(random[a]));
        (toward, (sum::<F, N>(each!(|a| toward[a].square())) + 1e-6).sqrt())
    }

    /// How far along its wave a sample is, in radians, that lies `offset` from a packet.
    #[inline(always)]
    pub(crate) fn angle<L: Lanes, const N: usize>(
        &self,
        offset: [F; N],
        (toward, length): ([F; N], F),
        phase: Float<L>,
    ) -> F
    where
        F: Real<L>,
    {
        sum::<F, N>(each!(|a| toward[a] * offset[a])) / length * self.frequency * TAU
            + F::constant(phase)
    }
}

/// `total`, plus a packet's `wave` where the sample is under its window.
#[inline(always)]
pub(crate) fn add<L: Lanes, F: Real<L>, const N: usize>(total: F, offset: [F; N], wave: F) -> F {
    let room = room(offset);
    F::select(Float::from(0.0).less(room.plain()), total + room.square() * wave, total)
}

/// 1 − |d|², which is positive under a packet's window.
#[inline(always)]
fn room<L: Lanes, F: Real<L>, const N: usize>(offset: [F; N]) -> F {
    -sum::<F, N>(each!(|a| offset[a].square())) + 1.0
}

/// From the sum of the packets to the noise.
#[inline(always)]
pub(crate) fn squeeze<L: Lanes, F: Real<L>>(total: F, dimensions: usize) -> F {
    let scaled = total * (DEVIATION * inverse_deviation(dimensions));
    scaled / (scaled.square() + 1.0).sqrt()
}

impl<const N: usize> Kernel<N> for Gabor {
    const NAME: &'static str = "gabor";

    #[inline(always)]
    fn at<L: Lanes, F: Real<L>>(self, sample: &Sample<L, F, N>) -> F {
        let (Sample { seed, axes, .. }, waves) = (*sample, Waves::new(sample.controls));
        let add_packet = inlined!(|packet: Packet<L>, steps: [Int<L>; N], total: F| {
            let offset: [F; N] =
                each!(|a| axes[a].fraction - F::constant(packet.center(a, steps[a].to_float())));
            // A loop of one round, left early when the window misses every lane.
            L::repeat(
                1,
                total,
                inlined!(|_, total| {
                    Float::from(0.0).less(room(offset).plain()).or_break()?;
                    let (random, phase) = packet.wave::<N>();
                    Some(add(
                        total,
                        offset,
                        math::cos(waves.angle(offset, waves.direction(random), phase)),
                    ))
                }),
            )
        });
        let add_cell = inlined!(|mut digits: Int<L>, total: F| {
            let steps: [Int<L>; N] = each!(|_| {
                // 11/32 divides by three, for numbers this small.
                let rest = (digits * 11) >> 5;
                std::mem::replace(&mut digits, rest) - rest * 3 - 1
            });
            let mut hash = Int::splat(1);
            each!(N, |a| hash = hash * axes[a].hash_at(seed, steps[a]));
            let each_packet =
                inlined!(|index, total| Some(add_packet(Packet::new(hash, index), steps, total)));
            Some(L::repeat(PACKETS, total, each_packet))
        });
        // A window reaches one cell, so the 3ᴺ cells around the sample hold all that count.
        let total = L::repeat(3u32.pow(N as u32), F::splat(0.0), add_cell);
        sample.or_nan(squeeze(total, N), 0)
    }
}
