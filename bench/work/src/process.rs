//! A second program that answers requests over its standard input and output.

use std::io::{BufReader, BufWriter, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub fn send(pipe: &mut impl Write, message: &impl Serialize) -> Result<()> {
    bincode::serialize_into(&mut *pipe, message)?;
    Ok(pipe.flush()?)
}

pub fn receive<T: DeserializeOwned>(pipe: &mut impl Read) -> Result<T> {
    Ok(bincode::deserialize_from(pipe)?)
}

/// It sleeps between requests, and ends when this is dropped.
pub struct Process {
    requests: BufWriter<ChildStdin>,
    answers: BufReader<ChildStdout>,
    _child: Child,
}

impl Process {
    pub fn start(command: &mut Command) -> Result<Self> {
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.with_context(|| {
            format!("cannot start {}, which bench/run builds", command.get_program().display())
        })?;
        Ok(Self {
            requests: BufWriter::new(child.stdin.take().expect("piped above")),
            answers: BufReader::new(child.stdout.take().expect("piped above")),
            _child: child,
        })
    }

    pub fn ask<T: DeserializeOwned>(&mut self, request: &impl Serialize) -> Result<T> {
        send(&mut self.requests, request)
            .and_then(|()| receive(&mut self.answers))
            .context("the other process stopped")
    }
}
