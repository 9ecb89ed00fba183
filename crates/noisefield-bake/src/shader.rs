//! An exported shader as files: its source, and beside that each texture.

use std::io::Write;
use std::path::{Path, PathBuf};

use exr::prelude::{Encoding, Image, SpecificChannels, Vec2, WritableImage};
use noisefield::Texture;

use crate::error::Result;
use crate::staging::{Staging, check_not_folder};

/// Where a texture of the shader at `path` goes. It is named after that file, so that shaders can
/// share a folder.
pub fn texture_path(path: &Path, number: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("_texture{number}.exr"));
    path.with_file_name(name)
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
    for (number, texture) in textures.iter().enumerate() {
        let [width, height] = texture.image.size();
        let texels = texture.image.channels().next().expect("a texture has one channel");
        let texel = |Vec2(x, row): Vec2<usize>| {
            (texels[if is_flipped { height - 1 - row } else { row } * width + x],)
        };
        let channel = SpecificChannels::build().with_channel("Y").with_pixel_fn(texel);
        let file = Image::from_encoded_channels((width, height), Encoding::SMALL_LOSSLESS, channel);
        staging.add(&texture_path(path, number), |out| {
            Ok(file.write().non_parallel().to_buffered(out).map_err(std::io::Error::other)?)
        })?;
    }
    staging.commit()
}
