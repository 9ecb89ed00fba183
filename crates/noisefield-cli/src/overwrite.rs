//! Keeps an output from replacing a file that the command reads.

use std::path::Path;

use same_file::Handle;

use crate::failure::{Failure, Result};

/// Refuses an `output` that is `input` under any name. `-` is standard input.
pub(crate) fn spare(input: &Path, holding: &str, output: &Path) -> Result {
    // Only plain files are opened, since opening a pipe waits for its other end.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if input == "-" { Handle::stdin().ok() } else { open(input) };
    if input.is_some() && input == open(output) {
        return Err(Failure::invalid(format!(
            "{} holds the {holding}, and the output would replace it; choose another name for -o",
            output.display()
        )));
    }
    Ok(())
}
