//! A map's values in the terms of another format.
//!
//! Values of the format's own kind are kept. Else the terrain is written, with its marks, if it is
//! known. Else each value gets a stand-in, and a note gives the key.

use std::collections::HashSet;
use std::fmt::Display;

use crate::marks::is_terrain;
use crate::words::quoted;
use crate::{
    Entry, Error, Layout, Map, Message, Result, Rgba, Sides, Terrain, TerrainRules, Value,
};

const WALL: f64 = f64::INFINITY;

impl Map {
    /// The map of the terrain: each cell holds its cost, or -1 for a wall. Marks and thin walls stay.
    pub fn to_costs(&self, terrain: &Terrain) -> Result<Self> {
        let (costs, marks) = (terrain.by_entry(), self.passable_marks(terrain));
        let cells = self.cells.iter().map(|&index| index as usize);
        let cells = cells
            .map(|index| (costs[index].to_bits(), self.legend[index].open_sides, marks[index]));
        let map = Self::from_values(self.size, cells, |&(bits, open_sides, symbol)| {
            let cost = f64::from_bits(bits);
            Entry {
                cost: Some(cost),
                open_sides,
                symbol,
                ..Entry::new(Value::Number(cost_as_number(cost)))
            }
        });
        Ok(map?.with_layout(self.layout).with_origin(self.origin))
    }

    /// The same cells and values, which now declare their `terrain`. An editor's file keeps the rules.
    pub fn with_terrain(mut self, terrain: &Terrain) -> Self {
        for (entry, &cost) in self.legend.iter_mut().zip(terrain.by_entry()) {
            entry.is_assumed &= entry.cost == Some(cost);
            entry.cost = Some(cost);
        }
        self.project =
            self.project.take().map(|project| project.with_rules(terrain.rules().iter()));
        match self.document().cloned() {
            Some(document) => self.with_document(document.with_rules(terrain.rules().iter())),
            None => self,
        }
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
        if let Some(symbols) = self.each(|_, entry| entry.known_symbol()) {
            return Ok(symbols);
        }
        let terrain = self.own_terrain();
        let marks = terrain.as_ref().map(|terrain| self.passable_marks(terrain));
        let plain = |index: usize, entry: &Entry| match terrain.as_ref().zip(marks.as_ref()) {
            Some((terrain, marks)) => marks[index].or(cost_as_symbol(terrain.by_entry()[index])),
            None => entry.known_symbol(),
        };
        let digit = |_, entry: &Entry| {
            entry.known_symbol().or(match entry.value {
                Value::Number(number) if terrain.is_none() => number.to_string().parse().ok(),
                _ => None,
            })
        };
        if let Some(symbols) = self.each(plain).or_else(|| self.each(digit)) {
            return Ok(symbols);
        }
        let mut spare = ('a'..='z').chain('A'..='Z').chain('\u{c0}'..='\u{24f}').chain('一'..='龥');
        let taken: HashSet<_> = self.legend.iter().filter_map(Entry::known_symbol).collect();
        let symbols = self.each(|index, entry| {
            plain(index, entry).or_else(|| spare.find(|c| !taken.contains(c)))
        });
        let symbols = symbols.ok_or_else(|| {
            Error::new(format!("{} values are too many to write as text", self.legend.len()))
        })?;
        Ok(self.with_key(symbols, notes))
    }

    /// The map as text holds it: of characters, which declare the terrain that they do not imply.
    pub fn to_symbols(&self, notes: &mut Vec<Message>) -> Result<Self> {
        Ok(self.spelled(self.symbols(notes)?.into_iter().map(Value::Char).collect()))
    }

    /// The map as a table holds it. Its values declare the terrain that they do not imply.
    pub fn to_fields(&self, notes: &mut Vec<Message>) -> Result<Self> {
        let own = || self.legend.iter().map(|entry| entry.value.clone()).collect();
        if self.all(|_, entry| matches!(entry.value, Value::Color(_) | Value::Name(_))) {
            return Ok(self.spelled(own()));
        }
        let Some(terrain) = self.own_terrain() else {
            let is_plain =
                self.all(|_, entry| matches!(entry.value, Value::Char(_) | Value::Number(_)));
            let mut ids = || self.ids(notes).into_iter().map(Value::Number).collect();
            let mut table = self.spelled(if is_plain { own() } else { ids() });
            if table.own_terrain().is_some() {
                table.legend.iter_mut().for_each(|entry| entry.is_id = true);
            }
            return Ok(table);
        };
        let (costs, marks) = (terrain.by_entry(), self.passable_marks(&terrain));
        let are_numbers =
            self.all(|index, entry| number(entry).is_some() || marks[index].is_some());
        let are_whole = self.all(|_, entry| number(entry).is_none_or(|it| it.fract() == 0.0));
        let field = |(index, entry): (usize, &Entry)| match (marks[index], number(entry)) {
            (Some(mark), _) => Value::Char(mark),
            // Among whole numbers, a wall of -1 would be taken for a tile's id.
            (_, Some(-1.0)) if costs[index] == WALL && (are_whole || entry.cost.is_some()) => {
                Value::Number(WALL)
            }
            (_, Some(own)) if are_numbers => Value::Number(own),
            _ => Value::Number(costs[index]),
        };
        Ok(self.spelled(self.legend.iter().enumerate().map(field).collect()))
    }

    /// A number for each entry of the legend, as an array holds it, or an error if that would
    /// change the terrain.
    pub fn numbers(&self, notes: &mut Vec<Message>) -> Result<Vec<f64>> {
        self.check_no_thin_walls("an array")?;
        if self.layout != Layout::Square {
            let error = Error::new(format!("an array cannot hold the layout {}", self.layout));
            return Err(error.hint(
                "write .txt, .csv or a Tiled map, or drop it with",
                [("layout", Layout::Square)],
            ));
        }
        let terrain = TerrainRules::new().apply(self);
        if let Some(own) = self.each(|_, entry| number(entry)) {
            match (&terrain, self.bare(own.iter().copied().map(Value::Number)).own_terrain()) {
                (Ok(ours), Some(theirs)) if self.agree(ours, &theirs) => return Ok(own),
                (Ok(_), _) => {}
                (Err(_), None) => return Ok(own),
                // An array would settle what is in doubt: its -1 is always a wall.
                (Err(_), Some(_)) => return terrain.map(|_| own),
            }
        }
        if let Ok(terrain) = terrain {
            return Ok(terrain.by_entry().iter().copied().map(cost_as_number).collect());
        }
        let ids = self.ids(notes);
        if self.bare(ids.iter().copied().map(Value::Number)).own_terrain().is_some() {
            let error = Error::new("in an array its tile ids would be taken for costs");
            return Err(error.hint("write .csv, or convert its terrain with", [("wall", "VALUE")]));
        }
        Ok(ids)
    }

    /// Refuses to write thin walls to a `format` that cannot hold them.
    pub fn check_no_thin_walls(&self, format: &str) -> Result<()> {
        if self.all(|_, entry| entry.open_sides == Sides::ALL) {
            return Ok(());
        }
        let cause = format!("{format} cannot hold the walls between cells");
        Err(Error::new(cause + ": write .txt, .csv or a Tiled map"))
    }

    /// Numbers for a map whose terrain is not known: its tile ids or digits, or else stand-ins.
    fn ids(&self, notes: &mut Vec<Message>) -> Vec<f64> {
        let ids = self.each(|_, entry| match &entry.value {
            Value::Tiles(layers) if layers.len() == 1 => Some(f64::from(layers[0])),
            Value::Char(digit) => digit.to_digit(10).map(f64::from),
            _ => None,
        });
        if let Some(ids) = ids {
            notes.push("the numbers are ids, not costs, since the terrain is not known".into());
            return ids;
        }
        let mut spare = (0..).map(f64::from);
        self.with_key(self.each(|_, _| spare.next()).unwrap_or_default(), notes)
    }

    /// The same cells with other `values`, which declare their costs unless they imply them.
    fn spelled(&self, values: Vec<Value>) -> Self {
        let (mut map, terrain) = (self.bare(values), self.own_terrain());
        if terrain
            .as_ref()
            .zip(map.own_terrain())
            .is_some_and(|(ours, theirs)| self.agree(ours, &theirs))
        {
            return map;
        }
        for (index, entry) in map.legend.iter_mut().enumerate() {
            let cost = terrain
                .as_ref()
                .map_or(self.legend[index].cost, |terrain| Some(terrain.by_entry()[index]));
            if cost != entry.known_cost() || number(entry).is_some_and(|number| number <= 0.0) {
                entry.cost = cost;
            }
        }
        map
    }

    /// The same cells and thin walls, with `values` that declare nothing else.
    fn bare(&self, values: impl IntoIterator<Item = Value>) -> Self {
        let legend = values
            .into_iter()
            .zip(&self.legend)
            .map(|(value, entry)| Entry { open_sides: entry.open_sides, ..Entry::new(value) });
        self.with_legend(legend.collect())
    }

    fn own_terrain(&self) -> Option<Terrain> {
        TerrainRules::new().apply(self).ok()
    }

    /// Whether two terrains of its legend give each cell the same cost.
    fn agree(&self, one: &Terrain, other: &Terrain) -> bool {
        self.all(|index, _| one.by_entry()[index] == other.by_entry()[index])
    }

    /// Whether every entry that occurs, with its index, passes the test.
    fn all(&self, test: impl Fn(usize, &Entry) -> bool) -> bool {
        self.each(|index, entry| test(index, entry).then_some(())).is_some()
    }

    /// For each entry of the legend, its character if that marks a thing on known ground.
    pub fn thing_marks(&self) -> Vec<Option<char>> {
        match self.own_terrain() {
            Some(terrain) => self.passable_marks(&terrain),
            None => self.legend.iter().map(Entry::thing_mark).collect(),
        }
    }

    fn passable_marks(&self, terrain: &Terrain) -> Vec<Option<char>> {
        // A thing's mark is one however many cells hold it. In a table it stands among numbers.
        let has_numbers = self.legend.iter().any(|entry| number(entry).is_some());
        let of_thing = |entry: &Entry| match entry.value {
            Value::Char(mark) if has_numbers && !is_terrain(mark) => Some(mark),
            _ => entry.thing_mark(),
        };
        let marks = self.marks().into_iter().zip(&self.legend);
        let marks = marks.map(|(mark, entry)| mark.or(of_thing(entry))).zip(terrain.by_entry());
        marks.map(|(mark, &cost)| mark.filter(|_| cost != WALL)).collect()
    }

    /// A colour for each entry of the legend. Stand-ins are black for a wall and white for ground.
    pub fn colors(&self, notes: &mut Vec<Message>) -> Vec<Rgba> {
        if let Some(colors) = self.each(|_, entry| entry.known_color().map(Some)) {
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

    /// `convert` of each entry and its index, if it converts all those that occur.
    pub fn each<T: Default>(
        &self,
        mut convert: impl FnMut(usize, &Entry) -> Option<T>,
    ) -> Option<Vec<T>> {
        let counts = self.counts();
        let converted = |(index, entry): (usize, _)| match counts[index] {
            0 => Some(T::default()),
            _ => convert(index, entry),
        };
        self.legend.iter().enumerate().map(converted).collect()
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

fn number(entry: &Entry) -> Option<f64> {
    if let Value::Number(number) = entry.value { Some(number) } else { None }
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
