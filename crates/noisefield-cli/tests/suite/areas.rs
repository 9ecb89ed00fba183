//! A recipe's `area` as the default grid.

use crate::Folder;

const AREA: &str = "-e 'area x=10..18, y=-2..2, size=9; h = x + 100 * y; h in -300..300; h'";

/// The width, the height, and the values at the first and the last sample.
fn corners(folder: &Folder, line: &str) -> (Vec<u64>, [f32; 2]) {
    folder.ok(&format!("render {line} -o a.npy"));
    let bytes = folder.read("a.npy");
    let file = npyz::NpyFile::new(&bytes[..]).unwrap();
    let (shape, values) = (file.shape().to_vec(), file.into_vec::<f32>().unwrap());
    (shape, [values[0], values[values.len() - 1]])
}

#[test]
fn options_keep_the_areas_extent_and_chunks_its_samples() {
    let folder = Folder::new();
    for (options, shape, ends) in [
        ("", [5, 9], [-190.0, 218.0]),
        ("--size 33", [33, 33], [-190.0, 218.0]),
        ("--size 4x2 --shared-edges=false", [2, 4], [-190.0, 16.0]),
        ("--size 3 --start 2,1", [3, 3], [-88.0, 114.0]),
        ("--size 2 --origin 0,0", [2, 2], [0.0, 101.0]),
        ("--size 3 --extent 1", [3, 3], [-190.0, -89.0]),
    ] {
        assert_eq!(
            corners(&folder, &format!("{AREA} {options}")),
            (shape.into(), ends),
            "{options}"
        );
    }
    folder.ok(&format!("render {AREA} -o old.png"));
    assert_eq!(corners(&folder, "old.png --size 5"), (vec![5, 5], [-190.0, 218.0]));
    assert!(folder.ok(&format!("inspect {AREA} --json")).out.contains("\"max\":218.0"));
}

#[test]
fn an_area_is_no_chunk_and_tiles_as_a_whole() {
    let folder = Folder::new();
    let area = "area x=10..18, y=0..8, size=33";
    folder.ok(&format!("render -e '{area}; 50 * blur(perlin(x, y), 0.3)' -o fitted.png"));
    let tile = format!("-e '{area}; blur(perlin(x, y), 0.3)' --tile");
    assert_eq!(corners(&folder, &tile).0, [32, 32]);
    let [first, last] = corners(&folder, &format!("{tile} --shared-edges")).1;
    assert_eq!(first, last);
}

#[test]
fn vectors_colours_and_long_seeds_are_set_and_remembered() {
    let folder = Folder::new();
    let recipe =
        "-e 'param tint = \"#000\"; param p = vec(0, 0); tint * (1 + perlin(vec(x, y) + p)) / 2'";
    let seed = -4_172_144_997_902_289_642_i64;
    folder.ok(&format!(
        "render {recipe} --size 8 --extent 2 --seed {seed} --set tint=#f80 --set p=1.5,2 -o a.png"
    ));
    folder.ok("render a.png --set p.y=3 -o b.png");
    let plain = "-e '\"#f80\" * (1 + perlin(x + 1.5, y + 3)) / 2' --size 8 --extent 2";
    folder.ok(&format!("render {plain} --seed {} -o c.png", noisefield::fold_seed(seed)));
    assert_eq!(folder.decode("b.png").values, folder.decode("c.png").values);
    folder.ok("render b.png --set p=1.5,2 -o d.png");
    assert_eq!(folder.decode("d.png").values, folder.decode("a.png").values);
    folder.refuses(&format!("sample {recipe} --at 0 --set p=1"), "takes 2 numbers");
}

#[test]
fn an_imported_godot_file_renders() {
    let folder = Folder::new();
    folder.write("a.tscn", include_str!("../../../../fuzz/seeds/godot/island.tscn"));
    let imported = folder.ok("import a.tscn --3d");
    assert!(imported.err.contains("`seamless`") && imported.out.contains("(x, y, z,"));
    folder.write("a.noise", imported.out);
    folder.ok("render a.noise --stage sky_color --size 16 --extent 64 -o a.png");
    folder.write("a.res", b"RSRC\0\0\0\0\xff");
    folder.refuses("import a.res", "binary");
    folder.refuses("import none.tres", "cannot read none.tres");
}
