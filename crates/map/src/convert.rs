//! A map's values in the terms of another format.
//!
//! Values of the format's own kind are kept. Else the terrain is written, if it is known and the
//! format can say it. Else each value gets a stand-in, and a note gives the key.

use std::collections::HashSet;
use std::fmt::Display;

use crate::words::quoted;
use crate::{Entry, Error, Map, Message, Result, Rgba, Terrain, TerrainRules, Value};

impl Map {
    /// The map of the terrain alone: each cell holds its cost, or -1 for a wall.
    pub fn to_costs(&self, terrain: &Terrain) -> Result<Self> {
        let costs = terrain.costs(self).into_iter().map(f64::to_bits);
        let map = Self::from_values(self.size, costs, |&bits| {
            let cost = f64::from_bits(bits);
            Entry { cost: Some(cost), ..Entry::new(Value::Number(cost_as_number(cost))) }
        });
        Ok(map?.with_layout(self.layout))
    }

    /// The same map, with what the legend of `tiles` declares about its names or characters.
    /// A character may stand for several tiles, if they have the same terrain.
    pub fn with_tiles_of(mut self, tiles: &Self) -> Result<Self> {
        for entry in &mut self.legend {
            let written = entry.value.to_string();
            if let Some(tile) = tiles.legend.iter().find(|tile| tile.value.to_string() == written) {
                *entry = tile.clone();
                continue;
            }
            let meant: Vec<_> =
                tiles.legend.iter().filter(|tile| tile.is_named(&written)).collect();
            let terrain = |tile: &Entry| (tile.known_cost(), tile.open_sides);
            match meant[..] {
                [] => return Err(Error::new(format!("{} is none of the tiles", quoted(written)))),
                [first, ..] if meant.iter().all(|tile| terrain(tile) == terrain(first)) => {
                    (entry.cost, entry.open_sides) = terrain(first);
                    (entry.symbol, entry.color) = (entry.known_symbol(), first.known_color());
                }
                _ => {
                    let cause =
                        format!("{} stands for tiles of different terrain", quoted(written));
                    return Err(Error::new(cause));
                }
            }
        }
        Ok(self)
    }

    /// A character for each entry of the legend. Any stand-ins are explained in `notes`.
    pub fn symbols(&self, notes: &mut Vec<Message>) -> Result<Vec<char>> {
        let own = |entry: &Entry| match entry.value {
            // A Moving AI letter declares a cost that the same letter in text would not have.
            Value::Char(_) if entry.cost.is_some() => entry.symbol,
            _ => entry.known_symbol(),
        };
        let digit = |entry: &Entry| match entry.value {
            Value::Number(number @ (0.0 | 1.0)) => char::from_digit(number as u32, 10),
            _ => None,
        };
        let symbols = self.each(own).or_else(|| self.terrain_as(cost_as_symbol, notes));
        if let Some(symbols) = symbols.or_else(|| self.each(digit)) {
            return Ok(symbols);
        }
        let mut spare = ('a'..='z').chain('A'..='Z').chain('\u{c0}'..='\u{24f}').chain('一'..='龥');
        let taken: HashSet<_> = self.legend.iter().filter_map(Entry::known_symbol).collect();
        let stand_in = |entry: &Entry| own(entry).or_else(|| spare.find(|c| !taken.contains(c)));
        let symbols = self.each(stand_in).ok_or_else(|| {
            Error::new(format!("{} values are too many to write as text", self.legend.len()))
        })?;
        Ok(self.with_key(symbols, notes))
    }

    /// A field of a table for each entry of the legend.
    pub fn fields(&self, notes: &mut Vec<Message>) -> Vec<String> {
        let word = |entry: &Entry| match entry.value {
            Value::Color(_) | Value::Name(_) => Some(entry.value.to_string()),
            _ => None,
        };
        let numbers = |notes| self.numbers(notes).iter().map(f64::to_string).collect();
        self.each(word).unwrap_or_else(|| numbers(notes))
    }

    /// A number for each entry of the legend.
    pub fn numbers(&self, notes: &mut Vec<Message>) -> Vec<f64> {
        let own = |entry: &Entry| match entry.value {
            Value::Number(number) => Some(number),
            _ => None,
        };
        let id = |entry: &Entry| match &entry.value {
            Value::Tiles(layers) if layers.len() == 1 => Some(f64::from(layers[0])),
            Value::Char(digit) => digit.to_digit(10).map(f64::from),
            _ => None,
        };
        (self.each(own))
            .or_else(|| self.terrain_as(|cost| Some(cost_as_number(cost)), notes))
            .or_else(|| self.each(id))
            .unwrap_or_else(|| {
                self.with_key((0..).take(self.legend.len()).map(f64::from).collect(), notes)
            })
    }

    /// A colour for each entry of the legend. Stand-ins are black for a wall and white for ground.
    pub fn colors(&self, notes: &mut Vec<Message>) -> Vec<Rgba> {
        if let Some(colors) = self.each(|entry| entry.known_color().map(Some)) {
            return colors.into_iter().map(|color| color.unwrap_or(Rgba::CLEAR)).collect();
        }
        let mut taken = HashSet::new();
        let mut spare = (0..).map(Rgba::category);
        let colors = self.legend.iter().map(|entry| {
            let wished = entry.known_color().or(match entry.known_cost() {
                Some(f64::INFINITY) => Some(Rgba::BLACK),
                Some(1.0) => Some(Rgba::WHITE),
                _ => None,
            });
            let mut choices = wished.into_iter().chain(&mut spare);
            choices.find(|&color| taken.insert(color)).unwrap_or(Rgba::CLEAR)
        });
        self.with_key(colors.collect(), notes)
    }

    /// `convert` of each entry, if it converts all those that occur.
    pub fn each<T: Default>(&self, mut convert: impl FnMut(&Entry) -> Option<T>) -> Option<Vec<T>> {
        let entries = self.legend.iter().zip(self.counts());
        entries
            .map(|(entry, count)| if count > 0 { convert(entry) } else { Some(T::default()) })
            .collect()
    }

    /// `convert` of each entry's cost, if the terrain is known and it converts them all.
    fn terrain_as<T: Default>(
        &self,
        convert: impl Fn(f64) -> Option<T>,
        notes: &mut Vec<Message>,
    ) -> Option<Vec<T>> {
        TerrainRules::new().apply(self).ok()?;
        let converted = self.each(|entry| convert(entry.known_cost()?))?;
        if self.legend.iter().any(|entry| entry.open_sides != crate::Sides::ALL) {
            notes.push("only costs are written: a Tiled map would keep the open sides too".into());
        }
        Some(converted)
    }

    fn with_key<T: Display>(&self, stand_ins: Vec<T>, notes: &mut Vec<Message>) -> Vec<T> {
        const MOST: usize = 24;
        let used = stand_ins.iter().zip(&self.legend).zip(self.counts()).filter(|pair| pair.1 > 0);
        let mut key =
            used.map(|((stand_in, entry), _)| format!("{stand_in} for {}", quoted(&entry.value)));
        let first = key.by_ref().take(MOST).collect::<Vec<_>>().join(", ");
        let rest = if key.next().is_some() { ", and so on in order of appearance" } else { "" };
        notes.push(format!("written with {first}{rest}").into());
        stand_ins
    }
}

/// A wall is -1 and not 0, so that the result is never an ambiguous grid of 0 and 1.
fn cost_as_number(cost: f64) -> f64 {
    if cost.is_finite() { cost } else { -1.0 }
}

fn cost_as_symbol(cost: f64) -> Option<char> {
    match cost {
        1.0 => Some('.'),
        f64::INFINITY => Some('#'),
        _ => char::from_digit(cost as u32, 10).filter(|_| cost.fract() == 0.0),
    }
}
