//! Ratios between a case's times.

use serde::Serialize;
use work::Peer;

/// The heading of the ratio to the fastest peer.
pub const LEAD: &str = "vs fastest peer";

#[derive(Serialize)]
pub struct Time {
    pub heading: &'static str,
    #[serde(skip)]
    pub peer: Option<Peer>,
    /// The median of the rounds.
    pub nanoseconds: f64,
}

#[derive(Clone, Copy)]
pub enum Comparison {
    /// The fastest peer's time over ours.
    Lead,
    /// The time under this heading over ours.
    Speedup(&'static str),
    /// Our time over the one under this heading.
    Cost(&'static str),
}

#[derive(Serialize)]
pub struct Ratio {
    pub heading: String,
    pub value: f64,
}

impl Comparison {
    /// `None` if what it compares with did not run. Our time is the first.
    pub fn of(self, times: &[Time]) -> Option<Ratio> {
        let ours = times[0].nanoseconds;
        let under = |heading| {
            times.iter().find(|time| time.heading == heading).map(|time| time.nanoseconds)
        };
        let (heading, value) = match self {
            Self::Lead => (LEAD.to_owned(), fastest_peer(times)?.nanoseconds / ours),
            Self::Speedup(other) => (format!("vs {other}"), under(other)? / ours),
            Self::Cost(other) => ("cost".to_owned(), ours / under(other)?),
        };
        Some(Ratio { heading, value })
    }
}

pub fn fastest_peer(times: &[Time]) -> Option<&Time> {
    let peers = times.iter().filter(|time| time.peer.is_some());
    peers.min_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(comparison: Comparison) -> Option<f64> {
        let times = [
            ("ours", None, 4.0),
            ("baseline", None, 1.0),
            ("slow", Some(Peer::Noise), 9.0),
            ("fast", Some(Peer::FastNoise2), 2.0),
        ];
        let times = times.map(|(heading, peer, nanoseconds)| Time { heading, peer, nanoseconds });
        Some(comparison.of(&times)?.value)
    }

    #[test]
    fn a_lead_is_over_the_fastest_peer_and_not_a_baseline() {
        assert_eq!(value(Comparison::Lead), Some(0.5));
    }

    #[test]
    fn a_cost_is_the_inverse_of_a_speedup() {
        assert_eq!(value(Comparison::Cost("baseline")), Some(4.0));
        assert_eq!(value(Comparison::Speedup("baseline")), Some(0.25));
        assert_eq!(value(Comparison::Cost("absent")), None);
    }
}
