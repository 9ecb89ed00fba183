//! What a field, and the library, say about themselves.

use std::ffi::{CString, c_char};
use std::sync::LazyLock;

use crate::field::noisefield_field;
use crate::pointers::{place, read};
use crate::status::{Failure, Result, c_string, noisefield_status, report};

/// What there is to know of a field.
#[repr(C)]
pub struct noisefield_info {
    /// How many floats a sample has.
    pub channels: usize,
    /// How many params the recipe has.
    pub params: usize,
    /// How many stages it has. Its own output is the last.
    pub stages: usize,
    /// How many warnings compiling it gave.
    pub warnings: usize,
    /// The seed.
    pub seed: u32,
    /// Whether the channels are an sRGB colour, and not data.
    pub is_color: bool,
}

/// A number that a recipe lets its caller set. A vector or a colour has one for each component.
#[repr(C)]
pub struct noisefield_param {
    /// Its name: "scale", or for a component "town.x" or "tint.r".
    pub name: *const c_char,
    /// Its value in this field.
    pub value: f64,
    /// Its value in the recipe.
    pub default_value: f64,
    /// The least value that it takes, or minus infinity.
    pub low: f64,
    /// The greatest, or infinity.
    pub high: f64,
    /// Whether changing it compiles the recipe again, as when it sets `octaves`.
    pub shapes_code: bool,
}

/// A named line of a recipe.
#[repr(C)]
pub struct noisefield_stage {
    /// Its name.
    pub name: *const c_char,
    /// 1 for a number, 2 to 4 for a vector.
    pub channels: usize,
    /// Whether it is an sRGB colour.
    pub is_color: bool,
}

fn text_at(texts: &[CString], index: usize, noun: &str) -> Result<*const c_char> {
    texts.get(index).map(|text| text.as_ptr()).ok_or_else(|| {
        Failure::argument(format!("there is no {noun} {index}: the field has {}", texts.len()))
    })
}

/// Writes what `ask` says of `field` to `out`.
pub(crate) unsafe fn answer<T>(
    field: *const noisefield_field,
    out: *mut T,
    ask: impl FnOnce(&noisefield_field) -> Result<T>,
) -> noisefield_status {
    report(|| {
        // SAFETY: the header's contract.
        let answer = ask(unsafe { read("field", field) }?)?;
        // SAFETY: the header's contract.
        unsafe { place("out", out) }?.write(answer);
        Ok(())
    })
}

/// Describes a field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn noisefield_get_info(
    field: *const noisefield_field,
    out: *mut noisefield_info,
) -> noisefield_status {
    let ask = |noisefield_field { field, .. }: &_| {
        Ok(noisefield_info {
            channels: field.channels(),
            params: field.params().len(),
            stages: field.stages().len(),
            warnings: field.warnings().len(),
            seed: field.seed(),
            is_color: field.is_color(),
        })
    };
    // SAFETY: the header's contract.
    unsafe { answer(field, out, ask) }
}

/// Describes a param. Its name lasts as long as the field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn noisefield_get_param(
    field: *const noisefield_field,
    index: usize,
    out: *mut noisefield_param,
) -> noisefield_status {
    let ask = |handle: &noisefield_field| {
        let name = text_at(&handle.texts().params, index, "param")?;
        let param = &handle.field.params()[index];
        let range = param.range.clone().unwrap_or(f64::NEG_INFINITY..=f64::INFINITY);
        Ok(noisefield_param {
            name,
            value: param.value,
            default_value: param.default,
            low: *range.start(),
            high: *range.end(),
            shapes_code: param.shapes_code,
        })
    };
    // SAFETY: the header's contract.
    unsafe { answer(field, out, ask) }
}

/// Describes a stage. Its name lasts as long as the field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn noisefield_get_stage(
    field: *const noisefield_field,
    index: usize,
    out: *mut noisefield_stage,
) -> noisefield_status {
    let ask = |handle: &noisefield_field| {
        let name = text_at(&handle.texts().stages, index, "stage")?;
        let stage = &handle.field.stages()[index];
        Ok(noisefield_stage { name, channels: stage.channels, is_color: stage.is_color })
    };
    // SAFETY: the header's contract.
    unsafe { answer(field, out, ask) }
}

/// Gives a warning: what compiled, but perhaps not as it was meant. It lasts as long as the field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn noisefield_get_warning(
    field: *const noisefield_field,
    index: usize,
    out: *mut *const c_char,
) -> noisefield_status {
    // SAFETY: the header's contract.
    unsafe { answer(field, out, |handle| text_at(&handle.texts().warnings, index, "warning")) }
}

/// The name of a built-in recipe, or null past the last.
#[unsafe(no_mangle)]
pub extern "C" fn noisefield_preset_name(index: usize) -> *const c_char {
    static NAMES: LazyLock<Vec<CString>> =
        LazyLock::new(|| noisefield::presets().iter().map(|each| c_string(each.name)).collect());
    NAMES.get(index).map_or(std::ptr::null(), |name| name.as_ptr())
}

/// The library's version, such as "1.2.3".
#[unsafe(no_mangle)]
pub extern "C" fn noisefield_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
