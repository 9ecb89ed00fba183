//! Surface nets (Gibson, 1998) on one block of samples: a vertex in each cell that the surface
//! passes through, and a quad around each edge that it crosses. Positions are in samples.
//!
//! An open surface has the quads of the edges that leave the lowest corners of the grid's cells.
//! So grids that share a plane of samples share no quad, and lack none. Those quads reach into a
//! layer of cells below the grid, which is sampled too. A closed surface has a layer of air all
//! around the grid instead, whose cells are the caps.

use std::ops::{Range, RangeInclusive};

use super::{Vector, add_scaled};

/// A sample's numbers along the axes; also names the cell that has it as its lowest corner.
pub(super) type Cell = [i64; 3];

/// The whole grid that is meshed.
#[derive(Clone, Copy)]
pub(super) struct Volume {
    pub first: Cell,
    pub last: Cell,
    pub closed: bool,
}

impl Volume {
    /// The cells that may have a vertex.
    pub fn cells(&self, axis: usize) -> Range<i64> {
        self.first[axis] - 1..self.last[axis] + i64::from(self.closed)
    }

    fn samples(&self, axis: usize) -> RangeInclusive<i64> {
        self.first[axis] - i64::from(!self.closed)..=self.last[axis]
    }

    /// Whether some of the cell's corners lie in the air around a closed surface.
    pub fn is_cap(&self, cell: Cell) -> bool {
        self.closed && !self.has(cell)
    }

    /// Whether the cell is one of the grid's own.
    fn has(&self, cell: Cell) -> bool {
        (0..3).all(|axis| (self.first[axis]..self.last[axis]).contains(&cell[axis]))
    }

    /// Whether the edge that leaves `cell`'s lowest corner along `axis` may have a quad.
    fn has_edge(&self, cell: Cell, axis: usize) -> bool {
        match self.closed {
            true => (0..3).all(|other| other == axis || cell[other] >= self.first[other]),
            false => self.has(cell),
        }
    }
}

/// A box of samples.
pub(super) struct Block {
    /// The cells that belong to this block.
    pub cells: [Range<i64>; 3],
    pub volume: Volume,
    /// How far each sample of [`Block::samples`] lies inside the solid; x runs fastest.
    pub depths: Vec<f32>,
}

pub(super) struct Node {
    pub cell: Cell,
    pub position: Vector,
    /// Points out of the solid, roughly; exactly so on a cap.
    pub outward: Vector,
    /// Whether it lies inside a cap, away from the field's own surface.
    pub on_cap: bool,
}

impl Block {
    /// The first sample that the block's cells touch, and how many along each axis.
    pub fn samples(&self) -> (Cell, [usize; 3]) {
        let all = [0, 1, 2].map(|axis| self.volume.samples(axis));
        let first = [0, 1, 2].map(|axis| self.cells[axis].start.max(*all[axis].start()));
        let last = [0, 1, 2].map(|axis| self.cells[axis].end.min(*all[axis].end()));
        (first, [0, 1, 2].map(|axis| (last[axis] - first[axis] + 1) as usize))
    }

    /// The grid's samples that this block answers for: neither the extra layer of an open surface,
    /// nor a plane that the block below has too.
    pub fn own_samples(&self) -> [Range<i64>; 3] {
        [0, 1, 2].map(|axis| {
            self.cells[axis].start + 1..self.cells[axis].end.min(self.volume.last[axis]) + 1
        })
    }

    /// How many of its own samples are NaN.
    pub fn own_nans(&self) -> usize {
        let ((first, [row, rows, _]), own) = (self.samples(), self.own_samples());
        let is_own = |index: usize| {
            let place = [index % row, index / row % rows, index / (row * rows)];
            (0..3).all(|axis| own[axis].contains(&(first[axis] + place[axis] as i64)))
        };
        self.depths.iter().enumerate().filter(|&(at, depth)| depth.is_nan() && is_own(at)).count()
    }

    /// The block's nodes, and its quads: four cells each, counter-clockwise from outside. A quad's
    /// cells are in this block or in ones below it along each axis.
    pub fn net(&self) -> (Vec<Node>, Vec<[Cell; 4]>) {
        let (mut nodes, mut quads) = (Vec::new(), Vec::new());
        let (depths, [row, slice]) = self.padded();
        let offsets = CORNERS.map(|[x, y, z]| x as usize + y as usize * row + z as usize * slice);
        let [xs, ys, zs] = &self.cells;
        for (k, z) in zs.clone().enumerate() {
            for (j, y) in ys.clone().enumerate() {
                for (i, x) in xs.clone().enumerate() {
                    let corners = offsets.map(|offset| depths[i + j * row + k * slice + offset]);
                    let solid = corners.map(|depth| depth > 0.0);
                    let cell = [x, y, z];
                    if solid == [solid[0]; 8] || !self.touches_a_quad(cell, solid) {
                        continue;
                    }
                    nodes.push(self.node(cell, corners));
                    let crossed = (0..3).filter(|axis| solid[0] != solid[1 << axis]);
                    quads.extend(crossed.filter_map(|axis| self.quad(cell, axis, solid[0])));
                }
            }
        }
        (nodes, quads)
    }

    fn touches_a_quad(&self, cell: Cell, solid: [bool; 8]) -> bool {
        let has_quad = |from: usize, axis: usize| {
            let start = [0, 1, 2].map(|axis| cell[axis] + CORNERS[from][axis]);
            solid[from] != solid[from | 1 << axis] && self.volume.has_edge(start, axis)
        };
        (0..8).any(|from| (0..3).any(|axis| has_quad(from, axis)))
    }

    /// The depth at every corner of the block's cells, with the strides of a row and a slice.
    fn padded(&self) -> (Vec<f32>, [usize; 2]) {
        let [xs, ys, zs] = self.cells.clone().map(|cells| cells.start..=cells.end);
        let (first, count) = self.samples();
        let local = |axis: usize, number: i64| {
            self.is_sampled(axis, number).then(|| (number - first[axis]) as usize)
        };
        let mut depths = Vec::new();
        for z in zs {
            for y in ys.clone() {
                let row = local(1, y).zip(local(2, z)).map(|(y, z)| (z * count[1] + y) * count[0]);
                depths.extend(
                    xs.clone().map(|x| {
                        row.zip(local(0, x)).map_or(-1.0, |(row, x)| self.depths[row + x])
                    }),
                );
            }
        }
        let row = xs.count();
        (depths, [row, row * ys.count()])
    }

    fn is_sampled(&self, axis: usize, number: i64) -> bool {
        self.volume.samples(axis).contains(&number)
    }

    /// Puts a node at the mean of the places where the surface crosses the cell's edges. A cap's
    /// cell is squashed onto the grid's box, so caps are flat and their corners sharp.
    fn node(&self, cell: Cell, depths: [f32; 8]) -> Node {
        let corner = |index: usize| [0, 1, 2].map(|axis| cell[axis] + CORNERS[index][axis]);
        let is_sampled =
            |index: usize| (0..3).all(|axis| self.is_sampled(axis, corner(index)[axis]));
        let (mut sum, mut crossings, mut outward) = ([0.0; 3], 0.0, [0.0; 3]);
        for axis in 0..3 {
            for from in (0..8).filter(|from| from & (1 << axis) == 0) {
                let to = from | (1 << axis);
                if (depths[from] > 0.0) == (depths[to] > 0.0) {
                    continue;
                }
                outward[axis] += if depths[from] > 0.0 { 1.0 } else { -1.0 };
                if is_sampled(from) && is_sampled(to) {
                    let share = f64::from(depths[from] / (depths[from] - depths[to]));
                    let mut crossing = corner(from).map(|number| number as f64);
                    // Kept off the corners, where neighbouring nodes would fall together.
                    crossing[axis] +=
                        if share.is_nan() { 0.5 } else { share.clamp(MARGIN, 1.0 - MARGIN) };
                    sum = add_scaled(sum, 1.0, crossing);
                    crossings += 1.0;
                }
            }
        }
        let on_cap = crossings == 0.0;
        let position = if on_cap {
            let [first, last] =
                [self.volume.first, self.volume.last].map(|end| end.map(|it| it as f64));
            [0, 1, 2].map(|axis| (cell[axis] as f64 + 0.5).clamp(first[axis], last[axis]))
        } else {
            sum.map(|part| part / crossings)
        };
        Node { cell, position, outward, on_cap }
    }

    /// The four cells around the edge that leaves `cell`'s lowest corner along `axis`.
    fn quad(&self, cell: Cell, axis: usize, starts_solid: bool) -> Option<[Cell; 4]> {
        let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
        if !self.volume.has_edge(cell, axis) {
            return None;
        }
        let mut quad = [[1, 1], [0, 1], [0, 0], [1, 0]].map(|[back_u, back_v]| {
            let mut neighbour = cell;
            neighbour[u] -= back_u;
            neighbour[v] -= back_v;
            neighbour
        });
        if !starts_solid {
            quad.reverse();
        }
        Some(quad)
    }
}

/// The share of a cell by which nodes keep clear of its walls.
pub(super) const MARGIN: f64 = 1.0 / 256.0;

/// Bit `axis` of a corner's index says whether it lies at the far end of that axis.
const CORNERS: [Cell; 8] =
    [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0], [0, 0, 1], [1, 0, 1], [0, 1, 1], [1, 1, 1]];
