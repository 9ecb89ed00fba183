//! Fractals and transforms, against the same thing written out by hand.

use crate::language::{PLACES, assert_close, assert_same, bits, channels, field};

/// The options under which octave i is exactly the source at 2ⁱ times the place.
const PLAIN: &str = "octaves=3, normalize=\"none\", decorrelate=false";

/// The three octaves of Perlin noise, as `a`, `b` and `c`.
const OCTAVES: &str = "a = perlin(x, y); b = perlin(2 * x, 2 * y); c = perlin(4 * x, 4 * y)";

#[test]
fn fractals_follow_their_formulas() {
    let sum = "f(a) + f(b) / 2 + f(c) / 4";
    for (call, defs, by_hand) in [
        ("fbm(a, @)", "def f(n) = n", sum),
        ("ridged(a, @)", "def f(n) = 1 - 2 * abs(n)", sum),
        ("billow(a, @)", "def f(n) = 2 * abs(n) - 1", sum),
        ("pingpong(a, @)", "def f(n) = 2 * min((2 * n + 2) % 2, 2 - (2 * n + 2) % 2) - 1", sum),
        ("fbm(a, @, persistence=z / 9)", "p = z / 9", "a + p * b + p * p * c"),
        ("fbm(a, @, footprint=3 / 16)", "", "a + b / 4"),
        ("fbm(a, octaves=2.5, decorrelate=false)", "", "(a + b / 2 + c / 8) / 1.625"),
        ("fbm(a, octaves=2, persistence=-1, decorrelate=false)", "", "(a - b) / 2"),
        (
            "fbm(a, octaves=2, normalize='variance', decorrelate=false)",
            "",
            "(a + b / 2) / sqrt(1.25)",
        ),
        ("multifractal(a, @, offset=0.8)", "", "(a + 0.8) * (b / 2 + 0.8) * (c / 4 + 0.8)"),
        ("multifractal(a, octaves=2, decorrelate=false)", "", "(a + 1) * (b / 2 + 1) / 3"),
        (
            "multifractal(a, @, kind='hetero')",
            "",
            "(a + 1) * (1 + (b + 1) / 2) * (1 + (c + 1) / 4)",
        ),
        (
            "multifractal(a, @, kind='hybrid', gain=1)",
            "u = min(a + 1, 1); v = min(u * (b + 1) / 2, 1)",
            "a + 1 + u * (b + 1) / 2 + v * (c + 1) / 4",
        ),
        (
            "multifractal(a, @, kind='ridged')",
            "def r(n, w) = (1 - abs(n)) ** 2 * min(2 * w, 1); u = r(a, 1); v = r(b, u)",
            "u + v / 2 + r(c, v) / 4",
        ),
        (
            "eroded(a, @)",
            "u = gradient(a); v = u + gradient(b) / 2; w = v + gradient(c) / 4",
            "a / (1 + dot(u, u)) + b / 2 / (1 + dot(v, v)) + c / 4 / (1 + dot(w, w))",
        ),
    ] {
        let call = call.replace('@', PLAIN);
        for shown in ["e", "gradient(e, x, y, z)"] {
            let (left, right) = (
                format!("{OCTAVES}; e = {call}; {shown}"),
                format!("{OCTAVES}; {defs}; e = {by_hand}; {shown}"),
            );
            assert_close(&left, &right, 2e-5);
        }
    }
}

#[test]
fn only_outermost_sources_are_rescaled() {
    let fbm = |inner: &str| format!("{OCTAVES}; fbm({inner}, {PLAIN})");
    let by_hand = |text: &str| format!("{OCTAVES}; {text}");
    let warped = "u = x + a; (a + b / 2 + c / 4) + value(u) + value(2 * u) / 2 + value(4 * u) / 4";
    assert_close(&fbm("a + value(x + a)"), &by_hand(warped), 1e-5);
    assert_close(&fbm("a * hold(a)"), &by_hand("(a + b / 2 + c / 4) * a"), 1e-6);
    assert_close(&fbm("a + z"), &by_hand("a + b / 2 + c / 4 + 1.75 * z"), 1e-5);
    assert_same("fbm(at(perlin(x, y), x=x + value(y)))", "fbm(perlin(x + value(y), y))");
    assert_same("fbm(warp(perlin(x, y)))", "warp(fbm(perlin(x, y)))");
    assert_same("fbm(vec(perlin(x), value(y)))", "vec(fbm(perlin(x)), fbm(value(y)))");
    assert_same("fbm(perlin(x, y, period=3), octaves=1)", "perlin(x, y, period=3)");
    assert_close("fbm(diff(perlin(x, y), x))", "diff(fbm(perlin(x, y)), x)", 1e-5);
}

#[test]
fn fractals_nest() {
    let nested = format!("fbm(fbm(perlin(x), {PLAIN}), {PLAIN}, lacunarity=4)");
    let by_hand = "def f(u) = perlin(u) + perlin(2 * u) / 2 + perlin(4 * u) / 4; f(x) + f(4 * x) / 2 + f(16 * x) / 4";
    assert_close(&nested, by_hand, 1e-6);
    assert_close(
        &format!("diff({nested}, x, x)"),
        &format!("{}, x, x)", by_hand.replace("; ", "; diff(")),
        0.01,
    );
}

#[test]
fn octaves_and_reseedings_are_unrelated() {
    // With lacunarity 1, only their seeds and shifts set octaves apart.
    let mut seen: Vec<_> = [
        "n",
        "perlin(x, y, seed=1)",
        "perlin(x, y, seed=-1)",
        "reseed(n, 1)",
        "reseed(n, 2)",
        "reseed(reseed(n, 1), 2)",
        "reseed(reseed(n, 2), 1)",
        "reseed(perlin(x, y, seed=1), 1)",
        "fbm(n, octaves=2, lacunarity=1)",
    ]
    .map(|recipe| bits(&field(&format!("n = perlin(x, y); {recipe}"))))
    .into();
    seen.sort();
    assert!(seen.windows(2).all(|pair| pair[0] != pair[1]));
    assert_ne!(field("fbm(perlin(x, y))").sample([0.0f32, 0.0]), 0.0);
    assert_same("perlin(x, seed=-1)", "perlin(x, seed=4294967295)");
    assert_same(
        "reseed(perlin(x + value(y)), 5)",
        "u = x + reseed(value(y), 5); at(reseed(perlin(x), 5), x=u)",
    );
}

#[test]
fn at_replaces_its_inputs_all_at_once() {
    assert_same("at(x - 2 * y + t, x=y, y=x)", "y - 2 * x + t");
    assert_same("at(at(perlin(x), x=2 * x), x=x + 1)", "perlin(2 * (x + 1))");
    assert_same("at(diff(x ** 2, x), x=3 * x)", "2 * (3 * x)");
    assert_close(
        "f = fbm(perlin(x)); diff(at(diff(f, x), x=2 * x), x)",
        "2 * at(diff(fbm(perlin(x)), x, x), x=2 * x)",
        1e-3,
    );
}

#[test]
fn warp_moves_only_the_inputs_in_use() {
    assert_eq!(field("warp(perlin(x, z, t))").uses(), [true, false, true, true]);
    let moved = field("warp(vec(x, y, t), amount=0.25, octaves=3) - vec(x, y, t)");
    for place in PLACES {
        let shift = channels(&moved, place);
        assert!(
            shift[0] != shift[1] && shift[0].abs().max(shift[1].abs()) <= 0.25 && shift[2] == 0.0,
            "{shift:?}"
        );
    }
}

#[test]
fn a_centre_is_in_the_units_as_written() {
    let second_octave = "c = cellular(x, y, result='center'); fbm(c, octaves=2, persistence=1, normalize='none') - c";
    for (recipe, reach) in [
        (second_octave, 0.75),
        ("tile(cellular(x + 40, y, result='center'), x=30.7) - vec(40 % 30.7, 0)", 1.5),
    ] {
        let centers = field(recipe);
        for place in [[3.3, 1.7, 0.0, 0.0], [18.6, -7.2, 0.0, 0.0]] {
            let center = channels(&centers, place);
            assert!(
                (center[0] - place[0]).hypot(center[1] - place[1]) < reach,
                "{recipe}: {center:?}"
            );
        }
    }
    assert_close("length(cellular(x, y, result='center') - vec(x, y))", "cellular(x, y)", 1e-5);
}

#[test]
fn tiles_have_no_seam() {
    for inner in [
        "fbm(perlin(0.93 * x + 5, y), lacunarity=2.17, octaves=3)",
        "warp(ridged(simplex(x / 1.1, y), octaves=2), frequency=0.7)",
        "eroded(value(-1.3 * x, y), octaves=2)",
        "fbm(perlin(x, y, period=3), octaves=3, lacunarity=1.7)",
        "perlin(0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y)",
        "tile(perlin(x, y), x=3)",
        "simplex(x, y, spin=2 * pi * x / 8)",
        "white(floor(x + 0.5), floor(y))",
        "white(cellular(x, y, result='center'))",
        "length(cellular(1.07 * x, y, result='center') - vec(1.07 * x, y))",
    ] {
        let tiled = field(&format!("tile({inner}, x=8, y=8)"));
        for y in [0.37f32, 2.9, 5.2, 7.6] {
            let (before, after) = (tiled.sample([-1e-4, y]), tiled.sample([1e-4, y]));
            assert!((before - after).abs() < 5e-3, "{inner} jumps from {before} to {after}");
            assert_eq!(tiled.sample([1.375, y]), tiled.sample([-6.625, y]), "{inner}");
        }
    }
}

#[test]
fn tiling_warns_of_what_it_distorts() {
    let warning = |recipe: &str| {
        let warnings = field(recipe).warnings().to_vec();
        assert!(warnings.len() <= 1, "{warnings:?}");
        warnings.first().map(|warning| format!("{}: {warning}", &recipe[warning.span().unwrap()]))
    };
    assert_eq!(warning("tile(fbm(perlin(0.6 * x, y), lacunarity=2.17), x=8, y=8)"), None);
    assert_eq!(warning("tile(perlin(x, y) + y, x=8)"), None);
    let slow = warning("tile(value(y) + fbm(perlin(x / 20, y)), x=8, y=8)").unwrap();
    assert!(
        slow.starts_with("perlin(x / 20, y): ") && slow.contains("from 0.40 to 1.00"),
        "{slow}"
    );
    assert!(warning("tile(simplex(x, y, z), z=2)").unwrap().contains("from 2.00 to 3.00"));
    assert!(
        warning("tile(perlin(x + 0.1 * t, y), x=8, t=10)").unwrap().contains("repeats 8 times")
    );
}

#[test]
fn double_precision_reaches_sources_and_plain_arithmetic() {
    let far = field("precision double\nvec(perlin(x - 1e10 + 0.3, y), 16777216 + y - 16777216)");
    let mut out = [0.0; 2];
    far.sample_into([1e10 + 0.25, 0.4f64], &mut out).unwrap();
    assert!(
        far.is_double() && (out[0] - field("perlin(x, y)").sample([0.55f32, 0.4])).abs() < 1e-6
    );
    assert_eq!(out[1], 0.4);
    let warped = "u = x + fbm(value(y), octaves=2); diff(fbm(perlin(u, y), octaves=2), y) + u";
    assert_close(&format!("precision double; {warped}"), warped, 1e-3);
}
