//! The file formats, and what each can hold.

use std::path::Path;

use crate::error::{Result, refuse};

/// The longest side of a picture: libpng, and so most readers, refuse more.
const MAX_SIDE: usize = 1_000_000;

/// A kind of file, as its extension names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// `.png` or `.apng`: 8 or 16 bits, still or animated.
    Png,
    /// `.exr`: 32-bit floats.
    Exr,
    /// `.r16` or `.raw`: bare 16-bit little-endian levels.
    Raw,
    /// `.npy`: a NumPy array of `float32`.
    Npy,
    /// `.ktx2`: a texture, volume or cube map, with mip levels.
    Ktx2,
    /// `.glb`: a glTF mesh.
    Glb,
}

impl Format {
    /// The format that the extension of `path` names, in any letter case.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "png" | "apng" => Some(Self::Png),
            "exr" => Some(Self::Exr),
            "r16" | "raw" => Some(Self::Raw),
            "npy" => Some(Self::Npy),
            "ktx2" => Some(Self::Ktx2),
            "glb" => Some(Self::Glb),
            _ => None,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Png => "PNG",
            Self::Exr => "EXR",
            Self::Raw => "RAW",
            Self::Npy => "NumPy",
            Self::Ktx2 => "KTX2",
            Self::Glb => "glTF",
        }
    }

    /// Whether one file holds several layers: the slices of a volume, or the faces of a cube.
    pub(crate) fn has_layers(self) -> bool {
        matches!(self, Self::Npy | Self::Ktx2)
    }

    pub(crate) fn carries_recipe(self) -> bool {
        !matches!(self, Self::Raw | Self::Npy)
    }

    /// The bits in a stored value, where 32 means a float.
    pub(crate) fn bits(self, asked: Option<u8>) -> Result<u8> {
        let allowed: &[u8] = match self {
            Self::Png => &[8, 16],
            Self::Raw => &[16],
            Self::Ktx2 => &[8, 16, 32],
            Self::Exr | Self::Npy | Self::Glb => &[32],
        };
        match asked {
            None => Ok(allowed[0]),
            Some(bits) if allowed.contains(&bits) => Ok(bits),
            Some(bits) => {
                let allowed: Vec<_> = allowed.iter().map(u8::to_string).collect();
                refuse(format!(
                    "--bits {bits}: {} files hold {} bits",
                    self.name(),
                    allowed.join(" or ")
                ))
            }
        }
    }

    /// Refuses a picture that this format cannot hold.
    pub(crate) fn check_picture(self, size: [usize; 3], channels: usize) -> Result<()> {
        let name = self.name();
        if self == Self::Npy {
            return Ok(());
        }
        if size[2] > 1 && !self.has_layers() {
            return refuse(format!(
                "{name} files are flat, and --size asks for {} slices; write a volume as .npy or .ktx2, \
                 or pick one slice with --origin X,Y,Z",
                size[2]
            ));
        }
        if let Some(side) = size.iter().find(|&&side| side > MAX_SIDE) {
            return refuse(format!(
                "--size: {name} files hold at most {MAX_SIDE} samples a side, not {side}; use --tiles, or .npy"
            ));
        }
        let (most, unit) = if self == Self::Raw { (1, "channel") } else { (4, "channels") };
        if channels > most {
            return refuse(format!(
                "{name} files hold at most {most} {unit}, and the output has {channels}; \
                 choose with --stage, or write .npy"
            ));
        }
        Ok(())
    }
}
