//! The recipes that every back end is held to, bit for bit.

use noisefield::{Field, Grid};
use noisefield_testkit::{fastnoiselite, listed};

use crate::compare::{assert_none, difference, points};
use crate::{GPU, bits, on_cpu};

fn check(recipes: impl IntoIterator<Item = impl AsRef<str>>, points: &[[f32; 4]]) {
    assert_none(recipes.into_iter().map(|recipe| {
        let field = Field::parse(recipe.as_ref()).unwrap().with_seed(0x9000_0007);
        difference(&field, points).map(|found| format!("{}: {found}", recipe.as_ref()))
    }));
}

/// Every `stride`th recipe, since a software driver takes a third of a second to compile each.
/// With `NOISEFIELD_TEST_EFFORT` set, all of them.
fn thinned(recipes: Vec<String>, stride: usize) -> impl Iterator<Item = String> {
    let wants_all = std::env::var_os("NOISEFIELD_TEST_EFFORT").is_some();
    recipes.into_iter().step_by(if wants_all { 1 } else { stride })
}

/// `frozen` compares every source, with and without a period, and every preset at these points.
#[test]
fn values() {
    check(thinned(listed::values(), 7), &points());
}

#[test]
fn controls() {
    check(thinned(listed::controls(), 7), &points());
}

#[test]
fn gradients() {
    check(thinned(listed::gradients(), 7), &points());
}

#[test]
fn second_derivatives() {
    check(thinned(listed::second_derivatives(), 7), &points());
}

#[test]
fn arrangements() {
    check(thinned(listed::arrangements(), 13), &points());
}

/// `frozen` compares each plain call.
#[test]
fn fastnoiselite() {
    check(thinned(fastnoiselite::recipes(), 4), &points());
}

#[test]
fn maths() {
    check(listed::maths(), &points());
}

#[test]
fn ties_and_tails() {
    // At these, no slope passes through a subnormal number on its way to 0.
    let marks = [-1.0, -0.0, 0.0, 0.5, 3.0];
    let points = (0..125).map(|index| [1, 5, 25, 125].map(|place| marks[index / place % 5]));
    check(listed::ties_and_tails(), &points.collect::<Vec<_>>());
}

#[test]
fn fractals() {
    check(thinned(listed::fractals(), 2), &points());
}

#[test]
fn examples() {
    check(listed::examples(), &points());
}

#[test]
fn huge_arguments() {
    let sizes = [1.7e7, -2.2e9, 2_147_483_648.0, -2_147_483_648.0, 5e12, -1e30, f32::MAX];
    let points: Vec<_> = sizes.iter().flat_map(|&x| sizes.map(|y| [x, y, 0.3, -x])).collect();
    let sources =
        ["white", "value", "perlin", "cubic", "simplex", "cellular", "gabor", "fastnoiselite"];
    let recipes = sources.map(|source| format!("vec({source}(x, y), {source}(x, y, z))"));
    check(recipes.into_iter().chain(["simplex(x, y, period=5)".into()]), &points);
}

#[test]
fn remainders_of_the_time_and_of_params_compile() {
    let recipe = "param k = 7.3; vec(tile(perlin(x, y, t), t=2.5), x + k % 3)";
    let (field, grid) = (Field::parse(recipe).unwrap(), Grid::new([9, 3], 0.3).time(0.6));
    let mut values = [0.0; 54];
    GPU.load(&field).unwrap().fill(&grid, &mut values).unwrap();
    assert_eq!(bits(&values), on_cpu(&field, &grid));
}

#[test]
fn fractals_that_share_variables_or_loops() {
    let recipes = [
        "def m(e) = fbm(e, octaves=3); m(perlin(x, y)) + m(value(x, y)) * m(perlin(x + m(cubic(x)), y))",
        "n = perlin(x, y); multifractal(n, kind=\"hybrid\") + multifractal(n, kind=\"hetero\")",
        "h = fbm(fbm(simplex(x, y, period=3), octaves=2), octaves=3); vec(h, gradient(h, x, y))",
        "fbm(perlin(x, y) * hold(fbm(ridged(value(x), octaves=2), octaves=2)), octaves=3)",
        "h = eroded(perlin(x, y), octaves=3); vec(h, diff(h, x))",
        "param k = 0.4; param n = 3; fbm(perlin(x, y), octaves=n, persistence=k) + n",
    ];
    check(recipes, &points());
}
