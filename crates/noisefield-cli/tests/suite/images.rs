//! Where a recipe's images come from. `tests/readers` has the formats, as other programs write them.

use std::fs;

use crate::Folder;

const RECIPE: &str = "area x=0..8, y=0..8, size=9\nimage mask = \"maps/land.png\"\n\
                      image unused = \"maps/sea.png\"\nmask(x / 8, y / 8)";

fn project() -> Folder {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("art/maps")).unwrap();
    folder.write("art/a.noise", RECIPE);
    for (name, level) in [("land", "x / 8"), ("sea", "y / 8")] {
        folder.ok(&format!("render -e '{level}' --size 8 --range 0,1 -o art/maps/{name}.png"));
    }
    folder
}

#[test]
fn a_baked_file_finds_its_image_beside_it_if_that_has_not_changed() {
    let folder = project();
    folder.ok("render art/a.noise -o a.png");
    assert!(folder.holds("a.png", "land.png") && !folder.holds("a.png", "maps"));
    folder.refuses("render a.png -o b.png", "land.png is missing; give it with --input mask=FILE");
    folder.ok("render a.png --input mask=art/maps/land.png -o b.png");
    assert_eq!(folder.decode("b.png").values, folder.decode("a.png").values);

    folder.write("land.png", folder.read("art/maps/land.png"));
    folder.ok("render a.png -o c.png");
    assert_eq!(folder.decode("c.png").values, folder.decode("a.png").values);
    folder.write("land.png", folder.read("art/maps/sea.png"));
    folder.refuses("render a.png -o d.png", "has changed since the bake");
}

#[test]
fn no_path_in_a_baked_file_is_followed() {
    let folder = project();
    folder.ok("render art/a.noise --record full -o art/a.glb");
    folder.refuses("render art/a.glb -o b.png", "is missing");
    let mut bytes = folder.read("art/a.glb");
    let name = bytes.windows(10).position(|bytes| bytes == b"\"land.png\"").unwrap();
    bytes[name..][..10].copy_from_slice(b"\"../l.png\"");
    folder.write("art/a.glb", bytes);
    folder.write("l.png", folder.read("art/maps/land.png"));
    folder.refuses("render art/a.glb -o b.png", "not followed");
}

#[test]
fn what_is_wrong_is_named_and_no_image_is_replaced() {
    let folder = project();
    folder.refuses("render art/a.noise --input mas=art/maps/sea.png -o a.png", "no image `mas`");
    folder.refuses("render art/a.noise --input mask=none.png -o a.png", "none.png");
    folder.refuses("render art/a.noise --input mask=art -o a.png", "not a file");
    folder.refuses("render art/a.noise --for unreal -o art/maps/land", "would replace it");
}

#[test]
fn a_shaders_textures_are_written_beside_it() {
    let folder = project();
    assert!(folder.ok("shader art/a.noise --lang wgsl").err.contains("-o FILE"));
    folder.ok("shader art/a.noise --lang glsl -o land.glsl");
    assert!(
        String::from_utf8(folder.read("land.glsl")).unwrap().contains("sampler2D field_texture0;")
    );
    let read = |file: &str| {
        let line = format!("sample -e 'image a = \"{file}\"; a(x, y)' --at 0.3,0.3 --at 0.8,0.8");
        folder.ok(&line).out
    };
    assert_eq!(read("land_texture0.exr"), read("art/maps/land.png"));
    folder.refuses("shader art/a.noise --template shadertoy", "no textures");
}
