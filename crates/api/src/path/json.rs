//! Cells, and values for every cell, in JSON.

use gridwise_grid::{Cell, Point3};
use serde::{Serialize, Serializer};

use super::ground::{Ground, Source};

/// How JSON gives the cells of a map. The nodes of a graph always go by their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellStyle {
    /// A cell is `[x, y]` or `[x, y, z]`, and values come in rows and layers.
    Coordinates,
    /// A cell is its number, and values come in one list.
    Numbers,
}

/// A cell of a ground, in a style.
pub(super) struct CellJson<'a>(pub(super) &'a Ground, pub(super) CellStyle, pub(super) Cell);

impl Serialize for CellJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(ground, style, cell) = self;
        match (&ground.source, style) {
            (Source::Edges(list), _) => list.names()[cell.index()].serialize(serializer),
            (Source::Map(map, _), CellStyle::Coordinates) => {
                let Point3 { x, y, z } = map.point(cell);
                [x, y, z][..2 + usize::from(map.size().depth() > 1)].serialize(serializer)
            }
            _ => cell.index().serialize(serializer),
        }
    }
}

/// A value for each cell of a ground, in a style.
pub(super) struct ByCell<'a, T>(pub(super) &'a Ground, pub(super) CellStyle, pub(super) Vec<T>);

impl<T: Serialize> Serialize for ByCell<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(ground, style, values) = self;
        match (&ground.source, style) {
            (Source::Edges(list), _) => serializer.collect_map(list.names().iter().zip(values)),
            (Source::Map(map, _), CellStyle::Coordinates) => {
                let layer = map.size().layer();
                let rows: Vec<_> = values.chunks(layer.width() as usize).collect();
                match map.size().depth() {
                    1 => rows.serialize(serializer),
                    _ => serializer.collect_seq(rows.chunks(layer.height() as usize)),
                }
            }
            _ => values.serialize(serializer),
        }
    }
}
