//! Gathers the files that a recipe imports into its text.

use std::io;

use super::lexer::{Kind, tokenize};
use super::{MAX_IMPORTS, MAX_TEXT, hints};
use crate::error::{Error, Result};
use crate::files::{HEADING, files, resolve};

/// `recipe` with the files that it imports written below it, ready for
/// [`Field::parse`](crate::Field::parse). `read` is asked once for each, by its path from the
/// recipe's folder, with `/` between the parts. A recipe that has files written below it is whole,
/// and nothing is read for it.
///
/// ```
/// use noisefield::{Field, with_imports};
///
/// let recipe = with_imports("import 'lib/waves.noise'; wave(x)", |path| match path {
///     "lib/waves.noise" => Ok("def wave(a) = sin(pi * a)".into()),
///     _ => Err(std::io::ErrorKind::NotFound.into()),
/// })?;
/// assert_eq!(Field::parse(&recipe)?.sample([0.5]), 1.0);
/// # Ok::<(), noisefield::Error>(())
/// ```
pub fn with_imports(
    recipe: &str,
    mut read: impl FnMut(&str) -> io::Result<String>,
) -> Result<String> {
    let mut text = recipe.to_owned();
    match gather(&mut text, &mut read) {
        Ok(()) => Ok(text),
        Err(error) => Err(error.within(&text)),
    }
}

fn gather(text: &mut String, read: &mut dyn FnMut(&str) -> io::Result<String>) -> Result<()> {
    hints::check_length(text)?;
    // Such a text may come from someone else's record or link.
    if files(text).len() > 1 {
        return Ok(());
    }
    let (mut known, mut searched) = (vec![(String::new(), 0..text.len())], 0);
    while let Some((importer, bytes)) = known.get(searched).cloned() {
        searched += 1;
        let mut wanted = Vec::new();
        for pair in tokenize(text, bytes).list.windows(2) {
            if pair[0].text == "import" && pair[1].kind == Kind::Text {
                wanted.push((resolve(&importer, pair[1].unquoted()), pair[1].span));
            }
        }
        for (path, span) in wanted {
            if known.iter().any(|(other, _)| *other == path) {
                continue;
            }
            if known.len() > MAX_IMPORTS {
                return Err(hints::too_many_imports(span));
            }
            let refuse = |why: &str| Error::recipe(span, format!("cannot import `{path}`: {why}"));
            let file = read(&path).map_err(|error| {
                refuse(&error.to_string())
                    .with_help("a path starts at the folder of the file that imports it")
            })?;
            if text.len() + file.len() > MAX_TEXT {
                return Err(hints::too_long(span));
            }
            if files(&file).len() > 1 {
                return Err(refuse("it has other files written into it"));
            }
            text.extend(["\n", HEADING, &path, "\n"]);
            known.push((path, text.len()..text.len() + file.len()));
            text.push_str(&file);
        }
    }
    Ok(())
}
