//! Which of the catalog's functions, options and words some recipes leave out.

use std::collections::BTreeSet;

use noisefield::functions;

use super::sources::other_choices;

/// Each is `name`, `name(option=)` or `name(option=choice)`, where the choice is not the default.
pub fn left_out<'a>(recipes: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let used: BTreeSet<_> = recipes.into_iter().flat_map(uses).collect();
    let mut wanted = Vec::new();
    for function in functions() {
        wanted.push(function.name.to_owned());
        for option in function.options {
            let choices = other_choices(option).into_iter().chain([String::new()]);
            wanted.extend(
                choices.map(|choice| format!("{}({}={choice})", function.name, option.name)),
            );
        }
    }
    wanted.retain(|each| !used.contains(each));
    wanted
}

/// Names, quoted words and single symbols, without comments.
pub fn tokens(recipe: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), recipe.trim_start());
    while let Some(first) = rest.chars().next() {
        let until =
            |ends: &dyn Fn(char) -> bool| rest[1..].find(ends).map_or(rest.len(), |at| at + 1);
        let is_pair =
            ["**", "<=", ">=", "==", "!=", ".."].iter().any(|pair| rest.starts_with(pair));
        let length = match first {
            '#' => until(&|c| c == '\n'),
            '"' | '\'' => until(&|c| c == first) + 1,
            _ if is_pair => 2,
            _ if first.is_ascii_alphanumeric() => until(&|c| !c.is_alphanumeric() && c != '_'),
            _ => first.len_utf8(),
        };
        tokens.extend((first != '#').then_some(&rest[..length]));
        rest = rest[length..].trim_start();
    }
    tokens
}

fn uses(recipe: &str) -> Vec<String> {
    let (tokens, mut calls, mut used) = (tokens(recipe), Vec::new(), Vec::new());
    for (index, &token) in tokens.iter().enumerate() {
        let before = tokens[index.saturating_sub(1)];
        match (token, calls.last()) {
            ("pi", _) => used.push(token.to_owned()),
            ("(", _) => {
                calls.push(before);
                used.push(before.to_owned());
            }
            (")", _) => _ = calls.pop(),
            ("=", Some(call)) => used
                .extend(["", tokens[index + 1]].map(|choice| format!("{call}({before}={choice})"))),
            _ => {}
        }
    }
    used
}
