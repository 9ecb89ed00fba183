//! One recipe gives the same bits on every back end, however it is asked.
//!
//! Single samples run the kernels one number at a time, and are the standard. Batches of points
//! are held to them, and grids to batches.

use noisefield::{Backend, Field, Grid};
use noisefield_testkit::coverage::left_out;
use noisefield_testkit::random::{Random, any_recipe};
use noisefield_testkit::sources::sources;
use noisefield_testkit::{fastnoiselite, listed};

use crate::support::*;

/// Where rounding, conversion to integers, or the sign of zero could tell back ends apart.
#[rustfmt::skip]
const AWKWARD: [f32; 24] = [
    0.0, -0.0, -1e-10, 1e-40, 0.5, -0.5, 1.0, -1.0, 1.5, -2.5, 3.0, 0.999_999_94, 88.5, -104.0,
    8_388_607.5, -16_777_216.0, 2_147_483_648.0, -2_147_483_648.0, -3e15, f32::MAX, f32::MIN,
    f32::INFINITY, f32::NEG_INFINITY, f32::NAN,
];

fn on_each_backend(field: &Field, mut check: impl FnMut(&Field, Backend)) {
    Backend::available().for_each(|backend| check(&field.with_backend(backend).unwrap(), backend));
}

fn one_by_one<const N: usize>(field: &Field, points: &[[f64; N]]) -> Vec<f32> {
    let mut values = vec![UNWRITTEN; points.len() * field.channels()];
    for (&point, out) in points.iter().zip(values.chunks_mut(field.channels())) {
        field.sample_into(point, out).unwrap();
    }
    values
}

pub fn check_points(field: &Field, random: &mut Random, count: usize) {
    let mut point = |index: usize| {
        [(); 4].map(|()| match index % 4 {
            0 if random.one_in(2) => random.pick(&AWKWARD).into(),
            1 => random.between(-12.0, 12.0).round() / 4.0,
            2 => random.between(-1.0, 1.0) * 2f64.powf(random.between(-8.0, 36.0)),
            _ => random.between(-20.0, 20.0),
        })
    };
    let points: Vec<_> = (0..count).map(&mut point).collect();
    check_these_points(field, &points);
}

fn check_these_points(field: &Field, points: &[[f64; 4]]) {
    let expected = one_by_one(field, points);
    on_each_backend(field, |field, backend| {
        assert_same_bits(&sample_all(field, points), &expected, |index| {
            format!("{backend} at {:?}", points[index / field.channels()])
        });
    });
}

pub fn check_grid(field: &Field, grid: &Grid) {
    let expected = sample_all(field, &points_of(grid));
    on_each_backend(field, |field, backend| {
        assert_same_bits(&fill(field, grid), &expected, |_| format!("{backend} on {grid:?}"));
    });
}

/// A grid of `size` with about `density` samples a unit, of any direction and place.
fn any_grid(random: &mut Random, size: [usize; 3], density: f64) -> Grid {
    let steps = [(); 3].map(|()| match random.below(12) {
        0 => 0.0,
        1 | 2 => -1.0 / density,
        3..6 => random.between(0.6, 1.6) / density,
        _ => 1.0 / density,
    });
    let reach = random.pick(&[0.0, 0.0, 9.0, 9.0, 1e3, 1e5]);
    Grid::new(size, 1.0)
        .steps(steps)
        .origin([(); 3].map(|()| random.between(-reach, reach)))
        .start(size.map(|samples| -(random.below(samples + 2) as i64)))
        .time(random.between(-12.0, 12.0).round() / 3.0)
}

/// Lines, slices and boxes, from coarse steps where grid paths give up to fine ones.
fn check_grids(field: &Field, random: &mut Random, count: usize) {
    const LOPSIDED: [[usize; 3]; 6] =
        [[67, 1, 1], [1, 35, 1], [1, 1, 35], [21, 1, 13], [1, 19, 14], [3, 2, 37]];
    const DENSITIES: [&[f64]; 3] = [&[16.0, 33.3, 100.0], &[5.0, 8.0, 12.7], &[1.0, 2.0, 3.3]];
    for round in 0..count * effort() {
        let size = match random.below(5) {
            0 => random.pick(&LOPSIDED),
            1 | 2 => [17 + random.below(20), 5 + random.below(12), 1],
            _ => [9 + random.below(14), 4 + random.below(6), 2 + random.below(3)],
        };
        let density = random.pick(DENSITIES[round % 3]);
        check_grid(field, &any_grid(random, size, density));
    }
}

fn check_everywhere(recipes: impl IntoIterator<Item = String>, grids: usize) {
    check_each(recipes, |index, recipe| {
        let mut random = Random(index);
        let field = parse(recipe).with_seed(random.bits() as u32);
        check_points(&field, &mut random, 67 * effort());
        check_grids(&field, &mut random, grids);
    });
}

/// A recipe for each way in which samples reach the caller's buffer.
fn delivery_routes() -> [&'static str; 9] {
    [
        "perlin(x, y)",
        "perlin(y, x, z)",
        "x - fbm(value(x, y, z), octaves=2)",
        "simplex(x, y, z)",
        "cellular(x, y)",
        "simplex(x + y, y)",
        "normal(simplex(x, y))",
        "vec(perlin(x, z), y)",
        "precision double; perlin(x, y, z)",
    ]
}

#[test]
fn the_lists_cover_the_catalog() {
    let count = |name| sources().iter().filter(|source| source.is(name)).count();
    let names = ["white", "value", "perlin", "cubic", "simplex", "cellular", "gabor"];
    assert_eq!(names.map(count), [4, 4 * (4 + 3 + 1), 4 * (4 + 1), 4, 4 * 2, 4 * (6 * 3 + 1), 2]);

    // Without the catalog's own examples, each of which names its function as a matter of course.
    use listed::{arrangements, controls, fractals, gradients, maths, shapes, values};
    let lists = [values, controls, gradients, arrangements, maths, fractals, shapes];
    let recipes = [lists.map(|list| list()).concat(), fastnoiselite::calls()].concat();
    assert_eq!(left_out(recipes.iter().map(String::as_str)), [""; 0]);
}

#[test]
fn sources_agree() {
    check_everywhere(listed::values(), 6);
}

#[test]
fn controls_agree() {
    check_everywhere(listed::controls(), 2);
}

#[test]
fn gradients_agree() {
    check_everywhere(listed::gradients(), 2);
}

#[test]
fn second_derivatives_agree() {
    check_everywhere(listed::second_derivatives(), 1);
}

#[test]
fn arrangements_agree() {
    check_everywhere(listed::arrangements(), 3);
}

#[test]
fn fractals_and_examples_agree() {
    check_everywhere([listed::fractals(), listed::examples()].concat(), 3);
}

#[test]
fn double_precision_agrees() {
    check_everywhere(listed::doubles(), 2);
}

#[test]
fn fastnoiselite_agrees() {
    let doubles =
        fastnoiselite::calls().into_iter().map(|call| format!("precision double; {call}"));
    check_everywhere(fastnoiselite::recipes().into_iter().chain(doubles), 3);
}

#[test]
fn random_recipes_agree() {
    check_everywhere((0..100 * effort() as u64).map(any_recipe), 2);
}

#[test]
fn maths_agrees_on_every_pair_of_awkward_numbers() {
    let pairs = AWKWARD.iter().flat_map(|&x| AWKWARD.map(|y| (x, y)));
    let with_third = |(index, (x, y))| [x, y, AWKWARD[index % 23], 0.0f32].map(f64::from);
    let points: Vec<_> = pairs.enumerate().map(with_third).collect();
    let recipes = [listed::maths(), listed::ties_and_tails()].concat();
    check_each(&recipes, |_, recipe| check_these_points(&parse(recipe), &points));
    check_everywhere(recipes, 2);
}

/// Fine enough for a noise to share its lattice points between samples that follow no axis.
#[test]
fn fine_slices_and_warps_agree() {
    let recipes = [
        "simplex(x, y, z, t)",
        "fbm(simplex(x, y, 0.7, 0.3), octaves=3)",
        "simplex(cos(x), sin(x), cos(y), sin(y))",
        "simplex(y, x + t, z, y, period=vec(2, 0, 5, 1))",
        "x + 2 * simplex(x + y, y - z, z + x, spin=t)",
        "simplex(x - y, y, z + x, period=1)",
        "warp(simplex(x, y, z), amount=2)",
        "simplex(x + floor(9 * y), sqrt(y), x)",
        "simplex(y + z, z, y * z)",
        "precision double; simplex(x + 1e9, x + y, z, t)",
        "warp(fbm(simplex(x, y), octaves=3))",
        "warp(vec(perlin(x, y), value(x, y), perlin(x, y, z), value(x, y, z)))",
        "x - 3 * perlin(x + y, y - x, fade=\"linear\") + cubic(y, x)",
        "tile(warp(perlin(x, y) * simplex(x, y, spin=1) + value(x, y, t)), x=1, y=2)",
        "value(y, 1 / x) + simplex(sqrt(y), x) + perlin(y, log(x), z + x)",
        "simplex(y, 0.4) + simplex(y, 3e9 * floor(9 * y), period=vec(3, 0))",
        "precision double; simplex(y - 1e9, x + y) + perlin(y, x, y + z, period=2)",
    ];
    check_each(recipes, |index, recipe| {
        let mut random = Random(index);
        let field = parse(recipe).with_seed(random.bits() as u32);
        for _ in 0..24 * effort() {
            let size = [16 + random.below(50), 4 + random.below(30), 1 + random.below(2)];
            let density = random.between(40.0, 250.0);
            check_grid(&field, &any_grid(&mut random, size, density));
        }
    });
}

#[test]
fn grids_at_awkward_places_agree() {
    check_each(sources().iter().filter(|source| source.is_plain()), |index, &source| {
        let mut random = Random(index);
        let periodic = source.with_periods([5, 3, 0, 2]).unwrap_or(source.clone());
        let fields = [parse(source), parse(periodic), parse(format!("precision double; {source}"))];
        for (place, field) in AWKWARD.iter().flat_map(|&at| fields.iter().map(move |f| (at, f))) {
            let mut origin = [0.3, -1.0, 2.0];
            origin[random.below(source.dimensions.min(3))] = place.into();
            let grid = Grid::new([17, 4, 2], 0.0625).origin(origin).start([-8, -2, -1]);
            check_grid(field, &grid);
        }
        // NaN in some columns and rows of a tile, and not in the others.
        let partly = parse(source.at(&["sqrt(x)", "log(y)", "1 / z", "t"]));
        check_grid(&partly, &Grid::new([20, 9, 3], 0.0625).start([-3, -2, -1]));
    });
}

#[test]
fn every_width_fills_its_buffer_and_no_more() {
    const MARGIN: usize = 20;
    check_each(delivery_routes(), |_, recipe| {
        let field = parse(recipe);
        for width in 0..=70 {
            let [rows, planes] = [[1, 1], [3, 1], [2, 2]][width % 3];
            let grid = Grid::new([width, rows, planes], 0.031).origin([-0.7, 0.95, 0.4]);
            let points = points_of(&grid);
            // The stretch starts at every alignment in turn.
            let (before, values) = (MARGIN + width % 16, one_by_one(&field, &points));
            let expected = [&vec![UNWRITTEN; before][..], &values, &[UNWRITTEN; MARGIN]].concat();
            on_each_backend(&field, |field, backend| {
                let [mut filled, mut sampled] = [(); 2].map(|()| vec![UNWRITTEN; expected.len()]);
                field.fill(&grid, &mut filled[before..][..values.len()]).unwrap();
                field.sample_many(&points, &mut sampled[before..][..values.len()]).unwrap();
                for buffer in [filled, sampled] {
                    assert_same_bits(&buffer, &expected, |_| format!("{backend}, width {width}"));
                }
            });
        }
    });
}

#[test]
fn grids_of_many_tiles_agree() {
    const SIZES: [[usize; 3]; 6] =
        [[40_001, 1, 1], [701, 70, 1], [5, 900, 1], [170, 35, 11], [2, 3, 700], [1, 130, 50]];
    let hoisted = "perlin(x, y) * value(y, z) + simplex(x, z) + cubic(z) * x";
    check_each(delivery_routes().into_iter().chain([hoisted]), |index, recipe| {
        let mut random = Random(index);
        for &size in SIZES.iter().cycle().take(SIZES.len() * effort()) {
            let density = random.pick(&[3.0, 11.0, 40.0]);
            check_grid(&parse(recipe), &any_grid(&mut random, size, density));
        }
    });
}

#[test]
fn chunks_have_the_bits_of_the_whole() {
    check_each(delivery_routes(), |index, recipe| {
        let (field, mut random, size) = (parse(recipe), Random(index), [50, 21, 6]);
        let (grid, channels) = (any_grid(&mut random, size, 13.7), field.channels());
        let whole = fill(&field, &grid);
        for _ in 0..8 {
            let offset = size.map(|samples| random.below(samples));
            let part = [0, 1, 2].map(|axis| 1 + random.below(size[axis] - offset[axis]));
            let row = |row: usize| {
                let (y, z) = (offset[1] + row % part[1], offset[2] + row / part[1]);
                &whole[((z * size[1] + y) * size[0] + offset[0]) * channels..][..part[0] * channels]
            };
            let expected: Vec<_> = (0..part[1] * part[2]).flat_map(row).copied().collect();
            let chunk = grid.window(offset, part);
            assert_same_bits(&fill(&field, &chunk), &expected, |_| format!("{chunk:?}"));
        }
    });
}

#[test]
fn listed_positions_and_columns_have_the_bits_of_points() {
    let mut random = Random(3);
    let mut axis = |count: usize| -> Vec<f64> {
        let mut at = random.between(-3.0, 3.0);
        let mut next = |_| match random.below(12) {
            0 => random.pick(&AWKWARD).into(),
            1 => random.between(-3.0, 3.0),
            _ => {
                at += random.between(0.0, 0.1);
                at
            }
        };
        (0..count).map(&mut next).collect()
    };
    let [x, y, z] = [41, 23, 5].map(&mut axis);
    let at = |i: usize| [x[i % 41], y[i / 41 % 23], z[i / 41 / 23], 0.7];
    let points: Vec<_> = (0..41 * 23 * 5).map(at).collect();
    let columns = [0, 1, 2].map(|axis| points.iter().map(|point| point[axis]).collect::<Vec<_>>());
    check_each(delivery_routes().into_iter().chain(["cellular(x, y, z) + t"]), |_, recipe| {
        let expected = one_by_one(&parse(recipe), &points);
        on_each_backend(&parse(recipe), |field, backend| {
            let [mut filled, mut sampled] = [(); 2].map(|()| vec![UNWRITTEN; expected.len()]);
            field.fill_axes([&x, &y, &z], 0.7, &mut filled).unwrap();
            field.sample_columns(columns.each_ref().map(|c| &c[..]), 0.7, &mut sampled).unwrap();
            for buffer in [filled, sampled] {
                assert_same_bits(&buffer, &expected, |_| backend.to_string());
            }
        });
    });
}

#[test]
fn positions_are_computed_in_64_bits_and_rounded_once() {
    let (origin, start, step) = (-123_456.789, 1_234_567_000, 1e-4);
    let grid = Grid::new([999], step).origin([origin]).start([start]);
    let expected: Vec<_> = (0..999).map(|i| (origin + (start + i) as f64 * step) as f32).collect();
    on_each_backend(&parse("x"), |field, backend| {
        assert_same_bits(&fill(field, &grid), &expected, |_| backend.to_string());
    });
}

#[test]
fn inputs_that_a_point_lacks_are_zero_or_the_batch_time() {
    fn check<const N: usize>(field: &Field) {
        let full = Random(1).points(1100, 9.0);
        let short: Vec<[f32; N]> = full.iter().map(|point| *point.first_chunk().unwrap()).collect();
        let pad = |point: &[f32; N]| {
            std::array::from_fn(|axis| {
                point.get(axis).map_or([0.0, 0.0, 0.0, 2.5][axis], |&c| c.into())
            })
        };
        let expected = one_by_one::<4>(field, &short.iter().map(pad).collect::<Vec<_>>());
        on_each_backend(field, |field, backend| {
            let mut values = vec![UNWRITTEN; expected.len()];
            field.sample_many_at(&short, 2.5, &mut values).unwrap();
            assert_same_bits(&values, &expected, |_| format!("{backend}, {N} coordinates"));
        });
    }
    let recipe = "vec(simplex(x, y, z, t), value(t, z) + y)";
    for field in [parse(recipe), parse(format!("precision double; {recipe}"))] {
        [check::<1>, check::<2>, check::<3>, check::<4>].iter().for_each(|check| check(&field));
    }
}

#[test]
fn stages_keep_their_bits_as_channels() {
    let field = parse(
        "hills = fbm(perlin(x, y), octaves=3); slope = gradient(hills); caves = simplex(x, y, z)
         rock = hills + 0.5 * caves; level = 0.25; biome = cellular(x, y, result=\"id\")",
    );
    let names = ["rock", "slope", "hills", "level", "biome", "caves", "hills"];
    let (together, grid) = (field.outputs(names).unwrap(), Grid::new([37, 9, 3], 0.043));
    check_grid(&together, &grid);

    let apart = names.map(|name| fill(&field.outputs([name]).unwrap(), &grid));
    let sample =
        |i| apart.iter().flat_map(move |all| all.chunks(all.len() / grid.len()).nth(i).unwrap());
    let expected: Vec<_> = (0..grid.len()).flat_map(sample).copied().collect();
    assert_same_bits(&fill(&together, &grid), &expected, |index| format!("channel {}", index % 8));
}

#[test]
fn direct_functions_have_the_bits_of_their_recipes() {
    fn check<const N: usize>(recipe: &str, direct: fn(u32, [f32; N]) -> f32) {
        let mut points = Random(2).points(200, 50.0);
        points.extend(AWKWARD.map(|awkward| [awkward, 0.3, awkward, -7.0]));
        let values: Vec<_> = points.iter().map(|p| direct(42, *p.first_chunk().unwrap())).collect();
        let expected = sample_all(&parse(recipe).with_seed(42), &points);
        assert_same_bits(&values, &expected, |index| format!("{recipe} at {:?}", points[index]));
    }
    check("value(x, y)", noisefield::value2);
    check("value(x, y, z)", noisefield::value3);
    check("value(x, y, z, t)", noisefield::value4);
    check("perlin(x, y)", noisefield::perlin2);
    check("perlin(x, y, z)", noisefield::perlin3);
    check("perlin(x, y, z, t)", noisefield::perlin4);
    check("simplex(x, y)", noisefield::simplex2);
    check("simplex(x, y, z)", noisefield::simplex3);
    check("simplex(x, y, z, t)", noisefield::simplex4);
    check("cellular(x, y)", noisefield::cellular2);
    check("cellular(x, y, z)", noisefield::cellular3);
}

#[cfg(feature = "parallel")]
#[test]
fn any_number_of_threads_agrees() {
    let field = parse("vec(fbm(perlin(x, y, z), octaves=2), x)");
    for size in [[140_001, 1, 1], [517, 301, 1], [131, 350, 3], [0, 9, 9]] {
        let grid = Grid::new(size, 0.0173).origin([-1.1, 0.2, 0.3]);
        let (points, expected) = (points_of(&grid), fill(&field, &grid));
        for threads in [1, 2, 3, 7] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let [mut filled, mut sampled] = [(); 2].map(|()| vec![UNWRITTEN; expected.len()]);
            pool.install(|| field.par_fill(&grid, &mut filled)).unwrap();
            pool.install(|| field.par_sample_many(&points, &mut sampled)).unwrap();
            for buffer in [filled, sampled] {
                assert_same_bits(&buffer, &expected, |_| format!("{threads} threads, {size:?}"));
            }
        }
    }
}

#[test]
fn threads_share_a_field_from_its_first_use() {
    let (recipe, grid) = ("warp(simplex(x, y, z))", Grid::new([40, 20, 3], 0.05));
    let (shared, expected) = (parse(recipe), fill(&parse(recipe), &grid));
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_same_bits(&fill(&shared, &grid), &expected, |_| String::new()));
        }
    });
}
