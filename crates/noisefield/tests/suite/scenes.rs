//! The tutorials' noises and scenes: the figures that `hash="xxhash"` and `hash="sine"` must meet.

use noisefield::Grid;
use noisefield_testkit::random::Random;
use noisefield_testkit::sources::sources;
use xxhash_rust::xxh32::xxh32;

use crate::model::Model;
use crate::support::*;

const FADES: [&str; 4] = ["nearest", "linear", "smoothstep", "quintic"];

fn islands(fade: &str) -> String {
    format!("value(x, y, hash=\"xxhash\", fade=\"{fade}\")")
}

fn share<T>(items: &[T], holds: impl Fn(&T) -> bool) -> f64 {
    items.iter().filter(|item| holds(item)).count() as f64 / items.len() as f64
}

/// How far the library is from the model at each point.
fn errors(recipe: &str, seed: u32, points: &[[impl Copy + Into<f64>; 4]]) -> Vec<f64> {
    let (model, values) =
        (Model::parse(recipe), sample_all(&parse(recipe).with_seed(seed), points));
    points
        .iter()
        .zip(values)
        .map(|(&point, value)| (f64::from(value) - model.at(seed, point)).abs())
        .collect()
}

#[test]
fn lattice_values_are_the_lowest_byte_of_xxh32() {
    let hash = |seed: u32, i: i32, j: i32| {
        xxh32(&[i.to_le_bytes(), j.to_le_bytes()].concat(), seed.wrapping_sub(8))
    };
    assert_eq!(
        [hash(0, 0, 0), hash(0, 1, 0), hash(42, -1, 7)],
        [0xA5E2_B579, 0x5340_6116, 0x45EC_16FF]
    );

    let grid = Grid::new([40, 40], 1.0).start([-20, -20]);
    for (seed, offset, period) in [(0, 0, 0), (42, 0, 0), (40, 2, 0), (u32::MAX, 0, 0), (7, 0, 6)] {
        let field = parse(format!("value(x, y, hash=\"xxhash\", seed={offset}, period={period})"));
        for (point, value) in points_of(&grid).iter().zip(fill(&field.with_seed(seed), &grid)) {
            let [i, j] = [0, 1]
                .map(|a| (point[a] as i32).checked_rem_euclid(period).unwrap_or(point[a] as i32));
            let expected = f32::from(hash(seed + offset, i, j) as u8) * 2.0 / 255.0 - 1.0;
            assert!((value - expected).abs() < 2e-7, "{value}, not {expected}, at {i}, {j}");
        }
    }
}

#[test]
fn islands_values_and_slopes_match_64_bits() {
    // Differences must not straddle a grid line, nor the middle of a cell.
    let mut points = Random(1).points(4000, 20.0);
    points.retain(|point| point.iter().all(|c| (2.0 * c - (2.0 * c).round()).abs() > 1e-4));
    check_each(sources().iter().filter(|source| source.is("xxhash")), |seed, source| {
        let of_values = errors(&source.to_string(), seed as u32, &points);
        assert!(share(&of_values, |&error| error <= 2e-6) >= 0.99);
        for recipe in
            [source.to_string(), format!("diff({source}, x)"), format!("diff({source}, y)")]
        {
            let worst = errors(&recipe, seed as u32, &points).into_iter().fold(0.0, f64::max);
            assert!(worst <= 1e-5, "{recipe} is off by {worst}");
        }
    });
}

#[test]
fn islands_values_stay_between_their_corners() {
    check_each(FADES.map(islands), |seed, recipe| {
        let (field, points) = (parse(recipe), Random(seed).points(20_000, 20.0));
        for ([x, y, ..], value) in points.iter().zip(sample_all(&field, &points)) {
            let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]
                .map(|[i, j]| field.sample([x.floor() + i, y.floor() + j]));
            assert!(value.abs() <= 1.0);
            assert!(
                corners.iter().any(|corner| value <= corner + 4e-6)
                    && corners.iter().any(|corner| value >= corner - 4e-6)
            );
        }
    });
}

#[test]
fn value_noise_peaks_on_the_lattice_and_perlin_noise_off_it() {
    const SIDE: usize = 40 * 8;
    let peaks = |recipe: &str| {
        let values = fill(&parse(recipe), &Grid::new([SIDE + 2; 2], 0.125).start([-1, -1]));
        let at = |x: usize, y: usize| values[y * (SIDE + 2) + x];
        let is_peak = |&(x, y): &(usize, usize)| {
            (0..9).all(|n| n == 4 || at(x + n % 3, y + n / 3) + 4e-6 < at(x + 1, y + 1))
        };
        (0..SIDE * SIDE)
            .map(|index| (index % SIDE, index / SIDE))
            .filter(is_peak)
            .collect::<Vec<_>>()
    };
    let on_lattice = |&(x, y): &(usize, usize)| x % 8 == 0 && y % 8 == 0;
    let of_value = peaks(&islands("quintic"));
    assert!(of_value.iter().all(on_lattice));
    assert!((of_value.len() as f64 / 1600.0 - 0.2).abs() < 0.02, "{} peaks", of_value.len());
    assert_eq!(share(&peaks("perlin(x, y)"), on_lattice), 0.0);
}

#[test]
fn islands_fades_are_as_smooth_at_grid_lines_as_their_table_says() {
    let on_lines = Grid::new([41, 300], 1.0).steps([1.0, 0.137]).start([-20, -150]);
    let is_zero = |fade: &str, by: &str| {
        let across_x = format!("diff({}, {by})", islands(fade));
        let across_y = format!(
            "at({}, x=y, y=x)",
            format_args!("diff({}, {})", islands(fade), by.replace('x', "y"))
        );
        [across_x, across_y]
            .iter()
            .all(|recipe| fill(&parse(recipe), &on_lines).iter().all(|&value| value == 0.0))
    };
    assert_eq!(FADES.map(|fade| is_zero(fade, "x")), [true, false, true, true]);
    assert_eq!(FADES.map(|fade| is_zero(fade, "x, x")), [true, true, false, true]);
}

#[test]
fn blending_narrows_the_spread_of_islands_noise() {
    let field = parse(islands("quintic"));
    let blended = Grid::new([320, 320], 0.125).origin([0.0625, 0.0625]);
    for (grid, deviation, beyond_half) in
        [(blended, 0.46, 0.32), (Grid::new([40, 40], 1.0), 0.58, 0.51)]
    {
        let values: Vec<_> = (0..4).flat_map(|seed| fill(&field.with_seed(seed), &grid)).collect();
        let measured = (spread(&values).1, share(&values, |value| value.abs() > 0.5));
        assert!(
            (measured.0 - deviation).abs() < 0.01 && (measured.1 - beyond_half).abs() < 0.015,
            "{measured:?}"
        );
    }
}

#[test]
fn the_sine_hash_matches_a_32_bit_evaluation() {
    // The largest sine here is of about 10⁵.
    let lattice = points_of(&Grid::new([60, 60], 7.0).start([-30, -30]));
    let points = Random(3).points(2000, 200.0);
    check_each(sources().iter().filter(|source| source.is("sine")), |seed, source| {
        // On the lattice, Perlin noise shows its gradients in its slopes.
        let on_lattice = if source.is("perlin") && !source.is("nearest") && !source.is("linear") {
            format!("diff({source}, x)")
        } else {
            source.to_string()
        };
        let periodic = source.with("period", 5).with("seed", 3).to_string();
        for errors in [
            errors(&on_lattice, 0, &lattice),
            errors(&source.to_string(), 0, &points),
            errors(&periodic, seed as u32, &points),
        ] {
            assert!(share(&errors, |&error| error <= 0.02) >= 0.99);
        }
    });
}

#[test]
fn sine_perlin_noise_is_not_rescaled() {
    let values = fill(
        &parse("perlin(x, y, hash=\"sine\", fade=\"smoothstep\")"),
        &Grid::new([400, 400], 0.1),
    );
    let most = values.iter().fold(0f32, |most, value| most.max(value.abs()));
    assert!((0.6..0.8).contains(&most), "it reaches {most}");
}

#[test]
fn the_lessons_scenes_match_the_model() {
    let p = |at: &str| format!("perlin({at}, hash=\"sine\", fade=\"smoothstep\")");
    let f = |at: &str, octaves: u32, persistence: f64| {
        let options = "normalize=\"none\", decorrelate=false";
        format!("0.5 * fbm({}, octaves={octaves}, persistence={persistence}, {options})", p(at))
    };
    let n = |noise: String| format!("(0.5 * {noise} + 0.5)");
    let perlin_flow = n(p("3 * x + 0.1 * t, 3 * y + 0.05 * t"));
    let fbm = n(f("3 * x + 0.05 * t, 3 * y + 0.05 * t", 6, 0.5));
    let clouds =
        format!("smoothstep(-0.1, 0.6, {})", n(f("3 * x + 0.03 * t, 3 * y + 0.02 * t", 6, 0.5)));
    let fire =
        format!("smoothstep(0.2, 0.9, {} * (1 - y))", n(f("4 * x, 4 * (y - 0.3 * t)", 5, 0.6)));
    check_each([perlin_flow, fbm, clouds, fire], |_, scene| {
        for time in [0.0, 7.3] {
            let pixels =
                points_of(&Grid::new([48, 48], 1.0 / 48.0).origin([0.01, 0.01]).time(time));
            assert!(share(&errors(scene, 0, &pixels), |&error| error <= 0.02) >= 0.99);
        }
    });
}
