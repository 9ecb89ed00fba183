//! `period=` and `tile` repeat exactly, leave no seam, and keep the contrast.

use noisefield::{Field, Grid};
use noisefield_testkit::random::Random;
use noisefield_testkit::sources::{Source, sources};

use crate::support::*;

const SIZES: [f32; 4] = [4.0, 5.5, 3.0, 6.25];

/// Through a warp, at frequencies and a lacunarity that fit no tile.
fn tiled(source: &Source) -> Field {
    let noise = source.number_at(&["1.3 * x + 0.2", "0.9 * y", "0.4 - z", "t"]);
    let recipe = format!("warp(fbm({noise}, octaves=2, lacunarity=2.17), amount=0.3)");
    parse(recipe).tiled(SIZES.map(f64::from)).unwrap()
}

fn assert_repeats(field: &Field, periods: [f32; 4], random: &mut Random) {
    // With so few bits, every sum below is exact.
    let exact = |point: [f32; 4]| point.map(|coordinate| (coordinate * 1024.0).round() / 1024.0);
    let points: Vec<_> = random.points(100, 8.0).into_iter().map(exact).collect();
    let mut moved = points.clone();
    for (coordinate, period) in moved.iter_mut().flat_map(|point| point.iter_mut().zip(periods)) {
        *coordinate += period * random.pick(&[0.0, 1.0, -1.0, 3.0, -700.0]);
    }
    assert_same_bits(&sample_all(field, &moved), &sample_all(field, &points), |index| {
        let index = index / field.channels();
        format!("{:?} and {:?}", moved[index], points[index])
    });
}

/// Every channel has the same value on both sides of each edge of a tile.
fn assert_seamless(field: &Field, sizes: [f32; 4], tolerance: f32, random: &mut Random) {
    for (axis, size) in sizes.into_iter().enumerate() {
        let mut points = random.points(50, 8.0);
        let [after, before] = [0.0, size.next_down()].map(|edge| {
            points.iter_mut().for_each(|point| point[axis] = edge);
            sample_all(field, &points)
        });
        let is_close = |(a, b): &(&f32, f32)| (*a - b).abs() <= tolerance;
        let close = after.iter().zip(before).filter(is_close).count();
        assert_eq!(close, after.len(), "a seam across axis {axis}");
    }
}

fn has_smooth_slopes(source: &Source) -> bool {
    !source.has_jumps() && !source.is("linear")
}

#[test]
fn a_period_gives_the_same_bits_and_no_seam() {
    // A centre is a place, so it moves on with its sample.
    let repeating = sources().iter().filter(|source| !source.is("center"));
    check_each(repeating.filter_map(|source| source.with_periods([4, 1, 7, 5])), |seed, source| {
        let (mut random, periods) = (Random(seed), [4.0, 1.0, 7.0, 5.0]);
        for recipe in [source.to_string(), format!("fbm({source}, octaves=3, lacunarity=2.17)")] {
            let field = parse(&recipe);
            assert_repeats(&field, periods, &mut random);
            assert_repeats(&parse(format!("precision double; {recipe}")), periods, &mut random);
            assert_seamless(&field, periods, 1e-4, &mut random);
        }
    });
}

#[test]
fn a_tile_gives_the_same_bits_a_period_on() {
    check_each(sources(), |seed, source| {
        let field = tiled(source).derive("vec(output, diff(output, x))").unwrap();
        assert_repeats(&field, SIZES, &mut Random(seed));
    });
}

#[test]
fn a_tile_has_no_seam_in_value_or_slope() {
    check_each(
        sources().iter().filter(|source| !source.is("white") && !source.is("center")),
        |seed, source| {
            let (field, mut random) = (tiled(source), Random(seed));
            assert_seamless(&field, SIZES, 1e-4, &mut random);
            if has_smooth_slopes(source) {
                assert_seamless(
                    &field.derive("gradient(output, x, y, z, t)").unwrap(),
                    SIZES,
                    5e-3,
                    &mut random,
                );
            }
        },
    );
}

#[test]
fn a_tile_keeps_the_contrast() {
    let pooled_deviation = |field: &Field, size: f64| {
        let mut random = Random(0);
        let of_seed = |seed| sample_all(&field.with_seed(seed), &random.points(48, size));
        spread(&(0..200).flat_map(of_seed).collect::<Vec<_>>()).1
    };
    let plain = sources().iter().filter(|source| source.is_plain());
    let recipes = plain.flat_map(|source| {
        [source.to_string(), format!("fbm({source}, octaves=3, lacunarity=2.17)")]
    });
    check_each(recipes, |_, recipe| {
        let field = parse(recipe);
        let untiled = pooled_deviation(&field, 100.0);
        for size in [4.0, 5.0, 7.4] {
            let ratio = pooled_deviation(&field.tiled([size; 4]).unwrap(), size) / untiled;
            assert!((ratio - 1.0).abs() < 0.1, "{ratio} of the contrast at {size} cells");
        }
    });
}

#[test]
fn what_is_level_in_a_cell_stays_level_under_a_tile() {
    const CENTER: &str = "cellular(x, y, result='center')";
    const ID: &str = "cellular(x, y, result='id')";
    const SQUARES: &str = "white(floor(x), floor(y))";
    let turned = |result| format!("cellular(x + y, x - y, result='{result}')");
    let sheared = |result| format!("cellular(x + 0.3 * perlin(z + y), y, result='{result}')");
    let cases = [
        (format!("perlin(0.3 * {CENTER})"), ID.to_owned(), [8.0, 8.0]),
        (format!("perlin(0.3 * {CENTER})"), ID.to_owned(), [5.5, 7.3]),
        (
            format!("fbm(simplex({CENTER} / 3), octaves=3, lacunarity=2.17)"),
            ID.to_owned(),
            [8.0, 6.0],
        ),
        (format!("c = {CENTER}; value(0.7 * c.x - 1.3 * c.y)"), ID.to_owned(), [8.0, 8.0]),
        (
            format!("value(cellular(0.3 * {CENTER}, result='center') * 1.3)"),
            ID.to_owned(),
            [8.0, 8.0],
        ),
        (format!("c = {CENTER}; sin(c.x + c.y)"), ID.to_owned(), [8.0, 8.0]),
        (
            "white(0.3 * floor(x + 40.5), 0.7 * floor(0.5 - y))".into(),
            "white(floor(x + 0.5), floor(0.5 - y))".into(),
            [8.0, 8.0],
        ),
        (format!("white(0.3 * {CENTER})"), ID.to_owned(), [8.0, 8.0]),
        (
            "white(cellular(x, y, result='center', jitter=0.7))".into(),
            "cellular(x, y, result='id', jitter=0.7)".into(),
            [8.0, 8.0],
        ),
        (format!("perlin(0.3 * {})", turned("center")), turned("id"), [8.0, 16.0]),
        (format!("perlin(0.3 * {})", sheared("center")), sheared("id"), [5.5, 0.0]),
        ("perlin(0.3 * floor(x), 0.3 * ceil(y))".into(), SQUARES.into(), [8.0, 8.0]),
        ("value(1.3 * floor(x) + 2.6 * floor(y))".into(), SQUARES.into(), [8.0, 4.0]),
        ("cos(2 * pi / 3 * (floor(x) % 3))".into(), SQUARES.into(), [8.0, 8.0]),
    ];
    for (recipe, cells, [width, height]) in cases {
        // Across the tile's edges, which cut some cells in two.
        let grid = Grid::new([96, 96], 0.11).origin([-1.003, -1.003]);
        let [values, names] = [&recipe, &cells]
            .map(|recipe| fill(&parse(recipe).tiled([width, height, 0.0, 0.0]).unwrap(), &grid));
        let pairs =
            (0..grid.len() - 96).flat_map(|index| [(index, index + 1), (index, index + 96)]);
        let within: Vec<_> = pairs.filter(|&(a, b)| names[a] == names[b]).collect();
        assert!(within.len() > grid.len() && spread(&values).1 > 0.02, "{recipe}");
        for (a, b) in within {
            assert!(
                (values[a] - values[b]).abs() < 1e-5,
                "{recipe}: {} and {}",
                values[a],
                values[b]
            );
        }
    }
}
