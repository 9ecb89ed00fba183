//! Points that keep their distance, for trees and rocks.

use std::ops::Range;

use super::Field;
use crate::error::{Error, Result, Span};
use crate::poisson::{self, CELL, SPACING};

/// The side of a block in cells. Blocks are made one at a time, and lie on one lattice for all regions.
const BLOCK: i64 = 144;
/// The most blocks of one call: about 90 million points.
const MOST_BLOCKS: u64 = 1 << 14;
/// The furthest from 0 that a region reaches, in spacings. `f64` there still keeps points apart.
const FURTHEST: f64 = 1e9;

type Region = [Range<f64>; 2];

/// An endless pattern of points, no two closer than a spacing. [`Field::scatter`] makes one.
#[derive(Clone, Debug)]
pub struct Scatter {
    spacing: f64,
    key: u64,
    density: Option<Field>,
    stages: Option<Field>,
}

impl Field {
    /// Points in the plane z = 0, no two closer than `spacing`, with the values of `stages` there.
    /// The stage `density` is the share of them that is kept, and lowering it moves none of the others.
    /// Each seed and spacing has a pattern of its own.
    ///
    /// ```
    /// let world = noisefield::Field::parse("height = perlin(x, y); forest = height > 0")?;
    /// let trees = world.scatter(0.1, Some("forest"), &["height"])?;
    /// for [x, y, _random, height] in trees.points([0.0..8.0, 0.0..8.0])?.as_chunks().0 {
    ///     assert!(*height > 0.0 && *x < 8.0 && *y < 8.0);
    /// }
    /// # Ok::<(), noisefield::Error>(())
    /// ```
    pub fn scatter(&self, spacing: f64, density: Option<&str>, stages: &[&str]) -> Result<Scatter> {
        if !(1e-30..=1e30).contains(&spacing) {
            let message = format!("the spacing must be above 0, from 1e-30 to 1e30, not {spacing}");
            return Err(Error::call(message));
        }
        let field_of = |names: &[&str]| match names {
            [] => Ok(None),
            _ => self.outputs(names).map(Some),
        };
        let shares = field_of(density.as_slice())?;
        if let Some((name, channels @ 2..)) = density.zip(shares.as_ref().map(Self::channels)) {
            let message = format!("a density is one number, but `{name}` has {channels}");
            return Err(Error::call(message));
        }
        let key = poisson::key(self.seed, spacing.to_bits());
        Ok(Scatter { spacing, key, density: shares, stages: field_of(stages)? })
    }
}

impl Scatter {
    /// How many numbers a point has: x, y, a random number from 0 up to 1, then the stages' channels.
    pub fn columns(&self) -> usize {
        3 + self.stages.as_ref().map_or(0, Field::channels)
    }

    /// The points within ranges of x and y, as `[point][column]`, on the caller's thread. Regions that
    /// are made apart give exactly the points of the whole.
    pub fn points(&self, region: [Range<f64>; 2]) -> Result<Vec<f64>> {
        let mut rows = Vec::new();
        for index in 0..self.blocks(&region, MOST_BLOCKS)? {
            let block = self.block(&region, index)?;
            rows.try_reserve(block.len())
                .map_err(|_| Error::limit(Span::default(), "the points do not fit in memory"))?;
            rows.extend(block);
        }
        Ok(rows)
    }

    /// How many blocks `region` touches, unless that passes `most`.
    #[doc(hidden)]
    pub fn blocks(&self, region: &Region, most: u64) -> Result<usize> {
        for (name, &Range { start, end }) in ["x", "y"].into_iter().zip(region) {
            if !(start.is_finite() && end.is_finite() && start <= end) {
                return Err(Error::call(format!(
                    "a region's {name} must run from a finite number up to another, not {start}..{end}"
                )));
            }
            if start.abs().max(end.abs()) > FURTHEST * self.spacing {
                let message =
                    format!("the region's {name} passes the limit of 10⁹ spacings from 0");
                return Err(Error::limit(Span::default(), message));
            }
        }
        let [across, down] = self.cells(region).map(|cells| blocks_of(&cells));
        let count = (across.end - across.start) as u64 * (down.end - down.start) as u64;
        if count > most {
            let side = most.isqrt() as i64 * BLOCK * CELL / SPACING;
            let message = format!("the region passes the limit of about {side} by {side} spacings");
            return Err(Error::limit(Span::default(), message)
                .with_help("widen the spacing, or make the region in parts"));
        }
        Ok(count as usize)
    }

    /// The rows of one of those [`blocks`](Self::blocks).
    #[doc(hidden)]
    pub fn block(&self, region: &Region, index: usize) -> Result<Vec<f64>> {
        let mut cells = self.cells(region);
        let [across, down] = cells.each_ref().map(blocks_of);
        let (index, width) = (index as i64, across.end - across.start);
        let block = [across.start + index % width, down.start + index / width];
        for (cells, block) in cells.iter_mut().zip(block) {
            *cells = cells.start.max(block * BLOCK)..cells.end.min((block + 1) * BLOCK);
        }
        let (mut places, mut randoms) = (Vec::new(), Vec::new());
        for point in poisson::points(self.key, &cells) {
            let place = point.place.map(|units| units as f64 * self.unit());
            if region[0].contains(&place[0]) && region[1].contains(&place[1]) {
                places.push(place);
                randoms.push(point.random);
            }
        }
        if self.density.is_some() {
            let mut kept = 0;
            for (index, share) in values(&self.density, &places)?.into_iter().enumerate() {
                (places[kept], randoms[kept]) = (places[index], randoms[index]);
                kept += usize::from(randoms[index][1] < share);
            }
            places.truncate(kept);
        }
        let (values, channels) = (values(&self.stages, &places)?, self.columns() - 3);
        let mut rows = Vec::with_capacity(places.len() * self.columns());
        for (index, [x, y]) in places.into_iter().enumerate() {
            rows.extend([x, y, randoms[index][0].into()]);
            rows.extend(values[index * channels..][..channels].iter().map(|&each| f64::from(each)));
        }
        Ok(rows)
    }

    /// The pattern's unit in the field's. It is a little long, so that no rounding brings points too near.
    fn unit(&self) -> f64 {
        self.spacing / (SPACING - 1) as f64
    }

    /// The cells that `region` touches, with a unit to spare for rounding.
    fn cells(&self, region: &Region) -> [Range<i64>; 2] {
        let cell = |at: f64, spare: i64| ((at / self.unit()) as i64 + spare).div_euclid(CELL);
        region.each_ref().map(|range| cell(range.start, -2)..cell(range.end, 2) + 1)
    }
}

fn blocks_of(cells: &Range<i64>) -> Range<i64> {
    cells.start.div_euclid(BLOCK)..(cells.end - 1).div_euclid(BLOCK) + 1
}

fn values(field: &Option<Field>, places: &[[f64; 2]]) -> Result<Vec<f32>> {
    let Some(field) = field else { return Ok(Vec::new()) };
    let mut values = vec![0.0; places.len() * field.channels()];
    field.sample_many(places, &mut values)?;
    Ok(values)
}
