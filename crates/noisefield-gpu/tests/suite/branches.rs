//! Shaders skip what a `select` or a mask hides, and no bit shows it.

use noisefield::{Field, Grid, Language, ShaderOptions};
use noisefield_testkit::cases::numbers;
use noisefield_testkit::random::Random;

use crate::compare::{assert_none, difference, first_difference, points};
use crate::{GPU, bits, on_cpu};

/// `m` is a mask, and `e` the only use of `value`.
fn field(output: &str) -> Field {
    let start =
        "param k = 1; m = smoothstep(0, 0.3, perlin(x, y)); e = fbm(value(x, y), octaves=2)";
    Field::parse(&format!("{start}\n{output}")).unwrap()
}

/// For each call of a `value` noise in the entry point, whether it lies in an `if`.
fn are_skipped(field: &Field, exact: bool) -> Vec<bool> {
    let source = field.shader(&ShaderOptions::new(Language::Glsl).exact(exact)).unwrap();
    let mut is_in_branch = false;
    let mut calls = Vec::new();
    for line in source.lines().skip_while(|line| !line.contains("(vec4 p, uint seed")) {
        is_in_branch = line.starts_with("    if (") || is_in_branch && line != "    }";
        calls.extend(line.contains("field_value2").then_some(is_in_branch));
    }
    calls
}

const SKIPPED: [&str; 11] = [
    "select(x < y, e, simplex(x, y))",
    "select(x < y, 1, select(perlin(y) < 0, log(e), 1 / e))",
    "h = select(x < y, e, 0); vec(h, gradient(h, x, y))",
    "1 + m * e",
    "(x < y) * abs(e)",
    "m * (e - 2)",
    "mix(1 + e * e, 5, m)",
    "2 + max(perlin(x, y), 0) * (1 - smoothstep(0, 1, z)) * e",
    "h = 1 + m * e; vec(h, length(gradient(h, x, y)))",
    "1 + m * e / k",
    "(1 + m * (e + exp(z / 1e7))) < 5",
];

/// The sign of a zero would show in a result.
const SKIPPED_IF_PLAIN: [&str; 4] =
    ["m * e", "x + m * e", "mix(e, -0 * x, m)", "m * e - m * e * e"];

const NEVER_SKIPPED: [&str; 8] = [
    // A search stays out of branches, and so does what it reads.
    "select(x < y, cellular(e, y), 0)",
    "vec(1 + m * e, e)",
    "select(e < 0, e, x)",
    "select(x < 0, e, 0) + select(y < 0, e, 1)",
    // A comparison turns NaN into a number.
    "(1 + m * sqrt(e)) < 5",
    "(1 + m * exp(200 * e)) < 5",
    "1 / (m * e) < 0",
    "(m * e) ** -1 < 0",
];

#[test]
fn hidden_sources_lie_in_branches() {
    for (outputs, [plain, exact]) in [
        (&SKIPPED[..], [true, true]),
        (&SKIPPED_IF_PLAIN, [true, false]),
        (&NEVER_SKIPPED, [false, false]),
    ] {
        for output in outputs {
            assert_eq!(are_skipped(&field(output), false), [plain], "{output}");
            assert_eq!(are_skipped(&field(output), true), [exact], "{output}, exact");
        }
    }
}

#[test]
fn cheap_work_gets_no_branch() {
    let field = field("select(x < y, x * z, 1 + m * y)");
    let source = field.shader(&ShaderOptions::new(Language::Glsl)).unwrap();
    assert!(!source.contains(" || "), "{source}");
}

#[test]
fn branches_keep_the_bits() {
    let mut points = points();
    // Past the limits of the proofs, `z` makes a hidden factor infinite or NaN.
    let wild = |z| points[..40].iter().map(move |&[x, y, _, t]| [x, y, z, t]);
    let far: Vec<_> = [3e9, f32::INFINITY, f32::NAN].into_iter().flat_map(wild).collect();
    points.extend(far);
    let outputs = [&SKIPPED[..], &SKIPPED_IF_PLAIN, &NEVER_SKIPPED].concat();
    // What follows from a NaN in `min` or `max` is unspecified.
    let compare = |output: &&str| {
        let count = points.len() - if output.contains("1, z)") { 40 } else { 0 };
        difference(&field(output), &points[..count]).map(|found| format!("{output}: {found}"))
    };
    assert_none(outputs.iter().map(compare));
}

#[test]
fn a_param_past_its_limits_skips_nothing() {
    let tame = field("(1 + m * e / k) < 5");
    let wild = tame.with_param("k", 0.0).unwrap();
    let loaded = GPU.load(&tame).unwrap().with_param("k", 0.0).unwrap();
    let points = points();
    let [mut expected, mut found] = [(); 2].map(|()| vec![0.0; points.len()]);
    wild.sample_many(&points, &mut expected).unwrap();
    loaded.sample_many(&points, &mut found).unwrap();
    assert_eq!(are_skipped(&tame, true), [true]);
    assert_eq!(first_difference(&expected, &found, |index| format!("{:?}", points[index])), None);
}

/// Along the mortar and in the cellular search, neighbours disagree. That has misled NVIDIA's driver.
#[test]
fn threads_that_disagree_lose_no_rows() {
    let bricks = include_str!("../../../../bench/workloads/bricks.noise");
    let edges = bricks.replace("cellular(70 * p,", "cellular(70 * p, result=\"edge\",");
    assert_ne!(bricks, edges);
    let grid = Grid::new([160, 24], 1.0 / 1024.0);
    let points = Vec::from_iter(
        (0..grid.len()).map(|at| [at % 160, at / 160].map(|index| index as f32 / 1024.0)),
    );
    for recipe in [bricks, &edges] {
        let field = Field::parse(recipe).unwrap();
        let (loaded, expected) = (GPU.load(&field).unwrap(), on_cpu(&field, &grid));
        let [mut on_grid, mut at_points] = [(); 2].map(|()| vec![0.0; expected.len()]);
        loaded.sample_many(&points, &mut at_points).unwrap();
        assert!(bits(&at_points) == expected);
        loaded.fill(&grid, &mut on_grid).unwrap();
        assert!(bits(&on_grid) == expected);
    }
}

#[rustfmt::skip]
const MASKS: &[&str] = &[
    "x < N", "y >= N", "smoothstep(N, 1.5, y)", "clamp(x + y, 0, 1)", "max(N - z, 0)", "min(y, -0)", "-(x > N)",
    "1 - smoothstep(0, 0.1, n)", "(z < 1) * (y < N)", "smoothstep(0, 0.3, value(x, y, seed=S))",
];

#[rustfmt::skip]
const LEAVES: &[&str] = &[
    "value(x, y, seed=S)", "abs(value(x, y, seed=S))", "value(x, y, seed=S) - 2", "n", "N",
    "fbm(value(x, y, seed=S), octaves=2)", "0 * value(x, y, seed=S)",
];

/// Only comparisons read a NaN or an infinity, since a GPU's `min` and `max` may treat NaN as they like.
#[rustfmt::skip]
const EXPRESSIONS: &[&str] = &[
    "M * E", "E * M", "M * E + E", "E - M * E", "1 + M * E", "abs(M * E) - M * E", "mix(E, E, M)", "select(M, E, E)",
    "select(E < 0, E, N)", "max(M * E, N)", "min(N, M * E)", "-E", "(M * E) ** 2", "1 / (M * E) < 0",
    "M * sqrt(E) < 9", "M * (1 / E) < 9", "value(M * E, y, seed=S)",
];

/// One of `forms`, with a mask for each `M`, an expression for `E`, a number for `N` and a seed for `S`.
fn fill(random: &mut Random, forms: &[&str], depth: u32) -> String {
    let parts = random.pick(forms).chars().map(|symbol| match symbol {
        'M' => format!("({})", fill(random, MASKS, depth)),
        'E' if depth == 0 => format!("({})", fill(random, LEAVES, 0)),
        'E' => format!("({})", fill(random, EXPRESSIONS, depth - 1)),
        'N' => random.pick(&["0", "(-0)", "1", "(-1)", "0.5"]).to_owned(),
        'S' => random.below(1000).to_string(),
        other => other.to_string(),
    });
    parts.collect()
}

/// `NOISEFIELD_GPU_CASES` says how many, or which.
#[test]
fn random_masks_keep_the_bits() {
    let (points, mut skipped) = (points(), 0);
    assert_none(numbers("NOISEFIELD_GPU_CASES", 24).map(|number| {
        let outputs = [
            "vec(E, E + 2)",
            "h = E + 0 * x; vec(h, diff(h, x))",
            "h = 3 + E * y; vec(h, abs(diff(h, y)))",
        ];
        let recipe = "n = value(x, y); ".to_owned() + &fill(&mut Random(number), &outputs, 2);
        let field = Field::parse(&recipe).unwrap();
        skipped += are_skipped(&field, true).iter().filter(|&&is_skipped| is_skipped).count();
        difference(&field, &points).map(|found| format!("{number}, {recipe}: {found}"))
    }));
    assert!(skipped > 0);
}
