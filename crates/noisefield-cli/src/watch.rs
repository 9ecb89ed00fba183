//! `--watch`: bakes again whenever a file that the bake read is saved.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::failure::{Failure, Result};
use crate::{messages, progress};

/// A save has several steps, and is taken for done after this long without another…
const QUIET: Duration = Duration::from_millis(100);
/// …or after this long, where its writer is known to have the file open still.
const QUIET_WHILE_OPEN: Duration = Duration::from_secs(2);

const POLL: Duration = Duration::from_millis(20);

pub(crate) struct Watch {
    watcher: RecommendedWatcher,
    shared: Shared,
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Seen>>);

/// What has happened since the last bake began.
#[derive(Default)]
struct Seen {
    /// The files that it read or missed, with no link in their folders' paths.
    files: BTreeSet<PathBuf>,
    /// When the latest change to one of them will count as done.
    settles: Option<Instant>,
    failure: Option<notify::Error>,
}

/// Runs `bake` until Ctrl-C. It must [follow](Watch::follow) each file before it reads it.
pub(crate) fn repeat(mut bake: impl FnMut(&mut Watch) -> Result) -> Result {
    let shared = Shared::default();
    let heard = shared.clone();
    let watcher = notify::recommended_watcher(move |event| heard.lock().hear(event));
    let mut watch = Watch { watcher: watcher.map_err(failed)?, shared: shared.clone() };
    progress::catch_signals();
    for round in 0.. {
        *shared.lock() = Seen::default();
        let outcome = bake(&mut watch);
        let exists = shared.lock().files.iter().any(|file| file.is_file());
        let is_stale = shared.lock().settles.is_some();
        match outcome {
            Err(failure) if progress::is_stopped() || (round == 0 && !exists) => {
                return Err(failure);
            }
            Err(_) if is_stale => {}
            Err(failure) => _ = failure.report(),
            Ok(()) => {}
        }
        if round == 0 {
            messages::note("watching for changes; Ctrl-C stops");
        }
        while shared.lock().settles.is_none_or(|time| Instant::now() < time) {
            if let Some(error) = shared.lock().failure.take() {
                return Err(failed(error));
            }
            if progress::is_stopped() {
                return Ok(());
            }
            thread::sleep(POLL);
        }
    }
    Ok(())
}

impl Watch {
    /// Follows a file, which need not exist. It is its folder that is watched, since many editors
    /// save by putting a new file in the old one's place.
    pub fn follow(&mut self, path: &Path) {
        let names = std::path::absolute(path).into_iter().chain(path.canonicalize());
        for name in names {
            let mut above = name.ancestors().skip(1);
            let Some((folder, rest)) = above.find_map(|above| {
                Some((above.canonicalize().ok()?, name.strip_prefix(above).ok()?))
            }) else {
                continue;
            };
            self.shared.lock().files.insert(folder.join(rest));
            if let Err(error) = self.watcher.watch(&folder, RecursiveMode::NonRecursive) {
                messages::warning(&format!("cannot watch {}: {error}", path.display()));
            }
        }
    }

    /// Refuses a bake that has followed no file.
    pub fn check(&self) -> Result {
        if self.shared.lock().files.is_empty() {
            return Err(Failure::invalid(
                "--watch follows a recipe's text file and the files that it names, and this bake reads none",
            ));
        }
        Ok(())
    }

    /// A progress bar that also calls off a bake whose files have changed since it read them.
    pub fn bar(&self) -> progress::Callback {
        let shared = self.shared.clone();
        progress::bar_until(move || progress::is_stopped() || shared.lock().settles.is_some())
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Seen> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Seen {
    fn hear(&mut self, event: notify::Result<Event>) {
        let event = match event {
            Ok(event) => event,
            Err(error) => return self.failure = Some(error),
        };
        let (moves, quiet) = match event.kind {
            EventKind::Access(AccessKind::Close(AccessMode::Write)) => (false, QUIET),
            EventKind::Access(_) => return,
            // Only Linux tells when a writer closes its file.
            EventKind::Modify(ModifyKind::Data(_)) if cfg!(target_os = "linux") => {
                (false, QUIET_WHILE_OPEN)
            }
            EventKind::Create(_)
            | EventKind::Remove(_)
            | EventKind::Modify(ModifyKind::Name(_)) => (true, QUIET),
            _ => (false, QUIET),
        };
        let matters = |path: &PathBuf| {
            self.files.iter().any(|file| file == path || (moves && file.starts_with(path)))
        };
        if event.need_rescan() || event.paths.iter().any(matters) {
            self.settles = Some(Instant::now() + quiet);
        }
    }
}

fn failed(error: notify::Error) -> Failure {
    io::Error::other(format!("cannot watch for changes: {error}")).into()
}
