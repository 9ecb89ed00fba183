//! Cuts a recipe down to the lines that some of its stages need.

use hashbrown::{HashMap, HashSet};

use super::lexer::{Kind, tokenize};
use super::names::Names;
use super::parser::parse;
use super::syntax::{Action, Expression, MAIN, Statement};
use super::{NamedValue, OUTPUT};
use crate::catalog::{self, Name};
use crate::error::{Result, Span};

/// New names, by where the old ones are written.
type Renames = HashMap<u32, String>;

/// The statements of `text` that `wanted` reach by name, in order and without comments. `stages`
/// are all that `text` has. What comes from imports is put first, and no path is left.
pub(crate) fn excerpt(text: &str, stages: &[NamedValue], wanted: &[Span]) -> Result<String> {
    let syntax = parse(text)?;
    let names = Names::new(&syntax);
    let stages: HashMap<_, _> = stages.iter().map(|stage| (stage.span.start, stage)).collect();
    let needed = needed(&names, wanted);
    let renames = renames(text, &names, &needed);
    let (own, imported): (Vec<_>, Vec<_>) =
        needed.into_iter().partition(|&index| syntax.homes[index] == MAIN);
    let mut lines = Vec::new();
    lines.extend(syntax.version.map(|version| format!("version {version}")));
    lines.extend(syntax.double.then(|| "precision double".to_owned()));
    for index in imported.into_iter().chain(own) {
        let span = syntax.spans[index];
        let line = without_comments(text, span, &renames);
        let stage = stages.get(&span.start);
        lines.push(match (&syntax.statements[index], stage) {
            // What took the name `output` may be left out.
            (Statement::Bare { .. }, Some(stage)) if stage.name != OUTPUT => {
                format!("{} = {line}", stage.name)
            }
            (Statement::Image { name, path }, _) => {
                let file = path.text.rsplit(['/', '\\']).next().unwrap_or_default();
                let quote = if file.contains('"') { '\'' } else { '"' };
                format!("image {} = {quote}{file}{quote}", name.text)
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

/// The statements that start where one of `wanted` does, the area, and all that those name.
fn needed(names: &Names, wanted: &[Span]) -> Vec<usize> {
    let starts: HashSet<_> = wanted.iter().map(|span| span.start).collect();
    let spans = &names.syntax.spans;
    let mut is_needed: Vec<_> = spans.iter().map(|span| starts.contains(&span.start)).collect();
    for index in (0..spans.len()).rev() {
        if is_needed[index] || matches!(names.syntax.statements[index], Statement::Area { .. }) {
            is_needed[index] = true;
            uses(names, index).into_iter().for_each(|(_, defined)| is_needed[defined] = true);
        }
    }
    (0..is_needed.len()).filter(|&index| is_needed[index]).collect()
}

/// Each name in a statement that another defines: where it is written, and that other.
fn uses(names: &Names, index: usize) -> Vec<(Span, usize)> {
    let expressions: Vec<&Expression> = match &names.syntax.statements[index] {
        Statement::Stage { value, .. } | Statement::Bare { value, .. } => vec![value],
        Statement::Param { default, range, .. } => {
            range.iter().flatten().chain([default]).collect()
        }
        Statement::Def(def) => def.expressions().collect(),
        Statement::Range { ends, .. } => ends.iter().collect(),
        Statement::Area { ends, size } => ends.iter().flatten().chain(size).collect(),
        Statement::Image { .. } => Vec::new(),
    };
    let steps = expressions.into_iter().flat_map(|steps| &names.syntax.steps[steps.clone()]);
    let uses = steps.filter_map(|step| match step.action {
        // Above its definition, a name is the built-in one.
        Action::Name(text) => Some((step.span, names.value(text, index).filter(|&it| it < index)?)),
        Action::Call { name, .. } => Some((name.span, names.function(name, index).ok()??)),
        _ => None,
    });
    uses.collect()
}

/// Unused names for what imports define, wherever theirs might mean something else in one file.
fn renames(text: &str, names: &Names, needed: &[usize]) -> Renames {
    let (syntax, mut renames) = (names.syntax, Renames::new());
    let (mut new_names, mut suffixes) = (HashMap::new(), 1..);
    let taken: HashSet<_> = tokenize(text, 0..text.len()).list.iter().map(|it| it.text).collect();
    let is_unique =
        |name| name != "not" && names.defs(name).len() == 1 && catalog::find(name).is_none();
    for &index in needed {
        for (span, defined) in uses(names, index) {
            renames.extend(new_names.get(&defined).map(|name| (span.start, String::clone(name))));
        }
        let name = match &syntax.statements[index] {
            _ if syntax.homes[index] == MAIN => None,
            Statement::Def(def) => (!is_unique(def.name.text)).then_some(def.name),
            other => other.value_name(),
        };
        if let Some(Name { text, span }) = name {
            let mut candidates = suffixes.by_ref().map(|number: u32| format!("{text}_{number}"));
            let new = candidates.find(|name| !taken.contains(name.as_str())).expect("endless");
            renames.insert(span.start, new.clone());
            new_names.insert(index, new);
        }
    }
    renames
}

/// The tokens in `span`, with their spacing and line breaks.
fn without_comments(text: &str, span: Span, renames: &Renames) -> String {
    let (mut line, mut end) = (String::new(), span.start as usize);
    for token in tokenize(text, span.range()).list {
        if matches!(token.kind, Kind::Break | Kind::End) && token.text != ";" {
            continue;
        }
        let gap = &text[end..token.span.start as usize];
        // A comment ends with its line, so none follows the gap's last break.
        match gap.rsplit_once(['\n', '\r']) {
            Some((_, indent)) => line.extend(["\n", indent]),
            None => line.push_str(gap),
        }
        line.push_str(renames.get(&token.span.start).map_or(token.text, |name| name));
        end = token.span.end as usize;
    }
    line
}
