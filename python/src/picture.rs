//! What a result looks like, in the forms that Python asks for.

use std::path::PathBuf;

use gridwise_formats::{disk, image};
use gridwise_render::{Drawing, Figure, Terminal};
use pyo3::prelude::*;

use crate::convert::{Array, rgb_array};
use crate::error::Result;

/// A figure or a drawing. A result's `_picture()` gives one to `gridwise._drawable.Drawable`.
#[pyclass(frozen, module = "gridwise._native")]
pub(crate) struct Picture(Content);

enum Content {
    Figure(Box<Figure>),
    Drawing(Drawing),
}

impl From<Figure> for Picture {
    fn from(figure: Figure) -> Self {
        Self(Content::Figure(figure.into()))
    }
}

impl From<Drawing> for Picture {
    fn from(drawing: Drawing) -> Self {
        Self(Content::Drawing(drawing))
    }
}

#[pymethods]
impl Picture {
    /// As the command prints it without colour. Only a figure has text.
    fn text(&self) -> Option<String> {
        match &self.0 {
            Content::Figure(figure) => Some(figure.text(Terminal::PLAIN)),
            Content::Drawing(_) => None,
        }
    }

    fn svg(&self, py: Python) -> String {
        self.draw(py, Drawing::svg)
    }

    fn png(&self, py: Python) -> Result<Vec<u8>> {
        Ok(self.draw(py, |drawing| drawing.pixels().map(|pixels| image::encode(&pixels)))?)
    }

    fn rgb<'py>(&self, py: Python<'py>) -> Result<Array<'py, u8>> {
        rgb_array(py, &self.draw(py, Drawing::pixels)?)
    }

    fn save(&self, py: Python, path: PathBuf) -> Result<()> {
        Ok(self.draw(py, |drawing| disk::write(&path, drawing.encode_for(&path)?))?)
    }
}

impl Picture {
    fn draw<T: Send>(&self, py: Python, finish: impl FnOnce(&Drawing) -> T + Send) -> T {
        py.detach(|| match &self.0 {
            Content::Figure(figure) => finish(&figure.drawing()),
            Content::Drawing(drawing) => finish(drawing),
        })
    }
}
