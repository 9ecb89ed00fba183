//! Vector params, long seeds, blends, turned octaves, and the advice for pasted shader code.

use noisefield::{Field, Grid, build, fold_seed};

use crate::support::*;

#[track_caller]
fn assert_same(field: &Field, recipe: &str) {
    let grid = Grid::new([9, 7], 0.37).origin([-1.0, 0.2]);
    assert_same_bits(&fill(field, &grid), &fill(&parse(recipe), &grid), |_| recipe.into());
}

#[test]
fn vector_and_colour_params_have_the_bits_of_literals() {
    let field = parse(
        "param tint = '#3f7a3a'; param town = vec(2, 3) in 0..8; tint * perlin(vec(x, y) - town)",
    );
    let names: Vec<_> = field.params().iter().map(|param| param.name.as_str()).collect();
    assert_eq!(names, ["tint.r", "tint.g", "tint.b", "town.x", "town.y"]);
    let set = field.with_color("tint", "#f80").unwrap().with_vector("town", &[0.5, 7.0]).unwrap();
    assert!(set.is_color());
    assert_same(
        &set.with_param("town.x", 1.5).unwrap(),
        "'#ff8800' * perlin(vec(x, y) - vec(1.5, 7))",
    );
    let shaped = parse("param n = vec(2, 2); fbm(perlin(x, y), octaves=n.x, lacunarity=n.y)");
    assert_same(
        &shaped.with_vector("n", &[3.0, 2.5]).unwrap(),
        "fbm(perlin(x, y), octaves=3, lacunarity=2.5)",
    );
    let built = Field::new(build::vector_param("tint", "#3f7a3a") * build::x()).unwrap();
    assert_same(&built.with_color("tint", "#123").unwrap(), "'#123' * x");

    for (outcome, cause) in [
        (field.with_param("town", 1.0), "takes 2 numbers, not 1"),
        (field.with_vector("town", &[1.0, 9.0]), "`town.y` must be in 0..8"),
        (field.with_vector("tint", &[255.0, 0.0, 0.0]), "`tint.r` must be in 0..1"),
        (field.with_color("tint", "green"), "not a colour"),
        (field.with_color("town", "#fff"), "takes 2 numbers, not 3"),
        (field.with_param("tin", 1.0), "`tint` and `town`"),
        (Field::parse("param p = vec(1, x); p"), "plain, finite numbers"),
        (Field::parse("param p = vec(1, 5) in 0..2; p"), "the default 5 is outside"),
    ] {
        let error = outcome.unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_long_seed_keeps_all_its_digits() {
    // The first number that SplitMix64 gives from the state 0, as Vigna publishes it.
    assert_eq!(fold_seed(0x9E37_79B9_7F4A_7C15_u64 as i64), 0xE220_A839);
    for short in [0, 7, -1, i32::MIN.into(), u32::MAX.into()] {
        assert_eq!(fold_seed(short), short as u32);
    }
    let long = [1 << 32, (1 << 53) + 1, 1 << 53, i64::MAX, i64::MIN, -4_172_144_997_902_289_642];
    for seed in long {
        assert_ne!(fold_seed(seed), fold_seed(seed ^ 1));
        let short = format!("perlin(x, y, seed={})", fold_seed(seed));
        assert_same(&parse(format!("perlin(x, y, seed={seed})")), &short);
        assert_same(&parse(format!("perlin(x, y, seed={})", seed as u64)), &short);
    }
    for rounded in ["perlin(x, seed=2 ** 60)", "n = 9007199254740993; reseed(perlin(x), n)"] {
        assert!(Field::parse(rounded).unwrap_err().to_string().contains("keep its digits"));
    }
}

#[test]
fn a_term_without_weight_counts_for_nothing_and_costs_nothing() {
    assert_same(&parse("blend(0, 0 / 0, 3, perlin(x, y), -1, 1 / 0)"), "perlin(x, y)");
    assert_eq!(parse("blend(0, 5, 0, 7)").sample([0.0]), 0.0);
    let field = parse("dear = fbm(gabor(x, y)); blend(smoothstep(2, 1, x), dear, 1, y)");
    let needed = field.stage_costs(&Grid::new([256, 256], 1.0 / 32.0)).unwrap()[0].needed;
    assert!((0.2..0.3).contains(&needed), "{needed}");
    let (low, high) = field.bounds([0.0..=8.0, 0.0..=1.0]);
    assert!(-3.0 < low && high < 3.0, "{low}..{high}");
}

#[test]
fn turned_octaves_keep_centres_in_place_and_tile() {
    // Each octave's centre lies within a cell of the sample, wherever the turn has taken it.
    let field =
        parse("distance(fbm(cellular(x, y, result='center'), octaves=3, rotate=1), vec(x, y))");
    assert!(
        fill(&field, &Grid::new([20, 20], 0.7).origin([30.0, -50.0])).iter().all(|&gap| gap < 1.5)
    );
    let tile = parse("tile(fbm(perlin(x, y), octaves=3, rotate=0.5), x=8, y=8)");
    let grid = Grid::new([16, 16], 0.5);
    assert_eq!(fill(&tile, &grid), fill(&tile, &grid.origin([8.0, -16.0])));
    let error = Field::parse("fbm(perlin(x, y, period=4), rotate=1)").unwrap_err();
    assert!(error.to_string().contains("cannot keep a `period`"));
}

#[test]
fn a_wall_of_bricks_tiles() {
    let wall = parse("b = bricks(vec(4 * x, 10 * y)); tile(b.x * b.y + white(b.zw), x=1, y=1)");
    let grid = Grid::new([32, 32], 1.0 / 32.0);
    assert_eq!(fill(&wall, &grid), fill(&wall, &grid.origin([1.0, -3.0])));
}

/// The first piece of code in the advice for `pasted`, after `from`.
fn advice(pasted: &str, from: &str) -> String {
    let error = Field::parse(pasted).unwrap_err();
    let help = error.help().unwrap_or_default();
    let after =
        help.split_once(&format!("{from} `")).unwrap_or_else(|| panic!("{error}; {help}")).1;
    after.split('`').next().unwrap().into()
}

#[test]
fn the_advice_for_pasted_shader_code_works() {
    let function = "float spiral(in vec2 p, float turns) {
        p -= vec2(0.5); // the middle; not a corner
        float a = atan(p.y, p.x) * 2.0f;
        a *= turns + 1.;
        return lerp(a, length(p), 0.25);
    }";
    for (pasted, from, around, meant) in [
        (
            function,
            "write",
            "@; spiral(vec(x, y), 3)",
            "mix(atan2(y - 0.5, x - 0.5) * 2 * 4, length(vec(x, y) - 0.5), 0.25)",
        ),
        (
            "vec2 flip(vec2 p) { return vec2(p.y, p.x); }",
            "write",
            "@; flip(vec(x, y))",
            "vec(y, x)",
        ),
        ("vec3 grey(float a) { return vec3(a + 1.); }", "write", "@; grey(x).yz", "vec(x, x) + 1"),
        ("h = x\nh += 0.5 * y", "write", "h = x; @", "x + 0.5 * y"),
        ("h = x; h /= 2 + y;", "write", "h = x; @", "x / (2 + y)"),
        ("vec2 p = vec2(x, y);", "write", "@", "vec(x, y)"),
        ("atan(y, x)", "write", "@", "atan2(y, x)"),
        (
            "mat2 m = mat2(0.8, 0.6, -0.6, 0.8);",
            "with",
            "p = vec(x, y); angle = 1; @",
            "rotate(vec(x, y), 1)",
        ),
        (
            "mat2(1, 2, 3, 4) * vec(x, y)",
            "is",
            "a = 1; b = 2; c = 3; d = 4; p = vec(x, y); @",
            "vec(x + 3 * y, 2 * x + 4 * y)",
        ),
        (
            "for (int i = 0; i < 5; i++) {\n}",
            "is",
            "@",
            "fbm(perlin(x, y), octaves=5, normalize='none')",
        ),
    ] {
        assert_same(&parse(around.replace('@', &advice(pasted, from))), meant);
    }
    assert_eq!(
        advice("float f(float a) { if (a > 0.) { return a; } return 0.; }", "write"),
        "def f(a) { … }"
    );
}

#[test]
fn a_wall_tiles_with_its_own_bond_or_not_at_all() {
    let wall = |rows: u32| format!("bricks(vec(3 * x, {rows} * y)).xy");
    let tiled = |rows: u32| format!("tile({}, x=1, y=1)", wall(rows));
    for y in [0.1, 0.3, 0.6, 0.9] {
        assert_eq!(parse(tiled(4)).sample([0.25, y]), parse(wall(4)).sample([0.25, y]));
    }
    let error = noisefield::Field::parse(&tiled(5)).unwrap_err();
    assert!(error.help().unwrap().contains("even number of rows"), "{error}");
}
