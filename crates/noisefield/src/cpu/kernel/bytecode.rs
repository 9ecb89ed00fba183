//! Interprets a kernel's [`Bytecode`] on a few vectors at a time.
//!
//! That is several times slower than compiled code, and more for kernels that search, but one loop
//! serves every kernel. Compiling all derivatives of all kernels for all back ends would take minutes.

use std::ops::Range;

use super::invocation::Invocation;
use crate::lanes::{Float, Int, Job, Mask, Processor, Real, Scalar, Vector, each};
use crate::noise::{MAX_CONTROLS, MAX_PARTS, Operands};
use crate::trace::bytecode::{
    AXIS_INPUTS, Bytecode, FIRST_AXIS, Instruction, Operation, REGISTERS,
};
use crate::trace::code::Operator;

pub(super) fn run(processor: Processor, call: &Invocation, samples: Range<usize>) -> bool {
    call.kernel
        .bytecode
        .and_then(|code| processor.run_in_vectors(Interpret(code, call, samples)))
        .is_some()
}

struct Interpret<'a>(&'a Bytecode, &'a Invocation<'a>, Range<usize>);

impl Job for Interpret<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        /// More would hide more of the dispatch, but leave loops later.
        const VECTORS: usize = 4;

        let Self(bytecode, call, Range { start, end }) = self;
        let (count, dimensions) = (end - start, call.kernel.dimensions);
        let vectors = count.div_ceil(V::WIDTH);
        let loader =
            call.inputs.loader((call.kernel.modes, dimensions), false, [start, V::WIDTH, vectors]);
        let mut registers = Registers::<V, VECTORS>::new(bytecode);
        for first in (0..vectors).step_by(VECTORS) {
            for vector in 0..VECTORS {
                registers.load(vector, &loader.load((first + vector).min(vectors - 1)), dimensions);
            }
            registers.execute(&bytecode.instructions);
            for (sink, result) in call.sinks.iter().zip(bytecode.results) {
                let Some(result) = result else { continue };
                for (vector, value) in (first..vectors).zip(registers.0[result as usize]) {
                    sink.put([start + vector * V::WIDTH, 0, 0], count - vector * V::WIDTH, value);
                }
            }
        }
    }
}

/// The numbers of one sample.
pub(super) fn single(
    bytecode: &Bytecode,
    operands: &Operands<Scalar, 4>,
    dimensions: usize,
) -> [f32; MAX_PARTS] {
    let mut registers = Registers::<Scalar, 1>::new(bytecode);
    registers.load(0, operands, dimensions);
    registers.execute(&bytecode.instructions);
    bytecode.results.map(|result| result.map_or(0.0, |result| registers.0[result as usize][0].0))
}

struct Registers<V: Vector, const VECTORS: usize>([[Float<V>; VECTORS]; REGISTERS]);

#[inline(always)]
fn truth<V: Vector>(mask: Mask<V>) -> Float<V> {
    Int::select(mask, (-1).into(), 0.into()).reinterpret()
}

/// Marks a branch as unlikely, so that an operator is reached through one jump table and not two.
#[cold]
fn rarely() {}

impl<V: Vector, const VECTORS: usize> Registers<V, VECTORS> {
    #[inline(always)]
    fn new(bytecode: &Bytecode) -> Self {
        let mut registers = Self([each!(|_| 0.0.into()); REGISTERS]);
        for &(register, bits) in &bytecode.constants {
            registers.0[register as usize] = each!(|_| Int::from(bits).reinterpret());
        }
        registers
    }

    /// Sets one vector of each input.
    #[inline(always)]
    fn load(&mut self, vector: usize, operands: &Operands<V, 4>, dimensions: usize) {
        self.0[0][vector] = operands.seed.raw.reinterpret();
        each!(MAX_CONTROLS, |control| self.0[1 + control][vector] = operands.controls[control]);
        let (inputs, _) = self.0[FIRST_AXIS..].as_chunks_mut::<AXIS_INPUTS>();
        for (axis, [cell, fraction, scale, length, inverse]) in
            inputs[..dimensions].iter_mut().enumerate()
        {
            let (mapping, position) = (operands.mappings[axis], operands.positions[axis]);
            (cell[vector], fraction[vector]) = (position.cell.reinterpret(), position.fraction);
            scale[vector] = mapping.scale;
            if let Some([_, period]) = mapping.periods {
                (length[vector], inverse[vector]) = (period.length.reinterpret(), period.inverse);
            }
        }
    }

    #[inline(always)]
    fn execute(&mut self, instructions: &[Instruction]) {
        let mut next = 0;
        while let Some(&Instruction { operation, to, from: [a, b, c] }) = instructions.get(next) {
            next += 1;
            let [to, a, b, c] = each!(|index| [to, a, b, c][index] as usize % REGISTERS);
            macro_rules! floats {
                (|$a:ident $(, $b:ident $(, $c:ident)?)?| $body:expr) => {
                    self.0[to] = each!(|vector| {
                        let $a = self.0[a][vector];
                        $(let $b = self.0[b][vector]; $(let $c = self.0[c][vector];)?)?
                        $body
                    })
                };
            }
            macro_rules! ints {
                (|$($name:ident),*| $body:expr) => {
                    floats!(|$($name),*| {
                        $(let $name = $name.to_bits();)*
                        Int::reinterpret($body)
                    })
                };
            }
            if !matches!(operation, Operation::Apply(_)) {
                rarely();
            }
            match operation {
                Operation::Copy => floats!(|a| a),
                Operation::Apply(operator) => match operator {
                    Operator::Add => floats!(|a, b| a + b),
                    Operator::Sub => floats!(|a, b| a - b),
                    Operator::Mul => floats!(|a, b| a * b),
                    Operator::Div => floats!(|a, b| a / b),
                    Operator::Neg => floats!(|a| -a),
                    Operator::Abs => floats!(|a| a.abs()),
                    Operator::Floor => floats!(|a| a.floor()),
                    Operator::Round => floats!(|a| a.round()),
                    Operator::Sqrt => floats!(|a| a.sqrt()),
                    Operator::Min => floats!(|a, b| a.min(b)),
                    Operator::Max => floats!(|a, b| a.max(b)),
                    Operator::Less => floats!(|a, b| truth(a.less(b))),
                    Operator::LessEqual => floats!(|a, b| truth(a.less_equal(b))),
                    Operator::Equal => floats!(|a, b| truth(a.equal(b))),
                    Operator::Select => floats!(|a, b, c| Float::select(a.to_bits().less(0), b, c)),
                    Operator::Truncate => floats!(|a| a.to_int().reinterpret()),
                    Operator::ToFloat => floats!(|a| a.to_bits().to_float()),
                    Operator::IntAdd => ints!(|a, b| a + b),
                    Operator::IntSub => ints!(|a, b| a - b),
                    Operator::IntMul => ints!(|a, b| a * b),
                    Operator::IntLess => ints!(|a, b| truth(a.less(b)).to_bits()),
                    Operator::IntEqual => ints!(|a, b| truth(a.equal(b)).to_bits()),
                    Operator::And => ints!(|a, b| a & b),
                    Operator::Or => ints!(|a, b| a | b),
                    Operator::Xor => ints!(|a, b| a ^ b),
                    Operator::Not => ints!(|a| a ^ Int::splat(-1)),
                    Operator::ShiftLeft(count) => ints!(|a| a << count),
                    Operator::ShiftRight(count) => ints!(|a| a >> count),
                    Operator::ShiftRightSigned(count) => ints!(|a| a.shift_right_signed(count)),
                    _ => unreachable!("casts are free, and the rest is for shaders"),
                },
                Operation::Lookup(table) => floats!(|a| (a.to_bits() << 28).lookup(table)),
                Operation::Gather(table, axis) => {
                    for vector in 0..VECTORS {
                        [self.0[to][vector]] =
                            self.0[a][vector].to_bits().gather(table, axis.into());
                    }
                }
                Operation::Entry(list) => ints!(|a| Int(V::entry(list, a.0, 1, 0))),
                Operation::Proceed { exit } => {
                    let mut any = Int::splat(0);
                    each!(VECTORS, |vector| any = any | self.0[a][vector].to_bits());
                    if any.less(0).or_break().is_none() {
                        next = exit as usize;
                    }
                }
                Operation::Next { rounds, start } => {
                    ints!(|a| a + 1);
                    if self.0[to][0].to_bits().less(rounds).or_break().is_some() {
                        next = start as usize;
                    }
                }
            }
        }
    }
}
