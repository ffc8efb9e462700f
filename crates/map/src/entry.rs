//! What a cell may hold.

use std::fmt;
use std::sync::Arc;

use gridwise_grid::Dir;
use serde::{Deserialize, Serialize};

use crate::{Image, Rgba, Voxels, words};

/// A cell's content, in its file's own terms.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub enum Value {
    /// A character of a text map.
    Char(char),
    /// A number of a table or an array. Never NaN.
    Number(#[serde(with = "crate::saving::number")] f64),
    /// A pixel.
    Color(Rgba),
    /// A Tiled cell: the global tile id in each tile layer, with its flip bits, or 0 for none.
    Tiles(Vec<u32>),
    /// A tile's name.
    Name(String),
}

impl Value {
    /// The bits of a global tile id that do not say how the tile is flipped or turned.
    pub const TILE_ID: u32 = 0x0fff_ffff;

    /// The value of the same kind that `text` spells, if it spells one.
    pub fn parse_alike(&self, text: &str) -> Option<Self> {
        match self {
            Self::Char(_) => text.parse().ok().map(Self::Char),
            Self::Number(_) => words::number(text).map(Self::Number),
            Self::Color(_) => text.parse().ok().map(Self::Color),
            Self::Tiles(layers) => {
                let ids = text.split('+').map(|id| id.trim().parse().ok());
                let mut ids: Vec<u32> = ids.collect::<Option<_>>()?;
                (ids.len() <= layers.len()).then(|| {
                    ids.resize(layers.len(), 0);
                    Self::Tiles(ids)
                })
            }
            Self::Name(_) => Some(Self::Name(text.to_owned())),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Char(character) => character.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Color(color) => f.pad(&color.to_string()),
            Self::Tiles(layers) => {
                let used = layers.iter().rposition(|&id| id != 0).unwrap_or(0) + 1;
                let ids = layers.iter().take(used).map(|id| (id & Self::TILE_ID).to_string());
                f.pad(&ids.collect::<Vec<_>>().join("+"))
            }
            Self::Name(name) => f.pad(name),
        }
    }
}

/// A line of a map's legend: a value, and what its file declares about it.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Entry {
    /// The value.
    pub value: Value,
    /// Other words that name it, such as `corner` for the tile `corner 2`, or `layer:Walls`.
    pub aliases: Vec<String>,
    /// The cost of entering it, if its file declares one. Infinity is a wall.
    #[serde(with = "crate::saving::cost")]
    pub cost: Option<f64>,
    /// Whether its cost is 1 only because its file marks walls, and says nothing of it.
    pub is_assumed: bool,
    /// Whether it may mean no tile rather than a wall, as -1 does in the CSV that Tiled exports.
    pub may_be_empty: bool,
    /// Whether its number only names a tile, and so is no cost.
    pub is_id: bool,
    /// The sides through which it can be entered and left.
    pub open_sides: Sides,
    /// The character that stands for it in text.
    pub symbol: Option<char>,
    /// The colour that stands for it where there is no room for its picture.
    pub color: Option<Rgba>,
    /// Its picture.
    pub picture: Option<Arc<Image>>,
    /// Its model, on a map of cubes.
    pub voxels: Option<Arc<Voxels>>,
}

impl Entry {
    /// An entry that declares nothing about its value.
    pub fn new(value: Value) -> Self {
        Self {
            value,
            aliases: Vec::new(),
            cost: None,
            is_assumed: false,
            may_be_empty: false,
            is_id: false,
            open_sides: Sides::ALL,
            symbol: None,
            color: None,
            picture: None,
            voxels: None,
        }
    }

    /// Whether `text` names this entry: as its value, an alias or its symbol.
    /// A tile id names every Tiled cell that has that tile in any layer, however flipped.
    pub fn is_named(&self, text: &str) -> bool {
        let by_value = match (&self.value, text.trim().parse::<u32>()) {
            (Value::Tiles(layers), Ok(id @ 1..)) => {
                layers.iter().any(|at| at & Value::TILE_ID == id)
            }
            (Value::Tiles(_), _) => self.value.to_string() == text,
            (value, _) => value.parse_alike(text).as_ref() == Some(value),
        };
        by_value
            || self.aliases.iter().any(|alias| alias == text || without_kind(alias) == Some(text))
            || self.symbol.is_some_and(|symbol| text.parse() == Ok(symbol))
    }

    /// The cost of entering it, as declared or by its format's convention. Infinity is a wall.
    pub fn known_cost(&self) -> Option<f64> {
        self.cost.or(match self.value {
            Value::Char('.' | ' ') => Some(1.0),
            Value::Char('#') => Some(f64::INFINITY),
            Value::Char(digit @ '1'..='9') => digit.to_digit(10).map(f64::from),
            Value::Number(_) if self.is_id => None,
            Value::Number(number) => Some(if number > 0.0 { number } else { f64::INFINITY }),
            _ => None,
        })
    }

    /// Its colour: as declared, as its value, or the mean of its picture.
    pub fn known_color(&self) -> Option<Rgba> {
        match (self.color, &self.value) {
            (Some(color), _) | (None, &Value::Color(color)) => Some(color),
            _ => self.picture.as_ref().map(|picture| Rgba::mean(picture.values().iter().copied())),
        }
    }

    /// Its character: as declared, or as its value.
    pub fn known_symbol(&self) -> Option<char> {
        match self.value {
            Value::Char(character) => self.symbol.or(Some(character)),
            _ => self.symbol,
        }
    }
}

/// `Walls` for `layer:Walls`.
fn without_kind(alias: &str) -> Option<&str> {
    alias.split_once(':').map(|(_, name)| name)
}

/// A set of a cell's sides, by the directions of its lattice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Sides(u8);

impl Sides {
    /// Every side.
    pub const ALL: Self = Self(0xff);

    /// Whether the side in direction `dir` is in the set.
    pub const fn contains(self, dir: Dir) -> bool {
        dir.index() < 8 && self.0 >> dir.index() & 1 == 1
    }

    /// The sides that are in both sets.
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl FromIterator<Dir> for Sides {
    fn from_iter<I: IntoIterator<Item = Dir>>(dirs: I) -> Self {
        Self(dirs.into_iter().fold(0, |set, dir| set | 1_u8.unbounded_shl(dir.index() as u32)))
    }
}
