//! The computed rasters of the whole process, by what they are made of.
//!
//! So a recipe that is edited, derived from, or sent to a worker again computes only what has changed.
//! A raster lives while a field holds it, and the latest few live on after that.

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use hashbrown::HashMap;

use super::digest::Digest;
use super::lattice::Stop;
use super::texels::Texels;

/// The most rasters that outlive their fields, and the most texels in all of them (256 MiB).
const KEPT: usize = 32;
const KEPT_TEXELS: usize = 1 << 26;

/// Where a raster is, once it is made.
#[derive(Default)]
pub(crate) struct Slot {
    made: OnceLock<Result<Arc<Texels>, Stop>>,
    making: Mutex<()>,
}

#[derive(Default)]
struct Cache {
    slots: HashMap<(Digest, u32), Weak<Slot>>,
    latest: VecDeque<Arc<Slot>>,
}

/// What a lock guards here is whole between any two steps, so a panic spoils nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);

impl Slot {
    pub(crate) fn holding(texels: Arc<Texels>) -> Arc<Self> {
        Arc::new(Self { made: Ok(texels).into(), making: Mutex::default() })
    }

    /// The one slot for this raster at this seed.
    pub(crate) fn find(raster: Digest, seed: u32) -> Arc<Self> {
        let slots = &mut lock(&CACHE).slots;
        if slots.len() == slots.capacity() {
            slots.retain(|_, slot| slot.strong_count() > 0);
        }
        let known = slots.entry((raster, seed)).or_default();
        let slot = known.upgrade().unwrap_or_default();
        *known = Arc::downgrade(&slot);
        slot
    }

    #[inline]
    pub(crate) fn texels(&self) -> Option<&Arc<Texels>> {
        self.made.get()?.as_ref().ok()
    }

    /// Runs `make`, unless this or another thread has. Work that was cancelled is left for the next caller.
    pub(crate) fn fill(
        self: &Arc<Self>,
        make: &mut dyn FnMut() -> Result<Texels, Stop>,
    ) -> Result<(), Stop> {
        let _turn = lock(&self.making);
        if self.made.get().is_none() {
            let result = make().map(Arc::new);
            if matches!(result, Err(Stop::Cancelled)) {
                return Err(Stop::Cancelled);
            }
            self.made.get_or_init(|| result);
            self.keep();
        }
        self.made.get().and_then(|made| made.as_ref().err().copied()).map_or(Ok(()), Err)
    }

    fn keep(self: &Arc<Self>) {
        let count = |slot: &Arc<Self>| slot.texels().map_or(0, |texels| texels.values.len());
        let latest = &mut lock(&CACHE).latest;
        latest.push_back(self.clone());
        while latest.len() > KEPT || latest.iter().map(count).sum::<usize>() > KEPT_TEXELS {
            latest.pop_front();
        }
    }
}
