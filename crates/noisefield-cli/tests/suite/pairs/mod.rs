//! Every pair of bake options, given together and one after the other. Each file is decoded, and
//! held to a model of what the manual says that it holds.

mod model;

use std::thread;

use crate::Folder;
use model::{Bake, RECIPE};

/// A word that starts with a dot is a format.
const OPTIONS: [&str; 38] = [
    "--seed 3",
    "--set k=1.5",
    "--stage mask",
    "--stage wide",
    "--stage color",
    "--stage mask,height",
    "--stage color,wide",
    "--size 8x15",
    "--origin 0.3,-2",
    "--start 5,-7",
    "--step 0.1,-0.07",
    "--extent 3",
    "--shared-edges",
    "--time 0.4",
    "--tile",
    "--view slope",
    "--view relief",
    "--view normal",
    "--colormap gray",
    "--range -50,700",
    "--range auto",
    "--bits 16",
    "--height 0.01",
    "--green down",
    "--flip-y",
    "--compression small --mips=false",
    "--frames 2 --duration 3",
    "--frames 2 --duration 3 --loop",
    "--tiles 1x2",
    "--map equirect",
    "--for unity --size 33",
    "--for unreal --size 15",
    "--for godot --meters 50",
    ".exr",
    ".ktx2",
    ".r16",
    ".npy",
    ".glb",
];

/// The options of a line, with the file to write.
fn arguments(options: &[&str], bake: &Bake, stem: &str) -> String {
    let flags = options.iter().filter(|option| !option.starts_with('.'));
    let extension = bake.named_format().map_or(String::new(), |format| format!(".{format}"));
    format!("{} --threads 1 -o {stem}{extension}", Vec::from_iter(flags.copied()).join(" "))
}

/// Runs a bake, and tells whether the model wants files of it.
fn check(folder: &Folder, line: &str, bake: &Bake, stem: &str) -> bool {
    let (outcome, Some(files)) = (folder.run(line), bake.files(stem)) else {
        folder.refuses(line, "error");
        return false;
    };
    assert_eq!(outcome.status, Some(0), "{line}\n{}", outcome.err);
    for file in files {
        let found = folder.decode(&file.name);
        assert_eq!(
            (found.values.len(), found.is_color),
            (file.values.len(), file.is_color),
            "{line}"
        );
        assert_eq!(found.level, bake.level(), "{line}");
        for (at, (found, expected)) in found.values.iter().zip(file.values).enumerate() {
            let tolerance = bake.level() / 2.0 + 2e-4 * expected.abs().max(1.0);
            assert!(
                (found - expected).abs() <= tolerance,
                "{line}\n{}[{at}]: {found}, not {expected}",
                file.name
            );
        }
    }
    true
}

/// Gives how many of the pairs that start with option `first` made files.
fn pairs_from(first: usize) -> usize {
    let (folder, option) = (Folder::new(), OPTIONS[first]);
    folder.write("a.noise", RECIPE);
    let fresh = "render a.noise --size 9x7";
    let mut made = 0;
    // Two options of one kind are a pair only one after the other.
    let kind =
        |option: &'static str| option.replace("extent", "step").split(' ').next().map(String::from);
    for second in OPTIONS[first + 1..].iter().filter(|second| kind(second) != kind(option)) {
        let bake = Bake::new(&[option, second]);
        let line = format!("{fresh} {}", arguments(&[option, second], &bake, "both"));
        made += usize::from(check(&folder, &line, &bake, "both"));
    }
    let old = Bake::new(&[option]);
    let line = format!("{fresh} --record full {}", arguments(&[option], &old, "old"));
    assert!(check(&folder, &line, &old, "old"));
    let file = old.files("old").unwrap().pop().unwrap();
    for second in OPTIONS.iter().filter(|_| folder.record(&file.name).is_some()) {
        let bake = old.then(&file, second);
        let line = format!("render {} {}", file.name, arguments(&[second], &bake, "new"));
        made += usize::from(check(&folder, &line, &bake, "new"));
    }
    made
}

#[test]
fn every_pair_of_options_decodes_to_the_field() {
    let made: usize = thread::scope(|scope| {
        let share =
            |first| move || (first..OPTIONS.len()).step_by(4).map(pairs_from).sum::<usize>();
        let workers = [0, 1, 2, 3].map(|first| scope.spawn(share(first)));
        workers.into_iter().map(|worker| worker.join().unwrap()).sum()
    });
    assert!(made > 1900, "only {made} pairs made files");
}
