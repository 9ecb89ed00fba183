//! Compiling, reseeding and single samples.

use std::hint::black_box;

use noisefield::Field;
use work::Shape;

use super::shapes::{CALLS, scattered};
use crate::case::Case;
use crate::ours;

const HILLS: &str = "param scale = 1\nfbm(perlin(scale * x, scale * y))";
const HILLS_DETAIL: &str = "6 octaves of perlin";

pub fn cases() -> Vec<Case> {
    let sample = |recipe: &str, dimensions| {
        ours::evaluate(recipe.to_owned(), Shape::Calls(scattered(dimensions, CALLS)))
    };
    let mut cases = vec![
        Case::new("sample perlin 2D", "scattered", sample("perlin(x, y)", 2)),
        Case::new("sample simplex 3D", "scattered", sample("simplex(x, y, z)", 3)),
        Case::new("sample fractal", HILLS_DETAIL, sample(HILLS, 2)),
        Case::new(
            "with_seed",
            HILLS_DETAIL,
            ours::single_call(HILLS, |field| field.with_seed(black_box(7))),
        ),
        Case::new(
            "with_param",
            HILLS_DETAIL,
            ours::single_call(HILLS, |field| {
                field.with_param("scale", 2.0).expect("HILLS declares it")
            }),
        ),
    ];
    cases.extend(noisefield::presets().iter().map(|preset| {
        let compile = |field: &Field| Field::parse(field.recipe()).expect("it parsed before");
        Case::new(
            format!("compile {}", preset.name),
            "`Field::parse`",
            ours::single_call(preset.recipe, compile),
        )
    }));
    cases
}
