//! `--split`: the files of separate bakes, from one pass.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use noisefield::{Field, Grid};
use noisefield_bake::{Bake, Device, Error, Runner, Sampler, Settings};

use crate::Folder;

const RECIPE: &str = "n = fbm(perlin(x, y, z + t))
mask = smoothstep(-0.2, 0.2, n)
wide = 70 * n
color = rgb(mask, 0.5, 0.4 + 0.3 * n)
height = 300 + 500 * n
height in -200..800";

fn with_recipe() -> Folder {
    let folder = Folder::new();
    folder.write("a.noise", RECIPE);
    folder
}

#[test]
fn a_set_has_the_files_of_separate_bakes() {
    let (all, numbers) = ("color,wide,height,mask", "wide,height,mask");
    for (stages, options, extension) in [
        (all, "--size 700x130", ".png"),
        (all, "--size 9 --bits 16 --range auto --flip-y", ".png"),
        (all, "--size 9 --frames 3 --compression small", ".png"),
        (all, "--size 9 --samples 3 --tile", ".png"),
        (all, "--size 9 --map cube", ".png"),
        (all, "--size 700x130", ".exr"),
        (all, "--size 9 --tiles 2x1 --frames 2", ".exr"),
        (all, "--size 9x8x7", ".ktx2"),
        (all, "--size 9x8x7", ".npy"),
        (all, "--size 257 --for unity", ""),
        (all, "--size 15 --for unreal", ""),
        (all, "--size 9 --for godot", ""),
        (numbers, "--size 9", ".r16"),
        (numbers, "--size 9 --view normal --green down", ".png"),
        (numbers, "--size 9 --view relief --colormap terrain", ".png"),
    ] {
        let (together, apart) = (with_recipe(), with_recipe());
        let line = format!("render a.noise {options} --stage");
        together.ok(&format!("{line} {stages} --split -o m{extension}"));
        for stage in stages.split(',') {
            apart.ok(&format!("{line} {stage} -o m_{stage}{extension}"));
        }
        assert_eq!(together.names(), apart.names(), "{options}");
        for name in together.names().iter().filter(|name| *name != "a.noise") {
            let [own, other] = [&together, &apart].map(|folder| folder.decode(name));
            assert!(own.values == other.values, "{options}: {name}");
            assert_eq!(own.is_color, other.is_color, "{options}: {name}");
            assert_eq!(together.record(name), apart.record(name), "{options}: {name}");
        }
    }
}

/// Adds up the cost of every sample that it is asked for.
#[derive(Clone, Default)]
struct Meter(Arc<AtomicUsize>);

struct Metered(Field, Meter);

impl Device for Meter {
    fn load(&self, field: &Field) -> Result<Box<dyn Sampler>, Error> {
        Ok(Box::new(Metered(field.clone(), self.clone())))
    }
}

impl Sampler for Metered {
    fn channels(&self) -> usize {
        self.0.channels()
    }

    fn fill(&self, grid: &Grid) -> Result<Vec<f32>, Error> {
        self.1.0.fetch_add(grid.len() * self.0.cost(), Ordering::Relaxed);
        Sampler::fill(&self.0, grid)
    }

    fn sample(&self, _: &[[f64; 4]]) -> Result<Vec<f32>, Error> {
        unreachable!("a flat picture is a grid")
    }
}

#[test]
fn shared_work_is_done_once() {
    let work = |stages: &[&str], layers: &[&str]| {
        let (folder, meter, mut settings) = (Folder::new(), Meter::default(), Settings::default());
        settings.recipe.text = RECIPE.into();
        settings.recipe.stages = stages.iter().map(|&stage| stage.into()).collect();
        settings.weights.layers = layers.iter().map(|&stage| stage.into()).collect();
        settings.engine = Some(noisefield_bake::Engine::Unreal);
        (settings.area.size, settings.split) = (Some(vec![64, 64]), true);
        let runner = Runner { device: Box::new(meter.clone()), ..Runner::default() };
        Bake::new(settings, &folder.path("m")).unwrap().run(&runner).unwrap();
        meter.0.load(Ordering::Relaxed) as f64
    };
    let alone = work(&["height"], &[]);
    assert!(alone > 0.0);
    assert!(work(&["height", "mask", "color"], &[]) < 1.3 * alone);
    assert!(work(&["height"], &["mask", "n", "wide"]) < 1.3 * alone);
}

#[test]
fn an_old_file_is_split_too() {
    let folder = with_recipe();
    folder.ok("render a.noise --size 9 --seed 4 --stage mask,height -o packed.png");
    folder.ok("render packed.png --split -o m.png");
    let packed = folder.decode("packed.png");
    for (channel, name) in ["m_mask.png", "m_height.png"].into_iter().enumerate() {
        assert!(folder.decode(name).channel(0).eq(packed.channel(channel)), "{name}");
    }
}

#[test]
fn a_set_that_cannot_be_whole_is_not_begun() {
    let folder = with_recipe();
    for (options, cause) in [
        ("-o m.png", "--split needs the stages"),
        ("--stage mask,hieght -o m.png", "hieght"),
        ("--stage mask,../up -o m.png", "../up"),
        ("--stage mask,mask -o m.png", "two stages would be written to m_mask.png"),
        ("--stage mask,height -o m.glb", "bake each mesh on its own"),
        ("--stage mask,color -o m.r16", "at most 1 channel"),
        ("--stage mask,wide --start 1,1 -o m.png", "wide in -"),
        ("--stage height,color --for godot --frames 2 -o m", "put #### in the name"),
    ] {
        folder.refuses(&format!("render a.noise --size 9 --split {options}"), cause);
    }
}

#[test]
fn a_normal_stage_has_the_green_of_the_normal_view() {
    let folder = Folder::new();
    folder.write("a.noise", "h = perlin(x, y); n = normal(h); color = rgb(h, h, h)");
    for options in
        ["", "--for unreal", "--for unity", "--green down", "--flip-y", "--step -0.3,0.3"]
    {
        let line = format!("render a.noise --size 9 {options}");
        folder.ok(&format!("{line} --stage h --view normal -o view.png"));
        folder.ok(&format!("{line} --stage color,n --split -o set.png"));
        folder.ok("render set_n.png -o again.png");
        let view = folder.decode("view.png").values;
        assert!(
            ["set_n.png", "again.png"].iter().all(|it| folder.decode(it).values == view),
            "{options}"
        );
    }
}
