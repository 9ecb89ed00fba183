//! A file of points: it is refused, or gives no more points than it has bytes.

use std::io::Cursor;

use noisefield_bake::points::{Wanted, read_array, read_table};

pub fn check(bytes: &[u8]) -> bool {
    let (wanted, mut count) = (Wanted { uses: [true, true, false, false], time: None }, 0);
    let take = |_| {
        count += 1;
        Ok(())
    };
    let read = match bytes.first() {
        Some(0x93) => read_array(Cursor::new(bytes), wanted.unset(), take),
        _ => read_table(bytes, wanted, drop, take),
    };
    assert!(count <= bytes.len() && read != Err(String::new()));
    read.is_ok()
}
