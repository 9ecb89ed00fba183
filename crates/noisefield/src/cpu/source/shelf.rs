//! The spans of a whole tile, put aside so that its rows can be written from end to end. Memory
//! outside the cache is several times faster that way than column by column.

use super::call::Call;
use crate::cpu::memory::Cells;
use crate::lanes::{Carried, Float, Part, Vector, inlined};

pub(super) struct Shelf<'a, S> {
    cells: Cells<'a>,
    /// Vectors in a row, and runs of rows.
    counts: [usize; 2],
    /// Any span, for its shape.
    pub pattern: Option<S>,
}

impl<'a, S: Copy> Shelf<'a, S> {
    pub(super) const LENGTH: usize = size_of::<S>() / size_of::<f32>();

    #[inline(always)]
    pub(super) fn new(call: &Call<'a>, counts: [usize; 2]) -> Option<Self> {
        let length = counts[0] * counts[1] * call.counts[2] * Self::LENGTH;
        call.workspace.has_room(length).then(|| Self {
            cells: call.workspace.take(length),
            counts,
            pattern: None,
        })
    }

    #[inline(always)]
    pub(super) fn row(&self, run: usize, plane: usize) -> Cells<'a> {
        let length = self.counts[0] * Self::LENGTH;
        &self.cells[(plane * self.counts[1] + run) * length..][..length]
    }

    /// Shows `visit` each number of `span` with its place in `cells`.
    #[inline(always)]
    pub(super) fn pair<V: Vector>(
        mut span: S,
        cells: Cells,
        visit: impl Fn(&mut Float<V>, Cells),
    ) -> S
    where
        S: Carried<V>,
    {
        let mut at = 0;
        span.parts(&mut inlined(
            #[inline(always)]
            |part: Part<V>| {
                if let Part::Float(number) = part {
                    visit(number, &cells[at..]);
                    at += V::WIDTH;
                }
            },
        ));
        span
    }

    #[inline(always)]
    pub(super) fn put<V: Vector>(&mut self, [column, run, plane]: [usize; 3], span: S)
    where
        S: Carried<V>,
    {
        let cells = &self.row(run, plane)[column * Self::LENGTH..][..Self::LENGTH];
        self.pattern = Some(Self::pair(
            span,
            cells,
            #[inline(always)]
            |number, cells| number.store(cells, 0),
        ));
    }
}
