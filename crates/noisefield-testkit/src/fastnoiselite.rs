//! Calls of `fastnoiselite` and `fastnoiselite_warp`. Their words make thousands of combinations, and
//! their values are another library's, faults and all. So they have lists and tests of their own.

use noisefield::Function;

pub fn includes(function: &Function) -> bool {
    function.name.starts_with("fastnoiselite")
}

/// Each kernel in 2D and 3D, and among them every option and word.
pub fn calls() -> Vec<String> {
    let noises = [
        r#"x, y, frequency=0.7"#,
        r#"x, y, z, frequency=0.7, seed=-9"#,
        r#"x, y, type="opensimplex2s", fractal="fbm", octaves=5"#,
        r#"x, y, z, type="opensimplex2s", frequency=0.5, rotation="xz""#,
        r#"x, y, type="perlin", frequency=1, fractal="ping-pong", ping_pong_strength=1.5"#,
        r#"x, y, z, type="perlin", frequency=0.6, fractal="ridged", octaves=2, rotation="xy""#,
        r#"x, y, type="value", frequency=0.5, fractal="fbm", weighted_strength=0.6, gain=0.7"#,
        r#"x, y, z, type="value", frequency=0.4, fractal="fbm", octaves=2, lacunarity=2.17"#,
        r#"x, y, type="value-cubic", frequency=1"#,
        r#"x, y, z, type="value-cubic", frequency=1"#,
        r#"x, y, type="cellular", frequency=1, distance="euclidean""#,
        r#"x, y, type="cellular", frequency=1, result="cell-value", jitter=0"#,
        r#"x, y, type="cellular", frequency=0.8, distance="manhattan", result="distance2""#,
        r#"x, y, type="cellular", frequency=0.8, distance="hybrid", result="distance2-mul""#,
        r#"x, y, type="cellular", frequency=0.8, result="distance2-sub", jitter=1.4"#,
        r#"x, y, z, type="cellular", frequency=1, result="distance2-add""#,
        r#"x, y, z, type="cellular", frequency=1, distance="euclidean", result="distance2-div""#,
    ];
    let warps = [
        r#"x, y, amplitude=3, frequency=0.4, fractal="progressive", octaves=2, seed=5"#,
        r#"x, y, z, amplitude=2, frequency=0.5"#,
        r#"x, y, type="opensimplex2-reduced", frequency=0.5, gain=0.8"#,
        r#"x, y, z, type="opensimplex2-reduced", frequency=0.5, rotation="xy""#,
        r#"x, y, type="basic-grid", frequency=0.5, fractal="independent", lacunarity=1.7"#,
        r#"x, y, z, type="basic-grid", frequency=1, rotation="xz""#,
    ];
    let noises = noises.iter().map(|list| format!("fastnoiselite({list})"));
    noises.chain(warps.iter().map(|list| format!("fastnoiselite_warp({list})"))).collect()
}

/// Each of [`calls`] as one number.
pub fn numbers() -> Vec<String> {
    let first = |call: String| if call.contains("_warp") { call + ".x" } else { call };
    calls().into_iter().map(first).collect()
}

/// The calls; their slopes and curvatures; and some in other surroundings.
pub fn recipes() -> Vec<String> {
    let derived = |call| format!("f = {call}; vec(f, gradient(f, x, y), diff(f, x, y))");
    let others = [
        r#"diff(fastnoiselite(x, y, type="cellular", frequency=1, jitter=sin(z)), z)"#,
        r#"fastnoiselite(x, z, type="cellular", frequency=1, result="cell-value", jitter=t) + y"#,
        r#"fastnoiselite(x, z, y, type="value", frequency=1) * fastnoiselite(y, x, type="perlin")"#,
        r#"fbm(fastnoiselite(fastnoiselite_warp(x, y, amplitude=z), frequency=1), octaves=2)"#,
    ];
    let derived = numbers().into_iter().map(derived);
    calls().into_iter().chain(derived).chain(others.map(String::from)).collect()
}
