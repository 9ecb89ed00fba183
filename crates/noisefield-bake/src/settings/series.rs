use serde::{Deserialize, Serialize};

use super::Area;
use crate::error::{Result, refuse};

/// Gives the frames where only the duration is known, and the other way round.
const FRAMES_A_SECOND: f64 = 30.0;

/// The most frames times tiles in one bake.
const MAX_PARTS: usize = 100_000;

/// The frames and tiles that a bake is made of.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Series {
    /// The number of frames.
    pub frames: Option<usize>,
    /// The span of `t` that the frames cover, played as seconds.
    pub duration: Option<f64>,
    /// Whether the field is made to repeat after the duration.
    #[serde(rename = "loop")]
    pub looped: bool,
    /// The number of tiles along x and y, each with the area's size.
    pub tiles: Option<[usize; 2]>,
    /// The number of a volume's tiles along z, if it is cut that way too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layers: Option<usize>,
    /// Narrows the bake to one of its files.
    pub only: Part,
}

/// A share of a bake. `None` stands for all that there are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Part {
    /// A tile's column and row, counted from the lowest x and y.
    pub tile: Option<[usize; 2]>,
    /// A tile's layer, counted from the lowest z.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layer: Option<usize>,
    /// A frame's number.
    pub frame: Option<usize>,
    /// A cube's face, in the order +x, −x, +y, −y, +z, −z.
    pub face: Option<usize>,
}

impl Part {
    /// Its tile's column, row and layer.
    pub(crate) fn place(self) -> [usize; 3] {
        let [column, row] = self.tile.unwrap_or_default();
        [column, row, self.layer.unwrap_or(0)]
    }
}

impl Series {
    /// The number of tiles along x, y and z.
    pub fn tile_counts(&self) -> [usize; 3] {
        let [columns, rows] = self.tiles.unwrap_or([1, 1]);
        [columns, rows, self.layers.unwrap_or(1)]
    }

    /// The number of frames and their duration, if this is an animation.
    pub(crate) fn timing(&self) -> Option<(usize, f64)> {
        match (self.frames, self.duration) {
            (None, None) => None,
            (Some(frames), duration) => {
                Some((frames, duration.unwrap_or(frames as f64 / FRAMES_A_SECOND)))
            }
            (None, Some(duration)) => {
                Some(((duration * FRAMES_A_SECOND).round().max(1.0) as usize, duration))
            }
        }
    }

    /// How long after the first a frame comes. The last stops one short of the duration, where a
    /// loop's first comes round again.
    pub(crate) fn time_of(&self, frame: usize) -> f64 {
        self.timing().map_or(0.0, |(frames, duration)| duration * frame as f64 / frames as f64)
    }

    pub(crate) fn check(&self, area: &Area) -> Result<()> {
        let (frames, duration) = self.timing().unwrap_or((1, 1.0));
        let counts = self.tile_counts();
        if frames == 0 || counts.contains(&0) {
            return refuse("--frames and --tiles need a count of at least 1");
        }
        if self.layers.is_some() && area.sides()[2] < 2 {
            return refuse("--tiles NxMxK cuts a volume, such as --size 33x33x33");
        }
        if duration <= 0.0 {
            return refuse("--duration must be above 0");
        }
        if self.looped && self.timing().is_none() {
            return refuse("--loop needs an animation: give --frames, --duration or both");
        }
        if counts.into_iter().fold(frames, usize::saturating_mul) > MAX_PARTS {
            return refuse(format!("one bake has at most {MAX_PARTS} frames times tiles"));
        }
        let Part { frame, face, .. } = self.only;
        if self.only.place().into_iter().zip(counts).any(|(place, count)| place >= count)
            || frame.unwrap_or(0) >= frames
            || face.unwrap_or(0) >= 6
        {
            return refuse(
                "the file's record names a tile, frame or face that its bake does not have",
            );
        }
        Ok(())
    }
}
