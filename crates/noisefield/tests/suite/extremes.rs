//! Slopes and curvatures where arguments are huge or tiny, or overflow on the way to a finite value.

use noisefield::{Group, functions};
use noisefield_testkit::calls::{OPERATORS, calls_of};
use noisefield_testkit::random::Random;

use crate::model::Model;
use crate::support::*;

const SIZES: [f32; 9] = [1e-30, 1e-22, 1e-10, 1e-3, 0.7, 80.0, 1e10, 1e22, 1e30];

/// The calls of all functions of plain numbers, one channel at a time.
fn arithmetic() -> Vec<String> {
    let groups = [Group::Maths, Group::Vector, Group::Color];
    let calls = functions().iter().filter(|each| groups.contains(&each.group)).flat_map(calls_of);
    let first = |call: String| if parse(&call).channels() > 1 { call + ".x" } else { call };
    calls.chain(OPERATORS.map(String::from)).map(first).collect()
}

fn is_near(found: f32, expected: f64, tolerance: f64) -> bool {
    (f64::from(found) - expected).abs() <= tolerance
}

/// The model's slope along `input` by steps of this share of it, on each side.
fn slopes(model: &Model, point: [f64; 4], input: usize, share: f64) -> [f64; 2] {
    [share, -share].map(|share| {
        let mut moved = point;
        moved[input] *= 1.0 + share;
        (model.at(0, moved) - model.at(0, point)) / (moved[input] - point[input])
    })
}

#[test]
fn slopes_are_the_models_at_huge_and_tiny_arguments() {
    check_each(arithmetic(), |seed, call| {
        let (model, mut random) = (Model::parse(call), Random(seed));
        let field = parse(format!("f = {call}; d = gradient(f, x, y, z, t)"));
        // The model's differences would straddle steps and turns that are finer than the arguments.
        let steps = ["floor", "ceil", "round", "fract", "terrace", "%", "rotate"];
        // As the manual says, the slopes of a blend need weights whose squares are in range.
        let has_steps = steps.iter().chain(&["blend"]).any(|name| call.contains(name));
        let mut point = || {
            // Half of the points have all arguments of one size.
            let shared = match has_steps {
                true => Some(random.pick(&SIZES[..5])),
                false => Some(random.pick(&SIZES)).filter(|_| random.one_in(2)),
            };
            [1.0, 1.5, 2.25, 3.5].map(|factor| {
                let size = shared.unwrap_or_else(|| random.pick(&SIZES));
                f64::from(factor * size * random.pick(&[1.0, -1.0]))
            })
        };
        let points: Vec<_> = (0..300 * effort()).map(|_| point()).collect();
        let (values, mut compared) = (sample_all(&field.outputs(["f", "d"]).unwrap(), &points), 0);
        let mut failures = Vec::new();
        for (&point, found) in points.iter().zip(values.chunks(5)) {
            // Only where `f32` holds the value can it hold the slope.
            let value = model.at(0, point);
            if !is_near(found[0], value, 1e-5 * value.abs()) {
                continue;
            }
            for input in 0..4 {
                let [expected, other] = slopes(&model, point, input, 1e-7);
                // What moves the value by less than its rounding, as the input doubles, is 0.
                let tolerance =
                    1e-3 * expected.abs() + 1e-5 * (value.abs().max(1e-3) / point[input]).abs();
                if (expected - other).abs() <= tolerance && tolerance < 1e33 {
                    compared += 1;
                    let slope = found[1 + input];
                    if !is_near(slope, expected, tolerance) {
                        failures.push(format!(
                            "{slope:e}, not {expected:e}, by {input} at {:?}",
                            point.map(|c| c as f32)
                        ));
                    }
                }
            }
        }
        assert!(
            failures.is_empty(),
            "{}: {:#?}",
            failures.len(),
            &failures[..failures.len().min(4)]
        );
        assert!(compared > 50, "only {compared} slopes were compared");
    });
}

/// Each is infinite, or has an infinite slope by the chain rule, at x = −0.5.
const OVERFLOWS: [&str; 9] = [
    "exp(-200 * x)",
    "1 + exp(-200 * x) * (2 + sin(y))",
    "exp(-200 * x) + exp(300 * y)",
    "1 / max(x, 0)",
    "1 / max(x, 1e-30)",
    "-log(max(x, 0))",
    "max(x, 0) ** -2",
    "(1e10 * x) ** 4",
    "-x / 0",
];

fn assert_flat(recipe: &str) {
    for precision in ["", "precision double;"] {
        let field = parse(format!(
            "{precision} f = {recipe}; d = gradient(f); c = vec(diff(f, x, x), diff(f, x, y), diff(f, y, y))"
        ));
        let found = sample_all(&field.outputs(["d", "c"]).unwrap(), &[[-0.5, 0.5, 0.75, 1.5]]);
        assert!(found.iter().all(|each| each.abs() < 1e-6), "{precision} {recipe}: {found:?}");
    }
}

#[test]
fn whatever_flattens_an_overflow_has_slope_and_curvature_zero() {
    let mut flat = Vec::new();
    for call in arithmetic() {
        for (place, overflow) in ["x", "y", "z"].iter().flat_map(|at| OVERFLOWS.map(|of| (at, of)))
        {
            for sign in ["", "-"] {
                // The other arguments are constant, so that only the overflow could give a slope.
                let others = ["x=0.75", "y=1.5", "z=0.25", "t=2"]
                    .into_iter()
                    .filter(|other| !other.starts_with(place));
                let others = others.collect::<Vec<_>>().join(", ");
                let recipe = format!("at({call}, {place}={sign}({overflow}), {others})");
                let (field, model) = (parse(&recipe), Model::parse(&recipe));
                let around =
                    [[-0.5, 0.5], [-0.51, 0.49], [-0.49, 0.49]].map(|[x, y]| [x, y, 0.75, 1.5]);
                let value = f64::from(field.sample(around[0]));
                let is_level = |&point: &[f64; 4]| (model.at(0, point) - value).abs() < 1e-7;
                if value.abs() < 100.0 && around.iter().all(is_level) {
                    flat.push(recipe);
                }
            }
        }
    }
    assert!(flat.len() > 500, "{}", flat.len());
    check_each(flat, |_, recipe| assert_flat(recipe));
}

#[test]
fn the_usual_squashes_are_flat_in_their_tails() {
    let recipes = [
        "1 / (1 + exp(-200 * x))",
        "perlin(x, y) / (1 + exp(-200 * x))",
        "fbm(1 / (1 + exp(200 * (2 + perlin(x, y)))))",
        "exp(-exp(-200 * x))",
        "exp(-1 / max(x, 0))",
        "(1 + exp(-200 * x)) ** -0.5",
        "atan2(y, exp(-200 * x))",
        "(-2) ** max(x, 2)",
    ];
    check_each(recipes, |_, recipe| assert_flat(recipe));
}

#[test]
fn a_sigmoid_has_its_slope_all_the_way_out() {
    let field = parse("f = 1 / (1 + exp(-200 * x)); vec(diff(f, x), diff(f, x, x))");
    let points: Vec<_> =
        (-1024..=1024).map(|step| [f64::from(step) / 1024.0, 0.0, 0.0, 0.0]).collect();
    for (point, found) in points.iter().zip(sample_all(&field, &points).chunks(2)) {
        let value = 1.0 / (1.0 + (-200.0 * point[0]).exp());
        let slope = 200.0 * value * (1.0 - value);
        let expected = [slope, 200.0 * slope * (1.0 - 2.0 * value)];
        assert!((f64::from(found[0]) - expected[0]).abs() < 1e-4, "{found:?} at {point:?}");
        assert!((f64::from(found[1]) - expected[1]).abs() < 2e-2, "{found:?} at {point:?}");
    }
}
