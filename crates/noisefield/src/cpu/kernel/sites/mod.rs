//! The strategies for noises that add up or rank scattered points. Each hashes a point once for many
//! samples, and leaves out those that are too far to matter.

mod axis_table;
pub(super) mod cull;
pub(super) mod ranking;
pub(super) mod scatter;
