//! From instructions to steps: which instructions one pass over a tile can do together.
//!
//! A fused step does the same operations in the same order, so no bit changes.

use hashbrown::HashMap;

use super::shape::Shape;
use super::step::{Argument, Arithmetic, ReadStep, Register, SourceStep, Step, Target};
use crate::cpu::buffer::Axes;
use crate::cpu::kernel::Profile;
use crate::graph::{Index, Operation, Program, SourceCall};
use crate::noise::{Order, Partial};
use crate::primitive::Binary;

/// Every step that might be needed, and for each instruction the step that gives its value.
pub(super) fn steps(
    program: &Program,
    inputs: &[u8],
    shape: Shape,
) -> (Vec<Option<Step>>, Vec<usize>) {
    let count = program.instructions.len();
    let mut fuser = Fuser {
        program,
        inputs,
        shape,
        users: vec![Users::None; count],
        producers: (0..count).collect(),
    };
    for (index, instruction) in program.instructions.iter().enumerate() {
        instruction.operation.operands().for_each(|operand| {
            let users = &mut fuser.users[operand as usize];
            *users = if *users == Users::None { Users::One(index as Index) } else { Users::Many };
        });
    }
    program.outputs.iter().for_each(|&output| fuser.users[output as usize] = Users::Many);

    // A kernel's run stands where its first call does, and so may only take in what needs no later run.
    let mut runs = HashMap::new();
    let mut last_run: Vec<Option<usize>> = vec![None; count];
    for (index, instruction) in program.instructions.iter().enumerate() {
        instruction
            .operation
            .operands()
            .for_each(|operand| last_run[index] = last_run[index].max(last_run[operand as usize]));
        if let Operation::Source(call) = &instruction.operation {
            let second = Some(part(call).0).filter(|order| matches!(order, Order::Second(..)));
            let key = (call.source.noise, &call.operands, call.salt, call.periods, second);
            fuser.producers[index] = *runs.entry(key).or_insert(index);
            last_run[index] = last_run[index].max(Some(fuser.producers[index]));
        }
    }

    let mut steps: Vec<Option<Step>> = (0..count).map(|_| None).collect();
    for (index, instruction) in program.instructions.iter().enumerate() {
        let run = fuser.producers[index];
        if let Operation::Source(call) = &instruction.operation {
            let target =
                fuser.target(index as Index, |operand| last_run[operand as usize] < Some(run));
            fuser.producers[target.to.index as usize] = run;
            if let Step::Source(source) = steps[run].get_or_insert_with(|| fuser.source(call)) {
                let (order, part) = part(call);
                source.targets[part] = Some(target);
                source.kernel.wanted[part] = true;
                if order != Order::Value {
                    source.kernel.order = order;
                }
            }
        } else if run == index {
            steps[index] = Some(fuser.step(index as Index));
        }
    }
    (steps, fuser.producers)
}

/// The run that gives a call's number, and which of its numbers that is.
fn part(call: &SourceCall) -> (Order, usize) {
    match call.source.partial {
        Partial::Value => (Order::Value, 0),
        Partial::First(operand) if operand < call.source.dimensions => {
            (Order::Gradient, 1 + usize::from(operand))
        }
        Partial::First(control) => (Order::Second(control, control), 0),
        Partial::Second(first, second) => (Order::Second(first, second), 1),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Users {
    None,
    One(Index),
    Many,
}

struct Fuser<'a> {
    program: &'a Program,
    inputs: &'a [u8],
    shape: Shape,
    users: Vec<Users>,
    producers: Vec<usize>,
}

impl Fuser<'_> {
    fn axes(&self, index: Index) -> Axes {
        self.shape.axes(self.inputs[index as usize])
    }

    /// Whether it is one number for a whole call. In a single sample, a mask must not count as that.
    fn is_uniform(&self, index: Index) -> bool {
        self.axes(index) == 0
            && (self.shape.axes(u8::MAX) != 0 || self.inputs[index as usize] & 0b111 == 0)
    }

    fn value(&self, index: Index) -> Register {
        Register {
            index,
            axes: self.axes(index),
            is_f64: self.program.instructions[index as usize].is_f64,
        }
    }

    /// The operands of `index` both ways round, if it is a `wanted` operation, which commutes.
    fn pairs(&self, index: Index, wanted: Binary) -> impl Iterator<Item = (Index, Index)> + use<> {
        match self.program.instructions[index as usize].operation {
            Operation::Binary(op, a, b) if op == wanted => Some([(a, b), (b, a)]),
            _ => None,
        }
        .into_iter()
        .flatten()
    }

    /// `index` as something that varies and a term that is the same everywhere, if it is their `op`.
    fn peel(&self, index: Index, op: Binary) -> (Index, Option<Register>) {
        let split = self
            .pairs(index, op)
            .find(|&(rest, term)| self.inputs[rest as usize] != 0 && self.axes(term) == 0);
        split
            .filter(|_| !self.is_absorbed(index))
            .map_or((index, None), |(rest, term)| (rest, Some(self.value(term))))
    }

    /// The only user of `index` and its other operand, if it is an `op` along the same axes.
    fn sole_user(&self, index: Index, op: Binary) -> Option<(Index, Index)> {
        let Users::One(user) = self.users[index as usize] else { return None };
        let (_, other) = self.pairs(user, op).find(|&(own, _)| own == index)?;
        (self.axes(user) == self.axes(index)).then_some((user, other))
    }

    /// Takes a source's weight, and the sum that it goes into, as far as they are `ready`.
    fn target(&self, mut index: Index, ready: impl Fn(Index) -> bool) -> Target {
        let mut absorb = |op, uniform_only: bool| {
            let (user, other) = self.sole_user(index, op)?;
            (ready(other) && (!uniform_only || self.is_uniform(other))).then(|| {
                index = user;
                self.value(other)
            })
        };
        let gain = absorb(Binary::Mul, true);
        let base = absorb(Binary::Add, false);
        Target { to: self.value(index), gain, base }
    }

    fn source(&self, call: &SourceCall) -> Step {
        let (noise, dimensions) = (call.source.noise, usize::from(call.source.dimensions));
        let (coordinates, controls) = call.operands.split_at(dimensions);
        let argument = |(axis, &coordinate): (usize, &Index)| {
            let (scaled, shift) = self.peel(coordinate, Binary::Add);
            let (from, scale) = self.peel(scaled, Binary::Mul);
            Argument {
                from: self.value(from),
                scale,
                shift,
                fit: noise.fit(dimensions, axis, call.periods[axis]),
            }
        };
        let axes: [Axes; 4] =
            std::array::from_fn(|axis| coordinates.get(axis).map_or(0, |&c| self.axes(c)));
        let separate = matches!(axes, [1, 2, 0 | 4, 0] | [1, 4, 0 | 2, 0] | [1, 0, 2 | 4, 0]);
        Step::Source(Box::new(SourceStep {
            kernel: Profile::new(noise, dimensions),
            salt: call.salt,
            arguments: coordinates.iter().enumerate().map(argument).collect(),
            controls: std::array::from_fn(|control| controls.get(control).map(|&c| self.value(c))),
            targets: Default::default(),
            is_straight: separate && controls.iter().all(|&control| self.axes(control) == 0),
        }))
    }

    /// Whether a source's step gives `index` itself, so that its operands never exist apart.
    fn is_absorbed(&self, index: Index) -> bool {
        self.producers[index as usize] != index as usize
    }

    /// The operands of `index`, if it is an `op` that only a `user` needs, and no source gives.
    fn inner(&self, index: Index, op: Binary, user: Binary) -> Option<(Index, Index)> {
        self.sole_user(index, user)?;
        self.pairs(index, op).next().filter(|_| !self.is_absorbed(index))
    }

    /// `op` and the operations inside it as one pass, if they have one of the commonest shapes.
    fn shape(&self, op: Binary, a: Index, b: Index) -> Option<(Arithmetic, [Index; 3])> {
        let around = |inner, both| {
            self.inner(a, inner, op).map(|(first, second)| (both, [first, second, b]))
        };
        match op {
            Binary::Min => around(Binary::Max, Arithmetic::Clamp),
            Binary::AtMost => around(Binary::AtLeast, Arithmetic::Between),
            Binary::Div if self.inputs[b as usize] == 0 => around(Binary::Sub, Arithmetic::Share),
            Binary::Mul => {
                let (square, (product, addend)) =
                    (self.inner(a, Binary::Mul, op)?, self.inner(b, Binary::Add, op)?);
                let (t, slope) = self.inner(product, Binary::Mul, Binary::Add)?;
                (square == (t, t)).then_some((Arithmetic::Hermite, [t, slope, addend]))
            }
            _ => None,
        }
    }

    fn step(&self, index: Index) -> Step {
        let to = self.value(index);
        let arithmetic = |op, operands: [Index; 3]| {
            Step::Arithmetic(op, operands.map(|operand| self.value(operand)), to)
        };
        let product = self.pairs(index, Binary::Add).find_map(|(product, addend)| {
            self.sole_user(product, Binary::Add)?;
            let free = self.inputs[product as usize] != 0 && !self.is_absorbed(product);
            self.pairs(product, Binary::Mul).next().filter(|_| free).map(|(a, b)| [a, b, addend])
        });
        match (&self.program.instructions[index as usize].operation, product) {
            _ if self.inputs[index as usize] == 0 => Step::Constant(index, to),
            (_, Some(operands)) => arithmetic(Arithmetic::MulAdd, operands),
            (&Operation::Input(input), _) => Step::Input(input, to),
            (&(Operation::ToF64(a) | Operation::ToF32(a)), _) => Step::Convert(self.value(a), to),
            (&Operation::Unary(op, a), _) => arithmetic(Arithmetic::Unary(op), [a; 3]),
            (&Operation::Binary(op, a, b), _) => match self.shape(op, a, b) {
                Some((both, operands)) => arithmetic(both, operands),
                None => arithmetic(Arithmetic::Binary(op), [a, b, a]),
            },
            (&Operation::Select(a, b, c), _) => arithmetic(Arithmetic::Select, [a, b, c]),
            (Operation::Read(call), _) => {
                let from = call.operands.map(|operand| self.value(operand));
                let is_straight = matches!([from[0].axes, from[1].axes], [1, 2 | 4 | 6]);
                let raster = call.raster.number as u16;
                Step::Read(ReadStep { read: call.read, raster, from, to, is_straight })
            }
            _ => unreachable!("constants have no inputs, and sources are made apart"),
        }
    }
}
