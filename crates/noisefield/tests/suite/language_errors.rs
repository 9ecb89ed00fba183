//! Each refusal points at its cause, and says what to write instead.

use noisefield::{ErrorKind, Field};

use crate::language::{field, refusal};

/// Each case is a recipe with the place of its error between `«` and `»`, and something that the
/// message or the help must say.
#[track_caller]
fn assert_refused(cases: &[(&str, &str)]) {
    for (marked, expected) in cases {
        let recipe = marked.replace(['«', '»'], "");
        let error = refusal(&recipe);
        let said = format!("{error}\n{}", error.help().unwrap_or_default());
        let span = error.span().unwrap_or_else(|| panic!("{recipe} has no place: {said}"));
        let shown =
            format!("{}«{}»{}", &recipe[..span.start], &recipe[span.clone()], &recipe[span.end..]);
        assert_eq!(&shown, marked, "{said}");
        assert!(said.contains(expected), "{recipe}: {said}");
        assert_eq!(error.kind(), ErrorKind::Recipe);
    }
}

#[test]
fn a_wrong_range_is_refused() {
    assert_refused(&[
        ("height = x; «heigth» in 0..1", "did you mean `height`?"),
        ("«h» in 0..1; h = x", "before it is defined"),
        ("h = x «in» 0..1", "a line of its own"),
        ("h = x; h in «800..-200»", "`-200..800`"),
        ("h = x; h in «1..1.00000001»", "no width"),
        ("h = x; h in «-3e38..3e38»", "too wide"),
        ("h = x; h in 0..«y»", "plain, finite numbers"),
        ("h = x; h in «1 / 0»..2", "plain, finite numbers"),
        ("param top = 1; h = x; h in 0..«top»", "plain, finite numbers"),
        ("h = x; h in 0«,» 1", "`in -200..800`"),
        ("h = x; h in «[»0, 1]", "`in -200..800`"),
        ("h = x; h in 0..1; «h» in 0..2", "already has a range"),
        ("param a = 1; «a» in 0..2; a * x", "follows its default"),
        ("«x» in 0..8; x", "only a stage"),
        ("w = 'linear'; «w» in 0..1; x", "only a stage"),
        ("h = x; param «a» = 1; h in 0..1", "no output"),
    ]);
}

#[test]
fn slips_and_habits_get_their_hint() {
    assert_refused(&[
        ("«perln»(x, y)", "did you mean `perlin`?"),
        ("«Perlin»(x, y)", "did you mean `perlin`?"),
        ("«simplex2d»(x, y)", "did you mean `simplex`?"),
        ("«worley»(x, y)", "`cellular`"),
        ("height = x; 2 * «heigth»", "did you mean `height`?"),
        ("perlin(«X», y)", "did you mean `x`?"),
        ("perlin(«zoom» * x, y)", "`param zoom = 1`"),
        ("perlin(x, «time»)", "`t`"),
        ("fbm(«perlin»)", "`perlin(…)`"),
        ("fbm(perlin(x, y), «gain»=0.6)", "did you mean `persistence`?"),
        ("fbm(perlin(x, y), «octave»=3)", "did you mean `octaves`?"),
        ("perlin(x, y, «frequency»=3)", "scale the source's arguments"),
        ("perlin(2«x», y)", "write `2 * x`"),
        ("2«(»x + 1)", "`*`"),
        ("perlin(x «y»)", "a comma"),
        ("x«^»2", "`**`"),
        ("0.5«f» * x", "write `0.5`"),
        ("a = 0«,»5 * x", "`0.5`"),
        ("x * (1«,»5)", "`0.5`"),
        ("fbm(perlin(x, y), persistence=0,«5»)", "`0.5`"),
        ("«abs(0,5 * x)»", "`0.5`"),
        ("value(x, y, fade=«“»linear”)", "straight quotes"),
        ("value(x, y, fade=«\"linear”)»", "straight"),
        ("value(x, y, fade=«linear»)", "\"linear\""),
        ("perlin(«vec2»(x, y))", "write `vec`"),
        ("vec2 «p» = vec(x, y)", "write `p = vec(x, y)`"),
        ("x «//» half", "`#`"),
        ("x < 1 «?» 2 : 3", "select("),
        ("«−»x", "minus"),
        ("fbm«(»perlin(x, y)", "never closed"),
        ("a = fbm«(»perlin(x, y)\nb = a + 1\nb", "never closed"),
        ("a = «(»x +", "never closed"),
        ("perlin(x, y)«)»", "no bracket is open"),
        ("a = x «+»\n  y", "inside round brackets"),
        ("«x»\n+ y", "inside round brackets"),
        ("f(a) «=» a", "`def`"),
    ]);
}

#[test]
fn a_decimal_comma_that_makes_a_sound_call_is_a_warning() {
    let recipe = "perlin(x * 0,5, y)";
    assert_eq!(&recipe[field(recipe).warnings()[0].span().unwrap()], "0,5");
    assert_eq!(field("perlin(x,0,5)").warnings(), []);
}

#[test]
fn wrong_calls_list_what_is_allowed() {
    assert_refused(&[
        ("perlin(x, y, «colour»=1)", "`seed`, `period`, `fade` and `hash`"),
        ("white(x, «period»=4)", "it takes `seed`"),
        ("value(x, fade=«\"cubic\"»)", "\"nearest\", \"linear\", \"smoothstep\" or \"quintic\""),
        ("cellular(x, y, result=«\"F2\"»)", "did you mean \"f2\"?"),
        ("cellular(x, y, result=\"edge\", metric=«\"manhattan\"»)", "\"euclidean\""),
        ("perlin(x, y, z, hash=«\"sine\"»)", "2D"),
        ("value(x, y, z, t, hash=«\"xxhash\"»)", "3D"),
        ("simplex(x, spin=«t»)", "2D or 3D"),
        ("simplex(x, smooth=«\"yes\"»)", "`true` or `false`"),
        ("«perlin()»", "1 to 4 coordinates, not 0"),
        ("«perlin(vec(x, y, z), t, x)»", "1 to 4 coordinates, not 5"),
        ("«gabor(x)»", "2 or 3 coordinates"),
        ("«mix(x, y)»", "mix(a, b, share)"),
        ("«fbm(perlin(x, y), 4)»", "octaves=6"),
        ("perlin(x, seed=1, «seed»=2)", "twice"),
        ("perlin(x, seed=«1.5»)", "whole number"),
        ("perlin(x, seed=«18446744073709551616»)", "64 bits"),
        ("perlin(x, period=«2.5»)", "whole number"),
        ("perlin(x, period=«-1»)", "from 0"),
        ("perlin(x, y, period=«vec(1, 2, 3)»)", "3 numbers for 2 coordinates"),
        ("fbm(perlin(x), octaves=«x»)", "constant"),
        ("fbm(perlin(x), octaves=«0»)", "at least 1"),
        ("fbm(perlin(x), octaves=«0 / 0»)", "at least 1"),
        ("fbm(perlin(x), lacunarity=«0»)", "above 0"),
        ("fbm(perlin(x), octaves=32, lacunarity=«100»)", "fewer octaves"),
        ("fbm(«sin(x)»)", "no source"),
        ("fbm(«hold(perlin(x))»)", "no source"),
        ("«vec(x, y) + vec(x, y, z)»", "a vector of 2 cannot go with a vector of 3"),
        ("vec(x, y).«z»", "`.x` and `.y`"),
        ("x.«y»", "needs a vector"),
        ("normal(«vec(x, y)»)", "pick a component"),
        ("curl(«vec(x, y)»)", "a vector of 3"),
        ("x + «\"red\"»", "#3f7a3a"),
        ("«\"#12345\"»", "six hexadecimal digits"),
        ("«ramp(x, 0, 1, 2, 3, 4)»", "pairs"),
        ("ramp(x, 0, 1, «-1», 3)", "low to high"),
        ("def f(a, b) = a; «f(x)»", "`a` and `b`"),
        ("def f(a, b) = a; «f(x, c=y)»", "`b=`"),
        ("def f(a, b=1) = a; «f()»", "1 to 2 arguments"),
        ("def f(a, b=1) = a; f(x, «c»=y)", "no argument `c`"),
        ("def f(a, b=1) = a; f(x, «a»=y)", "twice"),
        ("def f(a, b=1) = a; f(a=x, «y»)", "no name"),
    ]);
}

#[test]
fn wrong_statements_are_named() {
    assert_refused(&[
        ("a = 1; «a» = 2", "already defined"),
        ("«x» = 2 * x; perlin(x)", "is an input"),
        ("a = «a» + 1", "its own definition"),
        ("a = «b»; b = 1", "before it is defined"),
        ("def f(a) = «f»(a - 1); 1", "recursion"),
        ("def f(a) = «g»(a); def g(a) = f(a); 1", "recursion"),
        ("def unused(a) = «b»; 1", "unknown name"),
        ("def f(a, «a») = a", "two arguments"),
        ("def «f»(a) = a", "no output"),
        ("def f(a=1, «b») = a; 1", "defaults last"),
        ("def f(a=«b», b=1) = a; 1", "unknown name"),
        ("def f(a) { b = 1; «b» = 2; b }; 1", "already defined"),
        ("def f(a) { b = a «}»; 1", "no result"),
        ("def f(a) { a; «b» = 1 }; 1", "then the result"),
        ("def f(a) «{» b = a; b\nf(x)", "never closed"),
        ("def f(a) { b = a; b }; «b»", "unknown name"),
        ("import «shapes»; x", "in quotes"),
        ("x < 1 «&&» y < 1", "`and`"),
        ("2 * not «x»", "in brackets"),
        ("param p = «x»; p", "plain, finite numbers"),
        ("param p = «5» in 0..1; p", "outside its range"),
        ("param p = 1 in «2..0»; p", "`0..2`"),
        ("version «2»\nnew $yntax", "needs version 2"),
        ("precision «half»; x", "`precision double`"),
        ("«1e999»", "too large"),
    ]);
    for empty in ["", " \n", "# Only a comment.", "version 1"] {
        assert_eq!(refusal(empty).to_string(), "the recipe is empty");
    }
}

#[test]
fn what_cannot_tile_or_be_differentiated_is_pointed_at() {
    assert_refused(&[
        ("tile(perlin(x, y) + «x», x=8)", "outside any source"),
        ("tile(fbm(perlin(x, y)) - 0.1 * «y», x=8, y=8)", "along `y`"),
        ("tile(sin(«t») * perlin(x, t), t=8)", "along `t`"),
        ("tile(perlin(«x» ** 2, y), x=8)", "steady rate"),
        ("tile(perlin(t * «x», y), x=8)", "steady rate"),
        ("tile(cellular(x, y, jitter=«x» / 8), x=8)", "option"),
        ("tile(fbm(perlin(x, y), persistence=«y» / 8), y=8)", "along `y`"),
        ("tile(perlin(x), x=«-8»)", "above 0"),
        ("«tile(perlin(x))»", "needs a size"),
        ("diff(perlin(x), «2 * x»)", "`x`, `y`, `z` or `t`"),
        ("«diff(perlin(x), x, x, x)»", "third derivative"),
        ("1 + «diff(diff(fbm(perlin(x, y)), x, y), x)»", "third derivative"),
        ("«normal(diff(eroded(perlin(x, y)), x))»", "third derivative"),
    ]);
    let recipe = "h = perlin(x, y)\nh + 0.2 * y";
    assert_eq!(field(recipe).tiled([8.0, 8.0, 0.0, 0.0]).unwrap_err().span(), Some(27..28));
}

#[test]
fn mangled_recipes_never_panic() {
    let sound = "param s = 0.5 in 0.1..4\ndef w(u) = 0.3 * simplex(u, y, spin=t)\n\
                 h = tile(eroded(perlin(s * x + w(x), y), octaves=2.5), x=8)\n\
                 c = fbm(cellular(x, y, result=\"center\", period=3), octaves=2).x\n\
                 ramp(-h ** 2 < diff(c, x) % 3, 0, \"#0b2a5b\", 1, normal(at(h, y=c)))";
    let pieces = [
        "",
        "(",
        ")",
        ",",
        "=",
        ".",
        "\"",
        "\n",
        "-",
        "x",
        "0",
        "1e38",
        "é",
        "vec(x, y)",
        "/0",
        "h",
    ];
    let mut accepted = 0;
    for (place, _) in sound.char_indices() {
        for piece in pieces {
            for removed in [0, 1] {
                let recipe = format!("{}{piece}{}", &sound[..place], &sound[place + removed..]);
                match Field::parse(&recipe) {
                    Ok(_) => accepted += 1,
                    Err(error) => assert!(
                        error.span().is_some_and(|span| recipe.get(span).is_some()),
                        "{recipe}: {error}"
                    ),
                }
            }
        }
    }
    assert!(accepted > sound.len());
}

#[test]
fn a_stage_in_a_derived_expression_points_to_outputs() {
    let error = crate::language::field("height = x").derive("normal(height)").unwrap_err();
    assert!(error.help().unwrap().contains("`outputs`"), "{error:?}");
}
