//! Grids, scattered points and single calls, beside every peer.

use work::Source::{CellularF1, Perlin, Simplex, Value};
use work::Subject::{Octaves, Warped};
use work::{Chunks, Peer, Points, Shape, Source, Subject, Work};

use super::shapes::{CALLS, MILLION, describe, scattered};
use crate::case::Case;
use crate::ours::{self, Job};
use crate::ratio::Comparison;
use crate::recipes::{recipe, with_gradient};

pub fn cases() -> Vec<Case> {
    let square = Chunks::one(2, 1024, 64.0);
    let fractal = Chunks::one(2, 1024, 256.0);
    let cube = Chunks::one(3, 128, 32.0);
    let chunks = Chunks { count: 16, ..Chunks::one(3, 32, 64.0) };
    vec![
        Case::new(
            "constant 2D grid",
            "1024²",
            ours::evaluate("0.5".to_owned(), Shape::Grid(square)),
        ),
        grid("value 2D grid", Octaves(Value, 1), square),
        grid("perlin 2D grid", Octaves(Perlin, 1), square),
        grid("simplex 2D grid", Octaves(Simplex, 1), square),
        grid("cellular 2D grid", Octaves(CellularF1, 1), square),
        grid("perlin 2D grid, 6 octaves", Octaves(Perlin, 6), fractal),
        grid("simplex 2D grid, 6 octaves", Octaves(Simplex, 6), fractal),
        grid("simplex 2D grid, 6 octaves, warped", Warped(Simplex, 6), fractal),
        grid("value 3D grid", Octaves(Value, 1), cube),
        grid("perlin 3D grid", Octaves(Perlin, 1), cube),
        grid("simplex 3D grid", Octaves(Simplex, 1), cube),
        grid("cellular 3D grid", Octaves(CellularF1, 1), cube),
        grid("perlin 3D chunks, 4 octaves", Octaves(Perlin, 4), chunks),
        points(Perlin, 2),
        points(Simplex, 2),
        points(Perlin, 3),
        points(Simplex, 3),
        calls(Perlin, 2, |points| ours::direct(noisefield::perlin2, points)),
        calls(Simplex, 2, |points| ours::direct(noisefield::simplex2, points)),
        calls(Perlin, 3, |points| ours::direct(noisefield::perlin3, points)),
        calls(Simplex, 3, |points| ours::direct(noisefield::simplex3, points)),
        gradient("grid", &describe(fractal), Shape::Grid(fractal)),
        gradient("points", "10⁶ scattered", Shape::Points(scattered(2, MILLION))),
    ]
}

fn grid(name: &str, subject: Subject, chunks: Chunks) -> Case {
    let work = Work { subject, shape: Shape::Grid(chunks) };
    let case = Case::new(name, describe(chunks), ours::same_as(&work));
    compared(case.beside(&everyone(), work))
}

fn points(source: Source, dimensions: usize) -> Case {
    let work =
        Work { subject: Octaves(source, 1), shape: Shape::Points(scattered(dimensions, MILLION)) };
    let case = Case::new(
        format!("{} {dimensions}D points", source.spelling().0),
        "10⁶ scattered",
        ours::same_as(&work),
    );
    compared(case.beside(&Peer::VECTOR, work))
}

fn calls(source: Source, dimensions: usize, job: fn(Points) -> Job) -> Case {
    let points = scattered(dimensions, CALLS);
    let case = Case::new(
        format!("{} {dimensions}D single calls", source.spelling().0),
        "scattered",
        job(points.clone()),
    );
    compared(
        case.beside(&everyone(), Work { subject: Octaves(source, 1), shape: Shape::Calls(points) }),
    )
}

/// No peer has derivatives, so each is charged the three evaluations of a finite difference.
fn gradient(kind: &str, detail: &str, shape: Shape) -> Case {
    let subject = Octaves(Perlin, 6);
    let job = ours::evaluate(with_gradient(&recipe(subject, 2)), shape.clone());
    let case = Case::new(
        format!("perlin 2D {kind}, 6 octaves, gradient"),
        format!("{detail}; peers thrice"),
        job,
    );
    compared(case.beside_repeated(&Peer::VECTOR, Work { subject, shape }, 3.0))
}

fn everyone() -> Vec<Peer> {
    [&Peer::VECTOR[..], &Peer::SCALAR].concat()
}

fn compared(case: Case) -> Case {
    case.showing(Comparison::Lead).showing(Comparison::Speedup(Peer::FastNoise2.name()))
}
