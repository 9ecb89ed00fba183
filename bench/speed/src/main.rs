//! Times noisefield beside its peers.
//!
//! `suites` lists the cases, `ours` turns them into calls of noisefield, `race` times them, and
//! `goal`, `table` and `chart` judge and show the times.

mod case;
mod chart;
mod goal;
mod ours;
mod race;
mod recipes;
mod suites;
mod table;

use std::num::NonZeroUsize;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use noisefield::Backend;
use sysinfo::{CpuRefreshKind, RefreshKind, System};
use work::Peers;

use crate::case::Case;
use crate::ours::Library;
use crate::race::Results;
use crate::suites::Suite;

/// Times noisefield beside other noise libraries, in interleaved rounds.
///
/// `bench/run quality` measures the noises' statistics instead, and `--build-only` stops after the build.
#[derive(Parser)]
#[command(bin_name = "bench/run")]
struct Options {
    /// The suites to run [default: all]
    suites: Vec<Suite>,
    /// Runs the case of exactly this name, or else all whose names contain it; may be repeated
    #[arg(long, short)]
    case: Vec<String>,
    /// Each time is the median of this many rounds
    #[arg(long, short, default_value = "15")]
    rounds: NonZeroUsize,
    /// Holds every library to this instruction set
    #[arg(long, default_value = "native")]
    isa: Isa,
    /// Leaves the peers out, for tuning and profiling
    #[arg(long)]
    ours_only: bool,
    /// Prints JSON in place of tables
    #[arg(long)]
    json: bool,
    /// Also writes the tables into docs/, and draws the chart
    #[arg(long, conflicts_with_all = ["case", "ours_only"])]
    write_docs: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Isa {
    Native,
    Avx2,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let library = Library::new(match options.isa {
        Isa::Native => Backend::best(),
        Isa::Avx2 => Backend::Avx2,
    })?;
    // Listed before the pinning, which the threads of their pools would inherit.
    let suites = chosen_cases(&options)?;
    pin_to_one_core();

    let mut peers =
        (!options.ours_only).then(|| Peers::start(&name_of(options.isa))).transpose()?;
    let mut instruction_sets = format!("noisefield on {}", library.backend);
    if let Some(peers) = &mut peers {
        instruction_sets = format!("{instruction_sets}, {}", peers.instruction_sets()?);
    }

    let mut all_results = Vec::new();
    let mut failures = 0;
    for (suite, cases) in suites {
        let mut rows = Vec::new();
        for case in cases {
            let name = case.name.clone();
            match race::run(case, library, peers.as_mut(), options.rounds.get()) {
                Ok(row) => rows.push(row),
                Err(error) => {
                    eprintln!("{name}: {error:#}");
                    failures += 1;
                }
            }
        }
        let results = Results {
            suite: name_of(suite),
            machine: machine(),
            instruction_sets: instruction_sets.clone(),
            rounds: options.rounds.get(),
            unit: suite.unit(),
            rows,
        };
        if !options.json {
            println!("## {}\n\n{}", results.suite, table::markdown(&results));
        }
        if options.write_docs && failures == 0 {
            write_docs(suite, library.backend, &results)?;
        }
        all_results.push(results);
    }
    if options.json {
        println!("{}", serde_json::to_string_pretty(&all_results)?);
    }
    ensure!(failures == 0, "{failures} of the cases could not run");
    Ok(())
}

fn chosen_cases(options: &Options) -> Result<Vec<(Suite, Vec<Case>)>> {
    let suites = if options.suites.is_empty() { Suite::value_variants() } else { &options.suites };
    let mut chosen =
        suites.iter().map(|&suite| Ok((suite, suite.cases()?))).collect::<Result<Vec<_>>>()?;
    if options.case.is_empty() {
        return Ok(chosen);
    }
    let names: Vec<_> =
        chosen.iter().flat_map(|(_, cases)| cases).map(|case| case.name.clone()).collect();
    let mut wanted = Vec::new();
    for text in &options.case {
        let exact = names.contains(text);
        let before = wanted.len();
        wanted.extend(names.iter().filter(
            |&name| {
                if exact { name == text } else { name.contains(text) }
            },
        ));
        ensure!(
            wanted.len() > before,
            "no case's name contains {text:?}; the names are:\n  {}",
            names.join("\n  ")
        );
    }
    chosen.retain_mut(|(_, cases)| {
        cases.retain(|case| wanted.contains(&&case.name));
        !cases.is_empty()
    });
    Ok(chosen)
}

/// The peers' process inherits this, so every library runs on the same core.
fn pin_to_one_core() {
    let last = core_affinity::get_core_ids().and_then(|cores| cores.last().copied());
    if !last.is_some_and(core_affinity::set_for_current) {
        eprintln!("warning: cannot pin to one core, so the times may vary more");
    }
}

fn machine() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let processor = system.cpus().first().map_or("unknown processor", |cpu| cpu.brand().trim());
    format!("{processor}, {} logical cores", system.cpus().len())
}

/// AVX-512 has a page of its own.
fn write_docs(suite: Suite, backend: Backend, results: &Results) -> Result<()> {
    let page = if backend == Backend::Avx512 { "speed-avx512" } else { "speed" };
    let text =
        if suite == Suite::Sweep { table::matrix(results) } else { table::markdown(results) };
    report::write_section(&format!("{page}.md"), &results.suite, &text)?;
    if suite == Suite::Peers {
        let name = format!("{page}.svg");
        std::fs::write(report::docs_path(&name), chart::svg(results))
            .with_context(|| format!("cannot write docs/{name}"))?;
    }
    Ok(())
}

fn name_of(value: impl ValueEnum) -> String {
    value.to_possible_value().expect("no variant is hidden").get_name().to_owned()
}
