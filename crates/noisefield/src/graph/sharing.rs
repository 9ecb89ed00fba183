//! Finds the earlier item of a list that equals a new one, for nodes and for instructions.

use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

/// A product with this has high bits that depend on all of the other factor.
pub(super) const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

/// The places of a list's items, by their hash. The list itself is the caller's.
#[derive(Clone, Debug)]
pub(super) struct Sharing {
    /// Each place with its hash, which makes growing cheap.
    places: HashTable<(u32, u32)>,
    hasher: DefaultHashBuilder,
}

impl Sharing {
    pub(super) fn with_capacity(items: usize) -> Self {
        Self { places: HashTable::with_capacity(items), hasher: DefaultHashBuilder::default() }
    }

    /// The place that `is_equal` accepts, or else `next`, where the caller must put the item.
    /// Equal items have the same `head` and `operands`.
    #[inline]
    pub(super) fn place(
        &mut self,
        head: u64,
        operands: impl Iterator<Item = u32>,
        next: u32,
        is_equal: impl Fn(usize) -> bool,
    ) -> u32 {
        let tail =
            operands.fold(0, |all: u64, next| all.wrapping_mul(MULTIPLIER) ^ u64::from(next));
        let hash = self.hasher.hash_one((head, tail)) as u32;
        // The table reads both ends of a hash.
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let matches = |&(place, other): &(u32, u32)| other == hash && is_equal(place as usize);
        match self.places.entry(spread(hash), matches, |&(_, hash)| spread(hash)) {
            Entry::Occupied(found) => found.get().0,
            Entry::Vacant(free) => free.insert((next, hash)).get().0,
        }
    }
}
