//! Builds a module, one operation at a time: folds constants, and guards what must stay exact.

use std::cell::RefCell;

use hashbrown::HashMap;

use super::code::{Array, Code, Function, Module, NodeId, Op, Operator, Origin, Type};
use crate::lanes::{Lanes, Scalar};

/// How much a driver's compiler may change the arithmetic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Form {
    /// As it likes.
    #[default]
    Plain,
    /// Not at all: every result is hidden from it.
    Exact,
    /// As the host lets it: sums, differences and products are its functions, as is the hidden zero.
    Hosted,
}

#[derive(Default)]
pub(crate) struct Recorder {
    pub form: Form,
    /// Whether NaN matters. On a GPU, what follows from it is unspecified.
    keeps_nan: bool,
    /// The function that is being recorded.
    pub code: Code,
    module: Module,
    arrays: HashMap<(Type, Vec<u32>), usize>,
    /// How many arrays have had each name.
    namesakes: HashMap<&'static str, usize>,
}

thread_local! {
    /// A back end's operations take no context, so the recorder waits for them here.
    static RECORDER: RefCell<Recorder> = RefCell::default();
}

pub(crate) fn with<R>(work: impl FnOnce(&mut Recorder) -> R) -> R {
    RECORDER.with_borrow_mut(work)
}

/// Records `body` as an entry point. Gives its code and its results, and all that it uses.
pub(crate) fn record(
    form: Form,
    keeps_nan: bool,
    body: impl FnOnce() -> Vec<NodeId>,
) -> (Code, Vec<NodeId>, Module) {
    RECORDER.set(Recorder { form, keeps_nan, ..Recorder::default() });
    let results = body();
    let Recorder { code, module, .. } = RECORDER.take();
    (code, results, module)
}

/// A function's results, given its arguments.
type Body<'a> = &'a dyn Fn(&[NodeId]) -> Vec<NodeId>;

/// Calls the function `name`. On the first call, `body` is recorded as that function.
pub(crate) fn call(name: &str, arguments: &[(&str, NodeId)], body: Body) -> Vec<NodeId> {
    let known = with(|r| r.module.functions.iter().position(|function| function.name == name));
    let index = known.unwrap_or_else(|| define(name, arguments, body));
    with(|r| {
        let Function { code, results, .. } = &r.module.functions[index];
        let count = results.len();
        let ty = if count == 1 { code.node(results[0]).ty } else { Type::Floats(count) };
        let operands: Vec<_> = arguments.iter().map(|&(_, value)| r.hide_zero(value)).collect();
        let call = r.code.insert(Op::Call(index), ty, &operands);
        if count == 1 {
            return vec![call];
        }
        (0..count).map(|part| r.code.insert(Op::Pick(part), Type::Float, &[call])).collect()
    })
}

fn define(name: &str, arguments: &[(&str, NodeId)], body: Body) -> usize {
    let caller = with(|r| std::mem::take(&mut r.code));
    let arguments: Vec<_> =
        arguments.iter().map(|&(name, value)| (name.to_owned(), caller.node(value).ty)).collect();
    let values: Vec<_> = arguments.iter().map(|(name, ty)| argument(name, *ty)).collect();
    let results = body(&values);
    with(|r| {
        let results = results.into_iter().map(|result| r.hide_zero(result)).collect();
        let code = std::mem::replace(&mut r.code, caller);
        r.module.functions.push(Function { name: name.into(), arguments, code, results });
        r.module.functions.len() - 1
    })
}

pub(crate) fn argument(text: &str, ty: Type) -> NodeId {
    with(|r| r.code.insert(Op::Argument(text.into()), ty, &[]))
}

#[inline(never)]
pub(crate) fn constant(ty: Type, bits: u32) -> NodeId {
    with(|r| r.constant(ty, bits))
}

#[inline(never)]
pub(crate) fn apply(operator: Operator, operands: &[NodeId]) -> NodeId {
    with(|r| r.apply(operator, operands))
}

/// Whether the code is for people to read. Then kernels call small functions, and name their values.
pub(crate) fn is_export() -> bool {
    with(|r| !r.keeps_nan && r.form != Form::Hosted)
}

/// Says what `value` holds, unless that has been said.
pub(crate) fn hint(value: NodeId, name: &str) -> NodeId {
    with(|r| _ = r.code.hints.entry(value).or_insert_with(|| name.into()));
    value
}

pub(crate) fn form() -> Form {
    with(|r| r.form)
}

/// `value`, hidden from the driver's compiler unless the form is plain.
pub(crate) fn keep(value: NodeId) -> NodeId {
    with(|r| r.keep(value))
}

/// The entry at `index`. Equal arrays are shared.
pub(crate) fn element(
    name: &'static str,
    origin: Origin,
    ty: Type,
    entries: Vec<u32>,
    index: NodeId,
) -> NodeId {
    with(|r| {
        if let Some(index) = r.code.bits(index) {
            return r.constant(ty, entries[index as usize]);
        }
        // No language has a literal for infinity.
        let is_finite = entries.iter().all(|&bits| f32::from_bits(bits).is_finite());
        let stored = if is_finite { ty } else { Type::Int };
        let arrays = &mut r.module.arrays;
        let array = *r.arrays.entry((stored, entries.clone())).or_insert_with(|| {
            let count = r.namesakes.entry(name).or_default();
            *count += 1;
            let name = if *count == 1 { name.into() } else { format!("{name}{count}") };
            arrays.push(Array { name, ty: stored, entries, origin });
            arrays.len() - 1
        });
        let entry = r.code.insert(Op::Element(array), stored, &[index]);
        if stored == ty { entry } else { r.apply(Operator::FromBits, &[entry]) }
    })
}

/// See [`Code::open_loop`].
pub(crate) fn open_loop(rounds: u32, firsts: &[NodeId]) -> (NodeId, Vec<NodeId>) {
    with(|r| {
        let firsts: Vec<_> = firsts.iter().map(|&first| r.hide_zero(first)).collect();
        r.code.open_loop(rounds, &firsts)
    })
}

/// See [`Code::close_loop`].
pub(crate) fn close_loop(nexts: &[NodeId]) -> Vec<NodeId> {
    with(|r| r.code.close_loop(nexts))
}

const ONE: u32 = 1f32.to_bits();
const MINUS_ZERO: u32 = (-0f32).to_bits();

impl Recorder {
    fn constant(&mut self, ty: Type, bits: u32) -> NodeId {
        self.code.insert(Op::Constant(bits), ty, &[])
    }

    fn keep(&mut self, value: NodeId) -> NodeId {
        if self.form == Form::Plain {
            return value;
        }
        self.code.insert(Op::Apply(Operator::Keep), Type::Float, &[value])
    }

    /// Compilers take `x + 0` for `x` and `x * 0` for 0, which loses the sign of a zero.
    fn hide_zero(&mut self, value: NodeId) -> NodeId {
        let is_zero = matches!(self.code.bits(value), Some(0 | MINUS_ZERO));
        if is_zero && self.code.node(value).ty == Type::Float { self.keep(value) } else { value }
    }

    fn apply(&mut self, operator: Operator, operands: &[NodeId]) -> NodeId {
        use Operator::*;

        let ty = match operator {
            Less | LessEqual | Equal | IntLess | IntEqual => Type::Bool,
            Truncate | ToBits => Type::Int,
            ToFloat | FromBits | Texel(_) => Type::Float,
            _ => self.code.node(operands[operands.len() - 1]).ty,
        };
        let known: Option<Vec<_>> = operands.iter().map(|&each| self.code.bits(each)).collect();
        if let Some(bits) = known
            && let Some(bits) = fold(operator, bits[0], bits[bits.len() - 1])
        {
            return self.constant(ty, bits);
        }
        if let Some(value) = self.simplify(operator, operands) {
            return value;
        }
        if ty != Type::Float || self.form == Form::Plain {
            return self.code.insert(Op::Apply(operator), ty, operands);
        }
        let hidden: Vec<_> = operands.iter().map(|&operand| self.hide_zero(operand)).collect();
        let operator = match (operator, self.form) {
            (Add, Form::Hosted) => Hosted("add"),
            (Sub, Form::Hosted) => Hosted("sub"),
            (Mul, Form::Hosted) => Hosted("mul"),
            _ => operator,
        };
        let value = self.code.insert(Op::Apply(operator), ty, &hidden);
        if matches!(operator, Add | Sub | Mul) { self.keep(value) } else { value }
    }

    /// A node that has the same bits, if there is a simpler one.
    fn simplify(&mut self, operator: Operator, operands: &[NodeId]) -> Option<NodeId> {
        use Operator::*;

        let known = |index: usize| self.code.bits(operands[index]);
        let (neutral, commutes) = match (operator, operands) {
            (Select, &[_, yes, no]) if yes == no => return Some(yes),
            (Select, &[_, yes, no]) => return known(0).map(|holds| [no, yes][holds as usize]),
            (Equal | IntEqual, &[a, b]) if a == b && !self.keeps_nan => {
                return Some(self.constant(Type::Bool, 1));
            }
            (ToBits, &[a]) => return self.bits_of(a),
            (ShiftLeft(0) | ShiftRight(0) | ShiftRightSigned(0), &[a]) => return Some(a),
            (Mul, _) => (ONE, true),
            (Add, _) => (MINUS_ZERO, true),
            (IntMul, _) => (1, true),
            (And, &[a, _]) if self.code.node(a).ty == Type::Bool => (1, true),
            (IntAdd | Or | Xor, _) => (0, true),
            (Sub | IntSub, _) => (0, false),
            _ => return None,
        };
        if known(1) == Some(neutral) {
            return Some(operands[0]);
        }
        (commutes && known(0) == Some(neutral)).then_some(operands[1])
    }

    /// The bits of `value`, where there is a better way to them than asking.
    fn bits_of(&mut self, value: NodeId) -> Option<NodeId> {
        let node = self.code.node(value);
        match (&node.op, &node.operands[..]) {
            (Op::Apply(Operator::FromBits), &[bits]) => Some(bits),
            // A hash of `x + 0` means −0 to be 0, and a compiler would drop the addition.
            (Op::Apply(Operator::Add), &[x, zero]) if self.code.bits(zero) == Some(0) => {
                let is_zero = self.apply(Operator::Equal, &[x, zero]);
                let bits = self.code.insert(Op::Apply(Operator::ToBits), Type::Int, &[x]);
                let none = self.constant(Type::Int, 0);
                Some(self.apply(Operator::Select, &[is_zero, none, bits]))
            }
            _ => None,
        }
    }
}

/// `operator` of one or two constants, as the CPU computes it.
fn fold(operator: Operator, a: u32, b: u32) -> Option<u32> {
    use Operator::*;

    let (x, y) = (f32::from_bits(a), f32::from_bits(b));
    Some(match operator {
        Add => (x + y).to_bits(),
        Sub => (x - y).to_bits(),
        Mul => (x * y).to_bits(),
        Div => (x / y).to_bits(),
        Neg => (-x).to_bits(),
        Abs => x.abs().to_bits(),
        Floor => x.floor().to_bits(),
        Round => Scalar::round(x).to_bits(),
        Sqrt => x.sqrt().to_bits(),
        Min => Scalar::min(x, y).to_bits(),
        Max => Scalar::max(x, y).to_bits(),
        Less => (x < y).into(),
        LessEqual => (x <= y).into(),
        Equal => (x == y).into(),
        Truncate => Scalar::to_int(x) as u32,
        ToFloat => (a as i32 as f32).to_bits(),
        ToBits | FromBits => a,
        IntAdd => a.wrapping_add(b),
        IntSub => a.wrapping_sub(b),
        IntMul => a.wrapping_mul(b),
        IntLess => ((a as i32) < b as i32).into(),
        IntEqual => (a == b).into(),
        And => a & b,
        Or => a | b,
        Xor => a ^ b,
        Not => a ^ 1,
        ShiftLeft(count) => a << count,
        ShiftRight(count) => a >> count,
        ShiftRightSigned(count) => (a as i32 >> count) as u32,
        Builtin(_) | Select | Keep | Hosted(_) | Texel(_) => return None,
    })
}
