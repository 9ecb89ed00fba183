//! What every library is asked to compute, and the one clock that times them all.
//!
//! The peers run in a process of their own, because they are built for this very processor while
//! noisefield is built as its users build it. This crate is all that the two sides share.

mod link;
mod process;
mod task;
mod work;

pub use link::{Peer, Peers, Request};
pub use process::{Process, receive, send};
pub use task::{Buffer, Task};
pub use work::*;
