//! A `noisefield::Image`.

use noisefield::Image;
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::error::exception;

#[pyclass(frozen, module = "noisefield._core")]
pub(crate) struct Pixels(pub Image);

#[pymethods]
impl Pixels {
    #[new]
    fn new(
        py: Python<'_>,
        values: PyBuffer<f32>,
        shape: [usize; 3],
        is_color: bool,
    ) -> PyResult<Self> {
        let [height, width, channels] = shape;
        let values = values.to_vec(py)?;
        let image =
            Image::new([width, height], channels, values).map_err(|error| exception(&error, ""))?;
        Ok(Self(image.color(is_color)))
    }

    #[staticmethod]
    fn check_size(width: usize, height: usize) -> PyResult<()> {
        Image::check_size([width, height]).map_err(|error| exception(&error, ""))
    }

    #[getter]
    fn shape(&self) -> (usize, usize, usize) {
        (self.0.size()[1], self.0.size()[0], self.0.channels().len())
    }

    #[getter]
    fn is_color(&self) -> bool {
        self.0.is_color()
    }

    fn planes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let (height, width, channels) = self.shape();
        PyBytes::new_with(py, 4 * height * width * channels, |bytes| {
            for (bytes, value) in
                bytes.as_chunks_mut().0.iter_mut().zip(self.0.channels().flatten())
            {
                *bytes = value.to_le_bytes();
            }
            Ok(())
        })
    }
}
