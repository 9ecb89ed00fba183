//! Markdown tables, and their places in the docs.

use std::fmt::{self, Display};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// A Markdown table, padded so that it also reads well in a terminal.
pub struct Table {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// How many of the first columns hold words; the rest are set to the right.
    pub text_columns: usize,
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines = || std::iter::once(&self.headings).chain(&self.rows);
        let widths: Vec<_> = (0..self.headings.len())
            .map(|column| lines().map(|line| line[column].chars().count()).fold(3, usize::max))
            .collect();
        for (number, line) in lines().enumerate() {
            for (column, (cell, &width)) in line.iter().zip(&widths).enumerate() {
                if column < self.text_columns {
                    write!(f, "| {cell:<width$} ")?;
                } else {
                    write!(f, "| {cell:>width$} ")?;
                }
            }
            writeln!(f, "|")?;
            if number == 0 {
                for (column, &width) in widths.iter().enumerate() {
                    write!(f, "| {:->width$} ", if column < self.text_columns { "" } else { ":" })?;
                }
                writeln!(f, "|")?;
            }
        }
        Ok(())
    }
}

/// The processor, for a table's caption.
pub fn machine() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let processor = system.cpus().first().map_or("unknown processor", |cpu| cpu.brand().trim());
    format!("{processor}, {} logical cores", system.cpus().len())
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

/// Three significant digits, or all of a whole part that has more.
pub fn three_digits(value: f64) -> String {
    let decimals = (2.0 - value.abs().log10().floor()).clamp(0.0, 4.0) as usize;
    format!("{value:.decimals$}")
}

/// Where `name` lies in the project's docs, from its root, where `bench/run` starts each program.
pub fn docs_path(name: &str) -> PathBuf {
    Path::new("docs").join(name)
}

/// Puts `text` between `<!-- begin MARKER -->` and `<!-- end MARKER -->` in a page of the docs.
pub fn write_section(page: &str, marker: &str, text: &str) -> Result<()> {
    let path = docs_path(page);
    let old = fs::read_to_string(&path).with_context(|| format!("cannot read docs/{page}"))?;
    let new = with_section(&old, marker, text).with_context(|| {
        format!("docs/{page} lacks <!-- begin {marker} --> followed by <!-- end {marker} -->")
    })?;
    fs::write(&path, new).with_context(|| format!("cannot write docs/{page}"))
}

fn with_section(page: &str, marker: &str, text: &str) -> Option<String> {
    let (begin, end) = (format!("<!-- begin {marker} -->"), format!("<!-- end {marker} -->"));
    let (before, rest) = page.split_once(&begin)?;
    let (_, after) = rest.split_once(&end)?;
    Some(format!("{before}{begin}\n\n{}\n\n{end}{after}", text.trim_end()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_named_section_changes() {
        let page = "<!-- begin a-b -->1<!-- end a-b --> prose <!-- begin a -->2<!-- end a --> more";
        let expected = "<!-- begin a-b -->1<!-- end a-b --> prose <!-- begin a -->\n\n3\n\n<!-- end a --> more";
        assert_eq!(with_section(page, "a", "3\n").as_deref(), Some(expected));
        assert_eq!(with_section(page, "c", "3"), None);
    }
}
