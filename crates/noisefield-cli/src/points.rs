//! Streams a file of points, or standard input, in batches.

use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use noisefield_bake::points::{Wanted, read_array, read_table};
use noisefield_bake::{Batch, Error};

use crate::messages;

/// Enough to keep many cores busy, in 8 MiB.
const BATCH: usize = 1 << 18;

/// How long a silent pipe may keep Ctrl-C from being noticed.
const PATIENCE: Duration = Duration::from_millis(100);

/// The points of a file, or of standard input for `-`. A thread reads ahead of the caller.
pub(crate) fn read(
    path: &Path,
    wanted: Wanted,
) -> Result<impl Iterator<Item = Result<Batch, Error>> + use<>, Error> {
    let name = if path == "-" { "standard input".into() } else { path.display().to_string() };
    let file = (path != "-").then(|| File::open(path)).transpose();
    let file = file.map_err(|error| Error::Invalid(format!("cannot read {name}: {error}")))?;
    let is_array = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("npy"));
    let (sender, batches) = mpsc::sync_channel(1);
    thread::Builder::new().spawn(move || {
        let send = |points| {
            let done = file.as_ref().and_then(share_read).unwrap_or(0.0);
            sender.send(Some(Ok(Batch { points, done }))).map_err(|error| error.to_string())
        };
        let mut points = Vec::new();
        let take = |point| {
            // A full batch waits for one more point, so that a short file is checked whole.
            if points.len() == BATCH {
                send(std::mem::take(&mut points))?;
            }
            points.push(point);
            Ok(())
        };
        let warn = |warning| messages::warning(&format!("{name}: {warning}"));
        let read = match &file {
            Some(file) if is_array => read_array(file, wanted.unset(), take),
            Some(file) => read_table(file, wanted, warn, take),
            None => read_table(io::stdin(), wanted, warn, take),
        };
        let failure = read.and_then(|()| send(points)).err();
        // If the caller has left, it has a reason of its own.
        _ = sender.send(failure.map(|problem| Err(Error::Invalid(format!("{name}: {problem}")))));
    })?;
    let mut done = 0.0;
    Ok(std::iter::from_fn(move || match batches.recv_timeout(PATIENCE) {
        Ok(next) => {
            next.inspect(|batch| done = batch.as_ref().map_or(done, |it| it.done.max(done)))
        }
        Err(RecvTimeoutError::Timeout) => Some(Ok(Batch { points: Vec::new(), done })),
        Err(RecvTimeoutError::Disconnected) => panic!("the reader of points panicked"),
    }))
}

fn share_read(mut file: &File) -> Option<f64> {
    Some(file.stream_position().ok()? as f64 / file.metadata().ok()?.len().max(1) as f64)
}
