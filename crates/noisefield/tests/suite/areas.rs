//! The functions of an area, as parts of a recipe. `raster/tests.rs` has the algorithms themselves.

use std::f64::consts::PI;

use noisefield::build::{self, x, y};
use noisefield::{ErrorKind, Field, Grid, Language, ShaderOptions, Template};

use crate::support::*;

const AREA: &str = "area x=-4..4, y=2..8, size=129";

fn over_area(recipe: &str) -> Field {
    parse(format!("{AREA}; {recipe}"))
}

/// How often `prepare` reports, which is never if it has nothing to do.
fn reports(field: &Field) -> usize {
    let mut count = 0;
    field.prepare(|_| (count += 1, true).1).unwrap();
    count
}

#[test]
fn results_are_in_the_fields_units_and_places() {
    let (bowl, gain) = ("length(vec(x - 1, y - 5))", (-(0.3f64 * 2.0).powi(2) / 2.0).exp());
    type Expected<'a> = &'a dyn Fn(f64, f64) -> f64;
    let cases: [(String, Expected, f64); 6] = [
        ("blur(sin(2 * x) + y, 0.3)".into(), &|x, y| gain * (2.0 * x).sin() + y, 1e-3),
        (
            "diff(blur(sin(2 * x), 0.3, size=257), x)".into(),
            &|x, _| gain * 2.0 * (2.0 * x).cos(),
            3e-3,
        ),
        (format!("distance_to(1.5 - {bowl})"), &|x, y| (x - 1.0).hypot(y - 5.0) - 1.5, 0.04),
        (format!("lakes({bowl})"), &|x, y| (x - 1.0).hypot(y - 5.0).max(3.0), 1e-5),
        // Each column of cells drains by itself.
        ("flow(y, rain=3)".into(), &|_, y| 3.0 * (8.0 - y) / 16.0, 0.013),
        // A plane that rises at 45° hides a lune: a quarter of the sky.
        ("occlusion(x, radius=1)".into(), &|_, _| 0.75, 5e-3),
    ];
    for (recipe, expected, tolerance) in cases {
        let field = over_area(&recipe);
        for [x, y] in [[-2.3, 4.1], [0.51, 5.77], [1.9, 3.6], [2.0, 6.0]] {
            let error = (f64::from(field.sample([x, y])) - expected(x, y)).abs();
            assert!(error < tolerance, "{recipe} is off by {error} at {x}, {y}");
        }
    }
    let edge = over_area("blur(x + y, 0)");
    assert_eq!([[-90.0, 3.0], [4.0, 1e9]].map(|point| edge.sample(point)), [-1.0, 12.0]);
}

#[test]
fn lakes_and_erosion_leave_the_rest_of_the_ground_alone() {
    let recipe =
        "h = fbm(perlin(x, y)); water = lakes(h); same = erode(h, strength=0); cut = erode(h)";
    let field = over_area(recipe).outputs(["h", "water", "same", "cut"]).unwrap();
    let values = fill(&field, &Grid::new([150, 150], 0.061).origin([-4.5, 0.5]));
    let samples = values.as_chunks::<4>().0;
    let share = |test: fn(&[f32; 4]) -> bool| {
        samples.iter().filter(|it| test(it)).count() as f64 / samples.len() as f64
    };
    assert_eq!(share(|[h, water, same, _]| water >= h && same == h), 1.0);
    assert!((0.05..0.5).contains(&share(|[h, water, ..]| water > h)));
    assert!(share(|[h, .., cut]| cut != h) > 0.5);
    assert!(samples[..150 * 24].iter().all(|[h, water, ..]| h == water), "outside the area");
}

#[test]
fn a_blurred_mask_stays_within_0_and_1() {
    let field = over_area("blur(perlin(x, y) > 0, 0.04)");
    let values = fill(&field, &Grid::new([300, 200], 0.023).origin([-4.0, 2.0]));
    assert!(values.iter().all(|value| (0.0..=1.0).contains(value)));
    assert_eq!(field.default_range(), (0.0, 1.0));
}

fn share_below(field: &Field, grid: &Grid, level: f32) -> f64 {
    fill(field, grid).iter().filter(|&&value| value < level).count() as f64 / grid.len() as f64
}

#[test]
fn quantiles_hold_on_an_area_and_on_endless_noise() {
    let finer = Grid::new([400, 300], 0.02).origin([-4.0, 2.0]);
    let ground = "h = fbm(perlin(x, y)) + exp(x / 3)";
    for share in [0.02, 0.35, 0.9] {
        let field = over_area(&format!("{ground}; h - quantile(h, {share})"));
        assert!((share_below(&field, &finer, 0.0) - share).abs() < 0.005);
        let field = over_area(&format!("{ground}; uniform(h)"));
        assert!((share_below(&field, &finer, share as f32) - share).abs() < 0.005);
    }
    let tiled = over_area("h = perlin(x / 3, y / 2.3); h - quantile(h, 0.35)");
    let tiled = tiled.tiled([8.0, 6.0, 0.0, 0.0]).unwrap();
    assert!((share_below(&tiled, &finer, 0.0) - 0.35).abs() < 0.005);
    for feature in [0.01, 1.0, 10_000.0] {
        let noise = format!("h = fbm(perlin(x / {feature}, y / {feature}), octaves=3)");
        let grid = Grid::new([300, 300], 0.73 * feature);
        let field = parse(format!("{noise}; h - quantile(h, 0.35)")).with_seed(3);
        assert!((share_below(&field, &grid, 0.0) - 0.35).abs() < 0.01, "{feature}");
    }
    let level = parse("quantile(sin(1e4 * value(x, z, t)), 0.75)").sample([0.0]);
    assert!((f64::from(level) - (PI / 4.0).sin()).abs() < 0.01, "{level}");
}

#[test]
fn transforms_act_on_the_read_and_reseed_on_the_raster() {
    let same = |a: &str, b: &str| {
        let grid = Grid::new([40, 30], 0.21).origin([-4.0, 2.0]);
        let [a, b] = [a, b].map(|recipe| fill(&over_area(recipe), &grid));
        a == b
    };
    assert!(same("reseed(blur(perlin(x, y), 0.2), 3)", "blur(reseed(perlin(x, y), 3), 0.2)"));
    assert!(!same("reseed(erode(x * y), 3)", "erode(x * y)"));
    assert!(same(
        "fbm(value(x, y) * lakes(perlin(x, y)))",
        "fbm(value(x, y) * hold(lakes(perlin(x, y))))"
    ));
    let (plain, moved) =
        (over_area("flow(perlin(x, y))"), over_area("at(flow(perlin(x, y)), x=y - 4, y=x)"));
    assert_eq!(moved.sample([3.3, 5.5]), plain.sample([1.5, 3.3]));
    let built =
        Field::new(build::blur(x() * y(), 0.5).size(65).in_area(-4.0..=4.0, 2.0..=8.0, 129));
    assert_eq!(
        built.unwrap().sample([3.9, 2.2]),
        over_area("blur(x * y, 0.5, size=65)").sample([3.9, 2.2])
    );
}

#[test]
fn under_a_tile_of_the_area_the_lattice_wraps() {
    let calls = ["blur(h, 0.4)", "distance_to(h)", "erode(blur(h, 0.1), sea=quantile(h, 0.3))"];
    // The second's side along y is no whole number of cells.
    for (area, depth) in [(AREA, 6.0), ("area x=0..8, y=0..5, size=60", 5.0)] {
        check_each(calls, |_, call| {
            let field = parse(format!("{area}; h = perlin(x, y); tile({call}, x=8, y={depth})"));
            // Across both the tile's edge and the area's.
            let (along_x, along_y) = ([1e-3, 0.0], [0.0, 1e-3]);
            for (steps, origin) in [(along_x, [-4.5, 3.3]), (along_y, [1.7, -2.5])] {
                let size = steps.map(|step| if step > 0.0 { 5000 } else { 1 });
                let line = fill(&field, &Grid::new(size, 0.0).steps(steps).origin(origin));
                assert!(line.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 6e-3));
            }
            assert_eq!(field.sample([1.25, 3.5]), field.sample([9.25, 3.5 - depth]));
        });
    }
    // A wave that fits the tile is damped alike at the edge and in the middle.
    let wave = over_area("tile(blur(cos(pi * x / 2), 0.5), x=8)");
    assert!((wave.sample([-4.0, 3.0]) - wave.sample([0.0, 3.0])).abs() < 1e-5);

    let dry = over_area("tile(lakes(perlin(x, y), sea=-5), x=8, y=6)");
    let error = dry.fill(&Grid::new([1], 1.0), &mut [0.0]).unwrap_err();
    assert!(error.to_string().contains("below `sea`") && dry.sample([0.0]).is_nan());
}

#[test]
fn a_raster_is_computed_once_and_again_when_its_inputs_change() {
    let recipe = "param k = 1.0625; param gain = 1; h = erode(warp(perlin(k * x, y))); wet = flow(h); gain * wet";
    let field = over_area(recipe);
    assert_eq!(field.params().iter().map(|it| it.shapes_code).collect::<Vec<_>>(), [true, false]);
    assert!(reports(&field) > 10);
    for same in [
        field.with_param("gain", 2.0).unwrap(),
        field.outputs(["h"]).unwrap().derive("normal(output)").unwrap(),
        over_area("other = at(value(x), x=y); other + flow(erode(warp(perlin(1.0625 * x, y))))"),
        field.with_seed(1).with_seed(0),
    ] {
        assert_eq!(reports(&same), 0, "{same:?}");
    }
    for other in [field.with_seed(1), field.with_param("k", 1.125).unwrap()] {
        assert!(reports(&other) > 10 && other.sample([0.3, 4.0]) != field.sample([0.3, 4.0]));
    }
    let unseeded = over_area("blur(x * y * y, 0.25)");
    assert!(reports(&unseeded) > 0 && reports(&unseeded.with_seed(9)) == 0);
}

#[test]
fn work_reports_rising_shares_stops_when_asked_and_is_shared_by_threads() {
    let field = over_area("lakes(erode(perlin(x, y, seed=19)))");
    let mut shares = Vec::new();
    let stopped = field.prepare(|share| (shares.push(share), share < 0.6).1).unwrap_err();
    assert_eq!(stopped.kind(), ErrorKind::Cancelled);
    assert!(shares.is_sorted() && shares[0] == 0.0 && shares.last() < Some(&0.75), "{shares:?}");

    let fresh = over_area("erode(perlin(x, y, seed=20))");
    let workers = std::thread::scope(|scope| {
        let threads = [(); 4].map(|()| scope.spawn(|| reports(&fresh)));
        threads.map(|thread| thread.join().unwrap())
    });
    assert_eq!(workers.iter().filter(|&&count| count > 0).count(), 1);
    let grid = Grid::new([300, 300], 0.03);
    let mut values = vec![0.0; grid.len()];
    field.par_fill(&grid, &mut values).unwrap();
    assert_same_bits(&values, &fill(&field, &grid), |_| "threads".into());
}

#[test]
fn inspect_measures_stages_that_the_output_does_not_use() {
    let field = over_area("spare = occlusion(perlin(x, y, seed=21)); blur(perlin(x, y), 0.1)");
    let report = field.inspect(&field.area().unwrap()).unwrap();
    for stage in &report.stages {
        assert!(
            stage.not_finite == 0 && stage.bounds.0 <= stage.min && stage.max <= stage.bounds.1
        );
    }
    assert_eq!(report.warnings, []);
}

#[test]
fn a_shader_builds_in_its_seed_and_quantiles() {
    let field = parse("param k = 2; h = perlin(k * x, y); h - quantile(h, 0.3)").with_seed(77);
    let source = field.shader(&ShaderOptions::for_host(Template::Godot)).unwrap();
    assert!(source.contains("of seed 77") && source.contains("made for k = 2"), "{source}");
    assert!(!source.contains("quantiles["), "{source}");
    let field = over_area("blur(x, 1)");
    assert!(!field.shader(&ShaderOptions::new(Language::Hlsl)).unwrap().contains("of seed"));
    let refusal = field.shader(&ShaderOptions::for_host(Template::Shadertoy)).unwrap_err();
    assert!(refusal.to_string().contains("no textures"));
}

#[test]
fn what_is_wrong_is_named() {
    let chain = (1..=101).map(|n| format!("a{n} = blur(a{}, 1)\n", n - 1)).collect::<String>();
    let cases = [
        ("blur(x, 1)", "needs an `area`"),
        ("quantile(x + perlin(x, y), 0.5)", "needs an `area`"),
        ("a = uniform(value(x)); AREA; a", "comes after"),
        ("AREA; AREA; x", "already has"),
        ("AREA", "no output"),
        ("area x=0..1; x", "`x` and `y`"),
        ("area x=1..0, y=0..1; x", "low to high"),
        ("area x=0..y, y=0..1; x", "finite numbers"),
        ("area x=0..1, y=0..1, z=0..1; x", "no `z`"),
        ("area x=0..1, y=0..1, size=2.5; x", "whole number"),
        ("area x=0..1, y=0..1, size=8194; x", "limit of 8193"),
        ("AREA; blur(x, 1, size=1e9)", "limit of 8193"),
        ("AREA; erode(perlin(x, y, z))", "uses `z`"),
        ("AREA; flow(x, rain=t)", "uses `t`"),
        ("AREA; blur(x, -1)", "0 or more"),
        ("AREA; lakes(x, sea=y)", "same everywhere"),
        ("AREA; quantile(x, 35)", "from 0 to 1"),
        ("AREA; tile(blur(value(x), 1), x=16)", "whole area"),
        ("AREA; tile(flow(value(x, y)), x=8, y=6)", "no edge"),
        (&format!("AREA; a0 = x; {chain}"), "limit of 100"),
    ];
    for (recipe, cause) in cases {
        let error = Field::parse(&recipe.replace("AREA", AREA)).unwrap_err();
        assert!(
            error.to_string().contains(cause) && error.span().is_some() != (recipe == "AREA"),
            "{error}"
        );
    }
}

#[test]
fn only_a_blur_takes_a_colour() {
    assert_eq!(over_area("blur(rgb(x, y, 0), 1)").channels(), 3);
    for name in ["erode", "lakes", "flow", "distance_to", "occlusion"] {
        let error =
            Field::parse(&format!("area x=0..8, y=0..8; {name}(rgb(x, y, 0))")).unwrap_err();
        assert!(error.help().unwrap().contains("pick a channel"), "{error}");
    }
}
