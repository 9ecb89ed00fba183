//! Recipes that import other files, and the files that are baked from them.

use std::fs;

use crate::Folder;

fn project() -> Folder {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("art/lib")).unwrap();
    folder.write("art/top.noise", "import \"lib/waves.noise\"\nheight = wave(x) * perlin(x, y)");
    folder.write("art/lib/waves.noise", "# Waves.\nk = 3\ndef wave(a) = sin(k * a)\n");
    folder
}

#[test]
fn a_bake_is_repeated_without_its_imports() {
    let folder = project();
    folder.ok("render -e 'sin(3 * x) * perlin(x, y)' --size 8 --extent 3 -o flat.png");
    for record in ["needed", "full"] {
        folder.ok(&format!(
            "render art/top.noise --size 8 --extent 3 --record {record} -o {record}.png"
        ));
    }
    assert!(!folder.holds("needed.png", "waves") && folder.holds("full.png", "# Waves."));
    fs::remove_dir_all(folder.path("art")).unwrap();
    for record in ["needed", "full"] {
        folder.ok(&format!("render {record}.png -o again.png"));
        assert_eq!(folder.decode("again.png").values, folder.decode("flat.png").values);
    }
}

#[test]
fn a_path_in_a_baked_file_is_not_followed() {
    let folder = project();
    folder.ok("render art/top.noise --size 8 --extent 1 --record full -o art/a.glb");
    let mut bytes = folder.read("art/a.glb");
    let heading = bytes.windows(4).position(|bytes| bytes == b"==> ").unwrap();
    bytes[heading] = b'#';
    folder.write("art/a.glb", bytes);
    for line in ["render art/a.glb -o b.png", "sample art/a.glb --at 0", "inspect art/a.glb"] {
        folder.refuses(line, "not given with the recipe");
    }
}

#[test]
fn errors_and_warnings_quote_the_imported_file() {
    let folder = project();
    folder.write("art/lib/waves.noise", "# Waves.\n\ndef wave(a) = sine(a)\n");
    folder.refuses("sample art/top.noise --at 0", "lib/waves.noise:3:15");
    folder.write("art/lib/waves.noise", "\ndef wave(a) = perlin(a * 0,5, y)\n");
    let err = folder.ok("sample art/top.noise --at 0").err;
    assert!(err.contains("lib/waves.noise:2:26"), "{err}");
    folder.write("art/lib/waves.noise", "import \"../top.noise\"");
    folder.refuses("sample art/top.noise --at 0", "cycle");
    folder.refuses("sample -e 'import \"art\"; x' --at 0", "not a file");
    fs::remove_file(folder.path("art/lib/waves.noise")).unwrap();
    folder.refuses("sample art/top.noise --at 0", "top.noise:1:8");
}

#[test]
fn an_output_does_not_replace_an_import() {
    let folder = Folder::new();
    folder.write("a.npy", "def f(a) = a");
    folder.refuses("render -e 'import \"a.npy\"; f(x)' -o a.npy", "would replace it");
    folder.refuses("sample -e 'import \"a.npy\"; f(x)' --at 0 -o a.npy", "would replace it");
}
