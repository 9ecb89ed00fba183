//! Calling a field. A call on plain numbers runs no Python code, and reads its own arguments:
//! either would take longer than the noise does.

use noisefield::with_default_float_mode;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyFloat, PyInt, PyString, PyTuple, PyType};

use crate::compiled::Compiled;
use crate::prepare::prepare;

/// The base class of `noisefield.Field`.
#[pyclass(subclass, frozen, module = "noisefield._core")]
pub(crate) struct Callable {
    #[pyo3(get, name = "_compiled")]
    compiled: Py<Compiled>,
}

#[pymethods]
impl Callable {
    #[new]
    fn new(compiled: Py<Compiled>) -> Self {
        Self { compiled }
    }

    #[pyo3(signature = (*args, **kwargs))]
    fn __call__<'py>(
        slf: &Bound<'py, Self>,
        args: &Bound<'py, PyTuple>,
        kwargs: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, compiled) = (slf.py(), slf.get().compiled.get());
        let Some(point) = plain_point(args, kwargs) else {
            return slf.call_method(pyo3::intern!(py, "_call"), args, kwargs);
        };
        let field = &compiled.field;
        prepare(py, field, None)?;
        if field.channels() == 1 {
            let value = with_default_float_mode(|| field.sample(point).into());
            return Ok(PyFloat::new(py, value).into_any());
        }
        let mut channels = vec![0.0; field.channels()];
        // Widening a subnormal number depends on the mode too.
        with_default_float_mode(|| {
            compiled.check(field.sample_into(point, &mut channels))?;
            Ok(PyTuple::new(py, channels)?.into_any())
        })
    }
}

/// x, y, z and t, if the arguments are numbers for those and nothing else.
#[inline]
fn plain_point(args: &Bound<'_, PyTuple>, kwargs: Option<&Bound<'_, PyDict>>) -> Option<[f64; 4]> {
    let (mut point, mut positional) = ([0.0; 4], 0);
    for argument in args.iter_borrowed() {
        *point.get_mut(positional)? = plain_number(&argument)?;
        positional += 1;
    }
    let Some(kwargs) = kwargs else { return Some(point) };
    for (name, argument) in kwargs {
        let name = name.cast::<PyString>().ok()?.to_str().ok()?;
        let input = (positional..4).find(|&input| ["x", "y", "z", "t"][input] == name)?;
        point[input] = plain_number(&argument)?;
    }
    Some(point)
}

#[inline]
fn plain_number(argument: &Bound<'_, PyAny>) -> Option<f64> {
    match argument.cast_exact::<PyFloat>() {
        Ok(float) => Some(float.value()),
        Err(_) => other_number(argument),
    }
}

/// An `int`, or a real number of NumPy's.
fn other_number(argument: &Bound<'_, PyAny>) -> Option<f64> {
    static FLOATING: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    static INTEGER: PyOnceLock<Py<PyType>> = PyOnceLock::new();

    let is_numpy = |class: &PyOnceLock<Py<PyType>>, name| {
        argument.get_type().is_subclass(class.import(argument.py(), "numpy", name).ok()?).ok()
    };
    let is_real = argument.is_instance_of::<PyInt>()
        || is_numpy(&FLOATING, "floating")?
        || is_numpy(&INTEGER, "integer")?;
    is_real.then(|| argument.extract().ok())?
}
