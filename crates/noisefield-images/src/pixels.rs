//! What every reader gives.

use std::fs::File;
use std::io::BufReader;

/// Its error is a sentence for the user.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Refuses a width and a height, before their memory is taken.
pub type Limit<'a> = &'a dyn Fn([usize; 2]) -> Result<()>;

pub(crate) type Input = BufReader<File>;

/// A decoded file.
pub struct Pixels {
    /// The width and the height.
    pub size: [usize; 2],
    /// How many numbers a pixel has.
    pub channels: usize,
    /// Whether three or four of them are an sRGB colour.
    pub is_color: bool,
    /// The distance in `samples` to the next pixel of a row, to the next row, and to the next channel.
    pub(crate) strides: [usize; 3],
    pub(crate) is_top_first: bool,
    pub(crate) samples: Box<dyn Fn(usize) -> f32>,
}

impl Pixels {
    /// Rows from the top, with a pixel's channels side by side.
    pub(crate) fn picture(
        size: [usize; 2],
        channels: usize,
        samples: Box<dyn Fn(usize) -> f32>,
    ) -> Self {
        let strides = [channels, size[0] * channels, 1];
        Self { size, channels, is_color: false, strides, is_top_first: true, samples }
    }

    /// As `[y][x][channel]`, from the bottom row up.
    pub fn values(&self) -> impl Iterator<Item = f32> {
        let ([width, height], [across, down, deeper]) = (self.size, self.strides);
        let rows = (0..height).map(move |y| if self.is_top_first { height - 1 - y } else { y });
        let pixels = rows.flat_map(move |row| (0..width).map(move |x| row * down + x * across));
        pixels.flat_map(move |first| {
            (0..self.channels).map(move |c| (self.samples)(first + c * deeper))
        })
    }
}

/// A number in a file. Unsigned whole ones run from 0 to 1. Signed ones have no such range, and hold
/// heights in practice, so they stay as they are.
pub(crate) trait Sample: Copy + 'static {
    fn level(self) -> f32;

    fn reader(all: Vec<Self>) -> Box<dyn Fn(usize) -> f32> {
        Box::new(move |index| all[index].level())
    }
}

macro_rules! samples {
    ($($type:ty => $white:expr),*) => {$(
        impl Sample for $type {
            fn level(self) -> f32 {
                (self as f64 / $white as f64) as f32
            }
        }
    )*};
}

samples!(u8 => u8::MAX, u16 => u16::MAX, u32 => u32::MAX, i8 => 1, i16 => 1, i32 => 1, i64 => 1, f32 => 1, f64 => 1);

pub(crate) fn damaged(error: impl std::fmt::Display) -> String {
    format!("it is cut short, damaged, or of a rare kind: {error}")
}
