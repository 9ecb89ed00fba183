//! A recipe and the files that it imports, as one text.
//!
//! The recipe comes first, then each file under a line `==> lib/shapes.noise`. No statement can
//! start that way. So whatever stores a recipe's text also stores its imports, and never opens a path.

use std::ops::Range;

pub(crate) const HEADING: &str = "==> ";

pub(crate) struct File<'a> {
    /// From the recipe's folder. The recipe itself has none.
    pub path: &'a str,
    pub bytes: Range<usize>,
}

/// The recipe itself, then the rest.
pub(crate) fn files(text: &str) -> Vec<File<'_>> {
    let (mut all, mut open, mut start) = (Vec::new(), File { path: "", bytes: 0..0 }, 0);
    for line in text.split_inclusive('\n') {
        let next = start + line.len();
        if let Some(path) = line.strip_prefix(HEADING) {
            open.bytes.end = start;
            all.push(std::mem::replace(&mut open, File { path: path.trim(), bytes: next..next }));
        }
        start = next;
    }
    open.bytes.end = text.len();
    all.push(open);
    all
}

/// The path, from the recipe's folder, of what the file `importer` calls `written`.
pub(crate) fn resolve(importer: &str, written: &str) -> String {
    let written = written.trim().replace('\\', "/");
    let is_absolute = written.starts_with('/') || written.get(1..3) == Some(":/");
    if is_absolute {
        return written;
    }
    let mut parts: Vec<_> = importer.split('/').collect();
    parts.pop();
    for part in written.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| !matches!(*last, "" | "..")) => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Some bytes of an imported file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place<'a> {
    /// The file's path, from the recipe's folder.
    pub path: &'a str,
    /// All of the file.
    pub text: &'a str,
    /// The bytes, in [`Self::text`].
    pub span: Range<usize>,
}

impl<'a> Place<'a> {
    /// Where a `span` of [`Field::recipe`](crate::Field::recipe) lies, if that is in an import.
    pub fn of(recipe: &'a str, span: Range<usize>) -> Option<Self> {
        let holds = |file: &File| file.bytes.start <= span.start && span.end <= file.bytes.end;
        let File { path, bytes } = files(recipe).into_iter().skip(1).find(holds)?;
        let span = span.start - bytes.start..span.end - bytes.start;
        Some(Self { path, text: &recipe[bytes], span })
    }

    /// The line that it starts on, from 1.
    pub fn line(&self) -> usize {
        1 + self.text.bytes().take(self.span.start).filter(|&byte| byte == b'\n').count()
    }
}
