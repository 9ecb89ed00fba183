//! The TextMate grammar in `editors/`: the rules of `grammar.json`, with the catalog's functions.

use noisefield::{Function, functions};

pub const PATH: &str = "editors/noise.tmLanguage.json";

const NOTICE: &str = "Made by `cargo run -p xtask -- text`, from crates/xtask/src/grammar.json.";

/// What the rules abbreviate, as regular expressions in JSON.
const NAME: &str = r"[\\p{L}_][\\p{L}\\d_]*";
const START: &str = r"(?:^|(?<=[;{]))\\s*";

pub fn text() -> String {
    let groups = functions().chunk_by(|a, b| a.group == b.group);
    include_str!("grammar.json")
        .replace("\r\n", "\n")
        .replace("NOTICE", NOTICE)
        .replace("NAME", NAME)
        .replace("START", START)
        .replace("FUNCTIONS", &Vec::from_iter(groups.map(rule)).join(",\n"))
}

fn rule(group: &[Function]) -> String {
    let names = Vec::from_iter(group.iter().map(|function| function.name)).join("|");
    let kind = format!("{:?}", group[0].group).to_lowercase();
    format!(
        r#"        {{ "match": "(?:{names})(?=\\s*\\()", "name": "support.function.{kind}.noise" }}"#
    )
}
