//! The library against the `f64` model: values, and derivatives against its differences.

use noisefield_testkit::listed;
use noisefield_testkit::random::{Random, tame_recipe};
use noisefield_testkit::sources::{INPUTS, Source, sources};

use crate::model::Model;
use crate::support::*;

/// How far rounding may move a sample, and how far a central difference looks.
const NEARBY: f64 = 4e-5;

fn check(recipe: &str, seed: u64, count: usize, tolerance: f64) {
    let (mut random, model) = (Random(seed), Model::parse(recipe));
    let (seed, points) = (random.bits() as u32, random.points(count, 6.0));
    let values = sample_all(&parse(recipe).with_seed(seed), &points);
    let points: Vec<_> = points.iter().map(|point| point.map(f64::from)).collect();
    assert_near(&model, seed, &points, &values, tolerance);
}

/// Within `tolerance` of the model, as a share of 1 plus the values' usual size. A few samples
/// may miss, but only where the model itself jumps by as much nearby.
pub fn assert_near(model: &Model, seed: u32, points: &[[f64; 4]], values: &[f32], tolerance: f64) {
    let (usual, mut excused) = (spread(values).1, 0);
    for (&point, &value) in points.iter().zip(values) {
        let expected = model.at(seed, point);
        let error = (f64::from(value) - expected).abs();
        if error <= tolerance * (1.0 + usual + expected.abs()) {
            continue;
        }
        let jumps = |turn: usize| {
            let mut moved = point;
            moved[turn / 2] += [NEARBY, -NEARBY][turn % 2];
            (model.at(seed, moved) - expected).abs() >= error / 2.0
        };
        excused += 1;
        assert!(
            (0..8).any(jumps) && excused <= 1 + points.len() / 100,
            "{value}, not {expected}, at {point:?} with seed {seed}; miss {excused}"
        );
    }
}

/// The sine hash magnifies its last bit, so `scenes` holds it to a figure of its own.
fn exact_sources() -> impl Iterator<Item = &'static Source> {
    sources().iter().filter(|source| !source.is("sine"))
}

fn with_options(source: &Source) -> [Option<Source>; 4] {
    [
        Some(source.with("seed", -3)),
        source.with_periods([4, 1, 7, 0]),
        source.with_controls("0.5 + 0.7 * sin(x + 2 * y)"),
        source.with_periods([2, 5, 0, 11]).and_then(|source| source.with_controls("0.6")),
    ]
}

/// Fewer samples where the model has thousands of cells to try.
fn count(source: &Source, most: usize) -> usize {
    effort() * most / [1, 1, 2, 8][source.dimensions - 1]
}

#[test]
fn every_source_and_option() {
    check_each(exact_sources().flat_map(with_options).flatten(), |seed, source| {
        let components =
            if source.is("center") && source.dimensions > 1 { source.dimensions } else { 0 };
        for suffix in &[".x", ".y", ".z", ".w"][..components] {
            check(&format!("{source}{suffix}"), seed, count(source, 32), 1e-5);
        }
        check(&source.number(), seed, count(source, 200), 1e-5);
    });
}

/// These are the results that most often depend on a cell two steps away.
#[test]
fn cellular_noise_finds_points_beyond_the_neighbouring_cells() {
    let recipes = [
        "cellular(9 * x, 9 * y, result=\"f2\", metric=\"manhattan\")",
        "cellular(9 * x, 9 * y, result=\"f2\")",
        "cellular(9 * x, 9 * y, result=\"edge\")",
        "cellular(9 * x, 9 * y, 9 * z, metric=\"manhattan\")",
    ];
    check_each(recipes, |seed, recipe| check(recipe, seed, 10_000 * effort(), 5e-5));
}

#[test]
fn every_source_has_the_slopes_of_its_model() {
    let sloping = exact_sources().filter(|source| !source.is("white"));
    check_each(sloping.flat_map(with_options).flatten(), |seed, source| {
        let (value, count) = (source.number(), count(source, 24));
        for input in &INPUTS[..source.dimensions] {
            check(&format!("diff({value}, {input})"), seed, count, 1e-4);
        }
        let [first, second] =
            [seed, seed / 4].map(|turn| INPUTS[turn as usize % source.dimensions]);
        check(&format!("diff({value}, {first}, {second})"), seed, count, 1e-3);
    });
}

#[test]
fn every_fractal_and_option() {
    let nested = [
        "fbm(simplex(x, y, period=vec(3, 5)), lacunarity=2.17, octaves=4)",
        "ridged(fbm(value(x, y), octaves=2) * hold(perlin(x, z)), octaves=2.5, persistence=-0.7)",
        "eroded(simplex(x, y, z), octaves=3, erosion=2)",
    ];
    let recipes = listed::fractals().into_iter().chain(nested.map(String::from));
    check_each(recipes, |seed, recipe| check(recipe, seed, 100 * effort(), 1e-4));
}

#[test]
fn random_recipes() {
    let recipes = (0..200 * effort() as u64).map(|seed| tame_recipe(seed, 0));
    check_each(recipes, |seed, recipe| check(recipe, seed, 16, 1e-4));
}

#[test]
fn first_derivatives_of_random_recipes() {
    let slope = |seed| format!("diff({}, {})", tame_recipe(seed, 1), INPUTS[seed as usize % 3]);
    check_each((1000..).take(150 * effort()).map(slope), |seed, recipe| {
        check(recipe, seed, 12, 5e-4)
    });
}

#[test]
fn second_derivatives_of_random_recipes() {
    let by = ["x, x", "x, y", "y, y", "z, x", "y, t"];
    let curvature = |seed| format!("diff({}, {})", tame_recipe(seed, 2), by[seed as usize % 5]);
    check_each((2000..).take(150 * effort()).map(curvature), |seed, recipe| {
        check(recipe, seed, 12, 2e-3)
    });
}
