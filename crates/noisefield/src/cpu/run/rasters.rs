//! The rasters that a program reads, at one seed.

use std::sync::{Arc, LazyLock};

use crate::graph::{Origin, Program, Raster};
use crate::raster::{Slot, Texels};

pub(crate) struct Rasters {
    /// By [`Raster::number`]. Those that feed others are held too, for when only the others change.
    pub(super) all: Vec<Option<(Arc<Raster>, Arc<Slot>)>>,
    /// The numbers of those that the program itself reads, rising.
    pub(super) read: Vec<usize>,
}

impl Rasters {
    /// `None` if the program reads none. This computes nothing.
    pub(super) fn of(program: &Program, seed: u32) -> Option<Arc<Self>> {
        let (mut all, mut pending) = (Vec::new(), Vec::from_iter(program.rasters()));
        all.resize(pending.iter().map(|raster| raster.number + 1).max()?, None);
        let is_read = |&number: &usize| pending.iter().any(|raster| raster.number == number);
        let read = (0..all.len()).filter(is_read).collect();
        while let Some(raster) = pending.pop() {
            all[raster.number].get_or_insert_with(|| {
                pending.extend(raster.inputs());
                entry(raster, seed)
            });
        }
        Some(Arc::new(Self { all, read }))
    }

    pub(super) fn with_seed(&self, seed: u32) -> Arc<Self> {
        let all = self.all.iter().map(|known| Some(entry(&known.as_ref()?.0, seed)));
        Arc::new(Self { all: all.collect(), read: self.read.clone() })
    }

    #[inline]
    pub(crate) fn made(&self, number: usize) -> Option<&Arc<Texels>> {
        self.all[number].as_ref()?.1.texels()
    }

    /// A raster that is not made reads as NaN.
    pub(super) fn texels(&self, number: usize) -> &Texels {
        static MISSING: LazyLock<Texels> = LazyLock::new(|| Texels::new([1, 1], vec![f32::NAN]));
        match self.made(number) {
            Some(texels) => texels,
            None => &MISSING,
        }
    }

    /// Those that the program itself reads, as far as they are made.
    pub(crate) fn read(&self) -> impl Iterator<Item = (&Raster, &Arc<Texels>)> {
        self.read
            .iter()
            .filter_map(|&number| Some((&*self.all[number].as_ref()?.0, self.made(number)?)))
    }
}

fn entry(raster: &Arc<Raster>, seed: u32) -> (Arc<Raster>, Arc<Slot>) {
    let slot = match &raster.origin {
        Origin::Image(texels) => Slot::holding(texels.clone()),
        Origin::Computed(how) => Slot::find(how.digest, if how.uses_seed { seed } else { 0 }),
    };
    (raster.clone(), slot)
}
