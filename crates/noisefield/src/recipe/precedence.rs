//! Orders the tokens of an expression as steps, with Python's precedence.

use super::lexer::{Kind, Token};
use super::parser::Parser;
use super::syntax::{Action, Expression, Step};
use super::{MAX_NESTING, hints};
use crate::catalog::EXACT_BELOW;
use crate::error::{Error, Result, Span};
use crate::primitive::Binary;

impl<'a> Parser<'a> {
    fn push(&mut self, start: Span, action: Action<'a>) {
        self.syntax.steps.push(Step { action, span: self.since(start) });
    }

    pub(super) fn expression(&mut self) -> Result<Expression> {
        let first = self.syntax.steps.len();
        self.disjunction()?;
        Ok(first..self.syntax.steps.len())
    }

    /// Comparisons joined by `not`, `and` and `or`, in one loop so that nesting takes little stack.
    pub(super) fn disjunction(&mut self) -> Result<()> {
        // Where the operator starts that waits for this operand.
        let (mut and, mut or) = (None, None);
        loop {
            let (start, mut nots) = (self.peek(0).span, 0);
            while self.peek(0).text == "not" && self.negates() {
                self.position += 1;
                nots += 1;
            }
            self.comparison()?;
            (0..nots).for_each(|_| self.push(start, Action::Not));
            let start = self.join(and.take(), start, Action::And);
            if self.eat("and") {
                and = Some(start);
                continue;
            }
            or = Some(self.join(or, start, Action::Or));
            if !self.eat("or") {
                return Ok(());
            }
        }
    }

    /// Completes the operator that is `waiting`, if any, and gives where the result starts.
    fn join(&mut self, waiting: Option<Span>, operand: Span, action: Action<'a>) -> Span {
        let Some(start) = waiting else { return operand };
        self.push(start, action);
        start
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
        self.disjunction()?;
        self.close(open, "an operator or `)`")
    }

    fn leaf(&mut self) -> Result<()> {
        let Token { kind, text, span } = self.peek(0);
        let action = match kind {
            Kind::Number => match text.parse::<f64>() {
                Ok(EXACT_BELOW..) if text.parse::<u64>().is_ok() => {
                    Action::Long(text.parse().expect("it was just read"))
                }
                Ok(number) if number.is_finite() => Action::Number(number),
                _ => return Err(Error::recipe(span, "this number is too large")),
            },
            Kind::Text => Action::Text(self.peek(0).unquoted()),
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
            self.disjunction()?;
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
