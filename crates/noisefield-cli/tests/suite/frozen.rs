//! The command gives the digests of the frozen corpus, takes its flags, and recalls its picture.

use std::collections::BTreeSet;
use std::fs;
use std::io::Cursor;

use noisefield_testkit::corpus::{self, Row, digest, rows};

use crate::{Folder, Outcome};

fn options_of(row: &Row) -> Vec<String> {
    let mut options = vec![format!("--seed={}", row.seed)];
    options.push(
        row.preset.as_ref().map_or(format!("-e={}", row.recipe), |name| format!("--preset={name}")),
    );
    options.extend(row.params.iter().map(|(name, value)| format!("--set={name}={value}")));
    options.extend(row.stages.iter().map(|stage| format!("--stage={stage}")));
    options
}

#[test]
fn every_row_has_its_digests() {
    let (folder, grid) = (Folder::new(), corpus::lines("grid.csv").remove(0));
    let grid: Vec<_> = grid.split(',').collect();
    let [size, step, origin, start, time] =
        [0, 1, 2, 3, 4].map(|part| grid.chunks(3).nth(part).unwrap().join(","));
    let size = size.replace(',', "x");
    let render = format!(
        "render --size {size} --step {step} --origin {origin} --start {start} --time {time} -o a.npy"
    );
    fs::copy(corpus::path("points.csv"), folder.path("points.csv")).unwrap();
    for row in rows() {
        let run = |line: &str| {
            let Outcome { status, out, err } =
                Outcome::of(folder.command(line).args(options_of(&row)));
            assert_eq!(status, Some(0), "{row}\n{err}");
            out
        };
        run(&render);
        let filled = npyz::NpyFile::new(&folder.read("a.npy")[..]).unwrap().into_vec().unwrap();
        let printed = run("sample --points points.csv");
        let sampled: Vec<_> =
            printed.trim().split([',', '\n']).map(|number| number.parse().unwrap()).collect();
        assert_eq!([digest(&filled), digest(&sampled)], row.digests, "{row}");
    }
}

/// Each line of help's that names a flag or one of its words, as `command flag [word]`.
fn flags_in_help(folder: &Folder, command: &str) -> Vec<String> {
    let (mut flags, mut flag) = (vec![command.to_owned()], String::new());
    for line in folder.ok(&format!("{command} --help")).out.lines() {
        let words: Vec<_> =
            line.split([' ', ',', '[', ':']).filter(|word| !word.is_empty()).collect();
        match words[..] {
            ["-", word, ..] => flags.push(format!("{flag} {word}")),
            _ if line.starts_with("  -") || line.starts_with("      --") => {
                for name in words.iter().take_while(|word| word.starts_with('-')) {
                    flag = format!("{command} {name}");
                    flags.push(flag.clone());
                }
            }
            _ => {}
        }
    }
    flags
}

#[test]
fn the_flags_are_those_listed() {
    let folder = Folder::new();
    let help = folder.ok("--help").out;
    let commands = help.split("\n\n").find_map(|part| part.strip_prefix("Commands:\n")).unwrap();
    let commands = commands.lines().filter_map(|line| line.split(' ').nth(2));
    let commands = commands.filter(|name| !["", "help"].contains(name));
    let found: BTreeSet<_> = commands.flat_map(|command| flags_in_help(&folder, command)).collect();
    let listed = fs::read_to_string(corpus::path("flags.txt")).unwrap();
    let listed: BTreeSet<_> = listed.lines().map(String::from).collect();
    let (gone, new) = (&listed - &found, &found - &listed);
    assert!(gone.is_empty(), "these must keep working: {gone:?}");
    assert!(new.is_empty(), "add to flags.txt:\n{}", Vec::from_iter(new).join("\n"));
}

fn pixels(file: &[u8]) -> (png::OutputInfo, Vec<u8>) {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut pixels).unwrap(), pixels)
}

#[test]
fn the_picture_is_baked_again_to_the_same_pixels() {
    let (folder, old) = (Folder::new(), fs::read(corpus::path("relief.png")).unwrap());
    folder.write("old.png", &old);
    folder.ok("render old.png -o new.png");
    assert!(pixels(&folder.read("new.png")) == pixels(&old));
    folder.ok("render old.png --seed 1 -o new.png");
    assert!(pixels(&folder.read("new.png")) != pixels(&old));
}

#[test]
fn the_first_releases_files_open_as_the_same_field() {
    let folder = Folder::new();
    for entry in fs::read_dir(corpus::path("records")).unwrap() {
        let old = entry.as_ref().unwrap().file_name().into_string().unwrap();
        fs::copy(entry.unwrap().path(), folder.path(&old)).unwrap();
        let new = format!("new_{old}");
        folder.ok(&format!("render {old} -o {new}"));
        assert!(folder.decode(&new).values == folder.decode(&old).values, "{old}");
        folder.ok(&format!("sample {old} --stage spare --at 0"));
    }
    assert_eq!(folder.names().len(), 12);

    // Their green and their bits were an engine's, and yield to another's.
    folder.ok("render normal.png --for unity -o up.png");
    let (up, down) = (folder.decode("up.png"), folder.decode("normal.png"));
    assert!(up.channel(1).zip(down.channel(1)).all(|(up, down)| (up + down - 1.0).abs() < 0.004));
    folder.ok("render heights.png --for godot -o godot");
    let (floats, levels) = (folder.decode("godot.exr"), folder.decode("heights.png"));
    assert!(floats.values.iter().zip(levels.values).all(|(a, b)| (a - b).abs() < 1e-5));
}

#[test]
fn files_with_records_of_version_2_are_baked_again_to_the_same_values() {
    let folder = Folder::new();
    let names = ["mask.png", "land.png", "rivers.exr", "ground.png", "ground_rock.png"];
    for name in names {
        fs::copy(corpus::path("records2").join(name), folder.path(name)).unwrap();
    }
    for old in &names[1..] {
        let new = format!("new_{old}");
        folder.ok(&format!("render {old} -o {new}"));
        assert!(folder.decode(&new).values == folder.decode(old).values, "{old}");
    }
}

#[test]
fn a_picture_of_a_later_version_is_refused() {
    let old = png::Decoder::new(Cursor::new(fs::read(corpus::path("relief.png")).unwrap()));
    let record = old.read_info().unwrap().info().utf8_text[0].get_text().unwrap();
    let mut record: serde_json::Value = serde_json::from_str(&record).unwrap();
    assert_eq!(std::mem::replace(&mut record["version"], 1000.into()), 1);

    let (folder, mut later) = (Folder::new(), Vec::new());
    let mut encoder = png::Encoder::new(&mut later, 1, 1);
    encoder.add_itxt_chunk("noisefield".into(), record.to_string()).unwrap();
    encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
    folder.write("later.png", later);
    folder.refuses("render later.png -o new.png", "written by a later noisefield");
}
