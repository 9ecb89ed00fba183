//! A piece of a `curve` or a `ramp` never leaves the range of its stops.

use noisefield::Grid;
use noisefield_testkit::random::Random;

use crate::support::*;

#[test]
fn a_level_piece_is_level() {
    let grid = Grid::new([128, 128], 0.037);
    let stops = ["-1, 63, 1, 63", "-2, 40, -1, 63, 1, 63, 2, 90", "-1, level, 1, level"];
    check_each(
        ["curve", "ramp"]
            .iter()
            .flat_map(|name| stops.map(|stops| format!("{name}(perlin(x, y), {stops})"))),
        |_, call| {
            for start in
                ["param level = 63", "level = 63 + 0 * value(x, y)", "precision double; level = 63"]
            {
                let values = fill(&parse(format!("{start}; floor({call})")), &grid);
                assert!(values.iter().all(|&value| value == 63.0), "{start}");
            }
        },
    );
}

#[test]
fn pieces_stay_between_their_stops() {
    check_each(0..200 * effort() as u64, |seed, _| {
        let (mut random, name) = (Random(seed), ["curve", "ramp"][seed as usize % 2]);
        let heights =
            [(); 4].map(|()| random.pick(&[63.0, 63.0, 63.00001, 64.0, -7.3, 0.1, 0.0f32]));
        let [a, b, c, d] = heights;
        let field = parse(format!("{name}(x, 0, {a}, 1, {b}, 2, {c}, 3, {d})"));
        // Rounding shows most where a piece starts and ends.
        let along = |step: i32| 0.5f32.powf(step as f32 / 8.0);
        for (piece, ends) in heights.windows(2).enumerate() {
            let places = (0..200).flat_map(|step| [along(step), 1.0 - along(step)]);
            let points: Vec<_> =
                places.map(|share| [piece as f32 + share, 0.0, 0.0, 0.0]).collect();
            let range = ends[0].min(ends[1])..=ends[0].max(ends[1]);
            for (point, value) in points.iter().zip(sample_all(&field, &points)) {
                assert!(range.contains(&value), "{value} at {point:?} of {}", field.recipe());
            }
        }
    });
}

#[test]
fn a_sample_inside_its_stops_has_the_bits_of_the_plain_blend() {
    let (field, grid) = (parse("ramp(x, 0, 63, 1, 63.00002)"), Grid::new([1000], 0.001));
    let expected = points_of(&grid)
        .into_iter()
        .map(|[x, ..]| (63.0 * (1.0 - x as f32) + 63.00002 * x as f32).clamp(63.0, 63.00002));
    assert_same_bits(&fill(&field, &grid), &expected.collect::<Vec<_>>(), |_| String::new());
}

#[test]
fn bounds_are_those_of_the_stops() {
    for (recipe, expected) in [
        ("curve(perlin(x, y), -0.3, 0, 0.04, 38, 0.058, 85, 0.5, 170)", (0.0, 170.0)),
        ("param top = 9; curve(perlin(x, y), -0.5, 2, 0, top, 0.5, -4)", (-4.0, 9.0)),
        (
            "curve(value(x, y), -0.5, 3, 0, curve(perlin(x, y), -1, 1, 0, 5, 1, 6), 0.5, 4)",
            (1.0, 6.0),
        ),
        ("ramp(perlin(x, y), -1, 0.25, 0, 1, 1, 0.5)", (0.25, 1.0)),
    ] {
        assert_eq!(parse(recipe).bounds([-100.0..=100.0, -100.0..=100.0]), expected, "{recipe}");
    }
}
