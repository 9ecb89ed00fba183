//! Files share their `def`s, and a recipe with its imports is one text that reads no file.

use std::io;

use noisefield::{Error, ErrorKind, Field, with_imports};

use crate::language::{bits, field, refusal};

type Files<'a> = &'a [(&'a str, &'a str)];

fn open(recipe: &str, files: Files) -> Result<Field, Error> {
    let mut asked = Vec::new();
    let whole = with_imports(recipe, |path| {
        assert!(!asked.contains(&path.to_owned()), "{path} is read twice");
        asked.push(path.to_owned());
        let file = files.iter().find(|(name, _)| *name == path);
        file.map(|(_, text)| (*text).to_owned()).ok_or(io::ErrorKind::NotFound.into())
    });
    Field::parse(&whole?)
}

const LIBRARY: Files = &[
    ("lib/a.noise", "import 'b.noise'; import '../c.noise'\nk = 3\ndef a(v) = k * b(v) + abs(v)"),
    ("lib/b.noise", "\u{feff}import './../c.noise'\r\nparam k = 5\r\ndef b(v) = c(v) - k\r\nb(x)"),
    ("c.noise", "version 1\nk = 7 # secret\nk in 0..9\ndef c(v, by=k) { w = v * by; sin(w) }"),
    ("abs.noise", "def abs(v) = 2 * v; def not(v) = -v; def c(v) = v"),
    ("outer.noise", "import 'c.noise'; def c(v) = 1 + c(v, 2)"),
];

#[test]
fn imports_give_their_defs_and_keep_their_values() {
    for (recipe, flat) in [
        ("import 'lib/a.noise'; k = 2; a(k * x)", "3 * (sin(2 * x * 7) - 5) + abs(2 * x)"),
        ("import 'lib\\b.noise'; import 'c.noise'; b(x) + c(y)", "sin(x * 7) - 5 + sin(y * 7)"),
        // Nothing hides a name from a file that does not import it.
        ("def abs(v) = 0; import 'lib/a.noise'; a(x)", "3 * (sin(x * 7) - 5) + abs(x)"),
        ("a = abs(x); import 'abs.noise'; a + abs(y) + not(z)", "abs(x) + 2 * y + -z"),
        ("import 'c.noise'; a = c(x); def c(v) = v; a + c(y)", "sin(x * 7) + y"),
        ("import 'outer.noise'; import 'c.noise'; c(x)", "1 + sin(x * 2)"),
        ("x; import 'c.noise'", "x"),
    ] {
        let (whole, expected) = (open(recipe, LIBRARY).unwrap(), bits(&field(flat)));
        assert_eq!(bits(&whole), expected, "{recipe}");
        assert!(whole.params().is_empty() && whole.stages().len() <= 2, "{recipe}");
        assert_eq!(bits(&field(whole.recipe())), expected, "{}", whole.recipe());

        let excerpt = whole.excerpt(&[]).unwrap();
        assert!(!excerpt.contains(".noise") && !excerpt.contains("secret"), "{excerpt}");
        assert_eq!(bits(&field(&excerpt)), expected, "{excerpt}");
    }
}

#[test]
fn an_error_in_an_import_has_that_file_and_line() {
    for (text, line, place) in [
        ("# One.\r\n\r\ndef f(a) = perln(a)", 3, "perln"),
        ("def f(a) = (a\n", 1, "("),
        ("def f(a) {\n  b = a.x\n  b\n}", 2, "x"),
        ("\nimport 'gone.noise'", 2, "'gone.noise'"),
        ("def f(a) = own", 1, "own"),
        ("\n\n\nprecision double; def f(a) = a", 4, "double"),
    ] {
        let recipe = "own = 1\nimport 'lib/f.noise'\nf(x)";
        let error = open(recipe, &[("lib/f.noise", text)]).unwrap_err();
        let found = error.place().unwrap_or_else(|| panic!("{error}"));
        assert_eq!((found.path, found.text, found.line()), ("lib/f.noise", text, line));
        assert_eq!(&text[found.span], place);
        assert!(error.to_string().ends_with(&format!("(in lib/f.noise, line {line})")), "{error}");
    }
}

#[test]
fn wrong_imports_are_named() {
    let cycle: Files = &[("a", "import 'lib/b'"), ("lib/b", "import '../a'")];
    for (recipe, files, expected) in [
        ("import 'gone'; x", LIBRARY, "cannot import `gone`: entity not found"),
        ("import 'a'; x", cycle, "cycle: a → lib/b → a"),
        ("import 'a'; x", &[("a", "import 'a'")], "cycle: a → a"),
        ("import 'a'; x", &[("a", "def f() = 1\n==> b\n")], "other files written into it"),
        ("import 'c.noise'; k", LIBRARY, "files share only their `def`s"),
        ("h = c(x); import 'c.noise'; h", LIBRARY, "import `c.noise` above this line"),
        ("import 'c.noise'; import 'abs.noise'; c(x)", LIBRARY, "both `c.noise` and `abs.noise`"),
        ("import 'c.noise'", LIBRARY, "no output"),
    ] {
        let error = open(recipe, files).unwrap_err();
        let said = format!("{error}\n{}", error.help().unwrap_or_default());
        assert!(said.contains(expected), "{recipe}: {said}");
    }
}

#[test]
fn limits_count_all_files_together() {
    let refuses = |recipe: &str, files: Files, limit: &str| {
        let error = open(recipe, files).unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.to_string().contains(limit), "{error}");
    };
    let (one, both) = ("import 'a'; a(x)", "import 'a'; import 'b'; b(a(x))");
    for (filler, limit) in [(" ".repeat(600_000), "1 MiB"), ("+v".repeat(60_000), "100,000")] {
        let [a, b] = ["a", "b"].map(|name| format!("def {name}(v) = v{filler}"));
        open(one, &[("a", &a)]).unwrap();
        refuses(both, &[("a", &a), ("b", &b)], limit);
    }

    let texts: Vec<_> = (0..300).map(|n| (n.to_string(), format!("import '{}'", n + 1))).collect();
    let mut files: Vec<_> = texts.iter().map(|(name, text)| (&name[..], &text[..])).collect();
    files[200].1 = "def last() = 1";
    assert_eq!(open("import '1'; last()", &files).unwrap().sample([0.0f32]), 1.0);
    refuses("import '0'; last()", &files, "200 imported files");
}

#[test]
fn only_open_reads_a_disk() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/presets/fbm.noise");
    let recipe = format!("import \"{path}\"\nx");
    assert!(refusal(&recipe).to_string().contains("not given with the recipe"));
    let whole = format!("x\n==> unused\n{recipe}");
    assert_eq!(with_imports(&whole, |path| panic!("{path} is read")).unwrap(), whole);

    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("imports");
    std::fs::create_dir_all(folder.join("lib")).unwrap();
    for (name, text) in LIBRARY.iter().chain([&("top.noise", "import 'lib/b.noise'; b(y)")]) {
        std::fs::write(folder.join(name), text).unwrap();
    }
    let opened = Field::open(folder.join("top.noise")).unwrap();
    assert_eq!(bits(&opened), bits(&field("sin(y * 7) - 5")));
    assert!(Field::open(folder.join("lib")).unwrap_err().to_string().contains("not a file"));
}
