//! Names for rasters by what they are made of.

use std::hash::{DefaultHasher, Hash, Hasher};

/// Long enough that no two things share one by chance. It may differ between builds, so none is stored.
pub(crate) type Digest = [u64; 2];

pub(crate) fn digest(value: &impl Hash) -> Digest {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    let first = hasher.finish();
    // The state is wider than a result, so more input draws more of it out.
    hasher.write_u8(0);
    [first, hasher.finish()]
}
