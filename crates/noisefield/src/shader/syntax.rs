//! How each language spells types, numbers, operations and declarations.

use super::target::{Language, Template};
use crate::trace::code::{Array, Operator, Type};

/// A function that is shorter than this stands on one line.
const LONGEST_LINE: usize = 100;

/// How tightly an expression holds together.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Binding {
    Loose,
    Sum,
    Product,
    #[default]
    Atom,
}

#[derive(Clone, Default)]
pub(super) struct Expression {
    pub text: String,
    binding: Binding,
}

impl Expression {
    /// A name, a call, or anything else that needs no brackets.
    pub(super) fn atom(text: String) -> Self {
        Self { text, binding: Binding::Atom }
    }

    fn loose(text: String) -> Self {
        Self { text, binding: Binding::Loose }
    }

    /// The text, in brackets unless it binds at least as tightly as `least`.
    fn at(&self, least: Binding) -> String {
        if self.binding >= least { self.text.clone() } else { format!("({})", self.text) }
    }

    fn infix(&self, sign: &str, other: &Self) -> Self {
        // WGSL wants brackets around all but arithmetic.
        let (binding, left, right) = match sign {
            "+" | "-" => (Binding::Sum, Binding::Sum, Binding::Product),
            "*" | "/" => (Binding::Product, Binding::Product, Binding::Atom),
            "<" | "<=" | "==" => (Binding::Loose, Binding::Sum, Binding::Sum),
            _ => (Binding::Loose, Binding::Atom, Binding::Atom),
        };
        Self { text: format!("{} {sign} {}", self.at(left), other.at(right)), binding }
    }

    fn prefixed(&self, sign: char) -> Self {
        let is_signed = self.text.starts_with('-');
        let operand = if is_signed { format!("({})", self.text) } else { self.at(Binding::Atom) };
        Self::atom(format!("{sign}{operand}"))
    }
}

/// A language, its host if there is one, and the name that an export's own names begin with.
#[derive(Clone, Copy)]
pub(super) struct Syntax<'a> {
    pub language: Language,
    pub host: Option<Template>,
    pub prefix: &'a str,
}

/// A float that is not infinite or NaN, in digits that read back to its bits.
pub(super) fn digits(number: f32) -> String {
    // The shortest digits of the largest float lie above it, which WGSL refuses.
    format!("{number:?}").replace("3.4028235e38", "3.4028234e38")
}

impl Syntax<'_> {
    /// The one of three spellings that this language has.
    pub(super) fn pick<T>(self, wgsl: T, glsl: T, hlsl: T) -> T {
        match self.language {
            Language::Wgsl => wgsl,
            Language::Glsl | Language::GlslEs => glsl,
            Language::Hlsl => hlsl,
        }
    }

    /// The functions from a float to its bits, and back.
    pub(super) fn casts(self) -> [&'static str; 2] {
        let wgsl = ["bitcast<u32>", "bitcast<f32>"];
        self.pick(wgsl, ["floatBitsToUint", "uintBitsToFloat"], ["asuint", "asfloat"])
    }

    pub(super) fn is_wgsl(self) -> bool {
        self.language == Language::Wgsl
    }

    pub(super) fn is_godot(self) -> bool {
        self.host == Some(Template::Godot)
    }

    pub(super) fn global(self, name: &str) -> String {
        format!("{}_{name}", self.prefix)
    }

    pub(super) fn type_name(self, ty: Type) -> String {
        match ty {
            Type::Float => self.pick("f32", "float", "float").into(),
            Type::Int => self.pick("u32", "uint", "uint").into(),
            Type::Bool => "bool".into(),
            Type::Floats(count @ ..=4) => {
                self.pick(format!("vec{count}f"), format!("vec{count}"), format!("float{count}"))
            }
            Type::Floats(count) => self.global(&format!("Floats{count}")),
        }
    }

    /// What picks one of `count` floats.
    pub(super) fn member(count: usize, part: usize) -> String {
        if count <= 4 { ["x", "y", "z", "w"][part].into() } else { format!("c{part}") }
    }

    /// Whether a literal can give these bits. Godot prints each float again for the driver, with 14
    /// decimals.
    fn has_literal(self, ty: Type, bits: u32) -> bool {
        let number = f32::from_bits(bits);
        let survives = || format!("{number:.14}").parse().map(f32::to_bits) == Ok(bits);
        ty != Type::Float || number.is_finite() && (!self.is_godot() || survives())
    }

    /// Whether only a call of the export's `from_bits` can give this constant.
    pub(super) fn needs_from_bits(self, ty: Type, bits: u32) -> bool {
        self.is_wgsl() && !self.has_literal(ty, bits)
    }

    pub(super) fn constant(self, ty: Type, bits: u32) -> Expression {
        Expression::atom(match ty {
            Type::Bool => (bits != 0).to_string(),
            Type::Float if self.has_literal(ty, bits) => digits(f32::from_bits(bits)),
            Type::Float if self.is_wgsl() => format!("{}({bits:#X}u)", self.global("from_bits")),
            Type::Float => {
                return self.apply(Operator::FromBits, ty, &[self.constant(Type::Int, bits)]);
            }
            _ if bits <= 0xFFFF => format!("{bits}u"),
            _ => format!("{bits:#010X}u"),
        })
    }

    /// `operator` of `operands`, with a result of type `ty`.
    pub(super) fn apply(self, operator: Operator, ty: Type, operands: &[Expression]) -> Expression {
        let call = |name: &str, operands: &[&Expression]| {
            let texts: Vec<_> = operands.iter().map(|operand| operand.text.as_str()).collect();
            Expression::atom(format!("{name}({})", texts.join(", ")))
        };
        let (a, b) = (&operands[0], &operands[operands.len().min(2) - 1]);
        let signed = |value: &Expression| call(self.pick("bitcast<i32>", "int", "int"), &[value]);
        let unsigned = |value| call(self.pick("bitcast<u32>", "uint", "uint"), &[&value]);
        let [to_bits, from_bits] = self.casts();
        let int = |bits| self.constant(Type::Int, bits);
        match operator {
            Operator::Add | Operator::IntAdd => a.infix("+", b),
            Operator::Sub | Operator::IntSub => a.infix("-", b),
            Operator::Mul | Operator::IntMul => a.infix("*", b),
            Operator::Div => a.infix("/", b),
            Operator::Less => a.infix("<", b),
            Operator::LessEqual => a.infix("<=", b),
            Operator::Equal | Operator::IntEqual => a.infix("==", b),
            Operator::And => a.infix(if ty == Type::Bool { "&&" } else { "&" }, b),
            Operator::Or => a.infix(if ty == Type::Bool { "||" } else { "|" }, b),
            Operator::Xor => a.infix("^", b),
            Operator::ShiftLeft(count) => a.infix("<<", &int(count)),
            Operator::ShiftRight(count) => a.infix(">>", &int(count)),
            Operator::ShiftRightSigned(count) => {
                // Godot wants one type on both sides.
                let count = if self.is_godot() { signed(&int(count)) } else { int(count) };
                unsigned(signed(a).infix(">>", &count))
            }
            Operator::IntLess => signed(a).infix("<", &signed(b)),
            Operator::Neg => a.prefixed('-'),
            Operator::Not => a.prefixed('!'),
            Operator::Abs => call("abs", &[a]),
            Operator::Floor => call("floor", &[a]),
            Operator::Sqrt => call("sqrt", &[a]),
            Operator::Min => call("min", &[a, b]),
            Operator::Max => call("max", &[a, b]),
            Operator::Builtin(name) => call(name, &[a]),
            Operator::Round => call(self.pick("round", "roundEven", "round"), &[a]),
            Operator::Select if self.is_wgsl() => call("select", &[&operands[2], b, a]),
            Operator::Select => {
                let [yes, no] = [b, &operands[2]].map(|arm| arm.at(Binding::Sum));
                Expression::loose(format!("{} ? {yes} : {no}", a.at(Binding::Atom)))
            }
            Operator::Truncate => unsigned(call(self.pick("i32", "int", "int"), &[a])),
            Operator::ToFloat => call(self.pick("f32", "float", "float"), &[&signed(a)]),
            Operator::ToBits => call(to_bits, &[a]),
            Operator::FromBits => call(from_bits, &[a]),
            Operator::Keep => call(&self.global("keep"), &[a, &Expression::atom("zero".into())]),
            Operator::Hosted(name) => call(&self.global(name), &[a, b]),
            Operator::Texel(index) => call(&self.global(&format!("texel{index}")), &[a, b]),
        }
    }

    /// A name with its type, as an argument or a member has it.
    pub(super) fn typed(self, name: &str, ty: &str) -> String {
        if self.is_wgsl() { format!("{name}: {ty}") } else { format!("{ty} {name}") }
    }

    /// Declares a local. `keyword` is WGSL's: `let`, or `var` for one that changes.
    pub(super) fn local(self, keyword: &str, ty: Type, name: &str, value: &str) -> String {
        let head = if self.is_wgsl() { keyword.into() } else { self.type_name(ty) };
        format!("{head} {name} = {value};")
    }

    /// A function, of [`typed`](Self::typed) arguments and lines that are not yet indented.
    pub(super) fn function(
        self,
        name: &str,
        arguments: &[String],
        result: &str,
        lines: &[String],
    ) -> String {
        let arguments = arguments.join(", ");
        let head = match self.language {
            Language::Wgsl => format!("fn {name}({arguments}) -> {result}"),
            _ => format!("{result} {name}({arguments})"),
        };
        match lines {
            [only] if head.len() + only.len() < LONGEST_LINE => format!("{head} {{ {only} }}\n"),
            _ => format!("{head} {{\n{}}}\n", indented(lines)),
        }
    }

    /// A struct of floats and vectors.
    pub(super) fn structure(self, name: &str, members: &[(String, Type)]) -> String {
        let line = |(member, ty): &(String, Type)| {
            self.typed(member, &self.type_name(*ty)) + self.pick(",", ";", ";")
        };
        let lines: Vec<_> = members.iter().map(line).collect();
        format!("struct {name} {{\n{}}}{}\n", indented(&lines), self.pick("", ";", ";"))
    }

    /// The lines that return a vector or a struct of type `name`.
    pub(super) fn return_all(self, name: &str, is_struct: bool, values: &[String]) -> Vec<String> {
        let values = values.join(", ");
        if is_struct && self.language == Language::Hlsl {
            return vec![format!("{name} result = {{ {values} }};"), "return result;".into()];
        }
        vec![format!("return {name}({values});")]
    }

    /// The type of an array's entries as they are declared. Floats that have no literal go as bits,
    /// since not every compiler takes a cast of bits for a constant.
    fn stored_type(self, array: &Array) -> Type {
        let has_literals = array.entries.iter().all(|&bits| self.has_literal(array.ty, bits));
        if has_literals { array.ty } else { Type::Int }
    }

    pub(super) fn element(self, array: &Array, index: &str) -> Expression {
        let entry = Expression::atom(format!("{}[{index}]", self.global(&array.name)));
        if self.stored_type(array) == array.ty {
            return entry;
        }
        self.apply(Operator::FromBits, array.ty, &[entry])
    }

    /// An array's type, and its entries as a constant of that type.
    pub(super) fn array_value(self, array: &Array) -> (String, String) {
        let (stored, count) = (self.stored_type(array), array.entries.len());
        let entries: Vec<_> =
            array.entries.iter().map(|&bits| self.constant(stored, bits).text).collect();
        let rows: Vec<_> = entries.chunks(8).map(|row| row.join(", ")).collect();
        let (rows, entry) = (rows.join(",\n    "), self.type_name(stored));
        let ty = if self.is_wgsl() {
            format!("array<{entry}, {count}>")
        } else {
            format!("{entry}[{count}]")
        };
        let start = if count > 8 { "\n    " } else { "" };
        let value = match self.language {
            Language::Hlsl => format!("{{{start}{rows}}}"),
            _ => format!("{ty}({start}{rows})"),
        };
        (ty, value)
    }

    pub(super) fn array(self, array: &Array) -> String {
        let (name, count) = (self.global(&array.name), array.entries.len());
        let (entry, (_, value)) =
            (self.type_name(self.stored_type(array)), self.array_value(array));
        self.pick(
            format!("const {name} = {value};\n"),
            format!("const {entry} {name}[{count}] = {value};\n"),
            format!("static const {entry} {name}[{count}] = {value};\n"),
        )
    }
}

fn indented(lines: &[String]) -> String {
    lines.iter().map(|line| format!("    {line}\n")).collect()
}
