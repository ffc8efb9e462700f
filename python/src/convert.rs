//! Arguments and results that mean the same in every area.

use std::fmt::Display;
use std::str::FromStr;

use gridwise_formats::Image;
use gridwise_grid::Point3;
use numpy::{Element, IntoPyArray, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::error::{Error, Result};

/// A NumPy array that is handed to Python.
pub(crate) type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// An array of this shape that takes over `values`, which are in row order.
pub(crate) fn array<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    values: Vec<T>,
) -> Result<Array<'py, T>> {
    Ok(values.into_pyarray(py).reshape(shape)?)
}

/// An opaque image as `[row, column, red green blue]`.
pub(crate) fn rgb_array<'py>(py: Python<'py>, image: &Image) -> Result<Array<'py, u8>> {
    let shape = [image.size().height() as usize, image.size().width() as usize, 3];
    array(py, &shape, image.values().iter().flat_map(|pixel| &pixel.0[..3]).copied().collect())
}

/// An argument that is written as on the command line, such as the wrap `"xy"`.
pub(crate) struct Word<T>(pub(crate) T);

impl<'py, T: FromStr<Err: Display>> FromPyObject<'_, 'py> for Word<T> {
    type Error = Error;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> Result<Self> {
        let text = object.cast::<PyString>().map_err(PyErr::from)?;
        text.to_cow()?.parse().map(Self).map_err(Error::input)
    }
}

/// A cell as an argument: any sequence `(x, y)` or `(x, y, z)` of integers.
#[derive(Clone, Copy)]
pub(crate) struct At(pub(crate) Point3);

impl<'py> FromPyObject<'_, 'py> for At {
    type Error = Error;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> Result<Self> {
        let refusal = || format!("a cell is (x, y) or (x, y, z) in integers, not {:?}", &*object);
        let numbers: Vec<i64> = object.extract().map_err(|_| Error::wrong_type(refusal()))?;
        let narrow = |number: i64| {
            i32::try_from(number).map_err(|_| Error::input(format!("{number} is off every map")))
        };
        match numbers[..] {
            [x, y] => Ok(Self(Point3::new(narrow(x)?, narrow(y)?, 0))),
            [x, y, z] => Ok(Self(Point3::new(narrow(x)?, narrow(y)?, narrow(z)?))),
            _ => Err(Error::input(refusal())),
        }
    }
}

/// A cell as a result: `(x, y)`, or `(x, y, z)` on a map with layers.
pub(crate) fn point_tuple(py: Python, point: Point3, layered: bool) -> PyResult<Bound<PyTuple>> {
    PyTuple::new(py, &[point.x, point.y, point.z][..2 + usize::from(layered)])
}
