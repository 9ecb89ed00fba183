use std::io::Write;

use clap::Args;
use clap_complete::Shell;

use crate::failure::Result;

/// Prints a script that completes this command in a shell
#[derive(Args)]
pub(crate) struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut whole: clap::Command, out: &mut impl Write) -> Result {
        // The generator panics on a closed pipe, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut whole, "noisefield", &mut script);
        Ok(out.write_all(&script)?)
    }
}
