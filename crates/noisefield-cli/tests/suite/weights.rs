//! `--layers`: a terrain's weight maps.

use crate::Folder;

const LAYERS: [&str; 5] = ["sand", "grass", "rock", "snow", "mud"];

const RECIPE: &str = "n = fbm(perlin(x + 0.1, y))
sand = -4 * n
grass = 1 - 9 * abs(n)
rock = 3 * (n > 0.05)
snow = smoothstep(0.1, 0.4, n)
mud = 1 / 3
color = rgb(snow, mud, 0)
height = 100 * n
height in -100..100";

fn with_recipe() -> Folder {
    let folder = Folder::new();
    folder.write("a.noise", RECIPE);
    folder
}

/// Each pixel's levels in all the channels of `files`.
fn levels(folder: &Folder, files: &[String]) -> Vec<Vec<f64>> {
    let maps = Vec::from_iter(files.iter().map(|name| folder.decode(name)));
    assert!(maps.iter().all(|map| !map.is_color && map.level == 1.0 / 255.0));
    let pixel = |at: usize| {
        let own = maps.iter().flat_map(|map| &map.values[at * map.channels..][..map.channels]);
        own.map(|value| (255.0 * value).round()).collect()
    };
    (0..maps[0].values.len() / maps[0].channels).map(pixel).collect()
}

#[test]
fn weights_are_shares_that_sum_to_255() {
    let splats = ["w_splat0.png", "w_splat1.png"].map(String::from).to_vec();
    let greys = LAYERS.map(|layer| format!("w_{layer}.png")).to_vec();
    for (engine, side, heights, files) in [
        ("unity", 513, "raw", &splats),
        ("unreal", 64, "png", &greys),
        ("godot", 50, "exr", &splats),
    ] {
        let (folder, layers) = (with_recipe(), LAYERS.join(","));
        let line = format!("render a.noise --size {side}");
        let notes = folder.ok(&format!("{line} --for {engine} --layers {layers} -o w")).out;
        assert_eq!(folder.names().len(), 2 + files.len());
        assert!(files.iter().all(|file| notes.contains(file)), "{notes}");

        folder.ok(&format!("{line} --for {engine} -o alone"));
        let [with, alone] = ["w", "alone"].map(|stem| folder.decode(&format!("{stem}.{heights}")));
        assert!(with.values == alone.values, "{engine}");

        folder.ok(&format!("{line} --shared-edges --stage {layers} -o raw.npy"));
        let raw = folder.decode("raw.npy").values;
        let raw = raw.chunks(5 * side).rev().flat_map(|row| row.chunks(5));
        let found = levels(&folder, files);
        assert_eq!(found.len(), side * side);
        for (found, raw) in found.iter().zip(raw) {
            assert_eq!(found.iter().sum::<f64>(), 255.0);
            let total: f64 = raw.iter().map(|weight| weight.max(0.0)).sum();
            for (&level, weight) in found.iter().zip(raw.iter().chain([&0.0; 3])) {
                let share = 255.0 * weight.max(0.0) / total;
                assert!((level - share).abs() < 1.0001 && (share > 0.0 || level == 0.0));
            }
        }
    }
}

#[test]
fn tiles_share_their_edges_also_with_samples() {
    let folder = with_recipe();
    let options = "--for unreal --size 15 --tiles 2x1 --samples 3 --layers rock,mud";
    folder.ok(&format!("render a.noise {options} -o w"));
    let [left, right] = [0, 1].map(|tile| {
        levels(&folder, &["rock", "mud"].map(|layer| format!("w_{layer}_x{tile}_y0.png")))
    });
    assert!(left.iter().chain(&right).all(|pixel| pixel[0] + pixel[1] == 255.0));
    assert!(left.iter().skip(14).step_by(15).eq(right.iter().step_by(15)));
}

#[test]
fn a_sample_without_weight_is_the_first_layers() {
    let folder = Folder::new();
    let recipe = "a = -1; b = sqrt(x - 4); height = perlin(x, y)";
    let err =
        folder.ok(&format!("render -e '{recipe}' --for godot --size 9 --layers a,b -o w")).err;
    assert!(err.contains("45 of 81 samples no layer has a weight") && err.contains("NaN"), "{err}");
    let found = levels(&folder, &["w_splat0.png".into()]);
    assert_eq!([&found[4], &found[5]], [&[255.0, 0.0, 0.0, 0.0], &[0.0, 255.0, 0.0, 0.0]]);
}

#[test]
fn each_file_of_the_set_is_baked_again() {
    let folder = with_recipe();
    folder.ok("render a.noise --for unreal --size 15 --layers rock,snow,mud -o w");
    let same = |new: &str, old: &str| folder.decode(new).values == folder.decode(old).values;
    folder.ok("render w_snow.png -o one.png");
    assert!(same("one.png", "w_snow.png") && folder.names().len() == 6);
    folder.ok("render w.png -o all.png");
    assert!(same("all.png", "w.png") && same("all_mud.png", "w_mud.png"));
    folder.ok("render w.png --view normal -o normal.png");
    assert_eq!(folder.names().len(), 11);
    folder.ok("render w_snow.png --for godot -o other");
    assert!(folder.decode("other_splat0.png").channel(1).eq(folder.decode("one.png").channel(0)));
    folder.refuses("render w_snow.png -o one.exr", "a weight map is a PNG");
}

#[test]
fn layers_need_a_terrain_and_numbers() {
    let folder = with_recipe();
    for (options, cause) in [
        ("--layers rock -o w.png", "give --for"),
        ("--for godot --layers rock --view normal -o w", "no --view"),
        ("--for godot --layers rock -o w.glb", "or mesh"),
        ("--for godot --layers rock,color -o w", "`color` has 3 channels"),
        ("--for godot --layers rokc -o w", "rokc"),
        ("--for unreal --layers rock,rock -o w", "two stages would be written"),
    ] {
        folder.refuses(&format!("render a.noise --size 15 {options}"), cause);
    }
}

#[test]
fn a_layer_on_the_last_line_does_not_become_the_heights() {
    let folder = Folder::new();
    folder.write("a.noise", "height = perlin(x, y); rock = height > 0; grass = 1 - rock");
    let line = "render a.noise --for unreal --size 15";
    folder.ok(&format!("{line} --layers rock,grass -o all"));
    folder.ok(&format!("{line} --stage height -o own"));
    assert!(folder.decode("all.png").values == folder.decode("own.png").values);
    let last = folder.ok(&format!("{line} -o last"));
    assert!(last.err.contains("the last stage, `grass`") && last.out.contains("14 m by 14 m"));
}
