//! Racing an earlier commit. `bench/run` builds this same program on that commit's library, so both
//! sides know every case by its name, and the earlier one serves turns from a second process.

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufRead, BufWriter, stdin, stdout};
use std::process::Command;

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};
use work::{Process, Task, receive, send};

use crate::case::Case;
use crate::ours::Library;

/// The heading of the earlier commit's time.
pub const EARLIER: &str = "earlier";

#[derive(Serialize, Deserialize)]
enum Request {
    Prepare(String),
    Turn,
    Digest,
    Output,
}

/// How two outputs compare.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Bits {
    Same,
    /// `count` of the `of` numbers differ, the first at index `first`, and by at most `largest`.
    Differ {
        count: usize,
        of: usize,
        first: usize,
        largest: f32,
    },
    /// The outputs have different lengths.
    OtherChannels,
}

pub struct Earlier(Process);

impl Earlier {
    /// Starts the build that `bench/run` made of `commit`, in the target folder of this program.
    pub fn start(commit: &str, isa: &str) -> Result<Self> {
        let path = std::env::current_exe()?.with_file_name(format!("../against/{commit}/speed"));
        Ok(Self(Process::start(Command::new(path).args(["--serve", "--isa", isa]))?))
    }

    /// Has it run the case of this name once, in place of the last.
    pub fn prepare(&mut self, name: &str) -> Result<()> {
        let answer: Result<(), String> = self.0.ask(&Request::Prepare(name.to_owned()))?;
        answer.map_err(|error| anyhow!("the earlier commit cannot run it: {error}"))
    }

    /// [`Task::turn`] of the prepared case.
    pub fn turn(&mut self) -> Result<f64> {
        self.0.ask(&Request::Turn)
    }

    /// Compares the prepared case's output with ours, and fetches it only if they differ.
    pub fn compare(&mut self, ours: &[f32]) -> Result<Bits> {
        if self.0.ask::<u64>(&Request::Digest)? == digest(ours) {
            return Ok(Bits::Same);
        }
        Ok(Bits::between(ours, &self.0.ask::<Vec<f32>>(&Request::Output)?))
    }
}

/// Answers an [`Earlier`] until it is dropped.
pub fn serve(cases: impl Iterator<Item = Case>, library: Library) -> Result<()> {
    let mut jobs: HashMap<_, _> = cases.map(|case| (case.name, case.job)).collect();
    let mut prepare = |name: &str| -> Result<Task> {
        library.prepare(jobs.remove(name).context("it has no such case")?)
    };
    let mut requests = stdin().lock();
    let mut answers = BufWriter::new(stdout().lock());
    let mut prepared: Option<Task> = None;
    while !requests.fill_buf()?.is_empty() {
        let task = prepared.as_mut().context("not prepared");
        match receive(&mut requests)? {
            Request::Prepare(name) => {
                prepared = None;
                let answer = prepare(&name).map(|task| prepared = Some(task));
                send(&mut answers, &answer.map_err(|error| format!("{error:#}")))?;
            }
            Request::Turn => send(&mut answers, &task?.turn())?,
            Request::Digest => send(&mut answers, &digest(task?.output()))?,
            Request::Output => send(&mut answers, &task?.output())?,
        }
    }
    Ok(())
}

fn digest(values: &[f32]) -> u64 {
    let mut hasher = DefaultHasher::new();
    values.iter().for_each(|value| hasher.write_u32(value.to_bits()));
    hasher.finish()
}

impl Bits {
    fn between(ours: &[f32], theirs: &[f32]) -> Self {
        if ours.len() != theirs.len() {
            return Self::OtherChannels;
        }
        let changed = || (0..ours.len()).filter(|&i| ours[i].to_bits() != theirs[i].to_bits());
        changed().next().map_or(Self::Same, |first| Self::Differ {
            count: changed().count(),
            of: ours.len(),
            first,
            largest: changed().map(|i| (ours[i] - theirs[i]).abs()).fold(0.0, f32::max),
        })
    }
}

impl Display for Bits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Same => write!(f, "same"),
            Self::Differ { count, of, first, largest } => {
                write!(f, "{count} of {of} differ, from index {first}, by up to {largest:.1e}")
            }
            Self::OtherChannels => write!(f, "the channels differ"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sign_of_a_zero_is_a_difference() {
        let (ours, theirs) = ([1.0, 0.0, 2.0, 3.0], [1.0, -0.0, 2.5, 3.0]);
        let expected = Bits::Differ { count: 2, of: 4, first: 1, largest: 0.5 };
        assert_eq!(Bits::between(&ours, &theirs), expected);
        assert_ne!(digest(&ours[..2]), digest(&theirs[..2]));
        assert_eq!(Bits::between(&ours, &ours), Bits::Same);
        assert_eq!(Bits::between(&ours, &ours[..2]), Bits::OtherChannels);
    }
}
