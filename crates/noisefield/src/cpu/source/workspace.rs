//! Scratch memory for the length of one step.

use std::cell::Cell;

use crate::cpu::memory::{Cells, padded};

/// A [`Workspace`] whose lifetime is hidden, so that a call may be shortened.
pub(super) trait Lender {
    /// Room for `count` numbers, with padding.
    fn take(&self, count: usize) -> Cells<'_>;

    fn has_room(&self, count: usize) -> bool;
}

pub(super) struct Workspace<'a>(Cell<Cells<'a>>);

impl<'a> Workspace<'a> {
    pub(super) fn new(cells: Cells<'a>) -> Self {
        Self(Cell::new(cells))
    }

    pub(super) fn take(&self, count: usize) -> Cells<'a> {
        let (taken, rest) = self.0.get().split_at(padded(count));
        self.0.set(rest);
        taken
    }
}

impl Lender for Workspace<'_> {
    fn take(&self, count: usize) -> Cells<'_> {
        Workspace::take(self, count)
    }

    fn has_room(&self, count: usize) -> bool {
        padded(count) <= self.0.get().len()
    }
}
