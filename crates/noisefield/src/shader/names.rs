//! Users' text inside a shader: names that are valid in every language, and comments that stay
//! comments.

use hashbrown::HashMap;

use super::reserved::{GODOT_ESCAPE, has_reserved_prefix, is_taken};
use super::syntax::Syntax;
use crate::error::{Error, Result};

/// Refuses what cannot name an export in its language and host.
pub(super) fn check(syntax: Syntax<'_>) -> Result<()> {
    let name = syntax.prefix;
    let is_word =
        |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if !name.starts_with(|first: char| first.is_ascii_alphabetic()) || !name.split('_').all(is_word)
    {
        return Err(Error::call(format!(
            "`{}` cannot name a shader's function",
            name.escape_debug()
        ))
        .with_help("use ASCII letters and digits, a letter first, with single `_` between them"));
    }
    if is_taken(name, syntax.language, syntax.host) {
        let other = format!("my_{name}");
        let other =
            if is_taken(&other, syntax.language, syntax.host) { "my_field" } else { &other };
        return Err(Error::call(format!(
            "the shader's language or host has its own use for the name `{name}`"
        ))
        .with_help(format!("try `{other}`")));
    }
    Ok(())
}

/// Gives out distinct names. Each ends in `_`, as no keyword and none of an export's own does.
pub(super) struct Names {
    is_godot: bool,
    /// How often each has been asked for.
    taken: HashMap<String, usize>,
}

impl Names {
    pub(super) fn new(syntax: Syntax<'_>) -> Self {
        Self { is_godot: syntax.is_godot(), taken: HashMap::new() }
    }

    /// Keeps `name`, which ends in `_`, from being given out.
    pub(super) fn reserve(&mut self, name: &str) {
        self.taken.insert(name.trim_end_matches('_').into(), 1);
    }

    pub(super) fn after(&mut self, wanted: &str) -> String {
        /// WebGL refuses long names.
        const LONGEST: usize = 64;
        let wanted: String = wanted.chars().take(LONGEST).collect();
        let words: Vec<_> = wanted
            .split(|letter: char| !letter.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let mut stem = words.join("_");
        if self.is_godot {
            stem = (stem + "_").replace(GODOT_ESCAPE, "duS_");
            stem.pop();
        }
        if has_reserved_prefix(&stem)
            || !stem.starts_with(|first: char| first.is_ascii_alphabetic())
        {
            stem.insert(0, 's');
        }
        loop {
            let count = self.taken.entry(stem.clone()).or_default();
            *count += 1;
            if *count == 1 {
                return stem + "_";
            }
            stem = format!("{stem}_{count}");
        }
    }
}

/// `text` as `//` comments in ASCII. A backslash is escaped too: it would join the next line on.
pub(super) fn comment(indent: &str, text: &str) -> String {
    let mut comment = String::new();
    for line in text.trim_start_matches('\u{FEFF}').trim_end().lines() {
        let mut escaped = format!("// {indent}");
        for letter in line.chars() {
            match letter {
                '\t' => escaped.push_str("    "),
                ' '..='~' if letter != '\\' => escaped.push(letter),
                _ => escaped.push_str(&format!("<U+{:04X}>", u32::from(letter))),
            }
        }
        // C's preprocessor reads this trigraph as a backslash.
        comment += escaped.replace("??/", "?? /").trim_end();
        comment.push('\n');
    }
    comment
}
