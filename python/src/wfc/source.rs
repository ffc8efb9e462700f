//! Rules, and what can be asked about them.

use std::path::PathBuf;

use gridwise_formats::Layout;
use gridwise_grid::{Dir, Wrap};
use gridwise_level::{self as wfc, BUILT_INS, LoadOptions};
use gridwise_render::wfc::RuleSheet;
use pyo3::prelude::*;

use crate::convert::{Array, array};
use crate::error::{Error, Result, with_keywords};
use crate::grid::{Map, shape_of};
use crate::picture::Picture;

/// Each built-in's name and summary.
#[pyfunction]
pub(super) fn built_ins() -> Vec<(&'static str, &'static str)> {
    BUILT_INS.iter().map(|built_in| (built_in.name, built_in.summary)).collect()
}

/// How to read a source.
#[derive(FromPyObject)]
struct Options {
    pattern: Option<usize>,
    symmetry: Option<usize>,
    wrap_input: Option<String>,
    gap: Vec<String>,
    subset: Option<String>,
    layout: Option<String>,
    labels: Option<String>,
}

impl Options {
    fn get(self) -> Result<LoadOptions> {
        let mut options = LoadOptions::default();
        (options.pattern, options.symmetry) = (self.pattern, self.symmetry);
        (options.gaps, options.subset) = (self.gap, self.subset);
        options.wrap = self.wrap_input.map(|word| word.parse::<Wrap>()).transpose()?;
        let layout = self.layout.map(|word| word.parse::<Layout>().map_err(Error::input));
        options.layout = layout.transpose()?;
        options.labels = self.labels.map(|word| word.parse()).transpose()?;
        Ok(options)
    }
}

#[pyclass(frozen, module = "gridwise._native.wfc")]
pub(crate) struct Source(pub(crate) wfc::Source);

#[pymethods]
impl Source {
    /// A rule file, a tileset or a built-in.
    #[staticmethod]
    fn load(py: Python, path: PathBuf, options: Options) -> Result<Self> {
        let options = options.get()?;
        Ok(Self(py.detach(|| wfc::Source::load(&[path], &options))?))
    }

    #[staticmethod]
    fn learn(py: Python, samples: Vec<Py<Map>>, options: Options) -> Result<Self> {
        let options = options.get()?;
        py.detach(|| {
            let samples = samples.iter().map(|sample| sample.get().0.trimmed());
            let samples = samples.collect::<Result<Vec<_>, _>>()?;
            Ok(Self(wfc::Source::from_samples(&samples, &options)?))
        })
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes().iter().map(with_keywords).collect()
    }

    fn has_controls(&self) -> bool {
        !self.0.controls().is_empty()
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
        Ok(self.0.select_tiles(&words)?)
    }

    fn caption(&self) -> Result<String> {
        Ok(RuleSheet::new(&self.0)?.caption())
    }

    /// The tiles that `words` name, or without any the first `most`, each with its neighbours.
    fn picture(&self, py: Python, title: &str, words: Vec<String>, most: usize) -> Result<Picture> {
        py.detach(|| {
            let (sheet, count) = (RuleSheet::new(&self.0)?, self.0.rules().tile_count());
            let (mut tiles, mut caption) = (self.0.select_tiles(&words)?, sheet.caption());
            if words.is_empty() {
                tiles.extend(0..count.min(most));
                caption.extend((count > most).then(|| format!("; the first {most} are shown")));
            }
            Ok(sheet.drawing(title, &caption, &tiles)?.into())
        })
    }
}

impl Source {
    fn dir(&self, side: usize) -> Result<Dir> {
        let dir = RuleSheet::new(&self.0)?.sides().get(side).map(|&(dir, _)| dir);
        dir.ok_or_else(|| Error::input(format!("there is no side {side}")))
    }
}
