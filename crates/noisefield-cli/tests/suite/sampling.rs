//! Grids whose samples lie too close for `f32` or too far apart for the noise, and odd shapes.

use crate::Folder;

#[test]
fn coinciding_samples_are_refused_but_in_an_array() {
    let folder = Folder::new();
    for (recipe, options, format) in [
        ("perlin(x, y, t)", "--time 1.7e9 --frames 30", "png"),
        ("perlin(x, y, z)", "--map equirect --origin 1e7,0,0", "png"),
        ("perlin(x, y, z)", "--map cube --origin 0,0,-1e7", "ktx2"),
        ("perlin(x, y)", "--origin 0,1e7", "exr"),
        ("perlin(x, y)", "--start 1000000000", "glb"),
        ("perlin(x, y, z)", "--mesh sphere --origin 1e7", "glb"),
        ("perlin(x, y, z)", "--size 8x8x8 --origin 0,0,1e8", "glb"),
        // Only the far tiles reach 2²⁴.
        ("x / 1e8", "--step 1 --start 16777100 --tiles 8x1", "r16"),
    ] {
        let render = |head: &str| format!("render -e '{head}{recipe}' --size 32 {options}");
        folder.refuses(&format!("{} -o a.{format}", render("")), "`precision double`");
        let err = folder.ok(&format!("{} -o a.{format}", render("precision double; "))).err;
        assert!(!err.contains("precision"), "{options}\n{err}");
        if !options.contains("--mesh") {
            assert!(
                folder.ok(&format!("{} -o a.npy", render(""))).err.contains("`precision double`")
            );
        }
    }
}

#[test]
fn samples_that_differ_or_are_not_used_pass() {
    let folder = Folder::new();
    for options in [
        "-e perlin(x,y) --time 1.7e9 --frames 3",
        "-e perlin(x,y,t) --time 1.7e9",
        "-e perlin(y) --origin 1e7",
        "-e perlin(x,y) --step 0.1,0 --origin 0.3,1e7",
        "-e perlin(x,y,z) --map equirect --size 2048x16 --origin 1000,0,0",
        // One pair of 100 coincides, and then two.
        "-e sin(x) --size 101x1 --step 1 --start 16777117",
    ] {
        folder.ok(&format!("render --size 32 {options} -o a.png"));
    }
    folder.refuses("render -e sin(x) --size 101x1 --step 1 --start 16777120 -o a.png", "2%");
}

#[test]
fn static_and_zeros_get_the_warning_of_inspect() {
    let folder = Folder::new();
    for (options, cause) in [
        ("-e 'fbm(perlin(x, y), octaves=10, persistence=0.9)' --size 64 --extent 4", "static"),
        ("-e 'perlin(x, y)' --size 64 --step 1", "always zero"),
    ] {
        let warning = folder.ok(&format!("inspect {options}")).err;
        assert!(warning.contains(cause), "{warning}");
        for name in ["a.png", "a.npy", "a.exr"] {
            let err = folder.ok(&format!("render {options} -o {name}")).err;
            assert!(err.starts_with(&warning), "{err}");
        }
    }
    assert_eq!(folder.ok("render -e white(x,y) --size 64 -o a.npy").err, "");
}

#[test]
fn slices_that_share_a_band_keep_their_order() {
    let folder = Folder::new();
    let volume = "render -e 'x + 2 * y + 6 * z' --size 2x3x30000 --step 1";
    folder.ok(&format!("{volume} -o a.npy"));
    folder.ok(&format!("{volume} --bits 32 -o a.ktx2"));
    let counting = Vec::from_iter((0..180_000).map(f64::from));
    let top_first = counting.chunks(6).flat_map(|slice| slice.chunks(2).rev()).flatten();
    assert!(folder.decode("a.ktx2").values.iter().eq(top_first));
    assert!(folder.decode("a.npy").values == counting);
}

#[test]
fn an_exr_too_wide_for_blocks_of_rows_holds_its_samples() {
    let folder = Folder::new();
    folder.ok("render -e 'x + 70000 * y' --size 70000x3 --step 1 --flip-y -o a.exr");
    assert!(folder.decode("a.exr").values.into_iter().eq((0..210_000).map(f64::from)));
}

#[test]
fn a_surface_counts_each_sample_of_its_own_grid_once() {
    let folder = Folder::new();
    for closed in ["", "--closed"] {
        let render = |options: &str| folder.ok(&format!("render {options} {closed} -o a.glb")).err;
        assert!(!render("-e '0.5 - z**1.5' --size 9x9x9 --step 0.1").contains("NaN"));
        let err = render("-e 'sqrt(z - 1.5) - 1' --size 40x5x5 --step 1");
        assert!(err.contains("400 of 1000 values"), "{err}");
    }
}

#[test]
fn frames_that_the_recipe_moves_too_far_get_a_warning() {
    let folder = Folder::new();
    for (recipe, options, warns) in [
        ("perlin(x, y, t + 1.7e9)", "", true),
        ("rgb(perlin(x + t + 1e7), 0, 0)", "--time -3 --step 4", true),
        ("perlin(x, y, z, t + 1.7e9)", "--map equirect --view relief", true),
        ("precision double; perlin(x, y, t + 1.7e9)", "", false),
        ("perlin(x, y, t + 1.7e9)", "--duration 4000", false),
        ("perlin(x, y, t + 100)", "", false),
    ] {
        let line = format!("render -e '{recipe}' --size 16 --frames 4 {options} -o f_##.png");
        let err = folder.ok(&line).err;
        let found = ["from frame to frame", "`precision double`"].map(|text| err.contains(text));
        assert_eq!(found, [warns; 2], "{line}\n{err}");
    }
}
