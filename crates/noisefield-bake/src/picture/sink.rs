//! The receiving end of a pass: what one file makes of the samples, and where its bands go.

use std::any::Any;
use std::ops::Range;

use super::mean::Mean;
use super::tone::Tone;
use crate::error::Result;

/// The most values in a band, unless a writer needs more rows together.
pub(super) const MAX_BAND_VALUES: usize = 1 << 20;

/// The pixels of one file, or of each of its frames.
pub(crate) struct Picture {
    /// Width, height and layers.
    pub size: [usize; 3],
    /// Its own channels among those of a sample.
    pub sampled: Range<usize>,
    pub tone: Tone,
    pub mean: Mean,
    /// Whether the file starts with the row of lowest y.
    pub bottom_first: bool,
}

impl Picture {
    /// The values in a pixel, once it is painted.
    pub fn channels(&self) -> usize {
        self.tone.channels(self.sampled.len())
    }
}

/// Where a writer lets a picture be cut, from the freest to the strictest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cut {
    /// Anywhere, and the bands may come in any order.
    Shuffled,
    Anywhere,
    /// Between groups of this many rows, which is a power of two.
    Rows(usize),
}

/// Consecutive pixels, in the file's order.
pub(super) struct Band {
    /// How many pixels of its frame come before it.
    pub first: usize,
    pub pixels: Vec<f32>,
}

/// A band in the form that its own sink writes.
pub(super) type Encoded = Box<dyn Any + Send>;
pub(super) type Encode<'a> = dyn Fn(Band) -> Result<Encoded> + Sync + 'a;

/// Takes a picture's bands: encodes each on a worker, and then writes them in order.
pub(crate) struct Sink<'a> {
    pub(super) picture: &'a Picture,
    pub(super) cut: Cut,
    pub(super) encode: Box<Encode<'a>>,
    pub(super) write: Box<dyn FnMut(Encoded) -> Result<()> + 'a>,
}

impl<'a> Sink<'a> {
    pub(super) fn new<T: Send + 'static>(
        picture: &'a Picture,
        cut: Cut,
        encode: impl Fn(Band) -> Result<T> + Sync + 'a,
        mut write: impl FnMut(T) -> Result<()> + 'a,
    ) -> Self {
        Self {
            picture,
            cut,
            encode: Box::new(move |band| Ok(Box::new(encode(band)?))),
            write: Box::new(move |band| write(*band.downcast().expect("this sink encoded it"))),
        }
    }

    /// Writes nothing, for a pass that only counts.
    pub fn counting(picture: &'a Picture) -> Self {
        Self::new(picture, Cut::Shuffled, |_| Ok(()), Ok)
    }

    /// Passes the outcome of each write through `check`.
    pub fn checked(mut self, check: impl Fn(Result<()>) -> Result<()> + 'a) -> Self {
        Self { write: Box::new(move |band| check((self.write)(band))), ..self }
    }
}

/// Gives each pixel one more channel, for formats that lack pixels of its own size.
pub(super) fn pad_pixels(pixels: &[f32], channels: usize, filler: f32) -> Vec<f32> {
    let mut padded = Vec::with_capacity(pixels.len() / channels * (channels + 1));
    for pixel in pixels.chunks_exact(channels) {
        padded.extend_from_slice(pixel);
        padded.push(filler);
    }
    padded
}
