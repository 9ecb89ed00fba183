//! What every strategy is given.

use super::operands::{Inputs, Loader};
use super::profile::Profile;
use super::sink::Sink;
use crate::cpu::buffer::Workspace;
use crate::lanes::{Vector, each};
use crate::noise::{Kernel, MAX_PARTS};

/// One run of a kernel over a tile.
#[derive(Clone, Copy)]
pub(crate) struct Invocation<'a> {
    pub kernel: &'a Profile,
    pub inputs: Inputs<'a>,
    pub sinks: [Sink<'a>; MAX_PARTS],
    /// Whether each coordinate follows an axis of its own, and has one number for each sample on it.
    pub is_straight: bool,
    /// If so, the samples along the first three coordinates. If not, a row's samples, then the rows.
    pub counts: [usize; 3],
    /// Addresses to fetch ahead, each as if it held a float for every point.
    pub upcoming: Option<[usize; 4]>,
    pub workspace: &'a Workspace<'a>,
}

impl<'a> Invocation<'a> {
    #[inline(always)]
    pub(super) fn samples(&self) -> usize {
        self.counts[0] * self.counts[1] * self.counts[2]
    }

    /// [`Inputs::loader`] for a kernel whose type is known.
    #[inline(always)]
    pub(super) fn loader<K: Kernel<N>, V: Vector, const N: usize>(
        &self,
        is_plain: bool,
        vectors: [usize; 3],
    ) -> Loader<'a, V, N> {
        self.inputs.loader((each!(|a| K::mode(a)), N), is_plain, vectors)
    }
}
