//! Users' text inside a shader: names that are valid in every language, and comments that stay
//! comments.

use hashbrown::HashMap;

use crate::error::{Error, Result};

/// Words that would break an export named after them: common keywords, and what exports call.
const TAKEN: &str = "abs array asfloat asuint attribute bitcast bool break buffer case centroid \
    class const continue cos default discard do double else enum exp f16 f32 false filter flat \
    float float2 float3 float4 floatBitsToUint floor fma fn for fragment half highp i32 if in inout \
    input int layout let line log loop lowp main matrix max mediump min mod noise noise1 noise2 \
    noise3 noise4 out output override p packed params patch point precise precision return round \
    roundEven sample sampler seed select self set shared sin smooth sqrt static struct switch \
    target texture this triangle true type u32 uint uintBitsToFloat uniform value var varying \
    varyings vec2 vec2f vec3 vec3f vec4 vec4f vector vertex void while zero";

/// Refuses what cannot name an export in every language.
pub(super) fn check(name: &str) -> Result<()> {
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
    if is_reserved(name) || TAKEN.split(' ').any(|word| word == name) {
        return Err(Error::call(format!(
            "a shader language has its own use for the name `{name}`"
        ))
        .with_help(format!("try `my_{name}`")));
    }
    Ok(())
}

/// Whether GLSL keeps for itself the names that begin with `name` and `_`.
fn is_reserved(name: &str) -> bool {
    matches!(name.split('_').next(), Some("gl" | "GL" | "webgl"))
}

/// Gives out distinct names. Each ends in `_`, as no keyword and none of an export's own does.
#[derive(Default)]
pub(super) struct Names {
    /// How often each has been asked for.
    taken: HashMap<String, usize>,
}

impl Names {
    pub(super) fn after(&mut self, wanted: &str) -> String {
        /// WebGL refuses long names.
        const LONGEST: usize = 64;
        let wanted: String = wanted.chars().take(LONGEST).collect();
        let words: Vec<_> = wanted
            .split(|letter: char| !letter.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let mut stem = words.join("_");
        if is_reserved(&stem) || !stem.starts_with(|first: char| first.is_ascii_alphabetic()) {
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
