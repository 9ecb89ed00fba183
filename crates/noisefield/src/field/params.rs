//! Setting a field's params.

use std::ops::RangeInclusive;

use super::Field;
use super::compile::unknown;
use crate::catalog::{count, hex_levels};
use crate::error::{Error, Result, Span};
use crate::graph::Param;

impl Field {
    /// The same field with a param set to `value`, which must be finite and in the param's range.
    /// Compiles nothing, unless the param [shapes the code](Param::shapes_code).
    pub fn with_param(&self, name: &str, value: f64) -> Result<Self> {
        self.with_vector(name, &[value])
    }

    /// [`with_param`](Self::with_param) for all the components of a vector or a colour.
    ///
    /// ```
    /// let field = noisefield::Field::parse("param town = vec(2, 3); distance(vec(x, y), town)")?;
    /// assert_eq!(field.with_vector("town", &[3.0, 4.0])?.sample([0.0, 0.0]), 5.0);
    /// assert_eq!(field.with_param("town.y", 0.0)?.sample([0.0, 0.0]), 2.0);
    /// # Ok::<(), noisefield::Error>(())
    /// ```
    pub fn with_vector(&self, name: &str, values: &[f64]) -> Result<Self> {
        let places = self.places_of(name)?;
        if places.len() != values.len() {
            let takes = count(places.len(), "number");
            return Err(Error::call(format!(
                "the param `{name}` takes {takes}, not {}",
                values.len()
            )));
        }
        let (mut params, mut is_reshaped) = (self.params.to_vec(), false);
        for (place, &value) in places.into_iter().zip(values) {
            let param = &mut params[place];
            check(param, value)?;
            is_reshaped |= param.shapes_code && param.value.to_bits() != value.to_bits();
            param.value = value;
        }
        if is_reshaped {
            return self.recompile(&params, self.compiled.edits.clone());
        }
        Ok(Self::bind(self.compiled.clone(), params.into(), self.seed, self.backend))
    }

    /// [`with_vector`](Self::with_vector) for a colour such as `"#3f7a3a"`. Without alpha it is opaque.
    pub fn with_color(&self, name: &str, color: &str) -> Result<Self> {
        let mut levels = hex_levels(color, Span::default()).map_err(Error::of_call)?;
        if levels.len() == 3 && self.places_of(name)?.len() == 4 {
            levels.push(1.0);
        }
        self.with_vector(name, &levels)
    }

    fn places_of(&self, name: &str) -> Result<Vec<usize>> {
        let is_meant = |&place: &usize| {
            self.params[place].name == name || self.params[place].declared_name() == name
        };
        let places: Vec<_> = (0..self.params.len()).filter(is_meant).collect();
        if places.is_empty() {
            let mut known: Vec<_> = self.params.iter().map(Param::declared_name).collect();
            known.dedup();
            return Err(unknown("param", name, known.into_iter()));
        }
        Ok(places)
    }
}

fn check(Param { name, range, .. }: &Param, value: f64) -> Result<()> {
    if !value.is_finite() {
        return Err(Error::call(format!(
            "the param `{name}` must be a finite number, not {value}"
        )));
    }
    match range.clone().map(RangeInclusive::into_inner) {
        // In 32 bits, so that an end of the range is still inside after a trip through `f32`.
        Some((low, high)) if !(low as f32..=high as f32).contains(&(value as f32)) => {
            Err(Error::call(format!("the param `{name}` must be in {low}..{high}, not {value}"))
                .with_help("to go further, widen its range in the recipe"))
        }
        _ => Ok(()),
    }
}
