//! Records hold what their stages need, with the same bits, and nothing else.

use noisefield::{Field, Language, Record, ShaderOptions, Template, presets};
use noisefield_testkit::random::{Random, any_recipe};

use crate::support::{assert_same_bits, check_each, effort, parse, sample_all};

fn excerpt(recipe: &str, stages: &[&str]) -> String {
    let stages: Vec<_> = stages.iter().map(|&name| name.to_owned()).collect();
    parse(recipe).excerpt(&stages).unwrap()
}

#[test]
fn an_excerpt_is_the_lines_that_are_needed() {
    for (recipe, stages, expected) in [
        ("# mine\na = x; b = y  # old\n2 * a # why", &[][..], "a = x\n2 * a"),
        ("a = x; b = y; c = a + b", &["b"], "b = y"),
        ("a = x; b = y; c = a; d = z", &["c", "b"], "a = x\nb = y\nc = a"),
        ("mix('#f00', # red\r\n  # or\r\n  \"#00f\", x)", &[], "mix('#f00',\n  \"#00f\", x)"),
        ("a = x; version 1; precision double; y", &[], "version 1\nprecision double\ny"),
        ("k = 2; param p = 1 in 0..k; param q = 1; p", &[], "k = 2\nparam p = 1 in 0..k\np"),
        ("a = 1; b = 2; def f(a) = a * b; def g() = a; f(x)", &[], "b = 2\ndef f(a) = a * b\nf(x)"),
        ("a = abs(pi); def abs(v) = v; pi = 3; a", &[], "a = abs(pi)\na"),
        (
            "seed = 1; w = 'linear'; value(x, seed=2, fade=w)",
            &[],
            "w = 'linear'\nvalue(x, seed=2, fade=w)",
        ),
        ("h = x; top = 4; h in -top..top / 8; g = y; g in 0..1", &["h"], "h = x\nh in -4..0.5"),
        ("output = x; (y)", &["output_"], "output_ = (y)"),
        ("(y); output in 1..2", &[], "(y)\noutput in 1..2"),
    ] {
        assert_eq!(excerpt(recipe, stages), expected);
    }
    assert!(parse("h = x").excerpt(&["g".into()]).unwrap_err().to_string().contains("no stage"));
}

/// Each stage of `field` against its excerpt, in which no line can be spared.
fn check_stages(field: &Field) {
    let points = Random(1).points(16, 8.0);
    for stage in field.stages() {
        let Ok(whole) = field.outputs([&stage.name]) else { continue };
        let text = field.excerpt(std::slice::from_ref(&stage.name)).unwrap();
        assert!(!text.contains("secret"), "{text}");
        let part = parse(&text).with_seed(field.seed());
        assert_eq!(part.stages().last().unwrap().name, stage.name);
        assert_same_bits(&sample_all(&part, &points), &sample_all(&whole, &points), |_| {
            text.clone()
        });
        assert_eq!(part.default_range(), whole.default_range());
        assert_eq!(part.excerpt(&[]).unwrap(), text);
        let names = part.stages().iter().map(|stage| &*stage.name);
        for name in names.chain(part.params().iter().map(|param| param.declared_name())) {
            let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            let is_used = words.filter(|&word| word == name).count() > 1;
            assert!(is_used || name == stage.name, "`{name}` is left in {text}");
        }
    }
}

fn with_secrets(recipe: &str) -> String {
    let commented = recipe.replace("(", "( # secret (\n");
    format!(
        "# secret\nparam secret_a = 1\ndef secret_b(v) = v\nsecret_c = secret_a\n{commented} # secret"
    )
}

#[test]
fn random_recipes_keep_their_bits_and_lose_their_secrets() {
    check_each((0..150 * effort() as u64).map(any_recipe), |seed, recipe| {
        let field = parse(with_secrets(recipe)).with_seed(seed as u32);
        let public = field.stages().iter().map(|stage| stage.name.clone()).skip(1);
        let text = field.excerpt(&public.collect::<Vec<_>>()).unwrap();
        assert!(!text.contains("secret"), "{text}");
        let points = Random(seed).points(16, 8.0);
        let part = parse(&text).with_seed(field.seed());
        assert_same_bits(&sample_all(&part, &points), &sample_all(&field, &points), |_| {
            text.clone()
        });
        check_stages(&part);
    });
}

#[test]
fn a_preset_is_kept_whole_until_it_is_edited() {
    for preset in presets() {
        assert_eq!(excerpt(preset.recipe, &[]), preset.recipe);
        let windows = preset.recipe.replace('\n', "\r\n");
        assert_eq!(excerpt(&windows, &[]), windows);
        let edited = parse(format!("{}# secret", preset.recipe));
        assert!(!edited.excerpt(&[]).unwrap().contains("# "));
        check_stages(&edited);
    }
}

#[test]
fn a_shader_names_nothing_that_it_does_not_need() {
    let field = parse(
        "param secret_live = 1 in 0..2; param gain = 2; param secret_count = 3
         secret_twin = gain * perlin(x, y)  # secret
         height = gain * perlin(x, y) + fbm(value(x, y))
         secret_fbm = fbm(simplex(x), octaves=secret_count)
         color = rgb(x, y, gain)",
    );
    let field = field.with_param("gain", 2.5).unwrap().with_param("secret_live", 0.5).unwrap();
    let languages = [Language::Wgsl, Language::Glsl, Language::GlslEs, Language::Hlsl];
    let hosts = [Template::Shadertoy, Template::Three, Template::Godot, Template::Unity];
    let fields = [
        field.clone(),
        field.outputs(["height"]).unwrap().tiled([8.0, 8.0, 0.0, 0.0]).unwrap(),
        field.derive("output.z").unwrap(),
    ];
    for options in
        languages.map(ShaderOptions::new).into_iter().chain(hosts.map(ShaderOptions::for_host))
    {
        for field in &fields {
            let [needed, full, none] = [Record::Needed, Record::Full, Record::None]
                .map(|record| field.shader(&options.clone().record(record)).unwrap());
            assert_eq!(needed, field.shader(&options).unwrap());
            assert!(!needed.contains("secret") && needed.contains("param gain = 2"), "{needed}");
            assert!(!none.contains("secret") && !none.contains("param gain"), "{none}");
            assert!(needed.contains("2.5") && none.contains("2.5"));
            assert!(full.contains("# secret") && full.contains("secret_live_"), "{full}");
        }
    }
    let three = field.shader(&ShaderOptions::for_host(Template::Three)).unwrap();
    assert!(three.contains("height = gain"), "the surface is the stage `height`");
    let octaves = field.octaves(1).unwrap().shader(&ShaderOptions::new(Language::Glsl)).unwrap();
    assert!(octaves.contains("vec3 field(") && !octaves.contains("secret_live"), "{octaves}");
}
