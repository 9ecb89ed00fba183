//! What black and white mean: declarations, and the rule for stages without one.

use noisefield::{Field, ShaderOptions, Template};

use crate::support::parse;

const UNSIGNED: (f32, f32) = (0.0, 1.0);
const SIGNED: (f32, f32) = (-1.0, 1.0);

const WEIGHTS: &str = "a = smoothstep(0, 0.3, perlin(x, y))
    b = (1 - a) * smoothstep(0, 0.3, perlin(x, y, seed=1))
    c = (1 - a - b) * smoothstep(0, 0.3, perlin(x, y, seed=2))";

#[test]
fn what_is_not_negative_but_for_rounding_starts_at_zero() {
    for recipe in [
        "abs(perlin(x, y))",
        "perlin(x, y) ** 2",
        "n = simplex(x, y); n * n",
        "0.5 + 0.5 * perlin(x, y)",
        "smoothstep(0.4, -0.4, x)",
        "fract(x * y)",
        "x % 3",
        "cellular(x, y)",
        "fbm(abs(perlin(x, y)))",
        "length(gradient(value(x, y)))",
        "x < y",
        "rgb(x, y, z) - 1",
        "0.5 + 0.5 * fbm(perlin(x, y)) + abs(x)",
        "mix(0, 1, smoothstep(-1, 1, perlin(x, y)))",
        &format!("{WEIGHTS}; 1 - a - b"),
        &format!("{WEIGHTS}; vec(a, b, c, 1 - a - b - c)"),
        &format!("{WEIGHTS}; at(1 - a - b, x=x / 2000, y=y / 2000)"),
    ] {
        assert_eq!(parse(recipe).default_range(), UNSIGNED, "{recipe}");
    }
    for (octaves, size) in (1..=12).flat_map(|n| ["0.5", "0.3", "100", "4000"].map(|m| (n, m))) {
        let recipe = format!("{size} + {size} * fbm(perlin(x, y), octaves={octaves})");
        assert_eq!(parse(&recipe).default_range(), UNSIGNED, "{recipe}");
    }
}

#[test]
fn all_else_is_signed() {
    for recipe in [
        "x",
        "1 - cellular(x, y)",
        "vec(abs(x), y)",
        "x ** 3",
        "1 / x",
        "x % -3",
        "1e-9 * perlin(x, y)",
        "abs(perlin(x, y)) - 0.001",
        "cellular(x, y) ** 40 - 0.1",
        "min(perlin(x, y), 0)",
        "sqrt(perlin(x, y) - 2) - 1",
        &format!("{WEIGHTS}; 1 - a - b - 0.01"),
    ] {
        assert_eq!(parse(recipe).default_range(), SIGNED, "{recipe}");
    }
}

/// These are never negative, but pictures of them are stored from −1, whatever `bounds` can show.
#[test]
fn tighter_bounds_move_no_black() {
    for recipe in [
        "0.4 + 0.5 * fbm(perlin(x, y))",
        "0.49 + 0.5 * simplex(x, y)",
        "curve(perlin(x, y), -1, 0.02, 0, 0.03, 0.05, 0.8, 1, 0.9)",
        "curve(fbm(perlin(x, y)), -1, 0, 0, 0.2, 0.1, 0.8, 1, 1)",
    ] {
        assert_eq!(parse(recipe).default_range(), SIGNED, "{recipe}");
    }
}

#[test]
fn no_seed_setting_or_tile_changes_it() {
    for (recipe, value, range) in [
        ("param b = 0.5; b + 0.3 * fbm(perlin(x, y))", 0.29, UNSIGNED),
        ("param b = 0; b + 0.3 * fbm(perlin(x, y))", 0.5, SIGNED),
        ("param b = 1; 1 + fbm(perlin(x, y), octaves=b, normalize='none')", 5.0, UNSIGNED),
        (&format!("param b_ = 0; {WEIGHTS}; 1 - a - b - b_"), 0.5, UNSIGNED),
    ] {
        let field = parse(recipe);
        let changed = field.with_param(&field.params()[0].name, value).unwrap().with_seed(9);
        assert_eq!(changed.default_range(), range, "{recipe}");
        assert_eq!(changed.tiled([4.0, 4.0, 0.0, 0.0]).unwrap().default_range(), range, "{recipe}");
    }
}

#[test]
fn a_declaration_holds_for_the_stages_own_values() {
    const DECLARED: (f32, f32) = (-200.0, 800.0);
    for recipe in [
        "h = 500 * perlin(x, y); h in -200..800",
        "h = 500 * perlin(x, y); h in -200..800; h",
        "h = 500 * perlin(x, y); top = h; h in -200..800",
        "h = 500 * perlin(x, y); h in 0..1; top = h; top in -200..800",
        "peak = 800; h = 500 * perlin(x, y); h in -peak / 4..peak",
        "500 * perlin(x, y); output in -200..800",
        "in = 500 * perlin(x, y); in in -200..800",
        "param in = 500; param = in * perlin(x, y); param in -200..800",
        "def in(a) = 500 * a; def = in(perlin(x, y)); def in -200..800",
    ] {
        let field = parse(recipe);
        assert_eq!(field.sample([0.3, 1.7]), parse("500 * perlin(x, y)").sample([0.3, 1.7]));
        assert_eq!(field.stages().last().unwrap().range(), Some(-200.0..=800.0), "{recipe}");
        assert_eq!(field.default_range(), DECLARED, "{recipe}");
        assert_eq!(field.tiled([8.0, 0.0, 0.0, 0.0]).unwrap().default_range(), DECLARED);
        assert_eq!(field.derive("diff(output, x)").unwrap().default_range(), SIGNED);
    }
    assert_eq!(parse("h = x; h in 2..3; 2 * h").default_range(), SIGNED);
    assert!(Field::parse("h = x").unwrap().derive("output in 0..1").is_err());
}

#[test]
fn each_stage_has_its_own() {
    let field = parse("h = x; h in 2..6; mask = x > 0; v = vec(abs(x), y); c = rgb(x, y, z)");
    let all = field.outputs(["mask", "h", "v", "c"]).unwrap();
    let expected = [UNSIGNED, (2.0, 6.0), SIGNED, SIGNED, UNSIGNED, UNSIGNED, UNSIGNED];
    assert_eq!((all.channel_ranges(), all.default_range()), (&expected[..], (-1.0, 6.0)));

    let shown = |stages: &[&str]| {
        let options = ShaderOptions::for_host(Template::Shadertoy);
        field.outputs(stages).unwrap().shader(&options).unwrap()
    };
    assert!(shown(&["h"]).contains("(vec3(value, value, value) + -2.0) / 4.0"));
    assert!(shown(&["mask", "v"]).contains("+ vec3(0.0, 1.0, 1.0)) / vec3(1.0, 2.0, 2.0)"));
}
