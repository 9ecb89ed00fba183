//! Computing the rasters that a call will read.
//!
//! All of it runs on the caller's thread. Work that was handed to a pool could be stolen by a thread
//! that waits for this very raster.

use super::grid::GridAxes;
use super::rasters::Rasters;
use super::tape::{Bindings, Tape};
use crate::error::{Error, Result};
use crate::graph::{Computation, PROBE_REACH};
use crate::lanes::Backend;
use crate::noise::mix;
use crate::raster::{Progress, Stop, Texels};

/// About how many samples of an argument are taken between two reports.
const BAND: usize = 1 << 15;

/// What sampling the arguments takes, in the units of `Method::cost`.
const SAMPLING: f32 = 1.0;

impl Bindings {
    /// Makes what is not yet made, and tells `progress` how far that has come.
    #[inline]
    pub(crate) fn prepare(&self, backend: Backend, progress: Progress) -> Result<()> {
        match &self.rasters {
            None => Ok(()),
            Some(rasters) => rasters.prepare(self.seed, backend, progress),
        }
    }
}

impl Rasters {
    pub(crate) fn are_made(&self) -> bool {
        self.read.iter().all(|&number| self.made(number).is_some())
    }

    fn prepare(&self, seed: u32, backend: Backend, progress: Progress) -> Result<()> {
        if self.are_made() {
            return Ok(());
        }
        // A raster's number is above those of all that feed it.
        let (mut is_needed, mut missing) = (vec![false; self.all.len()], Vec::new());
        self.read.iter().for_each(|&number| is_needed[number] = true);
        for (raster, slot) in self.all.iter().flatten().rev() {
            if let Some(how) = raster.computation()
                && is_needed[raster.number]
                && slot.texels().is_none()
            {
                raster.inputs().for_each(|input| is_needed[input.number] = true);
                missing.push((how, slot, raster.span));
            }
        }
        let cost = |how: &Computation| (SAMPLING + how.method.cost()) * how.lattice.count() as f32;
        let (all, mut done) = (missing.iter().map(|(how, ..)| cost(how)).sum::<f32>(), 0.0);
        for (how, slot, span) in missing.into_iter().rev() {
            let mut report = |share: f32| progress(((done + share * cost(how)) / all).min(1.0));
            slot.fill(&mut || make(how, seed, backend, &mut report)).map_err(
                |stop| match stop {
                    Stop::Cancelled => Error::cancelled(),
                    Stop::NoOutlet => Error::recipe(
                        span,
                        "in this tile no ground is below `sea`, so water cannot leave",
                    )
                    .with_help("raise it, or write `sea=quantile(height, 0.1)`"),
                },
            )?;
            done += cost(how);
        }
        Ok(())
    }
}

fn make(
    how: &Computation,
    seed: u32,
    backend: Backend,
    progress: Progress,
) -> std::result::Result<Texels, Stop> {
    let (tape, [width, height]) = (Tape::compile(how.arguments.clone()), how.lattice.size);
    let (bindings, channels) = (tape.bind(seed, &[]), tape.channels());
    let split = SAMPLING / (SAMPLING + how.method.cost());
    let counts =
        (0..channels).map(|index| if index == 0 || how.varies[index] { width * height } else { 1 });
    let mut arguments: Vec<(usize, Vec<f32>)> =
        counts.map(|count| (count, Vec::with_capacity(count))).collect();
    let (rows, mut band) = (BAND.div_ceil(width), Vec::new());
    for first in (0..height).step_by(rows) {
        if !progress(split * first as f32 / height as f32) {
            return Err(Stop::Cancelled);
        }
        let rows = rows.min(height - first);
        band.resize(rows * width * channels, 0.0);
        if let Some(grid) = how.grid {
            let window = grid.window([0, first, 0], [width, rows, 1]);
            tape.fill(&bindings, backend, &GridAxes::Even(window), &mut band);
        } else {
            let points: Vec<_> = (first * width..(first + rows) * width).map(probe).collect();
            tape.sample_many(&bindings, backend, &points, 0.0, &mut band);
        }
        for (channel, (count, values)) in arguments.iter_mut().enumerate() {
            values.extend(band[channel..].iter().step_by(channels).take(*count - values.len()));
        }
    }
    let arguments = arguments.into_iter().map(|(_, values)| values).collect();
    let mut report = |share| progress(split + (1.0 - split) * share);
    Ok(Texels::new(how.size(), how.method.make(how.lattice, arguments, &mut report)?))
}

/// The point of this number, of a fixed scatter over an endless field.
fn probe(number: usize) -> [f64; 4] {
    const WORD: f64 = (1u64 << 32) as f64;
    [0, 1, 2, 3].map(|axis| {
        let word = |half| f64::from(mix(mix(8 * number as u32 + 2 * axis + half + 1)));
        PROBE_REACH * (2.0 * (word(0) + word(1) / WORD) / WORD - 1.0)
    })
}
