//! A file of points: it is refused, or gives no more points than it has bytes.
#![no_main]

// The readers are private to the command, so their source is compiled here again.
#[path = "../../crates/noisefield-cli/src/points/array.rs"]
mod array;
#[allow(dead_code)]
#[path = "../../crates/noisefield-cli/src/args/numbers.rs"]
pub(crate) mod numbers;
#[path = "../../crates/noisefield-cli/src/points/table.rs"]
mod table;

mod args {
    pub(crate) use crate::numbers;
}

type Point = [f64; 4];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let points = match bytes.first() {
        Some(0x93) => array::parse(bytes, [0.0; 4]),
        _ => table::parse(bytes, [0.0; 4], drop),
    };
    match points {
        Ok(points) => assert!(points.len() <= bytes.len()),
        Err(problem) => assert!(!problem.is_empty()),
    }
});
