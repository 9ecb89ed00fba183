//! The library's types as JSON, in the shapes of `src/types.ts`.

use std::ops::Range;

use noisefield::{
    Accepts, Error, ErrorKind, Field, Fractal, Function, Inspection, Preset, Warning,
};
use serde_json::{Value, json};

/// JSON has no infinity or NaN, so those go in a wrapper that `src/wasm.ts` takes off.
pub fn number(value: impl Into<f64>) -> Value {
    match value.into() {
        f64::INFINITY => json!({ "$number": "Infinity" }),
        f64::NEG_INFINITY => json!({ "$number": "-Infinity" }),
        value if value.is_nan() => json!({ "$number": "NaN" }),
        value => value.into(),
    }
}

/// Turns the library's spans, which count bytes, into JavaScript's, which count UTF-16 units.
struct Places(Vec<u32>);

impl Places {
    fn new(recipe: &str) -> Self {
        let mut units = vec![0];
        for letter in recipe.chars() {
            let after = units[units.len() - 1] + letter.len_utf16() as u32;
            units.extend(std::iter::repeat_n(after, letter.len_utf8()));
        }
        Self(units)
    }

    fn span(&self, bytes: impl Into<Option<Range<usize>>>) -> Value {
        let place = |byte: usize| self.0[byte.min(self.0.len() - 1)];
        bytes
            .into()
            .map(|bytes| json!({ "from": place(bytes.start), "to": place(bytes.end) }))
            .into()
    }

    fn warnings(&self, warnings: &[Warning]) -> Value {
        let describe = |warning: &Warning| json!({ "message": warning.message(), "span": self.span(warning.span()) });
        warnings.iter().map(describe).collect()
    }
}

pub fn error(recipe: &str, error: &Error) -> Value {
    let kind = match error.kind() {
        ErrorKind::Recipe => "recipe",
        ErrorKind::Limit => "limit",
        _ => "call",
    };
    let span = error.span().map(|span| Places::new(recipe).span(span));
    json!({ "kind": kind, "message": error.to_string(), "span": span, "help": error.help() })
}

pub fn field(field: &Field) -> Value {
    let places = Places::new(field.recipe());
    let stages = field.stages().iter().map(|stage| {
        json!({
            "name": stage.name,
            "channels": stage.channels,
            "isColor": stage.is_color,
            "range": stage.range().map(|range| range.into_inner()),
            "span": places.span(stage.span.clone()),
        })
    });
    let params = field.params().iter().map(|param| {
        json!({
            "name": param.name,
            "value": param.value,
            "default": param.default,
            "range": param.range.as_ref().map(|range| [*range.start(), *range.end()].map(number)),
            "shapesCode": param.shapes_code,
            "span": places.span(param.span.clone()),
        })
    });
    let [x, y, z, t] = field.uses();
    let area = field.area().zip(field.area_corner_and_sides()).map(|(grid, [origin, sides])| {
        let [columns, rows, _] = grid.size();
        json!({ "size": [columns, rows], "origin": origin, "step": sides[0] / (columns - 1) as f64 })
    });
    json!({
        "seed": field.seed(),
        "isColor": field.is_color(),
        "isDouble": field.is_double(),
        "area": area,
        "cost": field.cost(),
        "uses": { "x": x, "y": y, "z": z, "t": t },
        "defaultRange": field.default_range(),
        "channelRanges": field.channel_ranges(),
        "stages": Value::from_iter(stages),
        "params": Value::from_iter(params),
        "warnings": places.warnings(field.warnings()),
    })
}

pub fn fractals(field: &Field, fractals: &[Fractal]) -> Value {
    let places = Places::new(field.recipe());
    let describe = |fractal: &Fractal| {
        let span = places.span(fractal.span.clone());
        json!({ "stage": fractal.stage, "span": span, "octaves": fractal.octaves })
    };
    fractals.iter().map(describe).collect()
}

pub fn inspection(field: &Field, report: &Inspection) -> Value {
    let places = Places::new(field.recipe());
    let stages = report.stages.iter().map(|stage| {
        json!({
            "name": stage.name,
            "channels": stage.channels,
            "span": places.span(stage.span.clone()),
            "bounds": [number(stage.bounds.0), number(stage.bounds.1)],
            "min": number(stage.min),
            "max": number(stage.max),
            "mean": number(stage.mean),
            "std": number(stage.std),
            "notFinite": stage.not_finite,
            "histogram": stage.histogram,
        })
    });
    json!({ "stages": Value::from_iter(stages), "warnings": places.warnings(&report.warnings) })
}

pub fn function(function: &Function) -> Value {
    let options = function.options.iter().map(|option| {
        let (accepts, words) = match option.accepts {
            Accepts::Expression => ("expression", &[][..]),
            Accepts::Flag => ("flag", &[][..]),
            Accepts::Word(words) => ("word", words),
            _ => ("constant", &[][..]),
        };
        json!({
            "name": option.name,
            "accepts": accepts,
            "words": words,
            "default": option.default,
            "help": option.help,
        })
    });
    json!({
        "name": function.name,
        "group": function.group.to_string(),
        "signature": function.signature(),
        "options": Value::from_iter(options),
        "help": function.help,
        "example": function.example,
    })
}

pub fn preset(preset: &Preset) -> Value {
    json!({ "name": preset.name, "summary": preset.summary, "recipe": preset.recipe })
}
