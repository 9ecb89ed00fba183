use crate::Folder;

const RECIPE: &str =
    "-e 'param k = 1 # größer \"als\"\nh = perlin(k * x, y, z + t); -h' --seed -5 --set k=1.7";

#[test]
fn a_file_renders_itself_again() {
    for (options, output, old) in [
        ("--size 20x9 --origin 0.1,-3 --step 0.07 --time 2 --bits 16 --flip-y", "a.png", "a.png"),
        (
            "--size 20 --extent 2 --view relief --colormap terrain --range auto --stage h",
            "a.png",
            "a.png",
        ),
        ("--size 9 --frames 3 --duration 2", "a.png", "a.png"),
        ("--size 9 --frames 3 --range auto", "a##.png", "a02.png"),
        ("--size 127 --for unreal --tiles 2x2 --tile", "a.png", "a_x1_y0.png"),
        ("--size 9 --for godot --height 3", "a.exr", "a.exr"),
        ("--size 9 --map cube --radius 3", "a.exr", "a_ny.exr"),
        ("--size 9x8x7 --bits 32", "a.ktx2", "a.ktx2"),
        ("--size 9x8x7 --closed --level 0.1", "a.glb", "a.glb"),
        ("--size 9 --mesh sphere --colormap magma", "a.glb", "a.glb"),
    ] {
        let folder = Folder::new();
        folder.ok(&format!("render {RECIPE} {options} -o {output}"));
        let new = format!("new.{}", old.split_once('.').unwrap().1);
        assert_eq!(folder.ok(&format!("render {old} -o {new}")).remarks(), "", "{options}");
        assert!(folder.read(old) == folder.read(&new), "{options}");
    }
}

#[test]
fn another_format_gets_the_same_samples_and_flags_override() {
    let folder = Folder::new();
    folder.ok(&format!(
        "render {RECIPE} --size 16 --extent 3 --tile --bits 16 --range -0.9,0.9 -o old.png"
    ));
    for (flags, direct) in [
        ("", "--size 16 --tile"),
        ("--size 40 --seed 3 --set k=2 --tile=false", "--size 40 --seed 3 --set k=2"),
    ] {
        assert_eq!(folder.ok(&format!("render old.png {flags} -o new.exr")).remarks(), "");
        assert_eq!(folder.ok("render new.exr -o new.npy").err, "");
        folder.ok(&format!("render {RECIPE} --extent 3 {direct} -o direct.npy"));
        assert!(folder.read("new.npy") == folder.read("direct.npy"), "{flags}");
    }
}

#[test]
fn what_an_option_implied_is_not_remembered() {
    let recipe = "--preset terrain --extent 1";
    for (old, file, new, output) in [
        ("--size 16 --view normal --for unreal", "a.png", "--for unity", "png"),
        ("--size 16 --view normal --for unreal --green down", "a.png", "--for unity", "png"),
        ("--size 16 --view normal", "a.png", "--view height", "png"),
        ("--size 15 --for unreal", "a.png", "--view normal", "png"),
        ("--size 33 --for godot --height 3", "a.exr", "--for unity", "raw"),
        ("--size 33 --for godot", "a.exr", "--stage land", "exr"),
        ("--size 33 --stage height --bits 16 --range -2,3", "a.png", "--for godot", "exr"),
        ("--size 9", "a.glb", "--size 9x9x9 --level 0.1 --extent 8", "glb"),
    ] {
        let folder = Folder::new();
        folder.ok(&format!("render {recipe} {old} -o {file}"));
        let again = folder.ok(&format!("render {file} {new} -o again.{output}"));
        let old = old.replace("--bits 16", "");
        let direct = folder.ok(&format!("render {recipe} {old} {new} -o direct.{output}"));
        let [a, b] = ["again", "direct"].map(|stem| folder.read(&format!("{stem}.{output}")));
        assert!(a == b && again.out == direct.out, "{old}, then {new}");
    }
}

#[test]
fn an_engines_default_size_is_not_remembered() {
    let folder = Folder::new();
    folder.ok("render -e x/8 --for unreal -o a");
    folder.ok("render a.png --for unity -o b");
    assert_eq!(folder.read("b.raw").len(), 2 * 1025 * 1025);
    // Only an engine that is named again has to import the file.
    assert_eq!(folder.ok("render a.png --size 17 -o c.png").out, "");
    folder.refuses("render a.png --size 17 --for unreal -o d.png", "cannot import");
}

#[test]
fn samples_and_shaders_of_a_file_repeat_as_it_does() {
    let (folder, noise) = (Folder::new(), "perlin(1.1 * x, y, t)");
    let out = |line: String| folder.ok(&line).out;
    for (options, tile) in [("--tile", "x=3, y=1.5"), ("--frames 2 --duration 2 --loop", "t=2")] {
        out(format!("render -e '{noise}' --size 16x8 --extent 3 {options} --seed 3 -o a.png"));
        let at = "--at 4.3,2.7,0,2.6";
        let direct = out(format!("sample -e 'tile({noise}, {tile})' --seed 3 {at}"));
        assert_eq!(out(format!("sample a.png {at}")), direct);
        assert_ne!(out(format!("sample -e '{noise}' --seed 3 {at}")), direct);
    }
    out(format!("render -e '{noise}' --size 16 --extent 3 --tile -o a.png"));
    let shader = |options: &str| out(format!("shader --lang wgsl {options}"));
    assert_eq!(shader("a.png"), shader(&format!("-e '{noise}' --tile --extent 3")));
    assert_eq!(shader("a.png --tile=false"), shader(&format!("-e '{noise}'")));
    assert_ne!(shader("a.png --tile=false"), shader("a.png"));
}

#[test]
fn files_without_a_recipe_are_refused() {
    let folder = Folder::new();
    let mut foreign = Vec::new();
    png::Encoder::new(&mut foreign, 1, 1).write_header().unwrap().write_image_data(&[0]).unwrap();
    folder.write("foreign.png", foreign);
    folder.refuses("render foreign.png -o new.png", "carries no recipe");
    folder.ok("render -e x --size 4 -o a.npy");
    folder.refuses("render a.npy -o new.png", "only PNG, EXR, KTX2 and glTF");
    for name in ["a.png", "a.exr", "a.ktx2", "a.glb"] {
        folder.ok(&format!("render -e x --size 4 -o {name}"));
        let whole = folder.read(name);
        for length in [0, 10, 100, 300] {
            folder.write(name, &whole[..length]);
            folder.refuses(&format!("render {name} -o new.png"), "not a readable");
        }
    }
}

#[test]
fn a_record_that_inflates_past_the_limit_is_refused() {
    let mut record = png::text_metadata::ITXtChunk::new("noisefield", " ".repeat(17 << 20));
    record.compressed = true;
    let (folder, mut file) = (Folder::new(), Vec::new());
    let mut writer = png::Encoder::new(&mut file, 1, 1).write_header().unwrap();
    writer.write_text_chunk(&record).unwrap();
    writer.write_image_data(&[0]).unwrap();
    writer.finish().unwrap();
    folder.write("a.png", file);
    folder.refuses("render a.png -o new.png", "not a readable");
}

#[test]
fn a_range_is_remembered_only_for_the_values_that_it_was_given_for() {
    let recipe = "-e 'n = fbm(perlin(x, y)); mask = n > 0; h = 200 * n' --size 17 --record full";
    for (old, range, new, is_kept) in [
        ("", "-200,800", "--view relief", false),
        ("", "0,0.5", "--view relief", false),
        ("", "-200,800", "--view slope", false),
        ("", "-200,800", "--stage mask", false),
        ("--view slope", "0,5", "--view height", false),
        ("--view relief", "0.2,0.9", "--colormap gray", false),
        ("", "-200,800", "--stage h", true),
        ("", "-200,800", "--view relief --colormap terrain", true),
        ("--view slope", "0,5", "--seed 2", true),
        ("", "auto", "--view slope", true),
    ] {
        let (folder, range) = (Folder::new(), format!("--range {range}"));
        folder.ok(&format!("render {recipe} {old} {range} -o a.png"));
        folder.ok(&format!("render a.png {new} -o again.png"));
        let kept = if is_kept { &range } else { "" };
        folder.ok(&format!("render {recipe} {old} {kept} {new} -o direct.png"));
        let [a, b] = ["again.png", "direct.png"].map(|name| folder.decode(name).values);
        assert!(a == b, "{old} {range}, then {new}");
    }
}
