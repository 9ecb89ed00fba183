use std::fs::File;
use std::io::Cursor;

use noisefield::{Field, Grid};

use crate::{Folder, Outcome};

#[test]
fn a_good_render_only_says_what_it_stored() {
    let folder = Folder::new();
    let Outcome { out, err, .. } = folder.ok("render --preset terrain --size 256 -o terrain.png");
    assert_eq!((out, folder.names()), (String::new(), vec!["terrain.png".into()]));
    assert!(err.starts_with("note: wrote terrain.png") && err.lines().count() == 1, "{err}");
    assert_eq!(folder.ok("render -e perlin(x,y) --size 96 --record none -o a.png").err, "");
}

/// Pillow cuts 16-bit colour to 8 bits, so the `png` crate's decoder reads this one.
#[test]
fn sixteen_bit_colour_holds_the_librarys_values() {
    let recipe = "vec(perlin(x, y), value(x, y), simplex(x, y), white(x, y))";
    let mut values = vec![0.0; 90 * 1500 * 4];
    let grid = Grid::new([90, 1500], 0.05).origin([-1.0, -2.0]);
    Field::parse(recipe).unwrap().fill(&grid, &mut values).unwrap();

    let folder = Folder::new();
    folder.ok(&format!(
        "render -e '{recipe}' --size 90x1500 --step 0.05 --origin -1,-2 --bits 16 -o a.png"
    ));
    let mut decoder = png::Decoder::new(Cursor::new(folder.read("a.png")));
    decoder.ignore_checksums(false);
    let mut bytes = vec![0; 2 * values.len()];
    decoder.read_info().unwrap().next_frame(&mut bytes).unwrap();
    for (level, &value) in bytes.as_chunks().0.iter().zip(values.chunks(90 * 4).rev().flatten()) {
        assert!(
            (f64::from(u16::from_be_bytes(*level)) - (f64::from(value) + 1.0) * 32767.5).abs()
                <= 0.5
        );
    }
}

#[test]
fn recipes_read_the_same_however_they_were_saved() {
    let folder = Folder::new();
    let expected = folder.ok("sample -e '-perlin(x, y)' --at 0.3,0.4").out;
    let utf16 =
        "\u{feff}a = perlin(x, y)\r\n-a".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for contents in [
        "\u{feff}a\t=\tperlin(x, y)\r\n-a\r\n".into(),
        b"# Gr\xf6\xdfe\n-perlin(x, y)".to_vec(),
        utf16,
    ] {
        folder.write("a.noise", contents);
        assert_eq!(folder.ok("sample a.noise --at 0.3,0.4").out, expected);
        let input = File::open(folder.path("a.noise")).unwrap();
        assert_eq!(Outcome::of(folder.command("sample - --at 0.3,0.4").stdin(input)).out, expected);
    }
}

#[test]
fn warnings_name_their_mend() {
    let folder = Folder::new();
    for (options, fix) in [
        ("-e 3*perlin(x,y) --range -1,1 -o a.png", "--range"),
        ("-e log(perlin(x,y)) -o a.npy", "NaN"),
        ("-e perlin(x,y) --step 1 -o a.png", "inspect"),
        ("-e rgb(0.1,0.5,0.9) -o a.png", "flat"),
        ("-e perlin(x,y) --origin 1e7 -o a.npy", "precision double"),
        ("-e perlin(x,y) --for godot --step 0.1,0.2 -o a", "one --step"),
        ("-e perlin(x,y) --flip-y -o a.npy", "--flip-y has no effect"),
        ("-e perlin(x,y) --frames 2 -o a.png", "perlin(x, y, t)"),
        ("-e perlin(x,y) --map equirect -o a.png", "perlin(x, y, z)"),
    ] {
        let err = folder.ok(&format!("render --size 32 {options}")).err;
        assert!(err.starts_with("warning") && err.contains(fix), "{options}\n{err}");
    }
}

#[test]
fn a_flood_of_warnings_is_cut_short() {
    let terms: Vec<_> = (0..30).map(|seed| format!("perlin(0.1 * x, seed={seed})")).collect();
    let err = Folder::new().ok(&format!("sample -e 'tile({}, x=1)' --at 0", terms.join("+"))).err;
    assert_eq!(err.matches("warning: ").count(), 20, "{err}");
    assert!(err.contains("10 more warnings"), "{err}");
}

#[test]
fn a_coloured_recipe_lends_its_height_stage() {
    let folder = Folder::new();
    for (options, name) in [("--for unity", "a.raw"), ("--view normal", "a.npy")] {
        let render = |stage: &str| {
            folder.ok(&format!("render --preset terrain --size 33 {options} {stage} -o {name}"));
            folder.read(name)
        };
        assert!(render("") == render("--stage height"), "{options}");
    }
}

#[test]
fn a_closed_chunk_keeps_its_bits() {
    let folder = Folder::new();
    let grid = "--size 34x9x9 --step 0.07,-0.3 --start -8,-8,-8 --origin -1,-1,-1";
    folder.ok(&format!("render -e simplex(x,y,z) {grid} --closed -o a.glb"));
    let file = folder.read("a.glb");
    let json_bytes = u32::from_le_bytes(file[12..16].try_into().unwrap()) as usize;
    assert_eq!(crc32fast::hash(&file[28 + json_bytes..]), 0xb4bc4e85);
}

#[test]
fn an_output_of_several_channels_is_an_engines_texture() {
    let folder = Folder::new();
    for engine in ["unreal", "unity", "godot"] {
        let line = format!("render -e 'c = rgb(x / 8, 0, 0)' --size 20 --for {engine}");
        assert_eq!(folder.ok(&format!("{line} -o a")).out, "");
        folder.ok(&format!("{line} --stage c -o b"));
        let [a, b] = ["a.png", "b.png"].map(|name| folder.decode(name));
        assert!(a.is_color && a.values == b.values);
    }
}
