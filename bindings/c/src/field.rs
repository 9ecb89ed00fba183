//! Making and freeing fields.

use std::ffi::{CString, c_char};
use std::sync::OnceLock;

use noisefield::{Error, Field};

use crate::pointers::{array, place, read, text};
use crate::status::{Failure, Result, c_string, noisefield_status, report};

/// A compiled recipe, with its seed and params. It never changes, so threads share it freely.
pub struct noisefield_field {
    pub(crate) field: Field,
    /// Made when first asked for, so that a new seed stays cheap.
    texts: OnceLock<Texts>,
}

/// The text that a field lends to C.
pub(crate) struct Texts {
    pub params: Vec<CString>,
    pub stages: Vec<CString>,
    pub warnings: Vec<CString>,
}

impl noisefield_field {
    pub(crate) fn texts(&self) -> &Texts {
        self.texts.get_or_init(|| Texts {
            params: self.field.params().iter().map(|param| c_string(&param.name)).collect(),
            stages: self.field.stages().iter().map(|stage| c_string(&stage.name)).collect(),
            warnings: self.field.warnings().iter().map(|each| c_string(each.message())).collect(),
        })
    }
}

/// Hands C the field that `make` gives, or null.
pub(crate) unsafe fn create(
    out: *mut *mut noisefield_field,
    make: impl FnOnce() -> Result<Field>,
) -> noisefield_status {
    report(|| {
        // SAFETY: the header's contract.
        let out = unsafe { place("out", out) }?.write(std::ptr::null_mut());
        *out = Box::into_raw(Box::new(noisefield_field { field: make()?, texts: OnceLock::new() }));
        Ok(())
    })
}

/// Hands C what `change` makes of `field`, given the `argument`.
unsafe fn create_from<T>(
    field: *const noisefield_field,
    out: *mut *mut noisefield_field,
    argument: impl FnOnce() -> Result<T>,
    change: impl FnOnce(&Field, T) -> std::result::Result<Field, Error>,
) -> noisefield_status {
    // SAFETY: the header's contract.
    unsafe {
        create(out, || {
            let field = &read("field", field)?.field;
            change(field, argument()?).map_err(|error| Failure::within(&error, field.recipe()))
        })
    }
}

/// Compiles a recipe, with seed 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn noisefield_parse(
    recipe: *const c_char,
    out: *mut *mut noisefield_field,
) -> noisefield_status {
    // SAFETY: the header's contract.
    unsafe {
        create(out, || {
            let recipe = text("recipe", recipe)?;
            Field::parse(recipe).map_err(|error| Failure::within(&error, recipe))
        })
    }
}

/// Compiles a built-in recipe, such as "terrain", with seed 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn noisefield_preset(
    name: *const c_char,
    out: *mut *mut noisefield_field,
) -> noisefield_status {
    // SAFETY: the header's contract.
    unsafe { create(out, || Ok(Field::parse(noisefield::preset(text("name", name)?)?.recipe)?)) }
}

/// The same field with another seed. Compiles nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn noisefield_with_seed(
    field: *const noisefield_field,
    seed: u32,
    out: *mut *mut noisefield_field,
) -> noisefield_status {
    // SAFETY: the header's contract.
    unsafe { create(out, || Ok(read("field", field)?.field.with_seed(seed))) }
}

/// The seed that stands for any of 64 bits. Cast an unsigned one. Those that fit 32 bits only wrap.
#[unsafe(no_mangle)]
pub extern "C" fn noisefield_fold_seed(seed: i64) -> u32 {
    noisefield::fold_seed(seed)
}

/// The same field with a param set. Compiles nothing, unless the param shapes the code.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn noisefield_with_param(
    field: *const noisefield_field,
    name: *const c_char,
    value: f64,
    out: *mut *mut noisefield_field,
) -> noisefield_status {
    let change = |field: &Field, name| field.with_param(name, value);
    // SAFETY: the header's contract.
    unsafe { create_from(field, out, || text("name", name), change) }
}

/// The same for all `count` components of a vector, or of a colour from 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn noisefield_with_vector(
    field: *const noisefield_field,
    name: *const c_char,
    values: *const f64,
    count: usize,
    out: *mut *mut noisefield_field,
) -> noisefield_status {
    let change = |field: &Field, (name, values)| field.with_vector(name, values);
    // SAFETY: the header's contract.
    unsafe {
        create_from(
            field,
            out,
            || Ok((text("name", name)?, array("values", values, count)?)),
            change,
        )
    }
}

/// The field whose channels are those of `count` named stages, evaluated in one pass that shares
/// their work. The stages are as the recipe has them, so this comes before tiling and deriving.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn noisefield_outputs(
    field: *const noisefield_field,
    stages: *const *const c_char,
    count: usize,
    out: *mut *mut noisefield_field,
) -> noisefield_status {
    // SAFETY: the header's contract.
    unsafe {
        let names = || -> Result<Vec<_>> {
            array("stages", stages, count)?.iter().map(|&name| text("stages[i]", name)).collect()
        };
        create_from(field, out, names, Field::outputs)
    }
}

/// The field inside `tile`, repeating after these sizes. 0 is for never.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn noisefield_tiled(
    field: *const noisefield_field,
    x: f64,
    y: f64,
    z: f64,
    t: f64,
    out: *mut *mut noisefield_field,
) -> noisefield_status {
    // SAFETY: the header's contract.
    unsafe { create_from(field, out, || Ok([x, y, z, t]), Field::tiled) }
}

/// The field of an expression in which `output` is this one, such as "normal(output)".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn noisefield_derive(
    field: *const noisefield_field,
    expression: *const c_char,
    out: *mut *mut noisefield_field,
) -> noisefield_status {
    // SAFETY: the header's contract.
    unsafe { create_from(field, out, || text("expression", expression), Field::derive) }
}

/// Frees a field, and does nothing with null. Fields that were made from it live on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn noisefield_free(field: *mut noisefield_field) {
    if !field.is_null() {
        // SAFETY: by the header's contract it came from `create`, and is not used again.
        drop(unsafe { Box::from_raw(field) });
    }
}
