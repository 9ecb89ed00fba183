//! Scattered points keep their distance, fill the plane evenly, and do not hang on the region.

use std::ops::Range;

use noisefield::{ErrorKind, Scatter};
use rustfft::FftPlanner;
use rustfft::num_complex::Complex;

use crate::support::*;

fn pattern(spacing: f64, seed: u32) -> Scatter {
    parse("x").with_seed(seed).scatter(spacing, None, &[]).unwrap()
}

/// In the order of x.
fn rows(scatter: &Scatter, region: [Range<f64>; 2]) -> Vec<Vec<f64>> {
    let numbers = scatter.points(region).unwrap();
    let mut rows: Vec<_> = numbers.chunks(scatter.columns()).map(Vec::from).collect();
    rows.sort_by(|a, b| a.partial_cmp(b).unwrap());
    rows
}

#[test]
fn points_are_dense_and_never_too_near() {
    for (spacing, middle) in [(1.0, 0.0), (0.003, -77.7), (25.0, 2.4e10)] {
        let range = middle - 70.0 * spacing..middle + 70.0 * spacing;
        let points = rows(&pattern(spacing, 3), [range.clone(), range.clone()]);
        let density = points.len() as f64 / (140.0 * 140.0);
        assert!((0.575..0.6).contains(&density), "{density}");
        for (index, a) in points.iter().enumerate() {
            assert!(range.contains(&a[0]) && range.contains(&a[1]));
            for b in points[index + 1..].iter().take_while(|b| b[0] - a[0] < spacing) {
                assert!((a[0] - b[0]).hypot(a[1] - b[1]) >= spacing, "{a:?}, {b:?}");
            }
        }
    }
}

#[test]
fn regions_made_apart_give_the_points_of_the_whole() {
    let scatter = pattern(0.5, 0);
    let whole = rows(&scatter, [-31.0..60.0, -20.0..9.0]);
    // Two cuts pass through a point, and one region is empty.
    let xs = [-31.0, whole[9][0], 0.0, 0.0, 0.1, 48.0, 60.0];
    let ys = [-20.0, whole[500][1], 9.0];
    let mut parts = Vec::new();
    for (x, y) in xs.windows(2).flat_map(|x| ys.windows(2).map(move |y| (x, y))) {
        parts.extend(rows(&scatter, [x[0]..x[1], y[0]..y[1]]));
    }
    parts.sort_by(|a, b| a.partial_cmp(b).unwrap());
    assert!(parts == whole);
    assert!(rows(&pattern(0.5, 1), [-31.0..60.0, -20.0..9.0]).iter().all(|a| !whole.contains(a)));
}

#[test]
fn the_spectrum_is_blue_with_no_lattice() {
    const SIDE: usize = 512;
    let points = rows(&pattern(1.0, 7), [0.0..128.0, 0.0..128.0]);
    let mut bins = vec![Complex::new(0.0f32, 0.0); SIDE * SIDE];
    for point in &points {
        bins[(4.0 * point[1]) as usize * SIDE + (4.0 * point[0]) as usize].re += 1.0;
    }
    let (fft, mut turned) = (FftPlanner::new().plan_fft_forward(SIDE), bins.clone());
    fft.process(&mut bins);
    transpose::transpose(&bins, &mut turned, SIDE, SIDE);
    fft.process(&mut turned);
    // White noise has a power of 1, spread exponentially. A lattice has spikes in the thousands.
    let power = |bin: &Complex<f32>| bin.norm_sqr() / points.len() as f32;
    let spike = turned[1..].iter().map(power).fold(0.0, f32::max);
    let low = turned.chunks(SIDE).skip(1).take(20).flat_map(|row| &row[..20]).map(power);
    let low = low.sum::<f32>() / 400.0;
    assert!(spike < 25.0 && low < 0.15, "{spike}, {low}");
}

#[test]
fn density_keeps_a_share_and_moves_no_point() {
    let field =
        parse("param share = 1; kept = share; slope = gradient(perlin(x, y)); far = x > 50");
    let at = |share| {
        let scatter = field.with_param("share", share).unwrap().scatter(1.0, Some("kept"), &[]);
        rows(&scatter.unwrap(), [0.0..100.0, 0.0..60.0])
    };
    let [none, few, half, all] = [0.0, 0.2, 0.5, 1.0].map(at);
    assert!(none.is_empty() && all == rows(&pattern(1.0, 0), [0.0..100.0, 0.0..60.0]));
    assert!(few.iter().all(|row| half.contains(row)) && half.iter().all(|row| all.contains(row)));
    assert!((few.len() as f64 / all.len() as f64 - 0.2).abs() < 0.025);
    // Thinning leaves the random numbers evenly spread.
    let (mean, deviation) = spread(&few.iter().map(|row| row[2] as f32).collect::<Vec<_>>());
    assert!((mean - 0.5).abs() < 0.04 && (deviation - 0.289).abs() < 0.02);

    let scatter = field.scatter(1.0, Some("far"), &["slope", "far"]).unwrap();
    let (found, stages) = (rows(&scatter, [40.0..60.0, 0.0..9.0]), field.outputs(["slope", "far"]));
    let places: Vec<_> = found.iter().map(|row| [row[0], row[1], 0.0, 0.0]).collect();
    let values: Vec<_> = found.iter().flat_map(|row| &row[3..]).map(|&v| v as f32).collect();
    assert!(found.len() > 40 && found[0][0] > 50.0);
    assert_eq!(values, sample_all(&stages.unwrap(), &places));
}

#[test]
fn wrong_calls_name_their_cause() {
    let field = parse("forest = x; vec(x, y)\n");
    for spacing in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(field.scatter(spacing, None, &[]).unwrap_err().to_string().contains("spacing"));
    }
    let unknown = field.scatter(1.0, Some("forrest"), &[]).unwrap_err();
    assert_eq!(unknown.help(), Some("did you mean `forest`?"));
    let vector = parse("p = vec(x, y)").scatter(1.0, Some("p"), &[]).unwrap_err();
    assert_eq!(vector.to_string(), "a density is one number, but `p` has 2");
    let kind = |end: f64| pattern(1.0, 0).points([0.0..end, 0.0..end]).unwrap_err().kind();
    assert_eq!([-1.0, f64::NAN].map(kind), [ErrorKind::Call; 2]);
    assert_eq!([13_000.0, 1e9, 1e300].map(kind), [ErrorKind::Limit; 3]);
}
