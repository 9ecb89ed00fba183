//! Seeds of 64 bits, as games have them.

/// The 32-bit seed that stands for any 64-bit one. Cast an unsigned one with `as i64`.
///
/// A seed from −2³¹ to 2³² − 1 wraps. Any other gives the top half of SplitMix64's finalizer of its
/// bits, so that seeds which share their low half make different worlds.
///
/// ```
/// use noisefield::{Field, fold_seed};
///
/// assert_eq!([fold_seed(42), fold_seed(-1)], [42, u32::MAX]);
/// let world = Field::parse("perlin(x, y)")?.with_seed(fold_seed(-4172144997902289642));
/// # Ok::<(), noisefield::Error>(())
/// ```
pub const fn fold_seed(seed: i64) -> u32 {
    if i32::MIN as i64 <= seed && seed <= u32::MAX as i64 {
        return seed as u32;
    }
    let bits = seed as u64;
    let bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    ((bits ^ bits >> 31) >> 32) as u32
}
