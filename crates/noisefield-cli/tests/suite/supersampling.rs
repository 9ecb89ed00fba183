//! `--samples`, against means that are taken here of larger pictures.

use crate::Folder;

const SIDE: usize = 40;

fn to_light(srgb: f64) -> f64 {
    if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) }
}

fn to_srgb(light: f64) -> f64 {
    if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
}

fn mean(values: impl Iterator<Item = f64> + Clone) -> f64 {
    values.clone().sum::<f64>() / values.count() as f64
}

/// Holds each pixel of a bake with `samples` to `model` of its block in a picture that many times
/// as large, whose samples lie around it.
#[track_caller]
fn check(options: &str, samples: usize, model: impl Fn(&[&[f64]], usize) -> f64) {
    let (folder, line) = (Folder::new(), format!("render {options} --extent 5 --bits 16"));
    let (side, back) = (SIDE * samples, 5.0 / SIDE as f64 * (0.5 - 0.5 / samples as f64));
    folder.ok(&format!("{line} --size {SIDE} --samples {samples} -o small.png"));
    folder.ok(&format!("{line} --size {side} --origin -{back},-{back} -o large.png"));
    let (small, large) = (folder.decode("small.png"), folder.decode("large.png"));
    let (large, mut mixed) = (Vec::from_iter(large.values.chunks(large.channels)), 0);
    for (at, pixel) in small.values.chunks(small.channels).enumerate() {
        let first = (at / SIDE * side + at % SIDE) * samples;
        let rows = (0..samples).map(|row| &large[first + row * side..][..samples]);
        let block = Vec::from_iter(rows.flatten().copied());
        mixed += usize::from(block.iter().any(|tap| tap != &block[0]));
        for (channel, value) in pixel.iter().enumerate() {
            let expected = model(&block, channel);
            assert!((value - expected).abs() < 2e-4, "{options}, {at}: {value}, not {expected}");
        }
    }
    assert!(mixed > SIDE, "{options} has too few edges");
}

fn plain(block: &[&[f64]], channel: usize) -> f64 {
    mean(block.iter().map(|tap| tap[channel]))
}

fn as_light(block: &[&[f64]], channel: usize) -> f64 {
    to_srgb(mean(block.iter().map(|tap| to_light(tap[channel]))))
}

#[test]
fn data_is_averaged_as_the_file_would_show_it() {
    for samples in [2, 3, 4, 16] {
        check("-e 'length(vec(x - 2.4, y - 2.6)) < 1.93'", samples, plain);
    }
    check("-e '9 * (perlin(x + 0.1, y) > 0.01) - 3' --range 0,1", 4, plain);
    check("-e 'm = perlin(x + 0.1, y) > 0.01; vec(m, 1 - m, 0)'", 4, plain);
}

#[test]
fn colours_are_averaged_as_light() {
    let recipe = r##"-e 'm = perlin(x + 0.1, y) > 0.01; c = select(m, "#ff2000", "#0040c0")"##;
    check(&format!("{recipe}'"), 4, as_light);
    check(&format!("{recipe}' --stage m --colormap viridis"), 4, as_light);
    check(&format!("{recipe}' --stage c,m"), 4, |block, channel| {
        if channel < 3 { as_light(block, channel) } else { plain(block, channel) }
    });
    // What is clear lends no colour to an edge.
    check(&format!("{recipe}; rgb(c, 1 - 0.9 * m)'"), 4, |block, channel| {
        let lit = mean(block.iter().map(|tap| to_light(tap[channel]) * tap[3]));
        if channel < 3 { to_srgb(lit / plain(block, 3)) } else { plain(block, 3) }
    });
}

#[test]
fn normals_are_made_unit_again() {
    for options in ["-e 'cellular(x, y)' --view normal", "-e 'normal(cellular(x, y))'"] {
        check(options, 4, |block, channel| {
            let [x, y, z] = [0, 1, 2].map(|channel| 2.0 * plain(block, channel) - 1.0);
            0.5 + 0.5 * [x, y, z][channel] / x.hypot(y).hypot(z)
        });
    }
}

#[test]
fn chunks_meet_and_a_tile_repeats() {
    let folder = Folder::new();
    let bake = |options: &str| {
        let line = "render -e 'cellular(3 * x, 3 * y) < 0.4' --samples 4 --step 0.0078125";
        folder.ok(&format!("{line} {options} -o a.npy"));
        folder.decode("a.npy").values
    };
    let whole = bake("--size 300x70");
    let part = whole.chunks(300).skip(29).flat_map(|row| &row[131..]);
    assert!(bake("--size 169x41 --start 131,29 --threads 3").iter().eq(part));

    let tile = bake("--size 128 --tile");
    assert!(tile.iter().any(|value| value.fract() != 0.0));
    let turned = (0..128 * 128).map(|at| tile[(at / 128 + 64) % 128 * 128 + (at + 64) % 128]);
    assert!(bake("--size 128 --tile --start -64,64").into_iter().eq(turned));
}

#[test]
fn a_file_remembers_its_samples() {
    let folder = Folder::new();
    let line = "render -e 'perlin(x, y, z) > 0' --size 16 --map equirect";
    folder.ok(&format!("{line} --samples 2 -o smooth.png"));
    folder.ok(&format!("{line} -o sharp.png"));
    folder.ok("render smooth.png -o again.png");
    folder.ok("render smooth.png --samples 1 -o undone.png");
    let [smooth, sharp, again, undone] = ["smooth", "sharp", "again", "undone"]
        .map(|name| folder.decode(&format!("{name}.png")).values);
    assert!(smooth != sharp && again == smooth && undone == sharp);
    // The first release would bake it again without them.
    assert_eq!(folder.record("smooth.png").unwrap()["version"], 2);

    for samples in ["0", "17", "-1"] {
        folder.refuses(&format!("{line} --samples {samples} -o b.png"), "--samples");
    }
}
