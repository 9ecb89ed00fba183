//! A recipe's images, and the rasters that it computes.

use std::ffi::{c_char, c_void};
use std::io;

use noisefield::{Field, Image};

use crate::field::{create, noisefield_field};
use crate::pointers::{array, read, text};
use crate::status::{Failure, Result, noisefield_status, report};

/// The pixels of a recipe's `image`.
#[repr(C)]
pub struct noisefield_image {
    /// What the recipe calls it.
    pub name: *const c_char,
    /// As [y][x][channel]. The first row is at v = 0.
    pub values: *const f32,
    /// The pixels in a row.
    pub width: usize,
    /// The rows.
    pub height: usize,
    /// From 1 to 4.
    pub channels: usize,
    /// Whether three or four channels are an sRGB colour, and not data.
    pub is_color: bool,
}

unsafe fn copied<'a>(image: &noisefield_image) -> Result<(&'a str, Image)> {
    let size = [image.width, image.height];
    Image::check_size(size)?;
    let count = (size[0] * size[1]).saturating_mul(image.channels.min(4));
    // SAFETY: the header's contract.
    let (name, values) = unsafe {
        (text("images[i].name", image.name)?, array("images[i].values", image.values, count)?)
    };
    Ok((name, Image::new(size, image.channels, values.iter().copied())?.color(image.is_color)))
}

/// Compiles a recipe with its `count` images, whose pixels it copies, and with seed 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn noisefield_parse_with_images(
    recipe: *const c_char,
    images: *const noisefield_image,
    count: usize,
    out: *mut *mut noisefield_field,
) -> noisefield_status {
    // SAFETY: the header's contract.
    unsafe {
        create(out, || {
            let recipe = text("recipe", recipe)?;
            let given = array("images", images, count)?.iter().map(|image| copied(image));
            let given = given.collect::<Result<Vec<_>>>()?;
            let supply = |name: &str, _: &str| match given.iter().find(|(other, _)| *other == name)
            {
                Some((_, image)) => Ok(image.clone()),
                None => Err(io::Error::other("none of `images` has that name")),
            };
            Field::parse_with(recipe, supply).map_err(|error| Failure::within(&error, recipe))
        })
    }
}

/// Computes the rasters of `erode`, `blur` and their like now. Otherwise the first sample does.
/// `progress` may be null. It hears the share that is done, on this thread, and returns false to stop,
/// which gives NOISEFIELD_ERROR_CANCELLED. It must not sample the field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn noisefield_prepare(
    field: *const noisefield_field,
    progress: Option<unsafe extern "C" fn(done: f32, context: *mut c_void) -> bool>,
    context: *mut c_void,
) -> noisefield_status {
    report(|| {
        // SAFETY: the header's contract.
        let field = &unsafe { read("field", field) }?.field;
        // SAFETY: by that contract, `progress` takes these arguments.
        let goes_on = |done| progress.is_none_or(|progress| unsafe { progress(done, context) });
        field.prepare(goes_on).map_err(|error| Failure::within(&error, field.recipe()))
    })
}
