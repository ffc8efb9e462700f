//! Saving and loading with serde. What is loaded passes the checks of its constructor.
//!
//! Points and sizes are saved as their numbers. A format for people may also spell them as the
//! command line does: `"3,4"` and `"48x32"`.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use rand_pcg::Pcg64Mcg;
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{
    Cell, Diamond, Dir, Error, Graph, Grid, Hex, Metric, Point, Point3, Rng, Size, Size3, Stagger,
    Topology, Wrap,
};

/// Saves a type as its `Display` writes it, and loads it by its `FromStr`. The calling crate must
/// depend on `serde`.
#[macro_export]
macro_rules! serde_as_text {
    ($type:ty) => {
        impl ::serde::Serialize for $type {
            fn serialize<S: ::serde::Serializer>(
                &self,
                serializer: S,
            ) -> ::std::result::Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> ::serde::Deserialize<'de> for $type {
            fn deserialize<D: ::serde::Deserializer<'de>>(
                deserializer: D,
            ) -> ::std::result::Result<Self, D::Error> {
                let text = <String as ::serde::Deserialize>::deserialize(deserializer)?;
                text.parse().map_err(::serde::de::Error::custom)
            }
        }
    };
}

serde_as_text!(Wrap);
serde_as_text!(Stagger);

/// Two or three numbers, which also have a spelling.
trait Coordinates: FromStr<Err = Error> {
    type Number: for<'de> Deserialize<'de>;
    const EXPECTED: &str;

    /// `None` if they are too few or too many.
    fn from_numbers(numbers: &[Self::Number]) -> Option<Result<Self, Error>>;
}

struct NumbersOrText<T>(PhantomData<T>);

impl<'de, T: Coordinates> Visitor<'de> for NumbersOrText<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(T::EXPECTED)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, sequence: A) -> Result<T, A::Error> {
        let numbers = Vec::deserialize(de::value::SeqAccessDeserializer::new(sequence))?;
        match T::from_numbers(&numbers) {
            Some(checked) => checked.map_err(de::Error::custom),
            None => Err(de::Error::invalid_length(numbers.len(), &self)),
        }
    }
}

macro_rules! coordinates {
    ($type:ty, [$number:ty; $count:literal], $expected:literal, $save:expr,
     $($numbers:pat => $load:expr),+) => {
        impl Coordinates for $type {
            type Number = $number;
            const EXPECTED: &str = $expected;

            fn from_numbers(numbers: &[$number]) -> Option<Result<Self, Error>> {
                match *numbers {
                    $($numbers => Some($load),)+
                    _ => None,
                }
            }
        }

        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let save: fn(Self) -> [$number; $count] = $save;
                save(*self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                if deserializer.is_human_readable() {
                    deserializer.deserialize_any(NumbersOrText(PhantomData))
                } else {
                    deserializer.deserialize_tuple($count, NumbersOrText(PhantomData))
                }
            }
        }
    };
}

coordinates!(Point, [i32; 2], "a cell as x and y", |point| [point.x, point.y],
    [x, y] => Ok(Self::new(x, y)));
coordinates!(Point3, [i32; 3], "a cell as x, y and perhaps z", |point| [point.x, point.y, point.z],
    [x, y] => Ok(Self::new(x, y, 0)),
    [x, y, z] => Ok(Self::new(x, y, z)));
coordinates!(Size, [u32; 2], "a width and a height", |size| [size.width(), size.height()],
    [width, height] => Self::new(width, height));
coordinates!(Size3, [u32; 3], "a width, a height and perhaps a number of layers",
    |size| [size.layer().width(), size.layer().height(), size.depth()],
    [width, height] => Self::new(width, height, 1),
    [width, height, depth] => Self::new(width, height, depth));

/// As four words of 32 bits, which every format and JavaScript hold exactly.
impl Serialize for Rng {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [96, 64, 32, 0].map(|shift| (self.0.state() >> shift) as u32).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rng {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let words = <[u32; 4]>::deserialize(deserializer)?;
        let state = words.iter().fold(0, |state, &word| state << 32 | u128::from(word));
        Ok(Self(Pcg64Mcg::new(state)))
    }
}

#[derive(Deserialize)]
#[serde(rename = "Grid")]
pub(crate) struct SavedGrid<T> {
    size: Size,
    values: Vec<T>,
}

impl<T> TryFrom<SavedGrid<T>> for Grid<T> {
    type Error = Error;

    fn try_from(saved: SavedGrid<T>) -> Result<Self, Error> {
        Self::from_vec(saved.size, saved.values)
    }
}

#[derive(Deserialize)]
#[serde(rename = "Hex")]
pub(crate) struct SavedHex {
    size: Size,
    stagger: Stagger,
    wrap: Wrap,
}

impl TryFrom<SavedHex> for Hex {
    type Error = Error;

    fn try_from(saved: SavedHex) -> Result<Self, Error> {
        Self::new(saved.size, saved.stagger).wrapped(saved.wrap)
    }
}

#[derive(Deserialize)]
#[serde(rename = "Diamond")]
pub(crate) struct SavedDiamond {
    size: Size,
    stagger: Stagger,
    wrap: Wrap,
    corners: bool,
}

impl TryFrom<SavedDiamond> for Diamond {
    type Error = Error;

    fn try_from(saved: SavedDiamond) -> Result<Self, Error> {
        let new = if saved.corners { Self::eight } else { Self::four };
        new(saved.size, saved.stagger).wrapped(saved.wrap)
    }
}

/// A graph as the calls that build it.
#[derive(Deserialize, Serialize)]
#[serde(rename = "Graph")]
struct SavedGraph {
    nodes: usize,
    /// Each direction's name, and that of its opposite.
    directions: Vec<(String, String)>,
    edges: Vec<(Cell, Cell, Dir, f64)>,
}

impl SavedGraph {
    fn of(graph: &Graph) -> Self {
        let name = |dir| graph.dir_name(dir).to_owned();
        let directions = graph.dirs().map(|dir| (name(dir), name(graph.opposite(dir)))).collect();
        // The way forth has an even id, and the way back the next.
        let mut edges =
            vec![(Cell::new(0), Cell::new(0), Graph::LINK, 0.0); graph.edge_capacity() / 2];
        for from in graph.cells() {
            for edge in graph.edges(from).filter(|edge| edge.id % 2 == 0) {
                edges[edge.id / 2] = (from, edge.to, edge.dir, edge.length);
            }
        }
        Self { nodes: graph.cell_count(), directions, edges }
    }

    fn build(self) -> Result<Graph, Error> {
        let mut builder = Graph::builder(self.nodes)?;
        for (name, opposite) in &self.directions {
            builder.direction(name, opposite)?;
        }
        for (from, to, dir, length) in self.edges {
            builder.labelled_edge(from, to, dir, length)?;
        }
        Ok(builder.build())
    }
}

impl Serialize for Graph {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedGraph::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Graph {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedGraph::deserialize(deserializer)?.build().map_err(de::Error::custom)
    }
}
