//! Recipe text: it is refused with a place in the text, or all that a field offers works.

use noisefield::{Error, Field, Grid, Language, ShaderOptions, Template};

/// Dearer fields are only compiled, or they would take all of the fuzzer's time.
const MOST_COST: usize = 2_000;

pub fn check(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let Some(field) = checked(&text, Field::parse(&text)) else { return false };
    for span in field.warnings().iter().filter_map(|warning| warning.span()) {
        assert!(text.get(span).is_some(), "a warning points outside the recipe");
    }
    if field.cost() > MOST_COST {
        return true;
    }
    // So would a large lattice.
    let started = std::time::Instant::now();
    if field.prepare(|_| started.elapsed().as_millis() < 20).is_err() {
        return true;
    }
    compare_grid_points_and_bounds(&field);
    // One more call for each input keeps the runs short.
    let choice = bytes.iter().map(|&byte| usize::from(byte)).sum::<usize>();
    if let Some(changed) = call_one(&field, choice).and_then(|result| checked(&text, result))
        && changed.cost() <= MOST_COST
    {
        compare_grid_points_and_bounds(&changed);
    }
    true
}

fn checked<T>(text: &str, result: Result<T, Error>) -> Option<T> {
    let check = |error: &Error| {
        assert!(!error.to_string().is_empty());
        let is_inside = error.span().is_none_or(|span| text.get(span).is_some());
        assert!(is_inside, "an error points outside the recipe");
    };
    result.inspect_err(check).ok()
}

fn grid() -> Grid {
    Grid::new([3, 2, 1], 0.375).origin([-0.5, 1.25, 2.0]).time(0.75)
}

fn compare_grid_points_and_bounds(field: &Field) {
    let (grid, channels) = (grid(), field.channels());
    let mut filled = vec![0.0; grid.len() * channels];
    field.fill(&grid, &mut filled).unwrap();
    let mut sampled = vec![0.0; channels];
    let [x, y, z] = [0, 1, 2].map(|axis| grid.position(axis, 0));
    field.sample_into([x, y, z, 0.75], &mut sampled).unwrap();
    for (filled, sampled) in filled.iter().zip(&sampled) {
        let is_same = filled.to_bits() == sampled.to_bits() || filled.is_nan() && sampled.is_nan();
        assert!(is_same, "the grid has {filled}, and the point {sampled}");
    }
    let (low, high) = field.bounds(grid.region());
    for &value in filled.iter().step_by(channels) {
        assert!(!(value < low || value > high), "{value} is outside {low}..{high}");
    }
}

/// Gives the new field, if the call makes one.
fn call_one(field: &Field, choice: usize) -> Option<Result<Field, Error>> {
    let (call, choice) = (choice % 8, choice / 8);
    match call {
        0 => {
            let param = pick(field.params(), choice)?;
            let value = pick(&[0.0, -1.0, 2.5, 32.0, 1e30], choice / 4)?;
            Some(field.with_param(&param.name, *value))
        }
        1 => Some(field.outputs([&pick(field.stages(), choice)?.name])),
        2 => Some(field.tiled([4.0, 0.5, 0.0, 10.0])),
        3 => Some(field.derive("diff(output, x)")),
        4 => Some(field.octaves(choice % 2)),
        5 => {
            _ = (field.repeats(), field.default_range(), field.precision_warning(&grid()));
            checked(field.recipe(), field.inspect(&grid()));
            let excerpt = Field::parse(&field.excerpt(&[]).unwrap()).unwrap();
            let [whole, part] = [field, &excerpt].map(|field| field.sample([0.3, 1.7]));
            assert!(whole.to_bits() == part.to_bits() || whole.is_nan() && part.is_nan());
            None
        }
        _ => {
            let targets = [
                ShaderOptions::new(Language::Wgsl).exact(true),
                ShaderOptions::new(Language::Glsl),
                ShaderOptions::new(Language::Hlsl),
                ShaderOptions::for_host(Template::Three),
                ShaderOptions::for_host(Template::Godot),
                ShaderOptions::for_host(Template::Tsl),
            ];
            checked(field.recipe(), field.shader(pick(&targets, choice)?));
            None
        }
    }
}

fn pick<T>(items: &[T], choice: usize) -> Option<&T> {
    items.get(choice.checked_rem(items.len())?)
}
