//! The surface where a 3D field crosses a level. The grid is meshed block by block, and a block
//! whose proven bounds miss the level is never sampled.

use std::collections::HashMap;

use noisefield::{Field, Grid};

use super::glb::Glb;
use super::nets::{Block, Cell, MARGIN, Node, Volume};
use super::{Patch, Shape, Vector, add_scaled, dot};
use crate::device::Sampler;
use crate::error::Result;
use crate::pipeline::Pipeline;

/// The cells along a block's side.
const BLOCK: i64 = 32;

pub(crate) struct Surface<'a> {
    /// What `values` evaluates.
    pub field: &'a Field,
    pub values: &'a dyn Sampler,
    pub grid: Grid,
    /// The grid's origin, the number of its first sample, and its steps.
    pub origin: Vector,
    pub start: Cell,
    pub steps: Vector,
    pub time: f64,
    pub level: f32,
    /// 1 where values above the level are solid, −1 where those below it are.
    pub sign: f32,
    pub closed: bool,
}

/// A block's share of the mesh, before its quads are given vertex numbers.
#[derive(Default)]
struct Piece {
    patch: Patch,
    /// The cell of each vertex, and the place that diagonals are measured from.
    cells: Vec<(Cell, Vector)>,
    quads: Vec<[Cell; 4]>,
}

pub(crate) fn write(
    glb: &mut Glb,
    shape: &Shape,
    surface: &Surface,
    pipeline: &mut Pipeline,
) -> Result<()> {
    let (first, size) = (surface.first().0, surface.grid.size());
    let last = [0, 1, 2].map(|axis| first[axis] + size[axis] as i64 - 1);
    let volume = Volume { first, last, closed: surface.closed };
    let all = [0, 1, 2].map(|axis| volume.cells(axis));
    let [across, down, deep] = all.clone().map(|cells| cells.count().div_ceil(BLOCK as usize));
    let make = |index: usize| {
        let place = [index % across, index / across % down, index / (across * down)];
        let cells = [0, 1, 2].map(|axis| {
            let start = all[axis].start + place[axis] as i64 * BLOCK;
            start..all[axis].end.min(start + BLOCK)
        });
        surface.mesh_block(shape, Block { cells, volume, depths: Vec::new() })
    };
    let mut seams = Seams {
        lowest: all.clone().map(|cells| cells.start),
        mirrored: surface.steps.iter().product::<f64>() < 0.0,
        ..Seams::default()
    };
    pipeline.pass(across * down * deep, 4 * BLOCK.pow(3) as usize, make, |piece| {
        let patch = seams.join(piece, glb.next_index());
        glb.add(patch)
    })
}

impl Surface<'_> {
    /// The number that the grid's first sample has in the mesh, and the position of number 0. An open
    /// surface counts from the origin, so that a vertex has the same bits in every chunk.
    fn first(&self) -> (Cell, Vector) {
        match self.closed {
            true => ([0; 3], [0, 1, 2].map(|axis| self.grid.position(axis, 0))),
            false => (self.start, self.origin),
        }
    }

    fn mesh_block(&self, shape: &Shape, mut block: Block) -> Result<Piece> {
        let (first, count) = block.samples();
        let start =
            [0, 1, 2].map(|axis| self.start[axis] + (first[axis] - block.volume.first[axis]));
        let window = self.grid.start(start).window([0; 3], count);
        let mut patch = Patch::default();
        patch.tally.values = block.own_samples().map(|own| own.count() as u64).iter().product();
        if self.has_no_surface(&block, &window) {
            return Ok(Piece { patch, ..Piece::default() });
        }
        block.depths =
            self.values.fill(&window)?.into_iter().map(|value| self.depth(value)).collect();
        patch.tally.nans = block.own_nans() as u64;

        let (mut nodes, quads) = block.net();
        let points = |nodes: &[Node]| nodes.iter().map(|node| self.point(node)).collect::<Vec<_>>();
        let rough = shape.slopes.sample(&points(&nodes))?;
        nodes
            .iter_mut()
            .zip(rough.chunks_exact(4))
            .filter(|(node, _)| !block.volume.is_cap(node.cell))
            .for_each(|(node, sample)| self.refine(node, sample));
        let points = points(&nodes);
        for ((node, &[x, y, z, _]), sample) in
            nodes.iter().zip(&points).zip(shape.slopes.sample(&points)?.chunks_exact(4))
        {
            let rough = [0, 1, 2].map(|axis| node.outward[axis] / self.steps[axis]);
            let exact = [1, 2, 3].map(|channel| f64::from(-self.sign * sample[channel]));
            patch.vertices.push(shape.vertex(
                [x, y, z],
                if node.on_cap { rough } else { exact },
                rough,
            ));
        }
        shape.color(&mut patch, |paint| paint.sample(&points))?;
        // Under `precision double` each chunk rounds its vertices from an anchor of its own, which
        // must not change how an open surface's quads are cut.
        let is_anchored = self.field.is_double() && !self.closed;
        let cells = nodes.iter().zip(&patch.vertices).map(|(node, vertex)| match is_anchored {
            true => (node.cell, [0, 1, 2].map(|axis| node.position[axis] * self.steps[axis])),
            false => (node.cell, vertex.position.map(f64::from)),
        });
        Ok(Piece { cells: cells.collect(), patch, quads })
    }

    /// Whether bounds prove that the block is all air, or all solid with no cap on it.
    fn has_no_surface(&self, block: &Block, window: &Grid) -> bool {
        let depths =
            <[f32; 2]>::from(self.field.bounds(window.region())).map(|end| self.depth(end));
        let corners = [
            block.cells.clone().map(|cells| cells.start),
            block.cells.clone().map(|cells| cells.end - 1),
        ];
        let has_cap = corners.into_iter().any(|cell| block.volume.is_cap(cell));
        depths.iter().all(|&depth| depth <= 0.0)
            || (!has_cap && depths.iter().all(|&depth| depth > 0.0))
    }

    /// Positive inside the solid.
    fn depth(&self, value: f32) -> f32 {
        self.sign * (value - self.level)
    }

    fn point(&self, node: &Node) -> [f64; 4] {
        let (_, zero) = self.first();
        let [x, y, z] = [0, 1, 2].map(|axis| zero[axis] + node.position[axis] * self.steps[axis]);
        [x, y, z, self.time]
    }

    /// Moves a node onto the true surface by a step of Newton's method, unless that leaves its
    /// cell.
    fn refine(&self, node: &mut Node, sample: &[f32]) {
        let gradient = [0, 1, 2].map(|axis| f64::from(sample[axis + 1]) * self.steps[axis]);
        let moved = add_scaled(
            node.position,
            f64::from(self.level - sample[0]) / dot(gradient, gradient),
            gradient,
        );
        let inside =
            |axis: usize| (MARGIN..=1.0 - MARGIN).contains(&(moved[axis] - node.cell[axis] as f64));
        if (0..3).all(inside) {
            node.position = moved;
        }
    }
}

/// Numbers the vertices, and remembers those on the blocks' far faces, which later blocks share.
#[derive(Default)]
struct Seams {
    lowest: Cell,
    /// Whether the grid's steps turn space inside out.
    mirrored: bool,
    /// The z of the first cells in the layer of blocks that is being joined.
    layer: i64,
    shared: HashMap<Cell, (u32, Vector)>,
}

impl Seams {
    fn join(&mut self, Piece { mut patch, cells, quads }: Piece, first_index: u32) -> Patch {
        let within_block = |cell: &Cell, axis: usize| (cell[axis] - self.lowest[axis]) % BLOCK;
        let layer = cells.first().map_or(self.layer, |(cell, _)| cell[2] - within_block(cell, 2));
        if layer != self.layer {
            self.layer = layer;
            self.shared.retain(|cell, _| cell[2] == layer - 1);
        }
        let numbered =
            (first_index..).zip(cells).map(|(index, (cell, place))| (cell, (index, place)));
        let own: HashMap<_, _> = numbered.collect();
        for mut quad in quads {
            if self.mirrored {
                quad.reverse();
            }
            // Bounds say nothing of NaN, so a skipped block may lack the cell beside one.
            let [Some(a), Some(b), Some(c), Some(d)] =
                quad.map(|cell| own.get(&cell).or(self.shared.get(&cell)))
            else {
                continue;
            };
            let span = |from: Vector, to: Vector| {
                dot(add_scaled(to, -1.0, from), add_scaled(to, -1.0, from))
            };
            // Cutting along the shorter diagonal gives the fatter triangles.
            let [a, b, c, d] = if span(a.1, c.1) <= span(b.1, d.1) {
                [a.0, b.0, c.0, d.0]
            } else {
                [b.0, c.0, d.0, a.0]
            };
            patch.triangles.extend([[a, b, c], [a, c, d]]);
        }
        let on_far_face = |cell: &Cell| (0..3).any(|axis| within_block(cell, axis) == BLOCK - 1);
        self.shared.extend(own.into_iter().filter(|(cell, _)| on_far_face(cell)));
        patch
    }
}
