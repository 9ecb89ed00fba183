//! What black and white stand for in a file.

use crate::Folder;

const F: &str = "fbm(perlin(x, y))";

impl Folder {
    /// Bakes `name`, and checks that its levels give back the samples. Gives its range.
    #[track_caller]
    fn range_that_holds(&self, options: &str, engine: &str, name: &str) -> (f64, f64) {
        self.ok(&format!("render {options} {engine} --flip-y -o {name}"));
        self.ok(&format!("render {options} -o samples.npy"));
        let (file, samples, (low, high)) =
            (self.decode(name), self.decode("samples.npy"), self.levels(name));
        let pixels = file.values.len() / file.channels;
        let channels = samples.values.len() / pixels;
        for (pixel, sample) in
            file.values.chunks(file.channels).zip(samples.values.chunks(channels))
        {
            for (stored, value) in pixel.iter().zip(sample) {
                let share = (value - low) / (high - low);
                assert!((0.0..=1.0).contains(stored), "{options}");
                assert!((stored - share).abs() <= file.level / 2.0 + 1e-6, "{options}");
            }
        }
        (low, high)
    }
}

#[test]
fn what_is_not_negative_starts_at_black() {
    let folder = Folder::new();
    let grey = |options: String| {
        folder.ok(&format!("render {options} --size 128 -o a.png"));
        255.0 * folder.decode("a.png").mean()
    };
    assert!((grey(format!("-e '0.5 + 0.5 * {F}'")) - 128.0).abs() < 3.0);
    let shifted = |b: f64| grey(format!("-e 'param b = 0.5; b + 0.3 * {F}' --set b={b}"));
    assert!((shifted(0.29) - 0.29 * 255.0).abs() < 3.0 && shifted(0.29) < shifted(0.5));
}

#[test]
fn weights_sum_to_white() {
    let folder = Folder::new();
    let recipe = "n = perlin(x, y); a = 1 - smoothstep(-0.4, -0.2, n); b = (1 - a) * (1 - smoothstep(-0.1, 0, n))
                  c = (1 - a - b) * (1 - smoothstep(0.2, 0.3, n)); d = 1 - a - b - c";
    folder.ok(&format!("render -e '{recipe}' --stage a,b,c,d --size 64 -o a.png"));
    let file = folder.decode("a.png");
    assert!(
        file.values.chunks(4).all(|pixel| (pixel.iter().sum::<f64>() - 1.0).abs() < 2.1 / 255.0)
    );
    assert!(file.channel(3).any(|last| last == 0.0) && file.channel(3).any(|last| last == 1.0));
}

#[test]
fn each_stage_has_its_own_range() {
    let folder = Folder::new();
    let recipe = "-e 'height = perlin(x, y); mask = height > 0; color = rgb(mask, 0, 1)' --size 64";
    folder.ok(&format!("render {recipe} --stage mask,height -o a.png"));
    assert!(folder.decode("a.png").channel(0).any(|mask| mask == 0.0));
    assert_eq!(folder.record("a.png").unwrap()["levels"].to_string(), "[[0.0,1.0],[-1.0,1.0]]");
    folder.ok(&format!("render {recipe} --stage color,height -o a.png"));
    let file = folder.decode("a.png");
    assert!(file.is_color && file.channel(1).all(|green| green == 0.0));
}

#[test]
fn a_range_gives_way_where_the_file_would_clip() {
    let folder = Folder::new();
    for (recipe, options, engine, name, range) in [
        (format!("200 * {F}"), "", "--for unreal", "a.png", (-200.0, 200.0)),
        (format!("200 * {F}"), "", "--for godot", "a.exr", (-200.0, 200.0)),
        (F.into(), "--view slope", "", "a.png", (0.0, 5.0)),
        ("curl(perlin(x, y))".into(), "", "", "a.ktx2", (-5.0, 5.0)),
        ("25 * abs(x)".into(), "", "", "a.png", (0.0, 200.0)),
        ("25.01 * abs(x)".into(), "", "", "a.png", (0.0, 500.0)),
        (format!("param b = 0.5; b + 0.3 * {F}"), "--set b=0.9", "", "a.png", (0.0, 2.0)),
        (format!("param b = 0.5; b + 0.3 * {F}"), "--set b=-0.6", "", "a.png", (-1.0, 1.0)),
        ("40".into(), "", "--for unreal --range auto", "a.png", (0.0, 50.0)),
        // One sample is enough in a terrain.
        ("1.5 * (x + y == 0)".into(), "", "--for unreal", "a.png", (0.0, 2.0)),
    ] {
        let options = format!("-e '{recipe}' {options} --size 127 --shared-edges");
        assert_eq!(folder.range_that_holds(&options, engine, name), range, "{options}");
    }
    let err = folder.ok("render -e 'h = 25 * abs(x)' --size 8 -o a.png").err;
    assert!(err.contains("`h in 0..200`") && !err.contains("warning"), "{err}");
}

#[test]
fn a_range_stays_where_it_was_given_or_little_clips() {
    let folder = Folder::new();
    for (options, range) in [
        ("-e '9 * abs(x)' --range 0,3", (0.0, 3.0)),
        ("-e 'h = 9 * x; h in -1..4'", (-1.0, 4.0)),
        ("-e 'h = 9 * x; h in -1..4' --range 0,3", (0.0, 3.0)),
        ("-e 'rgb(x, y, 0)'", (0.0, 1.0)),
        ("-e '9 * (x == 0)'", (0.0, 1.0)),
        ("-e 'abs(1 / floor(x))'", (0.0, 1.0)),
    ] {
        let err = folder.ok(&format!("render {options} --size 100 -o a.png")).err;
        assert!(folder.levels("a.png") == range && err.contains("clipped"), "{options}\n{err}");
    }
    folder.ok("render -e '9 * (x == 0)' --size 99 -o a.png");
    assert_eq!(folder.levels("a.png"), (0.0, 10.0));
}

#[test]
fn one_file_that_clips_gives_the_whole_set_its_range() {
    let folder = Folder::new();
    folder.ok("render -e '30 * (x > 1599)' --size 9 --tiles 200x1 -o a.png");
    assert_eq!([folder.levels("a_0_0.png"), folder.levels("a_199_0.png")], [(0.0, 50.0); 2]);
    folder.ok("render a_0_0.png -o alone.png");
    assert!(folder.read("alone.png") == folder.read("a_0_0.png"));
}

#[test]
fn a_chunk_is_refused_with_the_declaration_to_add() {
    let (folder, recipe) = (Folder::new(), format!("200 * {F}"));
    for place in ["--start 0,0", "--start 64", "--origin 0", "--origin 8,8"] {
        folder.refuses(&format!("render -e '{recipe}' --size 64 {place} -o a.png"), "`output in -");
    }
    folder.ok(&format!(
        "render -e '{recipe}; output in -200..200' --size 64 --start 64 -o declared.png"
    ));
    // The record's range serves a neighbour, but not another view.
    folder.ok(&format!("render -e '{recipe}' --size 64 -o a.png"));
    folder.ok("render a.png --start 64 -o next.png");
    assert_eq!(folder.decode("next.png").values, folder.decode("declared.png").values);
    folder.refuses("render next.png --view slope -o slope.png", "give --range 0,");
}

#[test]
fn a_mesh_fits_its_colour_map() {
    let folder = Folder::new();
    let err = folder.ok("render -e '20 * sin(x)' --size 33 --colormap terrain -o a.glb").err;
    assert!(err.contains("-20..20") && !err.contains("clipped"), "{err}");
}

#[test]
fn a_normal_map_takes_no_other_range() {
    let folder = Folder::new();
    let bake = |range: &str| {
        folder.ok(&format!("render -e '{F}' --size 32 --view normal {range} -o a.png"));
        folder.decode("a.png").values
    };
    assert!(bake("--range -200,800") == bake("") && bake("--range auto") == bake(""));
}

#[test]
fn godots_printed_values_rebuild_the_heights_at_one_scale() {
    let folder = Folder::new();
    for (meters, step, unit) in [("", 1.0, 4.0), ("--meters 50", 12.5, 50.0)] {
        let grid = format!("-e '200 * {F}' --size 33 --shared-edges");
        let notes = folder.ok(&format!("render {grid} --for godot {meters} --flip-y -o a")).out;
        assert!(notes.contains(&format!("X {step}, Y {step}, Z {step}")), "{notes}");
        let [low, high] = ["height_min", "height_max"].map(|name| {
            let line = notes.lines().find_map(|line| line.trim().strip_prefix(name));
            line.unwrap().trim().parse::<f64>().unwrap()
        });
        folder.ok(&format!("render {grid} -o a.npy"));
        for (pixel, value) in
            folder.decode("a.exr").values.iter().zip(folder.decode("a.npy").values)
        {
            assert!((step * (low + (high - low) * pixel) - unit * value).abs() < 1e-4 * unit);
        }
    }
}

#[test]
fn a_terrain_without_heights_is_refused() {
    let folder = Folder::new();
    for (options, cause) in [
        (format!("-e 'pow({F}, 1.5)' --for unity"), "pow of a negative number"),
        ("-e 'log(x)' --for godot".into(), "33 of the terrain's 1089 heights"),
        ("-e 'log(x)' --for godot --range auto".into(), "infinite"),
        (format!("-e '{F}' --step 0 --for unity"), "--step"),
        ("-e '3e38 * sin(x)' --for unity".into(), "no range holds"),
    ] {
        folder.refuses(&format!("render {options} --size 33 -o a"), cause);
    }
}

#[test]
fn exr_colours_are_linear_and_premultiplied() {
    let folder = Folder::new();
    for (color, expected) in [
        ("\"#808080\"", &[0.21586; 3][..]),
        ("\"#80ff0040\"", &[0.21586 * 0.25098, 0.25098, 0.0, 0.25098]),
    ] {
        folder.ok(&format!("render -e '{color}' --size 1 -o a.exr"));
        let file = folder.decode("a.exr");
        assert!(file.is_color && file.channels == expected.len());
        assert!(file.values.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5), "{color}");
    }
}

#[test]
fn a_range_of_heights_leaves_light_alone() {
    let folder = Folder::new();
    for (range, levels, warns) in [("-200,800", (0.0, 1.0), true), ("0.25,1", (0.25, 1.0), false)] {
        let line = format!("render -e '{F}' --size 32 --view relief --range {range} -o a.png");
        assert_eq!(folder.ok(&line).err.contains("--range has no effect"), warns);
        assert_eq!(folder.levels("a.png"), levels);
    }
}

#[test]
fn a_mesh_for_an_engine_needs_heights() {
    let folder = Folder::new();
    let render = |options: &str| format!("render {options} --size 33 -o a.glb");
    folder.refuses(&render("-e log(x) --for godot"), "33 of the mesh's heights");
    folder.refuses(&render("-e sqrt(z) --mesh sphere --for unity"), "the mesh's heights");
    for options in ["-e log(x)", "-e 'c = rgb(sqrt(x - 1), 0, 0); x' --color c --for godot"] {
        assert!(folder.ok(&render(options)).err.contains("are NaN"), "{options}");
    }
}
