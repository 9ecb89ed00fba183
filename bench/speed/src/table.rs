//! Results as Markdown.

use report::{Table, three_digits};

use crate::earlier::Bits;
use crate::race::{Results, Row};

/// Every time and ratio, a row a case.
pub fn markdown(results: &Results) -> String {
    let mut times: Vec<_> = results.rows.iter().flat_map(|row| &row.times).collect();
    times.sort_by_key(|time| time.peer);
    let times = distinct(times.iter().map(|time| time.heading));
    let ratios = results.rows.iter().flat_map(|row| &row.ratios);
    let ratios = distinct(ratios.map(|ratio| ratio.heading.as_str()));
    let has_bits = results.rows.iter().any(|row| row.bits.is_some());

    let mut headings = [&["case", "work"], &times[..], &ratios[..]].concat();
    headings.extend(has_bits.then_some("bits"));
    let cells = |row: &Row| {
        let mut cells = vec![row.name.clone(), row.detail.clone()];
        cells.extend(times.iter().map(|&heading| time_cell(row, heading).unwrap_or_default()));
        cells.extend(ratios.iter().map(|&heading| ratio_cell(row, heading).unwrap_or_default()));
        let bits = |bits| if bits == Bits::Same { "same" } else { "**differ**" };
        cells.extend(has_bits.then(|| row.bits.map_or("", bits).to_owned()));
        cells
    };
    let table = table(&headings, 2, results.rows.iter().map(cells));
    format!("Nanoseconds a {}. {}\n\n{table}", results.unit, method(results))
}

/// What a race against an earlier commit found: the cases that are slower, and those with other bits.
pub fn findings(all: &[Results]) -> String {
    let rows = || all.iter().flat_map(|results| &results.rows);
    let slower = rows().filter(|row| row.ratios.iter().any(|ratio| ratio.value < 0.9));
    let slower = slower.map(|row| format!("- {}: {}\n", row.name, multiple(row.ratios[0].value)));
    let changed = rows().filter_map(|row| Some((&row.name, row.bits?)));
    let changed = changed.filter(|&(_, bits)| bits != Bits::Same);
    let changed = changed.map(|(name, bits)| format!("- {name}: {bits}\n"));
    let list = |what: &str, lines: Vec<String>| {
        format!("{what}: {} of {} cases.\n{}", lines.len(), rows().count(), lines.concat())
    };
    [list("Slower than 0.9×", slower.collect()), list("Other bits", changed.collect())].join("\n")
}

pub fn table(
    headings: &[&str],
    text_columns: usize,
    rows: impl Iterator<Item = Vec<String>>,
) -> Table {
    let headings = headings.iter().map(|&heading| heading.to_owned()).collect();
    Table { headings, rows: rows.collect(), text_columns }
}

pub fn method(Results { rows, machine, instruction_sets, .. }: &Results) -> String {
    let rounds = || rows.iter().map(|row| row.rounds);
    let (fewest, most) = (rounds().min().unwrap_or(0), rounds().max().unwrap_or(0));
    let rounds = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
    format!("Medians of {rounds} rounds. {machine}; {instruction_sets}.")
}

fn time_cell(row: &Row, heading: &str) -> Option<String> {
    Some(three_digits(row.times.iter().find(|time| time.heading == heading)?.nanoseconds))
}

pub fn ratio_cell(row: &Row, heading: &str) -> Option<String> {
    row.ratio(heading).map(multiple)
}

pub fn multiple(ratio: f64) -> String {
    if ratio < 10.0 { format!("{ratio:.2}×") } else { format!("{ratio:.1}×") }
}

pub fn distinct<'a>(headings: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = Vec::new();
    for heading in headings {
        if !seen.contains(&heading) {
            seen.push(heading);
        }
    }
    seen
}
