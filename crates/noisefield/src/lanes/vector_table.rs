//! Constant vectors, of which each lane reads its own: see [`Lanes::gather`](super::Lanes::gather).

/// A power of two of vectors, of up to three components.
#[derive(Debug)]
pub(crate) struct VectorTable {
    /// What a shader calls the array of each component.
    pub names: &'static [&'static str],
    pub(super) entries: &'static [[f32; 4]],
    #[allow(dead_code, reason = "only AVX-512 has registers for it")]
    pub(super) folded: Option<&'static Folded>,
}

/// A table of sixteen runs that repeat each other, in so few entries that they fit registers.
#[derive(Debug)]
#[allow(dead_code, reason = "only AVX-512 has registers for it")]
pub(crate) struct Folded {
    /// Where each run lies among the entries.
    pub(super) starts: [i32; 16],
    pub(super) components: [[f32; 32]; 3],
}

impl VectorTable {
    /// `folded` must be [`Folded::of`] the same entries. It only adds speed.
    pub(crate) const fn new(
        names: &'static [&'static str],
        entries: &'static [[f32; 4]],
        folded: Option<&'static Folded>,
    ) -> Self {
        assert!(entries.len().is_power_of_two() && names.len() <= 3);
        // Other targets need not carry it.
        Self { names, entries, folded: if cfg!(target_arch = "x86_64") { folded } else { None } }
    }

    /// The bits of an index that count.
    #[inline(always)]
    pub(crate) fn mask(&self) -> i32 {
        self.entries.len() as i32 - 1
    }

    /// One component of every entry.
    pub(crate) fn component(&self, axis: usize) -> impl Iterator<Item = f32> {
        self.entries.iter().map(move |entry| entry[axis])
    }

    #[inline(always)]
    pub(super) fn entry(&self, index: i32) -> &[f32; 4] {
        &self.entries[(index & self.mask()) as usize]
    }
}

impl Folded {
    /// Panics if the distinct runs have more than 32 entries.
    pub(crate) const fn of(entries: &[[f32; 4]]) -> Self {
        let (length, mut used) = (entries.len() / 16, 0);
        let mut folded = Self { starts: [0; 16], components: [[0.0; 32]; 3] };
        let mut run = 0;
        while run < 16 {
            let mut start = 0;
            while start < used && !folded.holds(start, entries, run * length, length) {
                start += length;
            }
            while used < start + length {
                let [x, y, z, _] = entries[run * length + used - start];
                folded.components[0][used] = x;
                folded.components[1][used] = y;
                folded.components[2][used] = z;
                used += 1;
            }
            folded.starts[run] = start as i32;
            run += 1;
        }
        folded
    }

    /// Whether `length` of its entries from `start` on are those of `entries` from `first` on.
    const fn holds(&self, start: usize, entries: &[[f32; 4]], first: usize, length: usize) -> bool {
        let mut at = 0;
        while at < 3 * length {
            let (step, axis) = (at / 3, at % 3);
            let own = self.components[axis][start + step];
            if own.to_bits() != entries[first + step][axis].to_bits() {
                return false;
            }
            at += 1;
        }
        true
    }
}
