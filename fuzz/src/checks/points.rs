//! A file of points: it is refused, or gives no more points than it has bytes.

// The readers are private to the command, so their source is compiled here again.
#[path = "../../../crates/noisefield-cli/src/points/array.rs"]
mod array;
#[allow(dead_code)]
#[path = "../../../crates/noisefield-cli/src/args/numbers.rs"]
mod numbers;
#[path = "../../../crates/noisefield-cli/src/points/table.rs"]
mod table;

use numbers::not_a_number;

type Point = [f64; 4];

pub fn check(bytes: &[u8]) -> bool {
    let points = match bytes.first() {
        Some(0x93) => array::parse(bytes, [0.0; 4]),
        _ => table::parse(bytes, [0.0; 4], drop),
    };
    match &points {
        Ok(points) => assert!(points.len() <= bytes.len()),
        Err(problem) => assert!(!problem.is_empty()),
    }
    points.is_ok()
}
