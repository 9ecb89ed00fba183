//! Runs the pieces of a job on several threads, and hands the results over in order.

use std::ops::{ControlFlow, Range};
use std::sync::mpsc;
use std::thread;

use noisefield::Backend;

use crate::device::{Cpu, Device};
use crate::error::{Error, Result};

/// What the pieces in flight may hold together, however many cores there are.
const MEMORY_BUDGET: usize = 160 << 20;

/// What a thread holds for each value of its piece: the value, its copies on the way through an
/// encoder, and a finished piece that waits for its turn.
const BYTES_PER_VALUE: usize = 16;

/// What a thread holds whatever its piece: the library's tiles and tables.
const BYTES_PER_THREAD: usize = 4 << 20;

/// Where a bake runs, and who watches it.
pub struct Runner {
    /// What evaluates the fields.
    pub device: Box<dyn Device>,
    /// How many threads sample and encode. The files' bytes do not depend on it.
    pub threads: usize,
    /// Hears the share of the work that is done, from 0 to 1, and may call the work off.
    pub progress: Box<dyn Fn(f64) -> ControlFlow<()>>,
}

impl Default for Runner {
    /// The best CPU back end on all cores, unwatched.
    fn default() -> Self {
        Self {
            device: Box::new(Cpu(Backend::best())),
            threads: thread::available_parallelism().map_or(1, usize::from),
            progress: Box::new(|_| ControlFlow::Continue(())),
        }
    }
}

/// A run made of a known number of passes, which count equally towards its progress.
pub(crate) struct Pipeline<'a> {
    runner: &'a Runner,
    passes: usize,
    passes_done: usize,
    /// The part of the runner's progress that the passes make up.
    share: Range<f64>,
}

impl<'a> Pipeline<'a> {
    pub fn new(runner: &'a Runner, passes: usize) -> Self {
        Self { runner, passes, passes_done: 0, share: 0.0..1.0 }
    }

    /// One pass, which is this share of a longer job.
    pub fn within(runner: &'a Runner, share: Range<f64>) -> Self {
        Self { share, ..Self::new(runner, 1) }
    }

    /// Makes pieces `0..count` of about `values_each` values on worker threads, while this thread
    /// takes them in order. A worker runs at most two pieces ahead, which bounds the memory.
    pub fn pass<T: Send>(
        &mut self,
        count: usize,
        values_each: usize,
        make: impl Fn(usize) -> Result<T> + Sync,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let affordable = MEMORY_BUDGET / (values_each * BYTES_PER_VALUE + BYTES_PER_THREAD);
        let workers = self.runner.threads.min(affordable).min(count).max(1);
        thread::scope(|scope| {
            let make = &make;
            let mut queues = Vec::new();
            for worker in 0..workers {
                let (sender, queue) = mpsc::sync_channel(1);
                queues.push(queue);
                // Sending fails once the taker has given up, which ends the worker.
                thread::Builder::new().spawn_scoped(scope, move || {
                    (worker..count).step_by(workers).all(|index| sender.send(make(index)).is_ok())
                })?;
            }
            for index in 0..count {
                take(queues[index % workers].recv().expect("a worker panicked")?)?;
                let done = self.passes_done as f64 + (index + 1) as f64 / count as f64;
                let Range { start, end } = self.share;
                let done = start + (end - start) * done / self.passes as f64;
                if (self.runner.progress)(done.min(1.0)).is_break() {
                    return Err(Error::Interrupted);
                }
            }
            self.passes_done += 1;
            Ok(())
        })
    }
}
