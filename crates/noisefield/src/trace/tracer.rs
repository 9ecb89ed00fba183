//! The back end that computes nothing: it records what a kernel does to it.

use super::code::{NodeId, Operator, Origin, Type};
use super::record::{self, Form, apply, constant, keep};
use super::rounding;
use crate::lanes::{Carried, Float, Int, Lanes, List, Part, Table, VectorTable};

#[derive(Clone, Copy)]
pub(crate) struct Tracer;

/// Writes the operations that are one operator each. None is inline, which keeps traced kernels
/// small and the build quick.
macro_rules! operators {
    ($($name:ident($($operand:ident),* $(; $count:ident)?) = $operator:expr;)*) => {$(
        #[inline(never)]
        fn $name($($operand: NodeId,)* $($count: u32)?) -> NodeId {
            apply($operator, &[$($operand),*])
        }
    )*};
}

/// The number that `value` is, if it is a constant.
pub(crate) fn known(value: NodeId) -> Option<f32> {
    record::with(|r| r.code.bits(value)).map(f32::from_bits)
}

/// `a` where `takes_a` holds, else `b`: the exact form of `operator`.
fn extreme(operator: Operator, takes_a: NodeId, a: NodeId, b: NodeId) -> NodeId {
    if record::form() == Form::Plain || known(a).and(known(b)).is_some() {
        return apply(operator, &[a, b]);
    }
    // Hidden, or the compiler would see the built-in, which may choose the other zero.
    Tracer::select(takes_a, keep(a), b)
}

/// The driver's own division, which may be a few ulps off.
fn rough_divide(a: Float<Tracer>, b: Float<Tracer>) -> Float<Tracer> {
    Float(apply(Operator::Div, &[a.0, b.0]))
}

/// `whole` as an integer if `near` fits one. Languages disagree about numbers that do not.
fn truncated(near: NodeId, whole: NodeId) -> NodeId {
    let fits = Tracer::less(Tracer::abs(near), Tracer::float(-(i32::MIN as f32)));
    Tracer::int_select(fits, apply(Operator::Truncate, &[whole]), Tracer::int(i32::MIN))
}

#[inline(never)]
fn component(table: &'static VectorTable, axis: usize, index: NodeId) -> NodeId {
    let entries = table.component(axis).map(f32::to_bits).collect();
    let (origin, index) = (Origin::Vectors(table, axis as u8), Int::<Tracer>(index) & table.mask());
    record::element(table.names[axis], origin, Type::Float, entries, index.0)
}

/// `body` of `arguments`: in an export a call of the function `name`, unless all are constants.
#[inline(never)]
fn outlined(
    name: &str,
    names: &[&str],
    arguments: &[NodeId],
    body: &dyn Fn(&[NodeId]) -> Vec<NodeId>,
) -> Vec<NodeId> {
    if !record::is_export() || arguments.iter().all(|&each| known(each).is_some()) {
        return body(arguments);
    }
    record::call(name, &Vec::from_iter(names.iter().copied().zip(arguments.iter().copied())), body)
}

fn parts_of<S: Carried<Tracer>>(state: &mut S) -> Vec<NodeId> {
    let mut values = Vec::new();
    state.parts(&mut |(Part::Float(Float(value)) | Part::Int(Int(value)))| values.push(*value));
    values
}

fn set_parts<S: Carried<Tracer>>(state: &mut S, values: Vec<NodeId>) {
    let mut values = values.into_iter();
    state.parts(&mut |(Part::Float(Float(value)) | Part::Int(Int(value)))| {
        *value = values.next().expect("a state keeps its parts");
    });
}

impl Lanes for Tracer {
    type F = NodeId;
    type I = NodeId;
    type M = NodeId;

    const RECORDS: bool = true;

    operators! {
        add(a, b) = Operator::Add;
        sub(a, b) = Operator::Sub;
        mul(a, b) = Operator::Mul;
        neg(a) = Operator::Neg;
        abs(a) = Operator::Abs;
        floor(a) = Operator::Floor;
        round(a) = Operator::Round;
        less(a, b) = Operator::Less;
        less_equal(a, b) = Operator::LessEqual;
        equal(a, b) = Operator::Equal;
        select(mask, yes, no) = Operator::Select;
        to_float(a) = Operator::ToFloat;
        to_bits(a) = Operator::ToBits;
        from_bits(a) = Operator::FromBits;
        int_add(a, b) = Operator::IntAdd;
        int_sub(a, b) = Operator::IntSub;
        int_mul(a, b) = Operator::IntMul;
        int_and(a, b) = Operator::And;
        int_or(a, b) = Operator::Or;
        int_xor(a, b) = Operator::Xor;
        shift_left(a; count) = Operator::ShiftLeft(count);
        shift_right(a; count) = Operator::ShiftRight(count);
        shift_right_signed(a; count) = Operator::ShiftRightSigned(count);
        int_less(a, b) = Operator::IntLess;
        int_equal(a, b) = Operator::IntEqual;
        int_select(mask, yes, no) = Operator::Select;
        and(a, b) = Operator::And;
        or(a, b) = Operator::Or;
        not(a) = Operator::Not;
    }

    #[inline(never)]
    fn float(value: f32) -> NodeId {
        constant(Type::Float, value.to_bits())
    }

    #[inline(never)]
    fn int(value: i32) -> NodeId {
        constant(Type::Int, value as u32)
    }

    #[inline(never)]
    fn div(a: NodeId, b: NodeId) -> NodeId {
        const MANTISSA: u32 = (1 << 23) - 1;
        match (known(a), known(b)) {
            (Some(_), Some(_)) => apply(Operator::Div, &[a, b]),
            (_, Some(b)) if b.to_bits() & MANTISSA == 0 && b.recip().is_normal() => {
                Self::mul(a, Self::float(b.recip()))
            }
            _ if record::form() == Form::Plain => apply(Operator::Div, &[a, b]),
            _ => record::call("divide", &[("a", a), ("b", b)], &|values| {
                vec![keep(rounding::divide(Float(values[0]), Float(values[1]), rough_divide).0)]
            })[0],
        }
    }

    #[inline(never)]
    fn sqrt(a: NodeId) -> NodeId {
        if record::form() == Form::Plain || known(a).is_some() {
            return apply(Operator::Sqrt, &[a]);
        }
        record::call("root", &[("a", a)], &|values| {
            let rough = |a: Float<Self>| Float(apply(Operator::Sqrt, &[a.0]));

            vec![keep(rounding::root(Float(values[0]), rough, rough_divide).0)]
        })[0]
    }

    #[inline(never)]
    fn min(a: NodeId, b: NodeId) -> NodeId {
        extreme(Operator::Min, Self::less(a, b), a, b)
    }

    #[inline(never)]
    fn max(a: NodeId, b: NodeId) -> NodeId {
        extreme(Operator::Max, Self::less(b, a), a, b)
    }

    #[inline(never)]
    fn to_int(a: NodeId) -> NodeId {
        outlined("int", &["a"], &[a], &|values| vec![truncated(values[0], values[0])])[0]
    }

    #[inline(never)]
    fn split(a: NodeId) -> (NodeId, NodeId) {
        if record::is_export() && record::form() == Form::Plain {
            let cell = |values: &[NodeId]| vec![truncated(values[0], Self::floor(values[0]))];
            return (outlined("cell", &["x"], &[a], &cell)[0], Self::sub(a, Self::floor(a)));
        }
        let floor = Self::floor(a);
        (Self::to_int(floor), Self::sub(a, floor))
    }

    #[inline(never)]
    fn lookup(table: &'static Table, hash: NodeId) -> NodeId {
        let (entries, index) =
            (table.entries.map(f32::to_bits).into(), Self::shift_right(hash, 28));
        record::element(table.name, Origin::Table(table), Type::Float, entries, index)
    }

    #[inline(always)]
    fn gather<const N: usize>(
        table: &'static VectorTable,
        first: usize,
        index: NodeId,
    ) -> [NodeId; N] {
        std::array::from_fn(|axis| component(table, first + axis, index))
    }

    #[inline(never)]
    fn entry(list: &'static List, round: NodeId, stride: usize, offset: usize) -> NodeId {
        let index = Int::<Self>(round) * stride as i32 + offset as i32;
        let entries = list.entries.iter().map(|&entry| entry as u32).collect();
        record::element(list.name, Origin::List(list), Type::Int, entries, index.0)
    }

    #[inline(never)]
    fn proceed(mask: NodeId) -> bool {
        record::with(|r| r.code.proceed(mask));
        true
    }

    #[inline(never)]
    fn repeat<S: Carried<Self>>(
        rounds: u32,
        mut state: S,
        mut body: impl FnMut(Int<Self>, S) -> Option<S>,
    ) -> S {
        let (round, variables) = record::open_loop(rounds, &parts_of(&mut state));
        set_parts(&mut state, variables);
        let mut next = body(Int(round), state).expect("a traced loop always proceeds");
        set_parts(&mut state, record::close_loop(&parts_of(&mut next)));
        state
    }

    #[inline(never)]
    fn function<A: Carried<Self>, R: Carried<Self>>(
        name: &str,
        names: &[&str],
        mut arguments: A,
        body: &dyn Fn(A) -> R,
    ) -> R {
        let mut result = body(arguments);
        if !record::is_export() {
            return result;
        }
        // Slopes would cross a call as zeros where there are none, and that could change a zero's sign.
        let values = parts_of(&mut arguments);
        if values.len() == names.len() {
            let traced = |values: &[NodeId]| {
                let mut arguments = arguments;
                set_parts(&mut arguments, values.into());
                parts_of(&mut body(arguments))
            };
            set_parts(&mut result, outlined(name, names, &values, &traced));
        }
        result
    }

    #[inline(never)]
    fn name(value: Part<'_, Self>, name: &str, axis: Option<(usize, &str)>) {
        let (Part::Float(&mut Float(value)) | Part::Int(&mut Int(value))) = value;
        if record::is_export() {
            let along =
                axis.map(|(axis, end)| format!("{name}_{}{end}", ["x", "y", "z", "w"][axis]));
            record::hint(value, along.as_deref().unwrap_or(name));
        }
    }

    #[inline(never)]
    fn boundary<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(never)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}
