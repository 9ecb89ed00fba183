use crate::Folder;

#[test]
fn a_recipe_error_shows_its_place_and_mend() {
    let folder = Folder::new();
    folder.write("hills.noise", "\u{feff}# Größe\r\nu = 2 * x\r\nheight = fbm(perln(u, y))\r\n");
    for part in ["hills.noise:3:14", "height = fbm(perln(u, y))", " ^^^^^\n", "`perlin`"] {
        folder.refuses("render hills.noise -o a.png", part);
    }
    folder.refuses("sample -e 'perlin(x, y' --at 0", "perlin(x, y");
    folder.refuses("render -e 'x + perlin(x, y)' --tile -o a.png", "-e:1:1");
}

#[test]
fn an_oversized_recipe_names_the_limit() {
    let folder = Folder::new();
    folder.write("long.noise", " ".repeat(5 << 20) + "x");
    folder.refuses("sample long.noise --at 0", "1 MiB");
}

#[test]
fn wrong_calls_name_their_cause() {
    let folder = Folder::new();
    for (line, cause) in [
        ("render -o a.png", "--preset"),
        ("render -e x --preset terrain -o a.png", "cannot be used with"),
        ("render missing.noise -o a.png", "missing.noise"),
        ("render terrain -o a.png", "--preset terrain"),
        ("render perlin(x,y) -o a.png", "-e"),
        ("render --preset terain -o a.png", "terrain"),
        ("render -e x -o a.jpg", ".png"),
        ("render -e x -o a", "extension"),
        ("render -e vec(x,y) -o a.r16", "1 channel"),
        ("render -e vec(x,y) --view slope -o a.png", "--stage"),
        ("render -e a=vec(x,y,z);b=-a --stage a,b -o a.png", "has 6"),
        ("sample -e x", "--at"),
        ("sample -e x --at 1,2,3,4,5", "at most 4"),
        ("sample -e x --at 1,b", "`b`"),
        ("sample -e x --at 1 -o a.png", ".csv or .npy"),
        ("sample -e x --points missing.csv", "missing.csv"),
    ] {
        folder.refuses(line, cause);
    }
}

#[test]
fn wrong_options_are_refused_before_any_work() {
    let folder = Folder::new();
    for (options, cause) in [
        ("--set scael=2 -o a.png", "scale"),
        ("--set scale=1,5 -o a.png", "decimals with a point"),
        ("--set scale -o a.png", "NAME=VALUE"),
        ("--stage hieght -o a.png", "height"),
        ("--seed 18446744073709551616 -o a.png", "to 18446744073709551615"),
        ("--size 0 -o a.png", "at least one"),
        ("--size -4 -o a.png", "--size"),
        ("--size 8x8x8 -o a.png", ".ktx2"),
        ("--size 3000000000x1 -o a.png", "1000000"),
        ("--size 9999999999x9999999999x9999999999 -o a.npy", "2^40"),
        ("--size 16385 -o a.glb", "4 GiB"),
        ("--size 99999999999x2 --mesh sphere -o a.glb", "4 GiB"),
        ("--size 1 -o a.glb", "two samples"),
        ("--start 9223372036854775807 -o a.npy", "2^53"),
        ("--step 1 --extent 1 -o a.png", "cannot be used with"),
        ("--step nan -o a.png", "not finite"),
        ("--range 1,1 -o a.png", "below"),
        ("--bits 12 -o a.png", "8 or 16"),
        ("--bits 8 -o a.r16", "16"),
        ("--threads 0 -o a.png", "--threads"),
        ("--backend mmx -o a.png", "scalar"),
        ("--colormap virdis -o a.png", "viridis"),
        ("--view normal --colormap magma -o a.png", "--colormap"),
        ("--for unity --size 1024 -o a.raw", "--size 1025"),
        ("--for unreal --size 1025 -o a.png", "--size 1009"),
        ("--for unreal --bits 8 -o a.png", "16-bit"),
        ("--for godot -o a.png", ".exr"),
        ("--loop -o a.png", "--frames"),
        ("--frames 0 -o a.png", "at least 1"),
        ("--duration 1e30 -o a.png", "100000"),
        ("--map cube --size 8x4 -o a.png", "square"),
        ("--map equirect --tile -o a.png", "--tile"),
        ("--mesh surface --size 8 -o a.glb", "volume"),
        ("--size 8x8x8 --level 5 -o a.glb", "no surface"),
    ] {
        folder.refuses(
            &format!("render -e 'param scale = 1; height = perlin(scale * x, y)' {options}"),
            cause,
        );
    }
}

#[test]
fn tiles_in_depth_need_a_volume_and_some_surface() {
    let folder = Folder::new();
    folder.refuses("render -e x --size 9 --tiles 2x2x2 -o a.png", "cuts a volume");
    folder.refuses("render -e z --size 9x9x9 --tiles 2x2x0 -o a.glb", "at least 1");
    folder.refuses("render -e z --size 9x9x9 --tiles 100x100x100 -o a.glb", "at most");
    folder.refuses("render -e z --mesh sphere --tiles 2 -o a.glb", "a sphere");
    folder.refuses("render -e '99 - z' --size 9x9x9 --tiles 2x2x2 -o a.glb", "no surface");
}
