//! Skipping happens, and gives the bits of an evaluation that skips nothing.

use crate::cpu::plan::Skipping;
use crate::cpu::run::{REDONE, STRATEGIES};
use crate::cpu::{GridAxes, Tape};
use crate::noise::mix;
use crate::{Backend, Field, Grid};

/// A field's program as a tape that may skip, and as one that may not.
fn tapes(recipe: &str, skipping: Skipping) -> (usize, [Tape; 2]) {
    let field = Field::parse(recipe).unwrap_or_else(|error| panic!("{recipe}: {error}"));
    (
        field.channels(),
        [skipping, Skipping::Never]
            .map(|skipping| Tape::new(field.compiled.program.clone(), skipping)),
    )
}

fn bits(values: &[f32]) -> Vec<Option<u32>> {
    values.iter().map(|value| (!value.is_nan()).then_some(value.to_bits())).collect()
}

/// Compares the two tapes on a grid, and gives how often each ran a kernel over a tile.
fn compare(
    recipe: &str,
    (channels, tapes): &(usize, [Tape; 2]),
    backend: Backend,
    grid: Grid,
) -> [usize; 2] {
    let [(skipping, fewer), (plain, all)] = tapes.each_ref().map(|tape| {
        let mut values = vec![0.0; grid.len() * channels];
        STRATEGIES.take();
        tape.fill(&tape.bind(5, &[]), backend, &GridAxes::Even(grid), &mut values);
        (bits(&values), STRATEGIES.take().len())
    });
    let differs = skipping.iter().zip(&plain).position(|(a, b)| a != b);
    assert_eq!(
        differs.map(|at| (at, skipping[at], plain[at])),
        None,
        "{recipe} on {backend}, {grid:?}"
    );
    [fewer, all]
}

struct Random(u32);

impl Random {
    fn below(&mut self, count: usize) -> usize {
        self.0 += 1;
        mix(self.0) as usize % count
    }

    /// One of `forms`, with a mask for each `M`, an expression for each `E` and a number for each `N`.
    fn fill(&mut self, forms: &[&str], depth: u32) -> String {
        let form = forms[self.below(forms.len())];
        let parts = form.chars().map(|symbol| match symbol {
            'M' => format!("({})", self.fill(MASKS, depth)),
            'E' if depth == 0 => format!("({})", self.fill(LEAVES, 0)),
            'E' => format!("({})", self.fill(EXPRESSIONS, depth - 1)),
            'N' => ["0", "(-0)", "1", "(-1)", "0.5", "2", "(-3)"][self.below(7)].to_owned(),
            other => other.to_string(),
        });
        parts.collect()
    }
}

const MASKS: &[&str] = &[
    "x < N",
    "y >= N",
    "smoothstep(N, 1.5, y)",
    "clamp(x + y, 0, 1)",
    "max(N - x, 0)",
    "min(y, -0)",
    "-(x > N)",
    "1 - smoothstep(0, 0.1, n)",
    "floor(x / 4)",
    "(z < 1) * (y < N)",
    "n > 2",
];

#[rustfmt::skip]
const LEAVES: &[&str] = &[
    "n", "h", "x", "y", "N", "M", "perlin(x, y, z)", "cellular(x, y)", "fbm(simplex(x + n, y), octaves=3)", "sqrt(h)",
    "1 / floor(h)", "-abs(h)", "0 * h", "exp(90 * h)", "gabor(x, y, angle=M * h)", "value(M * h, y)", "length(vec(n, h))",
];

#[rustfmt::skip]
const EXPRESSIONS: &[&str] = &[
    "M * E", "E * M", "M * E + E", "E - M * E", "mix(E, E, M)", "select(M, E, E)", "select(E, E, N)", "min(4 * y, E)",
    "max(E, 3 * x)", "min(E, E)", "2 * y < E", "E <= x", "E + E", "E * E", "-E", "1 / E", "E / E", "atan2(E, E)",
    "pow(E, N)", "E % 2", "sqrt(E)", "abs(E)", "sin(E)", "floor(E)", "clamp(E, N, 1)", "smax(E, E, 0.2)",
    "ramp(E, -1, 0, 0, E, 1, 2)", "perlin(E, y) * N + M * E",
];

#[test]
fn masks_change_no_bit() {
    let (mut runs, redone) = ([0; 2], REDONE.get());
    for case in 0..400 {
        let random = &mut Random(case << 16);
        let outputs = [
            "E",
            "E + 2",
            "vec(E, E)",
            "e = E + 0 * x; vec(e, diff(e, x))",
            "diff(E + 0 * y, y) + 3",
        ];
        let precision = ["", "", "precision double; "][random.below(3)];
        let recipe = format!(
            "{precision}n = perlin(x / 4, y / 4); h = fbm(value(x, y), octaves=3); {}",
            random.fill(&outputs, 2 + case % 2)
        );
        let tapes @ (channels, [skipping, plain]) = &tapes(&recipe, Skipping::Always);
        let backends: Vec<_> = Backend::available().collect();
        let backend = backends[case as usize % backends.len()];
        let corner = [-6.0, -2.0, 0.0, 4.0, 5e7][random.below(5)];
        let grid = match random.below(4) {
            0 => Grid::new([9, 70, 12], 0.25),
            1 => Grid::new([20, 5], 0.125),
            _ => Grid::new([70, 130], 0.0625),
        };
        let counts = compare(&recipe, tapes, backend, grid.origin([corner, -4.0, 0.0]));
        runs = [runs[0] + counts[0], runs[1] + counts[1]];

        // Runs of nearby points, one of them with a point that is no number.
        let mut points: Vec<[f64; 3]> = (0..2100)
            .map(|i| [corner + f64::from(i) / 512.0, f64::from(i / 1024) * 3.0 - 3.0, 0.5])
            .collect();
        points[1500][random.below(3)] = [f64::NAN, f64::INFINITY, -0.0][random.below(3)];
        let [many, expected] = [skipping, plain].map(|tape| {
            let mut values = vec![0.0; points.len() * channels];
            tape.sample_many(&tape.bind(5, &[]), backend, &points, 0.0, &mut values);
            bits(&values)
        });
        assert!(many == expected, "{recipe} on {backend}");
        let (bindings, mut single) = (skipping.bind(5, &[]), vec![0.0; *channels]);
        for (&[x, y, z], expected) in points.iter().zip(expected.chunks(*channels)).step_by(50) {
            skipping.sample(&bindings, &[x, y, z, 0.0], &mut single);
            assert_eq!(bits(&single), expected, "{recipe} at {x}, {y}, {z}");
        }
    }
    assert!(runs[0] < runs[1] && REDONE.get() > redone, "{runs:?}");
}

#[test]
fn what_a_mask_hides_is_not_computed() {
    let e = "fbm(gabor(x, y), octaves=3)";
    let hidden = [
        format!("select(x < 9, y, {e})"),
        format!("1 + smoothstep(9, 10, x) * {e}"),
        format!("(x > 9) * abs({e})"),
        format!("mix(2 + y, {e}, clamp(x - 9, 0, 1))"),
        format!("min(y - 20, {e})"),
        format!("max({e}, y + 20)"),
        format!("{e} < y + 20"),
        format!("ramp(x, 0, 0, 9, 1, 10, {e})"),
        format!(
            "dot(normal(x + y + smoothstep(9, 10, x) * length(vec({e}, perlin(y, x)))), vec(1, 2, 3))"
        ),
    ];
    let grid = Grid::new([64, 64], 0.0625).origin([0.5, 0.5, 0.0]);
    for recipe in &hidden {
        let [fewer, all] =
            compare(recipe, &tapes(recipe, Skipping::WhereItPays), Backend::best(), grid);
        assert!(fewer == 0 && all > 0, "{recipe}: {fewer} of {all}");
    }
    // A NaN, or the sign of a zero, would show.
    for recipe in [
        format!("1 + (x > 9) * sqrt({e})"),
        format!("(x > 9) * {e}"),
        format!("1 / ((x > 9) * {e})"),
    ] {
        let [fewer, all] =
            compare(&recipe, &tapes(&recipe, Skipping::WhereItPays), Backend::best(), grid);
        assert_eq!(fewer, all, "{recipe}");
    }
}
