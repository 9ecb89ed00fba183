//! Which cases the command line asks for.

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::case::Case;
use crate::suites::Suite;

/// The cases of `suites` that any of `filters` matches. No suites, or no filters, mean all.
pub fn cases(suites: &[Suite], filters: &[String]) -> Result<Vec<(Suite, Vec<Case>)>> {
    let suites = if suites.is_empty() { Suite::value_variants() } else { suites };
    let mut chosen =
        suites.iter().map(|&suite| Ok((suite, suite.cases()?))).collect::<Result<Vec<_>>>()?;
    if filters.is_empty() {
        return Ok(chosen);
    }
    let names: Vec<_> =
        chosen.iter().flat_map(|(_, cases)| cases).map(|case| case.name.clone()).collect();
    let mut wanted = Vec::new();
    for filter in filters {
        let found = matching(&names, filter);
        ensure!(
            !found.is_empty(),
            "no case's name has the words {filter:?}; --list shows them all"
        );
        wanted.extend(found);
    }
    chosen.retain_mut(|(_, cases)| {
        cases.retain(|case| wanted.contains(&&case.name));
        !cases.is_empty()
    });
    Ok(chosen)
}

/// The name that equals `filter`, or else all that contain each of its words.
fn matching<'a>(names: &'a [String], filter: &str) -> Vec<&'a String> {
    if let Some(name) = names.iter().find(|&name| name == filter) {
        return vec![name];
    }
    let words = filter.to_lowercase();
    let has_words = |name: &str| words.split_whitespace().all(|word| name.contains(word));
    names.iter().filter(|name| has_words(&name.to_lowercase())).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_whole_name_comes_before_its_words() {
        let names = ["gabor 2D tiled", "gabor 2D tiled gradient", "gabor 3D warped gradient"];
        let names = names.map(String::from);
        assert_eq!(matching(&names, "gabor 2D tiled"), [&names[0]]);
        assert_eq!(matching(&names, "gradient gabor"), [&names[1], &names[2]]);
        assert_eq!(matching(&names, "3d"), [&names[2]]);
    }

    /// An earlier commit's process is told only a case's name.
    #[test]
    fn names_are_unique() {
        let mut seen = HashSet::new();
        for case in cases(&[], &[]).unwrap().into_iter().flat_map(|(_, cases)| cases) {
            assert!(seen.insert(case.name.clone()), "{}", case.name);
        }
    }
}
