//! Times one case. Each round gives every side a turn, so that a slow spell of the machine hits them all.

use std::time::{Duration, Instant};

use anyhow::Result;
use report::median;
use serde::Serialize;
use work::Peers;

use crate::case::{Case, OURS};
use crate::earlier::{Bits, EARLIER, Earlier};
use crate::ours::Library;
use crate::ratio::{Comparison, Ratio, Time};

/// The results of one suite, with what they were measured on.
#[derive(Serialize)]
pub struct Results {
    pub suite: String,
    pub machine: String,
    pub instruction_sets: String,
    pub unit: &'static str,
    pub rows: Vec<Row>,
}

#[derive(Serialize)]
pub struct Row {
    pub name: String,
    pub detail: String,
    /// How many a pass computes.
    pub samples: usize,
    pub rounds: usize,
    /// Ours first.
    pub times: Vec<Time>,
    pub ratios: Vec<Ratio>,
    /// Beside an earlier commit's, where the case has an output.
    pub bits: Option<Bits>,
}

impl Row {
    pub fn nanoseconds(&self) -> f64 {
        self.times[0].nanoseconds
    }

    pub fn ratio(&self, heading: &str) -> Option<f64> {
        Some(self.ratios.iter().find(|ratio| ratio.heading == heading)?.value)
    }
}

/// Who else takes turns.
pub enum Opponents {
    /// Only a case's own baselines.
    None,
    /// Those, and the other libraries.
    Peers(Peers),
    /// Only the same job at an earlier commit.
    Earlier(Earlier),
}

#[derive(Clone, Copy)]
pub enum Rounds {
    Exactly(usize),
    /// From 3 to 15, as many as start in this time.
    Within(Duration),
}

impl Rounds {
    /// Calls `round`, which gives each side's time, and returns how often, with each side's median.
    fn run(self, mut round: impl FnMut() -> Result<Vec<f64>>) -> Result<(usize, Vec<f64>)> {
        let began = Instant::now();
        let mut turns = Vec::new();
        while match self {
            Self::Exactly(rounds) => turns.len() < rounds,
            Self::Within(time) => turns.len() < 3 || turns.len() < 15 && began.elapsed() < time,
        } {
            turns.push(round()?);
        }
        let side = |side: usize| median(turns.iter().map(|round| round[side]).collect());
        Ok((turns.len(), (0..turns[0].len()).map(side).collect()))
    }
}

pub fn run(case: Case, library: Library, opponents: &mut Opponents, rounds: Rounds) -> Result<Row> {
    match opponents {
        Opponents::None => beside_peers(case, library, None, rounds),
        Opponents::Peers(peers) => beside_peers(case, library, Some(peers), rounds),
        Opponents::Earlier(earlier) => beside_earlier(case, library, earlier, rounds),
    }
}

fn beside_peers(
    case: Case,
    library: Library,
    mut peers: Option<&mut Peers>,
    rounds: Rounds,
) -> Result<Row> {
    let mut tasks = vec![library.prepare(case.job)?];
    let mut sides = vec![(OURS, None)];
    for (heading, job) in case.baselines {
        tasks.push(library.prepare(job)?);
        sides.push((heading, None));
    }
    let (mut rivals, mut evaluations) = (Vec::new(), 1.0);
    if let (Some(peers), Some(asked)) = (&mut peers, case.rivals) {
        rivals = peers.prepare(asked.work, &asked.peers)?;
        evaluations = asked.evaluations;
        sides.extend(rivals.iter().map(|&peer| (peer.name(), Some(peer))));
    }

    let (rounds, medians) = rounds.run(|| {
        let mut turns: Vec<_> = tasks.iter_mut().map(|task| task.turn()).collect();
        if let Some(peers) = &mut peers {
            for &peer in &rivals {
                turns.push(evaluations * peers.turn(peer)?);
            }
        }
        Ok(turns)
    })?;

    let time = |((heading, peer), nanoseconds)| Time { heading, peer, nanoseconds };
    let times: Vec<_> = sides.into_iter().zip(medians).map(time).collect();
    let ratios = case.comparisons.iter().filter_map(|comparison| comparison.of(&times)).collect();
    let samples = tasks[0].samples();
    Ok(Row { name: case.name, detail: case.detail, samples, rounds, times, ratios, bits: None })
}

fn beside_earlier(
    case: Case,
    library: Library,
    earlier: &mut Earlier,
    rounds: Rounds,
) -> Result<Row> {
    let mut task = library.prepare(case.job)?;
    earlier.prepare(&case.name)?;
    let bits = (!task.output().is_empty()).then(|| earlier.compare(task.output())).transpose()?;

    let (rounds, medians) = rounds.run(|| Ok(vec![task.turn(), earlier.turn()?]))?;

    let time = |(heading, nanoseconds)| Time { heading, peer: None, nanoseconds };
    let times: Vec<_> = [OURS, EARLIER].into_iter().zip(medians).map(time).collect();
    let ratios = Vec::from_iter(Comparison::Speedup(EARLIER).of(&times));
    let samples = task.samples();
    Ok(Row { name: case.name, detail: case.detail, samples, rounds, times, ratios, bits })
}
