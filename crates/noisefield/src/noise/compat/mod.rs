//! Noises that give other people's values, for those who want a tutorial's own picture or their own old worlds.

pub(super) mod fastnoiselite;
mod sine;
mod xxhash;

pub(crate) use sine::{SinePerlin, SineValue};
pub(crate) use xxhash::XxValue;
