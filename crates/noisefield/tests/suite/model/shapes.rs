//! Paths, in three dimensions.

type Point = [f64; 3];

fn mixed(a: Point, b: Point, share: f64) -> Point {
    [0, 1, 2].map(|axis| a[axis] + share * (b[axis] - a[axis]))
}

fn dot(a: Point, b: Point) -> f64 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

fn way(from: Point, to: Point) -> Point {
    [0, 1, 2].map(|axis| to[axis] - from[axis])
}

fn distance(a: Point, b: Point) -> f64 {
    dot(way(a, b), way(a, b)).sqrt()
}

fn unit(vector: Point) -> Point {
    let length = dot(vector, vector).sqrt();
    vector.map(|part| if length == 0.0 { 0.0 } else { part / length })
}

/// The distance from `p`, and the share along.
pub fn path(p: Point, corners: &[Point], is_smooth: bool) -> [f64; 2] {
    let corners = if is_smooth { curved(corners) } else { corners.to_vec() };
    let (mut found, mut total) = (Vec::new(), 0.0);
    for &[a, b] in corners.array_windows() {
        let length = distance(a, b);
        let along = dot(way(a, p), unit(way(a, b))).clamp(0.0, length);
        let nearest = if length == 0.0 { a } else { mixed(a, b, along / length) };
        found.push([distance(p, nearest), total + along]);
        total += length;
    }
    let [distance, along] = found.into_iter().min_by(|a, b| a[0].total_cmp(&b[0])).unwrap();
    [distance, if total == 0.0 { 0.0 } else { along / total }]
}

/// Twelve pieces of a Bézier curve between each two, by de Casteljau's construction.
fn curved(corners: &[Point]) -> Vec<Point> {
    let last = corners.len() - 1;
    let direction = |chord: usize| unit(way(corners[chord], corners[chord + 1]));
    let handle = |corner: usize, length: f64| {
        let tangent =
            unit(mixed(direction(corner.max(1) - 1), direction(corner.min(last - 1)), 0.5));
        [0, 1, 2].map(|axis| corners[corner][axis] + length / 3.0 * tangent[axis])
    };
    let point = |step: usize| {
        let (chord, t) = (step / 12, (step % 12) as f64 / 12.0);
        let length = distance(corners[chord], corners[chord + 1]);
        let mut hull = vec![
            corners[chord],
            handle(chord, length),
            handle(chord + 1, -length),
            corners[chord + 1],
        ];
        while hull.len() > 1 {
            hull = hull.array_windows().map(|&[a, b]| mixed(a, b, t)).collect();
        }
        hull[0]
    };
    (0..12 * last).map(point).chain([corners[last]]).collect()
}
