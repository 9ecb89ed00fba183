//! Points that keep their distance.

use std::ffi::c_char;
use std::ptr;

use crate::field::noisefield_field;
use crate::pointers::{array, place, read, text};
use crate::status::{Result, noisefield_status, report};

/// What `noisefield_scatter` is asked for.
#[repr(C)]
pub struct noisefield_scatter_options {
    /// The least distance between two points.
    pub spacing: f64,
    /// The region's least x and y.
    pub low: [f64; 2],
    /// Its far edges, which are left out.
    pub high: [f64; 2],
    /// The stage that gives the share of points to keep, or null to keep all.
    pub density: *const c_char,
    /// The stages whose values each point gets.
    pub stages: *const *const c_char,
    /// How many those are.
    pub stage_count: usize,
}

/// Scattered points. Free them with `noisefield_free_points`.
#[repr(C)]
pub struct noisefield_points {
    /// As `[point][column]`: x, y, a random number from 0 up to 1, then the stages' channels.
    pub values: *mut f64,
    /// How many points there are.
    pub count: usize,
    /// How many numbers each has.
    pub columns: usize,
}

const NO_POINTS: noisefield_points =
    noisefield_points { values: ptr::null_mut(), count: 0, columns: 0 };

/// Places points in the plane z = 0, no two closer than a spacing. Regions that are made apart give
/// exactly the points of the whole. After a failure, `out` holds no points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn noisefield_scatter(
    field: *const noisefield_field,
    options: *const noisefield_scatter_options,
    out: *mut noisefield_points,
) -> noisefield_status {
    // SAFETY: the header's contract.
    report(|| unsafe {
        let out = place("out", out)?.write(NO_POINTS);
        let (field, how) = (&read("field", field)?.field, read("options", options)?);
        let density = (!how.density.is_null()).then(|| text("density", how.density)).transpose()?;
        let stages = array("stages", how.stages, how.stage_count)?.iter();
        let stages = stages.map(|&name| text("stages[i]", name)).collect::<Result<Vec<_>>>()?;
        let scatter = field.scatter(how.spacing, density, &stages)?;
        let values = scatter.points([0, 1].map(|axis| how.low[axis]..how.high[axis]))?;
        (out.count, out.columns) = (values.len() / scatter.columns(), scatter.columns());
        out.values = Box::into_raw(values.into_boxed_slice()).cast();
        Ok(())
    })
}

/// Frees what `noisefield_scatter` wrote to `points`, and leaves no points there. Does nothing with null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn noisefield_free_points(points: *mut noisefield_points) {
    // SAFETY: the header's contract.
    let Some(points) = (unsafe { points.as_mut() }) else { return };
    let noisefield_points { values, count, columns } = std::mem::replace(points, NO_POINTS);
    if !values.is_null() {
        // SAFETY: by the header's contract these are as `noisefield_scatter` wrote them.
        drop(unsafe { Box::from_raw(ptr::slice_from_raw_parts_mut(values, count * columns)) });
    }
}
