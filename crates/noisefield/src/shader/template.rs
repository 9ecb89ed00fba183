//! Wraps an export for a host. The hosts' own text is in `templates/`, with `@NAME@` for each gap.

use super::export::Export;
use super::params::{Member, finite};
use super::syntax::{Syntax, digits};
use super::target::{Language, Template};
use super::textures::Texture;
use crate::error::{Error, Result};
use crate::trace::code::Type;

impl Template {
    pub(super) fn wrap(
        self,
        export: &Export<'_>,
        surface: Option<&Export<'_>>,
        textures: &[Texture],
    ) -> Result<String> {
        let (subject, syntax, name) = (export.subject, export.syntax, export.syntax.prefix);
        if subject.outputs.len() > 4 {
            let count = subject.outputs.len();
            return Err(Error::call(format!("a template shows up to 4 channels, not {count}")));
        }
        if !textures.is_empty() && matches!(self, Self::Shadertoy | Self::Tsl) {
            return Err(Error::call(
                "this template has no textures, which images and rasters need",
            )
            .with_help(
                "export it in the host's language, and bind the textures that it declares",
            ));
        }
        // A param is a uniform only if no export has it built in.
        let mut live = export.live.clone();
        live.retain(|member| {
            surface.is_none_or(|surface| surface.live.iter().any(|other| other.name == member.name))
        });
        let each = |line: &dyn Fn(&str, &Member) -> String| -> String {
            live.iter().map(|member| line(&syntax.global(&member.name), member) + "\n").collect()
        };
        let each_texture = |line: &dyn Fn(&str) -> String| -> String {
            textures.iter().map(|texture| line(&texture.name) + "\n").collect()
        };
        let typed =
            |uniform: &str, member: &Member| syntax.typed(uniform, &syntax.type_name(member.ty()));
        let (text, uniforms, settings) = match self {
            Self::Shadertoy => (
                include_str!("templates/shadertoy.txt"),
                each(&|uniform, it| {
                    format!("const {} = {};", typed(uniform, it), it.value(syntax, digits))
                }),
                String::new(),
            ),
            Self::Three => (
                include_str!("templates/three.txt"),
                each(&|uniform, it| format!("uniform {};", typed(uniform, it))),
                each(&|uniform, it| format!("    {uniform}: {{ value: {} }},", three_value(it)))
                    + &each_texture(&|texture| format!("    {texture}: {{ value: null }},")),
            ),
            Self::Tsl => (
                include_str!("templates/tsl.txt"),
                String::new(),
                each(&|uniform, it| format!("    {uniform}: TSL.uniform({}),", three_value(it))),
            ),
            Self::Godot => (
                include_str!("templates/godot.txt"),
                each(&|uniform, it| {
                    let range = range(it, digits).map(|ends| format!(" : hint_range({ends})"));
                    let (hint, value) = (range.unwrap_or_default(), it.value(syntax, digits));
                    format!("uniform {}{hint} = {value};", typed(uniform, it))
                }),
                String::new(),
            ),
            Self::Unity => (
                include_str!("templates/unity.txt"),
                each(&|uniform, it| format!("{};", typed(uniform, it))),
                each(&unity_property)
                    + &each_texture(&|it| format!("        {it} (\"{it}\", 2D) = \"black\" {{}}")),
            ),
        };
        let mut gaps = vec![
            ("@NAME@", name.to_owned()),
            ("@SEED@", subject.seed.to_string()),
            ("@SIGNED_SEED@", (subject.seed as i32).to_string()),
            ("@UNIFORMS@\n", uniforms),
            ("@SETTINGS@\n", settings),
        ];
        let call = |export: &Export<'_>| {
            Vec::from_iter(call(export, &live, name).iter().map(|line| format!("    {line}")))
                .join("\n")
        };
        match surface {
            Some(surface) if self == Self::Tsl => {
                let both = |language| {
                    [export, surface].map(|it| node(it, language, &live, name)).join(",\n")
                };
                gaps.extend([("@WGSL@", both(Language::Wgsl)), ("@GLSL@", both(Language::GlslEs))]);
                gaps.push(("@COLOR@", node_color(export)));
            }
            _ => gaps.extend([
                ("@CALL@", call(export)),
                ("@COLOR@", color(export)),
                ("@SURFACE_CALL@", surface.map(call).unwrap_or_default()),
                ("@SURFACE_SOURCE@\n", surface.map(Export::source).unwrap_or_default()),
                ("@SOURCE@\n", export.source()),
            ]),
        }
        Ok(gaps.iter().fold(text.to_owned(), |text, (gap, filling)| text.replace(gap, filling)))
    }
}

/// The lines that declare `value`, from `p`, `seed`, and the uniforms whose names begin with `name`.
fn call(export: &Export<'_>, live: &[Member], name: &str) -> Vec<String> {
    let (syntax, prefix) = (export.syntax, export.syntax.prefix);
    let value = |text: String| {
        syntax.local("let", Type::of_results(export.subject.outputs.len()), "value", &text)
    };
    if export.live.is_empty() {
        return vec![value(format!("{prefix}(p, seed)"))];
    }
    let head = if syntax.is_wgsl() { "var".into() } else { syntax.global("Params") };
    let mut lines = vec![format!("{head} params = {prefix}_defaults();")];
    lines.extend(live.iter().map(|member| format!("params.{0} = {name}_{0};", member.name)));
    lines.push(value(format!("{prefix}_with(p, seed, params)")));
    lines
}

/// JavaScript for a TSL function of `p`, `seed` and the uniforms, around the export in `language`.
fn node(export: &Export<'_>, language: Language, live: &[Member], name: &str) -> String {
    let syntax = Syntax { language, ..export.syntax };
    let export = Export::new(export.subject, syntax, export.form);
    let own = [("p".to_owned(), Type::Floats(4)), ("seed".to_owned(), Type::Int)];
    let uniforms = live.iter().map(|member| (format!("{name}_{}", member.name), member.ty()));
    let arguments = own.into_iter().chain(uniforms);
    let arguments: Vec<_> =
        arguments.map(|(name, ty)| syntax.typed(&name, &syntax.type_name(ty))).collect();
    let lines = [call(&export, live, name), vec!["return value;".into()]].concat();
    let result = syntax.type_name(Type::of_results(export.subject.outputs.len()));
    let entry = syntax.function(&syntax.global("node"), &arguments, &result, &lines);
    let tag = syntax.pick("wgsl", "glsl", "");
    format!("  TSL.{tag}Fn(`{entry}`, [TSL.{tag}(`\n{}`)])", export.source())
}

/// [`color`] in TSL.
fn node_color(export: &Export<'_>) -> String {
    let rgb = match export.subject.outputs.len() {
        2 => "TSL.vec3(value, 0)",
        _ => "TSL.vec3(value)",
    };
    let each =
        |number: fn((f32, f32)) -> f32| shown(export).map(|range| digits(number(range))).join(", ");
    format!(
        "{rgb}.sub(TSL.vec3({})).div(TSL.vec3({}))",
        each(|(low, _)| low),
        each(|(low, high)| high - low)
    )
}

/// The ranges of red, green and blue. The blue beside two channels is 0 in the first one's range.
fn shown(export: &Export<'_>) -> [(f32, f32); 3] {
    let ranges = export.subject.ranges;
    [0, 1, 2].map(|channel| *ranges.get(channel).unwrap_or(&ranges[0]))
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
    let shown = shown(export);
    let each = |number: fn((f32, f32)) -> f32| match shown.map(|range| float(number(range))) {
        [red, green, blue] if red == green && green == blue => red,
        all => format!("{vector}({})", all.join(", ")),
    };
    if shown == [(0.0, 1.0); 3] {
        return rgb;
    }
    format!("({rgb} + {}) / {}", each(|(low, _)| 0.0 - low), each(|(low, high)| high - low))
}

/// The ends of a number's range. No host has a slider for a vector.
fn range(member: &Member, number: fn(f32) -> String) -> Option<String> {
    let range = member.parts[0].range.as_ref().filter(|_| member.parts.len() == 1)?;
    Some([range.start(), range.end()].map(|&end| number(finite(end))).join(", "))
}

fn three_value(member: &Member) -> String {
    match (member.parts.len(), member.numbers(digits)) {
        (1, number) => number,
        (count, numbers) => format!("new THREE.Vector{count}({numbers})"),
    }
}

/// A colour is a `Vector` too, since Unity would turn a `Color` into light before the recipe saw it.
fn unity_property(uniform: &str, member: &Member) -> String {
    // ShaderLab reads no exponents.
    let plain = |number: f32| number.to_string();
    let (kind, value) = match (member.parts.len(), range(member, plain), member.numbers(plain)) {
        (1, Some(ends), number) => (format!("Range({ends})"), number),
        (1, None, number) => ("Float".into(), number),
        (count, _, numbers) => ("Vector".into(), format!("({numbers}{})", ", 0".repeat(4 - count))),
    };
    format!("        {uniform} (\"{}\", {kind}) = {value}", uniform.trim_end_matches('_'))
}
