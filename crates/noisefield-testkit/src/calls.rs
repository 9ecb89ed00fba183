//! Calls of each built-in whose arguments and options are the inputs themselves, so that a grid of
//! round numbers meets every tie, stop and lattice point. A new function gets those of its group.

use noisefield::{Accepts, Field, Function, Group};

use super::sources::{INPUTS, other_choices, sources};

/// Never empty. The sine hash is left out, as it magnifies its last bit.
pub fn calls_of(function: &'static Function) -> Vec<String> {
    let calls = match (function.group, function.name) {
        (_, "curve" | "ramp") => through_stops(function.name),
        // A condition of x itself would hold on no side of 0.
        (_, "select") => vec!["select(x < 0, y, z)".to_owned()],
        // Their examples have octaves too fine for the model's differences.
        (_, "tile") => vec!["tile(perlin(0.7 * x, y), x=2, y=2)".to_owned()],
        (_, "gullies") => {
            vec!["gullies(perlin(x / 7 + 0.3, y / 7 + 0.1), size=3, octaves=2, strength=z)".into()]
        }
        (_, "blend") => vec!["blend(x + 3, y, 1, z, x, t)".into()],
        (_, "rotate") => {
            vec!["rotate(vec(x, y), z)".into(), "rotate(vec(x, y, 1), z, vec(t, 1, 2))".into()]
        }
        (_, "oklch") => vec!["oklch(0.6 + x / 20, 0.05 + y / 100, z)".into()],
        (_, "normal") => vec!["normal(perlin(x, y), height=z)".to_owned()],
        (Group::Source, _) => of_source(function),
        (Group::Fractal, _) if !function.options.is_empty() => of_fractal(function),
        (Group::Maths | Group::Vector | Group::Color, _) if *function.arity.end() > 0 => {
            of_numbers(function)
        }
        _ => vec![function.example.to_owned()],
    };
    assert!(!calls.is_empty(), "nothing calls {}", function.name);
    calls
}

fn expression_options(function: &Function) -> impl Iterator<Item = &'static str> {
    let options = function.options.iter().filter(|option| option.accepts == Accepts::Expression);
    options.map(|option| option.name)
}

fn through_stops(name: &str) -> Vec<String> {
    let stops = [
        "-1, -1, 0, 0, 1, 1",
        "-1, 2, -0.5, 0, 0.5, 0.25, 1, 3",
        "-1, 0, 0, 0, 0.5, 1, 1, 1",
        "-1, 0, 0, 1, 0, 2, 1, 4",
        "-1, y, 0, 3, 1, z + 6",
        "y - 2, 0, y, 1, y + 1, 3",
    ];
    stops.map(|stops| format!("{name}(x, {stops})")).into()
}

fn of_source(function: &Function) -> Vec<String> {
    let mut calls = Vec::new();
    for source in sources().iter().filter(|source| source.is(function.name) && !source.is("sine")) {
        calls.push(source.to_string());
        if source.dimensions == 2 {
            calls.extend(source.with_periods([2, 3, 0, 0]).map(|source| source.to_string()));
            // It stays above 0, where four cells of a grid without jitter would meet in a point.
            let varied =
                expression_options(function).map(|option| source.with(option, "(z + 2) / 3"));
            calls.extend(varied.map(|source| source.to_string()));
        }
    }
    calls
}

fn of_fractal(function: &Function) -> Vec<String> {
    let words = function.options.iter().filter(|option| matches!(option.accepts, Accepts::Word(_)));
    let choices = words.flat_map(|option| {
        other_choices(option).into_iter().map(|choice| format!(", {}={choice}", option.name))
    });
    let mut calls = Vec::new();
    for choice in choices.chain([String::new()]) {
        let varied = expression_options(function).map(|option| format!(", {option}=z"));
        for option in varied.chain([String::new()]) {
            calls.push(format!("{}(perlin(x, y), octaves=2{choice}{option})", function.name));
        }
    }
    calls
}

/// With numbers, and where it takes them with vectors.
fn of_numbers(function: &Function) -> Vec<String> {
    let count = *function.arity.start();
    let numbers = [&INPUTS[..], &["3"; 4]].concat();
    let mut lists = vec![numbers[..count].join(", ")];
    lists.extend(
        expression_options(function)
            .map(|option| format!("{}, {option}={}", numbers[..count].join(", "), numbers[count])),
    );
    if function.group == Group::Vector {
        for vectors in [["vec(x, y)", "vec(z, t)"], ["vec(x, y, z)", "vec(t, 1, x)"]] {
            lists.extend(vectors.get(..count).map(|vectors| vectors.join(", ")));
        }
    }
    let calls = lists.into_iter().map(|list| format!("{}({list})", function.name));
    calls.filter(|call| Field::parse(call).is_ok()).collect()
}

/// The operators that have slopes, which the catalog does not list.
pub const OPERATORS: [&str; 10] = [
    "x + y", "x - y", "x * y", "x / y", "x % y", "x ** 0", "x ** 1", "x ** 2", "x ** 3", "x ** -2",
];
