//! A search for cliffs: each grid beside its own samples as points, and beside FastNoise2.

use work::{Chunks, Peer, Shape, Source, Subject, Work};

use super::shapes::describe;
use crate::case::Case;
use crate::ours;
use crate::ratio::Comparison;
use crate::recipes::recipe;

const POINTS: &str = "our points";

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for source in [Source::Value, Source::Perlin, Source::Simplex, Source::CellularF1] {
        for dimensions in [2, 3] {
            cases.extend(
                grids(dimensions).into_iter().map(|(label, chunks)| case(source, &label, chunks)),
            );
        }
    }
    cases
}

/// Each has about 2¹⁸ samples in all.
fn grids(dimensions: usize) -> Vec<(String, Chunks)> {
    let (side, odd_side) = if dimensions == 2 { (512, 509) } else { (64, 61) };
    let densities = (0..=9)
        .map(|power| 1 << power)
        .map(|density| (format!("at {density}"), Chunks::one(dimensions, side, density.into())));
    let odd = [2.7, 4.3, 11.7, 47.1].map(|density| {
        (
            format!("odd at {density}"),
            Chunks { start: -12_345, ..Chunks::one(dimensions, odd_side, density) },
        )
    });
    let small = [8, 16, 33].map(|small_side: usize| {
        let count = (side / small_side).pow(dimensions as u32);
        (
            format!("chunks of {small_side}"),
            Chunks { count, ..Chunks::one(dimensions, small_side, 16.0) },
        )
    });
    densities.chain(odd).chain(small).collect()
}

fn case(source: Source, label: &str, chunks: Chunks) -> Case {
    let work = Work { subject: Subject::Octaves(source, 1), shape: Shape::Grid(chunks) };
    let name = format!("{} {}D {label}", source.spelling().0, chunks.dimensions);
    Case::new(name, describe(chunks), ours::same_as(&work))
        .baseline(POINTS, ours::grid_as_points(recipe(work.subject, chunks.dimensions), chunks))
        .beside(&[Peer::FastNoise2], work)
        .showing(Comparison::Speedup(POINTS))
        .showing(Comparison::Speedup(Peer::FastNoise2.name()))
}
