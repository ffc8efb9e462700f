//! Cells on their way in and out: as coordinates on a map, and as ids on a graph.

use gridwise_api::path::cell_named;
use gridwise_grid::{Cell, Point, Point3, Size3};
use numpy::{PyArray1, PyArray2, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use serde::{Deserialize, Serialize};

use crate::convert::{Array, At, array};
use crate::error::{Error, Result};
use crate::grid::{Map, shape_of};

/// A `gridwise.path._source.Cells`.
pub(super) type Cells<'a, 'py> = &'a Bound<'py, PyAny>;
pub(super) type Places<'py> = Array<'py, i64>;

/// How cells are laid out.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Frame {
    /// A size, and users' coordinates of the top left cell.
    Map(Size3, Point),
    /// A number of nodes.
    Graph(usize),
}

/// The coordinates of the cell of `map` that a mark names.
#[pyfunction]
pub(super) fn named_cell(map: &Map, name: &str) -> Result<(i32, i32, i32)> {
    let Point3 { x, y, z } = map.0.point(cell_named(&map.0, name)?);
    Ok((x, y, z))
}

impl Frame {
    /// The shape of an array with an item for each cell.
    pub(super) fn shape(self) -> Vec<usize> {
        match self {
            Self::Map(size, _) => shape_of(size),
            Self::Graph(count) => vec![count],
        }
    }

    pub(super) fn cells(self, places: &Bound<PyAny>) -> Result<Vec<Cell>> {
        if places.is_instance_of::<PyTuple>() {
            return Ok(vec![self.cell(places.extract::<At>()?.0)?]);
        }
        if let Ok(mask) = places.cast::<PyArrayDyn<bool>>() {
            let mask = mask.readonly();
            let mask = mask.as_slice().map_err(PyErr::from)?;
            return Ok((0..mask.len()).filter(|&index| mask[index]).map(Cell::new).collect());
        }
        if let Ok(ids) = places.cast::<PyArray1<i64>>() {
            return Ok(ids
                .readonly()
                .as_array()
                .iter()
                .map(|&id| Cell::new(id as usize))
                .collect());
        }
        let points = places.cast::<PyArray2<i64>>().map_err(PyErr::from)?.readonly();
        let cell = |row: numpy::ndarray::ArrayView1<i64>| {
            let [x, y, z] = [0, 1, 2].map(|axis| row.get(axis).map_or(0, |&at| at as i32));
            self.cell(Point3::new(x, y, z))
        };
        points.as_array().rows().into_iter().map(cell).collect()
    }

    /// Like [`Self::cells`], where there must be just one.
    pub(super) fn one(self, place: &Bound<PyAny>) -> Result<Cell> {
        match self.cells(place)?[..] {
            [only] => Ok(only),
            ref cells => Err(Error::input(format!("give one cell, not {}", cells.len()))),
        }
    }

    pub(super) fn list<'py>(self, py: Python<'py>, cells: &[Cell]) -> Result<Places<'py>> {
        self.places(py, vec![cells.len()], cells.iter().copied())
    }

    /// `cells` as an array of `shape`, with one more axis for any coordinates.
    pub(super) fn places<'py>(
        self,
        py: Python<'py>,
        mut shape: Vec<usize>,
        cells: impl Iterator<Item = Cell>,
    ) -> Result<Places<'py>> {
        let Self::Map(size, origin) = self else {
            return array(py, &shape, cells.map(|cell| cell.index() as i64).collect());
        };
        let axes = 2 + usize::from(size.depth() > 1);
        shape.push(axes);
        let mut numbers = Vec::with_capacity(shape.iter().product());
        for Point3 { x, y, z } in cells.map(|cell| size.point(cell)) {
            numbers.extend_from_slice(&[x + origin.x, y + origin.y, z].map(i64::from)[..axes]);
        }
        array(py, &shape, numbers)
    }

    fn cell(self, point: Point3) -> Result<Cell> {
        let Self::Map(size, origin) = self else {
            return Err(Error::input("a graph has no coordinates"));
        };
        size.cell((point.flat() - origin).in_layer(point.z)).ok_or_else(|| {
            let name = if point.z == 0 { point.flat().to_string() } else { point.to_string() };
            Error::input(format!("the cell {name} is off the {size} map, which starts at {origin}"))
        })
    }
}
