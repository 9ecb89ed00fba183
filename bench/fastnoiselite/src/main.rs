//! Times `fastnoiselite` beside the C++ header, which `peer.cpp` runs, and refuses any other bits.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use noisefield::{Backend, Field, Grid};
use report::{Table, median, three_digits, write_section};
use subprocess::{Exec, Redirection};
use work::{SEED, Task};

const ROUNDS: usize = 11;

const GODOT: &str = r#"fastnoiselite(x, y, type="opensimplex2s", fractal="fbm", octaves=5)"#;

/// Those whose name ends in "points" are sampled at scattered points, and the others on a grid.
#[rustfmt::skip]
const CASES: &[(&str, &str)] = &[
    ("Godot's default: OpenSimplex2S 2D, 5 octaves", GODOT),
    ("Perlin 2D, 5 octaves", r#"fastnoiselite(x, y, type="perlin", fractal="fbm", octaves=5)"#),
    ("cellular 2D", r#"fastnoiselite(x, y, type="cellular")"#),
    ("OpenSimplex2 2D", "fastnoiselite(x, y)"),
    ("value 2D", r#"fastnoiselite(x, y, type="value")"#),
    ("cubic value 2D", r#"fastnoiselite(x, y, type="value-cubic")"#),
    ("OpenSimplex2 3D", "fastnoiselite(x, y, z)"),
    ("OpenSimplex2S 3D", r#"fastnoiselite(x, y, z, type="opensimplex2s")"#),
    ("Perlin 3D", r#"fastnoiselite(x, y, z, type="perlin")"#),
    ("cellular 3D", r#"fastnoiselite(x, y, z, type="cellular")"#),
    ("warp 2D", "fastnoiselite_warp(x, y, amplitude=30)"),
    ("warp 3D", "fastnoiselite_warp(x, y, z, amplitude=30)"),
    ("basic-grid warp 2D", r#"fastnoiselite_warp(x, y, type="basic-grid", amplitude=30)"#),
    ("Godot's default, points", GODOT),
    ("Perlin 2D, points", r#"fastnoiselite(x, y, type="perlin")"#),
    ("cellular 2D, points", r#"fastnoiselite(x, y, type="cellular")"#),
    ("OpenSimplex2 3D, points", "fastnoiselite(x, y, z)"),
];

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let peer = Path::new(arguments.first().context("start this with `bench/run fastnoiselite`")?);
    let wide = [Backend::Avx2, Backend::Avx512, Backend::Neon];
    let backends: Vec<_> = Backend::available().filter(|it| wide.contains(it)).collect();

    let mut headings = vec!["case".to_owned(), "the header".to_owned()];
    headings.extend(backends.iter().flat_map(|it| [it.to_string(), "times as fast".into()]));
    let row = |&(name, call): &(&str, &str)| -> Result<_> {
        let (theirs, ours) =
            race(peer, call, name.ends_with("points"), &backends).context(name.to_owned())?;
        let each = ours.iter().flat_map(|&it| [three_digits(it), format!("{:.1}×", theirs / it)]);
        Ok([name.to_owned(), three_digits(theirs)].into_iter().chain(each).collect())
    };
    let rows = CASES.iter().map(row).collect::<Result<_>>()?;
    let table = Table { headings, rows, text_columns: 1 };
    let text = format!(
        "Nanoseconds a sample. Medians of {ROUNDS} rounds. {}.\n\n{table}",
        report::machine()
    );
    println!("{text}");
    if arguments.iter().any(|it| it == "--write-docs") {
        write_section("speed.md", "fastnoiselite", &text)?;
        let first = Table { rows: table.rows[..3].into(), ..table };
        write_section("../README.md", "fastnoiselite", &first.to_string())?;
    }
    Ok(())
}

/// The header's nanoseconds a sample, and each back end's.
fn race(
    peer: &Path,
    call: &str,
    is_scattered: bool,
    backends: &[Backend],
) -> Result<(f64, Vec<f64>)> {
    let size = if call.contains(", z") { [128, 128, 64] } else { [1024, 1024, 1] };
    let (grid, mut random) = (Grid::new(size, 1.0), fastrand::Rng::with_seed(1));
    let point = |index: usize| match is_scattered {
        true => [(); 3].map(|()| 2000.0 * random.f32() - 1000.0),
        false => [index % size[0], index / size[0] % size[1], index / size[0] / size[1]]
            .map(|it| it as f32),
    };
    let points: Vec<[f32; 3]> = (0..grid.len()).map(point).collect();
    let task = |&backend: &Backend| -> Result<_> {
        let (field, points) =
            (Field::parse(call)?.with_seed(SEED).with_backend(backend)?, points.clone());
        Ok(Task::new(grid.len(), grid.len() * field.channels(), move |output| {
            let done = if is_scattered {
                field.sample_many(&points, output)
            } else {
                field.fill(&grid, output)
            };
            done.expect("the buffer fits the work");
        }))
    };
    let mut tasks = backends.iter().map(task).collect::<Result<Vec<_>>>()?;

    let (mut theirs, mut ours) = (Vec::new(), vec![Vec::new(); tasks.len()]);
    for _ in 0..ROUNDS {
        let input = bytemuck::cast_slice(&points).to_vec();
        let output =
            Exec::cmd(peer).arg(call).stdin(input).stdout(Redirection::Pipe).capture()?.stdout;
        let (values, time) = output.split_last_chunk().context("the peer printed nothing")?;
        theirs.push(f64::from(f32::from_ne_bytes(*time)) / grid.len() as f64);
        for (task, times) in tasks.iter_mut().zip(&mut ours) {
            times.push(task.turn());
            ensure!(bytemuck::cast_slice::<_, u8>(task.output()) == values, "the bits differ");
        }
    }
    Ok((median(theirs), ours.into_iter().map(median).collect()))
}
