//! Cuts tokens into statements, and goes through each import where it is first named.

use hashbrown::HashMap;

use super::lexer::{Kind, Token, Tokens, tokenize};
use super::syntax::{Def, Expression, MAIN, Statement, Syntax, Unit};
use super::{MAX_IMPORTS, VERSION, hints};
use crate::catalog::Name;
use crate::error::{Error, Result, Span};
use crate::files::{File, files, resolve};

const DEF_FORM: &str = "a function is written `def name(a, b) = expression`";

pub(super) struct Parser<'a> {
    text: &'a str,
    files: Vec<File<'a>>,
    /// The file that is being read, and how far.
    file: usize,
    pub tokens: Tokens<'a>,
    pub position: usize,
    /// The same for each file that waits at an `import`.
    importers: Vec<(usize, Tokens<'a>, usize)>,
    pub depth: usize,
    /// The arguments and local names of the `def` that is being read.
    pub locals: HashMap<&'a str, usize>,
    /// By file: whether it has a value called `not` so far, and whether it sees such a `def`.
    hides_not: Vec<[bool; 2]>,
    /// The first import that says `precision double`.
    needs_double: Option<Span>,
    pub syntax: Syntax<'a>,
}

pub(super) fn parse(text: &str) -> Result<Syntax<'_>> {
    hints::check_length(text)?;
    let files = files(text);
    if files.len() > 1 + MAX_IMPORTS {
        return Err(hints::too_many_imports(Span::default()));
    }
    let tokens = tokenize(text, files[MAIN].bytes.clone());
    let mut syntax = Syntax { steps: Vec::with_capacity(tokens.list.len()), ..Syntax::default() };
    for file in &files {
        syntax.files.push(Unit { path: file.path, sees_from: vec![usize::MAX; files.len()] });
    }
    syntax.files[MAIN].sees_from[MAIN] = 0;
    let parser = Parser {
        text,
        hides_not: vec![[false; 2]; files.len()],
        files,
        file: MAIN,
        tokens,
        position: 0,
        importers: Vec::new(),
        depth: 0,
        locals: HashMap::new(),
        needs_double: None,
        syntax,
    };
    parser.all()
}

impl<'a> Parser<'a> {
    fn all(mut self) -> Result<Syntax<'a>> {
        loop {
            match (self.peek(0).kind, self.peek(0).text, self.peek(1).kind) {
                (Kind::End, ..) if self.file == MAIN => break,
                (Kind::End, ..) => self.leave_import(),
                (Kind::Break, ..) => self.position += 1,
                (_, "import", Kind::Text) => self.import()?,
                _ => {
                    self.statement()?;
                    self.end_statement("an operator or the end of the line")?;
                }
            }
        }
        match self.needs_double {
            Some(span) if !self.syntax.double => {
                Err(Error::recipe(span, "an import needs `precision double`")
                    .with_help("add that line to the recipe itself"))
            }
            _ => Ok(self.syntax),
        }
    }

    fn end_statement(&self, expected: &str) -> Result<()> {
        let is_over = matches!(self.peek(0).kind, Kind::Break | Kind::End);
        if is_over { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    /// Goes on in the file that is named, unless that has been read.
    fn import(&mut self) -> Result<()> {
        self.position += 1;
        let written = self.next();
        self.end_statement("the end of the line")?;
        let path = resolve(self.files[self.file].path, written.unquoted());
        let Some(file) = (1..self.files.len()).find(|&file| self.files[file].path == path) else {
            return Err(hints::not_supplied(written.span, &path));
        };
        let open = self.importers.iter().map(|importer| importer.0).chain([self.file]);
        let cycle: Vec<_> =
            open.skip_while(|&other| other != file).map(|other| self.files[other].path).collect();
        if !cycle.is_empty() {
            let message = format!("these imports form a cycle: {} → {path}", cycle.join(" → "));
            return Err(Error::recipe(written.span, message)
                .with_help("move what they share into a file of its own"));
        }
        if std::mem::replace(&mut self.syntax.files[file].sees_from[file], 0) == 0 {
            self.see(file);
            return Ok(());
        }
        let tokens = tokenize(self.text, self.files[file].bytes.clone());
        self.importers.push((
            self.file,
            std::mem::replace(&mut self.tokens, tokens),
            self.position,
        ));
        (self.file, self.position) = (file, 0);
        Ok(())
    }

    fn leave_import(&mut self) {
        let (imported, syntax) = (self.file, &mut self.syntax);
        // A file of `def`s may end with an output that shows them.
        if let (Some(Statement::Bare { .. }), Some(&home)) =
            (syntax.statements.last(), syntax.homes.last())
            && home == imported
        {
            syntax.statements.pop();
            syntax.spans.pop();
            syntax.homes.pop();
        }
        (self.file, self.tokens, self.position) = self.importers.pop().expect("it was imported");
        self.see(imported);
    }

    /// From here on, this file sees the `def`s that `imported` does.
    fn see(&mut self, imported: usize) {
        let Syntax { files, statements, .. } = &mut self.syntax;
        for file in 0..files.len() {
            if files[imported].sees_from[file] != usize::MAX {
                let first = &mut files[self.file].sees_from[file];
                *first = statements.len().min(*first);
            }
        }
        self.hides_not[self.file][1] |= self.hides_not[imported][1];
    }

    pub(super) fn peek(&self, ahead: usize) -> Token<'a> {
        self.tokens.list[(self.position + ahead).min(self.tokens.list.len() - 1)]
    }

    pub(super) fn next(&mut self) -> Token<'a> {
        self.position += 1;
        self.tokens.list[self.position - 1]
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.peek(0).text == text;
        self.position += usize::from(found);
        found
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    pub(super) fn unexpected(&self, expected: &str) -> Error {
        hints::unexpected(&self.tokens, self.position, expected)
    }

    pub(super) fn name(&mut self) -> Result<Name<'a>> {
        if self.peek(0).kind != Kind::Name {
            return Err(self.unexpected("a name"));
        }
        let Token { text, span, .. } = self.next();
        Ok(Name { text, span })
    }

    /// From `start` to the last token taken.
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.tokens.list[self.position - 1].span)
    }

    /// No word is reserved: each starts a statement only where a stage of that name could not.
    fn statement(&mut self) -> Result<()> {
        let (first, second) = (self.peek(0), self.peek(1));
        let declares_in = matches!((first.text, self.peek(2).text), ("param", "=") | ("def", "("));
        let names_next = second.kind == Kind::Name && self.peek(2).text == "=";
        let statement = match (first.text, second.kind) {
            ("area" | "image", _) if names_next && self.file != MAIN => {
                let message = format!("an imported file cannot declare an `{}`", first.text);
                return Err(
                    Error::recipe(first.span, message).with_help("declare it in the recipe itself")
                );
            }
            ("area", _) if names_next => self.area()?,
            ("image", _) if names_next => self.image()?,
            _ if first.kind == Kind::Name && second.text == "in" && !declares_in => {
                let name = self.name()?;
                self.position += 1;
                let ends = self.range()?;
                if self.file != MAIN {
                    return Ok(());
                }
                Statement::Range { name, ends }
            }
            ("version", Kind::Number) => return self.version(),
            ("precision", Kind::Name) => return self.precision(),
            ("param", Kind::Name) => return self.param(),
            ("def", Kind::Name) => Statement::Def(self.def()?),
            _ if first.kind == Kind::Name && second.text == "=" => {
                let name = self.name()?;
                self.position += 1;
                Statement::Stage { name, value: self.expression()? }
            }
            _ => Statement::Bare { value: self.expression()?, span: self.since(first.span) },
        };
        self.add(statement, self.since(first.span));
        Ok(())
    }

    fn add(&mut self, statement: Statement<'a>, span: Span) {
        let [by_value, by_def] = &mut self.hides_not[self.file];
        *by_value |= statement.value_name().is_some_and(|name| name.text == "not");
        *by_def |= statement.function_name().is_some_and(|name| name.text == "not");
        self.syntax.statements.push(statement);
        self.syntax.spans.push(span);
        self.syntax.homes.push(self.file);
    }

    /// Whether `not` is the operator here. It is not reserved, so a name may hide it.
    pub(super) fn negates(&self) -> bool {
        self.hides_not[self.file] == [false; 2] && !self.locals.contains_key("not")
    }

    fn version(&mut self) -> Result<()> {
        self.position += 1;
        let Token { text, span, .. } = self.next();
        match text.parse::<f64>() {
            Ok(VERSION) => {
                self.syntax.version = Some(text);
                Ok(())
            }
            Ok(version) if version > VERSION => {
                let message = format!(
                    "the recipe needs version {text} of the language, and this is version {VERSION}"
                );
                Err(Error::recipe(span, message).with_help("update noisefield"))
            }
            _ => Err(Error::recipe(span, format!("there is no version {text}"))
                .with_help("the first is `version 1`")),
        }
    }

    fn precision(&mut self) -> Result<()> {
        self.position += 1;
        let Name { text, span } = self.name()?;
        if text != "double" {
            return Err(Error::recipe(span, format!("unknown precision `{text}`"))
                .with_help("write `precision double`, or leave the line out for 32 bits"));
        }
        if self.file == MAIN {
            self.syntax.double = true;
        } else {
            self.needs_double.get_or_insert(span);
        }
        Ok(())
    }

    fn param(&mut self) -> Result<()> {
        let start = self.next().span;
        let name = self.name()?;
        self.expect("=").map_err(|error| {
            error.with_help("a param has a default: `param scale = 1 in 0.1..4`")
        })?;
        let default = self.expression()?;
        let assignment = self.since(name.span);
        let range = if self.eat("in") { Some(self.range()?) } else { None };
        match self.file {
            MAIN => self.add(Statement::Param { name, default, range }, self.since(start)),
            // No caller can set it.
            _ => self.add(Statement::Stage { name, value: default }, assignment),
        }
        Ok(())
    }

    fn image(&mut self) -> Result<Statement<'a>> {
        self.position += 1;
        let name = self.name()?;
        self.position += 1;
        if self.peek(0).kind != Kind::Text {
            let form = "an image is written `image mask = \"continent.png\"`";
            return Err(self.unexpected("a file's name in quotes").with_help(form));
        }
        let path = self.next();
        Ok(Statement::Image { name, path: Name { text: path.unquoted(), span: path.span } })
    }

    fn area(&mut self) -> Result<Statement<'a>> {
        let with_form =
            |error: Error| error.with_help("an area is written `area x=0..8, y=0..8, size=513`");
        let (start, mut ends, mut size) = (self.next().span, [None, None], None);
        loop {
            let Name { text, span } = self.name().map_err(with_form)?;
            self.expect("=").map_err(with_form)?;
            let is_again = match text {
                "x" | "y" => {
                    let range = self.range().map_err(with_form)?;
                    ends[usize::from(text == "y")].replace(range).is_some()
                }
                "size" => size.replace(self.expression()?).is_some(),
                _ => {
                    return Err(with_form(Error::recipe(span, format!("an area has no `{text}`"))));
                }
            };
            if is_again {
                return Err(Error::recipe(span, format!("`{text}` is given twice")));
            }
            if !self.eat(",") {
                break;
            }
        }
        self.end_statement("`,` or the end of the line").map_err(with_form)?;
        let [Some(x), Some(y)] = ends else {
            return Err(with_form(Error::recipe(self.since(start), "an area needs `x` and `y`")));
        };
        Ok(Statement::Area { ends: [x, y], size })
    }

    fn range(&mut self) -> Result<[Expression; 2]> {
        let with_form = |error: Error| error.with_help("a range is written `in -200..800`");
        if matches!(self.peek(0).text, "[" | "..") {
            return Err(with_form(self.unexpected("a range")));
        }
        let low = self.expression()?;
        self.expect("..").map_err(with_form)?;
        Ok([low, self.expression()?])
    }

    fn def(&mut self) -> Result<Def<'a>> {
        self.position += 1;
        let name = self.name()?;
        self.expect("(").map_err(|error| error.with_help(DEF_FORM))?;
        let (mut arguments, mut defaults) = (Vec::new(), Vec::new());
        while !self.eat(")") {
            let Name { text, span } = self.name()?;
            if self.eat("=") {
                defaults.push(self.expression()?);
            } else if !defaults.is_empty() {
                let message = format!("`{text}` has no default, but follows an argument with one");
                return Err(Error::recipe(span, message).with_help("put those with defaults last"));
            }
            if self.locals.insert(text, arguments.len()).is_some() {
                return Err(Error::recipe(
                    span,
                    format!("`{}` has two arguments named `{text}`", name.text),
                ));
            }
            arguments.push(text);
            if self.peek(0).text != ")" {
                self.expect(",").map_err(|error| error.with_help(DEF_FORM))?;
            }
        }
        let first = self.syntax.steps.len();
        let has_equals = self.eat("=");
        // The brace may have a line of its own.
        let gap = (0..).take_while(|&ahead| self.peek(ahead).kind == Kind::Break).count();
        if self.peek(gap).text == "{" {
            self.position += gap;
            self.block(name.text)?;
        } else if has_equals {
            self.disjunction()?;
        } else {
            return Err(self.unexpected("`=` or `{`").with_help(DEF_FORM));
        }
        self.locals = HashMap::new();
        Ok(Def { name, arguments, defaults, body: first..self.syntax.steps.len() })
    }

    /// Local names, and then the result, in braces.
    fn block(&mut self, def: &str) -> Result<()> {
        const FORM: &str = "between the braces go lines of `name = …`, then the result, then `}`";
        let open = self.next().span;
        self.skip_breaks();
        while self.peek(0).kind == Kind::Name && self.peek(1).text == "=" {
            let name = self.name()?;
            self.position += 1;
            self.disjunction()?;
            if self.locals.insert(name.text, self.locals.len()).is_some() {
                return Err(hints::defined_twice(name));
            }
            if self.peek(0).text != "}" {
                self.end_statement("an operator or the end of the line")?;
            }
            self.skip_breaks();
        }
        if self.peek(0).text == "}" {
            return Err(
                Error::recipe(self.peek(0).span, format!("`{def}` has no result")).with_help(FORM)
            );
        }
        self.disjunction()?;
        let is_over = self.skip_breaks() || self.peek(0).kind == Kind::End;
        if self.eat("}") {
            return Ok(());
        }
        let mut later = self.tokens.list[self.position..].iter().map(|token| token.text);
        Err(match later.find(|&text| matches!(text, "{" | "}")) {
            _ if !is_over => self.unexpected("an operator or `}`"),
            Some("}") => self.unexpected("`}` after the result").with_help(FORM),
            _ => Error::recipe(open, "this brace is never closed").with_help("add the missing `}`"),
        })
    }

    fn skip_breaks(&mut self) -> bool {
        let start = self.position;
        while self.peek(0).kind == Kind::Break {
            self.position += 1;
        }
        self.position > start
    }
}
