//! Reads under a tile. A lattice cannot snap to the tile as a noise does, so it must fit, and then wraps.

use super::state::{Advance, Shape, Tiled, Tiler};
use crate::error::{Error, Result};
use crate::graph::{Id, Op, RasterNode};
use crate::primitive::Binary;
use crate::raster::{Edge, NO_SEA, Read};

impl Tiler<'_> {
    pub(super) fn read(&mut self, mut read: Read, mut operands: [Id; 3]) -> Result<Tiled> {
        let Op::Raster(node) = self.graph.node(operands[2]).op else {
            unreachable!("a read's last operand is a raster")
        };
        let mut wraps = [false; 2];
        for axis in 0..2 {
            let Tiled { id, shape } = self.operand(operands[axis]);
            operands[axis] = match shape {
                Shape::Repeats => id,
                // A decal stays where it is in each tile.
                _ if read.edges[axis] == Edge::Zero => id,
                Shape::Broken(blame) => {
                    let reason = "it does not reach this raster at a steady rate";
                    let help =
                        "a coordinate may add constant multiples of the inputs, and any noise";
                    return Err(self.cannot_repeat(blame, reason, help));
                }
                Shape::Advances(advance, _) => {
                    (read.edges[axis], wraps[axis]) = (Edge::Repeat, true);
                    self.wrap_coordinate(id, advance, self.across(node, read, axis), node)?
                }
            };
        }
        if let RasterNode::Computed { method, size, .. } = node {
            // A quantile is of the field as it is tiled, where the tile is the area.
            if let Some(area) = self.graph.area.filter(|_| node.is_table()) {
                let fits = |axis: usize| (self.sizes[axis] / area.extent[axis] - 1.0).abs() < 1e-6;
                wraps = [fits(0), fits(1)];
            }
            if wraps != [false; 2] {
                let node = RasterNode::Computed { method, size, wraps };
                operands[2] = self.wrapped_raster(operands[2], node)?;
            }
        }
        Ok(Tiled { id: self.graph.insert(Op::Read(read), &operands), shape: Shape::Repeats })
    }

    /// How far a coordinate runs across the raster, and the whole texels that this must become.
    fn across(&self, node: RasterNode, read: Read, axis: usize) -> [f64; 2] {
        match node {
            RasterNode::Image { number, .. } => {
                let size = self.graph.images[usize::from(number)].size()[axis];
                [(size - usize::from(read.shares_edges)).max(1) as f64; 2]
            }
            RasterNode::Computed { size, .. } => {
                let area = self.graph.area_of(size).expect("a table's coordinates never advance");
                [area.extent[axis] / area.cell(), area.lattice([true; 2]).size[axis] as f64]
            }
        }
    }

    fn wrap_coordinate(
        &mut self,
        id: Id,
        advance: Advance,
        [across, period]: [f64; 2],
        node: RasterNode,
    ) -> Result<Id> {
        let once = [self.zero, self.graph.number(1.0), self.graph.number(-1.0)];
        let times = self.whole(advance, across)?;
        if !times.is_some_and(|times| times.iter().all(|each| once.contains(each))) {
            let (message, help) = match (node, self.graph.area) {
                (RasterNode::Computed { .. }, Some(area)) => (
                    "cannot tile this: a raster only repeats after its whole area",
                    format!("use a tile of {} by {}", area.extent[0], area.extent[1]),
                ),
                _ => (
                    "cannot tile this image: the tile is not one picture across",
                    "read it with `edge=\"repeat\"`, `\"mirror\"` or `\"zero\"`".to_owned(),
                ),
            };
            return Err(Error::recipe(self.graph.span, message).with_help(help));
        }
        let stretch = if (period / across - 1.0).abs() < 1e-12 { 1.0 } else { period / across };
        let stretched = self.graph.mul(id, stretch);
        Ok(self.graph.binary(Binary::Mod, stretched, period))
    }

    /// `node`, of the tiled arguments of `raster`. Recurses once for each raster that feeds another.
    fn wrapped_raster(&mut self, raster: Id, node: RasterNode) -> Result<Id> {
        let (RasterNode::Computed { method, wraps, .. }, Some(area)) = (node, self.graph.area)
        else {
            unreachable!("only a lattice wraps")
        };
        let graph = &mut *self.graph;
        if let Some(&known) = graph.wrapped.get(&(raster, wraps)) {
            return Ok(known);
        }
        let mut arguments = graph.operands(raster).to_vec();
        if method.drains() && wraps == [true; 2] && graph.literal(arguments[1]) == Some(NO_SEA) {
            let message = "in a tile there is no edge for water to leave by";
            return Err(Error::recipe(graph.span, message)
                .with_help("give it `sea=`, a level that some of the ground lies below"));
        }
        let sizes = [0, 1, 2, 3].map(|axis| {
            let size = if axis < 2 && wraps[axis] { area.extent[axis] } else { 0.0 };
            graph.number(if graph.double { size } else { (size as f32).into() })
        });
        for argument in &mut arguments {
            *argument = graph.tile(*argument, sizes)?;
        }
        let wrapped = graph.insert(Op::Raster(node), &arguments);
        graph.wrapped.insert((raster, wraps), wrapped);
        Ok(wrapped)
    }
}
