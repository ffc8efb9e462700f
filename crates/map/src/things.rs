//! Named things that are put on a map's cells, such as a start, a key and its door.
//!
//! The legend shows them at once, so they can be named and drawn. The writer of an editor's file
//! takes them off again, and makes objects or entities of them.

use std::collections::HashMap;

use gridwise_grid::Cell;
use serde::{Deserialize, Serialize};

use crate::words::quoted;
use crate::{Entry, Error, Map, Result, Rgba, Value};

const USUAL_MARKS: [(&str, char); 2] = [("start", 'S'), ("exit", 'E')];

/// Something that stands on a cell.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Thing {
    /// What it is called, such as `start`, `key1` or `chest`. Several may share a name.
    pub name: String,
    /// What it is, such as `key`: the class of a Tiled object, and the entity of an LDtk project.
    pub kind: String,
    /// The character that stands for it in text.
    pub mark: char,
    /// Where it is.
    pub cell: Cell,
    /// Of a door: the name of the thing that opens it.
    pub key: Option<String>,
}

impl Thing {
    /// A thing that is named after its kind, and needs no key.
    pub fn new(kind: impl Into<String>, mark: char, cell: Cell) -> Self {
        let kind = kind.into();
        Self { name: kind.clone(), kind, mark, cell, key: None }
    }

    /// The thing that a `mark` stands for on a cell that holds `entry`, with the name and the class of
    /// any object there.
    pub fn of_mark(mark: char, entry: &Entry, cell: Cell) -> Self {
        let called = |kind| entry.aliases.iter().rev().find_map(|alias| alias.strip_prefix(kind));
        let usual =
            USUAL_MARKS.iter().find(|usual| usual.1 == mark).map_or("mark", |usual| usual.0);
        match called("object:") {
            Some(name) => Self {
                name: name.into(),
                ..Self::new(called("class:").unwrap_or(name), mark, cell)
            },
            None => Self::new(usual, mark, cell),
        }
    }

    /// The mark that a file without names has for a start or an exit.
    pub(crate) fn usual_mark(name: &str) -> Option<char> {
        USUAL_MARKS.iter().find(|usual| usual.0 == name).map(|usual| usual.1)
    }

    /// A colour for its kind.
    pub fn color(&self) -> Rgba {
        let usual = ["start", "exit", "key", "door"].iter().position(|kind| *kind == self.kind);
        Rgba::category(usual.unwrap_or(4 + self.mark as usize % 16))
    }

    /// For each of the `things`, the index among them of its key.
    pub fn keys(things: &[Self]) -> Vec<Option<usize>> {
        let names: HashMap<_, _> = things.iter().map(|thing| &thing.name).zip(0..).collect();
        things.iter().map(|thing| names.get(thing.key.as_ref()?).copied()).collect()
    }
}

impl Entry {
    /// Its symbol, if that is the mark of a thing or an object on its cells.
    pub(crate) fn thing_mark(&self) -> Option<char> {
        self.symbol.filter(|_| self.aliases.iter().any(|alias| alias.starts_with("object:")))
    }
}

/// The things on a map, and the entry that each one's cell had before.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(crate) struct Things {
    placed: Vec<Thing>,
    under: Vec<u32>,
}

impl Things {
    /// Whether they could be those of `map`.
    pub(crate) fn fit(&self, map: &Map) -> bool {
        self.placed.len() == self.under.len()
            && self.placed.iter().all(|thing| thing.cell.index() < map.cells.len())
            && self.under.iter().all(|&entry| (entry as usize) < map.legend.len())
    }
}

impl Map {
    /// The same map with more `things` on it. Their cells keep their terrain, and are named by their
    /// names and marks. They are saved as objects in a Tiled map, as entities in an LDtk project,
    /// and else as marks.
    pub fn with_things(mut self, things: impl IntoIterator<Item = Thing>) -> Result<Self> {
        let terrain = crate::TerrainRules::new().apply(&self).ok();
        let mut costs: Vec<_> = match terrain {
            Some(terrain) => terrain.by_entry().iter().copied().map(Some).collect(),
            None => self.legend.iter().map(|entry| entry.cost).collect(),
        };
        // Among many more marks, those that it had would no longer be known as marks.
        for (entry, &cost) in self.legend.iter_mut().zip(&costs) {
            if entry.known_cost().is_none() {
                entry.cost = cost;
            }
        }
        let mut entries = HashMap::new();
        for thing in things {
            let Some(&under) = self.cells.get(thing.cell.index()) else {
                return Err(Error::new(format!("{} is off the map", quoted(&thing.name))));
            };
            let index =
                *entries.entry((under, thing.name.clone(), thing.mark)).or_insert_with(|| {
                    costs.push(costs[under as usize]);
                    self.add_entry(self.bearing(under, costs[under as usize], &thing))
                });
            self.cells[thing.cell.index()] = index;
            self.things.under.push(under);
            self.things.placed.push(thing);
        }
        Ok(self)
    }

    /// The things that were [put](Self::with_things) on it, and the map without them.
    pub fn without_things(&self) -> (Self, &[Thing]) {
        let mut map = self.clone();
        for (thing, &under) in self.things.placed.iter().zip(&self.things.under).rev() {
            map.cells[thing.cell.index()] = under;
        }
        // Each thing's entry came after all of the map's own.
        let entries = self.things.placed.iter().map(|it| self.cells[it.cell.index()] as usize);
        let used = map.cells.iter().max().filter(|_| !self.things.placed.is_empty());
        if let Some((first, &used)) = entries.min().zip(used) {
            map.legend.truncate(first.max(used as usize + 1));
        }
        map.things = Things::default();
        (map, &self.things.placed)
    }

    /// The entry of a cell that held the entry `under`, once `thing` is on it.
    fn bearing(&self, under: u32, cost: Option<f64>, thing: &Thing) -> Entry {
        let mut entry = self.legend[under as usize].clone();
        (entry.cost, entry.symbol) = (cost, Some(thing.mark));
        entry.aliases.insert(0, format!("object:{}", thing.name));
        entry.aliases.insert(1, format!("class:{}", thing.kind));
        entry.value = match entry.value {
            kept if self.is_from_editor() => kept,
            Value::Char(_) | Value::Number(_) => Value::Char(thing.mark),
            Value::Color(_) => Value::Color(thing.color()),
            Value::Name(_) | Value::Tiles(_) => Value::Name(thing.name.clone()),
        };
        entry
    }
}
