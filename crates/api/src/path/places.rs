//! Cells as users name them.

use std::convert::Infallible;
use std::str::FromStr;

use gridwise_grid::{Cell, Point3};
use gridwise_map::Map;
use gridwise_map::words::{number, quoted};
use serde::{Deserialize, Deserializer};

use super::ground::{Ground, Source, or_edges};
use crate::{Error, Result};

/// A cell of a map, or a node of a graph.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged, expecting = "a cell is its number, its coordinates, a mark or a node's name")]
pub enum Place {
    /// Its number, row by row and layer by layer.
    Number(usize),
    /// `X,Y` or `X,Y,Z`, a mark such as `S`, or a node's name.
    Name(String),
    /// Its coordinates.
    Point(Point3),
}

impl FromStr for Place {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self::Name(text.into()))
    }
}

/// No place, one, or a list of them, as a flag that repeats.
pub(super) fn places<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Place>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "give a cell or a list of cells: each a number, `X,Y` or a name")]
    enum Places {
        Several(Vec<Place>),
        One(Option<Place>),
    }
    Ok(match Places::deserialize(deserializer)? {
        Places::Several(places) => places,
        Places::One(place) => Vec::from_iter(place),
    })
}

/// A one-way step between any two cells.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "PortalForm")]
pub struct Portal {
    pub(super) from: Place,
    pub(super) to: Place,
    pub(super) cost: f64,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a portal is two cells, and perhaps a cost")]
enum PortalForm {
    Text(String),
    Ends(Place, Place),
    Priced(Place, Place, f64),
}

impl TryFrom<PortalForm> for Portal {
    type Error = Error;

    fn try_from(form: PortalForm) -> Result<Self> {
        match form {
            PortalForm::Text(text) => text.parse(),
            PortalForm::Ends(from, to) => Ok(Self { from, to, cost: 1.0 }),
            PortalForm::Priced(from, to, cost) => Ok(Self { from, to, cost }),
        }
    }
}

impl FromStr for Portal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (ends, cost) = text.rsplit_once('=').unwrap_or((text, "1"));
        let (Some((from, to)), Some(cost)) = (ends.split_once(':'), number(cost)) else {
            return Err(Error::new(format!(
                "{} is not a portal: write FROM:TO or FROM:TO=COST, such as 0,0:9,9=2.5",
                quoted(text)
            )));
        };
        Ok(Self { from: Place::Name(from.into()), to: Place::Name(to.into()), cost })
    }
}

/// The cell of `map` that is at `X,Y`, or is the only one to hold the value `name`.
pub fn cell_named(map: &Map, name: &str) -> Result<Cell> {
    let is_mark = || match (map.select(name), number(name)) {
        (Ok(entries), Some(_)) => {
            entries.iter().any(|&entry| map.marks()[entry as usize].is_some())
        }
        (selected, _) => selected.is_ok(),
    };
    match name.parse::<Point3>() {
        Ok(point) => map.cell(point),
        // A lone number is more likely half a cell than a mark, unless it is one of the map's marks.
        Err(_) if is_mark() => map.marked(name),
        Err(error) if name.contains(',') => Err(error.into()),
        Err(_) => Err(Error::new(format!(
            "{} is neither X,Y nor a mark: the map's values are {}",
            quoted(name),
            map.listed_values()
        ))),
    }
}

impl Ground {
    /// The cell at `place`.
    pub fn cell(&self, place: &Place) -> Result<Cell> {
        let count = self.cell_count();
        let cell = match (&self.source, place) {
            (Source::Edges(list), Place::Name(name)) => list.node(name),
            (Source::Edges(list), Place::Number(number)) => list.node(&number.to_string()),
            (_, &Place::Number(index)) if index < count => Ok(Cell::new(index)),
            (_, Place::Number(index)) => {
                Err(Error::new(format!("cell {index} is off the map, which has {count} cells")))
            }
            (Source::Map(map, _), &Place::Point(point)) => map.cell(point),
            (Source::Map(map, _), Place::Name(name)) if name.contains(',') => cell_named(map, name),
            (Source::Map(map, _), Place::Name(name)) => {
                cell_named(map, name).map_err(|error| or_edges(error, map))
            }
            (_, &Place::Point(point)) => Ok(self.paths.cell(point)?),
            (Source::Bare, Place::Name(name)) => Ok(self.paths.cell(name.parse::<Point3>()?)?),
        };
        cell.map_err(|error| self.blame(error))
    }

    /// The cells at `places`, and then all that hold any of `values`.
    pub(super) fn cells(&self, places: &[Place], values: &[String]) -> Result<Vec<Cell>> {
        let mut cells: Vec<_> =
            places.iter().map(|place| self.cell(place)).collect::<Result<_>>()?;
        for value in values {
            let (map, _) = self.map("a value")?;
            let entries = map.select(value).map_err(|error| self.blame(error))?;
            for (index, entry) in map.cells().iter().enumerate() {
                if entries.contains(entry) {
                    cells.push(Cell::new(index));
                }
            }
        }
        Ok(cells)
    }

    /// An error about the units of a crowd, with their cells as users name them.
    pub fn in_its_terms(&self, mut error: gridwise_path::Error) -> Error {
        use gridwise_path::Error::{NoRoom, NoWay, SharedEnd};
        let legend = match &mut error {
            NoRoom { place, .. } | SharedEnd { place, .. } => self.translate([place]),
            NoWay { start, goal, .. } => self.translate([start, goal]),
            _ => String::new(),
        };
        Error::new(format!("{error}{legend}"))
    }

    /// Counts places from the map's origin. Names do not fit in them, and are returned as a legend.
    pub(super) fn translate<const N: usize>(
        &self,
        places: [&mut gridwise_path::Place; N],
    ) -> String {
        let mut legend = String::new();
        for place in places {
            match (&self.source, self.paths.cell(*place)) {
                (Source::Map(map, _), Ok(cell)) => *place = map.point(cell).into(),
                (Source::Edges(_), Ok(cell)) => {
                    legend += &format!("; {place} is {}", quoted(self.name(cell)));
                }
                _ => {}
            }
        }
        legend
    }

    /// What users call `cell`.
    pub fn name(&self, cell: Cell) -> String {
        match &self.source {
            Source::Map(map, _) => map.name(cell),
            Source::Edges(list) => list.names()[cell.index()].clone(),
            Source::Bare => cell.index().to_string(),
        }
    }
}
