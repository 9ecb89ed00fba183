//! Images as sources: filters against a plain model, and the same bits however they are read.

use noisefield::{Field, Grid, Image};
use noisefield_testkit::listed::{image, image_reads, with_images};
use noisefield_testkit::random::Random;

use crate::bounds::assert_holds_in_boxes;
use crate::conformance::{check_grid, check_points};
use crate::support::*;

/// A sum over the pixels of a kernel, as textbooks have it.
fn model(image: &Image, recipe: &str, point: [f64; 2]) -> f64 {
    let (size, pixels) = (image.size(), image.channels().next().unwrap());
    let (has, shared) = (|word| recipe.contains(word), i64::from(recipe.contains("true")));
    let kernel = |d: f64| match d.abs() {
        _ if has("nearest") => f64::from((-0.5..0.5).contains(&d)),
        d if has("linear") => (1.0 - d).max(0.0),
        d @ ..1.0 => 1.5 * d.powi(3) - 2.5 * d * d + 1.0,
        d @ ..2.0 => -0.5 * d.powi(3) + 2.5 * d * d - 4.0 * d + 2.0,
        _ => 0.0,
    };
    let [columns, rows] = [0, 1].map(|axis| {
        let (count, across) = (size[axis] as i64, (size[axis] as i64 - shared).max(1));
        let at = point[axis] * across as f64 - 0.5 * (1 - shared) as f64;
        let tap = |index: i64| {
            let turned = index.rem_euclid(2 * across);
            let pixel = match () {
                () if has("repeat") => index.rem_euclid(across),
                () if has("mirror") && turned >= count => 2 * across - 1 + shared - turned,
                () if has("mirror") => turned,
                () if has("zero") && !(0..count).contains(&index) => return None,
                () => index,
            };
            Some((pixel.clamp(0, count - 1) as usize, kernel(at - index as f64)))
        };
        (at as i64 - 3..at as i64 + 4).filter_map(tap).collect::<Vec<_>>()
    });
    let terms = rows.iter().flat_map(|row| columns.iter().map(move |column| (column, row)));
    terms.map(|((x, across), (y, down))| across * down * f64::from(pixels[y * size[0] + x])).sum()
}

#[test]
fn filters_and_their_derivatives_are_those_of_the_model() {
    for size in [[1, 1], [2, 3], [7, 5]] {
        let picture = image(size);
        check_each(image_reads(), |seed, read| {
            let recipe = format!("f = {read}; vec(f, gradient(f), diff(f, x, y))");
            let (field, mut random) = (with_images(&recipe, &picture), Random(seed));
            for _ in 0..200 {
                // No nearer than 2⁻¹⁴ to a pixel's centre or edge, where slopes jump.
                let [x, y] = [(); 2]
                    .map(|()| (random.between(-2.5, 3.5) * 256.0).floor() / 256.0 + 1.0 / 512.0);
                let (at, step) = (|dx, dy| model(&picture, read, [x + dx, y + dy]), 1e-5);
                let slope = |dy| (at(step, dy) - at(-step, dy)) / (2.0 * step);
                let by_y = (at(0.0, step) - at(0.0, -step)) / (2.0 * step);
                let mixed = (slope(step) - slope(-step)) / (2.0 * step);
                let expected =
                    [(at(0.0, 0.0), 1e-6), (slope(0.0), 1e-4), (by_y, 1e-4), (mixed, 1e-3)];
                let found = sample_all(&field, &[[x, y, 0.0, 0.0]]);
                for (&found, (expected, tolerance)) in found.iter().zip(expected) {
                    let error = (f64::from(found) - expected).abs();
                    assert!(error < tolerance, "{found}, not {expected}, at {x}, {y} of {size:?}");
                }
            }
        });
    }
}

#[test]
fn every_back_end_and_layout_has_the_same_bits_within_the_bounds() {
    let picture = image([300, 41]);
    check_each(image_reads(), |seed, read| {
        let mut random = Random(seed);
        for recipe in [
            format!("f = {read}; vec(f, gradient(f), diff(f, x, x))"),
            format!("at({read}, x=x + 0.1 * y, y=y + 0.01 * perlin(x, z))"),
            format!("at({read}, y=z + y) + at({read}, x=0.3) * at({read}, x=t, y=t)"),
            format!("precision double; select(x < 0.4, {read} * fbm(simplex(x, y)), 2)"),
        ] {
            let field = with_images(&recipe, &picture);
            check_points(&field, &mut random, 90);
            assert_holds_in_boxes(&field, &mut random, 30);
            for (size, step) in [([67, 70, 1], 0.003), ([37, 9, 3], -0.041), ([5, 1, 80], 0.024)] {
                check_grid(&field, &Grid::new(size, step).origin([0.3, -0.02, 0.1]).time(0.7));
            }
        }
    });
}

#[test]
fn pixels_come_out_exactly_and_bounds_follow_them() {
    let picture = image([512, 256]);
    let pixels = picture.channels().next().unwrap();
    let centers = Grid::new([512, 256], 1.0).steps([1.0 / 512.0, 1.0 / 256.0]);
    let centers = centers.origin([0.5 / 512.0, 0.5 / 256.0]);
    for filter in ["nearest", "linear", "cubic"] {
        let field = with_images(&format!("picture(x, y, filter='{filter}')"), &picture);
        assert_same_bits(&fill(&field, &centers), pixels, |_| filter.into());
        assert!(field.sample([f32::INFINITY, 0.5]).is_nan());
    }
    let ramp = Image::new([1000, 700], 1, (0..700_000).map(|at| (at % 1000) as f32)).unwrap();
    let field = with_images("picture(x, y)", &ramp);
    let (low, high) = field.bounds([0.3..=0.6, 0.1..=0.9]);
    assert!((230.0..300.0).contains(&low) && (600.0..670.0).contains(&high), "{low} to {high}");
    assert_eq!(with_images("picture(x, y)", &picture).default_range(), (0.0, 1.0));
}

#[test]
fn a_picture_tiles_if_it_fits_or_repeats() {
    let picture = image([8, 8]);
    for read in ["x / 4, y / 4", "x / 1.9, y, edge='repeat'", "x / 3, y / 2, edge='mirror'"] {
        let field =
            with_images(&format!("tile(picture({read}, filter='cubic'), x=4, y=4)"), &picture);
        let [before, after, again] = [-1e-4, 1e-4, 4.0001].map(|x| field.sample([x, 1.3]));
        assert!((before - after).abs() < 2e-3 && (after - again).abs() < 1e-5, "{read}");
    }
    let refused = with_images("picture(x / 3, y)", &picture).tiled([4.0, 0.0, 0.0, 0.0]);
    assert!(refused.unwrap_err().help().unwrap().contains("repeat"));
}

#[test]
fn channels_make_vectors_and_fractals_hold_them() {
    let rgb = Image::new([1, 1], 3, [0.25, 0.5, 0.75]).unwrap();
    let field = with_images("picture(vec(x, y))", &rgb.clone().color(true));
    assert!(field.is_color() && !with_images("picture(x, y)", &rgb).is_color());
    assert_eq!(sample_all(&field, &[[0.0; 4]]), [0.25, 0.5, 0.75]);
    let [bare, held] = ["picture(x, y)", "hold(picture(x, y))"]
        .map(|mask| with_images(&format!("fbm(perlin(x, y) * {mask})"), &image([9, 9])));
    assert_eq!(bare.sample([0.3, 0.6]), held.sample([0.3, 0.6]));
}

#[test]
fn an_excerpt_has_the_names_of_files_and_no_folder() {
    let recipe = "image a = 'C:\\me\\a.png'; image b = 'b.png'; area x=0..1, y=0..1; a(x, y)";
    let field = Field::parse_with(recipe, |_, _| Ok(image([2, 2]))).unwrap();
    let paths: Vec<_> = field.images().map(|(_, path, _)| path).collect();
    assert_eq!(paths, ["C:/me/a.png", "b.png"]);
    assert_eq!(field.excerpt(&[]).unwrap(), "image a = \"a.png\"\narea x=0..1, y=0..1\na(x, y)");
}

#[test]
fn what_is_wrong_is_named() {
    let missing = Field::parse("image mask = 'a.png'; mask(x, y)").unwrap_err();
    assert!(missing.to_string().contains("`mask` was not given"));
    for (recipe, cause) in [
        ("image a = b; x", "a file's name in quotes"),
        ("image a = 'a'; def a() = 1; x", "already defined"),
        ("image a = 'a'; a(x)", "2 coordinates"),
        ("image a = 'a'; a(x, y, filter='bicubic')", "\"cubic\""),
        ("image a = 'a'", "no output"),
    ] {
        let error = Field::parse_with(recipe, |_, _| Ok(image([2, 2]))).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    for (size, channels, count, cause) in [
        ([16386, 16385], 1, 0, "limit"),
        ([0, 4], 1, 0, "no pixels"),
        ([2, 2], 5, 20, "1 to 4"),
        ([2, 2], 2, 7, "2 × 2 × 2"),
        ([2, 2], 2, 9, "2 × 2 × 2"),
    ] {
        let error = Image::new(size, channels, vec![0.0; count]).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    // Neither word is reserved.
    assert_eq!(parse("image = 2; area = 3; area in 0..9; image * area").sample([0.0]), 6.0);
}
