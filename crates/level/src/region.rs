//! The cells that a control applies to.

use std::str::FromStr;

use gridwise_grid::{Cell, Point3, Wrap};

use gridwise_formats::text::quoted;
use gridwise_formats::{Error, Map, Result};

/// Some cells of a map, named without knowing its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Region {
    /// Every cell. Written `all`.
    All,
    /// The outermost rows and columns, on the axes that do not wrap. Written `border`.
    Border,
    /// The first row. Written `top`.
    Top,
    /// The last row. Written `bottom`.
    Bottom,
    /// The first column. Written `left`.
    Left,
    /// The last column. Written `right`.
    Right,
    /// The lowest layer of cubes. Written `lowest`.
    Lowest,
    /// The highest layer of cubes. Written `highest`.
    Highest,
    /// The cells from one corner to the other, both included. Written `X,Y:X,Y`, or `X,Y` for one
    /// cell, with `,Z` on cubes.
    Box(Point3, Point3),
}

const WORDS: [(&str, Region); 8] = [
    ("all", Region::All),
    ("border", Region::Border),
    ("top", Region::Top),
    ("bottom", Region::Bottom),
    ("left", Region::Left),
    ("right", Region::Right),
    ("lowest", Region::Lowest),
    ("highest", Region::Highest),
];

impl Region {
    /// Its cells on a map. A corner off the map is an error.
    pub fn cells(self, map: &Map, wrap: Wrap) -> Result<Vec<Cell>> {
        let size = map.size();
        let (first, last) = (Point3::default(), size.point(Cell::new(size.volume() - 1)));
        let (from, to) = match self {
            Self::All => (first, last),
            Self::Top => (first, Point3 { y: 0, ..last }),
            Self::Bottom => (Point3 { y: last.y, ..first }, last),
            Self::Left => (first, Point3 { x: 0, ..last }),
            Self::Right => (Point3 { x: last.x, ..first }, last),
            Self::Lowest => (first, Point3 { z: 0, ..last }),
            Self::Highest => (Point3 { z: last.z, ..first }, last),
            Self::Box(from, to) => (size.point(map.cell(from)?), size.point(map.cell(to)?)),
            Self::Border => {
                let sides = [
                    (Self::Top, wrap.y),
                    (Self::Bottom, wrap.y),
                    (Self::Left, wrap.x),
                    (Self::Right, wrap.x),
                ];
                let cells =
                    sides.iter().filter(|(_, wraps)| !wraps).map(|(side, _)| side.cells(map, wrap));
                return Ok(cells.collect::<Result<Vec<_>>>()?.concat());
            }
        };
        let span = |a: i32, b: i32| a.min(b)..=a.max(b);
        let rows = span(from.z, to.z).flat_map(|z| span(from.y, to.y).map(move |y| (y, z)));
        let points = rows.flat_map(|(y, z)| span(from.x, to.x).map(move |x| Point3::new(x, y, z)));
        Ok(points.filter_map(|point| size.cell(point)).collect())
    }
}

impl FromStr for Region {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some(&(_, region)) =
            WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text.trim()))
        {
            return Ok(region);
        }
        let (from, to) = text.split_once(':').unwrap_or((text, text));
        from.parse().and_then(|from| Ok(Self::Box(from, to.parse()?))).map_err(|_| {
            let words = WORDS.map(|(word, _)| word).join(", ");
            Error::new(format!(
                "{} is not a region: write X,Y or X,Y:X,Y, or one of {words}",
                quoted(text)
            ))
        })
    }
}
