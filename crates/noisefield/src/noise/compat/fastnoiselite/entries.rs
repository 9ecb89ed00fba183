//! The two functions as the catalog lists them, with the library's own defaults.

use crate::keyword::{Keyword, constant};
use crate::noise::prelude::*;

/// Whether this build has the kernels. Without them, the functions are listed and refused.
pub(super) const IS_BUILT: bool = cfg!(feature = "fastnoiselite");

pub(super) fn require_feature(options: &mut dyn Options) -> Result<()> {
    let message = "this build of noisefield lacks the cargo feature `fastnoiselite`";
    if IS_BUILT { Ok(()) } else { Err(options.refuse("type", message)) }
}

const FREQUENCY: Keyword = any("frequency", "0.01", "Cells a unit, in the first octave.");
const OCTAVES: Keyword = constant("octaves", "3", "How many a fractal has, from 1 to 32.");
const LACUNARITY: Keyword =
    any("lacunarity", "2", "The ratio of each octave's frequency to the one before.");
const GAIN: Keyword = any("gain", "0.5", "The ratio of each octave's amplitude to the one before.");
const ROTATION: Keyword = word(
    "rotation",
    &["none", "xy", "xz"],
    "\"none\"",
    "Turns 3D noise so that slices in that plane show less of the lattice.",
);
const ADDED_SEED: Keyword =
    constant("seed", "0", "Added to the field's seed. The library's own default is 1337.");

#[rustfmt::skip]
pub(crate) const NOISE: Entry = Entry {
    name: "fastnoiselite",
    dimensions: 2..=3,
    options: &[
        word("type", &["opensimplex2", "opensimplex2s", "cellular", "perlin", "value-cubic", "value"],
            "\"opensimplex2\"", "Which noise. Godot's default, Simplex Smooth, is \"opensimplex2s\"."),
        FREQUENCY,
        word("fractal", &["none", "fbm", "ridged", "ping-pong"], "\"none\"", "How octaves add up."),
        OCTAVES, LACUNARITY, GAIN,
        any("weighted_strength", "0", "How much an octave's low places damp the next."),
        any("ping_pong_strength", "2", "How often \"ping-pong\" turns."),
        word("distance", &["euclidean", "euclidean-squared", "manhattan", "hybrid"],
            "\"euclidean-squared\"", "How cellular noise measures."),
        word("result", &["cell-value", "distance", "distance2", "distance2-add", "distance2-sub", "distance2-mul", "distance2-div"],
            "\"distance\"", "What cellular noise gives of the nearest two points."),
        any("jitter", "1", "How far cellular points stray from their lattice."),
        ROTATION, ADDED_SEED,
    ],
    help: "The bits of FastNoiseLite 1.1.1's GetNoise, which Godot has built in. From -1 to 1, but cellular distances may be higher. It does not tile.",
    example: "fastnoiselite(x, y, type=\"opensimplex2s\", frequency=0.5, fractal=\"fbm\", octaves=5)",
};

#[rustfmt::skip]
pub(crate) const WARP: Entry = Entry {
    name: "fastnoiselite_warp",
    dimensions: 2..=3,
    options: &[
        word("type", &["opensimplex2", "opensimplex2-reduced", "basic-grid"], "\"opensimplex2\"", "Which noise moves it."),
        any("amplitude", "1", "The most that it moves along an axis. Even one octave gets only its share, by octaves and gain."),
        FREQUENCY,
        word("fractal", &["none", "progressive", "independent"], "\"none\"",
            "Whether each octave reads the moved position, or the first one."),
        OCTAVES, LACUNARITY, GAIN, ROTATION, ADDED_SEED,
    ],
    help: "The position as FastNoiseLite 1.1.1's DomainWarp moves it, with its bits. It does not tile.",
    example: "fastnoiselite(fastnoiselite_warp(x, y, amplitude=1.5, frequency=0.4), type=\"cellular\", frequency=1)",
};
