//! One file for each subcommand: its arguments, and a `run` that writes its data to `out`.
//! Commands import the shared `args` and messages, and never each other.

mod backends;
mod completions;
mod functions;
mod import;
mod inspect;
mod presets;
mod render;
mod sample;
mod scatter;
mod shader;

use std::io::Write;

use clap::Subcommand;

use crate::failure::Result;

#[derive(Subcommand)]
pub(crate) enum Command {
    Render(Box<render::Render>),
    Sample(Box<sample::Sample>),
    Scatter(Box<scatter::Scatter>),
    Inspect(Box<inspect::Inspect>),
    Shader(shader::Shader),
    Import(import::Import),
    Presets(presets::Presets),
    Functions(functions::Functions),
    Backends(backends::Backends),
    Completions(completions::Completions),
}

impl Command {
    /// `whole` describes the command that this is a part of.
    pub fn run(self, whole: fn() -> clap::Command, out: &mut impl Write) -> Result {
        match self {
            Self::Render(command) => command.run(out),
            Self::Sample(command) => command.run(out),
            Self::Scatter(command) => command.run(out),
            Self::Inspect(command) => command.run(out),
            Self::Shader(command) => command.run(out),
            Self::Import(command) => command.run(out),
            Self::Presets(command) => command.run(out),
            Self::Functions(command) => command.run(out),
            Self::Backends(command) => command.run(out),
            Self::Completions(command) => command.run(whole(), out),
        }
    }
}
