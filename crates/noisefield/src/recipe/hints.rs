//! Errors for what people really type, each with its likely fix.

use super::lexer::{Kind, Token, Tokens};
use super::{MAX_IMPORTS, MAX_NESTING, MAX_TEXT, pasted};
use crate::catalog::Name;
use crate::error::{Error, Result, Span};
use crate::files::HEADING;

pub(super) const DECIMAL_POINT: &str = "write decimals with a point, as in `0.5`";

/// The error for the token at `position`, where the parser wanted `expected`.
pub(super) fn unexpected(tokens: &Tokens, position: usize, expected: &str) -> Error {
    let token = tokens.list[position];
    let previous = position.checked_sub(1).map(|before| tokens.list[before]);
    let found = match (token.kind, tokens.unclosed.last()) {
        (Kind::End, Some(&open)) => return unclosed(open),
        (Kind::UnclosedText, _) => {
            return Error::recipe(token.span, "this quote is never closed")
                .with_help(format!("end the word with a straight `{}`", &token.text[..1]));
        }
        (Kind::End, _) => "the end of the recipe".to_owned(),
        (Kind::Break, _) if token.text != ";" => "the end of the line".to_owned(),
        _ => format!(
            "`{}`",
            token.text.escape_debug().to_string().replace("\\\"", "\"").replace("\\\\", "\\")
        ),
    };
    // A line's end has no column of its own, so what came before it is shown instead.
    let span = match (token.kind, previous) {
        (Kind::End | Kind::Break, Some(previous)) => previous.span,
        _ => token.span,
    };
    let comma = decimal_comma(&tokens.list, position).map(|_| DECIMAL_POINT);
    let help = pasted::rewrite(&tokens.list, position)
        .or_else(|| comma.or(foreign_symbol(token.text)).map(String::from));
    Error::recipe(span, format!("expected {expected}, found {found}"))
        .with_any_help(help.or_else(|| after(previous?, token)))
}

/// The fix for a symbol of another language, or of a word processor.
fn foreign_symbol(symbol: &str) -> Option<&'static str> {
    Some(match symbol {
        "^" | "²" | "³" => "a power is written `**`, as in `x**2`",
        "“" | "”" | "„" | "‘" | "’" | "«" | "»" | "`" => {
            "use straight quotes, as in \"linear\""
        }
        "−" | "–" | "—" => "use the plain minus sign `-`",
        "×" | "·" | "⋅" => "multiply with `*`",
        "÷" => "divide with `/`",
        "//" => "a comment starts with `#`; a whole quotient is `floor(a / b)`",
        "/*" => "a comment starts with `#`",
        "&&" | "&" => "write `and`, as in `a < b and c < d`",
        "||" | "|" => "write `or`, as in `a < b or c < d`; a size is `abs(a)`",
        "!" => "write `not`, as in `not a < b`",
        "?" | "if" => "write `select(condition, yes, no)`",
        "[" | "]" => {
            "a vector is `vec(a, b)`, its components are `.x` and `.y`, and brackets are round"
        }
        "{" | "}" => "brackets are round; braces go around the lines of a `def`",
        "\\" => "a statement goes on over lines inside round brackets",
        ":" => "an option is written `name=value`",
        "=" => "compare with `==`; name a stage as in `height = …`; define a function with `def`",
        _ => return None,
    })
}

/// The fix for two tokens that cannot follow each other.
fn after(previous: Token, token: Token) -> Option<String> {
    let (left, right) = (previous.text, token.text);
    let touches = previous.span.end == token.span.start;
    let ends_value = matches!(previous.kind, Kind::Number | Kind::Name) || left == ")";
    let starts_value = matches!(token.kind, Kind::Number | Kind::Name) || right == "(";
    Some(match (previous.kind, left, right) {
        (Kind::Number, _, "f" | "F") if touches => {
            format!("a number takes no suffix: write `{left}`")
        }
        (_, "let" | "var" | "const" | "float" | "int" | "vec2" | "vec3" | "vec4", _)
            if starts_value =>
        {
            format!("a stage needs no `{left}`: write `{right} = …`")
        }
        (_, _, "in") if ends_value => {
            "a range goes on a line of its own, after its stage: `height in -200..800`".to_owned()
        }
        (_, "return", _) => "the last line is the result, without `return`".to_owned(),
        (_, "import", _) => {
            "a file's path goes in quotes: `import \"lib/shapes.noise\"`".to_owned()
        }
        (_, "not", _) if starts_value => {
            "after an operator, it goes in brackets: `2 * (not a)`; and a name `not` hides it"
                .to_owned()
        }
        (_, "fn" | "function", _) => {
            "a function is written `def name(a, b) = expression`".to_owned()
        }
        (Kind::Number, ..) if token.kind == Kind::Name && touches => {
            format!("write `{left} * {right}`")
        }
        _ if ends_value && starts_value => {
            format!("put an operator such as `*`, or a comma, before `{right}`")
        }
        (_, _, ")") if ends_value => "no bracket is open here: remove it".to_owned(),
        (_, _, ",") if ends_value => "a vector is written `vec(a, b)`".to_owned(),
        _ if previous.kind == Kind::Break || (token.kind == Kind::Break && right != ";") => {
            "a statement goes on over lines only inside round brackets".to_owned()
        }
        _ => return None,
    })
}

/// The whole of `0,5`, if the token at `position` is a comma with digits hard on both sides.
pub(super) fn decimal_comma(tokens: &[Token], position: usize) -> Option<Span> {
    let &[before, comma, after] = tokens.get(position.checked_sub(1)?..position + 2)? else {
        return None;
    };
    let is_whole = |token: Token| token.kind == Kind::Number && !token.text.contains('.');
    let is_tight = before.span.end + 1 == after.span.start;
    (comma.text == "," && is_tight && is_whole(before) && is_whole(after))
        .then(|| before.span.to(after.span))
}

pub(super) fn unclosed(open: Span) -> Error {
    Error::recipe(open, "this bracket is never closed").with_help("add the missing `)`")
}

pub(super) fn too_deep(span: Span) -> Error {
    Error::limit(span, format!("the recipe passes the limit of nesting {MAX_NESTING} deep"))
        .with_help("give the inner parts names, as stages of their own")
}

pub(super) fn check_length(text: &str) -> Result<()> {
    if text.len() > MAX_TEXT { Err(too_long(Span::default())) } else { Ok(()) }
}

pub(super) fn too_long(span: Span) -> Error {
    Error::limit(span, "the recipe passes the limit of 1 MiB of text")
        .with_help("the files that it imports count too")
}

pub(super) fn too_many_imports(span: Span) -> Error {
    Error::limit(span, format!("the recipe passes the limit of {MAX_IMPORTS} imported files"))
}

pub(super) fn not_supplied(span: Span, path: &str) -> Error {
    Error::recipe(span, format!("cannot import `{path}`: it was not given with the recipe"))
        .with_help(format!(
            "text alone reads no file: put that one's text below the recipe, under a line `{HEADING}{path}`"
        ))
}

pub(super) fn defined_twice(Name { text, span }: Name) -> Error {
    Error::recipe(span, format!("`{text}` is already defined"))
        .with_help("a name is defined once: choose another")
}

/// What to write for a function that other languages and libraries have.
pub(super) fn foreign_function(name: &str) -> Option<&'static str> {
    Some(match name {
        "vec2" | "vec3" | "vec4" | "float2" | "float3" | "float4" | "vec2f" | "vec3f" | "vec4f" => {
            "write `vec`, which takes 2 to 4 components"
        }
        "lerp" => "write `mix(a, b, share)`",
        "frac" => "write `fract`",
        "mod" | "fmod" => "write `a % b`",
        "atan" => "write `atan2(y, x)` for two arguments, and `atan2(a, 1)` for one",
        "for" | "while" => pasted::LOOP,
        _ if pasted::is_matrix(name) => pasted::MATRIX,
        "ln" => "write `log`",
        "if" | "where" => "write `select(condition, yes, no)`",
        "noise" | "cnoise" | "pnoise" => {
            "write `perlin`, or another source such as `simplex` or `value`"
        }
        "snoise" | "opensimplex" => "write `simplex`",
        "worley" | "voronoi" => "write `cellular`",
        "random" | "rand" | "hash" => "write `white(x, y)`",
        "turbulence" => "write `billow`",
        "fractal" => "write `fbm`",
        _ => return None,
    })
}

/// What to write for a name that shaders and scripts have.
pub(super) fn foreign_name(name: &str) -> Option<&'static str> {
    Some(match name {
        "time" | "iTime" | "u_time" => "the time is `t`",
        "p" | "uv" | "st" | "pos" | "position" => {
            "the position is `x`, `y` and `z`; name it with `p = vec(x, y)`"
        }
        "u" | "v" | "w" => {
            "the inputs are `x`, `y`, `z` and `t`; define any other name on an earlier line"
        }
        "seed" => "the caller sets the field's seed, and `seed=1` varies one source",
        "tau" => "write `2 * pi`",
        _ => return None,
    })
}
