//! Whatever stops a bake, old files stay as they were.

use std::fs::{self, File, Permissions};
use std::io::{Read, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::{Folder, NOISEFIELD, Outcome};

fn wait_for_names(folder: &Folder, count: usize, child: &mut Child) {
    while folder.names().len() < count {
        assert!(child.try_wait().unwrap().is_none());
        sleep(Duration::from_millis(5));
    }
}

pub fn send(signal: &str, child: &Child) {
    Command::new("sh").args(["-c", &format!("kill -s {signal} {}", child.id())]).status().unwrap();
}

#[test]
fn a_disk_that_fills_up_leaves_the_old_file() {
    for name in ["a.png", "a.exr", "a.r16", "a.npy", "a.ktx2", "a.glb"] {
        let folder = Folder::new();
        folder.write(name, "old");
        // A limit on the size of files makes writes fail part way, as a full disk does.
        let script = "ulimit -f 16; exec \"$0\" render -e 'white(x, y)' --size 300 -o \"$1\"";
        let outcome = Outcome::of(
            Command::new("sh").args(["-c", script, NOISEFIELD, name]).current_dir(folder.path("")),
        );
        assert_eq!(outcome.status, Some(1), "{}", outcome.err);
        assert!(outcome.err.contains(&format!("cannot write {name}")), "{}", outcome.err);
        assert_eq!((folder.names(), folder.read(name)), (vec![name.into()], b"old".into()));
    }
}

#[test]
fn a_signal_leaves_the_old_files_of_a_set() {
    for signal in ["INT", "TERM", "HUP", "QUIT", "XCPU", "KILL"] {
        let folder = Folder::new();
        folder.write("a_0_0.png", "old");
        let line = "render -e 'fbm(simplex(x, y))' --size 512 --tiles 300 -o a.png";
        let mut child = folder.command(line).stderr(Stdio::null()).spawn().unwrap();
        // By the third entry, the old file's successor is whole.
        wait_for_names(&folder, 3, &mut child);
        send(signal, &child);
        let status = child.wait().unwrap().code();
        let mut names = folder.names();
        if signal == "KILL" {
            names.retain(|name| !name.ends_with(".part"));
        } else {
            assert_eq!(status, Some(130));
        }
        assert_eq!((names, folder.read("a_0_0.png")), (vec!["a_0_0.png".into()], b"old".into()));
    }
}

#[test]
fn a_second_signal_leaves_no_temporary_file() {
    let folder = Folder::new();
    // One band of this takes minutes, so the first signal is not acted on.
    let slow = "fbm(fbm(gabor(x, y, z + 0.5), octaves=30), octaves=30)";
    let line = format!("render -e '{slow}' --size 1000 --backend scalar -o a.npy");
    let mut child = folder.command(&line).stderr(Stdio::null()).spawn().unwrap();
    wait_for_names(&folder, 1, &mut child);
    ["INT", "TERM"].iter().for_each(|signal| send(signal, &child));
    assert_eq!((child.wait().unwrap().code(), folder.names()), (Some(130), vec![]));
}

#[test]
fn a_signal_keeps_a_part_of_a_pipe_from_passing_for_all() {
    for closes in [false, true] {
        let folder = Folder::new();
        folder.write("a.csv", "old");
        let mut command = folder.command("sample -e x --points - -o a.csv");
        let mut child = command.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut input = child.stdin.take();
        input.as_mut().unwrap().write_all(b"1\n2\n").unwrap();
        wait_for_names(&folder, 2, &mut child);
        send("INT", &child);
        input.take_if(|_| closes);
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!((folder.names(), folder.read("a.csv")), (vec!["a.csv".into()], b"old".into()));
    }
}

#[test]
fn no_input_is_written_over() {
    let folder = Folder::new();
    folder.write("p.csv", "1\n");
    symlink("p.csv", folder.path("link.csv")).unwrap();
    symlink("p.csv", folder.path("link.png")).unwrap();
    for output in ["p.csv", "./p.csv", "link.csv"] {
        folder.refuses(&format!("sample -e x --points p.csv -o {output}"), "holds the points");
        folder.refuses(&format!("sample p.csv --at 1 -o {output}"), "holds the recipe");
    }
    folder.refuses("render p.csv -o link.png", "holds the recipe");
    let input = File::open(folder.path("p.csv")).unwrap();
    let piped = Outcome::of(folder.command("sample -e x --points - -o p.csv").stdin(input));
    assert_eq!((piped.status, folder.read("p.csv")), (Some(2), b"1\n".into()));
}

#[test]
fn a_set_is_refused_whole_if_one_name_cannot_be_taken() {
    let folder = Folder::new();
    // The eleventh tile's name has one byte more than file systems allow.
    let long = "a".repeat(247);
    let first = format!("{long}_0_0.npy");
    folder.write(&first, "old");
    folder.refuses(&format!("render -e x --size 4 --tiles 11x1 -o {long}.npy"), "too long");
    assert_eq!(folder.read(&first), b"old");

    for name in ["b_0_0.npy", "b_1_0.npy"] {
        folder.write(name, "old");
    }
    fs::set_permissions(folder.path("b_1_0.npy"), Permissions::from_mode(0o444)).unwrap();
    folder.refuses("render -e x --size 4 --tiles 2x1 -o b.npy", "b_1_0.npy: it is read-only");
    folder.refuses("sample -e x --at 1 -o b_1_0.npy", "read-only");
    assert_eq!([folder.read("b_0_0.npy"), folder.read("b_1_0.npy")], [b"old"; 2]);
}

#[test]
fn a_folder_is_no_output() {
    let folder = Folder::new();
    fs::create_dir(folder.path("dir")).unwrap();
    for output in ["dir/", "dir", "dir/.", ".", "new/", "new.raw/"] {
        folder.refuses(&format!("render -e x --size 33 --for unity -o {output}"), "is a folder");
    }
    folder.refuses("sample -e x --at 1 -o a.csv/", "is a folder");
    fs::create_dir(folder.path("a_1_0.png")).unwrap();
    for options in ["-o a_1_0.png", "--tiles 2x1 -o a.png"] {
        folder.refuses(&format!("render -e x --size 9 {options}"), "is a folder");
    }
}

#[test]
fn a_link_to_no_file_yet_is_followed() {
    let folder = Folder::new();
    fs::create_dir(folder.path("dir")).unwrap();
    symlink("dir/next.csv", folder.path("link.csv")).unwrap();
    symlink("real.csv", folder.path("dir/next.csv")).unwrap();
    folder.ok("sample -e x --at 1 -o link.csv");
    assert!(folder.path("link.csv").is_symlink() && folder.read("dir/real.csv") == b"1.0\n");

    symlink("loop.csv", folder.path("loop.csv")).unwrap();
    assert_eq!(folder.run("sample -e x --at 1 -o loop.csv").status, Some(1));
    assert!(folder.path("loop.csv").is_symlink());
}

#[test]
fn only_the_documented_patterns_count_frames() {
    for (output, first) in [
        ("take#2.npy", "take#2_0000.npy"),
        ("50%dense.npy", "50%dense_0000.npy"),
        ("a%20d.npy", "a%20d_0000.npy"),
        ("take#2.png", "take#2.png"),
        ("take#2_###.png", "take#2_000.png"),
        ("50%dense_%02d.png", "50%dense_00.png"),
    ] {
        let folder = Folder::new();
        folder.ok(&format!("render -e t --size 4 --frames 2 -o {output}"));
        assert_eq!(folder.names()[0], first);
    }
}

#[test]
fn what_cannot_be_written_fails_at_once() {
    let folder = Folder::new();
    std::os::unix::net::UnixListener::bind(folder.path("socket.png")).unwrap();
    for (options, cause) in [
        ("-o missing/a.png", "no folder missing"),
        ("-o socket.png", "not a plain file"),
        ("--size 1000000 --frames 100000 -o a.npy", "MiB are free"),
    ] {
        let outcome = folder.run(&format!("render -e x+t {options}"));
        assert_eq!(outcome.status, Some(1));
        assert!(outcome.err.contains(cause), "{}", outcome.err);
    }
    assert_eq!(folder.names(), ["socket.png"]);
}

#[test]
fn links_and_permissions_survive() {
    let folder = Folder::new();
    let mode = |name: &str| fs::metadata(folder.path(name)).unwrap().permissions().mode();
    folder.write("plain", "");
    folder.ok("render -e x --size 4 -o a.npy");
    assert_eq!(mode("a.npy"), mode("plain"));

    fs::set_permissions(folder.path("a.npy"), Permissions::from_mode(0o640)).unwrap();
    symlink("a.npy", folder.path("link.npy")).unwrap();
    let before = folder.read("a.npy");
    folder.ok("render -e y --size 4 -o link.npy");
    assert!(folder.path("link.npy").is_symlink() && folder.read("a.npy") != before);
    assert_eq!(mode("a.npy") & 0o777, 0o640);
}

#[test]
fn a_reader_may_leave_early() {
    let folder = Folder::new();
    folder.write("p.csv", "0.123456\n".repeat(100_000));
    let mut command = folder.command("sample -e x --points p.csv");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 8]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
