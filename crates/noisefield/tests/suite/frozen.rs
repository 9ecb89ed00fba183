//! Saved worlds never change: every CPU back end gives the digests of the frozen corpus, which
//! leaves nothing out, and whose values are the model's.

use noisefield::{Backend, Field, presets};
use noisefield_testkit::corpus::{self, Row, digest, rows};
use noisefield_testkit::coverage::{left_out, tokens};
use noisefield_testkit::sources::sources;

use crate::agreement::assert_near;
use crate::model::Model;
use crate::support::*;

/// How many rows each release had, and the CRC-32 of their text. Lines are only added, but for
/// the corrections that `frozen/README.md` lists.
const RELEASED: [(usize, u32); 2] = [(329, 0x7305_C490), (378, 0xAF98_CDBE)];

#[test]
fn conformance_with_the_digests() {
    let (grid, points) = (corpus::grid(), corpus::points());
    check_each(rows(), |_, row| {
        let field = row.field();
        for backend in Backend::available() {
            let field = field.with_backend(backend).unwrap();
            let values = [fill(&field, &grid), sample_all(&field, &points)];
            // The bits of a NaN are not promised, and a GPU may flush a subnormal.
            assert!(values.iter().flatten().all(|value| value.is_normal() || *value == 0.0));
            let found = values.map(|values| digest(&values));
            assert!(found == row.digests, "{backend} gives {}", found.join("\t"));
        }
        let mut singly = vec![UNWRITTEN; points.len() * field.channels()];
        for (&point, out) in points.iter().zip(singly.chunks_mut(field.channels())) {
            field.sample_into(point, out).unwrap();
        }
        assert_eq!(digest(&singly), row.digests[1], "single samples");
    });
}

#[test]
fn released_rows_are_as_they_were() {
    let lines = corpus::lines("recipes.tsv");
    for (count, expected) in RELEASED {
        let found = crc32fast::hash(lines[..count].join("\n").as_bytes());
        assert!(found == expected, "a released row was changed, moved or removed: {found:#010X}");
    }
}

/// The rows that are not presets, whose text may change.
fn recipes() -> Vec<String> {
    rows().into_iter().filter(|row| row.preset.is_none()).map(|row| row.recipe).collect()
}

#[test]
fn no_function_option_or_word_is_left_out() {
    assert_eq!(left_out(recipes().iter().map(String::as_str)), [""; 0]);
}

#[test]
fn no_form_of_a_source_is_left_out() {
    let recipes = recipes();
    check_each(sources(), |_, source| {
        let call = source.to_string();
        assert!(recipes.iter().any(|recipe| recipe.contains(&call)), "no row has `{call}`");
        let in_double = |recipe: &String| {
            recipe.contains("precision double") && tokens(recipe).contains(&source.function.name)
        };
        assert!(recipes.iter().any(in_double), "no row has it under `precision double`");
    });
}

#[test]
fn no_operator_or_statement_is_left_out() {
    let recipes = recipes();
    let has = |wanted: &str| recipes.iter().any(|recipe| tokens(recipe).contains(&wanted));
    // The catalog does not list operators, so the parser is asked about every symbol and pair.
    let symbols =
        || (b'!'..=b'~').map(char::from).filter(|c| c.is_ascii_punctuation() && *c != '#');
    let pairs = symbols().flat_map(|first| symbols().map(move |second| format!("{first}{second}")));
    let is_operator = |symbol: &String| {
        let parses = |symbol: &str| Field::parse(&format!("(x {symbol} y)")).is_ok();
        parses(symbol) && !symbol.strip_suffix(['+', '-']).is_some_and(parses)
    };
    let operators: Vec<_> = symbols().map(String::from).chain(pairs).filter(is_operator).collect();
    assert!(operators.len() >= 12, "{operators:?}");
    let others = [
        "param",
        "in",
        "..",
        "def",
        "precision",
        "version",
        "area",
        "import",
        "and",
        "or",
        "not",
        "{",
        "=",
        ";",
        ".",
    ];
    check_each(operators.iter().map(String::as_str).chain(others), |_, token| assert!(has(token)));
}

#[test]
fn no_preset_or_param_of_one_is_left_out() {
    let rows = rows();
    check_each(presets().iter().map(|preset| preset.name), |_, name| {
        let own = || rows.iter().filter(|row| row.preset.as_deref() == Some(name));
        let plain = own().find(|row| row.params.is_empty() && row.stages.is_empty());
        for param in plain.expect("a row as it comes").field().params() {
            let is_set =
                |(name, value): &(String, f64)| *name == param.name && *value != param.default;
            assert!(own().any(|row| row.params.iter().any(is_set)), "{}", param.name);
        }
    });
}

/// What marks a row that the model does not reach, and how many rows have the mark.
const BEYOND_THE_MODEL: [(&str, usize); 11] = [
    // These magnify the last bit of an `f32`. `scenes` holds the sine hash to a figure of its own.
    ("\"sine\"", 10),
    ("43758.5453", 2),
    ("# huge", 7),
    (")  # rounding", 1),
    // Its light differentiates a finely rounded angle, whose steps central differences straddle.
    ("-\tpreset terrain", 2),
    // `tiling` and `language_passes` test these by their properties.
    ("# mixed", 3),
    ("# centres", 1),
    // `areas` tests these against known answers.
    ("# raster", 9),
    ("\tpreset world", 2),
    // `language_imports` and `projects` test what it is made of.
    ("# project", 1),
    // `fastnoiselite` holds these to the library itself.
    ("fastnoiselite", 23),
];

fn check_against_the_model(row: &Row) {
    let (field, grid) = (row.field(), corpus::grid());
    // The corpus's first points are near the origin, and on no lattice line.
    let mut points = corpus::points()[..48].to_vec();
    points.extend(points_of(&grid).into_iter().step_by(grid.len() / 8 + 1));
    if !field.is_double() {
        points.iter_mut().flatten().for_each(|input| *input = f64::from(*input as f32));
    }
    let (values, models) =
        (sample_all(&field, &points), Model::channels(&row.recipe, &row.params, &row.stages));
    assert_eq!(models.len(), field.channels());
    let has_slopes =
        ["diff(", "gradient(", "normal(", "curl("].iter().any(|call| row.recipe.contains(call));
    let tolerance = if has_slopes || row.preset.is_some() { 1e-3 } else { 5e-5 };
    for (channel, model) in models.iter().enumerate() {
        let values: Vec<_> = values.iter().copied().skip(channel).step_by(models.len()).collect();
        assert_near(model, row.seed, &points, &values, tolerance);
    }
}

#[test]
fn the_values_are_those_of_the_model() {
    let mut rows = rows();
    for (mark, count) in BEYOND_THE_MODEL {
        let has_mark = |row: &mut Row| format!("{row}\n{}", row.recipe).contains(mark);
        assert_eq!(rows.extract_if(.., has_mark).count(), count, "{mark}");
    }
    check_each(rows, |_, row| check_against_the_model(row));
}
