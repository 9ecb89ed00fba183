use std::io::{BufReader, BufWriter, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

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

    pub fn name(self) -> &'static str {
        match self {
            Self::QuickNoiseGrid => "quick-noise grid",
            Self::QuickNoiseBatch => "quick-noise batch",
            Self::FastNoise2 => "FastNoise2",
            Self::FastNoiseLite => "fastnoise-lite",
            Self::Noise => "noise",
            Self::Libnoise => "libnoise",
            Self::NoiseFunctions => "noise-functions",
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

pub fn send(pipe: &mut impl Write, message: &impl Serialize) -> Result<()> {
    bincode::serialize_into(&mut *pipe, message)?;
    Ok(pipe.flush()?)
}

pub fn receive<T: DeserializeOwned>(pipe: &mut impl Read) -> Result<T> {
    Ok(bincode::deserialize_from(pipe)?)
}

/// The peers' process. It sleeps between requests, and ends when this is dropped.
pub struct Peers {
    requests: BufWriter<ChildStdin>,
    answers: BufReader<ChildStdout>,
    _process: Child,
}

impl Peers {
    /// Starts the build that `bench/run` made for `isa`, in the target folder of the running program.
    pub fn start(isa: &str) -> Result<Self> {
        let path = std::env::current_exe()?.with_file_name(format!("../peers-{isa}/peers/peers"));
        let mut process =
            Command::new(&path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().with_context(
                || format!("cannot start {}, which bench/run builds", path.display()),
            )?;
        Ok(Self {
            requests: BufWriter::new(process.stdin.take().expect("piped above")),
            answers: BufReader::new(process.stdout.take().expect("piped above")),
            _process: process,
        })
    }

    /// What the vector peers say that they run on.
    pub fn instruction_sets(&mut self) -> Result<String> {
        self.ask(Request::InstructionSets)
    }

    /// Has each of `peers` do `work` once, in place of the last, and returns those that can.
    pub fn prepare(&mut self, work: Work, peers: &[Peer]) -> Result<Vec<Peer>> {
        self.ask(Request::Prepare(work, peers.to_vec()))
    }

    /// [`crate::Task::turn`] of a prepared peer.
    pub fn turn(&mut self, peer: Peer) -> Result<f64> {
        self.ask(Request::Turn(peer))
    }

    /// [`crate::Task::output`] of a prepared peer.
    pub fn output(&mut self, peer: Peer) -> Result<Vec<f32>> {
        self.ask(Request::Output(peer))
    }

    fn ask<T: DeserializeOwned>(&mut self, request: Request) -> Result<T> {
        send(&mut self.requests, &request)
            .and_then(|()| receive(&mut self.answers))
            .context("the peers' process stopped")
    }
}
