//! Turns the node of a raster into a [`Raster`], whose arguments are a program of their own.

use std::sync::Arc;

use super::walk::Visit;
use super::{Area, Computation, Graph, Id, Op, Operation, Origin, Program, Raster, RasterNode};
use crate::error::{Error, Result};
use crate::raster::{Digest, Lattice, digest};

/// The most rasters in a field, an image's channels and reseeded copies included.
const MAX_RASTERS: usize = 250;

/// The most samples in all the computed ones: sixteen of the largest.
const MAX_SAMPLES: u64 = 16 * 8193 * 8193;

/// The points at which an endless field is probed, which put a share within 0.14% on average.
const PROBES: Lattice = Lattice { size: [512, 256], cell: 1.0, wraps: [false; 2] };

impl Graph {
    /// The declared area, with `size` samples along x.
    pub(crate) fn area_of(&self, size: u32) -> Option<Area> {
        self.area.map(|area| Area { size, ..area })
    }

    /// Recurses, through [`Self::finish`], once for each raster that feeds another.
    pub(super) fn raster(&mut self, id: Id) -> Result<Arc<Raster>> {
        if let Some(known) = self.rasters.get(&id) {
            return Ok(known.clone());
        }
        let (Op::Raster(node), span) = (self.node(id).op, self.node(id).span) else {
            unreachable!("a read's last operand is a raster")
        };
        let origin = match node {
            RasterNode::Image { number, channel } => {
                Origin::Image(self.images[usize::from(number)].planes[usize::from(channel)].clone())
            }
            RasterNode::Computed { method, size, wraps } => {
                let area = self.area_of(size);
                let lattice = area.map_or(PROBES, |area| area.lattice(wraps));
                let (grid, arguments) = (area.map(|area| area.grid(wraps)), self.arguments(id)?);
                let varies = self.operands(id).iter().map(|&each| self.node(each).inputs != 0);
                let region = grid.map(|grid| {
                    [0, 1].map(|axis| [grid.position(axis, 0), grid.step(axis)].map(f64::to_bits))
                });
                let (of_arguments, uses_seed) = identify(&arguments);
                let digest = digest(&(method, lattice.size, wraps, region, of_arguments));
                let (arguments, varies) = (Arc::new(arguments), varies.collect());
                let computation =
                    Computation { method, lattice, grid, arguments, varies, digest, uses_seed };
                Origin::Computed(computation)
            }
        };
        let raster = Arc::new(Raster::new(self.rasters.len(), span, origin));
        self.rasters.insert(id, raster.clone());
        let computed = self.rasters.values().filter_map(|raster| raster.computation());
        let samples: u64 = computed.map(|each| each.lattice.count() as u64).sum();
        if self.rasters.len() > MAX_RASTERS || samples > MAX_SAMPLES {
            let message = format!(
                "the recipe passes the limit of {MAX_RASTERS} rasters, or of 16 × 8193² samples in all"
            );
            return Err(Error::limit(span, message));
        }
        Ok(raster)
    }

    /// The program that gives a raster's arguments. The params in it shape the code from now on.
    fn arguments(&mut self, raster: Id) -> Result<Program> {
        let (roots, double) = (self.operands(raster).to_vec(), self.double);
        if self.area.is_none() {
            self.check_endless(raster)?;
            // Probes lie too far apart for 32 bits.
            self.double = true;
        }
        let program = self.finish(&roots);
        self.double = double;
        let mut program = program?;
        for instruction in &mut program.instructions {
            if let Operation::Param(index) = instruction.operation {
                let param = &mut self.params[index as usize];
                param.shapes_code = true;
                let value =
                    if instruction.is_f64 { param.value } else { (param.value as f32).into() };
                instruction.operation = Operation::Constant(value);
            }
        }
        Ok(program)
    }

    /// Only a field that is alike everywhere has quantiles without an area.
    fn check_endless(&self, raster: Id) -> Result<()> {
        let outside = self.reachable(self.operands(raster), |_, node| {
            Visit::all_if(!matches!(node.op, Op::Source(_) | Op::Raster(_)))
        });
        if outside.into_iter().any(|id| matches!(self.node(id).op, Op::Input(_))) {
            let message = "this needs an `area`: its field uses a position outside any noise";
            return Err(Error::recipe(self.node(raster).span, message)
                .with_help("declare where to measure it, as in `area x=0..8, y=0..8, size=513`"));
        }
        Ok(())
    }
}

/// A digest of each output that the order of the instructions does not change, and whether the seed matters.
fn identify(program: &Program) -> (Vec<Digest>, bool) {
    let (mut digests, mut uses_seed) = (Vec::<Digest>::new(), false);
    for instruction in &program.instructions {
        let operation = &instruction.operation;
        let own = match operation {
            Operation::Constant(value) => [value.to_bits(), 0],
            Operation::Input(input) => [(*input).into(), 0],
            Operation::Unary(op, _) => [*op as u64, 0],
            Operation::Binary(op, ..) => [*op as u64, 0],
            Operation::Source(call) => {
                uses_seed = true;
                digest(&(call.source, call.salt, call.periods))
            }
            Operation::Read(call) => {
                uses_seed |= call.raster.uses_seed();
                digest(&(call.read, call.raster.digest()))
            }
            Operation::ToF64(_) | Operation::ToF32(_) | Operation::Select(..) => [0; 2],
            Operation::Param(_) => unreachable!("their values are built in"),
        };
        let operands: Vec<_> = operation.operands().map(|each| digests[each as usize]).collect();
        digests.push(digest(&(
            std::mem::discriminant(operation),
            own,
            instruction.is_f64,
            operands,
        )));
    }
    (program.outputs.iter().map(|&output| digests[output as usize]).collect(), uses_seed)
}
