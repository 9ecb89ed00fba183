//! Carries intervals through a program.

use super::{arithmetic, idioms, ranges};
use crate::graph::{Index, Operation, Origin, PROBE_REACH, Program, ReadCall, SourceCall};
use crate::interval::Interval;
use crate::noise::MAX_CONTROLS;
use crate::primitive::Binary;
use crate::raster::Texels;

/// An interval for each instruction that holds at any seed, since no source is sampled, by the
/// [frozen](Rules::Frozen) rules.
pub(crate) fn plain_intervals(
    program: &Program,
    params: &[f64],
    inputs: [Interval; 4],
) -> Vec<Interval> {
    unsampled(program, params, inputs, Rules::Frozen)
}

fn unsampled(
    program: &Program,
    params: &[f64],
    inputs: [Interval; 4],
    rules: Rules,
) -> Vec<Interval> {
    propagate(program, params, inputs, rules, &|_| None, |call, operands| {
        ranges::range(call.source, call.periods, operands)
    })
}

/// What a read can give at any seed. Recurses once for each raster that feeds another.
fn read_range(call: &ReadCall, region: [Interval; 2], rules: Rules) -> Interval {
    let how = match &call.raster.origin {
        Origin::Image(texels) => return texels.bounds(call.read, region),
        Origin::Computed(how) => how,
    };
    let all = *call.raster.ranges[rules as usize].get_or_init(|| {
        let inputs = how.grid.map_or([Interval::within(PROBE_REACH); 4], |grid| {
            grid.region().map(|range| Interval::between(*range.start(), *range.end()))
        });
        let intervals = unsampled(&how.arguments, &[], inputs, rules);
        let arguments = how.arguments.outputs.iter().map(|&output| intervals[output as usize]);
        how.method.range(how.lattice, &arguments.collect::<Vec<_>>()).to_f32()
    });
    call.read.range(call.read.with_border(all), all)
}

/// What plain interval rules show of each instruction, at any position and seed.
///
/// This decides the black of baked pictures, so its answers must not change as bounds get tighter.
pub(crate) fn intervals_everywhere(program: &Program, params: &[f64]) -> Vec<Interval> {
    plain_intervals(program, params, [Interval::ALL; 4])
}

/// The least and greatest value that any of `outputs` can have.
pub(crate) fn hull(intervals: &[Interval], outputs: &[Index]) -> (f32, f32) {
    let all = outputs.iter().map(|&output| intervals[output as usize]).reduce(Interval::join);
    let Interval { low, high, .. } = all.unwrap_or(Interval::ALL);
    (low as f32, high as f32)
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rules {
    Tightest,
    /// Those that decide the black of baked pictures, so a tighter rule must be kept out of them.
    /// They leave out the limits that take back rounding errors, and hold but for those errors.
    Frozen,
}

/// `source` bounds a source, given the intervals of its operands. `made` gives a raster by its number,
/// if the result need only hold for those texels.
pub(crate) fn propagate<'a>(
    program: &Program,
    params: &[impl Copy + Into<Interval>],
    inputs: [Interval; 4],
    rules: Rules,
    made: &dyn Fn(usize) -> Option<&'a Texels>,
    mut source: impl FnMut(&SourceCall, &[Interval]) -> Interval,
) -> Vec<Interval> {
    let mut intervals: Vec<Interval> = Vec::with_capacity(program.instructions.len());
    for instruction in &program.instructions {
        let (of, is_f64) = (|index: Index| intervals[index as usize], instruction.is_f64);
        let plain = match instruction.operation {
            Operation::Constant(value) => Interval::point(value),
            Operation::Param(index) => params[index as usize].into(),
            Operation::Input(input) => inputs[usize::from(input)],
            Operation::ToF64(a) | Operation::ToF32(a) => of(a),
            Operation::Binary(Binary::AtLeast | Binary::AtMost, a, _) if rules == Rules::Frozen => {
                of(a)
            }
            Operation::Unary(op, a) => arithmetic::unary(op, of(a), is_f64),
            Operation::Binary(op, a, b) => arithmetic::binary(op, of(a), of(b), is_f64),
            Operation::Select(condition, yes, no) => {
                arithmetic::select(of(condition), of(yes), of(no))
            }
            Operation::Read(ref call) => {
                let region = call.operands.map(of);
                let range = match made(call.raster.number) {
                    Some(texels) => texels.bounds(call.read, region),
                    None => read_range(call, region, rules),
                };
                range.or_nan(!region.iter().all(Interval::is_finite))
            }
            Operation::Source(ref call) => {
                let mut operands = [Interval::ALL; 4 + MAX_CONTROLS];
                for (operand, &index) in operands.iter_mut().zip(&call.operands) {
                    *operand = of(index);
                }
                let operands = &operands[..call.operands.len()];
                source(call, operands).or_nan(!operands.iter().all(Interval::is_finite))
            }
        };
        let known = idioms::Known { program, intervals: &intervals };
        let best = known.recognize(&instruction.operation).map_or(plain, |idiom| plain.meet(idiom));
        let root = known.over_root(&instruction.operation).filter(|_| rules == Rules::Tightest);
        let best = root.map_or(best, |root| root.meet(best));
        intervals.push(if is_f64 { best } else { best.to_f32() });
    }
    intervals
}
