//! What each game engine wants of a height map, and the numbers to enter when importing one.

use serde::{Deserialize, Serialize};

use crate::error::{Result, refuse};
use crate::format::Format;

/// A game engine whose conventions a bake follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Engine {
    /// RAW heights with the bottom row first; green up
    Unity,
    /// 16-bit PNG or .r16 heights; green down
    Unreal,
    /// EXR heights from 0 to 1; green up
    Godot,
}

/// A height map's place in the world, in metres.
pub(crate) struct Terrain {
    /// The samples of one tile.
    pub size: [usize; 2],
    pub spacing: [f64; 2],
    /// The heights of black and of white.
    pub low: f64,
    pub high: f64,
}

const UNITY_SIDES: [usize; 8] = [33, 65, 129, 257, 513, 1025, 2049, 4097];

/// The sides that Unreal's Landscape Technical Guide recommends.
const UNREAL_SIDES: [usize; 7] = [127, 253, 505, 1009, 2017, 4033, 8129];

impl Engine {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Unity => "Unity",
            Self::Unreal => "Unreal",
            Self::Godot => "Godot",
        }
    }

    pub(crate) fn height_extension(self) -> &'static str {
        match self {
            Self::Unity => "raw",
            Self::Unreal => "png",
            Self::Godot => "exr",
        }
    }

    /// The layers in one weight map: Unreal takes a grey picture for each, and the others RGBA.
    pub(crate) fn layers_a_map(self) -> usize {
        if self == Self::Unreal { 1 } else { 4 }
    }

    pub(crate) fn default_side(self) -> usize {
        if self == Self::Unreal { 1009 } else { 1025 }
    }

    /// What follows a tile's file name. Tiles count up the picture of the whole set, which may be
    /// `flipped`, but Unreal's count down it.
    pub(crate) fn tile_suffix(
        engine: Option<Self>,
        [column, row]: [usize; 2],
        rows: usize,
        flipped: bool,
    ) -> String {
        let row = if flipped { rows - 1 - row } else { row };
        match engine {
            Some(Self::Unreal) => format!("_x{column}_y{}", rows - 1 - row),
            _ => format!("_{column}_{row}"),
        }
    }

    pub(crate) fn imports_heights_from(self, format: Format) -> bool {
        match self {
            Self::Unity => format == Format::Raw,
            Self::Unreal => matches!(format, Format::Png | Format::Raw),
            Self::Godot => format == Format::Exr,
        }
    }

    /// Refuses a height map that the engine would reject, resample or cut to 8 bits.
    pub(crate) fn check_heights(
        self,
        format: Format,
        bits: u8,
        [width, height]: [usize; 2],
    ) -> Result<()> {
        let formats = match self {
            Self::Unity => ".raw",
            Self::Unreal => "16-bit .png or .r16",
            Self::Godot => ".exr (it cuts PNG to 8 bits)",
        };
        if !self.imports_heights_from(format) || bits < 16 {
            return refuse(format!("{} imports heights as {formats}", self.name()));
        }
        let (rule, sides): (_, &[usize]) = match self {
            Self::Unity if width != height || !UNITY_SIDES.contains(&width) => {
                ("a square whose side is a power of two plus one", &UNITY_SIDES)
            }
            Self::Unreal if Components::of([width, height]).is_none() => {
                ("a whole number of components, plus one sample", &UNREAL_SIDES)
            }
            _ => return Ok(()),
        };
        let nearest = sides.iter().min_by_key(|side| side.abs_diff(width)).unwrap_or(&sides[0]);
        let sides: Vec<_> = sides.iter().map(usize::to_string).collect();
        refuse(format!(
            "{} cannot import {width}x{height} heights: it needs {rule} ({}); \
             try --size {nearest}, and --tiles for a larger world",
            self.name(),
            sides.join(", ")
        ))
    }

    /// The values to enter on import, under the names that the engine gives them.
    pub(crate) fn import_notes(self, terrain: &Terrain) -> String {
        let Terrain { size: [columns, rows], spacing: [dx, dy], low, high } = *terrain;
        let span = high - low;
        // Seven digits, which is all that the engines keep.
        let n = |value: f64| value as f32;
        let lines = match self {
            Self::Unity => vec![
                ("Depth", "Bit 16".into()),
                ("Resolution", columns.to_string()),
                ("Byte Order", "Windows".into()),
                ("Flip Vertically", "off".into()),
                (
                    "Terrain Size",
                    format!(
                        "X {}, Y {}, Z {}",
                        n(dx * (columns - 1) as f64),
                        n(span),
                        n(dy * (rows - 1) as f64)
                    ),
                ),
                ("Position", format!("Y {}", n(low))),
            ],
            Self::Unreal => {
                // In centimetres. A level is 1/128 of the Z scale, and level 32768 lies at the location.
                let level = 100.0 * span / 65535.0;
                let mut lines = vec![
                    (
                        "Scale",
                        format!("X {}, Y {}, Z {}", n(100.0 * dx), n(100.0 * dy), n(128.0 * level)),
                    ),
                    ("Location", format!("Z {}", n(100.0 * low + 32768.0 * level))),
                ];
                if let Some(Components { quads, sections, count: [across, down] }) =
                    Components::of(terrain.size)
                {
                    lines.extend([
                        ("Section Size", format!("{quads}x{quads} quads")),
                        ("Sections Per Component", format!("{sections}x{sections}")),
                        ("Number of Components", format!("{across}x{down}")),
                    ]);
                }
                lines
            }
            // A collision shape takes one scale for all axes, so its heights count in samples.
            Self::Godot => vec![
                ("Compress Mode", "Lossless".into()),
                ("height_min", n(low / dx).to_string()),
                ("height_max", n(high / dx).to_string()),
                ("Scale", format!("X {0}, Y {0}, Z {1}", n(dx), n(dy))),
            ],
        };
        let lines: String =
            lines.iter().map(|(name, value)| format!("  {name:<24}{value}\n")).collect();
        format!("Import into {} with:\n{lines}", self.name())
    }
}

/// How Unreal divides a landscape: into components of 1x1 or 2x2 sections of 2ⁿ − 1 quads a side.
struct Components {
    quads: usize,
    sections: usize,
    count: [usize; 2],
}

impl Components {
    /// The guide advises at most 1024 components.
    const MOST_A_SIDE: usize = 32;

    /// The division that fits `size` exactly, preferring the guide's section sizes and few components.
    fn of(size: [usize; 2]) -> Option<Self> {
        let choices =
            [63, 127, 255, 31, 15, 7].into_iter().flat_map(|quads| [(quads, 2), (quads, 1)]);
        choices.into_iter().find_map(|(quads, sections)| {
            let count = size.map(|side| (side - 1) / (quads * sections));
            let fits = |axis: usize| {
                (1..=Self::MOST_A_SIDE).contains(&count[axis])
                    && count[axis] * quads * sections + 1 == size[axis]
            };
            (fits(0) && fits(1)).then_some(Self { quads, sections, count })
        })
    }
}
