//! Measures the statistics of noisefield's sources beside its peers'.
//!
//! `spread`, `direction` and `pulse` each hold one measurement; `sampler` gives them values from any library.

mod direction;
mod noises;
mod pulse;
mod sampler;
mod spread;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use report::Table;
use work::Peers;

use crate::direction::Spectrum;
use crate::noises::{Noise, Topic};
use crate::sampler::{PEERS, Sampler};

/// Measures the range, spread and evenness of every source. No result depends on the machine's speed.
#[derive(Parser)]
#[command(bin_name = "bench/run quality")]
struct Options {
    /// The tables to make [default: all]
    tables: Vec<Topic>,
    /// Only the noises whose names contain this, such as "simplex 3D"
    #[arg(long, short, default_value = "")]
    case: String,
    /// Millions of samples behind each range, mean and standard deviation
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    millions: u32,
    /// Leaves the peers out
    #[arg(long)]
    ours_only: bool,
    /// Also writes the tables into docs/quality.md
    #[arg(long, conflicts_with_all = ["case", "millions", "ours_only"])]
    write_docs: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let mut peers = (!options.ours_only).then(|| Peers::start("native")).transpose()?;
    let topics = if options.tables.is_empty() { Topic::value_variants() } else { &options.tables };
    for &topic in topics {
        let mut noises = noises::of(topic);
        noises.retain(|noise| noise.name().contains(&options.case));
        if noises.is_empty() {
            continue;
        }
        let table = match topic {
            Topic::Pulse => pulse_table(&noises, &mut peers)?,
            _ => source_table(&noises, options.millions, &mut peers)?,
        };
        let name = topic.to_possible_value().expect("no variant is hidden");
        println!("## {}\n\n{table}", name.get_name());
        if options.write_docs {
            report::write_section("quality.md", name.get_name(), &table.to_string())?;
        }
    }
    Ok(())
}

fn source_table(noises: &[Noise], millions: u32, peers: &mut Option<Peers>) -> Result<Table> {
    let mut rows = Vec::new();
    for noise in noises {
        let mut sampler = Sampler::new(noise, peers.as_mut())?;
        let (low, high) = spread::proven_range(&sampler.field);
        let spread = spread::measure(&sampler.field, noise.dimensions, millions)?;
        let mut row = vec![
            noise.name(),
            format!("{low:.2} to {high:.2}"),
            format!("{:.3} to {:.3}", spread.least, spread.most),
            format!("{:.3}", (spread.mean() * 1e3).round() / 1e3 + 0.0),
            format!("{:.3}", spread.deviation()),
        ];
        if noise.dimensions > 1 {
            let batches =
                (0..direction::BATCHES).map(|batch| direction::tiles(noise.dimensions, batch));
            row.extend(sampler.summarise(batches, Spectrum::of, |spectra| {
                direction::variation(spectra).to_string()
            })?);
        }
        rows.push(row);
    }
    Ok(table(&["source", "proven range", "extremes", "mean", "std", "by angle"], rows))
}

fn pulse_table(noises: &[Noise], peers: &mut Option<Peers>) -> Result<Table> {
    let mut rows = Vec::new();
    for noise in noises {
        let mut sampler = Sampler::new(noise, peers.as_mut())?;
        for (axis, input) in
            [(2, 'z'), (3, 't')].into_iter().filter(|&(axis, _)| axis < noise.dimensions)
        {
            let slices = pulse::slices(noise.dimensions, axis);
            let swings = sampler.summarise(slices, pulse::contrast, |contrasts| {
                format!("{:.1}%", 100.0 * pulse::swing(contrasts))
            })?;
            rows.push([vec![format!("{} along {input}", noise.name())], swings].concat());
        }
    }
    Ok(table(&["slice", "noisefield"], rows))
}

/// Adds a column for each peer that has a figure.
fn table(first_headings: &[&str], mut rows: Vec<Vec<String>>) -> Table {
    let mut headings: Vec<_> = first_headings
        .iter()
        .copied()
        .chain(PEERS.map(|(name, _)| name))
        .map(String::from)
        .collect();
    for row in &mut rows {
        row.resize(headings.len(), String::new());
    }
    for column in (first_headings.len()..headings.len()).rev() {
        if rows.iter().all(|row| row[column].is_empty()) {
            for line in rows.iter_mut().chain([&mut headings]) {
                line.remove(column);
            }
        }
    }
    Table { headings, rows, text_columns: 1 }
}
