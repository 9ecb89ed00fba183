//! Reads a well-formed recipe. Names and `def`s are replaced by what they stand for, operators
//! become calls, and a vector becomes an expression for each component.

use std::rc::Rc;

use noisefield_testkit::sources::INPUTS;

use super::tree::{Expr, Value};
use super::vectors::{self, Options};

/// One expression, of one number.
pub fn parse(text: &str) -> Expr {
    formula(text, Vec::new()).remove(0)
}

/// An expression in which `names` have values.
fn formula<'a>(text: &'a str, names: Options<'a>) -> Value {
    let mut reader = Reader { text, names, defs: Vec::new() };
    let value = reader.expression();
    assert_eq!(reader.text, "", "the model cannot read {text}");
    value
}

/// The channels of these stages, or else of the output.
pub fn recipe(text: &str, params: &[(String, f64)], stages: &[String]) -> Value {
    let mut reader = Reader { text, names: Vec::new(), defs: Vec::new() };
    let mut output = Vec::new();
    loop {
        reader.skip_blanks(true);
        if reader.text.is_empty() {
            break;
        } else if !reader.eat(";") {
            output = Some(reader.statement(params)).filter(|it| !it.is_empty()).unwrap_or(output);
        }
    }
    if stages.is_empty() {
        output
    } else {
        stages.iter().flat_map(|name| reader.named(name)).collect()
    }
}

#[derive(Clone)]
struct Reader<'a> {
    /// What is left.
    text: &'a str,
    names: Vec<(&'a str, Value)>,
    defs: Vec<Rc<Def<'a>>>,
}

struct Def<'a> {
    name: &'a str,
    arguments: Vec<&'a str>,
    /// At the start of the body, with the names that it sees.
    body: Reader<'a>,
}

impl<'a> Reader<'a> {
    fn skip_blanks(&mut self, lines_too: bool) {
        self.text = self.text.trim_start_matches(|c| c == ' ' || (lines_too && c == '\n'));
        if self.text.starts_with('#') {
            self.text = self.text.trim_start_matches(|c| c != '\n');
            self.skip_blanks(lines_too);
        }
    }

    fn eat(&mut self, token: &str) -> bool {
        self.skip_blanks(false);
        self.text.strip_prefix(token).map(|rest| self.text = rest).is_some()
    }

    fn take(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.text) =
            self.text.split_at(self.text.find(|c| !belongs(c)).unwrap_or(self.text.len()));
        taken
    }

    fn name(&mut self) -> &'a str {
        self.skip_blanks(false);
        self.take(|c| c.is_alphanumeric() || c == '_')
    }

    /// The name before a `=`, if that is what comes.
    fn label(&mut self) -> Option<&'a str> {
        let (before, name) = (self.text, self.name());
        let is_label = !self.eat("==") && self.eat("=");
        self.text = if is_label { self.text } else { before };
        is_label.then_some(name)
    }

    /// Up to the end of the statement.
    fn skip_statement(&mut self) {
        let ends = [";", "\n", " #"].iter().filter_map(|end| self.text.find(end));
        self.text = &self.text[ends.min().unwrap_or(self.text.len())..];
    }

    fn statement(&mut self, params: &[(String, f64)]) -> Value {
        let declares_range = self.text.split(' ').nth(1) == Some("in");
        if self.eat("precision ") || self.eat("version ") || declares_range {
            self.skip_statement();
        } else if self.eat("param ") {
            let (name, default) = (self.label().unwrap(), self.expression());
            let mut value = default;
            for (given, number) in params {
                let (whole, letter) = given.split_once('.').unwrap_or((given, "x"));
                if whole == name {
                    value["xyzwrgba".find(letter).unwrap() % 4] = Expr::Number(*number);
                }
            }
            self.names.push((name, value));
            self.skip_statement();
        } else if self.eat("def ") {
            let (name, header) = (self.name(), self.take(|c| c != '='));
            let arguments =
                header.split(['(', ',', ')', ' ']).filter(|word| !word.is_empty()).collect();
            self.eat("=");
            self.defs.push(Def { name, arguments, body: self.clone() }.into());
            self.skip_statement();
        } else {
            let (name, value) = (self.label().unwrap_or("output"), self.expression());
            self.names.push((name, value.clone()));
            return value;
        }
        Vec::new()
    }

    fn operator(&mut self, operators: &[&'static str]) -> Option<&'static str> {
        operators.iter().copied().find(|operator| self.eat(operator))
    }

    fn expression(&mut self) -> Value {
        let mut left = self.conjunction();
        while self.eat("or ") {
            left = formula("1 - (a == 0) * (b == 0)", vec![("a", left), ("b", self.conjunction())]);
        }
        left
    }

    fn conjunction(&mut self) -> Value {
        let mut left = self.negation();
        while self.eat("and ") {
            left = formula("(a != 0) * (b != 0)", vec![("a", left), ("b", self.negation())]);
        }
        left
    }

    fn negation(&mut self) -> Value {
        if self.eat("not ") {
            formula("a == 0", vec![("a", self.negation())])
        } else {
            self.comparison()
        }
    }

    /// A chain of comparisons is the product of its links.
    fn comparison(&mut self) -> Value {
        let (mut left, mut links) = (self.binary(0), Vec::new());
        while let Some(operator) = self.operator(&["<=", ">=", "==", "!=", "<", ">"]) {
            let right = self.binary(0);
            links.push(operation(operator, [std::mem::replace(&mut left, right.clone()), right]));
        }
        links.into_iter().reduce(|all, link| operation("*", [all, link])).unwrap_or(left)
    }

    fn binary(&mut self, level: usize) -> Value {
        let Some(operators) = [&["+", "-"][..], &["*", "/", "%"]].get(level).copied() else {
            return self.unary();
        };
        let mut left = self.binary(level + 1);
        while let Some(operator) = self.operator(operators) {
            left = operation(operator, [left, self.binary(level + 1)]);
        }
        left
    }

    fn unary(&mut self) -> Value {
        if let Some(sign) = self.operator(&["+", "-"]) {
            return operation(sign, [vec![Expr::Number(0.0)], self.unary()]);
        }
        let mut base = self.atom();
        while self.eat(".") {
            base = self
                .name()
                .chars()
                .map(|axis| base["xyzwrgba".find(axis).unwrap() % 4].clone())
                .collect();
        }
        if self.eat("**") { operation("pow", [base, self.unary()]) } else { base }
    }

    fn atom(&mut self) -> Value {
        if self.eat("(") {
            let inner = self.expression();
            assert!(self.eat(")"));
            return inner;
        }
        if let Some(quote) = self.operator(&["\"", "'"]) {
            let word = self.take(|c| !quote.contains(c));
            self.eat(quote);
            return word.strip_prefix('#').map_or_else(|| vec![Expr::Word(word.into())], color);
        }
        if self.text.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            let mut number = self.take(|c| c.is_ascii_digit() || ".eE".contains(c)).to_owned();
            if number.ends_with(['e', 'E']) {
                number += self.operator(&["+", "-"]).unwrap();
                number += self.take(|c| c.is_ascii_digit());
            }
            return vec![Expr::Number(number.parse().unwrap())];
        }
        let name = self.name();
        if self.eat("(") { self.call(name) } else { self.named(name) }
    }

    fn named(&self, name: &str) -> Value {
        if let Some((_, value)) = self.names.iter().rfind(|each| each.0 == name) {
            return value.clone();
        }
        vec![match name {
            "true" | "false" => Expr::Word(name.into()),
            "pi" => Expr::Number(std::f64::consts::PI),
            _ => Expr::Input(INPUTS.iter().position(|input| *input == name).expect(name)),
        }]
    }

    fn call(&mut self, name: &str) -> Value {
        let (mut arguments, mut options) = (Vec::new(), Options::new());
        loop {
            self.skip_blanks(true);
            if self.eat(")") {
                break;
            }
            match self.label() {
                Some(keyword) => options.push((keyword, self.expression())),
                None => arguments.push(self.expression()),
            }
            self.eat(",");
        }
        let Some(def) = self.defs.iter().rfind(|def| def.name == name) else {
            let defaults = noisefield::function(name).unwrap().options.iter();
            options
                .extend(defaults.map(|option| (option.name, formula(option.default, Vec::new()))));
            return vectors::call(name, arguments, options, formula);
        };
        let mut body = def.body.clone();
        body.names.extend(def.arguments.iter().copied().zip(arguments).chain(options));
        body.expression()
    }
}

fn operation(name: &str, operands: [Value; 2]) -> Value {
    vectors::call(name, operands.into(), Options::new(), formula)
}

fn color(digits: &str) -> Value {
    let (width, most) = if digits.len() > 4 { (2, 255.0) } else { (1, 15.0) };
    let channel = |at| f64::from(u8::from_str_radix(&digits[at..at + width], 16).unwrap()) / most;
    (0..digits.len()).step_by(width).map(channel).map(Expr::Number).collect()
}
