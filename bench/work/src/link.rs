//! The peers, and the link to their process.

use std::process::Command;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::process::Process;
use crate::work::Work;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Peer {
    QuickNoiseGrid,
    QuickNoiseBatch,
    FastNoise2,
    FastNoiseLite,
    Noise,
    Libnoise,
    NoiseFunctions,
}

impl Peer {
    /// Those that compute many samples in a call.
    pub const VECTOR: [Self; 3] = [Self::QuickNoiseGrid, Self::QuickNoiseBatch, Self::FastNoise2];
    /// Those that compute one.
    pub const SCALAR: [Self; 4] =
        [Self::FastNoiseLite, Self::Noise, Self::Libnoise, Self::NoiseFunctions];

    /// With its version.
    pub fn name(self) -> &'static str {
        match self {
            Self::QuickNoiseGrid => "quick-noise 0.3.0 grid",
            Self::QuickNoiseBatch => "quick-noise 0.3.0 batch",
            Self::FastNoise2 => "FastNoise2 0.10.0",
            Self::FastNoiseLite => "fastnoise-lite 1.1.1",
            Self::Noise => "noise 0.9.0",
            Self::Libnoise => "libnoise 1.2.0",
            Self::NoiseFunctions => "noise-functions 0.8.5",
        }
    }
}

/// What the peers' process is asked; [`Peers`] shows the answer to each.
#[derive(Serialize, Deserialize)]
pub enum Request {
    InstructionSets,
    Prepare(Work, Vec<Peer>),
    Turn(Peer),
    Output(Peer),
}

/// The peers' process.
pub struct Peers(Process);

impl Peers {
    /// Starts the build that `bench/run` made for `isa`, in the target folder of the running program.
    pub fn start(isa: &str) -> Result<Self> {
        let path = std::env::current_exe()?.with_file_name(format!("../peers-{isa}/peers/peers"));
        Ok(Self(Process::start(&mut Command::new(path))?))
    }

    /// What the vector peers say that they run on.
    pub fn instruction_sets(&mut self) -> Result<String> {
        self.0.ask(&Request::InstructionSets)
    }

    /// Has each of `peers` do `work` once, in place of the last, and returns those that can.
    pub fn prepare(&mut self, work: Work, peers: &[Peer]) -> Result<Vec<Peer>> {
        self.0.ask(&Request::Prepare(work, peers.to_vec()))
    }

    /// [`crate::Task::turn`] of a prepared peer.
    pub fn turn(&mut self, peer: Peer) -> Result<f64> {
        self.0.ask(&Request::Turn(peer))
    }

    /// [`crate::Task::output`] of a prepared peer.
    pub fn output(&mut self, peer: Peer) -> Result<Vec<f32>> {
        self.0.ask(&Request::Output(peer))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_have_the_pinned_versions() {
        let manifest = include_str!("../../peers/Cargo.toml");
        for peer in Peer::VECTOR.into_iter().chain(Peer::SCALAR) {
            let words: Vec<_> = peer.name().split(' ').collect();
            let pin = match words[..] {
                ["FastNoise2", "0.10.0"] => r#"fastnoise2-sys = "=0.1.3""#.to_owned(),
                _ => format!(r#"{} = "={}""#, words[0], words[1]),
            };
            assert!(manifest.lines().any(|line| line == pin), "{pin}");
        }
    }
}
