//! Times noisefield beside its peers, or beside an earlier commit.
//!
//! `suites` lists the cases and `choose` picks among them. `ours` turns them into calls of
//! noisefield, `race` times them, and `table`, `chart` and `docs` show the times.

mod case;
mod chart;
mod choose;
mod docs;
mod earlier;
mod ours;
mod race;
mod ratio;
mod recipes;
mod suites;
mod table;

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};
use noisefield::Backend;
use report::machine;
use work::Peers;

use crate::case::Case;
use crate::earlier::Earlier;
use crate::ours::Library;
use crate::race::{Opponents, Results, Rounds};
use crate::suites::Suite;

/// Times noisefield beside other noise libraries or an earlier commit, in interleaved rounds.
///
/// `bench/run quality` measures the noises' statistics instead, and `--build-only` stops after the build.
#[derive(Parser)]
#[command(bin_name = "bench/run")]
struct Options {
    /// A suite (recipes, sources, peers, sweep, costs, scaling, small), or else as --case [default: all]
    filter: Vec<String>,
    /// Runs the case of exactly this name, or else all whose names contain its words; may be repeated
    #[arg(long, short)]
    case: Vec<String>,
    /// Races this commit in place of the peers, and compares the bits
    #[arg(long, value_name = "COMMIT")]
    against: Option<String>,
    /// Each time is the median of this many rounds [default: 3 to 15, fewer for slow cases]
    #[arg(long, short)]
    rounds: Option<NonZeroUsize>,
    /// Holds every library to this instruction set
    #[arg(long, default_value = "native")]
    isa: Isa,
    /// Leaves the peers out, for tuning and profiling
    #[arg(long)]
    ours_only: bool,
    /// Prints the cases' names, and runs none
    #[arg(long)]
    list: bool,
    /// Prints JSON in place of tables
    #[arg(long)]
    json: bool,
    /// Also writes the tables into docs/speed.md and the README, and draws the chart
    #[arg(long, conflicts_with_all = ["case", "ours_only", "against"])]
    write_docs: bool,
    /// Takes the earlier commit's side of a race
    #[arg(long, hide = true)]
    serve: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Isa {
    Native,
    Avx2,
}

impl Options {
    fn cases(&self) -> Result<Vec<(Suite, Vec<Case>)>> {
        let (mut suites, mut filters) = (Vec::new(), self.case.clone());
        for filter in &self.filter {
            match Suite::from_str(filter, true) {
                Ok(suite) => suites.push(suite),
                Err(_) => filters.push(filter.clone()),
            }
        }
        ensure!(
            !self.write_docs || filters.is_empty(),
            "--write-docs takes whole suites, and {:?} is none",
            filters.join(" ")
        );
        choose::cases(&suites, &filters)
    }

    /// A suite's cases share its time, and none takes over a tenth.
    fn rounds(&self, cases: usize) -> Rounds {
        let time = Duration::from_secs(if self.write_docs { 75 } else { 25 });
        let share = Rounds::Within(time / cases.max(10) as u32);
        self.rounds.map_or(share, |rounds| Rounds::Exactly(rounds.get()))
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    let library = Library::new(match options.isa {
        Isa::Native => Backend::best(),
        Isa::Avx2 => Backend::Avx2,
    })?;
    // Both come before the pinning, which their pools' threads would inherit.
    let suites = options.cases()?;
    let isa = name_of(options.isa);
    let earlier =
        options.against.as_ref().map(|commit| Earlier::start(commit, &isa)).transpose()?;
    pin_to_one_core();

    if options.list {
        suites.iter().flat_map(|(_, cases)| cases).for_each(|case| println!("{}", case.name));
        return Ok(());
    }
    if options.serve {
        return earlier::serve(suites.into_iter().flat_map(|(_, cases)| cases), library);
    }
    let opponents = match earlier {
        Some(earlier) => Opponents::Earlier(earlier),
        None if options.ours_only => Opponents::None,
        None => Opponents::Peers(Peers::start(&isa)?),
    };
    run(&options, suites, library, opponents)
}

fn run(
    options: &Options,
    suites: Vec<(Suite, Vec<Case>)>,
    library: Library,
    mut opponents: Opponents,
) -> Result<()> {
    let mut all_results = Vec::new();
    let mut failures = 0;
    for (suite, cases) in suites {
        let mut instruction_sets = format!("noisefield on {}", library.backend);
        if let Opponents::Peers(peers) = &mut opponents
            && cases.iter().any(|case| case.rivals.is_some())
        {
            instruction_sets = format!("{instruction_sets}, {}", peers.instruction_sets()?);
        }
        let rounds = options.rounds(cases.len());
        let mut rows = Vec::new();
        for case in cases {
            let name = case.name.clone();
            match race::run(case, library, &mut opponents, rounds) {
                Ok(row) => rows.push(row),
                Err(error) => {
                    eprintln!("{name}: {error:#}");
                    failures += 1;
                }
            }
        }
        let unit = suite.unit();
        let results =
            Results { suite: name_of(suite), machine: machine(), instruction_sets, unit, rows };
        if !options.json {
            println!("## {}\n\n{}", results.suite, table::markdown(&results));
        }
        if options.write_docs && failures == 0 {
            docs::write(suite, &results)?;
        }
        all_results.push(results);
    }
    if options.json {
        println!("{}", serde_json::to_string_pretty(&all_results)?);
    } else if let Some(commit) = &options.against {
        print!("## against {commit:.7}\n\n{}", table::findings(&all_results));
    }
    ensure!(failures == 0, "{failures} of the cases could not run");
    Ok(())
}

/// The peers' process inherits this, and an earlier commit's does the same, so all run on one core.
fn pin_to_one_core() {
    let last = core_affinity::get_core_ids().and_then(|cores| cores.last().copied());
    if !last.is_some_and(core_affinity::set_for_current) {
        eprintln!("warning: cannot pin to one core, so the times may vary more");
    }
}

fn name_of(value: impl ValueEnum) -> String {
    value.to_possible_value().expect("no variant is hidden").get_name().to_owned()
}
