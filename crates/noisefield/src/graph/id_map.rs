//! A map from node to node that needs no hashing, and is emptied in one step.

use super::Id;

#[derive(Clone, Debug, Default)]
pub(super) struct IdMap {
    /// By key. An entry counts only if it has the present [`Self::stamp`].
    entries: Vec<(u32, Id)>,
    /// Fuel runs out long before this overflows.
    clearings: u32,
}

impl IdMap {
    fn stamp(&self) -> u32 {
        self.clearings + 1
    }

    pub(super) fn get(&self, key: Id) -> Option<Id> {
        self.entries.get(key.index()).filter(|entry| entry.0 == self.stamp()).map(|entry| entry.1)
    }

    /// What `key` became, which is itself if it has no entry.
    pub(super) fn follow(&self, key: Id) -> Id {
        self.get(key).unwrap_or(key)
    }

    pub(super) fn insert(&mut self, key: Id, value: Id) {
        if key.index() >= self.entries.len() {
            self.entries.resize((key.index() + 1).next_power_of_two().max(256), Default::default());
        }
        self.entries[key.index()] = (self.stamp(), value);
    }

    pub(super) fn remove(&mut self, key: Id) {
        self.entries[key.index()].0 = 0;
    }

    pub(super) fn clear(&mut self) {
        self.clearings += 1;
    }
}
