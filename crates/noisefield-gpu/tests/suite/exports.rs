//! What exports look like, and that naga takes the WGSL ones.

use noisefield::{Field, Language, ShaderOptions};
use noisefield_gpu::wgpu::naga::front::wgsl;
use noisefield_gpu::wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};

fn export(recipe: &str, name: &str) -> String {
    Field::parse(recipe).unwrap().shader(&ShaderOptions::new(Language::Wgsl).name(name)).unwrap()
}

/// The names of the functions of `source`, which must be valid.
#[track_caller]
fn validate(source: &str) -> Vec<String> {
    let module =
        wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
    module.functions.iter().filter_map(|(_, function)| function.name.clone()).collect()
}

#[test]
fn a_fractal_is_a_loop_around_one_function() {
    let source = export("fbm(perlin(x, y))", "field");
    assert_eq!(
        validate(&source),
        ["scramble", "cell", "hash", "fade", "gradient2", "lerp", "perlin2"]
            .map(|name| format!("field_{name}"))
            .into_iter()
            .chain(["field".into()])
            .collect::<Vec<_>>()
    );
    assert_eq!(source.matches("for (").count(), 1, "{source}");
    assert_eq!(source.matches("field_perlin2(").count(), 2, "{source}");
}

#[test]
fn a_value_and_its_slopes_share_a_loop_and_a_call() {
    let source = export("h = fbm(perlin(x, y)); vec(h, gradient(h, x, y))", "field");
    let functions = validate(&source);
    assert!(
        functions.ends_with(&["field_perlin2_gradient", "field"].map(String::from)),
        "{source}"
    );
    assert!(!functions.contains(&"field_perlin2".into()), "{source}");
    assert_eq!(source.matches("for (").count(), 1, "{source}");
    assert_eq!(source.matches("field_perlin2_gradient(").count(), 2, "{source}");
}

#[test]
fn a_search_carries_only_what_its_result_reads() {
    let source = export("cellular(x)", "field");
    validate(&source);
    assert_eq!(source.matches("var nearest").count(), 1, "{source}");
    assert!(!source.contains("var chosen"), "{source}");
    assert!(source.contains("break;"), "{source}");
}

#[test]
fn locals_and_tables_say_what_they_hold() {
    let source = export("fbm(perlin(x, y))", "field");
    for name in ["frequency", "field_shifts_x", "hash_x0", "frac_y", "fade_x", "amplitude"] {
        assert!(source.contains(&format!(" {name} =")), "{source}");
    }
    // An export may be called as one of its own locals would be.
    for name in ["sum", "octave", "key", "height"] {
        validate(&export("fbm(perlin(x, y))", name));
    }
}

#[test]
fn a_vector_param_is_one_member() {
    let source = export("param tint = '#f00'; param town = vec(1, 2); tint * town.y", "field");
    validate(&source);
    assert!(source.contains("tint_: vec3f") && source.contains("params.town_.y"), "{source}");
}

#[test]
fn two_exports_share_a_shader() {
    let recipe = "param k = 2; height = fbm(simplex(k * x, y) % k)";
    let names = validate(&(export(recipe, "land") + &export(recipe, "sea")));
    assert!(
        ["land", "land_with", "sea", "sea_with"]
            .iter()
            .all(|name| names.contains(&name.to_string()))
    );
}

#[test]
fn stages_keep_their_names() {
    let source = export(
        "float = x * 3 # */ \\\nmain = float + y\ngröße = main * 2\ngr_e = größe + 1",
        "field",
    );
    validate(&source);
    for name in ["float_", "main_", "gr_e_", "gr_e_2_"] {
        assert!(source.contains(&format!("let {name} =")), "{source}");
    }
    assert!(source.is_ascii() && !source.contains('\\'), "{source}");
}

#[test]
fn numbers_without_literals_are_valid() {
    validate(&export("vec(min(x, 1 / 0), log(y) ** z, max(x, 0 / 0), 3.4028235e38 * x)", "field"));
}

#[test]
fn a_long_recipe_needs_no_deep_stack() {
    let lines = (1..20_000).map(|line| format!("a{line} = a{} * 0.5 + y\n", line - 1));
    let source = export(&format!("a0 = x\n{}", lines.collect::<String>()), "field");
    assert!(source.contains("return a19999_;"));
}
