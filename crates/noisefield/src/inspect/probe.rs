//! Measuring every instruction, at a scatter of a grid's samples and at their neighbours.

use super::spread::Spread;
use crate::Grid;
use crate::cpu::Tape;
use crate::graph::{Index, Operation, Program};
use crate::lanes::Backend;
use crate::noise::mix;

/// Enough to find a standard deviation to a few percent.
const SITES: u32 = 1024;
const SITES_AT_ONCE: u32 = 16;

/// A long program gets fewer sites, so that it is measured at about this many in all.
const MEASUREMENTS: usize = 1 << 22;

/// A site, then its neighbours along x, y and z.
const CLUSTER: usize = 4;

/// How one instruction behaves over a grid.
#[derive(Clone, Copy)]
pub(crate) struct Probe {
    pub(super) spread: Spread,
    /// Whether it depends on an input that the grid varies.
    pub(super) moves: bool,
    /// The mean size, and the mean square, of its change from one sample to the next, by axis.
    changes: [[f64; 2]; 3],
}

impl Probe {
    /// Its mean change from one sample to the next, along the axis where that is greatest.
    pub(super) fn stride(&self) -> f64 {
        self.changes.iter().map(|change| change[0]).fold(0.0, f64::max)
    }

    /// 0 where neighbours along `axis` are equal, and 1 where they are unrelated.
    pub(super) fn roughness(&self, axis: usize) -> f64 {
        self.changes[axis][1] / (2.0 * self.spread.std().powi(2))
    }

    pub(super) fn is_constant(&self) -> bool {
        self.spread.min == self.spread.max
    }
}

/// A probe for each instruction, over a grid that is not empty.
pub(crate) fn probe(
    program: &Program,
    params: &[f64],
    seed: u32,
    backend: Backend,
    grid: &Grid,
) -> Vec<Probe> {
    let mut probes: Vec<Probe> = Vec::with_capacity(program.instructions.len());
    for instruction in &program.instructions {
        let moves = match instruction.operation {
            Operation::Input(input) => {
                grid.size().get(usize::from(input)).is_some_and(|&size| size > 1)
            }
            ref other => other.operands().any(|operand| probes[operand as usize].moves),
        };
        probes.push(Probe { spread: Spread::EMPTY, moves, changes: [[0.0; 2]; 3] });
    }
    let f32s = (0..).zip(&program.instructions).filter(|(_, each)| !each.is_f64);
    let outputs: Vec<Index> = f32s.map(|(index, _)| index).collect();
    let channels = outputs.len();
    let tape =
        Tape::compile(Program { instructions: program.instructions.clone(), outputs }.into());
    let bindings = tape.bind(seed, params);

    let mut given = vec![0.0; SITES_AT_ONCE as usize * CLUSTER * channels];
    let sites = (MEASUREMENTS / probes.len()).min(SITES as usize) as u32;
    let sites = sites.next_multiple_of(4 * SITES_AT_ONCE);
    for first in (0..sites).step_by(SITES_AT_ONCE as usize) {
        let points: Vec<_> =
            (first..first + SITES_AT_ONCE).flat_map(|site| cluster(grid, site)).collect();
        tape.sample_many(&bindings, backend, &points, 0.0, &mut given);
        let rows = points.iter().zip(given.chunks(channels));
        let rows: Vec<_> =
            rows.map(|(point, f32s)| with_f64(program, params, point, f32s)).collect();
        for (index, probe) in probes.iter_mut().enumerate() {
            probe.spread = probe.spread.pooled(Spread::of(rows.iter().map(|row| row[index])));
            for cluster in rows.chunks(CLUSTER) {
                for ([size, square], neighbour) in probe.changes.iter_mut().zip(&cluster[1..]) {
                    let change = neighbour[index] - cluster[0][index];
                    if change.is_finite() {
                        *size += change.abs() / f64::from(sites);
                        *square += change * change / f64::from(sites);
                    }
                }
            }
        }
    }
    probes
}

/// Along an axis with one sample, a site is its own neighbour.
fn cluster(grid: &Grid, site: u32) -> [[f64; 4]; CLUSTER] {
    let size = grid.size();
    let indices = [0, 1, 2].map(|axis| {
        let share = f64::from(mix(3 * site + axis as u32 + 1)) / 2f64.powi(32);
        (share * (size[axis] - 1) as f64) as usize
    });
    std::array::from_fn(|member| {
        std::array::from_fn(|axis| match axis {
            0..3 => grid
                .position(axis, indices[axis] + usize::from(member == axis + 1 && size[axis] > 1)),
            _ => grid.position(axis, 0),
        })
    })
}

/// The value of every instruction. A tape hands out only the 32-bit ones.
fn with_f64(program: &Program, params: &[f64], point: &[f64; 4], f32s: &[f32]) -> Vec<f64> {
    let mut f32s = f32s.iter();
    let mut values: Vec<f64> = Vec::with_capacity(program.instructions.len());
    for instruction in &program.instructions {
        let given = if instruction.is_f64 { None } else { f32s.next() };
        values.push(
            given.map_or_else(|| instruction.evaluate(&values, params, point), |&it| it.into()),
        );
    }
    values
}
