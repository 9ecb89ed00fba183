//! The functions that `src/wasm.ts` calls. Only numbers cross, so no glue has to be generated.
//!
//! A field crosses as its `Box`, which JavaScript keeps until it calls `nf_free`. All else goes
//! through the `mailbox`. A call that fails gives 0, and leaves the error there as its reply.
#![allow(unsafe_code, reason = "exporting a name counts as unsafe; there is no unsafe block")]

mod describe;
mod evaluate;
mod images;
mod mailbox;

use mailbox::{NUMBERS, Outcome, answer, numbers, reply, text};
use noisefield::{Field, Language, Record, ShaderOptions, Template, fold_seed};
use serde_json::json;

fn boxed(recipe: &str, field: Outcome<Field>) -> Option<Box<Field>> {
    mailbox::or_reply(recipe, field).map(Box::new)
}

#[unsafe(no_mangle)]
extern "C" fn nf_parse() -> Option<Box<Field>> {
    let recipe = text();
    boxed(&recipe, images::parse(&recipe))
}

#[unsafe(no_mangle)]
extern "C" fn nf_free(_: Box<Field>) {}

#[unsafe(no_mangle)]
extern "C" fn nf_with_seed(field: &Field, seed: i64) -> Box<Field> {
    Box::new(field.with_seed(fold_seed(seed)))
}

/// The text is the name, and the numbers are its value.
#[unsafe(no_mangle)]
extern "C" fn nf_with_param(field: &Field) -> Option<Box<Field>> {
    boxed(field.recipe(), NUMBERS.with_borrow(|values| field.with_vector(&text(), values)))
}

/// The text is the name, and on a second line the colour.
#[unsafe(no_mangle)]
extern "C" fn nf_with_color(field: &Field) -> Option<Box<Field>> {
    let text = text();
    let (name, color) = text.split_once('\n').unwrap_or_default();
    boxed(field.recipe(), field.with_color(name, color))
}

/// The text has a stage's name on each line.
#[unsafe(no_mangle)]
extern "C" fn nf_outputs(field: &Field) -> Option<Box<Field>> {
    boxed(field.recipe(), field.outputs(text().lines()))
}

#[unsafe(no_mangle)]
extern "C" fn nf_tiled(field: &Field, x: f64, y: f64, z: f64, t: f64) -> Option<Box<Field>> {
    boxed(field.recipe(), field.tiled([x, y, z, t]))
}

#[unsafe(no_mangle)]
extern "C" fn nf_derive(field: &Field) -> Option<Box<Field>> {
    boxed(field.recipe(), field.derive(&text()))
}

#[unsafe(no_mangle)]
extern "C" fn nf_octaves(field: &Field, fractal: usize) -> Option<Box<Field>> {
    boxed(field.recipe(), field.octaves(fractal))
}

#[unsafe(no_mangle)]
extern "C" fn nf_channels(field: &Field) -> usize {
    field.channels()
}

#[unsafe(no_mangle)]
extern "C" fn nf_describe(field: &Field) -> bool {
    reply(&describe::field(field))
}

#[unsafe(no_mangle)]
extern "C" fn nf_fractals(field: &Field) -> bool {
    answer(field, field.fractals().map(|fractals| describe::fractals(field, &fractals)))
}

/// The numbers are the two ends along x, y, z and t.
#[unsafe(no_mangle)]
extern "C" fn nf_bounds(field: &Field) -> bool {
    let ends = numbers::<8>();
    let (low, high) = field.bounds([0, 2, 4, 6].map(|first| ends[first]..=ends[first + 1]));
    reply(&json!([describe::number(low), describe::number(high)]))
}

#[unsafe(no_mangle)]
extern "C" fn nf_inspect(field: &Field) -> bool {
    let report = field.inspect(&evaluate::grid());
    answer(field, report.map(|report| describe::inspection(field, &report)))
}

/// `target` and `record` index `SHADER_TARGETS` and `SHADER_RECORDS` of `src/types.ts`. The text is
/// the name. The samples become the texels of all textures in turn.
#[unsafe(no_mangle)]
extern "C" fn nf_shader(field: &Field, target: usize, exact: bool, record: usize) -> bool {
    use {Language::*, Template::*};
    let languages = [Wgsl, Glsl, GlslEs, Hlsl].map(ShaderOptions::new);
    let hosts = [Shadertoy, Three, Godot, Unity, Tsl].map(ShaderOptions::for_host);
    let options = [&languages[..], &hosts].concat().swap_remove(target);
    let record = [Record::Needed, Record::Full, Record::None][record];
    let printed = field.shader_with_textures(&options.name(text()).exact(exact).record(record));
    answer(
        field,
        printed.map(
            |(source, textures)| json!({ "source": source, "textures": images::send(&textures) }),
        ),
    )
}

#[unsafe(no_mangle)]
extern "C" fn nf_import_godot(in_3d: bool) -> bool {
    let imported = mailbox::or_reply("", noisefield::import_godot(&text(), in_3d));
    imported.is_some_and(|it| reply(&json!({ "recipe": it.recipe, "warnings": it.warnings })))
}

#[unsafe(no_mangle)]
extern "C" fn nf_functions() -> bool {
    reply(&noisefield::functions().iter().map(describe::function).collect())
}

#[unsafe(no_mangle)]
extern "C" fn nf_presets() -> bool {
    reply(&noisefield::presets().iter().map(describe::preset).collect())
}
