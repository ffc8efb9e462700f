//! Observations, actions and reports as NumPy's arrays.

use gridwise_envs::{Actions, Buffer, Column, Group, Layer, Report, Samples, Values};
use numpy::{
    Element, PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn, PyReadwriteArrayDyn,
};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::convert::array;
use crate::error::{Error, Result};

type Object<'py> = Bound<'py, PyAny>;

/// An array of the caller's, for observations.
pub(super) enum Out<'py> {
    Floats(PyReadwriteArrayDyn<'py, f32>),
    Bytes(PyReadwriteArrayDyn<'py, u8>),
}

// By hand, because the derived one makes an exception of each variant that it tries.
impl<'py> FromPyObject<'_, 'py> for Out<'py> {
    type Error = Error;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> Result<Self> {
        if let Ok(floats) = object.cast::<PyArrayDyn<f32>>() {
            return floats.try_readwrite().map(Self::Floats).map_err(Error::input);
        }
        let bytes = object.cast::<PyArrayDyn<u8>>().map_err(PyErr::from)?;
        bytes.try_readwrite().map(Self::Bytes).map_err(Error::input)
    }
}

impl Out<'_> {
    pub(super) fn buffer(&mut self) -> Result<Buffer<'_>> {
        match self {
            Self::Floats(values) => values.as_slice_mut().map(Buffer::Floats),
            Self::Bytes(values) => values.as_slice_mut().map(Buffer::Bytes),
        }
        .map_err(Error::input)
    }
}

/// Actions as an argument: one `int`, or an array in row order of int64 or float32.
pub(super) enum Given<'py> {
    One([i64; 1]),
    Choices(PyReadonlyArrayDyn<'py, i64>),
    Scores(PyReadonlyArrayDyn<'py, f32>),
}

impl<'py> FromPyObject<'_, 'py> for Given<'py> {
    type Error = Error;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> Result<Self> {
        if let Ok(numbers) = object.cast::<PyArrayDyn<i64>>() {
            return numbers.try_readonly().map(Self::Choices).map_err(Error::input);
        }
        match object.cast::<PyArrayDyn<f32>>() {
            Ok(scores) => scores.try_readonly().map(Self::Scores).map_err(Error::input),
            Err(_) => Ok(Self::One([object.extract().map_err(Error::input)?])),
        }
    }
}

impl Given<'_> {
    pub(super) fn actions(&self) -> Result<Actions<'_>> {
        match self {
            Self::One(number) => Ok(Actions::Choices(&number[..])),
            Self::Choices(numbers) => numbers.as_slice().map(Actions::Choices),
            Self::Scores(scores) => scores.as_slice().map(Actions::Scores),
        }
        .map_err(Error::input)
    }
}

/// A channel's name and bounds, and its scale and zero as bytes.
pub(super) type LayerRow = (String, f32, f32, f32, u8);

pub(super) fn layer_rows(layers: &[Layer]) -> Vec<LayerRow> {
    layers.iter().map(|it| (it.name.clone(), it.least, it.most, it.scale, it.zero)).collect()
}

pub(super) fn samples<'py>(
    py: Python<'py>,
    shape: &[usize],
    values: Samples,
) -> Result<Object<'py>> {
    Ok(match values {
        Samples::Floats(values) => array(py, shape, values)?.into_any(),
        Samples::Bytes(values) => array(py, shape, values)?.into_any(),
    })
}

/// The boards and the ships.
pub(super) fn group_arrays(py: Python<'_>, group: Group) -> Result<(Object<'_>, Object<'_>)> {
    let ships = array(py, &[group.ships.len(), 3], group.ships.into_flattened())?;
    Ok((samples(py, &group.shape, group.values)?, ships.into_any()))
}

/// Turns reports into Gymnasium's infos.
pub(super) struct Infos {
    /// Each column's name, and that of the flags which Gymnasium's vectors keep beside it.
    keys: Vec<(Py<PyString>, Py<PyString>)>,
    choices: Vec<u16>,
    rows: usize,
}

impl Infos {
    pub(super) fn new(py: Python, report: &Report, choices: &[u16], rows: usize) -> Self {
        let key = |name: &str| PyString::intern(py, name).unbind();
        let keys = report.columns.iter().map(|it| (key(it.name), key(&format!("_{}", it.name))));
        Self { keys: keys.collect(), choices: choices.into(), rows }
    }

    /// The info of one row, whose numbers are Python's.
    pub(super) fn row<'py>(
        &self,
        py: Python<'py>,
        report: &Report,
        row: usize,
    ) -> Result<Bound<'py, PyDict>> {
        let info = PyDict::new(py);
        for (Column { values, .. }, (key, _)) in report.columns.iter().zip(&self.keys) {
            match values {
                Values::Whole(values) => info.set_item(key, values[row]),
                Values::Real(values) => info.set_item(key, values[row]),
                Values::List(values) => {
                    info.set_item(key, PyArray1::from_slice(py, self.part(values, row)))
                }
                Values::Reals(values) => {
                    info.set_item(key, PyArray1::from_slice(py, self.part(values, row)))
                }
                Values::Mask(flags) => info.set_item(key, self.mask(py, self.part(flags, row))?),
            }?;
        }
        Ok(info)
    }

    /// The info of a vector.
    pub(super) fn all<'py>(&self, py: Python<'py>, report: &Report) -> Result<Bound<'py, PyDict>> {
        let (info, present) = (PyDict::new(py), vec![true; self.rows]);
        for (Column { values, .. }, (key, flags_key)) in report.columns.iter().zip(&self.keys) {
            let column = match values {
                Values::Whole(values) => PyArray1::from_slice(py, values).into_any(),
                Values::Real(values) => PyArray1::from_slice(py, values).into_any(),
                Values::List(values) => self.table(py, values)?,
                Values::Reals(values) => self.table(py, values)?,
                Values::Mask(flags) if self.choices.len() == 1 => self.table(py, &bytes(flags))?,
                Values::Mask(flags) => {
                    let masks = (0..self.rows)
                        .map(|row| Ok(self.mask(py, self.part(flags, row))?.unbind()));
                    PyArray1::from_slice(py, &masks.collect::<Result<Vec<_>>>()?).into_any()
                }
            };
            info.set_item(key, column)?;
            info.set_item(flags_key, PyArray1::from_slice(py, &present))?;
        }
        Ok(info)
    }

    /// What `sample(mask=)` takes: an array for one choice, or a tuple of them for several.
    fn mask<'py>(&self, py: Python<'py>, mut flags: &[bool]) -> Result<Object<'py>> {
        let fresh = |flags| PyArray1::from_slice(py, &bytes(flags)).into_any();
        if self.choices.len() == 1 {
            return Ok(fresh(flags));
        }
        // A board has thousands of entries, and a handful of different masks.
        let mut made: Vec<(&[bool], Object)> = Vec::new();
        let entries = self.choices.iter().map(|&count| {
            let own = flags.split_off(..count.into()).unwrap_or_default();
            let index = made.iter().position(|(known, _)| *known == own).unwrap_or(made.len());
            if index == made.len() {
                made.push((own, fresh(own)));
            }
            made[index].1.clone()
        });
        Ok(PyTuple::new(py, entries)?.into_any())
    }

    fn part<'a, T>(&self, values: &'a [T], row: usize) -> &'a [T] {
        let length = values.len() / self.rows;
        &values[row * length..][..length]
    }

    fn table<'py, T: Element>(&self, py: Python<'py>, values: &[T]) -> Result<Object<'py>> {
        let shape = [self.rows, values.len() / self.rows];
        Ok(PyArray1::from_slice(py, values).reshape(shape)?.into_any())
    }
}

fn bytes(flags: &[bool]) -> Vec<i8> {
    flags.iter().map(|&flag| flag.into()).collect()
}
