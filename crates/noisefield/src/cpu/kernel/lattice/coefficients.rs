//! A buffer of the spans of a whole tile, so that its rows can be written from end to end. Memory
//! outside the cache is several times faster that way than column by column.

use crate::cpu::buffer::Slots;
use crate::cpu::kernel::invocation::Invocation;
use crate::lanes::{Carried, Float, Part, Vector, inlined};

pub(super) struct Coefficients<'a, S> {
    slots: Slots<'a>,
    /// Vectors in a row, and runs of rows.
    counts: [usize; 2],
    /// Any span, for its shape.
    pub pattern: Option<S>,
}

impl<'a, S: Copy> Coefficients<'a, S> {
    pub(super) const LENGTH: usize = size_of::<S>() / size_of::<f32>();

    #[inline(always)]
    pub(super) fn new(call: &Invocation<'a>, counts: [usize; 2]) -> Option<Self> {
        let length = counts[0] * counts[1] * call.counts[2] * Self::LENGTH;
        call.workspace.has_room(length).then(|| Self {
            slots: call.workspace.take(length),
            counts,
            pattern: None,
        })
    }

    #[inline(always)]
    pub(super) fn row(&self, run: usize, plane: usize) -> Slots<'a> {
        let length = self.counts[0] * Self::LENGTH;
        &self.slots[(plane * self.counts[1] + run) * length..][..length]
    }

    /// Shows `visit` each number of `span` with its place in `slots`.
    #[inline(always)]
    pub(super) fn pair<V: Vector>(
        mut span: S,
        slots: Slots,
        visit: impl Fn(&mut Float<V>, Slots),
    ) -> S
    where
        S: Carried<V>,
    {
        let mut at = 0;
        span.parts(&mut inlined!(|part: Part<V>| {
            if let Part::Float(number) = part {
                visit(number, &slots[at..]);
                at += V::WIDTH;
            }
        }));
        span
    }

    #[inline(always)]
    pub(super) fn put<V: Vector>(&mut self, [column, run, plane]: [usize; 3], span: S)
    where
        S: Carried<V>,
    {
        let slots = &self.row(run, plane)[column * Self::LENGTH..][..Self::LENGTH];
        self.pattern =
            Some(Self::pair(span, slots, inlined!(|number, slots| number.store(slots, 0))));
    }
}
