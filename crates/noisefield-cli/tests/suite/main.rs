//! The command as a user runs it. The formats themselves are checked with other people's readers,
//! in `tests/readers`.

mod areas;
mod decode;
mod frozen;
mod images;
mod imports;
mod inspect;
mod listings;
mod mutations;
mod pairs;
mod points;
mod ranges;
mod recall;
mod records;
mod refusals;
mod render;
#[cfg(unix)]
mod safety;
mod sampling;
mod scatter;
mod shaders;
mod split;
mod supersampling;
mod watch;
mod weights;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

const NOISEFIELD: &str = env!("CARGO_BIN_EXE_noisefield");

/// An empty folder to run the command in.
struct Folder(TempDir);

struct Outcome {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The command with `line`'s arguments, which spaces part, except between single quotes.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(NOISEFIELD);
        for (index, piece) in line.split('\'').enumerate() {
            if index % 2 == 1 {
                command.arg(piece)
            } else {
                command.args(piece.split_whitespace())
            };
        }
        command.current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command
    }

    fn run(&self, line: &str) -> Outcome {
        Outcome::of(&mut self.command(line))
    }

    /// Runs a call that must succeed.
    #[track_caller]
    fn ok(&self, line: &str) -> Outcome {
        let outcome = self.run(line);
        assert_eq!(outcome.status, Some(0), "{line}\n{}", outcome.err);
        outcome
    }

    /// Runs a call that must be refused, for a reason that mentions `cause`, and leave no trace.
    #[track_caller]
    fn refuses(&self, line: &str, cause: &str) {
        let before = self.names();
        let Outcome { status, out, err } = self.run(line);
        assert_eq!(status, Some(2), "{line}\n{err}");
        assert!(err.contains(cause), "{line}\nshould mention `{cause}`:\n{err}");
        assert_eq!((out.as_str(), self.names()), ("", before), "{line}");
    }
}

impl Outcome {
    /// Standard error, without the line that names the files.
    fn remarks(&self) -> &str {
        self.err.split("note: wrote").next().unwrap()
    }

    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}
