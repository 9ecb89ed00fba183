//! Computing a field's rasters where Ctrl-C can stop that.

use noisefield::{Field, with_default_float_mode};
use pyo3::prelude::*;

use crate::error::exception;

/// The work takes the GIL for each report. So whatever may wait for a raster calls this first, or
/// lets go of the GIL itself.
#[inline]
pub(crate) fn prepare(py: Python<'_>, field: &Field, progress: Option<&Py<PyAny>>) -> PyResult<()> {
    if field.is_prepared() {
        return Ok(());
    }
    let mut heard = Ok(());
    let report = |done: f32| {
        heard = Python::attach(|py| {
            py.check_signals()?;
            progress.iter().try_for_each(|progress| progress.call1(py, (done,)).map(drop))
        });
        heard.is_ok()
    };
    let outcome = py.detach(|| with_default_float_mode(|| field.prepare(report)));
    heard?;
    outcome.map_err(|error| exception(&error, field.recipe()))
}
