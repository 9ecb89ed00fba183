//! Orders tokens into statements and steps, with Python's precedence.

use hashbrown::HashMap;

use super::lexer::{Kind, Token, Tokens, tokenize};
use super::syntax::{Action, Def, Expression, Statement, Step, Syntax};
use super::{MAX_NESTING, MAX_TEXT, VERSION, hints};
use crate::catalog::Name;
use crate::error::{Error, Result, Span};
use crate::primitive::Binary;

struct Parser<'a> {
    tokens: Tokens<'a>,
    position: usize,
    depth: usize,
    /// The arguments of the `def` that is being read.
    locals: HashMap<&'a str, usize>,
    syntax: Syntax<'a>,
}

pub(super) fn parse(text: &str) -> Result<Syntax<'_>> {
    if text.len() > MAX_TEXT {
        return Err(Error::limit(Span::default(), "the recipe passes the limit of 1 MiB of text"));
    }
    let tokens = tokenize(text);
    let syntax = Syntax { steps: Vec::with_capacity(tokens.list.len()), ..Syntax::default() };
    let mut parser = Parser { tokens, position: 0, depth: 0, locals: HashMap::new(), syntax };
    loop {
        match parser.peek(0).kind {
            Kind::End => return Ok(parser.syntax),
            Kind::Break => parser.position += 1,
            _ => {
                parser.statement()?;
                if !matches!(parser.peek(0).kind, Kind::Break | Kind::End) {
                    return Err(parser.unexpected("an operator or the end of the line"));
                }
            }
        }
    }
}

impl<'a> Parser<'a> {
    fn peek(&self, ahead: usize) -> Token<'a> {
        self.tokens.list[(self.position + ahead).min(self.tokens.list.len() - 1)]
    }

    fn next(&mut self) -> Token<'a> {
        self.position += 1;
        self.tokens.list[self.position - 1]
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.peek(0).text == text;
        self.position += usize::from(found);
        found
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    fn unexpected(&self, expected: &str) -> Error {
        hints::unexpected(&self.tokens, self.position, expected)
    }

    fn name(&mut self) -> Result<Name<'a>> {
        if self.peek(0).kind != Kind::Name {
            return Err(self.unexpected("a name"));
        }
        let Token { text, span, .. } = self.next();
        Ok(Name { text, span })
    }

    /// From `start` to the last token taken.
    fn since(&self, start: Span) -> Span {
        start.to(self.tokens.list[self.position - 1].span)
    }

    fn push(&mut self, start: Span, action: Action<'a>) {
        self.syntax.steps.push(Step { action, span: self.since(start) });
    }

    /// No word is reserved: each starts a statement only where a stage of that name could not.
    fn statement(&mut self) -> Result<()> {
        let (first, second) = (self.peek(0), self.peek(1));
        let declares_in = matches!((first.text, self.peek(2).text), ("param", "=") | ("def", "("));
        let statement = match (first.text, second.kind) {
            _ if first.kind == Kind::Name && second.text == "in" && !declares_in => {
                let name = self.name()?;
                self.position += 1;
                Statement::Range { name, ends: self.range()? }
            }
            ("version", Kind::Number) => return self.version(),
            ("precision", Kind::Name) => return self.precision(),
            ("param", Kind::Name) => self.param()?,
            ("def", Kind::Name) => Statement::Def(self.def()?),
            _ if first.kind == Kind::Name && second.text == "=" => {
                let name = self.name()?;
                self.position += 1;
                Statement::Stage { name, value: self.expression()? }
            }
            _ => Statement::Bare { value: self.expression()?, span: self.since(first.span) },
        };
        self.syntax.statements.push(statement);
        self.syntax.spans.push(self.since(first.span));
        Ok(())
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
        self.syntax.double = true;
        Ok(())
    }

    fn param(&mut self) -> Result<Statement<'a>> {
        self.position += 1;
        let name = self.name()?;
        self.expect("=").map_err(|error| {
            error.with_help("a param has a default: `param scale = 1 in 0.1..4`")
        })?;
        let default = self.expression()?;
        let range = if self.eat("in") { Some(self.range()?) } else { None };
        Ok(Statement::Param { name, default, range })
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
        const FORM: &str = "a function is written `def name(a, b) = expression`";
        self.position += 1;
        let name = self.name()?;
        self.expect("(").map_err(|error| error.with_help(FORM))?;
        let mut arguments = Vec::new();
        while !self.eat(")") {
            let Name { text, span } = self.name()?;
            if self.locals.insert(text, arguments.len()).is_some() {
                return Err(Error::recipe(
                    span,
                    format!("`{}` has two arguments named `{text}`", name.text),
                ));
            }
            arguments.push(text);
            if self.peek(0).text != ")" {
                self.expect(",").map_err(|error| error.with_help(FORM))?;
            }
        }
        self.expect("=").map_err(|error| error.with_help(FORM))?;
        let body = self.expression()?;
        self.locals = HashMap::new();
        Ok(Def { name, arguments, body })
    }

    fn expression(&mut self) -> Result<Expression> {
        let first = self.syntax.steps.len();
        self.comparison()?;
        Ok(first..self.syntax.steps.len())
    }

    fn comparison(&mut self) -> Result<()> {
        let is_comparison =
            |token: Token| matches!(token.text, "<" | "<=" | ">" | ">=" | "==" | "!=");
        let start = self.peek(0).span;
        self.sum()?;
        let mut continues = false;
        while is_comparison(self.peek(0)) {
            let symbol = self.next().text;
            self.sum()?;
            self.push(
                start,
                Action::Compare { symbol, continues, continued: is_comparison(self.peek(0)) },
            );
            continues = true;
        }
        Ok(())
    }

    fn sum(&mut self) -> Result<()> {
        self.chain(&[("+", Binary::Add), ("-", Binary::Sub)], |parser| {
            parser
                .chain(&[("*", Binary::Mul), ("/", Binary::Div), ("%", Binary::Mod)], Self::signed)
        })
    }

    /// Operands joined from the left by any of `operators`.
    fn chain(
        &mut self,
        operators: &[(&str, Binary)],
        operand: fn(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let start = self.peek(0).span;
        operand(self)?;
        while let Some(&(_, op)) = operators.iter().find(|(symbol, _)| self.eat(symbol)) {
            operand(self)?;
            self.push(start, Action::Arithmetic(op));
        }
        Ok(())
    }

    /// Signs, then a power: `-a ** -b` is `-(a ** (-b))`.
    fn signed(&mut self) -> Result<()> {
        let start = self.peek(0).span;
        let mut is_negative = false;
        while matches!(self.peek(0).text, "+" | "-") {
            is_negative ^= self.next().text == "-";
        }
        let base = self.peek(0).span;
        self.atom()?;
        while self.eat(".") {
            let components = self.name()?;
            self.push(base, Action::Pick(components));
        }
        if self.eat("**") {
            self.descend()?;
            self.signed()?;
            self.depth -= 1;
            self.push(base, Action::Arithmetic(Binary::Pow));
        }
        if is_negative {
            self.push(start, Action::Negate);
        }
        Ok(())
    }

    /// Counts the token just taken as a level of nesting.
    fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(hints::too_deep(self.tokens.list[self.position - 1].span));
        }
        Ok(())
    }

    fn atom(&mut self) -> Result<()> {
        if self.peek(0).kind == Kind::Name && self.peek(1).text == "(" {
            return self.call();
        }
        if self.peek(0).text != "(" {
            return self.leaf();
        }
        let open = self.next().span;
        self.descend()?;
        self.comparison()?;
        self.close(open, "an operator or `)`")
    }

    fn leaf(&mut self) -> Result<()> {
        let Token { kind, text, span } = self.peek(0);
        let action = match kind {
            Kind::Number => match text.parse::<f64>() {
                Ok(number) if number.is_finite() => Action::Number(number),
                _ => return Err(Error::recipe(span, "this number is too large")),
            },
            Kind::Text => Action::Text(&text[1..text.len() - 1]),
            Kind::Name => {
                self.locals.get(text).map_or(Action::Name(text), |&index| Action::Local(index))
            }
            _ => return Err(self.unexpected("a value")),
        };
        self.position += 1;
        self.push(span, action);
        Ok(())
    }

    fn call(&mut self) -> Result<()> {
        let name = self.name()?;
        let open = self.next().span;
        self.descend()?;
        let (mut arguments, mut decimal_comma) = (0, None);
        while self.peek(0).text != ")" && self.peek(0).kind != Kind::End {
            let has_keyword = self.peek(0).kind == Kind::Name && self.peek(1).text == "=";
            let keyword = if has_keyword { Some(self.name()?) } else { None };
            self.position += usize::from(has_keyword);
            let start = self.peek(0).span;
            self.comparison()?;
            if let Some(keyword) = keyword {
                self.push(start, Action::Keyword(keyword));
            }
            arguments += 1;
            decimal_comma =
                decimal_comma.or(hints::decimal_comma(&self.tokens.list, self.position));
            if !self.eat(",") {
                break;
            }
        }
        self.close(open, "`,` or `)`")?;
        self.push(name.span, Action::Call { name, arguments, decimal_comma });
        Ok(())
    }

    fn close(&mut self, open: Span, expected: &str) -> Result<()> {
        self.depth -= 1;
        if self.eat(")") {
            return Ok(());
        }
        // Whatever else stands here, the bracket that never closes is the likelier cause.
        let is_stray = matches!(self.peek(0).kind, Kind::Symbol | Kind::UnclosedText)
            && self.peek(0).text != "=";
        if self.tokens.unclosed.contains(&open) && !is_stray {
            return Err(hints::unclosed(open));
        }
        Err(self.unexpected(expected))
    }
}
