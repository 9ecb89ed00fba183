//! A field's fractals, and what each of their octaves adds.

use super::compile::Edit;
use super::{Field, values};
use crate::error::Result;
use crate::recipe::Fractal;

impl Field {
    /// The recipe's fractals, in the order of their stages. This parses the recipe again.
    pub fn fractals(&self) -> Result<Vec<Fractal>> {
        let recipe = self.compiled.parse(&values(&self.params))?;
        Ok(recipe.fractals().into_iter().map(|(_, fractal)| fractal).collect())
    }

    /// The field whose channels are what each octave adds to one of the
    /// [fractals](Self::fractals), as it is written: before any `at`, `warp` or `tile` around it.
    ///
    /// ```
    /// let field = noisefield::Field::parse("height = fbm(perlin(x, y), octaves=3)")?;
    /// assert_eq!(field.fractals()?[0].stage, "height");
    /// let mut octaves = [0.0; 3];
    /// field.octaves(0)?.sample_into([0.3, 1.7], &mut octaves)?;
    /// assert!((octaves.iter().sum::<f32>() - field.sample([0.3, 1.7])).abs() < 1e-6);
    /// # Ok::<(), noisefield::Error>(())
    /// ```
    pub fn octaves(&self, fractal: usize) -> Result<Self> {
        self.recompile(&self.params, vec![Edit::Octaves(fractal)])
    }
}
