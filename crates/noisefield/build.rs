//! Reads FastNoiseLite's two tables of random unit vectors, which follow no formula, out of the
//! `fastnoise-lite` crate (Jordan Peck and Keavon Chambers, MIT).

use std::path::PathBuf;
use std::{env, fs, io};

type Table = [[f32; 4]; 256];

/// A basic-grid warp moves the origin by the one entry that the seed's hash picks.
#[cfg(feature = "fastnoiselite")]
fn tables() -> [Table; 2] {
    use fastnoise_lite::{DomainWarpType, FastNoiseLite};

    let [mut flat, mut solid] = [[[0.0; 4]; 256]; 2];
    // The hash is a product with an odd number, so these seeds give all its low ten bits.
    for seed in 0..1024 {
        let mut warp = FastNoiseLite::with_seed(seed);
        warp.set_domain_warp_type(Some(DomainWarpType::BasicGrid));
        warp.set_fractal_octaves(Some(1));
        let hash = seed.wrapping_mul(0x27D4_EB2D) as usize;
        let (x, y) = warp.domain_warp_2d(0.0, 0.0);
        flat[hash >> 1 & 255] = [x, y, 0.0, 0.0];
        let (x, y, z) = warp.domain_warp_3d(0.0, 0.0, 0.0);
        solid[hash >> 2 & 255] = [x, y, z, 0.0];
    }
    [flat, solid]
}

/// Nothing reads these.
#[cfg(not(feature = "fastnoiselite"))]
fn tables() -> [Table; 2] {
    [[[0.0; 4]; 256]; 2]
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(folder.join("random_vectors.rs"), format!("{:?}", tables()))
}
