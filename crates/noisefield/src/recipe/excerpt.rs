//! Cuts a recipe down to the lines that some of its stages need.

use hashbrown::HashMap;

use super::lexer::{Token, tokenize};
use super::parser::parse;
use super::syntax::{Action, Expression, Statement, Syntax};
use super::{NamedValue, OUTPUT};
use crate::error::{Result, Span};

/// The statements of `text` that `wanted` reach by name, in order and without comments. `stages`
/// are all that `text` has.
pub(crate) fn excerpt(text: &str, stages: &[NamedValue], wanted: &[Span]) -> Result<String> {
    let (syntax, tokens) = (parse(text)?, tokenize(text).list);
    let stages: HashMap<_, _> = stages.iter().map(|stage| (stage.span.start, stage)).collect();
    let mut lines = Vec::new();
    lines.extend(syntax.version.map(|version| format!("version {version}")));
    lines.extend(syntax.double.then(|| "precision double".to_owned()));
    for index in needed(&syntax, wanted) {
        let span = syntax.spans[index];
        let first = tokens.partition_point(|token| token.span.start < span.start);
        let end = tokens.partition_point(|token| token.span.start < span.end);
        let line = without_comments(text, &tokens[first..end]);
        let stage = stages.get(&span.start);
        lines.push(match (&syntax.statements[index], stage) {
            // What took the name `output` may be left out.
            (Statement::Bare { .. }, Some(stage)) if stage.name != OUTPUT => {
                format!("{} = {line}", stage.name)
            }
            _ => line,
        });
        // As numbers, so that no stage is kept for a range's sake.
        if let Some(NamedValue { name, range: Some([low, high]), .. }) = stage {
            lines.push(format!("{name} in {low}..{high}"));
        }
    }
    Ok(lines.join("\n"))
}

/// The params that `text` declares.
pub(crate) fn param_names(text: &str) -> Result<Vec<&str>> {
    let names = parse(text)?.statements.into_iter().filter_map(|statement| match statement {
        Statement::Param { name, .. } => Some(name.text),
        _ => None,
    });
    Ok(names.collect())
}

/// The statements that start where one of `wanted` does, and all that those name.
fn needed(syntax: &Syntax, wanted: &[Span]) -> Vec<usize> {
    let (mut values, mut defs) = (HashMap::new(), HashMap::new());
    for (index, statement) in syntax.statements.iter().enumerate() {
        match statement {
            Statement::Stage { name, .. } | Statement::Param { name, .. } => {
                values.insert(name.text, index)
            }
            Statement::Def(def) => defs.insert(def.name.text, index),
            Statement::Bare { .. } | Statement::Range { .. } => None,
        };
    }
    let mut is_needed = vec![false; syntax.statements.len()];
    for stage in wanted {
        is_needed[syntax.spans.partition_point(|span| span.start < stage.start)] = true;
    }
    for (index, statement) in syntax.statements.iter().enumerate().rev() {
        if !is_needed[index] {
            continue;
        }
        for step in expressions(statement).flat_map(|steps| &syntax.steps[steps.clone()]) {
            let defined = match step.action {
                Action::Name(text) => values.get(text),
                Action::Call { name, .. } => defs.get(name.text),
                _ => None,
            };
            // Above its definition, a name is the built-in one.
            if let Some(&earlier) = defined.filter(|&&defined| defined < index) {
                is_needed[earlier] = true;
            }
        }
    }
    (0..is_needed.len()).filter(|&index| is_needed[index]).collect()
}

fn expressions<'a>(statement: &'a Statement) -> impl Iterator<Item = &'a Expression> {
    let (value, range) = match statement {
        Statement::Stage { value, .. } | Statement::Bare { value, .. } => (Some(value), None),
        Statement::Param { default, range, .. } => (Some(default), range.as_ref()),
        Statement::Def(def) => (Some(&def.body), None),
        Statement::Range { ends, .. } => (None, Some(ends)),
    };
    value.into_iter().chain(range.into_iter().flatten())
}

/// The text of `tokens`, with their spacing and line breaks.
fn without_comments(text: &str, tokens: &[Token]) -> String {
    let mut line = tokens[0].text.to_owned();
    for pair in tokens.windows(2) {
        let gap = &text[pair[0].span.end as usize..pair[1].span.start as usize];
        // A comment ends with its line, so none follows the gap's last break.
        match gap.rsplit_once(['\n', '\r']) {
            Some((_, indent)) => line.extend(["\n", indent]),
            None => line.push_str(gap),
        }
        line.push_str(pair[1].text);
    }
    line
}
