//! Testing every sample of a value.

use super::slots::Slots;
use crate::lanes::{Job, Processor, Tier, Vector, inlined};

/// Whether a test holds of all these slots, of which there is at least one.
pub(crate) struct All<'a, T, F>(pub Slots<'a, T>, pub F);

impl<T: Copy, F: Fn(T) -> bool> All<'_, T, F> {
    #[inline(always)]
    pub(crate) fn holds(self, processor: Processor) -> bool {
        // Where it fails, it mostly does so at an end.
        self.1(self.0[0].get()) && self.1(self.0[self.0.len() - 1].get()) && processor.run(self)
    }
}

impl<T: Copy, F: Fn(T) -> bool> Job for All<'_, T, F> {
    type Output = bool;

    const TIER: Tier = Tier::Rare;

    #[inline(always)]
    fn run<V: Vector>(self) -> bool {
        // With no early exit inside a chunk, the compiler vectorises it.
        let holds = inlined!(|chunk: Slots<T>| {
            let mut failures = 0;
            for slot in chunk {
                failures |= u32::from(!self.1(slot.get()));
            }
            failures == 0
        });
        let (chunks, rest) = self.0.as_chunks::<64>();
        for chunk in chunks {
            if !holds(chunk) {
                return false;
            }
        }
        holds(rest)
    }
}
