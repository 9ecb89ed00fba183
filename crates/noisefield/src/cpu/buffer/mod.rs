//! Samples in memory, and ways to move them. Imports nothing else of `cpu`.

mod scan;
mod slots;
mod transfer;
mod workspace;

pub(crate) use scan::All;
pub(crate) use slots::{Axes, Extent, Slots, Stream, padded, samples, slots, strides};
pub(crate) use transfer::{Broadcast, Emit, Generate, Output, Unzip};
pub(crate) use workspace::Workspace;
