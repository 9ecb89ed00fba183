//! An expression of one number, as a tree of calls.

use std::rc::Rc;

#[derive(Clone)]
pub enum Expr {
    Number(f64),
    /// A quoted word, `true` or `false`.
    Word(String),
    Input(usize),
    Call(Rc<Call>),
}

/// The components of a value.
pub type Value = Vec<Expr>;

pub struct Call {
    pub name: String,
    pub is_source: bool,
    pub arguments: Vec<Expr>,
    pub options: Vec<(String, Expr)>,
    /// Which of a vector's it gives.
    pub component: usize,
}

impl Call {
    pub fn get(&self, name: &str) -> Option<&Expr> {
        self.options.iter().find(|option| option.0 == name).map(|option| &option.1)
    }

    pub fn word(&self, name: &str) -> &str {
        match self.get(name) {
            Some(Expr::Word(word)) => word,
            _ => "",
        }
    }
}
