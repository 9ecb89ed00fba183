//! Slopes and curvatures on grids of round numbers, where ties, stops and lattice points are the rule.
//!
//! All of a point's derivatives together must be the limit of the model's from one side. Where the
//! function is smooth, every side has the same.

use noisefield::{Field, Function, Group, functions};
use noisefield_testkit::calls::{OPERATORS, calls_of};
use noisefield_testkit::coverage::tokens;
use noisefield_testkit::fastnoiselite;
use noisefield_testkit::random::Random;
use noisefield_testkit::sources::{INPUTS, Source, sources};

use crate::model::Model;
use crate::support::*;

const ROUND: [f64; 6] = [-1.0, -0.5, 0.0, 0.5, 1.0, 2.0];

/// How far to a side the model is asked, and half the width of its central differences there.
const ASIDE: f64 = 1.0 / 4096.0;
const STEP: f64 = ASIDE / 32.0;

/// The inputs that one derivative is taken by.
type By = Vec<usize>;

fn difference(model: &Model, point: [f64; 4], by: &[usize]) -> f64 {
    let [input, rest @ ..] = by else { return model.at(0, point) };
    let [above, below] = [STEP, -STEP].map(|step| {
        let mut moved = point;
        moved[*input] += step;
        difference(model, moved, rest)
    });
    (above - below) / (2.0 * STEP)
}

/// The derivatives as `point` is neared from `side`, unless they grow without limit.
fn limit(model: &Model, point: [f64; 4], side: [f64; 4], all: &[By]) -> Option<Vec<f64>> {
    let each = |by: &By| {
        let [near, far] = [ASIDE, 2.0 * ASIDE].map(|distance| {
            difference(model, [0, 1, 2, 3].map(|axis| point[axis] + distance * side[axis]), by)
        });
        ((near - far).abs() < 0.4 + 0.02 * near.abs()).then_some(2.0 * near - far)
    };
    all.iter().map(each).collect()
}

/// Directions that keep clear of the axes and the diagonals.
fn sides() -> impl Iterator<Item = [f64; 4]> {
    let mut random = Random(1);
    let all = std::iter::repeat_with(move || [(); 4].map(|()| random.between(-1.0, 1.0)));
    let is_clear = |side: &[f64; 4]| {
        let apart = |a: usize| (0..a).all(|b| (side[a].abs() - side[b].abs()).abs() > 0.14);
        (0..4).all(|axis| side[axis].abs() > 0.14 && apart(axis))
    };
    all.filter(is_clear).take(300)
}

/// One channel of `recipe` and its derivatives, as channels.
fn derivatives(recipe: &str, channel: &str, all: &[By]) -> Result<Field, noisefield::Error> {
    let (stages, last) = recipe.rsplit_once(';').unwrap_or(("", recipe));
    let mut text = format!("{stages}\nf = ({last}){channel}");
    for (index, by) in all.iter().enumerate() {
        let by: Vec<_> = by.iter().map(|&input| INPUTS[input]).collect();
        text += &format!("\nd{index} = diff(f, {})", by.join(", "));
    }
    let names = (0..all.len()).map(|index| format!("d{index}"));
    Field::parse(&text)?.outputs(["f".to_owned()].into_iter().chain(names))
}

fn round_points(inputs: &[usize], most: usize) -> Vec<[f64; 4]> {
    let count = ROUND.len().pow(inputs.len() as u32);
    // The stride has no factor of the count, so a part of the grid is spread over all of it.
    let points = (0..count.min(most)).map(|turn| turn * 259 % count).map(|mut index| {
        let mut point = [0.0; 4];
        for &input in inputs {
            (point[input], index) = (ROUND[index % ROUND.len()], index / ROUND.len());
        }
        point
    });
    points.collect()
}

fn check(recipe: &str) {
    let inputs: Vec<_> = (0..4).filter(|&input| tokens(recipe).contains(&INPUTS[input])).collect();
    let slopes: Vec<By> = inputs.iter().map(|&input| vec![input]).collect();
    let pairs = inputs.iter().flat_map(|&a| inputs.iter().map(move |&b| vec![a, b]));
    let both: Vec<By> = slopes.iter().cloned().chain(pairs.filter(|by| by[0] <= by[1])).collect();
    // The model tries thousands of cells for a sample of these.
    let is_slow = inputs.len() > 2
        && ["cellular", "gabor", "simplex", "cubic"].iter().any(|name| recipe.contains(name));
    let most = if is_slow { [0, 0, 0, 24, 2][inputs.len()] * effort() } else { usize::MAX };
    let (points, sides) = (round_points(&inputs, most), sides().collect::<Vec<_>>());

    let models = Model::channels(recipe, &[], &[]);
    for (model, channel) in models.iter().zip([".x", ".y", ".z", ".w"]) {
        let channel = if models.len() == 1 { "" } else { channel };
        let (field, all) = match derivatives(recipe, channel, &both) {
            Err(error) if error.to_string().contains("third derivative") => {
                (derivatives(recipe, channel, &slopes).unwrap(), &slopes)
            }
            field => (field.unwrap(), &both),
        };
        let values = sample_all(&field, &points);
        let mut compared = 0;
        for (&point, found) in points.iter().zip(values.chunks(field.channels())) {
            // As the manual says, a tip has slope 0.
            let is_length =
                ["length", "distance", "segment"].iter().any(|it| recipe.starts_with(it));
            let is_tip = is_length && found.iter().all(|&value| value == 0.0);
            if model.at(0, point).is_finite() && !is_tip {
                compared += usize::from(check_point(model, point, &sides, all, &found[1..]));
            }
        }
        assert!(4 * compared >= points.len(), "only {compared} points were compared");
    }
}

/// Says whether any side had derivatives to compare with.
fn check_point(
    model: &Model,
    point: [f64; 4],
    sides: &[[f64; 4]],
    all: &[By],
    found: &[f32],
) -> bool {
    let mut limits = sides.iter().filter_map(|&side| limit(model, point, side, all)).peekable();
    let Some(first) = limits.peek().cloned() else { return false };
    let matches = |expected: Vec<f64>| {
        let size = expected.iter().fold(1.0, |most, each| each.abs().max(most));
        let tolerances = all.iter().map(|by| [1e-4, 2e-3][by.len() - 1] * size);
        let errors = found.iter().zip(expected).map(|(&a, b)| (f64::from(a) - b).abs());
        errors.zip(tolerances).all(|(error, tolerance)| error <= tolerance)
    };
    // A value in the middle of a jump belongs to no side, but the jump is not its slope.
    let is_apart = |&&side: &&[f64; 4]| {
        let value = limit(model, point, side, &[Vec::new()]);
        value.is_some_and(|value| (value[0] - model.at(0, point)).abs() > 1e-3)
    };
    let is_mid_jump = || 50 * sides.iter().filter(is_apart).count() > 49 * sides.len();
    assert!(
        limits.any(matches) || is_mid_jump() && found.iter().all(|each| each.abs() < 100.0),
        "by {all:?}: {found:?} at {point:?}, where one side has {first:.4?}"
    );
    true
}

fn calls(is_wanted: impl Fn(&Function) -> bool) -> impl Iterator<Item = String> {
    functions().iter().filter(move |function| is_wanted(function)).flat_map(calls_of)
}

#[test]
fn every_function_has_the_derivatives_of_one_side() {
    // The model has no lattices: `images` holds the derivatives of reads to one of its own.
    let is_plain = |function: &Function| !matches!(function.group, Group::Source | Group::Area);
    check_each(calls(is_plain), |_, recipe| check(recipe));
}

#[test]
fn every_source_has_the_derivatives_of_one_side() {
    // White noise has no sides to compare with, and the model lacks FastNoiseLite.
    let is_source = |function: &Function| {
        function.group == Group::Source
            && function.name != "white"
            && !fastnoiselite::includes(function)
    };
    check_each(calls(is_source), |_, recipe| check(recipe));
}

#[test]
fn every_operator_has_the_derivatives_of_one_side() {
    check_each(OPERATORS, |_, recipe| check(recipe));
}

#[test]
fn constant_options_have_them_too() {
    let recipes = [
        "smax(x, y, 0.5)",
        "smin(x, y, 0.5)",
        "smax(x, y, 0)",
        "smin(x, y, 0)",
        "smax(perlin(x, y), 0, 0.3)",
        "smoothstep(-1, 1, x)",
        "smoothstep(1, -1, x)",
        "terrace(x, 1, smoothness=0)",
        "terrace(x, 1, smoothness=1)",
        "terrace(x, 0.5)",
        "curve(perlin(x, y), -1, -1, 0, 0, 1, 2)",
        "ramp(x, -1, \"#000\", 0, \"#444\", 1, \"#888\")",
        "multifractal(perlin(x, y), kind=\"ridged\", gain=1, octaves=2)",
        "multifractal(perlin(x, y), kind=\"ridged\", offset=0, octaves=2)",
        "cellular(x, y, jitter=0)",
        "cellular(x, y, jitter=0, result=\"smooth\")",
    ];
    check_each(recipes, |_, recipe| check(recipe));
}

#[test]
fn the_borders_of_regular_cells_have_them_too() {
    let is_wanted = |source: &&Source| source.is("cellular") && source.dimensions == 2;
    check_each(sources().iter().filter(is_wanted), |_, source| {
        check(&source.with("jitter", 0).at(&["x", "y + 0.125"]));
    });
}

#[test]
fn a_smooth_tie_and_a_smooth_stop_have_their_slopes() {
    for precision in ["", "precision double;"] {
        let gradient = parse(format!("{precision} gradient(smax(x, y, 0.5), x, y)"));
        assert_eq!(sample_all(&gradient, &[[1.0, 1.0, 0.0, 0.0]]), [0.5, 0.5]);
        for name in ["curve", "ramp"] {
            let slope = parse(format!("{precision} diff({name}(x, -1, -1, 0, 0, 1, 1), x)"));
            assert_eq!(slope.sample([0.0]), 1.0, "{name}");
        }
    }
}
