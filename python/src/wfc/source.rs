//! Rules, and what can be asked about them.

use std::path::PathBuf;

use gridwise_api::wfc::{self, Inspect};
use gridwise_formats::Disk;
use gridwise_grid::Dir;
use gridwise_level::{self as level, BUILT_INS, LoadOptions};
use gridwise_render::wfc::RuleSheet;
use pyo3::prelude::*;

use crate::convert::{Array, array};
use crate::error::{Error, Result};
use crate::grid::{Map, shape_of};
use crate::host;
use crate::keywords::Keywords;
use crate::picture::Picture;

/// Each built-in's name and summary.
#[pyfunction]
pub(super) fn built_ins() -> Vec<(&'static str, &'static str)> {
    BUILT_INS.iter().map(|built_in| (built_in.name, built_in.summary)).collect()
}

/// Whether a path names a sample, and not tile rules or a built-in.
#[pyfunction]
pub(super) fn is_sample(path: PathBuf, options: Keywords<LoadOptions>) -> bool {
    options.0.is_sample(&Disk, &path)
}

#[pyclass(frozen, module = "gridwise._native.wfc")]
pub(crate) struct Source(pub(crate) level::Source);

#[pymethods]
impl Source {
    /// A rule file, a tileset or a built-in.
    #[staticmethod]
    fn load(py: Python, path: PathBuf, options: Keywords<LoadOptions>) -> Result<Self> {
        host::short(py, |context| wfc::load(&[path], &options.0, context)).map(Self)
    }

    #[staticmethod]
    fn learn(py: Python, samples: Vec<Py<Map>>, options: Keywords<LoadOptions>) -> Result<Self> {
        let samples: Vec<_> = samples.iter().map(|sample| (*sample.get().0).clone()).collect();
        host::short(py, |context| wfc::learn(&samples, &options.0, context)).map(Self)
    }

    /// The shape of an output when no size is given.
    fn shape(&self) -> Vec<usize> {
        shape_of(self.0.default_size())
    }

    /// A map with the legend and layout of the outputs.
    fn template(&self) -> Map {
        self.0.template().clone().into()
    }

    /// Each tile's indices into the template's legend, as `[tile, y, x]`.
    fn patterns<'py>(&self, py: Python<'py>) -> Result<Array<'py, u32>> {
        let rules = self.0.rules();
        let (count, side) = (rules.tile_count(), rules.pattern_size());
        let values = (0..count).flat_map(|tile| rules.pattern(tile)).copied().collect();
        array(py, &[count, side, side], values)
    }

    fn weights<'py>(&self, py: Python<'py>) -> Result<Array<'py, f64>> {
        let weights = self.0.rules().weights();
        array(py, &[weights.len()], weights.to_vec())
    }

    fn sides(&self) -> Result<Vec<String>> {
        Ok(RuleSheet::new(&self.0)?.sides().iter().map(|(_, name)| name.clone()).collect())
    }

    /// Whether the column's tile may lie on that side of the row's.
    fn allowed<'py>(&self, py: Python<'py>, side: usize) -> Result<Array<'py, bool>> {
        let (rules, dir) = (self.0.rules(), self.dir(side)?);
        let count = rules.tile_count();
        let mut allowed = vec![false; count * count];
        py.detach(|| {
            for (tile, row) in allowed.chunks_mut(count).enumerate() {
                rules.neighbors(tile, dir).for_each(|other| row[other] = true);
            }
        });
        array(py, &[count, count], allowed)
    }

    /// Tiles, each with the index of a side.
    fn dead_ends(&self, py: Python) -> Vec<(usize, usize)> {
        let dead_ends = py.detach(|| self.0.rules().dead_ends());
        dead_ends.into_iter().map(|(tile, dir)| (tile, dir.index())).collect()
    }

    fn select(&self, words: Vec<String>) -> Result<Vec<usize>> {
        Ok(if words.is_empty() { Vec::new() } else { self.0.select_tiles(&words)? })
    }

    fn caption(&self) -> Result<String> {
        Ok(RuleSheet::new(&self.0)?.caption())
    }

    /// The tiles that `tile` names, or without any the first `most`, each with its neighbours.
    fn picture(&self, py: Python, title: &str, tile: Vec<String>, most: usize) -> Result<Picture> {
        py.detach(|| Ok(Inspect { tile }.run(&self.0)?.drawing(title, most)?.into()))
    }
}

impl Source {
    fn dir(&self, side: usize) -> Result<Dir> {
        let dir = RuleSheet::new(&self.0)?.sides().get(side).map(|&(dir, _)| dir);
        dir.ok_or_else(|| Error::input(format!("there is no side {side}")))
    }
}
