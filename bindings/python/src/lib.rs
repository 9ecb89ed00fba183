//! `noisefield._core`, the native half of the Python package. It takes plain numbers and flat
//! buffers; shapes, dtypes and all that users read are in `python/noisefield/`.

mod buffers;
mod call;
mod compiled;
mod error;
mod evaluate;
mod grid;
mod pixels;
mod prepare;

#[pyo3::pymodule]
mod _core {
    use std::ffi::OsString;

    use pyo3::exceptions::PyValueError;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::call::Callable;
    #[pymodule_export]
    use crate::compiled::Compiled;
    use crate::error::exception;
    #[pymodule_export]
    use crate::pixels::Pixels;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The name and summary of each built-in recipe.
    #[pyfunction]
    fn presets() -> Vec<(&'static str, &'static str)> {
        noisefield::presets().iter().map(|preset| (preset.name, preset.summary)).collect()
    }

    /// The text of a built-in recipe.
    #[pyfunction]
    fn preset(name: &str) -> PyResult<&'static str> {
        Ok(noisefield::preset(name).map_err(|error| exception(&error, ""))?.recipe)
    }

    /// A square PNG of 8-bit red, green and blue, top row first.
    #[pyfunction]
    fn png(side: u32, pixels: &[u8]) -> PyResult<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = ::png::Encoder::new(&mut file, side, side);
        encoder.set_color(::png::ColorType::Rgb);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(pixels))
            .map_err(|error| PyValueError::new_err(error.to_string()))?;
        Ok(file)
    }

    /// Runs the `noisefield` command, and gives its exit status.
    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| noisefield::with_default_float_mode(|| noisefield_cli::run(arguments)))
    }
}
