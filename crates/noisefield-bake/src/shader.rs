//! An exported shader as files: its source, and beside that each texture.

use std::io::Write;
use std::path::{Path, PathBuf};

use exr::prelude::{Encoding, Image, SpecificChannels, Vec2, WritableImage};
use noisefield::Texture;

use crate::error::Result;
use crate::staging::{Staging, check_not_folder};

/// Where the texture of the shader at `path` goes.
pub fn texture_path(path: &Path, texture: &Texture) -> PathBuf {
    path.with_file_name(&texture.name).with_extension("exr")
}

/// Writes all the files, or none. A texture's row 0 is its file's first, or for a host whose loader
/// turns pictures over, which `is_flipped` says, its last.
pub fn save_shader(
    path: &Path,
    source: &str,
    textures: &[Texture],
    is_flipped: bool,
) -> Result<()> {
    check_not_folder(path)?;
    let mut staging = Staging::default();
    staging.add(path, |out| Ok(out.write_all(source.as_bytes())?))?;
    for texture in textures {
        let [width, height] = texture.image.size();
        let texels = texture.image.channels().next().expect("a texture has one channel");
        let texel = |Vec2(x, row): Vec2<usize>| {
            (texels[if is_flipped { height - 1 - row } else { row } * width + x],)
        };
        let channel = SpecificChannels::build().with_channel("Y").with_pixel_fn(texel);
        let file = Image::from_encoded_channels((width, height), Encoding::SMALL_LOSSLESS, channel);
        staging.add(&texture_path(path, texture), |out| {
            Ok(file.write().non_parallel().to_buffered(out).map_err(std::io::Error::other)?)
        })?;
    }
    staging.commit()
}
