//! A `FastNoiseLite` resource as a call. Godot adds the offset, then warps, then takes the noise.

use super::imported::Imported;
use super::text::{Section, Settings};
use crate::error::{Error, Result};

const TYPES: &str = "opensimplex2 opensimplex2s cellular perlin value-cubic value";
const DISTANCES: &str = "euclidean euclidean-squared manhattan hybrid";
const RESULTS: &str =
    "cell-value distance distance2 distance2-add distance2-sub distance2-mul distance2-div";
const WARPS: &str = "opensimplex2 opensimplex2-reduced basic-grid";
const OCTAVES: [i64; 2] = [1, 32];

pub(super) struct Noise {
    offset: [f32; 3],
    /// Each after a comma.
    options: String,
    warp_options: Option<String>,
}

impl Noise {
    /// Declares its params, under the names that `name` gives.
    pub(super) fn read(
        section: &Section,
        mut name: impl FnMut(&str) -> String,
        imported: &mut Imported,
    ) -> Result<Self> {
        let mut param = |stem: &str, value: f32, range: Option<[f32; 2]>| {
            let name = name(stem);
            let range =
                range.map(|[low, high]| format!(" in {}..{}", low.min(value), high.max(value)));
            imported.recipe += &format!("param {name} = {value}{}\n", range.unwrap_or_default());
            name
        };
        let settings = &mut Settings::of(section);
        // The library's seed is a C `int`.
        let seed = settings.whole("seed", 0, [i64::MIN, i64::MAX])? as i32;
        let seed = unless(seed == 0, format!(", seed={seed}"));
        let offset = settings.numbers("offset")?.and_then(|all| all.first().copied());

        let kind = settings.word("noise_type", 1, TYPES)?;
        let frequency = param("frequency", settings.number("frequency", 0.01)?, Some([0.0, 1.0]));
        let mut options = format!(", type=\"{kind}\", frequency={frequency}{seed}");

        let fractal = settings.word("fractal_type", 1, "none fbm ridged ping-pong")?;
        let octaves = settings.whole("fractal_octaves", 5, OCTAVES)? as f32;
        let lacunarity = settings.number("fractal_lacunarity", 2.0)?;
        let gain = settings.number("fractal_gain", 0.5)?;
        let weighting = settings.number("fractal_weighted_strength", 0.0)?;
        let turns = settings.number("fractal_ping_pong_strength", 2.0)?;
        if fractal != "none" {
            let (octaves, gain) =
                (param("octaves", octaves, Some([1.0, 10.0])), param("gain", gain, None));
            options += &format!(",\n    fractal=\"{fractal}\", octaves={octaves}, gain={gain}");
            options += &unless(lacunarity == 2.0, format!(", lacunarity={lacunarity}"));
            options += &unless(weighting == 0.0, format!(", weighted_strength={weighting}"));
            options += &unless(fractal != "ping-pong", format!(", ping_pong_strength={turns}"));
        }

        let distance = settings.word("cellular_distance_function", 0, DISTANCES)?;
        let result = settings.word("cellular_return_type", 1, RESULTS)?;
        let jitter = settings.number("cellular_jitter", 1.0)?;
        if kind == "cellular" {
            let jitter = param("jitter", jitter, None);
            options +=
                &format!(",\n    distance=\"{distance}\", result=\"{result}\", jitter={jitter}");
        }

        let warp = settings.word("domain_warp_type", 0, WARPS)?;
        let amplitude = settings.number("domain_warp_amplitude", 30.0)?;
        let rest = format!(
            "frequency={}{seed},\n        fractal=\"{}\", octaves={}, lacunarity={}, gain={}",
            settings.number("domain_warp_frequency", 0.05)?,
            settings.word("domain_warp_fractal_type", 1, "none progressive independent")?,
            settings.whole("domain_warp_fractal_octaves", 5, OCTAVES)?,
            settings.number("domain_warp_fractal_lacunarity", 6.0)?,
            settings.number("domain_warp_fractal_gain", 0.5)?,
        );
        let warp_options = settings.flag("domain_warp_enabled", false)?.then(|| {
            format!(", type=\"{warp}\", amplitude={}, {rest}", param("warp", amplitude, None))
        });

        let has_script = settings.take("script").is_some_and(|script| script.value != "null");
        match settings.left().map(|unknown| unknown.describe()) {
            Some(unknown) if has_script => {
                imported.warnings.push(format!("{unknown} is a script's setting, and is left out"));
            }
            Some(unknown) => {
                return Err(Error::call(format!("{unknown} is no setting of FastNoiseLite"))
                    .with_help(
                        "it may change the values; to import the rest, take that line out",
                    ));
            }
            None => {}
        }
        Ok(Self { offset: offset.unwrap_or_default(), options, warp_options })
    }

    /// In 2D, or in 3D at `z`.
    pub(super) fn call(&self, z: Option<&str>) -> String {
        let moved = |(input, offset): (&str, f32)| match offset {
            0.0 => input.to_owned(),
            ..0.0 => format!("{input} - {}", -offset),
            _ => format!("{input} + {offset}"),
        };
        let position: Vec<_> =
            ["x", "y"].into_iter().chain(z).zip(self.offset).map(moved).collect();
        let (position, options) = (position.join(", "), &self.options);
        match &self.warp_options {
            None => format!("fastnoiselite({position}{options})"),
            Some(warp) => {
                let options = options.replacen(", ", ",\n    ", 1);
                format!("fastnoiselite(\n    fastnoiselite_warp({position}{warp}){options})")
            }
        }
    }
}

fn unless(is_usual: bool, option: String) -> String {
    if is_usual { String::new() } else { option }
}
