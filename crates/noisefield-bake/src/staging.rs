//! Writes files under temporary names, so that a failure never leaves a partial one.

use std::collections::BTreeSet;
use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::{Error, Result, refuse};

pub(crate) type Output = BufWriter<File>;

/// The temporary files of all bakes in the process. None is made or moved without this lock.
fn temporaries() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static ALL: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    ALL.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the process in the midst of its bakes, and leaves no temporary file. A set that is being
/// moved into place is finished first.
pub fn abandon_and_exit(status: i32) -> ! {
    let all = temporaries();
    all.iter().for_each(|temporary| _ = fs::remove_file(temporary));
    std::process::exit(status)
}

/// Files that are whole but not yet in place. Dropping it removes them.
#[derive(Default)]
pub(crate) struct Staging {
    /// Each temporary file, with its final name.
    files: Vec<(PathBuf, PathBuf)>,
}

impl Staging {
    /// Lets `write` fill the file that [`Staging::commit`] will name `path`.
    pub fn add(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut Output) -> Result<()>,
    ) -> Result<()> {
        let mut output = self.open(path)?;
        naming(path, write(&mut output).and_then(|()| Ok(output.flush()?)))
    }

    /// Makes that file, for a caller that fills several at once, and flushes each.
    pub fn open(&mut self, path: &Path) -> Result<Output> {
        let file = self.create(Target::of(path)?).map_err(|source| failed(path, source))?;
        Ok(BufWriter::with_capacity(1 << 16, file))
    }

    fn create(&mut self, target: Target) -> io::Result<File> {
        let mut all = temporaries();
        // Opened like any new file, so that it gets the usual permissions and not private ones.
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".noisefield-")
            .suffix(".part")
            .make_in(folder_of(&target.path), |path| File::create_new(path))?
            .keep()?;
        all.insert(temporary.clone());
        self.files.push((temporary, target.path));
        if let Some(permissions) = target.permissions {
            file.set_permissions(permissions)?;
        }
        Ok(file)
    }

    pub fn commit(self) -> Result<()> {
        // A long bake gives others the time to put something in the way.
        check_names(self.files.iter().map(|(_, target)| target))?;
        let mut all = temporaries();
        for (temporary, target) in &self.files {
            fs::rename(temporary, target).map_err(|error| failed(target, error))?;
            all.remove(temporary);
        }
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let mut all = temporaries();
        for (temporary, _) in &self.files {
            if all.remove(temporary) {
                _ = fs::remove_file(temporary);
            }
        }
    }
}

/// Where a file will lie, once it is known that it may.
struct Target {
    path: PathBuf,
    /// Those of the file that it replaces.
    permissions: Option<Permissions>,
}

impl Target {
    fn of(name: &Path) -> Result<Self> {
        /// Linux's limit. Past it, the system reports the loop.
        const MOST_LINKS: usize = 40;
        // Writing through a link leaves the link in place, also one that leads to no file yet.
        let mut path = name.to_owned();
        for _ in 0..MOST_LINKS {
            let Ok(next) = fs::read_link(&path) else { break };
            path = folder_of(&path).join(next);
        }
        let unfit = |problem: &str| refuse(format!("cannot write {}: {problem}", name.display()));
        let existing = match fs::metadata(&path) {
            Ok(existing) => existing,
            Err(error) if error.kind() == ErrorKind::InvalidFilename => {
                return unfit(&error.to_string());
            }
            Err(_) if !folder_of(&path).is_dir() => {
                let message = format!("there is no folder {}", folder_of(&path).display());
                return Err(failed(name, io::Error::new(ErrorKind::NotFound, message)));
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Ok(Self { path, permissions: None });
            }
            Err(error) => return Err(failed(name, error)),
        };
        if existing.is_dir() {
            return unfit("it is a folder");
        }
        if !existing.is_file() {
            return Err(failed(name, io::Error::other("it exists and is not a plain file")));
        }
        // A rename asks only the folder's leave, so the file's is asked here.
        if existing.permissions().readonly() {
            return unfit("it is read-only");
        }
        match File::options().write(true).open(&path) {
            Ok(_) => Ok(Self { path, permissions: Some(existing.permissions()) }),
            Err(error) if error.kind() == ErrorKind::PermissionDenied => unfit("it is read-only"),
            Err(error) => Err(failed(name, error)),
        }
    }
}

/// Refuses a set at once if any of its files could not take its name.
pub(crate) fn check_names<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    paths.into_iter().try_for_each(|path| Target::of(path).map(drop))
}

/// Refuses an output that is spelled as a folder, or is one and names no format.
pub(crate) fn check_not_folder(path: &Path) -> Result<()> {
    let text = path.to_string_lossy();
    let last = text.rsplit(std::path::is_separator).next().unwrap_or_default();
    if matches!(last, "" | "." | "..") || (path.extension().is_none() && path.is_dir()) {
        return refuse(format!(
            "{text} is a folder, and -o takes a file's name, with the extension of its format"
        ));
    }
    Ok(())
}

/// Fails at once where `bytes` are known not to fit, rather than after filling the disk.
pub(crate) fn check_room(path: &Path, bytes: u64) -> Result<()> {
    match fs4::available_space(folder_of(&Target::of(path)?.path)) {
        Ok(free) if free < bytes => {
            let message = format!(
                "it needs {} MiB, and {} MiB are free",
                bytes.div_ceil(1 << 20),
                free >> 20
            );
            Err(failed(path, io::Error::new(ErrorKind::StorageFull, message)))
        }
        // A file system that cannot tell gets the benefit of the doubt.
        _ => Ok(()),
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Names the file in a failure to write it.
pub(crate) fn naming(path: &Path, outcome: Result<()>) -> Result<()> {
    outcome.map_err(|error| match error {
        Error::Io(source) => failed(path, source),
        other => other,
    })
}

fn failed(path: &Path, source: io::Error) -> Error {
    Error::Write { path: path.to_owned(), source }
}
