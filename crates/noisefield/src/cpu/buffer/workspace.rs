//! Scratch memory for the length of one step.

use std::cell::Cell;

use super::slots::{Slots, padded};

pub(crate) struct Workspace<'a> {
    slots: Slots<'a>,
    /// Set it back, to free what was taken since.
    pub used: Cell<usize>,
}

impl<'a> Workspace<'a> {
    pub(crate) fn new(slots: Slots<'a>) -> Self {
        Self { slots, used: Cell::new(0) }
    }

    /// Room for `count` numbers, with padding.
    #[inline]
    pub(crate) fn take(&self, count: usize) -> Slots<'a> {
        &self.slots[self.used.replace(self.used.get() + padded(count))..self.used.get()]
    }

    pub(crate) fn has_room(&self, count: usize) -> bool {
        self.used.get() + padded(count) <= self.slots.len()
    }
}
