//! A traced kernel as a list of register operations, which the CPU interprets.

use std::sync::{Mutex, PoisonError};

use super::code::{Code, LoopId, Module, NodeId, Op, Operator, Origin, Type};
use super::kernel::Trace;
use super::record::{self, Form};
use crate::lanes::{Float, Int, List, Table, VectorTable};
use crate::noise::{AxisMapping, MAX_CONTROLS, MAX_PARTS, Noise, Order, Period, Position, Seed};

/// The most registers that any kernel needs.
pub(crate) const REGISTERS: usize = 512;

/// The first registers hold the seed, the controls, and then [`AXIS_INPUTS`] for each axis.
pub(crate) const FIRST_AXIS: usize = 1 + MAX_CONTROLS;
/// The cell, the fraction, the mapping's scale, and the length and inverse of its period.
pub(crate) const AXIS_INPUTS: usize = 5;

/// Which numbers of which kernel.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Request {
    pub noise: Noise,
    pub dimensions: usize,
    pub order: Order,
    pub periodic: [bool; 4],
    pub wanted: [bool; MAX_PARTS],
}

#[derive(Debug, Default)]
pub(crate) struct Bytecode {
    /// Each register that holds a constant, and its bits.
    pub(crate) constants: Vec<(u32, u32)>,
    pub(crate) instructions: Vec<Instruction>,
    pub(crate) results: [Option<u32>; MAX_PARTS],
}

#[derive(Debug)]
pub(crate) struct Instruction {
    pub operation: Operation,
    pub to: u32,
    /// Operands that it does not need repeat the first.
    pub from: [u32; 3],
}

/// Registers hold bits, and a truth is all ones or none.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Operation {
    Copy,
    Apply(Operator),
    Lookup(&'static Table),
    Entry(&'static List),
    Gather(&'static VectorTable, u8),
    /// Goes to an instruction unless the operand holds for some lane.
    Proceed {
        exit: u32,
    },
    /// Counts a loop's round, and goes to its `start` unless that was the last.
    Next {
        rounds: u32,
        start: u32,
    },
}

impl Bytecode {
    /// There are only so many kernels, so each is traced once and kept.
    pub(crate) fn shared(request: Request) -> &'static Self {
        static MADE: Mutex<Vec<(Request, &'static Bytecode)>> = Mutex::new(Vec::new());
        let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(_, bytecode)) = made.iter().find(|(known, _)| *known == request) {
            return bytecode;
        }
        let bytecode = Box::leak(Box::new(Self::new(request)));
        made.push((request, bytecode));
        bytecode
    }

    fn new(request: Request) -> Self {
        let inputs = FIRST_AXIS + AXIS_INPUTS * request.dimensions;
        let (code, results, module) = record::record(Form::Plain, true, || trace(request));
        let wanted = results.into_iter().enumerate().filter(|&(part, _)| request.wanted[part]);
        let (parts, results): (Vec<_>, Vec<_>) = wanted.unzip();

        let uses = code.uses(&results);
        let mut writer = Writer { code: &code, module: &module, uses, bytecode: Self::default() };
        writer.scope(None);
        for (part, result) in parts.into_iter().zip(results) {
            writer.bytecode.results[part] = Some(writer.home(result));
        }
        let mut bytecode = writer.bytecode;
        bytecode.allocate(inputs, code.nodes.len());
        bytecode
    }

    /// Renames the code's values to registers, using each again once its value is dead.
    fn allocate(&mut self, inputs: usize, values: usize) {
        let (mut first, mut last) = (vec![usize::MAX; values], vec![0; values]);
        for (position, instruction) in self.instructions.iter().enumerate() {
            for value in instruction.from.into_iter().chain([instruction.to]) {
                first[value as usize] = first[value as usize].min(position);
                last[value as usize] = position;
            }
            // What a loop reads from before it has to last through every round.
            if let Operation::Next { start, .. } = instruction.operation {
                let start = start as usize;
                let outer =
                    (0..values).filter(|&value| first[value] < start && last[value] >= start);
                outer.collect::<Vec<_>>().into_iter().for_each(|value| last[value] = position);
            }
        }
        let lasting = self.constants.iter().map(|&(value, _)| value).chain(0..inputs as u32);
        for value in lasting.chain(self.results.into_iter().flatten()) {
            last[value as usize] = usize::MAX;
        }

        // When each register falls free, and which one each value has.
        let mut busy = vec![usize::MAX; inputs];
        let mut assigned: Vec<_> =
            (0..values as u32).map(|v| (v < inputs as u32).then_some(v)).collect();
        let mut rename = |value: &mut u32, position: usize| {
            *value = *assigned[*value as usize].get_or_insert_with(|| {
                let free = busy.iter().position(|&until| until < position).unwrap_or_else(|| {
                    busy.push(0);
                    busy.len() - 1
                });
                busy[free] = last[*value as usize];
                free as u32
            });
        };
        self.constants.iter_mut().for_each(|(value, _)| rename(value, 0));
        for (position, Instruction { to, from, .. }) in self.instructions.iter_mut().enumerate() {
            from.iter_mut().chain([to]).for_each(|value| rename(value, position));
        }
        self.results.iter_mut().flatten().for_each(|value| rename(value, 0));
        assert!(busy.len() <= REGISTERS, "a kernel needs {} registers", busy.len());
    }
}

/// Records the inputs, so that each one's value is the number of its register, and then the kernel.
fn trace(Request { noise, dimensions, order, periodic, .. }: Request) -> Vec<NodeId> {
    let mut count = 0;
    let mut input = |ty| {
        count += 1;
        record::argument(&count.to_string(), ty)
    };
    let seed = input(Type::Int);
    let controls = [Type::Float; MAX_CONTROLS].map(&mut input);
    let types: [_; AXIS_INPUTS] = [Type::Int, Type::Float, Type::Float, Type::Int, Type::Float];
    let axes = periodic[..dimensions].iter().map(|&periodic| {
        let [cell, fraction, scale, length, inverse] = types.map(&mut input);
        let period = Period { length: Int(length), inverse: Float(inverse) };
        let mapping = AxisMapping { scale: Float(scale), periods: periodic.then_some([period; 2]) };
        (mapping, Position { cell: Int(cell), fraction: Float(fraction) })
    });
    let axes: Vec<_> = axes.collect();
    Trace { order, seed: Seed::new(Int(seed)), axes: &axes, controls: &controls }.of(noise)
}

/// Turns code into instructions, which still name its values.
struct Writer<'a> {
    code: &'a Code,
    module: &'a Module,
    uses: Vec<u32>,
    bytecode: Bytecode,
}

impl Writer<'_> {
    /// The value whose register holds the bits of `value`.
    fn home(&self, value: NodeId) -> NodeId {
        let node = self.code.node(value);
        match node.op {
            Op::Apply(Operator::ToBits | Operator::FromBits) => self.home(node.operands[0]),
            Op::After => node.operands[1],
            _ => value,
        }
    }

    fn push(&mut self, operation: Operation, to: NodeId, from: &[NodeId]) {
        let from = [0, 1, 2].map(|index| self.home(*from.get(index).unwrap_or(&from[0])));
        self.bytecode.instructions.push(Instruction { operation, to, from });
    }

    /// Writes the live nodes of one loop, or those outside all.
    fn scope(&mut self, owner: Option<LoopId>) {
        for (value, node) in (0..).zip(&self.code.nodes) {
            if node.owner != owner || self.uses[value as usize] == 0 || self.home(value) != value {
                continue;
            }
            let operation = match node.op {
                Op::Constant(bits) => {
                    let bits = if node.ty == Type::Bool { bits.wrapping_neg() } else { bits };
                    self.bytecode.constants.push((value, bits));
                    continue;
                }
                Op::Loop(id) => {
                    self.repeat(id);
                    continue;
                }
                Op::Apply(operator) => Operation::Apply(operator),
                Op::Element(array) => match self.module.arrays[array].origin {
                    Origin::Table(table) => Operation::Lookup(table),
                    Origin::List(list) => Operation::Entry(list),
                    Origin::Vectors(table, axis) => Operation::Gather(table, axis),
                    Origin::Recipe => unreachable!("a kernel reads nothing of the recipe"),
                },
                Op::Proceed(_) => Operation::Proceed { exit: 0 },
                _ => continue,
            };
            self.push(operation, value, &node.operands);
        }
    }

    fn repeat(&mut self, id: LoopId) {
        let this = &self.code.loops[id as usize];
        let live = this.variables.iter().filter(|&&variable| self.uses[variable as usize] > 0);
        let live: Vec<_> =
            live.map(|&variable| (variable, &self.code.node(variable).operands)).collect();
        for &(variable, values) in &live {
            self.push(Operation::Copy, variable, &values[..1]);
        }
        self.push(Operation::Apply(Operator::Xor), this.round, &[this.round]);
        let start = self.bytecode.instructions.len();
        self.scope(Some(id));
        for (index, &(variable, values)) in live.iter().enumerate() {
            let is_overwritten =
                live[..index].iter().any(|earlier| earlier.0 == self.home(values[1]));
            assert!(!is_overwritten, "no kernel's loop passes one variable on to a later one");
            self.push(Operation::Copy, variable, &values[1..]);
        }
        let next = Operation::Next { rounds: this.rounds, start: start as u32 };
        self.push(next, this.round, &[this.round]);
        let end = self.bytecode.instructions.len() as u32;
        for instruction in &mut self.bytecode.instructions[start..] {
            if let Operation::Proceed { exit: exit @ 0 } = &mut instruction.operation {
                *exit = end;
            }
        }
    }
}
