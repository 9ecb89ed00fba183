//! The rectangle that a recipe declares, and the lattices over it.

use crate::error::{Error, Result, Span};
use crate::grid::Grid;
use crate::raster::{Lattice, MAX_SIDE};

const MAX_SAMPLES: f64 = 8193.0 * 8193.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub origin: [f64; 2],
    pub extent: [f64; 2],
    /// Samples along x, both edges included.
    pub size: u32,
}

impl Area {
    /// The same rectangle with `size` samples along x, if that is within the limits.
    pub(crate) fn with_size(self, size: f64, span: Span) -> Result<Self> {
        if size < 3.0 || size.fract() != 0.0 {
            let message = format!("`size` must be a whole number from 3 up, not {size}");
            return Err(Error::recipe(span, message));
        }
        let rows = self.rows(size);
        if size.max(rows) > MAX_SIDE as f64 || size * rows > MAX_SAMPLES {
            let message = format!(
                "a lattice of {size} × {rows} passes the limit of 8193 × 8193 samples in all, and \
                 {MAX_SIDE} along a side"
            );
            return Err(Error::limit(span, message)
                .with_help("lower `size`: a bake may still be finer than the lattice"));
        }
        Ok(Self { size: size as u32, ..self })
    }

    fn rows(&self, size: f64) -> f64 {
        (self.extent[1] / self.extent[0] * (size - 1.0)).round().max(2.0) + 1.0
    }

    /// The side of a cell.
    pub(crate) fn cell(&self) -> f64 {
        self.extent[0] / f64::from(self.size - 1)
    }

    pub(crate) fn lattice(&self, wraps: [bool; 2]) -> Lattice {
        let samples = [self.size as usize, self.rows(self.size.into()) as usize];
        let size = [0, 1].map(|axis| samples[axis] - usize::from(wraps[axis]));
        Lattice { size, cell: self.cell(), wraps }
    }

    /// Where that lattice's samples lie. Along an axis that wraps, its cells stretch to fit the extent.
    pub(crate) fn grid(&self, wraps: [bool; 2]) -> Grid {
        let Lattice { size, cell, .. } = self.lattice(wraps);
        let step =
            |axis: usize| if wraps[axis] { self.extent[axis] / size[axis] as f64 } else { cell };
        Grid::new(size, cell).origin(self.origin).steps([step(0), step(1)])
    }
}
