//! Whole recipes, beside FastNoise2's nearest node tree.

use work::{Chunks, Peer, Scene, Shape, Subject, Work};

use super::shapes::describe;
use crate::case::Case;
use crate::goal::Measure;
use crate::ours;

pub fn cases() -> Vec<Case> {
    let square = Chunks::one(2, 1024, 256.0);
    let cube = Chunks::one(3, 128, 32.0);
    vec![
        scene("warped terrain with a mask", Scene::Terrain, square, 1.5),
        scene("clouds", Scene::Clouds, square, 1.5),
        scene("caves", Scene::Caves, cube, 1.5),
        scene("height in a volume", Scene::HeightInVolume, cube, 1.5),
        scene("slice of 4D noise", Scene::SliceOf4d, square, 1.0),
    ]
}

fn scene(name: &str, scene: Scene, chunks: Chunks, target: f64) -> Case {
    let work = Work { subject: Subject::Scene(scene), shape: Shape::Grid(chunks) };
    Case::new(name, describe(chunks), ours::same_as(&work))
        .beside(&[Peer::FastNoise2], work)
        .goal(Measure::Speedup(Peer::FastNoise2.name()).target(target))
}
