//! Under `precision double`, a field is at 10¹⁰ what it is at the origin.

use noisefield::{Field, Grid};
use noisefield_testkit::random::Random;
use noisefield_testkit::sources::{Source, sources};

use crate::model::Model;
use crate::support::*;

const FAR: f64 = 1e10;
const STEP: f64 = 1.0 / 1024.0;

fn double(recipe: impl std::fmt::Display) -> Field {
    parse(format!("precision double; {recipe}"))
}

/// Results stay `f32`, which cannot hold a centre this far out.
fn lattice_sources() -> impl Iterator<Item = &'static Source> {
    sources().iter().filter(|source| !source.is("white") && !source.is("center"))
}

#[test]
fn far_values_match_the_model() {
    check_each(
        lattice_sources().filter(|source| !source.is("sine") && !source.has_jumps()),
        |seed, source| {
            let far = |point: [f32; 4]| {
                [0, 1, 2, 3].map(|a| f64::from(point[a]) + [FAR, -FAR, 2f64.powi(31), FAR][a])
            };
            let points: Vec<_> = Random(seed).points(24, 2.0).into_iter().map(far).collect();
            let model = Model::parse(&source.to_string());
            for (point, value) in points.iter().zip(sample_all(&double(source), &points)) {
                let expected = model.at(0, *point);
                assert!(
                    (f64::from(value) - expected).abs() < 5e-5,
                    "{value}, not {expected}, at {point:?}"
                );
            }
        },
    );
}

#[test]
fn far_fields_are_as_smooth_as_near_ones() {
    // The median size of second differences, which stair-steps would swamp or zero.
    let roughness = |field: &Field, origin: f64| {
        let grid =
            Grid::new([64, 200], STEP).steps([STEP, 1.37]).origin([origin; 3]).time(origin + 0.3);
        let values = fill(field, &grid);
        let bends = values
            .chunks(64)
            .flat_map(|row| row.windows(3))
            .map(|v| (v[0] - 2.0 * v[1] + v[2]).abs());
        let mut bends: Vec<_> = bends.collect();
        bends.sort_by(f32::total_cmp);
        bends[bends.len() / 2]
    };
    let smooth = sources().iter().filter(|source| source.is_plain() && !source.has_jumps());
    check_each(smooth, |_, source| {
        let noise = source.at(&["0.7 * x + 0.31 * y", "y", "z", "t"]);
        let field = double(format!("warp(fbm({noise}, octaves=3, lacunarity=2.17), amount=0.2)"));
        let (near, far) = (roughness(&field, 0.1), roughness(&field, FAR + 0.1));
        // Positions out there are themselves rounded, to 2·10⁻⁶.
        assert!(
            near / 1.5 < far && far < (near * 1.5).max(2e-6),
            "{far} far out, {near} near the origin"
        );
    });
}

#[test]
fn far_chunks_meet() {
    check_each(sources().iter().filter(|source| source.is_plain()), |_, source| {
        let field = double(format!("fbm({source}, octaves=2)"));
        let rows = |first: i64, count| {
            Grid::new([24, count], 0.013)
                .origin([-FAR, 0.4, FAR])
                .start([5, (FAR / 0.013) as i64 + first])
        };
        let (whole, chunks) = (fill(&field, &rows(0, 30)), [rows(0, 11), rows(11, 19)]);
        assert_same_bits(&chunks.map(|chunk| fill(&field, &chunk)).concat(), &whole, |_| {
            "chunks".into()
        });
        assert_same_bits(&sample_all(&field, &points_of(&rows(0, 30))), &whole, |_| {
            "points".into()
        });
        assert_ne!(whole[0], whole[1]);
    });
}

#[test]
fn periods_and_tiles_hold_far_out() {
    check_each(lattice_sources(), |_, source| {
        // 10¹⁰ is a multiple of both lengths.
        let periodic = format!("fbm({}, octaves=2, lacunarity=2.17)", source.with("period", 5));
        let tiled = format!("tile(fbm({source}, octaves=2), x=2.5, y=2.5, z=2.5, t=2.5)");
        for field in [periodic, tiled].map(double) {
            let grid = |origin: f64| {
                Grid::new([20, 6], 37.0 * STEP)
                    .start([-10, -3])
                    .origin([origin, -origin, origin + 0.25])
                    .time(origin)
            };
            assert_same_bits(&fill(&field, &grid(FAR)), &fill(&field, &grid(0.0)), |_| {
                field.recipe().into()
            });
        }
    });
}

#[test]
fn a_planet_is_smooth_at_its_surface() {
    let recipes = [
        "length(vec(x, y, z)) - 6371000 + perlin(x, y, z)",
        "param radius = 6371000.25; smax(length(vec(x, y, z)) - radius, perlin(x, y, z), 0.5)",
        "ramp(length(vec(x, y, z)), 6370999.9, value(x, y), 6371000.6, 2)",
        "fbm(perlin(x, y) * (length(vec(x, y, z)) - 6371000), octaves=2)",
        "select(length(vec(x, y, z)) < 6371000.3, value(x, y), fract(x))",
        "6371000.3 - 6371000 + perlin(x, y)",
    ];
    let grid = Grid::new([70, 3, 2], 0.02).origin([3_822_599.7, 5_096_799.7, 0.3]);
    check_each(recipes, |_, recipe| {
        let (model, values) = (&Model::channels(recipe, &[], &[])[0], fill(&double(recipe), &grid));
        for (point, value) in points_of(&grid).into_iter().zip(values) {
            let expected = model.at(0, point);
            assert!((f64::from(value) - expected).abs() < 1e-5, "{value}, not {expected}");
        }
    });
}

#[test]
fn arithmetic_on_positions_rounds_once() {
    let grid = Grid::new([37, 3], 0.013).origin([1e7, 0.3]);
    let (points, noise) = (points_of(&grid), fill(&double("perlin(x, y)"), &grid));
    let plain = |&[x, y, ..]: &[f64; 4]| ((x - 1e7) * 0.3 + y.sqrt()) as f32;
    let alone: Vec<_> = points.iter().map(plain).collect();
    let met: Vec<_> = alone.iter().zip(noise).map(|(plain, noise)| plain * noise + 0.1).collect();
    let field = double("a = (x - 1e7) * 0.3 + sqrt(y); b = a * perlin(x, y) + 0.1");
    for (stage, expected) in [("a", alone), ("b", met)] {
        assert_same_bits(&fill(&field.outputs([stage]).unwrap(), &grid), &expected, |_| {
            stage.into()
        });
    }
}

#[test]
fn functions_of_sources_and_constants_stay_in_32_bits() {
    let recipes = [
        "fbm(perlin(x, y), persistence=0.55, decorrelate=false)",
        "smoothstep(0.1, 0.3, value(x, y))",
        "curve(value(x, y), -0.7, 0.1, 0.1, 0.3, 0.9, 1.7)",
        "mix(value(x, y), perlin(x, y), 0.9)",
        "diff(0.3 * perlin(x, y) / 0.7 * 1.1, x)",
    ];
    // Both precisions hold these positions exactly.
    let grid = Grid::new([40, 20], 5.0 / 64.0);
    check_each(recipes, |_, recipe| {
        assert_same_bits(&fill(&double(recipe), &grid), &fill(&parse(recipe), &grid), |_| {
            String::new()
        });
    });
}

#[test]
fn a_blend_of_no_width_is_exact_at_a_tie() {
    for recipe in ["smin(x, y, 0)", "param k = 0; smax(x, y, k)"] {
        assert_eq!(double(recipe).sample([0.0, 0.0]), 0.0, "{recipe}");
    }
}
