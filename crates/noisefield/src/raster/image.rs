//! The pixels that a caller supplies for a recipe's `image`.

use std::fmt;
use std::sync::Arc;

use super::texels::{MAX_SIDE, Texels};
use crate::error::{Error, Result, Span};

const MAX_PIXELS: usize = 16385 * 16385;

/// A picture for a recipe to read: see [`Field::parse_with`](crate::Field::parse_with). Cloning one
/// is cheap.
#[derive(Clone)]
pub struct Image {
    pub(crate) planes: Vec<Arc<Texels>>,
    is_color: bool,
}

impl Image {
    /// From a width and a height, and `values` as `[y][x][channel]`. The first row is at v = 0, as
    /// [`Field::fill`](crate::Field::fill) lays a grid out.
    pub fn new(
        size: [usize; 2],
        channels: usize,
        values: impl IntoIterator<Item = f32>,
    ) -> Result<Self> {
        Self::check_size(size)?;
        if !(1..=4).contains(&channels) {
            return Err(Error::call(format!("an image has 1 to 4 channels, not {channels}")));
        }
        let (pixels, mut planes) = (size[0] * size[1], vec![Vec::new(); channels]);
        for plane in &mut planes {
            plane.try_reserve_exact(pixels).map_err(|_| {
                Error::limit(Span::default(), "there is not enough memory for the image")
            })?;
        }
        let mut values = values.into_iter();
        for (channel, value) in (0..channels).cycle().take(pixels * channels).zip(&mut values) {
            planes[channel].push(value);
        }
        if planes[channels - 1].len() < pixels || values.next().is_some() {
            let [width, height] = size;
            let message = format!("the image needs {width} × {height} × {channels} numbers");
            return Err(Error::call(message));
        }
        let planes = planes.into_iter().map(|plane| Arc::new(Texels::new(size, plane)));
        Ok(Self { planes: planes.collect(), is_color: false })
    }

    /// Reads a PNG, JPEG, EXR, TIFF, `.npy`, or square `.r16` or `.raw` file. It needs the cargo
    /// feature `images`.
    #[cfg(feature = "images")]
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Self> {
        let path = path.as_ref();
        let pixels = noisefield_images::open(path, &|size| Ok(Self::check_size(size)?))
            .map_err(|error| Error::call(format!("{}: {error}", path.display())))?;
        Ok(Self::new(pixels.size, pixels.channels, pixels.values())?.color(pixels.is_color))
    }

    pub(crate) fn of(texels: Arc<Texels>) -> Self {
        Self { planes: vec![texels], is_color: false }
    }

    /// Refuses what [`new`](Self::new) would, to be asked before any memory is taken.
    #[doc(hidden)]
    pub fn check_size(size @ [width, height]: [usize; 2]) -> Result<()> {
        if size.contains(&0) {
            return Err(Error::call(format!("an image of {width} × {height} has no pixels")));
        }
        if width.max(height) > MAX_SIDE || width.saturating_mul(height) > MAX_PIXELS {
            let message = format!(
                "an image of {width} × {height} passes the limit of 16385 × 16385 pixels in all, \
                 and {MAX_SIDE} along a side"
            );
            return Err(Error::limit(Span::default(), message));
        }
        Ok(())
    }

    /// Says whether three or four channels are an sRGB colour, and not data.
    #[must_use]
    pub fn color(self, is_color: bool) -> Self {
        Self { is_color: is_color && self.planes.len() >= 3, ..self }
    }

    /// Whether it is an sRGB colour.
    pub fn is_color(&self) -> bool {
        self.is_color
    }

    /// Its width and height.
    pub fn size(&self) -> [usize; 2] {
        self.planes[0].size
    }

    /// The values of each channel, as `[y][x]`.
    pub fn channels(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        self.planes.iter().map(|plane| &plane.values[..])
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Image({:?} × {})", self.size(), self.planes.len())
    }
}
