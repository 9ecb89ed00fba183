//! The loop under every fractal: an expression with its outermost sources rescaled by octave.

use super::snap::period_dividing;
use super::store::too_many_operations;
use super::walk::Visit;
use super::{Graph, Id, Node, Op, SourceNode};
use crate::error::{Error, Result};
use crate::noise::cellular::{Cellular, Feature};
use crate::noise::{Noise, mix};
use crate::primitive::Binary;

pub(crate) const MAX_OCTAVES: usize = 32;

/// The options of a fractal that shape its code.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Octaves {
    /// From 1 to [`MAX_OCTAVES`]. A fraction is the weight of the last.
    pub count: f64,
    pub lacunarity: f64,
    /// How far each octave is turned against the last.
    pub angle: f64,
    pub decorrelate: bool,
}

/// A loop over octaves that is being built.
#[derive(Clone, Copy)]
pub(super) struct Loop {
    pub level: u8,
    pub count: usize,
    /// The octave's number, from 0.
    pub index: Id,
    pub frequency: Id,
    /// The cosine and sine of the octave's turn, if octaves turn.
    turn: Option<[Id; 2]>,
    decorrelate: bool,
    /// Whether the sources' arguments get an [`Op::Mark`].
    marks: bool,
}

/// The `index`th of a series of shifts along `axis` that keep clear of the lattice and of each other.
pub(crate) fn lattice_shift(index: usize, axis: usize) -> f64 {
    // The fractions of √2, √3, √5 and √7, whose multiples spread evenly and independently.
    const STRIDES: [f64; 4] = [0.414_213_562, 0.732_050_808, 0.236_067_977, 0.645_751_311];
    let place = 0.125 + 0.75 * (index as f64 * STRIDES[axis]).fract();
    // An odd number of 1024ths adds without rounding, and no coarser grid can cancel it.
    ((place * 512.0).floor() + 0.5) / 512.0
}

/// The salt of an octave: the first keeps it. The level keeps nested fractals from trading
/// their octaves' salts.
fn octave_salt(salt: u32, octave: u32, level: u8) -> u32 {
    const GOLDEN_RATIO: u32 = 0x9E37_79B9;
    let ordinal = octave + MAX_OCTAVES as u32 * u32::from(level);
    if octave == 0 { salt } else { mix(salt.wrapping_add(ordinal.wrapping_mul(GOLDEN_RATIO))) }
}

impl Graph {
    /// Starts a loop over the octaves of `expression`.
    pub(super) fn open_loop(
        &mut self,
        expression: Id,
        octaves: Octaves,
        marks: bool,
    ) -> Result<Loop> {
        let level = self.node(expression).fractal_level.unwrap_or(0);
        if u32::from(level) >= u32::BITS {
            return Err(too_many_operations(self.span));
        }
        let count = octaves.count.ceil() as usize;
        let indices: Vec<_> = (0..count).map(|octave| self.number(octave as f64)).collect();
        let index = self.table(level, &indices);
        let frequency = self.tabulate([index], |[octave]| libm::pow(octaves.lacunarity, octave))?;
        let mut table =
            |f: fn(f64) -> f64| self.tabulate([index], |[octave]| f(octave * octaves.angle));
        let turn =
            if octaves.angle == 0.0 { None } else { Some([table(libm::cos)?, table(libm::sin)?]) };
        Ok(Loop { level, count, index, frequency, turn, decorrelate: octaves.decorrelate, marks })
    }

    /// `expression` as the loop's present octave sees it.
    pub(super) fn octave_of(&mut self, expression: Id, octaves: &Loop) -> Result<Id> {
        if octaves.is_needless() {
            return Ok(expression);
        }
        let visit = |node: &Node| match node.op {
            _ if node.fractal_level.is_none() => Visit::Skip,
            Op::Source(_) | Op::Center(_) => Visit::Alone,
            Op::At => Visit::First,
            _ => Visit::All,
        };
        self.rewrite(expression, visit, |graph, id, operands| match graph.call(id) {
            Some(call) => graph.rescale(call, octaves),
            None => Ok(graph.rebuild(id, operands)),
        })
    }

    fn rescale(&mut self, mut call: SourceNode, octaves: &Loop) -> Result<Id> {
        let Loop { level, index, frequency, decorrelate, .. } = *octaves;
        if decorrelate {
            call.salt = self.tabulate([call.salt, index], |[salt, octave]| {
                octave_salt(salt as u32, octave as u32, level).into()
            })?;
        }
        // The marks of inner loops stay outermost, where their slopes are by the cell.
        let mut all_marks: [Vec<Op>; 4] = Default::default();
        let dimensions = call.dimensions();
        for (coordinate, marks) in call.coordinates[..dimensions].iter_mut().zip(&mut all_marks) {
            while let mark @ Op::Mark { .. } = self.node(*coordinate).op {
                marks.push(mark);
                *coordinate = self.operands(*coordinate)[0];
            }
        }
        let turn = octaves.turn.filter(|_| dimensions > 1);
        if let Some([cos, sin]) = turn {
            if call.periods[..2].iter().any(|&period| self.literal(period) != Some(0.0)) {
                return Err(Error::recipe(self.span, "turned octaves cannot keep a `period`")
                    .with_help("leave out `rotate`, or repeat the whole fractal with `tile`"));
            }
            let [x, y, ..] = &mut call.coordinates;
            [*x, *y] = self.turn([*x, *y], cos, sin);
        }
        let mut mappings = [(frequency, frequency); 4];
        for (axis, (scale, shift)) in mappings.iter_mut().enumerate().take(call.dimensions()) {
            // Adding −0 changes no bit, so the first octave needs no addition.
            *shift = self.tabulate([index], |[octave]| match octave as usize {
                later @ 1.. if decorrelate => lattice_shift(later, axis),
                _ => -0.0,
            })?;
            let (mut coordinate, marks) = (call.coordinates[axis], &mut all_marks[axis]);
            let period = call.periods[axis];
            if self.literal(period) != Some(0.0) {
                let fit = |[period, frequency]: [f64; 2]| period_dividing(period * frequency);
                *scale = self.tabulate([period, frequency], |known| fit(known).cells / known[0])?;
                call.periods[axis] =
                    self.tabulate([period, frequency], |known| fit(known).period)?;
                // Scaling rounds differently a period on, unless the period is taken off first.
                if !call.is_center {
                    coordinate = self.binary(Binary::Mod, coordinate, period);
                }
            }
            coordinate = self.mul_add(coordinate, *scale, *shift);
            marks.extend(octaves.marks.then_some(Op::Mark { level, axis: axis as u8 }));
            call.coordinates[axis] =
                marks.iter().fold(coordinate, |inner, &mark| self.insert(mark, &[inner]));
        }
        let (Some(axis), Noise::Cellular(Cellular(_, metric))) =
            (call.center_axis(), call.source.noise)
        else {
            return Ok(self.source(&call));
        };
        // A centre is a position, and goes back to where the caller's coordinates are.
        let mut center = |axis: usize| {
            call.source.noise = Noise::Cellular(Cellular(Feature::CenterCell(axis as u8), metric));
            let (found, (scale, shift)) = (self.source(&call), mappings[axis]);
            let unshifted = self.sub(found, shift);
            self.div(unshifted, scale)
        };
        let Some([cos, sin]) = turn.filter(|_| axis < 2) else { return Ok(center(axis)) };
        let (turned, back) = ([0, 1].map(center), self.neg(sin));
        Ok(self.turn(turned, cos, back)[axis])
    }

    /// Closes a loop, and gives its first variable after the last octave. Each variable has a first
    /// value and a list of all else that it depends on; `step` gives their next values.
    pub(super) fn close_loop<const N: usize>(
        &mut self,
        octaves: &Loop,
        variables: [(Id, &[Id]); N],
        step: impl FnOnce(&mut Self, [Id; N]) -> [Id; N],
    ) -> Id {
        if octaves.is_needless() {
            return step(self, variables.map(|(first, _)| first))[0];
        }
        let states = std::array::from_fn(|slot| {
            let (first, witnesses) = variables[slot];
            let state = Op::State { level: octaves.level, slot: slot as u32 };
            self.insert(state, &[&[first], witnesses].concat())
        });
        let next = step(self, states);
        let rows = (0..N).map(|slot| [states[slot], variables[slot].0, next[slot]]).collect();
        self.fold(octaves.level, octaves.count as u8, rows)
    }

    /// A loop over those rows of a state, its first value and its next one that the first row needs.
    pub(super) fn fold(&mut self, level: u8, count: u8, mut rows: Vec<[Id; 3]>) -> Id {
        let mut kept = 1;
        let mut searched = 0;
        while searched < kept && kept < rows.len() {
            let body = self.gather(&[rows[searched][2]], |node| match node.op {
                Op::State { .. } => Visit::Alone,
                _ => Visit::loop_body(node, level),
            });
            let candidates = kept..rows.len();
            self.charge(candidates.len());
            for row in candidates {
                let state = rows[row][0];
                if body.binary_search(&state).is_ok()
                    && rows[..kept].iter().all(|other| other[0] != state)
                {
                    rows.swap(kept, row);
                    kept += 1;
                }
            }
            searched += 1;
        }
        self.insert(Op::Fold { level, count }, rows[..kept].as_flattened())
    }
}

impl Loop {
    fn is_needless(&self) -> bool {
        self.count == 1 && !self.marks
    }
}
