//! What gradients and `precision double` add to the plain recipe.

use work::{Chunks, Shape, Source, Subject};

use super::shapes::{MILLION, describe, scattered};
use crate::case::Case;
use crate::ours;
use crate::ratio::Comparison;
use crate::recipes::{recipe, with_gradient};

const PLAIN: &str = "without";

pub fn cases() -> Vec<Case> {
    let chunks = Chunks::one(2, 1024, 256.0);
    let points = scattered(2, MILLION);
    let on_grid = ("grid", describe(chunks), Shape::Grid(chunks));
    let on_points = ("points", "10⁶ scattered".to_owned(), Shape::Points(points.clone()));

    let mut cases = Vec::new();
    for source in [Source::Perlin, Source::Simplex] {
        let plain = recipe(Subject::Octaves(source, 6), 2);
        let double = format!("precision double\n{plain}");
        let features = [
            ("gradient", &on_grid, ours::evaluate(with_gradient(&plain), on_grid.2.clone())),
            ("gradient", &on_points, ours::evaluate(with_gradient(&plain), on_points.2.clone())),
            ("double", &on_grid, ours::evaluate(double.clone(), on_grid.2.clone())),
            ("double", &on_points, ours::wide_points(double, &points)),
        ];
        cases.extend(features.map(|(feature, (kind, detail, shape), job)| {
            Case::new(
                format!("{feature} on {} {kind}", source.spelling().0),
                format!("6 octaves, {detail}"),
                job,
            )
            .baseline(PLAIN, ours::evaluate(plain.clone(), shape.clone()))
            .showing(Comparison::Cost(PLAIN))
        }));
    }
    cases
}
