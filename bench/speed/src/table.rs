//! A suite's results as Markdown.

use report::{Table, three_digits};

use crate::goal::Verdict;
use crate::race::{Results, Row};

pub fn markdown(results: &Results) -> String {
    let mut times: Vec<_> = results.rows.iter().flat_map(|row| &row.times).collect();
    times.sort_by_key(|time| time.peer);
    let times = distinct(times.iter().map(|time| time.heading));
    let outcomes = || results.rows.iter().flat_map(|row| &row.outcomes);
    let ratios = distinct(outcomes().filter_map(|outcome| outcome.heading.as_deref()));
    let judged = outcomes().any(|outcome| outcome.verdict.is_some());

    let mut headings = [&["case", "work"], &times[..], &ratios[..]].concat();
    if judged {
        headings.extend(["target", "result"]);
    }
    let cells = |row: &Row| {
        let mut cells = vec![row.name.clone(), row.detail.clone()];
        cells.extend(times.iter().map(|&heading| time_cell(row, heading).unwrap_or_default()));
        cells.extend(ratios.iter().map(|&heading| ratio_cell(row, heading).unwrap_or_default()));
        if judged {
            let targets: Vec<_> =
                row.outcomes.iter().filter_map(|outcome| outcome.target.as_deref()).collect();
            let worst = row.outcomes.iter().filter_map(|outcome| outcome.verdict).max();
            cells.extend([
                targets.join(", "),
                worst.map_or("", |verdict| verdict.words()).to_owned(),
            ]);
        }
        cells
    };
    let table = Table {
        headings: headings.into_iter().map(String::from).collect(),
        rows: results.rows.iter().map(cells).collect(),
        text_columns: 2,
    };
    format!("Nanoseconds a {}, {}\n\n{table}", results.unit, method(results))
}

/// The sweep's ratios alone, with a column for each noise and a row for each grid.
pub fn matrix(results: &Results) -> String {
    let halves = || results.rows.iter().filter_map(|row| row.name.split_once("D "));
    let (noises, grids) =
        (distinct(halves().map(|pair| pair.0)), distinct(halves().map(|pair| pair.1)));
    let ratios = |row: &Row| {
        let each = row.outcomes.iter().map(|outcome| match outcome.verdict {
            Some(Verdict::Missed) => format!("**{:.1}**", outcome.value),
            _ => format!("{:.1}", outcome.value),
        });
        each.collect::<Vec<_>>().join(" / ")
    };
    let line = |grid: &str| {
        let cells = noises.iter().map(|noise| {
            let name = format!("{noise}D {grid}");
            results.rows.iter().find(|row| row.name == name).map(ratios).unwrap_or_default()
        });
        std::iter::once(grid.to_owned()).chain(cells).collect()
    };
    let headings = noises.iter().map(|noise| format!("{noise}D"));
    let table = Table {
        headings: std::iter::once("grid".to_owned()).chain(headings).collect(),
        rows: grids.into_iter().map(line).collect(),
        text_columns: 1,
    };
    format!("Ratios of the {}\n\n{table}", method(results))
}

fn method(Results { rounds, machine, instruction_sets, .. }: &Results) -> String {
    format!("median of {rounds} rounds. {machine}; {instruction_sets}.")
}

fn time_cell(row: &Row, heading: &str) -> Option<String> {
    Some(three_digits(row.times.iter().find(|time| time.heading == heading)?.nanoseconds))
}

pub fn ratio_cell(row: &Row, heading: &str) -> Option<String> {
    let ratio =
        row.outcomes.iter().find(|outcome| outcome.heading.as_deref() == Some(heading))?.value;
    Some(if ratio < 10.0 { format!("{ratio:.2}×") } else { format!("{ratio:.1}×") })
}

fn distinct<'a>(headings: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = Vec::new();
    for heading in headings {
        if !seen.contains(&heading) {
            seen.push(heading);
        }
    }
    seen
}
