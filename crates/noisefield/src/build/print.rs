//! Prints an expression as a recipe, without recursion.

use std::fmt;
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::expr::{Expr, Form, Node, Precedence};

/// Deeper parts become stages, which keeps lines readable and far from the limit on nesting.
const MAX_DEPTH: usize = 12;

/// Part of a line.
#[derive(Clone)]
struct Text {
    text: String,
    precedence: Precedence,
    depth: usize,
}

impl Text {
    fn atom(text: impl Into<String>) -> Self {
        Self { text: text.into(), precedence: Precedence::Atom, depth: 0 }
    }

    /// In brackets, unless it holds together without.
    fn bracketed_unless(self, holds: bool) -> Self {
        if holds {
            self
        } else {
            Self { depth: self.depth + 1, ..Self::atom(format!("({})", self.text)) }
        }
    }
}

fn address(expression: &Expr) -> *const Node {
    Arc::as_ptr(&expression.0)
}

/// Each node once, operands first, and how often each is used.
fn order(root: &Expr) -> (Vec<&Expr>, HashMap<*const Node, usize>) {
    let (mut order, mut uses) = (Vec::new(), HashMap::new());
    let mut pending = vec![(root, false)];
    while let Some((expression, is_ready)) = pending.pop() {
        if is_ready {
            order.push(expression);
            continue;
        }
        let count = uses.entry(address(expression)).or_insert(0);
        *count += 1;
        if *count == 1 {
            pending.push((expression, true));
            pending.extend(expression.0.operands.iter().rev().map(|operand| (operand, false)));
        }
    }
    (order, uses)
}

/// The recipe, and why it is none, if it is none.
pub(crate) fn recipe(root: &Expr) -> (String, Option<String>) {
    let (order, uses) = order(root);
    let taken: HashSet<&str> = order
        .iter()
        .filter_map(|expression| match &expression.0.form {
            Form::Param { name, .. } | Form::Stage { name, .. } => Some(name.as_str()),
            _ => None,
        })
        .collect();
    let mut free_names =
        (1..).map(|number| format!("s{number}")).filter(|name| !taken.contains(name.as_str()));
    let (mut header, mut stages, mut fault) = (Vec::new(), Vec::new(), None);
    let mut texts: HashMap<*const Node, Text> = HashMap::new();
    for expression in order {
        let Node { form, operands } = &*expression.0;
        let operands = operands.iter().map(address).map(|operand| match uses[&operand] {
            1 => texts.remove(&operand).expect("operands come first"),
            _ => texts[&operand].clone(),
        });
        let mut text = compose(form, operands.collect());
        let mut name = None;
        match form {
            Form::Param { name, declaration } => {
                header.push(format!("param {name} = {declaration}"))
            }
            Form::Declaration(line) => header.push(line.clone()),
            Form::Invalid(reason) => fault = fault.or(Some(reason.clone())),
            Form::Stage { name: own, .. } => name = Some(own.clone()),
            _ => {}
        }
        let is_shared = uses[&address(expression)] > 1 && !expression.0.operands.is_empty();
        if name.is_none() && (is_shared || text.depth > MAX_DEPTH) {
            name = free_names.next();
        }
        if let Some(name) = name {
            stages.push(format!("{name} = {}", text.text));
            if let Form::Stage { range: Some(range), .. } = form {
                stages.push(format!("{name} in {range}"));
            }
            text = Text::atom(name);
        }
        texts.insert(address(expression), text);
    }
    if !matches!(root.0.form, Form::Stage { .. }) {
        stages.extend(texts.remove(&address(root)).map(|output| output.text));
    }
    // A param or a stage that is built twice, alike, is written once.
    let mut seen = HashSet::new();
    let lines = header.iter().chain(&stages).map(String::as_str);
    let lines: Vec<_> = lines.filter(|&line| seen.insert(line)).collect();
    (lines.join("\n"), fault)
}

fn compose(form: &Form, mut operands: Vec<Text>) -> Text {
    match form {
        Form::Atom(text) | Form::Param { name: text, .. } => Text::atom(text),
        Form::Invalid(_) => Text::atom("?"),
        Form::Stage { .. } | Form::Declaration(_) => operands.remove(0),
        Form::Negate => {
            let holds = operands[0].precedence > Precedence::Sign;
            let Text { text, depth, .. } = operands.remove(0).bracketed_unless(holds);
            Text { text: format!("-{text}"), precedence: Precedence::Sign, depth }
        }
        Form::Pick(letter) => {
            let holds = operands[0].precedence == Precedence::Atom;
            let mut vector = operands.remove(0).bracketed_unless(holds);
            vector.text.extend(['.', *letter]);
            vector
        }
        &Form::Infix(symbol, precedence) => {
            let (right, left) = (operands.remove(1), operands.remove(0));
            // Sums and products group from the left, but `a < b < c` would mean two comparisons.
            let chains = precedence != Precedence::Comparison;
            let left_holds =
                left.precedence > precedence || chains && left.precedence == precedence;
            let right_holds = right.precedence > precedence;
            let (mut left, right) =
                (left.bracketed_unless(left_holds), right.bracketed_unless(right_holds));
            left.text.extend([" ", symbol, " ", &right.text]);
            Text { text: left.text, precedence, depth: left.depth.max(right.depth) }
        }
        Form::Call { name, options } => {
            let depth = 1 + operands.iter().map(|operand| operand.depth).max().unwrap_or(0);
            let keywords = std::iter::repeat_n(String::new(), operands.len() - options.len())
                .chain(options.iter().map(|option| format!("{option}=")));
            let arguments: Vec<_> =
                keywords.zip(operands).map(|(keyword, value)| keyword + &value.text).collect();
            Text { depth, ..Text::atom(format!("{name}({})", arguments.join(", "))) }
        }
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&recipe(self).0)
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Expr").field(&self.to_string()).finish()
    }
}
