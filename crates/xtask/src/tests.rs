//! The docs are up to date, and every recipe in them runs.

use std::fs;
use std::path::{Path, PathBuf};

use noisefield::{Field, functions, presets};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TextMergeStream};

use crate::{grammar, grid, pages, root};

/// Git may have checked the file out with CRLF.
fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

fn doc(name: &str) -> PathBuf {
    root().join("docs").join(name)
}

fn markdown_files() -> Vec<PathBuf> {
    let folders = [root(), doc("")].map(|folder| fs::read_dir(folder).unwrap());
    let paths = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

fn recipe_blocks(markdown: &str) -> Vec<String> {
    let events: Vec<_> = TextMergeStream::new(Parser::new(markdown)).collect();
    let recipes = events.windows(2).filter_map(|pair| match pair {
        [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))), Event::Text(text)] => {
            (&**language == "noise").then(|| text.to_string())
        }
        _ => None,
    });
    recipes.collect()
}

fn parse(recipe: &str) -> Field {
    Field::parse(recipe).unwrap_or_else(|error| panic!("{error}, in\n{recipe}"))
}

/// Samples across the default picture, which must be finite and give no warning.
fn run(field: &Field) -> Vec<f32> {
    let context = format!("with {:?}, in\n{}", field.params(), field.recipe());
    assert_eq!(field.warnings(), [], "{context}");
    // An odd size, so that few samples fall on lattice points.
    let grid = grid([37, 37]).time(0.7);
    let mut samples = vec![0.0; grid.len() * field.channels()];
    field.fill(&grid, &mut samples).unwrap();
    assert!(samples.iter().all(|sample| sample.is_finite()), "not finite {context}");
    samples
}

#[test]
fn generated_pages_are_up_to_date() {
    for (name, text) in pages::all() {
        assert!(read(&doc(name)) == text, "docs/{name} is stale: `cargo run --release -p xtask`");
    }
    let is_fresh = read(&root().join(grammar::PATH)) == grammar::text();
    assert!(is_fresh, "{} is stale: `cargo run -p xtask -- text`", grammar::PATH);
}

#[test]
fn every_picture_that_a_page_shows_exists() {
    let mut count = 0;
    for path in markdown_files() {
        for event in Parser::new(&read(&path)) {
            if let Event::Start(Tag::Image { dest_url, .. }) = event
                && !dest_url.contains("://")
            {
                assert!(path.with_file_name(&*dest_url).exists(), "{dest_url}, in {path:?}");
                count += 1;
            }
        }
    }
    assert!(count > presets().len());
}

/// The generated pages hold each catalog example and each preset, so those run too.
#[test]
fn every_recipe_block_runs() {
    let recipes: Vec<_> =
        markdown_files().iter().flat_map(|path| recipe_blocks(&read(path))).collect();
    assert!(recipes.len() > functions().len() + presets().len());
    for recipe in recipes {
        run(&parse(&recipe));
    }
}

#[test]
fn every_recipe_of_the_migration_tables_runs() {
    let page = read(&doc("migrating.md"));
    let rows = page.lines().filter(|line| line.starts_with("| ") && line.contains(" | `")).count();
    let cells = page.lines().filter_map(|line| line.strip_prefix("| ")?.split(" | ").nth(1));
    let recipes: Vec<_> =
        cells.filter(|&cell| cell != "nearest recipe" && cell != "none").collect();
    assert!(recipes.len() == rows && rows > 50);
    for cell in recipes {
        run(&parse(cell.trim_matches('`')));
    }
}

/// The formulas are those of FastNoise2 1.1, over our own noises.
#[test]
fn the_rows_for_fastnoise2_have_its_formulas() {
    type Formula = fn(&dyn Fn(&str) -> f32) -> f32;
    const MOST: f32 = 1.437016 * 1.437016;
    const F1: &str = "cellular(x, y) ** 2";
    const F2: &str = "cellular(x, y, result='f2') ** 2";
    const PERLIN: &str = "perlin(x, y)";
    let rows: [(&str, Formula); 8] = [
        ("CellularDistance, Index0", |at| 2.0 * at(F1) / MOST - 1.0),
        ("… Index0Add1", |at| (at(F1) + at(F2)) / MOST - 1.0),
        ("… Index0Sub1", |at| 2.0 * (at(F1) - at(F2)).abs() / MOST - 1.0),
        ("… Index0Mul1", |at| 2.0 * at(F1) * at(F2) / (MOST * MOST) - 1.0),
        ("… Index0Div1", |at| 2.0 * at(F1) / at(F2) / MOST - 1.0),
        ("PingPong", |at| {
            let phase = (2.0 * at(PERLIN)).rem_euclid(2.0);
            phase.min(2.0 - phase)
        }),
        ("Fade", |at| {
            at(PERLIN) + (at("value(x, y)") - at(PERLIN)) * (at("simplex(x, y)") + 1.0) / 2.0
        }),
        ("weighted strength", |at| {
            let (mut sum, mut amplitude) = (0.0, 1.0);
            for octave in 0..3 {
                let noise = at(&format!("perlin({0} * x, {0} * y, seed={octave})", 1 << octave));
                sum += amplitude * noise;
                amplitude *= 0.5 * (1.0 + 0.7 * ((noise + 1.0) / 2.0 - 1.0));
            }
            sum
        }),
    ];
    let page = read(&doc("migrating.md"));
    for (node, formula) in rows {
        let (_, row) = page.split_once(&format!("\n| {node} | `")).expect(node);
        let field = parse(row.split('`').next().unwrap());
        for point in [[0.3, 1.7], [-4.1, 2.2], [5.6, -0.9], [7.25, 3.5]] {
            let expected = formula(&|recipe| parse(recipe).sample(point));
            assert!((field.sample(point) - expected).abs() < 5e-4, "{node} at {point:?}");
        }
    }
}

#[test]
fn presets_fill_their_range_and_answer_to_every_param() {
    for preset in presets() {
        let (name, field) = (preset.name, parse(preset.recipe));
        let (low, high) = field.default_range();
        let checked = |field: &Field| {
            let samples = run(field);
            // Blends may round past an end, by far less than a level of 16 bits.
            let is_inside = |sample: &f32| (low - 1e-6..=high + 1e-6).contains(sample);
            assert!(samples.iter().all(is_inside), "{name} clips with {:?}", field.params());
            samples
        };
        let usual = checked(&field);
        let first = || usual.iter().copied().step_by(field.channels());
        let spread = first().fold(low, f32::max) - first().fold(high, f32::min);
        assert!(spread > 0.4 * (high - low), "{name} is dull");

        assert!(!field.params().is_empty(), "{name} has no params");
        for param in field.params() {
            let range = param.range.clone().expect("a preset's param has a range");
            let [least, most] = [*range.start(), *range.end()]
                .map(|end| checked(&field.with_param(&param.name, end).unwrap()));
            assert!(least != most, "{name} ignores {}", param.name);
        }
    }
}
