//! A field's images, its area, and the rasters that it computes.

use std::io;

use super::Field;
use super::compile::compile;
use crate::error::{Error, Result};
use crate::raster::Image;
use crate::recipe::{NamedImage, declared_images};
use crate::{Backend, Grid};

impl Field {
    /// [`parse`](Self::parse) for a recipe with images. `supply` is asked once for each, by its name
    /// and its path from the recipe's folder.
    ///
    /// ```
    /// use noisefield::{Field, Image};
    ///
    /// let ramp = Image::new([2, 1], 1, [0.0, 1.0])?;
    /// let field = Field::parse_with("image mask = 'mask.png'; mask(x, y)", |_, _| Ok(ramp.clone()))?;
    /// assert_eq!(field.sample([0.375, 0.5]), 0.25);
    /// # Ok::<(), noisefield::Error>(())
    /// ```
    pub fn parse_with(
        recipe: &str,
        mut supply: impl FnMut(&str, &str) -> io::Result<Image>,
    ) -> Result<Self> {
        Self::parse_supplied(recipe, &mut supply)
    }

    fn parse_supplied(
        recipe: &str,
        supply: &mut dyn FnMut(&str, &str) -> io::Result<Image>,
    ) -> Result<Self> {
        let mut images = Vec::new();
        for (name, path, span) in declared_images(recipe).map_err(|error| error.within(recipe))? {
            let image = supply(name, &path).map_err(|error| {
                Error::recipe(span, format!("cannot read the image `{name}`: {error}"))
            })?;
            images.push(NamedImage { name: name.to_owned(), path, image });
        }
        Ok(Self::of(compile(recipe.into(), images.into(), &[], Vec::new())?, 0, Backend::best()))
    }

    /// The name, the path and the pixels of each image that the recipe declares.
    pub fn images(&self) -> impl Iterator<Item = (&str, &str, &Image)> {
        self.compiled.images.iter().map(|each| (&*each.name, &*each.path, &each.image))
    }

    /// The grid of the recipe's `area`, if it declares one.
    ///
    /// ```
    /// let field = noisefield::Field::parse("area x=0..8, y=2..6, size=33; perlin(x, y)")?;
    /// assert_eq!(field.area(), Some(noisefield::Grid::new([33, 17], 0.25).origin([0.0, 2.0])));
    /// # Ok::<(), noisefield::Error>(())
    /// ```
    pub fn area(&self) -> Option<Grid> {
        self.compiled.graph.area.map(|area| area.grid([false; 2]))
    }

    /// That area's least corner and its sides, as they are written. The grid's rows are whole cells.
    #[doc(hidden)]
    pub fn area_corner_and_sides(&self) -> Option<[[f64; 2]; 2]> {
        self.compiled.graph.area.map(|area| [area.origin, area.extent])
    }

    /// Computes the rasters of `erode`, `blur`, `quantile` and their like now, on the caller's thread.
    /// Otherwise the first sample does. `progress` hears the share that is done, and returns false to
    /// stop, which gives an error of the kind [`Cancelled`](crate::ErrorKind::Cancelled). It is not
    /// called if there is nothing to do, and must not sample this field.
    ///
    /// ```
    /// let field = noisefield::Field::parse("area x=0..8, y=0..8, size=65; erode(perlin(x, y))")?;
    /// assert!(field.prepare(|share| share < 0.5).is_err());
    /// field.prepare(|_| true)?;
    /// # Ok::<(), noisefield::Error>(())
    /// ```
    pub fn prepare(&self, mut progress: impl FnMut(f32) -> bool) -> Result<()> {
        self.bindings.prepare(self.backend, &mut progress)
    }

    /// Whether [`prepare`](Self::prepare) has nothing left to do. It never waits.
    #[doc(hidden)]
    #[inline]
    pub fn is_prepared(&self) -> bool {
        self.bindings.rasters.as_ref().is_none_or(|rasters| rasters.are_made())
    }

    /// [`prepare`](Self::prepare) for a call that shows no progress.
    #[inline]
    pub(super) fn ready(&self) -> Result<()> {
        self.prepare(|_| true)
    }
}
