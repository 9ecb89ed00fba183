//! `fastnoiselite` and `fastnoiselite_warp` have the bits of that library.
//!
//! Its Rust port is the oracle. That differs from the C++ header in 3D OpenSimplex2 and its warps, so
//! for those `fastnoiselite.tsv` has digests of the header's values.

use std::fmt::Display;

use fastnoise_lite::*;
use noisefield::{Accepts, Backend, Field, Grid, build, function};
use noisefield_testkit::corpus::{self, digest};
use noisefield_testkit::fastnoiselite::{calls, numbers};
use noisefield_testkit::random::Random;

use crate::support::*;

const SEED: u32 = 1337;

/// The frozen corpus's points, and then all with these coordinates, x changing fastest.
fn points() -> Vec<[f32; 4]> {
    const MARKS: [f32; 11] =
        [-700_001.0, -3.0, -1.0, -0.499_999_97, -1e-10, -0.0, 0.499_999_97, 0.5, 1.0, 1.5, 3.0];
    let frozen = corpus::points().into_iter().map(|point| point.map(|each| each as f32));
    let regular = (0..1331).map(|index| [1, 11, 121, 1331].map(|place| MARKS[index / place % 11]));
    frozen.chain(regular).collect()
}

fn words(function_name: &str, option: &str) -> &'static [&'static str] {
    let options = function(function_name).unwrap().options;
    match options.iter().find(|each| each.name == option).unwrap().accepts {
        Accepts::Word(words) => words,
        _ => panic!("{option} takes no word"),
    }
}

/// Every combination of the words that matter, with round numbers and odd ones in turn.
fn combinations(name: &str, odd: &str) -> Vec<String> {
    let mut all = vec![format!("{name}(x, y"), format!("{name}(x, y, z")];
    for (option, needs) in [
        ("type", ""),
        ("rotation", ", z"),
        ("distance", "cellular"),
        ("result", "cellular"),
        ("fractal", ""),
    ] {
        let with_words = |call: String| match call.contains(needs) {
            true => words(name, option)
                .iter()
                .map(|word| format!("{call}, {option}=\"{word}\""))
                .collect(),
            false => vec![call],
        };
        all = all.into_iter().flat_map(with_words).collect();
    }
    let with_numbers = |(index, call): (usize, &String)| {
        let both = [format!("{call}, frequency=1)"), format!("{call}, {odd})")];
        // There are so many of these that one of the two will do.
        let skipped = call.contains("cellular").then_some((index + index / 4) % 2);
        both.into_iter().enumerate().filter(move |(turn, _)| Some(*turn) != skipped)
    };
    all.iter().enumerate().flat_map(with_numbers).map(|(_, call)| call).collect()
}

/// The Rust port, set up as `call` says.
fn port(call: &str) -> FastNoiseLite {
    let mut port = FastNoiseLite::with_seed(SEED as i32);
    for (name, value) in call.trim_end_matches(')').split(", ").filter_map(|it| it.split_once('='))
    {
        let (word, number) = (value.trim_matches('"'), value.parse::<f32>().ok());
        match name {
            "type" if call.contains("_warp") => port.set_domain_warp_type(Some(match word {
                "opensimplex2" => DomainWarpType::OpenSimplex2,
                "opensimplex2-reduced" => DomainWarpType::OpenSimplex2Reduced,
                _ => DomainWarpType::BasicGrid,
            })),
            "type" => port.set_noise_type(Some(match word {
                "opensimplex2" => NoiseType::OpenSimplex2,
                "opensimplex2s" => NoiseType::OpenSimplex2S,
                "cellular" => NoiseType::Cellular,
                "perlin" => NoiseType::Perlin,
                "value-cubic" => NoiseType::ValueCubic,
                _ => NoiseType::Value,
            })),
            "fractal" => port.set_fractal_type(Some(match word {
                "fbm" => FractalType::FBm,
                "ridged" => FractalType::Ridged,
                "ping-pong" => FractalType::PingPong,
                "progressive" => FractalType::DomainWarpProgressive,
                "independent" => FractalType::DomainWarpIndependent,
                _ => FractalType::None,
            })),
            "distance" => port.set_cellular_distance_function(Some(match word {
                "euclidean" => CellularDistanceFunction::Euclidean,
                "euclidean-squared" => CellularDistanceFunction::EuclideanSq,
                "manhattan" => CellularDistanceFunction::Manhattan,
                _ => CellularDistanceFunction::Hybrid,
            })),
            "result" => port.set_cellular_return_type(Some(match word {
                "cell-value" => CellularReturnType::CellValue,
                "distance" => CellularReturnType::Distance,
                "distance2" => CellularReturnType::Distance2,
                "distance2-add" => CellularReturnType::Distance2Add,
                "distance2-sub" => CellularReturnType::Distance2Sub,
                "distance2-mul" => CellularReturnType::Distance2Mul,
                _ => CellularReturnType::Distance2Div,
            })),
            "rotation" => port.set_rotation_type_3d(Some(match word {
                "xy" => RotationType3D::ImproveXYPlanes,
                "xz" => RotationType3D::ImproveXZPlanes,
                _ => RotationType3D::None,
            })),
            "seed" => port.set_seed(Some(value.parse::<i32>().unwrap().wrapping_add(SEED as i32))),
            "octaves" => port.set_fractal_octaves(value.parse().ok()),
            "frequency" => port.set_frequency(number),
            "lacunarity" => port.set_fractal_lacunarity(number),
            "gain" => port.set_fractal_gain(number),
            "weighted_strength" => port.set_fractal_weighted_strength(number),
            "ping_pong_strength" => port.set_fractal_ping_pong_strength(number),
            "jitter" => port.set_cellular_jitter(number),
            "amplitude" => port.set_domain_warp_amp(number),
            _ => panic!("the port lacks {name}"),
        }
    }
    port
}

fn assert_has_the_library_bits(call: &str, points: &[[f32; 4]]) {
    let (is_warp, is_3d) = (call.contains("_warp"), call.contains(", z"));
    let is_simplex = !call.contains("type=") || call.contains("2\"") && !call.contains("cellular");
    let field = parse(call).with_seed(SEED);
    if is_3d && (is_simplex || call.contains("reduced")) {
        let line = format!("{}\t{call}", digest(&sample_all(&field, points)));
        return assert!(include_str!("fastnoiselite.tsv").lines().any(|it| it == line), "{line}");
    }
    // In 2D, the later points repeat the earlier ones.
    let (port, points) = (port(call), &points[..if is_3d { points.len() } else { 128 + 121 }]);
    let at = |&[x, y, z, _]: &[f32; 4]| match (is_warp, is_3d) {
        (false, false) => vec![port.get_noise_2d(x, y)],
        (false, true) => vec![port.get_noise_3d(x, y, z)],
        (true, false) => <[f32; 2]>::from(port.domain_warp_2d(x, y)).into(),
        (true, true) => <[f32; 3]>::from(port.domain_warp_3d(x, y, z)).into(),
    };
    let expected: Vec<_> = points.iter().flat_map(at).collect();
    assert_same_bits(&sample_all(&field, points), &expected, |index| {
        format!("{:?}", points[index / field.channels()])
    });
}

#[test]
fn every_combination_of_words_has_the_bits_of_the_library() {
    let shared = "frequency=0.0371, octaves=4, lacunarity=2.17, gain=-0.6, seed=2147482310";
    let own = "weighted_strength=0.7, ping_pong_strength=-1.3, jitter=1.6";
    let noises = combinations("fastnoiselite", &format!("{shared}, {own}"));
    let warps = combinations("fastnoiselite_warp", &format!("{shared}, amplitude=30"));
    assert_eq!([noises.len(), warps.len()], [(28 + 2 * 5) * 4 * 4, 2 * 3 * 3 * 4]);
    let points = points();
    check_each(noises.into_iter().chain(warps), |_, call| {
        assert_has_the_library_bits(call, &points)
    });
}

#[test]
fn the_defaults_and_the_frozen_rows_have_them_too() {
    let (rows, points) = (corpus::rows(), points());
    check_each(calls(), |_, call| {
        assert_has_the_library_bits(call, &points);
        assert!(rows.iter().any(|row| row.recipe == *call), "no row has it");
    });
    let defaults = ["fastnoiselite(x, y)", "fastnoiselite_warp(x, y)"];
    check_each(defaults, |_, call| assert_has_the_library_bits(call, &points));
}

/// From 2²³ on, its rounding takes every odd number to an even one.
#[test]
fn so_do_the_last_cells_that_f32_tells_apart() {
    let marks = [-16_777_215.0, -8_388_609.0, 0.3, 8_388_607.5, 8_388_609.0, 16_777_213.0];
    let points = (0..249).map(|index| [1, 6, 36, 216].map(|place| marks[index / place % 6]));
    let points: Vec<_> = points.collect();
    check_each(["cellular", "perlin", "value", "value-cubic"], |_, kind| {
        for inputs in ["x, y", "x, y, z"] {
            let call = format!("fastnoiselite({inputs}, type=\"{kind}\", frequency=1)");
            assert_has_the_library_bits(&call, &points);
        }
    });
}

/// Lowering takes short cuts for a literal lacunarity of 2 and a literal weighting of 0.
#[test]
fn params_have_the_bits_of_literals() {
    check_each(["fbm", "ridged", "ping-pong"], |_, fractal| {
        let call = |options| format!("fastnoiselite(x, y, fractal=\"{fractal}\"{options})");
        let live = call(", lacunarity=l, weighted_strength=w, octaves=n");
        let live = parse(format!("param l = 2; param w = 0; param n = 3; {live}"));
        let [found, expected] = [live, parse(call(""))].map(|field| sample_all(&field, &points()));
        assert_same_bits(&found, &expected, |index| index.to_string());
    });
}

#[test]
fn slopes_and_curvatures_are_the_differences_of_the_values() {
    const STEP: f64 = 1.0 / 2048.0;
    let by_jitter = r#"fastnoiselite(x, y, type="cellular", frequency=1, jitter=z)"#.to_owned();
    check_each(numbers().into_iter().chain([by_jitter]), |seed, call| {
        let field = parse(format!("f = {call}; vec(f, diff(f, x))"));
        let points = Random(seed).points(200, 2.0);
        for (axis, input) in ["x", "y", "z"].into_iter().enumerate() {
            let slopes = field.derive(&format!("diff(output, {input})")).unwrap();
            let slopes = sample_all(&slopes, &points);
            let [above, below] = [STEP, -STEP].map(|step| {
                let moved = points.iter().map(|point| {
                    std::array::from_fn(|a| {
                        f64::from(point[a]) + if a == axis { step } else { 0.0 }
                    })
                });
                sample_all(&field, &moved.collect::<Vec<[f64; 4]>>())
            });
            let misses = |&index: &usize| {
                let difference = (above[index] - below[index]) / (2.0 * STEP) as f32;
                (difference - slopes[index]).abs() > 0.01 * (0.3 + slopes[index].abs())
            };
            // A few differences straddle a crease or a jump.
            let missed = (0..slopes.len()).filter(misses).count();
            assert!(missed <= 8, "{missed} differ along {input}");
        }
    });
}

#[test]
fn one_octave_comes_near_both_ends_of_its_bounds() {
    let kinds = ["opensimplex2", "opensimplex2s", "perlin", "value-cubic", "value"];
    check_each(kinds, |seed, kind| {
        for inputs in ["x, y", "x, y, z"] {
            let field = parse(format!("fastnoiselite({inputs}, type=\"{kind}\", frequency=1)"));
            let (low, high) = field.bounds([-999.0..=999.0, -999.0..=999.0, -999.0..=999.0]);
            let values = sample_all(&field, &Random(seed).points(100_000, 999.0));
            assert!(-1.001 < low && high < 1.001, "{low} to {high}");
            assert!(values.iter().all(|value| (low..=high).contains(value)));
            // Its cubic noise is scaled for a worst case of 64 values, which chance never nears.
            let near = if *kind == "value-cubic" { 0.35 } else { 0.6 };
            assert!(values.iter().any(|&it| it < -near) && values.iter().any(|&it| it > near));
        }
    });
}

#[test]
fn huge_arguments_stay_in_bounds_and_others_give_nan() {
    let sizes = [-1e30, -3e9, -16_777_218.0, 0.3, 16_777_218.0, 2_147_483_648.0, 1e30f32];
    let huge: Vec<_> =
        (0..343).map(|i| [1, 7, 49, 343].map(|place| sizes[i / place % 7])).collect();
    let bad = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
    let bad = bad.map(|bad| [[bad, 0.3, 0.3, 0.0], [0.3, bad, 0.3, 0.0]]).concat();
    check_each(numbers(), |_, call| {
        for field in [parse(call), parse(format!("precision double; {call}"))] {
            let (low, high) = field.bounds([-2e30..=2e30, -2e30..=2e30, -2e30..=2e30]);
            assert!(sample_all(&field, &huge).iter().all(|value| (low..=high).contains(value)));
            assert!(sample_all(&field, &bad).iter().all(|value| value.is_nan()));
        }
    });
}

#[test]
fn double_precision_gives_the_same_noise_and_stays_smooth_far_away() {
    check_each(calls(), |seed, call| {
        let points = Random(seed).points(100, 3.0);
        let [single, double] = ["", "precision double; "]
            .map(|precision| sample_all(&parse(format!("{precision}{call}")), &points));
        assert!(single.iter().zip(double).all(|(a, b)| (a - b).abs() < 1e-4));
    });
    let warped = r#"fastnoiselite_warp(x, y, amplitude=9, fractal="progressive")"#;
    let field = parse(format!("precision double; fastnoiselite({warped}, fractal=\"fbm\")"));
    let values = fill(&field, &Grid::new([4000], 0.05).origin([1e10, -1e10]));
    assert!(values.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.02));
    assert!(spread(&values).1 > 0.1);
}

fn assert_refused(recipe: impl Display, reason: &str) {
    let error = Field::parse(&recipe.to_string()).unwrap_err().to_string();
    assert!(error.contains(reason), "{error}");
}

#[test]
fn what_it_cannot_do_is_refused_by_name() {
    for name in ["fastnoiselite", "fastnoiselite_warp"] {
        assert_refused(format!("tile({name}(x, y), x=400)"), &format!("cannot tile `{name}`"));
        assert_refused(format!("{name}(x)"), "2 or 3 coordinates");
        assert_refused(format!("{name}(x, y, octaves=2.5)"), "a whole number");
        assert_refused(format!("{name}(x, y, octaves=0)"), "at least 1");
        assert_refused(format!("{name}(x, y, octaves=33)"), "32 octaves");
        assert_refused(format!("{name}(x, y, type=\"simplex\")"), "\"opensimplex2\"");
        // What does not move along the tile, or repeats by itself, is no obstacle.
        parse(format!("tile({name}(y, perlin(x)), x=4)"));
    }
}

#[test]
fn the_builder_has_both() {
    use build::{fastnoiselite, fastnoiselite_warp, x, y};

    let built = fastnoiselite([fastnoiselite_warp([x(), y()]).option("amplitude", 30)]);
    let built = Field::new(built.option("type", "perlin").frequency(0.5)).unwrap();
    let recipe =
        r#"fastnoiselite(fastnoiselite_warp(x, y, amplitude=30), type="perlin", frequency=0.5)"#;
    let expected = parse(recipe).with_backend(Backend::Scalar).unwrap();
    assert_eq!(sample_all(&built, &points()), sample_all(&expected, &points()));
}
