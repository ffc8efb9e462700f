//! The native half of `gridwise.grid`: the map that every area takes and gives.

use std::path::PathBuf;
use std::sync::Arc;

use gridwise_formats::text::quoted;
use gridwise_formats::wfc::{LoadOptions, Source};
use gridwise_formats::{
    self as formats, Entry, Format, Labels, Layout, MapFile, Rgba, TerrainRules, Value,
};
use gridwise_grid::{Point, Size, Size3, Topology, Wrap};
use gridwise_render::palette::{ACCENT, HIGHLIGHT};
use gridwise_render::{Figure, Mark};
use numpy::{PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::{Array, At, Word, array, point_tuple};
use crate::error::{Error, Result};
use crate::pickle;
use crate::picture::Picture;

pub(crate) fn register(module: &Bound<PyModule>) -> PyResult<()> {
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

/// The keywords `wall` and `cost`, with their values as words.
#[derive(FromPyObject)]
pub(crate) struct Rules(Vec<String>, Vec<(String, f64)>);

impl Rules {
    pub(crate) fn get(&self) -> TerrainRules {
        let rules = self.0.iter().fold(TerrainRules::new(), TerrainRules::wall);
        self.1.iter().fold(rules, |rules, (value, cost)| rules.cost(value, *cost))
    }
}

#[pymethods]
impl Map {
    #[staticmethod]
    fn load(py: Python, path: PathBuf, labels: Option<Word<Labels>>) -> Result<Self> {
        Ok(py
            .detach(|| {
                formats::Map::read(
                    &formats::Disk,
                    &path,
                    &formats::ReadOptions { labels: labels.map(|word| word.0) },
                )
            })?
            .into())
    }

    #[staticmethod]
    fn from_text(mut text: String, labels: Option<Word<Labels>>) -> Result<Self> {
        // As the last line, it outranks any other such comment, and moves no line's number.
        text.extend(labels.map(|Word(labels)| format!("\n# labels {labels}")));
        Ok(formats::Map::decode(text.as_bytes(), Format::Text)?.into())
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

    fn with_layout(&self, layout: Word<Layout>) -> Result<Self> {
        layout.0.topology(self.0.size(), Wrap::NONE, false)?;
        Ok(self.copy().with_layout(layout.0).into())
    }

    fn with_tiles(&self, py: Python, source: PathBuf) -> Result<Self> {
        let source = py.detach(|| Source::load(&[source], &LoadOptions::default()))?;
        Ok(self.copy().with_tiles_of(source.template())?.into())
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

    /// The cost of each entry of the legend, and warnings.
    fn terrain(&self, rules: Rules) -> Result<(Vec<f64>, Vec<String>)> {
        let terrain = rules.get().apply(&self.0)?;
        let warning = |value| {
            format!("no cell holds {}: the values are {}", quoted(value), self.0.listed_values())
        };
        Ok((terrain.by_entry().to_vec(), terrain.unmatched().iter().map(warning).collect()))
    }

    fn to_costs(&self, rules: Rules) -> Result<Self> {
        let terrain = rules.get().apply(&self.0)?;
        Ok(self.0.to_costs(&terrain)?.with_origin(self.0.origin()).into())
    }

    fn neighbors<'py>(
        &self,
        py: Python<'py>,
        cell: At,
        wrap: Word<Wrap>,
        corners: bool,
    ) -> Result<Vec<(String, Bound<'py, PyTuple>)>> {
        let topology = self.0.topology(wrap.0, corners)?;
        let named = topology.neighbors(self.0.cell(cell.0)?).map(|(dir, cell)| {
            let point = point_tuple(py, self.0.point(cell), self.0.size().depth() > 1)?;
            Ok((topology.dir_name(dir).to_owned(), point))
        });
        named.collect()
    }

    fn window(&self, cell: At, radius: u32, wrap: Word<Wrap>, pad: Option<&str>) -> Result<Self> {
        let mut map = self.copy();
        let padding = map.padding(pad)?;
        Ok(map.window(map.cell(cell.0)?, radius, wrap.0, padding)?.into())
    }

    fn text(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.0.encode(Format::Text)?.bytes).into_owned())
    }

    /// Writes it, and returns notes on what the format cannot hold.
    fn save(&self, py: Python, path: PathBuf) -> Result<Vec<String>> {
        Ok(py
            .detach(|| self.0.save(path))?
            .iter()
            .map(|note| note.spelled(crate::error::keyword))
            .collect())
    }

    fn picture(&self) -> Picture {
        let terrain = TerrainRules::new().apply(&self.0).ok();
        Figure::of_map(&self.0, terrain.as_ref()).key_of_map(&self.0, terrain.as_ref()).into()
    }

    fn picture_of_neighbors(&self, cell: At, neighbors: Vec<At>) -> Picture {
        let (here, near) = (Mark::disc(ACCENT, '@'), Mark::block(HIGHLIGHT.with_alpha(200), '*'));
        let place = |at: &At| (at.0.flat() - self.0.origin()).in_layer(at.0.z);
        let figure = Figure::of_map(&self.0, None);
        let figure = neighbors.iter().fold(figure, |figure, at| figure.mark(place(at), near));
        figure.mark(place(&cell), here).key(here, "the cell").key(near, "its neighbours").into()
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

fn size_of(shape: &[usize]) -> Result<Size3> {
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
