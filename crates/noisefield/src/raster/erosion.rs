//! River erosion, from coarse lattices to fine ones. `landscape.rs` has the physics.
//!
//! ```text
//! for lattices of 32, 64, 128… cells across, and then the caller's:
//!     z = the ground + the coarser lattice's change, displaced by a little noise
//!     let z evolve
//! ```
//!
//! Every size starts from the same coarse lattices, so a finer one adds detail to the same valleys.
//! Left on one lattice, rivers would settle along its eight directions: the displacement bends them
//! before they do.

use super::landscape::Landscape;
use super::lattice::{Lattice, Progress, Stop, greater, lesser};
use super::resample::{displace, resample};

/// The cells across the coarsest lattice.
const COARSEST: usize = 32;
/// The greatest displacement between lattices, in cells.
const BEND: f32 = 2.5;
/// The cells between its bends.
const BEND_SPACING: usize = 5;
/// Below this strength hollows would still be opened in full, so the whole change fades instead.
const LEAST_STRENGTH: f32 = 0.25;

/// What [`erode`] is asked for.
pub(crate) struct Erosion<'a> {
    /// Scales the rivers' power. 0 changes nothing.
    pub strength: f32,
    /// Ground below this takes water away, and is left alone.
    pub sea: f32,
    /// Divides the rivers' power. One value, or one for each sample.
    pub hardness: &'a [f32],
    /// The slope that ground of hardness up to 1 stays below. By default it follows the ground's own.
    pub talus: Option<f32>,
    /// Picks where rivers bend.
    pub seed: u32,
}

/// What erosion adds to each height. Heights that are not finite count as sea.
pub(crate) fn erode(
    lattice: Lattice,
    heights: &[f32],
    how: &Erosion,
    progress: Progress,
) -> Result<Vec<f32>, Stop> {
    let (mut low, mut high, mut has_sea) = (f32::MAX, f32::MIN, false);
    for &height in heights {
        has_sea |= height < how.sea || !height.is_finite();
        if height.is_finite() {
            (low, high) = (lesser(low, height), greater(high, height));
        }
    }
    let base = f64::from(greater(how.sea, low));
    let relief = f64::from(high) - base;
    if !(relief > 0.0 && how.strength > 0.0) {
        return Ok(vec![0.0; heights.len()]);
    }
    let scaled = |&height: &f32| match height.is_finite() {
        true => greater(((f64::from(height) - base) / relief) as f32, -1.0),
        false => -1.0,
    };
    let ground: Vec<f32> = heights.iter().map(scaled).collect();
    let softness: Vec<f32> = how.hardness.iter().map(|&hard| 1.0 / greater(hard, 0.05)).collect();
    let strength = how.strength.clamp(LEAST_STRENGTH, 1000.0);
    let longest = lattice.cells(0).max(lattice.cells(1));
    let side = longest as f64 * lattice.cell;

    let (mut coarser, mut change) = (Lattice { size: [2, 2], ..lattice }, vec![0.0; 4]);
    let (mut across, mut done) = (COARSEST / 2, 0.0);
    loop {
        across = if across * 5 < longest * 2 { across * 2 } else { longest };
        let size = |axis| {
            let (cells, whole) = (lattice.cells(axis), longest as u64);
            let scaled = (cells as u64 * across as u64 + whole / 2) / whole;
            (scaled as usize).max(cells.min(2)) + lattice.size[axis] - cells
        };
        let level = Lattice { size: [size(0), size(1)], cell: 1.0, ..lattice };
        let land = Landscape {
            lattice: level,
            cell: 1.0 / across as f32,
            sea: if has_sea { 0.0 } else { f32::MIN },
            ground: resample(lattice, &ground, level)?,
            softness: match softness[..] {
                [all] => vec![all; level.count()],
                _ => resample(lattice, &softness, level)?,
            },
            strength,
            talus: how.talus.map(|talus| (f64::from(talus) * side / relief) as f32),
            seed: how.seed.wrapping_mul(0x2C1B_3C6D) ^ across as u32,
        };
        // The coarser lattices together take about half of the time.
        let (from, share) = (done, across as f32 / longest as f32);
        done = if across == longest { 1.0 } else { 0.75 * share * share.sqrt() };
        let progress = &mut |share: f32| progress(from + share * (done - from));
        match land.evolve(inherit(&land, coarser, &change)?, progress) {
            Ok(finer) => (coarser, change) = (level, finer),
            // A small sea may be missing from a coarse lattice.
            Err(Stop::NoOutlet) if across != longest => {}
            Err(stop) => return Err(stop),
        }
        if across == longest {
            break;
        }
    }
    let scale = relief * f64::from(lesser(how.strength / strength, 1.0));
    for change in &mut change {
        *change = ((f64::from(*change) * scale) as f32).clamp(f32::MIN, f32::MAX);
    }
    Ok(change)
}

/// The heights that a coarser lattice's change gives.
fn inherit(land: &Landscape, coarser: Lattice, change: &[f32]) -> Result<Vec<f32>, Stop> {
    let by = [&land.noise(BEND_SPACING, BEND, 1)?[..], &land.noise(BEND_SPACING, BEND, 2)?];
    let mut heights = displace(land.lattice, &resample(coarser, change, land.lattice)?, by);
    for (height, &ground) in heights.iter_mut().zip(&land.ground) {
        *height = if ground < land.sea { ground } else { greater(ground + *height, land.sea) };
    }
    Ok(heights)
}
