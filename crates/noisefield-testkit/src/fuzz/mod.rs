//! What must hold of each reader, whatever its input. The command's tests run these too.

mod godot;
mod points;
mod recipe;
mod record;

/// Panics on a finding, and else tells whether the input was accepted.
pub type Check = fn(&[u8]) -> bool;

/// Each by the name of its seeds and its dictionary.
pub const ALL: [(&str, Check); 4] = [
    ("recipe", recipe::check),
    ("record", record::check),
    ("points", points::check),
    ("godot", godot::check),
];
