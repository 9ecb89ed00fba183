//! A tile's registers, which are handed out as steps run and taken back after their last use.

use super::rules::Values;
use crate::cpu::buffer::{All, samples};
use crate::cpu::plan::{Lease, Node, Register, Step, class};
use crate::cpu::run::passes::Load;
use crate::cpu::run::scratch::{State, Status};
use crate::cpu::run::tile::Tile;
use crate::lanes::inlined;

/// A run for a tile. The lists are those of [`Scratch`](crate::cpu::run::scratch::Scratch).
pub(super) struct Tiled<'a> {
    pub values: Values<'a>,
    pub tile: &'a Tile<'a>,
    pub load: &'a Load<'a>,
    pub leases: &'a mut [Lease],
    pub spare: &'a mut [u32],
    pub counts: &'a mut [[u32; 2]; 16],
}

impl Tiled<'_> {
    /// A value's register. A uniform one is written to its own when first it is asked for.
    #[inline(always)]
    pub(super) fn find(&self, value: Register) -> Register {
        let status = &self.values.statuses[value.index as usize];
        if status.get().state == State::Varying {
            return Register { index: self.leases[value.index as usize].register, ..value };
        }
        let register = Register { axes: 0, ..value };
        if !status.replace(Status { is_stored: true, ..status.get() }).is_stored {
            self.tile.set(register, self.values.number(value));
        }
        register
    }

    /// Gives a value a register.
    #[inline(always)]
    pub(super) fn open(&mut self, value: Register, is_in_doubt: bool) -> Register {
        let [spare, opened] = &mut self.counts[class(value)];
        let index = if *spare > 0 {
            *spare -= 1;
            self.spare[self.values.flow.starts[class(value)] + *spare as usize]
        } else {
            std::mem::replace(opened, *opened + 1)
        };
        self.leases[value.index as usize].register = index;
        self.values.statuses[value.index as usize].set(Status::new(State::Varying, is_in_doubt));
        Register { index, ..value }
    }

    /// Takes back a value's register.
    #[inline(always)]
    fn close(&mut self, value: Register) {
        let [spare, _] = &mut self.counts[class(value)];
        self.spare[self.values.flow.starts[class(value)] + *spare as usize] =
            self.leases[value.index as usize].register;
        *spare += 1;
    }

    /// Counts off a node's use of its operands. One that never runs does not, and so their registers
    /// stay taken until the tile ends. That costs less than to visit all that is skipped.
    #[inline(always)]
    pub(super) fn release(&mut self, node: &Node) {
        let flow = self.values.flow;
        for operand in flow.operands_of(node).iter().filter(|operand| operand.is_released) {
            let owner = self.leases[operand.node as usize].owner;
            let lease = &mut self.leases[owner as usize];
            lease.uses -= 1;
            if lease.uses == 0 && self.values.statuses[owner as usize].get().state == State::Varying
            {
                self.close(Register { index: owner, is_f64: operand.is_f64, ..node.register });
            }
        }
    }

    /// Lets `to` be `from`, without a copy.
    pub(super) fn share(&mut self, from: Register, to: Register, is_in_doubt: bool) {
        if let Some(number) = self.values.uniform(from) {
            return self.values.set(to, (number, is_in_doubt));
        }
        let Lease { owner, register, .. } = self.leases[from.index as usize];
        self.leases[owner as usize].uses += self.leases[to.index as usize].uses;
        self.leases[to.index as usize] = Lease { uses: 0, owner, register };
        self.values.statuses[to.index as usize].set(Status::new(State::Varying, is_in_doubt));
    }

    /// Broadcasts a uniform value over a register, for a user that needs one.
    pub(super) fn materialize(&mut self, value: Register) {
        if value.axes != 0 && self.values.uniform(value).is_some() {
            let from = self.find(value);
            let to = self.open(value, self.values.is_in_doubt(value));
            self.tile.pass(&Step::Broadcast(from, to), to.axes, self.load);
        }
    }

    /// Whether a test holds of all a value's samples, which is given for both kinds of number.
    #[inline(always)]
    pub(super) fn all(
        &self,
        value: Register,
        of_f32: impl Fn(f32) -> bool,
        of_f64: impl Fn(f64) -> bool,
    ) -> bool {
        if let Some(number) = self.values.uniform(value) {
            return of_f64(number);
        }
        let (register, count) = (self.find(value), samples(self.tile.extent, value.axes));
        match value.is_f64 {
            true => {
                All(&self.tile.memory.f64s(register)[..count], of_f64).holds(self.tile.processor)
            }
            false => {
                All(&self.tile.memory.f32s(register)[..count], of_f32).holds(self.tile.processor)
            }
        }
    }

    pub(super) fn has_zero(&self, value: Register) -> bool {
        !self.all(value, inlined!(|sample| sample != 0.0), inlined!(|sample| sample != 0.0))
    }

    /// Takes back the register of a fresh value whose samples all have the same bits.
    pub(super) fn fold_if_uniform(&mut self, value: Register, register: Register) {
        let first = self.tile.first(register);
        let (bits, bits_f64) = ((first as f32).to_bits(), first.to_bits());
        if self.all(
            value,
            inlined!(|sample| sample.to_bits() == bits),
            inlined!(|sample| sample.to_bits() == bits_f64),
        ) {
            self.close(value);
            self.values.settle(value, (first, self.values.is_in_doubt(value)));
        }
    }
}
