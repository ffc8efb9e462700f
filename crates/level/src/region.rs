//! The cells that a control applies to.

use std::str::FromStr;

use gridwise_grid::{Cell, Point3, Size3, Wrap};
use gridwise_map::words::quoted;
use gridwise_map::{Error, Map, Result};
use serde::{Deserialize, Deserializer};
use serde_bytes::ByteBuf;
use strum::{EnumString, VariantNames};

use crate::terms::TextOr;

/// Some cells of a map. Any point converts to one, and so does a [`Zone`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Region {
    /// Cells that are named without knowing the map's size. Written as the zone's word.
    Zone(Zone),
    /// The cells from one corner to the other, both included. Written `X,Y:X,Y`, or `X,Y` for one
    /// cell, with `,Z` on cubes.
    Box(Point3, Point3),
    /// These cells.
    Cells(Vec<Point3>),
    /// The cells that are `true`, row by row, in a mask of the map's own size.
    Mask(Size3, Vec<bool>),
}

/// A part that every map has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = not_a_region)]
#[non_exhaustive]
pub enum Zone {
    /// Every cell.
    All,
    /// The outermost rows and columns, on the axes that do not wrap.
    Border,
    /// The first row.
    Top,
    /// The last row.
    Bottom,
    /// The first column.
    Left,
    /// The last column.
    Right,
    /// The lowest layer of cubes.
    Lowest,
    /// The highest layer of cubes.
    Highest,
}

impl Region {
    /// Its cells on a map. A cell off the map is an error.
    pub fn cells(&self, map: &Map, wrap: Wrap) -> Result<Vec<Cell>> {
        let size = map.size();
        match self {
            Self::Zone(zone) => Ok(zone.cells(size, wrap)),
            &Self::Box(from, to) => {
                Ok(between(size, size.point(map.cell(from)?), size.point(map.cell(to)?)))
            }
            Self::Cells(points) => points.iter().map(|&point| map.cell(point)).collect(),
            Self::Mask(own, mask) if *own == size && mask.len() == size.volume() => {
                Ok((0..mask.len()).filter(|&index| mask[index]).map(Cell::new).collect())
            }
            Self::Mask(own, mask) => Err(Error::new(format!(
                "a mask has the shape of the {size} map, and this one is {own}, with {} cells",
                mask.len()
            ))),
        }
    }
}

impl Zone {
    pub(crate) fn cells(self, size: Size3, wrap: Wrap) -> Vec<Cell> {
        let (first, last) = (Point3::default(), size.point(Cell::new(size.volume() - 1)));
        match self {
            Self::All => between(size, first, last),
            Self::Top => between(size, first, Point3 { y: 0, ..last }),
            Self::Bottom => between(size, Point3 { y: last.y, ..first }, last),
            Self::Left => between(size, first, Point3 { x: 0, ..last }),
            Self::Right => between(size, Point3 { x: last.x, ..first }, last),
            Self::Lowest => between(size, first, Point3 { z: 0, ..last }),
            Self::Highest => between(size, Point3 { z: last.z, ..first }, last),
            Self::Border => {
                let rows = [Self::Top, Self::Bottom].into_iter().filter(|_| !wrap.y);
                let columns = [Self::Left, Self::Right].into_iter().filter(|_| !wrap.x);
                rows.chain(columns).flat_map(|side| side.cells(size, wrap)).collect()
            }
        }
    }
}

fn between(size: Size3, from: Point3, to: Point3) -> Vec<Cell> {
    let span = |a: i32, b: i32| a.min(b)..=a.max(b);
    let mut cells = Vec::new();
    for z in span(from.z, to.z) {
        for y in span(from.y, to.y) {
            cells.extend(span(from.x, to.x).filter_map(|x| size.cell(Point3::new(x, y, z))));
        }
    }
    cells
}

impl From<Zone> for Region {
    fn from(zone: Zone) -> Self {
        Self::Zone(zone)
    }
}

impl<P: Into<Point3>> From<P> for Region {
    fn from(point: P) -> Self {
        let point = point.into();
        Self::Box(point, point)
    }
}

impl FromStr for Region {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (from, to) = text.split_once(':').unwrap_or((text, text));
        match (from.parse(), to.parse()) {
            (Ok(from), Ok(to)) => Ok(Self::Box(from, to)),
            _ => text.trim().parse().map(Self::Zone),
        }
    }
}

fn not_a_region(text: &str) -> Error {
    let (text, words) = (quoted(text), Zone::VARIANTS.join(", "));
    Error::new(format!("{text} is not a region: write X,Y or X,Y:X,Y, or one of {words}"))
}

/// From its text, or from `{box: [from, to]}`, `{cells: [...]}` or `{mask: [size, bytes]}`.
impl<'de> Deserialize<'de> for Region {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename_all = "lowercase")]
        enum Parts {
            Box((Point3, Point3)),
            Cells(Vec<Point3>),
            Mask((Size3, ByteBuf)),
        }
        deserializer.deserialize_any(TextOr(|parts| match parts {
            Parts::Box((from, to)) => Self::Box(from, to),
            Parts::Cells(cells) => Self::Cells(cells),
            Parts::Mask((size, mask)) => Self::Mask(size, mask.iter().map(|&it| it != 0).collect()),
        }))
    }
}
