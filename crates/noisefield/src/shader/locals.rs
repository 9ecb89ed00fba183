//! Names a function's locals for what they hold.

use hashbrown::HashMap;

use crate::trace::code::{Code, Module, NodeId, Op, Operator, Type};

/// No stem here, and no hint, is a keyword or a built-in function of any language.
pub(super) struct Locals {
    /// How often each name has been asked for.
    taken: HashMap<String, usize>,
}

impl Locals {
    /// For a function with these arguments, in the export of this name.
    pub(super) fn new(code: &Code, export: &str) -> Self {
        let arguments = code.nodes.iter().filter_map(|node| match &node.op {
            Op::Argument(name) => Some(name.as_str()),
            _ => None,
        });
        Self { taken: arguments.chain([export]).map(|name| (name.to_owned(), 1)).collect() }
    }

    /// `stem`, with a number from its second use on.
    pub(super) fn fresh(&mut self, stem: &str) -> String {
        let count = self.taken.entry(stem.to_owned()).or_default();
        *count += 1;
        let gap = if stem.ends_with(|last: char| last.is_ascii_digit()) { "_" } else { "" };
        let name = if *count == 1 { return stem.to_owned() } else { format!("{stem}{gap}{count}") };
        self.fresh(&name)
    }
}

/// The hint of whoever recorded `value`, or else the name of what its operation gives.
pub(super) fn stem<'a>(module: &'a Module, code: &'a Code, value: NodeId) -> &'a str {
    use Operator::*;

    let node = code.node(value);
    if let Some(hint) = code.hints.get(&value) {
        return hint;
    }
    match node.op {
        Op::Round(_) => "neighbour",
        Op::Variable(_) if node.ty == Type::Int => "chosen",
        Op::Variable(_) => match code.node(node.operands[1]).op {
            Op::Apply(Min | Select) | Op::After => "nearest",
            _ => "total",
        },
        Op::After => stem(module, code, node.operands[1]),
        Op::Apply(Keep) | Op::Pick(_) => stem(module, code, node.operands[0]),
        Op::Element(_) => "entry",
        Op::Call(function) => {
            let mut words =
                module.functions[function].name.split(|c: char| !c.is_ascii_alphabetic());
            of_function(words.next().unwrap_or_default())
        }
        Op::Apply(operator) => match (operator, node.ty) {
            (Less | LessEqual | IntLess, _) => "is_below",
            (Equal | IntEqual, _) => "is_equal",
            (_, Type::Bool) => "holds",
            (Truncate, _) => "index",
            (ShiftRight(_) | ShiftRightSigned(_), _) => "top",
            (IntAdd | IntSub, _) => "count",
            (IntMul, _) => "mixed",
            (Select, _) => "choice",
            (_, Type::Int) => "bits",
            (Add | Hosted("add"), _) => "sum",
            (Sub | Hosted("sub"), _) => "difference",
            (Mul | Hosted(_), _) if node.operands[0] == node.operands[1] => "square",
            (Mul | Hosted(_), _) => "product",
            (Div, _) => "ratio",
            (Neg, _) => "negated",
            (Abs, _) => "size",
            (Floor | Round, _) => "whole",
            (Sqrt, _) => "root",
            (Min, _) => "least",
            (Max, _) => "most",
            (Builtin(name), _) => of_function(name),
            (Texel(_), _) => "texel",
            _ => "number",
        },
        _ => "number",
    }
}

fn of_function(name: &str) -> &str {
    match name {
        "sin" => "sine",
        "cos" => "cosine",
        "exp" | "pow" => "power",
        "log" => "logarithm",
        "tanh" => "squeezed",
        "atan" => "angle",
        "mod" => "remainder",
        "divide" => "ratio",
        "lerp" => "blended",
        "int" | "cell" => "index",
        "read" => "filtered",
        "value" => "value_noise",
        noise => noise,
    }
}
