//! Each strategy is picked where it should be, and gives the bits of single samples.

use crate::cpu::kernel::Strategy::{
    self, Bytecode, CellCache, Lattice, Points, Ranking, Scalar, Scatter, Sites,
};
use crate::cpu::run::STRATEGIES;
use crate::{Backend, Field};

const SQUARES: Strategy = Sites(1);
/// Stands for any height above one, since that depends on the width of a vector.
const ROWS: Strategy = Sites(2);

/// Checks a grid against single samples, and gives the strategies that filled it.
fn strategies(recipe: &str, backend: Backend, axes: [&[f64]; 3]) -> Vec<Strategy> {
    let field = Field::parse(recipe).unwrap().with_seed(7).with_backend(backend).unwrap();
    let [xs, ys, zs] = axes;
    let mut filled = vec![0.0; xs.len() * ys.len() * zs.len() * field.channels()];
    STRATEGIES.take();
    field.fill_axes(axes, 0.3, &mut filled).unwrap();
    let mut ran = STRATEGIES.take();

    let mut single = vec![0.0; field.channels()];
    let bits = |values: &[f32]| -> Vec<_> {
        values.iter().map(|v| (!v.is_nan()).then_some(v.to_bits())).collect()
    };
    for (index, sample) in filled.chunks(field.channels()).enumerate() {
        let row = index / xs.len();
        let point = [xs[index % xs.len()], ys[row % ys.len()], zs[row / ys.len()], 0.3];
        field.sample_into(point, &mut single).unwrap();
        assert_eq!(bits(sample), bits(&single), "{recipe} at {point:?} on {backend}");
    }
    for strategy in &mut ran {
        if matches!(strategy, Sites(2..)) {
            *strategy = ROWS;
        }
    }
    ran.dedup();
    ran
}

/// From −1 on, so that lattice points and ties are among them.
fn axis(count: usize, per_cell: f64) -> Vec<f64> {
    (0..count).map(|index| index as f64 / per_cell - 1.0).collect()
}

#[test]
fn each_strategy_is_picked_where_it_pays() {
    let cases = [
        ("perlin(x, y)", 32.0, 1, Lattice),
        ("perlin(x, y)", 1.0, 1, Lattice),
        ("gradient(value(x, y, z), x, y, z)", 16.0, 9, Lattice),
        ("cubic(x, y, z, t, period=2)", 16.0, 5, Lattice),
        ("precision double; simplex(x, y, smooth=true)", 16.0, 1, Lattice),
        ("value(x, y, hash=\"xxhash\")", 16.0, 1, Lattice),
        ("gradient(value(x, y, z, hash=\"xxhash\", period=2), x, y, z)", 4.0, 9, Lattice),
        ("value(x, y, hash=\"sine\", period=1)", 16.0, 1, Lattice),
        ("gradient(perlin(x, y, hash=\"sine\"))", 16.0, 1, Lattice),
        ("gradient(value(x + y / 2, y, hash=\"sine\"))", 16.0, 1, Points),
        ("fastnoiselite(x, y, type=\"perlin\", frequency=1, fractal=\"fbm\")", 32.0, 1, Lattice),
        ("fastnoiselite(x, y, type=\"cellular\", frequency=1, jitter=t)", 16.0, 1, Lattice),
        ("fastnoiselite(x, y, type='cellular', frequency=1, result='cell-value')", 8.0, 1, Lattice),
        ("fastnoiselite(x, y, z, type=\"value\", frequency=1)", 8.0, 9, Lattice),
        ("fastnoiselite_warp(x, y, type=\"basic-grid\", frequency=1)", 16.0, 1, Lattice),
        ("fastnoiselite(x, y, frequency=1)", 16.0, 1, Points),
        ("gradient(fastnoiselite(x, y, type=\"perlin\"))", 16.0, 1, Bytecode),
        ("perlin(x + y / 2, y)", 64.0, 1, CellCache),
        ("simplex(x + y / 2, y, period=2)", 64.0, 1, CellCache),
        ("gradient(perlin(x + y / 2, y, z), x, y, z)", 64.0, 2, CellCache),
        ("gradient(simplex(x + y / 2, y, period=2))", 64.0, 1, CellCache),
        ("perlin(x + y / 2, y)", 8.0, 1, Points),
        ("simplex(x, y, z)", 32.0, 9, Scatter),
        ("gradient(simplex(x, y, z), x, y, z)", 32.0, 9, Scatter),
        ("simplex(x, y, z)", 1.0, 9, Points),
        ("simplex(x + y / 2, y, z)", 128.0, 1, ROWS),
        ("simplex(x, y, z, t)", 128.0, 1, ROWS),
        ("simplex(x + y / 2, y, z)", 4.0, 1, Points),
        ("simplex(x, y, z, smooth=true)", 32.0, 3, SQUARES),
        ("simplex(x - 1, y - 1, 0.5, smooth=true, spin=1)", 16.0, 1, SQUARES),
        ("gradient(simplex(x + y / 2, y, z, smooth=true, period=3), x, y, z)", 32.0, 3, SQUARES),
        ("precision double; gradient(simplex(x, y, z, t, smooth=true), x, y, z)", 32.0, 2, SQUARES),
        ("tile(simplex(x, y, z, t), x=3, y=3)", 32.0, 1, SQUARES),
        ("simplex(x + y / 2, y, z, smooth=true)", 256.0, 1, SQUARES),
        ("gradient(simplex(x + y / 2, y, z, period=1), x, y, z)", 24.0, 2, SQUARES),
        ("simplex(x, y, z, smooth=true)", 4.0, 3, Points),
        ("cellular(x, y)", 32.0, 1, Ranking),
        ("gradient(cellular(x, y, period=2))", 32.0, 1, Ranking),
        ("cellular(x, y, z, result=\"f2-f1\", metric=\"manhattan\")", 8.0, 9, Ranking),
        ("cellular(x, y, result=\"id\", jitter=0)", 16.0, 1, Ranking),
        ("cellular(x, y)", 1.0, 1, Points),
        ("gabor(x, y, angle=0.5)", 8.0, 1, SQUARES),
        (
            "gradient(gabor(x + y / 2, y, angle=round(x), anisotropy=0.6, period=2))",
            32.0,
            1,
            SQUARES,
        ),
        ("precision double; gradient(gabor(x, y, z), x, y, z)", 16.0, 3, SQUARES),
        ("gradient(gabor(x, y, angle=x + y))", 16.0, 1, SQUARES),
        ("diff(gabor(x, y, z, angle=t, anisotropy=0.5), t)", 16.0, 3, SQUARES),
        ("gabor(x, y)", 1.0, 1, Points),
        ("cellular(x, y, result=\"edge\")", 16.0, 1, SQUARES),
        ("gradient(cellular(x, y, result=\"edge\", jitter=0, period=1))", 16.0, 1, SQUARES),
        ("gradient(cellular(x + y / 2, y, z, result=\"edge\"), x, y, z)", 16.0, 3, SQUARES),
        ("gradient(cellular(x, y, result=\"f2-f1\", period=3))", 32.0, 1, ROWS),
        ("cellular(x + y / 2, y, z, result=\"id\", jitter=0)", 16.0, 3, SQUARES),
        ("gradient(cellular(x + y / 2, y, z), x, y, z)", 16.0, 3, SQUARES),
        ("cellular(x, y, z, t)", 16.0, 1, SQUARES),
        ("cellular(x, y, z, t, result=\"f2-f1\", jitter=0, period=2)", 16.0, 2, SQUARES),
        ("cellular(x, y, result=\"edge\", jitter=0.5 + x / 8)", 16.0, 1, Points),
        ("gradient(gabor(x + y / 2, y, angle=x))", 256.0, 1, ROWS),
        ("cellular(x + y / 2, y)", 128.0, 1, ROWS),
        ("cellular(x + y / 2, y, result=\"id\", jitter=0)", 128.0, 1, ROWS),
        ("gradient(cellular(x + y / 2, y, result=\"edge\", period=1))", 128.0, 1, ROWS),
        ("gradient(cellular(x + y / 2, y, z, result=\"f2-f1\"), x, y, z)", 128.0, 2, ROWS),
        ("gradient(simplex(x + y / 2, y, z), x, y, z)", 128.0, 2, ROWS),
        ("white(x, y)", 32.0, 1, Points),
        ("diff(cubic(x, y), x, y)", 32.0, 1, Bytecode),
        ("diff(perlin(x, y, fade=\"linear\"), x, y)", 32.0, 1, Bytecode),
    ];
    let mut wrong = Vec::new();
    for (recipe, per_cell, planes, expected) in cases {
        let axes = [50, 38, planes].map(|count| axis(count, per_cell));
        for backend in Backend::available() {
            let ran = strategies(recipe, backend, [&axes[0], &axes[1], &axes[2]]);
            let is_right = match backend {
                Backend::Scalar => ran == [Scalar],
                // It has copies of the popular kernels' values alone.
                Backend::Sse4 => {
                    ran.iter().all(|one| [expected, Points, Bytecode, Scalar].contains(one))
                }
                // Sixteen lanes make a longer row, so the two shapes part at another density.
                Backend::Avx512 if matches!(expected, Sites(_)) => {
                    ran.iter().all(|one| matches!(one, Sites(_)))
                }
                _ => ran == [expected],
            };
            if !is_right {
                wrong.push(format!("{recipe} at {per_cell} a cell on {backend}: {ran:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn compiled_second_derivatives_have_the_bits_of_interpreted_ones() {
    let axes = [17, 9, 5].map(|count| axis(count, 4.0));
    let pairs = ["x, x", "x, y", "y, y", "x, z", "y, z", "z, z"];
    for (source, pairs) in [
        ("value(x, y)", &pairs[..3]),
        ("perlin(x, y, period=2)", &pairs[..3]),
        ("simplex(x, y)", &pairs[..3]),
        ("simplex(x, y, z, period=2)", &pairs[..]),
    ] {
        for pair in pairs {
            let recipe = format!("diff({source}, {pair})");
            let ran = strategies(&recipe, Backend::best(), [&axes[0], &axes[1], &axes[2]]);
            if !matches!(Backend::best(), Backend::Scalar | Backend::Sse4) {
                assert_eq!(ran, [Points], "{recipe}");
            }
        }
    }
}

#[test]
fn blocks_that_lie_in_many_simplices_or_are_not_finite_keep_their_bits() {
    let mut uneven = axis(24, 32.0);
    uneven.extend([0.3, 1.1, 2.9, -7.4, f64::NAN, 0.0, 0.01, f64::INFINITY, 1e30, -1e-30, 3.0]);
    for recipe in ["simplex(x, y, z, smooth=true)", "gradient(simplex(x, y, z, t, period=3))"] {
        for backend in Backend::available() {
            strategies(recipe, backend, [&uneven, &uneven, &[0.0]]);
        }
    }
}

#[test]
fn a_grid_that_is_not_what_its_first_samples_promise_is_handed_back() {
    let (even, best) = (axis(32, 32.0), Backend::best());
    let ending = |last: f64| [&even[..31], &[last]].concat();
    for (recipe, last, taker) in [
        ("cellular(x, y, z)", f64::NAN, SQUARES),
        ("gabor(x, y, z)", f64::INFINITY, SQUARES),
        ("cellular(x, y, result=\"edge\")", 3e9, SQUARES),
        ("simplex(x, y, z)", f64::INFINITY, Points),
        ("simplex(x, y, z)", 500.0, Points),
    ] {
        let ran = strategies(recipe, best, [&even, &ending(last), &even[..4]]);
        assert!(
            ran == [taker] || matches!(best, Backend::Scalar | Backend::Sse4),
            "{recipe}: {ran:?}"
        );
    }
}
