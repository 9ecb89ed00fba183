//! What recipes mean: syntax, arithmetic, names, and the facts that a field reports.

use noisefield::{Accepts, Error, ErrorKind, Field, Group, functions, presets};

/// Places of both signs, off every lattice.
pub const PLACES: [[f32; 4]; 5] = [
    [0.3, 1.7, -2.4, 0.6],
    [-5.11, 0.02, 3.9, 7.3],
    [12.7, -8.35, 0.45, -1.2],
    [-0.6, -0.9, 6.1, 2.2],
    [4.37, 27.1, -9.8, 0.05],
];

pub fn field(recipe: &str) -> Field {
    Field::parse(recipe).unwrap_or_else(|error| panic!("{recipe}: {error}"))
}

pub fn refusal(recipe: &str) -> Error {
    Field::parse(recipe).err().unwrap_or_else(|| panic!("accepted: {recipe}"))
}

pub fn channels(field: &Field, place: [f32; 4]) -> Vec<f32> {
    let mut out = vec![0.0; field.channels()];
    field.sample_into(place, &mut out).unwrap();
    out
}

/// Every channel at every one of [`PLACES`].
pub fn bits(field: &Field) -> Vec<u32> {
    PLACES.iter().flat_map(|&place| channels(field, place)).map(f32::to_bits).collect()
}

#[track_caller]
pub fn assert_same(a: &str, b: &str) {
    assert_eq!(bits(&field(a)), bits(&field(b)), "{a}\nagainst\n{b}");
}

#[track_caller]
pub fn assert_close(a: &str, b: &str, tolerance: f32) {
    for (left, right) in bits(&field(a)).into_iter().zip(bits(&field(b))) {
        let (left, right) = (f32::from_bits(left), f32::from_bits(right));
        assert!((left - right).abs() <= tolerance, "{a} gives {left}, but {b} gives {right}");
    }
}

/// At x = 2, y = -3, z = 0.5 and t = 0.
fn value(recipe: &str) -> Vec<f32> {
    channels(&field(recipe), [2.0, -3.0, 0.5, 0.0])
}

#[test]
fn operators_follow_python() {
    for (recipe, expected) in [
        ("1 + 2 * 3 - 4 / 8", 6.5),
        ("10 - 3 - 2", 5.0),
        ("-x ** 2", -4.0),
        ("x ** -1", 0.5),
        ("x ** 3 ** 2", 512.0),
        ("y ** 3", -27.0),
        ("- - + x", 2.0),
        ("y % 2", 1.0),
        ("x % y", -1.0),
        ("-7 % 4 * 2", 2.0),
        ("1 + 1 < 3", 1.0),
        ("y < z < x", 1.0),
        ("x > z > 0.75", 0.0),
        ("y < x < z", 0.0),
        ("(x >= 2) + 2 * (x <= 1) + 4 * (x == 2) + 8 * (x != 2)", 5.0),
        ("x and y", 1.0),
        ("x and t", 0.0),
        ("t or z", 1.0),
        ("t or t", 0.0),
        ("not t", 1.0),
        ("not not y", 1.0),
        ("not x < y", 1.0),
        ("not t and t", 0.0),
        ("x or t and t", 1.0),
        ("t and t or x", 1.0),
        ("t or x and not z or t", 0.0),
        ("t and t / t or x or t / t", 1.0),
        ("dot(vec(x, t) and vec(y, y), vec(1, 2)) + 4 * (not vec(x, t)).y", 5.0),
        ("1. + .5 + 25e-2 + 1E+1", 11.75),
        ("16777216 + 1 + 1", 16_777_216.0),
    ] {
        assert_eq!(value(recipe), [expected], "{recipe}");
    }
}

#[test]
fn functions_have_their_documented_values() {
    for (recipe, expected) in [
        ("vec(round(z), round(z + 1), round(z + x), round(y - z))", &[0.0, 2.0, 2.0, -4.0][..]),
        ("vec(floor(-z), ceil(z), fract(y + 0.25), abs(y))", &[-1.0, 1.0, 0.25, 3.0]),
        ("sign(vec(x, y, t))", &[1.0, -1.0, 0.0]),
        ("vec(min(x, y, z), max(x, y, z), clamp(y, -1, 1))", &[-3.0, 2.0, -1.0]),
        ("vec(mix(x, 6, 0.25), step(2, x), step(x, 1))", &[3.0, 1.0, 0.0]),
        (
            "vec(smoothstep(1, 5, x), smoothstep(5, 1, x), smoothstep(1, 1, x))",
            &[0.15625, 0.84375, 1.0],
        ),
        ("vec(select(y, 1, 2), select(t, 1, 2), remap(x, 0, 1, 10, 20))", &[1.0, 2.0, 30.0]),
        (
            "vec(smin(x, x, 1), smax(x, x, k=1), smin(x, y, 1), smin(x, x, 0))",
            &[1.75, 2.25, -3.0, 2.0],
        ),
        ("terrace(vec(0.3, 0.375, 0.45), 4)", &[0.25, 0.375, 0.5]),
        ("terrace(vec(0.37, 0.38), 4, smoothness=0)", &[0.25, 0.5]),
        ("curve(vec(y, z, 1, 9), 0, 0, 1, 4, 3, 4)", &[0.0, 2.5, 4.0, 4.0]),
        ("ramp(z, 0, \"#f00\", 2, rgb(0, 0, 1))", &[0.75, 0.0, 0.25]),
        ("vec(ramp(x, 0, 1, 2, 3, 2, 7), ramp(y, 0, 1, 0, 3))", &[7.0, 1.0]),
        ("\"#ff336600\"", &[1.0, 0.2, 0.4, 0.0]),
        ("vec(length(vec(y, 4)), length(y), dot(vec(x, y), vec(1, 2)))", &[5.0, 3.0, -4.0]),
        ("cross(vec(1, x, y), vec(4, 5, 6))", &[27.0, -18.0, -3.0]),
        ("vec(normalize(vec(y, 4)), normalize(vec(t, t)))", &[-0.6, 0.8, 0.0, 0.0]),
        (
            "vec(tan(pi / 4), asin(z), acos(z), atan2(t, y)) / vec(1, pi, pi, pi)",
            &[1.0, 1.0 / 6.0, 1.0 / 3.0, 1.0],
        ),
        ("vec(log(exp(x)), sqrt(8 * x), pow(x, z), tanh(t))", &[2.0, 4.0, 2f32.sqrt(), 0.0]),
        ("(vec(1, 2, 3) * x + vec(x, y, z)).zx", &[6.5, 4.0]),
        (
            "vec(diff(length(vec(t, 2 * t)), t), diff(sqrt(max(y, 0)), y), diff(t ** 2, t, t))",
            &[0.0, 0.0, 2.0],
        ),
    ] {
        let found = value(recipe);
        assert_eq!(found.len(), expected.len(), "{recipe}");
        let is_close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 1e-6);
        assert!(is_close, "{recipe} gives {found:?}");
    }
}

#[test]
fn nan_is_passed_on() {
    for use_of_n in [
        "min(n, 1)",
        "min(1, n)",
        "max(n, 1)",
        "max(1, n)",
        "clamp(n, 0, 1)",
        "smoothstep(0, 1, n)",
        "ramp(n, 0, 1, 1, 2, 2, 3)",
        "fbm(perlin(n, y))",
    ] {
        assert!(value(&format!("n = t / t; {use_of_n}"))[0].is_nan(), "{use_of_n}");
    }
}

#[test]
fn saved_files_read_alike() {
    let clean = "# A comment.\nparam s = 0.5 in 0..4\na = fbm(\n perlin(s * x, y), # Inside.\n octaves=3,\n)\na + 1\n";
    for variant in [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace(' ', "\t"),
        clean.replace(' ', "\u{a0}"),
        clean.replace('\n', "  \n\n"),
        clean.trim_end().to_owned(),
        format!("version 1\n{clean}"),
        "param s = .5; a = fbm(perlin(s*x,y),octaves=3);; a+1;".to_owned(),
    ] {
        assert_same(&variant, clean);
    }
    let marked = "\u{feff}größe = 1\r\ngröße + perln(x)";
    assert_eq!(&marked[refusal(marked).span().unwrap()], "perln");
}

#[test]
fn a_name_and_its_expression_are_interchangeable() {
    assert_same("n = perlin(x, y); fbm(n) + n", "fbm(perlin(x, y)) + perlin(x, y)");
    assert_same("p = vec(x, y); perlin(2 * p, z)", "perlin(2 * x, 2 * y, z)");
    assert_same(
        "def f(n, w, o) = fbm(value(n, y, fade=w), octaves=o); f(x, 'linear', 3)",
        "fbm(value(x, y, fade=\"linear\"), octaves=3)",
    );
    assert_same("def f(a, b) = a - 2 * b; f(b=x, a=y)", "y - 2 * x");
    assert_same("def f(x) = x * y; f(z)", "z * y");
    assert_same("def slope(e, by) = diff(e, by); slope(perlin(x, y), y)", "diff(perlin(x, y), y)");
}

#[test]
fn a_def_has_defaults_and_local_names() {
    let def = "k = 5; def f(a, b=2 * a, c=k) {  # Why.\n\n  k = a - b; m = k * c\n  m + k\n}\n";
    for (call, [a, b, c]) in [
        ("f(x)", ["x", "2 * x", "5"]),
        ("f(x, y)", ["x", "y", "5"]),
        ("f(x, c=z)", ["x", "2 * x", "z"]),
        ("f(c=z, b=y, a=t)", ["t", "y", "z"]),
        ("f(f(x, 0, 0), c=f(y, 0, 0))", ["x", "2 * x", "y"]),
    ] {
        assert_same(&format!("{def}{call}"), &format!("({a} - {b}) * {c} + ({a} - {b})"));
    }
    assert_same("def f(w='linear')\n{ value(x, fade=w) }; f()", "value(x, fade='linear')");
    assert_same("def f(a) { x = a + 1; x * y }; f(x)", "(x + 1) * y");
    assert_eq!(field(&format!("{def}f(x)")).stages().len(), 2, "a local name is no stage");
}

#[test]
fn the_words_of_logic_and_imports_may_be_names() {
    assert_same("and = x; or = y; import = z; and - or * import", "x - y * z");
    assert_same("and = x; or = y; and and or or t", "x and y or t");
    assert_same("not = x; not - y", "x - y");
    assert_same("param not = 2; not + (y)", "2 + y");
    assert_same("def not(a) = 1 - a; not(x) * 2", "(1 - x) * 2");
    assert_same("def f(not) = not - 1; f(x) + (not - 1)", "x - 1 + 0");
    assert_same("a = not -x; not = 2; a + not", "(x == 0) + 2");
}

#[test]
fn no_name_is_reserved_but_the_inputs() {
    assert_same(
        "value = value(x, y); normal = value(y, x); value + normal",
        "value(x, y) + value(y, x)",
    );
    assert_same("def perlin(a, b) = a + b; perlin(x, y)", "x + y");
    assert_same(
        "def f(a) = sin(a) * pi; def sin(a) = a; pi = 3; f(x) + sin(pi)",
        "sin(x) * pi + 3",
    );
    assert_same(
        "param = 1; def = 2; version = 3; precision = 4; param + def * version - precision",
        "3",
    );
}

#[test]
fn a_param_gives_the_bits_of_its_literal() {
    let template = "e = fbm(perlin(@ * x, y / @) * (@ * sin(y)), persistence=@) ** 2 + @ * x; \
                    vec(e, diff(e, x), diff(3 * e, x, y), tile(value(@ * x), x=8))";
    let live = field(&format!("param p = 0.7; {}", template.replace('@', "p")));
    for number in [0.1, 1.0, 2.0, -1.0, 1e-3, 0.3] {
        let literal = field(&template.replace('@', &format!("({number})")));
        assert_eq!(bits(&live.with_param("p", number).unwrap()), bits(&literal), "{number}");
    }
}

#[test]
fn params_are_described_and_checked() {
    let recipe =
        "param n = 3 in 1..8\nparam gain = 1 / 2\nfbm(perlin(x, y), octaves=n, persistence=gain)";
    let hills = field(recipe).with_seed(7);
    let described: Vec<_> = hills
        .params()
        .iter()
        .map(|p| (&recipe[p.span.clone()], p.value, p.range.clone(), p.shapes_code))
        .collect();
    assert_eq!(described, [("n", 3.0, Some(1.0..=8.0), true), ("gain", 0.5, None, false)]);

    let changed = hills.with_param("gain", 0.7).unwrap().with_param("n", 5.0).unwrap();
    assert_eq!(
        bits(&changed),
        bits(&field("fbm(perlin(x, y), octaves=5, persistence=0.7)").with_seed(7))
    );
    for (name, value, message) in [
        ("n", 9.0, "must be in 1..8"),
        ("gain", f64::NAN, "finite"),
        ("gian", 1.0, "it has `n` and `gain`"),
    ] {
        let error = hills.with_param(name, value).unwrap_err();
        assert!(error.kind() == ErrorKind::Call && error.to_string().contains(message), "{error}");
    }
}

#[test]
fn stages_become_channels() {
    let world = field("param s = 1; h = perlin(s * x, y); c = rgb(h, z, 1); 0.5 * c").with_seed(3);
    let stages: Vec<_> = world
        .stages()
        .iter()
        .map(|stage| (stage.name.as_str(), stage.channels, stage.is_color))
        .collect();
    assert_eq!(stages, [("h", 1, false), ("c", 3, true), ("output", 3, true)]);
    assert_eq!(world.uses(), [true, true, true, false]);

    let both = world.with_param("s", 2.0).unwrap().outputs(["c", "h"]).unwrap();
    assert_eq!(bits(&both), bits(&field("h = perlin(2 * x, y); vec(h, z, 1, h)").with_seed(3)));
    assert!(!both.is_color());
    assert_eq!(world.outputs(["c", "c", "h"]).unwrap().channels(), 7);
    assert!(world.outputs(["k"]).unwrap_err().to_string().contains("`h`, `c` and `output`"));
    assert!(world.outputs([""; 0]).is_err());
}

#[test]
fn edits_stack_and_survive_a_new_param() {
    let edited = field("param s = 1; def normal(a) = a; h = perlin(s * x, y); 2 * h")
        .outputs(["h"])
        .and_then(|field| field.tiled([4.0, 0.0, 0.0, 0.0]))
        .and_then(|field| field.derive("normal(output, height=0.35)"))
        .and_then(|field| field.with_param("s", 1.3))
        .unwrap();
    assert_eq!(bits(&edited), bits(&field("normal(tile(perlin(1.3 * x, y), x=4), height=0.35)")));
    assert_eq!(edited.derive("outptu").unwrap_err().span(), None);
    assert!(edited.tiled([-1.0, 0.0, 0.0, 0.0]).is_err());
    assert!(edited.outputs(["h"]).unwrap_err().to_string().contains("would undo"));
}

#[test]
fn the_catalog_tells_the_truth() {
    for function in functions() {
        let example = field(function.example);
        assert!(
            example.warnings().is_empty() && function.example.contains(function.name),
            "{}",
            function.name
        );
        assert!(
            bits(&example).into_iter().all(|bits| f32::from_bits(bits).is_finite()),
            "{}",
            function.name
        );
        let start = match (function.options, *function.arity.end()) {
            ([], _) => continue,
            (_, 1) if function.name == "tile" => continue,
            (_, count) if function.group == Group::Area => format!(
                "area x=-2..2, y=-2..2, size=17; {}(perlin(x, y){}",
                function.name,
                ", 0.3".repeat(count - 1)
            ),
            _ if function.name == "box" => "box(vec(x, y), 1".into(),
            _ if function.name == "bricks" => "bricks(vec(x, y)".into(),
            _ if function.name == "path" => {
                "path(vec(x, y), vec(0, 0), vec(1, 2), vec(3, 1)".into()
            }
            _ if function.name == "ramp" => "ramp(x, -9, '#f21', 9, '#1cf'".into(),
            (_, 1) => format!("{}(perlin(x, y + z - t)", function.name),
            _ if function.name.starts_with("fastnoiselite") => format!("{}(x, y, z", function.name),
            _ => format!("{}(x, y", function.name),
        };
        for option in function.options {
            let start = match (function.name, option.name) {
                ("fastnoiselite", "distance" | "result") => format!("{start}, type='cellular'"),
                _ => start.clone(),
            };
            assert_same(
                &format!("{start}, {}={})", option.name, option.default),
                &format!("{start})"),
            );
            let varying = Field::parse(&format!("{start}, {}=0.5 + 0.1 * value(y))", option.name));
            assert_eq!(
                varying.is_ok(),
                option.accepts == Accepts::Expression,
                "{start}, {})",
                option.name
            );
            if let Accepts::Word(words) = option.accepts {
                let mut results: Vec<_> = words
                    .iter()
                    .map(|word| bits(&field(&format!("{start}, {}='{word}')", option.name))))
                    .collect();
                results.sort();
                results.dedup();
                assert_eq!(
                    results.len(),
                    words.len(),
                    "two words of {} mean the same",
                    option.name
                );
            }
        }
    }
}

#[test]
fn presets_compile_without_warnings() {
    for preset in presets() {
        assert_eq!(field(preset.recipe).warnings(), [], "{}", preset.name);
        assert!(preset.recipe.starts_with(&format!("# {}\n", preset.summary)), "{}", preset.name);
    }
    assert_eq!(noisefield::preset("terain").unwrap_err().help(), Some("did you mean `terrain`?"));
}
