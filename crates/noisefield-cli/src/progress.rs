//! The progress bar, and the signals that stop work.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use noisefield::{ErrorKind, Field};
use noisefield_bake::Error;

pub(crate) type Callback = Box<dyn Fn(f64) -> ControlFlow<()>>;

const STEPS: u64 = 10_000;

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// Whether the work is asked to stop. Its first use sets the handlers.
static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(listen);

/// Whether a second Ctrl-C would end the process.
static HEARD_ONCE: AtomicBool = AtomicBool::new(false);

/// A runner's progress callback, for work that writes files. It draws a bar if standard error is
/// a terminal, until it is dropped. From now on, Ctrl-C or a plain `kill` lets the work stop, and a
/// second one ends the process at once. Neither leaves a temporary file.
pub(crate) fn bar() -> Callback {
    catch_signals();
    bar_until(is_stopped)
}

/// From now on, a signal only asks the work to stop.
pub(crate) fn catch_signals() {
    HEARD_ONCE.store(false, Ordering::Relaxed);
    STOP.store(false, Ordering::Relaxed);
}

pub(crate) fn is_stopped() -> bool {
    STOP.load(Ordering::Relaxed)
}

/// A bar that calls the work off once `is_over` says so.
pub(crate) fn bar_until(is_over: impl Fn() -> bool + 'static) -> Callback {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left")
        .expect("a valid template");
    let bar = ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear);
    Box::new(move |done| {
        if bar.elapsed() > PATIENCE {
            bar.set_position((done * STEPS as f64) as u64);
        }
        if is_over() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
}

/// Computes the field's rasters, if it has any, while `watcher` hears how far that has come.
pub(crate) fn prepare(field: &Field, watcher: Callback) -> Result<(), Error> {
    field.prepare(|done| watcher(done.into()).is_continue()).map_err(|error| match error.kind() {
        ErrorKind::Cancelled => Error::Interrupted,
        _ => error.into(),
    })
}

/// A bar for work that has written nothing, so that a signal may simply end the process.
pub(crate) fn plain_bar() -> Callback {
    bar_until(|| false)
}

fn listen() -> Arc<AtomicBool> {
    let stop = Arc::new(AtomicBool::new(false));
    let asked = stop.clone();
    // This fails only where the host program has a handler of its own.
    _ = ctrlc::set_handler(move || {
        asked.store(true, Ordering::Relaxed);
        if HEARD_ONCE.swap(true, Ordering::Relaxed) {
            noisefield_bake::abandon_and_exit(130);
        }
    });
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGINT, SIGQUIT, SIGXCPU, SIGXFSZ};
        use signal_hook::flag::register;

        // Ctrl-C also ends a program that pipes points in. The handler above runs on a thread, so
        // it may come too late to keep the points so far from passing for the whole table.
        for signal in [SIGINT, SIGQUIT, SIGXCPU] {
            register(signal, stop.clone()).expect("the signal can be caught");
        }
        // Once this is caught, a write past the limit on a file's size fails like any other.
        register(SIGXFSZ, Arc::default()).expect("the signal can be caught");
    }
    stop
}
