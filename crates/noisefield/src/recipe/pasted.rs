//! Rewrites for shader code that is pasted into a recipe.

use hashbrown::HashMap;

use super::lexer::{Kind, Token};

/// A longer statement gets the rule, and no rewrite.
const MOST_TOKENS: usize = 300;

pub(super) const MATRIX: &str = "there are no matrices: turn with `rotate(p, angle)`; \
    any other `mat2(a, b, c, d) * p` is `vec(a, b) * p.x + vec(c, d) * p.y`, \
    and `p * mat2(a, b, c, d)` or `p *= …` is `vec(a, c) * p.x + vec(b, d) * p.y`";

pub(super) const LOOP: &str = "there are no loops: a sum of octaves is \
    `fbm(perlin(x, y), octaves=5, lacunarity=2, persistence=0.5, normalize=\"none\")`, and `rotate=` turns them; \
    for any other, write one round as a `def`, and nest its calls";

/// What to write for the statement around `position`, if that is shader code.
pub(super) fn rewrite(tokens: &[Token], position: usize) -> Option<String> {
    let starts = |token: &Token| token.kind == Kind::Break || token.text == "{";
    let first = tokens[..position].iter().rposition(starts).map_or(0, |before| before + 1);
    let rest = &tokens[first..tokens.len().min(first + MOST_TOKENS)];
    let rest = &rest[rest.iter().take_while(|token| is_qualifier(token.text)).count()..];
    let text = |index: usize| rest.get(index).map_or("", |token| token.text);
    let is_name = |index: usize| rest.get(index).is_some_and(|token| token.kind == Kind::Name);
    let line = rest.split(|token| matches!(token.kind, Kind::Break | Kind::End)).next()?;
    Some(match (text(0), text(1), text(2)) {
        ("[", "gd_resource" | "gd_scene", _) => {
            "this is a Godot file: `noisefield import` turns it into a recipe".to_owned()
        }
        ("for" | "while", ..) => LOOP.to_owned(),
        (ty, _, "(") if is_type(ty) && is_name(1) => function(&rest[1..]),
        _ if line.iter().any(|token| is_matrix(token.text)) => MATRIX.to_owned(),
        (name, "+" | "-" | "*" | "/", "=") if is_name(0) => {
            let statement = Rewriter::default().statement(line)?;
            format!(
                "a name is defined once: write `{statement}`, and use that for `{name}` from here on"
            )
        }
        (ty, _, "=") if is_type(ty) && is_name(1) => {
            format!("a stage needs no `{ty}`: write `{}`", Rewriter::default().statement(line)?)
        }
        _ => return None,
    })
}

fn is_qualifier(word: &str) -> bool {
    matches!(word, "const" | "in" | "highp" | "mediump" | "lowp" | "static" | "inline")
}

fn is_vector(word: &str) -> bool {
    let stem = word.trim_end_matches('f').strip_suffix(['2', '3', '4']);
    matches!(stem, Some("vec" | "float" | "half"))
}

pub(super) fn is_matrix(word: &str) -> bool {
    matches!(word, "mat2" | "mat3" | "mat4" | "mat2x2" | "float2x2" | "float3x3")
}

fn is_type(word: &str) -> bool {
    matches!(word, "float" | "half" | "int" | "bool") || is_vector(word) || is_matrix(word)
}

/// The advice for a typed function, from its name on.
fn function(tokens: &[Token]) -> String {
    let end = tokens.iter().position(|token| token.text == ")").unwrap_or(tokens.len());
    let arguments = tokens[2.min(end)..end].split(|token| token.text == ",");
    let arguments: Vec<_> = arguments.filter_map(|words| Some(words.last()?.text)).collect();
    let head = format!("def {}({})", tokens[0].text, arguments.join(", "));
    let body = tokens[end..].split(|token| token.text == "{").nth(1);
    let body =
        body.and_then(|body| Some(&body[..body.iter().position(|token| token.text == "}")?]));
    let mut rewriter = Rewriter { names: arguments.iter().map(|&name| (name, 1)).collect() };
    let statements = body.and_then(|body| {
        // A comment runs to the end of its line, past any `;`.
        let lines = body.split(|token| token.kind == Kind::Break && token.text != ";");
        let code = lines.flat_map(|line| line.split(|token| token.text == "//").next());
        let code: Vec<_> = code.flatten().copied().collect();
        let statements = code.split(|token| token.text == ";").filter(|tokens| !tokens.is_empty());
        statements.map(|tokens| rewriter.statement(tokens)).collect::<Option<Vec<_>>>()
    });
    match statements.as_deref() {
        Some([result]) => format!("write `{head} = {result}`"),
        Some(all @ [_, ..]) => format!("write `{head} {{ {} }}`", all.join("; ")),
        _ => format!(
            "write `{head} {{ … }}`, with no types, a new name for each new value, and the result last, without `return`"
        ),
    }
}

#[derive(Default)]
struct Rewriter<'a> {
    /// How many values each name has had.
    names: HashMap<&'a str, u32>,
}

impl<'a> Rewriter<'a> {
    /// `None` for what has no like in a recipe, such as a branch.
    fn statement(&mut self, tokens: &[Token<'a>]) -> Option<String> {
        let declares = |pair: &&[Token]| {
            (is_type(pair[0].text) || is_qualifier(pair[0].text)) && pair[1].kind == Kind::Name
        };
        let (first, rest) =
            tokens[tokens.windows(2).take_while(declares).count()..].split_first()?;
        let value = match (first.text, rest) {
            ("return", _) => return self.expression(rest),
            (_, [equals, value @ ..]) if equals.text == "=" => self.expression(value)?,
            (name, [sign, equals, value @ ..]) if equals.text == "=" => {
                self.names.entry(name).or_insert(1);
                let (old, text) = (self.name(name), self.expression(value)?);
                let is_loose = value.len() > 1 && sign.text != "+";
                let text = if is_loose { format!("({text})") } else { text };
                format!("{old} {} {text}", sign.text)
            }
            _ => return None,
        };
        *self.names.entry(first.text).or_insert(0) += 1;
        Some(format!("{} = {value}", self.name(first.text)))
    }

    fn name(&self, name: &str) -> String {
        match self.names.get(name) {
            Some(count @ 2..) => format!("{name}_{count}"),
            _ => name.to_owned(),
        }
    }

    fn expression(&self, tokens: &[Token]) -> Option<String> {
        let mut text = String::new();
        for (index, token) in tokens.iter().enumerate() {
            let before = index.checked_sub(1).map(|index| tokens[index]);
            let touches = before.is_none_or(|before| before.span.end == token.span.start);
            text.extend((!touches).then_some(' '));
            let commas = commas_of_call(&tokens[index + 1..]);
            match (token.text, before.map(|before| (before.kind, before.text))) {
                (word, Some((_, "."))) => text += word,
                ("f", Some((Kind::Number, _))) if touches => {}
                ("float", _) if commas == Some(0) => {}
                // A number goes with every component.
                (word, _) if is_vector(word) && commas == Some(0) => {
                    let count = word.bytes().find(u8::is_ascii_digit)? - b'0';
                    text += &format!("vec({}) * ", vec!["1"; count.into()].join(", "));
                    // Only at the start of a term does that product need no brackets.
                    before.is_none_or(|before| !matches!(before.text, "/" | "%")).then_some(())?;
                }
                (word, _) if is_vector(word) => text += "vec",
                ("atan", _) if commas == Some(1) => text += "atan2",
                ("lerp", _) => text += "mix",
                ("frac", _) => text += "fract",
                ("&&", _) => text += "and",
                ("||", _) => text += "or",
                ("?" | "[" | "=" | "atan" | "mod", _) => return None,
                (word, _) if is_type(word) => return None,
                (word, _) => text += &self.name(word),
            }
        }
        (!text.is_empty()).then_some(text)
    }
}

/// The commas between the arguments, if `tokens` start with a call's bracket.
fn commas_of_call(tokens: &[Token]) -> Option<usize> {
    let (mut depth, mut commas) = (0, 0);
    for token in tokens {
        match (token.text, depth) {
            ("(", _) => depth += 1,
            (_, 0) => break,
            (")", 1) => return Some(commas),
            (")", _) => depth -= 1,
            (",", 1) => commas += 1,
            _ => {}
        }
    }
    None
}
