//! An expression, as a tree of what its text will say.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::recipe::{constant, is_name};

/// An expression of the recipe language. Cloning one is cheap, and a clone is computed once.
///
/// Numbers, `bool`s, and words or colours such as `"linear"` and `"#3f7a3a"` convert into one.
/// Nothing is checked until [`Field::new`](crate::Field::new).
#[derive(Clone)]
#[must_use]
pub struct Expr(pub(super) Arc<Node>);

pub(super) struct Node {
    pub form: Form,
    pub operands: Vec<Expr>,
}

pub(super) enum Form {
    /// An input, a word, or a number without a sign.
    Atom(String),
    Negate,
    Infix(&'static str, Precedence),
    Pick(char),
    /// The last operands are the options.
    Call {
        name: String,
        options: Vec<String>,
    },
    /// With what follows the `=`.
    Param {
        name: String,
        declaration: String,
    },
    /// With what follows the `in` of its declared range.
    Stage {
        name: String,
        range: Option<String>,
    },
    /// A line for the top of the recipe, such as `precision double`.
    Declaration(String),
    /// What no recipe can say, and why.
    Invalid(String),
}

/// How tightly a piece of text holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Sign,
    Atom,
}

impl Expr {
    pub(super) fn new(form: Form, operands: impl Into<Vec<Expr>>) -> Self {
        Self(Arc::new(Node { form, operands: operands.into() }))
    }

    pub(super) fn atom(text: impl Into<String>) -> Self {
        Self::new(Form::Atom(text.into()), [])
    }

    pub(super) fn invalid(reason: String) -> Self {
        Self::new(Form::Invalid(reason), [])
    }

    /// `form`, unless `name` would not read back as one name.
    fn with_name(name: &str, form: Form, operands: impl Into<Vec<Expr>>) -> Self {
        if is_name(name) {
            return Self::new(form, operands);
        }
        Self::invalid(format!("{name:?} is not a name: use letters, digits and `_`"))
    }

    /// `form`, unless defining `name` would change what `pi` or a `bool` means further down.
    fn definition(name: &str, form: Form, operands: impl Into<Vec<Expr>>) -> Self {
        if constant(name).is_some() {
            return Self::invalid(format!("`{name}` is a built-in constant: choose another name"));
        }
        Self::with_name(name, form, operands)
    }

    /// This call with the option `name` set. It replaces an earlier value.
    pub fn option(self, name: &str, value: impl Into<Expr>) -> Self {
        let (function, mut options) = match &self.0.form {
            Form::Call { name, options } => (name.clone(), options.clone()),
            Form::Invalid(_) => return self,
            _ => {
                let reason =
                    format!("the option `{name}` must come straight after its function's call");
                return Self::invalid(reason);
            }
        };
        let mut operands = self.0.operands.clone();
        if let Some(index) = options.iter().position(|option| option == name) {
            drop(operands.remove(operands.len() - options.len() + index));
            options.remove(index);
        }
        options.push(name.to_owned());
        operands.push(value.into());
        Self::with_name(name, Form::Call { name: function, options }, operands)
    }

    /// This as a stage, which [`Field::outputs`](crate::Field::outputs) can pick.
    pub fn named(self, name: &str) -> Self {
        Self::definition(name, Form::Stage { name: name.to_owned(), range: None }, [self])
    }

    /// This as a stage whose black and white are the ends of `range`.
    pub fn named_in(self, name: &str, range: RangeInclusive<f64>) -> Self {
        let [low, high] = [*range.start(), *range.end()].map(Self::from);
        let range = Some(format!("{low}..{high}"));
        Self::definition(name, Form::Stage { name: name.to_owned(), range }, [self])
    }

    /// This, in a recipe that says `precision double`.
    pub fn precision_double(self) -> Self {
        Self::new(Form::Declaration("precision double".into()), [self])
    }

    /// This, in a recipe that declares an `area` with `size` samples along x.
    pub fn in_area(self, x: RangeInclusive<f64>, y: RangeInclusive<f64>, size: u32) -> Self {
        let [a, b, c, d] = [*x.start(), *x.end(), *y.start(), *y.end()].map(Self::from);
        Self::new(Form::Declaration(format!("area x={a}..{b}, y={c}..{d}, size={size}")), [self])
    }

    /// This, in a recipe that declares an image, which [`call`] reads by its name. Its pixels go to
    /// [`Field::parse_with`](crate::Field::parse_with), with the printed recipe.
    pub fn with_image(self, name: &str) -> Self {
        Self::with_name(name, Form::Declaration(format!("image {name} = \"{name}\"")), [self])
    }
}

/// A call of any built-in function, by its name.
pub fn call(name: &str, arguments: impl IntoIterator<Item = impl Into<Expr>>) -> Expr {
    let operands: Vec<Expr> = arguments.into_iter().map(Into::into).collect();
    Expr::with_name(name, Form::Call { name: name.to_owned(), options: Vec::new() }, operands)
}

/// A number that [`Field::with_param`](crate::Field::with_param) can set.
pub fn param(name: &str, default: f64) -> Expr {
    declare(name, Expr::from(default).to_string())
}

/// A number that [`Field::with_param`](crate::Field::with_param) can set within `range`.
pub fn param_in(name: &str, default: f64, range: RangeInclusive<f64>) -> Expr {
    let [default, low, high] = [default, *range.start(), *range.end()].map(Expr::from);
    declare(name, format!("{default} in {low}..{high}"))
}

/// A vector or a colour that [`Field::with_vector`](crate::Field::with_vector) can set.
pub fn vector_param(name: &str, default: impl Into<Expr>) -> Expr {
    declare(name, default.into().to_string())
}

fn declare(name: &str, declaration: String) -> Expr {
    Expr::definition(name, Form::Param { name: name.to_owned(), declaration }, [])
}

impl Drop for Node {
    /// A long sum is a deep tree, which the usual recursive drop would overflow the stack on.
    fn drop(&mut self) {
        while let Some(Expr(operand)) = self.operands.pop() {
            if let Some(mut node) = Arc::into_inner(operand) {
                self.operands.append(&mut node.operands);
            }
        }
    }
}
