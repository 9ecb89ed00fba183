//! What a dataflow knows of its nodes while it runs.

use crate::cpu::plan::Lease;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    Pending,
    /// One number over the whole tile.
    Uniform,
    /// In a register.
    Varying,
}

#[derive(Clone, Copy)]
#[repr(align(4))]
pub(super) struct Status {
    pub state: State,
    /// Whether a zero in it may have the wrong sign, since it comes of a skipped product.
    pub is_in_doubt: bool,
    /// Whether its number, if it is uniform, is in a register too.
    pub is_stored: bool,
}

impl Status {
    pub(super) const PENDING: Self = Self::new(State::Pending, false);

    pub(super) const fn new(state: State, is_in_doubt: bool) -> Self {
        Self { state, is_in_doubt, is_stored: false }
    }
}

/// An entry in each list for each node.
pub(super) struct Scratch {
    pub statuses: Vec<Status>,
    pub numbers: Vec<f64>,
    pub leases: Vec<Lease>,
    pub stack: Vec<u32>,
    /// From the start of each class, the registers that have been given back.
    pub spare: Vec<u32>,
    /// For each class, how many of those there are, and how many registers it has opened.
    pub counts: [[u32; 2]; 16],
    /// Tiles still to run without leaving any sign in doubt.
    pub cautious: u32,
    /// A bit for each input that is too large for the proofs.
    pub outside: u8,
}

impl Scratch {
    pub(super) const EMPTY: Self = Self {
        statuses: Vec::new(),
        numbers: Vec::new(),
        leases: Vec::new(),
        stack: Vec::new(),
        spare: Vec::new(),
        counts: [[0; 2]; 16],
        cautious: 0,
        outside: 0,
    };

    pub(super) fn reserve(&mut self, nodes: usize) {
        if self.statuses.len() < nodes {
            self.statuses.resize(nodes, Status::PENDING);
            self.numbers.resize(nodes, 0.0);
            self.leases.resize(nodes, Lease::default());
            self.stack.resize(nodes, 0);
            self.spare.resize(nodes, 0);
        }
    }
}
