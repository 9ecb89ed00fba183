//! Godot's resources import with its values. The oracle is FastNoiseLite's Rust port, set up and called
//! as Godot's `fastnoise_lite.cpp` does.

use fastnoise_lite::*;
use noisefield::import_godot;
use noisefield_testkit::random::Random;

use crate::support::*;

const WARPED: &str = include_str!("../../../../fuzz/seeds/godot/warped.tres");
const SCENE: &str = include_str!("../../../../fuzz/seeds/godot/island.tscn");

fn godots_default(seed: i32) -> FastNoiseLite {
    let mut noise = FastNoiseLite::with_seed(seed);
    noise.set_noise_type(Some(NoiseType::OpenSimplex2S));
    noise.set_fractal_type(Some(FractalType::FBm));
    noise.set_fractal_octaves(Some(5));
    noise.set_cellular_distance_function(Some(CellularDistanceFunction::Euclidean));
    noise
}

fn assert_stage_is(file: &str, in_3d: bool, stage: &str, expected: impl Fn([f32; 4]) -> f32) {
    let recipe = import_godot(file, in_3d).unwrap().recipe;
    let points = Random(3).points(300, 700.0);
    let found = sample_all(&parse(&recipe).outputs([stage]).unwrap(), &points);
    assert_same_bits(&found, &Vec::from_iter(points.into_iter().map(expected)), |_| recipe.clone());
}

#[test]
fn the_offset_comes_first_and_then_the_warp() {
    let (mut noise, mut warp) = (godots_default(-17), FastNoiseLite::with_seed(-17));
    noise.set_noise_type(Some(NoiseType::Cellular));
    noise.set_frequency(Some(0.0235));
    noise.set_fractal_type(Some(FractalType::Ridged));
    noise.set_fractal_octaves(Some(3));
    noise.set_cellular_return_type(Some(CellularReturnType::Distance2Sub));
    warp.set_domain_warp_type(Some(DomainWarpType::BasicGrid));
    warp.set_domain_warp_amp(Some(30.0));
    warp.set_frequency(Some(0.05));
    warp.set_fractal_type(Some(FractalType::DomainWarpProgressive));
    warp.set_fractal_octaves(Some(5));
    warp.set_fractal_lacunarity(Some(6.0));
    assert_stage_is(WARPED, false, "noise", |[x, y, ..]| {
        let (x, y) = warp.domain_warp_2d(x + 12.5, y - 3.0);
        noise.get_noise_2d(x, y)
    });
    assert_stage_is(WARPED, true, "noise", |[x, y, z, _]| {
        let (x, y, z) = warp.domain_warp_3d(x + 12.5, y - 3.0, z + 0.25);
        noise.get_noise_3d(x, y, z)
    });
}

#[test]
fn a_scene_gives_a_stage_for_each_noise_and_ramp() {
    let (plain, mut sky) = (godots_default(0), godots_default(5));
    sky.set_noise_type(Some(NoiseType::Perlin));
    sky.set_fractal_type(Some(FractalType::None));
    assert_stage_is(SCENE, false, "height_noise", |[x, y, ..]| plain.get_noise_2d(x, y));
    assert_stage_is(SCENE, true, "sky", |[x, y, z, _]| sky.get_noise_3d(x, y, z));

    let imported = import_godot(SCENE, false).unwrap();
    let color = parse(&imported.recipe).outputs(["sky_color"]).unwrap();
    assert!(color.is_color());
    for point in Random(4).points(50, 300.0) {
        let level = (sky.get_noise_2d(point[0], point[1]) + 1.0) / 2.0;
        let (low, high) = (level / 0.6, (level - 0.6) / 0.4);
        let expected = if level < 0.6 { [0.0, low, 0.5 - low / 2.0] } else { [high, 1.0, high] };
        let found = sample_all(&color, &[point]);
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5), "{found:?}");
    }
    let [first, second] = &imported.warnings[..] else { panic!("{:?}", imported.warnings) };
    assert!(first.contains("`normalize`") && second.contains("`seamless`"));
}

#[test]
fn a_file_as_people_save_it_gives_the_same_recipe() {
    let clean = import_godot(SCENE, false).unwrap();
    for saved in [SCENE.replace('\n', "\r\n"), format!("\u{feff}; (mine\n\n{SCENE}\n\n")] {
        assert_eq!(import_godot(&saved, false).unwrap(), clean);
    }
}

#[test]
fn what_is_wrong_is_named() {
    let external =
        "[gd_scene]\n[ext_resource type=\"FastNoiseLite\" path=\"res://n.tres\" id=\"1\"]";
    for (file, cause) in [
        ("RSRC\0\0\0\0".into(), "binary"),
        (String::new(), "no Godot resource"),
        ("perlin(x, y)".into(), "no Godot resource"),
        ("[gd_resource type=\"Curve\"]\n[resource]".into(), "no FastNoiseLite"),
        (external.into(), "res://n.tres"),
        (format!("{WARPED}fractal_twist = 2"), "line 13: `fractal_twist`"),
        (WARPED.replace("noise_type = 2", "noise_type = 9"), "`noise_type` must be"),
        (WARPED.replace("0.0235", "inf"), "`frequency` must be"),
        (WARPED[..WARPED.find("-3").unwrap()].into(), "cut short"),
    ] {
        let error = import_godot(&file, false).unwrap_err();
        let said = format!("{error}; {:?}", error.help());
        assert!(said.contains(cause), "{said}");
    }
}
