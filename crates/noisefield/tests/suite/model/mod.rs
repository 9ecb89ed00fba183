//! A plain `f64` model of recipes, to hold the library against.
//!
//! It shares no code with the library and reads only the catalog's defaults. Each noise has its
//! textbook form: every corner is weighted, and every lattice point of a wide neighbourhood is
//! tried. Derivatives are central differences.

mod color;
mod expression;
mod fractal;
mod gullies;
mod hash;
mod lattice;
mod maths;
mod scattered;
mod shapes;
mod syntax;
mod tree;
mod vectors;

use expression::{Number, Scope};
use tree::Expr;

/// One channel of a recipe.
pub struct Model {
    expression: Expr,
    is_double: bool,
}

impl Model {
    /// Of one expression, whose value is one number.
    pub fn parse(recipe: &str) -> Self {
        Self { expression: syntax::parse(recipe), is_double: false }
    }

    /// Of these stages, or else of the output.
    pub fn channels(recipe: &str, params: &[(String, f64)], stages: &[String]) -> Vec<Self> {
        let is_double = recipe.contains("precision double");
        let channels = syntax::recipe(recipe, params, stages).into_iter();
        channels.map(|expression| Self { expression, is_double }).collect()
    }

    pub fn at(&self, seed: u32, point: [impl Into<f64>; 4]) -> f64 {
        let inputs = point.map(|input| Number::from(input.into()));
        Scope { seed, inputs, is_double: self.is_double, ..Scope::default() }
            .value(&self.expression)
    }
}
