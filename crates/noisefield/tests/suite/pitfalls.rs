//! The faults that noise libraries are known for, looked for in every source and dimension.

use noisefield::{Field, Grid, Group, functions};
use noisefield_testkit::random::Random;
use noisefield_testkit::sources::{INPUTS, Source, sources};

use crate::correlation::{SYMMETRIES, Spectra, Turn};
use crate::support::*;

fn is_distance(source: &Source) -> bool {
    source.is("cellular") && !source.is("id") && !source.is("center")
}

fn extremes(values: &[f32]) -> (f32, f32) {
    assert!(values.iter().all(|value| value.is_finite()), "a value is not finite");
    values
        .iter()
        .fold((f32::MAX, f32::MIN), |(low, high), &value| (low.min(value), high.max(value)))
}

fn assert_in_range(source: &Source, values: &[f32]) {
    let (low, high) = extremes(values);
    // The cell's own site, or the next cell's, is never further than this.
    let furthest = source.dimensions as f32 + 1.0;
    let range = if is_distance(source) { 0.0..=furthest } else { -1.0..=1.0 };
    assert!(
        source.is("center") || range.contains(&low) && range.contains(&high),
        "{low} to {high}"
    );
}

#[test]
fn ranges_hold_and_are_used() {
    check_each(sources(), |seed, source| {
        let count = if source.is("cellular") { 4000 } else { 100_000 };
        let points = Random(seed).points(count, 3000.0);
        let values = sample_all(&parse(source), &points);
        assert_in_range(source, &values);
        let (low, high) = extremes(&values);
        assert!(is_distance(source) || low < -0.5 && high > 0.5, "only {low} to {high}");
        if let Some(source) = source.with_controls("x") {
            assert_in_range(&source, &sample_all(&parse(&source), &points));
        }
    });
}

/// With a period of 1 all lattice points have one height, which is the worst case for rounding.
#[test]
fn level_lattices_come_near_the_ends_and_stay_inside() {
    check_each(
        sources().iter().filter(|source| source.is("value") || source.is("cubic")),
        |seed, source| {
            let (field, points) = (parse(source.with("period", 1)), Random(seed).points(2000, 1.0));
            let height = |seed: &u32| field.with_seed(*seed).sample([0.0]);
            let mut seeds: Vec<_> = (0..3000).map(|seed| (height(&seed), seed)).collect();
            seeds.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (height, seed) in [seeds[0], seeds[seeds.len() - 1]] {
                assert!(height.abs() > 0.99);
                assert_in_range(source, &sample_all(&field.with_seed(seed), &points));
            }
        },
    );
}

#[test]
fn values_and_slopes_are_continuous() {
    const STEP: f64 = 1.0 / 2048.0;
    // Along the ties of the simplex lattices, along a lattice line, and across all of them.
    const LINES: [([f64; 4], [f64; 4]); 5] = [
        ([0.0; 4], [1.0; 4]),
        ([0.0, 0.0, 0.25, 0.5], [1.0, 1.0, 0.0, 0.0]),
        ([0.0; 4], [1.0, 0.0, 0.0, 0.0]),
        ([0.5, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0]),
        ([0.125, 0.375, 0.75, 0.0], [1.0, -0.75, 0.5, 0.625]),
    ];
    let continuous = sources().iter().filter(|source| !source.has_jumps());
    let both = continuous.flat_map(|source| [source.clone(), source.with("period", 2)]);
    check_each(both, |seed, source| {
        let has_creases = source.is("cellular") || source.is("linear");
        // How far a slope strays from its neighbours' mean. Two noises have jumps in curvature.
        let most_bend = if source.is("smoothstep") || source.is("gabor") { 0.03 } else { 0.002 };
        for (start, direction) in LINES {
            let arguments = [0, 1, 2, 3].map(|a| format!("{} + {} * x", start[a], direction[a]));
            let line = parse(source.at(&arguments)).with_seed(seed as u32);
            let grid = Grid::new([6144], STEP).start([-3072]);
            let values = fill(&line, &grid);
            let steepest = 4.0 * direction.iter().map(|d| d.abs()).sum::<f64>();
            if has_creases {
                assert!(
                    values
                        .windows(2)
                        .all(|pair| f64::from(pair[1] - pair[0]).abs() < steepest * STEP)
                );
                continue;
            }
            let slopes = fill(&line.derive("diff(output, x)").unwrap(), &grid);
            for (index, (values, slopes)) in values.windows(2).zip(slopes.windows(3)).enumerate() {
                let jump = values[1] - values[0] - (slopes[0] + slopes[1]) / 2.0 * STEP as f32;
                let bend = (slopes[0] + slopes[2]) / 2.0 - slopes[1];
                assert!(
                    jump.abs() < 2e-5 && bend.abs() < most_bend,
                    "{jump}, {bend} at {index} of {direction:?}"
                );
            }
        }
    });
}

#[test]
fn zero_is_an_ordinary_place() {
    let both =
        sources().iter().flat_map(|source| [Some(source.clone()), source.with_periods([3; 4])]);
    check_each(both.flatten(), |seed, source| {
        for precision in ["", "precision double; "] {
            let field = parse(format!("{precision}{}", source.number()));
            for (turn, mut point) in Random(seed).points(16, 4.0).into_iter().enumerate() {
                let [zero, negative_zero, below, above] = [0.0, -0.0, -1e-10, 1e-10].map(|x| {
                    point[turn % source.dimensions] = x;
                    field.sample(point)
                });
                assert_eq!(zero, negative_zero);
                let is_near = |value: f32| (value - zero).abs() < 1e-5;
                assert!(
                    source.is("white") || is_near(below) && is_near(above),
                    "{below}, {zero}, {above}"
                );
            }
        }
    });
}

/// Each source beside its slope, in both precisions, with and without a period.
fn with_slope(source: &Source) -> Vec<Field> {
    let both = [Some(source.clone()), source.with_periods([3, 1 << 24, 1, 1000])];
    let fields = |source: Source| {
        let value = source.number();
        ["", "precision double; "]
            .map(|precision| parse(format!("{precision}vec({value}, diff({value}, x))")))
    };
    both.into_iter().flatten().flat_map(fields).collect()
}

#[test]
fn huge_arguments_give_values_in_range() {
    check_each(sources(), |seed, source| {
        let mut random = Random(seed);
        for field in with_slope(source) {
            // A centre lies beside its sample, so it fits `f32` only if the sample does.
            let most =
                if field.is_double() && !source.is("center") { f64::MAX } else { f32::MAX.into() };
            let mut coordinate = || {
                let sizes = [
                    most,
                    2f64.powi(31),
                    2f64.powf(random.between(20.0, 70.0)),
                    most.powf(random.between(0.0, 1.0)),
                    0.3,
                ];
                random.pick(&sizes) * random.pick(&[-1.0, 1.0])
            };
            let points: Vec<_> = (0..200).map(|_| [(); 4].map(|()| coordinate())).collect();
            for (point, sample) in points.iter().zip(sample_all(&field, &points).chunks(2)) {
                assert!(sample.iter().all(|value| value.is_finite()), "{sample:?} at {point:?}");
                assert_in_range(source, &sample[..1]);
            }
        }
    });
}

#[test]
fn arguments_that_are_not_finite_give_nan_at_that_sample_alone() {
    check_each(sources(), |seed, source| {
        let sound = Random(seed).points(60, 9.0);
        let mut points = sound.clone();
        for (turn, point) in points.iter_mut().step_by(5).enumerate() {
            point[turn / 3 % source.dimensions] =
                [f32::NAN, f32::INFINITY, f32::NEG_INFINITY][turn % 3];
        }
        for field in with_slope(source) {
            let field = field.derive("output.x").unwrap();
            let mut expected = sample_all(&field, &sound);
            expected.iter_mut().step_by(5).for_each(|value| *value = f32::NAN);
            assert_same_bits(&sample_all(&field, &points), &expected, |index| {
                format!("{:?}", points[index])
            });
        }
    });
}

#[test]
fn many_octaves_and_odd_persistences_stay_in_range() {
    let fractals =
        functions().iter().filter(|f| f.group == Group::Fractal && !f.options.is_empty());
    let mut calls: Vec<_> = fractals.map(|fractal| (fractal.name, String::new())).collect();
    calls.extend(
        ["hybrid", "hetero", "ridged"].map(|kind| ("multifractal", format!(", kind=\"{kind}\""))),
    );
    let with_persistence = |(name, kind): &(&str, String)| {
        [0.0, 0.5, 1.0, -1.0, -0.5]
            .map(|p| format!("{name}(SOURCE, octaves=32, persistence={p}{kind})"))
    };
    let signed: Vec<_> =
        sources().iter().filter(|source| source.is_plain() && !is_distance(source)).collect();
    check_each(calls.iter().flat_map(with_persistence), |seed, recipe| {
        for source in signed.iter().skip(seed as usize % 5).step_by(5) {
            let field = parse(recipe.replace("SOURCE", &source.to_string()));
            let (low, high) = extremes(&sample_all(&field, &Random(seed).points(64, 100.0)));
            assert!(-1.000_001 <= low && high <= 1.000_001, "{source}: {low} to {high}");
        }
    });
}

#[test]
fn no_picture_is_another_shifted_or_mirrored() {
    /// Chance reaches 0.1 in a window of this size, for the noises that vary most slowly.
    const MOST: f32 = 0.15;
    check_each(sources().iter().filter(|source| source.is_plain()), |_, source| {
        // A line is cut into rows. Samples are a cell apart, so that a shift by cells would show.
        let arguments = if source.dimensions == 1 { ["x + 128 * y"; 4] } else { INPUTS };
        let grid =
            Grid::new([128, 128], 1.0).origin([0.375, 0.25, 0.3]).start([-64, -64]).time(0.6);
        let spectra = |recipe: String, seed: u32| {
            let [a, b] =
                [seed, seed + 1000].map(|seed| fill(&parse(&recipe).with_seed(seed), &grid));
            Spectra::of([&a, &b])
        };
        let plain = source.at(&arguments);
        let octave = format!(
            "fbm({plain}, octaves=2, lacunarity=1, persistence=1, normalize=\"none\") - {plain}"
        );
        let pictures = [
            spectra(plain.clone(), 0),
            spectra(plain.clone(), 1),
            spectra(source.with("seed", 1).at(&arguments), 0),
            spectra(format!("reseed({plain}, 1)"), 0),
            spectra(octave, 0),
        ];
        let first = &pictures[0];
        assert!(first.repetition(4) < MOST, "it repeats");
        for turn in SYMMETRIES {
            assert!(first.symmetry(turn) < MOST, "it is its own {turn:?}");
            assert!(first.likeness(&pictures[1], turn) < MOST, "the next seed is its {turn:?}");
        }
        for (a, b) in (0..pictures.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
            assert!(pictures[a].likeness(&pictures[b], Turn::None) < MOST, "{a} and {b} are alike");
        }
    });
}

#[test]
fn octaves_are_not_all_zero_at_the_origin() {
    check_each(sources().iter().filter(|source| source.is_plain()), |_, source| {
        let field = parse(format!("fbm({source})"));
        let deviation = |point: [f32; 4]| {
            spread(&(0..200).map(|seed| field.with_seed(seed).sample(point)).collect::<Vec<_>>()).1
        };
        // The first octave of a gradient noise is zero there, and has three quarters of the variance.
        assert!(deviation([0.0; 4]) > 0.25 * deviation([0.3, 0.6, 0.4, 0.7]));
    });
}

#[test]
fn every_example_shows_structure_at_the_first_try() {
    check_each(functions().iter().map(|function| function.example), |_, example| {
        let field = parse(example);
        let values = fill(
            &field,
            &Grid::new([128, 16], 1.0 / 32.0).steps([1.0 / 32.0, 0.47]).origin([0.01, 0.01]),
        );
        let last: Vec<_> =
            values.chunks(field.channels()).map(|sample| sample[sample.len() - 1]).collect();
        let steps: Vec<_> = last.windows(2).map(|pair| pair[1] - pair[0]).collect();
        // Neighbours in static differ by √2 standard deviations.
        let (contrast, grain) = (spread(&last).1, spread(&steps).1);
        assert!(contrast > 0.02 && grain < 1.2 * contrast, "contrast {contrast}, grain {grain}");
    });
}
