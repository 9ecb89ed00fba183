//! More threads and larger grids, each against `fill` of 4096² on the caller's thread.

use std::num::NonZeroUsize;

use anyhow::Result;
use rayon::ThreadPoolBuilder;
use work::{Chunks, Shape, Source, Subject};

use super::shapes::describe;
use crate::case::Case;
use crate::ours;
use crate::ratio::Comparison;
use crate::recipes::recipe;

const BASELINE: &str = "4096², one thread";

pub fn cases() -> Result<Vec<Case>> {
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let large = Chunks::one(2, 4096, 256.0);
    let tenfold = Chunks { side: 12_960, ..large };
    let fractal = recipe(Subject::Octaves(Source::Perlin, 6), 2);
    let case = |name: String, chunks, job| {
        Case::new(name, format!("6 octaves of perlin, {}", describe(chunks)), job)
            .baseline(BASELINE, ours::evaluate(fractal.clone(), Shape::Grid(large)))
    };

    let mut cases = Vec::new();
    for threads in (2..=cores).filter(|&threads| threads.is_power_of_two() || threads == cores) {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        cases.push(
            case(format!("{threads} threads"), large, ours::parallel(fractal.clone(), large, pool))
                .showing(Comparison::Speedup(BASELINE)),
        );
    }
    let job = ours::evaluate(fractal.clone(), Shape::Grid(tenfold));
    cases.push(
        case("ten times the samples".to_owned(), tenfold, job).showing(Comparison::Cost(BASELINE)),
    );
    Ok(cases)
}
