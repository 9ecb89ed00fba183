//! Each limit from just inside and just past, on a small stack.

use noisefield::build::{Expr, x};
use noisefield::{ErrorKind, Field, Grid, Language, ShaderOptions};

use crate::language::{field, refusal};

/// A quarter of what wasm and Windows give.
fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(256 << 10).spawn(test).unwrap().join().unwrap();
}

#[track_caller]
fn assert_limit(recipe: &str, limit: &str) {
    let error = refusal(recipe);
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains(limit), "{error}");
}

/// `first`, then `count` lines in which `@` is the line's number and `$` the one before.
fn chain(first: &str, line: &str, count: usize) -> String {
    let lines =
        (1..=count).map(|n| line.replace('@', &n.to_string()).replace('$', &(n - 1).to_string()));
    [first.to_owned()].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
}

#[test]
fn text() {
    let padded = |bytes: usize| format!("x #{}", "-".repeat(bytes - 3));
    assert_eq!(field(&padded(1 << 20)).sample([2.0f32]), 2.0);
    assert_limit(&padded((1 << 20) + 1), "1 MiB");
}

#[test]
fn nesting() {
    on_a_small_stack(|| {
        for (open, close) in
            [("(", ")"), ("abs(", ")"), ("-(-", ")"), ("at(x, x=", ")"), ("", " ** 1")]
        {
            let nested = |depth| format!("{}x{}", open.repeat(depth), close.repeat(depth));
            assert_eq!(field(&nested(200)).sample([2.0f32]), 2.0);
            assert_limit(&nested(201), "200 deep");
            assert_limit(&nested(100_000), "200 deep");
        }
        let calls = |depth: usize| {
            chain("def f0(a) = a", "def f@(a) = f$(a) + 1", depth - 1)
                + &format!("\nf{}(x)", depth - 1)
        };
        assert_eq!(field(&calls(200)).sample([2.0f32]), 201.0);
        assert_limit(&calls(201), "200 deep");
        assert_eq!(field(&format!("{}x", "-".repeat(100_001))).sample([2.0f32]), -2.0);
    });
}

#[test]
fn octaves() {
    assert!(field("fbm(perlin(x, y, period=4096), octaves=32)").sample([0.3f32, 1.7]).abs() < 1.0);
    assert_limit("fbm(perlin(x, y), octaves=32.01)", "32 octaves");
    assert_limit("warp(x, octaves=33)", "32 octaves");
}

#[test]
fn operations() {
    on_a_small_stack(|| {
        let sum = |additions| format!("x{}", " + x".repeat(additions));
        assert_eq!(field(&sum(100_000)).sample([1.0f32]), 100_001.0);
        assert_limit(&sum(100_001), "100,000 operations");
    });
}

#[test]
fn long_chains_go_through_every_pass() {
    on_a_small_stack(|| {
        let stages = chain("s0 = perlin(x)", "s@ = s$ + 0.001", 20_000);
        let all = field(&format!(
            "{stages}\ndiff(tile(reseed(at(fbm(s20000, octaves=2), x=2 * x), 1), x=4), x)"
        ));
        let short = field("diff(tile(reseed(at(fbm(perlin(x), octaves=2), x=2 * x), 1), x=4), x)");
        assert_eq!(all.sample([0.3f32]), short.sample([0.3f32]));

        let fractals = chain("s0 = x", "s@ = fbm(perlin(s$ + y), octaves=2)", 3000);
        assert!(field(&fractals).sample([0.3f32, 1.7]).abs() < 1.0);
        let moves = chain("s0 = x", "s@ = at(s$, x=x + 1) + 2", 30_000);
        assert_eq!(field(&moves).sample([0.5f32]), 90_000.5);
        let warps = chain("s0 = perlin(x, y)", "s@ = warp(s$)", 5000);
        assert!(field(&warps).sample([0.3f32, 1.7]).abs() < 1.0);
        let seeds = chain("n0 = 0; s0 = x", "n@ = n$ + 1; s@ = white(s$, seed=n@)", 10_000);
        let written = chain("s0 = x", "s@ = white(s$, seed=@)", 10_000);
        assert_eq!(field(&seeds).sample([0.3f32]), field(&written).sample([0.3f32]));

        let built = (0..50_000).fold(x(), |sum: Expr, _| sum + 1);
        assert_eq!(Field::new(built).unwrap().sample([0.5f32]), 50_000.5);
    });
}

#[test]
fn large_recipes_work_in_every_call() {
    on_a_small_stack(|| {
        let nested = format!("{}x{}", "abs(".repeat(200), ")".repeat(200));
        let stages = chain("s0 = x", "s@ = s$ + 1", 5000);
        let params = chain("s0 = x", "param p@ = 1; s@ = s$ + p@", 2000);
        for (recipe, added) in [(nested, 0.0), (stages, 5000.0), (params, 2000.0)] {
            let (field, grid, mut values) = (field(&recipe), Grid::new([2], 1.0), [0.0; 2]);
            field.fill(&grid, &mut values).unwrap();
            assert_eq!(values, [added, added + 1.0]);
            let (low, high) = field.bounds(grid.region());
            assert!(low <= added && added + 1.0 <= high);
            assert_eq!(field.inspect(&grid).unwrap().stages.last().unwrap().max, added + 1.0);
            let shader = field.shader(&ShaderOptions::new(Language::Wgsl)).unwrap();
            assert!(shader.matches(" + ").count() >= added as usize);
        }
    });
}

#[test]
fn deep_built_expressions_print_and_drop() {
    on_a_small_stack(|| {
        let deep = (0..200_000).fold(x(), |inner: Expr, _| inner.sin());
        assert_eq!(format!("{deep:?}").matches("sin(").count(), 200_000);
        let error = Field::new(deep).unwrap_err();
        assert!(error.kind() == ErrorKind::Limit, "{error}");
    });
}

#[test]
fn explosions_are_stopped() {
    on_a_small_stack(|| {
        for recipe in [
            chain("def f0(a) = a + 1", "def f@(a) = f$(f$(a))", 60) + "\nf60(x)",
            chain("def f0(a) = a", "def f@(a) = f$(a) + f$(a)", 60) + "\nf60(x)",
            chain("s0 = perlin(x, y)", "s@ = fbm(s$, octaves=32)", 8),
            chain("s0 = perlin(x, y)", "s@ = fbm(s$, octaves=2, decorrelate=false)", 100),
            chain("s0 = perlin(x, y)", "s@ = at(s$, x=s$) + reseed(s$, @)", 60),
            chain(
                &"N = 1; def f0(a) = a + N".replace('N', &"n".repeat(400_000)),
                "def f@(a) = f$(f$(a))",
                60,
            ) + "\nf60(x)",
            chain("s0 = fbm(white(y), persistence=sin(x), octaves=2)", "s@ = diff(s$, x)", 60),
            chain("s0 = perlin(x)", "s@ = tile(s$, x=8)", 20_000),
            chain("s0 = sin(x * x)", "s@ = diff(s$ * sin(s$), x)", 60),
        ] {
            assert_limit(&recipe, "100,000 operations");
        }
    });
}
