use std::hint::black_box;
use std::ops::{Deref, DerefMut};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::work::{Chunks, Points};

/// A turn repeats its pass until it has lasted this long.
const TURN: Duration = Duration::from_millis(2);
const CACHE_LINE: usize = 64;

/// Floats that begin on a cache line, so that no library is lucky or unlucky in its allocation.
pub struct Buffer {
    storage: Vec<f32>,
    skip: usize,
}

impl Buffer {
    /// Holds NaN until it is written.
    pub fn new(len: usize) -> Self {
        let mut storage = vec![f32::NAN; len + CACHE_LINE];
        let skip = storage.as_ptr().align_offset(CACHE_LINE);
        storage.truncate(skip + len);
        Self { storage, skip }
    }

    pub fn copy_of(values: &[f32]) -> Self {
        let mut buffer = Self::new(values.len());
        buffer.copy_from_slice(values);
        buffer
    }
}

impl Deref for Buffer {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.storage[self.skip..]
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.storage[self.skip..]
    }
}

type Pass = Box<dyn FnMut(&mut [f32])>;

/// One library, ready to do one piece of work again and again.
pub struct Task {
    output: Buffer,
    samples: usize,
    pass: Pass,
}

impl Task {
    /// `pass` computes `samples` samples, and writes all `floats` of the buffer that it is given.
    pub fn new(samples: usize, floats: usize, pass: impl FnMut(&mut [f32]) + 'static) -> Self {
        Self { output: Buffer::new(floats), samples, pass: Box::new(pass) }
    }

    /// Calls `fill` with each chunk's start.
    pub fn chunks(
        chunks: Chunks,
        channels: usize,
        mut fill: impl FnMut([i32; 3], &mut [f32]) + 'static,
    ) -> Self {
        let each = chunks.samples_each();
        Self::new(each * chunks.count, each * channels, move |output| {
            for start in chunks.starts() {
                fill(start, output);
                black_box(&mut *output);
            }
        })
    }

    /// Calls `sample` on each point, in a way that the compiler cannot turn into a batch.
    pub fn calls<const N: usize>(
        points: &Points,
        sample: impl Fn([f32; N]) -> f32 + 'static,
    ) -> Self {
        let points = points.interleaved::<N>();
        Self::new(points.len(), points.len(), move |output| {
            for (value, point) in output.iter_mut().zip(&points) {
                *value = sample(*black_box(point));
            }
        })
    }

    /// Runs one pass, and refuses a library that leaves part of the work undone.
    pub fn check(&mut self) -> Result<()> {
        self.time(1);
        ensure!(
            self.output.iter().all(|value| value.is_finite()),
            "part of the output is unwritten or not finite"
        );
        Ok(())
    }

    /// How many a pass computes.
    pub fn samples(&self) -> usize {
        self.samples
    }

    /// What the last pass wrote.
    pub fn output(&self) -> &[f32] {
        &self.output
    }

    /// Nanoseconds a sample. The first pass brings the buffers back into the caches, and counts only
    /// if it is far too long to gain from that.
    pub fn turn(&mut self) -> f64 {
        let mut passes = 1;
        let mut elapsed = self.time(passes);
        if elapsed < 5 * TURN {
            passes = TURN.div_duration_f64(elapsed).ceil() as usize;
            elapsed = self.time(passes);
        }
        elapsed.as_nanos() as f64 / (passes * self.samples) as f64
    }

    fn time(&mut self, passes: usize) -> Duration {
        let began = Instant::now();
        for _ in 0..passes {
            (self.pass)(black_box(&mut self.output));
        }
        began.elapsed().max(Duration::from_nanos(1))
    }
}
