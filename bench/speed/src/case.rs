//! One row of a table, before it is timed.

use work::{Peer, Work};

use crate::ours::Job;
use crate::ratio::Comparison;

/// The heading of the time that a case is about.
pub const OURS: &str = "noisefield";

pub struct Case {
    pub name: String,
    /// Sizes and such, for the reader.
    pub detail: String,
    pub job: Job,
    /// Other uses of noisefield, each under its heading.
    pub baselines: Vec<(&'static str, Job)>,
    pub rivals: Option<Rivals>,
    pub comparisons: Vec<Comparison>,
}

pub struct Rivals {
    pub work: Work,
    pub peers: Vec<Peer>,
    /// How many times they would have to do the work to match ours.
    pub evaluations: f64,
}

impl Case {
    pub fn new(name: impl Into<String>, detail: impl Into<String>, job: Job) -> Self {
        Self {
            name: name.into(),
            detail: detail.into(),
            job,
            baselines: Vec::new(),
            rivals: None,
            comparisons: Vec::new(),
        }
    }

    /// Adds another use of noisefield to compare with.
    pub fn baseline(mut self, heading: &'static str, job: Job) -> Self {
        self.baselines.push((heading, job));
        self
    }

    pub fn beside(self, peers: &[Peer], work: Work) -> Self {
        self.beside_repeated(peers, work, 1.0)
    }

    pub fn beside_repeated(self, peers: &[Peer], work: Work, evaluations: f64) -> Self {
        Self { rivals: Some(Rivals { work, peers: peers.to_vec(), evaluations }), ..self }
    }

    pub fn showing(mut self, comparison: Comparison) -> Self {
        self.comparisons.push(comparison);
        self
    }
}
