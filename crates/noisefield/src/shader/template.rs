//! Wraps an export for a host. The hosts' own text is in `templates/`, with `@NAME@` for each gap.

use super::export::{Export, literal};
use super::target::Template;
use crate::Param;
use crate::error::{Error, Result};
use crate::trace::code::Type;

impl Template {
    pub(super) fn wrap(self, export: &Export<'_>, surface: Option<&Export<'_>>) -> Result<String> {
        let (subject, name) = (export.subject, export.syntax.prefix);
        if subject.outputs.len() > 4 {
            let count = subject.outputs.len();
            return Err(Error::call(format!("a template shows up to 4 channels, not {count}")));
        }
        // A param is a uniform only if no export has it built in.
        let mut live = export.live.clone();
        live.retain(|(_, member)| {
            surface.is_none_or(|surface| surface.live.iter().any(|(_, other)| other == member))
        });
        let each = |line: &dyn Fn(&str, &Param) -> String| -> String {
            live.iter()
                .map(|(param, member)| line(&format!("{name}_{member}"), param) + "\n")
                .collect()
        };
        let (text, uniforms, settings) = match self {
            Self::Shadertoy => (
                include_str!("templates/shadertoy.txt"),
                each(&|uniform, param| {
                    format!("const float {uniform} = {};", literal(param.value))
                }),
                String::new(),
            ),
            Self::Three => (
                include_str!("templates/three.txt"),
                each(&|uniform, _| format!("uniform float {uniform};")),
                each(&|uniform, param| {
                    format!("    {uniform}: {{ value: {} }},", literal(param.value))
                }),
            ),
            Self::Godot => {
                (include_str!("templates/godot.txt"), each(&godot_uniform), String::new())
            }
            Self::Unity => (
                include_str!("templates/unity.txt"),
                each(&|uniform, _| format!("float {uniform};")),
                each(&unity_property),
            ),
        };
        let call = |export: &Export<'_>| {
            let (prefix, channels) = (export.syntax.prefix, export.subject.outputs.len());
            let result = export.syntax.type_name(Type::of_results(channels));
            if export.live.is_empty() {
                return format!("    {result} value = {prefix}(p, seed);");
            }
            let set =
                live.iter().map(|(_, member)| format!("    params.{member} = {name}_{member};\n"));
            let set: String = set.collect();
            format!(
                "    {prefix}_Params params = {prefix}_defaults();\n{set}    \
                 {result} value = {prefix}_with(p, seed, params);"
            )
        };
        let gaps = [
            ("@NAME@", name.to_owned()),
            ("@SEED@", subject.seed.to_string()),
            ("@SIGNED_SEED@", (subject.seed as i32).to_string()),
            ("@UNIFORMS@\n", uniforms),
            ("@SETTINGS@\n", settings),
            ("@CALL@", call(export)),
            ("@COLOR@", color(export)),
            ("@SURFACE_CALL@", surface.map(call).unwrap_or_default()),
            ("@SURFACE_SOURCE@\n", surface.map(Export::source).unwrap_or_default()),
            ("@SOURCE@\n", export.source()),
        ];
        Ok(gaps.iter().fold(text.to_owned(), |text, (gap, filling)| text.replace(gap, filling)))
    }
}

/// The sRGB colour that shows `value`.
fn color(export: &Export<'_>) -> String {
    let vector = export.syntax.type_name(Type::Floats(3));
    let rgb = match export.subject.outputs.len() {
        1 => format!("{vector}(value, value, value)"),
        2 => format!("{vector}(value, 0.0)"),
        _ => "value.xyz".into(),
    };
    let float = |number: f32| export.syntax.constant(Type::Float, number.to_bits()).text;
    let ranges = export.subject.ranges;
    // The blue beside two channels is 0 in the first one's range.
    let shown = [0, 1, 2].map(|channel| *ranges.get(channel).unwrap_or(&ranges[0]));
    let each = |number: fn((f32, f32)) -> f32| match shown.map(|range| float(number(range))) {
        [red, green, blue] if red == green && green == blue => red,
        all => format!("{vector}({})", all.join(", ")),
    };
    if shown == [(0.0, 1.0); 3] {
        return rgb;
    }
    format!("({rgb} + {}) / {}", each(|(low, _)| 0.0 - low), each(|(low, high)| high - low))
}

fn range(param: &Param) -> Option<String> {
    let range = param.range.as_ref()?;
    Some(format!("{}, {}", literal(*range.start()), literal(*range.end())))
}

fn godot_uniform(uniform: &str, param: &Param) -> String {
    let hint = range(param).map(|range| format!(" : hint_range({range})")).unwrap_or_default();
    format!("uniform float {uniform}{hint} = {};", literal(param.value))
}

/// ShaderLab reads no exponents, so its numbers are written out.
fn unity_property(uniform: &str, param: &Param) -> String {
    let kind = match &param.range {
        Some(range) => format!("Range({}, {})", *range.start() as f32, *range.end() as f32),
        None => "Float".into(),
    };
    let label = uniform.trim_end_matches('_');
    format!("        {uniform} (\"{label}\", {kind}) = {}", param.value as f32)
}
