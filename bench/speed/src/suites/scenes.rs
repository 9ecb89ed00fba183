//! Recipes that FastNoise2 can express, beside its nearest node tree.

use work::{Chunks, Peer, Scene, Shape, Subject, Work};

use super::shapes::describe;
use crate::case::Case;
use crate::ours;
use crate::ratio::Comparison;

pub fn cases() -> Vec<Case> {
    let square = Chunks::one(2, 1024, 256.0);
    let cube = Chunks::one(3, 128, 32.0);
    vec![
        scene("warped terrain with a mask", Scene::Terrain, square),
        scene("clouds", Scene::Clouds, square),
        scene("caves", Scene::Caves, cube),
        scene("height in a volume", Scene::HeightInVolume, cube),
        scene("slice of 4D noise", Scene::SliceOf4d, square),
    ]
}

fn scene(name: &str, scene: Scene, chunks: Chunks) -> Case {
    let work = Work { subject: Subject::Scene(scene), shape: Shape::Grid(chunks) };
    Case::new(name, describe(chunks), ours::same_as(&work))
        .beside(&[Peer::FastNoise2], work)
        .showing(Comparison::Lead)
        .showing(Comparison::Speedup(Peer::FastNoise2.name()))
}
