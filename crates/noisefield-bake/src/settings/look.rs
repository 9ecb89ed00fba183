use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// How samples become pixels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Look {
    /// What is shown of the field.
    pub view: Option<View>,
    /// The colours that stand for one channel's values.
    pub colormap: Option<Colormap>,
    /// The values of black and white. By default each stage has its own.
    pub range: Option<Levels>,
    /// The ranges that an earlier bake found for stages that did not fit their default, by name.
    pub fitted: BTreeMap<String, (f32, f32)>,
    /// The bits in a stored value, where 32 means a float.
    pub bits: Option<u8>,
    /// The height of the surface where the field is 1.
    pub height: Option<f64>,
    /// The direction of a normal map's green.
    pub green: Option<Green>,
    /// Whether the bottom row comes first.
    pub flip_y: bool,
    /// Whether a KTX2 file has mip levels, as it does by default.
    pub mips: Option<bool>,
    /// How hard a PNG is compressed.
    pub compression: Option<Compression>,
    /// The samples along each side of a pixel, whose mean it is. The default is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub samples: Option<usize>,
}

impl Look {
    pub(crate) fn samples(&self) -> usize {
        self.samples.unwrap_or(1)
    }

    /// The view whose values a range applies to. Under a colour map, a relief's are its heights.
    pub(crate) fn ranged_view(&self) -> View {
        match self.view.unwrap_or_default() {
            View::Relief if self.colormap.is_some() => View::Height,
            view => view,
        }
    }

    /// Whether the range reaches past the light that it would apply to, and so is meant for heights.
    pub(crate) fn range_exceeds_light(&self) -> bool {
        self.ranged_view() == View::Relief
            && matches!(self.range, Some(Levels::Fixed(low, high)) if low < 0.0 || high > 1.0)
    }
}

/// What a picture shows of a field. All but the first come from exact derivatives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum View {
    /// The values themselves
    #[default]
    Height,
    /// The length of the gradient
    Slope,
    /// The surface, lit from the upper left
    Relief,
    /// A normal map
    Normal,
}

/// Colours that stand for values, from low to high.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Colormap {
    /// Black to white
    #[cfg_attr(feature = "clap", value(alias = "grey"))]
    Gray,
    /// Purple, green, yellow; even to the eye
    Viridis,
    /// Black, purple, cream; even to the eye
    Magma,
    /// Black, red, yellow; even to the eye
    Inferno,
    /// Blue, pink, yellow; even to the eye
    Plasma,
    /// Blue to yellow; safe for colour-blind readers
    Cividis,
    /// A rainbow that brings out small changes
    Turbo,
    /// Blue below the middle and red above it
    Coolwarm,
    /// Sea below the middle, then sand, forest, rock and snow
    Terrain,
}

/// The values that a picture's lowest and highest levels stand for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Levels {
    /// Each stage's least and greatest sample in all the frames and tiles, found in a pass of its own.
    Auto,
    /// The low and the high value.
    Fixed(f32, f32),
}

/// The way that a normal map's green points in the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Green {
    /// Y+: OpenGL, Unity, Godot, Blender, glTF
    #[cfg_attr(feature = "clap", value(aliases = ["opengl", "y+"]))]
    Up,
    /// Y-: DirectX, Unreal
    #[cfg_attr(feature = "clap", value(aliases = ["directx", "y-"]))]
    Down,
}

/// How hard a PNG is compressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Compression {
    /// Fixed codes and runs of zeros
    #[default]
    Fast,
    /// zlib's level 6, on all cores
    Small,
}
