//! `shader` and `--backend gpu`. Exports are run in `tests/shaders`.

use crate::{Folder, Outcome};

#[test]
fn an_export_has_its_name_and_params() {
    let line = "shader -e 'param k = 1; k * perlin(x)' --set k=2.5 --lang GLSL --name hills";
    let source = Folder::new().ok(line).out;
    assert!(source.contains("float hills(vec4 p, uint seed)"), "{source}");
    assert!(source.contains("return hills_Params(2.5);"), "{source}");
}

#[test]
fn an_export_holds_as_much_of_the_recipe_as_is_asked() {
    let folder = Folder::new();
    let line = "shader -e 'param spare = 1; unused = spare * y; perlin(x) # private' --lang glsl";
    for (option, expected) in [
        ("", [true, false, false, false]),
        ("--record full", [true; 4]),
        ("--record none", [false; 4]),
    ] {
        let source = folder.ok(&format!("{line} {option}")).out;
        let found = ["perlin(x)", "spare", "unused", "private"].map(|text| source.contains(text));
        assert_eq!(found, expected, "{source}");
    }
    folder.refuses(&format!("{line} --record some"), "`needed`, `full` or `none`");
}

#[test]
fn wrong_exports_are_refused() {
    let folder = Folder::new();
    folder.refuses("shader -e x", "--lang");
    folder.refuses("shader -e x --lang wgsl --template three", "GLSL");
    folder.refuses("shader -e x --lang glsl --name 'a b'", "`a b` cannot name");
    folder.refuses("shader -e x --lang glsl --name float", "`float`");
    folder.refuses("shader -e x --template unity --name value", "`value`");
    folder.refuses("shader -e 'a = vec(x, y, z)' --stage a,a --template godot", "4 channels");
    folder.refuses("shader -e 'precision double; x' --lang hlsl", "`precision double`");
    folder.refuses("sample -e 'precision double; x' --at 1,2 --backend gpu", "`precision double`");
}

#[test]
fn the_gpu_writes_the_files_of_the_cpu() {
    let folder = Folder::new();
    assert!(folder.ok("backends").out.contains("\ngpu ("));
    let [on_cpu, on_gpu] = ["auto", "gpu"].map(|backend| {
        let recipe = format!("-e 'fbm(simplex(x, y), octaves=3)' --seed 3 --backend {backend}");
        folder.ok(&format!("render {recipe} --size 70x1100 -o a.npy"));
        (folder.read("a.npy"), folder.ok(&format!("sample {recipe} --at 0.1,7 --at -3,2.2")).out)
    });
    assert!(on_cpu == on_gpu);
}

#[test]
#[cfg(target_os = "linux")]
fn no_gpu_is_a_failure_and_no_switch_to_the_cpu() {
    let folder = Folder::new();
    let without_drivers =
        |line| Outcome::of(folder.command(line).env("VK_DRIVER_FILES", folder.path("none.json")));
    let outcome = without_drivers("render -e x --backend gpu -o a.png");
    assert_eq!((outcome.status, folder.names()), (Some(1), vec![]));
    assert!(outcome.err.contains("no GPU"), "{}", outcome.err);
    // It runs on the CPU whatever the back end, so it opens no GPU.
    assert_eq!(without_drivers("inspect -e x --size 4 --backend gpu").status, Some(0));
    assert!(!without_drivers("backends").out.contains("gpu"));
}
