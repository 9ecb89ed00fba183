//! A file of points: it is refused, or gives no more points than it has bytes.

// The readers are private to the command, so their source is compiled here again.
#[path = "../../../crates/noisefield-cli/src/points/array.rs"]
mod array;
#[allow(dead_code)]
#[path = "../../../crates/noisefield-cli/src/args/numbers.rs"]
mod numbers;
#[path = "../../../crates/noisefield-cli/src/points/table/mod.rs"]
mod table;
#[path = "../../../crates/noisefield-cli/src/points/wanted.rs"]
mod wanted;

use std::io::Cursor;

use numbers::not_a_number;
use wanted::{Point, Wanted};

pub fn check(bytes: &[u8]) -> bool {
    let (wanted, mut count) = (Wanted { uses: [true, true, false, false], time: None }, 0);
    let take = |_| {
        count += 1;
        Ok(())
    };
    let read = match bytes.first() {
        Some(0x93) => array::read(Cursor::new(bytes), wanted.unset(), take),
        _ => table::read(bytes, wanted, drop, take),
    };
    assert!(count <= bytes.len() && read != Err(String::new()));
    read.is_ok()
}
