//! The tables and the chart of docs/speed.md, and the README's excerpts of them.

use anyhow::{Context, Result};
use report::{three_digits, write_section};
use work::Peer;

use crate::chart;
use crate::race::{Results, Row};
use crate::ratio::{LEAD, fastest_peer};
use crate::suites::Suite;
use crate::table::{self, distinct, method, multiple, ratio_cell, table};

const PAGE: &str = "speed.md";
const README: &str = "../README.md";

/// The README's rows: a case's name, and its words there.
type Excerpt = &'static [(&'static str, &'static str)];

const README_RECIPES: Excerpt = &[
    ("preset terrain", "the preset `terrain`, coloured and lit"),
    ("preset terrain, height", "its height alone"),
    ("world.noise", "a world of five biomes, coloured and lit"),
    ("voxel.noise", "a chunk of voxels, with caves and ores"),
];

const README_PEERS: Excerpt = &[
    ("perlin 2D grid, 6 octaves", "Perlin 2D grid, 6 octaves"),
    ("simplex 2D grid, 6 octaves", "simplex 2D grid, 6 octaves"),
    ("cellular 3D grid", "cellular 3D grid"),
    ("perlin 3D chunks, 4 octaves", "32³ chunks of Perlin, 4 octaves"),
    ("height in a volume", "a 2D height inside a 3D volume"),
    ("slice of 4D noise", "a slice of 4D simplex"),
    ("warped terrain with a mask", "warped terrain"),
    ("perlin 2D points", "scattered Perlin points"),
];

pub fn write(suite: Suite, results: &Results) -> Result<()> {
    let section = |text: String| write_section(PAGE, &results.suite, &text);
    match suite {
        Suite::Recipes => {
            let named = results.rows.iter().map(|row| (row.name.as_str(), row));
            section(recipes(results, named))?;
            let rows = excerpt(results, README_RECIPES)?;
            write_section(README, &results.suite, &recipes(results, rows.into_iter()))
        }
        Suite::Sources => section(sources(results)),
        Suite::Peers => {
            section(table::markdown(results))?;
            write_section(PAGE, "losses", &losses(results))?;
            write_section(README, &results.suite, &leads(excerpt(results, README_PEERS)?))?;
            std::fs::write(report::docs_path("speed.svg"), chart::svg(results))
                .context("cannot write docs/speed.svg")
        }
        Suite::Sweep => section(sweep(results)),
        Suite::Costs | Suite::Scaling | Suite::Small => section(table::markdown(results)),
    }
}

fn excerpt(results: &Results, excerpt: Excerpt) -> Result<Vec<(&str, &Row)>> {
    let find = |&(name, words): &(&str, &'static str)| {
        let row = results.rows.iter().find(|row| row.name == name);
        Ok((words, row.with_context(|| format!("the README's case {name:?} did not run"))?))
    };
    excerpt.iter().map(find).collect()
}

fn recipes<'a>(results: &Results, rows: impl Iterator<Item = (&'a str, &'a Row)>) -> String {
    let cells = |(name, row): (&str, &Row)| {
        let milliseconds = row.nanoseconds() * row.samples as f64 / 1e6;
        let time = format!("{} ms", three_digits(milliseconds));
        vec![name.to_owned(), row.detail.clone(), time, in_words(1e9 / row.nanoseconds())]
    };
    let table = table(&["recipe", "work", "time", "samples a second"], 2, rows.map(cells));
    format!("{}\n\n{table}", method(results))
}

fn in_words(count: f64) -> String {
    let (unit, word) = [(1e9, "billion"), (1e6, "million")]
        .into_iter()
        .find(|&(unit, _)| count >= unit)
        .unwrap_or((1e3, "thousand"));
    format!("{} {word}", three_digits(count / unit))
}

fn leads(rows: Vec<(&str, &Row)>) -> String {
    let fastnoise2 = Peer::FastNoise2.name();
    let cells = |(name, row): (&str, &Row)| {
        let over_fastnoise2 = ratio_cell(row, &format!("vs {fastnoise2}"));
        let has_several_peers = row.times.len() > 2;
        let lead = ratio_cell(row, LEAD).filter(|_| has_several_peers);
        vec![name.to_owned(), over_fastnoise2.unwrap_or_default(), lead.unwrap_or_default()]
    };
    table(&["case", fastnoise2, "fastest peer"], 1, rows.into_iter().map(cells)).to_string()
}

/// The cases in which a peer is faster, worst first.
fn losses(results: &Results) -> String {
    let rows = results.rows.iter();
    let leads = rows.filter_map(|row| Some((row, fastest_peer(&row.times)?, row.ratio(LEAD)?)));
    let mut lost: Vec<_> = leads.filter(|&(.., lead)| lead < 1.0).collect();
    lost.sort_by(|a, b| a.2.total_cmp(&b.2));
    let rows = lost
        .into_iter()
        .map(|(row, peer, lead)| vec![row.name.clone(), peer.heading.to_owned(), multiple(lead)]);
    table(&["case", "fastest peer", "our speed"], 2, rows).to_string()
}

/// A row for each source, and a column for each way of using it.
fn sources(results: &Results) -> String {
    let time = |row: &Row| three_digits(row.nanoseconds());
    let table = matrix(results, "source", |source, usage| (source, usage), time);
    format!("Nanoseconds a sample. {}\n\n{table}", method(results))
}

/// The ratios alone, with a row for each grid and a column for each source.
fn sweep(results: &Results) -> String {
    let ratios = |row: &Row| {
        let each = row.ratios.iter().map(|ratio| match ratio.value {
            value if value < 0.95 => format!("**{value:.1}**"),
            value => format!("{value:.1}"),
        });
        each.collect::<Vec<_>>().join(" / ")
    };
    let table = matrix(results, "grid", |source, grid| (grid, source), ratios);
    format!("{}\n\n{table}", method(results))
}

/// Splits each name after its dimension, as in "perlin 2D" and "at 8". `place` orders the halves as
/// row and column.
fn matrix(
    results: &Results,
    corner: &str,
    place: for<'a> fn(&'a str, &'a str) -> (&'a str, &'a str),
    cell: impl Fn(&Row) -> String,
) -> String {
    let placed: Vec<_> = (results.rows.iter())
        .filter_map(|row| {
            let (source, rest) = row.name.split_at(row.name.find("D ")? + 1);
            Some((place(source, rest.trim_start()), row))
        })
        .collect();
    let labels = distinct(placed.iter().map(|((label, _), _)| *label));
    let columns = distinct(placed.iter().map(|((_, column), _)| *column));
    let line = |label: &str| {
        let cells = columns.iter().map(|&column| {
            let found = placed.iter().find(|(place, _)| *place == (label, column));
            found.map(|(_, row)| cell(row)).unwrap_or_default()
        });
        std::iter::once(label.to_owned()).chain(cells).collect()
    };
    table(&[&[corner], &columns[..]].concat(), 1, labels.into_iter().map(line)).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_readme_quotes_cases_that_exist() {
        for (suite, excerpt) in [(Suite::Recipes, README_RECIPES), (Suite::Peers, README_PEERS)] {
            let cases = suite.cases().unwrap();
            for (name, _) in excerpt {
                assert!(cases.iter().any(|case| case.name == *name), "{name}");
            }
        }
    }

    #[test]
    fn rates_read_as_words() {
        let words = [12_658.0, 1_562_500.0, 4e9].map(in_words);
        assert_eq!(words, ["12.7 thousand", "1.56 million", "4.00 billion"]);
    }
}
