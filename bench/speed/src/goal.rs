//! Ratios between a case's times, and whether they reach their targets.

use serde::Serialize;
use work::Peer;

/// Ratios from two runs differ by about this much.
const TOLERANCE: f64 = 0.05;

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
pub enum Measure {
    /// The fastest peer's time over ours.
    Lead,
    /// The time under this heading over ours.
    Speedup(&'static str),
    /// Our time over the one under this heading.
    Cost(&'static str),
    /// Our time itself.
    Nanoseconds,
}

#[derive(Clone, Copy)]
pub struct Goal {
    measure: Measure,
    target: Option<f64>,
    floor: Option<f64>,
}

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Met,
    WithinTolerance,
    AboveFloor,
    Missed,
}

#[derive(Serialize)]
pub struct Outcome {
    /// `None` for a time, which has its column already.
    pub heading: Option<String>,
    pub value: f64,
    pub target: Option<String>,
    pub verdict: Option<Verdict>,
}

impl Measure {
    /// Shown, but held to nothing.
    pub fn shown(self) -> Goal {
        Goal { measure: self, target: None, floor: None }
    }

    pub fn target(self, target: f64) -> Goal {
        Goal { target: Some(target), ..self.shown() }
    }
}

impl Goal {
    /// A lesser speed-up that is still acceptable.
    pub fn floor(self, floor: f64) -> Self {
        Self { floor: Some(floor), ..self }
    }

    /// `None` if what it compares with did not run. Our time is the first.
    pub fn judge(self, times: &[Time]) -> Option<Outcome> {
        let ours = times[0].nanoseconds;
        let under = |heading| {
            times.iter().find(|time| time.heading == heading).map(|time| time.nanoseconds)
        };
        let fastest_peer = times
            .iter()
            .filter(|time| time.peer.is_some())
            .map(|time| time.nanoseconds)
            .reduce(f64::min);
        let (heading, value) = match self.measure {
            Measure::Lead => (Some(LEAD.to_owned()), fastest_peer? / ours),
            Measure::Speedup(other) => (Some(format!("vs {other}")), under(other)? / ours),
            Measure::Cost(other) => (Some("cost".to_owned()), ours / under(other)?),
            Measure::Nanoseconds => (None, ours),
        };
        let target = self.target.map(|target| match (self.measure, self.floor) {
            (Measure::Nanoseconds, _) => format!("≤ {target}"),
            (Measure::Cost(_), _) => format!("≤ {target}×"),
            (_, Some(floor)) => format!("{target}× (floor {floor}×)"),
            (_, None) => format!("{target}×"),
        });
        Some(Outcome { heading, value, target, verdict: self.verdict(value) })
    }

    fn verdict(self, value: f64) -> Option<Verdict> {
        let reached = match self.measure {
            Measure::Lead | Measure::Speedup(_) => value / self.target?,
            Measure::Cost(_) | Measure::Nanoseconds => self.target? / value,
        };
        Some(if reached >= 1.0 {
            Verdict::Met
        } else if reached >= 1.0 - TOLERANCE {
            Verdict::WithinTolerance
        } else if self.floor.is_some_and(|floor| value >= floor) {
            Verdict::AboveFloor
        } else {
            Verdict::Missed
        })
    }
}

impl Verdict {
    pub fn words(self) -> &'static str {
        match self {
            Self::Met => "met",
            Self::WithinTolerance => "within 5%",
            Self::AboveFloor => "above floor",
            Self::Missed => "**missed**",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(goal: Goal, ours: f64) -> Option<Verdict> {
        let times = [
            ("ours", None, ours),
            ("baseline", None, 1.0),
            ("slow", Some(Peer::Noise), 9.0),
            ("fast", Some(Peer::FastNoise2), 2.0),
        ];
        goal.judge(&times.map(|(heading, peer, nanoseconds)| Time { heading, peer, nanoseconds }))?
            .verdict
    }

    #[test]
    fn a_lead_is_over_the_fastest_peer_and_not_a_baseline() {
        let goal = Measure::Lead.target(1.0).floor(0.8);
        let verdicts = [1.9, 2.1, 2.4, 2.6].map(|ours| verdict(goal, ours).unwrap());
        assert_eq!(
            verdicts,
            [Verdict::Met, Verdict::WithinTolerance, Verdict::AboveFloor, Verdict::Missed]
        );
    }

    #[test]
    fn a_cost_is_an_upper_limit() {
        let goal = Measure::Cost("baseline").target(2.0);
        assert_eq!(
            [1.5, 2.5].map(|ours| verdict(goal, ours).unwrap()),
            [Verdict::Met, Verdict::Missed]
        );
        assert_eq!(verdict(Measure::Cost("absent").target(2.0), 1.0), None);
    }
}
