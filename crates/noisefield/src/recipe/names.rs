//! Which statement defines each name. Values and functions have separate names, and a statement
//! sees only those before it: its own file's values, and the `def`s of its file and of all that
//! this has imported.

use hashbrown::HashMap;

use super::syntax::Syntax;
use crate::catalog::Name;
use crate::error::{Error, Result};

pub(super) struct Names<'a> {
    pub syntax: &'a Syntax<'a>,
    /// The first statement of each file and name.
    values: HashMap<(usize, &'a str), usize>,
    /// The first statement of that name in each file that has one.
    defs: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Names<'a> {
    pub(super) fn new(syntax: &'a Syntax<'a>) -> Self {
        let mut values = HashMap::with_capacity(syntax.statements.len());
        let mut defs: HashMap<_, Vec<usize>> = HashMap::new();
        for (index, (statement, &file)) in syntax.statements.iter().zip(&syntax.homes).enumerate() {
            if let Some(name) = statement.value_name() {
                values.entry((file, name.text)).or_insert(index);
            } else if let Some(name) = statement.function_name() {
                let all = defs.entry(name.text).or_default();
                if all.iter().all(|&other| syntax.homes[other] != file) {
                    all.push(index);
                }
            }
        }
        Self { syntax, values, defs }
    }

    /// The statement that gives `name` a value in the file of statement `from`, above it or not.
    pub(super) fn value(&self, name: &str, from: usize) -> Option<usize> {
        self.values.get(&(self.syntax.homes[from], name)).copied()
    }

    /// The `def`s of `name`, in any file.
    pub(super) fn defs(&self, name: &str) -> &[usize] {
        self.defs.get(name).map_or(&[], |all| all)
    }

    /// The `def` that `name` calls in statement `from`. A file's own hides those that it imports.
    pub(super) fn function(&self, name: Name, from: usize) -> Result<Option<usize>> {
        let Syntax { homes, files, .. } = self.syntax;
        let sees = |file: usize, def: usize| files[file].sees_from[homes[def]];
        let is_visible = |&def: &usize| def < from && sees(homes[from], def) <= from;
        let mut visible = self.defs(name.text).iter().copied().filter(is_visible);
        let hides = |def: usize, other: usize| sees(homes[def], other) != usize::MAX;
        let outer = |best, def| if hides(def, best) { def } else { best };
        let Some(best) = visible.clone().reduce(outer) else { return Ok(None) };
        let Some(rival) = visible.find(|&other| !hides(best, other)) else { return Ok(Some(best)) };
        let [first, second] = [best, rival].map(|def| files[homes[def]].path);
        let message = format!("`{}` is defined in both `{first}` and `{second}`", name.text);
        Err(Error::recipe(name.span, message).with_help("rename one of them"))
    }
}
