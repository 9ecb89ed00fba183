//! `--watch`, with files saved as editors save them.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use crate::Folder;

/// A running command that bakes `a.noise` to `a.npy`.
struct Watching<'a> {
    folder: &'a Folder,
    child: Child,
    lines: Receiver<String>,
}

impl<'a> Watching<'a> {
    fn start(folder: &'a Folder, options: &str) -> Self {
        let mut command = folder.command(&format!("render a.noise --watch {options} -o a.npy"));
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let (err, (sender, lines)) = (BufReader::new(child.stderr.take().unwrap()), channel());
        thread::spawn(move || err.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { folder, child, lines }
    }

    #[track_caller]
    fn says(&self, words: &str) {
        while !self.lines.recv_timeout(Duration::from_secs(60)).expect(words).contains(words) {}
    }

    fn value(&self) -> f64 {
        self.folder.decode("a.npy").values[0]
    }

    /// One save may be heard twice, so earlier values may come first.
    #[track_caller]
    fn bakes(&self, value: f64) {
        self.says("wrote a.npy");
        while self.value() != value {
            self.says("wrote a.npy");
        }
    }
}

impl Drop for Watching<'_> {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn every_way_of_saving_is_followed() {
    let folder = Folder::new();
    let rename = |from: &str, to: &str| fs::rename(folder.path(from), folder.path(to)).unwrap();
    folder.write("a.noise", "1");
    let watching = Watching::start(&folder, "--size 2");
    watching.bakes(1.0);
    folder.write("a.noise", "2");
    watching.bakes(2.0);
    for value in [3.0, 4.0] {
        folder.write("new", value.to_string());
        rename("new", "a.noise");
        watching.bakes(value);
    }
    rename("a.noise", "a.noise~");
    watching.says("cannot read a.noise");
    folder.write("a.noise", "5");
    watching.bakes(5.0);
}

#[test]
fn a_half_written_file_leaves_the_last_good_one() {
    let folder = Folder::new();
    folder.write("a.noise", "max(");
    let watching = Watching::start(&folder, "--size 2");
    watching.says("watching");
    folder.write("a.noise", "1");
    watching.bakes(1.0);

    let mut file = File::create(folder.path("a.noise")).unwrap();
    file.write_all(b"max(2, ").unwrap();
    watching.says("error");
    assert_eq!(watching.value(), 1.0);
    file.write_all(b"3)").unwrap();
    drop(file);
    watching.bakes(3.0);
}

#[test]
fn a_save_calls_off_the_bake_before_it() {
    let folder = Folder::new();
    folder.write("a.noise", "fbm(cellular(x, y, t))");
    // Minutes of work, in small bands.
    let mut watching = Watching::start(&folder, "--size 32 --samples 16 --frames 9999");
    while folder.names().len() < 2 {
        assert!(watching.child.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(5));
    }
    folder.write("a.noise", "max(");
    watching.says("error");
    assert_eq!(folder.names(), ["a.noise"]);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_and_ctrl_c_ends_the_watch() {
    let folder = Folder::new();
    fs::create_dir(folder.path("real")).unwrap();
    folder.write("real/b.noise", "1");
    std::os::unix::fs::symlink("real/b.noise", folder.path("a.noise")).unwrap();
    let mut watching = Watching::start(&folder, "--size 2");
    watching.says("watching");
    folder.write("real/b.noise", "2");
    watching.bakes(2.0);
    crate::safety::send("INT", &watching.child);
    assert!(matches!(watching.child.wait().unwrap().code(), Some(0 | 130)));
    assert_eq!(folder.names(), ["a.noise", "a.npy", "real"]);
}

#[test]
fn there_must_be_a_file_to_follow() {
    let folder = Folder::new();
    folder.refuses("render -e x --watch -o a.png", "reads none");
    folder.refuses("render - --watch -o a.png", "standard input");
    folder.refuses("render gone.noise --watch -o a.png", "cannot read gone.noise");
}
