//! `Field::inspect`: its measures, and that it blames the right stage and no other.

use noisefield::{Field, Grid, presets};
use noisefield_testkit::random::any_recipe;

use crate::support::{check_each, fill, parse, spread};

/// The usual eight units.
fn picture(side: usize) -> Grid {
    Grid::new([side; 2], 8.0 / side as f64)
}

fn warnings(field: &Field, grid: &Grid) -> Vec<String> {
    field.inspect(grid).unwrap().warnings.iter().map(ToString::to_string).collect()
}

#[test]
fn measures_are_those_of_each_stage_filled_alone() {
    let field =
        parse("p = vec(x, 1000 + y); n = fbm(perlin(p), octaves=2); unused = at(n, x=z); n ** 2");
    // More than one window, with odd sides.
    let grid = Grid::new([301, 257, 3], 0.03).start([-100, 7, 1]);
    let report = field.with_seed(5).inspect(&grid).unwrap();
    assert_eq!(
        Vec::from_iter(report.stages.iter().map(|stage| &stage.name)),
        ["p", "n", "unused", "output"]
    );
    for stage in report.stages {
        let alone = field.with_seed(5).outputs([&stage.name]).unwrap();
        let values = fill(&alone, &grid);
        let (mean, std) = spread(&values);
        let extremes =
            [f32::min, f32::max].map(|pick| values.iter().copied().reduce(pick).unwrap());
        assert_eq!(([stage.min, stage.max], stage.bounds), (extremes, alone.bounds(grid.region())));
        assert!((stage.mean - mean).abs() < 1e-7 && (stage.std - std).abs() < 1e-7, "{stage:?}");
        let middle = f64::midpoint(stage.min.into(), stage.max.into());
        let lower_half = values.iter().filter(|&&value| f64::from(value) < middle).count() as u64;
        assert_eq!(stage.histogram.iter().sum::<u64>(), values.len() as u64);
        assert_eq!(stage.histogram[..16].iter().sum::<u64>(), lower_half);
    }
}

#[test]
fn each_fault_is_named_at_its_stage() {
    // The stage at fault is `bad`.
    let faults = [
        (
            "bad = fbm(perlin(x, y), persistence=0.95); smoothstep(0, 1, 0.5 + 0.5 * bad)",
            "average out",
        ),
        (
            "bad = fbm(perlin(x, y), persistence=1, octaves=5); mix(\"#224488\", \"#ffffff\", 0.5 + 0.5 * bad)",
            "average out",
        ),
        ("u = 300.7 * x; bad = perlin(u, 300.7 * y); 0.5 + 0.5 * bad", "sampling rate"),
        ("precision double; bad = fbm(simplex(90 * x, y)); abs(bad)", "sampling rate"),
        ("n = value(x, y); bad = at(n, x=100 * x, y=100 * y); -bad", "sampling rate"),
        ("bad = fract(43758.5453 * sin(1.6 * x + 9.8 * y))", "sampling rate"),
        ("n = perlin(x, y); bad = smoothstep(-10, 10, n); 1 - bad", "spans -10 to 10"),
        ("n = fbm(perlin(x, y)); bad = remap(n, -100, 100, 0, 1)", "far wider"),
        ("n = perlin(x, y); bad = ramp(n, 0, \"#000000\", 255, \"#ffffff\")", "spans 0 to 255"),
        ("n = perlin(x, y); bad = n / 255; bad + 0.5", "far wider"),
        ("n = perlin(x, y) + 5; bad = clamp(n, 0, 1); bad / 2", "swallows"),
        ("n = perlin(x, y); bad = smoothstep(2, 3, n); bad * simplex(x, y)", "swallows"),
        ("n = fbm(perlin(x, y)); bad = step(0.9, n)", "swallows"),
        ("n = 100 + perlin(x, y); bad = ramp(n, -1, \"#000000\", 1, \"#ffffff\")", "swallows"),
        ("bad = perlin(32 * x, 32 * y); 0.5 + 0.5 * bad", "always zero"),
        ("bad = fbm(perlin(32 * x, 32 * y))", "always zero"),
        ("bad = perlin(floor(x), floor(y)); bad + simplex(x, y)", "always zero"),
        ("bad = perlin(x / 1000, y / 1000); smoothstep(-1, 1, bad)", "of a cell"),
        ("n = perlin(x, y); bad = sqrt(n); 1 - bad", "NaN"),
        ("bad = perlin(z + 0.5, t)", "does not depend"),
    ];
    for (recipe, cause) in faults {
        let warnings = parse(recipe).inspect(&picture(256)).unwrap().warnings;
        let [warning] = &warnings[..] else { panic!("{recipe}: {warnings:?}") };
        assert!(
            warning.message().starts_with("`bad` ") && warning.message().contains(cause),
            "{recipe}: {warning}"
        );
        assert_eq!(&recipe[warning.span().unwrap()], "bad");
    }
}

#[test]
fn healthy_recipes_get_no_warning() {
    let recipes = [
        "perlin(x, y)",
        "x",
        "white(x, y)",
        "cubic(x, y, z, t)",
        "fbm(perlin(x, y), octaves=14)",
        "fbm(perlin(x, y), octaves=8, persistence=0.7)",
        "fbm(perlin(x, y), persistence=0.95, normalize=\"variance\")",
        "n = fbm(perlin(x, y), persistence=0.95); smoothstep(-0.1, 0.1, n)",
        "smoothstep(0, 1, 0.5 + 0.25 * fbm(perlin(x, y), octaves=8, normalize=\"none\", decorrelate=false))",
        "0.5 + 0.5 * fbm(perlin(0.375 * x, 0.375 * y))",
        "800 + 300 * ridged(simplex(x, y))",
        "clamp(perlin(x, y), -5, 5)",
        "perlin(x, y) > 0.7",
        "perlin(x, y) + 0.03 * perlin(900.3 * x, 900.3 * y)",
        "unused = perlin(32 * x, 32 * y); cellular(x, y, result=\"edge\")",
        "normal(fbm(perlin(x, y), octaves=4))",
        "perlin(x + 1000, y) + white(floor(x) + 1e6)",
    ];
    check_each(recipes, |_, recipe| assert_eq!(warnings(&parse(recipe), &picture(256)), [""; 0]));
}

#[test]
fn no_preset_but_static_gets_a_warning() {
    for preset in presets() {
        // Every fourth row of the command's default grid.
        let grid = Grid::new([1024, 256], 1.0).steps([1.0 / 128.0, 1.0 / 32.0]);
        let warnings = warnings(&parse(preset.recipe), &grid);
        assert_eq!(
            warnings.len(),
            usize::from(preset.name == "static"),
            "{}: {warnings:?}",
            preset.name
        );
    }
}

#[test]
fn a_step_that_f32_cannot_resolve_is_named_with_its_cure() {
    for (recipe, origin, is_unresolved) in [
        ("perlin(x, y)", 1e7, true),
        ("perlin(x, y)", -3e5, true),
        ("perlin(x, y)", 6e4, false),
        ("perlin(y)", 1e7, false),
        ("perlin(x / 2 + 1e6, y)", 0.0, true),
        ("precision double; perlin(x + 1e6, y)", 1e10, false),
    ] {
        let (field, grid) = (parse(recipe), Grid::new([256, 256], 0.01).origin([origin]));
        let alone =
            Vec::from_iter(field.precision_warning(&grid).map(|warning| warning.to_string()));
        assert_eq!(
            alone.iter().any(|text| text.contains("`precision double`")),
            is_unresolved,
            "{recipe} at {origin}"
        );
        assert_eq!(warnings(&field, &grid), alone);
    }
}

#[test]
fn the_fields_own_output_comes_last() {
    let field = parse("u = 2 * x; n = perlin(u, y); broken = diff(diff(n, x, x), x); n / 2");
    let edited =
        [field.outputs(["n"]), field.tiled([4.0, 4.0, 0.0, 0.0]), field.derive("3 * output")];
    for (field, stages) in edited.into_iter().map(Result::unwrap).zip([2, 3, 4]) {
        let report = field.inspect(&picture(64)).unwrap();
        let greatest = fill(&field, &picture(64)).into_iter().reduce(f32::max);
        assert_eq!(
            (report.stages.len(), report.stages.last().map(|stage| stage.max)),
            (stages, greatest)
        );
    }
}

#[test]
fn any_recipe_on_any_grid_can_be_inspected() {
    let grids =
        [Grid::new([1], 1.0), Grid::new([40], -0.3), Grid::new([1, 20, 20], 0.0), picture(24)];
    check_each((0..60).map(any_recipe), |index, recipe| {
        let grid = &grids[index as usize % grids.len()];
        let stage = parse(recipe).inspect(grid).unwrap().stages.pop().unwrap();
        assert_eq!(
            stage.histogram.iter().sum::<u64>() + stage.not_finite,
            (grid.len() * stage.channels) as u64
        );
        assert!(stage.min.is_nan() || stage.bounds.0 <= stage.min && stage.max <= stage.bounds.1);
    });
    assert!(parse("x").inspect(&Grid::new([0, 4], 1.0)).is_err());
}
