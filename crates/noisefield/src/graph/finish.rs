//! Turns a resolved graph into a [`Program`]: unrolls the loops and gives each node its width.

use super::emit::Emitter;
use super::store::{MAX_OPERATIONS, too_many_operations};
use super::walk::Visit;
use super::{Graph, Id, Index, Op, Operation, Program, ReadCall, SourceCall, padded};
use crate::error::{Result, Span};
use crate::primitive::Binary;

/// A value for each width, 32-bit first.
type ByWidth<T> = [T; 2];

/// The value of a constant that has not been used yet.
const UNSET: Index = Index::MAX;

struct Unroller<'a> {
    graph: &'a mut Graph,
    emitter: Emitter,
    /// The widths that each node is needed in.
    needs: Vec<ByWidth<bool>>,
    /// Each node's instructions, in the present octaves.
    values: Vec<ByWidth<Index>>,
    /// The present octave at each level.
    octaves: [usize; u32::BITS as usize],
}

impl Graph {
    pub(crate) fn finish(&mut self, outputs: &[Id]) -> Result<Program> {
        let needs = self.needs(outputs);
        let outside_loops: Vec<_> = (0..self.len() as u32)
            .map(Id)
            .filter(|&id| needs[id.index()] != [false; 2] && self.node(id).levels == 0)
            .collect();
        let values = vec![[UNSET; 2]; self.len()];
        // Unrolling about doubles a typical graph.
        let emitter = Emitter::new((2 * self.len()).min(MAX_OPERATIONS));
        let mut unroller = Unroller { graph: self, emitter, needs, values, octaves: [0; _] };
        unroller.run(&outside_loops)?;
        let outputs = outputs.iter().map(|&id| unroller.value(id, false)).collect();
        let program = unroller.emitter.finish(outputs);
        if program.instructions.iter().filter(|each| counts(&each.operation)).count()
            > MAX_OPERATIONS
        {
            return Err(too_many_operations(Span::default()));
        }
        Ok(program)
    }

    /// Whether `id` is worked out in 64 bits, and rounded where 32 are wanted.
    fn is_always_f64(&self, id: Id) -> bool {
        let node = self.node(id);
        self.double
            && matches!(node.op, Op::Unary(_) | Op::Binary(_) | Op::Select)
            && node.is_plain_arithmetic()
    }

    /// Under `precision double`, arithmetic without a source is 64-bit. So is all on the way to
    /// a source's coordinates, back to the inputs or to the result of another source or of a fractal.
    fn needs(&self, outputs: &[Id]) -> Vec<ByWidth<bool>> {
        let mut needs = vec![[false; 2]; self.len()];
        for output in outputs {
            needs[output.index()][0] = true;
        }
        for id in (0..self.len() as u32).rev().map(Id) {
            let own = needs[id.index()];
            if own == [false; 2] {
                continue;
            }
            let operands = self.operands(id);
            let (coordinates, others, width) = match self.node(id).op {
                Op::Table { .. } | Op::State { .. } => continue,
                Op::Source(source) => {
                    let (coordinates, rest) = operands.split_at(source.dimensions.into());
                    (coordinates, &rest[..source.noise.controls()], [true, false])
                }
                Op::Read(_) => (&[][..], &operands[..2], [true, false]),
                Op::Fold { .. } => (&[][..], operands, [true, false]),
                _ if self.is_always_f64(id) => (&[][..], operands, [false, true]),
                _ => (&[][..], operands, own),
            };
            for coordinate in coordinates {
                needs[coordinate.index()][usize::from(self.double)] = true;
            }
            for other in others {
                let needed = &mut needs[other.index()];
                *needed = [needed[0] | width[0], needed[1] | width[1]];
            }
        }
        needs
    }
}

/// Whether an instruction counts towards the limit: leaves and mere roundings do not.
fn counts(operation: &Operation) -> bool {
    use Operation::{Constant, Input, Param, ToF32};
    let is_rounding =
        matches!(operation, ToF32(_) | Operation::Binary(Binary::AtLeast | Binary::AtMost, ..));
    !is_rounding && !matches!(operation, Constant(_) | Param(_) | Input(_))
}

impl Unroller<'_> {
    /// Emits nodes in order. Recurses, through `fold`, once for each level of loop.
    fn run(&mut self, ids: &[Id]) -> Result<()> {
        self.graph.spend(ids.len())?;
        for &id in ids {
            let [is_f32, is_f64] = self.needs[id.index()];
            let result = match self.graph.node(id).op {
                // Numbers are emitted where they are used, and states are set by their loops.
                Op::Constant(_) | Op::Table { .. } | Op::State { .. } => continue,
                Op::Source(_) => self.source(id),
                Op::Read(read) => {
                    let [u, v, raster] = padded(self.graph.operands(id));
                    let operands = [self.value(u, false), self.value(v, false)];
                    let call = ReadCall { read, raster: self.graph.raster(raster)?, operands };
                    self.emitter.emit(Operation::Read(Box::new(call)), false)
                }
                Op::Fold { level, count } => self.fold(id, level, count)?,
                _ if self.graph.is_always_f64(id) => {
                    let result = self.arithmetic(id, true);
                    let rounded =
                        is_f32.then(|| self.emitter.emit(Operation::ToF32(result), false));
                    self.values[id.index()] = [rounded.unwrap_or(result), result];
                    continue;
                }
                _ => {
                    for is_f64 in
                        [is_f32.then_some(false), is_f64.then_some(true)].into_iter().flatten()
                    {
                        self.values[id.index()][usize::from(is_f64)] = self.arithmetic(id, is_f64);
                    }
                    continue;
                }
            };
            let as_f64 =
                if is_f64 { self.emitter.emit(Operation::ToF64(result), true) } else { result };
            self.values[id.index()] = [result, as_f64];
        }
        // Constants and a last octave's leftovers count here, but not in the end.
        if self.emitter.len() > 4 * MAX_OPERATIONS {
            return Err(too_many_operations(self.graph.span));
        }
        Ok(())
    }

    fn arithmetic(&mut self, id: Id, is_f64: bool) -> Index {
        let operation = match (self.graph.node(id).op, self.graph.operands(id)) {
            (Op::Coefficient, &[a]) => return self.value(a, is_f64),
            (Op::Param(index), _) => Operation::Param(index),
            (Op::Input(input), _) => Operation::Input(input),
            (Op::Unary(op), &[a]) => Operation::Unary(op, self.value(a, is_f64)),
            (Op::Binary(op), &[a, b]) => {
                Operation::Binary(op, self.value(a, is_f64), self.value(b, is_f64))
            }
            (Op::Select, &[condition, yes, no]) => Operation::Select(
                self.value(condition, is_f64),
                self.value(yes, is_f64),
                self.value(no, is_f64),
            ),
            (op, _) => unreachable!("{op:?} is left in a resolved graph"),
        };
        self.emitter.emit(operation, is_f64)
    }

    fn source(&mut self, id: Id) -> Index {
        let call = self.graph.call(id).expect("the node is a source");
        let (double, dimensions) = (self.graph.double, call.dimensions());
        let arguments = call.arguments().enumerate();
        let operands =
            arguments.map(|(index, id)| self.value(id, double && index < dimensions)).collect();
        let whole =
            |id| self.graph.literal(self.entry(id)).expect("salts and periods are known") as u32;
        let periods = [0, 1, 2, 3].map(|a| if a < dimensions { whole(call.periods[a]) } else { 0 });
        let call = SourceCall { source: call.source, operands, salt: whole(call.salt), periods };
        self.emitter.emit(Operation::Source(Box::new(call)), false)
    }

    fn fold(&mut self, id: Id, level: u8, count: u8) -> Result<Index> {
        let rows = self.graph.operands(id).as_chunks::<3>().0.to_vec();
        let mut body = self.graph.gather(rows.as_flattened(), |node| Visit::loop_body(node, level));
        self.graph.span = self.graph.node(id).span;
        // The rest belongs to the loops inside this one.
        body.retain(|&id| self.graph.node(id).levels.trailing_zeros() == u32::from(level));
        let mut states: Vec<_> =
            rows.iter().map(|&[_, first, _]| self.value(first, false)).collect();
        for octave in 0..count {
            self.octaves[usize::from(level)] = octave.into();
            for (&[state, ..], &value) in rows.iter().zip(&states) {
                self.values[state.index()][0] = value;
            }
            self.run(&body)?;
            for (&[.., next], value) in rows.iter().zip(&mut states) {
                *value = self.value(next, false);
            }
        }
        Ok(states[0])
    }

    /// The entry that `id` has in the present octaves if it is a table, and else `id` itself.
    fn entry(&self, mut id: Id) -> Id {
        while let Op::Table { level } = self.graph.node(id).op {
            id = self.graph.operands(id)[self.octaves[usize::from(level)]];
        }
        id
    }

    fn value(&mut self, id: Id, is_f64: bool) -> Index {
        let id = self.entry(id);
        let value = &mut self.values[id.index()][usize::from(is_f64)];
        if *value == UNSET {
            let number = self.graph.literal(id).expect("operands come before their users");
            let rounded = if is_f64 { number } else { f64::from(number as f32) };
            *value = self.emitter.emit(Operation::Constant(rounded), is_f64);
        }
        *value
    }
}
