//! The native half of `gridwise.grid`: the map that every area takes and gives.

use std::path::PathBuf;
use std::sync::Arc;

use gridwise_api::grid::{self, Neighborhood, Reading, TerrainOptions};
use gridwise_formats::{
    self as formats, Entry, Format, Layout, MapFile, Rgba, TerrainRules, Value,
};
use gridwise_grid::{Point, Size, Size3};
use numpy::{PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::{Array, At, array, point_tuple};
use crate::error::{Error, Result};
use crate::keywords::Keywords;
use crate::picture::Picture;
use crate::{host, pickle};

pub(crate) fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<Neighbors>()?;
    module.add_class::<Map>()
}

/// A map, which never changes. `gridwise.grid.Map` wraps one.
#[pyclass(frozen, module = "gridwise._native.grid")]
pub(crate) struct Map(pub(crate) Arc<formats::Map>);

impl From<formats::Map> for Map {
    fn from(map: formats::Map) -> Self {
        Self(Arc::new(map))
    }
}

#[pymethods]
impl Map {
    #[staticmethod]
    fn load(py: Python, path: PathBuf, reading: Keywords<Reading>) -> Result<Self> {
        Ok(host::short(py, |context| reading.0.read(&path, context))?.into())
    }

    #[staticmethod]
    fn from_text(py: Python, text: String, reading: Keywords<Reading>) -> Result<Self> {
        let map = formats::Map::from_text(&text, &reading.0.read_options())?;
        Ok(host::short(py, |context| reading.0.apply(map, context))?.into())
    }

    #[staticmethod]
    fn from_numbers(numbers: PyReadonlyArrayDyn<f64>) -> Result<Self> {
        let (size, numbers) = (size_of(numbers.shape())?, numbers.as_array());
        // Adding zero makes -0 the same value as 0.
        let bits = numbers.iter().map(|number| (number + 0.0).to_bits());
        let entry = |&bits: &u64| Entry::new(Value::Number(f64::from_bits(bits)));
        Ok(formats::Map::from_values(size, bits, entry)?.into())
    }

    /// From characters, colours or names, which `indices` pick from `words`.
    #[staticmethod]
    fn from_words(indices: PyReadonlyArrayDyn<i64>, words: Vec<String>) -> Result<Self> {
        let entry = |&&index: &&i64| {
            let word = &words[index as usize];
            let value = word.parse().map(Value::Char).or_else(|_| word.parse().map(Value::Color));
            Entry::new(value.unwrap_or_else(|_| Value::Name(word.clone())))
        };
        Ok(formats::Map::from_values(size_of(indices.shape())?, indices.as_array(), entry)?.into())
    }

    /// From pixels as `0xrrggbbaa`.
    #[staticmethod]
    fn from_colors(colors: PyReadonlyArrayDyn<u32>) -> Result<Self> {
        let entry = |color: &&u32| Entry::new(Value::Color(Rgba(color.to_be_bytes())));
        Ok(formats::Map::from_values(size_of(colors.shape())?, colors.as_array(), entry)?.into())
    }

    #[staticmethod]
    fn unpack(bytes: &[u8]) -> Result<Self> {
        Ok(pickle::load::<formats::Map>(bytes)?.into())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let (maker, argument) = match self.plain_numbers() {
            Some(numbers) => ("from_numbers", array(py, &self.shape(), numbers)?.into_any()),
            None => ("unpack", pickle::save(&self.0)?.into_bound_py_any(py)?),
        };
        Ok((py.get_type::<Self>().getattr(maker)?, PyTuple::new(py, [argument])?))
    }

    /// The same cells, with tiles or a layout.
    fn read_as(&self, py: Python, reading: Keywords<Reading>) -> Result<Self> {
        if reading.0 == Reading::default() {
            return Ok(Self(self.0.clone()));
        }
        Ok(host::short(py, |context| reading.0.apply(self.copy(), context))?.into())
    }

    #[getter]
    fn shape(&self) -> Vec<usize> {
        shape_of(self.0.size())
    }

    #[getter]
    fn layout(&self) -> String {
        self.0.layout().to_string()
    }

    #[getter]
    fn origin(&self) -> (i32, i32) {
        (self.0.origin().x, self.0.origin().y)
    }

    fn legend<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.0.legend().iter().map(|entry| value(py, entry)).collect()
    }

    fn indices<'py>(&self, py: Python<'py>) -> Result<Array<'py, u32>> {
        array(py, &self.shape(), self.0.cells().to_vec())
    }

    fn counts(&self) -> Vec<usize> {
        self.0.counts()
    }

    fn at<'py>(&self, py: Python<'py>, cell: At) -> Result<Bound<'py, PyAny>> {
        Ok(value(py, self.0.entry(self.0.cell(cell.0)?))?)
    }

    /// The entries of the legend that `word` names.
    fn select(&self, word: &str) -> Result<Vec<u32>> {
        Ok(self.0.select(word)?)
    }

    /// The cost of each entry of the legend.
    fn terrain(&self, py: Python, options: Keywords<TerrainOptions>) -> Result<Vec<f64>> {
        Ok(host::short(py, |context| options.0.terrain(&self.0, context))?.by_entry().to_vec())
    }

    fn assumed(&self, py: Python, options: Keywords<TerrainOptions>) -> Result<Vec<String>> {
        Ok(host::short(py, |context| options.0.terrain(&self.0, context))?.assumed().to_vec())
    }

    fn to_costs(&self, py: Python, options: Keywords<TerrainOptions>) -> Result<Self> {
        Ok(host::short(py, |context| options.0.to_costs(&self.0, context))?.into())
    }

    fn neighbors(&self, request: Keywords<grid::Neighbors>) -> Result<Neighbors> {
        Ok(Neighbors(self.0.clone(), request.0.run(&self.0)?))
    }

    fn window(&self, py: Python, request: Keywords<grid::Window>) -> Result<Self> {
        Ok(host::short(py, |context| request.0.run(self.copy(), context))?.into())
    }

    fn text(&self) -> Result<String> {
        Ok(self.0.to_text()?)
    }

    /// Writes it, and warns of what the format cannot hold.
    fn save(&self, py: Python, path: PathBuf, terrain: Keywords<TerrainOptions>) -> Result<()> {
        host::short(py, |context| -> Result<()> {
            let map = terrain.0.converted(self.copy(), Some(Format::of(&path)?), context)?;
            for mut note in map.save(&path)? {
                note.text = format!("{}: {}", path.display(), note.text);
                context.warn(note);
            }
            Ok(())
        })
    }

    fn picture(&self) -> Picture {
        grid::figure(&self.0, TerrainRules::new().apply(&self.0).ok().as_ref()).into()
    }
}

#[pyclass(frozen, module = "gridwise._native.grid")]
struct Neighbors(Arc<formats::Map>, Neighborhood);

#[pymethods]
impl Neighbors {
    fn around<'py>(&self, py: Python<'py>) -> PyResult<Vec<(&str, Bound<'py, PyTuple>)>> {
        let Self(map, neighborhood) = self;
        let named = neighborhood.around.iter().map(|(direction, cell)| {
            Ok((direction.as_str(), point_tuple(py, map.point(*cell), map.size().depth() > 1)?))
        });
        named.collect()
    }

    fn picture(&self) -> Picture {
        self.1.figure(&self.0, None).into()
    }
}

impl Map {
    fn copy(&self) -> formats::Map {
        formats::Map::clone(&self.0)
    }

    /// Each cell's number, if many differ, as measured costs do, and they are all that there is to
    /// the map. Packing so long a legend would take far longer.
    fn plain_numbers(&self) -> Option<Vec<f64>> {
        let (map, mut seen) = (&self.0, 0);
        let is_bare = map.layout() == Layout::Square && map.origin() == Point::default();
        if !is_bare || map.legend().len() < map.cells().len() / 16 {
            return None;
        }
        let number = |&index: &u32| {
            // The legend of `from_numbers` is in the order of first appearance.
            seen += u32::from(index == seen);
            let entry = map.legend().get(index as usize).filter(|_| index < seen)?;
            let Value::Number(number) = entry.value else { return None };
            (*entry == Entry::new(Value::Number(number))).then_some(number)
        };
        let numbers = map.cells().iter().map(number).collect::<Option<_>>()?;
        (seen as usize == map.legend().len()).then_some(numbers)
    }
}

/// The shape of an array with an item for each cell: `[rows, columns]`, after any layers.
pub(crate) fn shape_of(size: Size3) -> Vec<usize> {
    let shape = [size.depth(), size.layer().height(), size.layer().width()];
    shape[usize::from(size.depth() == 1)..].iter().map(|&length| length as usize).collect()
}

pub(crate) fn size_of(shape: &[usize]) -> Result<Size3> {
    let (depth, height, width) = match *shape {
        [height, width] => (1, height, width),
        [depth, height, width] => (depth, height, width),
        _ => return Err(Error::input("a map is (rows, columns) or (layers, rows, columns)")),
    };
    let layer = Size::from_lengths(width, height)?;
    Ok(Size3::new(layer.width(), layer.height(), depth.try_into().unwrap_or(u32::MAX))?)
}

/// A number as a number, and any other value as users write it.
fn value<'py>(py: Python<'py>, entry: &Entry) -> PyResult<Bound<'py, PyAny>> {
    match &entry.value {
        &Value::Number(number) if number == (number as i64) as f64 => {
            (number as i64).into_bound_py_any(py)
        }
        Value::Number(number) => number.into_bound_py_any(py),
        value => value.to_string().into_bound_py_any(py),
    }
}
