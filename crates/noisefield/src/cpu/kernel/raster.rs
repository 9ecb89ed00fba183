//! A read of a raster over one tile.
//!
//! ```text
//! warped:    for each vector of samples:  fetch and filter its rows, then filter those
//! straight:  for each vector of columns:  find its taps once
//!                for each row of samples:  filter only the rows of texels that the last did not use
//! ```

use super::copies::SMALL_BUILD;
use super::tables::MAX_ROWS;
use crate::cpu::buffer::{Slots, Stream};
use crate::lanes::{Float, Int, Job, Scalar, Tier, Vector, each, inlined};
use crate::raster::{Filter, Read, Sampler, Taps, Texels};

pub(crate) struct RasterPass<'a> {
    pub read: Read,
    pub texels: &'a Texels,
    pub coordinates: [Stream<'a>; 2],
    pub to: Slots<'a>,
    /// The samples along the first coordinate, and if the second has an axis of its own, along that.
    pub counts: (usize, Option<usize>),
}

impl Job for RasterPass<'_> {
    type Output = ();

    const TIER: Tier = Tier::Rare;

    #[inline(always)]
    fn run<V: Vector>(self) {
        // Erosion and blurs are read so. With its options constant, this copy tests none of them.
        let Read { shares_edges, is_limited, .. } = self.read;
        let usual = Read { shares_edges, is_limited, ..Read::new(Filter::Cubic) };
        if const { V::WIDTH > 1 && !SMALL_BUILD } && self.read == usual {
            return Self { read: usual, ..self }.tile::<V>();
        }
        self.tile::<V>()
    }
}

impl RasterPass<'_> {
    #[inline(always)]
    fn tile<V: Vector>(self) {
        let samplers = self.read.samplers(self.texels.size);
        let limits = each!(|end| Float::<V>::from(self.texels.limits[end]));
        let (width, Some(height)) = self.counts else {
            for at in (0..self.counts.0).step_by(V::WIDTH) {
                let point = each!(|axis| self.coordinates[axis].load::<V>(at));
                let fetch = inlined!(|columns: &Taps<V>, row| self.fetch(columns, row));
                self.read.at(&samplers, point, limits, fetch).store(self.to, at);
            }
            return;
        };
        let mut rows = [samplers[1].taps::<Scalar>(0.0.into()); MAX_ROWS];
        for first in (0..height).step_by(MAX_ROWS) {
            let rows = &mut rows[..MAX_ROWS.min(height - first)];
            for (row, taps) in (first..).zip(&mut *rows) {
                *taps = samplers[1].taps(self.coordinates[1].get(row).into());
            }
            for column in (0..width).step_by(V::WIDTH) {
                self.strip(&samplers, limits, rows, column, first * width + column);
            }
        }
    }

    /// One vector of columns, down some `rows`.
    #[inline(always)]
    fn strip<V: Vector>(
        &self,
        [across, down]: &[Sampler; 2],
        limits: [Float<V>; 2],
        rows: &[Taps<Scalar>],
        column: usize,
        start: usize,
    ) {
        let (width, columns) = (self.counts.0, across.taps(self.coordinates[0].load::<V>(column)));
        let mut filtered: [Float<V>; 4] = each!(|_| 0.0.into());
        let mut held = [-1; 4];
        for (row, taps) in rows.iter().enumerate() {
            let wanted: [i32; 4] = each!(|tap| taps.indices[tap].0);
            if self.read.filter == Filter::Cubic && wanted[..3] == held[1..] {
                let next = across.blend(&columns, self.fetch(&columns, wanted[3].into()));
                (filtered, held) = ([filtered[1], filtered[2], filtered[3], next], wanted);
            } else if wanted != held {
                let (old, used) = (filtered, self.read.filter.taps());
                let mut new = old;
                for tap in used.clone() {
                    // Samples that rise by a texel, or fall by one, keep all rows but one.
                    let beside = [tap + 1, tap.wrapping_sub(1)];
                    let is_held =
                        |other: &usize| used.contains(other) && held[*other] == wanted[tap];
                    new[tap] = match beside.into_iter().find(is_held) {
                        Some(other) => old[other],
                        None => across.blend(&columns, self.fetch(&columns, wanted[tap].into())),
                    };
                }
                (filtered, held) = (new, wanted);
            }
            let weights = each!(|tap| taps.weights[tap].0.into());
            let taps = Taps { indices: columns.indices, floor: taps.floor.0.into(), weights };
            let value = self.read.limit(down.blend(&taps, filtered), limits);
            value.store_first(width - column, self.to, start + row * width);
        }
    }

    #[inline(always)]
    fn fetch<V: Vector>(&self, columns: &Taps<V>, row: Int<V>) -> [Float<V>; 4] {
        let (values, start) = (&self.texels.values[..], row * self.texels.size[0] as i32);
        let [first, .., last] = columns.indices;
        if self.read.filter != Filter::Nearest && V::bits((!(last - first).equal(3)).0) == 0 {
            let fours = V::gather_fours(values, (start + first).0);
            return each!(|tap| Float(fours[tap]));
        }
        let mut found: [Float<V>; 4] = each!(|_| 0.0.into());
        for tap in self.read.filter.taps() {
            let places = (start + columns.indices[tap]).reinterpret().to_array();
            found[tap] =
                Float::by_lane(inlined!(|lane: usize| values[places[lane].to_bits() as usize]));
        }
        found
    }
}
