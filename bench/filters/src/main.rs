//! Times image reads beside Perlin noise, and `gullies` beside the crate `bevy_erosion_filter`.

use anyhow::Result;
use bevy_erosion_filter::cpu::{ErosionFilterParams, erosion_filter, fbm};
use glam::Vec2;
use noisefield::{Field, Grid, Image};
use report::{Table, machine, median, three_digits, write_section};
use work::Task;

const ROUNDS: usize = 9;
const SIDE: usize = 1024;
const FITS: &str = "the buffer fits the work";

const CUBIC: &str = "image a = 'a.png'; a(x / 8, y / 8, filter='cubic')";
const GULLIES: &str = "h = gullies(fbm(perlin(x / 2, y / 2), octaves=2), size=0.8, octaves=5)";

fn main() -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let image = Image::new([SIDE; 2], 1, (0..SIDE * SIDE).map(|_| random.f32()))?;
    let parse = |recipe: &str| Field::parse_with(recipe, |_, _| Ok(image.clone()));
    let perlin =
        || Ok::<_, anyhow::Error>(("scattered `perlin`", scattered(parse("perlin(x, y)")?)));
    let peer = || ("bevy_erosion_filter 0.2.0", bevy());
    let cases = [
        ("cubic read, scattered", scattered(parse(CUBIC)?), perlin()?),
        ("cubic read, on a grid", grid(parse(CUBIC)?), perlin()?),
        ("`gullies`, 5 octaves", grid(parse(GULLIES)?), peer()),
        (
            "the same with its normal",
            grid(parse(&format!("{GULLIES}; vec(h, normal(h))"))?),
            peer(),
        ),
    ];
    let rows = cases.map(|(name, mut task, (other, mut beside))| {
        let (ours, theirs) = (0..ROUNDS).map(|_| (task.turn(), beside.turn())).unzip();
        let [ours, theirs] = [ours, theirs].map(median);
        let ratio = format!("{:.2}×", theirs / ours);
        vec![name.into(), other.into(), three_digits(ours), three_digits(theirs), ratio]
    });
    let headings =
        ["case", "beside", "ours", "the other", "times as fast"].map(String::from).into();
    let table = Table { headings, rows: rows.into(), text_columns: 2 };
    let backend = noisefield::Backend::best();
    let text = format!(
        "Nanoseconds a sample. Medians of {ROUNDS} rounds. {}; noisefield on {backend}.\n\n{table}",
        machine()
    );
    println!("{text}");
    if std::env::args().any(|it| it == "--write-docs") {
        write_section("speed.md", "filters", &text)?;
    }
    Ok(())
}

fn grid(field: Field) -> Task {
    let grid = Grid::new([SIDE; 2], 8.0 / SIDE as f64);
    Task::new(grid.len(), grid.len() * field.channels(), move |output| {
        field.fill(&grid, output).expect(FITS)
    })
}

fn scattered(field: Field) -> Task {
    let mut random = fastrand::Rng::with_seed(2);
    let points: Vec<_> = (0..SIDE * SIDE).map(|_| [(); 2].map(|()| 8.0 * random.f32())).collect();
    Task::new(points.len(), points.len(), move |output| {
        field.sample_many(&points, output).expect(FITS)
    })
}

/// Its own two octaves of hills, and five of its filter, on a few rows of the grid.
fn bevy() -> Task {
    let params = ErosionFilterParams { octaves: 5, ..Default::default() };
    Task::new(32 * SIDE, 32 * SIDE, move |output| {
        for (index, height) in output.iter_mut().enumerate() {
            let place = Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) / SIDE as f32;
            let hills = fbm(place, 4.0, 2, 2.0, 0.5);
            *height = hills.x + erosion_filter(place, hills, hills.x, &params).delta.x;
        }
    })
}
