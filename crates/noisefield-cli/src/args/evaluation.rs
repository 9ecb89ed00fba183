use clap::{Args, value_parser};
use noisefield::Backend;
use noisefield_bake::{Cpu, Device, Runner};

use crate::failure::{Failure, Result};

#[derive(Args)]
#[command(next_help_heading = "Evaluation")]
pub(crate) struct EvaluationArgs {
    /// The number of threads; results do not depend on it [default: all]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024), allow_hyphen_values = true)]
    threads: Option<u16>,

    /// `auto` for the best CPU back end, or one that `noisefield backends` lists
    #[arg(long, value_name = "NAME", default_value = "auto")]
    backend: String,
}

impl EvaluationArgs {
    pub fn runner(&self) -> Result<Runner> {
        let device: Box<dyn Device> = if self.names("gpu") {
            Box::new(crate::gpu::open()?)
        } else {
            Box::new(Cpu(self.cpu_backend()?))
        };
        Ok(Runner { device, threads: self.threads(), ..Runner::default() })
    }

    pub fn threads(&self) -> usize {
        self.threads.map_or_else(|| Runner::default().threads, usize::from)
    }

    /// The CPU back end that was named, or else the best one.
    pub fn cpu_backend(&self) -> Result<Backend> {
        if self.names("auto") || self.names("gpu") {
            return Ok(Backend::best());
        }
        Backend::available().find(|backend| self.names(backend.name())).ok_or_else(|| {
            let names: Vec<_> = Backend::available().map(Backend::name).collect();
            Failure::invalid(format!(
                "--backend: this computer has no back end `{}`; it has auto, {}, and perhaps gpu",
                self.backend,
                names.join(", ")
            ))
        })
    }

    fn names(&self, backend: &str) -> bool {
        self.backend.eq_ignore_ascii_case(backend)
    }
}
