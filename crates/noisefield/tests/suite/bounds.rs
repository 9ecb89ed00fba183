//! No sample leaves its bounds, and they are tight enough to use.

use std::ops::RangeInclusive;

use noisefield::{Field, Grid};
use noisefield_testkit::listed;
use noisefield_testkit::random::{Random, any_recipe};

use crate::support::{check_each, effort, fill, parse, sample_all};

/// Checks a box at its corners, on its faces, at whole coordinates and inside.
fn assert_holds(field: &Field, ends: [[f64; 2]; 4], random: &mut Random) {
    let (low, high) = field.bounds(ends.map(|[from, to]| from..=to));
    assert!(low <= high, "{low} to {high} in {ends:?}");
    let mut place = |[from, to]: [f64; 2]| match (random.below(8), random.between(from, to)) {
        (0, _) => from,
        (1, _) => to,
        (2, inside) => inside.round().clamp(from, to),
        (_, inside) => inside.clamp(from, to),
    };
    let points: Vec<_> = (0..96).map(|_| ends.map(&mut place)).collect();
    for (index, value) in sample_all(field, &points).into_iter().enumerate() {
        let point = points[index / field.channels()];
        assert!(
            value.is_nan() || (low..=high).contains(&value),
            "{value} at {point:?} leaves {low} to {high}, of {ends:?}"
        );
    }
}

/// Boxes from a single point to many cells wide, mostly near the origin.
pub fn assert_holds_in_boxes(field: &Field, random: &mut Random, count: usize) {
    for _ in 0..count {
        let reach = random.pick(&[0.01, 1.0, 4.0, 4.0, 4.0, 300.0, 1e5, 3e7, 1e12]);
        let widest = random.pick(&[0.0, 1e-6, 1e-3, 0.03, 0.1, 0.3, 1.0, 5.0]);
        let ends = [(); 4].map(|()| {
            let from = random.between(-reach, reach);
            let from = if random.one_in(4) { from.round() } else { from };
            [from, if random.one_in(4) { from } else { from + random.between(0.0, widest) }]
        });
        assert_holds(field, ends, random);
    }
}

fn assert_holds_in_random_boxes(seed: u64, recipe: &String) {
    assert_holds_in_boxes(&parse(recipe).with_seed(seed as u32), &mut Random(seed), 24);
}

#[test]
fn every_source_option_derivative_and_function_keeps_its_bounds() {
    let all = listed::all();
    check_each(
        all.iter().cycle().take(all.len() * effort()).cloned(),
        assert_holds_in_random_boxes,
    );
}

#[test]
fn random_recipes_keep_their_bounds() {
    check_each((0..600 * effort() as u64).map(any_recipe), assert_holds_in_random_boxes);
}

#[test]
fn zeros_poles_overflow_and_nan_keep_their_bounds() {
    const ENDS: [f64; 16] = [
        -1e39, -3e38, -1e20, -88.0, -2.0, -1.0, -1e-22, -0.0, 0.0, 1e-44, 3e-23, 0.5, 1.0, 3.0,
        1e20, 1e39,
    ];
    let shapes = [
        "sqrt(x) < 5",
        "select(0 * log(x), 1, 2)",
        "sqrt(x) ** (y - y)",
        "tanh(1 / (0 * x))",
        "tanh(1 / max(0, x))",
        "tanh(1 / abs(x))",
        "normalize(vec(x, y))",
        "x / length(vec(x, y, 1))",
        "mix(x, y, smoothstep(0, 1, z))",
        "x ** 0.5",
        "x ** -3",
        "x % -2",
        "perlin(x, y) <= 1",
        "ramp(x, -1, sqrt(y), 1, z) < 1",
        "curve(x, -1, y, 0, 1, 1, z)",
        "diff(1 / (1 + exp(x * y)), x) < 1",
        "precision double; x / length(vec(x, y, 2 + perlin(z)))",
        "precision double; normalize(vec(x, y, perlin(z)))",
        "precision double; mix(y, perlin(z), fract(x))",
    ];
    let doubles = listed::maths().into_iter().map(|recipe| format!("precision double; {recipe}"));
    let recipes = listed::maths().into_iter().chain(doubles).chain(shapes.map(String::from));
    check_each(recipes, |seed, recipe| {
        let (field, mut random) = (parse(recipe), Random(seed));
        for _ in 0..200 * effort() {
            let ends = [(); 4].map(|()| {
                let first = random.below(ENDS.len());
                [ENDS[first], ENDS[(first + random.pick(&[0, 1, 2, 8])).min(ENDS.len() - 1)]]
            });
            assert_holds(&field, ends, &mut random);
        }
    });
}

#[test]
fn bounds_settle_most_boxes_that_hold_no_surface() {
    let ground = parse("y / 2 + fbm(perlin(x, y, z), octaves=4)");
    let (mut empty, mut settled) = (0, 0);
    let mut random = Random(1);
    for index in 0..1024 {
        let [x, z] = [(); 2].map(|()| random.between(-50.0, 50.0));
        let chunk = Grid::new([9; 3], 1.0 / 64.0).origin([x, f64::from(index % 32) / 8.0 - 2.0, z]);
        let (values, (low, high)) = (fill(&ground, &chunk), ground.bounds(chunk.region()));
        assert!(values.iter().all(|value| (low..=high).contains(value)));
        empty += u32::from(values.iter().all(|value| (*value > 0.0) == (values[0] > 0.0)));
        settled += u32::from(low > 0.0 || high < 0.0);
    }
    assert!(10 * settled >= 7 * empty, "{settled} of {empty}");
}

#[test]
fn bounds_close_in_on_a_small_box() {
    let sources = [
        "value(x, y)",
        "perlin(x, y, z)",
        "cubic(x, y)",
        "simplex(x, y, z, t)",
        "cellular(x, y)",
        "white(floor(x))",
    ];
    let others =
        ["tile(fbm(simplex(x, y)), x=4)", "warp(ridged(perlin(x, y)))", "diff(perlin(x, y), x)"];
    check_each(sources.into_iter().chain(others), |_, recipe| {
        let (low, high) = parse(recipe).bounds([0.3, 1.7, -2.2, 0.6].map(|at| at..=at + 1e-3));
        assert!(high - low < 0.1, "{low} to {high}");
    });
}

#[test]
fn common_shapes_have_the_range_that_their_names_promise() {
    for (recipe, low, high) in [
        ("fbm(perlin(x, y))", -1.0, 1.0),
        ("smoothstep(-0.5, 0.5, perlin(x, y))", 0.0, 1.0),
        ("ramp(perlin(x, y), -1, 0.25, 0, 1, 1, 0.5)", 0.25, 1.0),
        ("normal(perlin(x, y))", -1.0, 1.0),
        ("cellular(x, y)", 0.0, 2f32.sqrt()),
        ("fract(x) + z", 0.0, 1.0),
    ] {
        let bounds = parse(recipe).bounds([-100.0..=100.0, -100.0..=100.0]);
        assert!(
            (bounds.0 - low).abs() < 1e-3 && (bounds.1 - high).abs() < 1e-3,
            "{recipe}: {bounds:?}"
        );
    }
}

/// Pictures that users have baked depend on these, however tight the bounds become.
#[test]
fn the_proof_of_a_default_range_does_not_drift() {
    let proved = [
        "ramp(perlin(x, y), -1, 0.25, 0, 1, 1, 0.5)",
        "1 / smax(x, 0, 0.3)",
        "smax(perlin(x, y), 0.2, 0.3)",
        "0.1 + smoothstep(-2, 2, perlin(x, y))",
        "0.1 + terrace(cellular(x, y), 4, smoothness=1)",
        "0.1 + mix(abs(perlin(x, y)), 1, fract(x))",
        "precision double; 0.1 + mix(abs(perlin(x, y)), 1, fract(x))",
        "precision double; 1.5 + normalize(vec(x, perlin(x, y))).x",
        "precision double; length(vec(x, y)) + cellular(x, y)",
        "diff(exp(x), x)",
        "diff(ramp(x, 0, 0, 1, 1), x)",
    ];
    let unproved = [
        "curve(perlin(x, y), -1, -1, 0, 0, 1, 1)",
        "ramp(perlin(x, y), -1, -0.5, 1, 1)",
        "smin(cellular(x, y), 0.5, 0.8)",
        "diff(1 / (1 + exp(200 * x)), x)",
        "precision double; length(vec(x, y)) - 1 + perlin(x, y)",
        // These are positive, and the first one's bounds show it.
        "curve(perlin(x, y), -1, 0.05, 0, 0.1, 0.2, 0.9, 1, 1)",
        "n = perlin(x, y); 0.5 + n - n",
    ];
    for (recipes, black) in [(&proved[..], 0.0), (&unproved[..], -1.0)] {
        check_each(recipes, |_, recipe| assert_eq!(parse(recipe).default_range(), (black, 1.0)));
    }
}

#[test]
fn a_box_may_be_reversed_endless_or_undefined() {
    let field = parse("perlin(x, y) + y");
    assert_eq!(field.bounds([RangeInclusive::new(0.3, 0.2)]), field.bounds([0.2..=0.3]));
    assert_eq!(field.bounds([f64::NEG_INFINITY..=f64::INFINITY]), (-1.0, 1.0));
    assert_eq!(field.bounds([0.0..=1.0, f64::NAN..=1.0]), (f32::NEG_INFINITY, f32::INFINITY));
}
