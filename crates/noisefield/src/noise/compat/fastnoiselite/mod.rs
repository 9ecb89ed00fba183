//! `fastnoiselite` and `fastnoiselite_warp`: the values of Jordan Peck's FastNoiseLite 1.1.1, as its
//! C++ header gives them in `f32`.
//!
//! A kernel here is one octave, and for a warp one axis. The catalog puts the frequency, the skew or
//! rotation and the fractal around it. Every sum and product keeps that library's order.

/// Has a kernel read each coordinate as it is, since the library has a floor of its own.
macro_rules! raw_coordinates {
    () => {
        #[inline(always)]
        fn mode(_: usize) -> CoordinateMode {
            CoordinateMode::Raw
        }
    };
}

mod cellular;
mod entries;
mod grids;
mod lattice;
mod noise;
mod opensimplex;
mod smooth;
pub(crate) mod warp;

pub(crate) use entries::NOISE as ENTRY;
pub(crate) use noise::FastNoiseLite;
