//! Counts what went into a file, for its ranges and for the warnings.

use std::ops::Range;

/// Values are counted in this many lanes, so that the loop runs on vectors. It is a multiple of
/// every pixel's channel count, so each lane sees one channel only.
const LANES: usize = 24;

/// How far a value may pass an end of its range, as a share of the range. Less than half a 16-bit
/// level loses nothing.
pub(crate) const SLACK: f32 = 1.0 / 131_072.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    lanes: [Counts; LANES],
    pub values: u64,
    pub nans: u64,
    /// A mesh's vertices that lie flat for want of a finite height. They count among the NaNs.
    pub flattened: u64,
    /// A weight map's samples at which no layer has any weight.
    pub unweighted: u64,
}

/// What is known of the values in some channels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Counts {
    /// The extremes of the finite values.
    least: f32,
    most: f32,
    pub values: u64,
    /// The finite values that lie outside their range.
    pub outside: u64,
    pub infinite: u64,
}

impl Default for Counts {
    fn default() -> Self {
        Self { least: f32::INFINITY, most: f32::NEG_INFINITY, values: 0, outside: 0, infinite: 0 }
    }
}

impl Counts {
    /// The least and greatest finite value, if there was one.
    pub fn extremes(&self) -> Option<(f32, f32)> {
        (self.least <= self.most).then_some((self.least, self.most))
    }

    fn pooled(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            most: self.most.max(other.most),
            values: self.values + other.values,
            outside: self.outside + other.outside,
            infinite: self.infinite + other.infinite,
        }
    }
}

impl Tally {
    /// Counts one band. `ranges` has one for each channel of a pixel, or none.
    pub fn of(values: &[f32], ranges: &[(f32, f32)]) -> Self {
        let (mut low, mut high) = ([f32::NEG_INFINITY; LANES], [f32::INFINITY; LANES]);
        for (lane, (from, to)) in (0..LANES).zip(ranges.iter().cycle()) {
            (low[lane], high[lane]) = (from - (to - from) * SLACK, to + (to - from) * SLACK);
        }
        let (mut least, mut most) = ([f32::INFINITY; LANES], [f32::NEG_INFINITY; LANES]);
        let [mut outside, mut infinite, mut nans] = [[0u32; LANES]; 3];
        let mut count = |lane: usize, value: f32| {
            let finite = value.abs() < f32::INFINITY;
            least[lane] = if finite & (value < least[lane]) { value } else { least[lane] };
            most[lane] = if finite & (value > most[lane]) { value } else { most[lane] };
            outside[lane] += u32::from(finite & ((value < low[lane]) | (value > high[lane])));
            infinite[lane] += u32::from(value.abs() == f32::INFINITY);
            nans[lane] += u32::from(value.is_nan());
        };
        let (groups, rest) = values.as_chunks::<LANES>();
        for group in groups {
            (0..LANES).for_each(|lane| count(lane, group[lane]));
        }
        rest.iter().enumerate().for_each(|(lane, &value)| count(lane, value));
        Self {
            lanes: std::array::from_fn(|lane| Counts {
                least: least[lane],
                most: most[lane],
                values: (groups.len() + usize::from(lane < rest.len())) as u64,
                outside: outside[lane].into(),
                infinite: infinite[lane].into(),
            }),
            values: values.len() as u64,
            nans: nans.into_iter().map(u64::from).sum(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, other: &Self) {
        for (own, other) in self.lanes.iter_mut().zip(other.lanes) {
            *own = own.pooled(other);
        }
        self.values += other.values;
        self.nans += other.nans;
        self.flattened += other.flattened;
        self.unweighted += other.unweighted;
    }

    /// The counts of `channels`, in pixels that have `of` channels, which is 1 to 4.
    pub fn counts(&self, channels: Range<usize>, of: usize) -> Counts {
        let lanes = (0..LANES).filter(|lane| channels.contains(&(lane % of)));
        lanes.map(|lane| self.lanes[lane]).fold(Counts::default(), Counts::pooled)
    }
}
