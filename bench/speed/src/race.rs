//! Times one case. Each round gives every library a turn, so that a slow spell of the machine hits them all.

use anyhow::Result;
use serde::Serialize;
use work::Peers;

use crate::case::Case;
use crate::goal::{Outcome, Time};
use crate::ours::Library;

/// The results of one suite, with what they were measured on.
#[derive(Serialize)]
pub struct Results {
    pub suite: String,
    pub machine: String,
    pub instruction_sets: String,
    pub rounds: usize,
    pub unit: &'static str,
    pub rows: Vec<Row>,
}

#[derive(Serialize)]
pub struct Row {
    pub name: String,
    pub detail: String,
    /// Ours first.
    pub times: Vec<Time>,
    pub outcomes: Vec<Outcome>,
}

pub fn run(
    case: Case,
    library: Library,
    mut peers: Option<&mut Peers>,
    rounds: usize,
) -> Result<Row> {
    let mut ours = Vec::new();
    for (heading, job) in case.jobs {
        let mut task = job(library)?;
        task.check()?;
        ours.push((heading, task, Vec::new()));
    }
    let mut theirs = Vec::new();
    let mut evaluations = 1.0;
    if let (Some(peers), Some(rivals)) = (&mut peers, case.rivals) {
        theirs.extend(
            peers.prepare(rivals.work, &rivals.peers)?.into_iter().map(|peer| (peer, Vec::new())),
        );
        evaluations = rivals.evaluations;
    }

    for _ in 0..rounds {
        for (_, task, turns) in &mut ours {
            turns.push(task.turn());
        }
        if let Some(peers) = &mut peers {
            for (peer, turns) in &mut theirs {
                turns.push(evaluations * peers.turn(*peer)?);
            }
        }
    }

    let ours = ours.into_iter().map(|(heading, _, turns)| (heading, None, turns));
    let theirs = theirs.into_iter().map(|(peer, turns)| (peer.name(), Some(peer), turns));
    let times: Vec<_> = ours
        .chain(theirs)
        .map(|(heading, peer, turns)| Time { heading, peer, nanoseconds: median(turns) })
        .collect();
    let outcomes = case.goals.iter().filter_map(|goal| goal.judge(&times)).collect();
    Ok(Row { name: case.name, detail: case.detail, times, outcomes })
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}
