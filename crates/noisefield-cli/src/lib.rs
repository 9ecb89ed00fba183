//! The `noisefield` command, as a function that other packages can ship. It reads arguments and
//! writes messages; `noisefield` evaluates, and `noisefield-bake` writes the files.
//!
//! Data goes to standard output and all else to standard error.

mod args;
mod commands;
mod failure;
mod gpu;
mod messages;
mod overwrite;
mod points;
mod progress;
mod watch;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};

use clap::{CommandFactory, Parser};

use commands::Command;

/// Procedural noise: one recipe, the same bits everywhere
#[derive(Parser)]
#[command(
    name = "noisefield",
    bin_name = "noisefield",
    version,
    args_override_self = true,
    max_term_width = 100
)]
#[command(after_help = "Try:\n  noisefield render --preset terrain -o terrain.png\n  \
    noisefield render -e 'fbm(perlin(x, y))' --view relief -o hills.png")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Runs the command, whose own name is the first argument, and gives its exit status: 0, 2 for a
/// wrong call, recipe or input, 1 for a failure of the disk or device, or 130 if interrupted.
///
/// ```
/// assert_eq!(noisefield_cli::run(["noisefield", "sample", "-e", "x + y", "--at", "1,2"]), 0);
/// assert_eq!(noisefield_cli::run(["noisefield", "sample", "-e", "x +", "--at", "1,2"]), 2);
/// ```
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(error) => {
            // If this cannot be printed, there is nowhere left to say so.
            _ = error.print();
            return error.exit_code() as u8;
        }
    };
    let mut out = BufWriter::new(io::stdout().lock());
    match cli.command.run(Cli::command, &mut out).and_then(|()| Ok(out.flush()?)) {
        Ok(()) => 0,
        Err(failure) => failure.report(),
    }
}
